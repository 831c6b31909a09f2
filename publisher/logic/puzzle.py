"""The record that travels from the generator or a manuscript to the page."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from publisher.errors import BitpressError
from publisher.logic.engine import ENGINE
from publisher.logic.generation import ATTEMPTS, Made
from publisher.logic.grid import Grid, Sign
from publisher.logic.levels import Level
from publisher.logic.rules import Odd, Rules, StatedRules
from publisher.logic.spec import Spec, parse_id


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A grid with exactly one solution. `id` is None unless Bitpress generated it."""

    rows: tuple[str, ...]
    solution: tuple[str, ...]
    level: Level
    score: int
    rule3: bool = True
    odd: Odd = "extra-one"
    id: str | None = None
    signs: tuple[Sign, ...] = ()
    author: str | None = None

    @classmethod
    def of(
        cls, grid: Grid, answer: Grid, level: Level, score: int, rules: Rules, id: str | None = None
    ) -> "Puzzle":
        rows, solution = tuple(grid.rows), tuple(answer.rows)
        return cls(rows, solution, level, score, rules.rule3, rules.odd, id, grid.signs)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Puzzle":
        """The reverse of `record`. It trusts the solution and the grade, and solves nothing."""
        grid, answer = Grid.from_record(record), Grid.from_rows(record["solution"])
        rules = StatedRules.from_record(record).resolved(bool(grid.signs))
        puzzle = cls.of(grid, answer, record["level"], record["score"], rules, record.get("id"))
        return replace(puzzle, author=record.get("author"))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def grid(self) -> Grid:
        rows = self.rows
        return Grid(len(rows[0]), len(rows), "".join(rows), self.signs)

    @property
    def answer(self) -> Grid:
        """The full grid, with the signs."""
        return Grid(self.width, self.height, "".join(self.solution), self.signs)

    @property
    def rules(self) -> Rules:
        return Rules(self.rule3, self.odd)

    def record(self) -> dict[str, Any]:
        """The puzzle as `generate --format jsonl` writes it."""
        return {
            "id": self.id,
            "width": self.width,
            "height": self.height,
            "rule3": self.rule3,
            "odd": self.odd,
            "level": self.level,
            "score": self.score,
            "rows": list(self.rows),
            **({"signs": [list(sign) for sign in self.signs]} if self.signs else {}),
            "solution": list(self.solution),
            **({"author": self.author} if self.author else {}),
        }


def puzzles_for(spec: Spec, numbers: tuple[int, ...]) -> list[Puzzle | None]:
    """The puzzle for each number, or None where its attempts run out."""
    return list(as_puzzles(spec, numbers, ENGINE.make_many(spec, numbers)))


def as_puzzles(
    spec: Spec, numbers: Iterable[int], made: list[Made | None]
) -> Iterator[Puzzle | None]:
    """The records of what the engine made for these numbers."""
    name, level, rule3, odd = spec.name, spec.level, spec.rules.rule3, spec.rules.odd
    starts = range(0, spec.width * spec.height, spec.width)
    rows = itemgetter(*(slice(start, start + spec.width) for start in starts))
    for number, found in zip(numbers, made, strict=True):
        if found is None:
            yield None
        else:
            givens, solution, score, signs = found
            id = f"{name}-{number}"
            yield Puzzle(rows(givens), rows(solution), level, score, rule3, odd, id, signs)


def puzzle_from_id(text: str) -> Puzzle:
    spec, number = parse_id(text)
    (puzzle,) = puzzles_for(spec, (number,))
    if puzzle is None:
        raise BitpressError(
            f"No puzzle has the id {text}: {ATTEMPTS} tries gave none at that level. "
            "Check it for a typing error."
        )
    return puzzle
