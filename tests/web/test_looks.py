"""Screens, colour schemes and accessibility."""

import pytest
from web.visitor import LANGUAGES, SMALL, link_to

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
OVERFLOWING = """() => [...document.querySelectorAll("html, button, label, th, td, dt, .board")]
    .filter((node) => node.checkVisibility() && node.scrollWidth > node.clientWidth + 1)
    .map((node) => node.outerHTML.slice(0, 100))"""


@pytest.mark.parametrize("lang", LANGUAGES)
def test_14x14_fits_a_phone_in_every_language(visit, site, lang):
    visitor = visit("14x14-medium-12", address=site(lang=lang), **PHONE)
    page = visitor.page
    grid = page.get_by_role("grid").bounding_box()
    assert 0 < grid["x"] < grid["x"] + 14 * 23 < grid["x"] + grid["width"] < 360
    assert page.locator("html").get_attribute("lang") == lang
    page.check("#counts")
    for button in ("#hint", "#check", "#restart", "[value=solve]", "#next-step"):
        page.click(button)
        assert page.evaluate(OVERFLOWING) == [], button
        assert "{" not in page.inner_text("body") + str(visitor.labels)


def test_a_hint_and_its_squares_are_on_a_phones_screen_together(visit, expect):
    visitor = visit("14x14-medium-12", **PHONE)
    visitor.press("Hint")
    expect(visitor.page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)
    expect(visitor.button("Fill it in")).to_be_in_viewport(ratio=0.99)


def test_a_huge_grid_scrolls_within_a_phones_page(visit):
    visitor = visit("32x32-medium-18", **PHONE)
    assert visitor.square(1, 1).bounding_box()["width"] == 24
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_title_stays_text_and_wraps(visit, site):
    title = '</script><b>Tom & "Jerry"</b> {{ 7 }} {zero} <!-- ' + "Ω" * 60
    visitor = visit(SMALL.id, address=site(title=title), **PHONE)
    assert visitor.page.get_by_role("heading", level=1).inner_text() == title
    assert visitor.page.title().endswith(title)
    assert visitor.page.evaluate(OVERFLOWING) == []


def test_the_page_follows_dark_mode(visit):
    page, brightness = visit(color_scheme="light").page, {}
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
        brightness[scheme] = sum(map(int, colour)) / 3
    assert brightness["dark"] < 40 < 220 < brightness["light"]


def test_the_lesson_teaches_each_step_that_applies(visit):
    visitor = visit()
    steps = visitor.page.locator(".techniques li:visible:has(.target) h3")
    usual = ["Pairs", "Gaps", "Counting", "The whole line", "No twins", "What if?"]
    assert steps.all_inner_texts() == usual
    visitor.open("8x8-easy-norule3-1")
    assert steps.all_inner_texts() == [name for name in usual if name != "No twins"]


@pytest.mark.parametrize(
    ("scheme", "screen"), [("light", {}), ("dark", PHONE)], ids=["light", "dark"]
)
def test_axe_finds_no_violation(visit, scheme, screen):
    from axe_playwright_python.sync_playwright import Axe

    def audit():
        results = Axe().run(visitor.page)
        assert results.violations_count == 0, results.generate_report()

    visitor = visit(SMALL.id, now=None, color_scheme=scheme, **screen)
    visitor.page.check("#counts")
    visitor.press("Hint")
    audit()
    visitor.write((1, 1, "1"), (1, 2, "1"), (1, 3, "1"), (1, 5, "p"), (1, 5, "0"))
    visitor.press("Hint", "Start again")
    audit()
    visitor.press("Pause")
    audit()
    visitor.open("damaged").page.get_by_label("Colours").check()
    visitor.page.evaluate("""() => {
        for (let left = 64; left; left--) {
            document.querySelector("#hint").click();
            document.querySelector("[data-tone=hint] button")?.click();
        }
    }""")
    assert "Solved!" in visitor.note.inner_text()
    audit()
    visitor.open(link_to(SMALL.grid, "solve")).press("Next step")
    audit()
