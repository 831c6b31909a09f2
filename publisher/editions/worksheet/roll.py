"""Recognising a class list again, without keeping any name."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from publisher.batch.stream import digest
from publisher.reading.rosters.pupils import Pupil

FEWEST_CHECKED = 5  # pupils; the checksum of a shorter list could confirm a guess at a name
MOST_INSERTED = 2  # late pupils who are looked for in the middle of a list
LONGEST_SEARCHED = 100  # pupils


class Roll(NamedTuple):
    """One checksum of all the names in a list, and the code of each one's sheet."""

    checksum: str | None
    codes: Sequence[str]

    def codes_of(self, pupils: Sequence[Pupil]) -> list[str | None] | None:
        """Each pupil's code, and None for a newcomer. None in all if this is another list."""
        extra = len(pupils) - len(self.codes)
        if self.checksum is None or extra < 0:
            return None
        choices = [tuple(range(len(self.codes), len(pupils)))]
        if extra <= MOST_INSERTED and len(pupils) <= LONGEST_SEARCHED:
            choices += combinations(range(len(pupils)), extra)
        for late in choices:
            if checksum_of([p for n, p in enumerate(pupils) if n not in late]) == self.checksum:
                codes = iter(self.codes)
                return [None if n in late else next(codes) for n in range(len(pupils))]
        return None


def checksum_of(pupils: Sequence[Pupil]) -> str | None:
    names = [pupil.name for pupil in pupils]
    if sum(map(bool, names)) < FEWEST_CHECKED:
        return None
    return f"{digest('/'.join(names)) % 16**8:08x}"
