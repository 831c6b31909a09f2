"""The web edition: one page that holds all it needs, so it also works when opened from disk."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from publisher.batch.issue import Issue, Listing
from publisher.document.style import HouseStyle
from publisher.editions.site_style import fonts, house_css, inline, logo, symbol_pictures
from publisher.language.catalogue import catalogue
from publisher.paths import BUILT_IN, read_file
from publisher.play_links import grid_name
from publisher.writing.templates import Templates

# The parts of a catalogue that the scripts read.
TABLES = "puzzle symbols joints lines levels rules short_rules kinds techniques steps web"
# These scripts run first, in this order. Then come all others, and last main.js.
FIRST_SCRIPTS = ("kernel", "controls", "words", "daily", "storage", "jobs")


class Dailies(NamedTuple):
    """`seed` and `signs` decide each day's puzzles, and `start` their numbers."""

    seed: int = 0  # fixed, so that a build from nothing gives the same puzzles again
    start: date = date(2026, 11, 2)
    signs: bool = False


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
    """A site with the printed puzzles of these written issues, which come oldest first.

    It holds neither solutions nor ids. Without `symbols`, each puzzle has those of its print.
    """
    answered = {number: issue.period.first for issue in issues for number in issue.answers}
    listings = [
        _listed(issue, listing, answered.get(issue.number), symbols)
        for issue in issues
        for listing in issue.listings
    ]
    notes = [note for issue in issues for note in _notes(issue)]
    series = {"subtitle": subtitle, "listings": listings, "notes": notes}
    # New puzzles and the solver begin with signs if the newest issue has them throughout.
    signs = bool(issues) and all(listing.puzzle.signs for listing in issues[-1].listings)
    return _page(title, symbols or style.words.symbols, Dailies(signs=signs), style, series)


def _listed(
    issue: Issue, listing: Listing, later_answer: date | None, symbols: str | None
) -> dict[str, Any]:
    """`later_answer` is the day of the later issue that holds the answer, if one is written."""
    day = issue.day_of(listing)
    answered = later_answer if issue.answers_later else day
    return {
        "issue": issue.number,
        "number": listing.number,
        "name": grid_name(listing.puzzle),
        "level": listing.puzzle.level,
        "heading": listing.heading,
        "author": listing.puzzle.author,
        "symbols": symbols or listing.symbols,
        "day": str(day),
        "answered": str(answered) if answered else None,
    }


def _notes(issue: Issue) -> list[dict[str, Any]]:
    """An issue that appears all at once has its notes from its first day."""
    is_by_day = any(listing.day for listing in issue.listings)
    return [
        {"issue": issue.number, "day": str(day if is_by_day else issue.period.first), "text": text}
        for day, text in issue.notes
    ]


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
        "start": dailies.start.isoformat(),
        "signs": dailies.signs,
        "symbols": symbols,
        "series": series,
        "pictures": symbol_pictures(style),
        "words": {table: words[table] for table in TABLES.split()}
        | {"pages": {"byline": words["pages"]["byline"]}},
    }
    values: dict[str, Any] = {"title": title, "lang": lang, "site": site, "say": say}
    values |= {
        "fonts": fonts(style, str(site)),
        "house_css": house_css(style),
        "logo": logo(style),
        "wasm": b64encode(read_file(BUILT_IN / "web/kernel.wasm")).decode(),
        "script_names": _script_names(),
        "inline": partial(inline, layout),
    }
    return Templates(layout).render("web/index.html", values).encode("utf-8", "replace")


def _script_names() -> list[str]:
    found = {path.stem for path in (BUILT_IN / "web/scripts").glob("*.js")}
    return [*FIRST_SCRIPTS, *sorted(found - {*FIRST_SCRIPTS, "worker", "main"}), "main"]
