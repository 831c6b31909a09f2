"""Pictures for a page designer: one file a grid, and an index for a data merge."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from publisher.document.measures import MM, in_mm, parse_length
from publisher.document.picture import BORDER, SMALLEST_CELL, Picture, Role, cell_to_fill
from publisher.document.style import HouseStyle
from publisher.editions.column import refuse_too_narrow, warn_of_cramped
from publisher.editions.selection import NumberedPuzzle
from publisher.errors import BitpressError
from publisher.language.sentences import short_rules
from publisher.play_links import play_link

USUAL_CELL, WIDEST = 8 * MM, 1000 * MM
BOTH: tuple[Role, ...] = ("puzzle", "answer")


class ExportItem(NamedTuple):
    """A puzzle, further columns for its row of the index, and which of its grids to draw."""

    entry: NumberedPuzzle
    more: Mapping[str, object]
    roles: Sequence[Role] = BOTH


class Export(NamedTuple):
    """Without a `width`, cells are of the usual size for writing in."""

    items: Sequence[ExportItem]
    style: HouseStyle
    format: str
    width: str | None
    tint: bool
    play_url: str | None

    def pictures(self) -> dict[str, Picture]:
        """By file name. Each is a document of one page."""
        if self.width:
            if (width := parse_length(self.width)) > WIDEST:
                raise BitpressError(f"A picture is {in_mm(WIDEST)} wide at most. Change the width.")
            refuse_too_narrow(width, columns := max(i.entry.puzzle.width for i in self.items))
            if (cell := cell_to_fill(width, columns)) < SMALLEST_CELL:
                warn_of_cramped(columns, cell)
        grids = ((item.entry, role) for item in self.items for role in item.roles)
        return {self._name(entry, role): self._picture(entry, role) for entry, role in grids}

    def index_rows(self) -> list[dict[str, object]]:
        """If any puzzle has an author, every row has the columns for one."""
        rows = [self._row(*item) for item in self.items]
        authors = [item.entry.puzzle.author for item in self.items]
        for row, author in zip(rows, authors, strict=True) if any(authors) else ():
            byline = author and self.style.words("pages.byline", author=author)
            row |= {"author": author, "byline": byline}
        return rows

    def _name(self, entry: NumberedPuzzle, role: Role) -> str:
        return f"{role}-{entry.number:03}.{self.format}"

    def _picture(self, entry: NumberedPuzzle, role: Role) -> Picture:
        puzzle = entry.puzzle
        width = parse_length(self.width) if self.width else puzzle.width * USUAL_CELL + BORDER
        draw = Picture.of_puzzle if role == "puzzle" else Picture.of_answer
        cell = cell_to_fill(width, puzzle.width, role)
        return draw(puzzle, entry.number, cell, self.style.grid(entry.symbols, self.tint))

    def _row(
        self, entry: NumberedPuzzle, more: Mapping[str, object], roles: Sequence[Role]
    ) -> dict[str, object]:
        puzzle, words = entry.puzzle, self.style.words.with_symbols(entry.symbols)
        return {
            "number": entry.number,
            # An @ is how a data merge knows that a column names pictures.
            **{f"@{role}": self._name(entry, role) if role in roles else "" for role in BOTH},
            **more,
            "width": puzzle.width,
            "height": puzzle.height,
            "level": puzzle.level,
            "level_name": words(f"levels.{puzzle.level}"),
            "score": puzzle.score,
            "rules": short_rules(
                puzzle.width, puzzle.height, puzzle.rules, words, signs=bool(puzzle.signs)
            ),
            "id": puzzle.id,
            "link": self.play_url and play_link(self.play_url, puzzle),
        }
