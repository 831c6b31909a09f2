"""What has changed since a book was last planned, so that a preview redoes only that."""

from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from publisher.document.model import Document, Flow, Measure, Pages, Run
from publisher.document.shapes import ImageFile
from publisher.settings.cover import CoverSettings
from publisher.settings.model import Settings

# These decide which puzzles a book has, and their numbers.
PUZZLE_SETTINGS = frozenset(
    {"sections", "seed", "encoding", "since", "until", "keep_numbers"}
    | {"volume", "first_number", "against", "reprint", "swap", "swapped", "versions"}
)
# With our own templates, these can move nothing but the front pages.
FRONT_SETTINGS = frozenset(
    {"title", "subtitle", "author", "publisher", "copyright", "isbn", "jobs"}
    | {field.name for field in fields(CoverSettings)}
)
_NO_STATE = ("stated", "overridden", "recipe", "extends", "output")


def state_of(value: Any) -> Any:
    """Equal for equal settings, as long as the files that they name are unchanged."""
    if isinstance(value, Settings):
        names = (field.name for field in fields(value))
        state = {name: state_of(getattr(value, name)) for name in names if name not in _NO_STATE}
        return state | {"stated": value.stated - FRONT_SETTINGS}
    if isinstance(value, list):
        return list(map(state_of, value))
    if isinstance(value, Path):
        files = sorted(value.rglob("*")) if value.is_dir() else [value]
        return [(file, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return value


def with_new_front(
    interior: Document, about: Mapping[str, Any], measure: Measure
) -> Document | None:
    """The interior with new words on its front pages.

    None if that would move the other pages, or if a picture in them has changed.
    """
    runs: list[Run] = []
    for run in interior.runs:
        if not isinstance(run, Flow | Pages):
            runs.append(run)
            continue
        runs.append(new := replace(run, values={**run.values, "book": about}))
        texts = (run.values.get(name, ()) for name in ("text", "introduction"))
        if any(_is_outdated(part) for text in texts for part in text):
            return None
        if "title" in run.values.get("parts", ()):
            before, now = (len(measure(each, interior.style)) for each in (run, new))
            if before != now:
                return None
    options = interior.options
    if options.title is not None:
        options = replace(options, title=about["title"], author=about["author"])
    return replace(interior, runs=runs, options=options)


def _is_outdated(part: object) -> bool:
    return isinstance(part, ImageFile) and ImageFile.at(Path(part.name)) != part
