"""How soon the studio's first screen is there, and its preview after a change, in wall time."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from timing import BITPRESS, costs, row

RECIPE = 'title = "A"\nseed = 1\ntrim = "6x9in"\nhints = true\nsize = 10\ncount = {}\n'
IN_VIEW = [1, 2, 3]
PIECES = 300

Call = Callable[..., Any]


def studio() -> None:
    command = [BITPRESS, "studio", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = server.stdout.readline().decode().strip()
            call = partial(_call, address)
            (peer,) = costs(f"{BITPRESS} book --size 10 --count 1 --seed 1 -o one.pdf", runs=5)
            for count in (1, 500):
                Path("studio/book.toml").write_text(RECIPE.format(count))
                ours = median(_changes_of_title(call)[1:])  # the first opens the book
                times, share = (f"{ours:.2f} s", f"{peer.wall:.2f} s"), ours / peer.wall
                work = f"Studio: a new title in a book of {count}, wall time"
                row(work, *times, f"{share:.2f} of the time", "1/3", share <= 1 / 3)
            ours = median(_first_screens(address))
            work = f"Studio: the first screen with {PIECES} pieces of work, in Chromium, wall time"
            row(work, f"{ours:.2f} s", "", "", "1 s", ours <= 1)
        finally:
            server.terminate()


def _call(address: str, route: str, /, **values: Any) -> Any:
    home, _, token = address.partition("?token=")
    headers = {"X-Token": token, "Content-Type": "application/json"}
    request = Request(f"{home}api/{route}", json.dumps(values).encode(), headers)
    answer = json.load(build_opener(ProxyHandler({})).open(request))
    if answer["mistakes"] or answer.get("conflict"):
        raise SystemExit(answer)
    return answer


def _changes_of_title(call: Call) -> list[float]:
    """The three requests that the page makes: save, plan, and the pages in view."""
    name, times = "book.toml", []
    revision = call("work/open", name=name)["revision"]
    for number in range(12):
        steps = [{"label": "", "changes": [{"at": ["title"], "value": f"Title {number}"}]}]
        start = time.perf_counter()
        revision = call("work/change", name=name, revision=revision, steps=steps)["revision"]
        shown = call("book/preview", name=name, revision=revision)["inside"]
        if len(call("pages", id=shown["id"], numbers=IN_VIEW, width=520)["pages"]) != len(IN_VIEW):
            raise SystemExit("The studio gave no pages.")
        times.append(time.perf_counter() - start)
    return times


def _first_screens(address: str) -> list[float]:
    """From asking for the page until its last piece of work is in the list."""
    from playwright.sync_api import sync_playwright

    for number in range(PIECES - 1):
        id = ("class", "book", "daily", "typed")[number % 4]
        _call(address, "shelf/new", id=id, title=f"Work {number}")
    times = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for _ in range(5):
            page.goto("about:blank")
            start = time.perf_counter()
            page.goto(address)
            page.wait_for_function(
                f"() => document.querySelectorAll('.shelf li').length === {PIECES}"
            )
            times.append(time.perf_counter() - start)
    return times
