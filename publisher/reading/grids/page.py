"""What one printed page holds, before it is joined to the others."""

from dataclasses import dataclass

from publisher.reading.grids.arrange import Patch, TextRun
from publisher.reading.grids.ruled import RuledTable


@dataclass(eq=False)
class PageContent:
    """`words` are those outside its `tables`. `grids` have been read: first those in pictures."""

    place: str
    width: float
    height: float
    words: list[TextRun]
    tables: list[RuledTable]
    grids: list[Patch]
    has_other_picture: bool

    @property
    def patches(self) -> list[Patch]:
        return [*(table.patch for table in self.tables), *self.grids]

    def place_at(self, height: float) -> str:
        return self.place
