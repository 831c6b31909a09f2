"""How many puzzles of a run were sound or faulty, and what was not judged."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from publisher.checking.finding import WELL, Diagnosis
from publisher.checking.phrases import Voice, phrase
from publisher.reading.pieces import Unjudged

# Kinds of Skipped that hide no puzzle, and so need no warning.
UNREMARKABLE = ("EMPTY", "DIAGRAM", "PRINTED", "PICTURE", "ANSWER")
_OUTCOMES = ("sound", "unique", "doubtful", "multiple", "none", "undecided", "unreadable")


@dataclass
class Summary:
    """`unjudged` holds pairs of a file's name and a thing in it that was not judged."""

    unjudged: list[tuple[str, Unjudged]] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)
    files_refused: int = 0
    status: int = WELL

    @classmethod
    def of(
        cls, findings: Iterable[Diagnosis], unjudged: Iterable[tuple[str, Unjudged]] = ()
    ) -> Self:
        summary = cls(list(unjudged))
        for finding in findings:
            summary.add(finding)
        return summary

    def add(self, finding: Diagnosis) -> None:
        self.status = max(self.status, status := finding.status)
        if finding.place is None:
            self.files_refused += 1
        elif status == WELL:
            self.outcomes["sound"] += 1
        else:
            apart = finding.problem("full-grid", "doubtful")
            self.outcomes[apart.code if apart else finding.verdict] += 1

    def sentences(self, voice: Voice) -> list[str]:
        counts = [phrase(f"summary.{k}", count=n) for k in _OUTCOMES if (n := self.outcomes[k])]
        kinds = Counter(each.kind.name for _, each in self.unjudged)
        full, told = self.outcomes["full-grid"], []
        if counts:
            parts = ", ".join(map(voice.say, counts))
            told.append(phrase("summary.puzzles", count=self.outcomes.total() - full, parts=parts))
        if full:
            told.append(phrase("summary.full", count=full))
        if self.files_refused:
            told.append(phrase("summary.files", count=self.files_refused))
        if kinds:
            skipped = (voice.say(phrase(f"skipped.{kind}", count=n)) for kind, n in kinds.items())
            told.append(
                phrase("summary.skipped", parts=voice.words("check.semicolon").join(skipped))
            )
        return list(map(voice.say, told))


def kind_of(unjudged: Unjudged, voice: Voice) -> str:
    """Such as "hidden sheet"."""
    return voice.words(f"check.skipped.{unjudged.kind.name}", count=1, number="").strip()
