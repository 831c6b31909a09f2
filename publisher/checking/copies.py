"""The mended copy of a manuscript, as text, JSON, CSV, Word or Excel."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from publisher.checking.describe import changed_figure
from publisher.checking.mend import Mended
from publisher.checking.office import MARK, Heading, MarkedGrid, OfficePart
from publisher.checking.phrases import ReportText, Voice, phrase
from publisher.checking.terminal import printable
from publisher.checking.word_copy import as_docx
from publisher.language.catalogue import Words
from publisher.logic.grid import Grid, Sign, Square
from publisher.settings.check import CheckSettings
from publisher.writing.records import as_csv, as_fields, format_for

_PROPERTIES = "docProps/core.xml"
_FIRST_LINE = f"# {MARK}.\n"
# How a copy starts in JSON or CSV. No other program writes these keys in this order.
_FIRST_RECORD = re.compile(
    r'(\[\n)?\{"name": .*"width": .*"rule3": .*"odd": .*"level": .*"solution": .*"note": '
    r"|name,width,height,rule3,odd,level,rows,.*note"
)


def copy_bytes(mended: Sequence[Mended], ending: str, settings: CheckSettings) -> bytes:
    """In the format of `ending`, such as ".docx". An unread puzzle keeps its place, with a note."""
    voice, paper = Voice(Words(settings.lang), to_author=True), settings.paper
    numbered = list(enumerate((each for each in mended if each.finding.place), 1))
    if ending in (".docx", ".xlsx"):
        pieces: list[OfficePart] = [voice.words("check.mended.key")]
        pieces += [piece for n, each in numbered for piece in _pieces(each, n, voice)]
        title = voice.words("check.mended.title")
        if ending == ".docx":
            return as_docx(pieces, title, paper)
        from publisher.checking.excel_copy import as_xlsx

        return as_xlsx(pieces, title, paper)
    form = format_for(Path(f"copy{ending}"))
    if form == "text":
        texts = [_FIRST_LINE, *(_as_text(each, n, voice) for n, each in numbered)]
        return "\n".join(texts).encode(errors="replace")
    records = [_record(each, n, voice) for n, each in numbered]
    if form == "csv":
        return as_csv(map(as_fields, records)).encode("utf-8-sig", "replace")  # marked for Excel
    if ending == ".json":
        return ("[\n" + ",\n".join(map(json.dumps, records)) + "\n]\n").encode()
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def is_copy(content: bytes) -> bool:
    """Whether a file is a mended copy of ours, which somebody may have edited since."""
    with suppress(BadZipFile, KeyError), ZipFile(BytesIO(content)) as file:
        is_small = file.getinfo(_PROPERTIES).file_size < 10_000
        return is_small and MARK.encode() in file.read(_PROPERTIES)
    start = content[:100_000].decode("utf-8-sig", "replace")
    return start.startswith(_FIRST_LINE.strip()) or bool(_FIRST_RECORD.match(start))


def is_same_copy(one: bytes, other: bytes) -> bool:
    """Apart from the time of saving, which Word and Excel files hold."""

    def checksums(content: bytes) -> dict[str, int]:
        with ZipFile(BytesIO(content)) as file:
            return {each.filename: each.CRC for each in file.infolist()} | {_PROPERTIES: 0}

    with suppress(BadZipFile):
        return checksums(one) == checksums(other)
    return one == other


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
        **(grid.record() if grid else {"rows": None}),
        "solution": solution and solution.rows,
        "note": _note(mended, number, voice) or None,
        **({"author": mended.finding.author} if mended.finding.author else {}),
    }


def _as_text(mended: Mended, number: int, voice: Voice) -> str:
    lines = [f"# {note}"] if (note := _note(mended, number, voice)) else []
    if mended.grid:
        captions = [_heading(mended, number), *_byline(mended, voice)]
        lines += [*(f"# {caption}" for caption in captions), str(mended.grid)]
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
    pieces += _byline(mended, voice)
    doubts = finding.picture.doubtful if finding.picture else ()
    pieces.append(MarkedGrid(mended.grid, {*_changed(finding.as_read, mended.grid), *doubts}))
    if solution := _solution(mended):
        pieces.append(Heading(voice.words("check.figure.solution"), 2))
        pieces.append(MarkedGrid(solution, _changed(finding.answer, solution)))
    return pieces


def _byline(mended: Mended, voice: Voice) -> list[str]:
    """It goes right above the grid. Higher up, it would be read back as the whole file's author."""
    author = mended.finding.author
    return [printable(voice.words("check.mended.author", author=author))] if author else []


def _changed(before: Grid | None, after: Grid) -> list[Square | Sign]:
    figure = changed_figure(before, after)
    return [*figure.marks, *figure.sign_marks]


def _solution(mended: Mended) -> Grid | None:
    answer = mended.decision.solutions[0] if mended.decision else mended.finding.answer
    return answer and answer.with_signs(())


def _level(mended: Mended) -> str | None:
    claim = mended.finding.claim
    return mended.decision.level if mended.decision else claim and claim.word


def _note(mended: Mended, number: int, voice: Voice) -> str:
    """In whole sentences, so that it is not read back as a heading."""
    finding, told = mended.finding, list[ReportText]()
    if fault := finding.problem("unreadable"):
        missing = phrase("mended.unread", name=_name(mended, number), place=finding.landmark)
        told = [missing, *fault.sentences]
    elif mended.left:
        told = [phrase("mended.left_note", why=mended.left)]
    return printable(voice.sentences(told))


def _name(mended: Mended, number: int) -> str:
    """The copy states the real level and the rules, so the name must not state others."""
    levels = r"(?:(?:very|extra) )?(?:easy|medium|hard|expert)"
    stated = rf"{levels}|(?:no|with) rule 3|odd (?:either|extra-one)"
    name = " ".join(printable(mended.finding.name or "").split())
    name = re.sub(rf"(?i)(?<![\w-])(?:{stated})(?![\w-])", "", name)
    name = re.sub(r"[(\[][\s,]*[)\]]", "", name)  # the brackets that this left empty
    return " ".join(name.split()).strip(" ,:-–") or f"Puzzle {number}"


def _heading(mended: Mended, number: int) -> str:
    name = " ".join(_name(mended, number)[:80].split()[:7])  # a longer line would be no heading
    rules = mended.finding.rules.notes(bool(mended.grid and mended.grid.signs))
    notes = ", ".join(filter(None, [_level(mended), *rules]))
    return f"{name} ({notes})" if notes else name
