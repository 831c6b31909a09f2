"""A tagged PDF as a screen reader meets it, and as veraPDF judges it."""

import json
import os
import shutil
import subprocess
from collections import defaultdict
from io import BytesIO

import pdfplumber
import pikepdf
import pytest


def read_aloud(pdf):
    """(path of tags, words) for each element that says something, in reading order."""
    with pdfplumber.open(BytesIO(pdf)) as opened:
        texts = defaultdict(str)
        for index, page in enumerate(opened.pages):
            for char in page.chars:
                texts[index, char["mcid"]] += char["text"]
    with pikepdf.open(BytesIO(pdf)) as opened:

        def walk(tag, path):
            path = f"{path}{tag.S}"
            if "/Alt" in tag:
                yield path, str(tag.Alt)
                return
            words = []
            for kid in tag.K:
                if isinstance(kid, int):
                    words.append(texts[pikepdf.Page(tag.Pg).index, kid].strip())
                elif "/S" in kid:
                    yield from [(path, " ".join(words))] if words else ()
                    words = []
                    yield from walk(kid, path)
            yield from [(path, " ".join(words))] if words else ()

        return [said for tag in opened.Root.StructTreeRoot.K.K for said in walk(tag, "")]


def ua_faults(*paths):
    """The clauses of PDF/UA-1 that each file breaks, by its name."""
    if not (program := shutil.which("verapdf")):
        (pytest.fail if os.environ.get("BITPRESS_NO_SKIPS") else pytest.skip)("no veraPDF")
    words = [program, "--flavour", "ua1", "--format", "json", *map(str, paths)]
    report = json.loads(subprocess.run(words, capture_output=True, check=False).stdout)["report"]
    faults = {}
    for job in report["jobs"]:
        result = job["validationResult"]
        result = result[0] if isinstance(result, list) else result
        rules = result["details"]["ruleSummaries"]
        name = os.path.basename(job["itemDetails"]["name"])  # noqa: PTH119
        faults[name] = [f"{rule['clause']}: {rule['description']}" for rule in rules]
    return faults
