"""A document's runs, typeset in parts: WeasyPrint holds a whole part in memory."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from publisher.document.measures import Box
from publisher.document.model import Document, Flow, Pages, ReadyPages, Run
from publisher.document.packing import batched
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.progress import Progress
from publisher.writing.page import Page, Placed, Purpose
from publisher.writing.ready import ready_pages
from publisher.writing.typeset import can_print as can_print
from publisher.writing.typeset import typeset

PAGES_A_PART = 50
PLANNED_AT_ONCE = 1000  # if so many of them repeat that what is left is one part


def measure(run: Run, style: HouseStyle, first_page: int = 1) -> list[Page]:
    """The `Measure` that editions are given. What it lays out is kept, to be printed."""
    return all_pages(Document([run], style), "measure", first_page=first_page)


def page_count(document: Document) -> int:
    count = 0
    for run in document.runs:
        if isinstance(run, Pages):
            count += len(run.items) * run.each
        else:
            count += len(measure(run, document.style, count + 1))
    return count


def all_pages(
    document: Document, purpose: Purpose, progress: Progress | None = None, first_page: int = 1
) -> list[Page]:
    parts, pages = list(_parts(document.runs, PLANNED_AT_ONCE)), list[Page]()
    for run, opens in progress(parts, len(parts), "Setting pages") if progress else parts:
        pages += _set(run, opens, document.style, first_page + len(pages), purpose)
    return pages


def chosen_pages(document: Document, numbers: Collection[int]) -> list[Page]:
    """Of the other pages, only the flowing text before these is typeset."""
    pages: dict[int, Page] = {}
    count = 0
    for run, opens in _parts(document.runs, pages_at_once=1):
        if count >= max(numbers):
            break
        if isinstance(run, Pages) and not any(count < n <= count + run.each for n in numbers):
            count += run.each
        else:
            part = _set(run, opens, document.style, count + 1, "measure")
            if any(count < n <= count + len(part) for n in numbers):
                part = _set(run, opens, document.style, count + 1, "print")
            pages |= enumerate(part, count + 1)
            count = max(pages)
    if absent := set(numbers) - pages.keys():
        last = page_count(document)
        raise BitpressError(f"There is no page {min(absent)}. Choose from 1 to {last}.")
    return [pages[number] for number in sorted(set(numbers))]


def _parts(runs: Iterable[Run], pages_at_once: int) -> Iterator[tuple[Run, bool]]:
    """Short runs, and whether each opens the run that it was cut from."""
    for run in runs:
        if isinstance(run, Picture | ReadyPages) or (isinstance(run, Flow) and not run.items):
            yield run, True
        else:
            size = run.at_once if isinstance(run, Flow) else pages_at_once
            for index, items in enumerate(batched(run.items, size)):
                yield replace(run, items=items), index == 0


def _set(run: Run, opens: bool, style: HouseStyle, number: int, purpose: Purpose) -> list[Page]:
    if isinstance(run, Picture):
        return [Page(run.width, run.height, placed=[Placed(run, Box(0, 0, run.width, run.height))])]
    if isinstance(run, ReadyPages):
        return ready_pages(run, number)
    values = {run.name: run.items, "opens": opens, **run.values}
    if isinstance(run, Flow):
        first = 1 if run.restart else number
        return typeset(run.template, run.frame, values, style, first, purpose) or []
    planned, most = len(run.items) * run.each, PAGES_A_PART * run.each
    pages = typeset(run.template, run.frame, values, style, number, purpose, planned, most)
    if pages is None:
        pages = []
        for part, is_first in _parts([run], PAGES_A_PART):
            pages += _set(part, opens and is_first, style, number + len(pages), purpose)
    if len(pages) != planned:
        raise BitpressError(
            f"{run.template} gives {len(pages)} pages where {planned} are planned. Mend it."
        )
    return pages
