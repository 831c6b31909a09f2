import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from publisher.cli import options, reading
from publisher.errors import BitpressError

if TYPE_CHECKING:
    from publisher.logic.grid import Grid
    from publisher.logic.rules import Rules
    from publisher.logic.solver import Decision


@click.command(
    "solve",
    epilog=options.example(
        "bitpress solve puzzle.txt", "bitpress solve 6x6-easy-1 --steps --lang nl"
    ),
)
@click.argument("source", default="-", metavar="[FILE or ID]")
@options.flag("--steps", "Explain the solution, step by step.")
@options.flag("--hint", "Give the next step only.")
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), help="[default: text]")
@options.output("With --steps, write them as an illustrated PDF.")
@click.option(
    "--number", type=click.IntRange(min=1), metavar="N", help="Which of a file's puzzles to solve."
)
@options.rules
@options.look
@options.paper
@reading.hints
@reading.timeout
def command(
    source: str,
    steps: bool | None,
    hint: bool | None,
    form: str | None,
    output: Path | None,
    number: int | None,
    rule3: bool | None,
    odd: str | None,
    symbols: str | None,
    lang: str | None,
    layout: Path | None,
    paper: str | None,
    blank: str | None,
    marks: str | None,
    size: str | None,
    cells: tuple[str, ...],
    timeout: float,
) -> None:
    """Solve one grid, from a file, an id or standard input."""
    from publisher.jobs.solve import grid_from
    from publisher.logic.solver import decide

    if steps and hint:
        raise BitpressError("--steps gives every step and --hint only the next. Choose one.")
    if output and not (steps and output.suffix.lower() == ".pdf"):
        raise BitpressError("-o writes the steps as a PDF: use --steps -o FILE.pdf.")
    if source == "-" and sys.stdin.isatty():
        click.echo("Type the rows, then Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    grid, rules = grid_from(
        source, rule3, odd, reading.hints_from(blank, marks, size, cells), number
    )
    decision = decide(grid, rules, timeout)
    if decision.solutions and output:
        from publisher.editions.walkthrough import write_walkthrough

        look = options.given({"lang": lang, "symbols": symbols, "layout": layout, "paper": paper})
        write_walkthrough(grid, rules, output, inputs=[Path(source)], **look)
        click.echo(f"Wrote {output}.")
    elif decision.solutions and (steps or hint):
        _explain(grid, rules, decision, bool(hint), form, lang or "en", symbols or "digits", layout)
    elif decision.solutions:
        _show(decision, form, symbols)
    if decision.verdict != "unique":
        click.echo(_why_not_unique(grid, rules, decision, timeout), err=True)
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
