"""The logic at the best speed on offer: the C kernel, or else the Python that defines it.

Set BITPRESS_KERNEL=python to do without the kernel. The results are the same.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from publisher.logic import generation, grading, reach, search, steps
from publisher.logic.grid import Grid
from publisher.logic.levels import Level
from publisher.logic.rules import Rules
from publisher.logic.spec import Spec


class Engine(NamedTuple):
    name: str
    reach: Callable[[Grid, Rules, Level], Grid | None]
    grade: Callable[[Grid, Rules], grading.Grade | None]
    next_step: Callable[[Grid, Rules], steps.Deduction | None]
    search: Callable[[Grid, Rules, int, int], search.Found]
    make_many: Callable[[Spec, tuple[int, ...]], list[generation.Made | None]]


PYTHON = Engine(
    "Python", reach.reach, grading.grade, steps.next_step, search.search, generation.make_many
)
KERNEL: Engine | None = None
with suppress(ImportError):  # installed without a compiler
    from publisher.logic import native as _c

    KERNEL = Engine("C kernel", _c.reach, _c.grade, _c.next_step, _c.search, _c.make_many)

ENGINE = PYTHON if KERNEL is None or os.environ.get("BITPRESS_KERNEL") == "python" else KERNEL
