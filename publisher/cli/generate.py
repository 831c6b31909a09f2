import sys
from pathlib import Path

from publisher.cli.job import job
from publisher.cli.progress import show_seed, tracked
from publisher.settings.generate import GenerateSettings

SMALL = 64  # squares: a kind this small may run out, which must show before any output


@job(GenerateSettings, "bitpress generate --size 8,10 --level hard --count 5 --format jsonl")
def command(settings: GenerateSettings) -> None:
    from publisher.batch.draw import batch
    from publisher.batch.stream import fresh_seed
    from publisher.writing.records import format_for, refuse_inexpressible, write_puzzles

    specs, count = settings.specs(), settings.count or 1
    output = None if settings.output == Path("-") else settings.output
    form = settings.format or format_for(output)
    for spec in specs:
        refuse_inexpressible(form, spec.width, spec.height, spec.signs)
    seed = settings.seed
    if seed is None:
        show_seed(seed := fresh_seed())
    puzzles = batch(specs, count, seed, settings.jobs, pick=settings.pick, effort=settings.effort)
    if output or not sys.stdout.isatty():
        puzzles = tracked(puzzles, count * len(specs), "Generating")
    if output is None:
        small = count * len(specs) <= 100_000 and any(s.width * s.height < SMALL for s in specs)
        write_puzzles(list(puzzles) if small else puzzles, form, sys.stdout)
    else:
        from publisher.jobs.generate import write_batch

        write_batch(puzzles, form, output, settings.force)
