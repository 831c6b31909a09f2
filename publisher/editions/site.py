"""The web edition: one page that holds all it needs, so it also works when opened from disk."""

import json
import re
from base64 import b64encode
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from publisher.errors import BitpressError, warn
from publisher.files import write_files
from publisher.language.catalogue import Words, catalogue
from publisher.layout import Layout
from publisher.logic.spec import NUMBERS
from publisher.writing.templates import Templates

OUTPUT = Path("output/site")
# The page's circles are blue and amber, where the print's are white and black.
SYMBOLS = {"digits": "digits", "xo": "xo", "colours": "colours", "circles": "colours"}
# The parts of a catalogue that the scripts read, and the scripts in the order in which they run.
TABLES = "puzzle symbols joints lines levels rules short_rules kinds steps web"
SCRIPTS = (
    "kernel controls words sentences links daily storage jobs game board help play puzzles "
    "results lesson paste solver paper main"
)
FONTS = (
    ("Bitpress Sans", 400, "NotoSans-Regular.ttf"),
    ("Bitpress Sans", 700, "NotoSans-Bold.ttf"),
    ("Bitpress Serif", 700, "NotoSerif-Bold.ttf"),
)
LETTERS = frozenset(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–‘’“”…")]))

_SITE = re.compile(r'<script id="site" type="application/json">(.*?)</script>', re.DOTALL)


class Dailies(NamedTuple):
    """The seed decides each day's puzzles, and the start date their numbers."""

    seed: int = 0  # fixed, so that a build from nothing gives the same puzzles again
    start: date = date(2026, 11, 2)


def write_site(
    *,
    output: Path | str = OUTPUT,
    title: str | None = None,
    lang: str = "en",
    seed: int | None = None,
    start: date | None = None,
    symbols: str = "digits",
    layout: Path | str | None = None,
) -> Path:
    """Write `index.html` into the folder `output`, and return its path.

    A seed or a start date that is left out stays as in the site that is there already.
    """
    if symbols not in SYMBOLS:
        raise BitpressError(f"There are no symbols {symbols!r}; use digits, xo or colours.")
    if seed is not None and abs(seed) >= NUMBERS:
        raise BitpressError(f"The seed {seed} is too long for a browser. Use at most 15 digits.")
    page = Path(output) / "index.html"
    before = dailies_in(page)
    kept = before or Dailies()
    dailies = Dailies(kept.seed if seed is None else seed, start or kept.start)
    looks = Layout(None if layout is None else Path(layout))
    html = _render(title, lang, SYMBOLS[symbols], dailies, looks)
    write_files({page: html.encode("utf-8", "replace")}, [looks.find("web/index.html")])
    if before and dailies.seed != before.seed:
        warn(
            f"The seed was {before.seed}, so every daily puzzle changes. "
            f"Build with --seed {before.seed} to get the old ones back."
        )
    return page


def dailies_in(page: Path) -> Dailies | None:
    """What the site at `page` was built with, or None if there is none yet."""
    if page.parent.is_file():
        raise BitpressError(f"{page.parent} is a file. Name a folder for the site, with -o.")
    if not page.is_file():
        return None
    found = _SITE.search(page.read_text(encoding="utf-8", errors="replace"))
    try:
        site = json.loads(found[1] if found else "")
        return Dailies(int(site["seed"]), date.fromisoformat(site["start"]))
    except (ValueError, TypeError, KeyError) as error:
        raise BitpressError(
            f"{page} is not a site that Bitpress wrote, and stays as it is. "
            "Name another folder with -o, or remove the file."
        ) from error


def _render(title: str | None, lang: str, symbols: str, dailies: Dailies, layout: Layout) -> str:
    say, words = Words(lang, symbols, layout), catalogue(lang, layout)
    title = " ".join((title or "").split()) or say("puzzle.plural")
    site: dict[str, Any] = {
        "title": title,
        "seed": dailies.seed,
        "start": dailies.start.isoformat()[:10],
        "symbols": symbols,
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
    values |= {"fonts": fonts, "wasm": wasm, "scripts": SCRIPTS.split(), "inline": inline}
    return Templates(layout).render("web/index.html", values)


def _woff(path: Path, letters: frozenset[str]) -> str:
    return _subset(path, path.stat().st_mtime_ns, letters)


@cache
def _subset(path: Path, modified: int, letters: frozenset[str]) -> str:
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
