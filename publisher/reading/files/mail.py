"""Saved e-mails: the message as a mail program shows it, and its attachments."""

import email
import email.policy
import re
from collections.abc import Iterator
from typing import Any

from publisher.reading.files.source import opening
from publisher.reading.seen import Attachment, PlainText, Seen


def read(data: bytes) -> list[Seen]:
    messages = re.split(rb"(?m)^(?=From \S+ )", data)[1:] if data.startswith(b"From ") else []
    if len(messages) > 1:
        return [Attachment(f"item {n}.eml", each) for n, each in enumerate(messages, 1)]  # an mbox
    with opening("an e-mail"):
        message = email.message_from_bytes(data, policy=email.policy.default)
        return [seen for n, part in enumerate(_parts(message), 1) for seen in _seen(part, n)]


def _parts(part: Any) -> Iterator[Any]:
    """Of several forms of one text, a mail program shows the last that it can."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    inner = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        usual = ("text/plain", "text/html", "multipart/")
        inner = [each for each in inner if each.get_content_type().startswith(usual)][-1:] or inner
    for each in inner:
        yield from _parts(each)


def _seen(part: Any, number: int) -> list[Seen]:
    kind, name = part.get_content_type(), part.get_filename()
    if kind == "message/rfc822":
        return [Attachment(name or f"item {number}.eml", part.get_content().as_bytes())]
    if name or part.is_attachment() or kind not in ("text/plain", "text/html"):
        data = part.get_payload(decode=True) or b""
        return [Attachment(name or f"item {number}", data)]
    if kind == "text/plain":
        return [PlainText(part.get_content())]
    from publisher.reading.files import html

    return html.read(part.get_content())
