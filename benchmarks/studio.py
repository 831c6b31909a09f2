"""How soon the studio's preview is back after a change of title, in wall time."""

import json
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from timing import BITPRESS, costs, row

RECIPE = 'title = "A"\nseed = 1\ntrim = "6x9in"\nhints = true\nsize = 10\ncount = {}\n'
IN_VIEW = [1, 2, 3]


def studio() -> None:
    command = [BITPRESS, "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address, _, token = server.stdout.readline().decode().strip().partition("?token=")
            for count in (1, 500):
                Path("book.toml").write_text(RECIPE.format(count))
                ours = median(_changes_of_title(address, token)[1:])  # the first opens the book
                (peer,) = costs(f"{BITPRESS} book --size 10 --count 1 --seed 1 -o one.pdf", runs=5)
                times, share = (f"{ours:.2f} s", f"{peer.wall:.2f} s"), ours / peer.wall
                work = f"Studio: a new title in a book of {count}, wall time"
                row(work, *times, f"{share:.2f} of the time", "1/3", share <= 1 / 3)
        finally:
            server.terminate()


def _changes_of_title(address: str, token: str) -> list[float]:
    """The three requests that the page makes: save, plan, and the pages in view."""

    def call(path: str, **values: Any) -> Any:
        headers = {"X-Token": token, "Content-Type": "application/json"}
        request = Request(f"{address}api/{path}", json.dumps(values).encode(), headers)
        answer = json.load(build_opener(ProxyHandler({})).open(request))
        if answer["mistakes"]:
            raise SystemExit(answer["mistakes"])
        return answer

    book, times = {"kind": "book", "name": "book.toml"}, []
    version = call("recipe/open", **book)["version"]
    for number in range(12):
        start, changes = time.perf_counter(), [{"at": ["title"], "value": f"Title {number}"}]
        version = call("recipe/change", **book, version=version, changes=changes)["version"]
        shown = call("book/plan", name="book.toml")["inside"]
        if len(call("pages", id=shown["id"], numbers=IN_VIEW, width=520)["pages"]) != len(IN_VIEW):
            raise SystemExit("The studio gave no pages.")
        times.append(time.perf_counter() - start)
    return times
