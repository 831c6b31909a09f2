import pytest

from publisher.reading.manuscript import read_manuscript
from publisher.reading.pieces import ReadOptions


@pytest.fixture
def entries(tmp_path):
    """Save some text or bytes under a name, and read the puzzles back."""

    def read(content, name="puzzles.txt", **hints):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_manuscript(path, ReadOptions(**hints)).entries

    return read


@pytest.fixture
def grids(entries):
    """The rows of each puzzle, or the fault of one that cannot be read."""
    return lambda *args, **hints: [e.fault or e.grid.rows for e in entries(*args, **hints)]
