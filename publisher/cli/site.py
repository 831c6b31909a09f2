import os
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from publisher.cli import options
from publisher.errors import BitpressError

LOOPBACK = "127.0.0.1"


@click.command(
    "site", epilog=options.example('bitpress site --title "The Daily Binary" --seed 7 --serve')
)
@options.title
@options.lang
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Decides the daily puzzles.  [default: that of the site in the folder, or 0]",
)
@click.option(
    "--start",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The day of puzzle 1.  [default: that of the site in the folder, or 2026-11-02]",
)
@click.option(
    "--symbols",
    type=click.Choice(["digits", "xo", "colours", "circles"]),
    help="What a first visit shows; circles are the colours.  [default: digits]",
)
@options.layout
@options.output("The folder to write index.html into.  [default: output/site]")
@options.flag("--serve", "Then preview it on this computer, until Ctrl-C.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The preview's port; 0 takes any free one.  [default: 8000]",
)
def command(start: datetime | None, serve: bool | None, port: int | None, **asked: Any) -> None:
    """Write the web edition: daily puzzles, hints and a solver, for any static host."""
    from publisher.editions.site import dailies_in, write_site

    if port is not None and not serve:
        raise BitpressError("--port is for the preview. Add --serve, or leave it out.")
    page = write_site(start=start.date() if start else None, **options.given(asked))
    click.echo(page)
    if dailies := dailies_in(page):
        again = f"--seed {dailies.seed} --start {dailies.start}"
        click.echo(f"In another folder, {again} gives the same daily puzzles.", err=True)
    if serve:
        _preview(page.parent, 8000 if port is None else port)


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
