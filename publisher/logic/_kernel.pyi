from publisher.logic.grid import Sign

_Shape = tuple[int, int, bool, bool, tuple[int, ...]]

def reach(shape: _Shape, cells: str, level: int, /) -> str | None: ...
def grade(shape: _Shape, cells: str, /) -> tuple[int, int, str] | None: ...
def next_step(
    shape: _Shape, cells: str, /
) -> tuple[int, int, list[int], list[int], int, int, list[int], int] | None: ...
def search(
    shape: _Shape, cells: str, limit: int, patience: int, /
) -> tuple[int, tuple[str | None, str | None], int]: ...
def make(
    shape: _Shape,
    level: int,
    min_givens: int,
    rotate: bool,
    signs: list[Sign] | None,
    numbers: tuple[int, ...],
    /,
) -> list[tuple[str, str, int, tuple[Sign, ...]] | None]: ...
