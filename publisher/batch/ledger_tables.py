"""The ledger's format: its tables, and issues into and out of them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from hashlib import sha256
from typing import Any

from publisher.batch.issue import History, Issue, IssueNote, IssueStyle, Listing, Period
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import Rules

APPLICATION_ID = int.from_bytes(b"BitP", "big")
VERSION = 3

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
# Before version 3, each written issue had the answers of the issue just before it.
_VERSION_3 = """
PRAGMA user_version = 3;
ALTER TABLE series ADD COLUMN pick TEXT NOT NULL DEFAULT 'any';
CREATE TABLE detail (
    puzzle INTEGER PRIMARY KEY REFERENCES puzzle,
    signs TEXT, author TEXT, source TEXT, stand_in INTEGER NOT NULL
);
CREATE TABLE written (
    issue INTEGER PRIMARY KEY REFERENCES issue,
    answers TEXT NOT NULL, notes TEXT NOT NULL, stale INTEGER NOT NULL, checksum TEXT
);
INSERT INTO written
    SELECT number,
        CASE WHEN number - 1 IN (SELECT number FROM issue) THEN '[' || (number - 1) || ']'
        ELSE '[]' END,
        '[]', 0, NULL
    FROM issue WHERE number NOT IN unwritten;
DROP TABLE unwritten;
CREATE VIEW unwritten AS
    SELECT number AS issue FROM issue WHERE number NOT IN (SELECT issue FROM written)
"""

Row = Sequence[Any]


def damaged(how: object) -> BitpressError:
    return BitpressError(
        f"The ledger is damaged ({how}), and is left as it is. Restore it from a backup."
    )


def create(database: sqlite3.Connection, seed: int) -> None:
    database.executescript(f"BEGIN; {_VERSION_1} INSERT INTO series VALUES ({seed:d}); COMMIT;")
    upgrade(database)
    database.execute("UPDATE series SET pick = 'best'")
    database.commit()


def upgrade(database: sqlite3.Connection) -> None:
    """It runs within the caller's transaction, so a kill leaves one version or the other whole."""
    for script in (_VERSION_2, _VERSION_3)[_one(database, "PRAGMA user_version") - 1 :]:
        for statement in script.split(";"):  # executescript would commit first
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
        with closing(sqlite3.connect(":memory:")) as copy:  # reading never changes the file
            copy.deserialize(database.serialize())
            upgrade(copy)
            return _history(copy)
    except (TypeError, ValueError, AttributeError) as error:  # any column can hold any value
        raise damaged("a table holds what it should not") from error


def write(database: sqlite3.Connection, issue: Issue) -> None:
    days = (day.isoformat() for day in issue.period)
    head = [issue.number, *days, *issue.style, int(issue.answers_later)]
    rows = [_row(listing, issue.number) for listing in issue.listings]
    clients = [(issue.number, name, *style) for name, style in sorted(issue.client_styles.items())]
    details = [row for row in map(_detail, issue.listings) if any(row[1:])]
    checksum = _checksum(head, [*rows, *clients, *details])
    database.execute("INSERT INTO issue VALUES (?,?,?,?,?,?,?,?,?,?)", [*head, checksum])
    database.executemany("INSERT INTO puzzle VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)", rows)
    database.executemany("INSERT INTO client VALUES (?,?,?,?,?,?,?)", clients)
    database.executemany("INSERT INTO detail VALUES (?,?,?,?,?)", details)
    if issue.is_written:
        notes = json.dumps([[day.isoformat(), text] for day, text in issue.notes])
        row = [issue.number, json.dumps(issue.answers), notes, int(issue.is_stale)]
        database.execute("INSERT INTO written VALUES (?,?,?,?,?)", [*row, _checksum(row, [])])


def erase(database: sqlite3.Connection, issue: Issue) -> None:
    database.executemany("DELETE FROM detail WHERE puzzle = ?", zip(issue.numbers))
    for table in ("puzzle", "client", "written"):
        database.execute(f"DELETE FROM {table} WHERE issue = ?", [issue.number])
    database.execute("DELETE FROM issue WHERE number = ?", [issue.number])


def avoid(database: sqlite3.Connection, origins: Mapping[Grid, str]) -> None:
    rows = ((" ".join(filter(None, _stored(grid))), origin) for grid, origin in origins.items())
    database.executemany("INSERT OR IGNORE INTO avoided VALUES (?,?)", rows)


def add_digests(database: sqlite3.Connection, digests: Iterable[str]) -> None:
    database.executemany("INSERT OR IGNORE INTO file VALUES (?)", zip(sorted(digests)))


