"""Pango, under the names that WeasyPrint asks for, without the system's fonts.conf."""

import os
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import resolve_library_path
from PyInstaller.utils.hooks import collect_data_files

VERSIONS = {
    "gobject-2.0": 0,
    "pango-1.0": 0,
    "pangoft2-1.0": 0,
    "harfbuzz": 0,
    "harfbuzz-subset": 0,
    "fontconfig": 1,
}


def find(name: str, version: int) -> Path:
    if sys.platform == "win32":
        folder = Path(os.environ["WEASYPRINT_DLL_DIRECTORIES"])
        found = list(folder.glob(f"lib{name}-{version}.dll"))
    elif sys.platform == "darwin":
        folder = Path(os.environ["DYLD_FALLBACK_LIBRARY_PATH"])
        found = list(folder.glob(f"lib{name}.{version}.dylib"))
    else:
        found = list(filter(None, [resolve_library_path(f"lib{name}.so.{version}")]))
    if not found:
        raise SystemExit(f"The library {name} was not found. Install Pango: see docs/building.md.")
    return Path(found[0])


binaries = [(str(find(name, version)), ".") for name, version in VERSIONS.items()]
datas = collect_data_files("weasyprint")
