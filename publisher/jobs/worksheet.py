"""From a class set's settings to its files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.document.model import Document
from publisher.document.style import HouseStyle
from publisher.editions.worksheet.class_set import ClassSet, Order, SetMaker
from publisher.editions.worksheet.course import Week, course
from publisher.editions.worksheet.mixes import goals_of
from publisher.editions.worksheet.options import recalled
from publisher.editions.worksheet.record import SetRecord, holds_other_sheets
from publisher.editions.worksheet.repeats import ClassHistory
from publisher.editions.worksheet.teacher import teacher_page
from publisher.errors import BitpressError, warn, warnings_to
from publisher.jobs.earlier import SavedManifest
from publisher.jobs.publication import Publication
from publisher.jobs.save import save_set
from publisher.jobs.worksheet_files import folder_of, named_file, pdfs_of, set_name
from publisher.jobs.worksheet_pupils import listed_pupils, printable
from publisher.jobs.worksheet_term import SetsOnDisk, late_pupils, lost_sheets, read_set
from publisher.messages import Option
from publisher.progress import Progress, quietly
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import WorksheetSettings
from publisher.writing.manifest import beside
from publisher.writing.pdf import to_pdf
from publisher.writing.runs import measure


@dataclass(frozen=True)
class WorksheetPlan:
    """`sets` has one for each week. `seed` is None if no puzzle was generated.

    `earlier` is the set that was named, and `staying` are the weeks that a course goes on after.
    """

    sets: list[ClassSet]
    pupils: list[Pupil]
    seed: int | None = None
    teacher: Document | None = None
    earlier: SetRecord | None = None
    staying: Sequence[SetRecord] = ()


@dataclass(frozen=True)
class Worksheets(Publication):
    """`sheets` says whose each sheet is: its manifest, its code and the pupil."""

    sheets: tuple[tuple[Path, str, Pupil], ...]


def plan_worksheet(
    settings: WorksheetSettings,
    progress: Progress = quietly,
    pupils: Sequence[Pupil] | None = None,
    first_weeks: int | None = None,
) -> WorksheetPlan:
    """`pupils` stand in for the roster's file. Their names go onto the pages and nowhere else.

    For a preview, `first_weeks` stops a course after so many.
    """
    job = _Job(settings, listed_pupils(settings, pupils), progress, first_weeks)
    if settings.earlier is None:
        return job.new_set()
    named = named_file(settings)
    replaced = [beside(named, "manifest.json")] if named else []
    found = SetsOnDisk(settings.earlier, folder_of(settings), replaced)
    if settings.reprint:
        return job.lost(found.set)
    return job.late(found) if settings.add_to else job.going_on(found)


def write_worksheet(
    settings: WorksheetSettings, progress: Progress = quietly, pupils: Sequence[Pupil] | None = None
) -> Worksheets:
    plan = plan_worksheet(settings, progress, pupils)
    name = set_name(settings, plan.sets[0].record["class"], plan.earlier)
    pdfs = pdfs_of(settings, name, [s.week.number for s in plan.sets if s.week], plan.earlier)
    wanted = [
        (target, document, made.record)
        for pdf, made in zip(pdfs, plan.sets, strict=True)
        for target, document in (
            (pdf, made.sheets),
            (beside(pdf, "key.pdf"), made.key),
            (beside(pdf, "slides.pdf"), made.slides),
        )
    ]
    files: dict[Path, bytes] = {}
    pages = 0
    for target, document, record in (*wanted, (beside(name, "teacher.pdf"), plan.teacher, None)):
        if document:
            proofed = to_pdf(document, progress)
            files |= proofed.files(target, plan.seed, class_set=record)
            pages += proofed.pages

    records = [made.record for made in plan.sets]

    def stays(saved: SavedManifest) -> bool:
        if settings.add_to or settings.reprint:
            return not named_file(settings)
        old = saved.values.get("class_set", {})
        if not named_file(settings) and bool(old.get("week")) != bool(records[0]["week"]):
            return True  # a class's course and its single set share a name, but no file
        return old.get("id") in [week.id for week in plan.staying]

    save_set(
        files,
        name,
        settings,
        replace(settings, against=[]).inputs(),
        force=settings.force,
        stays=stays,
        for_others=lambda old: holds_other_sheets(old.get("class_set", {}), records),
    )
    puzzles = tuple(puzzle for made in plan.sets for puzzle in made.puzzles)
    sheets = tuple(
        (beside(pdf, "manifest.json"), sheet["code"], pupil)
        for pdf, made in zip(pdfs, plan.sets, strict=True)
        for sheet, pupil in zip(made.record["sheets"], plan.pupils, strict=False)
    )
    return Worksheets(tuple(files), pages, puzzles, plan.seed, sheets)


@dataclass(frozen=True)
class _Job:
    """The four things that can be asked for. `listed` are the pupils of the class list."""

    settings: WorksheetSettings
    listed: list[Pupil]
    progress: Progress
    first_weeks: int | None

    def new_set(self) -> WorksheetPlan:
        settings = self.settings
        if self.listed and (source := settings.work.source):
            _warn_unless_same_class(source, self.listed)
        pupils = self.listed or [Pupil()] * (settings.pupils or 0)
        if settings.weeks:
            return self._course(settings, pupils, settings.weeks, self._history(), [])
        return self._plan([Order(settings)], pupils, self._history())

    def lost(self, record: SetRecord) -> WorksheetPlan:
        order = self._joining(record)
        pupils, lost = lost_sheets(record, self.settings.code, self.listed)
        pupils, maker = self._maker(order.settings, pupils, record)
        return WorksheetPlan([maker.again(order, pupils, lost)], pupils, earlier=record)

    def late(self, found: SetsOnDisk) -> WorksheetPlan:
        """In a course, for the week that was named and those after it."""
        pupils = late_pupils(found.set, self.listed) or [Pupil()] * (self.settings.pupils or 1)
        weeks, last = found.weeks(), self.settings.weeks

        def needs_them(record: SetRecord) -> bool:
            if last and record.week and record.week.number > last:
                return False
            # A course that went on with today's list has their sheets from that week on.
            return None in (record.codes_of(self.listed) or [None])

        later = takewhile(needs_them, weeks[weeks.index(found.set) + 1 :])
        orders = list(map(self._joining, (found.set, *later)))
        return self._plan(orders, pupils, self._history(weeks if found.set.week else ()), found.set)

    def going_on(self, found: SetsOnDisk) -> WorksheetPlan:
        record, weeks = found.set, found.weeks()
        if record.week is None or weeks[-1].week is None:
            raise BitpressError(
                f"{record.path} is not a week of a course. For new puzzles, use ",
                Option("against"),
                ".",
                field="after",
            )
        length = self.settings.weeks or weeks[-1].week.number
        if length <= record.week.number:
            raise BitpressError(
                f"That leaves no week after week {record.week.number}. Give ",
                Option("weeks"),
                " the whole course's new length.",
            )
        if record.named and not (self.listed or self.settings.pupils):
            raise BitpressError("That course has named sheets. Add ", Option("roster"), ".")
        pupils = self.listed or [Pupil()] * (self.settings.pupils or len(record.sheets))
        done = weeks[: weeks.index(record) + 1]
        history = self._history()
        for week in done:
            history.add_sheets(week.sheets, week.codes_of(pupils) if self.listed else week.codes)
        settings = recalled(self.settings, record.options, record.path)
        return replace(self._course(settings, pupils, length, history, done), staying=done)

    def _course(
        self,
        settings: WorksheetSettings,
        pupils: list[Pupil],
        length: int,
        history: ClassHistory,
        done: list[SetRecord],
    ) -> WorksheetPlan:
        with warnings_to(lambda _: None):  # each week's dealing gives them
            goals = [goal for mix in goals_of(pupils or [Pupil()], settings, True) for goal in mix]
        past = [record.week for record in done if record.week]
        weeks = course(length, goals, "level" in settings.work.stated, past[-1] if past else None)
        before: list[Week | None] = [past[-1] if past else None, *weeks]
        orders = [
            Order(settings, week, taught=last and last.step)
            for week, last in zip(weeks, before, strict=False)
        ]
        plan = self._plan(orders, pupils, history, done[-1] if done else None)
        style = plan.sets[0].sheets.style
        return replace(plan, teacher=teacher_page([*past, *weeks], plan.pupils, settings, style))

    def _plan(
        self,
        orders: list[Order],
        pupils: list[Pupil],
        history: ClassHistory,
        earlier: SetRecord | None = None,
    ) -> WorksheetPlan:
        settings = orders[0].settings
        pupils, maker = self._maker(settings, pupils, earlier)
        seed = fresh_seed() if settings.seed is None else settings.seed
        sets = maker.new(orders[: self.first_weeks], pupils, seed, history, self.progress)
        return WorksheetPlan(sets, pupils, None if settings.work.source else seed, earlier=earlier)

    def _joining(self, record: SetRecord) -> Order:
        settings = recalled(self.settings, record.options, record.path)
        return Order(settings, record.week, record, record.week and record.week.step)

    def _history(self, sets: Sequence[SetRecord] = ()) -> ClassHistory:
        output = folder_of(self.settings).resolve()  # which the first run has yet to make
        against = [p for p in self.settings.against if p.exists() or p.resolve() != output]
        history = ClassHistory()
        if against:
            from publisher.checking.published import published

            history.against = published(against)
        for record in sets:
            history.add_sheets(record.sheets, None)
        return history

    def _maker(
        self, settings: WorksheetSettings, pupils: list[Pupil], earlier: SetRecord | None
    ) -> tuple[list[Pupil], SetMaker]:
        """The pupils as they will be printed, and what makes their sheets."""
        usual = self.settings.class_name or (earlier and earlier.class_name) or ""
        pupils = [replace(pupil, class_name=pupil.class_name or usual) for pupil in pupils]
        style = HouseStyle.of(settings)
        if settings.children:
            style = replace(style, words=style.words.preferring("children"))
        pupils, style = printable(pupils, style)
        return pupils, SetMaker(style, measure, self.listed, folder_of(settings))


def _warn_unless_same_class(source: Path, pupils: list[Pupil]) -> None:
    """Puzzles from a set's manifest go to the pupils in the list's order, whoever they are."""
    with suppress(BitpressError):
        record = read_set(source) if source.name.endswith("manifest.json") else None
        if record and (
            len(pupils) != len(record.codes)
            or (record.roll.checksum and not record.codes_of(pupils))
        ):
            warn(
                f"{source} was made for another list of pupils, so a pupil may get another's "
                "puzzles. For a lost sheet, use ",
                Option("reprint"),
                ". For a late pupil, use ",
                Option("add_to"),
                ".",
            )
