"""The lesson on paper, in front of a class set. It is photocopied, so it uses no tint."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

from publisher.document.measures import MM, Frame, parse_paper
from publisher.document.model import Flow
from publisher.document.picture import SMALLEST_CELL, Picture
from publisher.document.style import HouseStyle
from publisher.editions.teaching import technique
from publisher.editions.walkthrough import GAP, LABELS, MARGIN, NARROWEST_TEXT, Card, card_pages
from publisher.editions.worksheet.drawings import answered, asked, solved
from publisher.editions.worksheet.lesson import Lesson, Position, Topic
from publisher.logic.levels import LEVEL_OF

WRITING_CELL, SMALLEST_GRID = 10 * MM, 36 * MM
TOPIC_HEIGHT = 22 * MM  # of a step's heading and what it is about
TEXT_HEIGHT = 125 * MM  # on a page of diagrams

QUOTED_CELL = 14  # points, of a line that an explanation quotes


class LessonPages:
    def __init__(self, lesson: Lesson, style: HouseStyle, paper: str) -> None:
        self._lesson, self._words, self._style = lesson, style.words, style.grid(tint=False)
        self._frame = Frame.plain(*parse_paper(paper), MARGIN)
        self._across = max(1, min(3, int((self._frame.area_width + GAP) / (NARROWEST_TEXT + GAP))))
        # Each exercise has a letter, under which the teacher's key shows its answer.
        self.answers: list[tuple[str, Picture]] = []
        self._cards = [card for topic in lesson.topics for card in self._topic(topic)]

    def run(self) -> Flow:
        lesson, words = self._lesson, self._words
        legend = [words("worksheet.walk.looped")]
        if any(topic.kind == "what-if" for topic in lesson.topics):
            legend.append(words("worksheet.walk.struck"))
        title = words(
            "worksheet.walk.lesson" if lesson.topics[0].puzzle else "worksheet.lesson.title"
        )
        if lesson.week:
            title = words("worksheet.week", title=title, number=lesson.week)
        rules = lesson.rules_text(words)
        return card_pages(title, rules, legend, self._cards, self._across, self._frame)

    def _is_wide(self, topic: Topic) -> bool:
        """Long explanations read better beside their diagrams, where there are few enough."""
        is_hard = topic.kind is not None and LEVEL_OF[topic.kind] != "easy"
        return is_hard and (len(topic.exercises) < 3 or topic.kind == "what-if")

    def _cell(self, topic: Topic) -> float:
        width, height = self._frame.area_width, self._frame.area_height
        rows = 2 if len(topic.examples) + len(topic.exercises) == 6 and topic.kind else 3
        room = min((width + GAP) / self._across - GAP, (height - TEXT_HEIGHT) / rows)
        if self._is_wide(topic):  # such topics share a page
            wide = list(filter(self._is_wide, self._lesson.topics))
            rows = sum(len(each.examples) + len(each.exercises) for each in wide)
            room = min(
                (height - len(wide) * TOPIC_HEIGHT) / rows - GAP, width - GAP - NARROWEST_TEXT
            )
        cell = max(room - LABELS, SMALLEST_GRID) / topic.examples[0].grid.width
        return min(max(cell, SMALLEST_CELL), WRITING_CELL)

    def _topic(self, topic: Topic) -> Iterator[Card]:
        if topic.kind is None:
            yield from self._worked_puzzle(topic)
            return
        cell, words = self._cell(topic), self._words
        example = words("worksheet.lesson.example")
        cards = [self._example(position, cell, example) for position in topic.examples]
        for position in topic.exercises:
            heading = self._exercise(solved(position, cell, self._style))
            question = words("worksheet.lesson.question", count=len(position.step.fills))
            cards.append(Card(heading, asked(position, cell, self._style), question))
        cards = [replace(card, wide=self._is_wide(topic)) for card in cards]
        intro = words(f"kinds.{topic.kind}"), technique(topic.kind, self._lesson.signs, words)
        yield from (replace(cards[0], topic=intro), *cards[1:])

    def _worked_puzzle(self, topic: Topic) -> Iterator[Card]:
        cell, words, givens = self._cell(topic), self._words, topic.examples[0].grid
        opening = Picture(givens, cell, self._style, labels=True)
        yield Card(words("worksheet.walk.start"), opening, words("worksheet.walk.begin"))
        for number, position in enumerate(topic.examples, 1):
            card = self._example(position, cell, words(f"kinds.{position.step.kind}"))
            yield replace(card, number=number)
        assert topic.puzzle
        heading = self._exercise(Picture(topic.puzzle.answer, cell, self._style, givens))
        rest = Picture(
            topic.reached, min(1.4 * cell, WRITING_CELL), self._style, givens, labels=True
        )
        yield Card(heading, rest, words("worksheet.lesson.finish"), wide=True)

    def _example(self, position: Position, cell: float, heading: str) -> Card:
        text = position.explained(self._lesson.rules, self._words)
        told = position.told(self._lesson.rules, self._words, self._style, QUOTED_CELL)
        return Card(heading, answered(position, cell, self._style), text, told=told)

    def _exercise(self, answer: Picture) -> str:
        """Notes the answer for the key, and gives the exercise's heading."""
        letter = ascii_uppercase[len(self.answers)]
        self.answers.append((letter, answer))
        return self._words("worksheet.lesson.your_turn", letter=letter)
