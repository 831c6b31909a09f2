import os
import sys
from collections.abc import Iterator

import click

from publisher.cli.job import job
from publisher.settings.check import CheckSettings


@job(
    CheckSettings,
    "bitpress check submission.docx --report reply.pdf",
    "bitpress check inbox/ --against published.jsonl --fix mended.docx",
    "bitpress check mine.txt --fix easier.txt --to-level easy",
)
def command(settings: CheckSettings) -> None:
    """Reads Word, Excel, OpenDocument, PDF, pictures, mail, archives, HTML, text, CSV and JSON. A
    FILE may be a folder, or - for standard input.
    """
    import shutil

    from publisher.checking.finding import Diagnosis
    from publisher.checking.phrases import editor
    from publisher.checking.summary import Summary
    from publisher.checking.terminal import listing, not_judged, printable, title
    from publisher.jobs.check import findings_in, write_check
    from publisher.writing.records import as_json

    summary, kept, saves = Summary(), list[Diagnosis](), settings.report or settings.fix

    def puzzles() -> Iterator[Diagnosis]:
        for finding in findings_in(settings, summary):
            if saves:
                kept.append(finding)
            if fault := finding.problem("unreadable"):
                sys.stdout.flush()  # so that the error shows in its turn
                where = f"{title(finding)}: " if finding.place else ""
                click.echo(f"Error: {where}{printable(fault.text)}", err=True)
            if finding.place and (finding.status or not settings.problems_only):
                yield finding

    if settings.format == "jsonl":
        sys.stdout.writelines(as_json(finding.record()) + "\n" for finding in puzzles())
        told = summary.sentences(editor())[-1:] if summary.unjudged else []
    else:
        in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        width = shutil.get_terminal_size((100, 24)).columns
        for text in listing(puzzles(), settings.details, width, _paint if in_colour else _plain):
            click.echo(text, nl=False) if in_colour else sys.stdout.write(text)
        told = summary.sentences(editor()) if summary.outcomes or summary.files_refused > 1 else []
    for sentence in [*not_judged(summary), *told]:
        click.echo(sentence, err=settings.format == "jsonl")
    for sentence in write_check(settings, kept, summary) if saves and summary.outcomes else ():
        click.echo(sentence, err=settings.format == "jsonl")
    sys.exit(summary.status)


def _paint(text: str, colour: str) -> str:
    return click.style(text, dim=True) if colour == "dim" else click.style(text, colour, bold=True)


def _plain(text: str, colour: str) -> str:
    return text
