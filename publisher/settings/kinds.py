"""The kinds of value that a setting can have. A `Literal` or a `bool` needs none of these."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from os import PathLike, sep
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from publisher.document.measures import PAPERS, parse_length, parse_paper
from publisher.errors import BitpressError
from publisher.logic.spec import parse_size

Control = Literal["text", "lines", "number", "switch", "choice", "file", "date", "colour", "table"]

_YES, _NO = ("true", "yes", "on", "1", "t", "y"), ("false", "no", "off", "0", "f", "n")


class Kind(NamedTuple):
    """`parse` takes what a user gave, typed or as text, and raises BitpressError.

    `control` is how a form asks for it. A "file" in a recipe is relative to that recipe.
    `choices` are offered, and are all that is allowed if the control is "choice".
    """

    parse: Callable[[Any], Any]
    metavar: str = "TEXT"
    control: Control = "text"
    choices: Callable[[], Sequence[Any]] = tuple


class Destination(NamedTuple):
    """A PDF to write, or a folder to write into: one that exists, or was typed as "spring/"."""

    path: Path
    is_folder: bool


def refused(value: object, cure: str) -> BitpressError:
    return BitpressError(f"{repr(value)[:60]} will not do. {cure}.")


def text(value: Any, longest: int = 100_000) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise refused(value, "Give text in quotes")
    if len(stripped := str(value).strip()) > longest:
        raise refused(value, f"Shorten it to {longest:,} characters")
    return stripped


def word(value: Any) -> str:
    return text(value).lower()


def one_of(choices: Sequence[Any]) -> Kind:
    def parse(value: Any) -> Any:
        for choice in choices:
            if str(choice) == str(value).strip().lower():
                return choice
        *others, last = map(repr, choices)
        raise refused(value, f"Use {', '.join(others)} or {last}")

    return Kind(parse, "|".join(map(str, choices)), "choice", lambda: choices)


def whole(least: float = -math.inf, most: float = math.inf, metavar: str = "N") -> Kind:
    def parse(value: Any) -> int:
        if isinstance(value, bool):
            raise BitpressError("Give a whole number here.")
        try:
            number = int(re.sub(r"\.0+$", "", str(value).strip()))
        except ValueError:
            raise refused(value, "Give a whole number") from None
        if not least <= number <= most:
            raise refused(
                number, f"Give {least} or more" if number < least else f"Give {most} or less"
            )
        return number

    return Kind(parse, metavar, "number")


def accepted_by(check: Callable[[str], object]) -> Callable[[Any], str]:
    """For text that is kept as it was typed."""

    def parse(value: Any) -> str:
        check(text(value))
        return text(value)

    return parse


def _switch(value: Any) -> bool:
    if (said := str(value).lower()) not in _YES + _NO:
        raise refused(value, "Give true or false")
    return said in _YES


def _seconds(value: Any) -> float:
    with suppress(TypeError, ValueError):
        if float(value) >= 0:
            return float(value)
    raise refused(value, "Give a number of seconds above 0")


def parse_date(value: Any) -> date:
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    with suppress(ValueError):
        return datetime.strptime(re.split("[T ]", str(value).strip())[0], "%Y-%m-%d").date()
    raise refused(value, "Give a date such as 2027-01-04")


def parse_path(value: Any) -> Path:
    if not isinstance(value, str | PathLike) or not str(value) or "\0" in str(value):
        raise refused(value, "Give a file's name in quotes")
    return Path(value)


def _destination(value: Any) -> Destination:
    path, has_slash = parse_path(value), str(value).endswith(("/", sep))
    if has_slash and path.is_file():
        raise refused(value, "File exists. Name another folder")
    return Destination(path, has_slash or path.is_dir())


def _existing(value: Any) -> Path:
    if not (path := parse_path(value)).exists():
        raise BitpressError(f"{path} does not exist. Check its name and folder.")
    return path


def _colour(value: Any) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text(value)):
        raise BitpressError(f'{value!r} is not a colour. Write it as "#1d4e6b".')
    return text(value)


SWITCH = Kind(_switch, "", "switch")

Text = Annotated[str, Kind(text, control="lines")]
ShortText = Annotated[str, Kind(lambda value: text(value, 500))]
Whole = Annotated[int, whole()]
Count = Annotated[int, whole(1)]
Seconds = Annotated[float, Kind(_seconds, "SECONDS", "number")]
Date = Annotated[date, Kind(parse_date, "YYYY-MM-DD", "date")]
HexColour = Annotated[str, Kind(_colour, "#RRGGBB", "colour")]
File = Annotated[Path, Kind(parse_path, "FILE", "file")]
OutputPath = Annotated[Path, Kind(parse_path, "PATH", "file")]  # a file or a folder to write
PdfOrFolder = Annotated[Destination, Kind(_destination, "PATH", "file")]
Existing = Annotated[Path, Kind(_existing, "FILE", "file")]
SizeText = Annotated[str, Kind(accepted_by(parse_size), "SIZE")]
Length = Annotated[str, Kind(accepted_by(parse_length), "LENGTH")]
Paper = Annotated[str, Kind(accepted_by(parse_paper), "SIZE", choices=lambda: list(PAPERS))]
