"""The printing jobs. Each imports its libraries when it is called."""

from pathlib import Path
from typing import Any

from publisher.api.calls import FileName, call, takes
from publisher.api.records import Fault
from publisher.jobs.publication import Publication
from publisher.settings.book import BookSettings
from publisher.settings.column import ColumnSettings
from publisher.settings.export import ExportSettings
from publisher.settings.preflight import PreflightSettings
from publisher.settings.series import SeriesSettings
from publisher.settings.site import SiteSettings
from publisher.settings.worksheet import WorksheetSettings


@takes(BookSettings)
def book(recipe: FileName | None = None, **options: Any) -> Publication:
    from publisher.jobs.book import write_book

    with call(BookSettings, options, recipe) as settings:
        return write_book(settings)


@takes(ColumnSettings)
def column(**options: Any) -> Publication:
    from publisher.jobs.column import write_column

    with call(ColumnSettings, options) as settings:
        return write_column(settings)


@takes(WorksheetSettings)
def worksheet(**options: Any) -> Publication:
    from publisher.jobs.worksheet import write_worksheet

    with call(WorksheetSettings, options) as settings:
        return write_worksheet(settings)


@takes(SeriesSettings)
def series(recipe: FileName, **options: Any) -> list[Publication]:
    """One for each issue made: none if `date` has no issue."""
    from publisher.jobs.series.write import write_series

    with call(SeriesSettings, options, recipe) as settings:
        return [made.publication for made in write_series(settings)]


@takes(ExportSettings)
def export(file: FileName, **options: Any) -> Publication:
    """`pages` counts the pictures."""
    from publisher.jobs.export import write_export

    with call(ExportSettings, options | {"file": file}) as settings:
        return write_export(settings)


@takes(SiteSettings)
def site(**options: Any) -> Path:
    """Returns the path of index.html."""
    from publisher.jobs.site import write_site

    with call(SiteSettings, options) as settings:
        return write_site(settings)


@takes(PreflightSettings)
def preflight(file: FileName, printer: str, **options: Any) -> list[Fault]:
    """Empty if the PDF passes."""
    from publisher.jobs.preflight import preflight_file

    with call(PreflightSettings, options | {"file": file, "printer": printer}) as settings:
        return [Fault(fault.rule, fault.pages, fault.text) for fault in preflight_file(settings)]
