"""Timing whole commands, and printing the rows of the table."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

BITPRESS = Path(sys.executable).with_name("bitpress")


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost(command: str) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, shell=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status and process.stderr:
        sys.exit(f"{command} failed:\n{process.stderr.read().decode()}")
    return Cost(
        usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024
    )


def costs(*commands: str, runs: int = 3) -> list[Cost]:
    """Medians, of runs that take turns so that a busy spell hits all commands alike."""
    rounds = [[cost(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)]


def row(work: str, ours: str, peer: str, result: str, target: str, met: bool) -> None:
    print(
        f"| {work} | {ours} | {peer} | {result} | {target}{'' if met else ' MISSED'} |", flush=True
    )


def faster(work: str, ours: float, peer: float, target: float) -> None:
    ratio = peer / ours
    row(
        work,
        f"{ours:.2f} s",
        f"{peer:.2f} s",
        f"{ratio:.1f}x as fast",
        f"{target}x",
        ratio >= target,
    )
