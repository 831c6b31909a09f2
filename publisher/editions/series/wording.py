"""An issue's dates, headings and rules, in its language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from babel import UnknownLocaleError
from babel.dates import format_date

from publisher.batch.issue import Issue, Listing, Period
from publisher.errors import BitpressError
from publisher.groups import consecutive
from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys
from publisher.logic.puzzle import Puzzle


class RuleSet(NamedTuple):
    """The task and its rules. `puzzles` says which they are for, if not for all."""

    puzzles: str
    task: str
    rules: list[str]


def dateline(period: Period, words: Words) -> str:
    if period.unit == "day":
        return _dated(period.first, "full", words)
    if period.unit == "month":
        return _dated(period.first, words("series.month"), words)
    return words("series.week", date=long_date(period.first, words))


def long_date(day: date, words: Words) -> str:
    """Such as 4 January 2027."""
    return _dated(day, "long", words, capital=False)


def answers_heading(answered: Issue, issue: Issue, words: Words) -> str:
    """The heading that `issue` prints over the answers to `answered`."""
    if answered.number == issue.number:
        return words("puzzle.answers")
    return words("series.answers_to", number=answered.number)


def heading(issue: Issue, listing: Listing, words: Words) -> str:
    """A month has several of each weekday, so there the day's number follows its name."""
    form = words("series.day_in_month") if issue.period.unit == "month" else "EEEE"
    day = _dated(listing.day, form, words) if listing.day else None
    return " · ".join(filter(None, (day, listing.heading)))


def byline(puzzle: Puzzle, words: Words) -> str:
    return words("pages.byline", author=" ".join(puzzle.author.split())) if puzzle.author else ""


def masthead(issue: Issue, words: Words) -> dict[str, Any]:
    """What the templates of an issue's pages and of its email both get."""
    return {
        "title": issue.style.title or words("puzzle.plural"),
        "subtitle": issue.style.subtitle,
        "number": words("series.issue", number=issue.number),
        "date": dateline(issue.period, words),
        "notes": [note.text for note in issue.notes],
        "rule_sets": rule_sets(issue.listings, words),
    }


def rule_sets(listings: Sequence[Listing], words: Words) -> list[RuleSet]:
    numbers = defaultdict(list)
    for listing in listings:
        puzzle = listing.puzzle
        keys = rule_keys(puzzle.width, puzzle.height, puzzle.rules, bool(puzzle.signs))
        numbers[listing.symbols, keys].append(listing.number)
    sets = []
    for (symbols, keys), held in numbers.items():
        say, table = words.with_symbols(symbols), "rules" if len(numbers) == 1 else "short_rules"
        which = words("series.puzzles", count=len(held), numbers=words.series(as_runs(held)))
        task, *rules = (say(f"{table}.{key}") for key in ("task", *keys))
        sets.append(RuleSet(which if len(numbers) > 1 else "", task, rules))
    return sets


def as_runs(numbers: Iterable[int]) -> list[str]:
    """Such as 1–4 and 7."""
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in consecutive(numbers)]


def _dated(day: date, form: str, words: Words, capital: bool = True) -> str:
    locale = words("series.locale")
    try:
        text = " ".join(format_date(day, form, locale.replace("-", "_")).split())
    except (UnknownLocaleError, ValueError) as error:
        raise BitpressError(
            f"The {words.lang} catalogue gives series.locale as {locale!r}. Use one such as en_US."
        ) from error
    return text[0].upper() + text[1:] if capital else text
