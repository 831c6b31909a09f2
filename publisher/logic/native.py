"""The C kernel behind the same signatures as the Python definition."""

from functools import cache

from publisher.logic import _kernel
from publisher.logic.generation import Made
from publisher.logic.grading import Grade
from publisher.logic.grid import DIFFERENT, MAX_SIDE, SAME, SYMBOLS, Fill, Grid, Sign, Square
from publisher.logic.levels import KINDS, LEVELS, Level
from publisher.logic.rules import BROKEN, Rules
from publisher.logic.search import Found
from publisher.logic.spec import Spec
from publisher.logic.steps import Deduction


def _shape(grid: Grid, rules: Rules) -> tuple[int, int, bool, bool, tuple[int, ...]]:
    signs = tuple(map(_codes(grid.width).__getitem__, grid.signs)) if grid.signs else ()
    return grid.width, grid.height, rules.rule3, rules.odd == "either", signs


@cache
def _signs(width: int) -> list[Sign]:
    """Every sign, in the order of the kernel's codes."""
    return [
        Sign(row, column, row + down, column + 1 - down, mark)
        for row in range(1, MAX_SIDE + 1)
        for column in range(1, width + 1)
        for down in (0, 1)
        for mark in (SAME, DIFFERENT)
    ]


@cache
def _codes(width: int) -> dict[Sign, int]:
    return {sign: code for code, sign in enumerate(_signs(width))}


def reach(grid: Grid, rules: Rules, level: Level) -> Grid | None:
    cells = _kernel.reach(_shape(grid, rules), grid.cells, LEVELS.index(level))
    return None if cells is None else grid.with_cells(cells)


def grade(grid: Grid, rules: Rules) -> Grade | None:
    graded = _kernel.grade(_shape(grid, rules), grid.cells)
    if graded is None:
        return None
    return Grade(LEVELS[graded[0]], graded[1], grid.with_cells(graded[2]))


def next_step(grid: Grid, rules: Rules) -> Deduction | None:
    def square(index: int) -> Square:
        return index // grid.width + 1, index % grid.width + 1

    def fill(code: int) -> Fill:
        return (*square(code // 2), SYMBOLS[code % 2])

    found = _kernel.next_step(_shape(grid, rules), grid.cells)
    if found is None:
        return None
    kind, line, because, fills, symbol, twins, chain, broken = found
    return Deduction(
        KINDS[kind],
        grid.lines[line],
        tuple(map(square, because)),
        tuple(map(fill, fills)),
        SYMBOLS[symbol],
        tuple(n + 1 for n in range(twins.bit_length()) if twins >> n & 1),
        tuple(map(fill, chain)),
        BROKEN[broken] if broken >= 0 else None,
    )


def search(grid: Grid, rules: Rules, limit: int, patience: int) -> Found:
    number, found, settled = _kernel.search(_shape(grid, rules), grid.cells, limit, patience)
    solutions = tuple(grid.with_cells(cells) for cells in found if cells)
    return Found(number, solutions, bool(settled))


def make_many(spec: Spec, numbers: tuple[int, ...]) -> list[Made | None]:
    level, rotate = LEVELS.index(spec.level), spec.symmetry == "rotate"
    shape = _shape(Grid.blank(spec.width, spec.height), spec.rules)
    signs = _signs(spec.width) if spec.signs else None
    return _kernel.make(shape, level, spec.min_givens, rotate, signs, numbers)
