"""What a drawing is made of. Points count from its lower left corner; grey 0 is black."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from publisher.document.faces import Face
from publisher.errors import BitpressError
from publisher.paths import read_file

Point = tuple[float, float]


class ImageFile(NamedTuple):
    """A user's picture: PNG, JPEG, SVG or PDF. `name` is for messages, and tells an SVG."""

    content: bytes
    name: str = "The picture"

    @classmethod
    def at(cls, path: Path) -> "ImageFile":
        try:
            return cls(read_file(path), str(path))
        except OSError as error:
            raise BitpressError(f"{path} cannot be read. Name a picture file.") from error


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


class Loop(NamedTuple):
    """A closed black line through these corners."""

    corners: list[Point]
    weight: float


class Disc(NamedTuple):
    """A circle with a black edge, filled black or white."""

    x: float
    y: float
    radius: float
    black: bool
    weight: float


class Letters(NamedTuple):
    """Characters on a square lattice: the first centred on `x`, the others `pitch` apart.

    A space leaves a place empty, and a line break starts the next row down.
    """

    x: float
    baseline: float
    text: str
    size: float
    face: Face
    pitch: float

    def rows(self) -> Iterator[tuple[float, str]]:
        """The baseline and the text of each."""
        return (
            (self.baseline - n * self.pitch, row) for n, row in enumerate(self.text.split("\n"))
        )


class Phrase(NamedTuple):
    """A line of text that starts at `x`."""

    x: float
    baseline: float
    text: str
    size: float
    face: Face


class Stamp(NamedTuple):
    """A picture in a square that is centred on `x` and `y`, on paper of the grey `ground`."""

    x: float
    y: float
    side: float
    image: ImageFile
    ground: float


Shape = Patches | Strokes | Outline | Loop | Disc | Letters | Phrase | Stamp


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
