"""Saves the web edition. A rebuild keeps the daily puzzles of the site that is there already."""

import json
import re
from datetime import date
from pathlib import Path

from publisher.document.style import HouseStyle
from publisher.editions.site import Dailies, site_page
from publisher.errors import BitpressError, warn
from publisher.files import write_files
from publisher.layout import Layout
from publisher.settings.site import SiteSettings

OUTPUT = Path("output/site")
_SITE = re.compile(r'<script id="site" type="application/json">(.*?)</script>', re.DOTALL)


def plan_site(settings: SiteSettings) -> bytes:
    """The page that `write_site` would save."""
    return site_page(settings.title, _dailies(settings), HouseStyle.of(settings))


def write_site(settings: SiteSettings) -> Path:
    page = _page(settings)
    before = dailies_in(page)
    write_files({page: plan_site(settings)}, [Layout(settings.layout).find("web/index.html")])
    if before and settings.seed not in (None, before.seed):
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
        dailies = Dailies(int(site["seed"]), date.fromisoformat(site["start"]))
    except (ValueError, TypeError, KeyError) as error:
        raise BitpressError(
            f"{page} is not a site that Bitpress wrote, and stays as it is. "
            "Name another folder with -o, or remove the file."
        ) from error
    if site.get("series"):
        raise BitpressError(
            f"{page} is the site of a series, and stays as it is. Name another folder with -o."
        )
    return dailies


def _page(settings: SiteSettings) -> Path:
    return (settings.output or OUTPUT) / "index.html"


def _dailies(settings: SiteSettings) -> Dailies:
    kept = dailies_in(_page(settings)) or Dailies()
    seed = kept.seed if settings.seed is None else settings.seed
    return Dailies(seed, settings.start or kept.start)
