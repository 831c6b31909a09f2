import pytest
from studio.running import InProcess
from studio.user import PATIENCE_MS, User


@pytest.fixture
def studio(tmp_path, monkeypatch):
    """A studio in this process, for tests that need no browser."""
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    return InProcess(folder)


@pytest.fixture
def user(browser, expect, tmp_path):
    """An error in a script or in the server, or a request to anywhere else, fails the test."""
    expect.set_options(timeout=PATIENCE_MS)
    user = User(browser, expect, tmp_path)
    yield user
    print(user.page.locator(".notes").all_inner_texts())  # pytest shows it if the test failed
    user.leave()
    assert user.faults == []
    assert "File " not in (tmp_path / "studio.log").read_text()
