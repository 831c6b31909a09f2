"""A real browser, for the web edition and the studio."""

import os
import shutil
import socket

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}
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
    names = ("chromium-headless-shell", "chromium", "chromium-browser")  # the quickest first
    chromium = next(filter(None, map(shutil.which, names)), None)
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


@pytest.fixture(scope="module")  # so one module's settings and dialogs reach no other
def firefox(tmp_path_factory):
    """Playwright drives only its own build of Firefox, so the system's is driven by Marionette."""
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if binary is None:
        cannot("this test needs Firefox on PATH (Debian: apt install firefox-esr)")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        cannot("this test needs Marionette (pip install marionette_driver)")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = str(tmp_path_factory.mktemp("firefox") / "gecko.log")  # it deletes what has this name
    driver = Marionette(bin=binary, port=port, headless=True, gecko_log=log, prefs=QUIET_FIREFOX)
    try:
        driver.start_session()
        driver.timeout.implicit = PATIENCE_MS // 1000
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    return expect
