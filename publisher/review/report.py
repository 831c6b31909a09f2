"""The report that an editor sends to the author, as HTML or PDF."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.logic.grid import EMPTY, Square
from publisher.review import account
from publisher.review.account import LEGEND, Figure, Mark, Tally
from publisher.review.finding import WELL, Finding

SECTIONS_A_PART = 100  # WeasyPrint slows down on one long document


class Section(NamedTuple):
    """One puzzle as the templates show it."""

    number: int
    title: str
    where: str
    headline: str
    is_sound: bool
    finding: Finding
    facts: str
    remarks: list[str]
    figures: list[Figure]
    marks: list[Mark]


def refuse_unknown_ending(path: Path) -> None:
    if path.suffix.lower() not in (".pdf", ".html", ".htm"):
        raise BitpressError(f"A report is a PDF or a web page. End {path} in .pdf or .html.")


def report(findings: Sequence[Finding], tally: Tally, path: Path, paper: str = "a4") -> bytes:
    """In the format that the ending of `path` names."""
    sections = [_section(number, finding) for number, finding in enumerate(findings, 1)]
    names = list(dict.fromkeys(_short(finding.file) for finding in findings))
    values = {
        "title": "Report on the puzzles",
        "files": ", ".join(names) if len(names) <= 4 else f"{len(names):,} files",
        "summary": tally.sentences(),
        "legend": LEGEND,
    }
    if path.suffix.lower() == ".pdf":
        return _pdf(sections, values, paper)
    return _html(sections, values)


def _short(file: str) -> str:
    """The author has no business with the editor's folders."""
    return "standard input" if file == "-" else PurePath(file).name


def _section(number: int, finding: Finding) -> Section:
    file, figures = _short(finding.file), account.figures(finding)
    headline = account.headline(finding)
    return Section(
        number,
        (finding.name or (f"Puzzle at {finding.place}" if finding.place else file))[:120],
        f"{file}, {finding.place}" if finding.place else file,
        headline[0].upper() + headline[1:],
        finding.status == WELL,
        finding,
        ", ".join(account.facts(finding)),
        [
            remark.replace(finding.file, file) if len(finding.file) > len(file) else remark
            for remark in account.remarks(finding)
        ],
        figures,
        account.marks_in(figures),
    )


def _html(sections: list[Section], values: dict[str, Any]) -> bytes:
    from publisher.press.templates import Templates

    layout = Layout()
    styles = "".join(
        layout.find(f"report/{name}.css").read_text("utf-8") for name in ("report", "screen")
    )
    page = Templates(layout).render(
        "report/screen.html", values | {"sections": sections, "styles": styles, "squares": _squares}
    )
    return page.encode("utf-8", "replace")


def _squares(figure: Figure) -> list[list[tuple[str, str]]]:
    """Each square's symbol, and its classes in the web page."""

    def square(at: Square) -> tuple[str, str]:
        classes = ["given"] * (figure.givens[at] != EMPTY) + [figure.marks.get(at, "")]
        return figure.grid[at].strip(EMPTY), " ".join(classes).strip()

    rows, columns = range(1, figure.grid.height + 1), range(1, figure.grid.width + 1)
    return [[square((r, c)) for c in columns] for r in rows]


def _pdf(sections: list[Section], values: dict[str, Any], paper: str) -> bytes:
    from publisher.language.catalogue import Words
    from publisher.press.measures import MM, Frame, parse_paper
    from publisher.press.merge import Finish
    from publisher.press.picture import Mark as Painted
    from publisher.press.picture import Picture
    from publisher.press.run import refuse_too_many, run_press
    from publisher.press.typeset import Part, Typesetter

    refuse_too_many(len(sections))
    frame = Frame.plain(*parse_paper(paper), 18 * MM)
    painted: dict[Mark, Painted] = {"suspect": "target", "add": "target", "wrong": "wrong"}

    def picture(figure: Figure, beside: int) -> Picture:
        marks: dict[Square, Painted] = {
            at: painted.get(mark, "because") for at, mark in figure.marks.items()
        }
        across = figure.grid.width + 1.3
        rooms = ((frame.area_width - (n - 1) * 6 * MM) / n / across for n in (beside, 2, 1))
        cell = next((room for room in rooms if room >= 4 * MM), 3.6 * MM)
        return Picture(
            figure.grid, min(cell, 6 * MM), givens=figure.givens, marks=marks, labels=True
        )

    setter, parts, page = Typesetter(Words(), Layout()), list[Part](), 1
    values = values | {"picture": picture, "sections": sections, "legible": _legible}
    ordered = sorted(sections, key=lambda section: section.is_sound)
    for start in range(0, len(ordered), SECTIONS_A_PART):
        shown = ordered[start : start + SECTIONS_A_PART]
        parts.append(setter.set("report/print.html", frame, page, shown=shown, **values))
        page += len(parts[-1].pages)
    return run_press(parts, Finish(values["title"])).pdf


def _legible(text: str) -> str:
    """A heading in a script that our fonts lack must not stop the report."""
    from publisher.press.fonts import refuse_missing_characters

    def is_printable(text: str) -> bool:
        try:
            refuse_missing_characters(text, Layout())
        except BitpressError:
            return False
        return True

    if is_printable(text):
        return text
    return "".join(character if is_printable(character) else "?" for character in text)
