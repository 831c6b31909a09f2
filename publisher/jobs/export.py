"""From a file of puzzles to a picture of each grid."""

from collections import Counter
from pathlib import Path

from publisher.checking.accept import named_puzzles_from
from publisher.checking.check_files import files_in
from publisher.editions.export import Exporter, ExportItem
from publisher.editions.selection import NumberedPuzzle, Progress, quietly
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import OUTPUT, Publication, file_name
from publisher.settings.export import ExportSettings
from publisher.writing.pdf import MAX_PUZZLES


def write_export(
    export: ExportSettings, output: Path | None, progress: Progress = quietly
) -> Publication:
    source, (section,) = export.file, export.sections
    if len(named := named_puzzles_from(source, section.rule3, section.odd)) > MAX_PUZZLES:
        raise BitpressError(
            f"{source} holds {len(named):,} puzzles; one export takes {MAX_PUZZLES:,} at the "
            "most. Split the file."
        )
    items = [
        ExportItem(
            NumberedPuzzle(number, puzzle, export.symbols), ("puzzle", "answer"), {"name": name}
        )
        for number, (name, puzzle) in enumerate(named, export.first_number)
    ]
    exporter = Exporter(
        export.format, export.dpi, export.width, export.tint, export.words(), export.play_url
    )
    folder = output or OUTPUT / file_name(f"{source.stem} pictures", "pictures")
    files = exporter.files(items, folder, progress)
    write_files(files, files_in([source], Counter()))
    return Publication(tuple(files), 2 * len(named), tuple(puzzle for _, puzzle in named), None)
