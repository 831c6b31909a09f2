"""Web pages, with the styles that they hold. Nothing that they link to is fetched."""

import re
from base64 import b64decode
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any

import cssselect2
import tinycss2
import tinyhtml5
from tinycss2.color3 import RGBA, parse_color

from publisher.reading.files.flow import FlowCell, FlowPart, FlowTable, Marker, seen_in, text_of
from publisher.reading.files.sheet_cells import SIDES, refuse_too_many_cells, sheet_of
from publisher.reading.files.source import opening
from publisher.reading.files.visible import BLACK, WHITE, blend, from_hex
from publisher.reading.seen import Cell, Colour, Look, PictureFile, Seen, Sheet, Span

Style = dict[str, str]

_BROWSER = """
    b, strong, th { font-weight: bold }  s, strike, del { text-decoration: line-through }
    [hidden], [type=hidden] { display: none }  pre, textarea { white-space: pre }
    address, article, blockquote, caption, center, dd, div, dt, figcaption, figure, footer, form,
    h1, h2, h3, h4, h5, h6, header, hr, li, main, p, pre, section { display: block }
"""
_LONGHANDS = {
    "background": "background-color",
    "font": "font-weight",
    "text-decoration-line": "text-decoration",
}
_LINE_STYLES = {"solid", "double", "dashed", "dotted"}
_BODY = Look(colour=BLACK)
_SKIPPED = ("head", "script", "style", "template", "noscript")
# How Excel and LibreOffice mark the page of a sheet.
_SAVED_SHEET = re.compile(
    r"Excel\.Sheet|schemas-microsoft-com:office:excel|\bsdval=|\.comment-indicator\b", re.I
)


def read(text: str) -> list[Seen]:
    with opening("a web page"):
        page = _WebPage(text)
        if _SAVED_SHEET.search(text) and page.root.query("table table") is None:
            tables = enumerate(page.root.query_all("table"), 1)
            flow = (p for p in page.flow(page.root) if not isinstance(p, FlowTable))
            return [*seen_in(flow), *(page.sheet(table, f"table {n}") for n, table in tables)]
        return seen_in(page.flow(page.root))


@lru_cache(maxsize=1024)
def _tokens(value: str) -> list[Any]:
    return list(tinycss2.parse_component_value_list(value, skip_comments=True))


def _words(value: str) -> set[str]:
    return {token.lower_value for token in _tokens(value) if token.type == "ident"}


def _number(value: str) -> float | None:
    """The first in a value, whatever its unit."""
    kinds = ("number", "dimension", "percentage")
    return next((token.value for token in _tokens(value) if token.type in kinds), None)


def _is_bold(weight: str) -> bool:
    """Of `font-weight`, or of `font: bold 12pt Arial`."""
    is_heavy = any(token.type == "number" and token.value >= 600 for token in _tokens(weight))
    return is_heavy or bool(_words(weight) & {"bold", "bolder"})


def _colour(value: str, behind: Colour | None) -> Colour | None:
    """The first colour in a value, as it looks on what is behind it."""
    for token in _tokens(value.replace("windowtext", "black")):
        if isinstance(found := parse_color(token), RGBA):
            return blend((255 * part for part in found[:3]), found.alpha, behind or WHITE)
    return None


def _with_style(look: Look, style: Style) -> Look:
    fill = _colour(style.get("background-color", ""), look.fill) or look.fill
    left_out, weight = look.left_out, style.get("font-weight")
    if style.get("display") == "none" or style.get("mso-hide") == "all":
        left_out = "hidden-text"
    elif style.get("visibility") in ("hidden", "collapse") or any(
        _number(style[name]) == 0 for name in ("opacity", "font-size") if name in style
    ):
        left_out = left_out or "invisible-text"
    elif "line-through" in style.get("text-decoration", "") + style.get("text-line-through", ""):
        left_out = left_out or "struck-out"
    bold = look.bold if weight in (None, "inherit") else _is_bold(weight or "")
    return Look(bold, _colour(style.get("color", ""), fill) or look.colour, fill, left_out)


def _declared(css: Any) -> list[tuple[bool, str, str]]:
    """Whether each declaration is important, its name and its value."""
    return [
        (
            d.important,
            _LONGHANDS.get(d.lower_name, d.lower_name),
            tinycss2.serialize(d.value).strip().lower(),
        )
        for d in tinycss2.parse_blocks_contents(css)
        if d.type == "declaration"
    ]


def _attribute_colour(value: str) -> str:
    """`bgcolor="FF0000"` may lack the # that CSS needs."""
    return f"#{value}" if len(value) == 6 and from_hex(value) else value.lower()


def _span(cell: Any, name: str) -> int:
    value = cell.etree_element.get(name, "")
    return max(int(value), 1) if value.isdecimal() and len(value) < 4 else 1


