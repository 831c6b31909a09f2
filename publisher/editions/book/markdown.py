"""The publisher's Markdown as HTML. Whatever is not plainly Markdown prints as it was typed."""

import re
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup

from publisher.language.catalogue import Words

if TYPE_CHECKING:
    from markdown_it.token import Token

# Left out are raw HTML, code, entities and link definitions, which would swallow typed text.
_RULES = (
    *("heading", "hr", "list", "blockquote", "table"),
    *("newline", "escape", "emphasis", "link", "image", "smartquotes"),
)

PICTURE = "\0"  # stands before and after a picture's name; markdown-it lets no other through


def to_html(text: str, words: Words, pictures: bool = False, top: int = 3) -> Markup:
    """Without `pictures`, what would be a picture stays text. `top` is the level of a heading."""
    if not text.strip():
        return Markup()
    from markdown_it import MarkdownIt

    quotes = [words(f"book.quotes.{name}") for name in ("open", "close", "in_open", "in_close")]
    reader = MarkdownIt("zero", {"typographer": True, "quotes": quotes}).enable(list(_RULES))
    tokens = reader.parse(text)
    has_major = False
    for token in tokens:
        if token.type == "list_item_open" and (token.info or token.markup == "+"):
            token.attrSet("data-marker", token.info + token.markup)  # as typed, not renumbered
        elif token.type in ("heading_open", "heading_close"):
            is_major = token.tag in ("h1", "h2")
            has_major |= is_major
            token.tag = f"h{top + (has_major and not is_major)}"  # a screen reader wants no gap
            if token.type == "heading_open":
                token.attrSet("class", "major" if is_major else "minor")
        elif token.children:
            _for_print(token.children, pictures)
    return Markup(reader.renderer.render(tokens, reader.options, {}))


def is_plain(html: str) -> bool:
    """Whether it holds only paragraphs."""
    return not re.search(rf"<(h\d|ul|ol|table|blockquote|hr)|{PICTURE}", html)


def _for_print(tokens: "list[Token]", pictures: bool) -> None:
    _keep_stars_within_words(tokens)
    address, start = "", 0
    for index, token in enumerate(tokens):
        if token.type == "text":
            token.content = re.sub(r"(?<!\d)'", "’", token.content)  # 'tis, and Dutch 's
        elif token.type == "image":
            name = unquote(str(token.attrs["src"]))
            shown = PICTURE + name + PICTURE if pictures else f"![{token.content}]({name})"
            _to_text(token, shown)
        elif token.type == "link_open":
            address, start = unquote(str(token.attrs["href"])), index
            _to_text(token, "")
        elif token.type == "link_close":  # paper cannot be clicked, so it shows the address
            label = "".join(each.content for each in tokens[start:index])
            bare = re.sub(r"^(https?://|mailto:)|/$", "", address)
            _to_text(token, "" if label in (address, bare) else f" ({address})")


def _keep_stars_within_words(tokens: "list[Token]") -> None:
    """2*3*4 is a sum, and 1**0 a row with two empty squares."""
    typed = []
    for index, token in enumerate(tokens):
        if token.type in ("em_open", "strong_open"):
            typed.append(index > 0 and tokens[index - 1].content[-1:].isalnum())
            if typed[-1]:
                _to_text(token, token.markup)
        elif token.type in ("em_close", "strong_close") and typed.pop():
            _to_text(token, token.markup)


def _to_text(token: "Token", text: str) -> None:
    token.type, token.content = "text", text
