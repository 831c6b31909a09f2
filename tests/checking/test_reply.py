import random
from datetime import date
from io import BytesIO
from pathlib import Path

import pdfplumber
import pytest
from samples import spelt

from publisher.checking.attempt import compared
from publisher.document.style import HouseStyle
from publisher.errors import BitpressError
from publisher.jobs.reply import reply_to, save_reply
from publisher.language.catalogue import Words
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.repairs import flipped

PUZZLE = puzzle_from_id("8x8-medium-1")
GIVEN, EMPTY = PUZZLE.grid.givens()[0], PUZZLE.grid.empties()[5]


def answered(text, lang="en"):
    Path("reader.txt").write_text(text)
    style = HouseStyle(Words(lang))
    reply = reply_to(PUZZLE, 12, Path("reader.txt"), style, title="Echo", day=date(2027, 1, 4))
    with pdfplumber.open(BytesIO(reply.pdf)) as pdf:
        (page,) = pdf.pages
        return reply, " ".join(page.extract_text().split())


@pytest.mark.parametrize("id", ["6x6-easy-3", "8x8-hard-2", "8x8-expert-1"])
def test_the_step_settles_a_wrong_square_and_rests_on_right_ones(id):
    puzzle, chance = puzzle_from_id(id), random.Random(1)
    for _ in range(20):
        done = chance.sample(empties := puzzle.grid.empties(), chance.randint(3, len(empties)))
        wrong = sorted(done[: chance.randint(1, 3)])
        theirs = flipped(puzzle.grid.filled((*at, puzzle.answer[at]) for at in done), wrong)
        attempt = compared(puzzle, theirs)
        assert (attempt.outcome, list(attempt.squares)) == ("astray", wrong)
        assert attempt.position.filled(attempt.step.fills).agrees_with(puzzle.answer)
        assert {fill[:2] for fill in attempt.step.fills} & {*wrong}


def test_each_outcome():
    outcomes = {
        "right": PUZZLE.answer,
        "unfinished": PUZZLE.grid,
        "miscopied": PUZZLE.grid.without([GIVEN[:2]]),
        "other-puzzle": puzzle_from_id("8x8-medium-2").grid,
    }
    assert [compared(PUZZLE, grid).outcome for grid in outcomes.values()] == list(outcomes)
    assert compared(PUZZLE, puzzle_from_id("6x6-easy-1").answer).outcome == "other-puzzle"


@pytest.mark.slow
def test_the_letter_names_the_given_and_replaces_only_a_letter(bitpress):
    reply, text = answered(f"My solution\n{spelt(flipped(PUZZLE.answer, [GIVEN[:2]]).rows)}")
    assert "Row {}, column {}: we printed {}, and your".format(*GIVEN) in text
    assert "Puzzle 12" in text and "4 January 2027" in text
    save_reply(reply, Path("reply.pdf"), [])
    reply, text = answered(f"{spelt(PUZZLE.rows)}\n{spelt(PUZZLE.solution)}")
    save_reply(reply, Path("reply.pdf"), [])
    assert "You are right" in text and Path("reply.pdf").read_bytes() == reply.pdf
    Path("book.pdf").write_bytes(b"%PDF-1.4 somebody's book")
    with pytest.raises(BitpressError, match="stays as it is"):
        save_reply(reply, Path("book.pdf"), [])


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "fr", "de", "nl", "es"])
def test_the_letter_speaks_the_readers_language(bitpress, lang):
    reply, text = answered(spelt(flipped(PUZZLE.answer, [EMPTY]).rows), lang)
    assert reply.told == "The reader went astray in row {}, column {}.".format(*EMPTY)
    assert " ".join(Words(lang)("check.square", row=EMPTY[0], column=EMPTY[1]).split()) in text
    assert (" the " in text) == (lang == "en")
