"""Files for users to start from."""

from datetime import date, timedelta
from pathlib import Path

from publisher.batch.stream import fresh_seed
from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.layout import BUILT_IN

_EDITABLE = (".html", ".css", ".svg", ".toml")


def write_recipe(kind: str, path: Path) -> None:
    """Each gets a seed of its own, so that no two publishers print the same puzzles."""
    if path.exists():
        raise BitpressError(f"{path} exists already. Choose another name.")
    monday = date.today() - timedelta(days=date.today().weekday())
    text = (BUILT_IN / "starters" / f"{kind}.toml").read_text(encoding="utf-8")
    text = text.replace("{seed}", str(fresh_seed())).replace("{monday}", monday.isoformat())
    write_files({path: text.encode()})


def write_layout(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BitpressError(f"{folder} exists already. Choose a new or an empty folder.")
    names = (p.relative_to(BUILT_IN) for p in sorted(BUILT_IN.rglob("*")) if p.suffix in _EDITABLE)
    write_files(
        {folder / n: (BUILT_IN / n).read_bytes() for n in names if n.parts[0] != "starters"}
    )
