"""A manifest's `class_set`: what is kept so that sheets can be added or printed again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from publisher.editions.worksheet.codes import CodedHand, clues_of, codes_for, id_of
from publisher.editions.worksheet.course import Week
from publisher.editions.worksheet.fairness import Hand
from publisher.editions.worksheet.options import work_seen_in
from publisher.editions.worksheet.roll import Roll
from publisher.errors import BitpressError
from publisher.logic.levels import KINDS
from publisher.logic.puzzle import Puzzle
from publisher.logic.solver import decide
from publisher.reading.rosters.pupils import Pupil

VERSION = 2

SetKind = Literal["set", "late", "reprint"]


@dataclass(frozen=True)
class SetRecord:
    """What the manifest at `path` says. A set shares its `id` with its late sheets and reprints.

    `numbers` has each sheet's code with the numbers of its puzzles among `entries`.
    `late` are the records of the sheets that were added to the set.
    """

    path: Path
    id: str
    numbers: Sequence[tuple[str, Sequence[int]]]
    entries: Mapping[int, Mapping[str, Any]]
    options: Mapping[str, Any]
    roll: Roll
    kind: SetKind = "set"
    title: str = ""
    class_name: str = ""
    named: bool = False
    week: Week | None = None
    late: Sequence["SetRecord"] = ()

    @property
    def codes(self) -> list[str]:
        return [code for code, _ in self.numbers]

    @cached_property
    def sheets(self) -> list[CodedHand]:
        """Its own and the late ones. Every puzzle is checked again."""
        with _reading(self.path):
            puzzles = {number: _checked(entry) for number, entry in self.entries.items()}
            sheets = [CodedHand(code, [puzzles[n] for n in own]) for code, own in self.numbers]
        for record in self.late:
            taken = {sheet.code for sheet in sheets}
            sheets += (sheet for sheet in record.sheets if sheet.code not in taken)
        return sheets

    def codes_of(self, pupils: Sequence[Pupil]) -> list[str | None] | None:
        """As `Roll.codes_of`, by the longest list that the set or its late sheets came from."""
        rolls = sorted((each.roll for each in (self, *self.late)), key=lambda r: -len(r.codes))
        return next(filter(None, (roll.codes_of(pupils) for roll in rolls)), None)


def parse_record(manifest: Any, path: Path) -> SetRecord:
    """From a manifest's JSON."""
    with _reading(path):
        entries = {entry["number"]: entry for entry in manifest["puzzles"]}
        if manifest.get("job", "worksheet") != "worksheet" or not entries:
            raise ValueError
        if (record := manifest.get("class_set")) is None:
            return _by_pages(entries, path)
        if record["version"] > VERSION:
            raise BitpressError("It comes from a later Bitpress. Upgrade to use it.")
        numbers = [(str(sheet["code"]), list(sheet["puzzles"])) for sheet in record["sheets"]]
        week, options = record["week"] and Week(**record["week"]), dict(record["options"])
        if not (numbers and all(own for _, own in numbers)) or (week and week.step not in KINDS):
            raise ValueError
        if record["version"] == 1 and week and options.get("min_givens") == week.givens:
            del options["min_givens"]  # it was the week's own, and not asked for
        return SetRecord(
            path,
            str(record["id"]),
            numbers,
            entries,
            options,
            Roll(record["checksum"], list(record.get("roll") or (code for code, _ in numbers))),
            record.get("kind", "set"),
            str(record.get("title", options.get("title", ""))),
            str(record.get("class", "")),
            record.get("named", record["checksum"] is not None),
            week or None,
        )


def holds_other_sheets(old: Mapping[str, Any], weeks: Sequence[Mapping[str, Any]]) -> bool:
    """Whether a manifest's `class_set` has sheets, or may have pupils, that the new ones lack."""
    new, codes = weeks[0], {sheet["code"] for week in weeks for sheet in week["sheets"]}
    if any(sheet["code"] not in codes for sheet in old.get("sheets", ())):
        return True
    if old.get("class", new["class"]) != new["class"]:
        return True
    same_names = old.get("checksum") is not None and old["checksum"] == new["checksum"]
    return bool(old.get("named", True)) and not same_names


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except BitpressError as error:
        raise BitpressError(f"{path}: ", error) from error
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BitpressError(
            f"{path}: It is not the manifest of a class set. Give the file NAME.manifest.json "
            "that was written beside the worksheets."
        ) from error


def _checked(entry: Mapping[str, Any]) -> Puzzle:
    puzzle = Puzzle.from_record(entry)
    decision = decide(puzzle.grid, puzzle.rules)
    if decision.verdict != "unique" or decision.solutions[0] != puzzle.answer:
        raise BitpressError(
            f"Its puzzle {entry['number']} was changed after it was printed. Restore the file."
        )
    return puzzle


def _by_pages(entries: Mapping[int, Any], path: Path) -> SetRecord:
    """The first release wrote no `class_set`. There, a sheet is the puzzles on one page."""
    pages: dict[int, list[int]] = defaultdict(list)
    for number, entry in entries.items():
        pages[entry["puzzle"]["page"]].append(number)
    numbers = [pages[page] for page in sorted(pages)]
    hands: list[Hand] = [[_checked(entries[number]) for number in own] for own in numbers]
    # When two sheets had the same code, the one dealt first kept it. Sheets without names were
    # then sorted by code, so try the other order too.
    codes, backwards = list(codes_for(hands)), list(codes_for(hands[::-1]))[::-1]
    if backwards == sorted(backwards):
        codes = backwards
    coded = list(zip(codes, numbers, strict=True))
    set_id = id_of(map(clues_of, hands))
    return SetRecord(path, set_id, coded, entries, work_seen_in(hands), Roll(None, codes))
