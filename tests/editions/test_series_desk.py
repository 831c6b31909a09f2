"""Missed days, corrections, authors, and what a colleague is told."""

import csv
import io
import json
import re
import shutil
from datetime import date
from pathlib import Path

import oracle
import printed
import pypdfium2
import pytest
from serial import LEDGER, QUICK, days, grids, index, plainly, query, recipe, rows_on, run, tree
from serial import today as today

from publisher.jobs.series import archive
from publisher.jobs.series.preview import settled
from publisher.jobs.series.status import status
from publisher.jobs.series.write import issue_files, write_series
from publisher.settings.load import read_settings
from publisher.settings.series import SeriesSettings

DAILY = 'every = "day"\nanswers = "next-issue"\nsize = 6\n'
READERS = '[[section]]\nheading = "From our readers"\nfrom = ["Ann.txt", "bob"]\n'
NOTE = '[[note]]\ndate = 2027-01-05\ntext = "Sorry: row 3 <b> lacked a 1."\n'
MON, TUE, WED, THU, FRI = (f"2027-01-0{n}" for n in range(4, 9))

pytestmark = pytest.mark.usefixtures("bitpress")  # an empty folder


def answered(day):
    return [int(row["number"]) for row in index(f"out/{day}") if row["@answer"]]


def settings(**options):
    return read_settings(SeriesSettings, Path("s.toml"), options)


def listed(bitpress, *more):
    told = bitpress("series", "s.toml", "--list", "--format", "csv", *more).stdout
    return list(csv.DictReader(io.StringIO(told)))


@pytest.fixture
def sent(bitpress):
    """Three puzzles in Ann's file, and one in Bob's folder, which names no author."""
    made = bitpress("generate", "--size", 6, "--count", 4, "--seed", 5).stdout
    puzzles = [block.split("\n")[1:] for block in made.strip().split("\n\n")]
    blocks = (f"Puzzle {n} by Ann Lée\n" + "\n".join(puzzles[n - 1]) for n in (1, 2, 3))
    Path("Ann.txt").write_text("\n\n".join(blocks), "utf-8")
    Path("bob").mkdir()
    Path("bob/one.txt").write_text("\n".join(puzzles[3]))
    return puzzles


def test_after_a_missed_run_the_last_puzzle_that_appeared_is_answered(today):
    recipe(QUICK + DAILY)
    run(MON)
    today(WED)
    assert "Missed" in run(WED).stderr and answered(WED) == [1]
    wednesday = tree(f"out/{WED}")
    assert "next issue that has not" in run(TUE).stderr
    run(WED, "--ahead", 2)
    assert tree(f"out/{WED}") == wednesday and (answered(THU), answered(FRI)) == ([2, 3], [4])


def test_an_issue_made_early_is_written_again_with_the_right_answer():
    recipe(QUICK + DAILY)
    run(MON)
    run(WED)
    assert "written again" in run(TUE).stderr
    assert (answered(TUE), answered(WED)) == ([1], [2])
    assert "answer-001.svg" not in str(list(tree(f"out/{WED}")))


def test_an_issue_that_could_not_be_saved_is_not_answered():
    recipe(QUICK + DAILY)
    run(MON)
    Path(f"out/{TUE}").write_text("in the way")
    run(TUE, status=2)
    run(WED)
    assert answered(WED) == [1]


def test_without_its_ledger_a_series_stops_unless_it_is_forced():
    recipe(QUICK + DAILY)
    told = plainly(WED, status=2).stderr
    assert "put its ledger back" in told and "--force" in told and list(tree(".")) == ["s.toml"]
    plainly(WED, "--force")
    assert [row["number"] for row in index(f"out/{WED}")] == ["3"] and answered(WED) == []


@pytest.mark.parametrize("task", ["--replace", "--withdraw"])
def test_what_has_appeared_changes_only_by_force_and_a_copy_is_kept(bitpress, today, task):
    recipe(QUICK + DAILY)
    run(MON, "--ahead", 2)
    today(TUE)
    before, puzzles = tree("."), grids()
    words = ["series", "s.toml", task, "--date", TUE, *["-o", "out"] * (task == "--replace")]
    refused = bitpress(*words)
    assert refused.exit_code == 2 and "[[note]]" in refused.stderr and tree(".") == before
    assert "s.ledger-2027-01-05.sqlite" in bitpress(*words, "--force").stderr
    copy = Path("s.ledger-2027-01-05.sqlite")
    assert grids(copy) == puzzles != grids()

    archive.restore(settings(), copy)
    run(MON)
    assert grids() == puzzles and tree("out") == {
        name.removeprefix("out/"): held for name, held in before.items() if name.startswith("out/")
    }


