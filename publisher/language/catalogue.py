"""One language's words. A catalogue is a folder of TOML files, with {names} for values."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.paths import BUILT_IN, read_file

if TYPE_CHECKING:
    from babel import Locale

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")


def catalogue(lang: str, layout: Layout | None = None) -> dict[str, Any]:
    """All words of a language. A user's file replaces only the keys that it holds."""
    roots = [folder / "languages" for folder in reversed((layout or Layout()).folders)]
    known = sorted({path.parent.name for root in roots for path in root.glob("*/*.toml")})
    lang = next((name for name in known if name.lower() == lang.lower()), lang)
    if lang not in known:
        raise BitpressError(f"There is no language {lang!r}; use one of {', '.join(known)}.")
    # A language of the user's own may be incomplete, and English fills its holes.
    words = _folder(roots[0] / lang if (roots[0] / lang).is_dir() else roots[0] / "en")
    for root in roots[1:]:
        words = _merged(words, _folder(root / lang))
    return words


def unknown_keys(path: Path) -> list[str]:
    """The keys in a user's catalogue file for which Bitpress has no text."""

    def unknown(own: dict[str, Any], ours: dict[str, Any], prefix: str) -> Iterator[str]:
        for key, value in own.items():
            if key not in ours and key not in _PLURAL_FORMS:
                yield prefix + key
            elif isinstance(value, dict) and isinstance(ours.get(key), dict):
                yield from unknown(value, ours[key], f"{prefix}{key}.")

    ours = _folder(BUILT_IN / "languages/en")
    keys = unknown(_load(path), ours, "")
    return [key for key in keys if not Words().has(key.partition(".")[2])]  # [children] has any key


def _folder(folder: Path) -> dict[str, Any]:
    return reduce(_merged, map(_load, sorted(folder.glob("*.toml"))), {})


def _load(path: Path) -> dict[str, Any]:
    try:
        return _parsed(read_file(path))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BitpressError(f"{path}: {error}. Mend it, and save it as UTF-8.") from error


@cache
def _parsed(content: bytes) -> dict[str, Any]:
    return tomllib.loads(content.decode("utf-8-sig"))


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if both else value
    return merged


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Words:
    """Says things in one language. `pictures` are the user's names for symbols of their own."""

    def __init__(
        self,
        lang: str = "en",
        symbols: str = "digits",
        layout: Layout | None = None,
        pictures: Mapping[str, str] | None = None,
    ) -> None:
        self.lang, self.symbols, self.pictures = lang, symbols, pictures
        own = {"symbols": {"pictures": dict(pictures or {})}}
        self._words = _merged(catalogue(lang, layout), own)

    def with_symbols(self, symbols: str) -> "Words":
        other = copy(self)
        other.symbols = symbols
        return self if symbols == self.symbols else other

    def preferring(self, table: str) -> "Words":
        """The same words, but any key that is also under `table` is taken from there."""
        other = copy(self)
        other._words = _merged(self._words, self._words.get(table, {}))
        return other

    @property
    def _names(self) -> dict[str, str]:
        return {key: str(name) for key, name in self._words["symbols"][self.symbols].items()}

    def __call__(self, key: str, /, **values: object) -> str:
        """The text at a dotted key. Where it has plural forms, such as `one`, `count` picks."""
        if (entry := self._entry(key)) is None:
            raise BitpressError(f"The {self.lang} catalogue has no text {key!r}. Add it.")
        if isinstance(entry, dict):
            entry = entry.get(self._plural_form(values.get("count"))) or entry["other"]

        def value(match: re.Match[str]) -> str:
            if match[1] in values:
                return str(values[match[1]])
            if match[1] in self._names:
                return self._names[match[1]]
            raise BitpressError(f"The {self.lang} text {key!r} has an unknown {match[0]}. Mend it.")

        return _PLACEHOLDER.sub(value, str(entry))

    def has(self, key: str) -> bool:
        return self._entry(key) is not None

    def _entry(self, key: str) -> Any:
        entry: Any = self._words
        for part in key.split("."):
            entry = entry.get(part) if isinstance(entry, dict) else None
        return entry

    def name(self, symbol: str) -> str:
        """Such as "0", or "white"."""
        return self._names["one" if symbol == "1" else "zero"]

    def one(self, symbol: str) -> str:
        """Such as "a 0"."""
        return self._names["a_one" if symbol == "1" else "a_zero"]

    def many(self, symbol: str) -> str:
        """Such as "0s"."""
        return self._names["ones" if symbol == "1" else "zeros"]

    def series(self, items: list[str], joint: str = "and") -> str:
        """Such as "1, 2 and 3"."""
        if len(items) < 2:
            return "".join(items)
        word = self(f"joints.{joint}")
        if self._locale:
            from babel.lists import format_list

            listed = format_list(items, "or" if joint == "or" else "standard", self._locale)
            if f" {word} " in listed:  # or else the user's catalogue has a word of its own
                return listed
        return f"{', '.join(items[:-1])} {word} {items[-1]}"

    def number(self, number: int) -> str:
        """Such as "1,000"."""
        if self._locale is None:
            return f"{number:,}"
        from babel.numbers import format_decimal

        return format_decimal(number, locale=self._locale)

    def _plural_form(self, count: object) -> str:
        if isinstance(count, int) and self._locale:
            return self._locale.plural_form(count)
        return "one" if count == 1 else "other"

    @cached_property
    def _locale(self) -> "Locale | None":
        """None for a language that Babel lacks, and for English, which need not wait for it."""
        if self.lang == "en":
            return None
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self.lang.replace("-", "_"))
        except (ValueError, UnknownLocaleError):
            return None
