import ast
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "publisher"
# A module may import from its own layer and from those before it.
LAYERS = [
    {"errors"},
    {"logic"},
    {"files", "layout", "play_links", "language"},
    {"document", "batch"},
    {"reading", "writing", "printers"},
    {"settings", "checking"},
    {"editions", "jobs"},
    {"api", "cli", "__init__", "__main__"},
]


def layer(name):
    return next(index for index, names in enumerate(LAYERS) if name in names)


def test_imports_point_one_way():
    for path in SOURCE.rglob("*.py"):
        own = layer(path.relative_to(SOURCE).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("publisher."):
                assert layer(node.module.split(".")[1]) <= own, (path, node.module)


def test_help_and_solve_load_no_heavy_library():
    script = (
        "import sys; from publisher.cli import command\n"
        "command(['--help'], standalone_mode=False); command(['solve'], standalone_mode=False)\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    grid = ".1.0\n..0.\n.0..\n11.0\n"
    done = subprocess.run(
        [sys.executable, "-c", script], input=grid, capture_output=True, text=True
    )
    assert done.stdout.endswith("0110\n1001\n0011\n1100\n")
    heavy = {
        "weasyprint",
        "reportlab",
        "pikepdf",
        "rich",
        "pysat",
        "jinja2",
        "openpyxl",
    }
    assert not heavy & set(done.stderr.split())
