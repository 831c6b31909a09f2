"""How often grids in pictures are read rightly, and how long a large photo takes.

python -m benchmarks.pictures ASSETS simulates the pictures, and --folders reads saved ones.
The method is in docs/picture-reading.md.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from PIL import Image

from publisher.reading.pictures.found import PictureGrid
from publisher.reading.pictures.read import read_image, read_picture
from tools.pictures import damage, pages, typefaces
from tools.pictures.outlines import outlined_page
from tools.pictures.scenes import Scene

PRINTED = {"digits": 0.55, "xo": 0.2, "circles": 0.2, "sun-moon": 0.05}
SYMBOLS = {
    "scan": PRINTED,
    "photo": PRINTED,
    "screenshot": {
        "digits": 0.4, "xo": 0.12, "circles": 0.15, "sun-moon": 0.05, "tiles": 0.2, "discs": 0.08,
    },
    "outlines": {"digits": 0.6, "xo": 0.2, "circles": 0.2},
    "pencilled": {"digits": 0.8, "xo": 0.1, "circles": 0.1},
    "no-puzzle": {"sudoku": 0.5, "crossword": 0.25, "letters": 0.25},
}  # fmt: skip
OUTCOMES = ("right", "in doubt", "refused", "not found", "silently wrong")


def simulate(rng, kind, families, hands):
    """A file's bytes, and the rows of its grids. What is no binary puzzle has None for rows."""
    symbols = rng.choice(list(SYMBOLS[kind]), p=list(SYMBOLS[kind].values()))
    columns = rng.choice([4, 6, 6, 7, 8, 8, 8, 9, 10, 10, 10, 12, 12, 13, 14, 14, 16, 20])
    columns = rng.integers(21, 33) if rng.random() < 0.02 else columns
    rows = columns if rng.random() < 0.8 else np.clip(columns + rng.integers(-4, 5), 4, 32)
    size = (9, 9) if symbols == "sudoku" else (int(columns), int(rows))
    count = rng.choice([2, 4]) if max(size) <= 10 and rng.random() < 0.15 else 1
    full = kind not in ("pencilled", "no-puzzle") and symbols != "tiles" and rng.random() < 0.08
    share = 1 if full else rng.uniform(0.15, 0.4)
    if kind == "outlines":
        file = rng.choice(families[rng.integers(len(families))])
        return outlined_page(rng, file, symbols, size, count, share)

    medium = kind if kind in ("scan", "photo", "screenshot") else rng.choice(["scan", "photo"])
    style = pages.Style(rng, families, hands, symbols, kind == "screenshot", kind == "pencilled")
    pitch = rng.uniform(22, 56) if medium == "screenshot" else rng.uniform(30, 72)
    pitch = min(pitch, 1100 / max(size))
    page, grids = pages.draw_page(rng, style, [size] * count, pitch, share, min(count, 2))
    if medium == "screenshot":
        pixels, _ = damage.screenshot(rng, page)
    else:
        pixels, _ = getattr(damage, medium)(rng, page, pitch)
        pixels = np.rot90(pixels, rng.integers(1, 4) if rng.random() < 0.2 else 0)
    data = cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].tobytes()
    return data, [None if kind == "no-puzzle" else grid.rows for grid in grids]


def cases(arguments, kind):
    """Each file's name, bytes and rows, kept in the cache if there is one."""
    held_out = not arguments.tuning
    families = typefaces.find(
        arguments.fonts, typefaces.HELD_OUT if held_out else typefaces.TRAINING
    )
    hands = [weights[0] for weights in typefaces.find(arguments.fonts, typefaces.HANDS[held_out])]
    for number in range(arguments.pictures):
        name = f"{'held-out' if held_out else 'tuning'}-{arguments.seed}-{kind}-{number}"
        file = (
            arguments.cache and arguments.cache / f"{name}.{'pdf' if kind == 'outlines' else 'png'}"
        )
        if file and file.exists():
            yield name, file.read_bytes(), json.loads(file.with_suffix(".json").read_text())
            continue
        # Training's seeds start with 0.
        seed = [1 + held_out, arguments.seed, list(SYMBOLS).index(kind), number]
        data, grids = simulate(np.random.default_rng(seed), kind, families, hands)
        if file:
            file.with_suffix(".json").write_text(json.dumps(grids))
            file.write_bytes(data)
        yield name, data, grids


def read(data):
    if data.startswith(b"%PDF"):
        return read_image(pypdfium2.PdfDocument(data)[0].render(200 / 72).to_pil())
    return read_picture(data)[0]


def outcomes(found, grids):
    """One for each true grid, and one more for each grid that was made up."""
    if len(found) == len(grids):
        return [outcome(one, rows) for one, rows in zip(found, grids, strict=True)]
    left, results = [rows and tuple(rows) for rows in grids], []
    for one in found:
        if isinstance(one, PictureGrid) and one.rows in left:
            left.remove(one.rows)
            results.append(outcome(one, one.rows))
        elif left or isinstance(one, PictureGrid):
            results.append(outcome(one, left.pop() if left and len(found) < len(grids) else None))
    return results + ["not found"] * (len(grids) - len(results))


def outcome(found, rows, signs=()):
    if not isinstance(found, PictureGrid):
        return "refused"
    if found.doubtful:
        return "in doubt"
    is_right = rows and (found.rows, found.signs) == (tuple(rows), signs)
    return "right" if is_right else "silently wrong"


