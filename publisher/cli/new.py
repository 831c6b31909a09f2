from pathlib import Path

import click

from publisher.cli.job import epilog


@click.command(
    epilog=epilog("bitpress new book book.toml", "bitpress new layout house book/front.html")
)
@click.argument("what", type=click.Choice(["book", "series", "layout"]))
@click.argument("path", type=click.Path(path_type=Path))
@click.argument("parts", nargs=-1)
def command(what: str, path: Path, parts: tuple[str, ...]) -> None:
    """For a layout, PARTS name what to copy: a folder such as column, or a file such as
    book/front.html. They can be added to a layout that you have. With none, all is copied.
    """
    from publisher.jobs.starters import write_layout, write_recipe

    if what == "layout":
        write_layout(path, parts)
        click.echo(f"Edit the files that you want changed, then add --layout {path}.", err=True)
    elif parts:
        raise click.UsageError("Only a layout has parts. Put a name with spaces in quotes.")
    else:
        write_recipe(what, path)
        click.echo(f"Edit it, then run: bitpress {what} {path}", err=True)
    click.echo(path)
