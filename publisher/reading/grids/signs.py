"""The signs = and × between squares: in a list, or in the narrow cells of a table."""

import re
from collections.abc import Sequence
from typing import Any

from publisher.errors import BitpressError

_LISTED = re.compile(r"(\d{1,3})\D+?(\d{1,3})\D+?(\d{1,3})\D+?(\d{1,3})[\s,;:\"']*([=xX×])")


def listed(value: object) -> Sequence[Sequence[Any]]:
    """The `signs` of a record: a list, or in a sheet a text such as "1,1,1,2,= 1,2,2,2,x"."""
    if isinstance(value, str) and not _LISTED.sub("", value).strip(" \n,;/|[]()\"'"):
        return [(*map(int, found[:4]), found[4]) for found in _LISTED.findall(value)]
    if isinstance(value, list):
        return value
    if not value:
        return ()
    raise BitpressError(
        f"Its signs are {str(value)[:30]!r}. Write each as the row and column of both squares, "
        'then = or x, as in [1, 2, 1, 3, "="].'
    )
