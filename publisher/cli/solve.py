import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from publisher.cli.job import job
from publisher.settings.solve import SolveSettings

if TYPE_CHECKING:
    from publisher.logic.grid import Grid
    from publisher.logic.rules import Rules
    from publisher.logic.solver import Decision


@job(SolveSettings, "bitpress solve puzzle.txt", "bitpress solve 6x6-easy-1 --steps --lang nl")
def command(s: SolveSettings) -> None:
    from publisher.jobs.solve import grid_from
    from publisher.logic.solver import decide

    if s.source == "-" and sys.stdin.isatty():
        click.echo("Type the rows, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    grid, rules = grid_from(s.source, s.rule3, s.odd, s.reading, s.number)
    decision = decide(grid, rules, s.timeout)
    if decision.solutions and s.output:
        from publisher.editions.walkthrough import write_walkthrough

        write_walkthrough(
            grid,
            rules,
            s.output,
            inputs=[Path(s.source)],
            lang=s.lang,
            symbols=s.symbols,
            layout=s.layout,
            paper=s.paper,
        )
        click.echo(f"Wrote {s.output}.")
    elif decision.solutions and (s.steps or s.hint):
        _explain(grid, rules, decision, s.hint, s.format, s.lang, s.symbols, s.layout)
    elif decision.solutions:
        _show(decision, s.format, s.symbols)
    if decision.verdict != "unique":
        click.echo(_why_not_unique(grid, rules, decision, s.timeout), err=True)
        sys.exit(1)


def _show(decision: "Decision", form: str | None, symbols: str | None) -> None:
    solution = decision.solutions[0]
    if form == "jsonl":
        import json

        record = {"verdict": decision.verdict, "level": decision.level, "score": decision.score}
        click.echo(json.dumps(record | {"solution": solution.rows}))
    else:
        signs = {"xo": "OX", "circles": "○●"}.get(symbols or "", "01")
        click.echo(str(solution).translate(str.maketrans("01", signs)))


def _explain(
    grid: "Grid",
    rules: "Rules",
    decision: "Decision",
    only_next: bool,
    form: str | None,
    lang: str,
    symbols: str,
    layout: Path | None,
) -> None:
    import json

    from publisher.jobs.solve import step_records

    for number, step in enumerate(step_records(grid, rules, lang, symbols, layout), 1):
        lead = "" if only_next else f"{number:>2}. "
        click.echo(json.dumps(step) if form == "jsonl" else lead + step["text"])
        if only_next:
            return
        grid = grid.filled(step["fills"])
    if not grid.is_full:
        then = "; from here it takes trial and error" * (decision.verdict == "unique")
        click.echo(f"No step applies, with {len(grid.empties())} squares empty{then}.", err=True)
    elif only_next:
        click.echo("The grid is full, and keeps the rules.", err=True)
    if form != "jsonl" and not only_next:
        click.echo()
        _show(decision, form, symbols)


def _why_not_unique(grid: "Grid", rules: "Rules", decision: "Decision", timeout: float) -> str:
    import time
    from contextlib import suppress

    from publisher.checking.examine import sound_under, visible_fault
    from publisher.logic.sat import OutOfTime

    if decision.verdict == "undecided":
        return f"The grid is undecided after {timeout:g} s. Raise --timeout."
    if decision.verdict == "multiple":
        return "The grid has several solutions. To see how to leave one, run bitpress check on it."
    problems = [visible_fault(grid, rules)]
    with suppress(OutOfTime):
        problems.append(sound_under(grid, rules, time.monotonic() + min(timeout, 1)))
    told = [problem.text for problem in problems if problem]
    return " ".join(
        ["The grid has no solution.", *(told or ["To see why, run bitpress check on it."])]
    )
