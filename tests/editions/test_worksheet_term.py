"""A class through the term: its names, late pupils, lost sheets and a course."""

import json
import re
import shutil
from itertools import combinations
from pathlib import Path

import oracle
import pdfplumber
import pypdfium2
import pytest

from publisher.document.style import HouseStyle
from publisher.errors import BitpressWarning
from publisher.jobs.worksheet import plan_worksheet, write_worksheet
from publisher.reading.rosters.pupils import Pupil
from publisher.reading.rosters.roster import read_roster
from publisher.settings.load import read_settings
from publisher.settings.worksheet import WorksheetSettings
from publisher.writing.runs import can_print, page_count

pytestmark = pytest.mark.slow

FORMATS = Path(__file__).parents[1] / "data/formats"
CLASS = "Name,Class,Level\nAda,7B,\nBen,7B,hard\nCleo,7B,\nDev,7B,hard\nEli,7B,\n"


@pytest.fixture
def run(bitpress):
    Path("class.csv").write_text(CLASS)

    def run(options, status=0):
        result = bitpress("worksheet", *options.split())
        assert result.exit_code == status, result.stderr
        return result

    return run


def sheets(name):
    """Each sheet's puzzles, by its code."""
    manifest = json.loads(Path(f"{name}.manifest.json").read_text())
    puzzles = {puzzle["number"]: puzzle for puzzle in manifest["puzzles"]}
    return {s["code"]: [puzzles[n] for n in s["puzzles"]] for s in manifest["class_set"]["sheets"]}


def pages(name):
    with pdfplumber.open(f"{name}.pdf") as pdf:
        return [page.extract_text() for page in pdf.pages]


def total(hand):
    return sum(puzzle["score"] for puzzle in hand)


def answers(*hands):
    return [tuple(puzzle["solution"]) for hand in hands for puzzle in hand]


def plan(**options):
    return plan_worksheet(read_settings(WorksheetSettings, None, {"seed": 1, **options}))


def hands_of(made):
    return [[made.puzzles[n - 1] for n in sheet["puzzles"]] for sheet in made.record["sheets"]]


def test_the_command_says_what_it_read_and_the_key_shows_class_and_level(run):
    told = run("--roster class.csv -o set.pdf").stderr
    assert "5 pupils from column A (Name)" in told and "Ada; Ben; Cleo" in told
    assert "3 easy, 2 hard, from column C (Level)" in told
    own, (key,) = pages("set"), pages("set.key")
    assert len(own) == 5
    assert all("7B" in page and not re.search("Easy|Hard", page) for page in own)
    assert (key.count("7B · Easy"), key.count("7B · Hard")) == (3, 2)


def test_a_pupil_who_left_is_listed_at_every_door(run):
    Path("class.csv").write_text("Name,Status\nAda,Withdrawn\nBen,Active")
    listed = "No sheet for: Ada (row 2: Withdrawn)"
    assert run("--roster class.csv -o set.pdf").stderr.count(listed) == len(sheets("set")) == 1
    with pytest.warns(BitpressWarning, match=re.escape(listed)):
        plan(roster="class.csv")


def test_pupils_in_memory_give_the_commands_bytes(run):
    run("--roster class.csv --seed 3 -o file.pdf")
    settings = read_settings(WorksheetSettings, None, {"seed": 3, "output": "memory.pdf"})
    write_worksheet(settings, pupils=read_roster(CLASS).pupils)
    for ending in ("pdf", "manifest.json"):
        assert Path(f"memory.{ending}").read_bytes() == Path(f"file.{ending}").read_bytes()


def test_names_in_other_scripts_print_and_one_without_a_font_stops_nobody(run):
    names = ["محمد", "שרה", "अनन्या", "李明"]
    if not all(can_print(name, HouseStyle()) for name in names):
        pytest.skip("this machine lacks fonts for these scripts")
    Path("class.csv").write_text("\n".join(["Name", *names, "Al \U000f0000"]), encoding="utf-8")
    told = run("--roster class.csv -o set.pdf").stderr
    assert told.count("Warning") == 1 and "(row 6)" in told
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("set.pdf")]
    assert all(name[0] in text for name, text in zip(names, texts, strict=False))
    assert "Al" not in texts[4] and texts[5].count("Easy") == 5
    run(f"--reprint set.pdf --code {list(sheets('set'))[3]} --roster class.csv -o again.pdf")
    assert "李明" in pages("again")[0]


