"""Screenshots to measure on, of programs and styles that no network has learnt from.

python -m tools.pictures.screenshots ASSETS FOLDER SEED [SOURCE...] writes them with an
expected.json. Unruly, the other games and Tk need an X display: start it with xvfb-run.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
import tkinter
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image, ImageGrab
from playwright.sync_api import sync_playwright

import publisher
from tools.pictures import typefaces
from tools.pictures.boards import FRUGAL


class Framework(NamedTuple):
    """A CSS framework from npm: its style sheet, and its classes."""

    sheet: str
    button: str = ""
    coloured: tuple[str, ...] = ()  # two buttons
    table: str | None = None


FRAMEWORKS = {
    "bootstrap": Framework(
        "dist/css/bootstrap.min.css",
        "btn btn-light border",
        ("btn btn-warning", "btn btn-primary"),
        "table table-bordered",
    ),
    "98.css": Framework("dist/98.css"),
    "papercss": Framework(
        "dist/paper.min.css", "paper-btn", ("paper-btn btn-warning", "paper-btn btn-secondary")
    ),
    "purecss": Framework("build/pure-min.css", "pure-button", (), "pure-table pure-table-bordered"),
    "uikit": Framework(
        "dist/css/uikit.min.css",
        "uk-button uk-button-default",
        ("uk-button uk-button-danger", "uk-button uk-button-primary"),
    ),
    "bulma": Framework(
        "css/bulma.min.css",
        "button",
        ("button is-warning", "button is-link"),
        "table is-bordered is-striped",
    ),
    "xp.css": Framework("dist/XP.css"),
    "7.css": Framework("dist/7.css"),
    "nes.css": Framework(
        "css/nes.min.css",
        "nes-btn",
        ("nes-btn is-warning", "nes-btn is-primary"),
        "nes-table is-bordered",
    ),
    "@picocss/pico": Framework("css/pico.min.css", "outline secondary"),
    "spectre.css": Framework("dist/spectre.min.css", "btn", ("btn btn-success", "btn btn-error")),
    "materialize-css": Framework(
        "dist/css/materialize.min.css", "btn grey lighten-3 black-text", ("btn amber", "btn indigo")
    ),
}
ICONS = [  # sun, moon, same and different
    [path.format(name) for name in names.split()]
    for path, names in (
        ("heroicons/24/solid/{}.svg", "sun moon equals x-mark"),
        ("heroicons/24/outline/{}.svg", "sun moon equals x-mark"),
        ("remixicon/icons/{}-fill.svg", "Weather/sun Weather/moon System/equal System/close"),
        ("remixicon/icons/{}-line.svg", "Weather/sun Weather/moon System/equal System/close"),
    )
]
EMOJI = [("2600", "1f319"), ("1f7e0", "1f319"), ("26aa", "26ab"), ("1f7e1", "1f535")]  # Twemoji's
BADGES = [  # with nothing behind it, an = can vanish into the borders of two buttons
    "color:#222;filter:" + 3 * "drop-shadow(0 0 1px #fff) ",
    "background:#fff;color:#776",
    "background:#fff;color:#555;border-radius:50%",
]
OTHER_GAMES = """solo keen towers unequal singles range filling fifteen sixteen mines lightup mosaic
pattern tents flood magnets undead dominosa""".split()  # noqa: SIM905
BOARD_CSS = """
@font-face { font-family: board; src: url(%(font)s) }
body { margin: 0; padding: 24px; display: block }
#board { position: relative; width: max-content; margin: 16px 0 }
div#board { display: grid; gap: %(gap)dpx; grid-template-columns: repeat(%(size)d, %(side)dpx) }
#board table { width: auto; margin: 0 }
#board .square { width: %(side)dpx; height: %(side)dpx; min-width: 0; min-height: 0; margin: 0;
  padding: 0; box-sizing: border-box; text-align: center; vertical-align: middle;
  font: %(type)dpx/1 board }
#board svg { width: %(icon)dpx; height: %(icon)dpx; vertical-align: middle }
#board .sign { position: absolute; translate: -50%% -50%%; display: grid; place-items: center;
  width: %(sign)dpx; height: %(sign)dpx; font: bold %(sign)dpx/0 board; z-index: 9; %(badge)s }
