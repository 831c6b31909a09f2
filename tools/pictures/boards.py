"""Game boards in random styles of HTML and CSS, drawn by Chromium, to train and tune on.

python -m tools.pictures.boards ASSETS FOLDER COUNT SEED writes a PNG and a JSON file for each.
"""

import colorsys
import json
import shutil
import sys
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from publisher.reading.pictures.colours import lightness
from publisher.reading.pictures.network import Content
from tools.pictures import typefaces
from tools.pictures.pages import WORDS, Drawn

SYMBOLS = {
    "digits": 0.27, "xo": 0.05, "circles": 0.15, "discs": 0.1, "sun-moon": 0.2, "tiles": 0.2,
    "letters": 0.03,
}  # fmt: skip
BUILDS = {"lines": 0.38, "gaps": 0.27, "buttons": 0.24, "chequered": 0.08, "sockets": 0.03}
ICONS = [  # in packages from npm; {} is sun, moon or lock
    "bootstrap-icons/icons/{}.svg", "bootstrap-icons/icons/{}-fill.svg",
    "lucide-static/icons/{}.svg", "@fortawesome/fontawesome-free/svgs/solid/{}.svg",
    "boxicons/svg/regular/bx-{}.svg", "boxicons/svg/solid/bxs-{}.svg",
]  # fmt: skip
WHITE, BLACK = np.full(3, 255.0), np.zeros(3)
SHEET_WIDTH, BOARDS_A_SHEET = 2400, 24
FRUGAL = ["--disable-gpu", "--single-process"]
SHARED_CSS = """
body { margin: 0 } * { box-sizing: border-box; line-height: 1; white-space: nowrap }
section, div, i { position: absolute; font-style: inherit }
section { overflow: hidden }
div { display: flex; align-items: center; justify-content: center }
svg { width: 100%; height: 100%; display: block }
i { left: 50%; top: 50%; translate: -50% -50% }
"""


def css(colour, alpha=1):
    return "rgb({:.0f} {:.0f} {:.0f} / {:.2f})".format(*colour, alpha)


def mix(one, other, share):
    return one + share * (other - one)


def hued(hue, saturation, value):
    return 255 * np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value))


def box(x, y, width, height, style="", inner=""):
    place = f"left:{x:.2f}px;top:{y:.2f}px;width:{width:.2f}px;height:{height:.2f}px"
    return f'<div style="{place};{style}">{inner}</div>'


