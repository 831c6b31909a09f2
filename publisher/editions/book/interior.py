"""A book's pages as a document."""

from dataclasses import replace
from typing import Any

from publisher.document.model import Document, Flow, Measure, PdfOptions, Run
from publisher.document.style import HouseStyle
from publisher.editions.book import template_values
from publisher.editions.book.chapters import Chapter
from publisher.editions.book.chart import trails
from publisher.editions.book.design import Design
from publisher.editions.book.guide import guide_values
from publisher.editions.book.hints import LETTERS, hints_for
from publisher.editions.book.length import refuse_if_too_long, rough_design
from publisher.editions.book.own_pages import is_short, own_pages, prose
from publisher.editions.book.plan import FlowingParts, PagePlan
from publisher.editions.book.puzzle_pages import warn_of_smaller_cells
from publisher.errors import warn
from publisher.messages import Option
from publisher.settings.book import BookSettings

_CERTIFICATE_AREA = 400  # square ems: a pocket book in large print has no room for one


def interior_of(
    book: BookSettings,
    chapters: list[Chapter],
    style: HouseStyle,
    measure: Measure,
    cover: Run | None = None,
) -> tuple[Document, int]:
    """The document and its page count. `cover` is a page to stand before all others."""
    design = Design.of(book, style, 0)
    if design.printer.gutters:
        design, _ = rough_design(book, chapters, style)
    while True:  # a thicker book needs a wider gutter, which may make it thicker still
        texts = _texts(chapters, design, cover)
        plan = PagePlan(chapters, design, texts, measure)
        wider = Design.of(book, style, plan.pages)
        if wider.frame.inside <= design.frame.inside:
            break
        design = wider
    refuse_if_too_long(plan, chapters, design, texts)
    warn_of_smaller_cells(chapters, design)

    printer = design.printer
    if plan.filler:
        warn(
            f"{printer.name} needs {printer.fewest_pages} pages, so {plan.filler} pages of "
            "practice grids fill the book. Add puzzles to replace them."
        )
    options = PdfOptions(None, book.lang, printer.press, book.booklet, tagged=printer.links)
    if "metadata" not in printer.refuses:
        options = replace(options, title=texts.values["book"]["title"], author=book.author)
    return Document(plan.runs, style, options, [slot.grid for slot in plan.slots]), plan.pages


def _texts(chapters: list[Chapter], design: Design, cover: Run | None) -> FlowingParts:
    book, values = design.book, template_values.shared(chapters, design)

    def flow(template: str, **own: Any) -> Flow:
        return Flow(f"book/{template}.html", design.frame, values | own)

    introduction = prose(book.introduction, design)
    guide = flow("guide", introduction=introduction, **guide_values(chapters, design))
    openers = {}
    for chapter in (chapter for chapter in chapters if chapter.text):
        opener, text = template_values.opener(chapter, design), prose(chapter.text, design)
        rules = " ".join(opener["rules"])
        lines = design.style.fonts.line_count(rules, design.size, 0.76 * design.width, bold=False)
        own = {"opener": opener, "text": text, "rules_height": (1.3 * lines + 3) * design.size}
        own["long"] = not is_short(chapter.text, text)
        openers[chapter.entries[0].number] = flow("section", heading=chapter.heading, **own)
    before, after, back = own_pages(design, values)
    guides, after_puzzles = [guide], []
    if values["friends"]:
        guides.append(replace(flow("chart"), items=trails(chapters, design), name="trails"))
        if design.width * design.height >= _CERTIFICATE_AREA * design.size**2:
            after_puzzles.append(flow("certificate"))
    if hints := hints_for(chapters, design):
        letters = LETTERS[: max(len(each.hints) for each in hints)]
        for part in (flow("nudges", letters=letters), flow("hints")):
            after_puzzles.append(replace(part, items=hints, name="puzzles", at_once=500))
    elif book.hints is True and not book.hint_levels:
        warn(
            "The puzzles are all easy, so they get no hints. To give them some, add ",
            Option("hint_levels", "easy"),
            ".",
        )
    return FlowingParts(values, guides, cover, before, after, openers, after_puzzles, back)
