"""Prints docs/options.md from the settings. `make docs` saves it, and a test keeps it current."""

import click

from publisher.cli import COMMANDS, command
from publisher.cli.job import JobCommand, describe
from publisher.settings.model import Field, fields_of, offered

OPENING = """\
# Options

`make docs` writes this page from the settings that the commands use.

Each option is also a key in the job's recipe, and an argument of its
[Python function](reference.md#python), with underscores: `--per-page` is `per_page`. The last
column lists the exceptions. A list is written `6,8,10`, or in a recipe as `[6, 8, 10]`. An option
beats a section's key, which beats the same key at the top of the recipe."""


def row(name: str, field: Field, only: str | None = None) -> str:
    value = "on or off" if field.kind.control == "switch" else f"`{field.kind.metavar}`"
    cells = [f"`{name}`", value, describe(field), field.default_text]
    cells += [] if only is None else [only]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def exception(field: Field) -> str:
    if "argument" not in field.doors:
        return "Command only"
    return "" if "key" in field.doors else "Not in a recipe"


def section(name: str, job: JobCommand) -> list[str]:
    lines = [f"\n## {name}\n\n{COMMANDS[name]}\n", "| Option | Value | Meaning | Default | |"]
    lines.append("|---|---|---|---|---|")
    options = [f for f in offered(job.model, "option") if not (f.table or f.positional)]
    lines += (row(field.option, field, exception(field)) for field in options)
    for field in offered(job.model, "key") if job.takes_recipe else []:
        if field.table:
            lines += [f"\n`[[{field.key}]]`: {field.description}\n"]
            lines += ["| Key | Value | Meaning | Default |\n|---|---|---|---|"]
            lines += (row(key, each) for key, each in fields_of(field.table).items())
    return lines


def page() -> str:
    jobs = {name: command.get_command(click.Context(command), name) for name in COMMANDS}
    sections = (section(name, job) for name, job in jobs.items() if isinstance(job, JobCommand))
    return "\n".join([OPENING, *(line for lines in sections for line in lines)])


if __name__ == "__main__":
    print(page())
