"""What a class set's files are called."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from publisher.editions.worksheet.record import SetRecord
from publisher.jobs.publication import OUTPUT, file_name, pdf_path
from publisher.jobs.worksheet_term import name_and_week
from publisher.settings.worksheet import WorksheetSettings
from publisher.writing.manifest import beside

LONGEST_START = 40  # characters of a title and a list's name, so that the class is not cut off


def named_file(settings: WorksheetSettings) -> Path | None:
    """The PDF, if the user named one and not only a folder."""
    output = settings.output
    return pdf_path(output, None, "worksheet") if output and not output.is_folder else None


def folder_of(settings: WorksheetSettings) -> Path:
    """A course goes on where it lies."""
    if named := named_file(settings):
        return named.parent
    if settings.output:
        return settings.output.path
    return settings.after.parent if settings.after else OUTPUT


def set_name(settings: WorksheetSettings, class_name: str, earlier: SetRecord | None) -> Path:
    """NAME.pdf, with which the names of all the set's files start."""
    if named := named_file(settings):
        return named
    if earlier:
        return folder_of(settings) / f"{name_and_week(earlier)[0]}.pdf"
    words = [settings.title or "worksheet", settings.roster.stem if settings.roster else ""]
    start, end = file_name(" ".join(words), "worksheet"), file_name(class_name or settings.tab, "")
    if end and f"-{end}-" not in f"-{start}-":
        start = f"{start[:LONGEST_START].rstrip('-')}-{end}"
    return folder_of(settings) / f"{start}.pdf"


def pdfs_of(
    settings: WorksheetSettings, name: Path, weeks: Sequence[int], earlier: SetRecord | None
) -> list[Path]:
    """The sheets' PDF for each of a course's `weeks`, or for a single set."""

    def named(parts: Sequence[str], ending: str = "") -> list[Path]:
        stem = beside(name, "pdf").stem
        return [name.with_name(f"{stem}{part}{ending}.pdf") for part in parts]

    part = name_and_week(earlier)[1] if earlier else ""
    digits = len(part.rpartition("-")[2]) if part else len(str(settings.weeks))
    parts = [f"-week-{number:0{digits}}" for number in weeks]
    if not (settings.add_to or settings.reprint):
        return named(parts) or [name]
    if named_file(settings):
        return [name, *named(parts[1:])]
    if settings.reprint:
        return named([part], "-" + "-".join(settings.code[:2] or ["again"]).lower())
    choices = (named([part, *parts[1:]], f"-late-{n}" if n > 1 else "-late") for n in count(1))
    return next(
        paths
        for paths in choices
        if not any(path.exists() or beside(path, "manifest.json").exists() for path in paths)
    )
