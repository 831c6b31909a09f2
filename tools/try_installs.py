"""Install the last commit in each way that users do, and use it from another folder."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
NO_COMPILER = {"CC": "false"}


def run(*command: object, cwd: Path, env: dict[str, str] | None = None) -> None:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=os.environ | (env or {}), capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{(done.stdout + done.stderr).decode()}")


def try_install(scratch: Path, name: str, source: object, env: dict[str, str]) -> bytes:
    """Returns the book that this install makes."""
    home = scratch / name
    venv.create(home / "venv", with_pip=True)
    programs = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
    # The cache would hand the kernel built for one install to the one with no compiler.
    uncached = ["--no-cache-dir", "--no-deps"]
    run(programs / "python", "-m", "pip", "install", *uncached, source, cwd=home, env=env)
    run(programs / "python", "-m", "pip", "install", "bitpress", cwd=home)
    engine = "Python" if env else "C kernel"
    run(programs / "python", PROJECT / "tools/check_pinned.py", engine, cwd=home)
    for command in (
        "book --size 6,8 --level easy --count 2 --seed 1 --printer kdp --cover -o book.pdf",
        "check book.pdf --report report.html",
        "worksheet -o sheet.pdf",
        "site -o site",
        "new series weekly.toml",
        "new layout layout",
    ):
        run(programs / "bitpress", *command.split(), cwd=home)
    if not (home / "site/index.html").stat().st_size:
        sys.exit(f"{name}: the site is empty.")
    print(f"{name}: book, check, worksheet and site work ({engine}).", flush=True)
    return (home / "book.pdf").read_bytes()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run("git", "clone", PROJECT, "checkout", cwd=scratch)
        run(sys.executable, "-m", "build", "--outdir", "dist", "checkout", cwd=scratch)
        (wheel,), (sdist,) = (list(scratch.glob(f"dist/*.{end}")) for end in ("whl", "tar.gz"))
        if "cp311-abi3" not in wheel.name:
            sys.exit(f"{wheel.name} is not tagged cp311-abi3.")
        books = {
            try_install(scratch, "wheel", wheel, {}),
            try_install(scratch, "sdist", sdist, {}),
            try_install(scratch, "git", f"git+{(scratch / 'checkout').as_uri()}", {}),
            try_install(scratch, "no-compiler", sdist, NO_COMPILER),
        }
    if len(books) != 1:
        sys.exit("The installs make different books from one seed.")
    print("All four make the same book, byte for byte.")


if __name__ == "__main__":
    main()
