"""Recipes are edited in place, and the forms follow from the settings."""

import tomllib
from datetime import date

import pytest

from publisher.jobs.starters import starter_recipe
from publisher.messages import Message, Option
from publisher.settings.book import BookSettings
from publisher.settings.kinds import Count
from publisher.settings.model import setting
from publisher.settings.series import SeriesSettings
from publisher.studio.editing import edited
from publisher.studio.forms import form_of
from publisher.studio.kinds import KINDS

RECIPE = """\
# Mine
Large-Print = false  # not yet
title = "A"

[[section]]  # the first
size = 6  # small

[[section]]
size = 8  # larger
"""


def test_a_change_leaves_every_other_character_alone():
    changes = [
        {"at": ["large_print"], "value": True},
        {"at": ["section", 1, "size"], "value": "10"},
    ]
    expected = RECIPE.replace("false", "true").replace("size = 8", "size = 10")
    assert edited(RECIPE, BookSettings, changes) == expected


def test_tables_move_with_their_comments_and_new_keys_stay_at_the_top():
    changes = [
        {"at": ["section", 2], "value": {"size": "12"}},
        {"at": ["section", 1], "to": 0},
        {"at": ["page", 0], "value": {"text": 'Two\n"lines" \\'}},
        {"at": ["section", 3], "value": {"size": "14"}},
        {"at": ["section", 2], "value": None},
        {"at": ["author"], "value": "1984"},
        {"at": ["title"], "value": ""},
    ]
    text = edited(RECIPE, BookSettings, changes)
    assert tomllib.loads(text) == {
        "Large-Print": False,
        "author": "1984",
        "section": [{"size": 8}, {"size": 6}, {"size": 14}],
        "page": [{"text": 'Two\n"lines" \\'}],
    }
    assert text.index("# larger") < text.index("# the first") < text.index("# small")


@pytest.mark.parametrize("text", ["a\r\nb", "\nfirst", '"""\n\\n', 'tab\t\x01é\n"', "x = 1\ny = 2"])
def test_typed_text_stays_text(text):
    recipe = edited(starter_recipe("book"), BookSettings, [{"at": ["blurb"], "value": text}])
    assert tomllib.loads(recipe)["blurb"] == text.replace("\r\n", "\n")


@pytest.mark.parametrize("sections", ["[section]\nsize = 6", "section = [{ size = 6 }]"])
def test_other_ways_to_write_a_section(sections):
    changes = [
        {"at": ["section", 0, "count"], "value": "x"},
        {"at": ["skip"], "value": ["2027-12-25"]},
    ]
    values = tomllib.loads(edited(sections, SeriesSettings, changes))
    assert values == {"section": [{"size": 6, "count": "x"}], "skip": [date(2027, 12, 25)]}


def test_a_new_setting_is_in_the_form(monkeypatch):
    class Longer(BookSettings, group="Extras"):
        spare_pages: Count = setting(2, Message("Blank, unless ", Option("booklet"), " is on."))

    monkeypatch.setitem(KINDS, "book", KINDS["book"]._replace(model=Longer))
    field = next(field for field in form_of("book") if field["key"] == "spare_pages")
    assert (field["label"], field["control"], field["usual"]) == ("Spare pages", "number", "2")
    assert field["description"] == "Blank, unless “Booklet” is on."
