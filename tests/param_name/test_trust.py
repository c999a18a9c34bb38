"""Which side gives way."""

import pytest

from docfix.core.choices import Trust

RULE = {"select": ("param-name",)}


def function(real, documented, body=""):
    return f'def f({real}):\n    """:param {documented}: X."""\n    return {body or real}\n'


@pytest.mark.parametrize(
    ("text", "trust", "expected"),
    [
        (function("qty", "quantity"), "auto", ["safe docs", "choice code"]),
        (function("qty", "quantity"), "code", ["safe docs"]),
        (function("qty", "quantity"), "docs", ["safe code", "choice docs"]),
        (function("size, **more", "new_size", "1"), "auto", ["safe docs", "choice code"]),
        (function("size=1, **more", "new_size", "1"), "auto", ["unsafe docs", "choice code"]),
        (function("size, **more", "new_size", "1"), "docs", ["safe code", "choice docs"]),
        (function("size=1, **more", "new_size", "1"), "docs", ["unsafe code", "choice docs"]),
        (function("size, **more", "max_size", "1"), "docs", ["unsafe code", "choice docs"]),
        (function("_", "expr", "1"), "docs", ["unsafe code", "choice docs", "choice docs"]),
        (function("lenght", "length"), "auto", ["unsafe code"]),
        (function("lenght", "length"), "code", []),
        (function("lenght", "length"), "docs", ["safe code"]),
        (function("length", "lenght"), "docs", ["unsafe code", "choice docs"]),
        (function("dtpye", "dtype") + "dtype = 1\n", "auto", ["unsafe code"]),
        (function("_node", "node"), "auto", ["choice code", "choice docs"]),
        (function("_node", "node", "1"), "auto", ["choice code", "choice docs"]),
        (function("usr", "user", "locals()"), "docs", ["unsafe code", "choice docs"]),
        (
            function("seq", "sequence", "sequence(seq)") + "sequence = list\n",
            "docs",
            ["choice docs"],
        ),
    ],
)
def test_order_of_fixes(sandbox, text, trust, expected):
    (finding,) = sandbox.write({"m.py": text}).findings(trust=Trust(trust), **RULE)
    fixes = finding.alternatives()
    assert [f"{fix.safety} {'code' if fix.changes_code else 'docs'}" for fix in fixes] == expected


def test_a_risk_is_noted_with_its_place(sandbox):
    text = function("usr", "user", "locals()")
    (finding,) = sandbox.write({"m.py": text}).findings(trust=Trust.DOCS, **RULE)
    notes = next(finding.alternatives()).notes
    assert any("locals" in text[note.span.start : note.span.end] for note in notes)


FAMILY = '''\
class A:
    def add(self, {0}):
        """:param {1}: X."""
class B(A):
    def add(self, {0}):
        """:param {2}: X."""
'''


def test_the_docs_of_an_override_follow(sandbox):
    sandbox.write({"m.py": FAMILY.format("qty", "quantity", "qty")}).apply(trust=Trust.DOCS, **RULE)
    assert sandbox.read("m.py") == FAMILY.format("quantity", "quantity", "quantity")


def test_docs_that_ask_for_two_names_change_nothing(sandbox):
    sandbox.write({"m.py": FAMILY.format("qty", "quantity", "new_qty")})
    assert sandbox.apply(unsafe=True, trust=Trust.DOCS, **RULE).changes == []


def test_a_rename_names_the_file_that_it_left(sandbox):
    files = {"a.py": function("qty", "quantity"), "u.py": "from a import f\nf(qty=1)\n"}
    done = sandbox.write(files).run("apply", "--trust", "docs", "--unsafe", "--exclude", "u.py")
    assert b"Check a.py, u.py." in done.stderr


@pytest.mark.parametrize(("type", "changes_code"), [("int", True), ("Coord", False)])
def test_a_word_that_the_type_has_too_is_no_slip_of_the_code(sandbox, type, changes_code):
    code = f"/// \\param cords Where.\ninline void go({type} coords) {{}}\n"
    [finding] = sandbox.write({"a.h": code}).findings(**RULE)
    assert finding.fixes[0].changes_code == changes_code


@pytest.mark.parametrize(
    ("more", "trust", "grade"),
    [("b, c", "auto", "choice"), ("b, c", "docs", "unsafe"), ("b, **c", "auto", "unsafe")],
)
def test_a_signature_that_was_reworked(sandbox, more, trust, grade):
    code = f'def f(seed, a, {more}):\n    """Do.\n\n    :param key: X.\n    :param a: Y.\n    """\n'
    (finding,) = sandbox.write({"m.py": code}).findings(trust=Trust(trust), **RULE)
    assert next(finding.alternatives()).safety == grade
