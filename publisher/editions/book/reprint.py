"""The puzzles of an earlier printing, from its manifest, back in the recipe's sections."""

from collections.abc import Sequence
from datetime import date
from itertools import count, islice
from typing import NamedTuple

from publisher.editions.book.record import BookRecord, not_a_manifest
from publisher.editions.selection import NumberedPuzzle, suits
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.settings.book import BookSection


class _Printed(NamedTuple):
    """`section` counts from 1. Manifests of release 1.0.0 have none."""

    page: int
    number: int
    section: int | None
    day: date | None
    puzzle: Puzzle


def reprinted(record: BookRecord, sections: Sequence[BookSection]) -> list[list[NumberedPuzzle]]:
    """Each section's puzzles. They keep their numbers, unless sections have moved or gone."""
    printed = _printed(record)
    parted = _parted(printed, record, sections)
    if len(parted) != len(sections):
        raise BitpressError(
            f"The sections of {record.path} are not those of the recipe. Give the recipe the "
            "sections that the book had, or use ",
            Option("from"),
            " to set its puzzles in new ones.",
            field="reprint",
        )
    kept = [each for part in parted for each in part]
    if kept != printed and not any(each.day for each in kept):
        numbers = count(printed[0].number)
        parted = [[each._replace(number=next(numbers)) for each in part] for part in parted]
    chosen = []
    for section, part in zip(sections, parted, strict=True):
        if section.heading and not all(suits(each.puzzle, section) for each in part):
            warn(
                f"The section {section.heading!r} now asks for another size or level, but a "
                "reprint keeps its puzzles. See that its heading still suits them."
            )
        chosen.append([NumberedPuzzle(p.number, p.puzzle, section.symbols, p.day) for p in part])
    return chosen


def _printed(record: BookRecord) -> list[_Printed]:
    """By number. The puzzles are checked like those of any file."""
    from publisher.checking.accept import printable_puzzles

    try:
        printed = [
            _Printed(
                int(entry["puzzle"]["page"]),
                entry["number"],
                int(entry["section"]) if "section" in entry else None,
                date.fromisoformat(entry["date"]) if "date" in entry else None,
                read.puzzle,
            )
            for entry, read in zip(record.entries, printable_puzzles(record.path), strict=True)
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise not_a_manifest(record.path) from error
    if len({each.number for each in printed}) < len(printed):
        text = f"{record.path} gives two puzzles one number. Use "
        raise BitpressError(text, Option("from"), " to number them anew.")
    return sorted(printed, key=lambda each: each.number)


def _parted(
    printed: list[_Printed], record: BookRecord, sections: Sequence[BookSection]
) -> list[list[_Printed]]:
    if len(sections) == 1 and not sections[0].heading:  # as with no recipe at all
        return [printed]
    if not all(each.section for each in printed):
        return _by_counts(printed, sections) or _by_kinds(printed, sections)
    numbers = sorted({each.section or 0 for each in printed})
    parts = [[each for each in printed if each.section == number] for number in numbers]
    return _matched(parts, record.headings or [], sections)


def _matched(
    parts: list[list[_Printed]], headings: list[str | None], sections: Sequence[BookSection]
) -> list[list[_Printed]]:
    """A section finds its part by its heading, then by size and level, and last by its place."""
    heading_of = dict(enumerate(headings))

    def same_heading(place: int, section: BookSection) -> bool:
        return bool(section.heading) and heading_of.get(place) == section.heading

    def same_kind(place: int, section: BookSection) -> bool:
        return all(suits(each.puzzle, section) for each in parts[place])

    def left_over(place: int, section: BookSection) -> bool:
        return len(parts) == len(sections)

    found: dict[int, int] = {}
    for matches in (same_heading, same_kind, left_over):
        for index, section in enumerate(sections):
            free = (place for place in range(len(parts)) if place not in found.values())
            place = next((place for place in free if matches(place, section)), None)
            if index not in found and place is not None:
                found[index] = place
    return [parts[found[index]] for index in sorted(found)]


def _by_counts(printed: list[_Printed], sections: Sequence[BookSection]) -> list[list[_Printed]]:
    """For a manifest without sections. Empty unless the recipe's counts and kinds still fit it."""
    counts = [(section.count or 0) * (len(section.specs()) or 1) for section in sections]
    if counts.count(0) == 1:  # one section took all of its file
        counts[counts.index(0)] = max(0, len(printed) - sum(counts))
    if not all(counts) or sum(counts) != len(printed):
        return []
    rest = iter(printed)
    parted = [list(islice(rest, count)) for count in counts]
    pairs = zip(sections, parted, strict=True)
    return parted if all(suits(p.puzzle, section) for section, part in pairs for p in part) else []


def _by_kinds(printed: list[_Printed], sections: Sequence[BookSection]) -> list[list[_Printed]]:
    """For a manifest without sections. A new one starts where the size or level stops suiting,
    or after a page without puzzles, which was its opener.
    """
    parted: list[list[_Printed]] = []
    for before, each in zip([None, *printed], printed, strict=False):
        current, following = sections[len(parted) - 1], sections[len(parted) : len(parted) + 1]
        stays = before is not None and suits(each.puzzle, current)
        opens = before is not None and each.page > before.page + 1
        if following and suits(each.puzzle, following[0]) and (opens or not stays):
            parted.append([])
        elif not stays:
            return []
        parted[-1].append(each)
    return parted
