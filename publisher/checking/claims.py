"""The level that an author claims, on our scale or on another publisher's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from publisher.errors import BitpressError
from publisher.logic.levels import GENERATED, LEVELS, Level
from publisher.messages import Option

# "Very hard" is not our "hard", and "medium-hard" is neither.
_QUALIFIER = re.compile(
    r"\b(?:very|extra|super|ultra|really|quite|rather|fairly|too|not|so|semi|sehr|zeer|très|muy)\W$"
)


class Claim(NamedTuple):
    word: str
    levels: tuple[Level, ...]  # any of which makes it true


class Scale(NamedTuple):
    """The words that are judged, longest first."""

    claims: tuple[Claim, ...]

    @classmethod
    def parse(cls, text: str | None) -> "Scale":
        """From "off", or "medium=easy,very hard=medium/hard". Our words stay unless remapped."""
        if text and text.strip().lower() in ("off", "none", "ignore"):
            return cls(())
        meanings: dict[str, tuple[Level, ...]] = {level: (level,) for level in GENERATED}
        for item in filter(str.strip, (text or "").lower().split(",")):
            theirs, _, ours = item.partition("=")
            names = [name.strip() for name in re.split("[/|+]", ours)]
            if not _plain(theirs) or not set(names) <= set(LEVELS):
                raise BitpressError(
                    Option("levels"),
                    f" cannot use {item.strip()!r}. Write off, or their word = our level "
                    f'({", ".join(LEVELS)}), as in "medium=easy,very hard=medium/hard".',
                )
            meanings[_plain(theirs)] = tuple(level for level in LEVELS if level in names)
        return cls(tuple(Claim(w, meanings[w]) for w in sorted(meanings, key=len, reverse=True)))

    def claim_in(self, labels: Sequence[str]) -> Claim | None:
        """The claim in the first label that mentions a level. None if that label names two."""
        for label in labels:
            if found := _claims_in(self, label[:200]):
                return found[0] if len(found) == 1 else None
        return None


def _plain(text: str) -> str:
    return " ".join(re.split(r"[\s_-]+", text.lower())).strip()


@lru_cache(maxsize=256)
def _claims_in(scale: Scale, label: str) -> list[Claim | None]:
    text, found = _plain(label), list[Claim | None]()
    for claim in scale.claims:
        if claim.word in text and (
            at := re.search(rf"(?<!\w){re.escape(claim.word)}(?![\w+])", text)
        ):
            found.append(None if _QUALIFIER.search(text[: at.start()]) else claim)
            text = text.replace(claim.word, "")
    return found
