"""The one error that users see, and the one warning."""

import warnings


class BitpressError(Exception):
    """A request or a file that cannot be used. The message names the place and the cure."""


class BitpressWarning(UserWarning):
    """The job was done, with something that the user should know."""


def warn(message: str) -> None:
    warnings.warn(message, BitpressWarning, stacklevel=2)
