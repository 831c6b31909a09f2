from pathlib import Path
from threading import Thread

import click

from publisher.cli.job import job
from publisher.settings.studio import StudioSettings


@job(StudioSettings, "bitpress studio", "bitpress studio ~/Puzzles --port 0 --no-browser")
def command(settings: StudioSettings) -> None:
    """It reads and writes only in FOLDER, and only this computer can reach it."""
    from publisher.desktop.browser import open_browser, remove_link_page
    from publisher.studio.server import Studio

    studio = Studio(settings.folder or Path(), settings.port)
    click.echo(studio.address)
    click.echo("The studio runs at that address until you click Quit, or press Ctrl-C.", err=True)
    if settings.browser:
        Thread(target=open_browser, args=[studio.address], daemon=True).start()
    try:
        studio.run()
    finally:
        if settings.browser:
            remove_link_page()
