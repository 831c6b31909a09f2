"""From a class set's settings to its files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.checking.published import published
from publisher.document.style import HouseStyle
from publisher.editions.worksheet.class_set import ClassSet, SetMaker
from publisher.editions.worksheet.earlier import checksum_of
from publisher.errors import BitpressError, warn
from publisher.jobs.publication import Publication, pdf_path
from publisher.jobs.saving import save_pdfs
from publisher.jobs.worksheet_term import late_pupils, lost_sheets, read_earlier, with_late_sheets
from publisher.progress import Progress, quietly
from publisher.reading.files.source import name_of, read_bytes
from publisher.reading.rosters.pupils import Pupil, Roster
from publisher.reading.rosters.roster import read_roster
from publisher.settings.worksheet import MAX_PUPILS, WorksheetSettings
from publisher.writing.manifest import beside
from publisher.writing.pdf import to_pdf
from publisher.writing.runs import can_print, measure


@dataclass(frozen=True)
class WorksheetPlan:
    """`sets` has one for each week. `seed` is None if no puzzle was generated."""

    sets: list[ClassSet]
    seed: int | None


def roster_of(settings: WorksheetSettings) -> Roster | None:
    if settings.roster is None:
        return None
    return read_roster(
        read_bytes(settings.roster), name_of(settings.roster), settings.roster_options
    )


def plan_worksheet(
    settings: WorksheetSettings, progress: Progress = quietly, pupils: Sequence[Pupil] | None = None
) -> WorksheetPlan:
    """`pupils` stand in for the roster's file. Their names go onto the pages and nowhere else."""
    named = _named_pupils(settings, pupils)
    earlier = None
    if manifest := settings.add_to or settings.reprint:
        own = read_earlier(manifest)
        path = _path(settings)
        earlier = with_late_sheets(own, manifest, path)
        settings = earlier.applied_to(settings)
    style = HouseStyle.of(settings)
    if earlier and settings.reprint:
        named, lost = lost_sheets(settings, own, earlier, named)
        named, style = _printable(named, style)
        return WorksheetPlan([SetMaker(settings, style, measure, earlier).again(named, lost)], None)
    if earlier:
        named = late_pupils(own, named)
    elif named and (source := settings.work.source) and source.name.endswith("manifest.json"):
        _warn_unless_same_class(source, named)
    nameless = [Pupil(class_name=settings.class_name or "")] * (settings.pupils or bool(earlier))
    checksum = checksum_of([pupil.name for pupil in named])
    named, style = _printable(named or nameless, style)
    seed = fresh_seed() if settings.seed is None else settings.seed
    maker = SetMaker(settings, style, measure, earlier, checksum)
    sets = maker.new(named, seed, published(settings.against), progress)
    return WorksheetPlan(sets, None if settings.work.source else seed)


def write_worksheet(
    settings: WorksheetSettings, progress: Progress = quietly, pupils: Sequence[Pupil] | None = None
) -> Publication:
    path = _path(settings)
    plan = plan_worksheet(settings, progress, pupils)
    files: dict[Path, bytes] = {}
    pages = 0
    for week, made in enumerate(plan.sets, 1):
        number = str(week).zfill(len(str(len(plan.sets))))
        pdf = path.with_stem(f"{path.stem}-week-{number}") if settings.weeks else path
        targets = pdf, beside(pdf, "key.pdf"), beside(pdf, "slides.pdf")
        for target, document in zip(targets, (made.sheets, made.key, made.slides), strict=True):
            if document:
                proofed = to_pdf(document, progress)
                files |= proofed.files(target, plan.seed, class_set=made.record)
                pages += proofed.pages
    save_pdfs(files, replace(settings, against=[]).inputs(), settings.output)
    puzzles = tuple(puzzle for made in plan.sets for puzzle in made.puzzles)
    return Publication(tuple(files), pages, puzzles, plan.seed)


def _path(settings: WorksheetSettings) -> Path:
    def named(*words: str | None) -> Path:
        return pdf_path(settings.output, " ".join(filter(None, words)), "worksheet")

    manifest = settings.add_to or settings.reprint
    if manifest is None:
        roster = settings.roster.stem if settings.roster else None
        return named(settings.title or "worksheet", roster, settings.class_name or settings.tab)
    # Cut short, so that what follows it survives in the file's name.
    first = manifest.name.partition(".")[0].partition("-late")[0][:45]
    if settings.reprint:
        return named(first, *settings.code[:2] or ["again"])
    if settings.output and not settings.output.is_dir():
        return named()
    paths = (named(first, "late", str(n) if n > 1 else None) for n in count(1))
    return next(path for path in paths if not beside(path, "manifest.json").exists())


def _named_pupils(settings: WorksheetSettings, given: Sequence[Pupil] | None) -> list[Pupil]:
    if given is None:
        roster = roster_of(settings)
        given = roster.pupils if roster else ()
    if given and settings.pupils:
        raise BitpressError("The roster says how many pupils there are. Leave out --pupils.")
    for option in ("names", "tab", "levels", "level_column"):
        if not given and getattr(settings, option):
            warn(f"--{option.replace('_', '-')} has no effect without --roster. Leave it out.")
    if len(given) > MAX_PUPILS:
        raise BitpressError(
            f"{settings.roster or 'The class list'}: It lists {len(given):,} pupils; the limit is "
            f"{MAX_PUPILS:,}. Split it, or pick one class with --class."
        )
    return list(given)


def _printable(pupils: list[Pupil], style: HouseStyle) -> tuple[list[Pupil], HouseStyle]:
    """A name that no font has stays blank. The style learns which need the machine's fonts."""
    texts = dict.fromkeys(text for pupil in pupils for text in (pupil.name, pupil.class_name))
    foreign = {text: can_print(text, style) for text in texts if style.fonts.missing(text)}
    blank = {text: "" for text, printable in foreign.items() if not printable}
    for text in blank:
        row = next(pupil.row for pupil in pupils if text in (pupil.name, pupil.class_name))
        warn(
            f"No font on this computer can print {text!r}{f' (row {row})' if row else ''}, so its "
            "line stays blank. Write it in by hand, or install a font for its script."
        )
    pupils = [
        replace(p, name=blank.get(p.name, p.name), class_name=blank.get(p.class_name, p.class_name))
        for p in pupils
    ]
    return pupils, replace(style, system_text=[text for text in foreign if text not in blank])


def _warn_unless_same_class(manifest: Path, pupils: list[Pupil]) -> None:
    """A manifest holds no names, so its sheets go to whoever the roster lists first."""
    try:
        earlier = read_earlier(manifest)
    except BitpressError:
        return
    if len(pupils) != len(earlier.sheets) or (
        earlier.checksum and earlier.newcomers(pupils) is None
    ):
        warn(
            f"{manifest} was made for another list of pupils, so a pupil may get another's "
            "puzzles. For a lost sheet, use --reprint and --code. For a late pupil, use --add-to."
        )
