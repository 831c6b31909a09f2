"""A mended copy as a Word file."""

from collections.abc import Sequence
from io import BytesIO

from publisher.checking.office import FILL, FRAME, MARK, Heading, MarkedGrid, OfficePart, TableCell
from publisher.document.measures import MM, parse_paper

MARGIN, CELL = 20 * MM, 7.5 * MM
NARROW = 0.45  # of a square's side: a cell for a sign


def as_docx(pieces: Sequence[OfficePart], title: str, paper: str) -> bytes:
    from docx import Document
    from docx.oxml import parse_xml
    from docx.shared import Pt, RGBColor

    document, (width, height) = Document(), parse_paper(paper)
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.comments = title, "", MARK
    page.page_width, page.page_height = Pt(width), Pt(height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
    document.styles["Normal"].font.name = "Calibri"
    for rank in (1, 2):
        heading = document.styles[f"Heading {rank}"]
        heading.font.color.rgb, heading.paragraph_format.space_after = RGBColor(0, 0, 0), Pt(6)
    for piece in pieces:
        if isinstance(piece, MarkedGrid):
            across, down = (
                side + (NARROW * (side - 1) if piece.grid.signs else 0)
                for side in (piece.grid.width, piece.grid.height)
            )
            cell = min(CELL, (width - 2 * MARGIN) / across, (height - 3 * MARGIN) / down)
            document.element.body[-1].addprevious(parse_xml(_word_table(piece, round(20 * cell))))
        elif isinstance(piece, Heading):
            document.add_heading(*piece)
        else:
            spacing = document.add_paragraph(piece).paragraph_format
            spacing.keep_with_next, spacing.space_before = True, Pt(6)
    document.add_paragraph()  # Word wants one after a table
    document.save(file := BytesIO())
    return file.getvalue()


def _word_table(table: MarkedGrid, side: int) -> str:
    """As XML, since python-docx has no borders or shading. `side` is in twentieths of a point."""
    rows, outer = table.rows(), "top left bottom right"
    widths = [side if cell.is_square else round(NARROW * side) for cell in rows[0]]
    heights = [side if row[0].is_square else round(NARROW * side) for row in rows]

    def borders(edges: str, weight: int, colour: str = "000000") -> str:
        line = f'w:val="single" w:sz="{weight}" w:color="{colour}"'
        return "".join(f"<w:{edge} {line}/>" for edge in edges.split())

    def cell(held: TableCell, width: int, is_last_row: bool) -> str:
        frame = ""
        if held.is_square and (held.is_marked or table.grid.signs):
            edges = borders(outer, 18, FRAME) if held.is_marked else borders(outer, 6)
            frame = f"<w:tcBorders>{edges}</w:tcBorders>"
        fill = f'<w:shd w:val="clear" w:fill="{FILL}"/>' if held.is_marked and held.text else ""
        keep = "" if is_last_row else "<w:keepNext/>"
        size = "" if held.is_square else f'<w:rPr><w:sz w:val="{min(16, side // 26)}"/></w:rPr>'
        return (
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{frame}{fill}'
            f'<w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr>{keep}'
            '<w:spacing w:after="0" w:line="240" w:lineRule="auto"/><w:jc w:val="center"/></w:pPr>'
            f"<w:r>{size}<w:t>{held.text}</w:t></w:r></w:p></w:tc>"
        )

    body = "".join(
        f'<w:tr><w:trPr><w:trHeight w:val="{height}" w:hRule="exact"/></w:trPr>'
        + "".join(cell(*each, row is rows[-1]) for each in zip(row, widths, strict=True))
        + "</w:tr>"
        for row, height in zip(rows, heights, strict=True)
    )
    lines = "" if table.grid.signs else borders(outer, 12) + borders("insideH insideV", 4)
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        '<w:tbl xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:tblPr>'
        f'<w:tblBorders>{lines}</w:tblBorders><w:tblLayout w:type="fixed"/>'
        '<w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar>'
        f"</w:tblPr><w:tblGrid>{columns}</w:tblGrid>{body}</w:tbl>"
    )