def test_no_file_of_an_old_set_stays_and_an_edited_one_is_kept():
    recipe(QUICK + "size = 6\ncount = 2")
    run(MON)
    Path(f"out/{MON}/mine.txt").write_text("for the page desk")
    Path(f"out/{MON}/pictures/index.csv").write_text("edited")
    recipe(QUICK + 'size = 6\npicture_format = "png"')
    assert "is kept as" in run(MON, "--replace").stderr
    names = {Path(name).name for name in tree(f"out/{MON}")}
    assert names == {
        "mine.txt",
        "index.csv",
        "index-indesign.txt",
        "puzzle-001.png",
        "answer-001.png",
    }
    assert b"edited" in tree("out").values()


def test_sources_take_turns_and_a_generated_puzzle_fills_in(bitpress, sent):
    Path("bob/broken.txt").write_text("\n".join(["000...", *["......"] * 5]))
    Path("bob/letter.docx").write_text("no document")
    recipe(f'{QUICK}{DAILY}{READERS}author = "Bob"\nfallback = true')
    told = run(MON, "--ahead", 4).stderr
    assert "broken.txt" in told and "letter.docx" in told
    assert told.count("fills in on 2027-01-08") == 1
    assert grids()[:4] == [sent[n] for n in (0, 3, 1, 2)]
    rows = listed(bitpress)
    assert [row["author"] for row in rows] == ["Ann Lée", "Bob", "Ann Lée", "Ann Lée", ""]
    assert [bool(row["heading"]) for row in rows] == [True] * 4 + [False]
    assert [row["number"] for row in listed(bitpress, "--since", TUE, "--until", WED)] == ["2", "3"]


@pytest.mark.parametrize("fixed_before", [False, True])
def test_a_missed_day_costs_no_author_their_turn(bitpress, today, sent, fixed_before):
    recipe(f"{QUICK}{DAILY}{READERS}")
    run(MON)
    if fixed_before:
        run(WED)
    today(THU)
    run(THU)
    assert grids()[3] == sent[3] and sent[3] not in grids()[:3]
    assert (listed(bitpress)[1]["state"], listed(bitpress)[1]["author"]) == ("missed", "")
    run(TUE)
    assert grids()[1] in sent and grids().count(grids()[1]) == 1


def test_the_status_and_the_order_of_the_queue(bitpress, today, sent):
    Path("bob/broken.txt").write_text("\n".join(["000...", *["......"] * 5]))
    recipe(f"{QUICK}{DAILY}skip = [2027-01-06]\n{READERS}{NOTE}")
    assert "no ledger" in bitpress("series", "s.toml", "--status").stdout and not LEDGER.exists()
    today(MON)
    run(MON)
    told = bitpress("series", "s.toml", "--status").stdout
    for words in (f"written: issue 1 ({MON})", f"due: issue 2 ({TUE})", f"ahead: {WED}", "Sorry"):
        assert words in told
    assert "Ann Lée: 2" in told and "issue of 2027-01-09" in told
    assert re.search("Passed over.*broken.txt.*no solution", told)

    (queue,) = status(settings()).queues
    assert [list(entry.puzzle.rows) for entry in queue.waiting] == [sent[n] for n in (3, 1, 2)]
    bobs, _, last = (entry.key for entry in queue.waiting)
    recipe(f'{QUICK}{DAILY}queue = ["{last}"]\nrejected = ["{bobs}"]\n{READERS}')
    run(TUE, "--ahead", 1)
    assert grids() == [sent[0], sent[2], sent[1]]
    assert set(settled(settings())) == {"first_issue", "first_number", "start"}


def test_looking_up_says_appeared_only_of_what_has(bitpress, today):
    recipe(QUICK + DAILY)
    run(MON)
    today(WED)
    run(WED, "--ahead", 1)
    told = [bitpress("series", "s.toml", "--lookup", n).stdout for n in (1, 2, 3, 4)]
    assert ["appeared" in text for text in told] == [True, False, True, False]


