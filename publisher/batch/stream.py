"""The endless run of puzzles that a seed gives for one kind, made on any number of threads."""

import os
import secrets
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import blake2b
from itertools import count, islice

from publisher.logic.engine import ENGINE, PYTHON
from publisher.logic.generation import Made
from publisher.logic.puzzle import Puzzle, as_puzzles
from publisher.logic.spec import Spec

NUMBER_RANGE = 10**12  # short enough to type, and two batches of a million share about one id
MAX_JOBS = 256
SQUARES_A_THREAD = 2000  # less work than this is done before a thread has paid for itself


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


def stream(
    spec: Spec, seed: int | str, jobs: int, wanted: int
) -> Generator[Puzzle | None, None, None]:
    """None stands for an id without a puzzle. `wanted` and `jobs` only pace the work."""
    name = f"{seed}/{spec.name}/"
    numbers = (digest(f"{name}{index}") % NUMBER_RANGE for index in count())
    worth = 1 + wanted * spec.width * spec.height // SQUARES_A_THREAD
    jobs = 1 if ENGINE is PYTHON else min(jobs, wanted, worth, MAX_JOBS)
    chunks = (tuple(islice(numbers, size)) for size in _chunk_sizes(spec, jobs, wanted))
    if jobs <= 1:
        for chunk in chunks:
            yield from as_puzzles(spec, chunk, ENGINE.make_many(spec, chunk))
    # The threads run the kernel alone. With any Python to run, they would queue for the GIL.
    pool = ThreadPoolExecutor(jobs)
    ahead: deque[tuple[tuple[int, ...], Future[list[Made | None]]]] = deque()
    try:
        for chunk in chunks:
            ahead.append((chunk, pool.submit(ENGINE.make_many, spec, chunk)))
            if len(ahead) > 2 * jobs:
                oldest, made = ahead.popleft()
                yield from as_puzzles(spec, oldest, made.result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _chunk_sizes(spec: Spec, jobs: int, wanted: int) -> Iterator[int]:
    """Small at first, so a hopeless request fails soon, and at the end, so little is wasted."""
    squares = spec.width * spec.height
    largest = 1 if ENGINE is PYTHON else max(1, min(256, 2_000_000 // squares**2))
    done = 0
    while True:
        ahead = wanted - done if done < wanted else (done - wanted) // 4  # some are turned down
        size = max(1, min(largest, done // (4 * jobs), ahead // (2 * jobs)))
        yield size
        done += size
