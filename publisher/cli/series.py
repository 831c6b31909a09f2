from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from publisher.cli.job import job
from publisher.cli.progress import tracked
from publisher.settings.series import SeriesSettings

if TYPE_CHECKING:
    from publisher.batch.issue import Issue
    from publisher.jobs.series.archive import Withdrawal
    from publisher.jobs.series.status import QueueStatus, Status
    from publisher.jobs.series.write import MadeIssue


@job(
    SeriesSettings,
    "bitpress series weekly.toml",
    "bitpress series weekly.toml --date 2027-01-04 --ahead 3 -o issues",
    "bitpress series weekly.toml --status",
    "bitpress series weekly.toml --lookup 12 --reader grid.txt --report reply.pdf",
    recipe="required",
)
def command(series: SeriesSettings) -> None:
    """A ledger beside the recipe holds what was published. No puzzle comes twice, and making an
    issue again reprints it. `bitpress new series` writes a recipe to start from.
    """
    from publisher.jobs.series import archive
    from publisher.jobs.series.write import write_series

    day = series.day or date.today()
    if series.status:
        from publisher.jobs.series.status import status

        click.echo("\n".join(_status_lines(status(series))))
    elif series.reader:
        click.echo(archive.reply(series).told)
        if series.report:
            click.echo(series.report)
    elif series.list_issues:
        click.echo(archive.list_issues(series, series.format), nl=False)
    elif series.lookup is not None:
        click.echo(archive.look_up(series, series.lookup, series.format), nl=False)
    elif series.earlier:
        count = archive.import_earlier(series, series.earlier)
        click.echo(f"Puzzles added to those that the series avoids: {count}.", err=True)
    elif series.withdraw:
        _announce_withdrawal(archive.withdraw(series, day))
    elif made := write_series(series, tracked, _announce):
        _announce_copy(made[-1].copy)
    else:
        click.echo(f"The series has no issue for {day:%A} {day}.", err=True)


def _status_lines(status: "Status") -> Iterator[str]:
    last, due = status.last, status.due
    if not status.has_ledger:
        yield "There is no ledger yet."
    yield f"Last written: {f'{last}, {_puzzles([last])}' if last else 'nothing'}."
    yield f"Next due: {f'issue {due.number} ({due.period.first})' if due else 'nothing'}."
    if missed := status.missed:
        yield f"Never written: {len(missed)}, the latest being {missed[-1]}."
    yield f"Holidays ahead: {', '.join(map(str, status.holidays)) or 'none'}."
    for note, has_issue in status.notes:
        yield f"Note for {note.day}{'' if has_issue else ', which has no issue'}: {note.text}"
    for queue in status.queues:
        yield ""
        yield from _queue_lines(queue)


def _queue_lines(queue: "QueueStatus") -> Iterator[str]:
    yield f"{queue.heading or 'Submissions'}, from {', '.join(map(str, queue.sources))}"
    authors = Counter(entry.author or "no name" for entry in queue.waiting)
    counts = ", ".join(f"{author}: {count}" for author, count in authors.items())
    yield f"  Queued: {len(queue.waiting)}" + (f" ({counts})." if counts else ".")
    for entry in queue.waiting:
        yield f"    {entry.key}  {entry.where}" + (f", by {entry.author}" if entry.author else "")
    if queue.runs_out:
        then = "Generated puzzles then fill in." if queue.fallback else "The series then stops."
        yield f"  Runs out: too few are left for the issue of {queue.runs_out}. {then}"
    for entry in queue.passed_over:
        yield f"  Passed over {entry.where}: {entry.reason}"


def _announce_copy(copy: Path | None) -> None:
    if copy:
        click.echo(f"The ledger as it was is kept as {copy}.", err=True)


def _announce_withdrawal(withdrawal: "Withdrawal") -> None:
    unwritten, written, copy = withdrawal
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
    _announce_copy(copy)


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
