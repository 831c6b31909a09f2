"""Using a Bitpress that runs on another system, in a folder that this one can see."""

import json
import shlex
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from printed import texts
from studio.user import User, puzzles_on
from wine import PATIENCE, PIPES, finish

PROJECT = Path(__file__).resolve().parents[2]
PICTURES = PROJECT / "tests/data/pictures"
STEP_MS = 300_000
BOOK = "book --size 6,8 --level easy --count 2 --seed 1 --printer kdp --cover -o book.pdf"


@dataclass
class Program:
    command: list
    folder: Path
    environment: dict | None = None

    def start(self, *words):
        command = [*self.command, *words]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **PIPES)

    def attempt(self, *words):
        return finish(self.start(*words))

    def __call__(self, line):
        """Its output. It must succeed, and no library may complain."""
        status, output, errors = self.attempt(*shlex.split(line))
        assert status == 0, errors
        assert not any(word in errors for word in ("Fontconfig", "Pango", "Traceback")), errors
        return output

    def records(self, line):
        return [json.loads(each) for each in self(f"{line} --format jsonl").splitlines()]


def wait_for(condition, process):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert process.poll() is None, finish(process)
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


def printed_puzzles(pdf):
    """Read from the page by other code than ours. Each must have one solution."""
    return list(puzzles_on(pdf, pdf.with_suffix(".manifest.json")).values())


def make_book(bitpress):
    bitpress(BOOK)
    printed = printed_puzzles(bitpress.folder / "book.pdf")
    read = [(tuple(each["rows"]), each["verdict"]) for each in bitpress.records("check book.pdf")]
    assert len(printed) == 4 and read == [(rows, "unique") for rows in printed]
    return printed


def read_photos(bitpress):
    expected = json.loads((PICTURES / "expected.json").read_text())
    for name in ("photo-14.jpg", "phone.heic"):
        shutil.copy(PICTURES / name, bitpress.folder)
    found = bitpress.records("check photo-14.jpg"), bitpress.records("check phone.heic")
    assert [each["rows"] for each in found[0]] == [expected["photo-14.jpg"]]
    assert [each["verdict"] for each in found[1]] == ["unique"]


def read_manuscripts(bitpress):
    """Each reader is imported by name, so a download could lack one."""
    for name in ("tables.docx", "workbook.xlsx", "no-borders.ods", "tables.pdf", "notepad.txt"):
        shutil.copy(PROJECT / "tests/data/manuscripts" / name, bitpress.folder)
        status, output, errors = bitpress.attempt("check", name, "--format", "jsonl")
        assert status in (0, 1) and '"unique"' in output, errors


def make_sheets(bitpress, names):
    (bitpress.folder / "class.txt").write_text("\n".join(names), "utf-8")
    bitpress("worksheet --roster class.txt --size 6 --per-page 1 --seed 1 -o sheets.pdf")
    assert len(printed_puzzles(bitpress.folder / "sheets.pdf")) == len(names)
    return " ".join(texts(bitpress.folder / "sheets.pdf"))


def read_an_old_encoding(bitpress):
    """The library that guesses it has compiled parts that a download could lack."""
    (bitpress.folder / "old.txt").write_text("Michał Kozłowski\nŁucja Wójcik\n", "cp1250")
    status, _, errors = bitpress.attempt("worksheet", "--roster", "old.txt", "-o", "old.pdf")
    read_or_offered = errors if status else " ".join(texts(bitpress.folder / "old.pdf"))
    assert "Łucja" in read_or_offered


def teach_and_quit(browser, expect, address, scratch):
    """Makes a class's sheets in the studio."""
    user = User(browser, expect, scratch)
    expect.set_options(timeout=STEP_MS)
    user.context.set_default_timeout(STEP_MS)
    user.page = user.tab(address)
    user.begin("Worksheets for a class", "7B")
    user.page.get_by_label("Names to add").fill("Łukasz Żak\nZoë Müller")
    user.sees("2 pupils")
    sheets = user.download("Make the sheets")[0]
    assert "Łukasz Żak" in texts(sheets)[0]
    user.go_home()
    user.click("Quit")
    user.confirm("Quit")
    user.sees("has stopped")
    user.leave()
    assert [fault for fault in user.faults if fault != address] == []
