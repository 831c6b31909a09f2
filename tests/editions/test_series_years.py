"""Two years of dailies with all that goes wrong in them, judged by the files alone."""

import random
import re
import shutil
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import oracle
import pytest
from serial import QUICK, all_differ, index, plainly, recipe, tree
from serial import today as today

START = date(2027, 1, 4)
BREAKS = [
    (START + timedelta(a), START + timedelta(b)) for a, b in ((210, 223), (355, 356), (575, 588))
]
RECIPE = f"""{QUICK}every = "day"
answers = "next-issue"
size = 6
skip = [{", ".join(f"[{first}, {last}]" for first, last in BREAKS)}]
[[section]]
weekdays = "mon-fri"
[[section]]
weekdays = "sat"
from = ["Ann.txt", "Bob.txt"]
fallback = true
"""
GLYPH = re.compile(r'href="#\w+-3([01])" transform="translate\(([\d.]+) ([\d.]+)\)')


def drawn(svg):
    """The rows of a 6x6 picture, by where its digits stand."""
    text, rows = svg.read_text(), [["."] * 6 for _ in range(6)]
    cell = float(re.search(r'viewBox="0 0 ([\d.]+)', text)[1]) / 6
    for digit, x, y in GLYPH.findall(text):
        rows[5 - int(float(y) / cell)][int(float(x) / cell)] = digit
    return ["".join(row) for row in rows]


def printed_as(role):
    """Each picture of a puzzle or an answer, as its number, the day of its issue, and its rows."""
    paths = sorted(Path("out").glob(f"*/pictures/{role}-*.svg"))
    return [(int(path.stem.partition("-")[2]), path.parts[1], drawn(path)) for path in paths]


def has_issue(day):
    return day.weekday() < 6 and not any(first <= day <= last for first, last in BREAKS)


@pytest.mark.slow
def test_every_answer_is_true_and_every_puzzle_is_answered(bitpress, today, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda handle: None)  # it would take half the time
    chance, happened, appeared, sent = random.Random(24), Counter(), {}, {}
    for name, seed in (("Ann", 1), ("Bob", 2)):
        made = bitpress("generate", "--size", 6, "--count", 40, "--seed", seed).stdout
        grids = [block.split("\n")[1:] for block in made.strip().split("\n\n")]
        sent[name] = grids[:]
        grids.insert(chance.randrange(40), ["000..."] + ["......"] * 5)
        grids.append(["0....1"] + ["......"] * 5)
        blocks = (f"Puzzle {n} by {name}\n" + "\n".join(rows) for n, rows in enumerate(grids, 1))
        Path(f"{name}.txt").write_text("\n\n".join(blocks))
    recipe(RECIPE)

    def on_disk():
        return sorted(date.fromisoformat(path.name) for path in Path("out").iterdir())

    def withdraw(day):
        assert bitpress("series", "s.toml", "--withdraw", "--date", day).exit_code == 0
        for gone in (each for each in on_disk() if each >= day):  # as the command advises
            shutil.rmtree(f"out/{gone}")

    today(day := START)
    plainly(day)
    while day < START + timedelta(730):
        today(day := day + timedelta(chance.choice([1, 2, 5, 9, 12])))
        out = [each for each in on_disk() if each <= day]
        appeared |= {d: tree(f"out/{d}") for d in out[-12:] if d not in appeared}
        plainly(day, "--ahead", chance.choice([0, 3, 6, 9]))
        coming = [each for each in on_disk() if each > day]
        missed = [d for n in range(1, 9) if has_issue(d := day - timedelta(n)) and d > START]
        missed = [each for each in missed if each not in on_disk()]
        event = chance.choice(["none", "early", "late", "replace", "withdraw", "refused", "forced"])
        if event == "early":
            plainly(day + timedelta(chance.randint(8, 16)))
        elif event == "late" and missed:
            plainly(chance.choice(missed))
        elif event == "replace" and coming:
            plainly(chance.choice(coming), "--replace")
        elif event == "withdraw" and coming:
            withdraw(chance.choice(coming))
        elif event == "refused":
            plainly(out[-1], "--replace", status=2)
        elif event == "forced":
            assert all(tree(f"out/{d}") == appeared[d] for d in out[-12:])
            plainly(out[-1], "--replace", "--force")
            appeared |= {d: tree(f"out/{d}") for d in out[-12:]}
        else:
            continue
        happened[event] += 1
    today(day := max(day, on_disk()[-1]))
    plainly(day, "--ahead", 1)

    assert len(happened) == 6 and min(happened.values()) >= 4
    days = on_disk()
    assert 300 < len(days) < sum(has_issue(START + timedelta(n)) for n in range(730)) - 50
    assert all(map(has_issue, days))
    assert all(tree(f"out/{day}") == files for day, files in appeared.items())

    puzzles = {number: (day, rows) for number, day, rows in printed_as("puzzle")}
    assert len(puzzles) == len(days) and all_differ([rows for _, rows in puzzles.values()])
    answers = printed_as("answer")
    for number, day, rows in answers:
        assert puzzles[number][0] < day and oracle.solutions(puzzles[number][1]) == [rows]
    assert {number for number, _, _ in answers} == set(puzzles) - {max(puzzles)}

    bylines = Counter()
    for day, rows in puzzles.values():
        author = index(f"out/{day}")[0].get("author") or None
        assert author == next((name for name in sent if rows in sent[name]), None)
        bylines[author] += 1
    assert min(bylines["Ann"], bylines["Bob"]) > 20
