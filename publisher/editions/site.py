"""The web edition: one page that holds all it needs, so it also works when opened from disk."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from publisher.batch.issue import Issue
from publisher.document.style import HouseStyle
from publisher.editions.site_style import fonts, inline, script_style
from publisher.language.catalogue import catalogue
from publisher.paths import BUILT_IN
from publisher.play_links import grid_name
from publisher.writing.templates import Templates

# The parts of a catalogue that the scripts read.
TABLES = "puzzle symbols joints lines levels rules short_rules kinds steps web"
# These scripts run first, in this order. Then come all others, and last main.js.
FIRST_SCRIPTS = ("kernel", "controls", "words", "daily", "storage", "jobs")


class Dailies(NamedTuple):
    """The seed decides each day's puzzles, and the start date their numbers."""

    seed: int = 0  # fixed, so that a build from nothing gives the same puzzles again
    start: date = date(2026, 11, 2)


def site_page(title: str | None, dailies: Dailies, style: HouseStyle) -> bytes:
    """A site whose daily puzzles the browser makes from a seed."""
    symbols = style.words.symbols
    return _page(title, "colours" if symbols == "circles" else symbols, dailies, style, series=None)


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
    say, words = style.words.with_symbols(symbols), catalogue(lang, layout)
    own_names = words["symbols"]["pictures"] | dict(style.words.pictures or {})
    words = words | {"symbols": words["symbols"] | {"pictures": own_names}}
    title = " ".join((title or "").split()) or say("puzzle.plural")
    site: dict[str, Any] = {
        "title": title,
        "seed": dailies.seed,
        "start": dailies.start.isoformat()[:10],
        "symbols": symbols,
        "series": series,
        "style": script_style(style),
        "words": {table: words[table] for table in TABLES.split()},
    }
    values: dict[str, Any] = {"title": title, "lang": lang, "site": site, "say": say}
    values |= {
        "fonts": fonts(style, str(site) + str(words["techniques"])),
        "wasm": b64encode((BUILT_IN / "web/kernel.wasm").read_bytes()).decode(),
        "scripts": _scripts(),
        "inline": partial(inline, layout),
    }
    return Templates(layout).render("web/index.html", values).encode("utf-8", "replace")


def _scripts() -> list[str]:
    found = {path.stem for path in (BUILT_IN / "web/scripts").glob("*.js")}
    return [*FIRST_SCRIPTS, *sorted(found - {*FIRST_SCRIPTS, "worker", "main"}), "main"]
