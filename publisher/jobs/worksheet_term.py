"""An earlier class set as it is on disk, and who is late for it or has lost a sheet."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from publisher.editions.worksheet.codes import CodedHand
from publisher.editions.worksheet.earlier import FEWEST_CHECKED, EarlierSet, earlier_set
from publisher.errors import BitpressError, warn
from publisher.reading.files.source import naming, read_bytes
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import WorksheetSettings
from publisher.writing.manifest import beside

CODES_LISTED = 40


def read_earlier(path: Path) -> EarlierSet:
    """`path` is a manifest, or the PDF that has one beside it."""
    path = beside(path, "manifest.json") if path.suffix.lower() == ".pdf" else path
    data, manifest = read_bytes(path), None
    with suppress(ValueError, RecursionError):
        manifest = json.loads(data)
    with naming(path):
        return earlier_set(manifest)


def with_late_sheets(own: EarlierSet, manifest: Path, output: Path) -> EarlierSet:
    """With the set's other sheets that lie beside it or beside the output, which is replaced."""
    replaced = {beside(output, end).resolve() for end in ("manifest.json", "key.manifest.json")}
    folders = manifest.parent, output.parent
    paths = {path.resolve() for folder in folders for path in folder.glob("*.manifest.json")}
    sheets = list(own.sheets)
    for path in sorted(paths - replaced - {manifest.resolve()}):
        with suppress(BitpressError):
            if own.id.encode() in read_bytes(path):
                codes = {sheet.code for sheet in sheets}
                sheets += (sheet for sheet in read_earlier(path).sheets if sheet.code not in codes)
    return replace(own, sheets=sheets)


def late_pupils(earlier: EarlierSet, pupils: list[Pupil]) -> list[Pupil]:
    """The roster may list them alone, or be the class's own with their rows added."""
    late = earlier.newcomers(pupils)
    if late == []:
        raise BitpressError("Everyone on the roster has a sheet in that set. Add the late pupils.")
    if late is None and len(pupils) >= len(earlier.sheets) >= FEWEST_CHECKED:
        raise BitpressError(
            f"The roster lists {len(pupils)} pupils and the set has {len(earlier.sheets)} sheets, "
            "but it cannot be told who is late. Give --roster a list of the late pupils alone."
        )
    if late:
        names = ", ".join(pupil.name for pupil in late)
        warn(f"The others have their sheets, so only these get one: {names}.")
    return late or pupils


def lost_sheets(
    settings: WorksheetSettings, own: EarlierSet, whole: EarlierSet, pupils: list[Pupil]
) -> tuple[list[Pupil], list[CodedHand]]:
    """The sheets to print again, and whose they are. `whole` has the late sheets too."""
    by_code = {sheet.code: sheet for sheet in whole.sheets}
    codes = list(dict.fromkeys(settings.code)) or list(by_code)[: len(by_code) == 1]
    if not codes or not by_code.keys() >= set(codes):
        unknown = "".join(f"The set has no sheet {c}. " for c in codes if c not in by_code)
        listed = ", ".join(sorted(by_code)[:CODES_LISTED]) + (
            ", …" if len(by_code) > CODES_LISTED else ""
        )
        raise BitpressError(
            f"{unknown}Give --code the code that stands before the pupil's name in the key: "
            f"{listed}."
        )
    nobody = Pupil(class_name=settings.class_name or "")
    late = own.newcomers(pupils)
    if late is not None and len(by_code) > 1:
        first = [pupil for pupil in pupils if pupil not in late]
        owners = dict(zip((sheet.code for sheet in own.sheets), first, strict=True))
        pupils = [owners.get(code, nobody) for code in codes]
    elif len(pupils) != len(codes) or len(codes) == len(own.sheets) > 1:
        if pupils:
            warn(
                "It cannot be told from this roster whose sheet it is, so the name is left blank. "
                "For a printed name, give --roster a list of that pupil alone."
            )
        pupils = [nobody] * len(codes)
    return pupils, [by_code[code] for code in codes]