class _WebPage:
    def __init__(self, text: str) -> None:
        self.root = cssselect2.ElementWrapper.from_html_root(tinyhtml5.parse(text))
        self.matcher = cssselect2.Matcher()
        sheets = [style.etree_element.text or "" for style in self.root.query_all("style")]
        for css in (_BROWSER, *sheets):
            self._add_rules(tinycss2.parse_stylesheet(css))

    def _add_rules(self, rules: list[Any]) -> None:
        for rule in rules:
            if rule.type == "at-rule" and rule.lower_at_keyword == "media":
                if tinycss2.serialize(rule.prelude).strip().lower() in ("screen", "all"):
                    self._add_rules(tinycss2.parse_rule_list(rule.content or []))
            elif rule.type == "qualified-rule":
                try:
                    selectors = cssselect2.compile_selector_list(rule.prelude)
                except cssselect2.SelectorError:
                    continue  # as a browser does
                for selector in selectors:
                    self.matcher.add_selector(selector, _declared(rule.content))

    def _style(self, element: Any) -> Style:
        get = element.etree_element.get
        old = {"background-color": get("bgcolor"), "color": get("color") or get("text")}
        declared = [
            d for _, _, pseudo, rule in self.matcher.match(element) if not pseudo for d in rule
        ]
        declared += _declared(get("style", ""))
        style = {name: _attribute_colour(value) for name, value in old.items() if value}
        return style | {name: value for _, name, value in sorted(declared, key=lambda d: d[0])}

    def flow(self, parent: Any, look: Look = _BODY, is_pre: bool = False) -> Iterator[FlowPart]:
        def text(stored: str | None) -> list[Span]:
            if not stored:
                return []
            if is_pre:
                return [Span(stored.replace(" ", "\xa0"), look)]
            return [Span(re.sub(r"[ \t\r\n]+", " ", stored), look)]

        children = {child.etree_element: child for child in parent.iter_children()}
        yield from text(parent.etree_element.text)
        for node in parent.etree_element:  # comments too, for the text after them
            if node in children and children[node].local_name not in _SKIPPED:
                yield from self._element(children[node], look, is_pre)
            yield from text(node.tail)

    def _element(self, element: Any, look: Look, is_pre: bool) -> Iterator[FlowPart]:
        name, style, get = element.local_name, self._style(element), element.etree_element.get
        look = _with_style(look, style)
        if name == "br":
            yield Span("\n", look)
        elif name == "table":
            yield Marker.BLOCK_EDGE
            for caption in (c for c in element.iter_children() if c.local_name == "caption"):
                yield from self._element(caption, look, is_pre)
            yield from (self._table(element, look)[0], Marker.BLOCK_EDGE)
        elif name in ("img", "svg", "canvas"):
            start, _, encoded = get("src", "").partition(";base64,")
            if start.startswith("cid:"):  # it is a part of the mail, and is read there
                yield Marker.DRAWING
            elif not look.left_out:
                yield PictureFile("", b64decode(encoded + "=="))
        elif name == "input":
            yield Span(get("value", ""), look)
            if not get("value"):
                yield Span(get("placeholder", ""), look._replace(left_out="placeholder"))
        elif name == "select":
            if chosen := element.query("option[selected]") or element.query("option"):
                yield from self.flow(chosen, look)
        else:
            edge = [Marker.BLOCK_EDGE] if style.get("display") == "block" else []
            is_pre = style["white-space"].startswith("pre") if "white-space" in style else is_pre
            yield from (*edge, *self.flow(element, look, is_pre), *edge)

    def _rows(self, parent: Any, look: Look) -> Iterator[tuple[Any, Look]]:
        for child in parent.iter_children():
            inner = _with_style(look, self._style(child))
            if child.local_name == "tr":
                yield child, inner
            elif child.local_name in ("thead", "tbody", "tfoot"):
                yield from self._rows(child, inner)

    def _table(self, table: Any, look: Look) -> tuple[FlowTable, dict[Cell, Style]]:
        """The table, and the style of the cell at each position."""
        rows = list(self._rows(table, look))
        cells: list[dict[int, FlowCell | None]] = [{} for _ in rows]
        styles: dict[Cell, Style] = {}
        for r, (row, row_look) in enumerate(rows):
            c = 0
            for cell in (each for each in row.iter_children() if each.local_name in ("td", "th")):
                while c in cells[r]:
                    c += 1
                style = self._style(cell)
                down = range(r, min(r + _span(cell, "rowspan"), len(rows)))
                across = range(c, c + _span(cell, "colspan"))
                refuse_too_many_cells(len(styles) + len(down) * len(across))
                # Excel spans the empty cells of a row, where nothing is merged.
                spanned = FlowCell() if "colspan" in style.get("mso-ignore", "") else None
                for position in product(down, across):
                    cells[position[0]][position[1]], styles[position] = spanned, style
                inner = _with_style(row_look, style)
                is_shown = style.get("display") != "none"
                cells[r][c] = FlowCell(list(self.flow(cell, inner)), inner) if is_shown else None
        shown = {c for (_, c), style in styles.items() if style.get("display") != "none"}
        filled = [
            [row.get(c, FlowCell()) for c in range(max(row, default=-1) + 1)] for row in cells
        ]
        hidden_rows = {
            r for r, (_, own) in enumerate(rows) if own.left_out == "hidden-text" != look.left_out
        }
        return FlowTable(filled, hidden_rows, {c for _, c in styles} - shown), styles

    def sheet(self, element: Any, name: str) -> Sheet:
        """A table that a spreadsheet saved may hold several grids, with their borders."""
        table, styles = self._table(element, _BODY)
        cells = {(r, c): text_of(x) for r, row in enumerate(table.rows) for c, x in enumerate(row)}
        borders = {}
        for position, style in styles.items():
            lines = {side: style.get(f"border-{side}", style.get("border", "")) for side in SIDES}
            if sides := {s for s in SIDES if _words(lines[s]) & _LINE_STYLES}:
                borders[position] = frozenset(sides)
        sheet = sheet_of(name, cells, borders, [])
        return sheet._replace(hidden_rows=table.hidden_rows, hidden_columns=table.hidden_columns)
