"""A document: what an edition plans, and a writer turns into PDF or PNG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from publisher.document.measures import Box, Frame
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError

MAX_PUZZLES = 10_000


@dataclass(frozen=True)
class Pages:
    """Planned pages. The template gets some of `items` as `name`, and gives each `each` pages."""

    template: str
    frame: Frame
    items: Sequence[Any]
    values: Mapping[str, Any] = field(default_factory=dict)
    name: str = "pages"
    each: int = 1


@dataclass(frozen=True)
class Flow:
    """Text that takes as many pages as it needs. `restart` numbers them from 1.

    A long list goes in `items`. The template gets `at_once` of them as `name`, on a new page.
    """

    template: str
    frame: Frame
    values: Mapping[str, Any] = field(default_factory=dict)
    items: Sequence[Any] = ()
    name: str = "items"
    at_once: int = 100
    restart: bool = False


@dataclass(frozen=True)
class ReadyPages:
    """Every page of a PDF, shrunk into the frame's type area if need be. `name` is for messages."""

    pdf: bytes
    frame: Frame
    name: str = "The PDF"


# A picture as a run is a page of its own size.
Run = Pages | Flow | ReadyPages | Picture


@dataclass(frozen=True)
class PdfOptions:
    """`title` None leaves out all metadata. Only a `tagged` file has links and bookmarks."""

    title: str | None = None
    lang: str = "en"
    grey: bool = False
    booklet: bool = False
    author: str = ""
    version: str = "1.6"
    tagged: bool = False  # for screen readers, as PDF/UA-1; it needs a title


@dataclass(frozen=True)
class Document:
    """`expected` are the grids that must be in the file, whatever the templates do."""

    runs: Sequence[Run]
    style: HouseStyle
    options: PdfOptions = PdfOptions()
    expected: Sequence[Picture] = ()

    @classmethod
    def of_picture(cls, picture: Picture, style: HouseStyle) -> Self:
        return cls([picture], style, PdfOptions(grey=True), [picture])


class MeasuredPage(Protocol):
    """`anchors` holds the box of each element with an id."""

    @property
    def anchors(self) -> Mapping[str, Box]: ...
    @property
    def bookmarks(self) -> Sequence[str]: ...


class Measure(Protocol):
    """Typesets a run, for an edition that must know its length or the size of an element."""

    def __call__(
        self, run: Run, style: HouseStyle, first_page: int = 1
    ) -> Sequence[MeasuredPage]: ...


def refuse_too_many(count: int) -> None:
    if count > MAX_PUZZLES:
        raise BitpressError(
            f"That is {count:,} puzzles; one PDF holds {MAX_PUZZLES:,} at the most. Ask for fewer."
        )
