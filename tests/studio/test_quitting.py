import subprocess
import sys

QUITTING = """
import pathlib, threading
from publisher.studio.server import Studio

studio = Studio(pathlib.Path(), 0)
studio._quit.set()
studio.run()
for thread in threading.enumerate()[1:]:
    thread.join(5)
print(threading.active_count())
"""


def test_no_thread_of_the_server_outlives_it(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", QUITTING], cwd=tmp_path).strip() == b"1"
