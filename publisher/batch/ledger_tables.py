"""The ledger's format: its tables, and issues into and out of them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import sha256
from typing import Any

from publisher.batch.issue import History, Issue, IssueStyle, Listing, Period
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle

APPLICATION_ID = int.from_bytes(b"BitP", "big")
VERSION = 2

_VERSION_1 = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE series (seed INTEGER NOT NULL);
CREATE TABLE issue (
    number INTEGER PRIMARY KEY, first_day TEXT NOT NULL UNIQUE, last_day TEXT NOT NULL,
    title TEXT, subtitle TEXT NOT NULL, lang TEXT NOT NULL, paper TEXT NOT NULL, play_url TEXT,
    answers_later INTEGER NOT NULL, checksum TEXT NOT NULL
);
CREATE TABLE puzzle (
    number INTEGER PRIMARY KEY, issue INTEGER NOT NULL REFERENCES issue,
    rows TEXT NOT NULL, solution TEXT NOT NULL, level TEXT NOT NULL, score INTEGER NOT NULL,
    rule3 INTEGER NOT NULL, odd TEXT NOT NULL, id TEXT,
    heading TEXT, day TEXT, symbols TEXT NOT NULL, per_page INTEGER
);
CREATE TABLE avoided (rows TEXT PRIMARY KEY NOT NULL, origin TEXT NOT NULL);
"""
_VERSION_2 = """
PRAGMA user_version = 2;
CREATE TABLE client (
    issue INTEGER NOT NULL REFERENCES issue, name TEXT NOT NULL,
    title TEXT, subtitle TEXT NOT NULL, lang TEXT NOT NULL, paper TEXT NOT NULL, play_url TEXT,
    PRIMARY KEY (issue, name)
) WITHOUT ROWID;
CREATE TABLE unwritten (issue INTEGER PRIMARY KEY REFERENCES issue);
CREATE TABLE file (digest TEXT PRIMARY KEY) WITHOUT ROWID
"""

Row = Sequence[Any]


def damaged(how: object) -> BitpressError:
    return BitpressError(
        f"The ledger is damaged ({how}), and is left as it is. Restore it from a backup."
    )


def create(database: sqlite3.Connection, seed: int) -> None:
    database.executescript(f"BEGIN; {_VERSION_1} INSERT INTO series VALUES ({seed:d}); COMMIT;")
    upgrade(database)


def upgrade(database: sqlite3.Connection) -> None:
    """Only adds tables, within the caller's transaction, so a kill leaves either version whole."""
    if _one(database, "PRAGMA user_version") == 1:
        for statement in _VERSION_2.split(";"):  # executescript would commit first
            database.execute(statement)


def read(database: sqlite3.Connection, size: int) -> History:
    """All of it, checked: even a century of daily issues is small. `size` is that of the file."""
    kind, version = (_one(database, f"PRAGMA {key}") for key in ("application_id", "user_version"))
    if not _one(database, "PRAGMA page_count") or not _one(database, "PRAGMA schema_version"):
        raise damaged("it is empty")
    if kind != APPLICATION_ID or version < 1:
        raise BitpressError("It is a database, but not the ledger of a series. Check the name.")
    if version > VERSION:
        raise BitpressError(
            f"It is a ledger of version {version}, from a later Bitpress; this one reads up to "
            f"version {VERSION}. Upgrade to open it."
        )
    if size % _one(database, "PRAGMA page_size"):  # SQLite would fill the last page with zeros
        raise damaged("it is cut short")
    try:
        if (verdict := _one(database, "PRAGMA integrity_check(1)")) != "ok":
            raise damaged(verdict.splitlines()[-1])
        avoided = database.execute("SELECT rows FROM avoided")
        grids = [rows.split("/") for (rows,) in avoided]
        if any("".join(rows).strip("01.") or len(set(map(len, rows))) > 1 for rows in grids):
            raise damaged("an avoided puzzle is no grid")
        seed = int(_one(database, "SELECT seed FROM series"))
        history = History(seed, _issues(database, version), list(map(Grid.from_rows, grids)))
        if version > 1:  # version 1 did not note this, so all its issues count as written
            history.unwritten = {
                number for (number,) in database.execute("SELECT * FROM unwritten")
            }
            history.digests = {digest for (digest,) in database.execute("SELECT * FROM file")}
        return history
    except (TypeError, ValueError, AttributeError) as error:  # any column can hold any value
        raise damaged("a table holds what it should not") from error


