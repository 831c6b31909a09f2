"""The options that settle how a file is read, for `check` and `solve`."""

from typing import TYPE_CHECKING

import click

from publisher.cli.options import together
from publisher.errors import BitpressError

if TYPE_CHECKING:
    from publisher.reading.pieces import ReadOptions

hints = together(
    click.option("--blank", metavar="MARK", help="The mark for an empty square, if in doubt."),
    click.option("--marks", metavar="XY", help="The file's marks for 0 and 1, such as AB."),
    click.option("--size", metavar="WxH", help="The size of a rectangle written on one line."),
    click.option(
        "--cells",
        metavar="RANGE",
        multiple=True,
        help="A grid's cells in a sheet without borders, such as B2:G7. May be repeated.",
    ),
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=10.0,
    metavar="SECONDS",
    help="The time allowed for each puzzle.  [default: 10]",
)


def hints_from(
    blank: str | None, marks: str | None, size: str | None, cells: tuple[str, ...]
) -> "ReadOptions":
    from publisher.logic.spec import parse_size
    from publisher.reading.pieces import ReadOptions

    if blank is not None and len(blank.upper()) != 1:
        raise BitpressError(f"--blank is {blank!r}. Give one character, such as 2 or x.")
    if marks is not None:
        marks = marks.replace(",", "").replace("/", "").upper()
        if len(set(marks.strip())) != 2 or len(marks) != 2 or (blank and blank.upper() in marks):
            raise BitpressError(
                "--marks takes two different characters, neither of them the blank: "
                "that for 0, then that for 1, such as AB."
            )
    ranges = tuple(part.strip() for text in cells for part in text.split(","))
    if ranges:
        from publisher.reading.grids.extent import Box

        for text in ranges:
            Box.parse(text.rpartition("!")[2])
    return ReadOptions(blank, marks, parse_size(size) if size else None, ranges)
