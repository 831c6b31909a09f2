"""The WebAssembly against the Python that defines the logic."""

import json
import random
import runpy
import shutil
from itertools import compress, product
from pathlib import Path
from typing import get_args

import pytest
from web.visitor import LANGUAGES, PINNED, shape_of

from publisher.errors import BitpressError
from publisher.language.catalogue import Words, catalogue
from publisher.language.sentences import explain, rule_keys
from publisher.logic.engine import ENGINE
from publisher.logic.grid import Grid
from publisher.logic.levels import KINDS, LEVELS
from publisher.logic.puzzle import puzzle_from_id
from publisher.logic.reasons import sign_reason
from publisher.logic.rules import BROKEN, ODD_CONVENTIONS, Rules, is_solution, why_impossible
from publisher.logic.sign_reasons import Argument
from publisher.logic.solver import walk
from publisher.logic.spec import parse_id

BUILD = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "build_wasm.py"))
ALL_RULES = [Rules(rule3, odd) for rule3, odd in product((True, False), ODD_CONVENTIONS)]


def test_the_committed_module_is_not_stale():
    assert BUILD["WASM"].read_bytes().endswith(BUILD["stamp"]()), "run: make wasm"


@pytest.mark.parametrize("source", ["line.h", "steps.c", "wasm/hunt.c"])
def test_a_change_to_a_source_makes_it_stale(tmp_path, source):
    kernel = shutil.copytree(BUILD["KERNEL"], tmp_path / "kernel")
    text = (kernel / source).read_text(encoding="utf-8")
    (kernel / source).write_text(text, encoding="utf-8", newline="\r\n")
    assert BUILD["stamp"](kernel) == BUILD["stamp"]()
    (kernel / source).write_text(text + ";", encoding="utf-8")
    assert BUILD["stamp"](kernel) != BUILD["stamp"]()


def test_ids_give_the_pinned_grids(visit):
    made = visit().page.evaluate(
        "(ids) => ids.map((id) => readLink(id).id).map((id) => kernel.make(id.spec, id.number))",
        [record["id"] for record in PINNED],
    )
    assert [(each["givens"], each["solution"]) for each in made] == [
        ("".join(record["rows"]), "".join(record["solution"])) for record in PINNED
    ]


def test_ids_are_read_as_python_reads_them(visit):
    def name(text):
        try:
            spec, number = parse_id(text)
        except BitpressError:
            return None
        return f"{spec.name}-{number}"

    sizes = ["2x2", "4x4", "4x8", "5x5", "6x16", "7x10", "08X8", "32x32", "34x34"]
    levels = ["easy", "medium", "HARD", "search", "tough"]
    marks = ["", "-norule3", "-either", "-min0", "-min90-rotate", "-min91", "-v2", "-rotate-either"]
    numbers = ["007", 2**53 - 1, 2**53, ""]
    ids = ["{}-{}{}-{}".format(*parts) for parts in product(sizes, levels, marks, numbers)]
    read = visit().page.evaluate("(ids) => ids.map((id) => readLink(id).id?.name ?? null)", ids)
    assert read == list(map(name, ids))


def test_every_shape_is_judged_and_worded_as_in_python(visit):
    cases = list(product(range(2, 33), range(2, 33), ALL_RULES))
    judged = visit().page.evaluate(
        """(shapes) => JSON.parse(shapes).map(
            (shape) => `${Boolean(kernel.whyImpossible(shape))} ${ruleKeys(shape).join(" ")}`)""",
        json.dumps([shape_of(Grid.blank(width, height), rules) for width, height, rules in cases]),
    )
    assert judged == [
        " ".join([json.dumps(bool(why_impossible(*case))), *rule_keys(*case)]) for case in cases
    ]


def breaking(grid, rules):
    """For each square, the rules that it helps to break, straight from their wording."""
    found = {square: set() for square in grid.squares()}
    for line in grid.lines:
        text = grid.text(line)
        twins = rules.rule3 and "." not in text and text in map(grid.text, grid.parallels(line))
        for p, held in enumerate(text.replace(".", " ")):
            if held != " ":
                three = held * 3 in text[max(0, p - 2) : p + 3]
                too_many = text.count(held) > rules.quota(len(text)).of(held)
                found[line.square(p)].update(compress(BROKEN, (three, too_many, twins)))
    return [[rule for rule in BROKEN if rule in broken] for broken in found.values()]


def test_squares_that_break_rules(visit):
    chance, cases = random.Random(1), []
    for _ in range(150):
        width, height = chance.choice([2, 3, 4, 5, 6, 9, 32]), chance.choice([2, 4, 5, 6, 8])
        cells = "".join(chance.choices("01.", [4, 4, chance.randrange(5)], k=width * height))
        cases.append((Grid(width, height, cells), chance.choice(ALL_RULES)))
    marked = visit().page.evaluate(
        "(cases) => JSON.stringify(cases.map((each) => kernel.breaches(...each)))",
        [[shape_of(grid, rules), grid.cells] for grid, rules in cases],
    )
    assert json.loads(marked) == [breaking(*case) for case in cases]
    assert all(rule in marked for rule in BROKEN[:3])


