import textwrap

import pytest

from docfix.core.choices import Safety
from docfix.core.model import Edit, Fix, Span
from docfix.engine.planner import final_edits
from docfix.engine.verify import edited_bytes
from docfix.rewrite.line_limit import LineLimits


def lengthen(sandbox, name, text):
    """Turn each `OLD` into a longer word, under a limit of 40."""
    sandbox.write({name: text, "docfix.toml": "line-length = 40"})
    project = sandbox.engine().project
    file = project.file(name)
    starts = [at for at in range(len(file.text)) if file.text.startswith("OLD", at)]
    edits = tuple(Edit(name, Span(at, at + 3), "much_longer") for at in starts)
    wrapped = final_edits(project, [Fix(Safety.SAFE, "", edits)])[name]
    return edited_bytes(file, wrapped, docs_only=True).decode()


FILLED = {
    "words move down only as far as needed": (
        "a.py",
        'def f():\n    """Sum.\n\n    The OLD word and some more of them\n    here.\n    Stays.\n    """\n',
        'def f():\n    """Sum.\n\n    The much_longer word and some more\n    of them here.\n    Stays.\n    """\n',
    ),
    "an entry gets a hanging line, and the next entry stays": (
        "a.py",
        'def f():\n    """Sum.\n\n    :param OLD: One two three four five\n    :param b: B.\n    """\n',
        'def f():\n    """Sum.\n\n    :param much_longer: One two three\n        four five\n    :param b: B.\n    """\n',
    ),
    "so does any other field": (
        "a.rst",
        ":Status: The OLD word and some more\n:Since: Today\n",
        ":Status: The much_longer word and some\n    more\n:Since: Today\n",
    ),
    "so does an exception": (
        "a.py",
        'def f():\n    """Sum.\n\n    Raises:\n        KeyError: The OLD one is gone.\n    """\n',
        'def f():\n    """Sum.\n\n    Raises:\n        KeyError: The much_longer one is\n            gone.\n    """\n',
    ),
    "a comment keeps its margin": (
        "a.h",
        "/**\n * \\param OLD One two three four five\n * \\return R\n */\nint f(int a);\n",
        "/**\n * \\param much_longer One two three four\n * five\n * \\return R\n */\nint f(int a);\n",
    ),
    "a comment keeps its own hanging indent": (
        "a.h",
        "/// @param OLD One two three four five\n///     six.\nint f(int a);\n",
        "/// @param much_longer One two three\n///     four five six.\nint f(int a);\n",
    ),
    "a one-line comment keeps its end with a word": (
        "a.h",
        "/*! \\brief Get the OLD of a thing. */\nint f();\n",
        "/*! \\brief Get the much_longer of a\n *  thing. */\nint f();\n",
    ),
    "entries that run together keep running": (
        "a.h",
        "/** Do. \\param a the OLD one \\param b\n * two \\param c three\n */\nint f(int a);\n",
        "/** Do. \\param a the much_longer one\n * \\param b two \\param c three\n */\nint f(int a);\n",
    ),
    "inline markup is not split": (
        "a.rst",
        "The OLD word and ``some code here`` ok\n",
        "The much_longer word and\n``some code here`` ok\n",
    ),
    "a bullet is continued under its text": (
        "a.md",
        "- The OLD word and some more of them\n- Next\n",
        "- The much_longer word and some more of\n  them\n- Next\n",
    ),
    "a bullet keeps a word that is too long": (
        "a.md",
        "- `some.dotted.path.to.the.OLD.name` ok\n",
        "- `some.dotted.path.to.the.much_longer.name`\n  ok\n",
    ),
    "no line starts with a dash": (
        "a.md",
        "The OLD word and some more words - ok\n",
        "The much_longer word and some more\nwords - ok\n",
    ),
    "two edits in one paragraph": (
        "a.md",
        "The OLD word and some more of them\nand the OLD word and more of them too\n",
        "The much_longer word and some more of\nthem and the much_longer word and more\nof them too\n",
    ),
    "line ends are the file's own": (
        "a.md",
        b"The OLD word and some more of them\r\n",
        "The much_longer word and some more of\r\nthem\r\n",
    ),
}


@pytest.mark.parametrize(("name", "before", "after"), FILLED.values(), ids=FILLED)
def test_fills_again(sandbox, name, before, after):
    assert lengthen(sandbox, name, before) == after


LEFT = {
    "already too long": ("a.md", "The OLD word and some more of them and yet more\n"),
    "title": (
        "a.rst",
        "The OLD word and some more of them\n============================================\n\nx\n",
    ),
    "table": ("a.md", "| The OLD word | and some more of it |\n"),
    "fenced code": ("a.md", "```\nThe OLD word and some more of them\n```\n"),
    "literal block": ("a.rst", "Thus::\n\n   The OLD word and some more of them\n"),
    "doctest": ("a.py", '"""A.\n\n>>> f()\nThe OLD word and some more of them\n"""\n'),
    "one-line string": ("a.py", 'def f():\n    "The OLD word and some more of it"\n'),
    "trailing comment": ("a.h", "int f();  ///< The OLD word and more\n"),
    "numpy type line": (
        "a.py",
        '"""A.\n\nParameters\n----------\nOLD : list of pairs of int, optional\n    B.\n"""\n',
    ),
}


@pytest.mark.parametrize(("name", "text"), LEFT.values(), ids=LEFT)
def test_leaves_what_is_not_running_prose(sandbox, name, text):
    assert lengthen(sandbox, name, text) == text.replace("OLD", "much_longer")


