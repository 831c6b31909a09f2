"""A recipe: settings in a TOML file."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from publisher.errors import BitpressError
from publisher.messages import Advice, Option
from publisher.reading.files.encoding import UnsureEncoding, printed_text
from publisher.reading.files.source import read_bytes

KeyPath = tuple[str | int, ...]  # ("title",) or ("section", 0, "size")

_TABLE = re.compile(r"\s*\[\[?\s*([\w-]+)\s*\]")
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*=""")


class Recipe(NamedTuple):
    path: Path
    text: str
    values: dict[str, Any]

    def line_of(self, wanted: KeyPath) -> int:
        """tomllib does not keep lines. 0 if the key is not written."""
        table: KeyPath = ()
        seen, quoted = list[str](), False
        for number, line in enumerate(self.text.split("\n"), 1):
            here: KeyPath = ()
            if not quoted and (header := _TABLE.match(line)):
                seen.append(name := plain_key(header[1]))
                here = table = (name, seen.count(name) - 1)
            elif not quoted and (key := _KEY.match(line)):
                here = (*table, plain_key(key[1]))
            if here and here[: len(wanted)] == wanted:
                return number
            quoted ^= (line.count('"""') + line.count("'''")) % 2 == 1
        return self.line_of(wanted[:-1]) if len(wanted) > 1 else 0


def read_recipe(path: Path, encoding: str | None = None) -> Recipe:
    return parse_recipe(path, recipe_text(path, encoding))


def recipe_text(path: Path, encoding: str | None = None) -> str:
    content = read_bytes(path)
    try:
        text = printed_text(content, encoding)
    except UnsureEncoding as error:
        raise error.at(path) from error
    except BitpressError as error:
        if encoding:
            raise BitpressError(f"{path}: ", error, field="encoding") from error
        raise BitpressError(
            f"{path} is not a recipe, which is a TOML text.",
            Advice(" To print its puzzles, use ", Option("from"), "."),
            field="recipe",
        ) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_recipe(path: Path, text: str) -> Recipe:
    try:
        values = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BitpressError(f"{path}: {error}. {_cure(text, str(error))}") from error
    if not values:
        raise BitpressError(
            f"{path} is empty.", Advice(" `bitpress new` writes a recipe to start from.")
        )
    return Recipe(path, text, _with_plain_keys(values))


def plain_key(key: str) -> str:
    return key.lower().replace("-", "_")


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {plain_key(key): _with_plain_keys(held) for key, held in value.items()}
    return [_with_plain_keys(held) for held in value] if isinstance(value, list) else value


def _cure(text: str, error: str) -> str:
    at = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    if "\xa0" in line:
        return "That line has a no-break space. Type its spaces again."
    if re.match(r"\s*start\s*=", line):
        return "Write a date as year, month and day: 2027-01-04."
    if "\\" in text and re.search("escape|hex value", error):
        return "Write paths with / and not \\."
    return 'Write each line as key = value, with text in straight "quotes".'
