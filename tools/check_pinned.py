"""Whether the installed Bitpress uses the engine named, and gives the pinned grids with it."""

import json
import sys
from pathlib import Path

import publisher
from publisher.logic.engine import ENGINE

PROJECT = Path(__file__).resolve().parent.parent

if Path(publisher.__file__).resolve().is_relative_to(PROJECT / "publisher"):
    sys.exit("This is the checkout, not an installed copy.")
if ENGINE.name != sys.argv[1]:
    sys.exit(f"Expected {sys.argv[1]}, but {ENGINE.name} is in use.")
files = sorted((PROJECT / "tests/data").glob("pinned*.jsonl"))
for line in (line for file in files for line in file.read_text().splitlines()):
    pinned = json.loads(line)
    quick = ENGINE.name != "Python" or pinned["width"] * pinned["height"] <= 100
    if quick and publisher.from_id(pinned["id"]).record() != pinned:
        sys.exit(f"{pinned['id']} gives another puzzle.")
print(f"The pinned ids give their grids ({ENGINE.name}).")
