"""A user's catalogue may predate some texts. Its own words then stand in for them."""

from typing import Any

# The sentences that lead up to a line step's last one. The older text says all in one.
_LEAD_UP = ("need", "room", "last", "trial", "forced", "used_up", "short", "more")


def stand_ins(own: dict[str, Any]) -> dict[str, Any]:
    """Texts for the newer keys, made of what `own` has under the older ones."""
    old, rules = _texts(own, "steps"), _texts(own, "short_rules")
    steps: dict[str, Any] = {}
    if "pair" in old:
        steps["pair_column"] = old["pair"]
    if "line" in old:
        steps |= dict.fromkeys(_LEAD_UP, "") | dict.fromkeys(("together", "too_few"), old["line"])
    if "rule3" in old:
        steps["copy"] = old["rule3"]
    if "chain" in old:
        link = old.get("link", "{symbol} ({square})").replace("{symbol}", "{right}")
        follows = old["chain"].replace("{links}", link)
        steps["follows"] = dict.fromkeys(("pair", "gap", "count"), follows)
    return {"steps": steps, "short_rules": {"child_task": rules["task"]} if "task" in rules else {}}


def _texts(words: dict[str, Any], table: str) -> dict[str, str]:
    entries = words[table].items() if isinstance(words.get(table), dict) else ()
    return {key: text for key, text in entries if isinstance(text, str)}
