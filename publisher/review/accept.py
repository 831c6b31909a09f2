"""Puzzles from a file, fit to print."""

import json
from pathlib import Path

from publisher.errors import BitpressError
from publisher.formats.source import decode, read_bytes
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.logic.rules import Rules
from publisher.logic.solver import as_puzzle, decide


def puzzles_from(path: Path, rule3: bool | None = None, odd: str | None = None) -> list[Puzzle]:
    """Every puzzle in the file, in its order. One that is unreadable or not unique is an error."""
    text = decode(read_bytes(path)).strip()
    if text.startswith("{") and '"puzzles"' in text:
        records = json.loads(text)["puzzles"]
    elif text.startswith("{"):
        records = [json.loads(line) for line in text.splitlines()]
    else:
        blocks = [block.splitlines() for block in text.split("\n\n")]
        records = [{"rows": [row for row in rows if row[0] in "01."]} for rows in blocks]
    puzzles = []
    for number, record in enumerate(records, 1):
        grid = Grid.from_rows(record["rows"])
        convention = "either" if (odd or record.get("odd")) == "either" else "extra-one"
        rules = Rules(record.get("rule3", True) if rule3 is None else rule3, convention)
        if (decision := decide(grid, rules)).verdict != "unique":
            raise BitpressError(f"{path}, puzzle {number} is not unique. Run bitpress check on it.")
        known = record.get("id") and puzzle_from_id(record["id"])
        same = known and (known.grid, known.rules) == (grid, rules)
        puzzles.append(as_puzzle(grid, rules, decision, record["id"] if same else None))
    return puzzles
