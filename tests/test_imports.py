import subprocess
import sys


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
        "pycryptosat",
        "jinja2",
        "openpyxl",
    }
    assert not heavy & set(done.stderr.split())
