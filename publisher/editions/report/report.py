"""What the report to the author says, on paper and on screen."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from publisher.checking import describe, terminal
from publisher.checking.finding import WELL, Finding
from publisher.checking.phrases import Voice
from publisher.checking.summary import Summary
from publisher.document.style import HouseStyle
from publisher.language.catalogue import capitalised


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
    figures: list[describe.Figure]


def contents(findings: Sequence[Finding], summary: Summary, style: HouseStyle) -> dict[str, Any]:
    """The templates' values."""
    voice = Voice(style.words)
    names = list(dict.fromkeys(_short(finding.file) for finding in findings))
    return {
        "say": style.words,
        "files": ", ".join(names) if len(names) <= 4 else f"{len(names):,} files",
        "summary": summary.sentences(voice),
        "sections": [_section(n, finding, voice) for n, finding in enumerate(findings, 1)],
        "marks_in": describe.marks_in,
    }


def _short(file: str) -> str:
    """The author has no business with the editor's folders."""
    return "standard input" if file == "-" else PurePath(file).name


def _section(number: int, finding: Finding, voice: Voice) -> Section:
    file, remarks = _short(finding.file), describe.remarks(finding, voice)
    if len(finding.file) > len(file):
        remarks = [remark.replace(finding.file, file) for remark in remarks]
    return Section(
        number,
        (finding.name or (f"Puzzle at {finding.place}" if finding.place else file))[:120],
        f"{file}, {finding.place}" if finding.place else file,
        capitalised(describe.headline(finding, voice)),
        finding.status == WELL,
        finding,
        terminal.facts(finding),
        remarks + terminal.details(finding),
        describe.figures(finding),
    )
