"""A series' files on disk. The ledger knows each one that it has written by its digest."""

from collections.abc import Sequence
from pathlib import Path

from publisher.batch.issue import History
from publisher.batch.ledger import Ledger
from publisher.errors import BitpressError
from publisher.jobs.earlier import MANIFEST, digest, puzzle_keys, read_manifest
from publisher.jobs.save import Replaced, save
from publisher.jobs.series.printer import Printout
from publisher.messages import Option
from publisher.paths import read_file, refuse_if_outside
from publisher.settings.series import SeriesSettings


def save_printouts(
    series: SeriesSettings, ledger: Ledger, printouts: Sequence[Printout], was_written: bool
) -> None:
    """Each takes the place of its earlier files. Those that somebody has edited are kept aside.

    The ledger is committed first, so that no kill leaves a file that it does not know.
    """
    history, replaced = ledger.history, []
    for each in printouts:
        own = _own_files(each.name, history)
        replaced.append(Replaced(own, each.name))
        if was_written:
            others = (path for path in each.files if path not in own and path.is_file())
            edited = [path for path in others if read_file(path) != each.files[path]]
            replaced.append(Replaced(edited, each.name, "is not as this series wrote it"))
    files = {path: content for each in printouts for path, content in each.files.items()}
    history.digests |= set(map(digest, files.values()))
    try:
        with ledger.committing():
            save(files, replaced, series.inputs(), series.force)
    except BitpressError as error:
        if Option("force", True) not in error.message.options():
            raise
        hint = " It may be another series' file: each series needs a folder of its own."
        raise BitpressError(error, hint, field=error.field) from error


def _own_files(name: Path, history: History) -> list[Path]:
    """Of NAME.pdf, its manifest and all in the folder NAME, those that the series wrote."""
    refuse_if_outside(name)
    found = [name.with_suffix(".pdf"), name.with_suffix(MANIFEST), *sorted(name.rglob("[!.]*"))]
    own = []
    for path in filter(Path.is_file, found):
        if digest(read_file(path)) in history.digests:
            own.append(path)
        elif path.name.endswith(MANIFEST):  # a ledger of version 1 kept no digests
            saved = read_manifest(path)
            if not puzzle_keys([saved.values]).isdisjoint(grid.key for grid in history.grids()):
                own += [path, *saved.files]
    return list(dict.fromkeys(own))
