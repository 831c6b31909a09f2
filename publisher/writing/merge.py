"""The set text and the painted grids into one PDF, with pikepdf."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from io import BytesIO

from pikepdf import (
    Array,
    Dictionary,
    Name,
    Object,
    ObjectStreamMode,
    OutlineItem,
    Pdf,
    Rectangle,
    Stream,
)

from publisher.document.model import PdfOptions
from publisher.language.catalogue import Words
from publisher.writing.grey import grey_content, grey_foreign_page, grey_image
from publisher.writing.page import Page, Placed, ReadyPage
from publisher.writing.paint import paint
from publisher.writing.structure import Element
from publisher.writing.tags import PageTags
from publisher.writing.tree import prepare_tree, with_tree

Finish = Callable[[Pdf], None]


class Merger:
    """Paints the pages once, and makes files of them."""

    def __init__(self, pages: Sequence[Page], options: PdfOptions, words: Words) -> None:
        self._pages, self._options, self._words = pages, options, words
        self._inks, painted = paint(pages, options.grey)
        self._painted = Pdf.open(BytesIO(painted))
        self._sources: dict[bytes, Pdf] = {}
        self._grey = cache(grey_content)

    def pdf(self, indexes: Iterable[int] | None = None, finish: Finish | None = None) -> bytes:
        options, file = self._options, BytesIO()
        with Pdf.new() as pdf:
            resources = cache(partial(self._resources, pdf))
            chosen = range(len(self._pages)) if indexes is None else indexes
            tags = [self._add_page(pdf, index, resources) for index in chosen]
            if options.tagged:
                _add_bookmarks(pdf, self._pages)
                prepare_tree(pdf, options.title or "")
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
            packed = ObjectStreamMode.generate if options.tagged else ObjectStreamMode.disable
            pdf.save(
                file,
                deterministic_id=True,
                force_version=options.version,
                object_stream_mode=packed,
                fix_metadata_version=False,
            )
        if options.tagged:
            return with_tree(file.getvalue(), tags, self._words)
        return file.getvalue()

    def _add_page(
        self, pdf: Pdf, index: int, resources: Callable[[bytes | None, bool], Object]
    ) -> list[Element | int]:
        """Gives its tags. pikepdf's add_overlay would pick random names."""
        page, drawn, content = self._pages[index], self._inks[index], []
        width, height, bleed = page.width, page.height, page.bleed
        added = pdf.add_blank_page(page_size=(width, height))
        added.obj.Resources = resources(page.layers[0].pdf if page.layers else None, bool(drawn))
        tags = PageTags(page, self._words) if self._options.tagged else None
        drawn = list(map(tags.drawing if tags else Placed.labelled, page.placed, drawn))
        if ready := page.ready:
            form = pdf.copy_foreign(self._form(ready))
            added.obj.Resources = Dictionary(XObject=Dictionary(Ready=form))
            box = Rectangle(*ready.box)
            ink = added.calc_form_xobject_placement(form, Name.Ready, box, allow_expand=True)
            content.append(tags.ready(ready.name, ready.box, ink) if tags else ink)
        for layer in page.layers:
            ink = b"q\n%s\nQ" % self._grey(layer.content, self._options.grey)
            if tags:
                ink = tags.text(layer, ink)
            content.append(ink)
        added.obj.BleedBox = Array([0, 0, width, height])
        added.obj.TrimBox = Array([bleed, bleed, width - bleed, height - bleed])
        added.obj.Contents = pdf.make_stream(b"\n".join([*content, *drawn]))
        return tags.in_order() if tags else []

    def _resources(self, pdf: Pdf, text: bytes | None, drawn: bool) -> Object:
        """All pages of one of WeasyPrint's PDFs share theirs. Its names and ReportLab's differ."""
        merged = Dictionary()
        sources = [self._source(text)] if text else []
        for source in [*sources, self._painted] if drawn else sources:
            own = source.pages[0].obj.Resources = source.make_indirect(source.pages[0].Resources)
            for kind, named in pdf.copy_foreign(own).items():
                if isinstance(named, Dictionary):
                    merged[kind] = {**merged.get(kind, Dictionary()), **named}
        return pdf.make_indirect(merged)

    def _form(self, ready: ReadyPage) -> Object:
        if ready.pdf not in self._sources:
            self._sources[ready.pdf] = Pdf.open(BytesIO(ready.pdf))
        if self._options.grey:
            grey_foreign_page(ready.pdf, self._sources[ready.pdf], ready.number)
        return self._sources[ready.pdf].pages[ready.number].as_form_xobject()

    def _source(self, text: bytes) -> Pdf:
        if text not in self._sources:
            self._adapt(source := Pdf.open(BytesIO(text)))
            self._sources[text] = source
        return self._sources[text]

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


def _add_bookmarks(pdf: Pdf, pages: Sequence[Page]) -> None:
    items = [OutlineItem(label, n) for n, page in enumerate(pages) for label in page.bookmarks]
    if items:
        with pdf.open_outline() as outline:
            outline.root.extend(items)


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
