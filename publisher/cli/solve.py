import sys

import click

from publisher.cli.job import job
from publisher.jobs.solve import (
    grid_from,
    numbered_grid,
    solution_text,
    steps_text,
    why_not_unique,
    write_steps,
)
from publisher.logic.solver import decide
from publisher.settings.solve import SolveSettings


@job(SolveSettings, "bitpress solve puzzle.txt", "bitpress solve 6x6-easy-1 --steps --lang nl")
def command(settings: SolveSettings) -> None:
    if settings.source == "-" and sys.stdin.isatty():
        click.echo("Type the rows, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    grid, rules, in_doubt = grid_from(settings)
    decision = decide(grid, rules, settings.timeout)
    if decision.solutions and settings.output:
        write_steps(grid, rules, settings, settings.output)
        click.echo(f"Wrote {settings.output}.")
    elif decision.solutions and (settings.steps or settings.hint):
        if sys.stdout.isatty() and settings.format == "text":  # a program gets the steps alone
            click.echo(numbered_grid(grid, settings.symbols) + "\n")
        lines, remark = steps_text(grid, rules, decision, settings)
        for line in lines:
            click.echo(line)
        if remark:
            click.echo(remark, err=True)
    elif decision.solutions:
        click.echo(solution_text(decision, settings))
    if decision.verdict != "unique":
        click.echo(why_not_unique(grid, rules, decision, settings.timeout), err=True)
    sys.exit(int(in_doubt or decision.verdict != "unique"))
