"""A course's page for the teacher: each week's step, what to look for, and a grid for marks."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Document, Flow
from publisher.document.packing import batched
from publisher.document.style import HouseStyle
from publisher.editions.worksheet.class_set import pdf_options
from publisher.editions.worksheet.course import Week
from publisher.language.catalogue import Words
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import WorksheetSettings

MARGIN = 13 * MM
NAMES_SHARE, NARROWEST_WEEK = 0.28, 14  # of the width; points
SPARE_ROWS, USUAL_CLASS = 2, 28  # rows for late pupils; rows if the class's size is not known
LOWEST_ROW, HIGHEST_ROW = 12, 22
# As teacher.css sets them: all that is not a row, and the measures of the table of steps.
HEADINGS, STEP_COLUMNS, TYPE_SIZE, LEADING, PADDING = 108, 150, 9, 11.5, 6


class Stage(NamedTuple):
    """Some weeks on one step."""

    weeks: str
    step: str
    look_for: str


def teacher_page(
    weeks: Sequence[Week], pupils: Sequence[Pupil], settings: WorksheetSettings, style: HouseStyle
) -> Document:
    words, frame = style.words, Frame.plain(*parse_paper(settings.paper), MARGIN)
    stages = [_stage(list(own), words) for _, own in groupby(weeks, lambda week: week.step)]
    names = ([pupil.name for pupil in pupils] or [""] * USUAL_CLASS) + [""] * SPARE_ROWS
    width = frame.area_width - STEP_COLUMNS
    lines = sum(style.fonts.line_count(s.look_for, TYPE_SIZE, width, bold=False) for s in stages)
    room = frame.area_height - HEADINGS - lines * LEADING - len(stages) * PADDING
    tables = ceil(len(weeks) / int((1 - NAMES_SHARE) * frame.area_width / NARROWEST_WEEK))
    classes = dict.fromkeys(pupil.class_name for pupil in pupils if pupil.class_name)
    title = settings.title or words("puzzle.plural")
    values = {
        "title": " · ".join([title, *classes]),
        "stages": stages,
        "names": names,
        "tables": list(batched([week.number for week in weeks], ceil(len(weeks) / tables))),
        "row_height": min(max(room / len(names), LOWEST_ROW), HIGHEST_ROW),
    }
    options = pdf_options(f"{words('worksheet.teacher.title')} · {title}", style)
    return Document([Flow("worksheet/teacher.html", frame, values)], style, options)


def _stage(weeks: list[Week], words: Words) -> Stage:
    first, last = weeks[0], weeks[-1]
    numbers = str(first.number) if first == last else f"{first.number}–{last.number}"
    look_for = words(f"worksheet.teacher.look_for.{first.step}")
    return Stage(numbers, words(f"kinds.{first.step}"), look_for)
