"""Pages that are typeset once and copied must look as if each had been typeset."""

from io import BytesIO

import pikepdf
import pypdfium2
import pytest

from publisher.document.measures import Frame
from publisher.document.model import Document, Flow, Pages, PdfOptions
from publisher.document.picture import Picture
from publisher.errors import BitpressError
from publisher.logic.puzzle import puzzle_from_id
from publisher.writing.pdf import pages_to_pdf, to_pdf, to_pdfs
from publisher.writing.runs import measure, page_count
from publisher.writing.weasy import Renderer

PUZZLE = puzzle_from_id("4x4-easy-1")
LOPSIDED, EVEN = Frame(200, 220, 30, 30, 40, 20, 5), Frame(200, 220, 30, 30, 30, 30, 5)
FOLIO = "@page :right { @bottom-right { content: %s } } @page :left { @top-left { content: %s } }"
PLAIN = FOLIO % ("counter(page)", "counter(page)")
NUMBERED = """{% for n, grid in pages %}<section class="page">
<p style="text-align:right">Part <b>{{ n // 20 }}</b>, <a href="#page-3">see 3</a></p>
{{ box(grid) }}
</section>{% endfor %}"""
HEADS = FOLIO % ("'right'", "'left'")


@pytest.fixture
def laid_out(monkeypatch):
    """The number of pages of each text that WeasyPrint has laid out."""
    counts, render = {}, Renderer.render

    def counting(self, html, purpose):
        pages = render(self, html, purpose)
        counts[html] = len(pages)
        return pages

    monkeypatch.setattr(Renderer, "render", counting)
    return counts


def document(style, frame=LOPSIDED, count=24, kind=Pages):
    items = [(n, Picture.of_puzzle(PUZZLE, n, 18, style.grid())) for n in range(1, count + 1)]
    run = kind("page.html", frame, items=items, name="pages")
    return Document([run], style, PdfOptions("Sheets", tagged=True), [grid for _, grid in items])


def seen(pdf):
    """Each page's pixels and text."""
    with pypdfium2.PdfDocument(pdf) as opened:
        return [
            (
                page.render(2).to_pil().tobytes(),
                sorted("".join(page.get_textpage().get_text_range().split())),
            )
            for page in opened
        ]


def links(pdf):
    with pikepdf.open(BytesIO(pdf)) as opened:
        return [
            [
                (pikepdf.Page(link.Dest[0]).index, list(link.Rect))
                for link in page.get("/Annots", [])
            ]
            for page in opened.pages
        ]


def test_pages_that_differ_only_in_their_grids_are_copied(style_with, laid_out):
    style = style_with(NUMBERED, HEADS)
    copied = to_pdf(document(style, count=40))
    assert sum(laid_out.values()) <= 12
    typeset = to_pdf(document(style, count=40, kind=Flow))
    assert seen(copied.pdf) == seen(typeset.pdf)
    assert links(copied.pdf) == links(typeset.pdf)
    assert copied.grids == typeset.grids


@pytest.mark.slow
@pytest.mark.parametrize(
    "css",
    [
        FOLIO % ("counter(page, lower-roman)", "counter(page)"),
        FOLIO % ("counter(page)", "counter(page) ' of ' counter(pages)"),
        FOLIO % ("'right'", "counter(page)"),
        FOLIO % ("counter(pages)", "'left'"),
        "@page :nth(9) { @top-center { content: 'nine' } }",
        "body { counter-reset: n } p::before { counter-increment: n; content: counter(n) }",
        "b { string-set: number content() }" + FOLIO % ("string(number)", "none"),
        ".page:nth-child(3n) p { font-size: 14pt }",
        "p { opacity: 0.5 }",
    ],
)
def test_a_users_css_cannot_make_a_copy_wrong(style_with, css):
    style = style_with(NUMBERED, css)
    assert seen(to_pdf(document(style)).pdf) == seen(to_pdf(document(style, kind=Flow)).pdf)


def test_a_page_after_copies_has_its_own_number(style_with, laid_out):
    body = """{% for n, grid in pages %}<section class="page {{ 'last' if loop.last }}">
    {{ box(grid) }}</section>{% endfor %}"""
    style = style_with(
        body, ".last { page: last } @page last { @top-left { content: counter(page) } }"
    )
    assert seen(to_pdf(document(style)).pdf) == seen(to_pdf(document(style, kind=Flow)).pdf)
    assert min(laid_out.values()) == 6


def test_an_underlay_is_typeset_once(style_with, laid_out):
    body = """{% for n, grid in pages %}<section class="page">
    {% call underlay() %}<h1 id="head-{{ n }}">Rules</h1>{{ box(grid) }}{% endcall %}
    <p style="position:absolute;bottom:0">{{ "abcde"[n] }}</p></section>{% endfor %}"""
    style = style_with(body, PLAIN)
    planned = document(style, EVEN, 4)
    shared = to_pdf(planned)
    assert [html.count("Rules") for html in laid_out] == [1]
    assert seen(shared.pdf) == seen(to_pdf(document(style, EVEN, 4, Flow)).pdf)
    assert "head-3" in measure(planned.runs[0], style)[2].anchors


@pytest.mark.slow
def test_chosen_pages_are_those_of_the_whole_and_cost_no_more(style_with, laid_out):
    whole = document(style_with(NUMBERED, PLAIN), count=130)
    chosen = pages_to_pdf(whole, [120, 11])
    assert (sum(laid_out.values()), page_count(whole)) == (2, 130)
    assert [printed.picture.number for printed in chosen.grids] == [11, 120]
    pages = seen(to_pdf(whole).pdf)
    assert seen(chosen.pdf) == [pages[10], pages[119]]
    with pytest.raises(BitpressError, match=r"no page 131\. Choose from 1 to 130"):
        pages_to_pdf(whole, [131])


def test_a_file_for_each_page(style_with):
    whole = document(style_with(NUMBERED), count=3)
    files = to_pdfs(whole)
    assert [page for file in files for page in seen(file.pdf)] == seen(to_pdf(whole).pdf)
    assert [(file.grids[0].picture.number, file.grids[0].page) for file in files] == [
        (n, 1) for n in (1, 2, 3)
    ]


@pytest.mark.slow
def test_a_long_run_that_never_repeats_goes_in_parts(style_with, laid_out):
    body = '{% for n, grid in pages %}<div class="page">{{ box(grid) }}</div>{% endfor %}'
    assert to_pdf(document(style_with(body), count=60)).pages == 60
    assert list(laid_out.values()) == [50, 10]
