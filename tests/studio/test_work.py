"""What all kinds of work share: revisions, undo, records, and the folder of an earlier release."""

import json
import re
import shutil
import tomllib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from printed import texts

import publisher
from publisher.errors import BitpressError
from publisher.messages import Advice, Message, Option
from publisher.studio import history
from publisher.studio.answers import worded
from publisher.studio.forms import form_of
from publisher.studio.kinds import KINDS
from publisher.studio.shelf import STARTERS

FORMATS = Path(__file__).parents[1] / "data/formats"
BOOK = 'title = "A"\nseed = 1\nsize = 4\ncount = 2\n'
GRID = {"rows": [".1.0", "..0.", ".0..", "11.0"]}


def ok(answer):
    assert not (answer["mistakes"] or answer.get("conflict")), answer
    return answer


def puzzles(manifest):
    return [each["rows"] for each in json.loads(Path(manifest).read_text())["puzzles"]]


def test_no_action_takes_a_revision_that_is_not_the_folders(studio):
    Path("b.toml").write_text(BOOK)
    revision = studio.open("b.toml")["revision"]
    Path("b.toml").write_text(theirs := BOOK + 'author = "Theirs"\n')
    kinds = ("book", "class", "series", "manuscript", "column", "export", "site", "other", "work")
    routes = {rule.rule.removeprefix("/api/") for rule in studio.app.url_map.iter_rules()}
    routes = {r for r in routes if r.startswith(kinds)} - {
        "work/open",
        "class/read",
        "manuscript/new",
    }
    assert len(routes) > 30
    for route in routes:
        more = {"work/change": {"steps": []}, "work/undo": {"way": -1}}.get(route, {})
        assert studio.call(route, name="b.toml", revision=revision, **more).get("conflict"), route
    assert Path("b.toml").read_text() == theirs


def test_undo_outlasts_a_restart_and_skips_no_edit_made_by_hand(studio):
    (path := Path("b.toml")).write_text(BOOK)
    states = [BOOK]
    for title in ("B", "By"):
        step = {
            "label": "the title",
            "typing": "title",
            "changes": [{"at": ["title"], "value": title}],
        }
        studio.on("b.toml", "work/change", steps=[step])
    states.append(path.read_text())
    path.write_text(states[-1] + "# mine\n")
    states.append(path.read_text())
    studio.edit("b.toml", count=None)
    history._histories.clear()
    for state in reversed(states):
        answer = studio.on("b.toml", "work/undo", way=-1)
        assert path.read_text() == state
    assert (answer["undo"], answer["redo"]) == (None, "the title")


def test_a_failed_save_changes_nothing(studio):
    Path("b.toml").write_text(BOOK)
    before = studio.open("b.toml")
    steps = [
        {"label": "", "changes": [{"at": at, "value": "6"}]}
        for at in (["title"], ["section", 3, "size"])
    ]
    assert studio.on("b.toml", "work/change", steps=steps)["mistakes"]
    assert studio.open("b.toml") == before


@pytest.mark.slow
def test_a_file_is_out_of_date_once_anything_that_went_into_it_changes(studio):
    def is_stale():
        return studio.open("b.toml")["made"]["all"]["stale"]

    Path("house.toml").write_text('lang = "nl"')
    Path("b.toml").write_text(BOOK + 'extends = "house.toml"')
    ok(studio.on("b.toml", "book/make"))
    assert studio.open("b.toml")["shared"][""] == {"lang": "nl"}
    studio.edit("b.toml", "data", away=True)
    assert not is_stale()
    studio.edit("b.toml", title="B")
    assert is_stale()
    studio.on("b.toml", "work/undo", way=-1)
    assert not is_stale()
    Path("house.toml").write_text('lang = "de" ')
    asked = {"key": "all", "paths": ["output/b/b.pdf"]}
    assert "out of date" in str(studio.on("b.toml", "work/download", **asked, stale=False))
    assert studio.on("b.toml", "work/download", **asked, stale=True)["content"].startswith(b"%PDF")


def test_a_copy_shares_no_seed_ledger_or_pupils(studio):
    for id in ("class", "weekly"):
        name = studio.new(id, "Same")
        studio.edit(name, ledger="l.sqlite") if id == "weekly" else studio.edit(
            name, "listed", pupils={"a": {"name": "Ann"}}
        )
        copy = studio.open(ok(studio.on(name, "work/copy", title="Same"))["name"])
        assert copy["values"]["seed"] != studio.open(name)["values"]["seed"]
        assert "ledger" not in copy["values"] and copy["listed"]["pupils"] == {}
    assert len(studio.call("shelf")["works"]) == 4


