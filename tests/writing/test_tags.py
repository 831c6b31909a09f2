"""Tagged PDFs: what is read out, and in which order."""

from dataclasses import replace
from io import BytesIO

import pikepdf
import pytest
from tagged import read_aloud, ua_faults

from publisher.document.measures import Frame
from publisher.document.model import Document, Flow, Pages, PdfOptions
from publisher.document.ornaments import Label, LevelMark
from publisher.document.picture import Picture
from publisher.logic.grid import Grid
from publisher.writing.pdf import to_pdf

GRID = Grid.from_rows(["0.", ".1"], [[1, 1, 1, 2, "x"], [1, 2, 2, 2, "="]])
BODY = """{% for name, grid, label in pages %}<section class="page">
<p style="position:absolute;bottom:0">{{ name }}</p>
{% call underlay() %}<h2>Rules</h2><div aria-hidden="true">* * *</div>
<ol><li>Fill <b>all</b> squares.</li><li><p>No three.</p></li></ol>
<h4>Key</h4><table><tr><th>Sheet</th><th>Level</th></tr><tr><td>A</td><td></td></tr></table>
<div>See <a href="#page-2">the next</a></div>{{ box(label) }}{{ box(mark) }}{{ box(grid) }}
{% endcall %}<footer style="position:absolute;bottom:15pt">The end</footer></section>{% endfor %}"""
ROWS = ["Row 1: 0 (different from the next), empty (same as the one below).", "Row 2: empty, 1."]


@pytest.fixture
def document(style_with):
    style = style_with(BODY, "@page { @top-center { content: 'Running head' } }")
    label = Label("Answer", 9, style.fonts.text.regular, link=1)
    items = [(name, Picture(GRID, 20, style.grid()), label) for name in ["Ann", *["Bo"] * 8]]
    values = {"mark": LevelMark("easy", 5)}
    run = Pages("page.html", Frame(300, 330, 30, 30, 30, 30, 5), items, values)
    return Document([run], style, PdfOptions("Sheets & <keys>", tagged=True))


def test_a_page_is_read_in_its_order_and_without_ornaments(document):
    said = read_aloud(to_pdf(document).pdf)
    page = [
        ("/H1", "Rules"),
        ("/L/LI/Lbl", "1."),
        ("/L/LI/LBody", "Fill all squares."),
        ("/L/LI/Lbl", "2."),
        ("/L/LI/LBody/P", "No three."),
        ("/H2", "Key"),
        ("/Table/TBody/TR/TH", "Sheet"),
        ("/Table/TBody/TR/TH", "Level"),
        ("/Table/TBody/TR/TD", "A"),
        ("/P", "See"),
        ("/P/Link", "the next"),
        ("/P/Link/Span", "Answer"),
        *(("/Div/Figure", text) for text in ["A diagram of 2 by 2 squares.", *ROWS]),
        ("/P", "The end"),
    ]
    assert said == [each for name in ["Ann", *["Bo"] * 8] for each in [("/P", name), *page]]


def test_links_lead_to_their_pages(document):
    with pikepdf.open(BytesIO(to_pdf(document).pdf)) as pdf:
        for page in pdf.pages:
            assert [pikepdf.Page(link.Dest[0]).index for link in page.Annots] == [1, 0]


def test_a_box_may_hold_a_link(style_with):
    link = '<a href="https://example.org/é">More</a>'
    style = style_with(f"<p>Before</p>{{% call box(grid) %}}{link}{{% endcall %}}")
    label = Label("Label", 30, style.fonts.text.regular)
    run = Flow("page.html", Frame(300, 330, 30, 30, 30, 30, 5), {"grid": label})
    pdf = to_pdf(Document([run], style, PdfOptions("Links", tagged=True))).pdf
    assert read_aloud(pdf) == [("/P", "Before"), ("/P/Span", "Label"), ("/P/Link", "More")]
    with pikepdf.open(BytesIO(pdf), attempt_recovery=False) as opened:
        assert opened.check_pdf_syntax() == []
        assert [link.A.URI for link in opened.pages[0].Annots] == ["https://example.org/%C3%A9"]


@pytest.mark.slow
def test_verapdf_passes_it_and_fails_one_without_tags(document, tmp_path):
    untagged = replace(document, options=replace(document.options, tagged=False))
    for name, each in (("tagged.pdf", document), ("plain.pdf", untagged)):
        (tmp_path / name).write_bytes(to_pdf(each).pdf)
    faults = ua_faults(tmp_path / "tagged.pdf", tmp_path / "plain.pdf")
    assert faults["tagged.pdf"] == []
    assert faults["plain.pdf"]
