from datetime import date
from typing import TYPE_CHECKING

import click

from publisher.cli.job import job
from publisher.cli.progress import tracked
from publisher.settings.series import SeriesSettings

if TYPE_CHECKING:
    from publisher.batch.issue import Issue
    from publisher.jobs.series.archive import Withdrawal
    from publisher.jobs.series.write import MadeIssue


@job(
    SeriesSettings,
    "bitpress series weekly.toml",
    "bitpress series weekly.toml --date 2027-01-04 --ahead 3 -o issues",
    "bitpress series weekly.toml --lookup 12",
    recipe="required",
)
def command(series: SeriesSettings) -> None:
    """A ledger beside the recipe holds what was published. No puzzle comes twice, and making an
    issue again reprints it. `bitpress new series` writes a recipe to start from.
    """
    from publisher.jobs.series import archive
    from publisher.jobs.series.write import write_series

    day = series.day or date.today()
    if series.list_issues:
        click.echo(archive.list_issues(series, series.format), nl=False)
    elif series.lookup is not None:
        click.echo(archive.look_up(series, series.lookup, series.format), nl=False)
    elif series.earlier:
        count = archive.import_earlier(series, series.earlier)
        click.echo(f"Puzzles added to those that the series avoids: {count}.", err=True)
    elif series.withdraw:
        _announce_withdrawal(archive.withdraw(series, day))
    elif not write_series(series, tracked, _announce):
        click.echo(f"The series has no issue for {day:%A} {day}.", err=True)


def _announce_withdrawal(withdrawal: "Withdrawal") -> None:
    unwritten, written = withdrawal
    for issue in sorted(unwritten + written, key=lambda issue: issue.number):
        click.echo(f"Withdrew {issue}.")
    if unwritten:
        click.echo(f"Never written, and so back in the queue: {_puzzles(unwritten)}.", err=True)
    if written:
        click.echo(
            f"Written already, and so never used again: {_puzzles(written)}. The files are still "
            "there: delete them, or make new issues in their place.",
            err=True,
        )


def _puzzles(issues: list["Issue"]) -> str:
    from publisher.editions.series.wording import as_runs

    numbers = [number for issue in issues for number in issue.numbers]
    runs = ", ".join(as_runs(numbers)).replace("–", " to ")
    return f"puzzle {runs}" if len(numbers) == 1 else f"puzzles {runs}"


def _announce(made: "MadeIssue") -> None:
    issue = made.issue
    click.echo(f"Issue {issue.number} of {issue.period.first}, {_puzzles([issue])}:", err=True)
    for path in made.publication.files:
        click.echo(path)
