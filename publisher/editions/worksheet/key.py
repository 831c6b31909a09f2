"""The teacher's key: each sheet's answers under its code and name, on as few pages as will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import NamedTuple

from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Flow
from publisher.document.ornaments import Numeral
from publisher.document.packing import READING, SLACK, Room, batched, cell_for, too_large
from publisher.document.picture import ANSWER_BORDER, Picture
from publisher.document.shapes import Group, Member
from publisher.document.style import HouseStyle
from publisher.editions.worksheet.lettering import painted
from publisher.editions.worksheet.practice import marked_answer
from publisher.editions.worksheet.sheets import SAFE, PupilSheet, bounds
from publisher.settings.worksheet import WorksheetSettings

MARGIN, SIDE_MARGIN, FOOT_MARGIN = 13 * MM, 10 * MM, 15 * MM
GAP, ALLEY = 1.7 * MM, 6.5 * MM  # between one pupil's answers, and between pupils
NARROWEST_BLOCK = 55 * MM  # for a code and a name
ONE_LINE_BLOCK = 85 * MM  # with the class and the level beside them, and not below
HEADING, NOTE, NAME, LEVEL = 27, 17, 12, 10  # the heights that key.css gives them
NUMBER, ROW_GAP, WIDEST_ROW_GAP = 10, 6.5, 26
LARGEST_CELL, LESSON_CELL = 13 * MM, 4.4 * MM
MARKED_CELL = 4.4 * MM  # a frame needs room round its symbol


@dataclass(frozen=True)
class KeyBlock:
    """One sheet's answers. `lines` hold each with its number, and `answers` draws them all.

    `everyone` is true if the whole class has this sheet.
    """

    name: str
    class_name: str
    level: str
    code: str
    everyone: bool
    lines: list[Sequence[tuple[int, Picture]]]
    answers: Group


class KeyLayout(NamedTuple):
    across: int  # pupils side by side
    in_line: int  # answers side by side
    cell: float
    pages: int
    row_gap: float


def answer_key(
    sheets: list[PupilSheet],
    settings: WorksheetSettings,
    title: str,
    style: HouseStyle,
    lesson: Sequence[tuple[str, Picture]] = (),
) -> tuple[Flow, list[Picture]]:
    """The pages, and the grids that they must hold. `lesson` has the answers to its exercises."""
    everyone = len(sheets) > 1 and len({sheet.code for sheet in sheets}) == 1
    if everyone:
        classes = ", ".join(dict.fromkeys(s.class_name for s in sheets if s.class_name))
        sheets = [replace(sheets[0], class_name=classes)]
    frame = Frame(*parse_paper(settings.paper), MARGIN, FOOT_MARGIN, SIDE_MARGIN, SIDE_MARGIN, SAFE)
    room = Room(frame.area_width, frame.area_height, gap=ALLEY)
    lesson = [(letter, replace(answer, cell=LESSON_CELL)) for letter, answer in lesson]
    above = HEADING + (NOTE if settings.practise else 0.0)
    if lesson:
        above += ROW_GAP + NAME + NUMBER + max(answer.height for _, answer in lesson)
    layout = _layout(sheets, room, above, MARKED_CELL if settings.practise else READING.smallest)

    look, width = style.grid(tint=False), room.column(layout.across) - SLACK
    answers = [
        [
            replace(marked_answer(entry, layout.cell, look, settings.practise), caption_number=n)
            for n, entry in enumerate(sheet.entries, 1)
        ]
        for sheet in sheets
    ]
    pictures = [picture for own in answers for picture in own]
    spare = width - layout.in_line * max(picture.width for picture in pictures)
    gap = min(max(GAP, 0.8 * layout.cell), spare / max(1, layout.in_line - 1) - SLACK)

    def block(sheet: PupilSheet, own: list[Picture]) -> KeyBlock:
        levels = dict.fromkeys(style.words(f"levels.{e.puzzle.level}") for e in sheet.entries)
        lines = list(batched(list(enumerate(own, 1)), layout.in_line))
        drawn = _drawn(lines, gap)
        return KeyBlock(
            sheet.name, sheet.class_name, ", ".join(levels), sheet.code, everyone, lines, drawn
        )

    values = {
        "title": title,
        "rows": list(batched(list(map(block, sheets, answers)), layout.across)),
        "block_width": width,
        "gap": gap,
        "alley": ALLEY,
        "stacked": room.column(layout.across) < ONE_LINE_BLOCK,
        "row_gap": layout.row_gap,
        "practise": settings.practise,
        "lesson": lesson,
        "painted": partial(painted, style.fonts),
    }
    return Flow("worksheet/key.html", frame, values, restart=True), pictures


def _drawn(lines: list[Sequence[tuple[int, Picture]]], gap: float) -> Group:
    """As one drawing, which is several times quicker to typeset than a box for each."""
    pictures = [picture for line in lines for _, picture in line]
    width, height = max(p.width for p in pictures), max(p.height for p in pictures) + NUMBER
    members = []
    for up, line in enumerate(reversed(lines), 1):
        for across, (number, picture) in enumerate(line):
            left, top = across * (width + gap), up * height - NUMBER
            members.append(Member(Numeral(number, 7, picture.style.font), left, top + 2))
            members.append(Member(picture, left, top - picture.height))
    return Group(len(lines[0]) * (width + gap) - gap, len(lines) * height, members)


def _layout(sheets: list[PupilSheet], room: Room, above: float, least: float) -> KeyLayout:
    """The fewest pages, and on those the largest cell."""
    layouts = list(_layouts(sheets, room, above))
    if not layouts:
        raise too_large(bounds([board for s in sheets for board in s.boards]), room, READING)
    return min(layouts, key=lambda each: (each.cell < least, each.pages, -each.cell, -each.in_line))


def _layouts(sheets: list[PupilSheet], room: Room, above: float) -> Iterator[KeyLayout]:
    shape = bounds([board for sheet in sheets for board in sheet.boards])
    count = max(len(sheet.entries) for sheet in sheets)
    for across in range(1, max(1, min(len(sheets), int(room.width / NARROWEST_BLOCK))) + 1):
        rows = ceil(len(sheets) / across)
        block = Room(room.column(across) - 0.1, room.height, gap=GAP, edge=ANSWER_BORDER)
        head = NAME + (LEVEL if room.column(across) < ONE_LINE_BLOCK else 0)
        for in_line in (n for n in range(1, count + 1) if count % n == 0):
            cell = min(cell_for(shape, block, in_line, 1), LARGEST_CELL)
            while cell >= READING.smallest:
                line = NUMBER + shape[1] * cell + ANSWER_BORDER
                height = ROW_GAP + head + count // in_line * line + 0.5
                first, later = int((room.height - above) / height), int(room.height / height)
                if first:
                    pages = 1 + ceil(max(0, rows - first) / later)
                    spare = (room.height - above) / min(rows, first) - height
                    if pages > 1:
                        spare = min(
                            spare, room.height / ceil((rows - first) / (pages - 1)) - height
                        )
                    yield KeyLayout(
                        across, in_line, cell, pages, min(ROW_GAP + spare, WIDEST_ROW_GAP)
                    )
                cell -= 0.05 * MM
