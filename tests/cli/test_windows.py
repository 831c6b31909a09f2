"""Windows, as far as it can be simulated. `make windows-test` runs its own Python, under Wine."""

import re
import subprocess
import sys

import pytest

from publisher.jobs.publication import file_name

# On Windows, click expands wildcards itself, since the shell does not.
AS_ON_WINDOWS = """
import os, types, click.core, publisher.cli
click.core.os = publisher.cli.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
from publisher.cli import main
main()
"""


def run(folder, *words):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *words]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_a_star_as_the_blank_stays_a_star(tmp_path):
    (tmp_path / "grid.txt").write_text("*,1,*,0\n*,*,0,*\n*,0,*,*\n1,1,*,0\n")
    done = run(tmp_path, "solve", "grid.txt", "--blank", "*")
    assert (done.stdout, done.stderr) == ("0110\n1001\n0011\n1100\n", "")


def test_a_star_in_a_files_name_is_still_expanded(tmp_path):
    (tmp_path / "grid.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    done = run(tmp_path, "check", "*.txt", "--blank", ".", "--format", "jsonl")
    assert '"file": "grid.txt"' in done.stdout


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (tmp_path / "Łukasz.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    assert "Łukasz.txt" in run(tmp_path, "check", "*.txt").stdout


@pytest.mark.parametrize("title", ["COM¹", "lpt³", "Nul", "con."])
def test_no_file_is_named_as_a_device(title):
    assert not re.fullmatch(r"con|nul|(com|lpt).", file_name(title, "book"))


@pytest.mark.parametrize("title", ["पहेलियाँ", "ปริศนา", "புதிர்கள்"])
def test_a_title_keeps_its_vowels_in_the_files_name(title):
    assert file_name(title, "book") == title
