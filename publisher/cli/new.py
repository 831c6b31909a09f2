from pathlib import Path

import click

from publisher.cli import options


@click.command("new", epilog=options.example("bitpress new book book.toml"))
@click.argument("what", type=click.Choice(["book", "series", "layout"]))
@click.argument("path", type=options.PATH)
def command(what: str, path: Path) -> None:
    """Write a commented recipe, or a copy of the layouts to edit."""
    from publisher.jobs.starters import write_layout, write_recipe

    if what == "layout":
        write_layout(path)
        click.echo(f"Edit the files that you want changed, then add --layout {path}.", err=True)
    else:
        write_recipe(what, path)
        click.echo(f"Edit it, then run: bitpress {what} {path}", err=True)
    click.echo(path)
