"""The books in an output folder: this book's earlier versions, and the other volumes."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from publisher.editions.book.record import BookRecord, Swap
from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.messages import Option
from publisher.paths import read_file, refuse_if_outside
from publisher.settings.book import BookSettings

# A replaced book is kept as train-2027-01-04.manifest.json, or train-2027-01-04-2.manifest.json.
_DATED = re.compile(r"-\d{4}-\d\d-\d\d(-\d+)?(?=\.manifest\.json$)")


@dataclass(frozen=True)
class Versions:
    """`manifest` is where this book's will be written, and `found` are the books beside it."""

    book: BookSettings
    manifest: Path
    found: list[BookRecord]

    @classmethod
    def beside(cls, manifest: Path, book: BookSettings) -> Self:
        refuse_if_outside(manifest.parent)
        found = []
        for path in sorted(manifest.parent.glob("[!.]*.manifest.json")):
            try:
                if _is_book(values := json.loads(read_file(path))):
                    found.append(BookRecord.of(path, values))
            except (OSError, ValueError, BitpressError) as error:
                if _volume(book) > 1 and not book.reprint and not _same_name(path, manifest):
                    raise BitpressError(
                        f"{path} cannot be read, so this volume might repeat its puzzles. "
                        "Put a sound copy there, or move it out of that folder."
                    ) from error
        return cls(book, manifest, found)

    @property
    def own(self) -> list[BookRecord]:
        return list(filter(self._is_own, self.found))

    @property
    def others(self) -> list[BookRecord]:
        """A book without a number is volume 1, but minds only the volumes of its own title."""
        return [
            each
            for each in self.found
            if _volume(each) != _volume(self.book) and not self._is_own(each)
            if self.book.volume or self._has_our_title(each)
        ]

    @property
    def printed(self) -> BookRecord | None:
        """The version that this run will replace."""
        return next((each for each in self.own if each.path == self.manifest), None)

    @property
    def swaps(self) -> list[Swap]:
        """Those of every edition of this book. Dated copies count only if no other is left."""
        current = [each for each in self.own if not _is_dated(each.path)]
        records = sorted(current or self.own, key=lambda each: each.path != self.manifest)
        swaps: dict[Grid, Swap] = {}
        for record in records:
            for swap in record.swaps:
                # With another seed, the number that was swapped is another puzzle's.
                same_numbers = self.book.seed in (record.seed, None) or record.seed is None
                swaps.setdefault(swap.old, swap if same_numbers else swap._replace(number=None))
        return list(swaps.values())

    @property
    def state(self) -> object:
        """All that the choice of puzzles takes from the folder, to tell when that has changed."""
        minds_own = self.others or self.book.against or self.book.swap
        return self.swaps, self.others, self.own if minds_own else []

    def warn_of_overlap(self, numbers: set[int]) -> None:
        """Volume 1 had puzzles 1-50 and volume 2 has 51-100, but now volume 1 has grown to 60."""
        for other in self.others:
            if _is_dated(other.path) or not self._has_our_title(other):
                continue
            theirs = {entry["number"] for entry in other.entries}
            shared = numbers & theirs
            if not shared or 1 in shared:  # volumes may each count from 1
                continue
            by_volume = {_volume(self.book): numbers, _volume(other): theirs}
            earlier, later = sorted(by_volume)
            warn(
                f"Volume {_volume(other)} has a puzzle {min(shared)} too. For one run of "
                f"numbers, make volume {later} with ",
                Option("first_number", max(by_volume[earlier]) + 1),
                ".",
            )

    def to_avoid(self) -> list[Grid]:
        """The puzzles of the other volumes, and all in `against` but for this book's own."""
        return self._of_other_volumes() + self._against()

    def _of_other_volumes(self) -> list[Grid]:
        """A puzzle that this book already has stays, unless a lower volume has it too.

        So an omnibus that reprints it, or a book that it is taken from, changes nothing.
        """
        if not (others := self.others):
            return []
        sources = {section.source.resolve() for section in self.book.sections if section.source}
        taken = _grids([each for each in self.found if each.path.resolve() in sources])
        lower = [each for each in others if each.volume and each.volume < _volume(self.book)]
        rejected = {swap.old for each in others for swap in each.swaps}
        avoided = (_grids(others) | rejected) - _grids(self.own) | _grids(lower)
        return list(avoided - taken)

    def _against(self) -> list[Grid]:
        if not self.book.against:
            return []
        from publisher.checking.published import published

        ours = _grids([each for each in self.own if each.seed is not None])
        reprints: set[Path] = set()

        def is_own(path: Path, values: dict[str, Any]) -> bool:
            if "job" in values and "seed" not in values:  # its puzzles came from a file
                reprints.add(path)
            own = _is_book(values) and self._is_own(BookRecord.of(path, values))
            if own and not self.printed and not _is_dated(path):
                warn(
                    f"{path} is taken for an earlier version of this book, so its puzzles come "
                    "again. For a new book, give it another seed or volume."
                )
            return own

        sources = [section.source for section in self.book.sections if section.source]
        folder = self.manifest.parent.resolve()  # which the first run has yet to make
        files = [path for path in self.book.against if path.exists() or path.resolve() != folder]
        files = [path for path in files if not self.replaces(path)]
        found = published(files, sources, is_own)
        # A large-print edition or an omnibus that took puzzles from this book does not count.
        return [each.grid for each in found if not (each.path in reprints and each.grid in ours)]

    def replaces(self, path: Path) -> bool:
        """Whether this is the manifest of the version that this run replaces."""
        return bool(self.printed) and path.resolve() == self.manifest.resolve()

    def _is_own(self, record: BookRecord) -> bool:
        """It is the same volume, and two of these three are ours: file name, title and seed."""
        book, same_name = self.book, _same_name(record.path, self.manifest)
        if record.headings is None:
            return same_name
        if _volume(record) != _volume(book):
            return False
        same_seed = record.seed == book.seed if book.generates else record.seed is None
        if same_name:
            return same_seed or record.title == book.title
        return same_seed and self._has_our_title(record)

    def _has_our_title(self, record: BookRecord) -> bool:
        """A title that was edited in the recipe is still ours, unless a number in it changed."""
        book = self.book
        if book.title and record.title == book.title:
            return True
        if not book.recipe or record.recipe != book.recipe.name or "title" in book.overridden:
            return False
        return re.findall(r"\d+", record.title or "") == re.findall(r"\d+", book.title or "")


def _is_book(values: Any) -> bool:
    """Before 2.0 a manifest did not name its job, but only a book's had answers in its PDF."""
    if not isinstance(values, dict):
        return False
    if "job" in values or "sections" in values:
        return "sections" in values
    entries = values.get("puzzles")
    return isinstance(entries, list) and all(
        isinstance(each, dict) and each.get("puzzle") and each.get("answer") for each in entries
    )


def _volume(book: BookSettings | BookRecord) -> int:
    return book.volume or 1


def _is_dated(path: Path) -> bool:
    return bool(_DATED.search(path.name))


def _same_name(path: Path, manifest: Path) -> bool:
    return manifest.name in (path.name, _DATED.sub("", path.name))


def _grids(records: list[BookRecord]) -> set[Grid]:
    return {grid for record in records for grid in record.grids.values()}
