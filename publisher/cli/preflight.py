import json
from pathlib import Path

import click

from publisher.cli import options


@click.command("preflight", epilog=options.example("bitpress preflight book.pdf --printer kdp"))
@click.argument("file", type=options.PATH)
@options.printer
@click.option("--trim", metavar="SIZE", help="The trim that it must have.  [default: its own]")
@options.stock
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), help="[default: text]")
def command(
    file: Path, printer: str | None, trim: str | None, stock: str | None, form: str | None
) -> None:
    """Check that a book's PDF meets a printer's requirements."""
    from publisher.jobs.preflight import preflight_file

    printer = printer or "home"
    faults = preflight_file(file, printer, trim, "cream" if stock == "cream" else "white")
    for fault in faults:
        record = {"rule": fault.rule, "pages": fault.pages, "text": fault.text}
        click.echo(json.dumps(record) if form == "jsonl" else str(fault))
    if form != "jsonl":
        click.echo(f"{file} {'fails' if faults else 'passes'} the checks for {printer}.")
    if faults:
        raise SystemExit(1)
