"""An issue's dates, headings and rules, in its language."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from babel import UnknownLocaleError
from babel.dates import format_date

from publisher.batch.issue import Listing, Period
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.language.sentences import rule_keys


class RuleSet(NamedTuple):
    """The task and its rules. `puzzles` says which they are for, if not for all."""

    puzzles: str
    task: str
    rules: list[str]


def dateline(period: Period, words: Words) -> str:
    if period.first == period.last:
        return _dated(period.first, "full", words)
    return words("series.week", date=_dated(period.first, "long", words, capital=False))


def heading(listing: Listing, words: Words) -> str:
    weekday = _dated(listing.day, "EEEE", words) if listing.day else None
    return " · ".join(filter(None, (weekday, listing.heading)))


def rule_sets(listings: Sequence[Listing], words: Words) -> list[RuleSet]:
    numbers = defaultdict(list)
    for number, puzzle, _, _, symbols, _ in listings:
        numbers[symbols, rule_keys(puzzle.width, puzzle.height, puzzle.rules)].append(number)
    sets = []
    for (symbols, keys), held in numbers.items():
        say, table = words.with_symbols(symbols), "rules" if len(numbers) == 1 else "short_rules"
        which = words("series.puzzles", count=len(held), numbers=words.series(_runs(held)))
        task, *rules = (say(f"{table}.{key}") for key in ("task", *keys))
        sets.append(RuleSet(which if len(numbers) > 1 else "", task, rules))
    return sets


def _runs(numbers: list[int]) -> list[str]:
    """Such as 1–4 and 7."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
    return [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _dated(day: date, form: str, words: Words, capital: bool = True) -> str:
    locale = words("series.locale")
    try:
        text = " ".join(format_date(day, form, locale.replace("-", "_")).split())
    except (UnknownLocaleError, ValueError) as error:
        raise BitpressError(
            f"The {words.lang} catalogue gives series.locale as {locale!r}. Use one such as en_US."
        ) from error
    return text[0].upper() + text[1:] if capital else text
