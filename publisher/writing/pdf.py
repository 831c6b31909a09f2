"""The one route to PDF: set parts are painted, merged and proofed, and only then named."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from publisher.document.measures import Box
from publisher.document.model import MAX_PUZZLES as MAX_PUZZLES
from publisher.document.model import Document
from publisher.document.model import refuse_too_many as refuse_too_many
from publisher.document.picture import Picture
from publisher.errors import BitpressError
from publisher.writing.manifest import beside, manifest
from publisher.writing.merge import PdfOptions, booklet_sides, merge
from publisher.writing.proof import Printed, proof
from publisher.writing.runs import Progress, all_parts, chosen_parts
from publisher.writing.typeset import Part


@dataclass(frozen=True)
class Proofed:
    pdf: bytes
    pages: int
    grids: list[Printed]

    def files(self, path: Path, seed: int | None = None, **more: object) -> dict[Path, bytes]:
        """The PDF and its manifest, for `write_files`."""
        listed = manifest(self.grids, seed, **more)
        return {path: self.pdf} | ({beside(path, "manifest.json"): listed} if listed else {})


def to_pdf(document: Document, progress: Progress | None = None) -> Proofed:
    parts = list(all_parts(document, progress))
    return run_press(parts, document.options, document.expected)


def pages_to_pdf(document: Document, pages: Collection[int]) -> Proofed:
    """These pages alone, in the document's order, with no links and not paired for a booklet."""
    options = replace(document.options, links=False, booklet=False)
    return run_press(list(chosen_parts(document, pages)), options)


def run_press(parts: list[Part], options: PdfOptions, expected: Iterable[Picture] = ()) -> Proofed:
    """`expected` are the pictures that must be in the file, whatever the templates did."""
    pages = [page for part in parts for page in part.pages]
    margins = [p.frame.safe and p.frame.safe + p.frame.bleed for p in parts for _ in p.pages]
    lands = {number: (number, 0.0) for number in range(1, len(pages) + 1)}
    if options.booklet:
        sides = booklet_sides(len(pages))
        for side, (left, right) in enumerate(sides, 1):
            lands |= {left: (side, 0.0), right: (side, pages[0].width)}
        margins = margins[: len(sides)]

    grids = []
    for number, page in enumerate(pages, 1):
        side, shift = lands[number]
        for drawing, box in page.placed:
            if isinstance(drawing, Picture):
                outline: Box = drawing.outline.moved(box.left + shift, box.bottom)
                grids.append(Printed(drawing, side, outline))
    present = {(printed.picture.role, printed.picture.number) for printed in grids}
    for picture in expected:
        if (picture.role, picture.number) not in present:
            raise BitpressError(
                f"The layout leaves out {picture.role} {picture.number}. "
                "Its template must call box() for every grid."
            )
    pdf = merge(parts, options)
    proof(pdf, grids, margins)
    return Proofed(pdf, len(margins), grids)
