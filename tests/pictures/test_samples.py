import json
from pathlib import Path

import pytest

from publisher.document.pdfium import open_pdf, page_image
from publisher.reading.pictures.found import PictureGrid
from publisher.reading.pictures.read import read_image, read_picture

OWN = Path(__file__).parents[1] / "data" / "pictures"
SHARED = Path(__file__).parents[3] / "shared" / "pictures"


def samples():
    for folder in (OWN, SHARED / "simulated", SHARED / "public"):
        if not folder.exists():
            yield pytest.param(None, None, marks=pytest.mark.skip(f"no {folder.name} pictures"))
            continue
        for name, rows in json.loads((folder / "expected.json").read_text()).items():
            rows = rows["rows"] if isinstance(rows, dict) else rows
            marks = [] if folder == OWN else [pytest.mark.slow]
            yield pytest.param(folder / name, rows, id=f"{folder.name}/{name}", marks=marks)


@pytest.mark.parametrize(("path", "rows"), list(samples()))
def test_a_sample_gives_its_rows_or_its_refusal(path, rows):
    if path.suffix == ".pdf":
        with open_pdf(path.read_bytes()) as pdf:
            found = read_image(page_image(pdf[0], 200 / 72))
    else:
        [found] = read_picture(path.read_bytes())
    grids = [(list(one.rows), one.doubtful) for one in found if isinstance(one, PictureGrid)]
    if rows is None:
        assert [one.reason for one in found] == [
            "It is not a binary puzzle: it looks like a sudoku."
        ]
    else:
        assert grids == [(rows, ())]