def write(database: sqlite3.Connection, issue: Issue) -> None:
    days = (day.isoformat() for day in issue.period)
    head = [issue.number, *days, *issue.style, int(issue.answers_later)]
    rows = [_row(listing, issue.number) for listing in issue.listings]
    clients = [(issue.number, name, *style) for name, style in sorted(issue.client_styles.items())]
    checksum = _checksum(head, [*rows, *clients])
    database.execute("INSERT INTO issue VALUES (?,?,?,?,?,?,?,?,?,?)", [*head, checksum])
    database.executemany("INSERT INTO puzzle VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)", rows)
    database.executemany("INSERT INTO client VALUES (?,?,?,?,?,?,?)", clients)


def erase(database: sqlite3.Connection, issue: Issue) -> None:
    database.execute("DELETE FROM puzzle WHERE issue = ?", [issue.number])
    database.execute("DELETE FROM client WHERE issue = ?", [issue.number])
    database.execute("DELETE FROM issue WHERE number = ?", [issue.number])


def avoid(database: sqlite3.Connection, grids: Iterable[Grid], origin: str) -> None:
    rows = (("/".join(grid.rows), origin) for grid in grids)
    database.executemany("INSERT OR IGNORE INTO avoided VALUES (?,?)", rows)


def set_unwritten(database: sqlite3.Connection, numbers: Iterable[int]) -> None:
    database.execute("DELETE FROM unwritten")
    database.executemany("INSERT INTO unwritten VALUES (?)", zip(sorted(numbers)))


def add_digests(database: sqlite3.Connection, digests: Iterable[str]) -> None:
    database.executemany("INSERT OR IGNORE INTO file VALUES (?)", zip(sorted(digests)))


def _one(database: sqlite3.Connection, query: str) -> Any:
    return database.execute(query).fetchone()[0]


def _checksum(head: Row, rows: Sequence[Row]) -> str:
    """SQLite notices a broken page, but not a changed digit in a sound one."""
    return sha256(json.dumps([head, *rows]).encode()).hexdigest()[:16]


def _issues(database: sqlite3.Connection, version: int) -> list[Issue]:
    held: dict[int, list[Row]] = defaultdict(list)
    for row in database.execute("SELECT * FROM puzzle ORDER BY number"):
        held[row[1]].append(row)
    clients: dict[int, list[Row]] = defaultdict(list)
    if version > 1:
        for row in database.execute("SELECT * FROM client ORDER BY issue, name"):
            clients[row[0]].append(row)
    issues: list[Issue] = []
    for *head, checksum in database.execute("SELECT * FROM issue ORDER BY number"):
        number, first, last, *style, answers_later = head
        if issues and number != issues[-1].number + 1:
            raise damaged(f"issue {issues[-1].number + 1} is missing")
        rows = held.pop(number, [])
        if checksum != _checksum(head, rows + clients[number]):
            raise damaged(f"issue {number} has been altered")
        period = Period(date.fromisoformat(first), date.fromisoformat(last))
        listings = tuple(map(_listing, rows))
        styles = {name: IssueStyle(*own) for _, name, *own in clients[number]}
        issues.append(
            Issue(number, period, IssueStyle(*style), bool(answers_later), listings, styles)
        )
    if held:
        raise damaged(f"issue {min(held)} is missing")
    return issues


def _row(listing: Listing, issue: int) -> Row:
    number, puzzle, heading, day, symbols, per_page = listing
    grids = "/".join(puzzle.rows), "/".join(puzzle.solution)
    facts = puzzle.level, puzzle.score, int(puzzle.rule3), puzzle.odd, puzzle.id
    return number, issue, *grids, *facts, heading, day and day.isoformat(), symbols, per_page


def _listing(row: Row) -> Listing:
    number, _, rows, solution, level, score, rule3, odd, id, heading, day, symbols, per_page = row
    grids = tuple(rows.split("/")), tuple(solution.split("/"))
    puzzle = Puzzle(*grids, level, score, bool(rule3), odd, id)
    return Listing(number, puzzle, heading, day and date.fromisoformat(day), symbols, per_page)
