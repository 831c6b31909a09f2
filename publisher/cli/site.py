import os
from pathlib import Path

import click

from publisher.cli.job import job
from publisher.errors import BitpressError
from publisher.settings.site import SiteSettings

LOOPBACK = "127.0.0.1"


@job(SiteSettings, 'bitpress site --title "The Daily Binary" --seed 7 --serve')
def command(site: SiteSettings) -> None:
    """It is one file, for any static host."""
    from publisher.jobs.site import dailies_in, write_site

    page = write_site(site)
    click.echo(page)
    if dailies := dailies_in(page):
        again = f"--seed {dailies.seed} --start {dailies.start}" + " --signs" * dailies.signs
        click.echo(f"In another folder, {again} gives the same daily puzzles.", err=True)
    if site.serve:
        _preview(page.parent, site.port)


def _preview(folder: Path, port: int) -> None:
    from functools import partial
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    class Preview(ThreadingHTTPServer):
        allow_reuse_address = os.name != "nt"  # there it would share a port that is in use

    handler = partial(SimpleHTTPRequestHandler, directory=str(folder))
    try:
        server = Preview((LOOPBACK, port), handler)
    except OSError as error:
        raise BitpressError(
            f"Cannot preview on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    with server:
        click.echo(f"Preview at http://{LOOPBACK}:{server.server_port}/ until Ctrl-C.", err=True)
        server.serve_forever()
