"""Bitpress: generate, check, print and publish binary puzzles.

The names in `__all__` are the whole public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from publisher.api.printing import book, column, export, preflight, series, site, worksheet
    from publisher.api.puzzles import check, from_id, generate, solve, steps
    from publisher.api.records import Fault, Finding, Solved, Step
    from publisher.errors import BitpressError, BitpressWarning
    from publisher.jobs.publication import Publication
    from publisher.logic.puzzle import Puzzle

__version__ = "2.0.0"
__all__ = [
    "BitpressError",
    "BitpressWarning",
    "Fault",
    "Finding",
    "Publication",
    "Puzzle",
    "Solved",
    "Step",
    "book",
    "check",
    "column",
    "export",
    "from_id",
    "generate",
    "preflight",
    "series",
    "site",
    "solve",
    "steps",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the command starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'publisher' has no attribute {name!r}")
    homes = (
        import_module(f"publisher.{home}") for home in ("errors", "api.puzzles", "api.printing")
    )
    globals()[name] = found = next(getattr(home, name) for home in homes if hasattr(home, name))
    return found
