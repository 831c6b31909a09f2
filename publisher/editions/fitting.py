"""The search for the largest size that fits."""

from collections.abc import Callable


def largest_that(fits: Callable[[float], bool], low: float, high: float, within: float) -> float:
    """Halves the range until it is `within` that much. `low` is taken to fit."""
    if high <= low or fits(high):
        return max(low, high)
    while high - low > within:
        middle = (low + high) / 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low