@pytest.mark.slow
def test_every_edition_has_the_byline_and_the_note_and_a_strip_keeps_its_size(sent):
    editions = 'editions = ["issue", "strips", "pictures", "email", "site"]\n'
    slot = '[[client]]\nname = "Slot"\neditions = ["strips"]\nwidth = "60mm"\nheight = "120mm"\n'
    text = f'{editions}{DAILY}[[section]]\nfrom = "Ann.txt"\n[[client]]\nname = "All"\n{slot}'
    strips = [Path(f"out/{client}/{TUE}/strips/puzzle-002.pdf") for client in ("All", "Slot")]

    def sizes():
        return [pypdfium2.PdfDocument(strip.read_bytes()).get_page_size(0) for strip in strips]

    recipe(text)
    run(MON, "--ahead", 1)
    before = sizes()
    recipe(text + NOTE)
    assert "written again" in run(MON).stderr and sizes() == before
    folder = Path(f"out/All/{TUE}")
    texts = [printed.texts(pdf)[0] for pdf in (*strips, folder.with_suffix(".pdf"))]
    texts += [
        (folder / name).read_text("utf-8") for name in ("email/email.txt", "pictures/index.csv")
    ]
    assert all("Sorry: row 3 <b> lacked a 1." in t and "by Ann Lée" in t for t in texts)
    assert "row 3 &lt;b&gt;" in (folder / "email/email.html").read_text()
    assert "lacked a 1." in Path("out/All/site/index.html").read_text("utf-8")
    assert "Sorry" not in printed.texts(f"out/All/{MON}.pdf")[0]


def test_a_note_that_has_appeared_stays_and_one_without_an_issue_moves_on(today):
    recipe(QUICK + DAILY + NOTE)
    run(MON, "--ahead", 1)
    today(THU)
    recipe(QUICK + DAILY + NOTE.replace(TUE, WED))
    assert "Kept as published" in run(TUE).stderr and "Sorry" in index(f"out/{TUE}")[0]["note"]
    run(THU)
    assert "Sorry" in index(f"out/{THU}")[0]["note"]
    run(TUE, "--restyle")
    assert "note" not in index(f"out/{TUE}")[0]


@pytest.mark.slow
def test_a_strip_too_small_for_an_older_answer_does_not_stop_the_paper(today):
    week = '[[section]]\nweekdays = "mon"\nsize = "6x16"\n'
    week += '[[section]]\nweekdays = "tue"\nsize = "12x4"\n'
    week += '[[section]]\nweekdays = "wed"\nsize = "6x16"\n'
    week += '[[section]]\nweekdays = "thu"\nsize = "12x4"\n'
    recipe(f'editions = ["strips"]\nheight = "112mm"\nrule3 = false\nlevel = "easy"\n{DAILY}{week}')
    run(MON)
    today(WED)
    assert "separately, from strips/answers: answer-001.pdf" in run(WED).stderr
    assert sorted(tree(f"out/{WED}/strips")) == ["answers/answer-001.pdf", "puzzle-003.pdf"]
    answer = rows_on(f"out/{WED}/strips/answers/answer-001.pdf")
    assert answer == oracle.solutions(grids()[0], rule3=False)


@pytest.mark.slow
def test_a_reader_gets_a_letter_about_the_printed_puzzle(bitpress, today):
    today(MON)
    recipe(f'{QUICK}{DAILY}lang = "nl"\ntitle = "Binaire"')
    run(MON)
    (solution,) = oracle.solutions(grids()[0])
    Path("grid.txt").write_text("\n".join(solution))
    words = ("series", "s.toml", "--lookup", 1, "--reader", "grid.txt", "--report", "reply.pdf")
    assert [bitpress(*words).exit_code for _ in range(2)] == [0, 0]
    assert "Binaire" in (letter := printed.texts("reply.pdf")[0]) and "puzzel" in letter.lower()
    assert bitpress(*words[:-1], LEDGER).exit_code == 2 and days() == [MON]


def test_a_range_is_published_and_a_download_changes_nothing():
    recipe(QUICK + DAILY)
    write_series(settings(date=MON, output="out"), last=date(2027, 1, 6))
    before = tree(".")
    files = issue_files(settings(), date(2027, 1, 4), date(2027, 1, 31))
    assert days() == [MON, TUE, WED] and files == {"": tree("out")} and tree(".") == before


