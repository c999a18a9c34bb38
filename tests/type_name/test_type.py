"""Documented types against annotations and defaults."""

import pytest


def source(parameter, documented, description="Text.", body="return 1"):
    return f'def f({parameter}):\n    """Do.\n\n    Args:\n        x ({documented}): {description}\n    """\n    {body}\n'


def graded(sandbox, text):
    findings = sandbox.write({"a.py": text}).findings(select=("type",))
    return [
        next((f"{fix.safety} {fix.edits[0].text}" for fix in each.fixes), "none")
        for each in findings
    ]


@pytest.mark.parametrize(
    ("parameter", "before", "after"),
    [
        ("x: Optional[int] = 100", "bool, optional", "int, optional"),
        (
            "x: bool = True",
            "`str`, *optional*, defaults to `True`",
            "`bool`, *optional*, defaults to `True`",
        ),
        ("x: float = 0.5", ":class:`int`", ":class:`float`"),
        ("x: tuple[int, int] = (1, 2)", "``int``", "``tuple[int, int]``"),
        ("x: 'str | bool' = 'a'", "list of int", "str or bool"),
        ("x: int | None = 5", "Optional[:class:`bool`]", "Optional[:class:`int`]"),
        ("x=1e-3", "int", "float"),
        ("x=1e-3", "int or None", "float or None"),
    ],
)
def test_writes_the_type_in_the_docs_own_style(sandbox, parameter, before, after):
    sandbox.write({"a.py": source(parameter, before)}).apply(select=("type",), unsafe=True)
    assert sandbox.read("a.py") == source(parameter, after)


def test_a_type_keeps_the_backslash_that_continues_its_line(sandbox):
    code = 'def f(k: int = 2):\n    """Do.\n\n    Parameters\n    ----------\n'
    code += '    k : {}, \\\n            optional\n        How many.\n    """\n'
    sandbox.write({"a.py": code.format("bool")}).apply(select=("type",), unsafe=True)
    assert sandbox.read("a.py") == code.format("int")


@pytest.mark.parametrize(
    ("parameter", "documented"),
    [
        ("x: int = 1", "float"), ("x: float = 1.0", "int"), ("x: int = 0", "bool"),
        ("x: list[str] = ()", "tuple"), ("x: list[str]", "[str]"), ("x: tuple[int, int]", "(int, int)"),
        ("x: tuple[int, int]", "int, int"), ("x: Path", "str"), ("x: str", "Colour"), ("x: int | str = 1", "str"), ("*x: int", "tuple"),
        ("x: (\n        str\n        | None\n    )", "str"), ("x='auto'", "int"), ("x=False", "str"), ("x=-1", "bool"),
        ("x: str = 'a'", "['a', 'b']"),
    ],
)  # fmt: skip
def test_what_may_be_true_is_left(sandbox, parameter, documented):
    assert graded(sandbox, source(parameter, documented)) == []


def test_grades(sandbox):
    assert graded(sandbox, source("x: list[str]", "str")) == ["choice list[str]"]
    assert graded(sandbox, source("x: str = 'a'", "bool", "Whether to.")) == ["choice str"]
    assert graded(sandbox, source("x: float = True", "bool")) == ["none"]
    assert graded(sandbox, source("x: int = 2", "float", body="return range(x)")) == ["unsafe int"]


def test_fields_and_constructors(sandbox):
    field = (
        'class A:\n    """A.\n\n    Attributes:\n        x (str): X.\n    """\n\n    x: int = 2\n'
    )
    built = 'class A:\n    """A.\n\n    :param x: X.\n    :type x: str\n    """\n\n    def __init__(self, x: int = 2): ...\n'
    assert graded(sandbox, field) == graded(sandbox, built) == ["unsafe int"]


@pytest.mark.parametrize(
    ("head", "body", "wanted"),
    [
        ("def f() -> list[int]", "return [1]", ["choice list[int]"]),
        ("def f()", "print(1)", ["none"]),
        ("def f()", "return g()", []),
        ("def f()", "raise Error", []),
        ("def f()", "pass", []),
        ("@wrap\ndef f()", "print(1)", []),
    ],
)
def test_results(sandbox, head, body, wanted):
    assert (
        graded(sandbox, f'{head}:\n    """Do.\n\n    :rtype: str\n    """\n    {body}\n') == wanted
    )


@pytest.mark.parametrize(("names", "count"), [("low, high", 0), ("limits", 1)])
def test_a_result_may_be_documented_item_by_item(sandbox, names, count):
    doc = f'    """Do.\n\n    Returns\n    -------\n    {names} : int\n        It.\n    """\n'
    sandbox.write({"m.py": f"def f() -> tuple[int, int]:\n{doc}    return 1, 2\n"})
    assert len(sandbox.findings(select=("type",))) == count
