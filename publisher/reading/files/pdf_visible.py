"""Which characters of a PDF can be seen. Where that is in doubt, the rendered page decides."""

from bisect import bisect
from collections import defaultdict
from itertools import product
from typing import Any, Literal, NamedTuple

import pypdfium2.raw as pdfium

from publisher.reading.files.visible import FAINTEST, settled
from publisher.reading.seen import PLAIN, Colour, Edges, Glyph, Graphic, Look, PagePoint

Doubt = Literal["covered-text", "hidden-text", "invisible-text"]
Areas = dict[tuple[float, float], list[tuple[int, Graphic]]]

THIN = 2.0  # points: a filled outline no thicker than this is a line
TILE = 50  # points: graphics are looked up by the squares of this size that they touch
SCALE = 2.0  # pixels a point, enough to see a full stop
LONGEST_SIDE = 3500  # pixels


class Ink(NamedTuple):
    """How a text object is painted, after how many of the page's graphics."""

    handle: Any
    graphics_before: int
    bold: bool
    colour: Colour
    doubt: Doubt | None


def render(page: Any, edges: Edges, scale: float) -> Any:
    """A part of the page as a Pillow image, at a smaller scale if it would be huge."""
    (width, height), (left, top, right, bottom) = page.get_size(), edges
    crop = [max(side, 0) for side in (left, height - bottom, width - right, top)]
    if crop[0] + crop[2] > width - 4 or crop[1] + crop[3] > height - 4:
        crop = [0, 0, 0, 0]
    longest = max(width - crop[0] - crop[2], height - crop[1] - crop[3])
    bitmap = page.render(scale=min(scale, LONGEST_SIDE / longest), crop=crop)
    image = bitmap.to_pil().convert("RGB")
    bitmap.close()
    return image


def visible(page: Any, stored: list[tuple[Glyph, Ink]], graphics: list[Graphic]) -> list[Glyph]:
    """Each glyph with its look, which says if it is left out."""
    size = page.get_size()
    areas = _areas(graphics, *size)
    rules = sorted(
        ((each.top + each.bottom) / 2, each.left, each.right)
        for each in graphics
        if each.lines and each.bottom - each.top <= THIN and (each.is_stroked or each.fill)
    )
    glyphs: list[Glyph] = []
    doubts: dict[Doubt, list[int]] = defaultdict(list)
    for n, (glyph, ink) in enumerate(stored):
        look, doubt = _against_its_ground(glyph, ink, areas, size)
        if _is_struck(glyph, rules):
            look = look._replace(left_out="struck-out")
        if doubt and glyph.text != " ":
            doubts[doubt].append(n)
        glyphs.append(glyph if look == PLAIN else Glyph._make((*glyph[:7], look)))
    for doubt, doubtful in doubts.items():
        for k in _unseen(page, [stored[n] for n in doubtful]):
            glyph = glyphs[doubtful[k]]
            glyphs[doubtful[k]] = glyph._replace(look=glyph.look._replace(left_out=doubt))
    return glyphs


def _against_its_ground(
    glyph: Glyph, ink: Ink, areas: Areas, size: PagePoint
) -> tuple[Look, Doubt | None]:
    """Its look, and any reason to doubt that it shows."""
    x, y = (glyph.left + glyph.right) / 2, (glyph.top + glyph.bottom) / 2
    fill, doubt = None, ink.doubt if 0 < x < size[0] and 0 < y < size[1] else "covered-text"
    for order, area in areas.get((x // TILE, y // TILE), ()):
        if area.left < x < area.right and area.top < y < area.bottom:
            if order >= ink.graphics_before:
                doubt = "covered-text"
            elif (fill := area.fill) is None:  # an image or a gradient, of any colour
                doubt = doubt or "invisible-text"
    look = settled(Look(ink.bold, ink.colour, fill))
    if look.left_out:  # unless the fill is a frame, or the text has an outline
        return look._replace(left_out=None), doubt or "invisible-text"
    return look, doubt


def _areas(graphics: list[Graphic], width: float, height: float) -> Areas:
    """The graphics that can lie under or over a character, in the order of painting."""
    tiles: Areas = defaultdict(list)
    for order, each in enumerate(graphics):
        is_painted = each.fill or not each.is_stroked
        if is_painted and min(each.size) > THIN:
            across = range(int(max(each.left, 0) // TILE), int(min(each.right, width) // TILE) + 1)
            down = range(int(max(each.top, 0) // TILE), int(min(each.bottom, height) // TILE) + 1)
            for tile in product(across[:100], down[:100]):
                tiles[tile].append((order, each))
    return tiles


def _is_struck(glyph: Glyph, rules: list[tuple[float, float, float]]) -> bool:
    """Whether a level line runs through its middle."""
    left, top, right, bottom = glyph[:4]
    inset, slack = 0.3 * (bottom - top), 0.2 * (right - left)
    for n in range(bisect(rules, (top + inset,)), len(rules)):
        y, start, end = rules[n]
        if y > bottom - inset:
            break
        if start < left + slack and right - slack < end:
            return True
    return False


def _unseen(page: Any, doubtful: list[tuple[Glyph, Ink]]) -> list[int]:
    """Which of these leave their place as it was when they are taken away."""
    from PIL import ImageChops

    edges = (0.0, 0.0, page.get_width(), page.get_height())
    whole = render(page, edges, SCALE)
    for _, ink in doubtful:
        pdfium.FPDFPageObj_SetIsActive(ink.handle, False)
    difference = ImageChops.difference(whole, render(page, edges, SCALE))
    for _, ink in doubtful:
        pdfium.FPDFPageObj_SetIsActive(ink.handle, True)
    changed = difference.point(lambda value: 255 if value >= FAINTEST else 0)
    scale = whole.width / edges[2]

    def is_seen(glyph: Glyph) -> bool:
        edges = zip(glyph[:4], changed.size * 2, strict=True)
        left, top, right, bottom = (max(0, min(size, edge * scale)) for edge, size in edges)
        return changed.crop((left, top, right, bottom)).getbbox() is not None

    return [n for n, (glyph, _) in enumerate(doubtful) if not is_seen(glyph)]
