import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from publisher.cli import options, reading

if TYPE_CHECKING:
    from publisher.checking.finding import Finding


@click.command(
    "check",
    epilog=options.example(
        "bitpress check submission.docx --report reply.pdf",
        "bitpress check inbox/ --against published.jsonl --fix mended.txt",
    ),
)
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE...",
)
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), help="[default: text]")
@options.flag("--details", "Also show each sound puzzle's grid, steps and spare givens.")
@click.option("--report", type=options.PATH, metavar="FILE", help="Write a .pdf or .html report.")
@click.option(
    "--fix",
    type=options.PATH,
    metavar="FILE",
    help="Write a copy (.txt, .jsonl or .csv), mended where it is plain what was meant.",
)
@click.option("--answers", type=options.PATH, metavar="FILE", help="A second file, of answers.")
@click.option(
    "--against",
    type=options.PATH,
    metavar="FILE",
    multiple=True,
    help="Earlier publications, a file or a folder, to look for duplicates in. May be repeated.",
)
@click.option(
    "--levels",
    metavar="off|MAP",
    help='Do not judge claimed levels, or map the author\'s onto ours: "medium=easy,hard=medium".',
)
@options.rules
@reading.hints
@reading.timeout
@options.paper
@options.jobs
def command(
    files: tuple[Path, ...],
    form: str | None,
    details: bool | None,
    report: Path | None,
    fix: Path | None,
    answers: Path | None,
    against: tuple[Path, ...],
    levels: str | None,
    rule3: bool | None,
    odd: str | None,
    blank: str | None,
    marks: str | None,
    size: str | None,
    cells: tuple[str, ...],
    timeout: float,
    paper: str | None,
    jobs: int | None,
) -> None:
    """Judge every puzzle in some files, and say how to mend it.

    Reads text, Markdown, CSV, JSON, Unruly ids, Excel, OpenDocument, Word and PDF. A FILE may be
    a folder, or - for standard input.
    """
    from publisher.checking.check_files import Checks, check_files
    from publisher.checking.describe import Tally

    hints = reading.hints_from(blank, marks, size, cells)
    checks = Checks(
        rule3, odd, answers, against, levels, bool(details or report), timeout, jobs, hints
    )
    if report or fix:
        from publisher.jobs.check import Delivery

        delivery = Delivery(
            report, fix, paper or "a4", timeout, [*files, *against, *filter(None, [answers])]
        )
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
