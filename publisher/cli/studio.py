import click

from publisher.cli.job import job
from publisher.settings.studio import StudioSettings


@job(StudioSettings, "bitpress studio", "bitpress studio ~/Puzzles --port 0 --no-browser")
def command(settings: StudioSettings) -> None:
    """It reads and writes only in FOLDER, and only this computer can reach it."""
    from publisher.studio.server import serve

    def announce(address: str) -> None:
        click.echo(address)
        click.echo("The studio runs at that address until you press Ctrl-C.", err=True)

    serve(settings, announce)
