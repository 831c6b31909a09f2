import json
import os
from pathlib import Path

import pytest

from publisher.logic.engine import KERNEL, PYTHON

pytest_plugins = ["browsers"]

DATA = Path(__file__).parent / "data"


@pytest.fixture
def kernel():
    if KERNEL is None:
        (pytest.fail if os.environ.get("BITPRESS_NO_SKIPS") else pytest.skip)(
            "no C kernel is built"
        )
    return KERNEL


@pytest.fixture(params=["python", "kernel"])
def engine(request):
    return PYTHON if request.param == "python" else request.getfixturevalue("kernel")


@pytest.fixture(scope="session")
def verdicts():
    return [json.loads(line) for line in (DATA / "verdicts.jsonl").read_text().splitlines()]


@pytest.fixture
def bitpress(tmp_path, monkeypatch):
    """Run the command in an empty folder. The result has exit_code, stdout and stderr."""
    from click.testing import CliRunner

    from publisher.cli import command

    def run(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(command, words, input=stdin, catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    return run
