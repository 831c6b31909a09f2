"""The set text and the painted grids into one PDF, with pikepdf."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf, Rectangle, Stream

from publisher.document.model import PdfOptions
from publisher.writing.grey import grey_content, grey_foreign_page, grey_image
from publisher.writing.page import Layer, Page
from publisher.writing.paint import paint

Finish = Callable[[Pdf], None]


class Merger:
    """Paints the pages once, and makes files of them."""

    def __init__(self, pages: Sequence[Page], options: PdfOptions) -> None:
        self._pages, self._options = pages, options
        self._painted = Pdf.open(BytesIO(paint(pages, options.grey)))
        self._drawings = list(self._painted.pages)
        self._sources: dict[bytes, tuple[Pdf, list[pikepdf.Page]]] = {}
        self._form = cache(self._make_form)

    def pdf(self, indexes: Iterable[int] | None = None, finish: Finish | None = None) -> bytes:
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
            if finish:
                finish(pdf)
            pdf.save(file, deterministic_id=True, force_version=options.version)
        return file.getvalue()

    def _add_page(self, pdf: Pdf, index: int) -> None:
        """Not by add_overlay, which picks random names and writes into shared resources."""
        page, content, resources = self._pages[index], [], Dictionary()
        width, height, bleed = page.width, page.height, page.bleed
        added = pdf.add_blank_page(page_size=(width, height))
        if page.text:
            source = self._source(page.text)
            text = page.text.content or source.Contents.read_bytes()
            content.append(b"q\n%s\nQ" % grey_content(text, self._options.grey))
            resources = Dictionary(dict(pdf.copy_foreign(source.Resources).items()))
        resources.XObject = Dictionary(dict(resources.get("/XObject", Dictionary()).items()))
        if page.under:
            form = resources.XObject.Under = pdf.copy_foreign(self._form(page.under))
            box = Rectangle(*(page.under.box or (0, 0, width, height)))
            content.insert(
                0, added.calc_form_xobject_placement(form, Name.Under, box, allow_expand=True)
            )
        if page.placed:
            resources.XObject.Grids = pdf.copy_foreign(self._drawings[index].as_form_xobject())
            content.append(b"/Grids Do")
        added.obj.BleedBox = Array([0, 0, width, height])
        added.obj.TrimBox = Array([bleed, bleed, width - bleed, height - bleed])
        added.obj.Resources, added.obj.Contents = resources, pdf.make_stream(b"\n".join(content))

    def _make_form(self, layer: Layer) -> Object:
        page = self._source(layer)
        if layer.box is None:
            page.Contents.write(grey_content(page.Contents.read_bytes(), self._options.grey))
        elif self._options.grey:
            grey_foreign_page(layer.pdf, self._sources[layer.pdf][0], layer.number)
        return page.as_form_xobject()

    def _source(self, layer: Layer) -> pikepdf.Page:
        if layer.pdf not in self._sources:
            source = Pdf.open(BytesIO(layer.pdf))
            if layer.box is None:
                self._adapt(source)
            self._sources[layer.pdf] = source, list(source.pages)
        return self._sources[layer.pdf][1][layer.number]

    def _adapt(self, source: Pdf) -> None:
        """Turns its forms and images grey, and gives its fonts' subsets names of their own."""
        mark = "".join(chr(ord("A") + len(self._sources) // 26**n % 26) for n in range(2))
        for held in source.objects:
            kind = held.get("/Subtype") if isinstance(held, Stream) else None
            if kind == "/Form":
                held.write(grey_content(held.read_bytes(), self._options.grey))
            elif kind == "/Image" and self._options.grey:
                grey_image(held)
            for key in ("/BaseFont", "/FontName") if isinstance(held, Dictionary) else ():
                if key in held:
                    subset, _, family = str(held[key]).partition("+")
                    held[key] = Name(f"{subset[:-2]}{mark}+{family}")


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
