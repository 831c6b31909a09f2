"""The `bitpress` command. Each module here is one thin command that imports its work late."""

import gc
import inspect
import os
import signal
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from publisher.errors import BitpressError, warnings_to

COMMANDS = {
    "studio": "Do every job in your browser, with the pages in view.",
    "generate": "Make graded puzzles, each with exactly one solution.",
    "solve": "Solve one grid, from a file, an id or standard input.",
    "check": "Judge every puzzle in some files, and say how to mend it.",
    "book": "Make a book, from a recipe or from options.",
    "column": "Set puzzles as newspaper columns of an exact width.",
    "worksheet": "Make a class set of worksheets, with an answer key.",
    "series": "Make the next issue of a series.",
    "export": "Write a picture of each puzzle and each answer, and index.csv.",
    "preflight": "Check that a book's PDF meets a printer's requirements.",
    "site": "Write the web edition: daily puzzles, hints and a solver.",
    "new": "Write a commented recipe, or a copy of the layouts to edit.",
}
_PATHS = ("FILE", "DIR", "PATH")
UNUSABLE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        found: click.Command = import_module(f"publisher.cli.{cmd_name}").command
        found.name = cmd_name
        if not found.short_help:
            found.short_help = COMMANDS[cmd_name]
            found.help = f"{found.short_help}\n\n{inspect.cleandoc(found.help or '')}"
        return found

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):  # without importing them
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """The one place where errors and warnings become messages."""
        with warnings.catch_warnings(), warnings_to(_show_warning):
            warnings.simplefilter("ignore")  # a library's warnings are not the user's concern
            try:
                try:
                    return super().invoke(ctx)
                finally:
                    sys.stdout.flush()
            except KeyboardInterrupt:
                ctx.exit(INTERRUPTED)
            except BrokenPipeError:
                _drop_output()
                ctx.exit(PIPE_CLOSED)
            except BitpressError as error:
                click.echo(f"Error: {error}", err=True)
            except OSError as error:
                place = error.filename or "the output"
                click.echo(f"Error: {place}: {error.strerror or error}.", err=True)
                _drop_output()
            except MemoryError:
                click.echo("Error: Out of memory. Split the job into smaller ones.", err=True)
            ctx.exit(UNUSABLE)


def _show_warning(text: str) -> None:
    click.echo(f"Warning: {text}", err=True)


def _drop_output() -> None:
    """Python flushes standard output as it ends, and would complain again."""
    if sys.stdout is sys.__stdout__ and sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        from publisher import __version__
        from publisher.logic.engine import ENGINE

        click.echo(f"bitpress {__version__} ({ENGINE.name})")
        ctx.exit()


@click.group(
    "bitpress",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  bitpress book --size 8,10 --level easy,medium --count 12",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the C kernel or Python does the work.",
)
def command() -> None:
    """Generate, check, print and publish binary puzzles.

    Exit status: 0 all is well, 1 a finding, 2 the request or a file could not be used.
    """


def _expanded(words: list[str]) -> list[str]:
    """Windows leaves wildcards to the program. Click would expand `--blank "*"` and titles too."""
    from glob import glob

    job = command.get_command(click.Context(command), words[0]) if words else None
    options = [p for p in job.params if isinstance(p, click.Option)] if job else []
    texts = {o for p in options if not p.is_flag and p.metavar not in _PATHS for o in p.opts}
    expanded = []
    for before, word in zip(["", *words], words, strict=False):
        path = os.path.expanduser(word)  # noqa: PTH111
        expanded += [word] if before in texts else glob(path, recursive=True) or [path]  # noqa: PTH207
    return expanded


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A file or a pipe gets UTF-8 on every system. A console may lack a letter.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on our small sums, more would only spin
    gc.set_threshold(100_000, 3, 3)  # typesetting makes millions of objects that all stay alive
    try:
        command(
            windows_expand_args=False, args=_expanded(sys.argv[1:]) if os.name == "nt" else None
        )
    finally:
        gc.freeze()  # no need to sweep up on the way out
