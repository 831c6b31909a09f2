"""Steps and rules in words. layouts/web/scripts/reasons.js says the same in the browser."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from publisher.language.catalogue import Words, capitalised
from publisher.logic.grid import EMPTY, OTHER, Direction, Fill, Grid, Line, Symbol
from publisher.logic.reasons import links, parts, shortage, sign_reason
from publisher.logic.rules import Rules
from publisher.logic.sign_reasons import Need, SignReason, is_cross_pair
from publisher.logic.steps import Deduction

Values = dict[str, object]
Quote = Callable[[Grid], str]


def explain(
    step: Deduction, grid: Grid, rules: Rules, words: Words, quote: Quote | None = None
) -> str:
    """Why each square of a step takes its symbol, by what would go wrong otherwise.

    `quote` writes out a line, given as a grid of one row, in place of "0 1 _ = _".
    """
    told: list[str] = []
    for number, (before, part) in enumerate(parts(step, grid, rules)):
        teller = _Teller(before, rules, words, quote)
        if number == 1:
            told.append(words("steps.more"))
        if part.kind in ("line", "rule3") and (need := teller.need(part)) not in told:
            told.append(need)
        told += teller.sentences(part)
    return " ".join(map(capitalised, filter(None, told)))


class _Teller:
    def __init__(self, grid: Grid, rules: Rules, words: Words, quote: Quote | None) -> None:
        self._quote = quote
        self._grid, self._rules, self._words = grid, rules, words

    def sentences(self, step: Deduction) -> Iterator[str]:
        values = self._values(step.line, step.fills, step.symbol)
        values["twins"] = self._lines(step.line.direction, step.twins, "or")
        if step.kind == "what-if":
            yield from self._what_if(step, values)
        elif step.kind == "sign":
            yield self._say("same" if step.symbol == step.fills[0][2] else "different", values)
        elif reason := self._sign_reason(step):
            yield from self._with_signs(reason, step.line, values)
        elif step.kind == "line":
            yield from self._shortage(step, values)
        elif step.kind == "rule3":
            twins = [line for line in self._grid.parallels(step.line) if line.number in step.twins]
            endings = self._words.series([self._quoted(self._grid.text(t)) for t in twins], "or")
            yield self._say("copy", values, count=len(twins), ending=endings)
        else:
            in_column = (step.kind, step.line.direction) == ("pair", "column")
            yield self._say("pair_column" if in_column else step.kind, values)

    def need(self, step: Deduction) -> str:
        if (reason := self._sign_reason(step)) and reason.argument not in ("placed", "double"):
            return ""
        text, values = self._grid.text(step.line), self._values(step.line, step.fills, step.symbol)
        quota = self._rules.quota(len(text))
        left = quota.of(step.symbol) - text.count(step.symbol)
        key = "need" if sum(quota) == len(text) else "room"
        return self._say(key, values, count=left, amount=self._number(left))

    def _sign_reason(self, step: Deduction) -> SignReason | None:
        return sign_reason(step.line, self._grid, self._rules) if step.kind == "line" else None

    def _with_signs(self, reason: SignReason, line: Line, values: Values) -> Iterator[str]:
        text, marks = self._grid.text(line), self._grid.marks(line)
        if reason.trial:
            is_forced = reason.trial.count(EMPTY) < text.count(EMPTY) - 1
            trial = self._quoted(reason.trial, marks)
            yield self._say("signs.forced" if is_forced else "signs.trial", values, trial=trial)
        if reason.argument == "short":
            left = self._rules.quota(len(text)).of(reason.symbol) - reason.trial.count(
                reason.symbol
            )
            yield self._say("signs.left", values, count=left, amount=self._number(left))
        if any(is_cross_pair(need, marks) for need in reason.needs):
            yield self._say("signs.one_of_each", values)
        if reason.needs:
            spots = (self._spot(need, line, values) for need in reason.needs)
            yield self._say("signs.takes", values, spots=self._say("next_spot", {}).join(spots))
        key = f"broken.{reason.broken}" if reason.broken else f"signs.{reason.argument}"
        yield self._say(key, values)
        if reason.trial:
            yield self._say("too_few", values)

    def _spot(self, need: Need, line: Line, values: Values) -> str:
        is_pair = is_cross_pair(need, self._grid.marks(line))
        key = "in_pair" if is_pair else "one_in" if need.amount == 1 else "among"
        joint = "or" if key == "one_in" else "and"
        places = self._lines(_across(line), [p + 1 for p in need.positions], joint)
        return self._say(f"signs.{key}", values, places=places, amount=self._number(need.amount))

    def _shortage(self, step: Deduction, values: Values) -> Iterator[str]:
        trial, needs = shortage(step, self._grid, self._rules)
        is_forced = trial.count(EMPTY) < self._grid.text(step.line).count(EMPTY) - 1
        ending = trial.replace(EMPTY, OTHER[step.symbol])
        values = values | {"trial": self._quoted(trial), "ending": self._quoted(ending)}
        if not needs:
            keys = ("forced", "used_up", "together") if is_forced else ("last", "together")
            yield from (self._say(key, values) for key in keys)
            return
        groups = (self._lines(_across(step.line), [p + 1 for p in each], "or") for each in needs)
        spots = self._say("next_spot", {}).join(self._say("spot", values, places=g) for g in groups)
        left, total = len(needs) - 1, self._number(len(needs))
        yield self._say("forced" if is_forced else "trial", values)
        yield self._say(
            "short", values, count=left, amount=self._number(left), total=total, spots=spots
        )
        yield self._say("too_few", values)

    def _what_if(self, step: Deduction, values: Values) -> Iterator[str]:
        chain = [self._say("suppose", values)] + [
            self._say(f"follows.{kind}", self._values(line, [fill], OTHER[fill[2]]))
            for fill, kind, line in links(step, self._grid, self._rules)
        ]
        yield from (f"({number}) {capitalised(text)}" for number, text in enumerate(chain, 1))
        yield self._say(f"broken.{step.broken}", values)
        yield self._say("so", values)

    def _values(self, line: Line, fills: Sequence[Fill], symbol: Symbol) -> Values:
        """What any text under [steps] may use. `symbol` is the one that the reason is about."""
        words, (row, column, right) = self._words, fills[0]
        quota = self._rules.quota(len(self._grid.text(line))).of(symbol)
        places = [fill[1] if line.direction == "row" else fill[0] for fill in fills]
        names: Values = {"these": words.many(symbol), "a_this": words.one(symbol)}
        return names | {
            "line": self._lines(line.direction, [line.number]),
            "square": words("lines.square", row=row, column=column),
            "places": self._lines(_across(line), places),
            "right": words.one(right),
            "wrong": words.one(OTHER[right]),
            "this": words.name(symbol),
            "others": words.many(OTHER[symbol]),
            "quota": quota,
            "share": self._say("share", names, count=quota, amount=self._number(quota)),
            "excess": self._number(quota + 1),
        }

    def _say(self, key: str, values: Values, **more: object) -> str:
        return self._words(f"steps.{key}", **values | more)

    def _lines(self, direction: Direction, numbers: Iterable[int], joint: str = "and") -> str:
        listed = list(map(str, numbers))
        count, series = len(listed) if joint == "and" else 1, self._words.series(listed, joint)
        return self._words(f"lines.{direction}", count=count, numbers=series)

    def _number(self, number: int) -> str:
        return self._words(f"steps.numbers.{number}")

    def _quoted(self, text: str, marks: str = "") -> str:
        if self._quote:
            signs = [(1, p, 1, p + 1, mark) for p, mark in enumerate(marks, 1) if mark != " "]
            return self._quote(Grid(len(text), 1, text).with_signs(signs))
        names = ("_" if held == EMPTY else self._words.name(held) for held in text)
        spaced = zip_longest(names, marks.replace("x", "×"), fillvalue="")
        return " ".join(part for both in spaced for part in both if part.strip())


def _across(line: Line) -> Direction:
    return "column" if line.direction == "row" else "row"


def rule_keys(width: int, height: int, rules: Rules, signs: bool = False) -> tuple[str, ...]:
    """Which wording of each rule fits a puzzle."""
    balance = rules.odd if width % 2 or height % 2 else "even"
    return "three", balance, *(["signs"] if signs else []), "rule3" if rules.rule3 else "no_rule3"


def short_rules(
    width: int, height: int, rules: Rules, words: Words, child: bool = False, signs: bool = False
) -> str:
    keys = ("child_task" if child else "task", *rule_keys(width, height, rules, signs))
    return " ".join(words(f"short_rules.{key}") for key in keys)
