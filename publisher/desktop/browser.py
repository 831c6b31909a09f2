"""Showing the studio in the user's browser, without showing its token to other users."""

import sys
import webbrowser
from html import escape
from pathlib import Path

from publisher.desktop.private import write_private


def open_browser(address: str) -> bool:
    if sys.platform == "linux":  # there, every user can read the browser's command line
        link = escape(address)
        page = f'<meta http-equiv="refresh" content="0; url={link}"><a href="{link}">Bitpress</a>'
        write_private(_link_page(), page)
        address = _link_page().as_uri()
    return webbrowser.open(address)


def remove_link_page() -> None:
    _link_page().unlink(missing_ok=True)


def _link_page() -> Path:
    """Ubuntu's browsers can read neither hidden folders nor /tmp."""
    return Path.home() / "bitpress-studio-link.html"
