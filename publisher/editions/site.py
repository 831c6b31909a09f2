"""The web edition: one page that holds all it needs, so it also works when opened from disk."""

import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from publisher.batch.issue import Issue
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.language.catalogue import Words, catalogue
from publisher.layout import BUILT_IN
from publisher.play_links import grid_name
from publisher.writing.templates import Templates

# The page's circles are blue and amber, where the print's are white and black.
SYMBOLS = {"digits": "digits", "xo": "xo", "colours": "colours", "circles": "colours"}
# The parts of a catalogue that the scripts read.
TABLES = "puzzle symbols joints lines levels rules short_rules kinds steps web"
# These scripts run first, in this order. Then come all others, and last main.js.
FIRST_SCRIPTS = ("kernel", "controls", "words", "daily", "storage", "jobs")
FONTS = (
    ("Bitpress Sans", 400, "NotoSans-Regular.ttf"),
    ("Bitpress Sans", 700, "NotoSans-Bold.ttf"),
    ("Bitpress Serif", 700, "NotoSerif-Bold.ttf"),
)
LETTERS = frozenset(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–‘’“”…")]))


class Dailies(NamedTuple):
    """The seed decides each day's puzzles, and the start date their numbers."""

    seed: int = 0  # fixed, so that a build from nothing gives the same puzzles again
    start: date = date(2026, 11, 2)


def site_page(title: str | None, dailies: Dailies, style: HouseStyle) -> bytes:
    """A site whose daily puzzles the browser makes from a seed."""
    return _page(title, SYMBOLS[style.words.symbols], dailies, style, series=None)


def series_page(
    issues: Sequence[Issue],
    style: HouseStyle,
    *,
    title: str | None,
    subtitle: str = "",
    symbols: str | None = None,
) -> bytes:
    """A site with the printed puzzles of these issues, which come oldest first.

    It holds neither solutions nor ids. Without `symbols`, each puzzle has those of its print.
    """
    listings = []
    for issue, following in zip_longest(issues, issues[1:]):
        answered_in = following if issue.answers_later else issue
        listings += [
            {
                "number": listing.number,
                "name": grid_name(listing.puzzle),
                "level": listing.puzzle.level,
                "heading": listing.heading,
                "symbols": symbols or listing.symbols,
                "day": str(listing.day or issue.period.first),
                "published": str(issue.period.first),
                "answered": str(answered_in.period.first) if answered_in else None,
            }
            for listing in issue.listings
        ]
    series = {"subtitle": subtitle, "listings": listings}
    return _page(title, symbols or style.words.symbols, Dailies(), style, series)


def _page(
    title: str | None,
    symbols: str,
    dailies: Dailies,
    style: HouseStyle,
    series: dict[str, Any] | None,
) -> bytes:
    lang, layout = style.words.lang, style.layout
    say, words = Words(lang, symbols, layout), catalogue(lang, layout)
    title = " ".join((title or "").split()) or say("puzzle.plural")
    site: dict[str, Any] = {
        "title": title,
        "seed": dailies.seed,
        "start": dailies.start.isoformat()[:10],
        "symbols": symbols,
        "series": series,
        "words": {table: words[table] for table in TABLES.split()},
    }
    letters = LETTERS | set(str(site) + str(words["techniques"]))
    fonts = [
        {"family": family, "weight": weight, "woff": _woff(layout.find(f"fonts/{name}"), letters)}
        for family, weight, name in FONTS
    ]
    wasm = b64encode(layout.find("web/kernel.wasm").read_bytes()).decode()

    def inline(name: str) -> Markup:
        path = layout.find(f"web/{name}")
        inside = any(path.resolve().is_relative_to(folder.resolve()) for folder in layout.folders)
        if not (inside and path.is_file()):
            raise BitpressError(f"A template asks for web/{name}, which the layout lacks. Add it.")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if ending := re.search(r"</(script|style)", text, re.IGNORECASE):
            raise BitpressError(f"{path} holds {ending[0]!r}, which would end it early. Remove it.")
        return Markup(text)

    values: dict[str, Any] = {"title": title, "lang": lang, "site": site, "say": say}
    values |= {"fonts": fonts, "wasm": wasm, "scripts": _scripts(), "inline": inline}
    return Templates(layout).render("web/index.html", values).encode("utf-8", "replace")


def _scripts() -> list[str]:
    found = {path.stem for path in (BUILT_IN / "web/scripts").glob("*.js")}
    return [*FIRST_SCRIPTS, *sorted(found - {*FIRST_SCRIPTS, "worker", "main"}), "main"]


def _woff(path: Path, letters: frozenset[str]) -> str:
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
