"""Two series in one folder would give their files the same names."""

import csv
import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from publisher.batch.draw import fingerprint
from publisher.batch.issue import History, Listing
from publisher.errors import BitpressError
from publisher.logic.puzzle import puzzle_from_id

_UNREADABLE = (OSError, ValueError, LookupError, TypeError, csv.Error, BitpressError)


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def refuse_foreign_files(files: dict[Path, bytes], history: History, ledger: Path) -> None:
    """The ledger knows each file that it has written by its digest.

    Files that it has no digest of, such as those from before it kept any, are its own too if
    the manifest or the index beside them lists its puzzles.
    """
    for path, content in files.items():
        try:
            there = path.read_bytes() if path.is_file() else content
        except OSError:  # writing will say what is wrong with it
            continue
        if there == content or digest(there) in history.digests or _is_listed(path, history):
            continue
        raise BitpressError(
            f"{path} was not written by the series in {ledger}, or has been changed since. It may "
            "be another series' file, so it stays as it is. Give each series its own folder with "
            "-o. If the recipe was renamed, set its ledger key to the old ledger's name. To start "
            "afresh, remove the old files."
        )


def _is_listed(path: Path, history: History) -> bool:
    written = (issue for issue in history.issues if issue.number not in history.unwritten)
    listings = [listing for issue in written for listing in issue.listings]
    with suppress(*_UNREADABLE):
        if (index := path.with_name("index.csv")).is_file():
            return _index_lists(index, listings, history)
        manifest = path.with_name(path.name.partition(".")[0] + ".manifest.json")
        listed = {"".join(entry["rows"]) for entry in json.loads(manifest.read_bytes())["puzzles"]}
        ours = [listing.puzzle.grid for listing in listings] + history.avoided
        return not listed.isdisjoint(grid.cells for grid in ours)
    return False


def _index_lists(index: Path, listings: list[Listing], history: History) -> bool:
    """An index holds no grids. Its first row tells a puzzle by its id, or else by its facts."""
    with index.open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file), {})
    facts = int(row["number"]), row["id"] or None, row["level"], int(row["score"])
    if facts in {(e.number, e.puzzle.id, e.puzzle.level, e.puzzle.score) for e in listings}:
        return True
    return fingerprint(puzzle_from_id(row["id"]).grid) in map(fingerprint, history.avoided)
