"""A command, with its options and `--help`, from a job's settings."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import click

from publisher.settings.load import S, read_settings
from publisher.settings.model import REQUIRED, Field, Settings, offered


def job(
    model: type[S], *examples: str, recipe: Literal["optional", "required"] | None = None
) -> Callable[[Callable[[S], None]], click.Command]:
    """The function gets the settings. Its docstring follows the summary in `--help`."""

    def decorate(run: Callable[[S], None]) -> click.Command:
        def callback(recipe: str | None = None, **asked: Any) -> None:
            options = {name: value for name, value in asked.items() if value != ()}
            run(read_settings(model, None if recipe is None else Path(recipe), options))

        params = [_parameter(field) for field in offered(model, "option") if not field.table]
        if recipe:
            params.insert(0, click.Argument(["recipe"], required=recipe == "required"))
        command = JobCommand(None, None, callback, params, run.__doc__, epilog(*examples))
        command.model, command.takes_recipe = model, recipe is not None
        return command

    return decorate


def epilog(*examples: str) -> str:
    heading = "Examples:" if len(examples) > 1 else "Example:"
    return "\n  ".join([f"\b\n{heading}", *examples])


def describe(field: Field) -> str:
    """A setting's description, with the choices that its option's name does not show."""
    notes = [field.description]
    if (field.many or field.kind.control != "choice") and (choices := field.kind.choices()):
        notes.append(f"Known: {', '.join(map(str, choices))}.")
    if field.many and field.kind.control == "file":
        notes.append("May be repeated.")
    return " ".join(notes)


class _Option(click.Option):
    field: Field


class JobCommand(click.Command):
    model: type[Settings]
    takes_recipe: bool

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [param for param in self.params if isinstance(param, _Option)]
        groups = list(dict.fromkeys(["General", *(option.field.group for option in options)]))
        options.sort(key=lambda option: groups.index(option.field.group))
        for group, members in groupby(options, lambda option: option.field.group):
            with formatter.section(group):
                formatter.write_dl([_help_row(option, ctx) for option in members])


def _help_row(option: _Option, ctx: click.Context) -> tuple[str, str]:
    names, _ = option.get_help_record(ctx) or ("", "")
    default = option.field.default_text
    return names, describe(option.field) + (f"  [default: {default}]" if default else "")


def _parameter(field: Field) -> click.Parameter:
    """Values stay text: the settings check them, in the same way for every door."""
    kind = field.kind
    if field.positional:
        metavar = f"{kind.metavar}..." if field.many else kind.metavar
        required = field.many or field.default is REQUIRED
        return click.Argument(
            [field.name], required, nargs=-1 if field.many else 1, metavar=metavar
        )
    names = [field.option, *field.aliases, field.name]
    if kind.control == "switch":
        if "key" in field.doors or field.default is True:
            names[0] += f"/--no-{field.option[2:]}"
        option = _Option(names, is_flag=True, default=None)
    else:
        short = ["-o"] if field.key == "output" else []
        metavar = "LIST" if field.many and kind.control == "choice" else kind.metavar
        option = _Option(short + names, multiple=field.many, metavar=metavar)
    option.field = field
    return option
