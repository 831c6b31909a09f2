"""WeasyPrint: loaded only to print, kept to our folders, and with its log turned into errors."""

import logging
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache, cached_property
from html import escape
from io import BytesIO, StringIO
from pathlib import Path
from threading import Lock, get_ident
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import pikepdf
from PIL import ImageFile

from publisher.document.measures import Box
from publisher.errors import BitpressError, warn
from publisher.layout import Layout
from publisher.paths import read_file
from publisher.writing.css import Stylesheet, css_facts, take_stylesheets
from publisher.writing.page import Layer, Page, Purpose
from publisher.writing.structure import Tags, take_tags

PIXEL = 0.75  # of CSS, in points
# Links are resolved against this, so that it does not matter where Bitpress is installed.
ROOT = "file:///bitpress-layout/"
NO_PANGO = """Printing needs the Pango library, which was not found. Install it:
  Debian, Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS: brew install weasyprint
    If it is still not found: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"
  Windows: in MSYS2, pacman -S mingw-w64-ucrt-x86_64-pango
    If it is still not found: set WEASYPRINT_DLL_DIRECTORIES=C:\\msys64\\ucrt64\\bin"""

_KEPT_PAGES = 60  # that were laid out to be measured, and may yet be printed
_LOADING = Lock()
_LOCK = Lock()  # Pango's font maps are not thread-safe


@cache
def load() -> Any:
    try:
        # Without Pango, WeasyPrint prints advice of its own as it fails.
        with _LOADING, redirect_stdout(StringIO()) as printed:
            import weasyprint
    except OSError as error:
        raise BitpressError(NO_PANGO) from error
    print(printed.getvalue(), end="")  # by other threads meanwhile
    # WeasyPrint sets this for the whole process, and half a picture would then pass for whole.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    return weasyprint


