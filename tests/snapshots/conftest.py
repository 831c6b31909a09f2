"""Snapshots of printed pages: their lines of type and their shapes, as text.

After a change that is meant, look at the pages, then run pytest with `--force-regen`.
"""

import difflib
import re
from collections import defaultdict
from itertools import pairwise
from statistics import mean

import pdfplumber
import pytest

TOLERANCE = 0.6  # points; versions of Pango and WeasyPrint differ by less
POSITION = re.compile(r"(?<=@)-?\d+\.\d")


def positions(*values):
    return " ".join(f"@{value:.1f}" for value in values)


def colour(value):
    parts = value if isinstance(value, tuple | list) else [value or 0]
    return "/".join(f"{part:.2f}" for part in (parts[:1] if len(set(parts)) == 1 else parts))


def lines_of_type(page):
    """One line for all that stands on one baseline in one font: baseline, left, right, text."""
    lines = defaultdict(list)
    for char in page.chars:
        if char["text"].strip():
            font = char["fontname"].split("+")[-1]
            size = char["size"] if char["upright"] else char["width"]
            baseline = char["matrix"][5 if char["upright"] else 4]
            style = f"{font} {size:.1f} {colour(char['non_stroking_color'])}"
            lines[round(baseline, 2), style].append(char)
    for (baseline, style), chars in sorted(lines.items(), key=lambda line: line[0], reverse=True):
        chars.sort(key=lambda char: (char["x0"], char["top"]))
        text = chars[0]["text"] + "".join(
            (" " if char["x0"] - before["x1"] > char["size"] / 6 else "") + char["text"]
            for before, char in pairwise(chars)
        )
        yield f"{positions(baseline, chars[0]['x0'], chars[-1]['x1'])} {style} | {text}"


def groups_of_shapes(page):
    """One line for all shapes in one ink: their outline, and their mean centre."""
    groups = defaultdict(list)
    for shape in page.rects + page.lines + page.curves:
        if shape["fill"]:
            groups[f"fill {colour(shape['non_stroking_color'])}"].append(shape)
        if shape["stroke"]:
            ink = f"stroke {colour(shape['stroking_color'])} width {shape['linewidth']:.2f}"
            groups[ink].append(shape)
    for image in page.images:
        groups["image"].append(image)
    for ink, shapes in sorted(groups.items()):
        left, bottom, right, top = ([s[edge] for s in shapes] for edge in ("x0", "y0", "x1", "y1"))
        outline = positions(min(left), min(bottom), max(right), max(top))
        centre = positions(mean(left + right), mean(bottom + top))
        yield f"{len(shapes)} {ink} within {outline} around {centre}"


def describe(pdf, pages):
    with pdfplumber.open(pdf) as document:
        yield f"{len(document.pages)} pages"
        for page in document.pages:
            if pages is None or page.page_number in pages:
                yield f"\n== page {page.page_number} {positions(page.width, page.height)}"
                yield from lines_of_type(page)
                yield from groups_of_shapes(page)


def alike(one, other):
    pairs = zip(POSITION.findall(one), POSITION.findall(other), strict=True)
    return POSITION.sub("", one) == POSITION.sub("", other) and all(
        abs(float(a) - float(b)) <= TOLERANCE for a, b in pairs
    )


def compare(obtained, expected):
    new, old = (file.read_text("utf-8").splitlines() for file in (obtained, expected))
    if len(new) != len(old) or not all(map(alike, new, old)):
        changes = list(difflib.unified_diff(old, new, str(expected), "now", n=1, lineterm=""))
        raise AssertionError("\n".join(changes[:60]))


@pytest.fixture
def run(bitpress):
    """Run a command line that must succeed."""

    def run(*arguments, status=0):
        result = bitpress(*arguments)
        assert result.exit_code == status, result.stderr

    return run


@pytest.fixture
def snapshot(file_regression):
    """Compare a PDF, or the pages of it that are named, with this test's stored snapshot."""

    def check(pdf, pages=None):
        text = "\n".join(describe(pdf, pages)) + "\n"
        file_regression.check(text, encoding="utf-8", newline="\n", check_fn=compare)

    return check
