"""Every option, choice and recipe key of the release (commit 0ae7ac9) is still taken.

The JSON files were written from that release's commands. Never regenerate them.
"""

import json
import re
from pathlib import Path

import click
import pytest

from publisher.cli import command
from publisher.errors import BitpressError

OPTIONS, KEYS = (
    json.loads((Path(__file__).parent / name).read_text()) for name in ("options.json", "keys.json")
)


@pytest.mark.parametrize("name", OPTIONS)
def test_options_and_choices_remain(name):
    parameters = command.get_command(click.Context(command), name).params
    options = {flag: each for each in parameters for flag in each.opts + each.secondary_opts}
    assert set(OPTIONS[name]) - set(options) == set()
    for flag, released in OPTIONS[name].items():
        option, kind = options[flag], options[flag].field.kind
        assert option.is_flag == (released["kind"] == "flag"), flag
        assert option.multiple or released["kind"] != "repeated", flag
        for choice in released.get("choices", ()):
            assert choice in kind.choices(), flag
            kind.parse(str(choice))
        if kind.control == "choice":
            with pytest.raises(BitpressError):
                kind.parse("nonsense")


@pytest.mark.parametrize("name", KEYS)
def test_recipe_keys_remain(bitpress, name):
    """Every value is unusable, so the job stops, and must call only one key a table unknown."""
    lines = []
    for table, keys in KEYS[name].items():
        lines += [f"[[{table}]]"] if table else []
        lines += [f"{key} = [[]]" for key in [*keys, "nonsense"] if table or key not in KEYS[name]]
    Path("recipe.toml").write_text("\n".join(lines))
    told = bitpress(name, "recipe.toml").stderr
    unknown = re.findall(r"(\w+): (?:There is no such key|This key belongs|This is not for)", told)
    assert unknown == ["nonsense"] * len(KEYS[name])
