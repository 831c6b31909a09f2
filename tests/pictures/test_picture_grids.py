import random
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from publisher.reading.pictures.found import PictureGrid, RefusedGrid
from publisher.reading.pictures.read import read_image


def clear_rows(image):
    found = read_image(image)
    assert all(isinstance(one, PictureGrid) and not one.doubtful for one in found)
    return [one.rows for one in found]


@pytest.mark.parametrize(
    "look",
    [
        {},
        {"symbols": "OX"},
        {"symbols": "circles"},
        {"symbols": "circles", "paper": "#468"},
        {"symbols": ("#fc3", "#24a"), "lines": "#aaa"},
        {"symbols": ("#eee", "#222"), "paper": "#888", "lines": "#555"},
        {"paper": "#222", "ink": "#eee"},
        {"lines": "#ddd"},
        {"side": 18},
        {"side": 24, "wide": 3},
    ],
    ids=str,
)
def test_each_look(draw, rows_of, look):
    rows = rows_of(8, 8)
    assert clear_rows(draw(rows, **look)) == [rows]


@pytest.mark.parametrize("size", [(4, 4), (7, 5), (6, 14), (32, 32)])
def test_each_size(draw, rows_of, size):
    rows = rows_of(*size, symbols="01..")
    assert clear_rows(draw(rows, side=28)) == [rows]


def test_the_smallest_grid(draw):
    assert clear_rows(draw(("10", "01"), words=False)) == [("10", "01")]


def test_the_rules_play_no_part(draw):
    rows = ("111111", "1.....", "1.000.", "1.000.", "......", "111111")
    assert clear_rows(draw(rows)) == [rows]


@pytest.mark.parametrize("symbols", ["01", "OX", "circles"])
@pytest.mark.parametrize("angle", [-25, 90, 187, 270])
def test_tilted_or_on_its_side(draw, rows_of, symbols, angle):
    rows = rows_of(8, 6)
    image = draw(rows, symbols).rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="#654")
    assert clear_rows(image) == [rows]


def test_perspective_shadow_and_blur(draw, rows_of):
    rows = rows_of(10, 10)
    view = (1.1, 0.15, -50, -0.02, 1.25, -10, 0.0001, 0.0004)
    image = draw(rows).transform((640, 640), Image.Transform.PERSPECTIVE, view, 3, fillcolor="#333")
    shadow = Image.new("RGB", image.size, "white")
    ImageDraw.Draw(shadow).ellipse((200, 250, 900, 900), "#777")
    image = ImageChops.multiply(image, shadow.filter(ImageFilter.GaussianBlur(15)))
    assert clear_rows(image.filter(ImageFilter.GaussianBlur(1))) == [rows]


