from pathlib import Path
from typing import Any

import click

from publisher.cli import options
from publisher.cli.progress import announce, tracked


@click.command(
    "column",
    epilog=options.example(
        "bitpress column --width 92mm --size 10 --level hard --count 6",
        "bitpress column --strip --previous-answer --count 7 --first-number 120",
    ),
)
@click.option("--width", metavar="LENGTH", help="In mm, cm, in, pt or pc.  [default: 45mm]")
@options.paper
@options.flag("--strip", "One PDF for each puzzle, cropped to the column, into the folder -o.")
@options.flag("--previous-answer", "Under each strip, the answer to the puzzle before.")
@click.option("--first-number", type=int, metavar="N", help="[default: 1]")
@options.title
@options.size("6")
@options.level("medium")
@options.count("12")
@options.seed
@options.jobs
@options.rules
@options.givens
@options.source
@options.look
@options.play_url
@options.output("[default: output/column.pdf, or output/strips]")
def command(output: Path | None, **asked: Any) -> None:
    """Set puzzles as newspaper columns of an exact width."""
    from publisher.editions.column import write_column
    from publisher.settings.column import ColumnSettings
    from publisher.settings.recipe import read_settings

    column = read_settings(ColumnSettings, None, asked)
    announce(write_column(column, output, tracked), column.seed is not None)
