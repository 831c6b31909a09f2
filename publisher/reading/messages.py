"""What reading has to say about a grid."""

from typing import Self


class Message(str):
    """English text. With its `key` and `values`, a report can say it in another language."""

    key: str
    values: dict[str, int | str]

    def __new__(cls, text: str, key: str = "no-grid", **values: int | str) -> Self:
        message = super().__new__(cls, text)
        message.key, message.values = key, values
        return message
