"""A series' other business: its status, its inbox, the record to pay from, and readers' letters."""

from pathlib import Path

from publisher.editions.series.submissions import QueueEntry
from publisher.jobs.publication import file_name
from publisher.jobs.series.archive import find_puzzle, list_issues, reply
from publisher.jobs.series.status import status
from publisher.progress import Progress
from publisher.studio import tasks
from publisher.studio.answers import Json, worded
from publisher.studio.manuscript import begin_manuscript
from publisher.studio.series import in_brief, series_of
from publisher.studio.transfers import download
from publisher.studio.work import StudioWork, work_action


@work_action("/series/status")
def show_status(work: StudioWork) -> Json:
    now = status(series_of(work))
    queues = [
        {
            "heading": queue.heading,
            "waiting": list(map(_submission, queue.waiting)),
            "passedOver": list(map(_submission, queue.passed_over)),
            "runsOut": queue.runs_out and str(queue.runs_out),
            "fallback": queue.fallback,
        }
        for queue in now.queues
    ]
    return {
        "last": now.last and {"number": now.last.number, "first": str(now.last.period.first)},
        "next": now.due and in_brief(now.due),
        "missed": [str(issue.period.first) for issue in now.missed],
        "holidays": [[str(days.first), str(days.last)] for days in now.holidays],
        "notes": [{"day": str(n.day), "text": n.text, "prints": prints} for n, prints in now.notes],
        "queues": queues,
    }


def _submission(sent: QueueEntry) -> Json:
    return {
        "key": sent.key,
        "name": sent.name or sent.where.partition(", ")[2] or Path(sent.where).name,
        "path": sent.source,
        "file": Path(sent.where.partition(", ")[0]).name,
        "author": sent.author,
        "grid": sent.puzzle and sent.puzzle.grid.record(),
        "level": sent.puzzle and sent.puzzle.level,
        "state": sent.state,
        "reason": "Rejected" if sent.state == "rejected" else worded(sent.reason, "series"),
    }


@work_action("/series/check")
def check_submissions(work: StudioWork, path: str) -> Json:
    """Opens one of the inbox's files or folders as a manuscript."""
    return begin_manuscript(work.path.parent / path, Path(path).name)


@work_action("/series/list")
def download_list(work: StudioWork, since: str | None, until: str | None) -> Json:
    listed = list_issues(series_of(work, list=True, since=since, until=until), "csv")
    return download({f"{file_name(work.title, 'series')}.csv": listed.encode("utf-8-sig")}, "")


@work_action("/series/lookup")
def look_up(work: StudioWork, number: int) -> Json:
    issue, listing = find_puzzle(series_of(work), number)
    return {"issue": issue.number, "day": str(issue.day_of(listing))} | listing.puzzle.record()


@work_action("/series/reply")
def answer_reader(work: StudioWork, number: int, path: str) -> Json:
    name = f"reply-about-puzzle-{number}.pdf"
    series = series_of(work, lookup=number, reader=path, report=work.output / name)

    def job(progress: Progress) -> Json:
        letter = reply(series)
        return download({name: letter.pdf}, "") | {"told": letter.told}

    return tasks.start(work, job)
