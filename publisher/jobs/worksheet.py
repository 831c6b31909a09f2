"""From a class set's settings to its files."""

from dataclasses import dataclass
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.document.style import HouseStyle
from publisher.editions.selection import Progress, quietly
from publisher.editions.worksheet.class_set import ClassSet, class_set
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import Publication, pdf_path
from publisher.reading.files.source import naming
from publisher.reading.rosters.roster import Pupil, Roster, read_roster
from publisher.settings.worksheet import MAX_PUPILS, WorksheetSettings
from publisher.writing.manifest import beside
from publisher.writing.pdf import to_pdf
from publisher.writing.runs import measure


@dataclass(frozen=True)
class WrittenSet(Publication):
    """`roster` is the class as it was read, if it came from a file."""

    roster: Roster | None


def plan_worksheet(
    settings: WorksheetSettings, progress: Progress = quietly
) -> tuple[ClassSet, Roster | None, int | None]:
    """The documents, the roster as it was read, and the seed if one was used."""
    style = HouseStyle.of(settings)
    roster = _roster(settings, style)
    pupils = list(roster.pupils) if roster else [Pupil()] * (settings.pupils or 0)
    seed = fresh_seed() if settings.seed is None else settings.seed
    planned = class_set(settings, pupils, seed, style, measure, progress)
    return planned, roster, None if settings.work.source else seed


def write_worksheet(
    settings: WorksheetSettings, output: Path | None = None, progress: Progress = quietly
) -> WrittenSet:
    """Pupils' names go into the PDFs' pages only."""
    name = [settings.title or "worksheet", settings.roster.stem if settings.roster else ""]
    path = pdf_path(output or settings.output, " ".join(name), "worksheet")
    planned, roster, seed = plan_worksheet(settings, progress)
    files: dict[Path, bytes] = {}
    pages = 0
    for target, document in ((path, planned.sheets), (beside(path, "key.pdf"), planned.key)):
        if document:
            proofed = to_pdf(document, progress)
            files |= proofed.files(target, seed)
            pages += proofed.pages
    write_files(files, settings.inputs())
    return WrittenSet(tuple(files), pages, tuple(planned.puzzles), seed, roster)


def _roster(settings: WorksheetSettings, style: HouseStyle) -> Roster | None:
    if settings.roster is None:
        return None
    if settings.pupils:
        raise BitpressError("The roster says how many pupils there are. Leave out --pupils.")
    roster = read_roster(settings.roster, settings.encoding)
    with naming(settings.roster):
        if len(roster.pupils) > MAX_PUPILS:
            raise BitpressError(
                f"It lists {len(roster.pupils):,} pupils; the limit is {MAX_PUPILS:,}. Split it."
            )
        if unprintable := [pupil for pupil in roster.pupils if style.fonts.missing(pupil.name)]:
            rows = ", ".join(str(pupil.row) for pupil in unprintable[1:21])
            more = f" The same goes for row {rows}." if rows else ""
            try:
                style.fonts.refuse_missing(unprintable[0].name, "Spell the name in Latin letters")
            except BitpressError as error:
                raise BitpressError(f"Row {unprintable[0].row}: {error}{more}") from error
    return roster
