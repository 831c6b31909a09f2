"""The files that `check` writes: a report and a mended copy."""

from collections.abc import Sequence
from pathlib import Path

from publisher.checking import mend, terminal
from publisher.checking.describe import Tally
from publisher.checking.finding import Finding
from publisher.checking.folders import files_in
from publisher.checking.phrases import counted
from publisher.editions.report.report import refuse_unknown_ending, report
from publisher.files import refuse_to_overwrite, write_files


class Delivery:
    """Made before the work, so that a wrong name is refused at once."""

    def __init__(
        self, report: Path | None, fix: Path | None, paper: str, timeout: float, inputs: list[Path]
    ) -> None:
        self._report, self._fix, self._paper, self._timeout = report, fix, paper, timeout
        self._inputs = list(files_in(inputs))
        self._inputs += [  # in a folder, a manifest stands in for its PDF
            path.with_name(path.name.replace(".manifest.json", ".pdf")) for path in self._inputs
        ]
        for path in filter(None, (report, fix)):
            refuse_to_overwrite(path, self._inputs)
        if report:
            refuse_unknown_ending(report)
        if fix:
            mend.refuse_unwritable(fix)

    def write(self, findings: Sequence[Finding], tally: Tally) -> list[str]:
        """Returns what to tell the user."""
        files, told = dict[Path, bytes](), list[str]()
        if self._fix:
            mended = [mend.mend(finding, self._timeout) for finding in findings]
            files[self._fix] = mend.copy_of(mended, self._fix)
            copied = sum(each.grid is not None for each in mended)
            changed = sum(bool(each.changes) for each in mended)
            told += terminal.about_repairs(mended)
            if copied:
                told.append(f"Wrote {self._fix}: {counted(copied, 'puzzle')}, {changed:,} mended.")
            else:
                del files[self._fix]
        if self._report:
            files[self._report] = report(findings, tally, self._report, self._paper)
            told.append(f"Wrote {self._report}.")
        write_files(files, self._inputs)
        return told
