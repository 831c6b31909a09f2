from pathlib import Path

import click

from publisher.cli.job import epilog


@click.command(epilog=epilog("bitpress new book book.toml"))
@click.argument("what", type=click.Choice(["book", "series", "layout"]))
@click.argument("path", type=click.Path(path_type=Path))
def command(what: str, path: Path) -> None:
    from publisher.jobs.starters import write_layout, write_recipe

    if what == "layout":
        write_layout(path)
        click.echo(f"Edit the files that you want changed, then add --layout {path}.", err=True)
    else:
        write_recipe(what, path)
        click.echo(f"Edit it, then run: bitpress {what} {path}", err=True)
    click.echo(path)
