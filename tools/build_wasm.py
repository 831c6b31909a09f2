"""Compile the kernel for the web edition. Needs `pip install ziglang`.

The module ends with a digest of its sources, by which a test sees that it is stale.
"""

import subprocess
import sys
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
KERNEL = ROOT / "publisher" / "logic" / "kernel"
WASM = ROOT / "layouts" / "web" / "kernel.wasm"
FLAGS = (
    "--target=wasm32-freestanding",
    "-mcpu=mvp+bulk_memory",  # memset and memcpy without a library; in browsers since 2021
    "-std=c11",
    "-O2",
    "-s",
    "-nostdlib",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wl,--no-entry",
    "-Wl,-z,stack-size=262144",
)


def sources(kernel: Path = KERNEL) -> list[Path]:
    paths = (path for path in kernel.rglob("*.[ch]") if path.name != "binding.c")
    return sorted(paths, key=Path.as_posix)


def stamp(kernel: Path = KERNEL) -> bytes:
    """A custom section, which browsers ignore. Line endings do not count."""
    texts = [f"{path.name}\n{path.read_text(encoding='utf-8')}" for path in sources(kernel)]
    name = b"sources"
    section = bytes([len(name)]) + name + sha256("\0".join([*FLAGS, *texts]).encode()).digest()
    return bytes([0, len(section)]) + section


def main() -> None:
    if find_spec("ziglang") is None:
        sys.exit("The compiler is missing. Install it with: pip install ziglang")
    with TemporaryDirectory() as folder:
        built = Path(folder) / WASM.name
        files = [path for path in sources() if path.suffix == ".c"]
        compiler = [sys.executable, "-m", "ziglang", "cc"]
        if subprocess.run([*compiler, *FLAGS, *map(str, files), "-o", str(built)]).returncode:
            sys.exit(f"The kernel did not compile, and {WASM.name} stays as it was.")
        WASM.write_bytes(built.read_bytes() + stamp())
    print(f"{WASM.relative_to(ROOT)}: {WASM.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
