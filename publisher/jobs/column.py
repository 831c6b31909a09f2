"""From a column's settings to its sheets or strips."""

from dataclasses import replace
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.document.measures import MM, Frame, parse_length, parse_paper
from publisher.editions.column import MARGIN, ColumnSetter, sheets
from publisher.editions.selection import NumberedPuzzle, Progress, quietly, select
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import OUTPUT, Publication, file_name, pdf_path
from publisher.layout import Layout
from publisher.settings.column import ColumnSettings
from publisher.writing.merge import PdfOptions
from publisher.writing.typeset import Typesetter


def write_column(
    column: ColumnSettings, output: Path | None, progress: Progress = quietly
) -> Publication:
    if column.previous_answer and not column.strip:
        raise BitpressError("--previous-answer is for strips. Add --strip.")
    words, seed = column.words(), fresh_seed() if column.seed is None else column.seed
    typesetter = Typesetter(words, Layout(column.layout))
    setter = ColumnSetter(
        parse_length(column.width), column.title, words, typesetter, column.play_url
    )
    puzzles = [p for chosen in select(column.sections, seed, column.jobs, progress) for p in chosen]
    entries = [
        NumberedPuzzle(n, p, column.symbols) for n, p in enumerate(puzzles, column.first_number)
    ]
    used = seed if any(section.specs() for section in column.sections) else None
    if column.strip:
        folder = output or OUTPUT / file_name(column.title, "strips")
        files = _strips(setter, entries, folder, column.previous_answer, progress)
        pages = 2 * len(entries)
    else:
        frame = replace(
            Frame.plain(*parse_paper(column.paper), MARGIN), outside=8 * MM, inside=8 * MM
        )
        proofed = sheets(setter, entries, frame, PdfOptions(setter.title, column.lang, grey=True))
        files, pages = proofed.files(pdf_path(output, column.title, "column"), used), proofed.pages
    write_files(files, column.inputs())
    return Publication(tuple(files), pages, tuple(puzzles), used)


def _strips(
    setter: ColumnSetter,
    entries: list[NumberedPuzzle],
    folder: Path,
    with_previous: bool,
    progress: Progress,
) -> dict[Path, bytes]:
    if folder.suffix.lower() == ".pdf" and not folder.is_dir():
        raise BitpressError(f"Each strip is a file of its own, so give -o a folder, not {folder}.")
    files: dict[Path, bytes] = {}
    pairs = zip([None, *entries], entries, strict=False)
    for previous, entry in progress(pairs, len(entries), "Setting strips"):
        puzzle = setter.puzzle(entry, previous if with_previous else None)
        files |= setter.strip(puzzle).files(folder / f"puzzle-{entry.number:03}.pdf")
        answer = setter.strip(setter.answer(entry))
        files |= answer.files(folder / "answers" / f"answer-{entry.number:03}.pdf")
    return files
