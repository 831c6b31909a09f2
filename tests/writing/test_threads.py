import subprocess
import sys

import pytest

SCRIPT = """
import ctypes.util, sys, warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import current_thread
import publisher

before = sys.stdout, sys.stderr, ctypes.util.find_library
Path("odd").mkdir()
Path("odd/base.css").write_text(Path(sys.argv[1]).read_text() + "p { colour: red }")
heard = set()
warnings.simplefilter("always", publisher.BitpressWarning)
warnings.showwarning = lambda text, *_: heard.add((current_thread().name, "colour" in str(text)))

def book(name, seed, layout=None):
    current_thread().name = name
    publisher.book(output=f"{name}.pdf", size=6, level="easy", count=4, seed=seed, layout=layout)
    return Path(f"{name}.pdf").read_bytes()

with ThreadPoolExecutor(4) as pool:
    together = list(pool.map(book, "abcd", (1, 2, 1, 2), (None, None, None, "odd")))
assert (sys.stdout, sys.stderr, ctypes.util.find_library) == before
assert heard == {("d", True)}, heard
assert together == [first := book("e", 1), book("f", 2), first, book("g", 2, "odd")]
"""


@pytest.mark.slow
def test_four_books_at_once_equal_those_made_one_by_one(tmp_path):
    """In a fresh process, so that the threads also race to import the libraries."""
    from publisher.paths import BUILT_IN

    command = [sys.executable, "-c", SCRIPT, BUILT_IN / "base.css"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