class Renderer:
    """Lays out HTML. A relative link means one of `files`, or a file in the layout or `folder`."""

    def __init__(self, layout: Layout, folder: Path | None, system_fonts: bool = False) -> None:
        self.files: dict[str, bytes] = {}
        self._folders = [path.resolve() for path in (*layout.folders, folder) if path]
        self._system_fonts = system_fonts
        self._rendered: dict[tuple[str, Purpose], list[Page]] = {}
        self._laid_out: dict[str, Any] = {}  # WeasyPrint's documents, the oldest first
        self._css: list[str] = []  # the stylesheet that is being parsed, and those it imports
        self._parsed: dict[Stylesheet, tuple[Any, bool]] = {}
        self._counters = load().css.counters.CounterStyle()
        self._counting: set[str] = set()  # the texts whose CSS looks at a page's neighbours
        self._families: set[str] = set()  # of the fonts that the styles declare
        with _LOCK:
            self._fonts = load().text.fonts.FontConfiguration()

    def render(self, html: str, purpose: Purpose) -> list[Page]:
        """No text is laid out twice, unless much was measured between the two times."""
        if (html, purpose) not in self._rendered:
            with _LOCK, _listening():
                document = self._laid_out.pop(html, None) or self._lay_out(html)
                pages = self._rendered[html, "measure"] = list(map(_read_page, document.pages))
                if purpose == "measure":
                    self._keep(html, document)
                else:
                    layers = self._layers(*_write(document, purpose == "tag"))
                    self._rendered[html, purpose] = [
                        replace(page, layers=[layer])
                        for page, layer in zip(pages, layers, strict=True)
                    ]
        return self._rendered[html, purpose]

    def render_apart(self, html: str, purpose: Purpose) -> list[Page]:
        """For pages taken out of their order: none, if the CSS depends on that order."""
        pages = self.render(html, purpose)
        return [] if html in self._counting else pages

    def _lay_out(self, html: str) -> Any:
        text, stylesheets = take_stylesheets(html)
        parsed = [self._parsed.get(each) or self._parse(each) for each in stylesheets]
        if any(counts_pages for _, counts_pages in parsed):
            self._counting.add(html)
        page = load().HTML(string=text, base_url=ROOT, url_fetcher=self._fetcher)
        return page.render(self._fonts, self._counters, stylesheets=[css for css, _ in parsed])

    def _parse(self, sheet: Stylesheet) -> tuple[Any, bool]:
        """Once for all the texts that use it. Also gives whether it counts pages."""
        self._css = [sheet.text]
        css = load().CSS(
            **({"url": urljoin(ROOT, sheet.href)} if sheet.href else {"string": sheet.text}),
            base_url=None if sheet.href else ROOT,
            url_fetcher=self._fetcher,
            font_config=self._fonts,
            counter_style=self._counters,
        )
        facts = list(map(css_facts, self._css))
        self._families.update(*(each.families for each in facts))
        self._parsed[sheet] = css, sheet.in_head and any(each.counts_pages for each in facts)
        return self._parsed[sheet]

    def _keep(self, html: str, document: Any) -> None:
        self._laid_out[html] = document
        while sum(len(each.pages) for each in list(self._laid_out.values())[:-1]) > _KEPT_PAGES:
            del self._laid_out[next(iter(self._laid_out))]

    def _layers(self, pdf: bytes, tags: Tags) -> list[Layer]:
        declared = tuple(family.replace(" ", "-") for family in self._families)
        with pikepdf.open(BytesIO(pdf)) as opened:
            for _, font in opened.pages[0].Resources.Font.items() if not self._system_fonts else ():
                if not (family := str(font.BaseFont).partition("+")[2]).startswith(declared):
                    raise BitpressError(
                        f"Some text would be set in {family}, a font of this machine. Name only "
                        "fonts that the layout declares with @font-face and that have its letters."
                    )
            return [
                Layer(pdf, page.Contents.read_bytes(), tags.get(n, ()))
                for n, page in enumerate(opened.pages)
            ]

    @cached_property
    def _fetcher(self) -> Any:
        import ssl

        urls, read = load().urls, self._read

        class Fetcher(urls.URLFetcher):  # type: ignore[name-defined, misc]
            def fetch(self, url: str, headers: object = None) -> Any:
                if url.startswith("data:"):
                    return super().fetch(url)
                try:
                    content, kind = read(url)
                except BitpressError as error:  # WeasyPrint would carry on without the file
                    raise urls.FatalURLFetchingError(str(error)) from error
                return urls.URLFetcherResponse(url, content, {"Content-Type": kind})

        # No HTTPS is used, and the default context takes a tenth of a second to load.
        return Fetcher(ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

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
        content = read_file(path)
        if path.suffix == ".css":  # some systems' tables of media types get this one wrong
            self._css.append(content.decode(errors="replace"))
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
        if "no required alt" in message:  # such a picture counts as an ornament
            continue
        if record.levelno >= logging.ERROR or ".notdef" in message:
            raise BitpressError(f"The page cannot be set: {message}. Mend the text or layout.")
        if "HarfBuzz" not in message:  # advice on speed, for whoever installs WeasyPrint
            warn(f"In the layout: {message}")


def _read_page(page: Any) -> Page:
    def to_box(left: float, top: float, right: float, bottom: float) -> Box:
        """WeasyPrint gives two corners, whatever its docs say, and counts from the top."""
        return Box(*(n * PIXEL for n in (left, page.height - bottom, right, page.height - top)))

    anchors = {name: to_box(*corners) for name, corners in page.anchors.items()}
    bookmarks = [label for _, label, _, _ in page.bookmarks]
    return Page(page.width * PIXEL, page.height * PIXEL, (), anchors, bookmarks)


def _write(document: Any, tagged: bool) -> tuple[bytes, Tags]:
    """Links stay only to be named in the tags, since the page that one leads to is not here."""
    for page in document.pages:
        links = [
            ("external", f"#{target}" if kind == "internal" else target, *rest)
            for kind, target, *rest in page.links
        ]
        page.anchors, page.links, page.bookmarks = {}, links if tagged else [], []
    tags: Tags = {}
    finisher = (lambda _, pdf: tags.update(take_tags(pdf))) if tagged else None
    return document.write_pdf(finisher=finisher, pdf_tags=tagged, uncompressed_pdf=True), tags
