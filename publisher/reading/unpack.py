"""The grids in a file and in the files inside it, within one limit for them all."""

from publisher.errors import BitpressError
from publisher.reading.files.formats import read_file
from publisher.reading.files.source import (
    MAX_BYTES,
    READER_FAILED,
    TOO_LARGE,
    NothingToRead,
    unpacked_size,
)
from publisher.reading.grids.find import pieces_in
from publisher.reading.grids.recognise import Recognised, recognise
from publisher.reading.messages import Remark
from publisher.reading.pieces import RawGrid, ReadOptions, Skipped, Unjudged, within
from publisher.reading.seen import Attachment

DEEPEST = 4  # files inside one another: a workbook in a document in a zip file in a mail, forwarded


class _PastLimit(BitpressError):
    """It stops the whole file, where any other error concerns one attachment."""


def grids_in(data: bytes, name: str, options: ReadOptions) -> Recognised:
    return _Unpacker(options).grids(data, name, depth=0)


class _Unpacker:
    def __init__(self, options: ReadOptions) -> None:
        self.options, self.room = options, MAX_BYTES

    def grids(self, data: bytes, name: str, depth: int) -> Recognised:
        """Each attachment has its own symbols and headings, so it is recognised by itself."""
        try:
            seen = read_file(data, name, self.options.encoding)
            grids, unjudged = recognise(pieces_in(seen, self.options), self.options)
        except BitpressError:
            raise
        except Exception as error:  # a fault of ours must stop no other file
            raise BitpressError(
                f"{READER_FAILED} ({type(error).__name__}). Save it in another format, such as "
                "docx, xlsx or text, and try that."
            ) from error
        for attachment in (part for part in seen if isinstance(part, Attachment)):
            inner = self._attached(attachment, name, depth + 1)
            grids += (_inside(grid, attachment.name) for grid in inner.grids)
            unjudged += (u._replace(place=within(attachment.name, u.place)) for u in inner.unjudged)
        return Recognised(grids, unjudged)

    def _attached(self, attachment: Attachment, outer: str, depth: int) -> Recognised:
        name, data, fault = attachment
        self.room -= len(data) + unpacked_size(data)
        if self.room < 0:
            raise _PastLimit(f"Once all that it holds is unpacked, it is larger than {TOO_LARGE}")
        if depth > DEEPEST:
            fault = f"It lies inside more than {DEEPEST} other files. Unpack it first."
        try:
            if not fault:
                found = self.grids(data, f"{outer}, {name}", depth)
                return found if any(found) else Recognised([], [Unjudged(Skipped.ATTACHMENT, "")])
        except _PastLimit:
            raise
        except NothingToRead:
            return Recognised([], [Unjudged(Skipped.ATTACHMENT, "")])
        except BitpressError as error:
            fault = error.message
        unread = RawGrid("", [], fault=Remark(fault, "unreadable-file"), is_answer=False)
        return Recognised([unread], [])


def _inside(grid: RawGrid, name: str) -> RawGrid:
    return grid._replace(
        place=within(name, grid.place), answer=grid.answer and _inside(grid.answer, name)
    )
