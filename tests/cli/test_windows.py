"""Windows, as far as it can be simulated."""

import subprocess
import sys

# On Windows, click expands wildcards itself, since the shell does not.
AS_ON_WINDOWS = """
import os, types, click.core, publisher.cli
click.core.os = publisher.cli.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
from publisher.cli import main
main()
"""


def run(folder, *words):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_star_as_the_blank_stays_a_star(tmp_path):
    (tmp_path / "grid.txt").write_text("*,1,*,0\n*,*,0,*\n*,0,*,*\n1,1,*,0\n")
    done = run(tmp_path, "solve", "grid.txt", "--blank", "*")
    assert (done.stdout, done.stderr) == ("0110\n1001\n0011\n1100\n", "")


def test_a_star_in_a_files_name_is_still_expanded(tmp_path):
    (tmp_path / "grid.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    done = run(tmp_path, "check", "*.txt", "--blank", ".", "--format", "jsonl")
    assert '"file": "grid.txt"' in done.stdout
