"""The editor's other business with a ledger: listing, looking up, importing and withdrawing."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from publisher.batch.draw import fingerprint
from publisher.batch.issue import Issue, Listing
from publisher.batch.ledger import open_ledger
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.reading.manuscript import read_manuscript
from publisher.settings.series import SeriesSettings
from publisher.writing.records import as_csv, as_fields, as_text


def published(series: SeriesSettings) -> list[Issue]:
    with open_ledger(series.ledger_path) as ledger:
        return ledger.issues


def list_issues(series: SeriesSettings, form: str = "text") -> str:
    """As text, a line an issue. As csv or jsonl, every puzzle in full."""
    issues = published(series)
    if form == "text":
        return "".join(map(_summary, issues))
    return _formatted((_record(issue, each) for issue in issues for each in issue.listings), form)


def look_up(series: SeriesSettings, number: int, form: str = "text") -> str:
    issues = published(series)
    for issue in issues:
        for listing in issue.listings:
            if listing.number == number:
                record = _record(issue, listing)
                return _shown(issue, listing) if form == "text" else _formatted([record], form)
    held = f"{issues[0].listings[0].number} to {issues[-1].listings[-1].number}" if issues else ""
    raise BitpressError(
        f"{series.ledger_path} has no puzzle {number}; it holds {held or 'none'}. Check the number."
    )


def import_earlier(series: SeriesSettings, paths: Iterable[Path]) -> int:
    """Avoid the files' puzzles, flawed ones too. Returns how many were new to the ledger."""
    files = {path: list(_grids_in(path)) for path in paths}
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        known = set(map(fingerprint, ledger.grids()))
        before = len(known)
        for path, grids in files.items():
            new = {mark: grid for grid in grids if (mark := fingerprint(grid)) not in known}
            ledger.avoid(list(new.values()), path.name.encode(errors="replace").decode())
            known.update(new)
    return len(known) - before


def withdraw(series: SeriesSettings, day: date) -> list[Issue]:
    """Take the issue for this day out of the ledger, and all later ones."""
    published(series)  # refuses if there is no ledger, where writing would create one
    with open_ledger(series.ledger_path, to_write=True) as ledger:
        if not (leaving := [issue for issue in ledger.issues if issue.period.last >= day]):
            raise BitpressError(f"{ledger.path} has no issue for {day} or later. Check --date.")
        ledger.record([], leaving)
    return leaving


def _grids_in(path: Path) -> Iterator[Grid]:
    for entry in read_manuscript(path).entries:
        if entry.grid is None:
            raise BitpressError(f"{path}, {entry.place}: {entry.fault} Nothing was imported.")
        yield entry.grid


def _summary(issue: Issue) -> str:
    first, last = issue.listings[0].number, issue.listings[-1].number
    numbers = f"puzzle {first}" if first == last else f"puzzles {first}-{last}"
    kinds = dict.fromkeys(f"{e.puzzle.grid.size} {e.puzzle.level}" for e in issue.listings)
    return f"{issue.period.first}  issue {issue.number:<4} {numbers:<18} {', '.join(kinds)}\n"


def _shown(issue: Issue, listing: Listing) -> str:
    """In the text format, so that it can be piped to `solve --steps` or `check`."""
    heading = f"# Puzzle {listing.number} in issue {issue.number} of {issue.period.first}\n"
    answer = "\n".join(["# Answer", *listing.puzzle.solution, ""])
    return f"{heading}{as_text(listing.puzzle)}\n{answer}"


def _record(issue: Issue, listing: Listing) -> dict[str, Any]:
    day = (listing.day or issue.period.first).isoformat()
    place = {"number": listing.number, "issue": issue.number, "date": day}
    return place | {"heading": listing.heading} | listing.puzzle.record()


def _formatted(records: Iterable[dict[str, Any]], form: str) -> str:
    if form == "jsonl":
        return "".join(json.dumps(record) + "\n" for record in records)
    return as_csv(map(as_fields, records))