def _one(database: sqlite3.Connection, query: str) -> Any:
    return database.execute(query).fetchone()[0]


def _checksum(head: Row, rows: Sequence[Row]) -> str:
    """SQLite notices a broken page, but not a changed digit in a sound one."""
    return sha256(json.dumps([head, *rows]).encode()).hexdigest()[:16]


def _history(database: sqlite3.Connection) -> History:
    avoided = database.execute("SELECT * FROM avoided")
    return History(
        int(_one(database, "SELECT seed FROM series")),
        _issues(database),
        {_grid(*text.split(" ", 1)): origin for text, origin in avoided},
        {digest for (digest,) in database.execute("SELECT * FROM file")},
        "any" if _one(database, "SELECT pick FROM series") == "any" else "best",
    )


def _issues(database: sqlite3.Connection) -> list[Issue]:
    held, clients = defaultdict[int, list[Row]](list), defaultdict[int, list[Row]](list)
    for row in database.execute("SELECT * FROM puzzle ORDER BY number"):
        held[row[1]].append(row)
    for row in database.execute("SELECT * FROM client ORDER BY issue, name"):
        clients[row[0]].append(row)
    details = {row[0]: row for row in database.execute("SELECT * FROM detail")}
    written = {row[0]: row for row in database.execute("SELECT * FROM written")}
    issues: list[Issue] = []
    for *head, checksum in database.execute("SELECT * FROM issue ORDER BY number"):
        number, first, last, *style, answers_later = head
        if issues and number != issues[-1].number + 1:
            raise damaged(f"issue {issues[-1].number + 1} is missing")
        rows = held.pop(number, [])
        more = [details[row[0]] for row in rows if row[0] in details]
        if checksum != _checksum(head, rows + clients[number] + more):
            raise damaged(f"issue {number} has been altered")
        period = Period(date.fromisoformat(first), date.fromisoformat(last))
        listings = tuple(_listing(row, details.get(row[0])) for row in rows)
        styles = {name: IssueStyle(*own) for _, name, *own in clients[number]}
        issue = Issue(number, period, IssueStyle(*style), bool(answers_later), listings, styles)
        issues.append(_as_written(issue, written.pop(number)) if number in written else issue)
    if held or written:
        raise damaged(f"issue {min([*held, *written])} is missing")
    return issues


def _as_written(issue: Issue, row: Row) -> Issue:
    _, answers, notes, stale, checksum = row
    if checksum not in (None, _checksum(row[:-1], [])):  # the rows that `upgrade` adds have none
        raise damaged(f"issue {issue.number} has been altered")
    return replace(
        issue,
        is_written=True,
        answers=tuple(json.loads(answers)),
        notes=tuple(IssueNote(date.fromisoformat(day), text) for day, text in json.loads(notes)),
        is_stale=bool(stale),
    )


def _stored(grid: Grid) -> tuple[str, str | None]:
    """A grid's record as two texts: "0./.1" and, if it has signs, '[[1, 1, 1, 2, "x"]]'."""
    record = grid.record()
    return "/".join(record["rows"]), json.dumps(record["signs"]) if "signs" in record else None


def _grid(rows: str, signs: str | None = None) -> Grid:
    try:
        return Grid.from_record({"rows": rows.split("/"), "signs": json.loads(signs or "[]")})
    except BitpressError as error:
        raise damaged("a puzzle in it is no grid") from error


def _row(listing: Listing, issue: int) -> Row:
    number, puzzle, heading, day, symbols, per_page, *_ = listing
    grids = _stored(puzzle.grid)[0], _stored(puzzle.answer)[0]
    facts = puzzle.level, puzzle.score, int(puzzle.rule3), puzzle.odd, puzzle.id
    return number, issue, *grids, *facts, heading, day and day.isoformat(), symbols, per_page


def _detail(listing: Listing) -> Row:
    signs, author = _stored(listing.puzzle.grid)[1], listing.puzzle.author
    return listing.number, signs, author, listing.source, int(listing.stand_in)


def _listing(row: Row, detail: Row | None) -> Listing:
    number, _, rows, solution, level, score, rule3, odd, id, heading, day, symbols, per_page = row
    _, signs, author, source, stand_in = detail or (number, None, None, None, 0)
    made = Puzzle.of(_grid(rows, signs), _grid(solution), level, score, Rules(bool(rule3), odd), id)
    puzzle, day = replace(made, author=author), day and date.fromisoformat(day)
    return Listing(number, puzzle, heading, day, symbols, per_page, source, bool(stand_in))
