"""A step in words, with its quoted lines at the size of the book's type."""

from publisher.editions.book.design import Design
from publisher.editions.quoting import Told, told
from publisher.logic.grid import Grid
from publisher.logic.rules import Rules
from publisher.logic.steps import Deduction


def explanation(step: Deduction, grid: Grid, rules: Rules, symbols: str, design: Design) -> Told:
    words, style = design.style.words.with_symbols(symbols), design.grid_style(symbols)
    cell = (1.6 if grid.signs else 1.4) * design.size
    fits = cell * max(grid.width, grid.height) <= design.width - 4 * design.size
    return told(step, grid, rules, words, style, cell if fits else None)
