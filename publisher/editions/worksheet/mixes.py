"""The kinds of puzzle that each pupil is to get."""

from dataclasses import replace
from itertools import product

from publisher.editions.worksheet.course import Week, up_to
from publisher.errors import BitpressError, warn
from publisher.logic.levels import LEVEL_OF, LEVELS
from publisher.logic.spec import Spec, parse_size
from publisher.messages import Option
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.worksheet import EXTRA_GIVENS, WorksheetSettings

Mix = tuple[Spec, ...]  # the kinds of puzzle on one sheet


def mixes_for(
    pupils: list[Pupil], settings: WorksheetSettings, week: Week | None = None
) -> list[Mix]:
    mixes = goals_of(pupils, settings, in_course=week is not None)
    if week:
        mixes = [tuple(dict.fromkeys(up_to(goal, week.step) for goal in mix)) for mix in mixes]
    # Easy work has extra givens. So must all other work, or their number would show the level.
    any_easy = any(spec.level == "easy" for mix in mixes for spec in mix)
    givens = EXTRA_GIVENS if any_easy and not settings.practise else 0
    if "min_givens" in settings.work.stated:
        givens = settings.work.min_givens
    elif week:
        givens = week.givens
    return [tuple(replace(spec, min_givens=givens) for spec in mix) for mix in mixes]


def goals_of(pupils: list[Pupil], settings: WorksheetSettings, in_course: bool) -> list[Mix]:
    """Each pupil's sizes and levels. In a course, these are where the pupil ends."""
    work, rules = settings.work, settings.work.stated_rules.resolved(settings.work.signs)
    lowest = LEVEL_OF[settings.practise] if settings.practise else "easy"
    if settings.practise == "rule3" and not rules.rule3:
        raise BitpressError("That step needs rule 3. Use ", Option("rule3", True), ".")
    if settings.practise == "sign" and not work.signs:
        raise BitpressError("That step needs signs. Add ", Option("signs", True), ".")

    def goals(pupil: Pupil) -> Mix:
        sizes = [pupil.size] if pupil.size else list(map(parse_size, work.size or []))
        levels = [pupil.level] if pupil.level else work.level or []
        if settings.practise == "line" and (4, 4) in sizes:
            raise BitpressError("No 4x4 puzzle needs the line step. Practise it at 6x6 or larger.")
        try:
            specs = [
                Spec(
                    *size, max(level, lowest, key=LEVELS.index), rules, 0, work.symmetry, work.signs
                )
                for size, level in product(sizes, levels)
            ]
        except BitpressError as error:
            place = f"{settings.roster or 'The class list'}: Row {pupil.row}: "
            raise BitpressError(place if pupil.size or pupil.level else "", error) from error
        if in_course and not pupil.level and "level" not in work.stated:
            specs = [up_to(replace(spec, level="expert"), "rule3") for spec in specs]
        return tuple(dict.fromkeys(specs))

    mixes = list(map(goals, pupils))
    if any(pupil.level in LEVELS[: LEVELS.index(lowest)] for pupil in pupils):
        warn(
            f"The {settings.practise} step first comes in {lowest} puzzles, so pupils whom the "
            f"roster gives an easier level get {lowest} ones too."
        )
    return mixes
