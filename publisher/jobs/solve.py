"""`solve`: one grid from a file or an id, and its steps in words."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.solver import walk
from publisher.logic.spec import looks_like_id
from publisher.reading.pieces import ReadOptions


def grid_from(
    source: str, rule3: bool | None, odd: str | None, hints: ReadOptions, number: int | None = None
) -> tuple[Grid, Rules]:
    """`source` is a file, `-` or an id. `number` picks one of several puzzles, from 1."""
    from publisher.reading.files import unruly
    from publisher.reading.files.source import name_of
    from publisher.reading.grids import text
    from publisher.reading.manuscript import ReadPuzzle, read_manuscript, read_pieces

    path = Path(source)
    if looks_like_id(source) and not path.is_file():
        puzzle = puzzle_from_id(source)
        entries = [ReadPuzzle("id", puzzle.grid, rule3=puzzle.rule3, odd=puzzle.odd)]
    elif unruly.ID.fullmatch(source):
        entries = read_pieces([text.passage(source)], hints)
    else:
        entries = read_manuscript(path, hints).entries
    if (number or 1) > len(entries) or (number is None and len(entries) > 1):
        raise BitpressError(
            f"{name_of(path)} holds {len(entries)} puzzle{'s' * (len(entries) > 1)}. Pick one with "
            f"--number 1 to {len(entries)}, or see them all with bitpress check."
        )
    entry = entries[(number or 1) - 1]
    if entry.grid is None:
        raise BitpressError(f"{name_of(path)}, {entry.place}: {entry.fault}")
    return entry.grid, entry.rules(rule3, odd)


def step_records(
    grid: Grid, rules: Rules, lang: str, symbols: str, layout: Path | None = None
) -> Iterator[dict[str, Any]]:
    """Each step as `solve --steps --format jsonl` writes it."""
    from publisher.language.catalogue import Words
    from publisher.language.sentences import explain
    from publisher.layout import Layout

    words = Words(lang, symbols, Layout(layout))
    for before, step in walk(grid, rules):
        yield {
            "kind": step.kind,
            "line": step.line.direction,
            "index": step.line.number,
            "because": [list(square) for square in step.because],
            "fills": [list(fill) for fill in step.fills],
            "text": explain(step, before, rules, words),
        } | ({"chain": [list(fill) for fill in step.chain]} if step.chain else {})
