"""Rules for the source that no linter holds."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

PACKAGE = Path(__file__).parents[1] / "publisher"


@pytest.fixture(scope="module")
def trees():
    paths = sorted(PACKAGE.rglob("*.py"))
    return {p.relative_to(PACKAGE).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def test_no_module_imports_itself_in_a_circle():
    graph = grimp.build_graph("publisher", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100  # it raises at a circle


def test_a_type_name_has_one_meaning(trees):
    names = Counter()
    for node in (node for tree in trees.values() for node in tree.body):
        if isinstance(node, ast.ClassDef):
            names[node.name] += 1
        elif isinstance(node, ast.Assign):
            names[ast.unparse(node.targets[0])] += 1
    twice = [n for n, count in names.items() if count > 1 and re.fullmatch(r"[A-Z]\w*[a-z]\w*", n)]
    assert not twice, " ".join(twice)


def test_messages_hold_settings_as_values(trees):
    """Only the command may spell an option out: see `messages.py`."""
    found, option = [], re.compile(r"(^|\s)(--[a-z][a-z-]+\s|-o\s)|[a-z,] (--[a-z]+|-o\b)")
    for name, tree in trees.items():
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in () if name.startswith(("cli/", "desktop/")) else ast.walk(tree):
            text = node.value if isinstance(node, ast.Constant) and node not in docstrings else ""
            if isinstance(text, str) and option.search(text) and "brew " not in text:
                found.append(f"{name}:{node.lineno}")
    assert not found, " ".join(found)


def test_files_are_read_through_one_function(trees):
    """`paths.open_file` keeps the studio's jobs inside its folder."""
    found = []
    for name, tree in trees.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            text = ast.unparse(call)
            reads = re.search(
                r"\.read_text\(.*\)$|\.open\('rb?'.*\)$|(path|file|\))\.read_bytes\(\)$", text
            )
            if reads and name != "paths.py" and "files(__package__)" not in text:  # our own data
                found.append(f"{name}:{call.lineno}")
    assert not found, " ".join(found)
