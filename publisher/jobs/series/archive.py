"""The editor's other business with a ledger: listing, looking up, importing and withdrawing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from publisher.batch.draw import fingerprint
from publisher.batch.issue import History, Issue, Listing
from publisher.batch.ledger import open_ledger, read_history
from publisher.editions.series.planner import refuse_if_appeared
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.reading.pieces import ReadOptions
from publisher.settings.series import SeriesSettings
from publisher.writing.records import as_csv, as_fields, as_json, as_text

if TYPE_CHECKING:
    from publisher.jobs.reply import Reply

# How `look_up` dates a puzzle.
_WHEN = {
    "appeared": "appeared on {}",
    "written": "is due on {}",
    "fixed": "is due on {}, and is not written yet",
    "missed": "was for {}, but its issue was never written",
}


class Withdrawal(NamedTuple):
    """The puzzles of `unwritten` issues go back to the queue. Those of `written` ones are spent.

    `copy` is the ledger as it was.
    """

    unwritten: list[Issue]
    written: list[Issue]
    copy: Path | None


def list_issues(series: SeriesSettings, form: str = "text") -> str:
    """As text, a line an issue. As csv or jsonl, every puzzle in full."""
    history = read_history(series.ledger_path)
    listed = _listed(series, history)
    if form == "text":
        return "".join(_summary(history, issue, listings) for issue, listings in listed)
    records = (_record(history, issue, each) for issue, listings in listed for each in listings)
    return _formatted(records, form)


def find_puzzle(series: SeriesSettings, number: int) -> tuple[Issue, Listing]:
    return _find(series, read_history(series.ledger_path), number)


def look_up(series: SeriesSettings, number: int, form: str = "text") -> str:
    """As text, it can be piped to `solve --steps` or `check`."""
    issue, listing = _find(series, history := read_history(series.ledger_path), number)
    if form != "text":
        return _formatted([_record(history, issue, listing)], form)
    when = _WHEN[history.state(issue, listing)].format(issue.day_of(listing))
    answer = "\n".join(["# Answer", *listing.puzzle.solution, ""])
    return f"# Puzzle {number} in issue {issue.number} {when}\n{as_text(listing.puzzle)}\n{answer}"


def reply(series: SeriesSettings) -> "Reply":
    """The letter to the run's `reader` about the puzzle `lookup`. It is saved as `report`."""
    from publisher.document.style import HouseStyle
    from publisher.jobs.reply import reply_to, save_reply

    assert series.lookup is not None and series.reader
    issue, listing = _find(series, history := read_history(series.ledger_path), series.lookup)
    if (state := history.state(issue, listing)) != "appeared":
        when = _WHEN[state].format(issue.day_of(listing))
        raise BitpressError(
            f"Puzzle {listing.number} {when}, so no reader has seen it. Check the number.",
            field="lookup",
        )
    style = issue.style._replace(**series.asked("title", "lang", "paper"))
    printed = replace(series, symbols=series.asked("symbols").get("symbols", listing.symbols))
    letter = reply_to(
        listing.puzzle,
        listing.number,
        series.reader,
        HouseStyle.of(printed).in_language(style.lang),
        title=style.title or "",
        day=issue.day_of(listing),
        paper=style.paper,
        reading=ReadOptions(encoding=series.encoding),
    )
    if series.report:
        save_reply(letter, series.report, replace(series, report=None).inputs(), series.force)
    return letter


def import_earlier(series: SeriesSettings, paths: Iterable[Path]) -> int:
    """Avoid the files' puzzles, flawed ones too. Returns how many were new to the ledger."""
    files = {path: list(_grids_in(path, series.encoding)) for path in paths}
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        known = set(map(fingerprint, ledger.history.grids()))
        before = len(known)
        for path, grids in files.items():
            new = {mark: grid for grid in grids if (mark := fingerprint(grid)) not in known}
            origin = path.name.encode(errors="replace").decode()
            ledger.history.avoided |= dict.fromkeys(new.values(), origin)
            known.update(new)
        ledger.commit()
    return len(known) - before


