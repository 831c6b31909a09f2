"""What a recipe or the options may say, and what each value must be like."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from publisher.batch.draw import specs_for
from publisher.document.measures import parse_length, parse_paper
from publisher.errors import BitpressError
from publisher.language.catalogue import Words
from publisher.layout import Layout
from publisher.logic.levels import Level
from publisher.logic.rules import Odd, Rules
from publisher.logic.spec import Spec, Symmetry, parse_size
from publisher.play_links import site_address

RECIPE_VERSION = 1


def checked(parse: Callable[[Any], object]) -> AfterValidator:
    """Pydantic gathers ValueErrors, so that all of a recipe's errors come at once."""

    def check(value: Any) -> Any:
        try:
            parse(value)
        except BitpressError as error:
            raise ValueError(str(error)) from error
        return value

    return AfterValidator(check)


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    items = value.split(",") if isinstance(value, str) else value
    return [_lower(item) for item in items] if isinstance(items, list | tuple) else [items]


def _no_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Give a whole number here.")
    return value


def _beside_recipe(value: Any, info: ValidationInfo) -> Any:
    """A path in a recipe is text. One from the options is a Path, and stays as it is."""
    return info.context["folder"] / value if isinstance(value, str) and info.context else value


def _must_exist(path: Path) -> Path:
    if not path.exists():
        raise ValueError(f"{path} does not exist. Check its name and folder.")
    return path


def _known_version(version: int) -> int:
    if version > RECIPE_VERSION:
        raise ValueError("This recipe is for a later Bitpress. Upgrade to use it.")
    return version


LOWER, LISTED = BeforeValidator(_lower), BeforeValidator(_listed)
Whole = Annotated[int, BeforeValidator(_no_switch)]
Count = Annotated[Whole, Field(ge=1)]
Text = Annotated[str, AfterValidator(str.strip), Field(max_length=100_000)]
Line = Annotated[Text, Field(max_length=500)]
Existing = Annotated[Path, BeforeValidator(_beside_recipe), AfterValidator(_must_exist)]
Paper = Annotated[str, checked(parse_paper)]
Length = Annotated[str, checked(parse_length)]
Symbols = Annotated[Literal["digits", "xo", "circles"], LOWER]
Sizes = Annotated[list[Annotated[str, checked(parse_size)]], LISTED, Field(min_length=1)]
Levels = Annotated[list[Level], LISTED, Field(min_length=1)]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )


class Section(Settings):
    """Puzzles to generate, or to take from a file, where size, level and count select."""

    heading: Text | None = None
    size: Sizes | None = None
    level: Levels | None = None
    count: Count | None = None
    rule3: bool | None = None
    odd: Annotated[Odd, LOWER] | None = None
    min_givens: Whole = 0
    symmetry: Annotated[Symmetry, LOWER] = "none"
    symbols: Symbols = "digits"
    per_page: Annotated[Count, Field(le=12)] | None = None
    source: Existing | None = Field(None, alias="from")

    def specs(self) -> list[Spec]:
        if self.source:
            return []
        rules = Rules(self.rule3 is not False, self.odd or "extra-one")
        return specs_for(self.size or [], self.level or [], rules, self.min_givens, self.symmetry)

    @model_validator(mode="after")
    def _can_be_made(self) -> Self:
        try:
            self.specs()
        except BitpressError as error:
            raise ValueError(str(error)) from error
        return self


class EditionSettings(Settings):
    """What all printed editions share. A section's key, set at the top, holds for every section."""

    # What a generated section has unless it says otherwise.
    section_defaults: ClassVar[dict[str, Any]] = {"size": "10", "level": "medium", "count": 12}

    version: Annotated[Count, AfterValidator(_known_version)] = RECIPE_VERSION
    title: Annotated[Text, Field(max_length=500)] | None = None
    seed: Whole | None = None
    jobs: Count | None = None
    symbols: Symbols = "digits"
    lang: Annotated[str, LOWER] = "en"
    layout: Existing | None = None
    play_url: Annotated[str, checked(site_address)] | None = None
    sections: list[Section] = Field(alias="section")
    recipe: Path | None = None  # where all this was read from; not a key

    def words(self) -> Words:
        return Words(self.lang, self.symbols, Layout(self.layout))

    def inputs(self) -> list[Path]:
        """The files that no output may replace."""
        return [path for path in (self.recipe, *(s.source for s in self.sections)) if path]
