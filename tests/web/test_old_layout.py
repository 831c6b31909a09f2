"""A user's copy of the first release's layout has templates, styles and words, but no scripts."""

import shutil
from pathlib import Path

import pytest
from web.test_embedding import CUT_OFF
from web.test_series_site import DAILY, PUZZLES, SUBMITTED
from web.test_storage import SAMPLE
from web.visitor import HIDDEN_HINTS, PHONE, SMALL

from publisher.document.style import HouseStyle
from publisher.language.catalogue import Words
from publisher.layout import Layout

RELEASED = Path(__file__).parents[1] / "release" / "layout"


@pytest.mark.parametrize("part", ["", "web/index.html", "web/parts", "web/styles"])
def test_a_copy_of_all_or_part_plays_solves_and_prints(visit, site, tmp_path, part):
    copy = shutil.copy if (RELEASED / part).is_file() else shutil.copytree
    (tmp_path / "own" / part).parent.mkdir(parents=True, exist_ok=True)
    copy(RELEASED / part, tmp_path / "own" / part)
    visitor = visit(SMALL.id, address=site(layout=tmp_path / "own"), **PHONE).store(SAMPLE)
    begun = visitor.grid
    visitor.press_twice("Start again")
    visitor.reload().press("Undo")
    assert visitor.grid == begun != SMALL.grid
    visitor.press("Redo")
    assert visitor.page.evaluate(HIDDEN_HINTS) == []
    assert (visitor.grid, len(visitor.printed())) == (SMALL.answer, 2)
    visitor.follow("solve").paste(str(SMALL.grid))
    visitor.keys("h", "f")
    assert visitor.grid != SMALL.grid
    visitor.hesitate().press("Undo")
    assert visitor.grid == SMALL.grid


def test_a_copy_shows_a_series_and_fits_a_frame(visit, series_site):
    layout = Layout(RELEASED)
    address = series_site(DAILY, HouseStyle(Words(layout=layout), layout))
    reader = visit(address=address)
    assert reader.grid == SUBMITTED.grid
    reader.page.get_by_role("link", name="Puzzle 4").click()
    assert reader.ready().grid == PUZZLES[4].grid
    assert visit(address=f"{address}?embed", **PHONE).page.evaluate(CUT_OFF) == []
