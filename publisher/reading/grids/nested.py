"""The puzzles in JSON of any ordinary shape, our own manifests among them."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

from publisher.errors import BitpressError
from publisher.reading.files.source import NothingToRead
from publisher.reading.grids import records
from publisher.reading.grids.headings import ANSWER
from publisher.reading.messages import A_FORM_THAT_WORKS
from publisher.reading.pieces import (
    CaptionLine,
    Piece,
    RawGrid,
    ReadOptions,
    Skipped,
    Unjudged,
    within,
)
from publisher.reading.seen import JsonFile

MANIFEST_VERSION = 1
DEEPEST = 40
LONG = 2_000_000  # characters: in a longer file, a grid must be among the first values
OPENING = 20_000  # values

_INHERITED = ("rule3", "odd", "level", "author")


def read(file: JsonFile, options: ReadOptions) -> Iterator[Piece]:
    values = iter(file.values)
    if file.characters > LONG:
        opening = list(islice(values, OPENING // 20))
        parts = (
            part for each in opening if not isinstance(each, RawGrid) for part in _parts(each[0])
        )
        if not any(records.grid_in(part, "", options) for part in islice(parts, OPENING)):
            raise NothingToRead(
                f"No grid was found at its start. Is it the right file? {A_FORM_THAT_WORKS}"
            )
        values = chain(opening, values)
    for each in values:
        if isinstance(each, RawGrid):
            yield each
            continue
        (value, earlier), place = _manifest_puzzles(each[0]), each[1]
        found = [*earlier, *_walk(value, place, {}, options)]
        if file.is_lines and not found:
            fault = 'This line holds no grid. Give it "rows": a list of texts in 0, 1 and dots.'
            found = [RawGrid(place, [], fault=fault, is_answer=False)]
        yield from found


def _parts(value: Any, depth: int = 0) -> Iterator[Any]:
    """A value and all within it, in the file's order."""
    yield value
    if isinstance(value, dict | list) and depth < DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _parts(inner, depth + 1)


def _manifest_puzzles(value: Any) -> tuple[Any, list[Unjudged]]:
    """Of a manifest, only its own puzzles: an issue's also lists an earlier issue's answers."""
    entries = value.get("puzzles") if isinstance(value, dict) and "version" in value else None
    if not isinstance(entries, list) or not all(type(e) is dict and "rows" in e for e in entries):
        return value, []
    if type(value["version"]) is int and value["version"] > MANIFEST_VERSION:
        raise BitpressError(
            f"It is a manifest of version {value['version']}, from a later Bitpress; "
            f"this one reads version {MANIFEST_VERSION}. Upgrade to open it."
        )
    printed = [entry for entry in entries if entry.get("puzzle", True) is not None]
    earlier = [
        Unjudged(Skipped.ANSWER, f"puzzles, item {n}")
        for n, entry in enumerate(entries, 1)
        if printed and entry.get("puzzle", True) is None
    ]
    about = {key: value[key] for key in ("rule3", "odd", "level") if key in value}
    return {**about, "puzzles": printed or entries}, earlier


def _walk(
    value: Any, path: str, above: Mapping[str, Any], options: ReadOptions, depth: int = 0
) -> Iterator[Piece]:
    if depth > DEEPEST:
        raise BitpressError("Its JSON is nested too deeply. Write a list of puzzles.")
    if isinstance(value, dict):
        inherited = {key: held for key, held in above.items() if key not in value}
        puzzle = records.puzzle_in(value | inherited, path or "line 1", options)
        yield from [puzzle] if puzzle else _in_object(value, path, above, options, depth)
    elif grid := records.grid_in(value, path or "line 1", options):
        yield records.described(grid, above)
    elif isinstance(value, list):
        for n, item in enumerate(value, 1):
            yield from _walk(item, within(path, f"item {n}"), above, options, depth + 1)


def _in_object(
    value: dict[str, Any], path: str, above: Mapping[str, Any], options: ReadOptions, depth: int
) -> Iterator[Piece]:
    """An object with its grids further in: `{"level": "easy", "monday": […], "solutions": […]}`."""
    fields = ((records.field_of(key, held), held) for key, held in value.items())
    said = {
        field: held
        for field, held in fields
        if field == "signs" or (field and isinstance(held, str | int) and held != "")
    }
    passed = dict(above) | {field: said[field] for field in _INHERITED if field in said}
    inside = {
        key: list(_walk(held, f"{path}, {key[:40]}".removeprefix(", "), passed, options, depth + 1))
        for key, held in value.items()
        if held is not said.get("signs") or held is None
    }
    total = sum(map(_count_grids, inside.values()))
    for key, pieces in inside.items():
        if key in ("rows", "grid") and not (pieces or total or type(value[key]) is int):
            fault = f"Its {key!r} holds no grid. Give a list of rows in 0, 1 and dots."
            yield RawGrid(path or "line 1", [], fault=fault, is_answer=False)
        yield from _under_key(key, pieces, said if total <= 2 else None)


def _count_grids(pieces: list[Piece]) -> int:
    return sum(isinstance(piece, RawGrid) for piece in pieces)


def _under_key(key: str, pieces: list[Piece], said: Mapping[str, Any] | None) -> Iterator[Piece]:
    """A key may call its grids answers, give their level, or name a lone one.

    `said` are the fields beside the key, if they can only be about one puzzle.
    """
    are_several = _count_grids(pieces) > 1
    for piece in pieces:
        if isinstance(piece, RawGrid):
            if ANSWER.search(key.replace("_", " ")):
                piece = piece._replace(is_answer=True)
            elif said is not None and piece.name is None:
                piece = records.described(piece, said)
            elif said and said.get("signs"):
                piece = records.described(piece, {"signs": said["signs"]})
            elif are_several and not piece.labels:
                piece = piece._replace(labels=(key,))
            if len(pieces) == 1 and piece.name is None and not records.meaning(key):
                yield CaptionLine(key, states_size=False)
        yield piece