def test_late_pupils_get_equal_and_different_work_in_the_sets_look(run):
    run("--roster class.csv --seed 1 --size 8 --lang nl --per-page 2 -o set.pdf")
    before, first = Path("set.pdf").read_bytes(), sheets("set")
    Path("class.csv").write_text(CLASS.replace("Cleo", "Bo,7B,hard\nCleo"))
    run("--add-to set.manifest.json --roster class.csv --seed 1")
    run("--add-to set.manifest.json --seed 1")
    run("--add-to set.pdf --seed 1")
    late = [sheets(f"output/set-late{n}") for n in ("", "-2", "-3")]
    assert [len(each) for each in late] == [1, 1, 1] and Path("set.pdf").read_bytes() == before
    assert "Naam Bo" in pages("output/set-late")[0]
    everyone = first | late[0] | late[1] | late[2]
    assert len(everyone) == 8 and len(set(answers(*everyone.values()))) == 16
    for level, count in (("easy", 5), ("hard", 3)):
        totals = [
            total(h) for h in everyone.values() if (h[0]["level"], h[0]["width"]) == (level, 8)
        ]
        assert len(totals) == count and max(totals) <= 1.1 * min(totals)


def test_a_roster_that_hides_who_is_late_is_refused(run):
    run("--roster class.csv -o set.pdf")
    assert "Everyone" in run("--add-to set.manifest.json --roster class.csv", 2).stderr
    Path("class.csv").write_text("Eli\nDev\nCleo\nBen\nAda\nBo")
    assert "late pupils alone" in run("--add-to set.manifest.json --roster class.csv", 2).stderr


def test_a_lost_sheet_comes_back_with_its_key_at_full_size(run):
    run("--roster class.csv --symbols xo --title Logic -o set.pdf")
    code = list(sheets("set"))[3]
    run(f"--reprint set.manifest.json --code {code.lower()} --roster class.csv -o again.pdf")
    assert pages("again")[0] == pages("set")[3] and "Answer key" in pages("again")[1]
    for old, new in zip(sheets("set")[code], sheets("again")[code], strict=True):
        assert old["puzzle"]["box"] == new["puzzle"]["box"]
        assert new["answer"]["box"] == pytest.approx(old["puzzle"]["box"], abs=1)

    Path("class.csv").write_text("Eli\nDev\nCleo\nBen\nAda")
    told = run(f"--reprint set.manifest.json --code {code} --roster class.csv -o again.pdf").stderr
    assert "left blank" in told and "Ben" not in pages("again")[0]
    assert code in run("--reprint set.manifest.json --code A1A1", 2).stderr


def names_in(folder, pattern="*.pdf"):
    return sorted(path.name for path in Path(folder).glob(pattern))


def test_a_set_remembers_its_class_its_levels_and_its_house_style(run):
    from PIL import Image

    Path("school").mkdir()
    Image.new("RGB", (600, 200), "red").save("school/logo.png")
    rows = "Ada,7B,core\nBen,7B,support\nCleo,7B,core\nDev,7B,core\nEli,7B,core\nFay,7C,core\n"
    Path("class.csv").write_text(f"Name,Class,Maths\n{rows}")
    run(
        "--roster class.csv --class 7B --level medium --level-column Maths --per-page 1 --levels "
        "support=easy,core=medium --title Logic --logo school/logo.png --symbols xo -o school"
    )
    assert names_in("school") == ["logic-class-7b.key.pdf", "logic-class-7b.pdf"]
    assert "Ada" not in Path("school/logic-class-7b.manifest.json").read_text()
    Path("school").rename("moved")
    again = "--add-to moved/logic-class-7b.pdf -o moved --roster"
    Path("late.csv").write_text("Name,Set\nBo,support")
    run(f"{again} late.csv")
    ((puzzle,),) = sheets("moved/logic-class-7b-late").values()
    with pdfplumber.open("moved/logic-class-7b-late.pdf") as pdf:
        (page,) = pdf.pages
        assert puzzle["level"] == "easy" and len(page.images) == 1
        assert all(word in page.extract_text() for word in ("Logic", "Bo", "7B", "an X"))
    Path("late.csv").write_text("Cy")
    assert "no column of levels" in run(f"{again} late.csv").stderr
    Path("moved/logo.png").unlink()
    assert "--logo, which must be given again" in run(f"{again} late.csv", 2).stderr


