"""The web edition's styles, fonts and pictures, in a form that can stand inside its one page."""

import re
from base64 import b64encode
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from markupsafe import Markup

from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.layout import Layout

FONTS = (
    ("Bitpress Sans", 400, "NotoSans-Regular.ttf"),
    ("Bitpress Sans", 700, "NotoSans-Bold.ttf"),
    ("Bitpress Serif", 700, "NotoSerif-Bold.ttf"),
)
LETTERS = frozenset(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–‘’“”…")]))
# A script adds these, so that they also reach a user's older copy of index.html.
ADDED_STYLES = ("notes", "additions", "embed")


def inline(layout: Layout, name: str) -> Markup:
    """The text of a file in the layout's web/ folder."""
    path = layout.find(f"web/{name}")
    inside = any(path.resolve().is_relative_to(folder.resolve()) for folder in layout.folders)
    if not (inside and path.is_file()):
        raise BitpressError(f"A template asks for web/{name}, which the layout lacks. Add it.")
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if ending := re.search(r"</(script|style)", text, re.IGNORECASE):
        raise BitpressError(f"{path} holds {ending[0]!r}, which would end it early. Remove it.")
    return Markup(text)


def script_style(style: HouseStyle) -> dict[str, Any]:
    """What the scripts put into the page: styles, the logo, and each pair of picture symbols."""
    sheets = [str(inline(style.layout, f"styles/{name}.css")) for name in ADDED_STYLES]
    circles = [
        (style.layout.find(f"web/symbols/circles-{n}.svg").read_bytes(), "svg") for n in "01"
    ]
    pictures = {"circles": circles}
    return {
        "css": "\n".join(sheets),
        "logo": None,
        "pictures": {name: [_data_url(*file) for file in pair] for name, pair in pictures.items()},
    }


def fonts(style: HouseStyle, text: str) -> list[dict[str, Any]]:
    """The page's fonts, with the usual letters and those of `text`."""
    found = [(family, weight, style.layout.find(f"fonts/{name}")) for family, weight, name in FONTS]
    letters = LETTERS | set(text)
    return [
        {"family": family, "weight": weight, "woff": _woff(path, path.stat().st_mtime_ns, letters)}
        for family, weight, path in found
    ]


def _data_url(content: bytes, ending: str) -> str:
    kind = "svg+xml" if ending == "svg" else ending
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


@cache
def _woff(path: Path, modified: int, letters: frozenset[str]) -> str:
    """The font cut down to these letters, in base64. Its copyright and licence notices stay."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont, TTLibError

    options = Options(layout_features=["kern"], hinting=False, name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["GSUB", "FFTM", "TTFA"]
    subsetter, woff = Subsetter(options), BytesIO()
    subsetter.populate(text="".join(letters))
    try:
        with TTFont(path, recalcTimestamp=False) as font:
            subsetter.subset(font)
            font.flavor = "woff"
            font.save(woff)
    except TTLibError as error:
        raise BitpressError(f"{path}: {error}. Replace it with a TrueType font.") from error
    return b64encode(woff.getvalue()).decode()
