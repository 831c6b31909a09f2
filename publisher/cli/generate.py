import sys
from pathlib import Path

import click

from publisher.cli import options
from publisher.cli.progress import seed_or_fresh, tracked

SMALL = 64  # squares: a kind this small may run out, which must show before any output


@click.command(
    "generate",
    epilog=options.example("bitpress generate --size 8,10 --level hard --count 5 --format jsonl"),
)
@options.size("10")
@options.level("medium")
@options.count("1")
@options.seed
@options.jobs
@options.rules
@options.givens
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl", "csv", "unruly"]),
    help="[default: by the ending of -o, or text]",
)
@options.output("Write to this file.  [default: standard output]")
def command(
    size: list[str] | None,
    level: list[str] | None,
    count: int | None,
    seed: int | None,
    jobs: int | None,
    rule3: bool | None,
    odd: str | None,
    min_givens: int | None,
    symmetry: str | None,
    form: str | None,
    output: Path | None,
) -> None:
    """Make graded puzzles, each with exactly one solution."""
    from publisher.batch.draw import batch, specs_for
    from publisher.files import whole_file
    from publisher.logic.rules import Rules
    from publisher.writing.records import format_for, refuse_inexpressible, write_puzzles

    rules = Rules(rule3 is not False, "either" if odd == "either" else "extra-one")
    specs = specs_for(size or ["10"], level or ["medium"], rules, min_givens or 0, symmetry)
    output = None if output == Path("-") else output
    form, count = form or format_for(output), count or 1
    for spec in specs:
        refuse_inexpressible(form, spec.width, spec.height)
    puzzles = batch(specs, count, seed_or_fresh(seed), jobs)
    if output or not sys.stdout.isatty():
        puzzles = tracked(puzzles, count * len(specs), "Generating")
    if output is None:
        small = count * len(specs) <= 100_000 and any(s.width * s.height < SMALL for s in specs)
        write_puzzles(list(puzzles) if small else puzzles, form, sys.stdout)
        return
    with whole_file(output) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        write_puzzles(puzzles, form, file)
