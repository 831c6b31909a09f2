"""The structure tree that screen readers follow, as PDF/UA-1 asks for it, and the links in it.

`prepare_tree` leaves empty places for them in a PDF, and `with_tree` fills those once it is saved.
"""

import re
from collections.abc import Sequence
from html import escape
from io import BytesIO
from itertools import count

from pikepdf import Array, Dictionary, Name, Object, Pdf

from publisher.language.catalogue import Words
from publisher.writing.structure import Element, Link
from publisher.writing.update import updated

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"><pdfuaid:part>1</pdfuaid:part>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>"""


def prepare_tree(pdf: Pdf, title: str) -> None:
    for key, page in enumerate(pdf.pages):
        page.obj.StructParents, page.obj.Tabs = key, Name.S
        page.obj.Annots = pdf.make_indirect(Array())
    pdf.Root.StructTreeRoot = pdf.make_indirect(Dictionary())
    pdf.Root.MarkInfo = Dictionary(Marked=True)
    xmp = _XMP.format(title=escape(title)).encode()
    pdf.Root.Metadata = pdf.make_stream(xmp, Type=Name.Metadata, Subtype=Name.XML)


def with_tree(saved: bytes, pages: Sequence[Sequence[Element | int]], words: Words) -> bytes:
    with Pdf.open(BytesIO(saved)) as pdf:
        return updated(saved, pdf.trailer, _Tree(pdf, words).objects(pages))


class _Tree:
    """Objects are known by their numbers, and written in PDF's syntax."""

    def __init__(self, pdf: Pdf, words: Words) -> None:
        self._words, self._root = words, _number(pdf.Root.StructTreeRoot)
        self._pages = [_number(page.obj) for page in pdf.pages]
        self._link_lists = [_number(page.obj.Annots) for page in pdf.pages]
        self._numbers, self._objects = count(int(pdf.trailer.Size)), dict[int, str]()
        self._owners: list[dict[int, int]] = [{} for _ in self._pages]  # the tag of each piece
        self._links: list[list[int]] = [[] for _ in self._pages]
        self._link_owners: list[int] = []
        self._headings: list[str] = []

    def objects(self, pages: Sequence[Sequence[Element | int]]) -> dict[int, str]:
        document = next(self._numbers)
        kids = " ".join(
            self._kid(each, document, page) for page, held in enumerate(pages) for each in held
        )
        # A page's key is its index. The links' keys follow on.
        parents = [_array([tags[piece] for piece in sorted(tags)]) for tags in self._owners]
        parents += [f"{tag} 0 R" for tag in self._link_owners]
        keyed = " ".join(f"{key} {held}" for key, held in enumerate(parents))
        self._objects[document] = f"<</S/Document/P {self._root} 0 R/K[{kids}]>>"
        self._objects[self._root] = (
            f"<</Type/StructTreeRoot/K {document} 0 R/ParentTree<</Nums[{keyed}]>>>>"
        )
        return self._objects | dict(zip(self._link_lists, map(_array, self._links), strict=True))

    def _kid(self, element: Element | int, parent: int, page: int) -> str:
        """Writes the element, and gives what its parent lists for it."""
        if isinstance(element, int):
            self._owners[page][element] = parent
            return str(element)
        tag = next(self._numbers)
        keys = f"/S/{self._kind(element.kind)}/P {parent} 0 R/Pg {self._pages[page]} 0 R"
        if element.kind == "Figure":
            keys += f"/Alt{_text(element.text)}"
        if element.attributes:
            keys += f"/A<<{element.attributes}>>"
        kids = " ".join([self._kid(child, tag, page) for child in element.children])
        if element.link:
            kids += self._link(element.link, element.text, tag, page)
        self._objects[tag] = f"<</Type/StructElem{keys}/K[{kids}]>>"
        return f"{tag} 0 R"

    def _link(self, link: Link, said: str, tag: int, page: int) -> str:
        """Like `_kid`. A link to a page that is not there is left out."""
        target, box = link
        if isinstance(target, str):
            keys = f"/A<</S/URI/URI<{target.encode().hex()}>>>/Contents{_text(said or target)}"
        elif 1 <= target <= len(self._pages):
            said = said or self._words("spoken.page", page=target)
            keys = f"/Dest[{self._pages[target - 1]} 0 R/Fit]/Contents{_text(said)}"
        else:
            return ""
        keys += "/Rect[{:.2f} {:.2f} {:.2f} {:.2f}]".format(*box)
        keys += f"/StructParent {len(self._pages) + len(self._link_owners)}"
        number = next(self._numbers)
        self._objects[number] = f"<</Type/Annot/Subtype/Link/Border[0 0 0]{keys}>>"
        self._links[page].append(number)
        self._link_owners.append(tag)
        return f"<</Type/OBJR/Obj {number} 0 R>>"

    def _kind(self, kind: str) -> str:
        """Headings start at H1 and skip no level: h2 h4 h2 -> H1 H2 H1."""
        if not re.fullmatch(r"H\d", kind):
            return kind
        self._headings = [*(above for above in self._headings if above < kind), kind]
        return f"H{len(self._headings)}"


def _number(held: Object) -> int:
    return held.objgen[0]


def _array(numbers: list[int]) -> str:
    return f"[{' '.join(f'{number} 0 R' for number in numbers)}]"


def _text(text: str) -> str:
    return f"<feff{text.encode('utf-16-be').hex()}>"
