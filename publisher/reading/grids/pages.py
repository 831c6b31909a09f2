"""The ruled and typed grids on printed pages. Our own carry a tag that says what each is."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from publisher.errors import BitpressError
from publisher.logic.rules import Rules
from publisher.reading.grids import ruling, table
from publisher.reading.grids.arrange import Patch, Phrase, arrange
from publisher.reading.grids.ruling import Lattice
from publisher.reading.messages import Message
from publisher.reading.pieces import Caption, Piece, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.seen import Glyph, Graphic, Point, PrintedPage

MAX_GRAPHICS = 50_000  # on a page: more are a drawing, and no grid
LINE_HEIGHT = 14.0  # points, as are the next three
WIDEST_SPACE = 6.0
SMALLEST_CELL = 6.0
SMALLEST_PICTURE = 70.0  # a smaller one is a logo

_TAG = re.compile(r"BP_(puzzle|answer)_(\d{1,9})(\w*)")
_CIRCLES = (
    "Its symbols are circles, which cannot be read as text. "
    "Use the file that ends in .manifest.json beside it."
)
_SHAPES = (
    "The squares hold shapes or pictures, and no text. "
    "Ask for the file that it was made from, or for a PDF with real text."
)


def read(pages: Iterable[PrintedPage], options: ReadOptions) -> list[Piece]:
    ours: list[Piece] = []
    others: list[Piece] = []
    for page in pages:
        ours += _tagged(page)
        graphics = [graphic for graphic in page.graphics if not graphic.tag]
        if not ours or any(_lattices(graphics)):
            glyphs = [glyph for glyph in page.glyphs if not glyph.tag]
            others = _joined(others, _ruled(PrintedPage(page.place, glyphs, graphics), options))
    if not ours:
        return others
    grids = [piece for piece in ours if isinstance(piece, RawGrid)]
    if grids and all(grid.fault == _CIRCLES for grid in grids):
        raise BitpressError(_CIRCLES)
    numbers = [grid.number for grid in grids if not grid.is_answer]
    if len(set(numbers)) == len(numbers):  # a folded booklet has its pages out of order
        grids.sort(key=lambda grid: (grid.is_answer, grid.number))
    # A typesetter may have placed other grids beside ours.
    grids += (piece for piece in others if isinstance(piece, RawGrid) and len(piece.rows) >= 4)
    return [*grids, *(piece for piece in ours if isinstance(piece, Unjudged))]


def _lattices(graphics: list[Graphic]) -> Iterator[Lattice]:
    drawn = graphics if len(graphics) <= MAX_GRAPHICS else []
    return ruling.lattices(line for graphic in drawn for line in graphic.lines)


def _middle(thing: Glyph | Graphic | Phrase) -> Point:
    return (thing.left + thing.right) / 2, (thing.top + thing.bottom) / 2


def _within(lattice: Lattice, glyphs: list[Glyph]) -> list[Glyph]:
    return [glyph for glyph in glyphs if lattice.holds(*_middle(glyph))]


def _cells(lattice: Lattice, glyphs: list[Glyph]) -> list[list[str]]:
    cells = [["" for _ in lattice.xs[1:]] for _ in lattice.ys[1:]]
    seen = set()
    for glyph in glyphs:
        x, y = _middle(glyph)
        once = glyph.text, round(x / 2), round(y / 2)  # false bold prints a character twice
        if once not in seen:
            seen.add(once)
            cells[bisect(lattice.ys, y) - 1][bisect(lattice.xs, x) - 1] += glyph.text.strip()
    for _ in range(glyphs[0].turns if glyphs else 0):  # answers are often printed upside down
        cells = [list(row) for row in zip(*reversed(cells), strict=True)]
    return cells


def _phrases(glyphs: list[Glyph], widest_space: float) -> list[Phrase]:
    """Runs of characters on a line. Some programs leave a gap, and write no space."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.top):
        if not lines or glyph.top - lines[-1][-1].top > ruling.NEAR:
            lines.append([])
        lines[-1].append(glyph)
    phrases = []
    for line in map(sorted, lines):
        gaps = [n for n, (a, b) in enumerate(pairwise(line), 1) if b.left - a.right > widest_space]
        for start, end in pairwise([0, *gaps, len(line)]):
            first, *_, last = run = line[start:end] + line[end - 1 : end]
            spaced = (
                a.text + " " if b.left - a.right > (a.bottom - a.top) / 6 else a.text
                for a, b in pairwise(run)
            )
            if text := "".join(spaced).strip():
                phrases.append(Phrase(first.top, first.left, last.bottom, last.right, text))
    return phrases


