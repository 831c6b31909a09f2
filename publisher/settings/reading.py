"""How to read a file that can be read in more than one way."""

from typing import Annotated, Any

from publisher.errors import BitpressError
from publisher.logic.spec import parse_size
from publisher.messages import Option
from publisher.reading.pieces import ReadOptions
from publisher.settings.kinds import Kind, SizeText, refused, text, word
from publisher.settings.model import PER_RUN, Settings, setting


def _blank(value: Any) -> str:
    if len(str(value).upper()) != 1:
        raise refused(value, "Give one character, such as 2 or x")
    return str(value)


def _marks(value: Any) -> str:
    marks = str(value).replace(",", "").replace("/", "").upper()
    if len(set(marks.strip())) != 2 or len(marks) != 2:
        raise refused(value, "Give two different characters, for 0 and for 1, such as AB")
    return marks


def _cells(value: Any) -> str:
    from publisher.reading.grids.extent import CellRange

    CellRange.parse(text(value).rpartition("!")[2])
    return text(value)


class EncodingSettings(Settings, group="Reading"):
    encoding: Annotated[str, Kind(word, "NAME")] | None = setting(
        None, "Of text files that are not Unicode, such as cp1250.", usual="detected", doors=PER_RUN
    )


class ReadingSettings(EncodingSettings, group="Reading"):
    blank: Annotated[str, Kind(_blank, "MARK")] | None = setting(
        None, "The file's mark for an empty square."
    )
    marks: Annotated[str, Kind(_marks, "XY")] | None = setting(
        None, "The file's marks for 0 and 1, such as AB."
    )
    size: SizeText | None = setting(
        None, "The size of a rectangle written on one line, such as 6x8."
    )
    cells: list[Annotated[str, Kind(_cells, "RANGE")]] = setting(
        [], "A grid's cells in a sheet without borders, such as B2:G7."
    )

    def check(self) -> None:
        if self.blank and self.blank.upper() in (self.marks or ""):
            raise BitpressError(
                "One of them is the ", Option("blank"), " too. Change one.", field="marks"
            )

    @property
    def reading(self) -> ReadOptions:
        size = parse_size(self.size) if self.size else None
        return ReadOptions(self.blank, self.marks, size, tuple(self.cells), self.encoding)
