"""The printing jobs. `options` are those of the command, or its recipe's keys, with underscores.

`--from` is `source`. Each job imports its libraries when it is called.
"""

from datetime import date
from pathlib import Path
from typing import Any, Literal

from publisher.api.puzzles import File
from publisher.api.records import Fault
from publisher.jobs.publication import Publication


def book(recipe: File | None = None, *, output: File | None = None, **options: Any) -> Publication:
    from publisher.jobs.book import write_book
    from publisher.settings.book import read_book

    return write_book(read_book(_path(recipe), options), _path(output))


def column(*, output: File | None = None, **options: Any) -> Publication:
    from publisher.editions.column import write_column
    from publisher.settings.column import ColumnSettings
    from publisher.settings.recipe import read_settings

    return write_column(read_settings(ColumnSettings, None, options), _path(output))


def worksheet(*, output: File | None = None, **options: Any) -> Publication:
    from publisher.jobs.worksheet import write_worksheet
    from publisher.settings.recipe import read_settings
    from publisher.settings.worksheet import WorksheetSettings

    made = write_worksheet(read_settings(WorksheetSettings, None, options), _path(output))
    return Publication(made.files, made.pages, made.puzzles, made.seed)


def series(
    recipe: File,
    *,
    date: date | None = None,
    ahead: int = 0,
    replace: bool = False,
    output: File | None = None,
    **options: Any,
) -> list[Publication]:
    """One for each issue made: none if `date` has no issue."""
    from publisher.jobs.series.write import write_series
    from publisher.settings.series import read_series

    settings = read_series(Path(recipe), options)
    made = write_series(settings, _path(output), date, ahead, "replace" if replace else "reprint")
    return [publication for _, publication in made]


def export(file: File, *, output: File | None = None, **options: Any) -> Publication:
    """`pages` counts the pictures."""
    from publisher.editions.export import write_export
    from publisher.settings.export import read_export

    return write_export(read_export(Path(file), options), _path(output))


def site(
    *,
    output: File | None = None,
    title: str | None = None,
    lang: str = "en",
    seed: int | None = None,
    start: date | None = None,
    symbols: str = "digits",
    layout: File | None = None,
) -> Path:
    """Returns the path of index.html."""
    from publisher.editions.site import OUTPUT, write_site

    return write_site(
        output=_path(output) or OUTPUT,
        title=title,
        lang=lang,
        seed=seed,
        start=start,
        symbols=symbols,
        layout=_path(layout),
    )


def preflight(
    file: File, printer: str, *, trim: str | None = None, stock: Literal["white", "cream"] = "white"
) -> list[Fault]:
    """Empty if the PDF passes."""
    from publisher.jobs.preflight import preflight_file

    faults = preflight_file(Path(file), printer, trim, stock)
    return [Fault(fault.rule, fault.pages, fault.text) for fault in faults]


def _path(file: File | None) -> Path | None:
    return None if file is None else Path(file)
