"""Where templates, styles, fonts and catalogues are found: the user's folder first, then ours."""

from dataclasses import dataclass
from pathlib import Path

from publisher.errors import BitpressError
from publisher.messages import Advice
from publisher.paths import BUILT_IN


@dataclass(frozen=True)
class Layout:
    own: Path | None = None

    def __post_init__(self) -> None:
        if self.own is not None and not self.own.is_dir():
            raise BitpressError(
                f"The layout folder {self.own} does not exist.",
                Advice(f" Make one with: bitpress new layout {self.own}"),
            )

    @property
    def folders(self) -> list[Path]:
        return [BUILT_IN] if self.own is None else [self.own.resolve(), BUILT_IN]

    def find(self, name: str) -> Path:
        paths = [folder / name for folder in self.folders]
        return next((path for path in paths if path.is_file()), paths[-1])

    def themes(self) -> list[str]:
        """The names of the folders in themes/ that hold a theme.toml."""
        found = (path for folder in self.folders for path in folder.glob("themes/*/theme.toml"))
        return sorted({path.parent.name for path in found})
