"""JSON and JSON Lines."""

import json
import re
from typing import Any

from publisher.errors import BitpressError
from publisher.reading.pieces import RawGrid
from publisher.reading.seen import JsonFile

_REMARK = re.compile(r"^[ \t]*(?:```|//).*", re.M)


def read(text: str, is_named_json: bool) -> JsonFile | None:
    """None if the text is no JSON after all, and its name does not say that it is."""
    text = _REMARK.sub("", text) if "```" in text or "//" in text else text
    try:
        return JsonFile([(json.loads(text), "")], len(text))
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
        values = (
            _line(line, f"line {n}") for n, line in lines if not line.lstrip().startswith("#")
        )
        return JsonFile(values, len(text), is_lines=True)
    if found := _one_after_another(text):
        return JsonFile(found, len(text))
    if is_named_json or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise BitpressError(_broken(failure, with_line=True))
    return None


def lists_only_answers(manifest: bytes) -> bool:
    """Whether a manifest is that of a PDF whose puzzles are all printed in another file."""
    return set(re.findall(rb'"puzzle":\s*(null|\{)', manifest)) == {b"null"}


def _broken(error: Exception, with_line: bool = False) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "It is not JSON that can be read. Write it again."
    where = f"line {error.lineno}, column {error.colno}" if with_line else f"column {error.colno}"
    return f"The JSON is broken or cut short at {where} ({error.msg.lower()}). Mend it there."


def _line(line: str, place: str) -> tuple[Any, str] | RawGrid:
    try:
        return json.loads(line.rstrip(", \r\t")), place
    except (ValueError, RecursionError) as error:
        return RawGrid(place, [], fault=_broken(error), is_answer=False)


def _one_after_another(text: str) -> list[tuple[Any, str]]:
    """Objects that each take several lines, as jq prints them."""
    decoder, found, end, line = json.JSONDecoder(), list[tuple[Any, str]](), 0, 1
    opening = re.compile(r"\S")
    while start := opening.search(text, end):
        line += text.count("\n", end, start.start())
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            return []
        if isinstance(value, list | dict):
            found.append((value, f"line {line}"))
        line += text.count("\n", start.start(), end)
    return found
