import re
from datetime import datetime, timedelta
from functools import cache

import pytest
from browsers import PATIENCE_MS
from web.visitor import ELSEWHERE, Visitor

from publisher import site as write_site
from publisher.document.style import HouseStyle
from publisher.editions.site import series_page

NOW = "2026-11-04T12:00Z"
OWN = re.compile(r"(blob|data):.*|file:.*/\w+\.html(\?.*)?|http://127\.0\.0\.1:\d+/(.*/)?")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address on disk of a site with these options."""
    return cache(
        lambda **options: write_site(output=tmp_path_factory.mktemp("site"), **options).as_uri()
    )


@pytest.fixture(scope="session")
def series_site(tmp_path_factory):
    """The address on disk of the site of these issues."""

    def build(issues, style=None, **options):
        page = tmp_path_factory.mktemp("series") / "index.html"
        page.write_bytes(series_page(issues, style or HouseStyle(), title="Gazette", **options))
        return page.as_uri()

    return build


def new_page(browser, faults, now=NOW, script=None, **profile):
    """A new browser profile, whose clock stands still at `now` unless that is None."""
    profile = {"timezone_id": "UTC", "locale": "en-GB", "reduced_motion": "reduce"} | profile
    context = browser.new_context(**profile)
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", lambda asked: OWN.fullmatch(asked.url) or faults.append(asked.url))
    if now:
        context.clock.install(time=datetime.fromisoformat(now) - timedelta(minutes=1))
        context.clock.pause_at(datetime.fromisoformat(now))
    if script:
        context.add_init_script(script)
    return context.new_page()


@pytest.fixture(scope="module")
def usual(browser):
    """The page for tests that ask for no profile of their own: a new one costs half a second."""
    faults = []
    page = new_page(browser, faults)
    yield page, faults
    page.context.close()


@pytest.fixture
def visit(browser, site, usual):
    """Opens a link for a visitor with empty storage.

    An error in a script, or a request for anything but the page, fails the test.
    """
    (shared, faults), pages = usual, []

    def open_link(link="", *, address=None, **profile):
        if profile or shared in pages:
            pages.append(new_page(browser, faults, **profile))
        else:
            pages.append(shared)
            shared.goto(ELSEWHERE)
            shared.evaluate("localStorage.clear()")  # all pages on disk share it
            shared.clock.set_system_time(datetime.fromisoformat(NOW))
        return Visitor(pages[-1], address or site()).open(link)

    faults.clear()
    yield open_link
    for page in pages:
        if page is not shared:
            page.context.close()
    assert faults == []
