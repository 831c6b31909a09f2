"""Lines of books, reprints and swaps."""

import json
from pathlib import Path

import printed
import pytest
from printed import assert_sound, entries, texts

from publisher.logic.grid import Grid

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "data/formats"
TWO_ALIKE = """
title = "{title}"
seed = {seed}
{more}
[[section]]
heading = "Monday"
size = 6
level = "easy"
count = {count}
[[section]]
heading = "Tuesday"
size = 6
level = "easy"
count = 4
"""


@pytest.fixture
def book(bitpress):
    def run(*arguments, status=0):
        result = bitpress("book", *arguments)
        assert result.exit_code == status, result.stderr
        return result.stderr

    return run


def recipe(title="First", seed=1, count=3, more=""):
    Path("r.toml").write_text(TWO_ALIKE.format(title=title, seed=seed, count=count, more=more))
    return "r.toml"


def grids(pdf):
    return {Grid.from_rows(entry["rows"]).canonical() for entry in entries(pdf)}


def by_number(pdf):
    return {entry["number"]: entry["rows"] for entry in entries(pdf)}


def test_a_second_volume_goes_on_where_the_first_ended(book):
    book(recipe(), "--volume", 1)
    second = ("r.toml", "--volume", 2, "--first-number", 8, "--against", "output")
    book(*second)
    first, made = "output/first-1.pdf", "output/first-2.pdf"
    assert [entry["number"] for entry in assert_sound(made)] == list(range(8, 15))
    assert not grids(first) & grids(made)
    assert "Volume 2" in texts(made)[0]
    before = by_number(made)
    book(*second)  # its own files, now in that folder, are no earlier volume
    assert by_number(made) == before


@pytest.mark.parametrize("first", [(), ("--volume", 1), ("-o", "output/first-2.pdf")])
def test_volumes_in_one_folder_never_repeat_each_other(book, first):
    book(recipe(), *first)
    (made,) = Path("output").glob("*.pdf")
    one = grids(made)
    book("r.toml", "--volume", 2)
    two = by_number("output/first-2.pdf")
    assert not one & grids("output/first-2.pdf")
    book(recipe(count=9), "-o", "output/longer.pdf")  # volume 1 again, with more puzzles
    assert not grids("output/longer.pdf") & grids("output/first-2.pdf")
    book("--from", "output/first-2.manifest.json", "--title", "Best of")
    book(recipe(), "--volume", 2)
    assert by_number("output/first-2.pdf") == two


def test_a_damaged_manifest_beside_a_later_volume_stops_it(book):
    book(recipe())
    Path("output/first.manifest.json").write_text('{"version": 1, "puzz')
    assert "first.manifest.json cannot be read" in book("r.toml", "--volume", 2, status=2)


def test_its_own_earlier_versions_do_not_count_against_a_book(book):
    Path("output").mkdir()
    more = 'against = "output"\nprinter = "kdp"\ncover = true\nlisting = true'
    book("--title", "Other", "--size", 6, "--level", "easy", "--count", 2, "--seed", 1)
    book(recipe("Frist", more=more))
    book("r.toml", "--swap", 1)
    before = by_number("output/frist.pdf")
    assert not grids("output/frist.pdf") & grids("output/other.pdf")
    assert "Not compared" not in book(recipe("Frist", more=more + '\nsubtitle = "New"'))
    assert by_number("output/frist.pdf") == before
    assert "earlier version" in book(recipe("First", more=more))
    assert by_number("output/first.pdf") == before
    book("r.toml", "--title", "Another book")
    assert not grids("output/another-book.pdf") & grids("output/first.pdf")


