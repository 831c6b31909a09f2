"""A class set as documents: the lesson, the sheets and the key."""

from dataclasses import dataclass

from publisher.document.model import Document, Measure, Pages, PdfOptions, Run
from publisher.document.style import HouseStyle
from publisher.editions.selection import Progress
from publisher.editions.walkthrough import Walkthrough
from publisher.editions.worksheet.assign import assign
from publisher.editions.worksheet.key import answer_key
from publisher.editions.worksheet.lesson import lesson_puzzle
from publisher.editions.worksheet.sheets import SheetPlanner
from publisher.logic.puzzle import Puzzle
from publisher.reading.rosters.roster import Pupil
from publisher.settings.worksheet import WorksheetSettings


@dataclass(frozen=True)
class ClassSet:
    """`key` is None unless the key is a document of its own."""

    sheets: Document
    key: Document | None
    puzzles: list[Puzzle]


def class_set(
    settings: WorksheetSettings,
    pupils: list[Pupil],
    seed: int,
    style: HouseStyle,
    measure: Measure,
    progress: Progress,
) -> ClassSet:
    title = settings.title or style.words("puzzle.plural")
    planner = SheetPlanner(settings, title, style, measure)
    sheets, per_page = assign(settings, pupils, planner, seed, progress)
    puzzles = list(dict.fromkeys(entry.puzzle for sheet in sheets for entry in sheet.entries))

    runs: list[Run] = []
    if settings.lesson:
        example = lesson_puzzle(puzzles, settings.practise)
        lesson = Walkthrough(example.grid, example.rules, style, settings.paper, brief=True)
        runs.append(lesson.run(style.words("worksheet.walk.lesson")))
        if settings.two_sided and len(measure(runs[0], style)) % 2:
            runs.append(Pages("worksheet/blank.html", planner.frame, [None]))
    pages, grids = planner.pages(sheets, per_page)
    key, answers = answer_key(sheets, settings, title, style)

    options = PdfOptions(title, settings.lang, grey=True)
    if settings.separate_key:
        apart = Document([key], style, options, answers)
        return ClassSet(Document([*runs, pages], style, options, grids), apart, puzzles)
    return ClassSet(Document([*runs, pages, key], style, options, grids + answers), None, puzzles)