def test_the_ledger_keeps_signs_and_knows_a_turned_repeat(bitpress):
    made = bitpress("generate", "--size", 6, "--signs", "--count", 2, "--seed", 3, "--format=jsonl")
    first, second = map(json.loads, made.stdout.splitlines())
    turned = {
        "rows": ["".join(column) for column in zip(*first["rows"], strict=True)],
        "signs": [[c, r, c2, r2, mark] for r, c, r2, c2, mark in first["signs"]],
    }
    Path("a.jsonl").write_text("\n".join(map(json.dumps, (first, turned, second))))
    recipe(f'{QUICK}{DAILY}[[section]]\nfrom = "a.jsonl"')
    run(MON, "--ahead", 1)
    assert [json.loads(row["signs"]) for row in listed(bitpress)] == [
        first["signs"],
        second["signs"],
    ]
    assert bitpress("series", "s.toml", "--withdraw", "--date", MON).exit_code == 0
    assert "has run out" in run(MON, status=2).stderr


def test_effort_rises_through_the_week_at_one_size():
    week = (
        f'[[section]]\nweekdays = "{day}"\neffort = {n}\n'
        for n, day in ((1, "mon"), (3, "tue"), (5, "wed"))
    )
    recipe(f'version = 2\n{QUICK}every = "day"\nsize = 8\n{"".join(week)}')
    run(MON, "--ahead", 8)
    scores = [score for (score,) in query("SELECT score FROM puzzle ORDER BY number")]
    assert max(scores[0::3]) < min(scores[1::3]) and max(scores[1::3]) < min(scores[2::3])


def test_a_released_ledger_goes_on_with_the_puzzles_of_its_own_seed():
    def continued(text, seed):
        shutil.rmtree("out", ignore_errors=True)
        shutil.copy(Path(__file__).parents[1] / "data/formats/series-2.ledger.sqlite", LEDGER)
        recipe(f"{QUICK}size = 8\ncount = 6\n{text}", seed=seed)
        run("2027-01-18")
        return grids()

    continued("", None)
    ((seed,),) = query("SELECT seed FROM series")
    assert continued("", None) == continued('pick = "any"', seed) != continued("version = 2", None)


def with_one_more_given(rows):
    (solution,) = oracle.solutions(rows)
    row = next(n for n, held in enumerate(rows) if "." in held)
    at = rows[row].index(".")
    return [*rows[:row], rows[row][:at] + solution[row][at] + rows[row][at + 1 :], *rows[row + 1 :]]


@pytest.mark.parametrize("ahead", [False, True])
@pytest.mark.parametrize("change", ["given", "mirror", "both"])
def test_a_puzzle_that_is_sent_again_is_printed_once(bitpress, sent, ahead, change):
    again = sent[0] if change == "mirror" else with_one_more_given(sent[0])
    again = again if change == "given" else [row[::-1] for row in again]
    Path("bob/one.txt").write_text("\n".join(again))
    recipe(QUICK + DAILY + READERS)
    told = run(MON, "--ahead", 1).stderr if ahead else run(MON).stderr + run(TUE).stderr
    assert grids() == sent[:2]
    assert re.search(r"Passed over bob.one\.txt.*: It is ", told)
    assert "It is puzzle 1 of the series" in bitpress("series", "s.toml", "--status").stdout


def test_a_deleted_submission_stops_nothing_and_a_spent_one_is_named(bitpress, sent):
    recipe(QUICK + DAILY + READERS)
    run(MON, "--ahead", 2)
    assert bitpress("series", "s.toml", "--withdraw", "--date", WED).exit_code == 0
    assert "used in issue 3" in bitpress("series", "s.toml", "--status").stdout
    shutil.rmtree("bob")
    assert "Passed over bob: It does not exist." in run(WED).stderr
    assert grids() == [sent[0], sent[3], sent[2]]


def test_an_import_does_not_stand_in_for_a_lost_ledger(bitpress, sent, today):
    recipe(QUICK + DAILY)
    today(FRI)
    assert bitpress("series", "s.toml", "--import", "Ann.txt").exit_code == 0
    assert "put its ledger back" in plainly(FRI, status=2).stderr


def test_no_letter_shows_a_puzzle_that_has_not_appeared(bitpress, today):
    recipe(QUICK + DAILY)
    today(MON)
    run(MON, "--ahead", 1)
    Path("theirs.txt").write_text("\n".join(grids()[0]))
    done = bitpress(
        "series", "s.toml", "--lookup", 2, "--reader", "theirs.txt", "--report", "r.pdf"
    )
    assert "no reader has seen it" in done.stderr and not Path("r.pdf").exists()


def test_a_correction_for_a_missed_day_stands_in_the_next_issue_alone(today):
    recipe(QUICK + DAILY + NOTE)
    run(MON)
    today(WED)
    run(WED, "--ahead", 1)
    assert [index(f"out/{day}")[0].get("note", "")[:5] for day in (WED, THU)] == ["Sorry", ""]
