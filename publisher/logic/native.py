"""The C kernel behind the same signatures as the Python definition."""

from publisher.logic import _kernel
from publisher.logic.grading import Grade
from publisher.logic.grid import SYMBOLS, Fill, Grid, Square
from publisher.logic.levels import KINDS, LEVELS, Level
from publisher.logic.rules import BROKEN, Rules
from publisher.logic.search import Found
from publisher.logic.spec import Spec
from publisher.logic.steps import Deduction


def _shape(sized: Grid | Spec, rules: Rules) -> tuple[int, int, bool, bool]:
    return sized.width, sized.height, rules.rule3, rules.odd == "either"


def reach(grid: Grid, rules: Rules, level: Level) -> Grid | None:
    cells = _kernel.reach(_shape(grid, rules), grid.cells, LEVELS.index(level))
    return None if cells is None else Grid(grid.width, grid.height, cells)


def grade(grid: Grid, rules: Rules) -> Grade | None:
    graded = _kernel.grade(_shape(grid, rules), grid.cells)
    if graded is None:
        return None
    return Grade(LEVELS[graded[0]], graded[1], Grid(grid.width, grid.height, graded[2]))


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
    solutions = tuple(Grid(grid.width, grid.height, cells) for cells in found if cells)
    return Found(number, solutions, bool(settled))


def make_many(spec: Spec, numbers: tuple[int, ...]) -> list[tuple[str, str, int] | None]:
    level, rotate = LEVELS.index(spec.level), spec.symmetry == "rotate"
    return _kernel.make(_shape(spec, spec.rules), level, spec.min_givens, rotate, numbers)
