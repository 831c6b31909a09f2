"""The settings that a class set remembers, as JSON and back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from os.path import normpath, relpath
from pathlib import Path
from typing import Any

from publisher.editions.worksheet.fairness import Hand
from publisher.errors import BitpressError
from publisher.logic.spec import parse_id
from publisher.messages import Option
from publisher.paths import refuse_if_outside
from publisher.settings.model import Field, fields_of
from publisher.settings.style import StyleSettings
from publisher.settings.worksheet import RosterSettings, Work, WorksheetSettings

LOOK = (*fields_of(StyleSettings), "title", "paper", "play_url", "children", "two_sided")
LIST = (*(key for key in fields_of(RosterSettings) if key != "roster"), "encoding")
DEALING = ("practise", "same")
LESSONS = ("lesson", "slides")  # which only a course that goes on takes over
WORK = ("size", "level", "rule3", "odd", "signs", "symmetry", "min_givens", "pick", "effort")


def remembered(settings: WorksheetSettings, folder: Path) -> dict[str, Any]:
    """Those that were stated. Paths start from the manifest's `folder`, so both may be moved."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        if isinstance(value, Path):
            path, start = value.resolve(), folder.resolve()
            return Path(relpath(path, start) if path.drive == start.drive else path).as_posix()
        return value

    return {
        key: plain(getattr(owner, field.name))
        for owner, keys in (
            (settings, (*LOOK, *LIST, *DEALING, *LESSONS, "separate_key")),
            (settings.work, WORK),
        )
        for key, field in fields_of(type(owner)).items()
        if key in keys and field.name in owner.stated
    }


def recalled(
    settings: WorksheetSettings, options: Mapping[str, Any], manifest: Path
) -> WorksheetSettings:
    """`settings` with a set's `options`, wherever the teacher states nothing else."""

    def values(model: type, keys: tuple[str, ...], stated: frozenset[str]) -> dict[str, Any]:
        return {
            field.name: _parsed(field, options[key], manifest)
            for key, field in fields_of(model).items()
            if key in keys and options.get(key) is not None and field.name not in stated
        }

    keys = (*LOOK, *LIST, *DEALING, *(LESSONS if settings.after else ()))
    keys += () if settings.reprint else ("separate_key",)
    own = values(WorksheetSettings, keys, settings.stated)
    work = settings.work
    stated = work.stated - {"per_page"} if settings.reprint else work.stated
    its = values(Work, ("per_page",) if work.source else ("per_page", *WORK), stated)
    work = replace(work, **its, stated=work.stated | set(its))
    return replace(settings, **own, sections=[work], stated=settings.stated | set(own))


def _parsed(field: Field, value: Any, manifest: Path) -> Any:
    def parse(one: Any) -> Any:
        if field.kind.control == "file":
            refuse_if_outside(one := Path(normpath(manifest.resolve().parent / str(one))))
        return field.kind.parse(one)

    try:
        return list(map(parse, value)) if field.many and isinstance(value, list) else parse(value)
    except BitpressError as error:
        raise BitpressError(
            f"The set {manifest} was made with ",
            Option(field.key),
            ", which must be given again: ",
            error,
        ) from error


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
