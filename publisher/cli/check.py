import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from publisher.cli.job import job
from publisher.settings.check import CheckSettings

if TYPE_CHECKING:
    from publisher.checking.finding import Finding


@job(
    CheckSettings,
    "bitpress check submission.docx --report reply.pdf",
    "bitpress check inbox/ --against published.jsonl --fix mended.txt",
)
def command(s: CheckSettings) -> None:
    """Reads text, Markdown, CSV, JSON, Unruly ids, Excel, OpenDocument, Word and PDF. A FILE may be
    a folder, or - for standard input.
    """
    from publisher.checking.check_files import Checks, check_files
    from publisher.checking.describe import Tally

    files, form, details, report, fix = s.files, s.format, s.details, s.report, s.fix
    full = bool(details or report)
    checks = Checks(
        s.rule3, s.odd, s.answers, s.against, s.levels, full, s.timeout, s.jobs, s.reading
    )
    if report or fix:
        from publisher.jobs.check import Delivery

        inputs = [*files, *s.against, *filter(None, [s.answers])]
        delivery = Delivery(report, fix, s.paper, s.timeout, inputs)
    tally, kept = Tally(), list["Finding"]()

    def counted() -> Iterator["Finding"]:
        for finding in check_files(files, checks, tally.asides):
            tally.add(finding)
            if report or fix:
                kept.append(finding)
            if fault := finding.problem("unreadable"):
                _complain(finding, fault.text)
            if finding.place:
                yield finding

    if form == "jsonl":
        _write_records(counted())
        told = tally.sentences()[-1:] if tally.asides else []
    else:
        _write_text(counted(), bool(details))
        told = tally.sentences() if tally.kinds or tally.files_refused > 1 else []
    for sentence in told:
        click.echo(sentence, err=form == "jsonl")
    if (report or fix) and tally.kinds:
        for sentence in delivery.write(kept, tally):
            click.echo(sentence, err=form == "jsonl")
    sys.exit(tally.status)


def _complain(finding: "Finding", why: str) -> None:
    from publisher.checking.terminal import printable, title

    sys.stdout.flush()  # so that it shows in its turn
    click.echo(
        f"Error: {title(finding)}: {printable(why)}" if finding.place else f"Error: {why}", err=True
    )


def _write_records(findings: Iterable["Finding"]) -> None:
    import json

    sys.stdout.writelines(json.dumps(finding.record()) + "\n" for finding in findings)


def _write_text(findings: Iterable["Finding"], details: bool) -> None:
    """A line for each sound puzzle. A faulty one, or the only one, is shown in full."""
    import os
    import shutil

    from publisher.checking import terminal

    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    width = shutil.get_terminal_size((100, 24)).columns
    write = (lambda text: click.echo(text, nl=False)) if in_colour else sys.stdout.write

    def paint(text: str, colour: str) -> str:
        if not in_colour:
            return text
        return (
            click.style(text, dim=True) if colour == "dim" else click.style(text, colour, bold=True)
        )

    after_line, only, number = False, None, 0
    for number, finding in enumerate(findings, 1):
        if only:
            write(terminal.line(only, paint) + "\n")
            after_line, only = True, None
        if finding.grid is None:
            continue
        if details or finding.status or finding.note or finding.stuck:
            write("\n" * after_line + terminal.in_full(finding, width, paint) + "\n\n")
            after_line = False
        elif number == 1:
            only = finding
        else:
            write(terminal.line(finding, paint) + "\n")
            after_line = True
    write(terminal.in_full(only, width, paint) + "\n\n" if only else "\n" * after_line)
