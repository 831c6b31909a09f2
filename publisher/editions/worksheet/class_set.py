"""A class set as documents: the lesson, the sheets, the key and the slides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from publisher.checking.published import Published
from publisher.document.model import Document, Measure, Pages, PdfOptions, Run
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.editions.worksheet.assign import Deal, Dealer, numbered
from publisher.editions.worksheet.codes import CodedHand
from publisher.editions.worksheet.course import Week, course
from publisher.editions.worksheet.earlier import EarlierSet, record_of
from publisher.editions.worksheet.key import answer_key
from publisher.editions.worksheet.lesson import Lesson, lesson_for
from publisher.editions.worksheet.lesson_pages import LessonPages
from publisher.editions.worksheet.mixes import goals_of
from publisher.editions.worksheet.sheets import SheetPlanner, boards_of
from publisher.editions.worksheet.slides import slides
from publisher.errors import warn, warnings_to
from publisher.logic.levels import KINDS, TechniqueName
from publisher.logic.puzzle import Puzzle
from publisher.progress import Progress
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import WorksheetSettings


@dataclass(frozen=True)
class ClassSet:
    """`key` is None unless it is a document of its own. `record` is for the manifest."""

    sheets: Document
    key: Document | None
    slides: Document | None
    puzzles: list[Puzzle]
    record: dict[str, Any]


@dataclass(frozen=True)
class SetMaker:
    """`earlier` is the set that sheets are added to, or printed again from.

    `checksum` is that of the names as the roster has them, printable or not.
    """

    settings: WorksheetSettings
    style: HouseStyle
    measure: Measure
    earlier: EarlierSet | None = None
    checksum: str | None = None

    def new(
        self, pupils: list[Pupil], seed: int, against: Sequence[Published], progress: Progress
    ) -> list[ClassSet]:
        """One set, or one for each week of a course."""
        settings, earlier = self.settings, self.earlier
        weeks: Sequence[Week | None] = [earlier.week if earlier else None]
        if settings.weeks:
            goals = [goal for mix in goals_of(pupils or [Pupil()], settings, True) for goal in mix]
            weeks = course(settings.weeks, goals, must_arrive="level" in settings.work.stated)
        dealer = Dealer(
            settings, pupils, seed, progress, earlier.sheets if earlier else (), against
        )
        planners = [SheetPlanner(settings, self.style, self.measure, week) for week in weeks]
        doubts: list[str] = []
        with warnings_to(doubts.append):
            deals = list(map(dealer.deal, planners))
        for doubt in dict.fromkeys(doubts):  # once, and not every week
            warn(doubt)
        every_puzzle = [puzzle for deal in deals for puzzle in deal.puzzles]
        taught = [settings.practise, *(week and week.step for week in weeks)]
        return [
            self._set(deal, planner, self._lesson(deal, planner.week, before, every_puzzle))
            for deal, planner, before in zip(deals, planners, taught, strict=False)
        ]

    def again(self, pupils: list[Pupil], lost: list[CodedHand]) -> ClassSet:
        """Sheets of the earlier set, laid out as they were."""
        assert self.earlier
        planner = SheetPlanner(self.settings, self.style, self.measure, self.earlier.week)
        boards = {board for _, hand in self.earlier.sheets for board in boards_of(hand)}
        sheets = numbered(pupils, lost, self.settings.symbols)
        deal = Deal(sheets, {"per_page": planner.per_page(boards)})
        lesson = self._lesson(deal, planner.week, self.settings.practise, deal.puzzles)
        return self._set(deal, planner, lesson)

    def _lesson(
        self, deal: Deal, week: Week | None, before: TechniqueName | None, secret: list[Puzzle]
    ) -> Lesson | None:
        """The steps up to `before` are known. No answer of the `secret` puzzles is shown."""
        if not (self.settings.lesson or self.settings.slides):
            return None
        focus = week.step if week else self.settings.practise
        before = focus if self.earlier else before
        known = KINDS[: KINDS.index(before) + 1] if before else ()
        return lesson_for(deal.puzzles, focus, known, secret)

    def _set(self, deal: Deal, planner: SheetPlanner, lesson: Lesson | None) -> ClassSet:
        settings, style, title = self.settings, self.style, planner.title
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

        options = PdfOptions(title, settings.lang, grey=not (settings.accent or settings.logo))
        sheets, apart = Document([*runs, pages, key], style, options, grids + answers), None
        if settings.separate_key:
            sheets = Document([*runs, pages], style, options, grids)
            apart = Document([key], style, options, answers)
        shown = slides(lesson, title, style, options.grey) if lesson and settings.slides else None
        record = record_of(
            deal.sheets, settings, deal.resolved, planner.week, self.earlier, self.checksum
        )
        return ClassSet(sheets, apart, shown, deal.puzzles, record)
