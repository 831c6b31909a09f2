"""A page between the typesetter and the merge: its text is set, and its drawings have places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from publisher.document.measures import Box
from publisher.document.shapes import Drawing


class Placed(NamedTuple):
    drawing: Drawing
    box: Box


class Layer(NamedTuple):
    """A page of a PDF, counted from 0, perhaps with other `content`.

    WeasyPrint's pages lie where they are. Any other is fitted into a `box`.
    """

    pdf: bytes
    number: int
    content: bytes | None = None
    box: Box | None = None


@dataclass(frozen=True)
class Page:
    """`anchors` holds the box of each element with an id, and `links` lead to page numbers.

    No ink may come within `margin` of the edge.
    """

    width: float
    height: float
    text: Layer | None = None
    anchors: Mapping[str, Box] = field(default_factory=dict)
    links: Sequence[tuple[int, Box]] = ()
    bookmarks: Sequence[str] = ()
    under: Layer | None = None
    placed: Sequence[Placed] = ()
    bleed: float = 0
    margin: float = 0
