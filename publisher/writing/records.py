"""Puzzles out, as text, JSON Lines, CSV or Unruly ids. `check` reads each of them back."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TextIO

from publisher.errors import BitpressError
from publisher.logic.puzzle import Puzzle
from publisher.messages import Message, Option
from publisher.reading.grids import unruly

as_json = json.JSONEncoder(ensure_ascii=False).encode  # names keep their letters


def format_for(path: Path | None) -> str:
    endings = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv"}
    return endings.get(path.suffix.lower(), "text") if path else "text"


def refuse_inexpressible(form: str, width: int, height: int, signs: bool = False) -> None:
    cure = Message("Set ", Option("format"), " to text, jsonl or csv.")
    if form == "unruly" and signs:
        raise BitpressError("Unruly's format cannot hold signs. ", cure)
    if form == "unruly" and (width % 2 or height % 2 or min(width, height) < 6):
        raise BitpressError(
            f"Unruly has no {width}x{height} grids: its sides are even and at least 6. ", cure
        )


def write_puzzles(puzzles: Iterable[Puzzle], form: str, file: TextIO) -> None:
    if form == "csv":
        write_csv((as_fields(puzzle.record()) for puzzle in puzzles), file)
    elif form == "jsonl":
        file.writelines(as_json(puzzle.record()) + "\n" for puzzle in puzzles)
    elif form == "unruly":
        for puzzle in puzzles:
            refuse_inexpressible(form, puzzle.width, puzzle.height, bool(puzzle.signs))
            file.write(unruly.game_id(puzzle.rows, puzzle.rule3) + "\n")
    else:
        file.writelines(as_text(puzzle) + "\n" for puzzle in puzzles)


def as_text(puzzle: Puzzle) -> str:
    """A heading with the id and the rules, then the rows."""
    notes = [puzzle.level, *puzzle.rules.notes(bool(puzzle.signs))]
    if puzzle.odd == "extra-one" and (puzzle.width % 2 or puzzle.height % 2):
        notes.append("odd extra-one")
    byline = f" by {' '.join(puzzle.author.split())}" if puzzle.author else ""
    squares = puzzle.grid if puzzle.signs else "\n".join(puzzle.rows)
    return f"# {puzzle.id or 'Puzzle'}{byline} ({', '.join(notes)})\n{squares}\n"


def as_fields(record: dict[str, Any]) -> dict[str, Any]:
    """Rows are joined by slashes, which also keeps a spreadsheet from taking them for numbers."""
    grids = {key: "/".join(record[key] or ()) for key in ("rows", "solution")}
    signs = {"signs": as_json(record["signs"])} if record.get("signs") else {}
    return record | grids | signs | {"rule3": as_json(record["rule3"])}


def as_csv(rows: Iterable[Mapping[str, object]]) -> str:
    """A column that only some rows have, such as `signs`, is empty in the others."""
    rows = list(rows)
    blank = {column: "" for row in rows for column in row}
    write_csv(({**blank, **row} for row in rows), text := io.StringIO())
    return text.getvalue()


def write_csv(rows: Iterable[Mapping[str, object]], file: TextIO) -> None:
    """All rows must have the same columns."""
    table = csv.writer(file, lineterminator="\n")
    for place, row in enumerate(rows):
        if place == 0:
            table.writerow(columns := list(row))
        elif len(row) != len(columns):
            raise ValueError(f"row {place + 1} has other columns than the first")
        table.writerow(map(_never_a_formula, row.values()))


def _never_a_formula(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula, unless an apostrophe leads it."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
