"""From a file of puzzles to a picture of each grid."""

import codecs
import csv
import io
from pathlib import Path

from publisher.checking.folders import files_in
from publisher.document.model import MAX_PUZZLES, Document
from publisher.document.style import HouseStyle
from publisher.editions.export import Export, ExportItem
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.series.anthology import Anthology
from publisher.errors import BitpressError
from publisher.jobs.publication import OUTPUT, Publication, file_name
from publisher.jobs.save import save_folder
from publisher.progress import Progress, quietly
from publisher.reading.pieces import ReadOptions
from publisher.settings.export import ExportSettings
from publisher.writing.pdf import to_pdf
from publisher.writing.png import to_png
from publisher.writing.records import as_csv
from publisher.writing.svg import svg


def plan_export(settings: ExportSettings) -> Export:
    from publisher.checking.accept import printable_puzzles  # a series need not load the readers

    source, (section,) = settings.file, settings.sections
    anthology = Anthology(settings, [source])
    named = printable_puzzles(source, section.stated_rules, ReadOptions(encoding=settings.encoding))
    wanted = set(anthology.within(source, [each.puzzle for each in named]))
    named = [each for each in named if each.puzzle in wanted]
    if len(named) > MAX_PUZZLES:
        raise BitpressError(f"{source} holds over {MAX_PUZZLES:,} puzzles. Split the file.")
    numbered = enumerate((each.puzzle for each in named), settings.first_number)
    entries = [NumberedPuzzle(number, puzzle, settings.symbols) for number, puzzle in numbered]
    items = [
        ExportItem(entry, {"name": name, "date": entry.day} if entry.day else {"name": name})
        for (name, _), entry in zip(named, anthology.renumbered([entries])[0], strict=True)
    ]
    style = HouseStyle.of(settings)
    return Export(items, style, settings.format, settings.width, settings.tint, settings.play_url)


def write_export(settings: ExportSettings, progress: Progress = quietly) -> Publication:
    export = plan_export(settings)
    folder = settings.output or OUTPUT / file_name(f"{settings.file.stem} pictures", "pictures")
    files = export_files(export, folder, settings.dpi, progress)
    puzzles = tuple(item.entry.puzzle for item in export.items)
    save_folder(files, folder, settings, files_in([settings.file]), puzzles, force=settings.force)
    return Publication(tuple(files), 2 * len(puzzles), puzzles, None)


def export_files(
    export: Export, folder: Path, dpi: int, progress: Progress = quietly
) -> dict[Path, bytes]:
    """The index is listed first, since `write_files` gives the first file its name last."""
    pictures, rows = export.pictures(), export.index_rows()
    files = {folder / "index.csv": as_csv(rows).encode()}
    for name, picture in progress(pictures.items(), len(pictures), "Drawing"):
        document = Document.of_picture(picture, export.style)
        if export.format == "pdf":
            files |= to_pdf(document).files(folder / name)
        else:
            files[folder / name] = (
                svg(picture) if export.format == "svg" else to_png(document, dpi)[0]
            )
    return files | {folder / "index-indesign.txt": _for_indesign(rows)}


def _for_indesign(rows: list[dict[str, object]]) -> bytes:
    """Tab-separated UTF-16 with its byte order mark, the form that a data merge reads correctly."""

    def field(value: object) -> str:
        text = "" if value is None else " ".join(str(value).split())  # it takes no line breaks
        # A spreadsheet would run it as a formula. The usual apostrophe would be printed.
        return "\N{ZERO WIDTH SPACE}" + text if text.startswith(("=", "+", "-", "@")) else text

    file = io.StringIO()
    table = csv.writer(file, csv.excel_tab)
    table.writerows([list(rows[0]), *(map(field, row.values()) for row in rows)])
    return codecs.BOM_UTF16_LE + file.getvalue().encode("utf-16-le")
