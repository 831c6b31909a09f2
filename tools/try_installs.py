"""Install the last commit in each way that users do, and use it from another folder."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

PROJECT = Path(__file__).resolve().parent.parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
COMMANDS = (
    "book --size 6,8 --level easy --count 2 --seed 1 --printer kdp --cover -o book.pdf",
    "check book.pdf --report report.html",
    "export book.manifest.json --format png -o pictures",
    "check pictures/puzzle-001.png",
    "worksheet -o sheet.pdf",
    "site -o site",
    "new series weekly.toml",
    "new layout layout",
)


def run(*command: object, cwd: Path, env: dict[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=os.environ | (env or {}), capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{(done.stdout + done.stderr).decode()}")


def with_pip(home: Path, source: Path, *pins: str, env: dict[str, str] | None = None) -> Path:
    """Returns the folder of the install's programs."""
    venv.create(home / "venv", with_pip=True)
    install = [home / "venv" / PROGRAMS / "python", "-m", "pip", "install", "--no-compile"]
    # The cache would hand the kernel built for one install to the one with no compiler.
    run(*install, "--no-cache-dir", "--no-deps", source, cwd=home, env=env)
    run(*install, "bitpress", *pins, cwd=home)
    return home / "venv" / PROGRAMS


def with_pipx(home: Path, source: str) -> Path:
    folders = {f"PIPX_{name}": str(home / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    run(sys.executable, "-m", "pipx", "install", source, cwd=home, env=folders)
    return home / "HOME/venvs/bitpress" / PROGRAMS


def lowest_versions() -> list[str]:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    return [needed.replace(">=", "==") for needed in project["dependencies"]]


def use(home: Path, programs: Path, engine: str = "C kernel") -> bytes:
    """Returns the book that this install makes."""
    run(programs / "python", PROJECT / "tools/check_pinned.py", engine, cwd=home)
    run(programs / "python", PROJECT / "tools/check_install.py", cwd=home)
    for command in COMMANDS:
        run(programs / "bitpress", *command.split(), cwd=home)
    if not (home / "site/index.html").stat().st_size:
        sys.exit(f"{home.name}: the site is empty.")
    open_studio(home, programs)
    print(f"{home.name}: book, check, worksheet, site and studio work ({engine}).", flush=True)
    return (home / "book.pdf").read_bytes()


def open_studio(home: Path, programs: Path) -> None:
    """Its page, and each file that the page names, must come from the install."""
    command = [programs / "bitpress", "studio", "--port", "0", "--no-browser"]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, text=True) as studio:
        try:
            address = studio.stdout.readline().strip()
            links = re.findall(r'(?:src|href)="(/[^"]+)"', fetch(address).read().decode())
            if not links or not all(fetch(urljoin(address, link)).read() for link in links):
                sys.exit(f"{home.name}: the studio's files are missing.")
        finally:
            studio.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run("git", "clone", PROJECT, "checkout", cwd=scratch)
        run(sys.executable, "-m", "build", "--outdir", "dist", "checkout", cwd=scratch)
        (wheel,), (sdist,) = (list(scratch.glob(f"dist/*.{end}")) for end in ("whl", "tar.gz"))
        if "cp311-abi3" not in wheel.name:
            sys.exit(f"{wheel.name} is not tagged cp311-abi3.")
        git = f"git+{(scratch / 'checkout').as_uri()}"
        ways = {
            "wheel": lambda home: use(home, with_pip(home, wheel)),
            "sdist": lambda home: use(home, with_pip(home, sdist)),
            "pipx-git": lambda home: use(home, with_pipx(home, git)),
            "no-compiler": lambda h: use(h, with_pip(h, sdist, env={"CC": "false"}), "Python"),
            "lowest": lambda home: use(home, with_pip(home, wheel, *lowest_versions())),
        }

        def book_of(name: str) -> bytes:
            (scratch / name).mkdir()
            return ways[name](scratch / name)

        names = sys.argv[1:] or list(ways)
        with ThreadPoolExecutor(2) as pool:
            books = dict(zip(names, pool.map(book_of, names), strict=True))
    books.pop("lowest", None)  # other versions of the libraries write other bytes
    if len(set(books.values())) > 1:
        sys.exit("The installs make different books from one seed.")
    print("With the same libraries, all make the same book, byte for byte.")


if __name__ == "__main__":
    main()
