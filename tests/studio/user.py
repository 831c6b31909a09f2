"""Somebody at the studio in Chromium, over as many sittings as a test needs."""

import json
import re
import tomllib
from contextlib import ExitStack
from itertools import count
from zipfile import ZipFile

import oracle
import pdfplumber
from printed import rows_in
from studio.running import forked

PATIENCE_MS = 60_000  # a whole book is made while a test waits
OWN = re.compile(r"http://127\.0\.0\.1:\d+/.*|blob:.*|data:.*")


class User:
    def __init__(self, browser, expect, place):
        self.expect, self.place, self.folder = expect, place, place / "work"
        self.faults, self._sitting, self._downloads = [], ExitStack(), count()
        self.page = None
        self.context = browser.new_context(viewport={"width": 1280, "height": 800}, locale="en-GB")
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.context.on("request", lambda r: OWN.fullmatch(r.url) or self.faults.append(r.url))

    def sit_down(self):
        """Ends the last sitting's process, starts another, and opens its first screen."""
        self._sitting.close()
        self.studio = self._sitting.enter_context(forked(self.folder))
        self.page = self.page or self.context.new_page()
        self.page.goto(self.studio.address)
        return self.page

    def tab(self, address):
        page = self.context.new_page()
        self._sitting.callback(page.close)
        page.goto(address)
        return page

    def leave(self):
        self._sitting.close()
        self.context.close()

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name).first

    def click(self, name):
        self.button(name).click()

    def confirm(self, name):
        self.button(name, self.page.get_by_role("dialog")).click()

    def field(self, at):
        return self.page.locator(f'[data-at="{at}"]').locator("input, select, textarea").first

    def begin(self, starter, title):
        self.click(starter)
        self.page.get_by_role("dialog").get_by_role("textbox").fill(title)
        self.confirm("Start")
        self.expect(self.page.get_by_role("heading", level=1)).to_have_text(title)

    def open(self, title):
        self.page.get_by_role("link", name=title, exact=True).first.click()
        self.expect(self.page.get_by_role("heading", level=1)).to_have_text(title)

    def go_home(self):
        self.page.get_by_role("link", name="Bitpress").click()
        self.expect(self.page.get_by_role("heading", level=1)).to_have_text("Your work")

    def sees(self, text, where="main"):
        self.expect(self.page.locator(where)).to_contain_text(text)

    def saved(self):
        self.expect(self.page.locator("#saved")).to_have_text("Saved")

    def recipe(self, name):
        return tomllib.loads((self.folder / name).read_text("utf-8"))

    def download(self, act):
        """The file that the browser saves after `act`, or the files in it if it is a zip."""
        with self.page.expect_download() as event:
            self.click(act) if isinstance(act, str) else act()
        folder = self.place / "downloads" / str(next(self._downloads))
        event.value.save_as(path := folder / event.value.suggested_filename)
        self.expect(self.page.locator(".desk.busy")).to_have_count(0)
        if path.suffix != ".zip":
            return [path]
        with ZipFile(path) as archive:
            archive.extractall(folder)
            return [folder / name for name in archive.namelist()]

    def audit(self):
        from axe_playwright_python.sync_playwright import Axe

        results = Axe().run(self.page, options={"resultTypes": ["violations"]})
        assert results.violations_count == 0, results.generate_report()
        for width in (800, 1280):
            self.page.set_viewport_size({"width": width, "height": 800})
            parts = "[...document.querySelectorAll('header, main, .form, .view, .side, .editor')]"
            assert not self.page.evaluate(f"{parts}.some(e => e.scrollWidth > e.clientWidth)")


def puzzles_on(pdf, manifest):
    """The grids on a downloaded PDF's pages, at the manifest's places. Each has one solution."""
    found = {}
    with pdfplumber.open(pdf) as document:
        for entry in json.loads(manifest.read_text())["puzzles"]:
            if at := entry["puzzle"]:
                size = entry["width"], entry["height"]
                rows = rows_in(document.pages[at["page"] - 1], at["box"], *size)
                assert oracle.solutions(rows, entry["rule3"], entry["odd"]) == [entry["solution"]]
                found[entry["number"]] = tuple(rows)
    return found


def file(name, content):
    """For a file chooser."""
    buffer = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
