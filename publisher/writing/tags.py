"""The structure tree that screen readers follow, as PDF/UA-1 asks for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from pikepdf import Array, Dictionary, Name, Object, Pdf

from publisher.document.measures import Box
from publisher.document.picture import Picture
from publisher.language.catalogue import Words
from publisher.writing.links import add_link, drawn_link
from publisher.writing.page import Layer, Page, Placed
from publisher.writing.spoken import grid_heading, grid_rows
from publisher.writing.structure import UNDERLAY, Element

_MARKED = re.compile(rb"^/\w+\n<</MCID (\d+)>>\nBDC$", re.MULTILINE)  # as WeasyPrint writes it
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"><pdfuaid:part>1</pdfuaid:part>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>"""


class PageTags:
    """Numbers the pieces of one page's ink that are read out, and marks the rest as ornament."""

    def __init__(self, page: Page, words: Words) -> None:
        self._page, self._words = page, words
        self._slots = {name: slot for slot, name in enumerate(page.box_ids)}
        self._drawn: dict[int, list[Element]] = {}
        self._underlay: list[Element | int] = []
        self.elements: list[Element | int] = []
        self.count = 0

    def drawing(self, placed: Placed, ink: bytes) -> bytes:
        """Call this for every drawing before `text`, which gives them their places."""
        drawing, box, number = placed.drawing, placed.box, self.count
        spoken = (
            grid_heading(drawing, self._words)
            if isinstance(drawing, Picture)
            else getattr(drawing, "spoken", "")
        )
        if not spoken:
            return b"/Artifact BMC\n%s\nEMC" % placed.labelled(ink)
        ink = self._marked(placed.label, ink)
        is_text = getattr(drawing, "text", None) == spoken
        element = Element("Span", [number]) if is_text else _figure(number, spoken, box)
        if isinstance(drawing, Picture):
            rows, outlines = zip(*self._rows(drawing, box), strict=True)
            element, ink = Element("Div", [element, *rows]), b"\n".join([ink, *outlines])
        elif link := drawn_link(placed):
            element = Element("P", [Element("Link", [element], spoken, link)])
        else:
            element = Element("P", [element])
        self._drawn.setdefault(placed.slot, []).append(element)
        return ink

    def ready(self, name: str, box: Box, ink: bytes) -> bytes:
        self.elements.append(_figure(self.count, name, box))
        return self._marked(b"Figure", ink)

    def text(self, layer: Layer, elements: Sequence[Element], ink: bytes) -> bytes:
        numbers: dict[int, int] = {}
        self._underlay, self.elements = self.elements, []
        self.elements = list(self._resolved(elements, layer.ids, numbers))

        def renumbered(match: re.Match[bytes]) -> bytes:
            number = numbers.get(int(match[1]))
            return b"/Artifact BMC" if number is None else b"/Span <</MCID %d>> BDC" % number

        return _MARKED.sub(renumbered, ink)

    def in_order(self) -> list[Element | int]:
        """With what the text gave no place, such as a picture that is a page by itself."""
        unplaced = [element for elements in self._drawn.values() for element in elements]
        return [*self._underlay, *self.elements, *unplaced]

    def _resolved(
        self, children: Sequence[Element | int], ids: Mapping[str, str], numbers: dict[int, int]
    ) -> Iterator[Element | int]:
        for child in children:
            if isinstance(child, int):
                yield numbers.setdefault(child, self._next())
            elif child.kind == "marker" and child.text == UNDERLAY:
                yield from self._underlay
                self._underlay = []
            elif child.kind == "marker":
                yield from self._drawn.pop(self._slots.get(ids.get(child.text, child.text), -1), ())
            else:
                inner = list(self._resolved(child.children, ids, numbers))
                if inner or child.kind in ("TD", "TH"):
                    yield child._replace(children=inner)

    def _rows(self, picture: Picture, box: Box) -> Iterator[tuple[Element, bytes]]:
        """A figure for each row of a grid. Its piece of the page is an outline without ink."""
        left, _, right, top = picture.outline.moved(box.left, box.bottom)
        for index, said in enumerate(grid_rows(picture, self._words), 1):
            bottom = top - index * picture.cell
            outline = b"%.1f %.1f %.1f %.1f re n" % (left, bottom, right - left, picture.cell)
            figure = _figure(self.count, said, Box(left, bottom, right, bottom + picture.cell))
            yield figure, self._marked(b"Figure", outline)

    def _marked(self, label: bytes, ink: bytes) -> bytes:
        return b"/%s <</MCID %d>> BDC\n%s\nEMC" % (label, self._next(), ink)

    def _next(self) -> int:
        self.count += 1
        return self.count - 1


def _figure(number: int, said: str, box: Box) -> Element:
    attributes = "/O/Layout/BBox[{:.1f} {:.1f} {:.1f} {:.1f}]".format(*box)
    return Element("Figure", [number], said, attributes=attributes)


class StructureTree:
    """Writes the pages' tags into a PDF that has all its pages."""

    def __init__(self, pdf: Pdf, words: Words) -> None:
        self._pdf, self._words = pdf, words
        self._pages = [page.obj for page in pdf.pages]
        self._parents: list[Object] = []  # for each page, the owner of each piece; or a link's
        self._headings: list[str] = []

    def write(self, pages: Sequence[PageTags], title: str) -> None:
        pdf = self._pdf
        root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        document = root.K = pdf.make_indirect(Dictionary(S=Name.Document, P=root))
        kids, keyed = [], []
        for page, tags in zip(self._pages, pages, strict=True):
            owners: list[Object | None] = [None] * tags.count
            kids += [self._element(each, document, page, owners) for each in tags.in_order()]
            page.StructParents, page.Tabs = len(self._parents), Name.S
            self._parents.append(Array(owners))
        for key, held in enumerate(self._parents):
            keyed += [key, held]
        document.K, root.ParentTree = Array(kids), pdf.make_indirect(Dictionary(Nums=Array(keyed)))
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, Dictionary(Marked=True)
        xmp = _XMP.format(title=escape(title)).encode()
        pdf.Root.Metadata = pdf.make_stream(xmp, Type=Name.Metadata, Subtype=Name.XML)

    def _element(
        self, element: Element | int, parent: Object, page: Object, owners: list[Object | None]
    ) -> Object | int:
        if isinstance(element, int):
            owners[element] = parent
            return element
        attributes = f"/A<<{element.attributes}>>" if element.attributes else ""
        alt = (
            f"/Alt<feff{element.text.encode('utf-16-be').hex()}>"
            if element.kind == "Figure"
            else ""
        )
        source = f"<</Type/StructElem/S/{self._kind(element.kind)}{alt}{attributes}>>"
        tag = self._pdf.make_indirect(Object.parse(source.encode()))
        kids = [self._element(child, tag, page, owners) for child in element.children]
        if element.link and (link := add_link(self._pdf, self._pages, page, *element.link)):
            target = element.link[0]
            said = self._words("spoken.page", page=target) if isinstance(target, int) else target
            link.Contents, link.StructParent = element.text or said, len(self._parents)
            self._parents.append(tag)
            kids.append(Dictionary(Type=Name.OBJR, Obj=link))
        tag["/P"], tag["/Pg"], tag["/K"] = parent, page, kids
        return tag

    def _kind(self, kind: str) -> str:
        """Headings start at H1 and skip no level: h2 h4 h2 -> H1 H2 H1."""
        if not re.fullmatch(r"H\d", kind):
            return kind
        self._headings = [*(above for above in self._headings if above < kind), kind]
        return f"H{len(self._headings)}"
