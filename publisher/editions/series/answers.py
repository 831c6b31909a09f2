"""Which issue prints which answers. Only issues that were written count, since only they appear.

Monday written, Tuesday missed        Wednesday answers Monday.
Friday written ahead, then Thursday   Friday is written again, and now answers Thursday.
Tuesday written late, on Wednesday    Wednesday stays. Thursday answers both.
"""

from dataclasses import replace
from datetime import timedelta

from publisher.batch.issue import History, Issue
from publisher.settings.series import SeriesSettings


def as_due(series: SeriesSettings, history: History, issue: Issue) -> Issue:
    """The issue with the answers and notes that it gets if it is written now.

    It takes over the notes of the days since the last written issue.
    One that has appeared keeps its answers, and its notes if the recipe has dropped them.
    """
    written = history.written()
    earlier = [each for each in written if each.number < issue.number]
    since = earlier[-1].period.last + timedelta(1) if earlier else issue.period.first
    notes = series.notes_in(issue.period._replace(first=since))
    if history.has_appeared(issue):
        own = series.notes_in(issue.period)
        carried = tuple(note for note in issue.notes if note.day < issue.period.first)
        return replace(issue, notes=(*carried, *own) if own else issue.notes)
    settled = [*earlier, *filter(history.has_appeared, written)]
    answered = {number for each in settled for number in each.answers}
    owed = {each.number for each in earlier if each.answers_later} - answered
    answers = sorted(owed | {each.number for each in earlier[-1:]})
    return replace(issue, is_written=True, answers=tuple(answers), notes=notes)


def shown(series: SeriesSettings, history: History, issue: Issue) -> list[int]:
    """The numbers of the earlier issues whose answers stand in any of this one's files."""
    in_strips = any(c.previous_answer and "strips" in c.editions for c in series.per_client())
    return [n for n in issue.answers if in_strips or issue.carries_answers_of(history.issue(n))]


def is_outdated(series: SeriesSettings, history: History, issue: Issue) -> bool:
    """Whether a written issue must be written again."""
    if issue.is_stale or history.has_appeared(issue):
        return issue.is_stale
    due = as_due(series, history, issue)
    return due.notes != issue.notes or shown(series, history, due) != shown(series, history, issue)