def test_the_class_list_names_late_pupils_too_and_gives_none_a_second_sheet(run):
    run("--roster class.csv --per-page 1 -o output/set.pdf")
    for rows in ("Bo,7B,\n", "Bo,7B,\nCy,7B,\n"):
        Path("class.csv").write_text(CLASS + rows)
        told = run("--add-to output/set.pdf --roster class.csv").stderr
    assert "only these get one: Cy." in told
    (code,) = sheets("output/set-late")
    run(f"--reprint output/set-late-2.pdf --code {code} --roster class.csv -o again.pdf")
    assert pages("again")[0] == pages("output/set-late")[0]


@pytest.mark.parametrize("rows", [5, 2])
def test_another_class_with_the_same_seed_keeps_the_first_with_its_late_sheets(run, rows):
    listed = "\n".join(CLASS.splitlines()[: rows + 1])
    Path("class.csv").write_text(listed)
    job = "--roster class.csv --seed 1 --per-page 1 --no-separate-key -o output/set.pdf"
    run(job)
    assert "kept" not in run(job).stderr
    run("--add-to output/set.pdf")
    Path("class.csv").write_text(listed.replace("Ada", "Zed"))
    assert "kept as" in run(job).stderr
    late, kept, new = names_in("output")
    assert (late, new) == (kept.replace(".pdf", "-late.pdf"), "set.pdf")
    assert "Ada" in pages(f"output/{kept[:-4]}")[0]


def test_a_manifest_under_a_roster_of_one_warns(run):
    run("--roster class.csv -o set.pdf")
    Path("one.txt").write_text("Eli")
    assert "--reprint" in run("--from set.manifest.json --roster one.txt").stderr


@pytest.mark.parametrize("sample", ["class-0", "class-1", "class-2"])
def test_a_stored_manifest_is_reprinted_and_added_to(run, sample):
    """All are of `--pupils 3 --per-page 2 --seed 1`, the first as release 1.0.0 wrote it."""
    shutil.copy(FORMATS / f"{sample}.manifest.json", "old.manifest.json")
    old = json.loads(Path("old.manifest.json").read_text())["puzzles"]
    run("--reprint old.manifest.json --code M2J6 -o again.pdf")
    assert answers(*sheets("again").values()) == answers(old[2:4])
    run("--add-to old.manifest.json -o late.pdf")
    (late,) = sheets("late").values()
    assert {puzzle["id"].rpartition("-")[0] for puzzle in late} == {"6x6-easy-min40"}
    assert abs(total(late) - total(old[:2])) <= total(late) / 10


def test_a_stored_week_of_a_course_goes_on(run):
    """Week 2 of `--roster class.csv --weeks 3 --level hard --title Maths`, in version 1."""
    shutil.copy(FORMATS / "class-1-week-2.manifest.json", "old-week-2.manifest.json")
    run("--after old-week-2.manifest.json --roster class.csv --weeks 3")
    hands = sheets("old-week-3").values()
    assert "Maths · Week 3" in pages("old-week-3")[0]
    assert [hand[0]["level"] for hand in hands] == ["hard"] * 5
    assert {hand[0]["id"].split("-")[2] for hand in hands} == {"min40"}


@pytest.mark.parametrize("content", ["", "[]", '{"puzzles": [{"number": 1}]}', '{"puzzles": []}'])
def test_what_is_no_manifest_is_refused(run, content):
    Path("x.json").write_text(content)
    assert "x.json: It is not the manifest" in run("--add-to x.json", 2).stderr


def can_finish(rows, steps):
    """By the first so many of pairs, gaps and counting, worked out afresh."""
    half = len(rows) // 2

    def improved(line):
        for own, other in ("01", "10"):
            line = line.replace(f"{own}{own}.", f"{own}{own}{other}")
            line = line.replace(f".{own}{own}", f"{other}{own}{own}")
            if steps > 1:
                line = line.replace(f"{own}.{own}", f"{own}{other}{own}")
            if steps > 2 and line.count(own) == half:
                line = line.replace(".", other)
        return line

    for _ in range(2 * len(rows) ** 2):
        rows = ["".join(column) for column in zip(*map(improved, rows), strict=True)]
    return "." not in "".join(rows)


def test_a_course_brings_in_one_step_a_week_and_gets_harder():
    weeks = plan(pupils=8, weeks=6).sets
    levels = [{puzzle.level for puzzle in week.puzzles} for week in weeks]
    assert levels == [{"easy"}] * 3 + [{"medium"}, {"hard"}, {"hard"}]
    for steps, week in enumerate(weeks[:3], 1):
        for puzzle in week.puzzles:
            assert can_finish(puzzle.rows, steps)
            assert steps == 1 or not can_finish(puzzle.rows, steps - 1)
            assert oracle.solutions(puzzle.rows) == [list(puzzle.solution)]
    totals = [[sum(p.score for p in hand) for hand in hands_of(week)] for week in weeks]
    assert all(max(each) <= 1.1 * min(each) for each in totals)
    assert list(map(sum, totals)) == sorted(set(map(sum, totals)))
    assert len({puzzle.solution for week in weeks for puzzle in week.puzzles}) == 8 * 4 * 6


