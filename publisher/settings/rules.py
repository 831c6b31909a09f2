"""Which rules the puzzles follow."""

from publisher.logic.rules import Odd, StatedRules
from publisher.settings.model import Settings, setting


class RuleSettings(Settings, group="Rules"):
    """What is left out is as a file states it, or else as usual."""

    rule3: bool | None = setting(
        None,
        "All rows differ, and all columns.",
        usual="on, but off with signs",
        label="No line comes twice",
    )
    odd: Odd | None = setting(
        None,
        "A line of odd length has an extra 1, or one more of either symbol.",
        usual="extra-one",
        label="Odd lines",
    )

    @property
    def stated_rules(self) -> StatedRules:
        return StatedRules(self.rule3, self.odd)
