"""A document's runs, typeset in parts: WeasyPrint holds a whole part in memory."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

import pikepdf

from publisher.document.measures import Box, Frame
from publisher.document.model import Document, Flow, Pages, Run
from publisher.document.packing import batched
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.writing.paint import Placed
from publisher.writing.typeset import Page, Part, typeset

PAGES_A_PART = 50

Progress = Callable[[Iterable[Any], int | None, str], Iterable[Any]]


def measure(run: Run, style: HouseStyle, first_page: int = 1) -> list[Page]:
    """The `Measure` that editions are given. What it typesets is not typeset again."""
    return [page for part in _parts([run], style, first_page) for page in part.pages]


def page_count(document: Document) -> int:
    count = 0
    for run in document.runs:
        if isinstance(run, Pages):
            count += len(run.items) * run.each
        else:
            count += len(measure(run, document.style, count + 1))
    return count


def all_parts(document: Document, progress: Progress | None = None) -> Iterator[Part]:
    return _parts(document.runs, document.style, 1, progress)


def chosen_parts(document: Document, pages: Collection[int]) -> Iterator[Part]:
    """A part for each of these pages. Of the other pages, only flowing text is typeset."""
    wanted, number = sorted(set(pages)), 1
    for run, opens in _pieces(document.runs, pages_at_once=1):
        if not wanted:
            return
        if isinstance(run, Pages) and number + run.each <= wanted[0]:
            number += run.each
            continue
        part = _part(run, opens, document.style, number)
        for index in range(len(part.pages)):
            if wanted[:1] == [number + index]:
                wanted.pop(0)
                yield _one_page(part, index)
        number += len(part.pages)
    if wanted:
        raise BitpressError(f"There is no page {wanted[0]}. Choose from 1 to {number - 1}.")


def _parts(
    runs: Iterable[Run], style: HouseStyle, number: int, progress: Progress | None = None
) -> Iterator[Part]:
    pieces = list(_pieces(runs, PAGES_A_PART))
    for run, opens in progress(pieces, len(pieces), "Setting pages") if progress else pieces:
        part = _part(run, opens, style, number)
        number += len(part.pages)
        yield part


def _pieces(runs: Iterable[Run], pages_at_once: int) -> Iterator[tuple[Run, bool]]:
    """Short runs, and whether each opens the run that it was cut from."""
    for run in runs:
        if isinstance(run, Picture) or (isinstance(run, Flow) and not run.items):
            yield run, True
        else:
            size = run.at_once if isinstance(run, Flow) else pages_at_once
            for index, items in enumerate(batched(run.items, size)):
                yield replace(run, items=items), index == 0


def _part(run: Run, opens: bool, style: HouseStyle, number: int) -> Part:
    if isinstance(run, Picture):
        return picture_part(run)
    values = {run.name: run.items, "opens": opens, **run.values}
    first_page = 1 if isinstance(run, Flow) and run.restart else number
    part = typeset(run.template, run.frame, values, style, first_page)
    if isinstance(run, Pages) and len(part.pages) != (planned := len(run.items) * run.each):
        raise BitpressError(
            f"{run.template} gives {len(part.pages)} pages where {planned} are planned. Mend it."
        )
    return part


def picture_part(picture: Picture) -> Part:
    """There is no text to set, so a blank page takes the place of WeasyPrint's."""
    width, height, blank = picture.width, picture.height, BytesIO()
    with pikepdf.new() as pdf:
        pdf.add_blank_page(page_size=(width, height))
        pdf.save(blank)
    page = Page(width, height, {}, [], [], [Placed(picture, Box(0, 0, width, height))])
    return Part(blank.getvalue(), [page], Frame.plain(width, height, 0), frozenset())


def _one_page(part: Part, index: int) -> Part:
    file = BytesIO()
    with pikepdf.open(BytesIO(part.pdf)) as pdf:
        del pdf.pages[index + 1 :], pdf.pages[:index]
        pdf.save(file)
    return replace(part, pdf=file.getvalue(), pages=[part.pages[index]])
