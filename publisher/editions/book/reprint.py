"""The puzzles of an earlier printing, from its manifest, back in the recipe's sections."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from publisher.editions.selection import NumberedPuzzle, suits
from publisher.errors import BitpressError, warn
from publisher.logic.puzzle import Puzzle
from publisher.messages import Option
from publisher.reading.files.source import read_bytes
from publisher.settings.book import BookSection


class _Printed(NamedTuple):
    """`section` counts from 1. Manifests of release 1.0.0 have none."""

    page: int
    number: int
    section: int | None
    day: date | None
    puzzle: Puzzle


def reprinted(
    manifest: Path, sections: Sequence[BookSection]
) -> tuple[list[list[NumberedPuzzle]], int | None]:
    """Each section's puzzles, and the seed that they came from."""
    printed, seed = _read(manifest)
    if len(sections) == 1 and not sections[0].heading:  # as with no recipe at all
        parted = [printed]
    elif all(each.section for each in printed):
        numbers = sorted({each.section or 0 for each in printed})
        parted = [[each for each in printed if each.section == n] for n in numbers]
    else:
        parted = _by_counts(printed, sections) or _by_kinds(printed, sections)
    if len(parted) != len(sections):
        raise BitpressError(
            f"The sections of {manifest} are not those of the recipe. Give the recipe the sections "
            "that the book had, or use ",
            Option("from"),
            " to set its puzzles in new ones.",
            field="reprint",
        )
    chosen = []
    for section, part in zip(sections, parted, strict=True):
        if section.heading and not all(suits(each.puzzle, section) for each in part):
            warn(
                f"The section {section.heading!r} now asks for another size or level, but a "
                "reprint keeps its puzzles. See that its heading still suits them."
            )
        chosen.append([NumberedPuzzle(p.number, p.puzzle, section.symbols, p.day) for p in part])
    return chosen, seed


def _read(path: Path) -> tuple[list[_Printed], int | None]:
    """The puzzles are checked like those of any file."""
    from publisher.checking.accept import printable_puzzles

    try:
        manifest = json.loads(read_bytes(path))
        places = [
            (
                int(record["puzzle"]["page"]),
                int(record["number"]),
                int(record["section"]) if "section" in record else None,
                date.fromisoformat(record["date"]) if "date" in record else None,
            )
            for record in manifest["puzzles"]
        ]
        seed = int(manifest["seed"]) if "seed" in manifest else None
        puzzles = (each.puzzle for each in printable_puzzles(path))
        printed = [_Printed(*place, each) for place, each in zip(places, puzzles, strict=True)]
    except (ValueError, KeyError, TypeError) as error:
        raise BitpressError(
            f"{path} is not a book's manifest. Give ",
            Option("reprint"),
            " the NAME.manifest.json that was written beside the book.",
        ) from error
    if len({each.number for each in printed}) < len(printed):
        raise BitpressError(
            f"{path} gives two puzzles one number. Use ", Option("from"), " to number them anew."
        )
    return sorted(printed, key=lambda each: each.number), seed


def _by_counts(printed: list[_Printed], sections: Sequence[BookSection]) -> list[list[_Printed]]:
    """Empty unless the recipe's counts, sizes and levels are still those of the manifest."""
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
    """A section ends where its kind does, or at an opening page before the next section's kind."""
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
