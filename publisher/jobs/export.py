"""From a file of puzzles to a picture of each grid."""

from pathlib import Path

from publisher.checking.accept import printable_puzzles
from publisher.checking.folders import files_in
from publisher.document.model import MAX_PUZZLES, Document
from publisher.document.style import HouseStyle
from publisher.editions.export import Export, ExportItem
from publisher.editions.selection import NumberedPuzzle, Progress, quietly
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import OUTPUT, Publication, file_name
from publisher.reading.pieces import ReadOptions
from publisher.settings.export import ExportSettings
from publisher.writing.pdf import to_pdf
from publisher.writing.png import to_png
from publisher.writing.records import as_csv
from publisher.writing.svg import svg


def plan_export(settings: ExportSettings) -> Export:
    source, (section,) = settings.file, settings.sections
    named = printable_puzzles(source, section.stated_rules, ReadOptions(encoding=settings.encoding))
    if len(named) > MAX_PUZZLES:
        raise BitpressError(f"{source} holds over {MAX_PUZZLES:,} puzzles. Split the file.")
    items = [
        ExportItem(NumberedPuzzle(number, puzzle, settings.symbols), {"name": name})
        for number, (name, puzzle) in enumerate(named, settings.first_number)
    ]
    style = HouseStyle.of(settings)
    return Export(items, style, settings.format, settings.width, settings.tint, settings.play_url)


def write_export(settings: ExportSettings, progress: Progress = quietly) -> Publication:
    export = plan_export(settings)
    folder = settings.output or OUTPUT / file_name(f"{settings.file.stem} pictures", "pictures")
    files = export_files(export, folder, settings.dpi, progress)
    write_files(files, files_in([settings.file]))
    puzzles = tuple(item.entry.puzzle for item in export.items)
    return Publication(tuple(files), 2 * len(puzzles), puzzles, None)


def export_files(
    export: Export, folder: Path, dpi: int, progress: Progress = quietly
) -> dict[Path, bytes]:
    """The index comes first, so that it is saved only when all of its pictures are."""
    pictures, files = (
        export.pictures(),
        {folder / "index.csv": as_csv(export.index_rows()).encode()},
    )
    for name, picture in progress(pictures.items(), len(pictures), "Drawing"):
        document = Document.of_picture(picture, export.style)
        if export.format == "pdf":
            files |= to_pdf(document).files(folder / name)
        else:
            files[folder / name] = (
                svg(picture) if export.format == "svg" else to_png(document, dpi)[0]
            )
    return files
