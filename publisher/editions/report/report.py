"""The report that an editor sends to the author, as HTML or PDF."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from publisher.checking import describe
from publisher.checking.describe import LEGEND, Figure, Mark, Tally
from publisher.checking.finding import WELL, Finding
from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.logic.grid import EMPTY, Square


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
        "sections": sections,
    }
    if path.suffix.lower() == ".pdf":
        from publisher.editions.report.printed import printed

        return printed(sorted(sections, key=lambda section: section.is_sound), values, paper)
    return _html(values)


def _short(file: str) -> str:
    """The author has no business with the editor's folders."""
    return "standard input" if file == "-" else PurePath(file).name


def _section(number: int, finding: Finding) -> Section:
    file, figures = _short(finding.file), describe.figures(finding)
    headline = describe.headline(finding)
    return Section(
        number,
        (finding.name or (f"Puzzle at {finding.place}" if finding.place else file))[:120],
        f"{file}, {finding.place}" if finding.place else file,
        headline[0].upper() + headline[1:],
        finding.status == WELL,
        finding,
        ", ".join(describe.facts(finding)),
        [
            remark.replace(finding.file, file) if len(finding.file) > len(file) else remark
            for remark in describe.remarks(finding)
        ],
        figures,
        describe.marks_in(figures),
    )


def _html(values: dict[str, Any]) -> bytes:
    from publisher.writing.templates import Templates

    layout = Layout()
    styles = "".join(
        layout.find(f"report/{name}.css").read_text("utf-8") for name in ("report", "screen")
    )
    page = Templates(layout).render(
        "report/screen.html", values | {"styles": styles, "rows_of": _one_row}
    )
    return page.encode("utf-8", "replace")


def _one_row(figures: list[Figure]) -> list[list[tuple[Figure, list[list[tuple[str, str]]]]]]:
    """A browser wraps the figures itself."""
    return [[(figure, _squares(figure)) for figure in figures]]


def _squares(figure: Figure) -> list[list[tuple[str, str]]]:
    """Each square's symbol, and its classes in the web page."""

    def square(at: Square) -> tuple[str, str]:
        classes = ["given"] * (figure.givens[at] != EMPTY) + [figure.marks.get(at, "")]
        return figure.grid[at].strip(EMPTY), " ".join(classes).strip()

    rows, columns = range(1, figure.grid.height + 1), range(1, figure.grid.width + 1)
    return [[square((r, c)) for c in columns] for r in rows]