def test_the_first_screen_tells_of_a_recipe_that_does_not_open_and_hides_shared_keys(studio):
    Path("broken.toml").write_text("title = ")
    Path("house.toml").write_text('title = "Ours"')
    Path("b.toml").write_text(BOOK + 'extends = "house.toml"')
    listed = {work["title"]: work["noun"] for work in studio.call("shelf")["works"]}
    assert listed == {"A": "Book", "broken.toml": "Cannot be opened"}


@pytest.mark.parametrize(
    ("title", "encoding"), [("Łamigłówki żółwia", "cp1250"), ("Señor", "cp1252")]
)
def test_no_guessed_encoding_is_saved(studio, title, encoding):
    Path("b.toml").write_bytes(content := BOOK.replace("A", title).encode(encoding))
    assert title.split()[0] in str(studio.open("b.toml")["spellings"][encoding])
    assert studio.call("work/change", name="b.toml", revision="", steps=[])["mistakes"]
    assert Path("b.toml").read_bytes() == content
    assert studio.call("work/open", name="b.toml", encoding=encoding)["title"] == title
    assert title in Path("b.toml").read_text("utf-8")


def test_kept_names_come_back_as_they_were_and_undo_passes_through_them(studio):
    name = studio.new("class", "7B")
    studio.edit(name, "listed", keep=True)
    rows = [{"name": "", "level": ""}, {"name": "=A\tB ", "level": "hard"}, {"name": "Zoë\u2028"}]
    steps = [
        {"label": str(n), "changes": [{"part": "listed", "at": ["pupils", "a"], "value": row}]}
        for n, row in enumerate(rows)
    ]
    ok(studio.on(name, "work/change", steps=steps))
    assert studio.open(name)["listed"]["pupils"] == {"a": rows[2]}
    undone = [studio.on(name, "work/undo", way=-1)["listed"]["pupils"] for _ in range(4)]
    assert undone == [{"a": {"name": "=A B ", "level": "hard"}}, {"a": {}}, {}, {}]
    assert not Path("7b.names.txt").exists()


@pytest.mark.slow
def test_a_swap_is_made_and_undone_and_an_earlier_volume_avoids_a_later_one(studio):
    def made(name):
        ok(studio.on(name, "book/make"))
        return puzzles(f"output/b/{Path(name).stem}.manifest.json")

    Path("b.toml").write_text(BOOK.replace("2", "20"))
    first = made("b.toml")
    studio.edit("b.toml", swapped=[studio.on("b.toml", "book/preview")["puzzles"]["1"]])
    assert [a == b for a, b in zip(first, made("b.toml"), strict=True)] == [False] + [True] * 19
    studio.on("b.toml", "work/undo", way=-1)
    assert made("b.toml") == first
    second = ok(studio.on("b.toml", "book/next-volume"))["name"]
    assert studio.on("b.toml", "book/next-volume")["name"] == second
    later = made(second)
    studio.edit("b.toml", seed=studio.open(second)["values"]["seed"])
    assert not [rows for rows in made("b.toml") if rows in later]


@pytest.mark.parametrize("kind", KINDS)
def test_no_form_speaks_of_the_terminal(kind):
    assert not re.findall(r"\s--?[a-z]+|bitpress \w+", json.dumps(form_of(kind)))


def test_a_message_names_controls_and_drops_advice_that_has_none():
    message = BitpressError(
        Message("Use ", Option("withdraw", True), " or ", Option("lang", "nl"), "."),
        Advice(" Or add ", Option("force", True), "."),
        Advice(" Or run: bitpress check a.txt"),
    ).message
    assert worded(message, "series") == "Use “Withdraw…” or “Language” set to nl."


def test_every_starter_is_a_sound_recipe(studio):
    from publisher.studio.work import StudioWork

    for id in STARTERS.keys() - {"export"}:  # which first needs its file
        work = StudioWork.load(studio.new(id, "Name"))
        work.settings(KINDS[work.kind].model)
        assert work.title == "Name"
        assert "Markdown" not in str(work.recipe.values)


