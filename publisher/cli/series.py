from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from publisher.cli import options
from publisher.cli.progress import tracked

if TYPE_CHECKING:
    from publisher.batch.issue import Issue
    from publisher.jobs.publication import Publication

_TASKS = ("replace", "restyle", "withdraw", "list", "lookup", "import")


@click.command(
    "series",
    epilog=options.example(
        "bitpress series weekly.toml",
        "bitpress series weekly.toml --date 2027-01-04 --ahead 3 -o issues",
        "bitpress series weekly.toml --lookup 12",
    ),
)
@click.argument("recipe", type=options.PATH)
@click.option(
    "--date",
    "when",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Any day of the issue.  [default: today]",
)
@click.option("--ahead", type=click.IntRange(min=0), metavar="N", help="Make the next N as well.")
@options.flag("--replace", "Give a published issue new puzzles, by the recipe as it is now.")
@options.flag("--restyle", "Give a published issue the recipe's title, language, paper and link.")
@options.flag("--withdraw", "Take the issue for --date, and all later ones, out of the ledger.")
@options.flag("--list", "List what was published.")
@click.option("--lookup", type=int, metavar="NUMBER", help="Show a puzzle and its answer.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl", "csv"]),
    help="For --list and --lookup.  [default: text]",
)
@click.option(
    "--import",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Note an earlier publication's puzzles, so that the series avoids them.",
)
@options.title
@options.paper
@click.option("--seed", type=int, metavar="N", help="For new issues.  [default: the recipe's]")
@options.jobs
@options.look
@options.play_url
@options.output("The folder for the issues.  [default: output/RECIPE]")
def command(
    recipe: Path,
    when: datetime | None,
    ahead: int | None,
    form: str | None,
    output: Path | None,
    **asked: Any,
) -> None:
    """Make the issue of a weekly or daily series.

    A ledger beside the recipe holds what was published. No puzzle comes twice, and making an issue
    again reprints it. `bitpress new series` writes a recipe to start from.
    """
    given = {name: value for name in _TASKS if (value := asked.pop(name)) not in (None, ())}
    task = _one_task(list(given), when, ahead, form, output)

    from publisher.jobs.series import archive
    from publisher.jobs.series.write import Again, write_series
    from publisher.settings.series import read_series

    series, day = read_series(recipe, asked), when.date() if when else date.today()
    if task == "list":
        click.echo(archive.list_issues(series, form or "text"), nl=False)
    elif task == "lookup":
        click.echo(archive.look_up(series, given[task], form or "text"), nl=False)
    elif task == "import":
        count = archive.import_earlier(series, given[task])
        click.echo(f"Puzzles added to those that the series avoids: {count}.", err=True)
    elif task == "withdraw":
        for issue in archive.withdraw(series, day):
            click.echo(f"Withdrew {issue}.")
    else:
        again: Again = "replace" if task == "replace" else "restyle" if task else "reprint"
        if not write_series(series, output, day, ahead or 0, again, tracked, _announce):
            click.echo(f"The series has no issue for {day:%A} {day}.", err=True)


def _one_task(
    tasks: list[str],
    when: datetime | None,
    ahead: int | None,
    form: str | None,
    output: Path | None,
) -> str | None:
    """An option that would do nothing is a misunderstanding, so it is refused."""
    if len(tasks) > 1:
        raise click.UsageError(f"Use --{tasks[0]} and --{tasks[1]} in separate runs.")
    task = tasks[0] if tasks else None
    if form and task not in ("list", "lookup"):
        raise click.UsageError("--format is for --list and --lookup.")
    if task == "withdraw" and not when:
        raise click.UsageError("--withdraw needs --date: the first issue to take out.")
    if task in ("list", "lookup", "import", "withdraw"):
        idle = {"--date": when and task != "withdraw", "--ahead": ahead, "-o": output}
        for name in filter(idle.get, idle):
            raise click.UsageError(f"--{task} makes no issue, so leave out {name}.")
    return task


def _announce(issue: "Issue", publication: "Publication") -> None:
    first, last = issue.listings[0].number, issue.listings[-1].number
    numbers = f"puzzle {first}" if first == last else f"puzzles {first} to {last}"
    click.echo(f"Issue {issue.number} of {issue.period.first}, {numbers}:", err=True)
    for path in publication.files:
        click.echo(path)
