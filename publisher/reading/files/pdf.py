"""PDFs with ruled grids and real text. Our own carry a tag that says what each grid is."""

import io
import logging
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pdfplumber
import pypdfium2
from pdfplumber.utils.text import extract_words

from publisher.errors import BitpressError
from publisher.reading.files import ruling
from publisher.reading.files.ruling import Lattice, Point
from publisher.reading.files.source import opening
from publisher.reading.grids import table
from publisher.reading.grids.arrange import Patch, Words, arrange
from publisher.reading.pieces import Passage, Piece, RawGrid, ReadOptions, Skipped

Thing = dict[str, Any]  # a character or a shape, as pdfplumber describes it

MAX_PAGES = 2000
MAX_SHAPES = 50_000  # on a page: more are a drawing, and no grid
LINE_HEIGHT = 14.0  # points
SMALLEST_CELL = 6.0  # points
SMALLEST_PICTURE = 70.0  # points: a smaller one is a logo

_TAG = re.compile(r"BP_(puzzle|answer)_(\d{1,9})(_norule3)?(_either)?")
_CIRCLES = (
    "Its symbols are circles, which cannot be read as text. "
    "Use the file that ends in .manifest.json beside it."
)
_SHAPES = (
    "The squares hold shapes or pictures, and no text. "
    "Ask for the file that it was made from, or for a PDF with real text."
)

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # it remarks on every flaw


class _Page(NamedTuple):
    place: str
    chars: list[Thing]
    shapes: list[Thing]
    images: list[Thing]


def read(data: bytes, hints: ReadOptions) -> list[Piece]:
    ours: list[Piece] = []
    others: list[Piece] = []
    for page in _pages(data):
        ours += _tagged(page)
        untagged = [[t for t in things if not _is_ours(t)] for things in (page.chars, page.shapes)]
        if not ours or any(ruling.lattices(_segments(untagged[1]))):
            _append(others, _ruled(_Page(page.place, untagged[0], untagged[1], page.images), hints))
    if not ours:
        return others
    drawings = [piece for piece in ours if isinstance(piece, RawGrid)]
    if drawings and all(drawing.fault == _CIRCLES for drawing in drawings):
        raise BitpressError(_CIRCLES)
    numbers = [drawing.number for drawing in drawings if not drawing.is_answer]
    if len(set(numbers)) == len(numbers):  # a folded booklet has its pages out of order
        drawings.sort(key=lambda drawing: (drawing.is_answer, drawing.number))
    # A typesetter may have placed other grids beside ours.
    drawings += (p for p in others if isinstance(p, RawGrid) and len(p.rows) >= 4)
    return [*drawings, *(piece for piece in ours if isinstance(piece, Skipped))]


def _is_ours(thing: Thing) -> bool:
    return str(thing.get("tag")).startswith("BP_")


def _pages(data: bytes) -> Iterator[_Page]:
    with opening("a PDF"):
        count = len(pypdfium2.PdfDocument(data))
        if count > MAX_PAGES:
            raise BitpressError(
                f"It has {count:,} pages, and the limit is {MAX_PAGES:,}. Split it into parts."
            )
        pages = pdfplumber.open(io.BytesIO(data)).pages
    for page in pages:
        with opening("a PDF"):
            shapes = page.lines + page.rects + page.curves
            things = (list(filter(_is_in_sight, t)) for t in (page.chars, shapes, page.images))
            found = _Page(f"page {page.page_number}", *things)
            page.close()
        yield found


def _is_in_sight(thing: Thing) -> bool:
    """A damaged file may put things at infinity."""
    return all(abs(thing[edge]) < 1e6 for edge in ("x0", "x1", "top", "bottom"))


