"""A page between the typesetter and the merge: its text is set, and its drawings have places."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from publisher.document.measures import Box
from publisher.document.picture import Picture
from publisher.document.shapes import Drawing
from publisher.writing.structure import Element

# Why a page is set. One that is only measured has no text.
Purpose = Literal["measure", "print", "tag"]


class Placed(NamedTuple):
    """`slot` is the place of its box among the page's `box_ids`."""

    drawing: Drawing
    box: Box
    slot: int = 0

    @property
    def label(self) -> bytes:
        """In the PDF. By it `check` tells our puzzles, answers, diagrams and ornaments apart."""
        return self.drawing.tag.encode() if isinstance(self.drawing, Picture) else b"BP_mark"

    def labelled(self, ink: bytes) -> bytes:
        return b"/%s BMC\n%s\nEMC" % (self.label, ink)


class Layer(NamedTuple):
    """A page of one of WeasyPrint's PDFs. It has `elements` if it is tagged.

    `ids` gives the ids that its elements have on the page that it is copied to.
    """

    pdf: bytes
    content: bytes
    elements: Sequence[Element]
    ids: Mapping[str, str] = {}


class ReadyPage(NamedTuple):
    """A page of somebody else's PDF, counted from 0, and the box that it is fitted into."""

    pdf: bytes
    number: int
    box: Box
    name: str


@dataclass(frozen=True)
class Page:
    """`anchors` holds the box of each element with an id.

    `layers` has any underlay, then its own text. No ink may come within `margin` of the edge.
    """

    width: float
    height: float
    layers: Sequence[Layer] = ()
    anchors: Mapping[str, Box] = field(default_factory=dict)
    bookmarks: Sequence[str] = ()
    ready: ReadyPage | None = None
    placed: Sequence[Placed] = ()
    bleed: float = 0
    margin: float = 0

    @property
    def box_ids(self) -> list[str]:
        """Of the boxes that its template left for drawings."""
        return [name for name in self.anchors if re.fullmatch(r"box-\d+", name)]
