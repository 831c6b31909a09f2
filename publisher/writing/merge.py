"""The set text and the painted grids into one PDF, with pikepdf."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Pdf, Stream

from publisher.document.model import PdfOptions
from publisher.writing.page import Layer, Page
from publisher.writing.paint import paint

# WeasyPrint writes one operator a line, and its strings in hex.
_RGB = re.compile(rb"^([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)$", re.MULTILINE)


class Merger:
    """Paints the pages once, and makes files of them."""

    def __init__(self, pages: Sequence[Page], options: PdfOptions) -> None:
        self._pages, self._options = pages, options
        self._painted = Pdf.open(BytesIO(paint(pages)))
        self._drawings = list(self._painted.pages)
        self._sources: dict[bytes, tuple[Pdf, list[pikepdf.Page]]] = {}

    def pdf(self, indexes: Iterable[int] | None = None) -> bytes:
        options, file = self._options, BytesIO()
        with Pdf.new() as pdf:
            for index in range(len(self._pages)) if indexes is None else indexes:
                self._add_page(pdf, index)
            if options.links:
                _add_links(pdf, self._pages)
            if options.booklet:
                _impose(pdf)
            if options.title is not None:
                pdf.docinfo["/Title"] = options.title
                if options.author:
                    pdf.docinfo["/Author"] = options.author
                pdf.Root.Lang = options.lang
                pdf.Root.ViewerPreferences = Dictionary(
                    DisplayDocTitle=True, PrintScaling=Name("/None")
                )
            pdf.save(file, deterministic_id=True, min_version="1.6")
        return file.getvalue()

    def _add_page(self, pdf: Pdf, index: int) -> None:
        """Not by add_overlay, which picks random names and writes into shared resources."""
        page, content, resources = self._pages[index], b"", Dictionary()
        if page.text:
            source = self._source(page.text)
            content = b"q\n%s\nQ" % _to_grey(source.Contents.read_bytes(), self._options.grey)
            resources = Dictionary(dict(pdf.copy_foreign(source.Resources).items()))
        resources.XObject = Dictionary(dict(resources.get("/XObject", Dictionary()).items()))
        if page.placed:
            resources.XObject.Grids = pdf.copy_foreign(self._drawings[index].as_form_xobject())
            content += b"\n/Grids Do\n"
        width, height, bleed = page.width, page.height, page.bleed
        added = pdf.add_blank_page(page_size=(width, height)).obj
        added.BleedBox = Array([0, 0, width, height])
        added.TrimBox = Array([bleed, bleed, width - bleed, height - bleed])
        added.Resources, added.Contents = resources, pdf.make_stream(content)

    def _source(self, layer: Layer) -> pikepdf.Page:
        if layer.pdf not in self._sources:
            source = Pdf.open(BytesIO(layer.pdf))
            mark = "".join(chr(ord("A") + len(self._sources) // 26**n % 26) for n in range(2))
            for held in source.objects:
                if isinstance(held, Stream) and held.get("/Subtype") == "/Form":
                    held.write(_to_grey(held.read_bytes(), self._options.grey))
                for key in ("/BaseFont", "/FontName"):  # two subsets must not share a name
                    if isinstance(held, Dictionary) and key in held:
                        subset, _, family = str(held[key]).partition("+")
                        held[key] = Name(f"{subset[:-2]}{mark}+{family}")
            self._sources[layer.pdf] = source, list(source.pages)
        return self._sources[layer.pdf][1][layer.number]


def _to_grey(content: bytes, colours_too: bool) -> bytes:
    """CSS black is RGB, which a press would separate into four inks."""

    def grey(match: re.Match[bytes]) -> bytes:
        red, green, blue = map(float, match.groups()[:3])
        if not (colours_too or red == green == blue):
            return match[0]
        level = 0.299 * red + 0.587 * green + 0.114 * blue
        return b"%.4g %s" % (level, b"g" if match[4] == b"rg" else b"G")

    return _RGB.sub(grey, content)


def _add_links(pdf: Pdf, pages: Sequence[Page]) -> None:
    targets = list(pdf.pages)
    with pdf.open_outline() as outline:
        for index, page in enumerate(pages):
            outline.root.extend(pikepdf.OutlineItem(label, index) for label in page.bookmarks)
            links = [
                Dictionary(
                    Type=Name.Annot,
                    Subtype=Name.Link,
                    Rect=Array(list(box)),
                    Border=Array([0, 0, 0]),
                    Dest=Array([targets[number - 1].obj, Name.Fit]),
                )
                for number, box in page.links
                if 1 <= number <= len(pages)
            ]
            if links:
                targets[index].obj.Annots = Array([pdf.make_indirect(link) for link in links])


def booklet_sides(count: int) -> list[tuple[int, int]]:
    """The left and right page of each side of a folded booklet: (N, 1), (2, N-1), …"""
    return [(count + 1 - n, n) if n % 2 else (n, count + 1 - n) for n in range(1, count // 2 + 1)]


def _impose(pdf: Pdf) -> None:
    forms = [page.as_form_xobject() for page in pdf.pages]
    for form in forms:
        form.write(form.read_bytes())  # else it is read from its page, which is about to go
    _, _, width, height = map(float, pdf.pages[0].mediabox)
    del pdf.pages[:]
    for left, right in booklet_sides(len(forms)):
        side = pdf.add_blank_page(page_size=(2 * width, height))
        side.obj.Resources = Dictionary(XObject=Dictionary(L=forms[left - 1], R=forms[right - 1]))
        side.obj.Contents = pdf.make_stream(b"/L Do q 1 0 0 1 %.4f 0 cm /R Do Q" % width)
