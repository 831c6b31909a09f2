from datetime import date
from typing import TYPE_CHECKING

import click

from publisher.cli.job import job
from publisher.cli.progress import tracked
from publisher.settings.series import SeriesSettings

if TYPE_CHECKING:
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
        for issue in archive.withdraw(series, day):
            click.echo(f"Withdrew {issue}.")
    elif not write_series(series, tracked, _announce):
        click.echo(f"The series has no issue for {day:%A} {day}.", err=True)


def _announce(made: "MadeIssue") -> None:
    issue = made.issue
    first, last = issue.listings[0].number, issue.listings[-1].number
    numbers = f"puzzle {first}" if first == last else f"puzzles {first} to {last}"
    click.echo(f"Issue {issue.number} of {issue.period.first}, {numbers}:", err=True)
    for path in made.publication.files:
        click.echo(path)
