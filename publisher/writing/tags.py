"""What a screen reader finds on one page, and in which order."""

import re
from collections.abc import Iterator, Mapping, Sequence

from publisher.document.measures import Box
from publisher.document.picture import Picture
from publisher.language.catalogue import Words
from publisher.writing.page import Layer, Page, Placed
from publisher.writing.spoken import grid_heading, grid_rows
from publisher.writing.structure import UNDERLAY, Element, Link

_MARKED = re.compile(rb"^/\w+\n<</MCID (\d+)>>\nBDC$", re.MULTILINE)  # as WeasyPrint writes it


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
        elif target := getattr(drawing, "link", None):
            element = Element("P", [Element("Link", [element], spoken, Link(target, box))])
        else:
            element = Element("P", [element])
        self._drawn.setdefault(placed.slot, []).append(element)
        return ink

    def ready(self, name: str, box: Box, ink: bytes) -> bytes:
        self.elements.append(_figure(self.count, name, box))
        return self._marked(b"Figure", ink)

    def text(self, layer: Layer, ink: bytes) -> bytes:
        numbers: dict[int, int] = {}
        self._underlay, self.elements = self.elements, []
        self.elements = list(self._resolved(layer.elements, layer.ids, numbers))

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
