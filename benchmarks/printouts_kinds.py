"""The manuscripts for printouts.py. `share`, 0 to 1, moves them up from the page's end."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import docx
import openpyxl
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from openpyxl import styles
from openpyxl.utils import get_column_letter

GRIDS = [("10", "easy"), ("6", "medium"), ("8x12", "easy"), ("8", "medium")]
LIST = [("6", "easy"), ("6", "medium"), ("8", "easy")] * 4


class Square(NamedTuple):
    text: str = ""
    bold: bool = False
    colour: str = "000000"
    fill: str | None = None
    is_narrow: bool = False


class Kind(NamedTuple):
    write: Callable
    signs: bool = False
    puzzles: list[tuple[str, str]] = GRIDS


LOOKS = {
    "digits": lambda given, held: Square(held * given),
    "bold": lambda given, held: Square(held, bold=given),
    "red": lambda given, held: Square(held, colour="C00000" if given else "000000"),
    "shaded": lambda given, held: Square(held, fill="D9D9D9" if given else None),
    "colours": lambda given, held: Square(fill=("FFD966", "1F3864")[int(held)] if given else None),
}


def squares(puzzle, look="digits"):
    if puzzle.signs:
        lines = [line.ljust(2 * puzzle.width - 1) for line in str(puzzle.grid).split("\n")]
        return [
            [
                Square(m.strip(". ").replace("x", "×"), is_narrow=r % 2 or c % 2)
                for c, m in enumerate(line)
            ]
            for r, line in enumerate(lines)
        ]
    rows = zip(puzzle.rows, puzzle.solution, strict=True)
    return [[LOOKS[look](g != ".", held) for g, held in zip(*row, strict=True)] for row in rows]


def heading(number, puzzle):
    return f"Puzzle {number} by Ann Lee ({puzzle.level})"


def records(puzzles):
    rows = ([f"Puzzle {n}", p.level, "Ann Lee", "/".join(p.rows)] for n, p in enumerate(puzzles, 1))
    return [["Name", "Level", "Author", "Rows"], *rows]


def _element(name, **attributes):
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def _word_table(document, puzzle, look, squares_only):
    grid = squares(puzzle, look)
    table = document.add_table(len(grid), len(grid[0]), None if squares_only else "Table Grid")
    table.autofit = False
    for column, square in zip(table.columns, grid[0], strict=True):
        column.width = Pt(17 if square.is_narrow else 26)
    for row, line in zip(table.rows, grid, strict=True):
        row.height = Pt(12 if line[0].is_narrow else 26)
        for cell, square in zip(row.cells, line, strict=True):
            paragraph, own = cell.paragraphs[0], cell._tc.get_or_add_tcPr()
            paragraph.alignment = 1
            run = paragraph.add_run(square.text)
            run.bold, run.font.color.rgb = square.bold, RGBColor.from_string(square.colour)
            if squares_only and not square.is_narrow:
                own.append(borders := _element("tcBorders"))
                borders.extend(
                    _element(s, val="single", sz="6") for s in ("top", "left", "bottom", "right")
                )
            if square.fill:
                own.append(_element("shd", val="clear", fill=square.fill))


def _word_lines(document, puzzle, look, font):
    for n, line in enumerate(str(puzzle.grid).split("\n")):
        paragraph = document.add_paragraph()
        for square in squares(puzzle, look)[n] if look == "bold" else [Square(line)]:
            run = paragraph.add_run(square.text)
            run.bold, run.font.name = square.bold, font


def word(path, puzzles, share, look="digits", font=None, squares_only=False, under=False):
    document = docx.Document()
    usual = document.styles["Normal"]
    usual.font.size, usual.paragraph_format.space_after = Pt(10), 0
    usual.paragraph_format.line_spacing = 1
    document.sections[0].header.paragraphs[0].text = "Winter submission"
    document.sections[0].footer.paragraphs[0].add_run()._r.addnext(
        _element("fldSimple", instr="PAGE")
    )
    tall = 150 if font else 400 if puzzles[0].signs else 290
    document.add_paragraph("Dear editor, here they are.").paragraph_format.space_after = Pt(
        630 - tall * share
    )
    if look == "records":
        table = document.add_table(0, 4, "Table Grid")
        for record in records(puzzles):
            for cell, text in zip(table.add_row().cells, record, strict=True):
                cell.text = text
    for number, puzzle in enumerate([] if look == "records" else puzzles, 1):
        if not under:
            document.add_paragraph(heading(number, puzzle))
        if font:
            _word_lines(document, puzzle, look, font)
        else:
            _word_table(document, puzzle, look, squares_only)
        if under:
            document.add_paragraph(heading(number, puzzle))
        document.add_paragraph()
    document.save(path)


def sheet(path, puzzles, share, look="digits", sideways=False, ruled=True):
    book, thin = openpyxl.Workbook(), styles.Side("thin")
    cells, border = book.active, styles.Border(thin, thin, thin, thin)
    cells.oddHeader.center.text, cells.oddFooter.center.text = "&A", "Page &P"
    top, left = (1, 7 + round(10 * share)) if sideways else (44 - round(14 * share), 2)
    if look == "records":
        for column, width in zip("ABCD", (10, 8, 8, 72 if sideways else 48), strict=True):
            cells.column_dimensions[column].width = width
        for r, record in enumerate(records(puzzles), 50 - round(14 * share)):
            for c, text in enumerate(record, 1):
                cell = cells.cell(r, c, text)
                cell.font, cell.border = styles.Font(size=7), border if ruled else styles.Border()
    for number, puzzle in enumerate([] if look == "records" else puzzles, 1):
        cells.cell(top, 1 if sideways else left, heading(number, puzzle))
        grid = squares(puzzle, look)
        for r, line in enumerate(grid, top + 1):
            cells.row_dimensions[r].height = 12 if line[0].is_narrow else 20
            for c, square in enumerate(line, left):
                cells.column_dimensions[get_column_letter(c)].width = (
                    2.2 if c % 2 and puzzle.signs else 4
                )
                cell = cells.cell(r, c, square.text or None)
                cell.font = styles.Font(b=square.bold, color=square.colour, size=9)
                cell.alignment = styles.Alignment("center", "center")
                cell.border = styles.Border() if square.is_narrow else border
                if square.fill:
                    cell.fill = styles.PatternFill("solid", square.fill)
        top += len(grid) + 2
    for c in range(1, left if sideways and look != "records" else 0):
        cells.column_dimensions[get_column_letter(c)].width = 4
    book.save(path)


SIGN_ON_A_LINE = """
    td { position: relative }
    i { position: absolute; z-index: 1; width: 12px; background: white; font: 12px/12px sans-serif }
    .right { right: -6.5px; top: 10px }
    .down { bottom: -6.5px; left: 10px }
