"""Where a list's pupils start, and what stands above each column."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from publisher.errors import warn
from publisher.messages import Message, Option
from publisher.reading.rosters import words
from publisher.reading.rosters.pupils import RosterColumn, RosterQuestion
from publisher.reading.rosters.tables import RosterRow, has_several_words, mostly
from publisher.reading.rosters.words import Meaning
from publisher.reading.seen import column_letters

HEADER_WITHIN = 20  # rows that hold anything
NUMBERING = re.compile(r"^(\d{1,4}\s*[.):–-]?\s+|\d{1,4}[.)]|[-*•·–]\s+)(?=[^\W\d_])")


@dataclass(frozen=True)
class ClassList:
    """The rows of a table: its titles, its header if it has one, and the rest."""

    titles: list[RosterRow]
    header: RosterRow | None
    body: list[RosterRow]

    @cached_property
    def cells(self) -> dict[int, list[str]]:
        """What each column holds below the header. Empty columns are left out."""
        rows = [row for row in self.body if not self.is_remark(row)]
        width = max((len(row.cells) for row in rows), default=0)
        held = {c: [row.at(c) for row in rows if row.at(c)] for c in range(width)}
        return {column: cells for column, cells in held.items() if cells}

    @cached_property
    def meanings(self) -> dict[int, Meaning | None]:
        return {column: words.meaning_of(self.heading(column)) for column in self.cells}

    def is_remark(self, row: RosterRow) -> bool:
        """True for a repeated header, "Total; 30" or "Teacher:; Mrs Roy"."""
        first, *rest = row.filled
        if self.header and row.filled == self.header.filled:
            return True
        numbers_only = not any(letter.isalpha() for cell in rest for letter in cell)
        is_label = first.endswith(":") and words.is_staff(first)
        return is_label or (numbers_only and words.is_no_name(first))

    def filled_down(self, but: Collection[int]) -> "ClassList":
        """Repeat each merged cell, such as a class, in every row that it spans."""

        def filled(row: RosterRow) -> RosterRow:
            repeated = {c: text for c, text in row.merged.items() if c not in but}
            return row._replace(cells=[repeated.get(c, cell) for c, cell in enumerate(row.cells)])

        return replace(self, body=list(map(filled, self.body)))

    def heading(self, column: int) -> str:
        return self.header.at(column) if self.header else ""

    def headed(self, *meanings: Meaning) -> list[int]:
        return [c for wanted in meanings for c, found in self.meanings.items() if found == wanted]

    def shown(self, column: int) -> RosterColumn:
        examples = tuple(cell[:40] for cell in self.cells.get(column, [])[:3])
        return RosterColumn(column_letters(column), self.heading(column)[:60], examples)

    def question(self, fault: str, *cure: object) -> RosterQuestion:
        """A question whose answer is one of the columns."""
        return RosterQuestion(fault, Message(*cure), list(map(self.shown, self.cells)))

    def column(self, named: str, field: str) -> int:
        """The column with this heading, or else with this letter. `field` is the setting."""
        headed = _columns_headed(self.header, named) if self.header else []
        lettered = [c for c in self.cells if column_letters(c) == named.strip().upper()]
        if len(found := headed or lettered) == 1:
            return found[0]
        fault = "Several columns are headed" if found else "There is no column"
        cure = "a letter" if found else "a heading or a letter"
        raise self.question(f"{fault} {named.strip()!r}.", "Give ", Option(field), f" {cure}.")


def class_list(rows: list[RosterRow], named: Sequence[str] = ()) -> ClassList:
    """`named` are columns that the teacher named: a row with such a heading is the header."""
    headings = [name for name in named if len(name.strip()) > 2 or not name.isascii()]
    top = rows[:HEADER_WITHIN]
    header = max(top, key=lambda row: sum(bool(_columns_headed(row, h)) for h in headings))
    if not any(_columns_headed(header, heading) for heading in headings):
        if not (known := known_header(rows)):
            return _without_known_header(rows)
        header = known
    at = rows.index(header)
    return ClassList(rows[:at], header, rows[at + 1 :])


def known_header(rows: list[RosterRow]) -> RosterRow | None:
    """The row with the most known headings. A title such as "Pupils" has fewer."""

    def likeness(row: RosterRow) -> tuple[int, bool, int]:
        """How many of its headings are known, whether one is more than "Pupil", and its width."""
        meanings = [words.meaning_of(cell) for cell in row.filled]
        known = [meaning for meaning in meanings if meaning]
        if len(meanings) > 1 and set(meanings) == {"list"}:
            return 1, True, len(meanings)
        count = len(known) if any(meaning in words.NAMING for meaning in known) else 0
        is_telling = any(meaning not in ("pupil", "id", "status", "other") for meaning in known)
        return count, is_telling, len(meanings)

    best = max(rows[:HEADER_WITHIN], key=likeness)
    count, is_telling, width = likeness(best)
    at = rows.index(best)
    if not count:
        return None
    if not is_telling and width > 1:  # "Julia; Child" or "Ada Quill; Pupil", above their like
        below = [row.filled for row in rows[at + 1 :]]
        in_parts = count == 1 and mostly(sum(map(str.isalpha, cells)) == width for cells in below)
        if in_parts or mostly(any(map(words.is_role, cells)) for cells in below):
            return None
    above = [row for row in rows[:at] if not words.is_title(" ".join(row.filled))]
    among_pupils = len(above) > 3 or any(len(row.filled) == width > 1 for row in above)
    return None if count == 1 and among_pupils else best


def _without_known_header(rows: list[RosterRow]) -> ClassList:
    lower = rows[len(rows) // 2 :]
    usual = sorted(len(row.filled) for row in lower)[len(lower) // 2]
    in_parts = usual > 1 and not mostly(has_several_words(row.filled[0]) for row in lower)
    all_titled = len(rows) > 1 and all(words.is_title(_text(row)) for row in lower)

    def is_title(row: RosterRow) -> bool:
        if len(row.filled) >= usual > 1:
            return False
        text = _text(row)
        if words.is_title(text) and not text.isdigit() and not (all_titled and usual == 1):
            return True
        is_heading = words.meaning_of(text) in ("other", "class", "list")
        return is_heading or (in_parts and len(row.filled) == 1 and len(text.split()) > 2)

    start = next((n for n, row in enumerate(rows) if not is_title(row)), len(rows))
    titles, body = rows[:start], rows[start:]
    if body and _heads_the_rest(body[0], body[1:]):
        return ClassList(titles, body[0], body[1:])
    if body:
        _warn_if_apart(body, usual)
    return ClassList(titles, None, body)


def _text(row: RosterRow) -> str:
    return NUMBERING.sub("", row.filled[0])


def _heads_the_rest(first: RosterRow, rest: list[RosterRow]) -> bool:
    """Whether the first row is a header: it says Level, or has a word above numbers."""
    for column, cell in enumerate(first.cells if len(first.filled) > 1 else []):
        if words.meaning_of(cell) in words.NOT_NAMING:
            is_heading = not (words.is_flag(cell) or words.is_staff(cell) or words.is_status(cell))
        else:
            is_above_data = len(rest) > 1 and all(words.is_data(row.at(column)) for row in rest)
            is_heading = is_above_data and bool(cell) and not words.is_data(cell)
        if is_heading:
            return True
    return False


def _warn_if_apart(rows: list[RosterRow], usual: int) -> None:
    """A title such as "The Owls" reads like a name. Warn if an empty row sets it apart."""
    after_gap = [b for a, b in pairwise(rows) if b.number > a.number + 1]
    apart = []
    if (len(rows) > 3 and after_gap == [rows[1]]) or len(rows[0].filled) == 1 < usual:
        apart = [rows[0]]
    elif after_gap and mostly(has_several_words(row.filled[0]) for row in rows):
        heads = [rows[0], *after_gap]  # such as Lions and Tigers, each above its group
        if not any(has_several_words(row.filled[0]) for row in heads):
            apart = [row for row in heads if not words.is_no_name(row.filled[0])]
    for row in apart:
        warn(
            f"Row {row.number} of the roster ({row.filled[0]}) stands apart, and was read as a "
            "pupil. If it is a heading, end it with a colon."
        )


def _columns_headed(row: RosterRow, heading: str) -> list[int]:
    wanted = words.plain(heading)
    return [c for c, cell in enumerate(row.cells) if wanted and words.plain(cell) == wanted]
