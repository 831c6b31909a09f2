"""From a class set's settings to its files."""

from dataclasses import dataclass
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.document.fonts import refuse_missing_characters
from publisher.document.packing import batched
from publisher.document.picture import Picture
from publisher.editions.selection import Progress, quietly
from publisher.editions.walkthrough import Walkthrough
from publisher.editions.worksheet.assign import assign
from publisher.editions.worksheet.key import set_key
from publisher.editions.worksheet.lesson import lesson_puzzle
from publisher.editions.worksheet.sheets import SheetSetter
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import Publication, pdf_path
from publisher.layout import Layout
from publisher.reading.files.source import naming
from publisher.reading.rosters.roster import Pupil, Roster, read_roster
from publisher.settings.worksheet import MAX_PUPILS, WorksheetSettings
from publisher.writing.manifest import beside
from publisher.writing.merge import PdfOptions
from publisher.writing.pdf import run_press
from publisher.writing.typeset import Part, Typesetter

SHEETS_A_PART = 40


@dataclass(frozen=True)
class ClassSet(Publication):
    """`roster` is the class as it was read, if it came from a file."""

    roster: Roster | None


def write_worksheet(
    worksheet: WorksheetSettings, output: Path | None, progress: Progress = quietly
) -> ClassSet:
    """The lesson, the sheets and the key. Pupils' names go into the PDFs' pages only."""
    words, layout = worksheet.words(), Layout(worksheet.layout)
    roster = _roster(worksheet, layout)
    pupils = list(roster.pupils) if roster else [Pupil()] * (worksheet.pupils or 0)
    title = worksheet.title or words("puzzle.plural")
    seed = fresh_seed() if worksheet.seed is None else worksheet.seed
    typesetter = Typesetter(words, layout)
    setter = SheetSetter(worksheet, title, words, typesetter)
    sheets, per_page = assign(worksheet, pupils, setter, seed, progress)
    puzzles = list(dict.fromkeys(entry.puzzle for sheet in sheets for entry in sheet.entries))

    parts: list[Part] = []
    grids: list[Picture] = []
    if worksheet.lesson:
        example = lesson_puzzle(puzzles, worksheet.practise)
        lesson = Walkthrough(
            example.grid, example.rules, words, worksheet.paper, tint=False, brief=True
        )
        parts.append(lesson.set(typesetter, words("worksheet.walk.lesson")))
        if worksheet.two_sided and len(parts[0].pages) % 2:
            parts.append(setter.blank())
    lots = list(batched(sheets, SHEETS_A_PART))
    for lot in progress(lots, len(lots), "Setting sheets"):
        part, placed = setter.set(lot, per_page)
        parts.append(part)
        grids += placed
    key, answers = set_key(sheets, worksheet, title, typesetter)

    name = [worksheet.title or "worksheet", worksheet.roster.stem if worksheet.roster else ""]
    path = pdf_path(output, " ".join(name), "worksheet")
    jobs = {path: ([*parts, key], grids + answers)}
    if worksheet.separate_key:
        jobs = {path: (parts, grids), beside(path, "key.pdf"): ([key], answers)}
    used = None if worksheet.work.source else seed
    files: dict[Path, bytes] = {}
    for target, (contents, expected) in jobs.items():
        proofed = run_press(contents, PdfOptions(title, worksheet.lang, grey=True), expected)
        files |= proofed.files(target, used)
    write_files(files, worksheet.inputs())
    pages = sum(len(part.pages) for part in (*parts, key))
    return ClassSet(tuple(files), pages, tuple(puzzles), used, roster)


def _roster(worksheet: WorksheetSettings, layout: Layout) -> Roster | None:
    if worksheet.roster is None:
        return None
    if worksheet.pupils:
        raise BitpressError("The roster says how many pupils there are. Leave out --pupils.")
    roster = read_roster(worksheet.roster)
    with naming(worksheet.roster):
        if len(roster.pupils) > MAX_PUPILS:
            raise BitpressError(
                f"It lists {len(roster.pupils):,} pupils; the limit is {MAX_PUPILS:,}. Split it."
            )
        _refuse_unprintable(roster, layout)
    return roster


def _refuse_unprintable(roster: Roster, layout: Layout) -> None:
    faults = []
    for pupil in roster.pupils:
        try:
            refuse_missing_characters(pupil.name, layout, "Spell the name in Latin letters")
        except BitpressError as error:
            faults.append((pupil.row, error))
    if faults:
        (row, first), *others = faults
        more = f" The same goes for row {', '.join(str(row) for row, _ in others[:20])}."
        raise BitpressError(f"Row {row}: {first}{more * bool(others)}")
