"""WeasyPrint, loaded only to print, kept to our folders, and made to speak up."""

import ctypes.util
import io
import logging
import mimetypes
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from publisher.document.measures import Box
from publisher.errors import BitpressError, warn
from publisher.layout import BUILT_IN, Layout

PIXEL = 0.75  # of CSS, in points
_FONT_FACE = re.compile(r"""@font-face\s*\{[^}]*?font-family\s*:\s*["']?([^;"'}]+)""")


class TextPage(NamedTuple):
    """`anchors` holds the box of each element with an id. `links` lead to page numbers."""

    width: float
    height: float
    anchors: dict[str, Box]
    links: list[tuple[int, Box]]
    bookmarks: list[str]


def load() -> Any:
    # For each name of a library that fails, find_library starts a compiler to look for it. On
    # Linux, WeasyPrint goes on to the real name anyway, a fifth of a second sooner without it.
    find_library = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # it prints a banner
            import weasyprint
    except OSError as error:
        raise BitpressError(
            "Printing needs the Pango library, which was not found. Install it:\n"
            "  Debian, Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0\n"
            "  macOS: brew install weasyprint\n"
            "  Windows: in MSYS2, pacman -S mingw-w64-ucrt-x86_64-pango"
        ) from error
    finally:
        ctypes.util.find_library = find_library
    return weasyprint


class Renderer:
    """Lays out HTML. A relative link means the layout's file, or else the one in `folder`."""

    def __init__(self, layout: Layout, folder: Path | None) -> None:
        self._weasyprint = weasyprint = load()
        from weasyprint.text.fonts import FontConfiguration

        self._folders = [path.resolve() for path in (*layout.folders, folder) if path]
        self._fonts = FontConfiguration()
        self.families: set[str] = set()  # of the fonts that the styles declare
        self._rendered: dict[str, tuple[bytes, list[TextPage]]] = {}
        read = self._read

        class Fetcher(weasyprint.URLFetcher):  # type: ignore[name-defined, misc]
            def __init__(self) -> None:
                """The base class would spend a tenth of a second preparing for HTTPS."""
                self._fail_on_errors = False

            def fetch(self, url: str, headers: object = None) -> Any:
                try:
                    content, kind = read(url)
                except BitpressError as error:  # WeasyPrint would carry on without the file
                    raise weasyprint.urls.FatalURLFetchingError(str(error)) from error
                return weasyprint.urls.URLFetcherResponse(url, content, {"Content-Type": kind})

        self._fetcher = Fetcher()

    def render(self, html: str) -> tuple[bytes, list[TextPage]]:
        """The PDF and its pages. No text is laid out twice."""
        if html not in self._rendered:
            self.families.update(_FONT_FACE.findall(html))
            base = BUILT_IN.resolve().as_uri() + "/"
            with self.listening():
                page = self._weasyprint.HTML(string=html, base_url=base, url_fetcher=self._fetcher)
                document = page.render(font_config=self._fonts)
                pages = [_read_page(page) for page in document.pages]
                pdf = document.write_pdf()
            self._rendered[html] = pdf, pages
        return self._rendered[html]

    @contextmanager
    def listening(self) -> Iterator[None]:
        """WeasyPrint's errors stop the job, and its warnings reach the user."""
        records: list[logging.LogRecord] = []
        handler = logging.Handler(logging.WARNING)
        handler.emit = records.append  # type: ignore[method-assign, assignment]
        logger = logging.getLogger("weasyprint")
        logger.addHandler(handler)
        try:
            yield
        except self._weasyprint.urls.FatalURLFetchingError as error:
            raise BitpressError(str(error)) from None
        finally:
            logger.removeHandler(handler)
        for record in records:
            message = record.getMessage()
            if record.levelno >= logging.ERROR or ".notdef" in message:
                raise BitpressError(f"The page cannot be set: {message}. Mend the text or layout.")
            if "HarfBuzz" not in message:  # advice on speed, for whoever installs WeasyPrint
                warn(f"In the layout: {message}")

    def _read(self, url: str) -> tuple[bytes, str]:
        parts = urlsplit(url)
        if parts.scheme == "data":
            from urllib.request import urlopen

            with urlopen(url) as inline:
                return inline.read(), inline.headers.get_content_type()
        path = self._find(Path(url2pathname(parts.path)))
        allowed = any(path.is_relative_to(folder) for folder in self._folders)
        if parts.scheme != "file" or parts.netloc or not allowed:
            raise BitpressError(
                f"A template asks for {url}, but may use only files in the layout's folder and the "
                "recipe's. Copy the file there."
            )
        if not path.is_file():
            raise BitpressError(
                f"A template asks for {path.name}, which is not in the layout. Add it."
            )
        content = path.read_bytes()
        if path.suffix == ".css":  # which some systems' tables of types get wrong
            self.families.update(_FONT_FACE.findall(content.decode(errors="replace")))
            return content, "text/css"
        return content, mimetypes.guess_type(path)[0] or "application/octet-stream"

    def _find(self, path: Path) -> Path:
        if path.is_relative_to(BUILT_IN.resolve()):
            name = path.relative_to(BUILT_IN.resolve())
            path = next((f / name for f in self._folders if (f / name).is_file()), path)
        return path.resolve()


def _read_page(page: Any) -> TextPage:
    def to_box(left: float, top: float, right: float, bottom: float) -> Box:
        """WeasyPrint gives two corners, whatever its docs say, and counts from the top."""
        return Box(*(n * PIXEL for n in (left, page.height - bottom, right, page.height - top)))

    anchors = {name: to_box(*corners) for name, corners in page.anchors.items()}
    links = [
        (int(target[5:]), to_box(*corners))
        for _, target, corners, _ in page.links
        if re.fullmatch(r"page-\d+", target)
    ]
    bookmarks = [label for _, label, _, _ in page.bookmarks]
    page.anchors, page.links, page.bookmarks = {}, [], []  # the merge adds those that are wanted
    return TextPage(page.width * PIXEL, page.height * PIXEL, anchors, links, bookmarks)
