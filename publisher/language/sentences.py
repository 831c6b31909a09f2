"""Steps and rules in words."""

from publisher.language.catalogue import Words, capitalised
from publisher.logic.grid import OTHER, SYMBOLS, Fill, Grid
from publisher.logic.rules import Rules
from publisher.logic.steps import Step

LONGEST_CHAIN_TOLD = 4  # a longer one is summed up, and left to the diagram


def explain(step: Step, grid: Grid, rules: Rules, words: Words) -> str:
    """Why a step holds, by what would go wrong otherwise."""
    direction = step.line.direction
    across = "column" if direction == "row" else "row"

    def lines(which: str, numbers: list[int], joint: str = "and") -> str:
        listed = words.series([str(number) for number in numbers], joint)
        return words(f"lines.{which}", count=len(numbers) if joint == "and" else 1, numbers=listed)

    def places(fills: list[Fill]) -> str:
        return lines(across, [fill[1] if direction == "row" else fill[0] for fill in fills])

    def square(fill: Fill) -> str:
        return words("lines.square", row=fill[0], column=fill[1])

    first, *rest = step.fills
    values = {
        "line": lines(direction, [step.line.number]),
        "square": square(first),
        "places": places(list(step.fills)),
        "right": words.one(first[2]),
        "wrong": words.one(OTHER[first[2]]),
        "these": words.many(step.symbol),
        "others": words.many(OTHER[step.symbol]),
        "quota": rules.quota(len(grid.text(step.line))).of(step.symbol),
        "twins": lines(direction, list(step.twins), "or") if step.twins else "",
    }
    if step.kind == "what-if":
        chain = [
            words("steps.link", symbol=words.one(fill[2]), square=square(fill))
            for fill in step.chain[1:]
        ]
        told = [words("steps.suppose", **values)]
        if len(chain) > LONGEST_CHAIN_TOLD:
            told.append(words("steps.long_chain", count=len(chain)))
        elif chain:
            told.append(words("steps.chain", links=words("steps.then").join(chain)))
        told += [words(f"steps.broken.{step.broken}", **values), words("steps.so", **values)]
    else:
        told = [words(f"steps.{step.kind}", **values)]
        for symbol in SYMBOLS if step.kind in ("line", "rule3") else "":
            if also := [fill for fill in rest if fill[2] == symbol]:
                told.append(words("steps.also", right=words.one(symbol), places=places(also)))
    return " ".join(map(capitalised, told))


def rule_keys(width: int, height: int, rules: Rules) -> tuple[str, str, str]:
    """Which wording of each of the three rules fits a puzzle."""
    balance = rules.odd if width % 2 or height % 2 else "even"
    return "three", balance, "rule3" if rules.rule3 else "no_rule3"


def short_rules(width: int, height: int, rules: Rules, words: Words) -> str:
    keys = ("task", *rule_keys(width, height, rules))
    return " ".join(words(f"short_rules.{key}") for key in keys)
