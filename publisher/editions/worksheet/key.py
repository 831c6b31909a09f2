"""The teacher's key: each sheet's answers under its code and name, as close as stays legible."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil

from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Flow
from publisher.document.packing import READING, SLACK, Room, batched, cell_for, too_large
from publisher.document.picture import ANSWER_BORDER, Picture
from publisher.document.style import HouseStyle
from publisher.editions.selection import NumberedPuzzle
from publisher.editions.worksheet.practice import settled
from publisher.editions.worksheet.sheets import SAFE, PupilSheet, bounds
from publisher.settings.worksheet import WorksheetSettings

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


def answer_key(
    sheets: list[PupilSheet], settings: WorksheetSettings, title: str, style: HouseStyle
) -> tuple[Flow, list[Picture]]:
    """The pages, and the grids that they must hold."""
    everyone = len(sheets) > 1 and len({sheet.code for sheet in sheets}) == 1
    sheets = sheets[:1] if everyone else sheets
    frame = Frame.plain(*parse_paper(settings.paper), MARGIN)
    frame = replace(frame, inside=SIDE_MARGIN, outside=SIDE_MARGIN, bottom=15 * MM, safe=SAFE)
    room = Room(frame.area_width, frame.area_height, gap=ALLEY)
    across, in_line, cell = _fewest_pages(sheets, room, marked=bool(settings.practise))

    def answer(entry: NumberedPuzzle) -> Picture:
        picture = Picture.of_answer(entry.puzzle, entry.number, cell, style.grid(tint=False))
        framed = settled(entry.puzzle, settings.practise) if settings.practise else []
        return replace(picture, marks=dict.fromkeys(framed, "target"))

    answers = [list(map(answer, sheet.entries)) for sheet in sheets]
    blocks = [
        KeyBlock(sheet.name, sheet.code, everyone, list(batched(list(enumerate(own, 1)), in_line)))
        for sheet, own in zip(sheets, answers, strict=True)
    ]
    pictures = [picture for own in answers for picture in own]
    width = room.column(across) - SLACK
    spare = width - in_line * max(picture.width for picture in pictures)
    values = {
        "title": title,
        "rows": list(batched(blocks, across)),
        "block_width": width,
        "gap": min(ALLEY if across > 1 else 3 * ALLEY, spare / max(1, in_line - 1) - SLACK),
        "alley": ALLEY,
        "practise": settings.practise,
    }
    return Flow("worksheet/key.html", frame, values, restart=True), pictures


def _fewest_pages(sheets: list[PupilSheet], room: Room, marked: bool) -> tuple[int, int, float]:
    """How many pupils stand side by side, how many of a pupil's answers, and the cell."""
    columns, rows = bounds([board for sheet in sheets for board in sheet.boards])
    count = max(len(sheet.entries) for sheet in sheets)
    largest = LONE_CELL if len(sheets) == 1 else LARGEST_CELL
    acrosses = range(1, min(len(sheets), int(room.width / NARROWEST_BLOCK)) + 1)
    in_lines = [n for n in range(1, count + 1) if count % n == 0]
    options = []
    for across, in_line, most in product(acrosses, in_lines, (largest, *SMALLER_CELLS)):
        block = Room(room.column(across) - 0.1, 0.7 * room.height, gap=GAP, edge=ANSWER_BORDER)
        cell = min(most, cell_for((columns, rows), block, in_line, 1))
        if cell >= READING.smallest:
            height = count // in_line * (rows * cell + NUMBER) + NAME
            down = (room.height - HEADING) / height  # under 1, a block takes several pages
            pages = ceil(len(sheets) / across / (int(down) or down))
            cramped = marked and cell < MARKED_CELL  # a frame needs room round its symbol
            options.append(((cramped, pages, -round(cell), height), (across, in_line, cell)))
    if not options:
        raise too_large((columns, rows), room, READING)
    return min(options)[1]
