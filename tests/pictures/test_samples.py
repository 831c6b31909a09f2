import json
from pathlib import Path

import pytest

from publisher.document.pdfium import open_pdf, page_image
from publisher.reading.pictures.found import PictureGrid
from publisher.reading.pictures.read import read_image, read_picture

OWN = Path(__file__).parents[1] / "data" / "pictures"
SHARED = Path(__file__).parents[3] / "shared" / "pictures"
FOLDERS = ("simulated", "public", "apps", "signs")


def samples():
    for folder in (OWN, OWN / "kinds", *(SHARED / name for name in FOLDERS)):
        if not folder.exists():
            yield pytest.param(
                None, None, None, marks=pytest.mark.skip(f"no {folder.name} pictures")
            )
            continue
        for name, shown in json.loads((folder / "expected.json").read_text()).items():
            shown = shown if isinstance(shown, dict) else {"rows": shown}
            signs = tuple(map(tuple, shown.get("signs", ())))
            marks = [pytest.mark.slow] if SHARED in folder.parents else []
            yield pytest.param(
                folder / name, shown["rows"], signs, id=f"{folder.name}/{name}", marks=marks
            )


@pytest.mark.parametrize(("path", "rows", "signs"), list(samples()))
def test_a_sample_gives_its_rows_or_its_refusal(path, rows, signs):
    if path.suffix == ".pdf":
        with open_pdf(path.read_bytes()) as pdf:
            found = read_image(page_image(pdf[0], 200 / 72))
    else:
        [found] = read_picture(path.read_bytes())
    grids = [
        (list(one.rows), one.signs, one.doubtful) for one in found if isinstance(one, PictureGrid)
    ]
    if rows is None:
        assert [one.reason for one in found] == [
            "It is not a binary puzzle: it looks like a sudoku."
        ]
    else:
        assert grids == [(rows, signs, ())]
