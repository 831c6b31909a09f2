"""Reading our PDFs back with pdfplumber, which the product's own proof does not use."""

import json
from pathlib import Path

import oracle
import pdfplumber


def entries(pdf):
    return json.loads(Path(pdf).with_suffix(".manifest.json").read_text())["puzzles"]


def texts(pdf):
    """Each page's text, on one line."""
    with pdfplumber.open(pdf) as document:
        return [" ".join(page.extract_text().split()) for page in document.pages]


def rows_in(page, box, width, height):
    left, bottom, right, top = box
    found = [(c, {"O": "0", "X": "1"}.get(c["text"], c["text"])) for c in page.chars]
    discs = (c for c in page.curves if len(c["pts"]) > 4)
    found += [(c, "0" if c["non_stroking_color"] in (1, (1,)) else "1") for c in discs]
    rows = [[""] * width for _ in range(height)]
    for thing, symbol in found:
        x, y = (thing["x0"] + thing["x1"]) / 2, (thing["y0"] + thing["y1"]) / 2
        if left < x < right and bottom < y < top:
            row, column = (top - y) / (top - bottom) * height, (x - left) / (right - left) * width
            rows[int(row)][int(column)] += symbol
    return ["".join(square or "." for square in row) for row in rows]


def assert_sound(pdf):
    """Each printed puzzle has its printed answer as its one solution. Returns the entries."""
    listed = entries(pdf)
    with pdfplumber.open(pdf) as document:
        for entry in listed:
            puzzle, answer = (
                rows_in(document.pages[at["page"] - 1], at["box"], entry["width"], entry["height"])
                for at in (entry["puzzle"], entry["answer"])
            )
            assert (puzzle, answer) == (entry["rows"], entry["solution"])
            assert oracle.solutions(puzzle, entry["rule3"], entry["odd"]) == [answer]
    return listed
