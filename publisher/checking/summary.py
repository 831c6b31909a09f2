"""How many puzzles of a run were sound, faulty or not judged."""

from collections import Counter
from dataclasses import dataclass, field

from publisher.checking.finding import WELL, Finding
from publisher.checking.phrases import Voice, phrase
from publisher.reading.pieces import Skipped

_OUTCOMES = ("sound", "unique", "multiple", "none", "undecided", "unreadable")


@dataclass
class Summary:
    outcomes: Counter[str] = field(default_factory=Counter)
    skipped: Counter[Skipped] = field(default_factory=Counter)
    files_refused: int = 0
    status: int = WELL

    def add(self, finding: Finding) -> None:
        self.status = max(self.status, status := finding.status)
        if finding.place is None:
            self.files_refused += 1
        else:
            self.outcomes["sound" if status == WELL else finding.verdict] += 1

    def sentences(self, voice: Voice) -> list[str]:
        counts = [phrase(f"summary.{k}", count=n) for k in _OUTCOMES if (n := self.outcomes[k])]
        skipped = [phrase(f"skipped.{kind.name}", count=n) for kind, n in self.skipped.items()]
        told = []
        if counts:
            parts = ", ".join(map(voice.say, counts))
            told.append(phrase("summary.puzzles", count=self.outcomes.total(), parts=parts))
        if self.files_refused:
            told.append(phrase("summary.files", count=self.files_refused))
        if skipped:
            told.append(phrase("summary.skipped", parts="; ".join(map(voice.say, skipped))))
        return list(map(voice.say, told))
