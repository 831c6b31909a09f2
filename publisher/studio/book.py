"""The book's screen."""

from flask import Blueprint

from publisher.document.measures import in_mm
from publisher.document.model import Document, Pages
from publisher.editions.book.cover import front_cover, spine_width
from publisher.editions.book.design import trim_of
from publisher.errors import warnings_to
from publisher.jobs.book import BookPlan, book_files, plan_book, write_book
from publisher.progress import Progress
from publisher.settings.book import BookSettings
from publisher.studio import tasks
from publisher.studio.answers import Json, action
from publisher.studio.previews import TYPESETTING, pictures, show
from publisher.studio.recipes import settings_of

routes = Blueprint("book", __name__)
_last_plan: dict[str, BookPlan] = {}  # of the one recipe that is being worked on


@action(routes, "/book/plan", BookSettings)
def plan(name: str) -> Json:
    book = settings_of(BookSettings, name)
    with TYPESETTING:
        plan = plan_book(book, earlier=_last_plan.get(name))
        _last_plan.clear()
        _last_plan[name] = plan
    return {
        "inside": show(plan.interior, plan.pages),
        "cover": plan.cover and show(plan.cover, 1),
        "puzzles": sum(len(chapter.entries) for chapter in plan.chapters),
        "spine": plan.cover and in_mm(spine_width(book, plan.pages)),
        "places": _places(plan),
    }


@action(routes, "/book/thumbnail", BookSettings)
def thumbnail(name: str, key: str, choice: str) -> Json:
    """This book with another theme or cover design: its first page of puzzles, or its front."""
    with TYPESETTING, warnings_to(lambda _: None):
        book = settings_of(BookSettings, name, **{key: choice}, cover=False, hints=False)
        plan = plan_book(book, earlier=_last_plan.get(name))
        if key == "theme":
            return {"image": pictures(plan.interior, [_places(plan)["Puzzles"]], 200)[0]["image"]}
        return {"image": pictures(front_of(book, plan), [1], 200)[0]["image"]}


@action(routes, "/book/preflight", BookSettings)
def preflight(name: str) -> Json:
    """All that making the book does, but for saving it."""
    book = settings_of(BookSettings, name)

    def work(progress: Progress) -> Json:
        book_files(book, plan_book(book, progress), progress)
        return {"printer": book.printer}

    return tasks.start(BookSettings, work)


@action(routes, "/book/make", BookSettings)
def make(name: str) -> Json:
    book = settings_of(BookSettings, name)

    def work(progress: Progress) -> Json:
        files = write_book(book, progress).files
        return {"files": [path.as_posix() for path in files], "printer": book.printer}

    return tasks.start(BookSettings, work)


def front_of(book: BookSettings, plan: BookPlan) -> Document:
    style = plan.interior.style
    return Document([front_cover(book, plan.chapters, trim_of(book, style), style)], style)


def _places(plan: BookPlan) -> dict[str, int]:
    """Where puzzles and answers begin."""
    places = {"Title": 1}
    for run in plan.interior.runs:
        for page in run.items if isinstance(run, Pages) else ():
            if (kind := getattr(page, "kind", None)) in ("puzzles", "answers"):
                places.setdefault(str(kind).capitalize(), page.number)
    return places
