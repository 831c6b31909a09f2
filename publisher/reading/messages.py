"""What reading has to say about a grid."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from publisher.messages import Message, Option


class Remark(Message):
    """A fault or a note in English. With its `key` and `values`, a report can translate it."""

    key: str
    values: dict[str, int | str]

    def __new__(cls, text: str, key: str = "no-grid", /, **values: int | str) -> Self:
        message = super().__new__(cls, text)
        message.key, message.values = key, values
        return message


A_FORM_THAT_WORKS = (
    "Write each row on a line of its own in 0, 1 and dots, such as .1.0, or in JSON as "
    '{"rows": [".1.0", "..0.", ".0..", "11.0"]}.'
)
_LEFT_OUT = {
    "hidden-text": "hidden text in {} square",
    "struck-out": "struck-out text in {} square",
    "invisible-text": "invisible text in {} square",
    "placeholder": "a form's placeholder in {} square",
    "covered-text": "covered or clipped text in {} square",
    "hidden-rows": "{} hidden row",
    "hidden-columns": "{} hidden column",
}


def either(options: Iterable[Option]) -> Message:
    first, *others = options
    return Message(first, *(part for option in others for part in (" or ", option)))


def left_out(counts: Mapping[Any, int]) -> tuple[Remark, ...]:
    """A note for each kind of thing that the file stores and does not show."""
    return tuple(
        Remark(f"Left out: {_LEFT_OUT[key].format(n)}{'s' if n > 1 else ''}.", key, count=n)
        for key, n in counts.items()
    )
