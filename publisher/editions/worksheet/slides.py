"""The lesson for a projector: one large grid a slide, first the question and then the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from publisher.document.measures import INCH, MM, Frame
from publisher.document.model import Document, Pages, PdfOptions
from publisher.document.picture import Picture
from publisher.document.style import HouseStyle
from publisher.editions.quoting import Told
from publisher.editions.teaching import technique
from publisher.editions.worksheet.drawings import answered, asked
from publisher.editions.worksheet.lesson import Lesson, Topic

FRAME = Frame.plain(40 / 3 * INCH, 7.5 * INCH, 14 * MM)
LABELS = 0.5  # the cells that the row and column numbers take
QUOTED_CELL = 26  # points, of a line that an explanation quotes


@dataclass(frozen=True)
class Slide:
    """`kind` is "topic", "question" or "answer". `note` stands small at the foot."""

    kind: str
    heading: str
    picture: Picture
    text: str
    note: str = ""
    told: Told | None = None  # the text with pictures in it


def slides(lesson: Lesson, title: str, style: HouseStyle, options: PdfOptions) -> Document:
    shown = [slide for topic in lesson.topics for slide in _topic(topic, lesson, style)]
    run = Pages("worksheet/slides.html", FRAME, shown, {"title": title}, "slides")
    return Document([run], style, options)


def _topic(topic: Topic, lesson: Lesson, style: HouseStyle) -> Iterator[Slide]:
    words, look, first = style.words, style.grid(), topic.examples[0].grid
    cell = (FRAME.area_height - 4) / (first.height + LABELS)
    opening = Picture(first, cell, look, labels=True)
    if topic is lesson.topics[0]:
        rules = lesson.rules_text(words)
        yield Slide("topic", words("rules.title"), opening, rules.replace(". ", ".\n"))
    if topic.kind:
        yield Slide(
            "topic",
            words(f"kinds.{topic.kind}"),
            opening,
            technique(topic.kind, lesson.signs, words),
        )
    for position in (*topic.examples, *topic.exercises):
        question = words("worksheet.lesson.question", count=len(position.step.fills))
        heading = words("worksheet.lesson.think")
        yield Slide("question", heading, asked(position, cell, look), question)
        legend = words(f"worksheet.walk.{'struck' if position.step.chain else 'shaded'}")
        heading, text = (
            words(f"kinds.{position.step.kind}"),
            position.explained(lesson.rules, words),
        )
        told = position.told(lesson.rules, words, look, QUOTED_CELL)
        yield Slide("answer", heading, answered(position, cell, look), text, legend, told)
    if topic.puzzle:
        rest = Picture(topic.reached, cell, look, first, labels=True)
        yield Slide(
            "question", words("worksheet.lesson.think"), rest, words("worksheet.lesson.finish")
        )
        solved = Picture(topic.puzzle.answer, cell, look, first, labels=True)
        yield Slide("answer", words("worksheet.walk.solved"), solved, words("worksheet.walk.full"))
