"""The ledger of a series: an SQLite file that one run at a time holds and changes."""

import os
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from publisher.batch import ledger_tables as tables
from publisher.batch.issue import History, Issue
from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError
from publisher.files import scratch_for, scratch_left_by
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle

PATIENCE = 3600.0  # seconds that a run waits for another

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)


class Ledger:
    """Its contents are read once, since no other run can write while this one holds it."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self._database = path, database
        self.history = tables.read(database, path.stat().st_size)

    def record(
        self,
        issues: Sequence[Issue],
        instead_of: Sequence[Issue] = (),
        returned: Collection[Puzzle] = (),
    ) -> None:
        """All or none. A puzzle that leaves is avoided from then on, unless it is `returned`."""
        history = self.history
        usable = {listing.puzzle for issue in issues for listing in issue.listings} | set(returned)
        retired = {
            old: [each.puzzle.grid for each in old.listings if each.puzzle not in usable]
            for old in instead_of
        }
        gone = {old.number: old.listings for old in instead_of}
        kept = [issue for issue in history.issues if issue.number not in gone]
        after = sorted([*kept, *issues], key=lambda issue: issue.number)
        unwritten = history.unwritten & {issue.number for issue in after}
        unwritten |= {new.number for new in issues if new.listings != gone.get(new.number)}
        with self._changing():
            for old, grids in retired.items():
                tables.erase(self._database, old)
                tables.avoid(self._database, grids, str(old))
            for issue in issues:
                tables.write(self._database, issue)
            tables.set_unwritten(self._database, unwritten)
        history.issues, history.unwritten = after, unwritten
        history.avoided += (grid for grids in retired.values() for grid in grids)

    def note_writing(self, numbers: set[int], digests: set[str]) -> None:
        """Call it before the issues' files are written, so that no kill leaves one unrecorded."""
        history = self.history
        if numbers & history.unwritten or digests - history.digests:
            with self._changing():
                tables.set_unwritten(self._database, history.unwritten - numbers)
                tables.add_digests(self._database, digests)
            history.unwritten -= numbers
            history.digests |= digests

    def avoid(self, grids: Sequence[Grid], origin: str) -> None:
        with self._changing():
            tables.avoid(self._database, grids, origin)
        self.history.avoided += grids

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with _explaining(self.path), self._database:
            self._database.execute("BEGIN")
            tables.upgrade(self._database)
            yield


def is_ledger(path: Path) -> bool:
    """Whether it starts as any SQLite file does. Opening it checks the rest."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(16) == b"SQLite format 3\0"
    return False


def read_history(path: Path) -> History:
    with open_ledger(path) as ledger:
        return ledger.history


@contextmanager
def open_ledger(path: Path, to_write: bool = False, seed: int | None = None) -> Iterator[Ledger]:
    """`to_write` keeps other runs waiting, and begins a ledger with `seed` if there is none."""
    with _explaining(path):
        if to_write and not path.exists():
            _begin(path, fresh_seed() if seed is None else seed)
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


def _begin(path: Path, seed: int) -> None:
    """The file appears whole, so that an empty one is always damage and never a fresh start."""
    with closing(sqlite3.connect(":memory:")) as database:
        tables.create(database, seed)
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
