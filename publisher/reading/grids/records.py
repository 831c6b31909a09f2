"""A puzzle as named fields: a JSON object, or a row of a table with a header."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from publisher.errors import BitpressError
from publisher.logic.grid import MAX_SIDE
from publisher.logic.rules import StatedRules
from publisher.reading.grids import one_line, signs, table, text, typed, typed_signs
from publisher.reading.grids.headings import ANSWER, BARE_SIZE, number_in, stated_size
from publisher.reading.grids.line_kinds import LONGEST_LINE
from publisher.reading.grids.marks import is_nearly_full, known_marks
from publisher.reading.pieces import GridSize, Locate, Piece, RawGrid, ReadOptions

LOWEST_HEADER, MOST_COLUMNS = 20, 200
MOST_VALUES = 4 * MAX_SIDE**2  # a longer list is no grid, not even one that is too large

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
    "author": "author by setter constructor auteur autor autorin autora autrice maker",
    "signs": "signs tekens zeichen signes signos",
}
_MEANING = {name: meaning for meaning, names in _FIELDS.items() for name in names.split()}


@lru_cache(maxsize=1024)
def meaning(key: str) -> str | None:
    """What a field is for, however its name is written."""
    if found := _MEANING.get(re.sub(r"[\W_]", "", key.lower())):
        return found
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)
    return "answer" if ANSWER.search(words) and not re.search(r"\d", key) else None


def field_of(key: str, value: object) -> str | None:
    """Any list with an "=" is taken for the signs, as `"edges": [[1, 1, 1, 2, "="]]` is."""
    if found := meaning(key):
        return found
    items = value if isinstance(value, list) else ()
    parts = (
        item.values() if isinstance(item, dict) else item
        for item in items
        if isinstance(item, list | dict)
    )
    return "signs" if any("=" in part for part in parts) else None


def grid_in(value: object, place: str, options: ReadOptions) -> RawGrid | None:
    """The grid that a value holds, in any way: rows of text, rows of cells, or all in one."""
    if isinstance(value, str):
        rows = text.passage(value.strip("\r\n")).lines
        return _in_lines(rows, place, options) if len(rows) > 1 else _in_line(value, place, options)
    if not isinstance(value, list) or not 2 <= len(value) <= MOST_VALUES:
        return None
    kinds = set(map(type, value))
    if kinds == {str} and len(value[0]) > 1 and not "".join(value).strip("01."):
        return RawGrid(place, value)
    if kinds == {list}:
        return _in_lists(value, place, options)
    return None if kinds & {list, dict} else _in_list(value, place, options)


def _in_lists(rows: list[list[object]], place: str, options: ReadOptions) -> RawGrid | None:
    """`[[0, null, 1, 0], [1, 0, null, 1], …]`"""
    if any(isinstance(cell, list | dict) for row in rows for cell in row):
        return None
    found = table.read([list(map(_cell, row)) for row in rows], place, None, options)
    return found[0] if len(found) == 1 and isinstance(found[0], RawGrid) else None


def _in_list(values: list[object], place: str, options: ReadOptions) -> RawGrid | None:
    """All the squares, `[0, -1, 1, 0, …]`, or rows in other marks, `["O_XO", "XO_X", …]`."""
    cells = list(map(_cell, values))
    if set(map(type, values)) != {str} or max(map(len, cells)) <= 1 or "-1" in cells:
        known = sum(cell in known_marks(options) or cell in ("", "-1") for cell in cells)
        plausible = len(cells) >= one_line.FEWEST_SQUARES and 5 * known > 4 * len(cells)
        return table.as_grid([cells], place) if plausible else None
    is_rows = all(len(re.sub("[ ,=×]", "", row)) <= MAX_SIDE and "/" not in row for row in cells)
    return _in_rows(cells, place, options) if is_rows else None


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "01"[value]
    return "" if value is None else str(value).removesuffix(".0")


def _in_lines(rows: Sequence[str], place: str, options: ReadOptions) -> RawGrid | None:
    """A row on each line, of which the first may be the size: `4\\n.1.0\\n..0.\\n…`."""
    said = BARE_SIZE.fullmatch(rows[0].strip())
    size = (int(said[1]), int(said[2] or said[1])) if said else None
    if size is None or len(rows) - 1 not in size or len(rows[0]) >= len(rows[1]):
        return _in_rows(rows, place, options)
    grid = _in_rows(rows[1:], place, options)
    return grid and grid._replace(size=size)


def _in_line(value: str, place: str, options: ReadOptions) -> RawGrid | None:
    """`.1.0/..0./…`, `.1.0, ..0., …`, or all the squares with spaces for the empty ones."""
    if not 5 <= len(value) <= LONGEST_LINE:
        return None
    found = [piece for piece in one_line.read(value, place, options) if isinstance(piece, RawGrid)]
    only = found[0] if len(found) == 1 else None
    parts = re.split(r"[,;| ]+", value.strip())
    if only and len(parts) == 1:
        return only
    are_alike = len(parts) >= 4 and len(set(map(len, parts))) == 1
    if are_alike and known_marks(options).issuperset("".join(parts)):
        return RawGrid(place, parts if len(parts[0]) > 1 else ["".join(parts)])
    if len(value) >= one_line.FEWEST_SQUARES and set(value) <= set("01 ") and value.strip():
        return RawGrid(place, [value])
    return only


def _in_rows(rows: Sequence[str], place: str, options: ReadOptions) -> RawGrid | None:
    for block in typed_signs.blocks(rows, lambda row: f"row {row + 1}", options):
        if not any(row.strip() for n, row in enumerate(rows) if n not in block.lines):
            return block.grid._replace(place=place)
    marks = re.sub(r"[\s,;|]", "", "".join(rows)).replace("…", "...")
    if not marks or 4 * sum(map(known_marks(options).__contains__, marks)) < 3 * len(marks):
        return None
    rows = [re.sub("[,;]", "|", row.replace("…", "...")) for row in rows]
    found = typed.read(rows, lambda row: f"row {row + 1}", options)[-1]
    return found._replace(place=place) if isinstance(found, RawGrid) else None


def puzzle_in(record: Mapping[str, Any], place: str, options: ReadOptions) -> RawGrid | None:
    """The puzzle in a record, with all that the other fields say of it."""
    said: dict[str, Any] = {}
    found = answer = None
    for key, value in record.items():
        field = field_of(key, value)
        if field == "grid":
            found = found or grid_in(value, place, options)
        elif field == "answer":
            answer = answer or grid_in(value, place, options) or _no_answer(key, value, place)
        elif field and value is not None and value != "":
            said.setdefault(field, value)
    if found is None:
        return None
    if type(record.get("rows")) is int and "width" in said:
        said.setdefault("height", record["rows"])
    return described(found, said)._replace(is_answer=False, answer=answer or found.answer)


def _no_answer(key: str, value: object, place: str) -> RawGrid | None:
    if key.lower() in ("solution", "answer") and value and isinstance(value, str | list):
        return RawGrid(place, [], fault=f"Its {key!r} holds no grid. Write it as the puzzle is.")
    return None


def described(grid: RawGrid, said: Mapping[str, Any]) -> RawGrid:
    """With what the fields of its record say, by their meanings."""
    name, number = said.get("name") or said.get("id"), grid.number
    if "number" in said:
        name = said.get("name") or f"Puzzle {said['number']}"
        number = number_in(str(said["number"]))
    elif "name" in said:
        number = number_in(str(name)[:200])
    label = said.get("level", said.get("name"))
    try:
        stated, fault = StatedRules.from_record(said).over(grid.stated), grid.fault
        grid = grid._replace(signs=[*grid.signs, *signs.listed(said.get("signs"))])
    except BitpressError as error:
        stated, fault = grid.stated, error.message
    return grid._replace(
        fault=fault,
        name=str(name) if isinstance(name, str | int) else grid.name,
        number=number,
        labels=(str(label),) if isinstance(label, str | int) else grid.labels,
        size=grid.size or _size(said),
        stated=stated,
        author=_author(said.get("author")) or grid.author,
        id=said["id"] if isinstance(said.get("id"), str) else grid.id,
    )


def _author(value: object) -> str | None:
    """An apostrophe may lead it, which keeps a spreadsheet from running "@ann" as a formula."""
    if isinstance(value, dict):
        value = value.get("name")
    if not isinstance(value, str):
        return None
    return " ".join(re.sub(r"^'(?=[=+@-])", "", value).split()) or None


def _size(said: Mapping[str, Any]) -> GridSize | None:
    width, height = said.get("width", said.get("size")), said.get("height", said.get("size"))
    if type(width) is int and type(height) is int:
        return width, height
    if width is None or height is None:
        return None
    both = f"{width}x{height}".replace(".0", "")
    return stated_size(both if re.fullmatch(r"\d+x\d+", both) else str(width)[:40])


def in_table(rows: table.CellTexts, locate: Locate, options: ReadOptions) -> list[Piece]:
    """The puzzles in a table with a header and one puzzle a row. Nothing for any other table."""
    for top, header in enumerate(row[:MOST_COLUMNS] for row in rows[:LOWEST_HEADER]):
        if not any(map(meaning, header)) or any(grid_in(name, "", options) for name in header):
            continue
        sample = rows[top + 1 : top + 6]
        names = [_column_name(name, n, sample, options) for n, name in enumerate(header)]
        body = {
            r: dict(zip(names, row, strict=False))
            for r, row in enumerate(rows)
            if r > top and any(row) and row[:MOST_COLUMNS] != header
        }
        found = {r: puzzle_in(record, locate(r), options) for r, record in body.items()}
        if any(found.values()):
            fault = "This row holds no whole grid. Write its rows with a slash between them."
            return [
                grid or RawGrid(locate(r), [], fault=fault, is_answer=False)
                for r, grid in found.items()
                if grid or _should_hold_one(body[r])
            ]
    return []


def _column_name(name: str, column: int, sample: table.CellTexts, options: ReadOptions) -> str:
    """A column with a strange name is that of the puzzles if it holds them."""
    if meaning(name) or not name:
        return name or f"column {column}"
    held = (grid_in(row[column], "", options) for row in sample if column < len(row))
    grid = next(filter(None, held), None)
    if grid is None:
        return name
    return "solved" if is_nearly_full(grid) else "initial"


def _should_hold_one(record: Mapping[str, str]) -> bool:
    """A note under the table fills one cell, in another column."""
    filled = [key for key, value in record.items() if value]
    return len(filled) > 1 or "grid" in map(meaning, filled)