def _segments(shapes: list[Thing]) -> Iterator[tuple[Point, Point]]:
    for shape in shapes if len(shapes) <= MAX_SHAPES else ():
        left, top, right, bottom = shape["x0"], shape["top"], shape["x1"], shape["bottom"]
        is_round = any(step[0] in "cvy" for step in shape.get("path", ()))
        if shape["object_type"] == "rect" or (is_round and len(shape["path"]) > 7):
            yield from pairwise(
                [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            )
        elif not is_round:
            yield from pairwise(shape["pts"])


def _middle(thing: Thing) -> Point:
    return (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2


def _cells(lattice: Lattice, chars: list[Thing]) -> list[list[str]]:
    cells = [["" for _ in lattice.xs[1:]] for _ in lattice.ys[1:]]
    seen = set()
    for char in chars:
        x, y = _middle(char)
        once = char["text"], round(x / 2), round(y / 2)  # false bold prints a character twice
        if lattice.holds(x, y) and once not in seen:
            seen.add(once)
            cells[bisect(lattice.ys, y) - 1][bisect(lattice.xs, x) - 1] += char["text"]
    a, b = chars[0]["matrix"][:2] if chars else (1, 0)
    turns = (0 if a > 0 else 2) if abs(a) >= abs(b) else (1 if b > 0 else 3)
    for _ in range(turns):  # answers are often printed upside down
        cells = [list(row) for row in zip(*reversed(cells), strict=True)]
    return [[cell.strip() for cell in row] for row in cells]


def _tagged(page: _Page) -> Iterator[Piece]:
    shapes: dict[str, list[Thing]] = defaultdict(list)
    chars: dict[str, list[Thing]] = defaultdict(list)
    for things, by_tag in ((page.shapes, shapes), (page.chars, chars)):
        for thing in things:
            if _is_ours(thing) and thing["tag"] != "BP_mark":
                by_tag[thing["tag"]].append(thing)
    for tag, drawn in shapes.items():
        said = _TAG.fullmatch(tag)
        for lattice in ruling.lattices(_segments([shape for shape in drawn if shape["stroke"]])):
            if not said:
                yield Skipped.DIAGRAM
                continue
            inside = [char for char in chars[tag] if lattice.holds(*_middle(char))]
            drawing = table.drawing(_cells(lattice, inside), page.place)
            drawing.is_answer, drawing.number = said[1] == "answer", int(said[2])
            drawing.name = f"{said[1].title()} {said[2]}"
            drawing.rule3, drawing.odd = not said[3], "either" if said[4] else "extra-one"
            drawing.fault = drawing.fault if inside else _CIRCLES
            yield drawing


def _ruled(page: _Page, hints: ReadOptions) -> list[Piece]:
    patches, chars = [], page.chars
    for found in sorted(
        ruling.lattices(_segments(page.shapes)), key=lambda each: each.xs[-1] - each.xs[0]
    ):
        inside = [char for char in chars if found.holds(*_middle(char))]
        marks = [_middle(word) for word in extract_words(inside) if len(word["text"]) == 1]
        xs = ruling.regular_part(found.xs, [x for x, _ in marks])
        lattice = Lattice(xs, ruling.regular_part(found.ys, [y for _, y in marks]))
        inside = [char for char in inside if lattice.holds(*_middle(char))]
        if pieces := _in_lattice(lattice, inside, page, hints):
            patches.append(Patch(lattice.ys[0], xs[0], lattice.ys[-1], xs[-1], pieces))
            chars = [char for char in chars if not lattice.holds(*_middle(char))]
    words = [
        Words(word["top"], word["x0"], word["bottom"], word["x1"], word["text"].strip())
        for word in extract_words(chars, keep_blank_chars=True, x_tolerance=6)
        if word["text"].strip() and not any(_numbers_a_line(word, patch) for patch in patches)
    ]
    large = [i for i in page.images if min(i["width"], i["height"]) >= SMALLEST_PICTURE]
    arranged = arrange(patches, words, lambda _: page.place, LINE_HEIGHT, is_printed=True)
    return arranged + [Skipped.PICTURE] * len(large)


def _numbers_a_line(word: Thing, patch: Patch) -> bool:
    """Whether a word is the number of a row, beside a grid."""
    x, y = _middle(word)
    beside = patch.top < y < patch.bottom and patch.left - 30 < x < patch.right + 30
    return beside and table.ordinal(word["text"]) is not None


def _in_lattice(
    lattice: Lattice, chars: list[Thing], page: _Page, hints: ReadOptions
) -> list[Piece]:
    cells = _cells(lattice, [char for char in chars if char["text"].strip()])
    width, height = len(lattice.xs) - 1, len(lattice.ys) - 1
    if any(map(any, cells)):
        titled = _with_titles_whole(cells, lattice, chars)
        return table.read(titled, page.place, None, hints) if width >= 4 or width == height else []
    pitches = [b - a for a, b in pairwise(lattice.xs)]
    if width < 4 or min(pitches) < max(SMALLEST_CELL, max(pitches) / 1.5):
        return []  # a form or a barcode
    for thing in page.shapes + page.images:
        short, long = sorted((thing["width"], thing["height"]))
        fills_a_square = 0.3 * max(pitches) < short <= long < 1.1 * max(pitches)
        if fills_a_square and lattice.holds(*_middle(thing)) and _is_ink(thing):
            return [RawGrid(page.place, [], fault=_SHAPES)]
    return [Skipped.EMPTY] if height >= 4 else [table.drawing(cells, page.place)]


def _is_ink(thing: Thing) -> bool:
    colour = thing.get("non_stroking_color")
    is_dark = (
        isinstance(colour, tuple)
        and len(colour) in (1, 3)
        and all(isinstance(c, int | float) and c < 0.5 for c in colour)
    )
    return thing["object_type"] != "rect" or bool(thing["fill"] and (is_dark or colour == 0))


def _with_titles_whole(
    cells: list[list[str]], lattice: Lattice, chars: list[Thing]
) -> list[list[str]]:
    """A title in a merged first row is cut up by the columns beneath it."""
    first = sorted((c for c in chars if _middle(c)[1] < lattice.ys[1]), key=lambda c: c["x0"])
    words = [word["text"] for word in extract_words(first)]
    return (
        [[" ".join(words)], *cells[1:]] if any(len(w) > 2 and w.isalpha() for w in words) else cells
    )


def _append(pieces: list[Piece], page: list[Piece]) -> None:
    """Add a page. A table that the end of the last one cut in two is made whole."""
    last = next((piece for piece in reversed(pieces) if isinstance(piece, RawGrid)), None)
    first = next((piece for piece in page if isinstance(piece, RawGrid)), None)
    if last and first and last.rows and first.rows and not (last.fault or first.fault):
        width, start = len(last.rows[0]), page.index(first)
        is_headed = any(isinstance(piece, Passage) for piece in page[:start])
        is_cut = len(last.rows) + len(first.rows) == width or (
            not is_headed
            and len(last.rows) != width != len(first.rows)
            and min(len(last.rows), len(first.rows)) < width
        )
        if len(first.rows[0]) == width and is_cut:
            last.rows += first.rows
            last.note = f"The grid runs on to {first.place}, and was read as one."
            page = page[start + 1 :]
    pieces += page
