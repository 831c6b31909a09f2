"""One language's words. A catalogue is a folder of TOML files, with {names} for values."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError
from publisher.layout import Layout

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def catalogue(lang: str, layout: Layout | None = None) -> dict[str, Any]:
    """All words of a language. A user's file replaces only the keys that it holds."""
    roots = [folder / "languages" for folder in reversed((layout or Layout()).folders)]
    known = sorted({path.parent.name for root in roots for path in root.glob("*/*.toml")})
    if lang not in known:
        raise BitpressError(f"There is no language {lang!r}; use one of {', '.join(known)}.")
    # A language of the user's own may be incomplete, and English fills its holes.
    base = [] if (roots[0] / lang).is_dir() else [roots[0] / "en"]
    words: dict[str, Any] = {}
    for folder in base + [root / lang for root in roots]:
        for path in sorted(folder.glob("*.toml")):
            words = _merged(words, _load(path, path.stat().st_mtime_ns))
    return words


@cache
def _load(path: Path, modified: int) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BitpressError(f"{path}: {error}. Mend it, and save it as UTF-8.") from error


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if both else value
    return merged


class Words:
    """Says things in one language, about one pair of symbols."""

    def __init__(self, lang: str = "en", symbols: str = "digits", layout: Layout | None = None):
        self.lang, self.symbols, self._layout = lang, symbols, layout
        self._words = catalogue(lang, layout)

    def with_symbols(self, symbols: str) -> "Words":
        return self if symbols == self.symbols else Words(self.lang, symbols, self._layout)

    def __call__(self, key: str, /, **values: object) -> str:
        """The text at a dotted key. Where it has `one` and `other` forms, `count` picks."""
        entry: Any = self._words
        for part in key.split("."):
            if not isinstance(entry, dict) or part not in entry:
                raise BitpressError(f"The {self.lang} catalogue has no text {key!r}. Add it.")
            entry = entry[part]
        if isinstance(entry, dict):
            entry = entry["one" if values.get("count") == 1 else "other"]

        def value(match: re.Match[str]) -> str:
            if match[1] in values:
                return str(values[match[1]])
            if match[1] in self._words["symbols"][self.symbols]:
                return str(self._words["symbols"][self.symbols][match[1]])
            raise BitpressError(f"The {self.lang} text {key!r} has an unknown {match[0]}. Mend it.")

        return _PLACEHOLDER.sub(value, str(entry))

    def one(self, symbol: str) -> str:
        """Such as "a 0"."""
        return self(f"symbols.{self.symbols}.a_{'one' if symbol == '1' else 'zero'}")

    def many(self, symbol: str) -> str:
        """Such as "0s"."""
        return self(f"symbols.{self.symbols}.{'ones' if symbol == '1' else 'zeros'}")

    def series(self, items: list[str], joint: str = "and") -> str:
        """Such as "1, 2 and 3"."""
        if len(items) == 1:
            return items[0]
        return f"{', '.join(items[:-1])} {self(f'joints.{joint}')} {items[-1]}"
