"""Sound puzzles from a manuscript, printed or sent to a book, a series or a class."""

import io
from pathlib import Path

from publisher.editions.selection import suits
from publisher.errors import BitpressError
from publisher.jobs.publication import file_name
from publisher.jobs.worksheet import plan_worksheet
from publisher.logic.puzzle import Puzzle
from publisher.settings.check import CheckSettings
from publisher.settings.load import read_settings
from publisher.settings.series import SeriesSettings
from publisher.settings.worksheet import WorksheetSettings
from publisher.studio.answers import Json
from publisher.studio.changes import take_steps
from publisher.studio.manuscript import edited_findings
from publisher.studio.previews import planning
from publisher.studio.released import adopted
from publisher.studio.shelf import begin_from_starter
from publisher.studio.transfers import download, keep_file
from publisher.studio.work import WRITING, StudioWork, work_action
from publisher.writing.pdf import to_pdf
from publisher.writing.records import write_puzzles


@work_action("/manuscript/print")
def print_puzzle(work: StudioWork, key: str) -> Json:
    """A sheet with the rules and the puzzle, and one with its answer."""
    settings = work.settings(CheckSettings)
    options = {"from": _as_file(work, _sound(work, [key])), "per_page": 1}
    options |= {"lang": settings.lang, "paper": settings.paper}
    with planning(work.path):
        plan = plan_worksheet(read_settings(WorksheetSettings, None, options, "argument"))
        pdf = to_pdf(plan.sets[0].sheets).pdf
    return download({f"{file_name(Path(work.title).stem, 'puzzle')}.pdf": pdf}, "")


@work_action("/manuscript/send")
def send(work: StudioWork, keys: list[str], to: str) -> Json:
    """It edits the other work's recipe, so Undo there takes it back. No `to` means a new book."""
    puzzles = _sound(work, keys)
    with WRITING:
        if to:
            target = adopted(StudioWork.load(to))
            changes = _CHANGES[target.kind](target, target.names(_as_file(work, puzzles)), puzzles)
        else:  # they take the place of the new book's sections
            target = begin_from_starter("book", Path(work.title).stem)
            section = {"from": target.names(_as_file(work, puzzles))}
            changes = [{"at": ["section"], "value": None}, {"at": ["section", 0], "value": section}]
        take_steps(target, [{"label": f"the puzzles from {work.title}", "changes": changes}])
    return {"name": target.path.as_posix(), "title": target.title}


def _sound(work: StudioWork, keys: list[str]) -> list[Puzzle]:
    findings = edited_findings(work, work.settings(CheckSettings))
    sound = [findings[key].puzzle for key in keys if key in findings and not findings[key].status]
    if not keys or len(puzzles := list(filter(None, sound))) < len(keys):
        raise BitpressError("Only a sound puzzle can be printed. Mend it first.")
    return puzzles


def _as_file(work: StudioWork, puzzles: list[Puzzle]) -> Path:
    write_puzzles(puzzles, "jsonl", text := io.StringIO())
    return keep_file(f"{Path(work.title).stem}.jsonl", text.getvalue().encode())


def _sections(values: Json) -> tuple[list[Json], list[Json]]:
    """A recipe's sections, and the change that writes down the one that it only implies."""
    sections = values.get("section")
    if not sections:
        return [{}], [{"at": ["section", 0], "value": {}}]
    return [sections] if isinstance(sections, dict) else sections, []


def _into_book(book: StudioWork, source: str, puzzles: list[Puzzle]) -> list[Json]:
    values = book.recipe.values
    sections, changes = _sections(values)
    # Keys at the top hold for every section, and would select among these puzzles.
    for key in values.keys() & {"size", "level", "count", "signs"}:
        changes += [{"at": [key], "value": None}]
        lacking = (n for n, section in enumerate(sections) if key not in section)
        changes += ({"at": ["section", n, key], "value": values[key]} for n in lacking)
    return [*changes, {"at": ["section", len(sections)], "value": {"from": source}}]


def _into_series(series: StudioWork, source: str, puzzles: list[Puzzle]) -> list[Json]:
    """They join a section of their size and level, and preferably one that has submissions."""
    sections = series.settings(SeriesSettings).sections
    taking = [n for n, each in enumerate(sections) if any(suits(p, each) for p in puzzles)]
    if not taking:
        kind = f"{puzzles[0].level} {puzzles[0].grid.size}"
        raise BitpressError(f"“{series.title}” has no section for {kind} puzzles. Add one there.")
    place = max(taking, key=lambda n: bool(sections[n].source))
    sources = [series.names(path) for path in sections[place].source]
    keys: Json = {"from": list(dict.fromkeys([*sources, source]))}
    keys |= {} if sources else {"fallback": True}
    changes = [{"at": ["section", place, key], "value": value} for key, value in keys.items()]
    return _sections(series.recipe.values)[1] + changes


def _into_class(_: StudioWork, source: str, puzzles: list[Puzzle]) -> list[Json]:
    """With a file, size and level would select among its puzzles."""
    unset = dict.fromkeys(("size", "level", "signs", "weeks", "practise"))
    keys = {"from": source, "same": True, "per_page": 1 if len(puzzles) == 1 else None} | unset
    return [{"at": [key], "value": value} for key, value in keys.items()]


_CHANGES = {"book": _into_book, "series": _into_series, "class": _into_class}
