"""Signs on the lines, drawn with Pillow in ways that the training simulator does not share."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from publisher.logic.grid import Grid, Sign
from publisher.paths import BUILT_IN
from publisher.reading.manuscript import manuscript_from
from publisher.reading.pictures.found import RefusedGrid
from publisher.reading.pictures.read import read_image

SIDE = 56
SIGNS = (
    Sign(1, 1, 1, 2, "="),
    Sign(1, 6, 2, 6, "x"),
    Sign(2, 3, 3, 3, "="),
    Sign(3, 3, 3, 4, "x"),
    Sign(4, 1, 5, 1, "x"),
    Sign(5, 5, 5, 6, "="),
)


def marked(image, signs, paper="white", ink="black", turned=False):
    """With `turned`, an = between two rows is ‖."""
    font = ImageFont.load_default(96)
    for row, column, row2, column2, mark in signs:
        patch = Image.new("RGB", (72, 72), paper)
        pen = ImageDraw.Draw(patch)
        if mark == "=":
            for y in (24, 48):
                pen.line((12, y, 60, y), ink, 8)
        elif mark == "x":
            for y in (14, 58):
                pen.line((14, y, 58, 72 - y), ink, 8)
        else:
            pen.text((36, 30), mark, ink, font, "mm", stroke_width=2)
        patch = patch.rotate(90 * (turned and row != row2)).reduce(4)
        x, y = (
            71 + SIDE * (one + other - 1) // 2 for one, other in ((column, column2), (row, row2))
        )
        image.paste(patch, (x, y))
    return image


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "look",
    [
        {},
        {"symbols": "OX"},
        {"symbols": "circles", "lines": "#ccc"},
        {"symbols": ("#fc3", "#24a"), "lines": "#aaa"},
        {"paper": "#222", "ink": "#eee"},
    ],
    ids=str,
)
def test_signs_in_each_look(draw, rows_of, look, turned):
    rows, colours = (
        rows_of(6, 5, symbols="01.."),
        {k: look[k] for k in ("paper", "ink") if k in look},
    )
    [grid] = read_image(marked(draw(rows, side=SIDE, **look), SIGNS, **colours, turned=turned))
    assert (grid.rows, grid.signs, grid.doubtful) == (rows, SIGNS, ())


@pytest.mark.parametrize("angle", [8, 90, 184, 270])
def test_signs_turn_with_the_grid(draw, rows_of, angle):
    rows = rows_of(6, 5, symbols="01..")
    image = marked(draw(rows, side=SIDE), SIGNS).rotate(angle, 3, True, fillcolor="#654")
    [grid] = read_image(image.filter(ImageFilter.GaussianBlur(0.7)))
    assert (grid.rows, grid.signs, grid.doubtful) == (rows, SIGNS, ())


@pytest.mark.parametrize("others", [(), SIGNS], ids=["alone", "among signs"])
@pytest.mark.parametrize("mark", "<+o#4")
def test_another_mark_on_a_line_puts_both_its_squares_in_doubt(draw, rows_of, mark, others):
    [grid] = read_image(marked(draw(rows_of(6, 5), side=SIDE), [*others, (4, 3, 4, 4, mark)]))
    assert grid.doubtful == ((4, 3), (4, 4))
    assert "between row 4, column 3 and row 4, column 4" in grid.note


@pytest.mark.parametrize(
    "rows", [("......", "..0...", "....1.", "......", "1....."), ("......",) * 5]
)
def test_the_puzzle_in_a_picture_has_its_signs(draw, rows):
    marked(draw(rows, side=SIDE), SIGNS).save(file := BytesIO(), "PNG")
    (entry,) = manuscript_from(file.getvalue(), "a.png").entries
    assert entry.grid == Grid.from_rows(rows, SIGNS)


@pytest.mark.parametrize("size", [13, 16, 20])
def test_small_bold_type_on_white_badges(draw, rows_of, size):
    rows = rows_of(6, 5, symbols="01..")
    image = draw(rows, side=SIDE, paper="#e6e6e6", lines="white")
    pen = ImageDraw.Draw(image)
    font = ImageFont.truetype(BUILT_IN / "fonts/NotoSans-Bold.ttf", size)
    for row, column, row2, column2, mark in SIGNS:
        x, y = 80 + SIDE * (column + column2 - 1) // 2, 80 + SIDE * (row + row2 - 1) // 2
        pen.rectangle((x - 9, y - 9, x + 9, y + 9), "white")
        pen.text((x, y), mark.replace("x", "×"), "#776", font, "mm")
    [grid] = read_image(image)
    assert (grid.rows, grid.signs, grid.doubtful) == (rows, SIGNS, ())


@pytest.fixture
def scanned(draw, rows_of):
    """A page, through which the grid on its back shows. That lies `shift` pixels aside."""

    def scan(rows, signs, shift):
        front = marked(draw(rows, side=SIDE, lines="#777"), signs)
        back = marked(draw(rows_of(6, len(rows), seed=1, symbols="01."), side=SIDE), SIGNS)
        page = Image.blend(front, ImageChops.offset(ImageOps.mirror(back), *shift), 0.09)
        return page.rotate(2, 3, fillcolor="white").filter(ImageFilter.GaussianBlur(0.8))

    return scan


@pytest.mark.parametrize("signs", [SIGNS, ()])
@pytest.mark.parametrize("shift", [(0, 0), (0, SIDE), (SIDE, 0), (9, SIDE // 3)])
@pytest.mark.parametrize("height", [6, 8])
def test_what_shows_through_a_page_is_not_read(scanned, rows_of, shift, signs, height):
    rows = rows_of(6, height, symbols="01..")
    [grid] = read_image(scanned(rows, signs, shift))
    assert (grid.rows, grid.signs, grid.doubtful) == (rows, signs, ())


@pytest.mark.parametrize(
    "shift", [(SIDE // 2, SIDE // 2), (0, SIDE)], ids=["crosses every square", "looks like glare"]
)
def test_an_ambiguous_back_is_refused_or_read_rightly(scanned, rows_of, shift):
    rows = rows_of(6, 5, symbols="01..")
    [grid] = read_image(scanned(rows, SIGNS, shift))
    assert isinstance(grid, RefusedGrid) or (grid.rows, grid.signs) == (rows, SIGNS)


@pytest.mark.parametrize("area", [(0, 0, 600, 80 + SIDE), (180, 180, 310, 310)], ids=str)
@pytest.mark.parametrize("strength", [170, 215, 240])
@pytest.mark.parametrize("paper", ["#ddd", "white"])
def test_what_glare_makes_faint_is_not_dropped_in_silence(draw, rows_of, area, strength, paper):
    rows = rows_of(6, 6, symbols="01.")
    page = draw(rows, side=SIDE, paper=paper)
    glare = Image.new("L", page.size)
    glare.paste(strength, area)
    page.paste("white", mask=glare.filter(ImageFilter.GaussianBlur(6)))
    [grid] = read_image(page.rotate(2, 3, fillcolor=paper).filter(ImageFilter.GaussianBlur(0.8)))
    assert isinstance(grid, RefusedGrid) or grid.doubtful or grid.rows == rows


@pytest.mark.parametrize("ink", ["black", "#801"])
def test_signs_that_blur_to_coloured_specks_are_in_doubt(draw, rows_of, ink):
    page = draw(rows_of(6, 6), side=SIDE, paper="#ccc", ink=ink)
    for x, y in ((80 + SIDE, 80 + SIDE // 2), (80 + 3 * SIDE, 80 + 5 * SIDE // 2)):
        speck = Image.new("L", page.size)
        ImageDraw.Draw(speck).ellipse((x - 4, y - 4, x + 4, y + 4), 255)
        page.paste("#7c7", mask=speck.point(lambda value: value // 2))
    [grid] = read_image(page.rotate(2, 3, fillcolor="#ccc").filter(ImageFilter.GaussianBlur(1.2)))
    assert grid.doubtful == ((1, 1), (1, 2), (3, 3), (3, 4))
