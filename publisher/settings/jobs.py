"""The jobs that can share keys through `extends`."""

from publisher.settings.book import BookSettings
from publisher.settings.column import ColumnSettings
from publisher.settings.export import ExportSettings
from publisher.settings.model import offered
from publisher.settings.series import SeriesSettings
from publisher.settings.site import SiteSettings
from publisher.settings.worksheet import WorksheetSettings

JOBS = (
    BookSettings,
    SeriesSettings,
    ColumnSettings,
    WorksheetSettings,
    ExportSettings,
    SiteSettings,
)


def keys_of_all_jobs() -> set[str]:
    return {field.key for model in JOBS for field in offered(model, "key")}
