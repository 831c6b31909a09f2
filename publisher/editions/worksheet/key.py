"""The teacher's key: each sheet's answers under its code and name, as close as stays legible."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil

from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.packing import READING, Room, batched, too_large
from publisher.document.picture import ANSWER_BORDER, Picture, Style
from publisher.editions.worksheet.practice import settled
from publisher.editions.worksheet.sheets import SAFE, PupilSheet, bounds
from publisher.settings.worksheet import WorksheetSettings
from publisher.writing.typeset import Part, Typesetter

MARGIN, SIDE_MARGIN = 13 * MM, 10 * MM
GAP, ALLEY = 1.7 * MM, 6.5 * MM  # between one pupil's answers, and between pupils
NARROWEST_BLOCK = 40 * MM  # for a name
HEADING, NAME, NUMBER = 10 * MM, 6.5 * MM, 4.3 * MM  # about the heights that key.css gives them
LARGEST_CELL, MARKED_CELL, LONE_CELL = 5 * MM, 4.4 * MM, 6.5 * MM
SMALLER_CELLS = MARKED_CELL, READING.preferred, READING.smallest  # if they save a page


@dataclass(frozen=True)
class KeyBlock:
    """`lines` hold each answer with its number on the sheet. `everyone` has this one sheet."""

    name: str
    code: str
    everyone: bool
    lines: list[Sequence[tuple[int, Picture]]]


def set_key(
    sheets: list[PupilSheet], worksheet: WorksheetSettings, title: str, setter: Typesetter
) -> tuple[Part, list[Picture]]:
    """The pages, and the grids that they must hold."""
    everyone = len(sheets) > 1 and len({sheet.code for sheet in sheets}) == 1
    sheets = sheets[:1] if everyone else sheets
    frame = Frame.plain(*parse_paper(worksheet.paper), MARGIN)
    frame = replace(frame, inside=SIDE_MARGIN, outside=SIDE_MARGIN, bottom=15 * MM, safe=SAFE)
    across, in_line, cell = _fit(sheets, frame, marked=bool(worksheet.practise))

    def answer(sheet: PupilSheet, index: int) -> Picture:
        number, puzzle, symbols = sheet.entries[index]
        picture = Picture.of_answer(puzzle, number, cell, Style(symbols, tint=False))
        framed = settled(puzzle, worksheet.practise) if worksheet.practise else []
        return replace(picture, marks=dict.fromkeys(framed, "target"))

    answers = [[answer(sheet, n) for n in range(len(sheet.entries))] for sheet in sheets]
    blocks = [
        KeyBlock(sheet.name, sheet.code, everyone, list(batched(list(enumerate(own, 1)), in_line)))
        for sheet, own in zip(sheets, answers, strict=True)
    ]
    width = _share(frame.area_width, across, ALLEY)
    widest = max(picture.width for own in answers for picture in own)
    part = setter.set(
        "worksheet/key.html",
        frame,
        title=title,
        rows=list(batched(blocks, across)),
        block_width=width,
        gap=min(
            ALLEY if across > 1 else 3 * ALLEY,
            (width - in_line * widest) / max(1, in_line - 1) - 0.01,
        ),
        alley=ALLEY,
        practise=worksheet.practise,
    )
    return part, [picture for own in answers for picture in own]


def _share(width: float, count: int, gap: float) -> float:
    return (width - (count - 1) * gap) / count - 0.01


def _fit(sheets: list[PupilSheet], frame: Frame, marked: bool) -> tuple[int, int, float]:
    """Pupils side by side, answers side by side and the cell, for the fewest pages."""
    columns, rows = bounds([board for sheet in sheets for board in sheet.boards])
    count = max(len(sheet.entries) for sheet in sheets)
    largest = LONE_CELL if len(sheets) == 1 else LARGEST_CELL
    acrosses = range(1, min(len(sheets), int(frame.area_width / NARROWEST_BLOCK)) + 1)
    in_lines = [n for n in range(1, count + 1) if count % n == 0]
    options = []
    for across, in_line, most in product(acrosses, in_lines, (largest, *SMALLER_CELLS)):
        width = _share(_share(frame.area_width, across, ALLEY), in_line, GAP)
        cell = min(most, (width - ANSWER_BORDER) / columns, 0.7 * frame.area_height / rows)
        if cell >= READING.smallest:
            height = count // in_line * (rows * cell + NUMBER) + NAME
            down = (frame.area_height - HEADING) / height  # under 1, a block takes several pages
            pages = ceil(len(sheets) / across / (int(down) or down))
            cramped = marked and cell < MARKED_CELL  # a frame needs room round its symbol
            options.append(((cramped, pages, -round(cell), height), (across, in_line, cell)))
    if not options:
        room = Room(frame.area_width, frame.area_height, 0, 0, 0, 0)
        raise too_large((columns, rows), room, READING)
    return min(options)[1]
