"""The time and memory that `bitpress check` takes for 1,000 puzzles in Word and in Excel.

    python benchmarks/office.py [--against OTHER/bin/bitpress] [--count 1000]

Each 10x10 is followed by its answer.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from pathlib import Path

import docx
import openpyxl
from docx.oxml.ns import qn
from openpyxl import styles

import publisher


def headed(puzzles):
    for number, puzzle in enumerate(puzzles, 1):
        yield f"Puzzle {number}", puzzle.rows
        yield f"Solution {number}", puzzle.solution


def word(path, puzzles):
    document = docx.Document()
    model = document.add_table(10, 10, "Table Grid")
    for cell in (cell for row in model.rows for cell in row.cells):
        cell.paragraphs[0].alignment = 1
        cell.paragraphs[0].add_run("0").bold = True
    for heading, rows in headed(puzzles):
        document.add_paragraph(heading)._p.addnext(table := deepcopy(model._tbl))
        for text, held in zip(table.iter(qn("w:t")), "".join(rows), strict=True):
            text.text = held.strip(".")
    document.element.body.remove(model._tbl)
    document.save(path)


def excel(path, puzzles):
    book, thin = openpyxl.Workbook(), styles.Side("thin")
    book.add_named_style(styles.NamedStyle("square", border=styles.Border(thin, thin, thin, thin)))
    for n, (heading, rows) in enumerate(headed(puzzles)):
        book.active.cell(12 * n + 1, 2, heading)
        for r, row in enumerate(rows, 12 * n + 2):
            for c, held in enumerate(row, 2):
                book.active.cell(r, c, None if held == "." else int(held)).style = "square"
    book.save(path)


def measured(program, path, count):
    """CPU seconds and peak megabytes."""
    run = subprocess.Popen([program, "check", path, "--format", "jsonl"], stdout=subprocess.PIPE)
    read = len(run.stdout.readlines())
    _, status, usage = os.wait4(run.pid, 0)
    if status or read != count:
        sys.exit(f"{program} read {read} puzzles in {path.name}, with status {status}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_files(folder, count):
    puzzles = list(publisher.generate(size=10, level="easy", count=count, seed=1))
    word(folder / "book.docx", puzzles)
    excel(folder / "book.xlsx", puzzles)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", help="another bitpress to measure")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="files that are there are not written again")
    asked = parser.parse_args()
    programs = filter(None, [str(Path(sys.executable).with_name("bitpress")), asked.against])
    with tempfile.TemporaryDirectory() as scratch:
        folder = asked.keep or Path(scratch)
        if not (folder / "book.xlsx").exists():
            # In a process of its own, since a child's peak memory starts at its parent's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_files, folder, asked.count).result()
        for program in programs:
            for path in sorted(folder.glob("book.*")):
                seconds, megabytes = measured(program, path, asked.count)
                print(f"{path.name:10}{seconds:6.1f} s{megabytes:6.0f} MB  {program}")


if __name__ == "__main__":
    main()
