"""The editor's other business with a ledger: listing, looking up, importing and withdrawing."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from publisher.batch.draw import fingerprint
from publisher.batch.issue import Issue, Listing
from publisher.batch.ledger import open_ledger, read_history
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.reading.pieces import ReadOptions
from publisher.settings.series import SeriesSettings
from publisher.writing.records import as_csv, as_fields, as_text


class Withdrawal(NamedTuple):
    """The puzzles of `unwritten` issues go back to the queue. Those of `written` ones are spent."""

    unwritten: list[Issue]
    written: list[Issue]


def list_issues(series: SeriesSettings, form: str = "text") -> str:
    """As text, a line an issue. As csv or jsonl, every puzzle in full."""
    issues = read_history(series.ledger_path).issues
    if form == "text":
        return "".join(map(_summary, issues))
    return _formatted((_record(issue, each) for issue in issues for each in issue.listings), form)


def find_puzzle(series: SeriesSettings, number: int) -> tuple[Issue, Listing]:
    issues = read_history(series.ledger_path).issues
    for issue in issues:
        if number in issue.numbers:
            return issue, issue.listings[number - issue.numbers.start]
    held = f"{issues[0].numbers[0]} to {issues[-1].numbers[-1]}" if issues else "none"
    raise BitpressError(
        f"{series.ledger_path} has no puzzle {number}; it holds {held}. Check the number.",
        field="lookup",
    )


def look_up(series: SeriesSettings, number: int, form: str = "text") -> str:
    issue, listing = find_puzzle(series, number)
    return _shown(issue, listing) if form == "text" else _formatted([_record(issue, listing)], form)


def import_earlier(series: SeriesSettings, paths: Iterable[Path]) -> int:
    """Avoid the files' puzzles, flawed ones too. Returns how many were new to the ledger."""
    files = {path: list(_grids_in(path, series.encoding)) for path in paths}
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        known = set(map(fingerprint, ledger.history.grids()))
        before = len(known)
        for path, grids in files.items():
            new = {mark: grid for grid in grids if (mark := fingerprint(grid)) not in known}
            ledger.avoid(list(new.values()), path.name.encode(errors="replace").decode())
            known.update(new)
    return len(known) - before


def withdraw(series: SeriesSettings, day: date) -> Withdrawal:
    """Take the issue for this day out of the ledger, and all later ones."""
    read_history(series.ledger_path)  # refuses if there is no ledger, where writing would begin one
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        history = ledger.history
        if not (leaving := [issue for issue in history.issues if issue.period.last >= day]):
            raise BitpressError(f"{ledger.path} has no issue for {day} or later. Check --date.")
        unwritten = [issue for issue in leaving if issue.number in history.unwritten]
        written = [issue for issue in leaving if issue.number not in history.unwritten]
        ledger.record([], leaving, [each.puzzle for issue in unwritten for each in issue.listings])
    return Withdrawal(unwritten, written)


def _grids_in(path: Path, encoding: str | None) -> Iterator[Grid]:
    from publisher.reading.manuscript import read_manuscript

    for entry in read_manuscript(path, ReadOptions(encoding=encoding)).entries:
        if entry.grid is None:
            raise BitpressError(f"{path}, {entry.place}: {entry.fault} Nothing was imported.")
        yield entry.grid


def _summary(issue: Issue) -> str:
    first, last = issue.numbers[0], issue.numbers[-1]
    numbers = f"puzzle {first}" if first == last else f"puzzles {first}-{last}"
    kinds = dict.fromkeys(f"{e.puzzle.grid.size} {e.puzzle.level}" for e in issue.listings)
    return f"{issue.period.first}  issue {issue.number:<4} {numbers:<18} {', '.join(kinds)}\n"


def _shown(issue: Issue, listing: Listing) -> str:
    """In the text format, so that it can be piped to `solve --steps` or `check`."""
    heading = f"# Puzzle {listing.number} in issue {issue.number} of {issue.period.first}\n"
    answer = "\n".join(["# Answer", *listing.puzzle.solution, ""])
    return f"{heading}{as_text(listing.puzzle)}\n{answer}"


def _record(issue: Issue, listing: Listing) -> dict[str, Any]:
    day = issue.day_of(listing).isoformat()
    place = {"number": listing.number, "issue": issue.number, "date": day}
    return place | {"heading": listing.heading} | listing.puzzle.record()


def _formatted(records: Iterable[dict[str, Any]], form: str) -> str:
    if form == "jsonl":
        return "".join(json.dumps(record) + "\n" for record in records)
    return as_csv(map(as_fields, records))