class Board:
    """One board in a style of its own. Lengths are in pixels."""

    def __init__(self, rng, assets, families):
        self.rng, self.assets = rng, assets
        self.symbols = rng.choice(list(SYMBOLS), p=list(SYMBOLS.values()))
        self.build = rng.choice(list(BUILDS), p=list(BUILDS.values()))
        by_colour = self.symbols == "tiles"
        if self.build == ("chequered" if by_colour else "sockets"):
            self.build = "gaps"
        self.font = rng.choice(families[rng.integers(len(families))])
        self.pitch = round(rng.uniform(20, 46) if self.chance(0.7) else rng.uniform(46, 72))
        self.size = np.array([side := rng.choice([4, 6, 6, 6, 8]), side])
        self._choose_colours()
        self._choose_squares()
        self.marks = getattr(self, f"_{self.symbols.replace('-', '_')}")()
        self.ornament = self._ornament() if self.symbols in ("tiles", "circles", "discs") else ""
        self.margin = round(self.pitch * rng.uniform(1.3, 2.6))
        self.extent = self.size * self.pitch + 2 * self.margin
        self.boxed_labels, self.crop = False, 0
        self.html = self._behind() + self._squares() + self._beside() + self._highlight()

    def chance(self, share):
        return self.rng.random() < share

    def length(self, low, high):
        return self.pitch * self.rng.uniform(low, high)

    def _choose_colours(self):
        rng = self.rng
        tone = rng.choice(["light", "dark", "middle"], p=[0.55, 0.33, 0.12])
        value = {"light": min(1, rng.uniform(0.86, 1.12)), "dark": rng.uniform(0.05, 0.3)}
        most = {"light": 0.12, "dark": 0.7, "middle": 0.45}[tone] * self.chance(0.5)
        hue, value = rng.random(), value.get(tone, rng.uniform(0.45, 0.8))
        self.face = hued(hue, rng.uniform(0, most), value)  # of an empty square
        self.dark = self.face.mean() < 110
        far = WHITE if self.dark else BLACK
        self.ink = mix(far, self.face, rng.uniform(0, 0.25))
        self.line = mix(self.face, far, rng.choice([0.08, 0.12, 0.2, 0.3, 0.5, 1]))
        if self.chance(0.3) and np.abs(self.face - (255 - far)).mean() > 14:
            self.line = mix(self.face, 255 - far, rng.uniform(0.5, 1))
            self.line += np.sign(self.line - self.face) * 6
        self.line = self.line.clip(0, 255)
        self.page = self.face if self.build in ("lines", "buttons") else self.line
        if self.chance(0.35):
            self.page = hued(rng.random(), rng.uniform(0, 0.5) ** 2 * 3, rng.uniform(0.05, 1))
        while True:
            first, muted = rng.random(), self.chance(0.2)
            self.pair = [
                hued(each, *(rng.uniform((0.27, 0.52), (0.55, 0.8)) if muted else
                             rng.uniform((0.5, 0.65), 1)))
                for each in (first, first + rng.uniform(0.16, 0.84))
            ]  # fmt: skip
            if min(np.linalg.norm(each - self.face) for each in self.pair) > 75:
                break
        if self.chance(0.6) and np.ptp(self.face) < 20 and 100 < self.face.mean() < 190:
            self.pair = [WHITE - rng.uniform(0, 15), BLACK + rng.uniform(0, 45)]
        self.pair.sort(key=lambda colour: -lightness(colour))
        self.given_face = self.face
        if self.chance(0.4) and self.build != "chequered":
            self.given_face = mix(self.face, far, rng.uniform(0.05, 0.2))
        self.move_face = mix(self.face, hued(rng.random(), 1, 1), rng.uniform(0.1, 0.6))
        if self.chance(0.75) or self.symbols not in ("digits", "xo"):
            self.move_face = self.face

    def _choose_squares(self):
        rng, self.square = self.rng, ""
        self.gap = max(1, round(self.length(0.01, 0.06)))
        if self.build in ("gaps", "sockets"):
            self.gap = max(2, round(self.length(0.03, 0.18)))
            radius = 50 if self.build == "sockets" else rng.uniform(0, 24) * self.chance(0.8)
            self.square = f"border-radius:{radius}%;"
            self.square += rng.choice([
                "", "", "", f"box-shadow:0 {self.gap / 3}px {self.gap / 2}px #0006;",
                f"box-shadow:inset 0 {-self.length(0.05, 0.14)}px #0003;",
                f"box-shadow:inset 0 0 {self.length(0.05, 0.2)}px #0006;",
                "background-image:linear-gradient(#fff2,#0001);",
            ])  # fmt: skip
        elif self.build == "buttons":
            self.gap = round(self.length(0, 0.2)) * self.chance(0.8)
            kind = rng.choice(["solid", "solid", "solid", "outset", "inset", "ridge", "dashed"])
            self.square = (
                f"border:{max(1, round(self.length(0, 0.07)))}px {kind} {css(self.line)};"
                f"border-radius:{rng.uniform(0, 18) * self.chance(0.5)}%;"
            )
            if self.chance(0.3):
                self.square = "border:2px solid;border-color:#fffc #000a #000a #fffc;"
        elif self.build == "chequered" and self.chance(0.75):
            self.gap = 0

    # Each of the next gives the marks for 0 and for 1: their HTML, content and square's colour.

    def _text(self, texts, contents):
        rng, colours, fills = self.rng, [self.ink] * 2, [None] * 2
        kind = rng.choice(["plain", "coloured", "filled", "counter"], p=[0.5, 0.18, 0.26, 0.06])
        legible = min(abs(each.mean() - self.face.mean()) for each in self.pair) > 45
        style = f"font-size:{self.length(0.25, 0.85):.0f}px;top:{rng.normal(51, 3)}%;"
        under = ["", ""]
        if kind == "coloured" and legible:
            colours = self.pair
        elif kind in ("filled", "counter"):
            pair = [self.pair, [mix(each, self.face, 0.6) for each in self.pair], [WHITE, BLACK]]
            pair = rng.permutation(pair[rng.choice([0, 0, 0, 1, 2])])
            limit = rng.uniform(110, 175)
            colours = [WHITE if each.mean() < limit else BLACK for each in pair]
            if kind == "filled":
                fills = pair
            else:
                under = [self._disc(0.76, each) for each in pair]
                style += f"font-size:{self.length(0.32, 0.5):.0f}px;"
        return [
            (f'{disc}<i style="{style}color:var(--move,{css(colour)})">{text}</i>', content, fill)
            for disc, text, content, colour, fill in zip(
                under, texts, contents, colours, fills, strict=True
            )
        ]

    def _digits(self):
        return self._text("01", (Content.RING, Content.ONE))

    def _xo(self):
        return self._text("OX", (Content.RING, Content.CROSS))

    def _letters(self):
        texts = self.rng.choice(list("23456789ABEFHKMRSW?"), 2)
        return self._text(texts, (Content.OTHER,) * 2)

    def _disc(self, share, colour, style=""):
        size = f"width:{share * self.pitch:.1f}px;aspect-ratio:1;border-radius:50%"
        return f'<i style="{size};background-color:{css(colour)};{style}"></i>'

    def _gloss(self):
        return self.rng.choice([
            "", "", "", "box-shadow:1px 2px 3px #0007;",
            "background-image:radial-gradient(circle at 35% 30%,#fff6,#fff0 55%,#0002);",
        ])  # fmt: skip

    def _circles(self):
        share = self.rng.uniform(0.45, 0.93 - self.gap / self.pitch)
        white, black = (
            WHITE - self.rng.uniform(0, 25) * self.chance(0.3),
            BLACK + self.length(0, 0.6),
        )
        edge = f"border:{max(1, self.length(0.01, 0.06)):.1f}px solid "
        on_white, on_black = (max(abs(each - self.face).tolist()) < 60 for each in (white, black))
        gloss = self._gloss()
        light = self._disc(share, white, gloss + (edge + "#222") * (on_white or self.chance(0.5)))
        dark = self._disc(share, black, gloss + (edge + "#bbb") * (on_black or self.chance(0.2)))
        return [
            (light, Content.RING if on_white else Content.DISC, None),
            (dark, Content.RING if on_black else Content.DISC, None),
        ]

    def _discs(self):
        share = self.rng.uniform(0.42, 0.92 - self.gap / self.pitch)
        style = self._gloss() + f"border:{self.length(0.02, 0.05)}px solid #0005" * self.chance(0.4)
        return [(self._disc(share, colour, style), Content.DISC, None) for colour in self.pair]

    def _icon(self, file, share, colour):
        style = f"width:{share * self.pitch:.0f}px;aspect-ratio:1;color:{colour};fill:currentColor"
        return f'<i style="{style}">{(self.assets / "node_modules" / file).read_text()}</i>'

    def _sun_moon(self):
        rng, share = self.rng, self.rng.uniform(0.4, 0.75)
        sun = hued(rng.uniform(0.07, 0.14), rng.uniform(0.7, 1), rng.uniform(0.88, 1))
        moon = hued(rng.uniform(0.55, 0.72), rng.uniform(0.3, 0.8), rng.uniform(0.7, 0.95))
        if self.chance(0.25):
            moon = hued(rng.uniform(0.1, 0.15), rng.uniform(0.4, 0.8), 1)
        if self.chance(0.15) or np.linalg.norm(moon - self.face) < 70:
            sun = moon = self.ink
        kind = rng.choice(["plain", "icons", "emoji"], p=[0.45, 0.35, 0.2])
        if kind == "emoji":
            style = f"font:{share * self.pitch * 0.9:.0f}px pictographs"
            faces = rng.choice(["☀️", "☀️", "🌞", "🟡"]), rng.choice(["🌙", "🌙", "🌙", "🌜", "🌛"])
            marks = [f'<i style="{style}">{face}</i>' for face in faces]
            round_ = Content.DISC if faces[0] == "🟡" else Content.SUN
        elif kind == "icons":
            file, round_ = rng.choice(ICONS), Content.SUN
            marks = [self._icon(file.format(name), share, css(colour))
                     for name, colour in (("sun", sun), ("moon", moon))]  # fmt: skip
        else:
            share, round_ = min(share, rng.uniform(0.38, 0.7)), Content.DISC
            edge = rng.uniform(0.02, 0.04) * self.chance(0.7)
            rim = f"border:{edge * self.pitch}px solid {css(sun * 0.75)}"
            reach = np.radians(rng.uniform(100, 150))
            x, y = 50 * np.cos(reach), 50 * np.sin(reach)  # of the horns
            depth = rng.uniform(5, 30) - x  # of the hollow
            radius, large = (y * y + depth * depth) / (2 * depth), int(depth > y)
            crescent = (
                f'<svg viewBox="-56 -56 112 112"><path transform="rotate('
                f'{rng.choice([45, 35, 25, 135, rng.uniform(0, 360)])})" fill="{css(moon)}" '
                f'stroke="{css(moon * 0.65)}" stroke-width="{100 * edge / share}" '
                f'stroke-linejoin="round" d="M{x} {-y}A50 50 0 1 1 {x} {y}'
                f'A{radius} {radius} 0 {large} 0 {x} {-y}Z"/></svg>'
            )
            size = f"width:{1.1 * share * self.pitch}px;aspect-ratio:1"
            marks = [self._disc(share, sun, rim), f'<i style="{size}">{crescent}</i>']
        return [(marks[0], round_, None), (marks[1], Content.MOON, None)]

    def _tiles(self):
        content = Content.DISC if self.build == "sockets" else Content.EMPTY
        return [("", content, colour) for colour in self.pair]

    def _ornament(self):
        """What marks a given as fixed."""
        rng = self.rng
        colour = rng.choice(["#8889", "#0004", "#fff8", css(self.face)])
        if self.symbols != "tiles":
            style = f"background:{colour if self.symbols == 'discs' else '#888'};"
            style += "border-radius:0" * self.chance(0.5)
            return self._disc(rng.uniform(0.07, 0.15), BLACK, style) * self.chance(0.35)
        lock = rng.choice(ICONS).format("lock")
        bevel = f"width:{self.length(0.6, 0.8)}px;aspect-ratio:1;border:2px outset {colour}"
        return rng.choice([
            "", "", "", self._disc(rng.uniform(0.1, 0.26), BLACK, f"background:{colour}"),
            self._icon(lock, rng.uniform(0.25, 0.45), rng.choice(["#0003", "#0006", "#fff7"])),
            f'<i style="left:76%;top:24%">{self._icon(lock, 0.22, colour)}</i>',
            f'<i style="{bevel}"></i>' * (self.build != "sockets"),
        ])  # fmt: skip

    def _squares(self):
        rng, (columns, rows) = self.rng, self.size
        share = rng.choice([0.2, 0.3, 0.45, 0.6, 1], p=[0.25, 0.3, 0.2, 0.13, 0.12])
        cells = rng.permutation(np.resize(["0", "1"], rows * columns))
        cells[rng.random(cells.size) > share] = "."
        if share < 1:
            cells[rng.choice(cells.size, 2, replace=False)] = "0", "1"
        self.cells = cells.reshape(rows, columns)
        empty = Content.DISC if self.build == "sockets" else Content.EMPTY
        self.contents = np.full((rows, columns), int(empty))
        moves = rng.choice([0, 0.4, 0.4])  # the share that a player has filled in
        move = rng.choice(["", "font-style:italic;", "font-style:italic;", "font-weight:bold;"])
        if self.marks[0][2] is None and abs(self.pair[0].mean() - self.move_face.mean()) > 60:
            move += f"--move:{css(self.pair[0])};" * self.chance(0.6)
        shade = rng.choice([1, 1, rng.uniform(0.78, 0.9)])
        second = mix(self.face, self.ink, rng.uniform(0.08, 0.3))
        dot = self._disc(rng.uniform(0.06, 0.14), second) * self.chance(0.06)
        html, side = "", self.pitch - self.gap
        for (row, column), cell in np.ndenumerate(self.cells):
            face = second if self.build == "chequered" and (row + column) % 2 else self.face
            inner, style = dot, self.square
            if cell != ".":
                inner, self.contents[row, column], fill = self.marks[int(cell)]
                is_move = self.chance(moves)
                inner += "" if is_move else self.ornament
                style += move if is_move else ""
                if fill is not None:
                    face = fill * (1 if is_move else shade)
                elif self.build != "chequered":
                    face = self.move_face if is_move else self.given_face
            x, y = self.margin + self.pitch * np.array([column, row]) + self.gap // 2
            html += box(x, y, side, side, f"{style}background-color:{css(face)}", inner)
        return html

    def _around(self, room, style):
        start = self.margin - room - self.gap % 2 / 2
        return box(start, start, *(self.size * self.pitch + 2 * room), style)

    def _behind(self):
        """The lines or the panel under the squares, and a frame at some distance."""
        rng, html = self.rng, ""
        if self.chance(0.35):
            room = round(self.length(0.12, 0.8))
            colour = css(hued(rng.random(), rng.random(), rng.uniform(0, 0.9)))
            panel = self.line if self.build in ("gaps", "sockets") else self.face
            html = self._around(
                room,
                f"border:{rng.choice([0, 1, 1, 2, 3])}px solid {colour};background:{css(panel)};"
                f"border-radius:{self.length(0, 0.3) * self.chance(0.4)}px",
            )
            self.crop = max(0, self.margin - room - rng.integers(0, 5)) * self.chance(0.6)
        elif self.chance(0.2):
            self.crop = self.margin - self.gap - rng.integers(0, 10)
        if self.build == "lines" or self.chance(0.4):
            heavy = self.chance(0.4) * round(self.length(0.02, 0.2))
            border = rng.choice([css(self.line), css(self.ink), css(self.face * 0.6)])
            style = f"background:{css(self.line)};outline:{heavy}px solid {border}"
            if self.build != "buttons":
                html += self._around(self.gap / 2, style)
        return html

    def _beside(self):
        """Counters, headings of rows and columns, buttons and words."""
        rng, html, pitch = self.rng, "", self.pitch
        if self.crop:
            return html
        ink = css(WHITE if self.page.mean() < 120 else BLACK, rng.uniform(0.6, 1))
        text = f"color:{ink};font-size:{self.length(0.28, 0.55):.0f}px;"
        free = [0, 1, 2, 3]  # left, top, right and bottom
        if self.chance(0.3):
            self.boxed_labels = self.chance(0.35)
            form = rng.choice(["{0}", "{0}", "{0}|{1}", "{0}/{1}", "{2}"])
            style = f"{self.square}background:{css(self.line)};color:{css(self.face)}"
            if not self.boxed_labels or np.abs(self.line - self.face).max() < 80:
                style = f"outline:1px solid {ink}" * self.boxed_labels
            room = self.length(0, 0.3) * self.chance(0.6)
            for side in ([0, 1], [2, 3], [0, 3])[rng.integers(3)]:
                free.remove(side)
                for n in range(self.size[0]):
                    out = self.size[0] * pitch + room if side > 1 else -pitch - room
                    x, y = self.margin + np.array([out, n * pitch])[:: 1 - 2 * (side % 2)]
                    label = form.format(*rng.integers(0, 5, 2), n + 1)
                    html += box(x, y, pitch - self.gap, pitch - self.gap, text + style, label)
        for side in free:
            room, thick = self.length(0.15, 0.9), self.length(0.55, 1.1)
            out = self.size[0] * pitch + room if side > 1 else -thick - room
            if self.chance(0.25):
                fill = css(hued(rng.random(), rng.random(), rng.uniform(0.3, 0.9)))
                style = f"{text}color:#fff;background:{fill};border-radius:{self.length(0, 0.3)}px"
                along, wide = self.length(0, 0.5), self.length(1.3, 2.6)
                while along + wide < self.size[0] * pitch:
                    if side % 2:
                        place = (self.margin + along, self.margin + out, wide, thick)
                    else:
                        left = out if side else out + thick - wide
                        place = (self.margin + left, self.margin + along, wide, thick)
                    html += box(*place, style, rng.choice(WORDS))
                    along += (wide if side % 2 else thick) + room
            elif side % 2 and self.chance(0.55):
                words = " ".join(rng.choice(WORDS, rng.integers(1, 7)))
                html += box(0, self.margin + out, self.extent[0], thick, text, words)
        return html

    def _highlight(self):
        """A cursor, or a box or a wash over some squares."""
        rng = self.rng
        if self.chance(0.6):
            return ""
        span = rng.permutation([1, rng.choice([1, 1, 3, self.size[0]])])
        x, y = self.margin + self.pitch * rng.integers(self.size - span + 1)
        colour, out = hued(rng.random(), 0.9, 0.9), self.length(-0.05, 0.08)
        if self.chance(0.5):  # drawn over the picture afterwards, and not along its lines
            corners = np.array([x, y, *(span * self.pitch)]) + self.pitch * rng.uniform(
                (-0.3, -0.4, -0.1, -0.1), (0.15, 0.15, 0.5, 0.5)
            )
            return box(*corners, f"border:{self.length(0.04, 0.13):.0f}px solid {css(colour)}")
        styles = [f"border:{self.length(0.03, 0.1):.0f}px solid {css(colour)}"] * 2
        if self.symbols != "tiles":
            wash, stripe = css(colour, rng.uniform(0.1, 0.3)), self.length(0.05, 0.12)
            hatch = f"repeating-linear-gradient(135deg,{wash} 0 {stripe}px,#0000 0 {2 * stripe}px)"
            styles += [f"background:{wash}", f"background:{hatch}"]
        return box(x - out, y - out, *(span * self.pitch + 2 * out), rng.choice(styles))

    def backdrop(self):
        """The page's colour, now and then with a gradient or a pattern."""
        rng, (width, height) = self.rng, self.extent
        page = np.full((height, width, 3), self.page, np.float32)
        if (kind := rng.random()) < 0.15:
            waves = rng.normal(0, rng.uniform(4, 18), (*rng.choice([2, 3, 12, 30], 2), 3))
            page += cv2.resize(waves, (width, height), interpolation=cv2.INTER_CUBIC)
        elif kind < 0.27:
            reach, bright = rng.choice([1, 10, 40]), rng.uniform(8, 35)
            for start in rng.integers(self.extent, size=(rng.integers(40, 500), 2)):
                end = start + rng.integers(-reach, reach + 1, 2)
                colour = (self.page + rng.normal(0, bright)).tolist()
                cv2.line(page, start.tolist(), end.tolist(), colour, int(rng.integers(1, 4)))
        return Image.fromarray(page.clip(0, 255).astype(np.uint8))

    def record(self):
        return {
            "rows": list(map("".join, self.cells)),
            "contents": self.contents.tolist(),
            "corner": [self.margin - int(self.crop) - self.gap % 2 / 2] * 2,
            "pitch": self.pitch,
            "face": self.face.tolist(),
            "symbols": self.symbols,
            "boxed_labels": self.boxed_labels,
        }


