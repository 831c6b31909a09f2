"""Puzzles out, as text, JSON Lines, CSV or Unruly ids. `check` reads each of them back."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TextIO

from publisher.errors import BitpressError
from publisher.logic.puzzle import Puzzle
from publisher.reading.files import unruly

CSV_COLUMNS = ("id", "width", "height", "rule3", "odd", "level", "score", "rows", "solution")


def format_for(path: Path | None) -> str:
    endings = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv"}
    return endings.get(path.suffix.lower(), "text") if path else "text"


def refuse_inexpressible(form: str, width: int, height: int) -> None:
    if form == "unruly" and (width % 2 or height % 2 or min(width, height) < 6):
        raise BitpressError(
            f"Unruly has no {width}x{height} grids: its sides are even and at least 6. "
            "Use --format text, jsonl or csv."
        )


def write_puzzles(puzzles: Iterable[Puzzle], form: str, file: TextIO) -> None:
    if form == "csv":
        _write_csv(puzzles, file)
    else:
        spell = {"text": as_text, "jsonl": _as_json, "unruly": _as_unruly}[form]
        file.writelines(spell(puzzle) + "\n" for puzzle in puzzles)


def as_text(puzzle: Puzzle) -> str:
    """A heading with the id and any rules that are not the usual ones, then the rows."""
    notes = [puzzle.level] + ["no rule 3"] * (not puzzle.rule3)
    notes += [f"odd {puzzle.odd}"] * (puzzle.width % 2 or puzzle.height % 2)
    return "\n".join([f"# {puzzle.id or 'Puzzle'} ({', '.join(notes)})", *puzzle.rows, ""])


def as_fields(record: dict[str, Any]) -> dict[str, Any]:
    """Rows are joined by slashes, which also keeps a spreadsheet from taking them for numbers."""
    grids = {key: "/".join(record[key] or ()) for key in ("rows", "solution")}
    return record | grids | {"rule3": json.dumps(record["rule3"])}


def as_csv(rows: Iterable[Mapping[str, object]]) -> str:
    """A spreadsheet would run a text that starts like a formula, unless an apostrophe leads it."""

    def plain(value: object) -> object:
        risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if risky else value

    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    for place, row in enumerate(rows):
        table.writerows([list(row)] * (place == 0) + [list(map(plain, row.values()))])
    return text.getvalue()


def _as_json(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.record())


def _write_csv(puzzles: Iterable[Puzzle], file: TextIO) -> None:
    table = csv.DictWriter(file, CSV_COLUMNS, lineterminator="\n")
    table.writeheader()
    for puzzle in puzzles:
        table.writerow(as_fields(puzzle.record()))


def _as_unruly(puzzle: Puzzle) -> str:
    return unruly.spell(puzzle.rows, puzzle.rule3)
