"""What preflight finds."""

from collections.abc import Iterable
from dataclasses import dataclass

from publisher.groups import consecutive


@dataclass(frozen=True)
class PrintFault:
    """One broken requirement. `pages` is empty if it concerns the whole file."""

    rule: str
    text: str
    pages: tuple[int, ...] = ()

    def __str__(self) -> str:
        if not self.pages:
            return self.text
        runs = consecutive(self.pages)
        listed = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
        where = ", ".join(listed[:8])
        if listed[8:]:
            where += f" and more, {len(self.pages)} in all"
        return f"{'Pages' if self.pages[1:] else 'Page'} {where}: {self.text}"


def gathered(faults: Iterable[PrintFault]) -> list[PrintFault]:
    """Equal faults on several pages become one that lists those pages."""
    pages: dict[tuple[str, str], list[int]] = {}
    for fault in faults:
        pages.setdefault((fault.rule, fault.text), []).extend(fault.pages)
    return [PrintFault(rule, text, tuple(numbers)) for (rule, text), numbers in pages.items()]