@pytest.mark.filterwarnings("ignore:There are too few full 4x4 grids")
def test_no_pupil_meets_an_answer_twice_though_the_class_needs_all_72_each_week():
    weeks = [hands_of(week) for week in plan(pupils=18, size=4, weeks=6).sets]
    for hands in (*weeks[2:], *zip(*weeks, strict=True)):
        met = [puzzle.solution for hand in hands for puzzle in hand]
        assert len(met) == len(set(met))


def test_a_course_is_a_file_a_week_and_ends_at_each_pupils_level(run):
    Path("class.csv").write_text("Name,Level\nAda,easy\nBen,")
    run("--roster class.csv --weeks 2 --level medium --per-page 1 -o term.pdf")
    assert "Week 2" in pages("term-week-2")[0]
    assert [hand[0]["level"] for hand in sheets("term-week-2").values()] == ["easy", "medium"]
    ada, ben = pages("term-week-2")
    assert "The whole line" in ben and "The whole line" not in ada
    run("--add-to term-week-1.manifest.json -o late.pdf")
    ((puzzle,),), ((later,),) = sheets("late").values(), sheets("late-week-2").values()
    assert "Week 1" in pages("late")[0] and can_finish(puzzle["rows"], 2)
    assert later["level"] == "medium"
    (teacher,) = pages("term.teacher")
    assert re.search(r"(?s)1 Gaps .*2 The whole line .*Name 1 2\sAda\sBen", teacher)


def test_a_course_goes_on_with_another_list_and_other_levels(run):
    run("--roster class.csv --weeks 4 --level easy --per-page 1 --title Logic -o term.pdf")
    done = {path: path.read_bytes() for path in Path().glob("term-week-[12].*")}
    assert "--roster" in run("--after term-week-2.pdf", 2).stderr
    assert "--weeks" in run("--after term-week-4.pdf --roster class.csv", 2).stderr
    Path("class.csv").write_text("Name,Level\nBo,\nBen,medium")
    assert "kept as" in run("--after term-week-2.pdf --roster class.csv --weeks 5").stderr
    assert done == {path: path.read_bytes() for path in done}
    weeks = [list(sheets(f"term-week-{n}").values()) for n in range(1, 6)]
    assert [[hand[0]["level"] for hand in week] for week in weeks[2:]] == [
        ["easy", "easy"],
        ["easy", "medium"],
        ["easy", "medium"],
    ]
    met = answers(*(hand for week in weeks for hand in week))
    assert len(set(met)) == len(met) == 16
    assert re.search(r"(?s)Logic · Week 5.*Bo.*7B", pages("term-week-5")[0])
    assert "Name 1 2 3 4 5\nBo\nBen" in pages("term.teacher")[0]
    run("--roster class.csv --per-page 1 -o term.pdf")
    assert not names_in(".", "term-week-*") and not Path("term.teacher.pdf").exists()


@pytest.mark.parametrize(("paper", "lang"), [("a4", "en"), ("letter", "de"), ("a4", "fr")])
def test_twelve_weeks_for_thirty_fit_the_teachers_one_page(paper, lang):
    options = {"weeks": 12, "pupils": 30, "per_page": 1, "paper": paper, "lang": lang, "seed": 1}
    made = plan_worksheet(read_settings(WorksheetSettings, None, options), first_weeks=1)
    assert page_count(made.teacher) == len(made.sets) == 1


def test_a_tip_is_about_a_step_that_its_sheet_needs():
    pupils = [Pupil("Ada", level="easy")] * 6 + [Pupil("Ben", level="hard")]
    settings = read_settings(WorksheetSettings, None, {"seed": 1, "weeks": 5, "per_page": 1})
    for made in plan_worksheet(settings, pupils=pupils).sets[3:]:
        for sheet in made.sheets.runs[0].items[:6]:
            steps = ["Pairs", "Gaps", "Counting"].index(sheet["tip"].name)
            rows = sheet["tasks"][0].grid.grid.rows
            assert can_finish(rows, steps + 1) and not (steps and can_finish(rows, steps))


