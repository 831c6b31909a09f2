"""The web edition's styles, fonts and pictures, in a form that can stand inside its one page."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from markupsafe import Markup

from publisher.document.colours import contrast
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.paths import read_file
from publisher.writing.font_files import web_font
from publisher.writing.images import as_png, symbol_files

SANS, SERIF = "Bitpress Sans", "Bitpress Serif"
FONTS = (
    (SANS, 400, "NotoSans-Regular.ttf"),
    (SANS, 700, "NotoSans-Bold.ttf"),
    (SERIF, 700, "NotoSerif-Bold.ttf"),
)
# The backgrounds in theme.css on which an accent is hardest to read, by day and by night.
LIGHT_GROUND, DARK_GROUND = "#efebe1", "#262b36"
READABLE = 4.5  # the contrast that WCAG asks of text
LETTERS = frozenset(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–‘’“”…")]))


def inline(layout: Layout, name: str) -> Markup:
    """The text of a file in the layout's web/ folder."""
    path = layout.find(f"web/{name}")
    inside = any(path.resolve().is_relative_to(folder.resolve()) for folder in layout.folders)
    if not (inside and path.is_file()):
        raise BitpressError(f"A template asks for web/{name}, which the layout lacks. Add it.")
    text = read_file(path).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    if ending := re.search(r"</(script|style)", text, re.IGNORECASE):
        raise BitpressError(f"{path} holds {ending[0]!r}, which would end it early. Remove it.")
    return Markup(text)


def symbol_pictures(style: HouseStyle) -> dict[str, list[str]]:
    """The two pictures of each kind of symbols that is drawn."""
    circles = [style.layout.find(f"web/symbols/circles-{symbol}.svg") for symbol in "01"]
    pictures = {"circles": [(read_file(path), "svg") for path in circles]}
    for name in ["sun-moon", "pictures"] if style.symbol_pictures else ["sun-moon"]:
        pictures[name] = symbol_files(style, name)
    return {name: [_data_url(*file) for file in pair] for name, pair in pictures.items()}


def logo(style: HouseStyle) -> str | None:
    return _data_url(as_png(style.logo), "png") if style.logo else None


def house_css(style: HouseStyle) -> Markup:
    """The fonts and the accent that settings ask for. They override the user's theme.css."""
    return Markup("\n".join(_house_rules(style)))


def fonts(style: HouseStyle, text: str) -> list[dict[str, Any]]:
    """The page's fonts. Ours are cut down to the usual letters and those of `text`."""
    found = []
    for family, weight, name in FONTS:
        own = style.font if family == SANS else style.heading_font or style.font
        if own:
            woff = web_font(own.face(bold=weight == 700))
        else:
            path = style.layout.find(f"fonts/{name}")
            woff = _woff(path, read_file(path), LETTERS | set(text))
        found.append({"family": family, "weight": weight, "woff": b64encode(woff).decode()})
    return found


def _house_rules(style: HouseStyle) -> Iterator[str]:
    if style.font:
        yield f':root {{ --sans: "{SANS}", sans-serif; }}'
    if style.font or style.heading_font:
        yield f':root {{ --serif: "{SERIF}", serif; }}'
    if style.accent:
        # Not in the grid, where red entries would look like mistakes.
        parts = ".masthead, .before, .after, .band, .cover"
        light, dark = _readable(style.accent, LIGHT_GROUND), _readable(style.accent, DARK_GROUND)
        yield f"{parts} {{ --accent: {light}; }}"
        yield f"@media (prefers-color-scheme: dark) {{ {parts} {{ --accent: {dark}; }} }}"
        yield f"body {{ border-top: 4px solid {style.accent}; }}"
        yield "@media print { body { border: 0; } }"


def _readable(colour: str, ground: str) -> str:
    """The colour, darkened for a light ground or lightened for a dark one until it can be read."""
    step = -3 if ground == LIGHT_GROUND else 3
    while contrast(colour, ground) < READABLE:
        levels = bytes(min(max(level + step, 0), 255) for level in bytes.fromhex(colour[1:]))
        colour = f"#{levels.hex()}"
    return colour


def _data_url(content: bytes, ending: str) -> str:
    kind = "svg+xml" if ending == "svg" else ending
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


@cache
def _woff(path: Path, content: bytes, letters: frozenset[str]) -> bytes:
    """The font cut down to these letters. Its copyright and licence notices stay."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont, TTLibError

    options = Options(layout_features=["kern"], hinting=False, name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["GSUB", "FFTM", "TTFA"]
    subsetter, woff = Subsetter(options), BytesIO()
    subsetter.populate(text="".join(letters))
    try:
        with TTFont(BytesIO(content), recalcTimestamp=False) as font:
            subsetter.subset(font)
            font.flavor = "woff"
            font.save(woff)
    except TTLibError as error:
        raise BitpressError(f"{path}: {error}. Replace it with a TrueType font.") from error
    return woff.getvalue()
