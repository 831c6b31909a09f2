"""Every option of release 1.0.0 is still taken, with each of its choices. New ones may come."""

import json
from pathlib import Path

import click
import pytest

from publisher.cli import command

RELEASED = json.loads((Path(__file__).parent / "options.json").read_text())


@pytest.mark.parametrize("name", RELEASED)
def test_options_and_choices_remain(name):
    context = click.Context(command)
    parameters = command.get_command(context, name).params
    options = {flag: each for each in parameters for flag in each.opts + each.secondary_opts}
    assert set(RELEASED[name]) - set(options) == set()
    for flag, kind in RELEASED[name].items():
        option = options[flag]
        assert option.is_flag == (kind == "flag"), flag
        if kind == "repeated":
            assert option.multiple, flag
        if isinstance(kind, list):
            for choice in kind:
                option.type.convert(choice, option, context)  # raises if it is refused
