import pytest
from studio.running import running

PATIENCE_MS = 60_000  # a whole book is made while a test waits


@pytest.fixture
def studio(tmp_path):
    with running(tmp_path / "work") as studio:
        yield studio
    assert "File " not in (tmp_path / "studio.log").read_text()


@pytest.fixture
def page(browser, expect, studio):
    """The first screen. An error in a script, or a request to anywhere else, fails the test."""
    faults, home = [], f"http://127.0.0.1:{studio.port}/"
    context = browser.new_context(viewport={"width": 1280, "height": 800}, locale="en-GB")
    context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", lambda r: r.url.startswith((home, "blob:")) or faults.append(r.url))
    page = context.new_page()
    page.goto(studio.address)
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def downloaded(page, tmp_path):
    """Clicks a button, and returns the file that the browser then saves."""

    def click(name):
        with page.expect_download() as event:
            page.get_by_role("button", name=name).click()
        event.value.save_as(path := tmp_path / "downloads" / event.value.suggested_filename)
        return path

    return click


@pytest.fixture
def audit(page):
    from axe_playwright_python.sync_playwright import Axe

    def audit():
        for width in (800, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            results = Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
            too_wide = "[...document.querySelectorAll('main, .form, .pages, .editor')]"
            assert not page.evaluate(f"{too_wide}.some(e => e.scrollWidth > e.clientWidth)")

    return audit
