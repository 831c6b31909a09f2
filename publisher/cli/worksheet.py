from typing import TYPE_CHECKING

import click

from publisher.cli.job import job
from publisher.cli.progress import announce, tracked
from publisher.settings.worksheet import WorksheetSettings

if TYPE_CHECKING:
    from publisher.reading.rosters.roster import Roster

ROWS_LISTED = 10


@job(
    WorksheetSettings,
    "bitpress worksheet --roster class.xlsx --lesson --two-sided",
    "bitpress worksheet --pupils 18 --size 4 --symbols circles",
    "bitpress worksheet --practise gap --per-page 6 --paper letter",
)
def command(worksheet: WorksheetSettings) -> None:
    """With no options, one sheet to photocopy: four easy 6x6 puzzles with extra givens."""
    from publisher.jobs.worksheet import write_worksheet

    if strays := click.get_current_context().args:
        raise click.UsageError(f"For a class list, write --roster {strays[0]}.")
    made = write_worksheet(worksheet, worksheet.output, tracked)
    if made.roster:
        click.echo(_as_read(made.roster), err=True)
    announce(made, worksheet.seed is not None)


command.allow_extra_args = True  # to name the option that was meant


def _as_read(roster: "Roster") -> str:
    """By rows and not by names, which must stay out of logs."""
    first, last = roster.pupils[0].row, roster.pupils[-1].row
    told = f"Read {len(roster.pupils)} pupils from rows {first} to {last} of the roster."
    if first == last:
        told = f"Read 1 pupil from row {first} of the roster."
    if skipped := roster.skipped:
        rows = ", ".join(map(str, skipped[:ROWS_LISTED])) + (", …" if skipped[ROWS_LISTED:] else "")
        told += f" Not taken for a pupil: row{'s' if skipped[1:] else ''} {rows}."
    return told
