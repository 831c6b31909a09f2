"""Earlier class sets on disk: finding them, and who is late for one or has lost a sheet."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from publisher.editions.worksheet.codes import CodedHand
from publisher.editions.worksheet.record import SetRecord, parse_record
from publisher.editions.worksheet.roll import FEWEST_CHECKED
from publisher.errors import BitpressError, warn
from publisher.jobs.earlier import MANIFEST, stem_of
from publisher.messages import Advice, Option
from publisher.paths import refuse_if_outside
from publisher.reading.files.source import read_bytes
from publisher.reading.rosters.pupils import Pupil
from publisher.writing.manifest import beside

CODES_LISTED = 40


def read_set(path: Path) -> SetRecord:
    """`path` is a manifest, or the PDF that has one beside it."""
    path = beside(path, "manifest.json") if path.suffix.lower() == ".pdf" else path
    manifest = None
    with suppress(ValueError, RecursionError):
        manifest = json.loads(read_bytes(path))
    return parse_record(manifest, path)


def name_and_week(record: SetRecord) -> tuple[str, str]:
    """("maths", "-week-03") for maths-week-03.manifest.json, or ("monday", "") for a single set."""
    stem = stem_of(record.path).removesuffix(".json").removesuffix(".key")
    if record.kind != "set":
        stem = re.sub(r"-late(-\d+)?$", "", stem)
    found = re.fullmatch(r"(.+)(-week-\d+)", stem) if record.week else None
    return (found[1], found[2]) if found else (stem, "")


class SetsOnDisk:
    """The class sets that lie beside a manifest, or in the `other` folder.

    Those at the paths `without` are about to be replaced, and do not count.
    """

    def __init__(self, manifest: Path, other: Path, without: Sequence[Path] = ()) -> None:
        asked = read_set(manifest)
        found = {each.path.resolve(): each for each in _sets_in(asked.path.parent, other)}
        for path in without:
            found.pop(path.resolve(), None)
        self._records = list(found.values())
        # A key's manifest, or a late sheet's, stands for the set's own.
        own = (each for each in self._records if each.id == asked.id and each.kind == "set")
        is_own = asked.kind == "set" and not stem_of(asked.path).endswith(".key")
        self.set = self._with_late(asked if is_own else next(own, asked))

    def weeks(self) -> list[SetRecord]:
        """Every week of the set's course, in order. A set that is in no course stands alone."""
        name, part = name_and_week(self.set)
        weeks = {self.set.week.number if self.set.week else 0: self.set}
        for each in self._records if part else ():
            is_beside = each.path.parent.resolve() == self.set.path.parent.resolve()
            if each.week and each.kind == "set" and is_beside and name_and_week(each)[0] == name:
                weeks.setdefault(each.week.number, self._with_late(each))
        return [weeks[number] for number in sorted(weeks)]

    def _with_late(self, record: SetRecord) -> SetRecord:
        late = [
            each
            for each in self._records
            if each.id == record.id and each.kind != "reprint"
            if each.path.resolve() != record.path.resolve()
        ]
        return replace(record, late=late)


def _sets_in(*folders: Path) -> Iterator[SetRecord]:
    for folder in dict.fromkeys(folders):
        refuse_if_outside(folder)
        for path in sorted(folder.glob(f"*{MANIFEST}")):
            with suppress(BitpressError, ValueError, RecursionError):
                if not stem_of(path).endswith(".key") and b'"class_set"' in (
                    data := read_bytes(path)
                ):
                    yield parse_record(json.loads(data), path)


def owners(manifest: Path, pupils: Sequence[Pupil]) -> dict[str, Pupil]:
    """Whose each sheet is, if `pupils` are the list that the set was made from."""
    return _owners(SetsOnDisk(manifest, manifest.parent).set, pupils)


def _owners(record: SetRecord, pupils: Sequence[Pupil]) -> dict[str, Pupil]:
    codes = record.codes_of(pupils) or []
    return {code: pupil for code, pupil in zip(codes, pupils, strict=False) if code}


def late_pupils(record: SetRecord, pupils: list[Pupil]) -> list[Pupil]:
    """The list may hold them alone, or be the class's own with their rows added."""
    codes = record.codes_of(pupils)
    if codes is None:
        is_long = len(pupils) >= FEWEST_CHECKED and len(pupils) > len(record.codes) / 2 > 2
        if is_long or (record.named and len(pupils) > len(record.codes)):
            raise BitpressError(
                "This list is not the one that the set was made from, so it does not show who is "
                "late. Give ",
                Option("roster"),
                " a list of the late pupils alone.",
            )
        return pupils
    late = [pupil for pupil, code in zip(pupils, codes, strict=True) if code is None]
    if not late:
        raise BitpressError("Everyone on the list has a sheet in that set. Add the late pupils.")
    warn(f"The others have their sheets, so only these get one: {', '.join(p.name for p in late)}.")
    return late


def lost_sheets(
    record: SetRecord, asked: Sequence[str], pupils: list[Pupil]
) -> tuple[list[Pupil], list[CodedHand]]:
    """The sheets with the `asked` codes, and whose they are."""
    by_code = {sheet.code: sheet for sheet in record.sheets}
    codes = list(dict.fromkeys(asked)) or list(by_code)[: len(by_code) == 1]
    if not codes or not by_code.keys() >= set(codes):
        listed = [*sorted(by_code)[:CODES_LISTED], *["…"] * (len(by_code) > CODES_LISTED)]
        raise BitpressError(
            *(f"The set has no sheet {code}. " for code in codes if code not in by_code),
            "Give ",
            Option("code"),
            f" the code that stands before the pupil's name in the key: {', '.join(listed)}.",
        )
    known = _owners(record, pupils) if len(by_code) > 1 else {}
    if known or not len(pupils) == len(codes) == 1:  # with several, the order could be any
        if pupils and not known.keys() >= set(codes):
            warn(
                "This list is not the one that the sheet was made from, so the name is left blank.",
                Advice(" For a printed name, give ", Option("roster"), " that pupil alone."),
            )
        pupils = [known.get(code, Pupil()) for code in codes]
    return pupils, [by_code[code] for code in codes]
