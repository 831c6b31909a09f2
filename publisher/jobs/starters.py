"""Files for users to start from."""

from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.paths import BUILT_IN, read_file

_EDITABLE = (".html", ".css", ".svg", ".toml")


def starter_recipe(kind: str) -> str:
    """Each gets a seed of its own, so that no two publishers print the same puzzles."""
    monday = date.today() - timedelta(days=date.today().weekday())
    text = read_file(BUILT_IN / "starters" / f"{kind}.toml").decode().replace("\r\n", "\n")
    return text.replace("{seed}", str(fresh_seed())).replace("{monday}", monday.isoformat())


def write_recipe(kind: str, path: Path) -> None:
    if path.exists():
        raise BitpressError(f"{path} exists already. Choose another name.")
    write_files({path: starter_recipe(kind).encode()})


def write_layout(folder: Path, parts: Sequence[str] = ()) -> None:
    """`parts` are folders or files of the built-in layout. None means all."""
    if folder.is_file() or (not parts and folder.exists() and any(folder.iterdir())):
        raise BitpressError(f"{folder} exists already. Choose a new or an empty folder.")
    found = (path.relative_to(BUILT_IN) for path in sorted(BUILT_IN.rglob("*.*")))
    names = [name for name in found if name.suffix in _EDITABLE or (parts and _is_design(name))]
    names = [name for name in names if name.parts[0] != "starters"]
    chosen = [name for part in parts for name in _files_of(part, names)] if parts else names
    for name in chosen:
        if (folder / name).exists():
            raise BitpressError(f"{folder / name} exists already. Remove it to get a fresh copy.")
    write_files({folder / name: read_file(BUILT_IN / name) for name in chosen})


def _is_design(name: Path) -> bool:
    """A theme or a cover comes with its fonts, so that its copy can be renamed."""
    return name.parts[0] in ("themes", "covers")


def _files_of(part: str, names: list[Path]) -> list[Path]:
    if files := [n for n in names if Path(part) in (n, n.with_suffix(""), *n.parents)]:
        return files
    near = [name for name in names if name.parts[:1] == Path(part).parts[:1]]
    known = [name.as_posix() for name in near] or [name.parts[0] for name in names]
    raise BitpressError(f"A layout has no part {part!r}. Use {', '.join(dict.fromkeys(known))}.")
