"""Progress and notes, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from publisher.jobs.publication import Publication

T = TypeVar("T")


def tracked(items: Iterable[T], total: int | None, doing: str) -> Iterator[T]:
    """The items, behind a progress bar if a person is watching."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total, description=doing)


def show_seed(seed: int) -> None:
    click.echo(f"Seed {seed}: add --seed {seed} to get these puzzles again.", err=True)


def announce(publication: "Publication", seed_was_given: bool) -> None:
    """The files on standard output, and the rest on standard error."""
    if publication.seed is not None and not seed_was_given:
        show_seed(publication.seed)
    counts = ((len(publication.puzzles), "puzzle"), (publication.pages, "page"))
    click.echo(", ".join(f"{n} {noun}{'s' * (n != 1)}" for n, noun in counts) + ":", err=True)
    for path in publication.files:
        click.echo(path)
