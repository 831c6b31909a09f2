"""What a drawing is made of. Points count from its lower left corner; grey 0 is black."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from publisher.document.fonts import Face

Point = tuple[float, float]


class Patches(NamedTuple):
    """Filled rectangles: left, bottom, width, height."""

    rectangles: list[tuple[float, float, float, float]]
    grey: float = 0


class Strokes(NamedTuple):
    """Black straight lines: x1, y1, x2, y2."""

    lines: list[tuple[float, float, float, float]]
    weight: float


class Outline(NamedTuple):
    """A black rectangle, its line centred on these edges."""

    left: float
    bottom: float
    width: float
    height: float
    weight: float


class Wedge(NamedTuple):
    """A black triangle."""

    corners: tuple[Point, Point, Point]


class Disc(NamedTuple):
    """A circle with a black edge, filled black or white."""

    x: float
    y: float
    radius: float
    black: bool
    weight: float


class Letters(NamedTuple):
    """Characters of one width, the first centred on `x` and each next one `pitch` further."""

    x: float
    baseline: float
    text: str
    size: float
    face: Face
    pitch: float


Shape = Patches | Strokes | Outline | Wedge | Disc | Letters


class Drawing(Protocol):
    """Anything that a template leaves a box for."""

    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...
    def shapes(self) -> Iterator[Shape]: ...


class Member(NamedTuple):
    drawing: "Drawing | Group"
    left: float
    bottom: float


class Group(NamedTuple):
    """Drawings that share one box."""

    width: float
    height: float
    members: list[Member]
