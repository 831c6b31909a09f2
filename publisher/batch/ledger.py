"""The ledger of a series: an SQLite file that one run at a time holds and changes."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from publisher.batch import ledger_tables as tables
from publisher.batch.issue import Issue
from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError
from publisher.files import scratch_for, scratch_left_by
from publisher.logic.grid import Grid

PATIENCE = 3600.0  # seconds that a run waits for another

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)


class Ledger:
    """Its contents are read once, since no other run can write while this one holds it."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self._database = path, database
        self.seed, self.issues, self.avoided = tables.read(database, path.stat().st_size)

    def record(self, issues: Sequence[Issue], instead_of: Sequence[Issue] = ()) -> None:
        """All or none. A puzzle that leaves the series is avoided from then on."""
        staying = {listing.puzzle for issue in issues for listing in issue.listings}
        leaving = {
            str(old): [each.puzzle.grid for each in old.listings if each.puzzle not in staying]
            for old in instead_of
        }
        with self._changing():
            for old in instead_of:
                tables.erase(self._database, old)
                tables.avoid(self._database, leaving[str(old)], str(old))
            for issue in issues:
                tables.write(self._database, issue)
        gone = {old.number for old in instead_of}
        kept = [issue for issue in self.issues if issue.number not in gone]
        self.issues = sorted([*kept, *issues], key=lambda issue: issue.number)
        self.avoided += (grid for grids in leaving.values() for grid in grids)

    def avoid(self, grids: Sequence[Grid], origin: str) -> None:
        with self._changing():
            tables.avoid(self._database, grids, origin)
        self.avoided += grids

    def grids(self) -> Iterator[Grid]:
        """All that may not be printed again."""
        yield from (listing.puzzle.grid for issue in self.issues for listing in issue.listings)
        yield from self.avoided

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with _explaining(self.path), self._database:
            self._database.execute("BEGIN")
            yield


@contextmanager
def open_ledger(path: Path, to_write: bool = False) -> Iterator[Ledger]:
    """`to_write` begins a ledger if there is none, and keeps other runs waiting until the end."""
    with _explaining(path):
        if to_write and not path.exists():
            _begin(path)
        if not path.exists():
            raise BitpressError("There is no ledger yet. Make the first issue, or check the name.")
        if not path.is_file():
            raise BitpressError("It is a folder or a device. Give the ledger another name.")
        database = sqlite3.connect(path, timeout=0.25, isolation_level=None)
    with closing(database):
        with _explaining(path):
            _wait_for_turn(database, to_write)
            ledger = Ledger(path, database)
            if to_write:  # only now: two runs that each kept a reader's lock would wait for ever
                database.execute("PRAGMA locking_mode = EXCLUSIVE")
                # Left by killed runs. SQLite has by now undone any journal that held a change.
                for scratch in [*scratch_left_by([path]), path.with_name(f"{path.name}-journal")]:
                    with suppress(OSError):
                        scratch.unlink()
            database.execute("COMMIT")
        yield ledger


def issues_in(data: bytes) -> list[Issue]:
    """The issues of a ledger, from the file's bytes."""
    with _explaining(None), closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        return tables.read(database, len(data)).issues


def _begin(path: Path) -> None:
    """The file appears whole, so that an empty one is always damage and never a fresh start."""
    with closing(sqlite3.connect(":memory:")) as database:
        tables.create(database, fresh_seed())
        content = database.serialize()
    scratch = scratch_for(path)
    try:
        with scratch.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(scratch, path)  # unlike a rename, it never replaces another run's ledger
        except OSError:
            if not path.exists():  # a file system without links
                scratch.rename(path)
    finally:
        scratch.unlink(missing_ok=True)


def _wait_for_turn(database: sqlite3.Connection, to_write: bool) -> None:
    """In short waits, since Ctrl-C cannot end one of SQLite's own."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            database.execute("BEGIN EXCLUSIVE" if to_write else "BEGIN")
            database.execute("PRAGMA schema_version").fetchall()
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            database.rollback()


def _code(error: BaseException) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


@contextmanager
def _explaining(path: Path | None) -> Iterator[None]:
    place = f"{path}: " if path else ""
    try:
        yield
    except BitpressError as error:
        raise BitpressError(f"{place}{error}") from error
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damage
        raise BitpressError(f"{place}{tables.damaged('its tables cannot be read')}") from error
    except (sqlite3.Error, OSError) as error:
        if isinstance(error, sqlite3.Error) and _code(error) in _DAMAGE:
            text = str(tables.damaged(" ".join(str(error).split())[:60]))
        elif _code(error) == sqlite3.SQLITE_BUSY:
            text = "Another run holds the ledger. Try again when it has finished."
        else:
            text = (
                f"The ledger cannot be used ({getattr(error, 'strerror', None) or error}). See "
                "that the disk has room and that you may write to the file and its folder; then "
                "run this again."
            )
        raise BitpressError(place + text) from error
