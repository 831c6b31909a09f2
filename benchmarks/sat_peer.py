"""The peer of `check`: CaDiCaL, with the rules encoded once a size and two solves a puzzle."""

import json
import sys
from functools import cache
from itertools import count
from pathlib import Path

from pysat.solvers import Cadical195

from publisher.logic.rules import Rules
from publisher.logic.sat import _encode


@cache
def solver_for(width: int, height: int) -> tuple[Cadical195, "count[int]"]:
    clauses, top = _encode(width, height, Rules())
    return Cadical195(bootstrap_with=clauses), count(top + 1)


for line in Path(sys.argv[1]).read_text().splitlines():
    rows = json.loads(line)["rows"]
    solver, fresh = solver_for(len(rows[0]), len(rows))
    cells, switch = "".join(rows), next(fresh)
    givens = [n if held == "1" else -n for n, held in enumerate(cells, 1) if held != "."]
    if not solver.solve(assumptions=givens):
        sys.exit("no solution")
    solver.add_clause([-switch, *(-literal for literal in solver.get_model()[: len(cells)])])
    print("multiple" if solver.solve(assumptions=[*givens, switch]) else "unique")
    solver.add_clause([-switch])