SECTIONS = """---
ColumnLimit: 90
---
Language: Java
ColumnLimit: 120
---
Language: Cpp
BasedOnStyle: GNU
RawStringFormats:
  - Language: TextProto
    BasedOnStyle: google
"""


@pytest.mark.parametrize(
    ("files", "path", "limit"),
    [
        ({}, "a.py", 0),
        ({"pyproject.toml": "[tool.black]\nline-length = 90"}, "p/a.py", 90),
        ({"pyproject.toml": "[tool.black]\nline-length = 90"}, "a.h", 0),
        (
            {"ruff.toml": "line-length = 70", "p/.flake8": "[flake8]\nmax-line-length=60"},
            "p/a.py",
            60,
        ),
        ({".pylintrc": "[FORMAT]\nmax-line-length=99  # wide"}, "a.py", 99),
        ({"setup.cfg": "not ini", "tox.ini": "[flake8]\nmax-line-length = 79"}, "a.py", 79),
        ({"setup.cfg": "[flake8]\nignore = E741"}, "a.py", 79),
        ({"setup.cfg": "[flake8]\nignore = E741,E501"}, "a.py", 0),
        ({".clang-format": "ColumnLimit: 100"}, "src/a.cc", 100),
        ({".editorconfig": "[*.{md,rst}]\nmax_line_length = 72"}, "docs/a.rst", 72),
        ({".editorconfig": "[*]\nmax_line_length=72\n[*.md]\nmax_line_length=off"}, "a.md", 0),
        ({"ruff.toml": "line-length = 70", "docfix.toml": "line-length = 0"}, "a.py", 0),
        ({"pyproject.toml": "[tool.black]\nline_length = 90"}, "a.py", 90),
        ({"ruff.toml": "line-length = 70\nlint.pycodestyle.max-line-length = 90"}, "a.py", 90),
        (
            {
                "p/ruff.toml": "extend = '../t/pyproject.toml'\nline-length = 70",
                "t/pyproject.toml": "[tool.ruff]\nextend = 'base.toml'",
                "t/base.toml": "pycodestyle.max-line-length = 90",
            },
            "p/a.py",
            90,
        ),
        ({"ruff.toml": "extend='b.toml'\nline-length=70", "b.toml": "line-length=60"}, "a.py", 70),
        ({"ruff.toml": "extend = 'b.toml'", "b.toml": "extend = 'ruff.toml'"}, "a.py", 0),
        ({"ruff.toml": "extend = 'gone.toml'\nline-length = 70"}, "a.py", 70),
        ({".clang-format": SECTIONS}, "a.cc", 79),
        ({".clang-format": SECTIONS}, "a.c", 90),
        ({".clang-format": "ColumnLimit: 90\n---\nLanguage: Cpp\nTabWidth: 2"}, "a.h", 90),
        ({".clang-format": "Language: Java\nColumnLimit: 90"}, "a.h", 0),
        ({".clang-format": "{BasedOnStyle: 'GNU', ColumnLimit: 66}"}, "a.h", 66),
        ({".clang-format": "BasedOnStyle: Google\n# ColumnLimit: 66"}, "a.h", 80),
        ({".clang-format": "BasedOnStyle: Google\nDisableFormat: true"}, "a.h", 0),
        (
            {".clang-format": SECTIONS, "p/.clang-format": "BasedOnStyle: InheritParentConfig"},
            "p/a.h",
            79,
        ),
        ({"[p]/.editorconfig": "[/q/*.md]\nmax_line_length = 72"}, "[p]/q/a.md", 72),
        ({".editorconfig": "[q/*.md]\nmax_line_length = 72"}, "p/q/a.md", 0),
        ({".editorconfig": "[*]\nbroken\nmax_line_length = 72\n[[z-a]]"}, "a.md", 72),
        ({"ruff.toml": "line-length = 70", "p/.editorconfig": "root = true"}, "p/a.py", 70),
    ],
)
def test_limit_comes_from_the_projects_tools(sandbox, files, path, limit):
    sandbox.write({name: textwrap.dedent(text) for name, text in files.items()})
    assert LineLimits(sandbox.engine().project).of(path) == limit


def test_settings_above_the_project_are_not_read(sandbox):
    (sandbox.root.parent / ".editorconfig").write_text("[*]\nmax_line_length = 70")
    (sandbox.root.parent / "base.toml").write_text("line-length = 70")
    sandbox.write({"ruff.toml": "extend = '../base.toml'", "a.py": ""})
    assert LineLimits(sandbox.engine().project).of("a.py") == 0


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("Parameters", "a : OLD or some other long type"),
        ("Parameters", "a: OLD or some other long type"),
        ("Returns", "OLD or some other very long type"),
        ("See Also", "OLD : One two three four five"),
    ],
)
def test_the_head_of_a_numpy_entry_stays_on_one_line(sandbox, title, line):
    text = f'def f(a):\n    """Sum.\n\n    {title}\n    {"-" * len(title)}\n    {line}\n    """\n'
    assert lengthen(sandbox, "a.py", text) == text.replace("OLD", "much_longer")


@pytest.mark.parametrize(
    ("end", "following"),
    [
        ("them", "Default is 1"),
        ("them.", "0: never"),
        ("them.", "0 = never"),
        ("them.", "TODO(me) drop"),
        ("them.", "<ul>"),
        ("well-", "known"),
    ],
)
def test_no_word_is_carried_onto_a_line_that_is_meant_to_start(sandbox, end, following):
    text = f"/// The OLD word and some more {end}\n/// {following}\nint f();\n"
    filled = f"/// The much_longer word and some more\n/// {end}\n/// {following}\nint f();\n"
    assert lengthen(sandbox, "a.h", text) == filled
