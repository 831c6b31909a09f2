"""The puzzle read straight from its rules, sharing no code with the product."""

from functools import cache
from itertools import combinations, product

from pysat.card import CardEnc, EncType
from pysat.formula import IDPool
from pysat.solvers import Minisat22


def allowed_ones(length, odd):
    return {(length + 1) // 2} | ({length // 2} if odd == "either" else set())


@cache
def legal(length, odd="extra-one"):
    every = ("".join(bits) for bits in product("01", repeat=length))
    ones = allowed_ones(length, odd)
    return [t for t in every if "000" not in t and "111" not in t and t.count("1") in ones]


def ways(text, odd="extra-one", marks=""):
    def fits(way):
        signs = (m in " " + "x="[way[p] == way[p + 1]] for p, m in enumerate(marks))
        return all(a in (".", b) for a, b in zip(text, way, strict=True)) and all(signs)

    return list(filter(fits, legal(len(text), odd)))


class Oracle:
    """MiniSat with totalizers, where the product has CryptoMiniSat with sequential counters."""

    def __init__(self, width, height, rule3=True, odd="extra-one"):
        self.pool = pool = IDPool()
        self.rows = [[pool.id((r, c)) for c in range(width)] for r in range(height)]
        self.solver = Minisat22()
        add = self.solver.add_clause
        for lines in (self.rows, [list(column) for column in zip(*self.rows, strict=True)]):
            for line in lines:
                for p in range(len(line) - 2):
                    add(line[p : p + 3])
                    add([-v for v in line[p : p + 3]])
                ones = allowed_ones(len(line), odd)
                for limit, bound in ((CardEnc.atmost, max(ones)), (CardEnc.atleast, min(ones))):
                    encoded = limit(line, bound, vpool=pool, encoding=EncType.totalizer)
                    self.solver.append_formula(encoded.clauses)
            for one, other in combinations(lines, 2) if rule3 else ():
                places = list(zip(one, other, strict=True))
                add([pool.id(("differ", *place)) for place in places])
                for a, b in places:
                    add([-pool.id(("differ", a, b)), a, b])
                    add([-pool.id(("differ", a, b)), -a, -b])

    def literals(self, rows):
        squares = zip((v for row in self.rows for v in row), "".join(rows), strict=True)
        return [v if held == "1" else -v for v, held in squares if held != "."]

    def solutions(self, rows, limit=2, signs=()):
        switch = self.pool.id(object())
        for r, c, r2, c2, mark in signs:
            a, b = self.rows[r - 1][c - 1], self.rows[r2 - 1][c2 - 1]
            for barred in ([a, b], [-a, -b]) if mark == "x" else ([a, -b], [-a, b]):
                self.solver.add_clause([-switch, *(-v for v in barred)])
        found = []
        while len(found) < limit and self.solver.solve([switch, *self.literals(rows)]):
            model = self.solver.get_model()
            found.append(["".join("01"[model[v - 1] > 0] for v in row) for row in self.rows])
            self.solver.add_clause([-switch, *(-v for v in self.literals(found[-1]))])
        self.solver.add_clause([-switch])
        return found


@cache
def oracle_for(width, height, rule3, odd):
    return Oracle(width, height, rule3, odd)


def solutions(rows, rule3=True, odd="extra-one", limit=2, signs=()):
    return oracle_for(len(rows[0]), len(rows), rule3, odd).solutions(rows, limit, signs)
