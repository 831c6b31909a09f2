"""Options, keys and arguments are one description, and each caller is told in its own words."""

import inspect
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest
from printed import assert_sound, texts

import publisher
from publisher.cli import command
from publisher.errors import warn, warnings_to
from publisher.messages import Advice, Message, Option
from publisher.settings.book import BookSettings
from publisher.settings.model import offered
from publisher.settings.names import reword
from publisher.settings.series import SeriesSettings


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "model"), [("book", BookSettings), ("series", SeriesSettings)])
def test_every_key_is_an_option_and_an_argument(name, model):
    keys = {field.key for field in offered(model, "key") if not field.table} - {"version"}
    params = command.get_command(click.Context(command), name).params
    assert {"--" + key.replace("_", "-") for key in keys} <= {o for p in params for o in p.opts}
    assert keys - {"from"} <= set(inspect.signature(getattr(publisher, name)).parameters)


@pytest.mark.slow
def test_a_key_that_was_no_option_reaches_the_page(bitpress):
    done = bitpress("book", "--size", 4, "--count", 1, "--isbn", "9780306406157", "-o", "b.pdf")
    assert done.exit_code == 0
    assert "9780306406157" in " ".join(texts("b.pdf"))
    assert [entry["level"] for entry in assert_sound("b.pdf")] == ["easy"]


def test_a_default_level_gives_way_only_where_it_must():
    assert [p.level for p in publisher.generate("4,6", seed=1)] == ["easy", "medium"]
    with pytest.raises(publisher.BitpressError, match="no medium 4x4"):
        publisher.generate(4, "medium")


def test_words_may_have_capitals_and_lists_be_any_iterable():
    (puzzle,) = publisher.generate(iter([7]), level="Easy", odd="Either", seed=1, jobs=0)
    assert (puzzle.level, puzzle.odd) == ("easy", "either")


def test_check_takes_the_reading_options():
    Path("p.txt").write_text("A1A0\nAA0A\nA0AA\n11A0\n")
    (finding,) = publisher.check("p.txt", blank="A")
    assert finding.rows == (".1.0", "..0.", ".0..", "11.0")


def test_an_argument_without_effect_draws_a_warning():
    Path("p.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    with pytest.warns(publisher.BitpressWarning, match="^size has no effect"):
        assert len(publisher.export("p.txt", size=8).puzzles) == 1
    with pytest.warns(publisher.BitpressWarning, match='^dpi has no effect without format="png"'):
        publisher.export("p.txt", dpi=72)


def test_one_mistake_in_three_callers_words(bitpress):
    Path("r.toml").write_text("\nper_page = 0")
    assert "Error: --per-page: 0 will not do" in bitpress("book", "--per-page", 0).stderr
    assert "Error: r.toml, line 2: per_page: 0 will not do" in bitpress("book", "r.toml").stderr
    with pytest.raises(publisher.BitpressError, match=r"^per_page: 0 will not do") as caught:
        publisher.book(per_page=0)
    assert pickle.loads(pickle.dumps(caught.value)).field == "per_page"


def test_an_error_from_deep_in_the_job_names_an_argument():
    with pytest.raises(publisher.BitpressError, match=r"Change count\.$") as caught:
        publisher.generate(count=10**8)
    assert caught.value.field == "count"


@pytest.mark.parametrize(
    ("caller", "expected"),
    [
        ("option", "Add --cover, --no-rule3 or --odd either to a --cover.txt."),
        ("key", 'Add cover = true, rule3 = false or odd = "either" to a --cover.txt.'),
        ("argument", 'Add cover=True, rule3=False or odd="either" to a --cover.txt.'),
    ],
)
def test_rewording(caller, expected):
    cover, rule3, odd = Option("cover", True), Option("rule3", False), Option("odd", "either")
    message = Message("Add ", cover, ", ", rule3, " or ", odd, " to a --cover.txt.")
    message += Advice(" Or use ", Option("withdraw", True), ", which a book does not have.")
    assert reword(message, BookSettings, caller) == expected


def test_a_key_that_resembles_none_gets_no_guess(bitpress):
    Path("r.toml").write_text('banner = "x"')
    assert bitpress("book", "r.toml").stderr.endswith("banner: There is no such key.\n")


@pytest.mark.parametrize("ending", ["epub", "MOBI", "docx", "tiff"])
def test_a_pdf_is_not_written_under_another_formats_ending(bitpress, ending):
    done = bitpress("column", "--count", 1, "-o", f"x.{ending}")
    assert (done.exit_code, "writes a PDF" in done.stderr, list(Path().iterdir())) == (2, True, [])


def test_each_thread_keeps_its_own_warnings():
    def job(name):
        with warnings_to((heard := []).append):
            for number in range(1000):
                warn(name, number)
        return heard

    with ThreadPoolExecutor(4) as pool:
        for name, heard in zip("abcd", pool.map(job, "abcd"), strict=True):
            assert heard == [f"{name}{number}" for number in range(1000)]