@pytest.mark.parametrize("options", [{}, {"size": 4}, {"signs": True}])
def test_no_two_weeks_have_the_same_lesson(options):
    seen = []
    for made in plan(weeks=12, lesson=True, per_page=1, **options).sets:
        rows = made.sheets.runs[0].values["rows"]
        seen.append(frozenset(card.picture.grid for row in rows for card in row))
    assert all(len(one & other) < len(one) / 2 for one, other in combinations(seen, 2))


def test_last_weeks_set_is_kept_and_avoided(run):
    run("--pupils 8 --size 4 --seed 1")
    first = answers(*sheets("output/worksheet").values())
    assert "is kept as" in run("--pupils 8 --size 4 --seed 1 --against output").stderr
    assert set(first).isdisjoint(answers(*sheets("output/worksheet").values()))
    (kept,) = Path("output").glob("worksheet-*.pdf")
    assert answers(*sheets(kept.with_suffix("")).values()) == first


def test_a_course_and_a_single_set_for_one_class_stay_side_by_side(run):
    def files():
        return {path: path.read_bytes() for path in Path("output").iterdir()}

    run("--pupils 2 --weeks 2 --per-page 1")
    course = files()
    assert "kept" not in run("--pupils 2 --per-page 1").stderr
    assert course.items() < files().items()
    single = files().items() - course.items()
    assert "kept as" in run("--pupils 2 --weeks 2 --per-page 1").stderr
    assert single < files().items()


def test_slides_ask_before_they_answer(run):
    run("--slides --practise gap -o set.pdf")
    with pdfplumber.open("set.slides.pdf") as pdf:
        assert {round(page.width / page.height, 3) for page in pdf.pages} == {1.778}
        question, answer = pdf.pages[2:4]
        assert "and why?" in question.crop((500, 0, 960, 540)).extract_text().replace("\n", " ")
        asked, told = (
            [char for char in page.chars if char["tag"] == "BP_diagram"]
            for page in (question, answer)
        )
        assert len(told) == len(asked) + 1 and max(char["size"] for char in told) > 40
    assert len(pages("set")) == 2


def test_the_same_puzzles_dealt_otherwise_keep_the_sheets_that_were_handed_out(bitpress):
    for per_page in (2, 4):
        bitpress("worksheet", "--pupils", 3, "--seed", 7, "--per-page", per_page, "-o", "p.pdf")
    assert len(list(Path().glob("p-*.manifest.json"))) == 1


def test_a_course_that_goes_on_keeps_the_marks_on_the_teachers_page(bitpress):
    bitpress("worksheet", "--pupils", 1, "--weeks", 2, "--seed", 5, "-o", "t.pdf")
    marked = Path("t.teacher.pdf").read_bytes() + b"% marks"
    Path("t.teacher.pdf").write_bytes(marked)
    done = bitpress("worksheet", "--after", "t-week-2.manifest.json", "--pupils", 1, "--weeks", 3)
    assert done.exit_code == 0, done.stderr
    assert [path.read_bytes() for path in Path().glob("t-*.teacher.pdf")] == [marked]


def test_no_name_is_guessed_from_the_order_of_a_list_or_from_a_small_group(bitpress):
    Path("four.txt").write_text("Ann Lee\nBo Kay\nCy Orr\nDi Fox\n")
    bitpress("worksheet", "--roster", "four.txt", "--seed", 1, "-o", "f.pdf")
    codes = [
        s["code"] for s in json.loads(Path("f.manifest.json").read_text())["class_set"]["sheets"]
    ]
    Path("two.txt").write_text("Bo Kay\nAnn Lee\n")
    again = ["--reprint", "f.manifest.json", "--code", ",".join(codes[:2]), "-o", "again.pdf"]
    assert "left blank" in bitpress("worksheet", *again, "--roster", "two.txt").stderr
    assert "Kay" not in "".join(pages("again"))
    Path("five.txt").write_text(Path("four.txt").read_text() + "Ed Ray\n")
    late = bitpress("worksheet", "--add-to", "f.manifest.json", "--roster", "five.txt")
    assert late.exit_code == 2 and "late pupils alone" in late.stderr


def test_a_lesson_quotes_a_line_of_pictures_as_a_picture(bitpress):
    asked = ["--pupils", 1, "--level", "medium", "--symbols", "sun-moon", "--lesson", "--slides"]
    assert bitpress("worksheet", *asked, "--seed", 1, "-o", "l.pdf").exit_code == 0
    assert not re.search(r"(sun|moon) (sun|moon|_)", " ".join([*pages("l"), *pages("l.slides")]))
