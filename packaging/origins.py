"""Where each file of a download came from, and the licence texts that came with it."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|authors|ofl", re.IGNORECASE)
_CODE = {".py", ".pyc", ".pyi"}


@dataclass(frozen=True)
class Origin:
    """`declared` is what a Python package says of its licence, the most exact first."""

    name: str
    version: str
    texts: tuple[Path, ...]
    declared: tuple[str, ...] = ()


def origin_of(path: Path) -> Origin:
    return _python_packages().get(path.resolve()) or _python(path) or _system_package(path)


@cache
def _python_packages() -> dict[Path, Origin]:
    origins = {}
    for package in distributions():
        origin, root = _python_package(package), Path(str(package.locate_file(""))).resolve()
        origins |= {root / file: origin for file in package.files or ()}
    return origins


def _python_package(package: Distribution) -> Origin:
    about = package.metadata
    classifiers = [each for each in about.get_all("Classifier", []) if each.startswith("License")]
    older = [about.get("License"), " AND ".join(each.split(" :: ")[-1] for each in classifiers)]
    declared = [about["License-Expression"]] if "License-Expression" in about else older
    texts = [
        Path(str(file.locate()))
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in _CODE
    ]
    name = package.name.lower().replace("_", "-")
    return Origin(name, package.version, _present(texts), tuple(filter(None, declared)))


def _python(path: Path) -> Origin | None:
    home, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    own = library if home == Path("/usr") else home
    if "site-packages" in path.parts or not path.resolve().is_relative_to(own.resolve()):
        return None
    texts = _present([*home.glob("LICENSE*"), library / "LICENSE.txt"])
    return Origin("Python", sys.version.split()[0], texts, ("PSF-2.0",))


def _system_package(path: Path) -> Origin:
    if "site-packages" in path.parts:  # and no package there owns it
        return Origin(str(path), "", ())
    if sys.platform == "linux":
        return _debian_package(path.resolve())
    # Above the library's folder is Homebrew's folder for the package, or MSYS2's for all.
    home = path.resolve().parent.parent
    beside = [each for each in home.glob("*") if _LICENCE_FILE.search(each.name)]
    name = home.parent.name if sys.platform == "darwin" else "Pango and the libraries that it uses"
    return Origin(name, "", _present([*beside, *sorted(home.glob("share/licenses/**/*"))]))


def _debian_package(path: Path) -> Origin:
    packages = _debian_files()
    name = packages.get(str(path)) or packages.get(str(path).removeprefix("/usr"))
    return _debian_origin(name) if name else Origin(str(path), "", ())


@cache
def _debian_files() -> dict[str, str]:
    lines = (line.partition(": ") for line in _dpkg("--search", "*").splitlines())
    return {path: re.split("[:,]", names)[0] for names, _, path in lines}


@cache
def _debian_origin(name: str) -> Origin:
    version = _dpkg("--show", "--showformat=${Version}\n", name).split()[0]
    return Origin(name, version, _present([Path("/usr/share/doc", name, "copyright")]))


def _dpkg(*words: str) -> str:
    return subprocess.check_output(["dpkg-query", *words], text=True, errors="replace")


def _present(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(path for path in paths if path.is_file())
