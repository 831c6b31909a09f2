"""WeasyPrint: loaded only to print, kept to our folders, and with its log turned into errors."""

import logging
import mimetypes
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from html import escape
from io import BytesIO
from pathlib import Path
from threading import Lock, get_ident
from typing import Any
from urllib.parse import unquote, urlsplit

import pikepdf
from PIL import ImageFile

from publisher.document.measures import Box
from publisher.errors import BitpressError, warn
from publisher.layout import Layout, allowed, theme_file
from publisher.writing.page import Layer, Page

PIXEL = 0.75  # of CSS, in points
# Links are resolved against this, so that it does not matter where Bitpress is installed.
ROOT = "file:///bitpress-layout/"
NO_PANGO = """Printing needs the Pango library, which was not found. Install it:
  Debian, Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS: brew install weasyprint
    If it is still not found: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"
  Windows: in MSYS2, pacman -S mingw-w64-ucrt-x86_64-pango
    If it is still not found: set WEASYPRINT_DLL_DIRECTORIES=C:\\msys64\\ucrt64\\bin"""

_COUNTS_PAGES = re.compile(r"counter\(\s*pages|target-|:nth\(|(page|section)[\w.-]*:(nth|last)-")
_FONT_FACE = re.compile(r"""@font-face\s*\{[^}]*?font-family\s*:\s*["']?([^;"'}]+)""")
_LOCK = Lock()  # Pango's font maps are not thread-safe


@cache
def load() -> Any:
    import cffi  # type: ignore[import-untyped, unused-ignore]

    try:
        if sys.platform == "linux":  # fail before WeasyPrint does, and prints its own advice
            cffi.FFI().dlopen("libpangoft2-1.0.so.0")
        import weasyprint
    except OSError as error:
        raise BitpressError(NO_PANGO) from error
    # WeasyPrint sets this for the whole process, and half a picture would then pass for whole.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    return weasyprint


