"""A real browser, for the web edition and the studio."""

import os
import shutil

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 20_000


def cannot(reason):
    if os.environ.get("BITPRESS_NO_SKIPS"):
        pytest.fail(f"{reason}, and BITPRESS_NO_SKIPS is set", pytrace=False)
    pytest.skip(reason)


def pytest_itemcollected(item):
    if {"browser", "firefox"} & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        cannot("the browser tests need Chromium on PATH (Debian: apt install chromium)")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        cannot("the browser tests need Playwright (pip install playwright)")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*QUIET, "--disable-gpu"], chromium_sandbox=not is_root
        )


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    return expect
