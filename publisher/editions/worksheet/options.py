"""The settings that a class set remembers, as JSON and back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from publisher.editions.worksheet.fairness import Hand
from publisher.logic.spec import parse_id
from publisher.settings.model import fields_of
from publisher.settings.remembering import recall, remember
from publisher.settings.style import StyleSettings
from publisher.settings.worksheet import RosterSettings, Work, WorksheetSettings

LOOK = (*fields_of(StyleSettings), "title", "paper", "play_url", "children", "two_sided")
LIST = (*(key for key in fields_of(RosterSettings) if key != "roster"), "encoding")
DEALING = ("practise", "same")
LESSONS = ("lesson", "slides")  # which only a course that goes on takes over
WORK = ("size", "level", "rule3", "odd", "signs", "symmetry", "min_givens", "pick", "effort")


def remembered(settings: WorksheetSettings, folder: Path) -> dict[str, Any]:
    keys = (*LOOK, *LIST, *DEALING, *LESSONS, "separate_key")
    return remember(settings, keys, folder) | remember(settings.work, WORK, folder)


def recalled(
    settings: WorksheetSettings, options: Mapping[str, Any], manifest: Path
) -> WorksheetSettings:
    """`settings` with a set's `options`, wherever the teacher states nothing else."""

    keys = (*LOOK, *LIST, *DEALING, *(LESSONS if settings.after else ()))
    keys += () if settings.reprint else ("separate_key",)
    own = recall(WorksheetSettings, keys, settings.stated, options, manifest)
    work = settings.work
    stated = work.stated - {"per_page"} if settings.reprint else work.stated
    keys = ("per_page",) if work.source else ("per_page", *WORK)
    its = recall(Work, keys, stated, options, manifest)
    work = replace(work, **its, stated=work.stated | set(its))
    return replace(settings, **own, sections=[work], stated=settings.stated | set(own))


def work_seen_in(hands: list[Hand]) -> dict[str, Any]:
    """The options that give the commonest kind of sheet among these."""
    kinds = Counter(tuple((p.grid.size, p.level) for p in hand) for hand in hands)
    sizes, levels = zip(*kinds.most_common(1)[0][0], strict=True)
    model = hands[0][0]
    spec = parse_id(model.id)[0] if model.id else None
    return {
        "size": list(dict.fromkeys(sizes)),
        "level": list(dict.fromkeys("expert" if level == "search" else level for level in levels)),
        "rule3": model.rule3,
        "odd": "either" if any(p.odd == "either" for hand in hands for p in hand) else "extra-one",
        "signs": bool(model.signs),
        "min_givens": spec.min_givens if spec else 0,
        "symmetry": spec.symmetry if spec else "none",
        "per_page": next((n for n in (1, 2, 4) if n >= max(map(len, hands))), 6),
    }