def test_the_hunt_alone_reaches_every_known_verdict(visit, verdicts):
    cases = [(Grid.from_rows(v["rows"]), Rules(v["rule3"], v["odd"])) for v in verdicts]
    found = visit().page.evaluate(
        """(cases) => cases.map(([shape, cells]) =>
            kernel.whyImpossible(shape) ? [] : [...kernel.hunt(shape, cells)].at(-1).solutions)""",
        [[shape_of(grid, rules), grid.cells] for grid, rules in cases],
    )
    assert [("none", "unique", "multiple")[len(set(each))] for each in found] == [
        known["verdict"] for known in verdicts
    ]
    for (grid, rules), solutions in zip(cases, found, strict=True):
        assert all(is_solution(Grid(grid.width, grid.height, s), grid, rules) for s in solutions)


@pytest.fixture(scope="module")
def steps():
    """Every step of two solves, and the rarer steps of many."""
    ids = ["7x7-expert-1", "9x8-hard-either-1", "8x8-expert-norule3-9", "6x14-hard-1"]
    ids += ["14x14-medium-0", "14x14-medium-1", "32x20-medium-1"]
    ids += [f"8x8-{level}-{number}" for level in ("hard", "expert") for number in range(20)]
    return [
        (step, grid, puzzle.rules)
        for index, puzzle in enumerate(map(puzzle_from_id, ids))
        for grid, step in walk(puzzle.grid, puzzle.rules)
        if index < 2 or step.kind in KINDS[4:]
    ]


def test_hints_are_pythons_sentences_in_every_language(visit, steps):
    assert {step.kind for step, *_ in steps} == set(KINDS[1:])
    assert {step.broken for step, *_ in steps} == {None, *BROKEN[:3]}
    assert {len(step.chain) > 5 for step, *_ in steps if step.chain} == {True, False}
    page = visit().page
    grids = [[shape_of(grid, rules), grid.cells] for _, grid, rules in steps]
    for lang, symbols in product(LANGUAGES, ("digits", "xo", "colours")):
        said = page.evaluate(
            """(text) => {
                const [grids, symbols, catalogue] = JSON.parse(text);
                const words = new Words(symbols, catalogue);
                return grids.map(([shape, cells]) =>
                    explain(kernel.nextStep(shape, cells), shape, words));
            }""",
            json.dumps([grids, symbols, catalogue(lang)]),
        )
        words = Words(lang, symbols)
        assert said == [explain(*each, words) for each in steps], (lang, symbols)


WITH_SIGNS = """(cases) => JSON.parse(cases).map(([shape, cells, codes]) => {
    const calls = kernel.set(shape, cells);
    codes.forEach((code) => calls.add_sign(code));
    calls.next_step();
    const kind = kernel.numbers[0];
    calls.reasons();
    return [kind, ...kernel.numbers.slice(0, 60)];
})"""


def codes_of(grid):
    return [
        4 * ((s.row - 1) * grid.width + s.column - 1) + 2 * (s.row2 - s.row) + (s.mark == "x")
        for s in grid.signs
    ]


def test_ids_with_signs_give_pythons_puzzles(visit):
    ids = ["6x6-medium-signs-1", "7x7-expert-signs-rotate-2", "8x10-hard-signs-rule3-min30-3"]
    page = visit().page
    for id in ids:
        (spec, number), puzzle = parse_id(id), puzzle_from_id(id)
        asked = [LEVELS.index(spec.level), spec.min_givens, spec.symmetry == "rotate", number, 1]
        made = page.evaluate(
            """([shape, asked]) => {
                const calls = kernel.set(shape);
                calls.make(...asked);
                calls.list_signs();
                const codes = kernel.numbers.slice(1, 1 + kernel.numbers[0]);
                return [kernel.read(calls.cells_at()), [...codes]];
            }""",
            [shape_of(Grid.blank(spec.width, spec.height), spec.rules), asked],
        )
        assert made == [puzzle.grid.cells, codes_of(puzzle.grid)]


def test_the_reasons_for_line_steps_with_signs_are_pythons(visit):
    def bits(places):
        return sum(1 << p for p in places)

    def by_symbol(pairs):
        return [bits(p for p, held in pairs if held == symbol) for symbol in "01"]

    chance, rules, cases, expected = random.Random(1), Rules(False), [], []
    for _ in range(2500):
        text = "".join(chance.choices("01.", [1, 1, 8], k=chance.choice([6, 8, 10, 14])))
        marks = chance.choices("=x ", [3, 2, 10], k=len(text) - 1)
        signs = [(1, p, 1, p + 1, mark) for p, mark in enumerate(marks, 1) if mark != " "]
        grid = Grid.from_rows([text, *["." * len(text)] * 3], signs)
        step = ENGINE.next_step(grid, rules)
        if step and step.kind == "line" and (why := sign_reason(step.line, grid, rules)):
            cases.append([shape_of(grid.with_signs(()), rules), grid.cells, codes_of(grid)])
            expected.append(
                [
                    *(3, int(why.symbol), 0, *by_symbol(why.fills)),
                    *by_symbol(list(enumerate(why.trial or text))),
                    *(len(why.needs), *(bits(need.positions) for need in why.needs)),
                    get_args(Argument).index(why.argument),
                    BROKEN.index(why.broken) if why.broken else -1,
                    *(need.amount for need in why.needs),
                ]
            )
    found = visit().page.evaluate(WITH_SIGNS, json.dumps(cases))
    assert len(cases) > 200
    assert [got[2 : 2 + len(want)] for got, want in zip(found, expected, strict=True)] == expected
