"""Headers and footers, which say nothing of the puzzles. A browser's show the file's path."""

import re
from collections import Counter

from publisher.reading.grids.arrange import TextRun, lines_of, middle
from publisher.reading.grids.headings import ANSWER, NUMBERED
from publisher.reading.grids.page import PageContent

MARGIN = 0.12  # of the page's height
CLOSE = 28.0  # points: a bare number this near to a grid is its caption

_ADDRESS = re.compile(r"\b[a-z]+://|about:blank|\b[A-Z]:\\|(?:^|\s)/\w+/\w")
_PAGE_NUMBER = re.compile(
    r"(?i)(?:page|pagina|seite|p[áa]gina|blad) \d+(?: ?(?:/|of|van|von|sur|de) ?\d+)?"
    r"|[2-9]\d*/\d+|1/[1-9]\d{0,2}|\d+ (?:of|van|von|sur|de) \d+|- \d+ -"
)
_DATE_AND_TIME = re.compile(r"\d+[-./]\d+[-./]\d+,? \d+:\d\d")
_A_LEVEL = re.compile(r"(?i)\b(?:easy|medium|hard|expert)\b")


def remove(pages: list[PageContent]) -> None:
    outer = [(page, line) for page in pages for line in _outer_lines(page)]
    repeats = Counter(_key(line) for _, line in outer)
    folios = {_key(line) for page, line in outer if _is_folio(line, page)}  # and so on every page
    for page, line in outer:
        is_running = repeats[_key(line)] > 1 and _is_running(line, page)
        if is_running or _key(line) in folios or _is_printed_by_a_program(line):
            page.words = [run for run in page.words if run not in line]


def _outer_lines(page: PageContent) -> list[list[TextRun]]:
    lines = lines_of(page.words)
    top = [line for line in lines[:1] if line[0].bottom < MARGIN * page.height]
    return top + [line for line in lines[-1:] if line[0].top > (1 - MARGIN) * page.height]


def _key(line: list[TextRun]) -> tuple[int, str]:
    return round(line[0].top), re.sub(r"\d+", "#", " ".join(run.text for run in line))


def _is_printed_by_a_program(line: list[TextRun]) -> bool:
    """`31/12/26, 14:05   My puzzles` above, and `file:///home/ann/puzzles.html   1/2` below."""
    return any(
        _ADDRESS.search(run.text)
        or _DATE_AND_TIME.match(run.text)
        or _PAGE_NUMBER.fullmatch(run.text)
        for run in line
    )


def _is_folio(line: list[TextRun], page: PageContent) -> bool:
    """The page's own number, with nothing beside it."""
    is_own = [run.text for run in line] == [page.place.split()[-1]]
    return is_own and not _is_close_to_a_grid(line, page)


def _is_running(line: list[TextRun], page: PageContent) -> bool:
    """Whether a repeated line is a header. "Puzzle 3" and "Solutions" repeat, but are not."""
    text = " ".join(run.text for run in line)
    if NUMBERED.search(text) or ANSWER.search(text) or _A_LEVEL.search(text):
        return False
    has_number = re.search(r"\d", text) and not re.search(r"[a-z]\d", text)
    if has_number and _is_close_to_a_grid(line, page):
        return False  # "Rätsel 3" is a heading, where "Sheet1" is a spreadsheet's header
    is_words = re.search(r"[^\W\d_]{3}", text) and not re.search(r"[01.]{4}", text)
    return bool(is_words) or (text.isdigit() and len(text) < 4)


def _is_close_to_a_grid(line: list[TextRun], page: PageContent) -> bool:
    _, y = middle(line[0])
    return any(patch.top - CLOSE < y < patch.bottom + CLOSE for patch in page.patches)
