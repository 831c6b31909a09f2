"""A theme is a folder in the layout's themes/, with a theme.toml and its CSS."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from publisher.document.faces import Face, Family
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.paths import BUILT_IN, read_file


@dataclass(frozen=True)
class Theme:
    """`stylesheet` is its CSS, as a template links to it. `options` is all of its theme.toml.

    `fonts` are by use: "grid", "text" and perhaps "heading".
    """

    name: str | None
    stylesheet: str
    fonts: dict[str, Family]
    options: dict[str, Any]

    @property
    def colours(self) -> dict[str, str]:
        return dict(self.options["colours"])

    def css_family(self, use: str) -> str | None:
        """The name by which a stylesheet declares this font, if one does."""
        return self.options["fonts"].get(use, {}).get("css")  # type: ignore[no-any-return]


def load_theme(name: str | None = None, layout: Layout | None = None) -> Theme:
    """Each theme.toml need hold only what differs: a user's from ours, and ours from base.toml."""
    layout = layout or Layout()
    if name is not None and name not in layout.themes():
        known = ", ".join(layout.themes())
        raise BitpressError(f"There is no theme {name!r}; use one of {known}.", field="theme")
    files = ["base.toml", f"themes/{name}/theme.toml"] if name else ["base.toml"]
    paths = [folder / file for file in files for folder in reversed(layout.folders)]
    options: dict[str, Any] = {}
    for path in filter(Path.is_file, paths):
        try:
            for key, value in tomllib.loads(read_file(path).decode("utf-8-sig")).items():
                options[key] = options.get(key, {}) | value if isinstance(value, dict) else value
            fonts = {use: _family(each, name, layout) for use, each in options["fonts"].items()}
        except (ValueError, TypeError, KeyError, AttributeError, OSError) as error:
            raise BitpressError(
                f"{path} cannot be used ({error}). Write it like {BUILT_IN / 'base.toml'}."
            ) from error
    return Theme(name, f"themes/{name}/theme.css", fonts, options)


def _family(files: dict[str, str], theme: str | None, layout: Layout) -> Family:
    def face(file: str, bold: bool = False) -> Face:
        own = layout.find(f"themes/{theme}/{file}")
        path = own if own.is_file() else layout.find(f"fonts/{file}")
        if not path.is_file():
            raise BitpressError(
                f"The theme {theme} names {file}. Put that file in the theme's folder."
            )
        return Face(path, bold, 0, 0 if path.is_relative_to(BUILT_IN) else path.stat().st_mtime_ns)

    italic = face(files["italic"]) if "italic" in files else None
    return Family(face(files["regular"]), face(files.get("bold", files["regular"]), True), italic)
