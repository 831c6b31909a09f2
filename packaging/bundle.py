"""Build the download for this system into dist/, from a new install in build/bundle."""

import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
WORK, DIST = PROJECT / "build/bundle", PROJECT / "dist"
PROGRAMS = WORK / "venv" / ("Scripts" if os.name == "nt" else "bin")
VERSION = re.findall(r'__version__ = "(.*)"', (PROJECT / "publisher/__init__.py").read_text())[0]
# OpenCV's wheels for macOS hold an FFmpeg under the GPL. We use it for no file, so need no codec.
NO_CODECS = "FFMPEG GSTREAMER AVFOUNDATION AVIF JASPER JPEG JPEGXL OPENEXR OPENJPEG TIFF WEBP"


def run(*command: object, **environment: str) -> None:
    words = [str(word) for word in command]
    if subprocess.run(words, env=os.environ | environment).returncode:
        sys.exit(f"{' '.join(words)} failed.")


def install() -> None:
    print(f"About to install Bitpress, its libraries and PyInstaller, into {WORK}", flush=True)
    shutil.rmtree(PROJECT / "build/lib", ignore_errors=True)  # setuptools keeps deleted files
    venv.create(WORK / "venv", with_pip=True, clear=True, symlinks=os.name != "nt")
    command = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", f"{PROJECT}[bundle]"]
    if sys.platform == "darwin":
        options = " ".join(f"-DWITH_{codec}=OFF" for codec in NO_CODECS.split())
        run(*command, "--no-binary", "opencv-python-headless", CMAKE_ARGS=options)
    else:
        run(*command)


def pango_settings() -> dict[str, str]:
    """Where the system keeps Pango and the libraries that it needs."""
    if sys.platform == "darwin":
        homebrew = subprocess.check_output(["brew", "--prefix"], text=True).strip()
        return {"DYLD_FALLBACK_LIBRARY_PATH": f"{homebrew}/lib"}
    if sys.platform == "win32":
        folder = os.environ.get("WEASYPRINT_DLL_DIRECTORIES", r"C:\msys64\ucrt64\bin")
        return {"WEASYPRINT_DLL_DIRECTORIES": folder, "PATH": f"{folder};{os.environ['PATH']}"}
    return {}


def freezing(work: Path) -> list[object]:
    """Python's arguments to make the program's folder, work/frozen/Bitpress."""
    folders = ["--workpath", work / "work", "--distpath", work / "frozen"]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    return ["-P", "-m", "PyInstaller", *options, *folders, HERE / "bitpress.spec"]


def pack_archive(frozen: Path, archive: Path) -> None:
    studio = frozen / "Bitpress/bitpress-studio"
    studio.unlink()
    studio.hardlink_to(studio.with_name("bitpress"))  # on Linux, they differ only in name
    # With the version in its folder's name, it is never unpacked over another.
    options = ["--owner=0", "--group=0", f"--transform=s/^Bitpress/bitpress-{VERSION}/S"]
    run("tar", *options, "-cJf", archive, "-C", frozen, "Bitpress", XZ_OPT="-1 -T0")


def pack_installer(frozen: Path, installer: Path, *options: str) -> None:
    values = {"VERSION": VERSION, "PROGRAM": frozen / "Bitpress", "INSTALLER": installer}
    defined = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-V2", "-WX", *defined, *options, HERE / "installer.nsi")


def pack_app(frozen: Path, archive: Path) -> None:
    run("ditto", "-c", "-k", "--keepParent", frozen / "Bitpress.app", archive)


def main() -> None:
    machine = platform.machine().lower()
    pack, name = {
        "linux": (pack_archive, f"linux-{machine}.tar.xz"),
        "win32": (pack_installer, f"windows-{machine}-setup.exe"),
        "darwin": (pack_app, f"macos-{machine}.zip"),
    }[sys.platform]
    install()
    uncompressed = {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0"}  # so that it starts sooner
    run(PROGRAMS / "python", *freezing(WORK), **uncompressed, **pango_settings())
    DIST.mkdir(exist_ok=True)
    pack(WORK / "frozen", download := DIST / f"bitpress-{VERSION}-{name}")
    print(f"{download}: {download.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