#board .sign svg { width: 100%%; height: 100%% }
"""
PLACE_SIGNS = """() => { for (const sign of document.querySelectorAll(".sign")) {
  const board = sign.parentNode.getBoundingClientRect();
  const [a, b] = sign.dataset.between.split(" ")
    .map((id) => document.getElementById(id).getBoundingClientRect());
  sign.style.left = (a.left + b.right) / 2 - board.left + "px";
  sign.style.top = (a.top + b.bottom) / 2 - board.top + "px";
} }"""


def random_rows(chance, size):
    cells = chance.choices("01.", (1, 1, chance.uniform(3, 8)), k=size * size)
    for symbol, square in zip("0011", chance.sample(range(size * size), 4), strict=True):
        cells[square] = symbol
    return ["".join(cells[start : start + size]) for start in range(0, size * size, size)]


def a_puzzle(chance):
    [puzzle] = publisher.generate(
        size=chance.choice([6, 8, 10]), count=1, seed=chance.randrange(10**6)
    )
    return puzzle


def random_signs(chance, size):
    squares = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]
    pairs = [(r, c, r + d, c + 1 - d) for r, c in squares for d in (0, 1)]
    pairs = [pair for pair in pairs if max(pair) <= size]
    return sorted([*pair, chance.choice("=x")] for pair in chance.sample(pairs, size + 2))


def framework_board(chance, assets, name, fonts, with_signs):
    """A page whose squares are a framework's buttons or table cells, and what it shows."""
    sheet, button, coloured, table = FRAMEWORKS[name]
    size, side = chance.choice([6, 6, 8, 10]), chance.randint(36, 64)
    rows, signs = random_rows(chance, size), random_signs(chance, size) if with_signs else []
    table = table if chance.random() < 0.4 else None
    looks = ["digits", "digits", "icons", "emoji"] + ["tiles", "both"] * bool(
        coloured and not table
    )
    look = chance.choice(looks)

    def icon(file, colour="inherit"):
        return f'<span style="color:{colour}">{(assets / "node_modules" / file).read_text()}</span>'

    sun, moon, *sign_icons = chance.choice(ICONS)
    shown = {
        "icons": [icon(sun, "#f59e0b"), icon(moon, "#4f6bd8")],
        "emoji": [icon(f"@twemoji/svg/{code}.svg") for code in chance.choice(EMOJI)],
        "tiles": ["", ""],
    }.get(look, "01")
    marks = chance.choice([list(map(icon, sign_icons)), "=×"])
    html = ""
    for r, row in enumerate(rows, 1):
        html += "<tr>" if table else ""
        for c, held in enumerate(row, 1):
            classes = coloured[int(held)] if held != "." and look in ("tiles", "both") else button
            tag, text = "td" if table else "button", "" if held == "." else shown[int(held)]
            html += f'<{tag} id="{r}-{c}" class="square {"" if table else classes}">{text}</{tag}>'
    html = f'<table class="{table}">{html}</table>' if table else html
    for r, c, r2, c2, mark in signs:
        html += f'<span class="sign" data-between="{r}-{c} {r2}-{c2}">{marks[mark == "x"]}</span>'
    values = {
        "font": chance.choice(chance.choice(fonts)).as_uri(), "size": size, "side": side,
        "gap": chance.choice([2, 4, 6]) + 6 * (name == "nes.css"),
        "type": side * chance.uniform(0.4, 0.65), "icon": side * chance.uniform(0.5, 0.68),
        "sign": side * chance.uniform(0.3, 0.42),
        "badge": chance.choice(BADGES),
    }  # fmt: skip
    tag = "section" if table else "div"
    buttons = " ".join(f'<button class="{button}">{word}</button>' for word in ("Undo", "Hint"))
    page = (
        f'<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="'
        f'{(assets / "node_modules" / name / sheet).as_uri()}"><style>{BOARD_CSS % values}</style>'
        f'<h3>Binary puzzle {chance.randint(1, 400)}</h3><{tag} id="board">{html}</{tag}>{buttons}'
    )
    width = size * (side + values["gap"]) + chance.randint(60, 200)
    return page, width, {"rows": rows, "signs": signs, "either_way": look == "tiles"}


def framework(chance, assets, name):
    fonts = typefaces.find(assets, typefaces.HELD_OUT)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FRUGAL)
        page, file = browser.new_page(), Path(folder, "board.html")
        for number in range(20):
            html, width, expected = framework_board(chance, assets, name, fonts, number % 2)
            file.write_text(html)
            page.set_viewport_size({"width": width, "height": 300})
            page.goto(file.as_uri())
            page.evaluate(f"document.fonts.ready.then({PLACE_SIGNS})")
            yield Image.open(BytesIO(page.screenshot(full_page=True))), expected
        browser.close()


