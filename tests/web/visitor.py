"""A visitor of the site, who sees the grid as a screen reader does."""

import json
import re
from datetime import date
from pathlib import Path

from publisher.batch.issue import Issue, Listing, Period
from publisher.document.pdfium import open_pdf
from publisher.logic.grid import Grid
from publisher.logic.puzzle import Puzzle, puzzle_from_id
from publisher.play_links import grid_name

STORAGE_KEY = "bitpress.v1"
ELSEWHERE = (Path(__file__).parent / "elsewhere.html").as_uri()
DOUBLE_TAP_MS = 600
VIEW = ".view:not([hidden])"
# Not by polling: that is slow, and the page's clock may be standing still.
READY = """() => new Promise((resolve) => {
    const shown = ".view:not([hidden], [data-state=waiting])";
    const look = () => document.querySelector(shown) && resolve(true);
    new MutationObserver(look).observe(document, { subtree: true, attributes: true });
    look();
})"""
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1200, "height": 800}, "has_touch": True}
# Takes each hint in turn, and lists those whose marked squares or note cannot be seen whole.
HIDDEN_HINTS = """() => {
    const [note, hidden] = [document.querySelector("#play-note"), []];
    const seen = (node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        const x = (left + right) / 2;
        return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint(x, y)));
    };
    while (note.dataset.tone !== "solved") {
        document.querySelector("#hint").click();
        const parts = [...document.querySelectorAll("#play .square:is(.target, .because)"), note];
        if (parts.length < 2 || !parts.every(seen)) hidden.push(note.innerText);
        note.querySelector("[data-action=fill_in]").click();
    }
    return hidden;
}"""
LANGUAGES = ("en", "nl", "fr", "de", "es")
SMALL = puzzle_from_id("6x6-medium-3")
PINNED = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data" / "pinned.jsonl").read_text().splitlines()
]
# Thirteen different rows start with 01, and only twelve such lines exist. Counting shows it at
# once; trial and error takes far too long.
HOPELESS = Grid.from_rows("01......" if row % 2 and row < 26 else "." * 8 for row in range(32))


def link_to(grid, purpose="play", rule3=True, odd="extra-one"):
    """The link that print gives a submitted grid. The solver's differs in its first word."""
    puzzle = Puzzle(tuple(grid.rows), (), "search", 0, rule3, odd, signs=grid.signs)
    return grid_name(puzzle).replace("play", purpose, 1)


def issue(number, day, *listings, answers_later=False, **written):
    """Each listing is a Listing, or the id of the puzzle that has the issue's number."""
    first = date.fromisoformat(day)
    listed = (Listing(number, puzzle_from_id(it)) if isinstance(it, str) else it for it in listings)
    return Issue(number, Period(first, first), None, answers_later, tuple(listed), **written)


def shape_of(sized, rules):
    either = rules.for_shape(sized.width, sized.height).odd == "either"
    return {"width": sized.width, "height": sized.height, "rule3": rules.rule3, "either": either}


class Visitor:
    def __init__(self, page, address):
        self.page, self.address, self.clock = page, address, page.clock

    def open(self, link=""):
        """A fresh visit, and no step within the page."""
        if self.page.url.startswith(self.address):
            self.page.goto(ELSEWHERE)
        self.page.goto(self.address + (f"#{link}" if link else ""))
        return self.ready()

    def follow(self, link):
        """A step within the page, which is quicker."""
        self.page.evaluate(
            """(link) => new Promise((resolve) => {
                onhashchange = () => resolve();
                location.hash = link;
            })""",
            link,
        )
        return self.ready()

    def ready(self):
        self.page.wait_for_function(READY)
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.ready()

    def press_twice(self, name):
        self.press(name)
        self.confirm()

    def confirm(self):
        self.hesitate().press("Tap again")

    def hesitate(self):
        """Long enough that the next tap is not the second half of a double tap."""
        self.clock.run_for(DOUBLE_TAP_MS)
        return self

    def double_tap(self, name):
        """Both taps at one point of the screen, whatever comes to lie there."""
        self.hesitate().button(name).scroll_into_view_if_needed()
        box = self.button(name).bounding_box()
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.clock.run_for(150)

    def paste(self, text):
        self.page.get_by_label("Or paste its rows").fill(text)
        self.hesitate().press("Use these rows")

    def printed(self):
        """The text of each page that the browser prints."""
        with open_pdf(self.page.pdf()) as pdf:
            return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]

    def square(self, row, column):
        return self.page.locator(f"{VIEW} [aria-label^='Row {row}, column {column},']")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def write(self, *fills):
        for row, column, symbol in fills:
            self.square(row, column).focus()
            self.keys(symbol)

    def solve(self, puzzle, leave=0):
        """Types the solution, but for the last `leave` squares."""
        todo = [(*square, puzzle.answer[square]) for square in self.grid.empties()]
        self.page.locator(f"{VIEW} [role=gridcell]").evaluate_all(
            """(squares, keys) => keys.forEach(([at, key]) => {
                squares[at].focus();
                squares[at].dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            })""",
            [[(r - 1) * puzzle.width + c - 1, key] for r, c, key in todo[: len(todo) - leave]],
        )

    def hide_tab(self, hidden):
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    @property
    def labels(self):
        return self.page.locator(f"{VIEW} [role=grid] > [role=row]").evaluate_all(
            "(rows) => rows.map((row) => [...row.children].map((square) => square.ariaLabel))"
        )

    @property
    def grid(self):
        symbols = {"0": "0", "O": "0", "blue": "0", "1": "1", "X": "1", "amber": "1"}
        told = [[label.split(", ") for label in row] for row in self.labels]
        rows = ["".join(symbols.get(square[2], ".") for square in row) for row in told]
        signs = [
            (r, c, r + down, c + 1 - down, mark)
            for r, row in enumerate(told, 1)
            for c, square in enumerate(row, 1)
            for down, side in enumerate(["the square to the right", "the square below"])
            for mark, likeness in [("=", "same as"), ("x", "different from")]
            if f"{likeness} {side}" in square
        ]
        return Grid.from_rows(rows).with_signs(signs)

    def marked(self, mark):
        """The squares whose label says this."""
        labels = (label for row in self.labels for label in row if mark in label.split(", ")[3:])
        return {tuple(map(int, re.findall(r"\d+", label)[:2])) for label in labels}

    @property
    def note(self):
        return self.page.locator(f"{VIEW} [role=status]")

    def text(self, element_id):
        return self.page.locator(f"#{element_id}").inner_text()

    @property
    def link(self):
        return self.page.evaluate("location.hash.slice(1)")

    @property
    def stored(self):
        return json.loads(self.page.evaluate("(key) => localStorage.getItem(key)", STORAGE_KEY))

    def store(self, text):
        """Puts this in storage and comes back."""
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORAGE_KEY, text])
        return self.reload()
