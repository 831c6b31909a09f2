"""Pictures for a page designer: one file a grid, and an index for a data merge."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from publisher.document.measures import MM, in_mm, parse_length
from publisher.document.picture import (
    ANSWER_BORDER,
    BORDER,
    SMALLEST_ANSWER_CELL,
    SMALLEST_CELL,
    Picture,
    Role,
    Style,
    cell_to_fill,
)
from publisher.editions.selection import NumberedPuzzle, Progress, quietly
from publisher.errors import BitpressError, warn
from publisher.jobs.publication import Publication
from publisher.language.catalogue import Words
from publisher.language.sentences import short_rules
from publisher.play_links import play_link
from publisher.writing.png import alone, png
from publisher.writing.records import as_csv
from publisher.writing.svg import svg

USUAL_CELL, WIDEST = 8 * MM, 1000 * MM


class ExportItem(NamedTuple):
    """A puzzle, which of its grids to draw, and further columns for its row of the index."""

    entry: NumberedPuzzle
    roles: tuple[Role, ...]
    more: Mapping[str, object]


class Exporter(NamedTuple):
    """Without a `width`, cells are of the usual size for writing in."""

    format: str
    dpi: int
    width: str | None
    tint: bool
    words: Words
    play_url: str | None

    def files(
        self, items: Sequence[ExportItem], folder: Path, progress: Progress = quietly
    ) -> dict[Path, bytes]:
        """The index first, so that it takes its name when all that it names are there."""
        self._check_width(max(item.entry.puzzle.width for item in items))
        files = {folder / "index.csv": as_csv(map(self._row, items)).encode()}
        for entry, roles, _ in progress(items, len(items), "Drawing"):
            for role in roles:
                picture, path = self._picture(entry, role), folder / self._name(entry, role)
                if self.format == "pdf":
                    files |= alone(picture).files(path)
                else:
                    files[path] = svg(picture) if self.format == "svg" else png(picture, self.dpi)
        return files

    def _name(self, entry: NumberedPuzzle, role: Role) -> str:
        return f"{role}-{entry.number:03}.{self.format}"

    def _picture(self, entry: NumberedPuzzle, role: Role) -> Picture:
        number, puzzle, symbols = entry
        width = parse_length(self.width) if self.width else puzzle.width * USUAL_CELL + BORDER
        draw = Picture.of_puzzle if role == "puzzle" else Picture.of_answer
        cell = cell_to_fill(width, puzzle.width, role)
        return draw(puzzle, number, cell, Style(symbols, self.tint))

    def _row(self, item: ExportItem) -> dict[str, object]:
        (number, puzzle, symbols), roles, more = item
        words = self.words.with_symbols(symbols)
        both: tuple[Role, ...] = ("puzzle", "answer")
        return {
            "number": number,
            # An @ is how a data merge knows that a column names pictures.
            **{f"@{role}": self._name(item.entry, role) * (role in roles) for role in both},
            **more,
            "width": puzzle.width,
            "height": puzzle.height,
            "level": puzzle.level,
            "level_name": words(f"levels.{puzzle.level}"),
            "score": puzzle.score,
            "rules": short_rules(puzzle.width, puzzle.height, puzzle.rules, words),
            "id": puzzle.id,
            "link": self.play_url and play_link(self.play_url, puzzle),
        }

    def _check_width(self, columns: int) -> None:
        if self.width is None:
            return
        width, least = parse_length(self.width), columns * SMALLEST_ANSWER_CELL + ANSWER_BORDER
        if not least <= width <= WIDEST:
            raise BitpressError(
                f"A picture of {columns} squares across is from {int(least / MM) + 1} mm to "
                f"{in_mm(WIDEST)} wide, not {in_mm(width)}. Change the width."
            )
        if (cell := cell_to_fill(width, columns)) < SMALLEST_CELL:
            warn(f"A cell of {in_mm(cell)} is cramped to write in. A wider picture would help.")


def write_export(*arguments: Any) -> Publication:
    from publisher.jobs.export import write_export

    return write_export(*arguments)