def _tagged(page: PrintedPage) -> Iterator[Piece]:
    graphics: dict[str, list[Graphic]] = defaultdict(list)
    for graphic in page.graphics:
        if graphic.tag not in ("", "BP_mark"):
            graphics[graphic.tag].append(graphic)
    for tag, drawn in graphics.items():
        for lattice in _lattices(drawn):
            if not (said := _TAG.fullmatch(tag)):
                yield Unjudged(Skipped.DIAGRAM, page.place)
                continue
            inside = _within(lattice, [glyph for glyph in page.glyphs if glyph.tag == tag])
            grid = table.as_grid(_cells(lattice, inside), page.place)
            yield grid._replace(
                fault=grid.fault if inside else _CIRCLES,
                is_answer=said[1] == "answer",
                name=f"{said[1].title()} {said[2]}",
                number=int(said[2]),
                stated=Rules.from_suffix(said[3]).stated(),
            )


def _ruled(page: PrintedPage, options: ReadOptions) -> list[Piece]:
    patches, glyphs = [], page.glyphs
    for found in sorted(_lattices(page.graphics), key=lambda each: each.xs[-1] - each.xs[0]):
        marks = [_middle(p) for p in _phrases(_within(found, glyphs), 3) if len(p.text) == 1]
        xs = ruling.regular_part(found.xs, [x for x, _ in marks])
        lattice = Lattice(xs, ruling.regular_part(found.ys, [y for _, y in marks]))
        if pieces := _in_lattice(lattice, _within(lattice, glyphs), page, options):
            patches.append(Patch(lattice.ys[0], xs[0], lattice.ys[-1], xs[-1], pieces))
            glyphs = [glyph for glyph in glyphs if not lattice.holds(*_middle(glyph))]
    words = [
        phrase
        for phrase in _phrases(glyphs, WIDEST_SPACE)
        if not any(_numbers_a_row(phrase, patch) for patch in patches)
    ]
    pieces = arrange(patches, words, lambda _: page.place, LINE_HEIGHT, options, is_printed=True)
    return pieces + [
        Unjudged(Skipped.PICTURE, page.place)
        for each in page.graphics
        if each.is_image and min(each.right - each.left, each.bottom - each.top) >= SMALLEST_PICTURE
    ]


def _numbers_a_row(phrase: Phrase, patch: Patch) -> bool:
    x, y = _middle(phrase)
    beside = patch.top < y < patch.bottom and patch.left - 30 < x < patch.right + 30
    return beside and table.ordinal(phrase.text) is not None


def _in_lattice(
    lattice: Lattice, glyphs: list[Glyph], page: PrintedPage, options: ReadOptions
) -> list[Piece]:
    cells = _cells(lattice, glyphs)
    width, height = len(lattice.xs) - 1, len(lattice.ys) - 1
    if any(map(any, cells)):
        # A title in a merged first row is cut up by the columns beneath it.
        first = _phrases([glyph for glyph in glyphs if _middle(glyph)[1] < lattice.ys[1]], 3)
        title = " ".join(phrase.text for phrase in first)
        titled = [[title], *cells[1:]] if re.search(r"[^\W\d_]{3}", title) else cells
        return (
            table.read(titled, page.place, None, options) if width >= 4 or width == height else []
        )
    pitches = [b - a for a, b in pairwise(lattice.xs)]
    if width < 4 or min(pitches) < max(SMALLEST_CELL, max(pitches) / 1.5):
        return []  # a form or a barcode
    for each in page.graphics:
        short, long = sorted((each.right - each.left, each.bottom - each.top))
        fills_a_square = 0.3 * max(pitches) < short <= long < 1.1 * max(pitches)
        if fills_a_square and each.is_ink and lattice.holds(*_middle(each)):
            return [RawGrid(page.place, [], fault=_SHAPES)]
    return [
        Unjudged(Skipped.EMPTY, page.place) if height >= 4 else table.as_grid(cells, page.place)
    ]


def _joined(pieces: list[Piece], page: list[Piece]) -> list[Piece]:
    """With one more page. A table that the end of the last one cut in two is made whole."""
    ends = ((n, p) for n in reversed(range(len(pieces))) if isinstance(p := pieces[n], RawGrid))
    starts = ((n, p) for n, p in enumerate(page) if isinstance(p, RawGrid))
    (end, last), (start, first) = next(ends, (0, None)), next(starts, (0, None))
    if not last or not first or last.fault or first.fault or last.shape[0] != first.shape[0]:
        return pieces + page
    width, heights = last.shape[0], (len(last.rows), len(first.rows))
    is_headed = any(isinstance(piece, Caption) for piece in page[:start])
    if sum(heights) != width and (is_headed or width in heights or min(heights) > width):
        return pieces + page
    text = f"The grid runs on to {first.place}, and was read as one."
    note = Message(text, "runs-on", page=first.place.split()[-1])
    whole = last._replace(rows=last.rows + first.rows, notes=(*last.notes, *first.notes, note))
    return [*pieces[:end], whole, *pieces[end + 1 :], *page[start + 1 :]]
