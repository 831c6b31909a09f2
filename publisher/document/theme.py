"""A theme is a folder in the layout's themes/, with a theme.toml and its CSS."""

import tomllib
from dataclasses import dataclass
from typing import Any

from publisher.document.fonts import Face, Family
from publisher.errors import BitpressError
from publisher.layout import BUILT_IN, Layout


@dataclass(frozen=True)
class Theme:
    """`stylesheet` is its CSS, as a template links to it."""

    name: str | None
    stylesheet: str
    grid: Family
    text: Family
    colours: dict[str, str]


def load_theme(name: str | None = None, layout: Layout | None = None) -> Theme:
    """Each theme.toml need hold only what differs: a user's from ours, and ours from base.toml."""
    layout = layout or Layout()
    if name is not None and name not in layout.themes():
        raise BitpressError(f"There is no theme {name!r}; use one of {', '.join(layout.themes())}.")
    files = ["base.toml", f"themes/{name}/theme.toml"] if name else ["base.toml"]
    paths = [folder / file for file in files for folder in reversed(layout.folders)]
    fonts: dict[str, Family] = {}
    colours: dict[str, str] = {}
    for path in (path for path in paths if path.is_file()):
        try:
            table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            fonts |= {use: _family(each, layout) for use, each in table.get("fonts", {}).items()}
            colours |= table.get("colours", {})
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise BitpressError(
                f"{path} cannot be read ({error}). Write it like {BUILT_IN / 'base.toml'}."
            ) from error
    # Layouts that were made before themes had folders keep a theme's CSS in book/.
    older = f"book/{name}.css"
    stylesheet = older if layout.find(older).is_file() else f"themes/{name}/theme.css"
    return Theme(name, stylesheet, fonts["grid"], fonts["text"], colours)


def _family(files: dict[str, Any], layout: Layout) -> Family:
    regular, bold = (files["regular"], files.get("bold", files["regular"]))
    return Family(Face(layout.find(f"fonts/{regular}")), Face(layout.find(f"fonts/{bold}"), True))
