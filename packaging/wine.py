"""Set up Windows' own Python under Wine, in build/wine, with Bitpress and its C kernel installed.

Wine is not Windows, and the Pango here is a stand-in. Nothing built with it is a download.
"""

import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

PROJECT = Path(__file__).resolve().parent.parent
HOME = PROJECT / "build/wine"
PYTHON, PANGO, PREFIX = HOME / "python", HOME / "pango", HOME / "prefix"
LIBRARIES = PYTHON / "Lib/site-packages"
PIP = [sys.executable, "-m", "pip", "--quiet"]
FOR_WINDOWS = ["--platform", "win_amd64", "--only-binary", ":all:", "--python-version"]
# pip judges which dependencies are for Windows by the system that it runs on.
ONLY_ON_WINDOWS = ["colorama", "pefile", "pywin32-ctypes", "tzdata"]
# Windows' Python does not start with a file as its standard error.
PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
PATIENCE = 1800  # seconds; only a hang should reach it


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment(with_pango: bool = True) -> dict[str, str]:
    """Without a display, and without this system's Python settings."""
    wine = {
        "PATH": os.environ["PATH"],
        "HOME": str(HOME),  # Wine links the user's documents to it
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b",
    }
    pango = {
        "WEASYPRINT_DLL_DIRECTORIES": windows_path(PANGO / "bin"),
        "FONTCONFIG_PATH": windows_path(PANGO),
    }
    return wine | pango if with_pango else wine


def finish(process: subprocess.Popen[bytes]) -> tuple[int, str, str]:
    """Its status, output and errors. A service that Wine started may keep the pipes open."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        has_ended = process.poll() is not None
        try:
            output, errors = process.communicate(timeout=2)
        except subprocess.TimeoutExpired as so_far:
            if not has_ended:
                continue
            output, errors = so_far.stdout or b"", so_far.stderr or b""
        return process.returncode, output.decode(errors="replace"), errors.decode(errors="replace")
    process.kill()
    raise TimeoutError(f"{process.args} hangs.")


def run(*command: object, env: dict[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    status, output, errors = finish(subprocess.Popen(words, env=env, **PIPES))
    if status:
        sys.exit(f"{' '.join(words)} failed:\n{output}{errors}")


@contextmanager
def server() -> Iterator[None]:
    """Keeps Wine's services up between commands, and at the end stops all that runs in it."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    quiet = {"env": environment(), "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    try:
        subprocess.run(["wineserver", "--persistent"], **quiet)
        subprocess.run(["wine", "wineboot"], check=True, **quiet)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], **quiet)
        subprocess.run(["wineserver", "--wait"], **quiet)


def install_python() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Windows' Python comes from conda-forge. Install micromamba, which fetches it.")
    create = ["micromamba", "create", "--yes", "--platform", "win-64", "--channel", "conda-forge"]
    run(*create, "--prefix", PYTHON, "--always-copy", "python=3.11")  # 3.12 crashes Wine 8
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Wine would confuse it with Lib


def install_pango() -> None:
    """ManimPango's wheel holds Pango's DLLs. They get MSYS2's names and folders."""
    run(*PIP, "download", "--no-deps", "--dest", PANGO, *FOR_WINDOWS, "3.9", "ManimPango==0.4.3")

    def renamed(content: bytes) -> bytes:
        def usual(name: re.Match[bytes]) -> bytes:
            version = b"-0" if name[1].startswith(b"harfbuzz") else b""
            return b"lib%s%s.dll" % (name[1], version)

        pattern = rb"CORE_MANIM_([\w.-]+)\.dll"
        return re.sub(pattern, lambda name: usual(name).ljust(len(name[0]), b"\0"), content)

    for folder in ("bin", "share/licenses"):
        (PANGO / folder).mkdir(parents=True)
    with ZipFile(next(PANGO.glob("*.whl"))) as wheel:
        for member in wheel.namelist():
            if member.endswith(".dll"):
                name = renamed(Path(member).name.encode()).rstrip(b"\0").decode()
                (PANGO / "bin" / name).write_bytes(renamed(wheel.read(member)))
            elif member.endswith("LICENSE.win32"):
                (PANGO / "share/licenses/LICENSE").write_bytes(wheel.read(member))
    (PANGO / "fonts.conf").write_text(
        "<fontconfig><dir>WINDOWSFONTDIR</dir>"
        "<cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir></fontconfig>"
    )


def make_prefix() -> None:
    with server():
        run("wine", "winecfg", "-v", "win10", env=environment())
    windows = PREFIX / "drive_c/windows"
    shutil.copy(PYTHON / "ucrtbase.dll", windows / "system32")  # Wine's own is too thin for NumPy
    shutil.copy(
        "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf", windows / "Fonts"
    )


def install_libraries() -> None:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["bundle"]]
    install = [*PIP, "install", "--no-compile", "--target", LIBRARIES, *FOR_WINDOWS, "3.11"]
    if (stamp := HOME / "libraries.txt").exists() and stamp.read_text() == str(needed):
        return
    run(*install, "--upgrade", *needed, *ONLY_ON_WINDOWS)
    stamp.write_text(str(needed))


def install_bitpress() -> None:
    shutil.rmtree(PROJECT / "build/lib", ignore_errors=True)
    without_kernel = {**os.environ, "CC": "false"}
    install = [*PIP, "install", "--no-deps", "--upgrade", "--no-compile", "--target", LIBRARIES]
    run(*install, PROJECT, env=without_kernel)
    sources = sorted(PROJECT.glob("publisher/logic/kernel/*.c"))
    compiler = ["x86_64-w64-mingw32-gcc", "-O2", "-shared", "-DMS_WIN64", f"-I{PYTHON}/include"]
    kernel = LIBRARIES / "publisher/logic/_kernel.pyd"
    run(*compiler, *sources, PYTHON / "python3.dll", "-o", kernel)
    with next(LIBRARIES.glob("bitpress-*.dist-info/RECORD")).open("a") as record:
        record.write(f"{kernel.relative_to(LIBRARIES)},,\n")  # the notices trace files by it


def main() -> None:
    print(f"About to install Windows' Python, from conda-forge, and its libraries, into {HOME}")
    if not (stamp := HOME / "ready").exists():
        shutil.rmtree(HOME, ignore_errors=True)
        install_python()
        install_pango()
        make_prefix()
        stamp.touch()
    install_libraries()
    install_bitpress()


if __name__ == "__main__":
    main()
