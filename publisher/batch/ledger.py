"""The ledger of a series: an SQLite file that one run at a time holds and changes."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count, starmap, zip_longest
from pathlib import Path

from publisher.batch import ledger_tables as tables
from publisher.batch.issue import History, Issue
from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError
from publisher.files import scratch_for, scratch_left_by, write_files, write_to_disk
from publisher.paths import database_in_use, open_file, refuse_if_outside

PATIENCE = 3600.0  # seconds that a run waits for another

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)


class Ledger:
    """Change its `history` freely. Nothing reaches the file before `commit`.

    The file is read once, since no other run can write while this one holds it.
    """

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self._database = path, database
        self._stored = tables.read(database, path.stat().st_size)
        self.history = self._stored.copy()
        self.copy: Path | None = None  # the ledger as it was before this run took anything out

    def commit(self) -> None:
        """Store every change, or none. If anything leaves, a dated copy is kept first."""
        if not self.copy and any(starmap(_loses, _changes(self._stored, self.history))):
            self.copy = self._dated_copy()
        self._store(self.history)

    @contextmanager
    def committing(self) -> Iterator[None]:
        """Commit before the block, and take that back if the block is refused."""
        before = self._stored
        self.commit()
        try:
            yield
        except BitpressError:
            with suppress(BitpressError):  # the first error is the one to report
                self._store(before)
            raise

    def discard(self) -> None:
        """Drop the changes to issues since the last commit."""
        self.history.issues[:] = self._stored.issues

    def _store(self, new: History) -> None:
        old = self._stored
        if old == new:
            return
        with _explaining(self.path), self._database:
            self._database.execute("BEGIN")
            tables.upgrade(self._database)
            for before, _ in _changes(old, new):
                if before:
                    tables.erase(self._database, before)
            for _, after in _changes(old, new):
                if after:
                    tables.write(self._database, after)
            added = {grid: at for grid, at in new.avoided.items() if grid not in old.avoided}
            tables.avoid(self._database, added)
            tables.add_digests(self._database, new.digests - old.digests)
        self._stored = new.copy()

    def _dated_copy(self) -> Path:
        dated = f"{self.path.stem}-{self.history.today}"
        names = (dated if number == 1 else f"{dated}-{number}" for number in count(1))
        copy = next(path for path in map(self.path.with_stem, names) if not path.exists())
        write_files({copy: self._database.serialize()})
        return copy


def _changes(old: History, new: History) -> list[tuple[Issue | None, Issue | None]]:
    return [pair for pair in zip_longest(old.issues, new.issues) if pair[0] is not pair[1]]


def _loses(before: Issue | None, after: Issue | None) -> bool:
    """Whether the change takes out an issue, its puzzles or its titles."""
    if before is None or after is None:
        return before is not None
    return any(
        getattr(before, part) != getattr(after, part)
        for part in ("listings", "style", "client_styles")
    )


def is_ledger(path: Path) -> bool:
    """Whether it starts as any SQLite file does. Opening it checks the rest."""
    with suppress(OSError):
        if path.is_file():
            with open_file(path) as file:
                return file.read(16) == b"SQLite format 3\0"
    return False


def read_history(path: Path) -> History:
    with open_ledger(path) as ledger:
        return ledger.history


@contextmanager
def open_ledger(path: Path, to_write: bool = False, seed: int | None = None) -> Iterator[Ledger]:
    """`to_write` keeps other runs waiting, and begins a ledger with `seed` if there is none."""
    refuse_if_outside(path)
    with _explaining(path):
        if to_write and not path.exists():
            _begin(path, fresh_seed() if seed is None else seed)
        if not path.exists():
            raise BitpressError("There is no ledger yet. Make the first issue, or check the name.")
        if not path.is_file():
            raise BitpressError("It is a folder or a device. Give the ledger another name.")
        database = sqlite3.connect(path, timeout=0.25, isolation_level=None)
    with database_in_use(), closing(database):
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
        write_to_disk(scratch, content)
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
        raise BitpressError(place, error) from error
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
