"""From a column's settings to its sheets or strips."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from publisher.batch.stream import fresh_seed
from publisher.document.measures import parse_paper
from publisher.document.model import Document
from publisher.document.style import HouseStyle
from publisher.editions.column import ColumnSetter
from publisher.editions.selection import NumberedPuzzle, select
from publisher.editions.series.anthology import Anthology
from publisher.errors import BitpressError
from publisher.jobs.publication import OUTPUT, Publication, file_name, pdf_path
from publisher.jobs.save import save_folder, save_set
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.progress import Progress, quietly
from publisher.settings.column import ColumnSettings
from publisher.writing.pdf import to_pdf, to_pdfs


class ColumnPlan(NamedTuple):
    """`documents` are the strips by file name, or the sheets alone."""

    documents: dict[str, Document]
    puzzles: tuple[Puzzle, ...]
    seed: int | None


def plan_column(column: ColumnSettings, progress: Progress = quietly) -> ColumnPlan:
    style, seed = HouseStyle.of(column), fresh_seed() if column.seed is None else column.seed
    setter = ColumnSetter(column.width, column.height, column.title, style, column.play_url)
    anthology = Anthology(column, [section.source for section in column.sections])
    chosen = select(column.sections, seed, column.jobs, progress, anthology.within, column.encoding)
    puzzles = [puzzle for section in chosen for puzzle in section]
    numbered = enumerate(puzzles, column.first_number)
    entries = [NumberedPuzzle(number, puzzle, column.symbols) for number, puzzle in numbered]
    (entries,) = anthology.renumbered([entries])
    earlier = dict(enumerate(entries, 1)) if column.previous_answer else {}
    items = [setter.puzzle(entry, earlier.get(n)) for n, entry in enumerate(entries)]
    answers = list(map(setter.answer, entries))
    if column.strip:
        see = style.words(_where_answered(column))
        documents = setter.strips([replace(item, see=see) for item in items] + answers)
    else:
        documents = {"column.pdf": setter.sheets(items, answers, parse_paper(column.paper))}
    return ColumnPlan(documents, tuple(puzzles), seed if column.generates else None)


def _where_answered(column: ColumnSettings) -> str:
    if column.answers == "next-issue":
        return "series.answer_next"
    with_next = column.previous_answer and not column.answers
    return "series.answer_with_next" if with_next else "series.answer_here"


def write_column(column: ColumnSettings, progress: Progress = quietly) -> Publication:
    folder, is_folder = column.output or (OUTPUT / file_name(column.title, "strips"), True)
    if column.strip and folder.suffix.lower() == ".pdf" and not is_folder:
        raise BitpressError(
            "Each strip is a file of its own, so give ",
            Option("output"),
            f" a folder, not {folder}.",
        )
    sheets = None if column.strip else pdf_path(column.output, column.title, "column")
    documents, puzzles, seed = plan_column(column, progress)
    if sheets:
        proofed = to_pdf(documents["column.pdf"], progress)
        files, pages = proofed.files(sheets, seed), proofed.pages
        save_set(files, sheets, column, column.inputs(), force=column.force)
    else:
        files, pages = strip_files(documents, folder, progress), len(documents)
        save_folder(files, folder, column, column.inputs(), puzzles, force=column.force)
    return Publication(tuple(files), pages, puzzles, seed)


def strip_files(
    strips: dict[str, Document], folder: Path, progress: Progress = quietly
) -> dict[Path, bytes]:
    """They are painted as one document, since embedding a font costs more than a strip does."""
    runs = [run for strip in strips.values() for run in strip.runs]
    grids = [grid for strip in strips.values() for grid in strip.expected]
    pdfs = to_pdfs(replace(next(iter(strips.values())), runs=runs, expected=grids), progress)
    if len(pdfs) != len(strips):
        raise BitpressError(
            "The layout sets a strip on more than one page. Mend its column/ files."
        )
    files: dict[Path, bytes] = {}
    for name, proofed in zip(strips, pdfs, strict=True):
        files |= proofed.files(folder / name)
    return files
