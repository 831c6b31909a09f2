from typing import Any, ClassVar

from publisher.settings.edition import Count, EditionSettings, Length, Paper


class ColumnSettings(EditionSettings):
    section_defaults: ClassVar[dict[str, Any]] = {"size": "6", "level": "medium", "count": 12}

    width: Length = "45mm"
    paper: Paper = "a4"
    strip: bool = False
    previous_answer: bool = False
    first_number: Count = 1
