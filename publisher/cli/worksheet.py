from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from publisher.cli import options
from publisher.cli.progress import announce, tracked

if TYPE_CHECKING:
    from publisher.reading.rosters.roster import Roster

ROWS_LISTED = 10


@click.command(
    "worksheet",
    context_settings={"allow_extra_args": True},  # to name the option that was meant
    epilog=options.example(
        "bitpress worksheet --roster class.xlsx --lesson --two-sided",
        "bitpress worksheet --pupils 18 --size 4 --symbols circles",
        "bitpress worksheet --practise gap --per-page 6 --paper letter",
    ),
)
@click.option("--pupils", type=int, metavar="N", help="So many sheets, all different.")
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="A named sheet for each pupil in a CSV, xlsx, ods or text file. "
    "A level or size column gives a pupil other work.",
)
@options.flag("--same", "Everyone gets the same puzzles.")
@click.option(
    "--per-page", type=int, metavar="1|2|4|6", help="[default: 4, or fewer for larger grids]"
)
@options.paper
@options.flag("--lesson", "A worked example in front.")
@click.option(
    "--practise",
    "--practice",
    "practise",
    type=click.Choice(["pair", "gap", "count", "line", "rule3"]),
    help="Exercises on this one step.",
)
@options.flag("--separate-key", "The answer key goes into NAME.key.pdf.")
@options.flag("--two-sided", "Each pupil starts on a new leaf.")
@options.title
@options.size("6")
@options.level("easy")
@options.seed
@options.jobs
@options.rules
@options.givens
@options.source
@options.look
@options.play_url
@options.output("[default: output/worksheet.pdf, or worksheet-ROSTER.pdf]")
def command(output: Path | None, **asked: Any) -> None:
    """Make a class set of worksheets, with an answer key.

    With no options, one sheet to photocopy: four easy 6x6 puzzles with extra givens.
    """
    if strays := click.get_current_context().args:
        raise click.UsageError(f"For a class list, write --roster {strays[0]}.")

    from publisher.jobs.worksheet import write_worksheet
    from publisher.settings.recipe import read_settings
    from publisher.settings.worksheet import WorksheetSettings

    worksheet = read_settings(WorksheetSettings, None, asked)
    made = write_worksheet(worksheet, output, tracked)
    if made.roster:
        click.echo(_as_read(made.roster), err=True)
    announce(made, worksheet.seed is not None)


def _as_read(roster: "Roster") -> str:
    """By rows and not by names, which must stay out of logs."""
    first, last = roster.pupils[0].row, roster.pupils[-1].row
    told = f"Read {len(roster.pupils)} pupils from rows {first} to {last} of the roster."
    if first == last:
        told = f"Read 1 pupil from row {first} of the roster."
    if skipped := roster.skipped:
        rows = ", ".join(map(str, skipped[:ROWS_LISTED])) + ", …" * (len(skipped) > ROWS_LISTED)
        told += f" Not taken for a pupil: row{'s' * (len(skipped) > 1)} {rows}."
    return told