"""


def _web_table(puzzle, look, attributes, on_lines, numbered):
    grid = squares(puzzle, look)

    def cell(r, c):
        square, signs = grid[r][c], ""
        for side, (r2, c2) in {"right": (r, c + 1), "down": (r + 1, c)}.items():
            if on_lines and r2 < len(grid) and c2 < len(grid[0]) and grid[r2][c2].text:
                signs += f"<i class={side}>{grid[r2][c2].text}</i>"
        style = f"color: #{square.colour}; background: #{square.fill or 'fff'}"
        tag = "th" if square.bold else "td"
        return f'<{tag} style="{style}">{square.text}{signs}</{tag}>'

    step, width = 2 if on_lines else 1, len(grid[0])
    head = "<thead><tr>" + "".join(f"<th>{c + 1}" for c in range(width)) + "</thead>"
    rows = (
        "<tr>" + "".join(cell(r, c) for c in range(0, width, step))
        for r in range(0, len(grid), step)
    )
    return f"<table {attributes}>{head * numbered}{''.join(rows)}</table>"


def web(path, puzzles, share, look="digits", attributes="", css="", on_lines=False, numbered=False):
    if look == "records":
        head, *rows = ("<tr><td>" + "<td>".join(row) for row in records(puzzles))
        body = f"<table class=list {attributes}><thead>{head}</thead>{''.join(rows)}</table>"
    else:
        body = "".join(
            f"<p>{heading(n, p)}</p>"
            + (
                f"<pre>{p.grid}</pre>"
                if look == "typed"
                else _web_table(p, look, attributes, on_lines, numbered)
            )
            for n, p in enumerate(puzzles, 1)
        )
    tall = 330 if look == "typed" else 400
    path.write_text(
        f"""<!doctype html><meta charset=utf-8><title>Puzzles 2026</title><style>
        td, th {{ width: 30px; height: 30px; padding: 1px; text-align: center }}
        .list td {{ width: auto; white-space: nowrap; padding: 0 8px; font-size: 11px }}
        {css}</style>
        <div style="height: {1010 - tall * share}px"></div>{body}""",
        "utf-8",
    )


COLLAPSED = "table { border-collapse: collapse } td, th { border: 1px solid black }"
TILES = "table { border-spacing: 7px } td { border: 1px solid #555; border-radius: 4px }"
KINDS = {
    **{f"{look}.docx": Kind(partial(word, look=look)) for look in LOOKS},
    "captions-under.docx": Kind(partial(word, under=True)),
    "typed.docx": Kind(partial(word, font="Liberation Serif")),
    "typed-bold.docx": Kind(partial(word, look="bold", font="Liberation Mono")),
    "typed-signs.docx": Kind(partial(word, font="Liberation Mono"), signs=True),
    "signs.docx": Kind(word, signs=True),
    "signs-squares-ruled.docx": Kind(partial(word, squares_only=True), signs=True),
    "records.docx": Kind(partial(word, look="records"), puzzles=LIST),
    **{f"{look}.xlsx": Kind(partial(sheet, look=look)) for look in ("digits", "bold", "colours")},
    "sideways.xlsx": Kind(partial(sheet, look="bold", sideways=True)),
    "signs.xlsx": Kind(sheet, signs=True),
    "records.xlsx": Kind(partial(sheet, look="records"), puzzles=LIST),
    "records-sideways.xlsx": Kind(partial(sheet, look="records", sideways=True), puzzles=LIST),
    "records-bare.xlsx": Kind(
        partial(sheet, look="records", sideways=True, ruled=False), puzzles=LIST
    ),
    **{f"{look}.html": Kind(partial(web, look=look, css=COLLAPSED)) for look in LOOKS},
    "border.html": Kind(partial(web, attributes="border=1")),
    "border-colours.html": Kind(partial(web, look="colours", attributes="border=1")),
    "tiles.html": Kind(partial(web, css=TILES)),
    "numbered.html": Kind(partial(web, css=COLLAPSED, numbered=True)),
    "typed.html": Kind(partial(web, look="typed")),
    "typed-signs.html": Kind(partial(web, look="typed"), signs=True),
    "signs.html": Kind(partial(web, css=COLLAPSED + SIGN_ON_A_LINE, on_lines=True), signs=True),
    "records.html": Kind(partial(web, look="records", attributes="border=1"), puzzles=LIST),
    "records-bare.html": Kind(partial(web, look="records"), puzzles=LIST),
}
