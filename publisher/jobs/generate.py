"""A batch of puzzles into a file."""

import re
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryFile

from publisher.jobs.save import replaced_file, save
from publisher.logic.puzzle import Puzzle
from publisher.writing.records import write_puzzles

# How each format starts: "# 6x6-easy-1 (", '{"id": "6x6-easy-1", "width"', "id,width,", "6x6u:"
_BATCH = re.compile(rb'# \d+x\d+-\S+ \(|\{"id": "[\w-]+", "width"|id,width,height,|\d+x\d+u?:')


def write_batch(puzzles: Iterable[Puzzle], form: str, path: Path, force: bool) -> None:
    """Millions may not fit in memory, so they wait in a temporary file."""
    with TextIOWrapper(file := TemporaryFile(), encoding="utf-8", newline="") as text:
        write_puzzles(puzzles, form, text)
        text.seek(0)
        before = replaced_file(path, file, lambda start: bool(_BATCH.match(start)), keep=True)
        save({path: file}, [before], [], force)
