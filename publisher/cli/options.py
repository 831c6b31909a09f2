"""Options that mean the same are declared once. One that is left out is None."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from publisher.logic.levels import GENERATED

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)


def example(*lines: str) -> str:
    """A command's epilog."""
    return "\b\nExample" + "s" * (len(lines) > 1) + ":\n" + "\n".join(f"  {e}" for e in lines)


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Only what the user asked for, so that defaults decide the rest."""
    return {name: value for name, value in options.items() if value is not None}


def _listed(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[str] | None:
    items = [item.strip().lower() for text in texts for item in text.split(",") if item.strip()]
    if texts and not items:
        raise click.BadParameter("it is empty.", param=option)
    return items or None


def size(default: str) -> Callable[[F], F]:
    text = f"10, or width by height as 10x14, or a list as 6,8,10.  [default: {default}]"
    return click.option("--size", metavar="SIZES", multiple=True, callback=_listed, help=text)


def level(default: str) -> Callable[[F], F]:
    text = f"{', '.join(GENERATED)}, or a list of them.  [default: {default}]"
    return click.option("--level", metavar="LEVELS", multiple=True, callback=_listed, help=text)


def count(default: str) -> Callable[[F], F]:
    text = f"Puzzles for each size and level.  [default: {default}]"
    return click.option("--count", type=click.IntRange(min=1), metavar="N", help=text)


def output(text: str) -> Callable[[F], F]:
    return click.option("-o", "--output", type=PATH, metavar="PATH", help=text)


def flag(name: str, text: str) -> Callable[[F], F]:
    return click.option(name, is_flag=True, default=None, help=text)


seed = click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same puzzles.  [default: fresh]"
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Threads.  [default: all cores]"
)
rules = together(
    click.option(
        "--rule3/--no-rule3",
        default=None,
        help="Whether all rows, and all columns, must differ.  [default: they must]",
    ),
    click.option(
        "--odd",
        type=click.Choice(["extra-one", "either"]),
        help="A line of odd length has an extra 1, or one more of either.  [default: extra-one]",
    ),
)
givens = together(
    click.option(
        "--min-givens",
        type=int,
        metavar="PERCENT",
        help="Keep at least this share of the squares as givens.",
    ),
    click.option(
        "--symmetry",
        type=click.Choice(["rotate", "none"]),
        help="With rotate, givens stand in pairs under a half turn.",
    ),
)
source = click.option(
    "--from",
    "source",
    type=PATH,
    metavar="FILE",
    help="Print these puzzles instead of new ones. They are checked first.",
)
symbols = click.option(
    "--symbols", type=click.Choice(["digits", "xo", "circles"]), help="[default: digits]"
)
lang = click.option("--lang", metavar="en|nl|fr|de|es", help="Language.  [default: en]")
layout = click.option(
    "--layout", type=PATH, metavar="DIR", help="Your own templates; see `bitpress new layout`."
)
look = together(symbols, lang, layout)
title = click.option("--title", help="The title.")
paper = click.option("--paper", metavar="SIZE", help="a4, letter, 210x297mm...  [default: a4]")
play_url = click.option(
    "--play-url",
    metavar="URL",
    help="Where your web edition stands. Prints a QR code that opens each puzzle there.",
)
printer = click.option(
    "--printer", metavar="NAME", help="kdp, ingram, lulu, home or screen.  [default: home]"
)
stock = click.option(
    "--stock", type=click.Choice(["white", "cream"]), help="The book's paper.  [default: white]"
)
