"""An issue's files for every client. They are made in memory, before the ledger fixes it."""

from pathlib import Path
from typing import NamedTuple

from publisher.batch.issue import History, Issue
from publisher.document.model import Document
from publisher.editions.series.client import ClientEditions, IssueContent
from publisher.editions.series.email import DPI
from publisher.errors import BitpressError, warn, warnings_to
from publisher.jobs.column import strip_files
from publisher.jobs.earlier import MANIFEST
from publisher.jobs.export import export_files
from publisher.jobs.publication import OUTPUT, file_name
from publisher.messages import Message
from publisher.settings.series import SeriesSettings
from publisher.writing.pdf import to_pdf
from publisher.writing.png import to_png
from publisher.writing.runs import measure

Files = dict[Path, bytes]


class Printout(NamedTuple):
    """One client's files of an issue, or its site. Their paths all start with `name`."""

    client: str
    name: Path
    files: Files
    pages: int = 0  # of the issue's PDF


class IssuePrinter:
    def __init__(self, series: SeriesSettings) -> None:
        self._folder = series.output or OUTPUT / file_name(series.recipe.stem, "series")
        self.clients = [ClientEditions(each, measure) for each in series.per_client()]

    def issue(self, issue: Issue, history: History) -> list[Printout]:
        printouts, earlier = [], list(map(history.issue, issue.answers))
        for client in self.clients:
            warnings: list[Message] = []
            try:
                with warnings_to(warnings.append):
                    printouts.append(self._printout(client, client.content(issue, earlier)))
            except BitpressError as error:
                raise BitpressError(f"{client.place(issue)}: ", error, field=error.field) from error
            for text in warnings:
                warn(f"{client.name}: " if client.name else "", text)
        return printouts

    def sites(self, history: History) -> list[Printout]:
        folders = {c: self._folder / c.name / "site" for c in self.clients}
        return [
            Printout(client.name, folder, {folder / "index.html": client.site(history.written())})
            for client, folder in folders.items()
            if "site" in client.series.editions
        ]

    def outdated(self, issue: Issue) -> list[str]:
        """The keys that the recipe has changed since the issue was fixed, for any client."""
        return list({key: None for client in self.clients for key in client.outdated(issue)})

    def _printout(self, client: ClientEditions, content: IssueContent) -> Printout:
        editions, files, pages = client.series.editions, Files(), 0
        folder = self._folder / client.name / str(content.issue.period.first)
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
        # A manifest holds every solution, so only the publisher's own PDF has one.
        allowed = None if client.name else folder.with_suffix(MANIFEST)
        files = {p: c for p, c in files.items() if p == allowed or not p.name.endswith(MANIFEST)}
        return Printout(client.name, folder, files, pages)
