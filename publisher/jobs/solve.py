"""`solve`: one grid from a file or an id, its solution, and its steps in words."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError, warn
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.sat import OutOfTime
from publisher.logic.solver import Decision, walk
from publisher.logic.spec import looks_like_id
from publisher.messages import Message, Option
from publisher.settings.solve import Explaining, SolveSettings
from publisher.writing.records import as_json


def grid_from(settings: SolveSettings) -> tuple[Grid, Rules, bool]:
    """The grid, its rules, and whether it was read with any squares in doubt."""
    from publisher.reading.files.source import name_of
    from publisher.reading.grids import unruly
    from publisher.reading.manuscript import ReadPuzzle, manuscript_from, read_manuscript

    source, path, number = settings.source, Path(settings.source), settings.number
    if looks_like_id(source) and not path.is_file():
        puzzle = puzzle_from_id(source)
        entries = [ReadPuzzle("id", puzzle.grid, stated=puzzle.rules.stated())]
    elif unruly.ID.fullmatch(source):
        entries = manuscript_from(source.encode(), "id", settings.reading).entries
    else:
        entries = read_manuscript(path, settings.reading).entries
    if (number or 1) > len(entries) or (number is None and len(entries) > 1):
        held = "1 puzzle" if len(entries) == 1 else f"{len(entries)} puzzles"
        raise BitpressError(
            f"{name_of(path)} holds {held}. Pick one with ",
            Option("number"),
            f" 1 to {len(entries)}, or see them all with bitpress check.",
        )
    entry = entries[(number or 1) - 1]
    if entry.grid is None:
        raise BitpressError(f"{name_of(path)}, {entry.place}: ", entry.fault)
    doubtful = entry.picture.doubtful if entry.picture else ()
    if entry.note:
        warn(f"{name_of(path)}, {entry.place}: {entry.note}")
    if doubtful:
        from publisher.checking.phrases import editor, run_check, squares

        warn(
            f"{name_of(path)}: The picture is not clear in {editor().say(squares(doubtful))}, "
            "so it may be misread.",
            run_check("To see the grid as read", path),
        )
    return entry.grid, entry.rules(settings.stated_rules), bool(doubtful)


def solution_text(decision: Decision, settings: SolveSettings) -> str:
    solution = decision.solutions[0]
    if settings.format == "jsonl":
        record = {"verdict": decision.verdict, "level": decision.level, "score": decision.score}
        return as_json(record | {"solution": solution.rows})
    return _in_symbols("\n".join(solution.rows), settings.symbols)


def numbered_grid(grid: Grid, symbols: str) -> str:
    """With the row and column numbers that the steps refer to."""
    from publisher.checking.describe import Figure
    from publisher.checking.terminal import numbered

    shown = grid.with_cells(_in_symbols(grid.cells, symbols))
    return "\n".join(line.rstrip() for line in numbered(Figure("read", shown, shown, {})))


def _in_symbols(cells: str, symbols: str) -> str:
    shown = {"xo": "OX", "circles": "○●", "sun-moon": "☀☾"}.get(symbols, "01")
    return cells.translate(str.maketrans("01", shown))


def step_records(grid: Grid, rules: Rules, settings: Explaining) -> Iterator[dict[str, Any]]:
    """Each step as `solve --steps --format jsonl` writes it."""
    from publisher.language.sentences import explain

    words = settings.words()
    for before, step in walk(grid, rules):
        yield {
            "kind": step.kind,
            "line": step.line.direction,
            "index": step.line.number,
            "because": [list(square) for square in step.because],
            "fills": [list(fill) for fill in step.fills],
            "text": explain(step, before, rules, words),
        } | ({"chain": [list(fill) for fill in step.chain]} if step.chain else {})


def steps_text(
    grid: Grid, rules: Rules, decision: Decision, settings: SolveSettings
) -> tuple[list[str], str | None]:
    """The lines for `--steps` or `--hint`, and a remark on how they end."""
    lines = []
    for number, step in enumerate(step_records(grid, rules, settings), 1):
        if settings.hint:
            return [as_json(step) if settings.format == "jsonl" else step["text"]], None
        lines.append(
            as_json(step) if settings.format == "jsonl" else f"{number:>2}. {step['text']}"
        )
        grid = grid.filled(step["fills"])
    if settings.steps and settings.format == "text":
        lines += ["", solution_text(decision, settings)]
    if grid.is_full:
        return lines, "The grid is full, and keeps the rules." if settings.hint else None
    then = "; from here it takes trial and error" if decision.verdict == "unique" else ""
    return lines, f"No step applies, with {len(grid.empties())} squares empty{then}."


def write_steps(grid: Grid, rules: Rules, settings: SolveSettings, output: Path) -> None:
    from publisher.checking.own_files import is_same_kind, marked_pdf
    from publisher.document.style import HouseStyle
    from publisher.editions.walkthrough import walkthrough
    from publisher.jobs.save import replaced_file, save

    document = walkthrough(grid, rules, HouseStyle.of(settings), settings.paper)
    pdf = marked_pdf(document, "steps")
    earlier = replaced_file(output, pdf, partial(is_same_kind, pdf), keep=False)
    save({output: pdf}, [earlier], [Path(settings.source)], settings.force)


def why_not_unique(grid: Grid, rules: Rules, decision: Decision, timeout: float) -> str:
    from publisher.checking.examine import sound_under, visible_fault
    from publisher.checking.phrases import editor

    if decision.verdict == "undecided":
        return Message(f"The grid is undecided after {timeout:g} s. Raise ", Option("timeout"), ".")
    if decision.verdict == "multiple":
        return "The grid has several solutions. To see how to leave one, run bitpress check on it."
    problems = [visible_fault(grid, rules)]
    with suppress(OutOfTime):
        problems.append(sound_under(grid, rules, time.monotonic() + min(timeout, 1)))
    told = editor().sentences(text for each in problems if each for text in each.sentences)
    return Message("The grid has no solution. ", told or "To see why, run bitpress check on it.")
