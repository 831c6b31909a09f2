"""A short run of play, solver and print in Firefox."""

import time

from web.test_embedding import CUT_OFF
from web.test_paper import holds
from web.visitor import ELSEWHERE, HIDDEN_HINTS, SMALL

from publisher.document.pdfium import open_pdf
from publisher.logic.grid import Grid

PATIENCE_SECONDS = 60
SHOWN = ".view:not([hidden], [data-state=waiting])"


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def open_page(firefox, address):
    firefox.navigate(ELSEWHERE)
    firefox.navigate(address)
    find(firefox, SHOWN)


def run(firefox, function):
    return firefox.execute_script(f"return ({function})()", sandbox=None)


def grid(firefox):
    squares = f"[...document.querySelectorAll('{SHOWN} [role=gridcell]')]"
    return Grid(6, 6, run(firefox, f"() => {squares}.map((it) => it.innerText || '.').join('')"))


def type_keys(firefox, keys):
    firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()


def printed(firefox, button, path):
    """The text of each page that a press on the button sends to the printer."""
    printer = "print.printer_Mozilla_Save_to_PDF"
    firefox.set_prefs({"print.always_print_silent": True, "print_printer": "Mozilla Save to PDF"})
    firefox.set_prefs({f"{printer}.print_to_file": True, f"{printer}.print_to_filename": str(path)})
    find(firefox, button).click()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (path.exists() and path.read_bytes().rstrip().endswith(b"%%EOF")):
        assert time.monotonic() < deadline, "Firefox printed nothing"
        time.sleep(0.1)
    with open_pdf(path.read_bytes()) as pdf:
        return [page.get_textpage().get_text_bounded() for page in pdf]


def test_play_and_print(firefox, site, tmp_path):
    open_page(firefox, f"{site()}#{SMALL.id}")
    assert grid(firefox) == SMALL.grid
    type_keys(firefox, "1")
    find(firefox, "#play [aria-label^='Row 1, column 2,']").click()
    open_page(firefox, f"{site()}#{SMALL.id}")
    assert grid(firefox) == SMALL.grid.filled([(1, 1, "1"), (1, 2, "0")])
    for _ in range(2):
        find(firefox, "#undo").click()
    assert grid(firefox) == SMALL.grid
    assert (run(firefox, HIDDEN_HINTS), grid(firefox)) == ([], SMALL.answer)
    puzzle, answer = printed(firefox, "#print-this", tmp_path / "play.pdf")
    assert holds(puzzle, SMALL.grid.cells)
    assert holds(answer, SMALL.answer.cells)


def test_the_solver(firefox, site, tmp_path):
    open_page(firefox, f"{site()}#solve-6x6-AAAAAAAAAAA")
    type_keys(firefox, SMALL.grid.cells)
    assert grid(firefox) == SMALL.grid
    find(firefox, "#solution").click()
    assert find(firefox, "#solver-note strong").text == "One solution"
    assert grid(firefox) == SMALL.answer
    assert holds(printed(firefox, "#solver-print", tmp_path / "solver.pdf")[1], SMALL.answer.cells)


def test_an_embedded_game_fits(firefox, site):
    open_page(firefox, f"{site()}?embed#14x14-medium-12")
    type_keys(firefox, "h")
    assert find(firefox, "#play-note strong").text == "Pairs"
    assert run(firefox, CUT_OFF) == []
