"""A puzzle as named fields: a JSON object, or a row of a table with a header."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from publisher.logic.grid import MAX_SIDE
from publisher.reading.grids import one_line, table, text, typed
from publisher.reading.grids.headings import ANSWER, number_in, stated_size
from publisher.reading.grids.marks import known_marks
from publisher.reading.pieces import Locate, Piece, RawGrid, ReadOptions, Size

LOWEST_HEADER, MOST_COLUMNS = 20, 200

_FIELDS = {
    "grid": "rows grid puzzle givens board cells clues task problem question quiz initial start",
    "answer": "solution answer solved key completed",
    "name": "name title heading",
    "number": "number no nr",
    "level": "level difficulty grade",
    "width": "width cols columns w",
    "height": "height h",
    "size": "size n",
    "rule3": "rule3",
    "odd": "odd",
    "id": "id",
}
_MEANING = {name: meaning for meaning, names in _FIELDS.items() for name in names.split()}
_SWITCH = {"true": True, "1": True, "yes": True, "on": True, "wahr": True, "vrai": True}
_SWITCH |= {"false": False, "0": False, "no": False, "off": False, "falsch": False, "faux": False}


@lru_cache(maxsize=1024)
def meaning(key: str) -> str | None:
    """What a field is for, however its name is spelt."""
    if found := _MEANING.get(re.sub(r"[\W_]", "", key.lower())):
        return found
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)
    return "answer" if ANSWER.search(words) and not re.search(r"\d", key) else None


def grid_in(value: object, place: str, hints: ReadOptions) -> RawGrid | None:
    """The grid that a value spells, in any way: rows of text, rows of cells, or all in one."""
    if isinstance(value, str):
        return _in_text(value, place, hints)
    if not isinstance(value, list) or len(value) < 2:
        return None
    kinds = set(map(type, value))
    if kinds == {str} and len(value[0]) > 1 and not "".join(value).strip("01."):
        return RawGrid(place, value)
    if kinds == {list}:
        if any(isinstance(cell, list | dict) for row in value for cell in row):
            return None
        found = table.read([[_cell(cell) for cell in row] for row in value], place, None, hints)
        return found[0] if len(found) == 1 and isinstance(found[0], RawGrid) else None
    if list in kinds or dict in kinds:
        return None
    cells = [_cell(cell) for cell in value]
    if kinds != {str} or max(map(len, cells)) <= 1 or "-1" in cells:
        known = sum(cell in known_marks(hints) or cell in ("", "-1") for cell in cells)
        plausible = len(cells) >= one_line.FEWEST_SQUARES and 5 * known > 4 * len(cells)
        return table.drawing([cells], place) if plausible else None
    is_rows = all(len(re.sub("[ ,]", "", row)) <= MAX_SIDE and "/" not in row for row in cells)
    return _in_rows(cells, place, hints) if is_rows else None


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "01"[value]
    return "" if value is None else str(value).removesuffix(".0")


def _in_text(value: str, place: str, hints: ReadOptions) -> RawGrid | None:
    rows = text.passage(value.strip("\r\n")).lines
    if len(rows) > 1:
        return _in_rows(rows, place, hints)
    if len(value) < 5:
        return None
    found = [piece for piece in one_line.read(value, place, hints) if isinstance(piece, RawGrid)]
    if len(found) == 1 and not re.search("[,;| ]", value.strip()):
        return found[0]
    parts = re.split(r"[,;| ]+", value.strip())
    are_alike = len(parts) >= 4 and len(set(map(len, parts))) == 1
    if are_alike and known_marks(hints).issuperset("".join(parts)):
        return RawGrid(place, parts if len(parts[0]) > 1 else ["".join(parts)])
    if len(value) >= one_line.FEWEST_SQUARES and set(value) <= set("01 ") and value.strip():
        return RawGrid(place, [value])
    return found[0] if len(found) == 1 else None


def _in_rows(rows: Sequence[str], place: str, hints: ReadOptions) -> RawGrid | None:
    marks = re.sub(r"[\s,;|]", "", "".join(rows)).replace("…", "...")
    if not marks or 4 * sum(map(known_marks(hints).__contains__, marks)) < 3 * len(marks):
        return None
    rows = [re.sub("[,;]", "|", row.replace("…", "...")) for row in rows]
    found = typed.read(rows, lambda row: f"row {row + 1}", hints)[-1]
    if not isinstance(found, RawGrid):
        return None
    found.place = place
    return found


def puzzle_in(record: Mapping[str, Any], place: str, hints: ReadOptions) -> RawGrid | None:
    """The puzzle in a record, with all that the other fields say of it."""
    said: dict[str | None, Any] = {}
    found = answer = None
    for key, value in record.items():
        field = meaning(key)
        if field == "grid":
            found = found or grid_in(value, place, hints)
        elif field == "answer":
            answer = answer or grid_in(value, place, hints) or _no_answer(key, value, place)
        elif value is not None and value != "":
            said.setdefault(field, value)
    if found is None:
        return None
    found.is_answer, found.answer = False, answer or found.answer
    describe(found, said)
    if found.size is None and type(record.get("rows")) is int and "width" in said:
        found.size = _size(said | {"height": record["rows"]})
    return found


def _no_answer(key: str, value: object, place: str) -> RawGrid | None:
    if key.lower() in ("solution", "answer") and value and isinstance(value, str | list):
        return RawGrid(place, [], fault=f"Its {key!r} holds no grid. Write it as the puzzle is.")
    return None


def describe(drawing: RawGrid, said: Mapping[str | None, Any]) -> None:
    name = said.get("name") or said.get("id")
    if "number" in said:
        drawing.number = number_in(str(said["number"]))
        name = said.get("name") or f"Puzzle {said['number']}"
    elif "name" in said:
        drawing.number = number_in(str(name)[:200])
    if isinstance(name, str | int):
        drawing.name = str(name)
    if isinstance(said.get("id"), str):
        drawing.id = said["id"]
    if isinstance(label := said.get("level", said.get("name")), str | int):
        drawing.labels = (str(label),)
    drawing.size = drawing.size or _size(said)
    if "rule3" in said:
        drawing.rule3 = _SWITCH.get(str(said["rule3"]).lower())
        if drawing.rule3 is None:
            drawing.fault = f"Its rule3 is {str(said['rule3'])[:20]!r}. Write true or false."
    if "odd" in said:
        if said["odd"] in ("extra-one", "either"):
            drawing.odd = said["odd"]
        else:
            drawing.fault = f"Its odd is {str(said['odd'])[:20]!r}. Write extra-one or either."


def _size(said: Mapping[str | None, Any]) -> Size | None:
    width, height = said.get("width", said.get("size")), said.get("height", said.get("size"))
    if type(width) is int and type(height) is int:
        return width, height
    if width is None or height is None:
        return None
    both = f"{width}x{height}".replace(".0", "")
    return stated_size(both if re.fullmatch(r"\d+x\d+", both) else str(width)[:40])


def in_table(rows: table.Cells, locate: Locate, hints: ReadOptions) -> list[Piece]:
    """The puzzles in a table with a header and one puzzle a row. Nothing for any other table."""
    for top, header in enumerate(row[:MOST_COLUMNS] for row in rows[:LOWEST_HEADER]):
        if not any(map(meaning, header)) or any(grid_in(name, "", hints) for name in header):
            continue
        sample = rows[top + 1 : top + 6]
        names = [_column_name(name, n, sample, hints) for n, name in enumerate(header)]
        body = {
            r: dict(zip(names, row, strict=False))
            for r, row in enumerate(rows)
            if r > top and any(row) and row[:MOST_COLUMNS] != header
        }
        found = {r: puzzle_in(record, locate(r), hints) for r, record in body.items()}
        if any(found.values()):
            fault = "This row holds no whole grid. Write its rows with a slash between them."
            return [
                drawing or RawGrid(locate(r), [], fault=fault, is_answer=False)
                for r, drawing in found.items()
                if drawing or _should_hold_one(body[r])
            ]
    return []


def _column_name(name: str, column: int, sample: table.Cells, hints: ReadOptions) -> str:
    """A column with a strange name is that of the puzzles if it holds them."""
    if meaning(name) or not name:
        return name or f"column {column}"
    held = (grid_in(row[column], "", hints) for row in sample if column < len(row))
    drawing = next(filter(None, held), None)
    if drawing is None:
        return name
    return "solved" if one_line.is_nearly_full(drawing) else "initial"


def _should_hold_one(record: Mapping[str, str]) -> bool:
    """A note under the table fills one cell, in another column."""
    filled = [key for key, value in record.items() if value]
    return len(filled) > 1 or "grid" in map(meaning, filled)