class Renderer:
    """Lays out HTML. A relative link means one of `files`, the layout's file, or one in `folder`.

    `loaded` are the names of the files that have been read from those folders.
    """

    def __init__(self, layout: Layout, folder: Path | None, system_fonts: bool = False) -> None:
        self.files: dict[str, bytes] = {}
        self.loaded: set[str] = set()
        self._folders = [path.resolve() for path in (*layout.folders, folder) if path]
        self._system_fonts = system_fonts
        self._rendered: dict[str, list[Page]] = {}
        self._css: list[str] = []  # of the text that is being laid out
        self._counting: set[str] = set()  # the texts whose CSS looks at a page's neighbours
        self._families: set[str] = set()  # of the fonts that the styles declare
        with _LOCK:
            self._fonts = load().text.fonts.FontConfiguration()

    def render(self, html: str) -> list[Page]:
        """No text is laid out twice."""
        if html not in self._rendered:
            self._families.update(_FONT_FACE.findall(html))
            with _LOCK, _listening():
                self._css = [html.partition("<body")[0]]
                page = load().HTML(string=html, base_url=ROOT, url_fetcher=self._fetcher())
                document = page.render(font_config=self._fonts)
                pages = [_read_page(page) for page in document.pages]
                pdf = document.write_pdf()
                if _COUNTS_PAGES.search("".join(self._css)):
                    self._counting.add(html)
            if not self._system_fonts:
                self._refuse_undeclared_fonts(pdf)
            self._rendered[html] = [replace(p, text=Layer(pdf, n)) for n, p in enumerate(pages)]
        return self._rendered[html]

    def render_apart(self, html: str) -> list[Page]:
        """For pages taken out of their order: none, if the CSS depends on that order."""
        pages = self.render(html)
        return [] if html in self._counting else pages

    def _refuse_undeclared_fonts(self, pdf: bytes) -> None:
        declared = tuple(family.strip().replace(" ", "-") for family in self._families)
        with pikepdf.open(BytesIO(pdf)) as opened:
            for _, font in opened.pages[0].Resources.Font.items():
                if not (family := str(font.BaseFont).partition("+")[2]).startswith(declared):
                    raise BitpressError(
                        f"Some text would be set in {family}, a font of this machine. Name only "
                        "fonts that the layout declares with @font-face and that have its letters."
                    )

    def _fetcher(self) -> Any:
        import ssl

        urls, read, moved = load().urls, self._read, self._moved

        class Fetcher(urls.URLFetcher):  # type: ignore[name-defined, misc]
            def fetch(self, url: str, headers: object = None) -> Any:
                if url.startswith("data:"):
                    return super().fetch(url)
                try:
                    content, kind = read(url := moved(url))
                except BitpressError as error:  # WeasyPrint would carry on without the file
                    raise urls.FatalURLFetchingError(str(error)) from error
                return urls.URLFetcherResponse(url, content, {"Content-Type": kind})

        # No HTTPS is used, and the default context takes a tenth of a second to load.
        return Fetcher(ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

    def _moved(self, url: str) -> str:
        """Older templates look for a theme in book/, but its own links start from themes/."""
        name = url.removeprefix(ROOT)
        if theme_file(name) == name or any((each / name).is_file() for each in self._folders):
            return url
        return ROOT + theme_file(name)

    def _read(self, url: str) -> tuple[bytes, str]:
        if (name := url.removeprefix(ROOT)) in self.files:
            return self.files[name], "application/octet-stream"
        path = self._find(url)
        if path is None or not any(path.is_relative_to(folder) for folder in self._folders):
            raise BitpressError(
                f"A template asks for {name}, but may use only files in the "
                "layout's folder and the recipe's. Copy the file there."
            )
        if not path.is_file():
            raise BitpressError(
                f"A template asks for {path.name}, which is not in the layout. Add it."
            )
        content = allowed(path).read_bytes()
        self.loaded.add(name)
        if path.suffix == ".css":  # some systems' tables of media types get this one wrong
            self._families.update(_FONT_FACE.findall(css := content.decode(errors="replace")))
            self._css.append(css)
            return content, "text/css"
        return content, mimetypes.guess_type(path)[0] or "application/octet-stream"

    def _find(self, url: str) -> Path | None:
        from urllib.request import url2pathname

        parts = urlsplit(url)
        if not url.startswith(ROOT):
            local = parts.scheme == "file" and not parts.netloc
            return Path(url2pathname(parts.path)).resolve() if local else None
        name = unquote(parts.path).removeprefix(urlsplit(ROOT).path)
        paths = [folder / name for folder in self._folders]
        return next((path for path in paths if path.is_file()), paths[0]).resolve()


@cache
def system_has(characters: str) -> bool:
    """Whether the machine's fonts have them all."""
    try:
        with _listening():
            plain_pdf(f"<p>{escape(characters)}")
    except BitpressError:
        return False
    return True


def plain_pdf(html: str) -> bytes:
    """Of HTML that links to no file, in any fonts."""
    with _LOCK:
        fetcher = load().URLFetcher(allowed_protocols={"data"})
        return bytes(load().HTML(string=html, url_fetcher=fetcher).write_pdf())


@contextmanager
def _listening() -> Iterator[None]:
    """WeasyPrint's errors stop the job, and its warnings reach the user."""
    records: list[logging.LogRecord] = []
    thread = get_ident()

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if get_ident() == thread:
                records.append(record)

    logger, handler = logging.getLogger("weasyprint"), Collector(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    except load().urls.FatalURLFetchingError as error:
        raise BitpressError(str(error)) from None
    finally:
        logger.removeHandler(handler)
    for record in records:
        message = record.getMessage()
        if record.levelno >= logging.ERROR or ".notdef" in message:
            raise BitpressError(f"The page cannot be set: {message}. Mend the text or layout.")
        if "HarfBuzz" not in message:  # advice on speed, for whoever installs WeasyPrint
            warn(f"In the layout: {message}")


def _read_page(page: Any) -> Page:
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
    return Page(page.width * PIXEL, page.height * PIXEL, None, anchors, links, bookmarks)