def load(file):
    """A saved board's pixels, its grid, and all of its record."""
    record = json.loads(file.with_suffix(".json").read_text())
    contents, corner = np.array(record["contents"]), tuple(record["corner"])
    grid = Drawn(tuple(record["rows"]), contents, corner, record["pitch"])
    return np.array(Image.open(file)), grid, record


def font_faces(name, file):
    """With the family's own italic if it has one. Otherwise the browser slants the upright."""
    return "".join(
        f"@font-face {{font-family:{name};font-style:{style};src:url({each.as_uri()})}}"
        for style, each in (("normal", file), ("italic", typefaces.italic_of(file)))
        if each
    )


def pictures_of(page, boards, emoji, file):
    """Many boards go on one sheet, since most of a screenshot's cost is fixed."""
    html = f'<meta charset="utf-8"><style>{SHARED_CSS}</style>'
    html += f'<style>@font-face {{font-family:"pictographs";src:url({emoji.as_uri()})}}</style>'
    x = y = bottom = 0
    corners = []
    for n, board in enumerate(boards):
        width, height = board.extent
        if x + width > SHEET_WIDTH:
            x, y = 0, bottom
        html += (
            f"<style>{font_faces(f'f{n}', board.font)}</style>"
            f'<section style="left:{x}px;top:{y}px;width:{width}px;height:{height}px;'
            f'font-family:f{n}">{board.html}</section>'
        )
        corners.append(np.array([x, y]))
        x, bottom = x + width, max(bottom, y + height)
    file.write_text(html)
    page.set_viewport_size({"width": SHEET_WIDTH, "height": int(bottom)})
    page.goto(file.as_uri())
    sheet = Image.open(BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    for board, corner in zip(boards, corners, strict=True):
        picture, drawn = board.backdrop(), sheet.crop((*corner, *(corner + board.extent)))
        picture.paste(drawn, mask=drawn)
        yield picture.crop((board.crop, board.crop, *(board.extent - board.crop)))


def main(assets, folder, count, seed):
    assets, folder = Path(assets).resolve(), Path(folder).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    families = typefaces.find(assets, typefaces.TRAINING)
    emoji = next(assets.rglob("NotoColorEmoji.ttf"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FRUGAL)
        page = browser.new_page()
        for start in range(0, int(count), BOARDS_A_SHEET):
            numbers = range(start, min(start + BOARDS_A_SHEET, int(count)))
            rngs = (np.random.default_rng([4, int(seed), n]) for n in numbers)
            boards = [Board(rng, assets, families) for rng in rngs]
            pictures = pictures_of(page, boards, emoji, folder / "sheet.html")
            for number, board, picture in zip(numbers, boards, pictures, strict=True):
                picture.save(file := folder / f"{seed}-{number}.png", compress_level=1)
                file.with_suffix(".json").write_text(json.dumps(board.record()))
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