def site(chance):
    """Our own web edition in each look, light and dark, on a phone and on a desk."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FRUGAL)
        page = browser.new_page()
        for symbols in ("digits", "xo", "colours", "sun-moon"):
            index = publisher.site(symbols=symbols, output=Path(folder, symbols))
            for scheme in ("light", "dark"):
                for width, height in ((390, 800), (1280, 900)):
                    puzzle = a_puzzle(chance)
                    page.set_viewport_size({"width": width, "height": height})
                    page.emulate_media(color_scheme=scheme)
                    page.goto(f"{index.as_uri()}?{scheme}{width}#{puzzle.id}")
                    page.wait_for_selector("[data-state=fresh]")
                    picture = Image.open(BytesIO(page.screenshot(animations="disabled")))
                    yield picture, puzzle.grid.record() | {"either_way": symbols == "colours"}
        browser.close()


def window_of(command, **settings):
    """The window of a program, once it has stopped changing."""
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as program:
        try:
            before, now = None, ImageGrab.grab()
            while not now.getbbox() or now != before:
                if program.poll() is not None:
                    raise SystemExit(f"{command[0]} stopped before it drew anything.")
                time.sleep(1)
                before, now = now, ImageGrab.grab()
        finally:
            program.terminate()
    return now.crop(now.getbbox())


def unruly(chance):
    """Simon Tatham's game. In its ids a letter is a run of empty squares, then a 0 or a 1."""
    for _ in range(12):
        puzzle = a_puzzle(chance)  # the game would flag the mistakes in random rows
        rows, size, name, run = puzzle.grid.rows, puzzle.grid.width, "", 0
        for held in "".join(rows) + "0":
            if held == ".":
                run += 1
            else:
                name += "z" * (run // 25) + chr(ord("aA"[int(held)]) + run % 25)
                run = 0
        tile = str(chance.randint(22, 48))
        yield (
            window_of(["/usr/games/sgt-unruly", f"{size}x{size}:{name}"], UNRULY_TILESIZE=tile),
            {"rows": rows},
        )


def other_games(_):
    """No binary puzzles. Each game deals a grid of its own choosing."""
    for game in OTHER_GAMES:
        yield window_of([f"/usr/games/sgt-{game}"]), {"rows": None}


def tk(chance):
    """Windows of Tk's buttons, labels and entry fields, as small programs make them."""
    for _ in range(20):
        rows, root = random_rows(chance, chance.choice([6, 8, 10])), tkinter.Tk()
        side, gap = chance.randint(30, 56), chance.choice([0, 0, 2, 4])
        widget = chance.choice([tkinter.Button, tkinter.Label, tkinter.Entry])
        relief = chance.choice(["ridge", "solid", "groove"]) if widget is tkinter.Label else None
        fills = chance.choice(
            [{}, {"0": "gray75", "1": "gray75"}, {"0": "lightblue", "1": "salmon"}]
        )
        font = (
            chance.choice(["Helvetica", "Times", "Courier"]),
            -round(side * chance.uniform(0.4, 0.6)),
        )
        for r, row in enumerate(rows):
            for c, held in enumerate(row):
                text = tkinter.StringVar(root, held.strip("."))
                square = widget(
                    root,
                    textvariable=text,
                    font=font,
                    justify="center",
                    relief=relief,
                    bg=fills.get(held),
                )
                square.text = text  # Tk forgets a variable that Python does not hold
                square.place(
                    x=20 + c * (side + gap), y=20 + r * (side + gap), width=side, height=side
                )
        extent = 40 + len(rows) * (side + gap)
        tkinter.Button(root, text="Check").place(x=20, y=extent)
        root.geometry(f"{extent}x{extent + 45}+0+0")
        root.wait_visibility()
        root.update()
        yield ImageGrab.grab((0, 0, extent, extent + 45)), {"rows": rows}
        root.destroy()


PROGRAMS = {"site": site, "unruly": unruly, "other-games": other_games, "tk": tk}


def main(assets, folder, seed, *sources):
    (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
    listing = folder / "expected.json"
    expected = json.loads(listing.read_text()) if listing.exists() else {}
    for source in sources or [*PROGRAMS, *FRAMEWORKS]:
        chance = random.Random(f"{source} {seed}")
        if source in PROGRAMS:
            made = PROGRAMS[source](chance)
        else:
            made = framework(chance, Path(assets).resolve(), source)
        for number, (picture, shown) in enumerate(made):
            name = f"{Path(source).name}-{seed}-{number}.png"
            picture.save(folder / name, compress_level=1)
            expected[name] = shown
        listing.write_text(json.dumps(expected))


if __name__ == "__main__":
    main(*sys.argv[1:])
