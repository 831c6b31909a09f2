"""Do manuscripts read the same once LibreOffice or Chromium has printed them?

    python benchmarks/printouts.py [--offsets 16] [--seed 1] [--only WORD] [--keep FOLDER]

Each kind of manuscript is printed many times, each time a little nearer to the page's end, so that
every row of a grid is cut somewhere. A printout is right if it gives the puzzles that were written,
with their names, authors and levels. It needs `soffice` and `chromium`.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright
from printouts_kinds import KINDS

import publisher
from publisher.errors import BitpressError
from publisher.reading.manuscript import read_manuscript

OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND"]


def print_all(sources: list[Path], folder: Path) -> None:
    """One run of each program, since starting it takes longer than printing."""
    if office := [path for path in sources if path.suffix != ".html"]:
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        for start in range(0, len(office), 200):  # LibreOffice drops the files past about 250
            command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder]
            subprocess.run(
                [*command, *office[start : start + 200]], check=True, capture_output=True
            )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        ).new_page()
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "12mm")
        for path in (path for path in sources if path.suffix == ".html"):
            page.goto(path.as_uri())
            options = {"format": "A4", "margin": margin, "print_background": True}
            page.pdf(path=path.with_suffix(".pdf"), display_header_footer=True, **options)


def verdict(pdf: Path, puzzles: list) -> str:
    try:
        entries = read_manuscript(pdf).entries
    except BitpressError:
        return "error"
    if any(entry.fault for entry in entries):
        return "error"
    if [entry.grid for entry in entries] != [puzzle.grid for puzzle in puzzles]:
        return "wrong"
    for number, (entry, puzzle) in enumerate(zip(entries, puzzles, strict=True), 1):
        labels = " ".join(entry.labels)
        is_named = (entry.name or "").startswith(f"Puzzle {number}") and puzzle.level in labels
        if not is_named or entry.author != "Ann Lee" or "file:" in labels:
            return "misnamed"
    return "right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offsets", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="")
    parser.add_argument("--keep", type=Path, help="files that are there are not printed again")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (asked.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        written, missing = {}, []
        for name, kind in KINDS.items():
            for n in range(asked.offsets if asked.only in name else 0):
                seed = 1000 * asked.seed + n
                puzzles = [
                    next(
                        publisher.generate(
                            size=size, level=level, signs=kind.signs, seed=seed + 100 * k
                        )
                    )
                    for k, (size, level) in enumerate(kind.puzzles)
                ]
                path = folder / f"{name.replace('.', '-')}-{n}{Path(name).suffix}"
                written[name, path.with_suffix(".pdf")] = puzzles
                if not path.with_suffix(".pdf").exists():
                    kind.write(path, puzzles, (n + asked.seed * 0.37 % 1) / asked.offsets)
                    missing.append(path)
        print_all(missing, folder)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, pdf), puzzles in written.items():
            counts[name][said := verdict(pdf, puzzles)] += 1
            if said != "right":
                print(f"{said}: {pdf.name}", file=sys.stderr)
    counts["all"] = sum(counts.values(), Counter())
    print(f"{'':28}right   error  misnamed  wrong")
    for name, c in counts.items():
        print(f"{name:28}{c['right']:5}{c['error']:8}{c['misnamed']:10}{c['wrong']:7}")
    sys.exit(bool(counts["all"]["wrong"] + counts["all"]["misnamed"]))


if __name__ == "__main__":
    main()
