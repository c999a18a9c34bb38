import os
import runpy
from pathlib import Path

import libcst
import pytest

from docfix.api import Codemod, Edit, Finding, Fix, Safety
from docfix.api.patterns import ConcreteTree
from docfix.testing import assert_fixes, findings

RAISES = runpy.run_path(Path(__file__).parents[2] / "examples/plugin/docfix_raises.py")["CODEMOD"]
SOURCE = 'def f():\n    """:raises {}: Always."""\n    raise KeyError("x")\n'


def test_a_codemod_with_a_fissix_pattern():
    before = {"a.py": SOURCE.format("OSError")}
    assert_fixes(RAISES, before, {})
    assert_fixes(RAISES, before, {"a.py": SOURCE.format("KeyError")}, unsafe=True)
    assert findings(RAISES, {"a.py": SOURCE.format("KeyError")}) == []


class Keywords(libcst.CSTVisitor):
    def __init__(self):
        self.found = []

    def visit_Arg(self, node):
        if node.keyword and node.keyword.value == "color":
            self.found.append(node.keyword)


def british(project):
    for path in project.targets:
        tree, visitor = ConcreteTree.parse(project.file(path)), Keywords()
        tree.module.visit(visitor)
        for span in map(tree.span, visitor.found):
            fix = Fix(Safety.SAFE, "Spell", (Edit(path, span, "colour"),), changes_code=True)
            yield Finding("british", path, span, "American", fixes=(fix,))


def test_a_codemod_with_a_libcst_visitor():
    assert_fixes(
        Codemod("british", "Spelling", british),
        {"a.py": 'paint("\u00e9", color=color)\n'},
        {"a.py": 'paint("\u00e9", colour=color)\n'},
    )


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("OTHER = Codemod('toy', '', list)", "has no CODEMOD"),
        ("CODEMOD = Codemod('unit', '', list)", "repeats the rule 'unit'"),
    ],
)
def test_a_plugin_that_cannot_be_used_is_named_with_the_cause(sandbox, monkeypatch, code, cause):
    sandbox.write(
        {
            "toy.py": f"from docfix.api import Codemod\n{code}\n",
            "toy-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1\n",
            "toy-1.dist-info/entry_points.txt": "[docfix.codemods]\ntoy = toy\n",
        }
    )
    monkeypatch.setenv("PYTHONPATH", str(sandbox.root), prepend=os.pathsep)
    said = sandbox.run("rules", status=2).stderr.decode()
    assert "the plugin toy " in said
    assert cause in said