@pytest.mark.slow
def test_a_column_pictures_and_a_site(studio):
    def made(name):
        ok(studio.on(name, "other/make"))
        paths = list(studio.open(name)["made"]["all"]["files"])
        return studio.on(name, "work/download", key="all", paths=paths, stale=False)["content"]

    studio.edit(column := studio.new("column", "Strip"), count="2")
    assert ok(studio.on(column, "column/preview", view=""))["shown"]["pages"] == 2
    assert "Strip" in texts(BytesIO(made(column)))[0]
    path = studio.upload("upload", "p.txt", "\n".join(GRID["rows"]).encode())["path"]
    studio.edit(pictures := studio.new("export", "Mine"), file=path)
    assert len(ok(studio.on(pictures, "export/preview", view=""))["views"]) == 2
    assert "puzzle-001.svg" in ZipFile(BytesIO(made(pictures))).namelist()
    site = studio.new("site", "Our Daily")
    assert studio.request(ok(studio.on(site, "site/preview", view=""))["site"])[1] == made(site)


@pytest.mark.slow
def test_a_typed_grid_goes_to_a_book_a_series_and_a_class(studio):
    studio.edit(typed := studio.new("typed", "Mine"), "data", edits={"typed-1": GRID})
    Path("b.toml").write_text(BOOK.replace("4", "6"))
    Path("s.toml").write_text('start = 2097-01-07\nsize = 6\nlevel = "easy"')
    sheets = studio.new("class", "7B")
    assert "no section for easy 4x4" in str(
        studio.on(typed, "manuscript/send", keys=["typed-1"], to="s.toml")
    )
    studio.edit("s.toml", size="4")
    for to in ("b.toml", "s.toml", sheets):
        ok(studio.on(typed, "manuscript/send", keys=["typed-1"], to=to))
    in_book = [list(each.rows) for each in publisher.book("b.toml", output="b.pdf").puzzles]
    assert ([len(rows) for rows in in_book], in_book[-1]) == ([6, 6, 4], GRID["rows"])
    assert studio.on("s.toml", "series/status")["queues"][0]["waiting"][0]["grid"] == GRID
    ok(studio.on(sheets, "class/make", key="set-1", again=False))
    assert puzzles("output/7b/7b-set-1.manifest.json") == [GRID["rows"]]


@pytest.mark.slow
def test_a_set_made_again_keeps_its_puzzles_and_a_course_goes_on(studio):
    name = studio.new("class", "7B")
    studio.edit(name, "listed", pupils={"a": {"name": "Ann Lea"}, "b": {"name": "Bo Ray"}})
    ok(studio.on(name, "class/make", key="set-1", again=False))
    first = puzzles("output/7b/7b-set-1.manifest.json")
    assert studio.on(name, "class/make", key="set-1", again=False)["conflict"]
    studio.edit(name, weeks="2", seed="5")
    ok(studio.on(name, "class/make", key="set-2", again=False))
    studio.edit(name, "listed", pupils={"a": {"name": "Ann Lee"}, "b": {"name": "Bo Ray"}})
    ok(studio.on(name, "class/go-on", key="set-2", week=1))
    weeks = [" ".join(texts(f"output/7b/7b-set-2-week-{n}.pdf")) for n in (1, 2)]
    assert "Ann Lea" in weeks[0] and "Ann Lee" in weeks[1]
    studio.edit(name, weeks=None)
    ok(studio.on(name, "class/make", key="set-1", again=True))
    assert puzzles("output/7b/7b-set-1.manifest.json") == first
    assert "Ann Lee" in texts("output/7b/7b-set-1.pdf")[0]
    made = studio.open(name)["made"]["set-1"]
    assert not made["stale"]
    (kept,) = [path for path in made["earlier"] if ".key." not in path]
    copy = studio.on(name, "work/download", key="set-1", paths=[kept], stale=False)["content"]
    assert kept not in made["files"] and "Ann Lea" in texts(BytesIO(copy))[0]


@pytest.mark.slow
def test_a_long_job_can_be_cancelled_and_writes_nothing(studio):
    Path("b.toml").write_text('seed = 1\nsize = 20\nlevel = "expert"\ncount = 9000\ntrim = "a3"')
    started = studio.call("book/make", name="b.toml", revision=studio.open("b.toml")["revision"])
    while not (state := studio.call("task", task=started["task"])).get("done"):
        assert not state.get("ended"), state
    assert state["total"] == 9000
    studio.call("task/cancel", task=started["task"])
    assert studio.finish(started)["cancelled"]
    assert not Path("output").exists()