def test_sections_and_volumes_take_successive_puzzles_from_a_file(bitpress, book):
    bitpress(
        "generate", "--size", 6, "--level", "easy", "--count", 15, "--seed", 1, "-o", "p.jsonl"
    )
    held = [json.loads(line)["rows"] for line in Path("p.jsonl").read_text().splitlines()]
    book(recipe(more='from = "p.jsonl"'), "-o", "a.pdf")
    book("r.toml", "--against", "a.manifest.json", "-o", "b.pdf")
    printed = [*by_number("a.pdf").values(), *by_number("b.pdf").values()]
    for start, end in ((0, 3), (3, 7), (7, 10), (10, 14)):
        assert sorted(printed[start:end]) == sorted(held[start:end])
    earlier = ("--against", "a.manifest.json", "--against", "b.manifest.json")
    assert "less 14 published before" in book("r.toml", *earlier, status=2)


@pytest.mark.parametrize("version_1", [False, True])
@pytest.mark.parametrize("count", [3, 5])
def test_a_reprint_keeps_puzzles_and_sections_and_takes_the_new_text(book, version_1, count):
    book(recipe(more="openers = true"), "-o", "b.pdf")  # as every book had, before sections
    before, manifest = entries("b.pdf"), Path("b.manifest.json")
    if version_1:
        old = [{key: value for key, value in e.items() if key != "section"} for e in before]
        manifest.write_text(json.dumps({"version": 1, "seed": 1, "puzzles": old}))
    book(recipe("Second", seed=2, count=count), "--openers", "--reprint", manifest, "-o", "b.pdf")
    assert assert_sound("b.pdf") == before
    assert [entry["section"] for entry in before] == [1, 1, 1, 2, 2, 2, 2]
    assert "Second" in texts("b.pdf")[0]


@pytest.mark.parametrize("name", ["book-1", "book-1-sections"])
def test_stored_manifests_reprint(book, name):
    book(STORED / "book-1.toml", "--reprint", STORED / f"{name}.manifest.json", "-o", "b.pdf")
    assert by_number("b.pdf") == by_number(STORED / f"{name}.pdf")
    assert [entry["section"] for entry in entries("b.pdf")] == [1, 1, 2, 2]


def test_a_swap_moves_nothing_else(book):
    book(recipe(), "-o", "a.pdf")
    book("r.toml", "--reprint", "a.manifest.json", "--swap", 2, "-o", "b.pdf")
    pairs = list(zip(entries("a.pdf"), assert_sound("b.pdf"), strict=True))
    ((old, new),) = [pair for pair in pairs if pair[0] != pair[1]]
    same = ("number", "level", "width", "height", "section", "puzzle", "answer")
    assert [old[key] for key in same] == [new[key] for key in same]
    assert new["number"] == 2
    assert new["score"] == pytest.approx(old["score"], rel=0.1)
    assert len(grids("a.pdf") | grids("b.pdf")) == 8

    # Swaps that a recipe stores give the book that the same swaps of its manifest gave.
    book("r.toml", "--reprint", "b.manifest.json", "--swap", 2, "--swap", 5, "-o", "c.pdf")
    book(recipe(more="swapped = [2, 2, 5]"), "-o", "d.pdf")
    book("r.toml", "--reprint", "d.manifest.json", "-o", "e.pdf")
    assert by_number("c.pdf") == by_number("d.pdf") == by_number("e.pdf")
    assert len(grids("a.pdf") | grids("b.pdf") | grids("c.pdf")) == 10


SECTIONS = {
    "A": '[[section]]\nheading = "A"\nsize = 6\nlevel = "easy"\ncount = 2\n',
    "B": '[[section]]\nheading = "B"\nsize = 8\nlevel = "easy"\ncount = 3\n',
}


