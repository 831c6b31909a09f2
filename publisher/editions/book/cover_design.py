"""A cover design is a folder in the layout's covers/: a template, a font and some palettes."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from publisher.document.colours import contrast
from publisher.document.faces import Face
from publisher.document.style import HouseStyle
from publisher.document.theme import load_theme
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.paths import BUILT_IN, read_file
from publisher.settings.book import BookSettings
from publisher.settings.cover import cover_designs

USUAL = "lens"
WHITE, DARK = "#ffffff", "#15171a"
_COLOURS = ("ground", "spot", "second", "band")


@dataclass(frozen=True)
class CoverDesign:
    name: str
    font_url: str
    face: Face
    palettes: list[dict[str, str]]
    default_for: list[str]
    draws_symbols: bool  # whether its font is fit for the 0s and 1s

    @property
    def template(self) -> str:
        return f"covers/{self.name}/design.html"

    @property
    def family(self) -> str:
        """The name by which CSS knows its font."""
        return f"Cover {self.name}"

    def colours(self, book: BookSettings, style: HouseStyle) -> dict[str, str]:
        palette = self.palettes[((book.volume or 1) - 1) % len(self.palettes)]
        own = {"ground": book.cover_colour or _own_theme_colour(style), "band": style.accent}
        return palette | {key: colour for key, colour in own.items() if colour}


def design_of(book: BookSettings, layout: Layout) -> CoverDesign:
    if book.cover_design:
        return _load(book.cover_design, layout)
    ours = cover_designs()
    names = sorted(cover_designs(layout), key=lambda name: name in ours)  # the user's come first
    designs = [_load(name, layout) for name in names]
    wanted = ["large-print", book.theme] if book.large_print else [book.theme]
    suited = (design for use in wanted for design in designs if use in design.default_for)
    return next(suited, None) or _load(USUAL, layout)


def _load(name: str, layout: Layout) -> CoverDesign:
    """A user's design.toml need hold only what differs from ours of the same name."""
    paths = [folder / f"covers/{name}/design.toml" for folder in reversed(layout.folders)]
    options: dict[str, Any] = {}
    try:
        for path in filter(Path.is_file, paths):
            options |= tomllib.loads(read_file(path).decode("utf-8-sig"))
        palettes = [{key: each[key] for key in _COLOURS} for each in options["palettes"]]
        colours = [colour for each in palettes for colour in each.values()]
        if not colours or not all(re.fullmatch("#[0-9a-fA-F]{6}", each) for each in colours):
            raise ValueError('it needs palettes of colours such as "#1d4e6b"')
        url = f"covers/{name}/{options['font']}"
        face = Face(layout.find(url), modified=layout.find(url).stat().st_mtime_ns)
    except (ValueError, TypeError, KeyError, OSError) as error:
        raise BitpressError(
            f"The design.toml of the cover design {name} cannot be used ({error}). "
            f"Write it like {BUILT_IN / 'covers' / USUAL / 'design.toml'}."
        ) from error
    return CoverDesign(
        name, url, face, palettes, options.get("default_for", []), options.get("symbols", True)
    )


def _own_theme_colour(style: HouseStyle) -> str | None:
    """The cover colour that a user's theme names, if it does."""
    name, colour = style.theme.name, style.theme.colours["cover"]
    ours = load_theme(name if name in Layout().themes() else None)
    return None if colour == ours.colours["cover"] else colour


def mix(colour: str, other: str, share: float) -> str:
    """`colour` blended with `share` of `other`: a flat colour, since printers refuse opacity."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * min(max(share, 0), 1)) for a, b in pairs).hex()


def on(ground: str) -> str:
    """The colour for type on this ground."""
    return WHITE if contrast(WHITE, ground) >= 3.2 else DARK


def legible(colour: str, ground: str, least: float = 3) -> str:
    """`colour` if its contrast with the ground is at least `least`, or else white or near-black."""
    return colour if contrast(colour, ground) >= least else on(ground)
