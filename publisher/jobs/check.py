"""`check`, from its settings to findings, a report and a mended copy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from publisher.checking.check_files import check_files, read_files
from publisher.checking.copies import changes_in, copy_bytes, is_copy, is_same_copy
from publisher.checking.finding import FAULTY, WELL, Diagnosis
from publisher.checking.folders import MANIFEST, ReadFile, files_if_any
from publisher.checking.mend import Mended, as_edited, mend
from publisher.checking.own_files import is_report_page, is_same_kind, marked_pdf
from publisher.checking.phrases import Voice, counted, editor
from publisher.checking.summary import Summary
from publisher.checking.terminal import title
from publisher.errors import warn
from publisher.files import refuse_to_overwrite
from publisher.jobs.save import Replaced, replaced_file, save
from publisher.paths import read_file
from publisher.settings.check import CheckSettings


def findings_in(settings: CheckSettings, summary: Summary) -> Iterator[Diagnosis]:
    """Each finding as soon as it is made, counted in `summary`."""
    for path in filter(None, (settings.report, settings.fix)):
        refuse_to_overwrite(path, _inputs(settings))
    files: Iterable[ReadFile] = read_files(settings)
    if _ending(settings.report) == ".pdf" and not settings.problems_only:
        from publisher.document.model import refuse_too_many

        files = list(files)
        refuse_too_many(sum(len(file.entries) for file in files))
    for finding in check_files(files, settings, summary.unjudged):
        summary.add(finding)
        yield finding


def write_check(
    settings: CheckSettings, findings: Sequence[Diagnosis], summary: Summary
) -> list[str]:
    """Saves the report and the mended copy, and returns what to tell the user."""
    files, told, mended = dict[Path, bytes](), list[str](), list[Mended]()
    if settings.fix:
        mended = mend_all(findings, settings)
        told += _about(mended)
        if copied := sum(each.grid is not None for each in mended):
            files[settings.fix] = copy_bytes(mended, _ending(settings.fix), settings)
            changed = sum(bool(each.changes) for each in mended)
            told.append(f"Wrote {settings.fix}: {counted(copied, 'puzzle')}, {changed:,} mended.")
        if settings.to_level and any(each.left for each in mended):
            summary.status = summary.status or FAULTY
    if settings.report:
        ending = _ending(settings.report)
        files[settings.report] = report_bytes(findings, summary, ending, settings, mended)
        told.append(f"Wrote {settings.report}.")
    replaced = [_earlier(path, content, path == settings.fix) for path, content in files.items()]
    save(files, replaced, _inputs(settings), settings.force)
    return told


def mend_all(findings: Iterable[Diagnosis], settings: CheckSettings) -> list[Mended]:
    return [mend(finding, settings.timeout, settings.to_level) for finding in findings]


def report_bytes(
    findings: Sequence[Diagnosis],
    summary: Summary,
    ending: str,
    settings: CheckSettings,
    mended: Sequence[Mended] = (),
) -> bytes:
    """As ".pdf" or ".html". It judges each puzzle as it arrived, and then tells the changes.

    Those are the ones in `mended` if a copy goes with it, or else the edits made by hand.
    """
    from publisher.document.style import HouseStyle
    from publisher.editions.report import printed, report
    from publisher.writing.templates import Templates

    style = HouseStyle.of(settings)
    arrived = [each.arrived or each for each in findings]
    summary = Summary.of(arrived, summary.unjudged)
    mended = mended or [as_edited(each) for each in findings if each.arrived]
    shown = [each for each in arrived if each.status != WELL or not settings.problems_only]
    contents = report.contents(shown, summary, mended, Voice(style.words, to_author=True))
    if ending != ".pdf":
        page = Templates(style.layout).render("report/screen.html", report.values(contents, style))
        return page.encode(errors="replace")
    from publisher.writing.typeset import can_print

    rare = style.fonts.missing(contents.text())
    lacking = {character for character in rare if not can_print(character, style)}
    if lacking:
        warn(
            f"No font has {counted(len(lacking), 'character')} of the manuscript, such as "
            f"U+{ord(min(lacking)):04X}. The PDF shows that number; an .html report has the text."
        )
    style = replace(style, system_text=sorted(rare - lacking))
    return marked_pdf(printed.document(contents, lacking, style, settings.paper), "report")


def _earlier(path: Path, new: bytes, is_fix: bool) -> Replaced:
    """An earlier report is replaced. An earlier copy may have been edited, so it is kept."""
    if is_fix:
        earlier = replaced_file(path, new, is_copy, keep=False)
        differs = earlier.files and not is_same_copy(read_file(path), new)
        return earlier._replace(lost="was another mended copy" if differs else "")
    is_ours = partial(is_same_kind, new) if _ending(path) == ".pdf" else is_report_page
    return replaced_file(path, new, is_ours, keep=False)


def _about(mended: Iterable[Mended]) -> Iterator[str]:
    for each in mended:
        if each.changes:
            yield f"Mended {title(each.finding)}: {changes_in(each, editor())}."
        if each.left:
            yield f"Left alone {title(each.finding)}: {editor().say(each.left)}."


def _ending(path: Path | None) -> str:
    return path.suffix.lower() if path else ""


def _inputs(settings: CheckSettings) -> list[Path]:
    named = [*settings.files, *settings.against, *filter(None, [settings.answers])]
    files = list(files_if_any(named))
    # In a folder, a manifest stands in for its PDF.
    return files + [path.with_name(path.name.replace(MANIFEST, ".pdf")) for path in files]
