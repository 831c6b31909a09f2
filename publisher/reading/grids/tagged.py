"""The grids in a PDF that Bitpress made. A tag round each says which puzzle or answer it is."""

import re
from collections import defaultdict
from collections.abc import Iterator

from publisher.logic.rules import Rules
from publisher.reading.grids import ruled, signs, table
from publisher.reading.grids.ruling import RuledLines
from publisher.reading.pieces import Piece, RawGrid, Skipped, Unjudged
from publisher.reading.seen import PLAIN, Glyph, Graphic, PrintedPage

_TAG = re.compile(r"BP_(puzzle|answer)_(\d{1,9})(\w*)")


def read(page: PrintedPage) -> Iterator[Piece]:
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
        # A tint means nothing here, and a typesetter's correction on top of our grid has no tag.
        untinted = [each for each in drawn if each.is_stroked or not each.lines]
        part = page._replace(glyphs=glyphs[tag] + glyphs[""], graphics=untinted)
        for lattice in ruled.lattices([each for each in drawn if each.is_stroked]):
            if len(lattice.xs) < 3:
                continue
            if not (said := _TAG.fullmatch(tag)):
                yield Unjudged(Skipped.DIAGRAM, page.place)
                continue
            yield _grid(lattice, part)._replace(
                is_answer=said[1] == "answer",
                name=f"{said[1].title()} {said[2]}",
                number=int(said[2]),
                stated=Rules.from_suffix(said[3]).stated(),
            )


def _grid(lattice: RuledLines, page: PrintedPage) -> RawGrid:
    found = ruled.table_in(lattice, page)
    if not found.drawn:
        return signs.added_to(table.of_squares(found.rows, page.place), found.signs)
    if isinstance(found.drawn, RawGrid) and not found.drawn.fault:
        return found.drawn
    return ruled.unreadable(page.place)
