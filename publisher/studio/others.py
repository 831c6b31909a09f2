"""The screens for a column, for pictures of grids and for a site: a form, a preview, and files."""

import secrets
from collections import OrderedDict

from publisher.document.model import Document
from publisher.jobs.column import plan_column, write_column
from publisher.jobs.export import plan_export, write_export
from publisher.jobs.site import plan_site, write_site
from publisher.progress import Progress
from publisher.settings.column import ColumnSettings
from publisher.settings.export import ExportSettings
from publisher.settings.site import SiteSettings
from publisher.studio import tasks
from publisher.studio.answers import Json
from publisher.studio.made import WHOLE, new_entry, note_made, source_of
from publisher.studio.previews import planning, show_one
from publisher.studio.work import StudioWork, work_action

SITES_KEPT = 4

sites_on_view: OrderedDict[str, bytes] = OrderedDict()  # by a secret id, which is their address


@work_action("/column/preview")
def preview_column(work: StudioWork, view: str) -> Json:
    with planning(work.path) as progress:
        return show_one(plan_column(_column(work), progress).documents, view)


@work_action("/export/preview")
def preview_export(work: StudioWork, view: str) -> Json:
    with planning(work.path):
        export = plan_export(work.settings(ExportSettings))
        pictures = export.pictures().items()
        return show_one({name: Document.of_picture(p, export.style) for name, p in pictures}, view)


@work_action("/site/preview")
def preview_site(work: StudioWork, view: str) -> Json:
    page = plan_site(work.settings(SiteSettings, output=work.output))
    sites_on_view[id := secrets.token_urlsafe(24)] = page
    while len(sites_on_view) > SITES_KEPT:
        sites_on_view.popitem(last=False)
    return {"site": f"/site/{id}"}


@work_action("/other/make")
def make(work: StudioWork) -> Json:
    source = source_of(work)

    def job(progress: Progress) -> Json:
        if work.kind == "column":
            files = write_column(_column(work), progress).files
        elif work.kind == "export":
            files = write_export(work.settings(ExportSettings, output=work.output), progress).files
        else:
            files = (write_site(work.settings(SiteSettings, output=work.output)),)
        note_made(work, WHOLE, new_entry(source, files))
        return {}

    return tasks.start(work, job)


def _column(work: StudioWork) -> ColumnSettings:
    is_strips = work.settings(ColumnSettings).strip
    output = work.output / "strips" if is_strips else work.file(".pdf")
    return work.settings(ColumnSettings, output=output)
