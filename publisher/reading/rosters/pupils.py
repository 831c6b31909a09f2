"""A class as it was read, and the question that is asked when a list is not plain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.logic.levels import Level
from publisher.messages import Message


@dataclass(frozen=True)
class Pupil:
    """`row` counts from 1 in the list. `level` and `size` are None unless the list gives them."""

    name: str = ""
    row: int = 0
    level: Level | None = None
    size: tuple[int, int] | None = None
    class_name: str = ""


class RosterOptions(NamedTuple):
    """The teacher's answers: the settings of the same names."""

    names: str | None = None
    class_name: str | None = None
    tab: str | None = None
    levels: Mapping[str, Level] | None = None
    level_column: str | None = None
    encoding: str | None = None


class RosterColumn(NamedTuple):
    """A column as the teacher sees it, with its first few cells."""

    letter: str
    heading: str
    examples: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.letter} ({self.heading})" if self.heading else self.letter


class OmittedPupil(NamedTuple):
    """A row with a name that gets no sheet, and why: "Withdrawn", or "same id as row 2"."""

    row: int
    name: str
    why: str

    def __str__(self) -> str:
        return f"{self.name} (row {self.row}: {self.why})"


@dataclass(frozen=True)
class Roster:
    """`skipped` has the number and text of each row that is neither a pupil nor the header."""

    pupils: tuple[Pupil, ...]
    tab: str = ""
    columns: tuple[RosterColumn, ...] = ()
    name_columns: tuple[RosterColumn, ...] = ()
    level_column: RosterColumn | None = None
    skipped: tuple[tuple[int, str], ...] = ()
    left_out: tuple[OmittedPupil, ...] = ()
    hidden: int = 0


class RosterQuestion(BitpressError):
    """The list can be read once the setting in `field` is given.

    The answer is among `columns` for names and level_column, and among `choices` for class and
    tab. For levels, `choices` are the words that need a level.
    """

    def __init__(
        self,
        fault: str,
        cure: Message,
        columns: Sequence[RosterColumn] = (),
        choices: Sequence[str] = (),
    ) -> None:
        shown = [f"\n  {column}: {' | '.join(column.examples)}" for column in columns]
        super().__init__(fault, " ", cure, " The columns are:" if shown else "", *shown)
        self.fault, self.cure = fault, cure
        self.columns, self.choices = tuple(columns), tuple(choices)

    def at(self, place: str) -> "RosterQuestion":
        """The same question, after the file's name."""
        return RosterQuestion(f"{place}: {self.fault}", self.cure, self.columns, self.choices)
