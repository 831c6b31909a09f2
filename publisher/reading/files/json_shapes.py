"""JSON and JSON Lines of any ordinary shape, our own manifests among them."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from publisher.errors import BitpressError
from publisher.reading.grids import records
from publisher.reading.grids.headings import ANSWER
from publisher.reading.pieces import Caption, Piece, RawGrid, ReadOptions, Skipped

MANIFEST_VERSION = 1
DEEPEST = 40

_REMARK = re.compile(r"^[ \t]*(?:```|//).*", re.M)
_INHERITED = ("rule3", "odd", "level")


def read(text: str, hints: ReadOptions, is_named_json: bool) -> list[Piece] | None:
    """None if the text is no JSON after all, and its name does not say that it is."""
    text = _REMARK.sub("", text) if "```" in text or "//" in text else text
    try:
        return list(_document(json.loads(text), hints))
    except RecursionError as error:
        raise BitpressError("Its JSON is nested too deeply. Write a list of puzzles.") from error
    except ValueError as error:
        failure = error
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    whole = sum(
        line.lstrip()[:2] in ('{"', "{ ", '["', "[[") and line.rstrip(", \r\t")[-1:] in "]}"
        for _, line in lines[:100]
    )
    if len(lines) > 1 and 2 * whole >= len(lines[:100]) and lines[0][1].strip() not in "[{":
        return [piece for n, line in lines for piece in _line(line, f"line {n}", hints)]
    if found := _one_after_another(text, hints):
        return found
    if is_named_json or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise BitpressError(_broken(failure, with_line=True))
    return None


def lists_only_answers(manifest: bytes) -> bool:
    """Whether a manifest is that of a PDF whose puzzles are all printed in another file."""
    return set(re.findall(rb'"puzzle":\s*(null|\{)', manifest)) == {b"null"}


def _broken(error: Exception, with_line: bool = False) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "It is not JSON that can be read. Write it again."
    where = f"line {error.lineno}, " * with_line + f"column {error.colno}"
    return f"The JSON is broken or cut short at {where} ({error.msg.lower()}). Mend it there."


def _line(line: str, place: str, hints: ReadOptions) -> list[Piece]:
    if line.lstrip().startswith("#"):
        return []
    try:
        value = json.loads(line.rstrip(", \r\t"))
    except (ValueError, RecursionError) as error:
        return [RawGrid(place, [], fault=_broken(error), is_answer=False)]
    if type(value) is dict and (puzzle := records.puzzle_in(value, place, hints)):
        return [puzzle]
    fault = 'This line holds no grid. Give it "rows": a list of texts in 0, 1 and dots.'
    return list(_walk(value, place, {}, hints)) or [
        RawGrid(place, [], fault=fault, is_answer=False)
    ]


def _one_after_another(text: str, hints: ReadOptions) -> list[Piece]:
    """Objects that each take several lines, as jq prints them."""
    decoder, found, end, line = json.JSONDecoder(), list[Piece](), 0, 1
    opening = re.compile(r"\S")
    while start := opening.search(text, end):
        line += text.count("\n", end, start.start())
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            return []
        found += _walk(value, f"line {line}", {}, hints)
        line += text.count("\n", start.start(), end)
    return found


def _document(value: Any, hints: ReadOptions) -> Iterator[Piece]:
    entries = value.get("puzzles") if isinstance(value, dict) and "version" in value else None
    if isinstance(entries, list) and all(isinstance(e, dict) and "rows" in e for e in entries):
        if type(value["version"]) is int and value["version"] > MANIFEST_VERSION:
            raise BitpressError(
                f"It is a manifest of version {value['version']}, from a later Bitpress; "
                f"this one reads version {MANIFEST_VERSION}. Upgrade to open it."
            )
        # An issue may print the answers to an earlier one, whose puzzles are not its own.
        if printed := [entry for entry in entries if entry.get("puzzle", True) is not None]:
            yield from [Skipped.ANSWER] * (len(entries) - len(printed))
            value = {**value, "puzzles": printed}
    yield from _walk(value, "", {}, hints)


def _walk(
    value: Any, path: str, above: Mapping[str | None, Any], hints: ReadOptions, depth: int = 0
) -> Iterator[Piece]:
    place = path or "line 1"
    if depth > DEEPEST:
        raise BitpressError("Its JSON is nested too deeply. Write a list of puzzles.")
    if isinstance(value, dict):
        yield from _object(value, path, above, hints, depth)
    elif drawing := records.grid_in(value, place, hints):
        records.describe(drawing, above)
        yield drawing
    elif isinstance(value, list):
        for n, item in enumerate(value, 1):
            inner = f"{path}, item {n}".removeprefix(", ")
            yield from _walk(item, inner, above, hints, depth + 1)


def _object(
    value: dict[str, Any],
    path: str,
    above: Mapping[str | None, Any],
    hints: ReadOptions,
    depth: int,
) -> Iterator[Piece]:
    place = path or "line 1"
    inherited = {key: held for key, held in above.items() if key and key not in value}
    if puzzle := records.puzzle_in(value | inherited, place, hints):
        yield puzzle
        return
    said = {
        records.meaning(key): held
        for key, held in value.items()
        if isinstance(held, str | int) and held != ""
    }
    passed = dict(above) | {field: held for field, held in said.items() if field in _INHERITED}
    inside = {
        key: list(_walk(held, f"{path}, {key[:40]}".removeprefix(", "), passed, hints, depth + 1))
        for key, held in value.items()
    }
    drawings = [
        piece for pieces in inside.values() for piece in pieces if isinstance(piece, RawGrid)
    ]
    for key, pieces in inside.items():
        if not pieces and key in ("rows", "grid") and not drawings and type(value[key]) is not int:
            fault = f"Its {key!r} holds no grid. Give a list of rows in 0, 1 and dots."
            yield RawGrid(place, [], fault=fault, is_answer=False)
        own = [piece for piece in pieces if isinstance(piece, RawGrid)]
        for drawing in own:
            if ANSWER.search(key.replace("_", " ")):
                drawing.is_answer = True
            elif len(drawings) <= 2 and drawing.name is None:
                records.describe(drawing, said)
            elif len(own) > 1 and not drawing.labels:
                drawing.labels = (key,)
        if len(pieces) == 1 and own and own[0].name is None and not records.meaning(key):
            yield Caption(key, states_size=False)
        yield from pieces
