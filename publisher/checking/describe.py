"""A finding as sentences and marked grids, for the terminal and the report alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from publisher.checking.examine import broken_signs, contradicted, is_valid
from publisher.checking.finding import Diagnosis
from publisher.checking.phrases import (
    ReportText,
    TextList,
    Voice,
    a_sign,
    advice,
    from_reader,
    level,
    mark_of,
    phrase,
    square,
    squares,
)
from publisher.logic.grid import EMPTY, OTHER, Grid, Sign, Square
from publisher.logic.repairs import differences
from publisher.messages import Message

Highlight = Literal[
    "doubt", "suspect", "conflict", "add", "differs", "wrong", "clash", "spare", "changed"
]


class Figure(NamedTuple):
    """`kind` is the key of its caption. The squares that `givens` fills are set in bold."""

    kind: str
    grid: Grid
    givens: Grid
    marks: Mapping[Square, Highlight]
    sign_marks: Mapping[Sign, Highlight] = {}


def headline(finding: Diagnosis, voice: Voice) -> str:
    """The verdict in a few words."""
    keys: list[str] = list(dict.fromkeys(each.code for each in finding.problems)) or ["sound"]
    if finding.verdict != "unique":
        keys = ["doubtful", finding.verdict] if "doubtful" in keys else [finding.verdict]
    told = [voice.words(f"check.headline.{key}") for key in keys]
    if finding.count:
        key = "exactly" if finding.count.is_exact else "at_least"
        told[-1] = voice.say(phrase(f"headline.{key}", count=finding.count.number))
    return ", ".join(told)


def remarks(finding: Diagnosis, voice: Voice) -> list[Message]:
    """What is wrong and how to mend it, the likeliest cause first."""
    return list(filter(None, map(voice.sentences, _remarks(finding, voice.to_author))))


def _remarks(finding: Diagnosis, to_author: bool) -> Iterator[Sequence[ReportText]]:
    grid, (slips, sign_slips) = finding.grid, _slips(finding)
    if entry := finding.entry:
        source = [phrase("remark.from_picture")] if entry.picture and grid else []
        yield [*source, *map(from_reader, entry.notes)]
    for at in slips:
        assert grid
        yield [phrase("remark.slip", symbol=grid[at], square=square(at), other=OTHER[grid[at]])]
    for sign in sign_slips:
        yield [phrase("remark.slip_sign", sign=a_sign(sign), mark=mark_of(sign.flipped()))]
    yield from (each.sentences for each in finding.problems if each.code != "out-of-time")
    if finding.add:
        fills = TextList(
            [phrase("fill", symbol=s, square=square((r, c))) for r, c, s in finding.add]
        )
        after = finding.level_after_add or "search"
        yield [
            phrase("remark.or_add" if slips or sign_slips else "remark.add", fills=fills),
            phrase(
                "remark.then_search" if after == "search" else "remark.then", level=level(after)
            ),
        ]
    if conflict := _conflict(finding):
        yield [conflict]
    if signs := [sign for sign in finding.suspect_signs if sign not in sign_slips]:
        changes = [phrase("change_sign", sign=a_sign(s), mark=mark_of(s.flipped())) for s in signs]
        yield [phrase("remark.mistyped_sign", changes=TextList(changes, "or"))]
    if grid and (others := [at for at in finding.suspects or () if at not in slips]):
        changes = [phrase("change", square=square(at), symbol=OTHER[grid[at]]) for at in others]
        is_second_cause = finding.add or slips or finding.suspect_signs
        yield [
            phrase("remark.or_mistyped" if is_second_cause else "remark.mistyped"),
            phrase("remark.change", changes=TextList(changes, "or")),
        ]
    if grid and conflict and finding.suspects == () and not finding.suspect_signs:
        yield [phrase("remark.no_one_change"), phrase("remark.no_one_sign") if grid.signs else ""]
    if finding.stuck:
        yield [phrase("remark.stuck", count=finding.stuck.cells.count(EMPTY))]
    yield from ([advice(each)] for each in finding.blemishes)
    if finding.spare and to_author:
        yield [phrase("remark.spare", count=len(finding.spare))]
    yield from (each.sentences for each in finding.problems if each.code == "out-of-time")


def _conflict(finding: Diagnosis) -> ReportText | None:
    """A few clues are named. Of many, the marks in the grid say enough."""
    grid, givens, signs = finding.grid, finding.conflict or (), finding.conflict_signs
    is_few = len(givens) + len(signs) <= 4
    if grid and signs:
        clues = [phrase("fill", symbol=grid[at], square=square(at)) for at in givens]
        key = "remark.conflict_signs" if is_few else "remark.conflict_marked"
        return phrase(key, clues=TextList([*clues, *map(a_sign, signs)]))
    key = "remark.conflict_at" if is_few else "remark.conflict"
    return phrase(key, count=len(givens), squares=squares(givens)) if givens else None


def _slips(finding: Diagnosis) -> tuple[list[Square], list[Sign]]:
    """The suspect givens and signs that the author's own valid answer contradicts."""
    grid, answer = finding.grid, finding.answer
    if not (grid and answer and is_valid(answer, grid, finding.rules)):
        return [], []
    givens = [at for at in contradicted(grid, answer) if at in (finding.suspects or ())]
    return givens, [sign for sign in broken_signs(grid, answer) if sign in finding.suspect_signs]


