"""Writes docs/pictures/studio.png. Needs Chromium."""

import shutil
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(PROJECT / "tests"))

from browsers import QUIET  # noqa: E402
from studio.running import running  # noqa: E402

with (
    tempfile.TemporaryDirectory() as folder,
    running(Path(folder, "work")) as studio,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    page.goto(studio.address)
    page.get_by_role("button", name="A puzzle book").click()
    page.locator(".bar").get_by_role("button", name="Puzzles").click()
    page.locator(".thumbnails").first.evaluate(
        "picker => picker.closest('section').scrollIntoView()"
    )
    page.locator(".preflight[data-tone=good]").wait_for()
    page.wait_for_timeout(5000)  # for the thumbnails
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256).save(PROJECT / "docs/pictures/studio.png", optimize=True)
