"""What the report to the author says, on paper and on screen."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from publisher.checking import describe, phrases
from publisher.checking.finding import WELL, Diagnosis
from publisher.checking.mend import Mended
from publisher.checking.phrases import Voice, phrase
from publisher.checking.summary import Summary, kind_of
from publisher.checking.terminal import printable
from publisher.document.style import HouseStyle
from publisher.language.catalogue import capitalised
from publisher.logic.grid import EMPTY, Square
from publisher.reading.pictures.found import PictureGrid


class Entry(NamedTuple):
    """One puzzle as the templates show it. `pictures` are the originals of some `figures`."""

    part: Literal["faulty", "sound", "changed"]
    number: int
    title: str
    where: str
    size: str
    level: str
    headline: str
    is_sound: bool
    facts: str
    remarks: list[str]
    figures: list[describe.Figure]
    pictures: dict[str, PictureGrid]


class Contents(NamedTuple):
    """`entries` are the puzzles as they arrived, and `changed` those that we then changed.

    `unjudged` has a line for each thing that was not judged.
    """

    files: str
    summary: str
    is_well: bool
    entries: list[Entry]
    changed: list[Entry]
    unjudged: list[str]

    def text(self) -> str:
        """All that may quote the manuscript."""
        entries = [*self.entries, *self.changed]
        texts = (
            text for each in entries for text in (each.title, each.where, each.facts, *each.remarks)
        )
        return " ".join([self.files, *self.unjudged, *texts])


def contents(
    findings: Sequence[Diagnosis], summary: Summary, mended: Sequence[Mended], voice: Voice
) -> Contents:
    changed = [each for each in mended if each.changes]
    files = (finding.file for finding in [*findings, *(each.finding for each in changed)])
    names = list(dict.fromkeys(_short(file, voice) for file in files))
    unjudged = [
        f"{capitalised(kind_of(each, voice))} · "
        + _where(_short(file, voice), each.heading or "", voice.say(phrases.place(each.place)))
        for file, each in summary.unjudged
    ]
    return Contents(
        ", ".join(names) if len(names) <= 4 else voice.words("report.files", number=len(names)),
        " ".join(summary.sentences(voice)),
        summary.status == WELL,
        [_entry(n, each, len(names) > 1, voice) for n, each in enumerate(findings, 1)],
        [
            _change(n, each, len(names) > 1, voice)
            for n, each in enumerate(changed, len(findings) + 1)
        ],
        unjudged,
    )


def values(contents: Contents, style: HouseStyle) -> dict[str, Any]:
    """For the templates."""
    helpers = {"say": style.words, "marks_in": describe.marks_in, "picture_url": picture_url}
    # The faulty puzzles come first.
    shown = [*sorted(contents.entries, key=lambda entry: entry.is_sound), *contents.changed]
    return contents._asdict() | helpers | {"squares_of": _squares_of, "shown": shown}


def _squares_of(figure: describe.Figure) -> Iterator[list[tuple[str, str, list[tuple[str, str]]]]]:
    """Row by row: each square's symbol and classes, and the signs to its right and below it."""
    signs = defaultdict[Square, list[tuple[str, str]]](list)
    for sign in sorted({*figure.grid.signs, *figure.sign_marks}):
        mark = phrases.mark_of(sign) if sign in figure.grid.signs else ""
        classes = f"sign in-{sign.direction} {figure.sign_marks.get(sign, '')}"
        signs[sign.squares[0]].append((mark, classes.strip()))

    def square(at: Square) -> tuple[str, str, list[tuple[str, str]]]:
        given = "" if figure.givens[at] == EMPTY else "given"
        classes = f"{given} {figure.marks.get(at, '')}".strip()
        return figure.grid[at].strip(EMPTY), classes, signs[at]

    for row in range(1, figure.grid.height + 1):
        yield [square((row, column)) for column in range(1, figure.grid.width + 1)]


def picture_url(picture: PictureGrid) -> str:
    """The straightened picture, with a frame around each square in doubt."""
    from PIL import Image, ImageDraw

    image = Image.open(BytesIO(picture.straightened)).convert("RGB")
    across, down = image.width / len(picture.rows[0]), image.height / len(picture.rows)
    for row, column in picture.doubtful:
        box = ((column - 1) * across, (row - 1) * down, column * across - 1, row * down - 1)
        ImageDraw.Draw(image).rectangle(box, outline="#c4160c", width=max(2, round(across / 11)))
    image.save(file := BytesIO(), "JPEG", quality=88)
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"


def _short(file: str, voice: Voice) -> str:
    """The author has no business with the editor's folders."""
    return voice.words("report.pasted") if file == "-" else printable(PurePath(file).name)


def _where(*parts: str) -> str:
    return printable(", ".join(filter(None, parts)))


def _change(number: int, mended: Mended, name_file: bool, voice: Voice) -> Entry:
    assert mended.grid
    now = mended.finding
    if decision := mended.decision:
        still = tuple(each for each in now.problems if each.code == "duplicate")
        now = replace(
            now,
            grid=mended.grid,
            verdict="unique",
            level=decision.level,
            count=None,
            problems=still,
        )
    entry = _entry(number, now, name_file, voice)
    return entry._replace(
        part="changed",
        headline=voice.words("report.now", verdict=describe.headline(now, voice)),
        remarks=[voice.sentences([change]) + "." for change in mended.changes],
        figures=list(_changed_figures(mended)),
        pictures={},
    )


def _changed_figures(mended: Mended) -> Iterator[describe.Figure]:
    """The puzzle, and its answer if that was corrected."""
    assert mended.grid
    yield describe.changed_figure(mended.finding.as_read, mended.grid)
    answer, solution = mended.finding.answer, mended.decision and mended.decision.solutions[0]
    if answer and solution and answer.cells != solution.cells:
        figure = describe.changed_figure(answer, solution)
        yield figure._replace(kind="solution", givens=mended.grid, sign_marks={})


def _entry(number: int, finding: Diagnosis, name_file: bool, voice: Voice) -> Entry:
    words, grid, file = voice.words, finding.grid, _short(finding.file, voice)
    where = _where(file if name_file else "", voice.say(finding.landmark)) or file
    size = words("puzzle.size", width=grid.width, height=grid.height) if grid else ""
    level = (
        voice.say(phrases.level(finding.level))
        if finding.level and not finding.problem("full-grid")
        else ""
    )
    givens = len(grid.cells) - grid.cells.count(EMPTY) if grid else 0
    facts = [
        words("pages.byline", author=printable(finding.author)[:120]) if finding.author else "",
        size,
        voice.say(phrase("givens", count=givens)) if grid else "",
        voice.say(phrase("signs", count=len(grid.signs))) if grid and grid.signs else "",
        level and words("report.level", level=level),
        "" if finding.rules.rule3 else words("report.no_rule3"),
        words("report.rule3") if finding.rules.rule3 and grid and grid.signs else "",
        words("report.either") if finding.rules.odd == "either" else "",
    ]
    pictures = {"read": finding.picture, "answer": finding.answer_picture}
    return Entry(
        "sound" if finding.status == WELL else "faulty",
        number,
        printable(finding.name or (words("report.untitled") if finding.place else file))[:120],
        capitalised(where) if finding.place and not name_file else where,
        size,
        level,
        capitalised(describe.headline(finding, voice)),
        finding.status == WELL,
        " · ".join(filter(None, facts)),
        list(map(printable, describe.remarks(finding, voice))),
        describe.figures(finding),
        {kind: picture for kind, picture in pictures.items() if picture},
    )