def figures(finding: Diagnosis) -> list[Figure]:
    """The grid as it was read comes first."""
    if (grid := finding.grid) is None:
        return []
    marks: dict[Square, Highlight] = dict.fromkeys(finding.spare or (), "spare")
    marks |= dict.fromkeys(finding.conflict or (), "conflict")
    marks |= dict.fromkeys(finding.suspects or (), "suspect")
    marks |= dict.fromkeys(finding.picture.doubtful if finding.picture else (), "doubt")
    signs: dict[Sign, Highlight] = dict.fromkeys(finding.conflict_signs, "conflict")
    signs |= dict.fromkeys(finding.suspect_signs, "suspect")
    found = [Figure("read", grid, grid, marks, signs)]
    if finding.add and not any(_slips(finding)):
        added: dict[Square, Highlight] = {fill[:2]: "add" for fill in finding.add}
        found.append(Figure("added", grid.filled(finding.add), grid, added))
    if finding.stuck:
        found.append(Figure("stuck", finding.stuck, grid, {}))
    wrong, unclear = finding.problem("wrong-answer"), finding.answer_picture
    doubts = unclear.doubtful if unclear else ()
    if finding.answer and (wrong or doubts):
        givens = grid if finding.answer.size == grid.size else finding.answer
        mark: Highlight = "clash" if is_valid(finding.answer, grid, finding.rules) else "wrong"
        marks = dict.fromkeys(wrong.squares if wrong else (), mark)
        marks |= dict.fromkeys(doubts, "doubt")
        found.append(Figure("answer", givens.with_cells(finding.answer.cells), givens, marks))
    if finding.verdict == "multiple":
        one, another = (grid.with_cells(each.cells) for each in finding.solutions)
        apart: dict[Square, Highlight] = dict.fromkeys(differences(one, another), "differs")
        found += [Figure("one", one, grid, apart), Figure("another", another, grid, apart)]
    elif finding.solutions and not finding.problem("full-grid", "doubtful"):
        found.append(Figure("solution", grid.with_cells(finding.solutions[0].cells), grid, {}))
    return found


def changed_figure(before: Grid | None, after: Grid) -> Figure:
    if before is None or before.size != after.size:
        return Figure("changed", after, after, {})
    # A sign that was taken out is marked too, unless another stands in its place.
    signs = {sign.squares: sign for sign in before.signs if sign not in after.signs}
    signs |= {sign.squares: sign for sign in after.signs if sign not in before.signs}
    squares: dict[Square, Highlight] = dict.fromkeys(differences(before, after), "changed")
    return Figure("changed", after, after, squares, dict.fromkeys(signs.values(), "changed"))


def in_rows(shown: list[Figure], most: int) -> list[list[Figure]]:
    """Rows of at most `most` figures. Two solutions stay side by side if they can."""
    if 1 < most < len(shown) and shown[-1].kind == "another":
        return [*in_rows(shown[:-2], most), shown[-2:]]
    return [shown[start : start + most] for start in range(0, len(shown), most)]


def marks_in(*shown: Figure) -> list[Highlight]:
    used = {mark for each in shown for mark in (*each.marks.values(), *each.sign_marks.values())}
    return [mark for mark in get_args(Highlight) if mark in used]
