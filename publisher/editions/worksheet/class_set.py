"""A class set as documents: the lesson, the sheets, the key and the slides."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from publisher.document.model import Document, Measure, Pages, PdfOptions, Run
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.editions.worksheet.assign import Deal, Dealer, numbered
from publisher.editions.worksheet.codes import CodedHand, clues_of, id_of
from publisher.editions.worksheet.course import Week
from publisher.editions.worksheet.fairness import Hand
from publisher.editions.worksheet.key import answer_key
from publisher.editions.worksheet.lesson import Lesson, lesson_for
from publisher.editions.worksheet.lesson_pages import LessonPages
from publisher.editions.worksheet.mixes import goals_of
from publisher.editions.worksheet.options import remembered, work_seen_in
from publisher.editions.worksheet.record import VERSION, SetRecord
from publisher.editions.worksheet.repeats import ClassHistory, Traces, traces
from publisher.editions.worksheet.roll import checksum_of
from publisher.editions.worksheet.sheets import SheetPlanner, boards_of
from publisher.editions.worksheet.slides import slides
from publisher.logic.levels import TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.logic.spec import Spec
from publisher.progress import Progress
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import WorksheetSettings


class Order(NamedTuple):
    """One set to make. `joins` is the set that its sheets are added to, or printed again from.

    `taught` is the last step that the class has had a lesson on.
    """

    settings: WorksheetSettings
    week: Week | None = None
    joins: SetRecord | None = None
    taught: TechniqueName | None = None


@dataclass(frozen=True)
class ClassSet:
    """`key` is None unless it is a document of its own. `record` is for the manifest."""

    sheets: Document
    key: Document | None
    slides: Document | None
    puzzles: list[Puzzle]
    record: dict[str, Any]
    week: Week | None


@dataclass(frozen=True)
class SetMaker:
    """`listed` is the whole class list as it was read, and `folder` is where the files will go."""

    style: HouseStyle
    measure: Measure
    listed: Sequence[Pupil]
    folder: Path

    def new(
        self,
        orders: Sequence[Order],
        pupils: list[Pupil],
        seed: int,
        history: ClassHistory,
        progress: Progress,
    ) -> list[ClassSet]:
        """A set for each order. None repeats what `history` or an earlier one holds."""
        sets = []
        joined = [[hand for _, hand in order.joins.sheets] for order in orders if order.joins]
        for order in orders:
            planner = SheetPlanner(order.settings, self.style, self.measure, order.week)
            classmates = order.joins.sheets if order.joins else ()
            dealer = Dealer(order.settings, pupils, seed, progress, classmates, history)
            deal = dealer.deal(planner)
            history.add([sheet.puzzles for sheet in deal.sheets])
            is_apart = _key_is_apart(order, pupils, deal, classmates=joined)
            sets.append(self._set(order, deal, planner, history.traces, is_apart))
        return sets

    def again(self, order: Order, pupils: list[Pupil], lost: list[CodedHand]) -> ClassSet:
        """Sheets of an earlier set, laid out as they were."""
        assert order.joins
        settings, hands = order.settings, [hand for _, hand in order.joins.sheets]
        planner = SheetPlanner(settings, self.style, self.measure, order.week)
        per_page = planner.per_page({board for hand in hands for board in boards_of(hand)})
        deal = Deal(numbered(pupils, lost, settings.symbols), {"per_page": per_page})
        secret = {trace for puzzle in deal.puzzles for trace in traces(puzzle)}
        return self._set(order, deal, planner, secret, bool(settings.separate_key))

    def _set(
        self, order: Order, deal: Deal, planner: SheetPlanner, secret: Traces, is_apart: bool
    ) -> ClassSet:
        """The lesson shows no puzzle or answer that is `secret`."""
        settings, style, title = order.settings, self.style, planner.title
        lesson: Lesson | None = None
        if settings.lesson or settings.slides:
            focus = order.week.step if order.week else settings.practise
            taught = order.taught or settings.practise
            lesson = lesson_for(deal.puzzles, focus, taught, secret, order.week)
        runs: list[Run] = []
        lesson_answers: Sequence[tuple[str, Picture]] = ()
        if lesson and settings.lesson:
            on_paper = LessonPages(lesson, style, settings.paper)
            runs, lesson_answers = [on_paper.run()], on_paper.answers
            if settings.two_sided and len(self.measure(runs[0], style)) % 2:
                runs.append(Pages("worksheet/blank.html", planner.frame, [None]))
        pages, grids = planner.pages(deal.sheets, deal.resolved["per_page"])
        key: Run
        if settings.reprint:
            key, answers = planner.answer_pages(deal.sheets, deal.resolved["per_page"])
        else:
            key, answers = answer_key(deal.sheets, settings, title, style, lesson_answers)

        options = pdf_options(title, style)
        sheets, apart = Document([*runs, pages, key], style, options, grids + answers), None
        if is_apart:
            sheets = Document([*runs, pages], style, options, grids)
            key_title = f"{style.words('worksheet.key')} · {title}"
            apart = Document([key], style, pdf_options(key_title, style), answers)
        shown = slides(lesson, title, style, options) if lesson and settings.slides else None
        return ClassSet(sheets, apart, shown, deal.puzzles, self._record(order, deal), order.week)

    def _record(self, order: Order, deal: Deal) -> dict[str, Any]:
        settings, joins, sheets = order.settings, order.joins, deal.sheets
        hands = [sheet.puzzles for sheet in sheets]
        options = remembered(settings, self.folder)
        if settings.work.source:
            options |= work_seen_in(hands)
        classes = {sheet.class_name for sheet in sheets}
        class_name = classes.pop() if len(classes) == 1 else ""
        checksum = checksum_of(self.listed)
        roll, known = None, joins.codes_of(self.listed) if joins and settings.add_to else None
        if known and known.count(None) == len(sheets):
            late = (sheet.code for sheet in sheets)
            roll = [code or next(late) for code in known]
        elif len(self.listed) != len(sheets):
            checksum = None
        return {
            "version": VERSION,
            "id": joins.id if joins else id_of([*map(clues_of, hands), class_name, checksum or ""]),
            "kind": "reprint" if settings.reprint else "late" if joins else "set",
            "title": settings.title or self.style.words("puzzle.plural"),
            "class": class_name,
            "options": options | deal.resolved,
            "week": order.week and order.week._asdict(),
            "named": bool(self.listed),
            "checksum": checksum,
            "roll": roll,
            "sheets": [{"code": s.code, "puzzles": [e.number for e in s.entries]} for s in sheets],
        }


def pdf_options(title: str, style: HouseStyle) -> PdfOptions:
    """`title` goes into the file's properties, so it must hold no pupil's name."""
    return PdfOptions(title, style.words.lang, grey=not (style.accent or style.logo), tagged=True)


def _key_is_apart(
    order: Order, pupils: list[Pupil], deal: Deal, classmates: list[list[Hand]]
) -> bool:
    """A key that shows different levels must not go to the copier with the sheets.

    Late pupils have `classmates`, for each week. All weeks of a course come out the same.
    """
    if order.settings.separate_key is not None:
        return order.settings.separate_key
    everyone = [*pupils, Pupil()] if classmates else pupils
    if len(everyone) < 2:
        return False
    groups: list[Sequence[Sequence[Puzzle | Spec]]] = [*classmates]
    if order.week:
        groups.append(goals_of(everyone, order.settings, in_course=True))
    else:
        groups.append([*(sheet.puzzles for sheet in deal.sheets), *chain(*classmates)])
    return any(len({frozenset(p.level for p in own) for own in group}) > 1 for group in groups)
