"""The mended copy of a manuscript, as text, JSON, CSV, Word or Excel."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from publisher.checking.mend import Mended
from publisher.checking.office import Heading, MarkedGrid, OfficePart, as_docx, as_xlsx
from publisher.checking.phrases import ReportText, Voice, phrase
from publisher.checking.terminal import printable
from publisher.logic.grid import Grid, Square
from publisher.logic.repairs import differences
from publisher.writing.records import as_csv, as_fields, format_for


def copy_of(mended: Sequence[Mended], ending: str, voice: Voice, paper: str = "a4") -> bytes:
    """A puzzle that could not be read keeps its place, with a note."""
    numbered = list(enumerate((each for each in mended if each.finding.place), 1))
    if ending in (".docx", ".xlsx"):
        pieces: list[OfficePart] = [voice.words("check.mended.key")]
        pieces += [piece for n, each in numbered for piece in _pieces(each, n, voice)]
        title = voice.words("check.mended.title")
        return (as_docx if ending == ".docx" else as_xlsx)(pieces, title, paper)
    form = format_for(Path(f"copy{ending}"))
    if form == "text":
        return "\n".join(_as_text(each, n, voice) for n, each in numbered).encode(errors="replace")
    records = [_record(each, n, voice) for n, each in numbered]
    if form == "csv":
        return as_csv(map(as_fields, records)).encode("utf-8-sig", "replace")  # marked for Excel
    if ending == ".json":
        return ("[\n" + ",\n".join(map(json.dumps, records)) + "\n]\n").encode()
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def changes_in(mended: Mended, voice: Voice) -> str:
    return voice.words("check.semicolon").join(map(voice.say, mended.changes))


def _record(mended: Mended, number: int, voice: Voice) -> dict[str, Any]:
    grid, solution = mended.grid, _solution(mended)
    return {
        "name": _name(mended, number),
        "width": grid and grid.width,
        "height": grid and grid.height,
        **mended.finding.rules.record(),
        "level": _level(mended),
        "rows": grid and grid.rows,
        "solution": solution and solution.rows,
        "note": _note(mended, number, voice) or None,
    }


def _as_text(mended: Mended, number: int, voice: Voice) -> str:
    lines = [f"# {note}"] if (note := _note(mended, number, voice)) else []
    if mended.grid:
        lines += [f"# {_heading(mended, number)}", *mended.grid.rows]
    if solution := _solution(mended):
        lines += ["", "# Solution", *solution.rows]
    return "\n".join([*lines, ""])


def _pieces(mended: Mended, number: int, voice: Voice) -> list[OfficePart]:
    finding, note = mended.finding, _note(mended, number, voice)
    if mended.grid is None:
        return [note]
    pieces: list[OfficePart] = [Heading(_heading(mended, number), 1), *filter(None, [note])]
    if mended.changes:
        pieces.append(voice.say(phrase("mended.note", changes=changes_in(mended, voice))))
    doubts = finding.picture.doubtful if finding.picture else ()
    pieces.append(MarkedGrid(mended.grid, {*_changed(finding.as_read, mended.grid), *doubts}))
    if solution := _solution(mended):
        pieces.append(Heading(voice.words("check.figure.solution"), 2))
        pieces.append(MarkedGrid(solution, _changed(finding.answer, solution)))
    return pieces


def _changed(before: Grid | None, after: Grid) -> list[Square]:
    return differences(before, after) if before and before.size == after.size else []


def _solution(mended: Mended) -> Grid | None:
    return mended.decision.solutions[0] if mended.decision else mended.finding.answer


def _level(mended: Mended) -> str | None:
    claim = mended.finding.claim
    return mended.decision.level if mended.decision else claim and claim.word


def _note(mended: Mended, number: int, voice: Voice) -> str:
    """In whole sentences, which a reader of the copy does not take for a heading."""
    finding, told = mended.finding, list[ReportText]()
    if fault := finding.problem("unreadable"):
        missing = phrase("mended.unread", name=_name(mended, number), place=finding.landmark)
        told = [missing, *fault.sentences]
    elif mended.left:
        told = [phrase("mended.left_note", why=mended.left)]
    return printable(voice.sentences(told))


def _name(mended: Mended, number: int) -> str:
    """The copy states the real level and the rules, so the name must not state others."""
    stated = r"(?:(?:very|extra) )?(?:easy|medium|hard|expert)|no rule 3|odd (?:either|extra-one)"
    name = " ".join(printable(mended.finding.name or "").split())
    name = re.sub(
        r"[(\[][\s,]*[)\]]", "", re.sub(rf"(?i)(?<![\w-])(?:{stated})(?![\w-])", "", name)
    )
    return " ".join(name.split()).strip(" ,:-–") or f"Puzzle {number}"


def _heading(mended: Mended, number: int) -> str:
    name = " ".join(_name(mended, number)[:80].split()[:7])  # a longer line would be no heading
    notes = ", ".join(filter(None, [_level(mended), *mended.finding.rules.notes()]))
    return f"{name} ({notes})" if notes else name