@pytest.mark.parametrize("angle", [0, 12, 90, 180])
def test_several_grids_come_in_reading_order(draw, rows_of, angle):
    grids = [rows_of(6, 6, seed) for seed in range(5)]
    page = Image.new("RGB", (1100, 720), "white")
    for number, rows in enumerate(grids):
        page.paste(draw(rows, side=32), (350 * (number % 3), 350 * (number // 3) + 8 - 2 * number))
    assert clear_rows(page.rotate(angle, 3, True, fillcolor="white")) == grids


@pytest.mark.parametrize("symbols", ["OX", "circles"])
def test_the_next_grids_symbols_are_not_taken_for_words(draw, rows_of, symbols):
    grids = [rows_of(6, 6, seed, "01") for seed in range(6)]
    page = Image.new("RGB", (900, 600), "white")
    for number, rows in enumerate(grids):
        grid = draw(rows, symbols, words=False).crop((80, 80, 321, 321))
        page.paste(grid, (50 + 265 * (number % 3), 50 + 260 * (number // 3)))
    assert clear_rows(page) == grids


def test_a_grid_on_its_head_under_an_upright_caption_is_in_doubt(draw, rows_of):
    image = draw(rows_of(8, 8))
    image.paste(image.crop((80, 80, 401, 401)).rotate(180), (80, 80))
    [grid] = read_image(image)
    assert len(grid.doubtful) == 64 and "which way up" in grid.note


def test_the_edge_of_a_dark_page_on_a_pale_desk_is_not_taken_for_words(draw, rows_of):
    rows = rows_of(12, 12)
    page = ImageOps.expand(draw(rows, "OX", paper="#211", ink="#aa6"), 60, "#999")
    image = page.rotate(188, 3, True, fillcolor="#999").filter(ImageFilter.GaussianBlur(0.7))
    noise = np.random.default_rng(1).normal(0, 3, (image.height, image.width, 1))
    assert clear_rows(Image.fromarray((noise + image).clip(0, 255).astype("uint8"))) == [rows]


def test_a_hard_shadow_is_not_taken_for_tiles(draw):
    rows = ("....", "0...", "..11", "....")
    image = draw(rows, "circles", side=60)
    shadow = Image.new("RGB", image.size, "white")
    ImageDraw.Draw(shadow).polygon([(0, 0), (400, 0), (400, 70), (0, 360)], "#999")
    [grid] = read_image(ImageChops.multiply(image, shadow.filter(ImageFilter.GaussianBlur(3))))
    assert grid.rows == rows


def test_faint_lines_in_a_noisy_scan(draw, rows_of):
    rows = rows_of(8, 8, symbols="01")
    pixels = np.asarray(draw(rows, lines="#e4e4e4").filter(ImageFilter.GaussianBlur(1)), float)
    noise = np.random.default_rng(1).normal(0, 5, (*pixels.shape[:2], 1))
    assert clear_rows(Image.fromarray((0.9 * pixels + noise).clip(0, 255).astype("uint8"))) == [
        rows
    ]


def test_a_grid_cropped_to_its_border(draw, rows_of):
    rows = rows_of(8, 8)
    assert clear_rows(draw(rows).crop((80, 80, 401, 401))) == [rows]


def test_a_grid_drawn_on_a_spreadsheet(draw, rows_of):
    rows = rows_of(6, 6)
    sheet = draw(("." * 14,) * 11, lines="#d4d4d4", words=False).crop((95, 90, 620, 500))
    sheet.paste(draw(rows).crop((80, 80, 321, 321)), (65, 70))
    assert clear_rows(sheet) == [rows]


def test_pencil_is_left_out(draw, rows_of):
    rows, chance = rows_of(8, 8), random.Random(1)
    image = draw(rows, side=48)
    pen = ImageDraw.Draw(image)
    for r, c in np.argwhere(np.array([list(row) for row in rows]) == "."):
        x, y = (104 + 48 * n + chance.uniform(-4, 4) for n in (c, r))
        wide, high = chance.uniform(7, 12), chance.uniform(10, 15)
        if chance.random() < 0.5:
            pen.arc((x - wide, y - high, x + wide, y + high), -60, 285, "#999", 2)
        else:
            pen.line((x + chance.uniform(0, 5), y - high, x - 2, y + high), "#999", 2)
    [grid] = read_image(image.filter(ImageFilter.GaussianBlur(0.7)))
    assert (grid.rows, grid.doubtful, grid.note) == (rows, (), "Handwriting was left out.")


@pytest.mark.parametrize(
    ("pen_colour", "digit"), [("#23a", "#23a"), ("#777", "#777"), ("#23a", None)], ids=str
)
def test_a_mark_in_the_wrong_ink_is_in_doubt(draw, rows_of, pen_colour, digit):
    """The first square is a neat digit by the pen, or a scrawl in the ink of the print."""
    rows, chance = (("1" if digit else ".") + 7 * ".", *rows_of(8, 7)), random.Random(1)
    image = draw(rows, side=48)
    image.paste(draw(rows, side=48, ink=digit or "black").crop((84, 84, 124, 124)), (84, 84))
    pen = ImageDraw.Draw(image)
    for x in range(152 if digit else 104, 460, 48):
        wide, high = chance.uniform(7, 12), chance.uniform(10, 15)
        colour = "black" if x == 104 else pen_colour
        pen.arc((x - wide, 104 - high, x + wide, 104 + high), -60, 285, colour, 2)
    [grid] = read_image(image.rotate(2, 3, fillcolor="white").filter(ImageFilter.GaussianBlur(0.7)))
    assert (1, 1) in grid.doubtful


def test_digits_that_are_much_taller_than_the_print_are_in_doubt(draw, rows_of):
    rows = ("00......", *rows_of(8, 7))
    image, large = draw(rows, side=48), draw(["0"], side=72).crop((96, 96, 136, 136))
    for left in (84, 132):
        image.paste(large, (left, 84))
    [grid] = read_image(image.rotate(2, 3, fillcolor="white").filter(ImageFilter.GaussianBlur(0.7)))
    assert grid.doubtful == ((1, 1), (1, 2))


def test_a_symbol_that_the_middle_lacks_is_no_heading(draw):
    rows = ("10.10.1", "0..1.1.", "1......", "00.0...", "0.0....", "0011...", ".1011..")
    assert clear_rows(draw(rows, symbols="OX")) == [rows]


def test_a_speck_is_no_symbol(draw, rows_of):
    rows = ("........", *rows_of(8, 7))
    image = draw(rows)
    ImageDraw.Draw(image).ellipse((138, 96, 141, 99), "black")
    assert clear_rows(image) == [rows]


@pytest.mark.parametrize("stray", "7B?")
def test_a_stray_symbol_is_in_doubt(draw, rows_of, stray):
    rows = list(rows_of(8, 8))
    rows[2] = rows[2][:4] + stray + rows[2][5:]
    [grid] = read_image(draw(rows))
    assert grid.doubtful == ((3, 5),)


@pytest.mark.parametrize("cover", ["white", "#c98", "black"])
def test_a_covered_square_is_in_doubt(draw, rows_of, cover):
    image = draw(rows_of(8, 8))
    ImageDraw.Draw(image).ellipse((225, 145, 295, 215), cover)
    [grid] = read_image(image)
    assert (3, 5) in grid.doubtful
    assert all(abs(row - 3) <= 1 and abs(column - 5) <= 1 for row, column in grid.doubtful)


@pytest.mark.parametrize("bottom", [335, 345, 355, 375, 385])
def test_a_grid_that_is_cut_off_is_not_taken_for_a_smaller_one(draw, rows_of, bottom):
    [found] = read_image(draw(rows_of(8, 8)).crop((0, 0, 480, bottom)))
    assert isinstance(found, RefusedGrid)
    assert found.maybe_puzzle and "cut off" in found.reason


def test_what_is_no_binary_puzzle_is_refused(draw, rows_of):
    others = {
        "sudoku": draw(rows_of(9, 9, symbols="123456789" + "." * 15)),
        "crossword": draw(rows_of(11, 11, symbols="1..."), ("white", "black")),
        "table": draw(rows_of(5, 6, symbols="ABCDEFGH2345"), wide=2),
    }
    for name, image in others.items():
        [found] = read_image(image)
        assert name in found.reason and not found.maybe_puzzle


def test_two_unknown_symbols_may_be_a_puzzle(draw, rows_of):
    [found] = read_image(draw(rows_of(8, 8), "AB"))
    assert found.maybe_puzzle and "two symbols" in found.reason


def test_a_logo_of_four_tiles_is_no_grid(draw):
    assert read_image(draw(("01", "10"), ("orange", "navy"), lines="white")) == []


def test_the_straightened_picture_and_the_box(draw):
    rows = ("1.....", "....0.", "..0...", ".....1")
    image = draw(rows, "circles")
    [grid] = read_image(image.rotate(90, expand=True))
    assert grid.box == pytest.approx((80 / 320, 80 / 400, 240 / 320, 320 / 400), abs=0.01)
    straight = Image.open(BytesIO(grid.straightened)).convert("L")
    middles = np.asarray(straight.resize((6, 4), Image.Resampling.NEAREST))
    assert np.argwhere(middles < 100).tolist() == [[0, 0], [3, 5]]


def test_a_level_picture_keeps_its_way_up_beside_a_pattern(draw, rows_of):
    rows, chance = rows_of(6, 6), random.Random(2)
    image = draw(rows, "circles", words=False)
    for _ in range(150):
        x, y = (
            chance.randrange(390),
            chance.choice([chance.randrange(60), chance.randrange(330, 390)]),
        )
        ImageDraw.Draw(image).arc((x, y, x + 9, y + 9), *chance.sample(range(360), 2), "black", 2)
    assert clear_rows(image) == [rows]


@pytest.mark.parametrize("symbols", ["01", "circles"])
def test_headings_in_squares_are_no_part_of_the_grid(draw, rows_of, symbols):
    rows = rows_of(8, 8)
    image = draw((".ABCDEFGH", *(f"{n}{'.' * 8}" for n in range(2, 10))), words=False)
    image.paste(draw(rows, symbols).crop((80, 80, 401, 401)), (120, 120))
    assert clear_rows(image) == [rows]


def test_full_outer_lines_are_not_taken_for_headings(draw):
    rows = ("110110", "1.....", "0.....", "1.....", "1.....", "0.....")
    assert clear_rows(draw(rows)) == [rows]


def test_small_digits_in_large_squares(draw, rows_of):
    rows = rows_of(6, 6, symbols="01..")
    small, image = draw(rows, side=20), draw(("......",) * 6, side=64)
    for r, c in np.ndindex(6, 6):
        digit = small.crop((82 + 20 * c, 82 + 20 * r, 99 + 20 * c, 99 + 20 * r))
        image.paste(digit, (104 + 64 * c, 104 + 64 * r))
    assert clear_rows(image) == [rows]


def test_two_shades_of_a_colour_are_one_symbol(draw, rows_of):
    rows = rows_of(8, 8, symbols="01...")
    givens, moves = (
        draw(rows, pair, lines="#aaa") for pair in (("#d90", "#138"), ("#fb2", "#35b"))
    )
    givens.paste(moves.crop((0, 0, 240, 480)))
    assert clear_rows(givens) == [rows]


def test_one_shape_in_two_colours_is_not_read_as_one_symbol(draw, rows_of):
    rows = rows_of(8, 8)
    image = draw(rows, ("#fc3", "#6af"), lines="#aaa")
    rings = draw(tuple(row.replace("1", "0") for row in rows), "OX", lines="white", words=False)
    [grid] = read_image(ImageChops.multiply(image, rings))
    assert grid.doubtful


def test_a_few_discs_side_by_side_are_no_grid(draw):
    assert read_image(draw(("111", "110"), "circles", lines="white", words=False)) == []


@pytest.mark.parametrize("inset", [3, 5])
def test_a_pale_moon_inside_a_dark_border_is_read_or_doubted(rows_of, inset):
    rows, image = rows_of(8, 8), Image.new("RGB", (424, 424), "white")
    pen = ImageDraw.Draw(image)
    for index, held in enumerate("".join(rows)):
        x, y = 40 + 43 * (index % 8), 40 + 43 * (index // 8)
        pen.rectangle((x + inset, y + inset, x + 42 - inset, y + 42 - inset), None, "#444", 2)
        if held != ".":
            pen.ellipse((x + 10, y + 10, x + 32, y + 32), "#f4900c" if held == "0" else "#ffd983")
        if held == "1":
            pen.ellipse((x + 8, y + 8, x + 26, y + 26), "white")
    [grid] = read_image(image)
    for index, (read, drawn) in enumerate(zip("".join(grid.rows), "".join(rows), strict=True)):
        assert read == drawn or (index // 8 + 1, index % 8 + 1) in grid.doubtful
