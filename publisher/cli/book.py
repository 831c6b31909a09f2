from pathlib import Path
from typing import Any

import click

from publisher.cli import options
from publisher.cli.progress import announce, tracked


@click.command(
    "book",
    epilog=options.example(
        'bitpress book --title "Binary Puzzles for the Train" --size 8,10 --level easy,hard',
        "bitpress book book.toml --printer kdp --cover",
    ),
)
@click.argument("recipe", type=options.PATH, required=False)
@options.title
@click.option("--subtitle", help="The line under the title.")
@click.option("--author", help="The name on the title page and the cover.")
@options.size("10")
@options.level("medium")
@options.count("12")
@options.seed
@options.jobs
@options.rules
@options.givens
@options.source
@click.option(
    "--trim",
    metavar="SIZE",
    help="6x9in, 148x210mm, a4, a5, letter...  [default: a4 at home, 6x9in for a press]",
)
@options.printer
@options.stock
@click.option("--per-page", type=int, metavar="N", help="[default: by the size and the trim]")
@click.option("--theme", type=click.Choice(["classic", "modern"]), help="[default: classic]")
@options.flag("--large-print/--no-large-print", "All type 18 pt or more.")
@options.flag("--hints/--no-hints", "Before the answers, the hardest step of each puzzle.")
@options.flag("--booklet/--no-booklet", "Two pages a side, in the order for folding.")
@options.flag("--cover/--no-cover", "Also write NAME.cover.pdf.")
@click.option("--spine", metavar="LENGTH", help="The spine's width.  [default: worked out for kdp]")
@click.option("--cover-picture", type=options.PATH, metavar="FILE", help="For the front, 300 dpi.")
@options.look
@options.play_url
@options.output("[default: output/TITLE.pdf]")
def command(recipe: Path | None, output: Path | None, **asked: Any) -> None:
    """Make a book, from a recipe or from options.

    Options override the recipe. With no recipe, size or level, the book is a sampler: easy and
    medium at 6, 8 and 10.
    """
    from publisher.jobs.book import write_book
    from publisher.settings.book import read_book

    book = read_book(recipe, asked)
    announce(write_book(book, output, tracked), book.seed is not None)
