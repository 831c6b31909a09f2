from itertools import combinations
from random import Random

import pytest

from publisher.document.measures import Box
from publisher.document.packing import Room, equal_slots, shelves


def assert_apart_and_inside(boxes, room):
    assert all(Box(0, 0, room.width, room.height).holds(box) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("whole_rows", [True, False])
def test_shelves_keep_the_order_and_stay_on_the_page(whole_rows):
    random, room = Random(1), Room(100, 150, gap=4)
    for _ in range(50):
        sizes = [(random.uniform(5, 100), random.uniform(5, 90)) for _ in range(30)]
        pages = shelves(sizes, lambda size: size, room, first_top=40, whole_rows=whole_rows)
        assert [size for page in pages for shelf in page for size in shelf.items] == sizes
        assert all(shelf.top >= 40 for shelf in pages[0])
        for page in pages:
            placed = [(s.top, *each) for s in page for each in zip(s.lefts, s.items, strict=True)]
            assert_apart_and_inside([Box(x, y, x + w, y + h) for y, x, (w, h) in placed], room)


def test_equal_slots_take_the_largest_cell_that_fits():
    random, splits = Random(2), [(1, 6), (2, 3), (3, 2), (6, 1)]
    for _ in range(100):
        room = Room(random.uniform(300, 600), random.uniform(300, 800), head=12, gap=9)
        shape = random.randint(4, 14), random.randint(4, 14)
        found = equal_slots(shape, room, splits, largest=999)
        width, height = (n * found.cell + room.edge for n in shape)
        boxes = [Box(x, y, x + width, y + height + 12) for x, y, _ in found.places]
        assert len(boxes) == 6
        assert_apart_and_inside(boxes, room)
        for across, down in splits:
            taken = across * (width + 9.01) - 9, down * (height + 21.01) - 9
            assert taken[0] > room.width or taken[1] > room.height
