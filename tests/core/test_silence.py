import pytest

from sandbox import typo

IGNORE = "docfix: ignore[param-name]"
HEADER = "/**\n * \\param timeuot Seconds to wait.\n */{}\nint f(int timeout);{}\n"
PACKAGE = {"shop/__init__.py": "", "shop/money.py": "def round_price(): ...\n"}

SILENT = {
    "definition's line": ("a.py", typo(comment=f"  # {IGNORE}")),
    "docstring's last line": ("a.py", typo().rstrip() + f"  # {IGNORE}\n"),
    "among other rules": ("a.py", typo(comment="  # noqa  # docfix: ignore[unit, param-name]")),
    "every rule": ("a.py", typo(comment="  # docfix: ignore")),
    "whole file": ("a.py", "# docfix: ignore-file[param-name]\n" + typo() + typo("other")),
    "declaration's line": ("a.h", HEADER.format("", f"  // {IGNORE}")),
    "comment's last line": ("a.h", HEADER.format(f"  // {IGNORE}", "")),
    "rst": (
        "a.rst",
        f".. {IGNORE.replace('param-name', 'cross-ref')}\n\nUse\n:func:`shop.round_price`.\n",
    ),
    "Markdown": ("a.md", "{py:func}`shop.round_price` <!-- docfix: ignore[cross-ref] -->\n"),
}
HEARD = {
    "another rule": ("a.py", typo(comment="  # docfix: ignore[unit]")),
    "another function": ("a.py", typo("first", f"  # {IGNORE}") + typo()),
    "a string is no comment": ("a.py", 'x = "# docfix: ignore-file"\n' + typo()),
    "a later paragraph": ("a.rst", ".. docfix: ignore\n\nOne.\n\n:func:`shop.round_price`\n"),
}


@pytest.mark.parametrize(("name", "text"), SILENT.values(), ids=SILENT)
def test_silenced(sandbox, name, text):
    assert sandbox.write(PACKAGE | {name: text.replace("docfix:", "other:")}).findings()
    assert sandbox.write({name: text}).findings() == []


@pytest.mark.parametrize(("name", "text"), HEARD.values(), ids=HEARD)
def test_not_silenced(sandbox, name, text):
    assert len(sandbox.write(PACKAGE | {name: text}).findings()) == 1
