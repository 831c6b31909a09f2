# PyInstaller's recipe, run by bundle.py in an environment where Bitpress is installed.
import logging
import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path
from string import Template

import PyInstaller
import pypdfium2
from PyInstaller.utils.hooks import collect_data_files

import publisher
from publisher.logic.engine import KERNEL
from publisher.writing.weasy import plain_pdf

HERE, WORK, PACKAGE = Path(SPECPATH), Path(workpath), Path(publisher.__file__).parent
sys.path.append(SPECPATH)
from notices import notices

UNUSED_MODULES = [
    *["readline", "dbm", "_dbm", "_gdbm"],  # these would bring in GPL libraries
    *["curses", "_curses", "nis", "crypt", "setuptools", "pkg_resources", "distutils"],
    *["numpy.f2py", "numpy.distutils", "pydoc_data", "PIL.ImageTk", "PIL._imagingtk"],
]
UNUSED_FILES = [
    "reportlab/fonts/*",  # one is under the GPL, and we use none
    "cv2/opencv_videoio_ffmpeg*",
    "cv2/data/*.xml",
    *["_tcl_data/tzdata/*", "_tcl_data/msgs/*", "_tk_data/images/*"],
    *["api-ms-win-*", "ucrtbase.dll"],  # parts of Windows 10
    # PyInstaller's patches for what we never do. They would make each start half as slow again.
    *["pyi_rth_inspect", "pyi_rth_multiprocessing", "pyi_rth_pkgutil"],
]
FONT_FOLDERS = {
    "linux": """<dir>/usr/share/fonts</dir> <dir>/usr/local/share/fonts</dir> <dir>~/.fonts</dir>
        <dir prefix="xdg">fonts</dir> <cachedir prefix="xdg">bitpress/fonts</cachedir>""",
    "darwin": """<dir>/System/Library/Fonts</dir> <dir>/Library/Fonts</dir>
        <dir>~/Library/Fonts</dir> <cachedir>~/Library/Caches/Bitpress</cachedir>""",
    "win32": """<dir>WINDOWSFONTDIR</dir> <dir>~/AppData/Local/Microsoft/Windows/Fonts</dir>
        <cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir>""",
}


def own_modules():
    """Commands and readers are imported by name, where PyInstaller cannot see them."""
    paths = (path.relative_to(PACKAGE.parent).with_suffix("") for path in PACKAGE.rglob("*.py"))
    return [".".join(p.parts).removesuffix(".__init__") for p in paths if p.name != "__main__"]


def used(entries):
    def is_unused(name):
        return any(fnmatch(Path(name).as_posix(), pattern) for pattern in UNUSED_FILES)

    return [entry for entry in entries if not is_unused(entry[0])]


def font_settings():
    settings = Template((HERE / "fonts.conf").read_text("utf-8"))
    (WORK / "fonts.conf").write_text(settings.substitute(folders=FONT_FOLDERS[sys.platform]))
    return str(WORK / "fonts.conf")


def draw_icon():
    logging.getLogger("weasyprint.progress").disabled = True
    drawing = (PACKAGE / "layouts/web/icon.svg").read_text("utf-8")
    style = "@page { size: 512pt; margin: 0 } svg { position: absolute; inset: 0; width: 512pt }"
    page = pypdfium2.PdfDocument(plain_pdf(f"<style>{style}</style>{drawing}"))[0]
    page.render(fill_color=(0, 0, 0, 0)).to_pil().save(WORK / "icon.png")
    return str(WORK / "icon.png")


def gather_notices(entries):
    """Of every file but those that this build made or took from packaging/."""
    files, libraries = [Path(PyInstaller.__file__)], []  # its bootloader starts each program
    for _, source, kind in entries:
        path = Path(source or "")
        if kind != "SYMLINK" and path.is_file() and not {HERE, WORK} & set(path.parents):
            (libraries if kind == "BINARY" else files).append(path)
    (WORK / "NOTICES.txt").write_text(notices(files, libraries), "utf-8")
    return WORK / "NOTICES.txt"


if KERNEL is None:
    raise SystemExit("The C kernel was not built. Install a C compiler: see docs/building.md.")

found = Analysis(
    [str(HERE / "start.py")],
    hiddenimports=own_modules(),
    datas=[*collect_data_files("publisher"), (font_settings(), ".")],
    hookspath=[str(HERE / "hooks")],
    excludes=UNUSED_MODULES,
    module_collection_mode={"stdnum": "pyc"},  # the LGPL asks that a user can replace it
)
scripts, binaries, datas = map(used, [found.scripts, found.binaries, found.datas])
notices_file = gather_notices([*scripts, *found.pure, *binaries, *datas])
modules, icon = PYZ(found.pure), draw_icon()
on_windows = {"icon": icon, "manifest": str(HERE / "windows.manifest")}
programs = [
    EXE(
        modules,
        scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        upx=False,
        **(on_windows if sys.platform == "win32" else {}),
    )
    for name, console in [("bitpress-studio", False), ("bitpress", True)]
]
folder = COLLECT(*programs, binaries, datas, name="Bitpress", upx=False)
shutil.copy(notices_file, Path(DISTPATH, "Bitpress"))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [("NOTICES.txt", str(notices_file), "DATA")],
        name="Bitpress.app",
        icon=icon,
        version=publisher.__version__,
        info_plist={
            "CFBundleExecutable": "bitpress-studio",
            "LSBackgroundOnly": False,
            "LSUIElement": True,  # the studio's window is the browser's, so no icon in the Dock
        },
    )
