"""A chapter's heading and a few words, over the grids of its first page."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from publisher.editions.book.chapters import Chapter, rules_vary
from publisher.editions.book.design import Design
from publisher.editions.book.markdown import is_plain, to_html
from publisher.editions.book.template_values import level_note, short_rules

_LEADING, _GAP = 1.35, 0.6  # of its notes, as in book.css


@dataclass(frozen=True)
class SectionHead:
    """It needs `height`, and the page leaves it `room`. `size` is set for a long heading."""

    size: float | None
    notes: list[Markup]
    height: float
    room: float = 0


def head_of(chapter: Chapter, chapters: Sequence[Chapter], design: Design) -> SectionHead | None:
    """None if the chapter is to have an opening page, or its text is more than paragraphs."""
    words, fonts, size = design.style.words, design.style.fonts, design.size
    text = to_html(chapter.text, words, pictures=True)
    if design.book.openers or not is_plain(text):
        return None
    notes = [text or Markup("<p>%s</p>") % level_note(chapter, design)]
    if rules_vary(chapters):
        notes.append(Markup("<p>%s</p>") % " ".join(short_rules(chapter, design)))

    large, small = (1.6, 1.2) if design.book.large_print else (2.1, 1.5)
    width = design.width - 3 * size
    is_long = fonts.line_count(chapter.heading, large * size, width) > 1
    heading = size * (small if is_long else large)
    height = 1.2 * heading * fonts.line_count(chapter.heading, heading, width) + 2.3 * size
    note = size if design.book.large_print else 0.9 * size
    for paragraph in Markup().join(notes).split("</p>")[:-1]:
        lines = "\n".join(line.striptags() for line in paragraph.split("<br />"))
        count = fonts.line_count(lines, note, design.width, bold="<" in paragraph.strip()[3:])
        height += note * (_GAP + _LEADING * count)
    return SectionHead(heading if is_long else None, notes, height)
