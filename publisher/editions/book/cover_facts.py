"""The facts that a cover adds to its title: only those that the title does not already give."""

import re
from typing import Any

from publisher.language.catalogue import Words
from publisher.settings.book import BookSettings


def cover_facts(about: dict[str, Any], book: BookSettings, words: Words) -> dict[str, str]:
    """`count`, `sizes`, `level`, `large_print` and `volume`, each empty if it is left out.

    Under "200 Easy Puzzles in Large Print", a book that is all easy has only its sizes left.
    """
    said = _plain(f"{about['title']} {about['subtitle']}")
    count, sizes, level = about["facts"]
    large_print = words("book.large_print") if book.large_print else ""
    joint = set(_plain(words("book.span", first="", last="")).split())

    def says(fact: str) -> bool:
        """A word may have an ending, as in "leichte", but a number may not go on."""
        named = (word for word in _plain(fact).split() if word not in joint)
        return all(re.search(rf"\b{re.escape(word)}(?!\d|x\d)", said) for word in named)

    volume = _plain(about["volume"])
    numbers = (said.replace(volume, "") if volume else said).split()
    in_large_print = _plain(large_print).replace(" ", "") in said.replace(" ", "")
    facts = {
        "count": "" if set(re.findall(r"\d+", count)) & set(numbers) else count,
        "sizes": "" if says(sizes) else sizes,
        "level": "" if says(level) else level,
        "large_print": "" if in_large_print else large_print,
    }
    if not book.cover_facts:
        facts = dict.fromkeys(facts, "")
    return facts | {"volume": "" if f" {volume} " in f" {said} " else about["volume"]}


def _plain(text: str) -> str:
    """1,000 Large-Print 8 × 8 -> 1000 large print 8x8"""
    text = re.sub(r"(?<=\d)\s*[x×]\s*(?=\d)", "x", text.casefold())
    return " ".join(re.findall(r"\w+", re.sub(r"(?<=\d)[,.\s](?=\d{3}\b)", "", text)))
