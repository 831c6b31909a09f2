"""What a manifest keeps about a class set, so that sheets can be added or printed again."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from publisher.batch.stream import digest
from publisher.editions.worksheet.codes import CodedHand, codes_for
from publisher.editions.worksheet.course import Week
from publisher.editions.worksheet.fairness import Hand
from publisher.editions.worksheet.sheets import PupilSheet
from publisher.errors import BitpressError
from publisher.logic.grid import Grid
from publisher.logic.levels import KINDS
from publisher.logic.puzzle import Puzzle
from publisher.logic.rules import StatedRules
from publisher.logic.solver import as_puzzle, decide
from publisher.logic.spec import parse_id
from publisher.reading.rosters.pupils import Pupil
from publisher.settings.load import read_settings
from publisher.settings.worksheet import WorksheetSettings

VERSION = 1
FEWEST_CHECKED = 5  # pupils; the checksum of a shorter list could confirm a guess at a name
MOST_INSERTED = 2  # late pupils who are looked for in the middle of a list

_LOOK = ("title", "paper", "lang", "symbols", "practise", "same", "two_sided", "play_url")
_WORK = ("size", "level", "rule3", "odd", "symmetry", "min_givens", "per_page")


@dataclass(frozen=True)
class EarlierSet:
    """`id` is shared by a set and its late sheets. `checksum` is that of its list of names."""

    id: str
    sheets: list[CodedHand]
    options: Mapping[str, Any]
    week: Week | None = None
    checksum: str | None = None

    def applied_to(self, settings: WorksheetSettings) -> WorksheetSettings:
        """The set's own options, where the teacher gives no others."""
        stated = settings.stated | settings.work.stated
        if settings.reprint:
            stated -= {"per_page"}
        wanted = (*_LOOK, "per_page") if settings.reprint or settings.work.source else _LOOK + _WORK
        options = {k: v for k, v in self.options.items() if k in wanted and k not in stated}
        earlier = read_settings(WorksheetSettings, None, options)
        kept = {key: getattr(earlier.work, key) for key in _WORK if key in options}
        work = replace(settings.work, **kept, stated=settings.work.stated | set(kept))
        look = {key: getattr(earlier, key) for key in _LOOK if key in options}
        return replace(settings, **look, sections=[work])

    def newcomers(self, pupils: Sequence[Pupil]) -> list[Pupil] | None:
        """If these are the set's own pupils in their order and some more: those others."""
        extra = len(pupils) - len(self.sheets)
        if self.checksum is None or extra < 0:
            return None
        choices = [tuple(range(len(self.sheets), len(pupils)))]
        if extra <= MOST_INSERTED and len(pupils) <= 100:
            choices += combinations(range(len(pupils)), extra)
        for late in choices:
            if (
                checksum_of([p.name for n, p in enumerate(pupils) if n not in late])
                == self.checksum
            ):
                return [pupils[n] for n in late]
        return None


def record_of(
    sheets: Sequence[PupilSheet],
    settings: WorksheetSettings,
    resolved: Mapping[str, Any],
    week: Week | None,
    earlier: EarlierSet | None,
    checksum: str | None,
) -> dict[str, Any]:
    """The manifest's `class_set`. `resolved` are options that were worked out and not given."""
    hands = [[entry.puzzle for entry in sheet.entries] for sheet in sheets]
    options = {key: getattr(settings, key) for key in _LOOK if getattr(settings, key)}
    if settings.work.source or settings.reprint:
        options |= _work_seen_in(hands)
    else:
        options |= {
            key: getattr(settings.work, key) for key in _WORK if key in settings.work.stated
        }
    return {
        "version": VERSION,
        "id": earlier.id if earlier else _id_of(hands),
        "options": options | dict(resolved),
        "week": week and week._asdict(),
        "checksum": checksum,
        "sheets": [{"code": s.code, "puzzles": [e.number for e in s.entries]} for s in sheets],
    }


def earlier_set(manifest: Any) -> EarlierSet:
    """From a manifest's JSON. Every puzzle in it is checked again."""
    try:
        entries = {entry["number"]: entry for entry in manifest["puzzles"]}
        puzzles = {number: _checked(entry) for number, entry in entries.items()}
        if (record := manifest.get("class_set")) is None:
            return _by_pages(entries, puzzles)
        if record["version"] > VERSION:
            raise BitpressError("It comes from a later Bitpress. Upgrade to use it.")
        sheets = [
            CodedHand(str(sheet["code"]), [puzzles[number] for number in sheet["puzzles"]])
            for sheet in record["sheets"]
        ]
        week = Week(**record["week"]) if record["week"] else None
        if not (sheets and all(hand for _, hand in sheets)) or (week and week.step not in KINDS):
            raise ValueError
        return EarlierSet(record["id"], sheets, dict(record["options"]), week, record["checksum"])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BitpressError(
            "It is not the manifest of a class set. Give the file NAME.manifest.json that was "
            "written beside the worksheets."
        ) from error


def _checked(entry: Mapping[str, Any]) -> Puzzle:
    grid, rules = Grid.from_rows(entry["rows"]), StatedRules.from_record(entry).resolved()
    decision = decide(grid, rules)
    if decision.verdict != "unique" or decision.solutions[0].rows != entry["solution"]:
        raise BitpressError(
            f"Its puzzle {entry['number']} was changed after it was printed. Restore the file."
        )
    return as_puzzle(grid, rules, decision, entry["id"])


def _by_pages(entries: Mapping[int, Any], puzzles: Mapping[int, Puzzle]) -> EarlierSet:
    """A manifest without `class_set` shows a sheet's puzzles by their page."""
    pages: dict[int, Hand] = defaultdict(list)
    for number, entry in entries.items():
        pages[entry["puzzle"]["page"]].append(puzzles[number])
    hands = [pages[page] for page in sorted(pages)]
    # Of two sheets that asked for one code, the first dealt got it. Sheets without names were then
    # sorted by code, which may have put the other in front.
    codes, backwards = list(codes_for(hands)), list(codes_for(hands[::-1]))[::-1]
    if backwards == sorted(backwards):
        codes = backwards
    return EarlierSet(_id_of(hands), list(map(CodedHand, codes, hands)), _work_seen_in(hands))


def _work_seen_in(hands: list[Hand]) -> dict[str, Any]:
    """The options that give the commonest kind of sheet."""
    kinds = Counter(tuple((p.grid.size, p.level) for p in hand) for hand in hands)
    sizes, levels = zip(*kinds.most_common(1)[0][0], strict=True)
    model = hands[0][0]
    spec = parse_id(model.id)[0] if model.id else None
    return {
        "size": list(dict.fromkeys(sizes)),
        "level": list(dict.fromkeys("expert" if level == "search" else level for level in levels)),
        "rule3": model.rule3,
        "odd": "either" if any(p.odd == "either" for hand in hands for p in hand) else "extra-one",
        "min_givens": spec.min_givens if spec else 0,
        "symmetry": spec.symmetry if spec else "none",
        "per_page": next((n for n in (1, 2, 4) if n >= max(map(len, hands))), 6),
    }


def _id_of(hands: list[Hand]) -> str:
    return f"{digest('/'.join(puzzle.grid.cells for hand in hands for puzzle in hand)):016x}"


def checksum_of(names: list[str]) -> str | None:
    if sum(map(bool, names)) < FEWEST_CHECKED:
        return None
    return f"{digest('/'.join(names)) % 16**8:08x}"
