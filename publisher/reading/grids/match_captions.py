"""Which grid a caption belongs to, where that is not simply the next one."""

from itertools import groupby

from publisher.reading.grids import headings
from publisher.reading.grids.blocks import Headed
from publisher.reading.grids.headings import ANSWER, EARLIER, NUMBERED, is_heading, number_in
from publisher.reading.grids.one_line import is_nearly_full
from publisher.reading.pieces import Caption


def settle(headed: list[Headed], last: list[Caption]) -> None:
    """Each drawing comes with the captions before it, and `last` are those after them all."""
    followers = [captions for captions, _ in headed[1:]] + [last]
    _give_names_back(headed, followers)
    _give_levels_back(headed, followers)
    _share_chapters(headed)


def _give_names_back(headed: list[Headed], followers: list[list[Caption]]) -> None:
    """Where names stand under their grids, a run of grids has one after it and none before."""
    for is_full, group in groupby(range(len(headed)), lambda n: is_nearly_full(headed[n][1])):
        run, numbers = list(group), list[int]()
        for n in run:
            number = _number_under(followers[n], is_full, is_alone=len(run) == 1)
            if number is None or (numbers and number != numbers[-1] + 1):
                return
            numbers.append(number)
        above = [c.text for c in headed[run[0]][0][-headings.NEAREST :] if is_heading(c.text)]
        if any(NUMBERED.search(text) or number_in(text) == numbers[0] - 1 for text in above):
            return
        for n in run:
            headed[n][0].append(followers[n].pop(0))


def _number_under(captions: list[Caption], is_full: bool, is_alone: bool) -> int | None:
    """A bare number under one grid, or on a printed page, may be anything."""
    if not captions:
        return None
    text, states_size = captions[0]
    if not is_heading(text) or (ANSWER.search(text) and not is_full):
        return None
    return number_in(text) if NUMBERED.search(text) or (states_size and not is_alone) else None


def _give_levels_back(headed: list[Headed], followers: list[list[Caption]]) -> None:
    """Where levels stand under their grids, the last puzzle has one after it and the first none."""
    is_level = headings.LEVEL_LINE.match
    after = [n for n, captions in enumerate(followers) if captions and is_level(captions[0].text)]
    if not headed or not after or any(is_level(caption.text) for caption in headed[0][0]):
        return
    is_full = [is_nearly_full(drawing) for _, drawing in headed]
    if all(is_full[after[-1] + 1 :]):
        for n in after:
            owner = n - 1 if n and is_full[n] else n
            headed[owner][1].labels += (followers[n].pop(0).text,)


def _share_chapters(headed: list[Headed]) -> None:
    """A heading such as "Easy" holds for the numbered puzzles below it, up to the next heading."""
    chapter: tuple[str, ...] = ()
    for captions, drawing in headed:
        texts = [c.text for c in captions if c.states_size and is_heading(c.text)]
        if not captions or (len(texts) == 1 and is_nearly_full(drawing)):
            continue
        if not texts or number_in(texts[-1]) is None:
            chapter = ()
        elif len(texts) == 1:
            drawing.labels += chapter
        else:
            chapter = () if ANSWER.search(texts[-2]) or EARLIER.search(texts[-2]) else (texts[-2],)
