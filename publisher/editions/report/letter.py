"""The letter to a reader who says that a printed puzzle is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from math import inf

from publisher.checking import phrases
from publisher.checking.attempt import Attempt
from publisher.checking.phrases import Voice, phrase
from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Document, Flow, PdfOptions
from publisher.document.packing import Room, cell_for
from publisher.document.picture import Mark, Picture
from publisher.document.style import HouseStyle
from publisher.editions.report.marked import MarkedPicture
from publisher.editions.series.wording import long_date
from publisher.language.catalogue import capitalised
from publisher.language.sentences import explain
from publisher.logic.grid import EMPTY, Grid, Sign, Square
from publisher.logic.puzzle import Puzzle

MARGIN, ALLEY, ROW_NUMBERS = 22 * MM, 8 * MM, 5 * MM
LARGEST_CELL, LARGEST_GRID, SMALLEST_CELL = 8 * MM, 64 * MM, 4 * MM


def letter(
    puzzle: Puzzle,
    number: int,
    attempt: Attempt,
    style: HouseStyle,
    title: str,
    day: date | None,
    paper: str,
) -> Document:
    words, voice = style.words, Voice(style.words, to_author=True)
    frame = Frame.plain(*parse_paper(paper), MARGIN)
    cell = _cell(puzzle.grid, frame)
    step = None
    if attempt.position and attempt.step:
        picture = Picture.of_step(attempt.position, attempt.step, cell, style.grid())
        step = {
            "picture": replace(picture, givens=puzzle.grid),
            "text": explain(attempt.step, attempt.position, puzzle.rules, words),
        }
    heading = words("letter.title", puzzle=words("puzzle.numbered", number=number))
    values = {
        "kicker": " · ".join(filter(None, [title, long_date(day, words) if day else ""])),
        "heading": heading,
        "sender": title,
        "outcome": attempt.outcome,
        "verdict": " ".join(_verdict(puzzle, attempt, voice)),
        "slips": list(_slips(puzzle.grid, attempt, voice)),
        "figures": list(_figures(puzzle, attempt, cell, style)),
        "step": step,
    }
    options = PdfOptions(heading, words.lang, tagged=True)
    return Document([Flow("report/letter.html", frame, values)], style, options)


def _cell(grid: Grid, frame: Frame) -> float:
    """Two grids stand side by side, unless their cells would be too small to read."""
    room, shape = Room(frame.area_width, inf, gap=ALLEY, edge=ROW_NUMBERS), (grid.width, 1)
    usual = min(LARGEST_CELL, LARGEST_GRID / max(grid.width, grid.height))
    beside = min(usual, cell_for(shape, room, 2, 1))
    return min(max(beside, SMALLEST_CELL), cell_for(shape, room, 1, 1))


def _verdict(puzzle: Puzzle, attempt: Attempt, voice: Voice) -> Iterator[str]:
    count, where = len(attempt.squares), voice.say(phrases.squares(attempt.squares))
    yield voice.words(f"letter.verdict.{attempt.outcome}", count=count, squares=where)
    if breach := attempt.breach:
        how = phrases.broken(breach, puzzle.rules, len(attempt.grid.text(breach.line)))
        yield voice.words("letter.breaks", how=voice.say(how))


def _slips(printed: Grid, attempt: Attempt, voice: Voice) -> Iterator[str]:
    """A line for each given or sign that was copied wrongly."""
    if attempt.outcome != "miscopied":
        return
    words = voice.words

    def slip(place: phrases.KeyedText, ours: str | None, theirs: str | None) -> str:
        ours, theirs = (held or words("letter.nothing") for held in (ours, theirs))
        return capitalised(words("letter.slip", place=voice.say(place), ours=ours, theirs=theirs))

    for at in attempt.squares:
        names = (None if g[at] == EMPTY else words.name(g[at]) for g in (printed, attempt.grid))
        yield slip(phrases.square(at), *names)
    for sign in {each[:4]: each for each in attempt.signs}.values():
        marks = (phrases.mark_between(grid, sign) for grid in (printed, attempt.grid))
        yield slip(phrase("sign_place", between=phrases.between(sign)), *marks)


def _figures(
    puzzle: Puzzle, attempt: Attempt, cell: float, style: HouseStyle
) -> Iterator[tuple[str, Picture]]:
    """Each with the key of its caption."""
    marks: dict[Square, Mark] = dict.fromkeys(attempt.squares, "target")
    signs: dict[Sign, Mark] = dict.fromkeys(attempt.signs, "target")

    def picture(grid: Grid) -> Picture:
        return MarkedPicture(
            grid, cell, style.grid(), puzzle.grid, marks, labels=True, sign_marks=signs
        )

    if attempt.outcome != "other-puzzle":
        yield "yours", picture(attempt.grid)
    if attempt.outcome in ("miscopied", "other-puzzle", "right"):
        yield "printed", picture(puzzle.grid)
    if attempt.outcome in ("astray", "other-puzzle", "unfinished"):
        yield "solution", picture(puzzle.answer)
