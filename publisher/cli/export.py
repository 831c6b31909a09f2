from pathlib import Path
from typing import Any

import click

from publisher.cli import options
from publisher.cli.progress import tracked


@click.command(
    "export",
    epilog=options.example(
        "bitpress export puzzles.txt -o pictures",
        "bitpress export book.manifest.json --format png --dpi 600 --width 92mm --no-tint",
    ),
)
@click.argument("file", type=options.PATH)
@click.option("--format", type=click.Choice(["svg", "png", "pdf"]), help="[default: svg]")
@click.option("--dpi", type=int, metavar="N", help="For PNG.  [default: 300]")
@click.option("--width", metavar="LENGTH", help="Of every picture.  [default: 8mm a square]")
@options.flag("--tint/--no-tint", "Shade an answer's givens; not for newsprint.  [default: tint]")
@click.option("--first-number", type=int, metavar="N", help="[default: 1]")
@options.rules
@options.look
@click.option("--play-url", metavar="URL", help="Adds a link to your web edition to the index.")
@options.output("The folder.  [default: output/FILE-pictures]")
def command(file: Path, output: Path | None, **asked: Any) -> None:
    """Write a picture of each puzzle and each answer, and index.csv.

    FILE is anything that `bitpress check` reads. Its puzzles are checked first.
    """
    from publisher.editions.export import write_export
    from publisher.settings.export import read_export

    publication = write_export(read_export(file, asked), output, tracked)
    click.echo(f"{publication.pages} pictures:", err=True)
    for path in publication.files:
        click.echo(path)
