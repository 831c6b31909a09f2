"""An issue for a mailing: an HTML fragment, plain text, and both as a message ready to send."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from email.message import EmailMessage
from email.policy import SMTP
from hashlib import sha256
from typing import NamedTuple

from publisher.batch.issue import Issue, Listing
from publisher.document.picture import LETTERS, Picture, Role
from publisher.document.shapes import ImageFile
from publisher.document.style import HouseStyle
from publisher.editions.series import wording
from publisher.logic.grid import DIFFERENT, EMPTY, SAME, Grid
from publisher.play_links import play_link
from publisher.writing.images import Fitted, as_png, fitted_image
from publisher.writing.templates import Templates

DPI = 192  # two pixels for each of the page's, to be sharp on a phone
PIXEL = 0.75  # of the page, in points
# In the page's pixels: the largest cell, and the width beyond which cells get smaller.
CELL = {"puzzle": 48, "answer": 24}
WIDTH = {"puzzle": 500, "answer": 300}
SMALLEST_CELL = 16
TYPED = LETTERS | {"circles": {"0": "○", "1": "●"}}  # pictures are typed as digits

_SIGN_KEYS = {SAME: "email.same", DIFFERENT: "email.different"}


class EmailGrid(NamedTuple):
    """`rows` are the grid as text, and `width` is in pixels."""

    file: str
    picture: Picture
    width: int
    name: str
    heading: str
    byline: str
    level: str
    alt: str
    rows: list[str]
    link: str | None


class EmailAnswers(NamedTuple):
    heading: str
    grids: list[EmailGrid]


class Email:
    def __init__(self, issue: Issue, answered: Sequence[Issue], style: HouseStyle) -> None:
        self.style, self._issue, self._words = style, issue, style.words
        self._masthead = wording.masthead(issue, self._words)
        self._masthead["title"] = " ".join(self._masthead["title"].split())  # a subject is one line
        self._puzzles = [self._grid(issue, listing, "puzzle") for listing in issue.listings]
        self._answers = [
            EmailAnswers(
                wording.answers_heading(each, issue, self._words),
                [self._grid(each, listing, "answer") for listing in each.listings],
            )
            for each in answered
        ]
        grids = self._puzzles + [grid for each in self._answers for grid in each.grids]
        self._logo = _logo(style.logo) if style.logo else None
        self.pictures = {grid.file: grid.picture for grid in grids}

    def files(self, pngs: Mapping[str, bytes]) -> dict[str, bytes]:
        """By name, given a PNG of each of `pictures`."""
        text = self._text()
        if self._logo:
            pngs = {"logo.png": self._logo.content, **pngs}
        return {
            "email.html": self._html(lambda name: name).encode(),
            "email.txt": text.encode(),
            "email.eml": self._message(text, pngs),
            **pngs,
        }

    def _grid(self, issue: Issue, listing: Listing, role: Role) -> EmailGrid:
        puzzle, words = listing.puzzle, self._words.with_symbols(listing.symbols)
        cell = max(SMALLEST_CELL, min(CELL[role], WIDTH[role] // puzzle.width))
        draw = Picture.of_puzzle if role == "puzzle" else Picture.of_answer
        picture = draw(puzzle, listing.number, cell * PIXEL, self.style.grid(listing.symbols))
        name = words(
            "puzzle.numbered" if role == "puzzle" else "puzzle.answer", number=listing.number
        )
        names = {
            s: words(f"symbols.{listing.symbols}.{key}") for s, key in (("0", "zero"), ("1", "one"))
        }
        spoken = names | {EMPTY: words("email.empty")}
        rows = "; ".join(" ".join(spoken[square] for square in row) for row in picture.grid.rows)
        alt = words("email.alt", name=name, width=puzzle.width, height=puzzle.height, rows=rows)
        grid = picture.grid if role == "puzzle" else picture.grid.with_signs(())
        if grid.signs:
            told = (words(_SIGN_KEYS[sign.mark], **sign._asdict()) for sign in grid.signs)
            alt += ". " + words("email.signs", signs="; ".join(told))
        site = self._issue.style.play_url
        return EmailGrid(
            f"{role}-{listing.number:03}.png",
            picture,
            round(picture.width / PIXEL),
            name,
            wording.heading(issue, listing, words),
            wording.byline(puzzle, words),
            words(f"levels.{puzzle.level}"),
            alt,
            _typed(grid, listing.symbols),
            play_link(site, puzzle) if site and role == "puzzle" else None,
        )

    def _html(self, source: Callable[[str], str]) -> str:
        values = self._masthead | {
            "say": self._words,
            "lang": self._words.lang,
            "puzzles": self._puzzles,
            "answers": self._answers,
            "answers_later": self._issue.answers_later,
            "source": source,
            "logo": self._logo and {"file": "logo.png", "width": round(self._logo.width / PIXEL)},
            "accent": self.style.accent,
        }
        html = Templates(self.style.layout).render("series/email.html", values)
        # A fragment declares no character set, and the page that it is pasted into may have any.
        return html.encode("ascii", "xmlcharrefreplace").decode()

    def _text(self) -> str:
        def grid(each: EmailGrid, *facts: str) -> list[str]:
            caption = " · ".join(filter(None, (each.name, *facts)))
            link = [f"{self._words('email.play')}: {each.link}"] if each.link else []
            return [caption, "\n".join(each.rows), *link]

        head = self._masthead
        lines = [head["title"], head["subtitle"], f"{head['number']} · {head['date']}"]
        parts = ["\n".join(filter(None, lines))]
        parts += (textwrap.fill(note.text, 72) for note in self._issue.notes)
        listings = [
            e if e.symbols in TYPED else e._replace(symbols="digits") for e in self._issue.listings
        ]
        for which, task, rules in wording.rule_sets(listings, self._words):
            lines = [f"{which}. {task}" if which else task, *(f"- {rule}" for rule in rules)]
            parts.append(
                "\n".join(textwrap.fill(line, 72, subsequent_indent="  ") for line in lines)
            )
        for puzzle in self._puzzles:
            parts += grid(puzzle, puzzle.heading, puzzle.byline, puzzle.level)
        if self._issue.answers_later:
            parts.append(self._words("series.answers_next"))
        for heading, answers in self._answers:
            parts.append(f"{heading}\n{'-' * len(heading)}")
            parts += (part for answer in answers for part in grid(answer))
        return "\n\n".join(parts) + "\n"

    def _message(self, text: str, pngs: Mapping[str, bytes]) -> bytes:
        """A draft without sender, receiver or date. The same issue gives the same bytes."""
        mark = sha256(text.encode()).hexdigest()[:16]
        message = EmailMessage(SMTP)
        message["Subject"] = f"{self._masthead['title']}: {self._masthead['date']}"
        message["X-Unsent"] = "1"  # Outlook then opens it for sending
        message.set_content(text, cte="quoted-printable")
        body = self._html(lambda name: f"cid:{name}@{mark}")
        head = '<meta name="viewport" content="width=device-width, initial-scale=1">'
        page = f"<!DOCTYPE html>\n<html><head>{head}</head><body>\n{body}</body></html>\n"
        related = EmailMessage(SMTP)
        related.set_content(page, subtype="html", cte="quoted-printable")
        related.make_related(boundary=f"=_pictures_{mark}")
        related.set_param("type", "text/html")
        for name, png in pngs.items():
            related.add_related(
                png, "image", "png", cid=f"<{name}@{mark}>", filename=name, disposition="inline"
            )
        message.make_alternative(boundary=f"=_versions_{mark}")
        message.attach(related)
        return message.as_bytes()


def _typed(grid: Grid, symbols: str) -> list[str]:
    """The grid's lines as text, with any signs between its squares."""
    lines = str(grid).splitlines() if grid.signs else [" ".join(row) for row in grid.rows]
    table = str.maketrans(TYPED.get(symbols, TYPED["digits"]) | {DIFFERENT: "×"})
    return [line.translate(table) for line in lines]


def _logo(file: ImageFile) -> Fitted:
    """On white, since a mail program's dark mode would hide a transparent one."""
    fitted, _ = fitted_image(file, 160 * PIXEL, 48 * PIXEL, "white", False, False)
    return fitted._replace(content=as_png(ImageFile(fitted.content), 480))
