"""Writes the first screen's pictures, and docs/pictures/studio.png. Needs Chromium."""

import shutil
import sys
import tempfile
from base64 import b64decode
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(PROJECT / "tests"))

from browsers import QUIET  # noqa: E402
from studio.running import running  # noqa: E402

from publisher.studio.shelf import STARTERS  # noqa: E402

STARTER_PICTURES = PROJECT / "publisher/studio/static/starters"


def first_page(studio, id: str) -> Image.Image:
    """A starter's sheet, its front cover, or an issue that has an answer to show."""
    starter = STARTERS[id]
    name = studio.new(id, starter.get("suggests", "7B"))
    studio.edit(name, seed=1)
    if starter["kind"] == "book":
        design = {"key": "cover_design", "choice": starter["keys"]["cover_design"]}
        address = studio.on(name, "book/thumbnail", **design)["image"]
    else:
        if starter["kind"] == "class":
            preview = studio.on(name, "class/preview", week=1, view="")
        else:
            first, second = (str(date.today() + timedelta(days)) for days in (0, 7))
            studio.on(name, "series/publish", first=first, last=first, force=False)
            preview = studio.on(name, "series/preview", day=second, client="", view="")
        pages = studio.call("pages", id=preview["shown"]["id"], numbers=[1], width=600)["pages"]
        address = pages[0]["image"]
    return Image.open(BytesIO(b64decode(address.partition(",")[2])))


with (
    tempfile.TemporaryDirectory() as folder,
    running(Path(folder, "work")) as studio,
    sync_playwright() as playwright,
):
    STARTER_PICTURES.mkdir(exist_ok=True)
    for id in (id for id, each in STARTERS.items() if "recipe" in each):
        picture = first_page(studio, id)
        picture.thumbnail((300, 300), Image.Resampling.LANCZOS)
        picture.save(STARTER_PICTURES / f"{id}.webp", quality=85)

    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    page.goto(studio.address)
    page.get_by_role("link", name=STARTERS["book"]["suggests"]).click()
    page.locator(".bar").get_by_role("button", name="Puzzles").click()
    page.locator(".thumbnails").first.evaluate(
        "picker => picker.closest('section').scrollIntoView()"
    )
    page.locator(".preflight[data-tone=good]").wait_for()
    page.wait_for_timeout(5000)  # for the thumbnails
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256).save(PROJECT / "docs/pictures/studio.png", optimize=True)
