"""Which grid a caption belongs to, where that is not simply the next one."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from publisher.reading.grids import headings
from publisher.reading.grids.blocks import Headed
from publisher.reading.grids.headings import ANSWER, EARLIER, NUMBERED, is_heading, number_in
from publisher.reading.grids.marks import is_nearly_full
from publisher.reading.pieces import CaptionLine, RawGrid

Gaps = list[list[CaptionLine]]  # the captions before each grid, and those after the last


def with_own_captions(grids: list[RawGrid], gaps: Gaps) -> list[Headed]:
    if not any(gaps):
        return list(zip(gaps, grids, strict=False))
    grids, gaps = _with_levels_under(grids, _with_names_under(grids, gaps))
    return list(_with_chapters(zip(gaps, grids, strict=False)))


def _with_names_under(grids: list[RawGrid], gaps: Gaps) -> Gaps:
    """Names stand under their grids if each grid has one after it, and the first none before."""
    moved = list(gaps)
    for is_full, group in groupby(range(len(grids)), lambda n: is_nearly_full(grids[n])):
        run, numbers = list(group), list[int]()
        for n in run:
            number = _number_under(moved[n + 1], is_full, is_alone=len(run) == 1)
            if number is None or (numbers and number != numbers[-1] + 1):
                return moved
            numbers.append(number)
        above = [c.text for c in moved[run[0]][-headings.NEAREST :] if is_heading(c.text)]
        if any(NUMBERED.search(text) or number_in(text) == numbers[0] - 1 for text in above):
            return moved
        for n in run:
            moved[n], moved[n + 1] = [*moved[n], moved[n + 1][0]], moved[n + 1][1:]
    return moved


def _number_under(captions: list[CaptionLine], is_full: bool, is_alone: bool) -> int | None:
    """A bare number under one grid, or on a printed page, may be anything."""
    if not captions:
        return None
    text, states_size, _ = captions[0]
    if not is_heading(text) or (ANSWER.search(text) and not is_full):
        return None
    return number_in(text) if NUMBERED.search(text) or (states_size and not is_alone) else None


def _with_levels_under(grids: list[RawGrid], gaps: Gaps) -> tuple[list[RawGrid], Gaps]:
    """Levels stand under their grids if one follows the last puzzle and none heads the first."""
    is_level = headings.LEVEL_LINE.match
    after = [n for n, captions in enumerate(gaps[1:]) if captions and is_level(captions[0].text)]
    if not after or any(is_level(caption.text) for caption in gaps[0]):
        return grids, gaps
    labelled, rest = list(grids), list(gaps)
    if all(map(is_nearly_full, grids[after[-1] + 1 :])):
        for n in after:
            owner = n - 1 if n and is_nearly_full(grids[n]) else n
            level, *rest[n + 1] = gaps[n + 1]
            labelled[owner] = labelled[owner]._replace(labels=(*labelled[owner].labels, level.text))
    return labelled, rest


def _with_chapters(headed: Iterable[Headed]) -> Iterator[Headed]:
    """A heading such as "Easy" holds for the numbered puzzles below it, up to the next heading."""
    chapter: tuple[str, ...] = ()
    for captions, grid in headed:
        texts = [c.text for c in captions if c.states_size and is_heading(c.text)]
        if captions and not (len(texts) == 1 and is_nearly_full(grid)):
            if not texts or number_in(texts[-1]) is None:
                chapter = ()
            elif len(texts) == 1:
                grid = grid._replace(labels=grid.labels + chapter)
            else:
                is_key = ANSWER.search(texts[-2]) or EARLIER.search(texts[-2])
                chapter = () if is_key else (texts[-2],)
        yield captions, grid
