from publisher.cli.job import job
from publisher.cli.progress import announce, tracked
from publisher.settings.book import BookSettings


@job(
    BookSettings,
    'bitpress book --title "Binary Puzzles for the Train" --size 8,10 --level easy,hard',
    "bitpress book book.toml --printer kdp --cover",
    recipe="optional",
)
def command(book: BookSettings) -> None:
    """Options override the recipe. With no recipe, size or level, the book is a sampler: easy and
    medium at 6, 8 and 10.
    """
    from publisher.jobs.book import write_book

    announce(write_book(book, progress=tracked), book.seed is not None)
