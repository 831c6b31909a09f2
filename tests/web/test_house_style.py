"""Logo, fonts, accent and picture symbols."""

from io import BytesIO

import pytest
from PIL import Image
from web.visitor import SMALL, link_to

from publisher.document.pdfium import open_pdf, page_image
from publisher.paths import BUILT_IN

RED, GREEN, BLUE = (200, 0, 0), (0, 160, 0), (0, 0, 200)
WIDTH_OF = """(node) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `700 1000px ${getComputedStyle(node).fontFamily}`;
    return Math.round(pen.measureText("0").width);
}"""


def picture(folder, colour):
    path = folder / f"{'-'.join(map(str, colour))}.png"
    Image.new("RGB", (60, 60), colour).save(path)
    return path


def middle(locator):
    shot = Image.open(BytesIO(locator.screenshot())).convert("RGB")
    return shot.getpixel((shot.width // 2, shot.height // 2))


def test_own_pictures_are_the_symbols_on_screen_in_words_and_on_paper(visit, site, tmp_path):
    pictures = (picture(tmp_path, RED), picture(tmp_path, GREEN))
    names = ("a cat/cats", "a dog/dogs")
    address = site(symbols="pictures", symbol_pictures=pictures, symbol_names=names)
    player = visit(SMALL.id, address=address)
    for row, column, symbol in SMALL.grid.givens()[:4]:
        assert middle(player.square(row, column)) == (RED, GREEN)[int(symbol)]
    assert "three cats or three dogs" in player.text("rules")
    player.page.get_by_label("0 / 1").check()
    assert player.reload().grid == SMALL.grid
    player.page.get_by_label("cat / dog").check()
    with open_pdf(player.reload().page.pdf()) as pdf:
        page = page_image(pdf[0], 1, grey=False).convert("RGB")
    inked = {colour: count for count, colour in page.getcolors(2**24)}
    share = SMALL.grid.cells.count("0") / SMALL.grid.cells.count("1")
    assert inked[RED] / inked[GREEN] == pytest.approx(share, rel=0.1)


def test_any_site_opens_a_sheet_of_suns_and_moons(visit, site):
    pupil = visit(link_to(SMALL.grid), address=f"{site()}?sheet=sun-moon")
    assert pupil.labels[1][2] == "Row 2, column 3, sun, given"
    pupil.address = f"{site()}?sheet=pictures"  # which this site does not have
    assert pupil.open(link_to(SMALL.grid)).grid == SMALL.grid


def test_the_logo_shows_and_the_font_reaches_the_grid(visit, site, tmp_path):
    from fontTools.ttLib import TTFont

    options = {"logo": picture(tmp_path, BLUE), "font": BUILT_IN / "fonts/NotoSerif-Regular.ttf"}
    options["heading_font"] = BUILT_IN / "fonts/NotoSans-Regular.ttf"
    visitor = visit(SMALL.id, address=site(**options))
    assert middle(visitor.page.locator(".logo")) == BLUE
    for node, name in [(visitor.square(2, 3), "Serif"), (visitor.page.locator("h1"), "Sans")]:
        with TTFont(BUILT_IN / f"fonts/Noto{name}-Bold.ttf") as font:
            assert node.evaluate(WIDTH_OF) == font["hmtx"]["zero"][0]


@pytest.mark.parametrize(("accent", "scheme"), [("#ffe000", "light"), ("#400000", "dark")])
def test_any_accent_can_be_read(visit, site, accent, scheme):
    from axe_playwright_python.sync_playwright import Axe

    page = visit(SMALL.id, address=site(accent=accent), now=None, color_scheme=scheme).page
    colour = page.locator("#hint").evaluate("(it) => getComputedStyle(it).backgroundColor")
    red, _, blue = map(int, colour[4:-1].split(","))
    results = Axe().run(page)
    assert (red > blue, results.violations_count) == (True, 0), results.generate_report()
