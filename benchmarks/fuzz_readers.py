"""Fuzz the readers: any bytes must give puzzles or one clear error, and soon.

    pip install atheris
    python benchmarks/fuzz_readers.py -max_total_time=300 -timeout=10

Options go to libFuzzer. It starts from the sample manuscripts, and saves an input that fails as
crash-... or timeout-... in the current folder. Turn each into a test in tests/reading.
"""

import shutil
import sys
import tempfile
import warnings
from importlib import import_module
from pathlib import Path

import atheris

SAMPLES = Path(__file__).parents[1] / "tests" / "data" / "manuscripts"

with atheris.instrument_imports(include=["publisher"]):
    from publisher.errors import BitpressError
    from publisher.logic.grid import Grid
    from publisher.reading.files.formats import FORMATS
    from publisher.reading.files.source import READER_FAILED
    from publisher.reading.manuscript import read_manuscript

    for module in {"json_shapes", "html", "mail", *(m for _, _, m in FORMATS if m.isidentifier())}:
        import_module(f"publisher.reading.files.{module}")


def read(data: bytes, folder: Path) -> None:
    for name in ("manuscript.txt", "manuscript.csv"):
        (folder / name).write_bytes(data)
        try:
            entries = read_manuscript(folder / name).entries
        except BitpressError as error:
            if READER_FAILED in str(error):
                raise
            continue
        for entry in entries + [entry.answer for entry in entries if entry.answer]:
            assert entry.fault or (
                entry.grid and Grid.from_record(entry.grid.record()) == entry.grid
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        corpus = shutil.copytree(SAMPLES, Path(scratch) / "corpus")
        atheris.Setup([*sys.argv, str(corpus)], lambda data: read(data, Path(scratch)))
        atheris.Fuzz()
