"""A recipe and the options that override it, read into settings. All errors come at once."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from publisher.errors import BitpressError
from publisher.reading.files.encoding import decode
from publisher.reading.files.source import read_bytes
from publisher.settings.edition import EditionSettings

E = TypeVar("E", bound=EditionSettings)

_TABLE = re.compile(r"\s*\[\[?\s*([\w-]+)\s*\]")
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*=""")
_PATHS = ("from", "layout", "cover_picture", "roster")
_WANTED = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text in quotes",
    "path": "a file's name in quotes",
    "date": "a date such as 2027-01-04",
    "list": "a list",
    "model": "a table under [[section]]",
}


def read_settings(model: type[E], recipe: Path | None, options: Mapping[str, Any]) -> E:
    """An option beats a section's key, which beats the same key at the top of the recipe.

    Options that are None count as not given. The option `source` is the recipe's `from`.
    """
    text = _text_of(recipe) if recipe else ""
    written = _tidy(_parse(text, recipe)) if recipe else {}
    asked = {"from" if k == "source" else k: v for k, v in options.items() if v is not None}
    asked |= {key: Path(asked[key]) for key in _PATHS if key in asked}  # not beside the recipe
    strays = [key for key in ("recipe",) if written.pop(key, None) is not None]
    context = {"folder": recipe.parent if recipe else Path()}
    faults: list[Any] = [{"type": "extra_forbidden", "loc": (key,)} for key in strays]
    try:
        merged = _merged(model, written, asked) | {"recipe": recipe}
        settings = model.model_validate(merged, context=context)
    except ValidationError as error:
        faults += error.errors()
    if not faults:
        return settings
    lines = _key_lines(text)
    told = sorted({_tell(fault, model, recipe, lines, asked) for fault in faults})
    messages = [message for _, message in told]
    heading = [f"There are {len(messages)} things to mend:"] * (len(messages) > 1)
    raise BitpressError("\n  ".join(heading + messages))


def _text_of(recipe: Path) -> str:
    content = read_bytes(recipe)
    try:
        return decode(content).replace("\r\n", "\n").replace("\r", "\n")
    except BitpressError as error:
        raise BitpressError(
            f"{recipe} is not a recipe, which is a TOML text. To print its puzzles, use --from."
        ) from error


def _parse(text: str, recipe: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cure = 'Write each line as key = value, with text in straight "quotes".'
        if "\\" in text and re.search("escape|hex value", str(error)):
            cure = "Write paths with / and not \\."
        at = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
        if re.match(r"\s*start\s*=", line):
            cure = "Write a date as year, month and day: 2027-01-04."
        if "\xa0" in line:
            cure = "That line has a no-break space. Type its spaces again."
        raise BitpressError(f"{recipe}: {error}. {cure}") from error
    if not written:
        raise BitpressError(f"{recipe} is empty. `bitpress new` writes a recipe to start from.")
    return written


def _spelt(key: str) -> str:
    return key.lower().replace("-", "_")


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {_spelt(key): _tidy(held) for key, held in value.items()}
    return [_tidy(held) for held in value] if isinstance(value, list) else value


def _keys(model: type[BaseModel]) -> set[str]:
    return {field.alias or name for name, field in model.model_fields.items()} - {"recipe"}


def _section_model(model: type[EditionSettings]) -> type[BaseModel]:
    found: type[BaseModel] = get_args(model.model_fields["sections"].annotation)[0]
    return found


def _merged(
    model: type[EditionSettings], written: dict[str, Any], asked: dict[str, Any]
) -> dict[str, Any]:
    shared = _keys(_section_model(model)) - {"heading"}
    inherited = {key: value for key, value in written.items() if key in shared}
    forced = {key: value for key, value in asked.items() if key in shared}
    sections = written.get("section") or [{}]
    if "from" in asked:  # its puzzles replace the recipe's
        sections = [{}]
        inherited = {k: v for k, v in inherited.items() if k not in ("size", "level", "count")}

    def whole(section: Any) -> Any:
        if not isinstance(section, dict):
            return section
        section = inherited | section | forced
        return section if "from" in section else model.section_defaults | section

    top = {k: v for k, v in (written | asked).items() if k not in shared or k in _keys(model)}
    listed = sections if isinstance(sections, list) else [sections]
    return top | {"section": [whole(section) for section in listed]}


def _key_lines(text: str) -> dict[tuple[str | int, ...], int]:
    """The line of each key and each section, which tomllib does not keep."""
    lines: dict[tuple[str | int, ...], int] = {}
    table: tuple[str | int, ...] = ()
    sections, quoted = 0, False
    for number, line in enumerate(text.split("\n"), 1):
        if not quoted and (header := _TABLE.match(line)):
            table = (_spelt(header[1]),)
            if table == ("section",):
                table, sections = (*table, sections), sections + 1
            lines.setdefault(table, number)
        elif not quoted and (key := _KEY.match(line)):
            lines.setdefault((*table, _spelt(key[1])), number)
        quoted ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines


def _tell(
    fault: Any,
    model: type[EditionSettings],
    recipe: Path | None,
    lines: dict[tuple[str | int, ...], int],
    asked: dict[str, Any],
) -> tuple[int, str]:
    """The line to sort by, and the message."""
    in_section = fault["loc"][:1] == ("section",) and len(fault["loc"]) > 1
    place = tuple(fault["loc"][: 3 if in_section else 1])
    key = place[-1] if place and isinstance(place[-1], str) else None
    text = _fault_text(fault, key, model, in_section)
    if key in asked:
        return 0, f"--{str(key).replace('_', '-')}: {text}"
    if recipe is None:
        return 0, text
    line = lines.get(place) or lines.get(place[2:]) or lines.get(place[:2])
    what = f"{key}: " if key else f"section {int(place[1]) + 1}: " if line and in_section else ""
    return line or 0, f"{recipe}{f', line {line}' if line else ''}: {what}{text}"


def _fault_text(fault: Any, key: str | None, model: type[EditionSettings], in_section: bool) -> str:
    kind = fault["type"]
    if kind == "extra_forbidden":
        if in_section and key in _keys(model):
            return "This key belongs at the top. Move it above the first [[section]]."
        known = _keys(_section_model(model)) | (set() if in_section else _keys(model))
        nearest = get_close_matches(str(key), sorted(known - {key}), 1, cutoff=0)
        return f"There is no such key. The nearest is {nearest[0]}."
    if kind == "value_error":
        return str(fault["ctx"]["error"])
    if kind == "missing":
        return "This key is needed. Add it."
    shown = repr(fault["input"])[:60]
    if kind == "literal_error":
        return f"{shown} will not do. Use {fault['ctx']['expected']}."
    if (wanted := _WANTED.get(kind.split("_")[0])) and "too_" not in kind:
        return f"{shown} will not do. Give {wanted}."
    return f"{shown} will not do. {fault['msg'].replace('Input', 'It').replace('String', 'It')}."