@pytest.mark.parametrize("how", ["option", "listed", "noted", "named", "reprint"])
def test_a_swap_belongs_to_the_puzzle(book, how):
    listed = ""

    def build(order, *options, more=""):
        sections = "".join(SECTIONS[name] for name in order)
        Path("r.toml").write_text(f"seed = 1\n{listed}\n{more}\n{sections}")
        book("r.toml", *options, "-o", "b.pdf")
        return {entry["number"]: entry["id"] for entry in entries("b.pdf")}

    reprint = ("--reprint", "b.manifest.json") if how == "reprint" else ()
    before = build("AB")
    if how in ("option", "noted", "reprint"):
        build("AB", *reprint, "--swap", 5)
    listed = {"listed": "[5]", "noted": "[5]", "named": f'["{before[5]}"]'}.get(how, "[]")
    listed = f"swapped = {listed}"
    after = build("AB")
    assert [number for number in after if after[number] != before[number]] == [5]
    assert list(build("BA", *reprint).values()) == [after[n] for n in (3, 4, 5, 1, 2)]
    assert build("B", *reprint) == {1: after[3], 2: after[4], 3: after[5]}
    build("A")
    assert build("AB", more="first_number = 101") == {n + 100: after[n] for n in after}
    listed = ""
    assert build("AB") == (after if how in ("option", "reprint") else before)


def test_listed_numbers_outlive_a_new_first_number_without_the_manifest(book):
    book(recipe(more="swapped = [2]"), "-o", "a/b.pdf")
    book("r.toml", "--first-number", 101, "-o", "b/b.pdf")
    assert grids("a/b.pdf") == grids("b/b.pdf")


def test_a_book_without_a_seed_is_swapped_in_place_and_again(book):
    book("--title", "Mine", "--size", 6, "--count", 3)
    versions = [by_number("output/mine.pdf")]
    for _ in range(2):
        book("--title", "Mine", "--swap", 2)
        versions.append(by_number("output/mine.pdf"))
    assert [len({tuple(each[number]) for each in versions}) for number in (1, 2, 3)] == [1, 3, 1]


def test_a_reprint_without_a_recipe_keeps_title_volume_and_headings(book):
    book(recipe(), "--volume", 2, "-o", "a.pdf")
    assert "Warning" not in book("--reprint", "a.manifest.json", "-o", "b.pdf")
    assert texts("b.pdf") == texts("a.pdf")


def test_refusals(book):
    book(recipe(), "-o", "a.pdf")
    reprint = ("r.toml", "--reprint", "a.manifest.json")
    assert "from 1 to 7" in book(*reprint, "--swap", 8, status=2)
    assert "not a book's manifest" in book("r.toml", "--reprint", "a.pdf", status=2)
    assert "no book output/book.pdf" in book("--swap", 1, status=2)
    with Path("r.toml").open("a") as file:
        file.write('[[section]]\nheading = "Wednesday"\n')
    assert "not those of the recipe" in book(*reprint, status=2)
    assert not Path("output").exists()


def test_an_anthology_keeps_numbers_and_dates_also_when_reprinted(bitpress, book):
    series = 'title = "Daily"\nstart = 2020-01-06\nevery = "day"\nseed = 1\nsize = 6\ncount = 1\n'
    Path("daily.toml").write_text(series)
    assert bitpress("series", "daily.toml", "--date", "2020-01-06", "--ahead", 4).exit_code == 0
    dates = ("--since", "2020-01-07", "--until", "2020-01-09")
    book("--from", "daily.ledger.sqlite", *dates, "--keep-numbers", "-o", "a.pdf")
    book("--reprint", "a.manifest.json", "-o", "b.pdf")
    assert list(by_number("a.pdf")) == [2, 3, 4]
    assert assert_sound("b.pdf") == entries("a.pdf")
    assert "8 January 2020" in " ".join(texts("b.pdf"))


def test_a_book_that_is_far_too_thick_is_refused_before_any_puzzle_is_made(book, monkeypatch):
    from publisher.batch.draw import Sampler

    monkeypatch.delattr(Sampler, "draw")
    assert "of its 9000 puzzles would fit" in book(
        "--printer", "kdp", "--size", 10, "--count", 9000, status=2
    )


