"""What the tests of a series share: recipes, the ledger read by plain SQL, and runs that die."""

import csv
import multiprocessing
import os
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pdfplumber
import printed
import pytest
from click.testing import CliRunner

from publisher.batch import issue
from publisher.batch.ledger_tables import upgrade, write
from publisher.cli import command

# Pictures need no typesetting, so a test of the calendar or the ledger takes a moment.
QUICK = 'editions = ["pictures"]\n'
LEDGER = Path("s.ledger.sqlite")
_SLOW_TO_LOAD = ["pytest", "publisher.jobs.series.archive", "publisher.jobs.series.write"]
_WRITING = write.__code__, upgrade.__code__


class _Day(date):
    """In place of `date` in the one module that asks which day it is."""

    now = date(2026, 12, 1)  # before the start of these tests' series

    @classmethod
    def today(cls):
        return cls.now


@pytest.fixture(autouse=True)
def today(monkeypatch):
    """Import it to hold the calendar still, and call it to move to another day."""
    monkeypatch.setattr(issue, "date", _Day)
    return lambda day: monkeypatch.setattr(_Day, "now", date.fromisoformat(str(day)))


def recipe(text="", start="2027-01-04", seed=1, folder=Path()):
    seeded = "" if seed is None else f"seed = {seed}\n"
    path = folder / "s.toml"
    path.write_text(f"start = {start}\n{seeded}{text}\n", encoding="utf-8")
    return path


def run(day, *more, status=0):
    """Without a ledger, it may begin in mid-run."""
    begins = status == 0 and not LEDGER.exists()
    return plainly(day, *more, *["--force"] * begins, status=status)


def plainly(day, *more, status=0):
    words = ["series", "s.toml", "--date", str(day), "-o", "out", *map(str, more)]
    result = CliRunner().invoke(command, words, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def query(sql, ledger=LEDGER):
    with closing(sqlite3.connect(ledger)) as database, database:
        return database.execute(sql).fetchall()


def grids(ledger=LEDGER):
    return [rows.split("/") for (rows,) in query("SELECT rows FROM puzzle ORDER BY number", ledger)]


def days(ledger=LEDGER):
    return [day for (day,) in query("SELECT first_day FROM issue ORDER BY number", ledger)]


def index(issue):
    """The rows of the index in an issue's folder."""
    return list(csv.DictReader(Path(issue, "pictures/index.csv").read_text("utf-8").splitlines()))


def images(rows):
    """A grid's turns and mirror images, also with 0 and 1 swapped."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        for image in (rows, rows[::-1]):
            yield tuple(image)
            yield tuple(row.translate(str.maketrans("01", "10")) for row in image)


def all_differ(many):
    return len({min(images(rows)) for rows in many}) == len(many)


def tree(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def grids_on(pdf):
    """The box and rows of each grid on a lone page, the puzzle first. It needs no manifest."""
    with pdfplumber.open(pdf) as document:
        (page,) = document.pages
        found = []
        for border in (r for r in page.rects if r["stroke"] and r["width"] > 25):
            left, bottom, right, top = box = [border[key] for key in ("x0", "y0", "x1", "y1")]
            inner = [e for e in page.lines if left < e["x0"] == e["x1"] < right]
            width = 1 + sum(abs(e["y0"] - bottom) + abs(e["y1"] - top) < 1 for e in inner)
            height = round(width * (top - bottom) / (right - left))
            found.append((box, printed.rows_in(page, box, width, height)))
        return sorted(found, key=lambda each: "." not in "".join(each[1]))


def rows_on(pdf):
    return [rows for _, rows in grids_on(pdf)]


def start(folder, *arguments, **trouble):
    """The command in a process of its own."""
    quick = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if quick else "spawn")
    if quick:
        context.set_forkserver_preload(_SLOW_TO_LOAD)
    process = context.Process(target=_run, args=(folder, arguments), kwargs=trouble)
    process.start()
    return process


def finish(process):
    process.join(120)
    return process.exitcode


def _run(folder, arguments, dies_at=None, room=None, dies_when_full=False):
    """`dies_at` counts the lines run in code that writes. `room` is the bytes a file may take."""
    os.chdir(folder)
    issue.date = _Day
    left = dies_at

    def trace(frame, event, _):
        nonlocal left
        code = frame.f_code
        if not code.co_filename.endswith(("ledger.py", "files.py")) and code not in _WRITING:
            return None
        left -= event == "line"
        if left < 0:
            os._exit(9)  # as a kill does: no handler runs, and nothing is flushed
        return trace

    if dies_at is not None:
        sys.settrace(trace)
    if room is not None:
        import resource

        sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if dies_when_full else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    command(["series", "s.toml", *arguments])
