import click

from publisher.cli.job import job
from publisher.settings.preflight import PreflightSettings


@job(PreflightSettings, "bitpress preflight book.pdf --printer kdp")
def command(settings: PreflightSettings) -> None:
    from publisher.jobs.preflight import preflight_file
    from publisher.writing.records import as_json

    faults, as_records = preflight_file(settings), settings.format == "jsonl"
    for fault in faults:
        record = {"rule": fault.rule, "pages": fault.pages, "text": fault.text}
        click.echo(as_json(record) if as_records else str(fault))
    if not as_records:
        click.echo(
            f"{settings.file} {'fails' if faults else 'passes'} the checks for {settings.printer}."
        )
    if faults:
        raise SystemExit(1)