@pytest.mark.parametrize(
    "change", [{"title": "Other", "author": "Kim"}, {"theme": "modern"}, {"seed": 2}, {"swap": [2]}]
)
def test_a_plan_made_from_an_earlier_one_gives_the_same_files_and_warnings(change):
    from publisher.errors import warnings_to
    from publisher.jobs.book import book_files, plan_book
    from publisher.settings.book import BookSettings
    from publisher.settings.load import read_settings

    def made(options, earlier=None):
        usual = {
            "size": 6,
            "count": 2,
            "seed": 1,
            "hints": True,
            "printer": "kdp",
            "level": "medium",
        }
        book, warnings = read_settings(BookSettings, None, usual | options), []
        with warnings_to(warnings.append):
            plan = plan_book(book, earlier=earlier)
        return plan, book_files(book, plan), warnings

    earlier, *_ = made({})
    plan, *again = made(change, earlier)
    assert again == list(made(change)[1:])
    assert len(again[1]) == 1
    assert (plan.interior.style is earlier.interior.style) == ("title" in change)
    assert (plan.puzzles is earlier.puzzles) == ("title" in change or "theme" in change)


def test_an_anthology_credits_the_authors_in_the_ledger(bitpress, book):
    bitpress("generate", "--size", 6, "--count", 2, "--seed", 1, "-o", "p.jsonl")
    section = '[[section]]\nfrom = "p.jsonl"\nauthor = "Ana Ruiz"\ncount = 1\n'
    Path("d.toml").write_text(
        f'title = "D"\nstart = 2020-01-06\nevery = "day"\nseed = 1\n{section}'
    )
    assert bitpress("series", "d.toml", "--date", "2020-01-06").exit_code == 0
    book("--from", "d.ledger.sqlite", "-o", "a.pdf")
    (entry,) = entries("a.pdf")
    assert "by Ana Ruiz" in texts("a.pdf")[entry["puzzle"]["page"] - 1]


def test_an_edition_taken_from_a_book_does_not_count_against_it(bitpress):
    recipe = 'title = "Train"\nseed = 1\nsize = 6\ncount = 2\nagainst = "output"\nauthor = "Ann"'
    Path("train.toml").write_text(recipe)
    assert bitpress("book", "train.toml").exit_code == 0  # before there is such a folder
    first = [entry["rows"] for entry in printed.entries("output/train.pdf")]
    bitpress("book", "--from", "output/train.manifest.json", "-o", "output/large.pdf")
    Path("train.toml").write_text(recipe.replace("Ann", "Anne"))
    assert bitpress("book", "train.toml").exit_code == 0
    assert [entry["rows"] for entry in printed.entries("output/train.pdf")] == first


def test_a_swap_without_a_recipe_changes_nothing_else(bitpress):
    look = [
        "--author",
        "Ann Lee",
        "--theme",
        "modern",
        "--symbols",
        "xo",
        "--trim",
        "a5",
        "--hints",
    ]
    bitpress("book", "--size", 6, "--level", "medium", "--count", 2, *look, "-o", "b.pdf")
    before = printed.texts("b.pdf")
    assert bitpress("book", "--swap", 2, "-o", "b.pdf").exit_code == 0
    after = printed.texts("b.pdf")
    assert "Ann Lee" in after[0] and after[:3] == before[:3] and len(after) == len(before)
    assert (
        after != before
        and " X " in printed.texts("b.pdf")[printed.entries("b.pdf")[1]["puzzle"]["page"] - 1]
    )


def test_a_volume_that_grows_into_the_next_ones_numbers_says_how_to_go_on(book):
    book(recipe(), "--volume", 1)
    assert "too" not in book("r.toml", "--volume", 2, "--first-number", 8)
    told = book(recipe(count=5), "--volume", 1)
    assert "Volume 2 has a puzzle 8 too" in told
    assert "make volume 2 with --first-number 10" in told


def test_volumes_that_each_count_from_one_do_not_overlap(book):
    book(recipe(), "--volume", 1)
    assert "too" not in book("r.toml", "--volume", 2)
