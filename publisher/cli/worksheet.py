from collections import Counter
from collections.abc import Iterator, Sequence

import click

from publisher.cli.job import job
from publisher.cli.progress import announce, tracked
from publisher.logic.levels import LEVELS
from publisher.reading.rosters.pupils import Roster
from publisher.settings.worksheet import WorksheetSettings

NAMES_SHOWN, ROWS_SHOWN = 6, 10


@job(
    WorksheetSettings,
    "bitpress worksheet --roster class.xlsx --lesson --two-sided",
    "bitpress worksheet --pupils 18 --size 4 --symbols circles",
    "bitpress worksheet --roster class.xlsx --weeks 6 --slides",
    "bitpress worksheet --reprint output/worksheet-class.manifest.json --code P2V4",
)
def command(settings: WorksheetSettings) -> None:
    """With no options, one sheet to photocopy: four easy 6x6 puzzles with extra givens."""
    from publisher.jobs.worksheet import write_worksheet
    from publisher.jobs.worksheet_pupils import roster_of

    if strays := click.get_current_context().args:
        raise click.UsageError(f"For a class list, write --roster {strays[0]}.")
    if roster := roster_of(settings):
        click.echo("\n  ".join(_as_read(roster, settings)), err=True)
    made = write_worksheet(settings, tracked, roster.pupils if roster else None)
    announce(made, settings.seed is not None)


command.allow_extra_args = True  # to name the option that was meant


def _as_read(roster: Roster, settings: WorksheetSettings) -> Iterator[str]:
    pupils, columns = roster.pupils, roster.name_columns
    tab = f"the tab {roster.tab!r}, " if roster.tab else ""
    used = f"column{'s' if columns[1:] else ''} {', '.join(map(str, columns))}"
    yield f"Read {len(pupils)} pupil{'s' if pupils[1:] else ''} from {tab}{used}."
    yield f"Names: {_first([pupil.name for pupil in pupils], NAMES_SHOWN)}"
    if classes := Counter(pupil.class_name for pupil in pupils if pupil.class_name):
        counts = _first([f"{name} ({count})" for name, count in classes.items()], ROWS_SHOWN)
        yield f"Classes: {counts}{'. Pick one with --class.' if len(classes) > 1 else ''}"
    plain = not (settings.weeks or settings.earlier or settings.practise)
    usual = " and ".join(settings.work.level or []) if plain else ""
    levels = Counter(pupil.level or usual or "at the class's level" for pupil in pupils)
    order = sorted(levels, key=lambda level: LEVELS.index(level) if level in LEVELS else -1)
    source = f", from column {roster.level_column}" if roster.level_column else ""
    yield f"Levels: {', '.join(f'{levels[level]} {level}' for level in order)}{source}"
    if roster.hidden:
        yield f"Left out: {roster.hidden} hidden or filtered row{'s' if roster.hidden > 1 else ''}"
    if roster.left_out:
        yield f"No sheet for: {'; '.join(map(str, roster.left_out))}"
    if skipped := [f"row {number} ({text[:30]})" for number, text in roster.skipped]:
        yield f"Not taken for a pupil: {_first(skipped, ROWS_SHOWN)}"


def _first(items: Sequence[str], most: int) -> str:
    return "; ".join([*items[:most], *(["…"] if items[most:] else [])])
