"""Saves the web edition. A rebuild keeps the daily puzzles of the site that is there already."""

import json
import re
from datetime import date
from pathlib import Path

from publisher.document.style import HouseStyle
from publisher.editions.site import Dailies, site_page
from publisher.errors import BitpressError, warn
from publisher.jobs.save import Replaced, save
from publisher.layout import Layout
from publisher.messages import Advice, Option
from publisher.paths import read_file
from publisher.settings.site import SiteSettings

OUTPUT = Path("output/site")
_SITE = re.compile(r'<script id="site" type="application/json">(.*?)</script>', re.DOTALL)


def plan_site(settings: SiteSettings) -> bytes:
    """The page that `write_site` would save."""
    return site_page(settings.title, _dailies(settings), HouseStyle.of(settings))


def write_site(settings: SiteSettings) -> Path:
    page = _page(settings)
    before = dailies_in(page)
    lost = "had other daily puzzles" if before != _dailies(settings) else ""
    earlier = Replaced([page] if before else [], page.with_suffix(""), lost)
    inputs = [Layout(settings.layout).find("web/index.html")]
    save({page: plan_site(settings)}, [earlier], inputs, settings.force)
    if before and settings.seed not in (None, before.seed):
        warn(
            f"The seed was {before.seed}, so every daily puzzle changes. Build with ",
            Option("seed", before.seed),
            " to get the old ones back.",
        )
    return page


def dailies_in(page: Path) -> Dailies | None:
    """What the site at `page` was built with. None if this job has not written one there."""
    if page.parent.is_file():
        raise BitpressError(
            f"{page.parent} is a file.",
            Advice(" Name a folder for the site, with ", Option("output"), "."),
        )
    found = page.is_file() and _SITE.search(read_file(page).decode(errors="replace"))
    try:
        site = json.loads(found[1] if found else "")
        start = date.fromisoformat(site["start"])
        dailies = Dailies(int(site["seed"]), start, bool(site.get("signs")))
    except (ValueError, TypeError, KeyError):
        return None
    return None if site.get("series") else dailies


def _page(settings: SiteSettings) -> Path:
    return (settings.output or OUTPUT) / "index.html"


def _dailies(settings: SiteSettings) -> Dailies:
    kept = dailies_in(_page(settings)) or Dailies()
    seed = kept.seed if settings.seed is None else settings.seed
    signs = kept.signs if settings.signs is None else settings.signs
    return Dailies(seed, settings.start or kept.start, signs)
