"""The ledger of a series: every puzzle that it has published, by number."""

from collections.abc import Iterator

from publisher.batch.ledger import issues_in
from publisher.errors import BitpressError
from publisher.messages import Advice
from publisher.reading.pieces import RawGrid


def read(data: bytes) -> Iterator[RawGrid]:
    if not (issues := issues_in(data)):
        raise BitpressError(
            "The ledger holds no issue yet.", Advice(" Make one with `bitpress series`.")
        )
    for issue in issues:
        for number, puzzle, *_ in issue.listings:
            place = f"{issue}, puzzle {number}"
            yield RawGrid(
                place,
                list(puzzle.rows),
                is_answer=False,
                answer=RawGrid(place, list(puzzle.solution), is_answer=True),
                name=f"Puzzle {number}",
                number=number,
                labels=(puzzle.level,),
                size=(puzzle.width, puzzle.height),
                stated=puzzle.rules.stated(),
                id=puzzle.id,
                author=puzzle.author,
                signs=puzzle.signs,
            )
