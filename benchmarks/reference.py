"""Long checks against outside truth. Name `unique`, `signs` or `grids` to run only that one."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import publisher
from publisher.logic.lines import tally
from publisher.logic.rules import Rules

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from oracle import Oracle

FULL_GRIDS = {4: 72, 6: 4140, 8: 4_111_116, 10: 48_183_195_384}  # OEIS A253316
PUZZLES, PUZZLES_WITH_SIGNS = 100_000, 20_000


def kinds() -> list[dict[str, object]]:
    shapes = [(size, "extra-one") for size in ("6", "8", "10", "12", "14", "9", "6x12", "16x8")]
    shapes += [("7", "either"), ("7x10", "either")]
    levels = ("easy", "medium", "hard", "expert")
    plain = [
        {"size": size, "odd": odd, "level": level, "rule3": rule3, "count": 1400}
        for (size, odd), level, rule3 in product(shapes, levels, (True, False))
        if rule3 or level != "hard"
    ]
    special = ({"size": 10, "symmetry": "rotate"}, {"size": 10, "min_givens": 35}, {"size": 20})
    rest = [kind | {"level": level, "count": 165} for kind in special for level in levels]
    return plain + rest + [{"size": 32, "level": level, "count": 5} for level in levels]


def kinds_with_signs() -> list[dict[str, object]]:
    shapes: list[dict[str, object]] = [
        {"size": size} for size in ("6", "7", "8", "10", "14", "6x12")
    ]
    shapes += [{"size": "7x10", "odd": "either"}, {"size": 6, "symmetry": "rotate"}]
    shapes += [{"size": 9, "symmetry": "rotate"}, {"size": 8, "min_givens": 35}]
    counted = [shape | {"count": 500} for shape in shapes]
    counted += [{"size": 4, "count": 20}, {"size": 20, "count": 20}, {"size": 32, "count": 2}]
    levels = ("easy", "medium", "hard", "expert")
    return [
        kind | {"level": level, "rule3": level == "hard", "signs": True}
        for kind, level in product(counted, levels)
    ]


def confirm(kind: dict[str, object]) -> int:
    puzzles = list(publisher.generate(**kind, seed=1, jobs=1))
    oracle = Oracle(puzzles[0].width, puzzles[0].height, puzzles[0].rule3, puzzles[0].odd)
    for puzzle in puzzles:
        if bool(puzzle.signs) != kind.get("signs", False):
            sys.exit(f"{puzzle.id} is not of the kind asked for.")
        if oracle.solutions(puzzle.rows, signs=puzzle.signs) != [list(puzzle.solution)]:
            sys.exit(f"{puzzle.id} does not have exactly the solution recorded.")
    return len(puzzles)


def confirm_all(kinds: list[dict[str, object]], fewest: int) -> None:
    with ProcessPoolExecutor() as pool:
        confirmed = sum(pool.map(confirm, kinds))
    print(f"{confirmed:,} puzzles of {len(kinds)} kinds have one solution each, by MiniSat.")
    if confirmed < fewest:
        sys.exit(f"That is fewer than {fewest:,}.")


def unique() -> None:
    confirm_all(kinds(), PUZZLES)


def signs() -> None:
    confirm_all(kinds_with_signs(), PUZZLES_WITH_SIGNS)


def legal_lines(side: int) -> list[int]:
    quota = Rules().quota(side)
    return [line for line in range(1 << side) if tally(f"{line:0{side}b}", quota).ways]


def grids() -> None:
    """The joining is in C, in count_grids.c: it looks at every one of the 48 billion."""
    with tempfile.TemporaryDirectory() as scratch:
        program, source = f"{scratch}/count", Path(__file__).with_name("count_grids.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        for side, known in FULL_GRIDS.items():
            lines = map(str, legal_lines(side))
            counted = int(subprocess.check_output([program, str(side), *lines]))
            print(f"{counted:,} full {side}x{side} grids; published: {known:,}.", flush=True)
            if counted != known:
                sys.exit("They differ.")


if __name__ == "__main__":
    for job in (unique, signs, grids):
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            start = time.monotonic()
            job()
            print(f"That took {time.monotonic() - start:.0f} s.", flush=True)
