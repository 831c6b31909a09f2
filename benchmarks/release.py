"""The rows against the last release, which is installed beside this one on first use."""

import json
import subprocess
import sys
import venv
from pathlib import Path

from timing import BITPRESS, cost, costs, row

COMMIT = "0ae7ac9"
PROJECT = Path(__file__).resolve().parent.parent
HOME = PROJECT / "build" / f"release-{COMMIT}"

BOOK = "book --size 10 --level medium --seed 1 --count"
GENERATE = "generate --level medium --jobs 1 --seed 1 --format jsonl"
# The work, its command, how many times as fast it should be, and the number of runs.
# Where it is below 1, choosing puzzles or tagging the PDF may each cost a tenth.
ROWS = [
    ("Book of 200", f"{BOOK} 200 -o b.pdf", 1.15, 7),
    ("Book of 2,000", f"{BOOK} 2000 -o b.pdf", 0.91, 3),
    ("A course of 12 weeks for 30", "worksheet --pupils 30 --weeks 12 --seed 1 -o c.pdf", 1.5, 1),
    ("Worksheets for 30", "worksheet --pupils 30 --seed 1 -o w.pdf", 0.91, 5),
    ("Worksheets for 300", "worksheet --pupils 300 --seed 1 -o w.pdf", 0.91, 1),
    ("28 strips", "column --strip --count 28 --seed 1 -o strips", 1, 5),
    ("`check` on a PDF of 200 puzzles", "check ../proof.pdf", 1, 5),
    (
        "PDF report on 100 faulty puzzles",
        "check ../faulty.txt --report r.pdf; test $? = 1",
        0.91,
        3,
    ),
    ("Generate 20,000 medium 10x10", f"{GENERATE} --size 10 --count 20000", 1, 3),
    ("Generate 6,000 medium 14x14", f"{GENERATE} --size 14 --count 6000", 1, 3),
    ("Generate 2,000 medium 20x20", f"{GENERATE} --size 20 --count 2000", 1, 3),
]


def installed() -> Path:
    if not (HOME / "bin/bitpress").exists():
        venv.create(HOME, with_pip=True)
        source = f"git+{PROJECT.as_uri()}@{COMMIT}"
        subprocess.run([HOME / "bin/pip", "install", "--quiet", source], check=True)
    return HOME / "bin/bitpress"


def faulty_puzzles() -> str:
    """Each lacks four of its givens, and so has several solutions or a harder level."""
    command = [BITPRESS, *f"{GENERATE} --size 10 --count 100".split()]
    grids = []
    for line in subprocess.check_output(command, text=True).splitlines():
        rows = "\n".join(json.loads(line)["rows"])
        grids.append("Medium\n" + rows.replace("0", ".", 2).replace("1", ".", 2))
    return "\n\n".join(grids)


def release(*wanted: str) -> None:
    """`wanted` are words from the rows' names; none means all rows."""
    old = installed()
    cost(f"{old} {BOOK} 200 -o proof.pdf")
    Path("faulty.txt").write_text(faulty_puzzles())
    for work, command, target, runs in ROWS:
        if not wanted or any(word in work for word in wanted):
            commands = (f"cd $(mktemp -d -p .); {each} {command}" for each in (BITPRESS, old))
            ours, peer = costs(*commands, runs=runs)
            ratio = peer.cpu / ours.cpu
            times = [f"{each.cpu:.2f} s, {each.megabytes:.0f} MB" for each in (ours, peer)]
            met = ratio >= target and ours.megabytes <= peer.megabytes
            row(work, *times, f"{ratio:.2f}x as fast", f"{target}x, no more memory", met)


if __name__ == "__main__":
    import os
    import tempfile

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        release(*sys.argv[1:])
