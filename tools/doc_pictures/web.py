"""Makes docs/pictures/web.png: the site on a computer, and a hint on a phone."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

import publisher

PICTURE = Path(__file__).parents[2] / "docs/pictures/web.png"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
WIDTHS, HEIGHT, GAP = (1040, 360), 640, 24


def main() -> None:
    picture = Image.new("RGB", (sum(WIDTHS) + GAP + 4, HEIGHT + 2), "white")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = publisher.site(title="The Daily Binary", seed=7, output=folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for left, width in zip((0, WIDTHS[0] + GAP + 2), WIDTHS, strict=True):
            page = browser.new_page(viewport={"width": width, "height": HEIGHT}, locale="en-GB")
            page.clock.set_fixed_time("2026-11-06T12:00Z")
            page.goto(site.as_uri())
            page.wait_for_selector("[data-state=fresh]")
            if left:
                page.evaluate("scrollTo(0, 92)")
                page.keyboard.press("h")
            shot = Image.open(BytesIO(page.screenshot())).convert("RGB")
            picture.paste(ImageOps.expand(shot, 1, "#b4b2ac"), (left, 0))
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
