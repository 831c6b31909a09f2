"""A book's screen."""

from pathlib import Path
from typing import Any

from publisher.batch.stream import fresh_seed
from publisher.document.measures import in_mm
from publisher.document.model import Document, Pages
from publisher.editions.book.cover import front_cover, spine_width
from publisher.editions.book.swap import puzzle_name
from publisher.errors import BitpressError, warn, warnings_to
from publisher.jobs.book import BookPlan, book_files, plan_book, write_book
from publisher.jobs.earlier import read_manifest
from publisher.messages import Option
from publisher.progress import Progress
from publisher.settings.book import BookSettings
from publisher.studio import tasks
from publisher.studio.answers import Json
from publisher.studio.made import WHOLE, made_in_brief, new_entry, note_made, source_of
from publisher.studio.previews import pictures, planning, show
from publisher.studio.shelf import all_work, begin_copy
from publisher.studio.work import StudioWork, work_action

_OF_ONE_EDITION = dict.fromkeys(("swap", "swapped", "isbn", "spine"))

_last_plan: dict[Path, BookPlan] = {}  # of the one book that is being worked on


@work_action("/book/preview")
def preview(work: StudioWork) -> Json:
    book = _settings(work)
    if "Markdown works:" in book.introduction:  # as in the recipes that earlier studios began
        warn(Option("introduction"), " still holds the sample's help text, which would be printed.")
    with planning(work.path) as progress:
        plan = plan_book(book, progress, _last_plan.get(work.path.resolve()))
        _last_plan.clear()
        _last_plan[work.path.resolve()] = plan
    entries = [entry for chapter in plan.chapters for entry in chapter.entries]
    return {
        "inside": show(plan.interior, plan.pages),
        "cover": plan.cover and show(plan.cover, 1),
        "puzzles": {entry.number: puzzle_name(entry.puzzle) for entry in entries},
        "spine": plan.cover and in_mm(spine_width(book, plan.pages)),
        "places": _places(plan),
    }


@work_action("/book/thumbnail")
def thumbnail(work: StudioWork, key: str, choice: str) -> Json:
    """This book with another theme or cover design: its first page of puzzles, or its front."""
    with planning(work.path) as progress, warnings_to(lambda _: None):
        book = _settings(work, **{key: choice}, cover=False, hints=False)
        plan = plan_book(book, progress, _last_plan.get(work.path.resolve()))
        if key == "theme":
            document, page = plan.interior, _places(plan)["Puzzles"]
        else:
            style = plan.interior.style
            front = front_cover(book, plan.chapters, style)
            document, page = Document([front], style), 1
        return {"image": pictures(document, [page], 200)[0]["image"]}


@work_action("/book/preflight")
def preflight(work: StudioWork) -> Json:
    """All that making the book does, but for saving it."""
    book = _settings(work)

    def job(progress: Progress) -> Json:
        book_files(book, plan_book(book, progress), progress)
        return {}

    return tasks.start(work, job)


@work_action("/book/make")
def make(work: StudioWork) -> Json:
    book, source = _settings(work), source_of(work)

    def job(progress: Progress) -> Json:
        note_made(work, WHOLE, new_entry(source, write_book(book, progress).files))
        return {}

    return tasks.start(work, job)


@work_action("/book/next-volume")
def next_volume(work: StudioWork) -> Json:
    """Opens the next volume, or begins it. Volumes share a folder, and so repeat no puzzle."""
    book, manifest = _settings(work), _manifest(work)
    volume, folder = (book.volume or 1) + 1, manifest.parent.as_posix()
    for other in all_work()[0]:
        values = other.recipe.values
        against = values.get("against", ())
        follows = values.get("volume") == volume and other.names(manifest) in against
        if follows and "reprint" not in values and not other.data.get("away"):
            return {"name": other.path.as_posix()}
    numbers = [puzzle["number"] for puzzle in read_manifest(manifest).values["puzzles"]]
    keys = _OF_ONE_EDITION | {
        "seed": fresh_seed(),
        "volume": volume,
        "first_number": None if book.keep_numbers else max(numbers) + 1,
        "against": [work.names(path) for path in (*book.against, manifest)],
        "reprint": None,
    }
    begun = begin_copy(work, work.title, keys, f"{work.title[:34]} {volume}", {"folder": folder})
    return {"name": begun.path.as_posix()}


@work_action("/book/edition")
def another_edition(work: StudioWork, keys: Json) -> Json:
    """A copy with `keys` changed, which prints the puzzles that this book was last made with."""
    stem = f"{work.path.stem[:28]} {'large print' if keys.get('large_print') else keys['printer']}"
    keys = _OF_ONE_EDITION | keys | {"reprint": work.names(_manifest(work))}
    return {"name": begin_copy(work, work.title, keys, stem).path.as_posix()}


def _settings(work: StudioWork, **options: Any) -> BookSettings:
    return work.settings(BookSettings, output=_pdf(work), **options)


def _pdf(work: StudioWork) -> Path:
    """The book's PDF. One that was made before keeps its place."""
    return Path(next(iter(work.made[WHOLE]["files"]))) if work.made else work.file(".pdf")


def _manifest(work: StudioWork) -> Path:
    if not work.made or made_in_brief(work)[WHOLE]["stale"]:
        raise BitpressError("Make this book's files first, since the new book builds on them.")
    return _pdf(work).with_suffix(".manifest.json")


def _places(plan: BookPlan) -> dict[str, int]:
    """Where puzzles and answers begin."""
    places = {"Title": 1}
    for run in plan.interior.runs:
        for page in run.items if isinstance(run, Pages) else ():
            if (kind := getattr(page, "kind", None)) in ("puzzles", "answers"):
                places.setdefault(str(kind).capitalize(), page.number)
    return places
