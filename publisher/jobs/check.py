"""`check`, from its settings to a report and a mended copy."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from publisher.checking.check_files import check_files
from publisher.checking.finding import Finding
from publisher.checking.folders import MANIFEST, files_in
from publisher.checking.phrases import counted, editor
from publisher.checking.summary import Summary
from publisher.checking.terminal import title
from publisher.files import refuse_to_overwrite, write_files
from publisher.settings.check import CheckSettings


def findings_in(settings: CheckSettings, summary: Summary) -> Iterator[Finding]:
    """Each finding as soon as it is made. It is counted in `summary` too."""
    for path in filter(None, (settings.report, settings.fix)):
        refuse_to_overwrite(path, _inputs(settings))
    for finding in check_files(settings, summary.skipped):
        summary.add(finding)
        yield finding


def write_check(
    settings: CheckSettings, findings: Sequence[Finding], summary: Summary
) -> list[str]:
    """Saves the report and the mended copy, and returns what to tell the user."""
    from publisher.checking.mend import copy_of, mend

    files, told = dict[Path, bytes](), list[str]()
    if settings.fix:
        mended = [mend(finding, settings.timeout) for finding in findings]
        for each in mended:
            if each.changes:
                changes = "; ".join(map(editor().say, each.changes))
                told.append(f"Mended {title(each.finding)}: {changes}.")
            if each.left:
                told.append(f"Left alone {title(each.finding)}: {editor().say(each.left)}.")
        if copied := sum(each.grid is not None for each in mended):
            files[settings.fix] = copy_of(mended, settings.fix)
            changed = sum(bool(each.changes) for each in mended)
            told.append(f"Wrote {settings.fix}: {counted(copied, 'puzzle')}, {changed:,} mended.")
    if settings.report:
        files[settings.report] = _report(settings, findings, summary)
        told.append(f"Wrote {settings.report}.")
    write_files(files, _inputs(settings))
    return told


def _report(settings: CheckSettings, findings: Sequence[Finding], summary: Summary) -> bytes:
    from publisher.document.style import HouseStyle
    from publisher.editions.report import printed, report
    from publisher.writing.templates import Templates

    style = HouseStyle.of(settings)
    values = report.contents(findings, summary, style)
    if settings.report and settings.report.suffix.lower() == ".pdf":
        from publisher.writing.pdf import to_pdf

        return to_pdf(printed.document(values, style, settings.paper)).pdf
    return Templates(style.layout).render("report/screen.html", values).encode(errors="replace")


def _inputs(settings: CheckSettings) -> list[Path]:
    named = [*settings.files, *settings.against, *filter(None, [settings.answers])]
    files = list(files_in(named))
    # In a folder, a manifest stands in for its PDF.
    return files + [path.with_name(path.name.replace(MANIFEST, ".pdf")) for path in files]
