"""Imports run one way, and codemods see only the API."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = """
version errors choices model facts source words line_diff git settings
markup languages project rewrite codemod api registry
baseline silence since side_by_side engine verify planner workspace report review batch
library testing __init__ cli __main__
""".split()  # noqa: SIM905


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def sources(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    assert paths
    return [(path.relative_to(ROOT / folder).with_suffix("").parts[0], path) for path in paths]


def test_imports_run_down_the_layers():
    upward = [
        f"{path} imports {name}"
        for layer, path in sources("docfix")
        for name in imported(path)
        if name.startswith("docfix.") and LAYERS.index(name.split(".")[1]) > LAYERS.index(layer)
    ]
    assert upward == []


def test_codemods_use_only_the_api_and_their_own_package():
    outside = [
        f"{path} imports {name}"
        for own, path in sources("codemods/docfix_codemods")
        for name in imported(path)
        if name.startswith("docfix")
        and not name.startswith(("docfix.api.", f"docfix_codemods.{own}."))
    ]
    assert outside == []


def loaded_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import docfix.cli.app", {"docfix.engine", "msgspec", "rich", "tree_sitter"}),
        ("import docfix.cli.shortcut; docfix.cli.shortcut.plain_call(['check'])", {"typer"}),
        (
            "import docfix.registry, docfix.engine; docfix.registry.installed_codemods()",
            {"libcst", "fissix", "rich", "distributed", "multiprocessing"},
        ),
    ],
)
def test_slow_libraries_are_imported_late(code, unwanted):
    assert loaded_after(code) & unwanted == set()


def test_no_module_needs_posix_or_an_extra_to_be_imported():
    only_posix = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "distributed", "dask"}
    at_top = [
        f"{path} imports {name}"
        for folder in ("docfix", "codemods/docfix_codemods")
        for _, path in sources(folder)
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in [getattr(node, "module", None) or node.names[0].name]
        if name.partition(".")[0] in only_posix
    ]
    assert at_top == []
