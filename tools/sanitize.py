"""Run the kernel and its binding under AddressSanitizer and UBSan. Needs GCC, on Linux."""

import os
import random
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

KERNEL = Path(__file__).resolve().parent.parent / "publisher/logic/kernel"
SIDES = (2, 3, 4, 4, 5, 6, 8, 15, 16, 31, 32, 32)
RUBBISH = (
    *(None, "", "0", "01.\0" * 4, "é" * 16, "\ud800", b"0" * 16, "." * 1025, 1.5, [], {}),
    *(-1, 0, 1, 33, 2**31, -(2**63), 2**64, (), (4,), (4, 4, 1, 0), (33, 4, 1, 0, ())),
    *((-4, -4, 1, 0, ()), (4, 2**40, 1, 0, ()), (2**53,), (-1,), ("x",), (0,) * 5000),
    *((4, 4, 1, 0, codes) for codes in ([], (-1,), (12,), (50,), (64,), (0, 1), ("x",), (2**70,))),
)


def build_and_run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        flags = "-O1 -g -shared -fPIC -fsanitize=address,undefined -fno-sanitize-recover=all"
        strict = "-std=c11 -Wall -Wextra -Wno-unused-parameter -Werror"
        include = f"-I{sysconfig.get_path('include')}"
        sources = sorted(KERNEL.glob("*.c"))
        output = ["-o", f"{folder}/_kernel.so"]
        subprocess.run(
            ["gcc", *flags.split(), *strict.split(), include, *sources, *output], check=True
        )
        runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
        env = {"LD_PRELOAD": runtime, "PYTHONPATH": folder, "PYTHONMALLOC": "malloc"}
        env["ASAN_OPTIONS"] = "detect_leaks=0"  # Python itself does not free everything at exit
        subprocess.run([sys.executable, __file__, "exercise"], env=os.environ | env, check=True)


def solve_every_way(kernel: Any, shape: tuple[object, ...], cells: str) -> None:
    for level in range(4):
        kernel.reach(shape, cells, level)
    kernel.grade(shape, cells)
    kernel.search(shape, cells, 3, 20)
    kernel.next_step(shape, cells)


def exercise() -> None:
    import _kernel as kernel

    rng = random.Random(1)
    for _ in range(3000):
        width, height = rng.choice(SIDES), rng.choice(SIDES)
        gaps = [4 * at for at in range(width * height) if (at + 1) % width]
        gaps += [4 * at + 2 for at in range(width * (height - 1))]
        signs = tuple(gap + rng.randrange(2) for gap in rng.sample(gaps, rng.choice([0, 0, 2, 4])))
        shape = width, height, rng.random() < 0.7, rng.random() < 0.5, signs
        weights = [1, 1, rng.choice([0, 1, 10, 100, 10_000])]
        solve_every_way(kernel, shape, "".join(rng.choices("01.", weights, k=width * height)))

    made = 0
    shapes = [(4, 4, True, False), (4, 32, False, False), (32, 8, True, False), (5, 7, True, True)]
    for plain in [*shapes, (31, 31, True, False), (32, 32, True, False)]:
        for level, codes in product((0, 1, 3), (None, range(4096))):
            numbers = (0, rng.randrange(2**53))
            puzzles = kernel.make((*plain, ()), level, 0, level == 1, codes, numbers)
            for cells, _, _, signs in filter(None, puzzles):
                made, signed = made + 1, (*plain, signs)
                for easier in range(level + 1):
                    solve_every_way(kernel, signed, kernel.reach(signed, cells, easier))

    shape, cells, refused = (4, 4, True, False, ()), "." * 16, 0
    calls = {
        kernel.reach: [shape, cells, 1],
        kernel.grade: [shape, cells],
        kernel.next_step: [shape, cells],
        kernel.search: [shape, cells, 2, 5],
        kernel.make: [shape, 0, 0, False, range(64), (1,)],
    }
    for function, arguments in calls.items():
        for place in range(len(arguments) + 1):
            for rubbish in RUBBISH:
                refused += 1
                with suppress(TypeError, ValueError, OverflowError, LookupError):
                    function(*arguments[:place], rubbish, *arguments[place + 1 :])
                    refused -= 1
    print(f"Clean: 3000 random grids, {made} generated puzzles, {refused} malformed calls refused.")


if __name__ == "__main__":
    exercise() if sys.argv[1:] else build_and_run()
