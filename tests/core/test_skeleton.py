"""Leaving out function bodies changes nothing in the outline."""

import pytest

from docfix.languages.python.outline import outline_of_tree, read_outline
from docfix.languages.python.skeleton import parse_skeleton
from docfix.model import Language
from docfix.project.file import File

AFTER = 'def last(a):\n    """Doc."""\n    return a\n'
BODIES = {
    "plain": "def f(a):\n    return a + 1\n",
    "string at the margin": 'def f(a):\n    x = """\ndef not_one():\n"""\n    return x\n',
    "list at the margin": "def f(a):\n    x = [\n1,\n2]\n    return x\n",
    "comment at the margin": "def f(a):\n    x = 1\n# it's\n    return x\n",
    "nested": "def f(a):\n    def g(b):\n        return b + 1\n    import os\n    return g\n",
    "around a nested one": "def f(a):\n    x = 1\n    if x:\n        x = 2\n    else:\n        import os\n    y = [\n    1]\n    @d\n    def g(): pass\n    return x + y\n",
    "string that is no docstring": 'def f(a):\n    """{}""".format(a)\n    return a\n',
    "one line, then a block": "def f(a): return a\nif f:\n    x = 1 + 1\n",
    "nested one-liner, then a block": "def f(a):\n    def g(b): return b\n    for x in g(a):\n        a += x\n    return a\n",
    "colon inside the head": "def f(a=lambda:\n    1, b={1:\n    2}):\n    return a + b\n",
    "tabs and spaces": "class A:\n\tdef f(a):\n\t\tx = 1\n                return x\n",
    "continued line": "def f(a):\n    return a + \\\n1\n",
    "async method": "class A:\n    async def f(a) -> int:  # c\n\n        await a\n    x = 1\n",
}


@pytest.mark.parametrize("text", BODIES.values(), ids=BODIES)
def test_same_outline(text):
    file = File("a.py", Language.PYTHON, (text + AFTER).encode())
    assert read_outline(file.text) == outline_of_tree(file.text, file.tree)


def test_bodies_are_left_out():
    assert "return" not in str(parse_skeleton(BODIES["plain"] + AFTER))


@pytest.mark.parametrize(
    ("text", "documented"),
    [
        ("/*!\n * \\file a.h\n * \\brief All.\n */\nint f();", False),
        ("/*! \\file a.h */\n/** One. */\nint f();", True),
        ("/*! \\file a.h */\n/* \\brief One. */\nint f();", True),
        ("int f();  ///< One.", True),
        ("// One.\nint f();", False),
    ],
)
def test_cpp_without_docs_is_not_parsed(text, documented):
    file = File("a.h", Language.CPP, text.encode())
    assert bool(list(file.documented())) == ("outline" in vars(file)) == documented


@pytest.mark.parametrize(
    "text",
    [
        "class A:\n    @property\n# At the margin.\n    def f(self):\n        return 1\n",
        "class A:\n    x = (a.\n  b)\n    def f(self):\n        return 1\n",
    ],
)
def test_indentation_that_python_ignores_is_no_error(text):
    assert "A.f" in [each.qualified_name for each in read_outline(text).definitions]


@pytest.mark.parametrize("tail", ["", "  ", "  # Why."])
def test_a_docstring_may_end_the_file(tail):
    assert read_outline('def f(a):\n    """Some doc."""' + tail).definitions[0].doc
