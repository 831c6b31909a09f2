from pathlib import Path

import pytest

from publisher.errors import BitpressError
from publisher.files import scratch_for, scratch_left_by, write_files


def test_scratch_files_are_found_by_their_own_long_name_alone(tmp_path):
    ours, theirs = (tmp_path / f"{'The Saturday Binary ' * 3}{end}.pdf" for end in "AB")
    left = [scratch_for(path) for path in (ours, theirs)]
    for path in left:
        path.touch()
    assert scratch_left_by([ours]) == left[:1]


@pytest.mark.parametrize("locked", ["b.pdf", "b.cover.pdf", "b.old.pdf"])
def test_a_file_that_is_open_elsewhere_leaves_the_whole_set_as_it_was(
    tmp_path, monkeypatch, locked
):
    """Windows refuses to rename or replace a file that a viewer holds."""
    before = {"b.pdf": b"1", "b.cover.pdf": b"2", "b.old.pdf": b"3"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    replace = Path.replace

    def as_on_windows(old, new):
        if locked in (old.name, new.name):
            raise PermissionError(13, "Access is denied")
        return replace(old, new)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    new = {tmp_path / name: b"new" for name in ("b.pdf", "b.manifest.json", "b.cover.pdf")}
    with pytest.raises(BitpressError, match=f"{locked}: it is open in another program.*Close it"):
        write_files(new, keep={tmp_path / "b.old.pdf": tmp_path / "kept.pdf"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