def saved_outcome(found, expected):
    """One for a whole picture. A grid with nothing in it is no puzzle, and counts as refused."""
    grids = [one for one in found if isinstance(one, PictureGrid)]
    grids = [one for one in grids if one.doubtful or one.signs or "".join(one.rows).strip(".")]
    if not grids:
        return "refused" if found else "not found"
    rows, signs = expected["rows"], tuple(sorted(map(tuple, expected.get("signs", ()))))
    allowed = [rows]
    if expected.get("either_way"):
        allowed.append([row.translate(str.maketrans("01", "10")) for row in rows])
    best = (
        min((outcome(one, each, signs) for each in allowed), key=OUTCOMES.index) for one in grids
    )
    return max(best, key=OUTCOMES.index)


def measure_folder(folder, misses):
    """Its expected.json has the `rows` and `signs` of each file, or null rows for no puzzle."""
    groups = defaultdict(Counter)
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        result = saved_outcome(read((folder / name).read_bytes()), expected)
        kind = (
            "with signs" if expected.get("signs") else "plain" if expected["rows"] else "no puzzle"
        )
        groups[f"{folder.name}, {kind}"][result] += 1
        if misses and result not in (["right"] if expected["rows"] else ["refused", "not found"]):
            print(name, result, flush=True)
    for name, counts in groups.items():
        print_row(name, counts)


def measure_signs_on_paper(arguments):
    families = typefaces.find(
        arguments.fonts, typefaces.TRAINING if arguments.tuning else typefaces.HELD_OUT
    )
    counts = {"scan": Counter(), "photo": Counter()}
    for number in range(arguments.pictures):
        rng = np.random.default_rng([4, arguments.seed, number])
        medium, symbols = list(counts)[number % 2], rng.choice(["digits", "circles", "sun-moon"])
        style = pages.Style(rng, families, [], symbols, on_screen=False, pencilled=False)
        size, pitch = rng.choice([6, 6, 8, 10]), rng.uniform(40, 72)
        page, [grid] = pages.draw_page(rng, style, [(size, size)], pitch, 0.2)
        scene = Scene(page.copy(), grid, style.paper, medium)
        signs = [(*at, mark) for at, mark in scene.with_signs(rng, families, others=0).items()]
        found = read_image(Image.fromarray(scene.damaged(rng)[0]))
        counts[medium][saved_outcome(found, {"rows": grid.rows, "signs": signs})] += 1
    for medium, counted in counts.items():
        print_row(f"{medium}, with signs", counted)


def print_row(name, counts):
    figures = [f"{counts[each]} ({counts[each] / counts.total():.1%})" for each in OUTCOMES]
    print(f"| {name} | {counts.total()} |", " | ".join(figures), "|", flush=True)


def time_photos(arguments):
    """The CPU time of reading 12-megapixel photos, as multiples of that of decoding them."""
    families = typefaces.find(arguments.fonts, typefaces.HELD_OUT)
    for size in (8, 14, 20, 32):
        rng = np.random.default_rng([3, size])
        style = pages.Style(rng, families, [], "digits", on_screen=False, pencilled=False)
        pitch = 2000 / (size + 6)
        page, [grid] = pages.draw_page(rng, style, [(size, size)], pitch, 0.3)
        photo = cv2.resize(damage.photo(rng, page, pitch)[0], (3024, 3024))
        photo = cv2.copyMakeBorder(photo, 0, 0, 504, 504, cv2.BORDER_REPLICATE)
        photo = cv2.add(photo, rng.integers(0, 8, photo.shape, np.uint8))
        data = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
        result = outcomes(read(data), [grid.rows])
        decoding = least_time(lambda data: Image.open(BytesIO(data)).load(), data)
        reading = least_time(read, data)
        print(
            f"{size}x{size}, {len(data) / 1e6:.1f} MB, {result[0]}: {reading:.2f} s, "
            f"{reading / decoding:.1f} times the {decoding:.3f} s of decoding"
        )


def least_time(work, data):
    times = []
    for _ in range(3):
        start = time.process_time()
        work(data)
        times.append(time.process_time() - start)
    return min(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="?", help="a folder that holds the typefaces")
    parser.add_argument("--folders", type=Path, nargs="+", default=[], help="of saved pictures")
    parser.add_argument("--kinds", nargs="+", default=[*SYMBOLS, "signs", "speed"])
    parser.add_argument("--pictures", type=int, default=300, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tuning", action="store_true", help="use the training typefaces")
    parser.add_argument("--cache", type=Path, help="a folder to keep the pictures in")
    parser.add_argument("--misses", action="store_true", help="name each picture not read rightly")
    arguments = parser.parse_args()
    print("| Pictures | Grids |", " | ".join(OUTCOMES), "|")
    for folder in arguments.folders:
        measure_folder(folder, arguments.misses)
    for kind in arguments.kinds if arguments.fonts else ():
        if other := {"signs": measure_signs_on_paper, "speed": time_photos}.get(kind):
            other(arguments)
            continue
        counts = Counter()
        for name, data, grids in cases(arguments, kind):
            results = outcomes(read(data), grids)
            counts.update(results)
            if arguments.misses and set(results) != {"refused" if grids[0] is None else "right"}:
                print(name, *results, flush=True)
        print_row(kind, counts)


if __name__ == "__main__":
    main()
