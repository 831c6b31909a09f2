"""The grids in the pictures on a printed page. Each is read by itself, as it shows there."""

from collections.abc import Iterator

from publisher.reading.grids import pictured
from publisher.reading.grids.arrange import Patch, middle
from publisher.reading.seen import Graphic, PrintedPage

SMALLEST = 48.0  # points: a smaller picture is an icon
FEWEST_OUTLINES = 30  # so many on a page with no text may be a grid in outlined type
SCAN_SCALE = 200 / 72  # pixels a point, which is enough for a whole page
ENOUGH_PIXELS = 1200  # along a picture that takes only a part of the page


def pictures(page: PrintedPage) -> list[Graphic]:
    """A scan may be stored in narrow strips, or in layers. These are put together."""
    whole: list[Graphic] = []
    images = (each for each in page.graphics if each.image is not None and each.size[0] >= SMALLEST)
    for image in sorted(images, key=lambda each: each.top):
        n = next((n for n, other in enumerate(whole) if _are_one(other, image)), None)
        if n is None:
            whole.append(image)
        else:
            whole[n] = whole[n]._replace(
                bottom=max(whole[n].bottom, image.bottom),
                image=hash((whole[n].image, image.image)),
                resolution=max(whole[n].resolution, image.resolution),
            )
    return [each for each in whole if min(each.size) >= SMALLEST]


def _are_one(upper: Graphic, lower: Graphic) -> bool:
    width, height = lower.size
    is_as_wide = abs(upper.left - lower.left) + abs(upper.right - lower.right) < 2
    return is_as_wide and lower.top < upper.bottom + (1 if height < width / 2 else -1)


def outlined(page: PrintedPage) -> list[Graphic]:
    """The whole page as a picture, if its type may have been turned into shapes."""
    is_outlined = not page.glyphs and len(page.graphics) >= FEWEST_OUTLINES
    return [Graphic(*page.edges, resolution=SCAN_SCALE)] if is_outlined else []


def read(picture: Graphic, page: PrintedPage, known: list[Patch]) -> Iterator[Patch]:
    """Its grids, other than those that are `known` already."""
    from publisher.reading.pictures.read import read_image

    x, y = max(picture.left, 0), max(picture.top, 0)
    edges = x, y, min(picture.right, page.edges[2]), min(picture.bottom, page.edges[3])
    width, height = edges[2] - x, edges[3] - y
    if min(width, height) < SMALLEST:
        return
    scale = min(max(picture.resolution, 1), max(SCAN_SCALE, ENOUGH_PIXELS / max(width, height)))
    for found in read_image(page.render(edges, scale)):
        left, top, right, bottom = found.box
        box = y + top * height, x + left * width, y + bottom * height, x + right * width
        patch = Patch(*box, [pictured.piece(found, page.place)])
        if not any(each.holds(*middle(patch)) for each in known):
            yield patch
