"""The grids on printed pages: ruled, typed or scanned. Our own carry a tag that names them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from publisher.logic.rules import Rules
from publisher.reading.grids import pictured, ruled, ruling, table, text
from publisher.reading.grids.arrange import Patch, TextRun, arrange, middle, phrases
from publisher.reading.grids.ruling import RuledLines
from publisher.reading.messages import Remark
from publisher.reading.pieces import CaptionLine, Piece, RawGrid, ReadOptions, Skipped, Unjudged
from publisher.reading.seen import PLAIN, Glyph, Graphic, PrintedPage

LINE_HEIGHT = 14.0  # points, as are the next two
WIDEST_SPACE = 6.0
SMALLEST_PICTURE = 70.0  # a smaller one is a logo
FEWEST_OUTLINES = 30  # so many on a page with no text may be a grid in outlined type
SCAN_SCALE = 200 / 72  # pixels a point

_TAG = re.compile(r"BP_(puzzle|answer)_(\d{1,9})(\w*)")


def read(pages: Iterable[PrintedPage], options: ReadOptions) -> list[Piece]:
    ours: list[Piece] = []
    others: list[Piece] = []
    gridless: set[int | None] = set()  # images that need no second look, such as a logo
    for page in pages:
        ours += _tagged(page)
        page = page._replace(
            glyphs=[glyph for glyph in page.glyphs if not glyph.tag],
            graphics=[graphic for graphic in page.graphics if not graphic.tag],
        )
        patches = list(_ruled(page, options))
        images = _large_images(page)
        is_outlined = not (page.glyphs or patches) and len(page.graphics) >= FEWEST_OUTLINES
        scanned = []
        if is_outlined or not images <= gridless:
            scanned = _scanned(page, [patch for patch in patches if _has_grid(patch)])
            patches = [p for p in patches if not any(each.holds(*middle(p)) for each in scanned)]
            gridless |= set() if scanned else images
        if not ours or patches or scanned:
            others = _joined(others, _arranged(page, patches + scanned, bool(scanned), options))
        if (images or is_outlined) and not scanned:
            others.append(Unjudged(Skipped.PICTURE, page.place))
    if not ours:
        return others
    grids = [piece for piece in ours if isinstance(piece, RawGrid)]
    numbers = [grid.number for grid in grids if not grid.is_answer]
    if len(set(numbers)) == len(numbers):  # a folded booklet has its pages out of order
        grids.sort(key=lambda grid: (grid.is_answer, grid.number))
    # A typesetter may have placed other grids beside ours.
    grids += (p for p in others if isinstance(p, RawGrid) and (p.fault or len(p.rows) >= 4))
    return [*grids, *(piece for piece in ours + others if isinstance(piece, Unjudged))]


def _tagged(page: PrintedPage) -> Iterator[Piece]:
    graphics: dict[str, list[Graphic]] = defaultdict(list)
    glyphs: dict[str, list[Glyph]] = defaultdict(list)
    for graphic in page.graphics:
        graphics[graphic.tag].append(graphic)
    for glyph in page.glyphs:
        is_plain = glyph.look == PLAIN or glyph.look.left_out  # the tag says which are givens
        glyphs[glyph.tag].append(glyph if is_plain else Glyph._make((*glyph[:7], PLAIN)))
    for tag, drawn in graphics.items():
        if tag in ("", "BP_mark"):
            continue
        for lattice in ruled.lattices([graphic for graphic in drawn if graphic.is_stroked]):
            if not (said := _TAG.fullmatch(tag)):
                yield Unjudged(Skipped.DIAGRAM, page.place)
                continue
            # A typesetter's correction on top of our grid has no tag.
            inside = ruled.within(lattice, glyphs[tag] + glyphs[""])
            if inside:
                grid = table.as_grid(ruled.cells(lattice, inside), page.place)
            else:
                turns = next(each.turns for each in drawn if lattice.holds(*middle(each)))
                found = ruled.in_shapes(lattice, page, turns)
                grid = ruled.unreadable(page)
                if isinstance(found, RawGrid) and not found.fault:
                    grid = found
            yield grid._replace(
                is_answer=said[1] == "answer",
                name=f"{said[1].title()} {said[2]}",
                number=int(said[2]),
                stated=Rules.from_suffix(said[3]).stated(),
            )


def _ruled(page: PrintedPage, options: ReadOptions) -> Iterator[Patch]:
    """The smaller first, since a grid may lie inside a table that lays out the page."""
    glyphs, taken = page.glyphs, list[RuledLines]()
    for found in sorted(ruled.lattices(page.graphics), key=lambda each: each.xs[-1] - each.xs[0]):
        marks = [middle(p) for p in phrases(ruled.within(found, glyphs), 3) if len(p.text) == 1]
        xs = ruling.regular_part(found.xs, [x for x, _ in marks])
        lattice = RuledLines(xs, ys := ruling.regular_part(found.ys, [y for _, y in marks]))
        if any(lattice.holds(other.xs[1], other.ys[0] + 1) for other in taken):
            continue
        if pieces := ruled.read(lattice, ruled.within(lattice, glyphs), page, options):
            taken.append(lattice)
            glyphs = [glyph for glyph in glyphs if not lattice.holds(*middle(glyph))]
            yield Patch(ys[0], xs[0], ys[-1], xs[-1], pieces)


def _has_grid(patch: Patch) -> bool:
    return any(isinstance(piece, RawGrid) for piece in patch.pieces)


def _large_images(page: PrintedPage) -> set[int | None]:
    """A scan may be stored in narrow strips."""
    sizes = (
        (g.image, g.right - g.left, g.bottom - g.top) for g in page.graphics if g.image is not None
    )
    return {
        image
        for image, width, height in sizes
        if min(width, height) >= SMALLEST_PICTURE or width >= 0.8 * page.edges[2]
    }


def _scanned(page: PrintedPage, known: list[Patch]) -> list[Patch]:
    """The grids in a picture of the page, other than those that were read from its lines."""
    from publisher.reading.pictures.read import read_image

    patches, (_, _, width, height) = [], page.edges
    for found in read_image(page.render(page.edges, SCAN_SCALE)):
        left, top, right, bottom = found.box
        pieces: list[Piece] = [pictured.piece(found, page.place)]
        patch = Patch(top * height, left * width, bottom * height, right * width, pieces)
        if not any(each.holds(*middle(patch)) for each in known):
            patches.append(patch)
    return patches


def _arranged(
    page: PrintedPage, patches: list[Patch], is_scan: bool, options: ReadOptions
) -> list[Piece]:
    """The hidden text of a scan is a program's guess at what the picture says."""
    outside = [
        glyph
        for glyph in page.glyphs
        if not (is_scan and glyph.look.left_out)
        and not any(patch.holds(*middle(glyph)) for patch in patches)
    ]
    words = [
        phrase
        for phrase in phrases(outside, WIDEST_SPACE)
        if not any(_numbers_a_row(phrase, patch) for patch in patches)
    ]
    return text.read_all(
        arrange(patches, words, lambda _: page.place, LINE_HEIGHT, is_printed=True), options
    )


