"""An issue's files for every client. They are made in memory, before the ledger fixes it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import Issue
from publisher.document.model import Document
from publisher.editions.series.client import ClientEditions
from publisher.editions.series.email import DPI
from publisher.errors import BitpressError, warn, warnings_to
from publisher.jobs.column import strip_files
from publisher.jobs.export import export_files
from publisher.jobs.publication import OUTPUT, file_name
from publisher.settings.series import SeriesSettings
from publisher.writing.pdf import to_pdf
from publisher.writing.png import to_png
from publisher.writing.runs import measure

Files = dict[Path, bytes]


class Printout(NamedTuple):
    """Some of one client's files. `pages` are those of the issue's PDF."""

    client: str
    files: Files
    pages: int = 0
    is_site: bool = False


class IssuePrinter:
    def __init__(self, series: SeriesSettings) -> None:
        self._folder = series.output or OUTPUT / file_name(series.recipe.stem, "series")
        self.clients = [ClientEditions(each, measure) for each in series.per_client()]

    def issue(self, issue: Issue, previous: Issue | None) -> list[Printout]:
        printouts = []
        for client in self.clients:
            warnings: list[str] = []
            try:
                with warnings_to(warnings.append):
                    printouts.append(self._printout(client, issue, previous))
            except BitpressError as error:
                place = client.place(issue)
                raise BitpressError(f"{place}: {error}", field=error.field) from error
            for text in warnings:
                warn(f"{client.name}: {text}" if client.name else text)
        return printouts

    def sites(self, issues: Sequence[Issue]) -> list[Printout]:
        return [
            Printout(c.name, {self._folder / c.name / "site/index.html": c.site(issues)}, 0, True)
            for c in self.clients
            if "site" in c.series.editions
        ]

    def _printout(self, client: ClientEditions, issue: Issue, previous: Issue | None) -> Printout:
        editions, content = client.series.editions, client.content(issue, previous)
        folder = self._folder / client.name / str(issue.period.first)
        files, pages = Files(), 0
        if "issue" in editions:
            proofed = to_pdf(client.pages(content))
            files, pages = proofed.files(folder.with_suffix(".pdf")), proofed.pages
        if "strips" in editions:
            files |= strip_files(client.strips(content), folder / "strips")
        if "pictures" in editions:
            files |= export_files(client.pictures(content), folder / "pictures", client.series.dpi)
        if "email" in editions:
            email = client.email(content)
            pictures = {
                name: to_png(Document([picture], email.style, expected=[picture]), DPI)[0]
                for name, picture in email.pictures.items()
            }
            files |= {folder / "email" / name: held for name, held in email.files(pictures).items()}
        if client.name:  # a manifest holds the solution of every puzzle in its PDF
            files = {p: held for p, held in files.items() if not p.name.endswith(".manifest.json")}
        return Printout(client.name, files, pages)
