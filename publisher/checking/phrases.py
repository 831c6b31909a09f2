"""Squares, broken rules and counts in plain words."""

from collections.abc import Sequence

from publisher.logic.grid import Square
from publisher.logic.rules import Breach, Rules

MOST_NAMED = 8  # squares in one sentence; the grid shows the rest


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """With semicolons, if the items have commas of their own."""
    shown = list(items[:MOST_NAMED])
    if len(items) > MOST_NAMED:
        shown.append(f"{len(items) - MOST_NAMED} more")
    if len(shown) < 2:
        return "".join(shown)
    if "," in shown[0]:
        return f"{'; '.join(shown[:-1])}; {joint} {shown[-1]}"
    return f"{', '.join(shown[:-1])} {joint} {shown[-1]}"


def square(at: Square) -> str:
    return f"row {at[0]}, column {at[1]}"


def squares(some: Sequence[Square]) -> str:
    return listed([square(at) for at in some])


def broken(breach: Breach, rules: Rules, length: int) -> str:
    """Such as "row 3 has three 0s together, in columns 1 to 3". `length` is that of the line."""
    line = f"{breach.line.direction} {breach.line.number}"
    if breach.broken == "twins":
        return f"{breach.line.direction}s {breach.line.number} and {breach.twin} are the same"
    if breach.broken == "too-many":
        most = rules.quota(length).of(breach.symbol or "")
        return (
            f"{line} has too many {breach.symbol}s: {len(breach.squares)}, where {most} may stand"
        )
    across, axis = ("columns", 1) if breach.line.direction == "row" else ("rows", 0)
    first, last = breach.squares[0][axis], breach.squares[-1][axis]
    return f"{line} has three {breach.symbol}s together, in {across} {first} to {last}"


def unusual(rules: Rules) -> list[str]:
    return ["no rule 3"] * (not rules.rule3) + ["odd either"] * (rules.odd == "either")