def withdraw(series: SeriesSettings, day: date) -> Withdrawal:
    """Take the issue for this day out of the ledger, and all later ones."""
    read_history(series.ledger_path)  # refuses if there is no ledger, where writing would begin one
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        history = ledger.history
        if not (leaving := [issue for issue in history.issues if issue.period.last >= day]):
            raise BitpressError(f"{ledger.path} has no issue for {day} or later. Check the date.")
        refuse_if_appeared(series, history, leaving)
        del history.issues[-len(leaving) :]
        written = [issue for issue in leaving if issue.is_written]
        for issue in written:
            history.retire(issue, issue.listings)
        ledger.commit()
    return Withdrawal([issue for issue in leaving if not issue.is_written], written, ledger.copy)


def restore(series: SeriesSettings, copy: Path) -> None:
    """Undo what was done since this dated copy was kept. The next run brings the files in line."""
    then = read_history(copy).issues
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        history = ledger.history
        if len(history.issues) > len(then):
            raise BitpressError(f"This cannot be undone: {history.issues[-1]} has been made since.")
        for now, before in zip(history.issues, then, strict=False):
            if now.is_written and now.listings != before.listings:
                history.retire(now, now.listings)
            elif now.is_written and not before.is_written:
                raise BitpressError(f"This cannot be undone: {now} has been written since.")
        changed = {i.number for i, now in zip(then, history.issues, strict=False) if i != now}
        history.issues[:] = [
            replace(issue, is_stale=issue.is_written)
            if not changed.isdisjoint([issue.number, *issue.answers])
            else issue
            for issue in then
        ]
        ledger.commit()


def _find(series: SeriesSettings, history: History, number: int) -> tuple[Issue, Listing]:
    issues = history.issues
    for issue in issues:
        if number in issue.numbers:
            return issue, issue.listings[number - issue.numbers.start]
    held = f"{issues[0].numbers[0]} to {issues[-1].numbers[-1]}" if issues else "none"
    raise BitpressError(
        f"{series.ledger_path} has no puzzle {number}; it holds {held}. Check the number.",
        field="lookup",
    )


def _listed(series: SeriesSettings, history: History) -> Iterator[tuple[Issue, list[Listing]]]:
    since, until = series.since or date.min, series.until or date.max
    for issue in history.issues:
        if listings := [e for e in issue.listings if since <= issue.day_of(e) <= until]:
            yield issue, listings


def _grids_in(path: Path, encoding: str | None) -> Iterator[Grid]:
    from publisher.reading.manuscript import read_manuscript

    for entry in read_manuscript(path, ReadOptions(encoding=encoding)).entries:
        if entry.grid is None:
            raise BitpressError(f"{path}, {entry.place}: {entry.fault} Nothing was imported.")
        yield entry.grid


def _summary(history: History, issue: Issue, listings: list[Listing]) -> str:
    first, last = listings[0].number, listings[-1].number
    numbers = f"puzzle {first}" if first == last else f"puzzles {first}-{last}"
    kinds = dict.fromkeys(f"{e.puzzle.grid.size} {e.puzzle.level}" for e in listings)
    authors = dict.fromkeys(filter(None, (_author(history, issue, e) for e in listings)))
    line = f"{issue.period.first}  issue {issue.number:<4} {numbers:<18} {', '.join(kinds)}"
    line += f"  by {', '.join(authors)}" if authors else ""
    if not issue.is_written:
        line += "  (missed)" if history.is_missed(issue) else "  (not written yet)"
    return line + "\n"


def _author(history: History, issue: Issue, listing: Listing) -> str | None:
    """Nobody is to be paid for a puzzle that never appeared."""
    return None if history.is_missed(issue) else listing.puzzle.author


def _record(history: History, issue: Issue, listing: Listing) -> dict[str, Any]:
    day = issue.day_of(listing).isoformat()
    place = {"number": listing.number, "issue": issue.number, "date": day}
    facts = {"author": _author(history, issue, listing), "state": history.state(issue, listing)}
    return place | {"heading": listing.heading} | listing.puzzle.record() | facts


def _formatted(records: Iterable[dict[str, Any]], form: str) -> str:
    if form == "jsonl":
        return "".join(as_json(record) + "\n" for record in records)
    return as_csv(map(as_fields, records))
