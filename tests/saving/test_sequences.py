"""Random jobs in one folder: nothing that was written is lost, and no two sets mix."""

import json
import random
import re
from collections import defaultdict
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest
from printed import rows_in

pytestmark = pytest.mark.slow

CLASSES = {"elm.csv": "Ada Bram Chloe Dev Esme", "oak.csv": "Finn Gus Hana Ivo Jude"}
SUFFIX = re.compile(r"(-week-\d+)?(-late(-\d+)?)?\..*")


def random_job(chance, manifests):
    name, seed = f"out/{chance.choice('ab')}.pdf", chance.choice("12")
    book = f"book --size 6 --level easy --count 2 --seed {seed}"
    sheets = f"worksheet --roster {chance.choice(list(CLASSES))} --per-page 1 --seed {seed}"
    jobs = [
        f"{book} -o {name}",
        f"{book} -o {name} --cover --spine 5mm",
        f"{book} -o {name} --swap {chance.choice('12')}",
        f"{book} -o out --title Line --volume {chance.choice('12')}",
        f"{sheets} -o {name}",
        f"{sheets} -o {name} --separate-key",
        f"{sheets} -o {name} --weeks 2",
        f"column --size 6 --count 1 --seed {seed} -o {name}",
        f"check puzzles.txt --report {name}",
        f"generate --size 6 --seed {seed} -o {chance.choice([*manifests, name])}",
    ]
    sets = [m for m in manifests if re.fullmatch(r"out/[ab]\.manifest\.json", m)]
    sets = [m for m in sets if "class_set" in Path(m).read_text()]
    return chance.choice(jobs + 2 * [f"worksheet --add-to {m} -o out" for m in sets])


def listed():
    return {
        p.as_posix(): json.loads(p.read_text()) for p in sorted(Path("out").glob("*.manifest.json"))
    }


def assert_printed_as_listed(manifest, record):
    entry = record["puzzles"][-1]
    at, rows = (entry["puzzle"], "rows") if entry["puzzle"] else (entry["answer"], "solution")
    with pdfplumber.open(manifest.replace(".manifest.json", ".pdf")) as pdf:
        assert (
            rows_in(pdf.pages[at["page"] - 1], at["box"], entry["width"], entry["height"])
            == entry[rows]
        )


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost_and_no_sets_mix(bitpress, seed):
    for name, pupils in CLASSES.items():
        Path(name).write_text("\n".join(["Name", *pupils.split()]))
    bitpress("generate", "--size", 6, "--seed", 9, "-o", "puzzles.txt")
    Path("out").mkdir()
    chance, ever, made_by, named = random.Random(seed), set(), {}, set()
    for step in range(16):
        job = random_job(chance, list(listed()))
        before = {path: path.read_bytes() for path in Path("out").iterdir()}
        done = bitpress(*job.split())
        now = {path: path.read_bytes() for path in Path("out").iterdir()}
        if done.exit_code:
            assert "was not made by this job" in done.stderr or "no book" in done.stderr, job
            assert now == before, job
            continue

        # Every puzzle ever written is in a manifest, and that manifest's PDF prints it.
        records = listed()
        held = {tuple(entry["rows"]) for record in records.values() for entry in record["puzzles"]}
        assert ever <= held, job
        ever = held
        for manifest, record in records.items():
            if before.get(Path(manifest)) != now[Path(manifest)]:
                assert_printed_as_listed(manifest, record)

        # A class's named sheets outlive those of another class.
        if "--roster" in job:
            named.add(CLASSES[job.split()[2]].split()[0])
        if "--roster" in job and len(named) > 1:
            assert named <= {word for path in now for word in first_words(path)}, job

        # The files of one name come from one run, or from a late pupil's run that joined it.
        written = [Path(line) for line in done.stdout.splitlines() if Path(line) in now]
        for path in written:
            made_by.setdefault(now[path], set()).add(step)
        runs = defaultdict(list)
        for path, content in now.items():
            if content in made_by and "-late" not in path.name:
                runs[SUFFIX.sub("", path.name)].append(made_by[content])
        assert all(set.intersection(*each) for each in runs.values()), job
        sets = defaultdict(set)
        for manifest, record in records.items():
            if "-week-" not in manifest:
                sets[SUFFIX.sub("", manifest)].add(record.get("class_set", {}).get("id"))
        assert all(len(ids) == 1 for ids in sets.values()), job

    # And `--from` takes each of those manifests.
    for manifest in listed():
        assert bitpress("check", manifest).exit_code == 0


def first_words(path):
    if path.suffix != ".pdf":
        return []
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[0].get_textpage().get_text_range().split()