def _numbers_a_row(phrase: TextRun, patch: Patch) -> bool:
    x, y = middle(phrase)
    beside = patch.top < y < patch.bottom and patch.left - 30 < x < patch.right + 30
    return beside and table.ordinal(phrase.text) is not None


def _joined(pieces: list[Piece], page: list[Piece]) -> list[Piece]:
    """With one more page. A table that the end of the last one cut in two is made whole."""
    ends = ((n, p) for n in reversed(range(len(pieces))) if isinstance(p := pieces[n], RawGrid))
    starts = ((n, p) for n, p in enumerate(page) if isinstance(p, RawGrid))
    (end, last), (start, first) = next(ends, (0, None)), next(starts, (0, None))
    if not last or not first or last.shape[0] != first.shape[0]:
        return pieces + page
    if any(part.fault or part.picture for part in (last, first)):
        return pieces + page
    width, heights = last.shape[0], (len(last.rows), len(first.rows))
    is_headed = any(isinstance(piece, CaptionLine) for piece in page[:start])
    if sum(heights) != width and (is_headed or width in heights or min(heights) > width):
        return pieces + page
    said = f"The grid runs on to {first.place}, and was read as one."
    note = Remark(said, "runs-on", page=first.place.split()[-1])
    whole = last._replace(rows=last.rows + first.rows, notes=(*last.notes, *first.notes, note))
    return [*pieces[:end], whole, *pieces[end + 1 :], *page[start + 1 :]]
