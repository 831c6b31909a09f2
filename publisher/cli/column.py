from publisher.cli.job import job
from publisher.cli.progress import announce, tracked
from publisher.settings.column import ColumnSettings


@job(
    ColumnSettings,
    "bitpress column --width 92mm --size 10 --level hard --count 6",
    "bitpress column --strip --previous-answer --count 7 --first-number 120",
)
def command(column: ColumnSettings) -> None:
    from publisher.jobs.column import write_column

    announce(write_column(column, tracked), column.seed is not None)