@pytest.mark.slow
def test_a_folder_of_the_released_studio_opens_with_all_its_work(studio):
    shutil.copytree(FORMATS / "studio-1", studio.folder, dirs_exist_ok=True)
    names = {work["title"]: work["name"] for work in studio.call("shelf")["works"]}
    manuscripts = {"sent.txt": [0, 0], "other.txt": [0], "Typed grids": [0]}
    assert names.keys() == {"Harbour Puzzles", "The Daily Binary", "Friday puzzles", *manuscripts}
    assert len(studio.call("shelf")["works"]) == 6
    for title, statuses in manuscripts.items():
        findings = ok(studio.on(names[title], "manuscript/list"))["findings"]
        assert [finding["status"] for finding in findings] == statuses
        assert studio.open(names[title])["values"]["lang"] == "nl"
    assert list(studio.open(names["sent.txt"])["made"]["report"]["files"]) == [
        "output/sent-report.pdf"
    ]

    ((key, made),) = studio.open("worksheet.toml")["made"].items()
    assert list(made["files"].values()) == ["friday-puzzles.pdf", "friday-puzzles-late.pdf"]
    codes = list(ok(studio.on("worksheet.toml", "class/set", key=key, view="", week=1))["sheets"])
    assert len(codes) == 4
    lost = ok(studio.on("worksheet.toml", "class/lost", key=key, week=1, code=codes[3], pupil="Di"))
    again = lost["files"][0].replace(".pdf", ".manifest.json")
    assert puzzles(again) == puzzles("output/friday-puzzles-late.manifest.json")

    before = puzzles("output/harbour-puzzles.manifest.json")
    assert list(studio.open("book.toml")["made"]["all"]["files"]) == ["output/harbour-puzzles.pdf"]
    assert "help text" in str(studio.on("book.toml", "book/preview")["warnings"])
    ok(studio.on("book.toml", "book/make"))
    assert puzzles("output/harbour-puzzles.manifest.json") == before

    days = {"first": "2026-12-28", "last": "2026-12-29"}
    entries = ok(studio.on("daily.toml", "series/calendar", **days))["entries"]
    assert [entry["state"] for entry in entries] == ["published"] * 2
    zipped = ok(studio.on("daily.toml", "series/download", **days, client=None))["content"]
    assert "the-daily-binary-2026-12-28-puzzle-001.pdf" in ZipFile(BytesIO(zipped)).namelist()


@pytest.mark.slow
def test_a_past_issue_changes_only_on_the_users_word_and_a_download_publishes_nothing(studio):
    def change(how, **more):
        asked = {"how": how, "day": "2020-01-07", "latest": 2, "force": False} | more
        return studio.on("s.toml", "series/change", **asked)

    def downloaded(day):
        return studio.on("s.toml", "series/download", first=day, last=day, client=None)

    Path("s.toml").write_text('title = "Old"\nstart = 2020-01-06\nevery = "day"\nsize = 6')
    ok(studio.on("s.toml", "series/publish", first="2020-01-06", last="2020-01-07", force=False))
    assert "published yet" in str(downloaded("2020-01-08")["mistakes"])
    studio.edit("s.toml", title="New")
    assert studio.on("s.toml", "series/preview", day="2020-01-07", client="", view="")["outdated"]
    assert "Old" in texts(BytesIO(downloaded("2020-01-07")["content"]))[0]
    ok(change("restyle"))
    assert "New" in texts(BytesIO(downloaded("2020-01-07")["content"]))[0]
    ok(studio.on("s.toml", "series/take-back"))
    assert "Old" in texts(BytesIO(downloaded("2020-01-07")["content"]))[0]
    assert "elsewhere" in str(change("withdraw", latest=1, force=True)["mistakes"])
    (refusal,) = change("withdraw")["mistakes"]
    assert refusal["at"] == ["force"] and "--" not in refusal["text"]
    ok(change("withdraw", force=True))
    assert downloaded("2020-01-07")["mistakes"]


def test_stored_records_open(studio):
    shutil.copytree(FORMATS / "studio-2", studio.folder, dirs_exist_ok=True)
    seven, typed = studio.open("7b.toml"), studio.open("mine.toml")
    assert [pupil["name"] for pupil in seven["listed"]["pupils"].values()] == ["Zoë Lee", "Bo Ray"]
    assert (seven["made"]["set-1"]["label"], seven["undo"]) == ("Set 1", "it")
    assert (typed["title"], typed["data"]["edits"]["typed-1"]) == ("Mine", GRID)


def test_the_first_sample_of_checking_opens(studio):
    shutil.copy(FORMATS / "checking-1.json", "checking.json")
    names = {work["title"]: work["name"] for work in studio.call("shelf")["works"]}
    assert studio.open(names["Typed grids"])["data"]["edits"]["typed-1"]["rows"] == GRID["rows"]
    recipe = tomllib.loads(Path(names["submission.docx"]).read_text())
    assert recipe == {"files": ["files/submission.docx"], "lang": "nl"}
