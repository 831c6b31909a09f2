import click

from publisher.cli.job import job
from publisher.cli.progress import tracked
from publisher.settings.export import ExportSettings


@job(
    ExportSettings,
    "bitpress export puzzles.txt -o pictures",
    "bitpress export book.manifest.json --format png --dpi 600 --width 92mm --no-tint",
)
def command(export: ExportSettings) -> None:
    """FILE is anything that `bitpress check` reads. Its puzzles are checked first."""
    from publisher.jobs.export import write_export

    publication = write_export(export, tracked)
    click.echo(f"{publication.pages} pictures:", err=True)
    for path in publication.files:
        click.echo(path)
