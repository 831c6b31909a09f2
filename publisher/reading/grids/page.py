"""What one printed page holds, before it is joined to the others."""

from dataclasses import dataclass

from publisher.reading.grids.arrange import Patch, TextRun
from publisher.reading.grids.ruled import RuledTable


@dataclass(eq=False)
class PageContent:
    """`words` are those outside its `tables`, and `pictured` are the grids in its pictures."""

    place: str
    width: float
    height: float
    words: list[TextRun]
    tables: list[RuledTable]
    pictured: list[Patch]
    has_other_picture: bool


def patch_of(table: RuledTable) -> Patch:
    xs, ys, _ = table.lattice
    return Patch(ys[0], xs[0], ys[-1], xs[-1], [])
