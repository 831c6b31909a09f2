"""The one route to PDF: pages are typeset, painted, merged and proofed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from publisher.document.model import Document, PdfOptions
from publisher.document.picture import Picture
from publisher.errors import BitpressError
from publisher.progress import Progress
from publisher.writing.manifest import Extras, beside, manifest
from publisher.writing.merge import Finish, Merger, booklet_sides
from publisher.writing.page import Page
from publisher.writing.proof import Printed, proof
from publisher.writing.runs import all_pages, chosen_pages


@dataclass(frozen=True)
class Proofed:
    pdf: bytes
    pages: int
    grids: list[Printed]

    def files(
        self, path: Path, seed: int | None = None, each: Extras | None = None, **more: object
    ) -> dict[Path, bytes]:
        """The PDF and its manifest."""
        listed = manifest(self.grids, seed, each, **more)
        return {path: self.pdf} | ({beside(path, "manifest.json"): listed} if listed else {})


def to_pdf(
    document: Document, progress: Progress | None = None, finish: Finish | None = None
) -> Proofed:
    """`finish` may change the merged file before it is saved and proofed."""
    options = document.options
    pages = all_pages(document, "tag" if options.tagged else "print", progress)
    _refuse_absent(document.expected, pages)
    pdf = Merger(pages, options, document.style.words).pdf(finish=finish)
    return _proofed(pdf, pages, options.booklet)


def to_pdfs(document: Document, progress: Progress | None = None) -> list[Proofed]:
    """A file for each page."""
    pages = all_pages(document, "print", progress)
    _refuse_absent(document.expected, pages)
    merger = Merger(pages, _loose(document.options), document.style.words)
    return [_proofed(merger.pdf([index]), [page]) for index, page in enumerate(pages)]


def pages_to_pdf(document: Document, numbers: Collection[int]) -> Proofed:
    """These pages alone, in the document's order."""
    pages = chosen_pages(document, numbers)
    return _proofed(Merger(pages, _loose(document.options), document.style.words).pdf(), pages)


def _loose(options: PdfOptions) -> PdfOptions:
    return replace(options, booklet=False, tagged=False)


def _refuse_absent(expected: Iterable[Picture], pages: Sequence[Page]) -> None:
    drawings = (each.drawing for page in pages for each in page.placed)
    present = {(each.role, each.number) for each in drawings if isinstance(each, Picture)}
    for picture in expected:
        if (picture.role, picture.number) not in present:
            raise BitpressError(
                f"The layout leaves out {picture.role} {picture.number}. "
                "Its template must call box() for every grid."
            )


def _proofed(pdf: bytes, pages: Sequence[Page], booklet: bool = False) -> Proofed:
    sides = booklet_sides(len(pages)) if booklet else [(n,) for n in range(1, len(pages) + 1)]
    places = {n: (side, half) for side, held in enumerate(sides, 1) for half, n in enumerate(held)}
    grids = []
    for number, page in enumerate(pages, 1):
        side, half = places[number]
        for drawing, box, _ in page.placed:
            if isinstance(drawing, Picture):
                outline = drawing.outline.moved(box.left + half * page.width, box.bottom)
                grids.append(Printed(drawing, side, outline))
    proof(pdf, grids, [page.margin for page in pages[: len(sides)]])
    return Proofed(pdf, len(sides), grids)
