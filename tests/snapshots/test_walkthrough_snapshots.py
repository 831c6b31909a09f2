import pytest

pytestmark = pytest.mark.slow


def test_walkthrough(run, snapshot):
    run("solve", "6x6-medium-1", "--steps", "-o", "steps.pdf")
    snapshot("steps.pdf")
