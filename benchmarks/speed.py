"""Each speed target beside its peer, in the same run. Needs Debian's sgt-puzzles and ghostscript.

Times are CPU time of the whole command, unless a row says wall time. Name rows to run only those:
    python benchmarks/speed.py generate cores check book extras million start slowest release studio
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from release import release
from studio import studio
from timing import BITPRESS, cost, costs, faster, row

UNRULY = shutil.which("sgt-unruly") or "/usr/games/sgt-unruly"
SAT_PEER = Path(__file__).resolve().with_name("sat_peer.py")


def generating(side: int, count: int, jobs: int = 1) -> str:
    options = f"--size {side} --level medium --count {count} --jobs {jobs} --seed 1"
    return f"{BITPRESS} generate {options} --format jsonl"


def generate() -> None:
    for side, count, target in ((10, 4000, 5), (14, 1000, 10), (20, 200, 20)):
        ours, peer = costs(generating(side, count), f"{UNRULY} --generate {count} {side}x{side}udn")
        faster(f"Generate {count} medium {side}x{side}", ours.cpu, peer.cpu, target)


def cores() -> None:
    for side, count in ((10, 40_000), (14, 15_000), (20, 5000)):
        two, one = costs(generating(side, count, 2), generating(side, count, 1), runs=7)
        faster(f"Generate {count} {side}x{side} on two cores, wall time", two.wall, one.wall, 1.7)


def check() -> None:
    for side, count in ((14, 5000), (20, 2000)):
        cost(f"{generating(side, count, 2)} -o sound.jsonl")
        ours, peer = costs(
            f"{BITPRESS} check --jobs 1 sound.jsonl", f"{sys.executable} {SAT_PEER} sound.jsonl"
        )
        faster(f"Check {count} sound {side}x{side}", ours.cpu, peer.cpu, 5)


def book() -> None:
    command = f"{BITPRESS} book --size 10 --level medium --seed 1 --count"
    unruly = f"{UNRULY} --generate 200 --print 1x2 --with-solutions 10x10udn | ps2pdf - unruly.pdf"
    ours, peer = costs(f"{command} 200", unruly, runs=7)
    faster("Book of 200 medium 10x10, proofed", ours.cpu, peer.cpu, 1.5)
    large = cost(f"{command} 2000")
    ratio, memory = large.cpu / ours.cpu, large.megabytes
    result, met = f"{ratio:.1f}x the time, {memory:.0f} MB", ratio <= 11 and memory <= 500
    row("Book of 2000", f"{large.cpu:.1f} s", f"{ours.cpu:.2f} s", result, "11x, 500 MB", met)


def extras() -> None:
    """What signs and choosing add to the same job without them."""
    book = f"{BITPRESS} book --size 10 --level medium --seed 1 --count 200 --force --pick"
    for work, with_it, without, most in (
        (
            "Generate 10x10 with signs",
            f"{generating(10, 10_000)} --signs",
            generating(10, 10_000),
            3,
        ),
        ("Book of 200, choosing its puzzles", f"{book} best", f"{book} any", 1.1),
    ):
        ours, peer = costs(with_it, without, runs=7)
        times, ratio = (f"{each.cpu:.2f} s" for each in (ours, peer)), ours.cpu / peer.cpu
        row(work, next(times), next(times), f"{ratio:.2f}x the time", f"{most}x", ratio <= most)


def million() -> None:
    ours = cost(generating(10, 1_000_000, 2))
    memory = ours.megabytes
    row(
        "Generate a million 10x10",
        f"{ours.cpu:.0f} s",
        "",
        f"{memory:.0f} MB",
        "300 MB",
        memory < 300,
    )


def start() -> None:
    Path("grid.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    for work in ("solve grid.txt", "--help"):
        ours, peer = costs(f"{BITPRESS} {work}", f"{sys.executable} -c 'import click'", runs=31)
        times = (f"{1000 * each.cpu:.0f} ms" for each in (ours, peer))
        ratio = ours.cpu / peer.cpu
        row(f"`{work}`", next(times), next(times), f"{ratio:.1f}x the time", "3x", ratio <= 3)


def slowest() -> None:
    import publisher

    next(publisher.generate())  # the first call loads the modules
    for side in (14, 20):
        for level in ("easy", "medium", "hard", "expert"):
            times = []
            for seed in range(1000):
                before = time.process_time()
                next(publisher.generate(side, level, seed=seed, jobs=1))
                times.append(1000 * (time.process_time() - before))
            work = f"Slowest of 1000 seeds, {level} {side}x{side}"
            row(work, f"{max(times):.1f} ms", "", f"median {median(times):.1f} ms", "no hang", True)


def main() -> None:
    rows: list[Callable[[], None]] = [
        generate,
        cores,
        check,
        book,
        extras,
        million,
        start,
        slowest,
        release,
        studio,
    ]
    version = subprocess.check_output([BITPRESS, "--version"], text=True).strip()
    print(f"{version}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| Work | Bitpress | Peer | Result | Target |\n|---|---|---|---|---|")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an install has its bytecode
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for measure in rows:
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                measure()


if __name__ == "__main__":
    main()
