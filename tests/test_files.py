from publisher.files import scratch_for, scratch_left_by


def test_scratch_files_are_found_by_their_own_long_name_alone(tmp_path):
    ours, theirs = (tmp_path / f"{'The Saturday Binary ' * 3}{end}.pdf" for end in "AB")
    left = [scratch_for(path) for path in (ours, theirs)]
    for path in left:
        path.touch()
    assert scratch_left_by([ours]) == left[:1]
