"""Stated defaults against real ones."""

import pytest

RULE = ("default-value",)
SAFE, UNSAFE, CHOICE = "safe", "unsafe", "choice"
NUMPY = '''import os
{above}
def f(x={default}):
    """Do it.

    Parameters
    ----------
    x : {type}
        {text}
    """
    {body}
'''


def numpy(default, text="A value.", type="object", body="pass", above=""):
    return NUMPY.format(default=default, text=text, type=type, body=body, above=above)


def fixed(sandbox, code, path="m.py"):
    """Give the grades of the findings, and the file after all their fixes."""
    grades = [finding.grade for finding in sandbox.write({path: code}).findings(select=RULE)]
    sandbox.apply(unsafe=True, select=RULE)
    return grades, sandbox.read(path)


@pytest.mark.parametrize(
    ("default", "before", "after", "grade"),
    [
        ("5", "Default is 3.", "Default is 5.", SAFE),
        ("5", "Defaults to ``3``.", "Defaults to ``5``.", SAFE),
        ("5", "Steps (default: `3`)", "Steps (default: `5`)", SAFE),
        (".2", "Share (default: 1.)", "Share (default: .2)", SAFE),
        ("5", "Steps. (Default is 3.)", "Steps. (Default is 5.)", SAFE),
        ("5", "Steps [default=3].", "Steps [default=5].", SAFE),
        ("5", "Steps. The default value is **3**.", "Steps. The default value is **5**.", SAFE),
        ("5", "Steps. By default 3.", "Steps. By default 5.", SAFE),
        ("5", "Steps, 3 by default.", "Steps, 5 by default.", SAFE),
        ("5", "Default is one.", "Default is 5.", UNSAFE),
        ("5.", "Default is 3.", "Default is 5.0.", SAFE),
        ("20000", "Default is 10,000.", "Default is 20,000.", SAFE),
        ("1e-8", "Default is 1e-05.", "Default is 1e-08.", UNSAFE),
        ("True", "Default: false.", "Default: true.", SAFE),
        ("True", "Default is 'False'.", "Default is 'True'.", UNSAFE),
        ("'qr'", 'Default is "lu".', 'Default is "qr".', SAFE),
        ("'qr'", "'lu' or 'qr'. Default is lu.", "'lu' or 'qr'. Default is qr.", UNSAFE),
        ("nn.ReLU", "Default: :class:`nn.GELU`.", "Default: :class:`nn.ReLU`.", UNSAFE),
        ("1", "Default is None.", "Default is 1.", UNSAFE),
        ("2**10", "Default is 512.", "Default is 2**10.", UNSAFE),
        ("5", "Steps, whose default is 3.", "Steps, whose default is 5.", UNSAFE),
        ("0.0", "Default is 0.1.", "Default is 0.0.", SAFE),
        ("'#fff'", "Default is 'white'.", "Default is '#fff'.", UNSAFE),
        ("'grey'", "Default is 'gray'.", "Default is 'grey'.", UNSAFE),
        ("'double'", "Default is 'float64'.", "Default is 'double'.", UNSAFE),
        ("'int32'", "Default is 'int64'.", "Default is 'int32'.", SAFE),
        ("5", "Default is 5000.", "Default is 5.", UNSAFE),
        ("20_000", "Default is 10,000.", "Default is 20,000.", SAFE),
        (".25", "Default is 0.5.", "Default is 0.25.", SAFE),
    ],
)
def test_a_description_is_corrected(sandbox, default, before, after, grade):
    assert fixed(sandbox, numpy(default, before)) == ([grade], numpy(default, after))


def test_a_value_that_may_stand_for_the_stated_one_is_a_choice(sandbox):
    code = numpy("-1", "Default is 4.")
    assert fixed(sandbox, code) == ([CHOICE], code)


def test_zero_is_a_marker_only_in_cpp(sandbox):
    header = "/// \\param x Default is 4.\nvoid f(int x = 0);\n"
    sandbox.write({"a.h": header, "b.py": numpy("0", "Default is 4.")})
    assert [each.grade for each in sandbox.findings()] == ["choice", "unsafe"]


@pytest.mark.parametrize("type", ["int, default {}", "int or str, default: {}", "int = {}"])
def test_a_type_is_corrected(sandbox, type):
    before, after = (numpy("5", type=type.format(value)) for value in (3, 5))
    assert fixed(sandbox, before) == ([SAFE], after)


def test_a_google_type_is_read_in_a_file_that_never_says_default(sandbox):
    code = 'def f(x=5):\n    """Do.\n\n    Args:\n        x (int = {}): Steps.\n    """\n'
    assert fixed(sandbox, code.format(3)) == ([SAFE], code.format(5))


@pytest.mark.parametrize(
    ("default", "text"),
    [
        ("1e-3", "Default is 0.001."),
        ("16", "Default is 0x10."),
        ("0o700", "Default is 700."),
        ("6", "Steps (the paper's default: 3)."),
        ("0", "Default is False."),
        ("1 << 10", "Default is 1024."),
        ("1.49012e-8", "Default is 1.49e-8."),
        ("None", "Default is 4."),
        ("0.95", "Default is 95%."),
        ("0.5", "Default is 500 ms."),
        ("6", "Default is 2 * n."),
        ("6", "Default is ``2 * n``."),
        ("6", "Default is 1/2."),
        ("6", "Default is 3 if fast, else 6."),
        ("6", "If fast, the default is 3."),
        ("6", "Default is 3, or 6 when slow."),
        ("-1", "Default is the last axis."),
        ("'lowpass'", "Default is 'low'."),
        ("'deprecated'", "Default is 'l2'."),
        ("'k'", "Default is 'black'."),
        ("''", "Default is 'out'."),
        ("np.float64", "Default is np.double."),
        ("compute()", "Default is 3."),
        ("UNKNOWN", "Default is 3."),
    ],
)
def test_no_finding(sandbox, default, text):
    assert sandbox.write({"m.py": numpy(default, text)}).findings(select=RULE) == []


@pytest.mark.parametrize("type", ["int >= 1", "int != 0", "array, ndim == 2", "array, ndim=2"])
def test_a_constraint_in_a_type_is_no_default(sandbox, type):
    assert sandbox.write({"m.py": numpy("5", type=type)}).findings(select=RULE) == []


def test_a_marker_that_the_body_replaces_is_no_finding(sandbox):
    code = numpy("-1", "Default is 4.", body="if x < 0: x = 4")
    assert fixed(sandbox, code) == ([], code)


@pytest.mark.parametrize("text", ["Default is 0, meaning no limit.", "If 0 (default), run on."])
def test_an_explained_value_is_reported_without_a_fix(sandbox, text):
    assert fixed(sandbox, numpy("5", text)) == ([None], numpy("5", text))


@pytest.mark.parametrize(
    ("above", "grades"),
    [
        ("STEPS = 5", [SAFE]),
        ("from limits import STEPS", [SAFE]),
        ("STEPS = 3", []),
        ("STEPS = 3\nSTEPS = 5", []),
        ("STEPS = 1\nSTEPS += 2", []),
    ],
)
def test_constants(sandbox, above, grades):
    sandbox.write({"limits.py": "BASE = 5\nSTEPS = BASE\n"})
    after = numpy("STEPS", f"Default is {5 if grades else 3}.", above=above)
    assert fixed(sandbox, numpy("STEPS", "Default is 3.", above=above)) == (grades, after)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("m.py", 'def f(x=5):\n    """Do.\n\n    Args:\n        x (int, default=%): N.\n    """'),
        ("m.py", 'def f(x=5):\n    """Do.\n\n    :param x: N, defaults to %\n    """'),
        (
            "m.py",
            'def f(x=5):\n    """Do.\n\n    :param x: N\n    :type x: int, default %\n    """',
        ),
        ("m.py", 'class C:\n    """:param x: Default: %."""\n    def __init__(self, x=5): ...'),
        ("m.py", '@dataclass\nclass C:\n    """:ivar x: Default: %."""\n    x: int = 5'),
        ("m.py", '@dataclass\nclass C:\n    x: int = field(default=5)\n    """Default: %."""'),
        ("m.h", "/** \\param x the steps (default: %) */\nvoid f(unsigned x = 5u);"),
        ("m.h", "constexpr int kN = 5;\n/// \\param x Defaults to \\c %.\nvoid f(int x = kN);"),
        ("m.h", "#define N 5\n/// \\param x Default is %.\nvoid f(int x = N);"),
    ],
)
def test_every_markup_and_holder(sandbox, path, code):
    before, after = (code.replace("%", value) for value in "35")
    assert fixed(sandbox, before + "\n", path) == ([SAFE], after + "\n")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("m.h", "struct S {\n  /// The steps. Default is %.\n  int x = 5;\n};\n"),
        ("m.py", 'def f(x=5, n=3):\n    """:param x: At most `n` (default: %)."""\n'),
    ],
)
def test_a_default_that_may_come_from_elsewhere_is_unsafe(sandbox, path, code):
    assert fixed(sandbox, code.replace("%", "3"), path) == ([UNSAFE], code.replace("%", "5"))


def test_another_member_of_an_enumeration(sandbox):
    code = "enum Frame {{ kEye, kArm }};\n/// @param x Defaults to {}.\nvoid f(Frame x = kArm);\n"
    assert fixed(sandbox, code.format("kEye"), "m.h") == ([UNSAFE], code.format("kArm"))


@pytest.mark.parametrize(
    ("base", "own", "expected"),
    [
        ("class Base:\n    def __init__(self, x=SIZE): ...", "", [UNSAFE]),
        ("@dataclass\nclass Base:\n    x: int = SIZE", "", [UNSAFE]),
        ("class Base:\n    def __init__(self, x=SIZE): ...", "x = 2", []),
        ("class Base:\n    def __init__(self, x=SIZE): ...", "def __init__(self, **more): ...", []),
    ],
)
def test_an_inherited_default_is_read_in_its_own_module(sandbox, base, own, expected):
    sandbox.write({"base.py": f"SIZE = 3\n{base}\n"})
    code = "import base\nSIZE = 4\nclass A(base.Base):\n"
    code += '    """It.\n\n    :param x: Defaults to 2.\n    """\n'
    grades, after = fixed(sandbox, f"{code}    {own}\n")
    assert grades == expected
    assert ("Defaults to 3." in after) == bool(expected)


@pytest.mark.parametrize(
    ("default", "type", "text", "grade", "doubts"),
    [
        ("5", "int", "Default is 3. With 3 it is fast.", UNSAFE, ["still-stated"]),
        ("5", "int", "Default is 0. If 0, run on.", SAFE, []),
        ("5", "int", "Default is 3. We use 3 as the paper does.", UNSAFE, ["still-stated"]),
        ("0.25", "float", "The share, in percent. Default is 10.", UNSAFE, ["ruled-out"]),
        ("50", "float", "The fraction. Default is 0.5.", UNSAFE, []),
        ("60+4", "int", "Default is 3.", UNSAFE, []),
        ("5", "int", "Default is 0. ``0`` disables it.", SAFE, []),
        ("5", "int", "Default is 3. By default, stop.", CHOICE, ["default-elsewhere"]),
        ("5", "int", "Steps of the default solver. Default is 3.", UNSAFE, ["default-elsewhere"]),
        ("5", "int", "Between 1 and 4. Default is 3.", UNSAFE, ["ruled-out"]),
        ("5", "int", "Default is 3. Must be at most 4.", UNSAFE, ["ruled-out"]),
        ("5", "int", "Default is 3. Must be at least 2.", SAFE, []),
        ("5", "int", "Default is 3. Must be at least 1, from 1 to 4.", UNSAFE, ["ruled-out"]),
        ("5", "int", "Between 1 and 9. Default is 3.", SAFE, []),
        ("0.5", "int", "Default is 3.", UNSAFE, ["ruled-out"]),
        (
            "1.0",
            "float, default 0.0",
            "The default of 0.0 turns it off.",
            CHOICE,
            ["still-stated", "default-elsewhere"],
        ),
        ("True", "bool", "If False, do not sort. Default is False.", SAFE, []),
        ("True", "bool", "Default is False. This means no sorting.", CHOICE, ["default-elsewhere"]),
        (
            "True",
            "bool",
            "If omitted, nothing is sorted. Default is False.",
            UNSAFE,
            ["default-elsewhere"],
        ),
        ("5", "int", "Steps, if not given. Default is 3.", SAFE, []),
        ("True", "bool", "Off by default. Default is False.", CHOICE, ["default-elsewhere"]),
        ("True", "bool", "False is what most want. Default is False.", UNSAFE, ["still-stated"]),
        ("True", "bool", "Sorting is not yet supported. Default is False.", UNSAFE, ["ruled-out"]),
        ("'qr'", "str", "One of 'lu' and 'qr'. Default is 'lu'.", SAFE, []),
        ("'qr'", "str", "Can be 'lu'. Default is 'lu'.", UNSAFE, ["still-stated"]),
        ("2", "int", "Default is None. If None, defaults to the rank.", UNSAFE, []),
    ],
)
def test_the_entry_must_be_true_afterwards(sandbox, default, type, text, grade, doubts):
    (finding,) = sandbox.write({"m.py": numpy(default, text, type)}).findings(select=RULE)
    assert (finding.grade, [doubt.name for doubt in finding.fixes[0].doubts]) == (grade, doubts)


@pytest.mark.parametrize(
    ("default", "text", "body", "certain"),
    [
        ("5", "Default is 3.", "pass", True),
        ("5", "Default is 3, meaning thrice.", "pass", True),
        ("5", "Default is 3.", "x = adjust(x)", False),
        ("-1", "Default is 3.", "pass", False),
    ],
)
def test_certainty(sandbox, default, text, body, certain):
    (finding,) = sandbox.write({"m.py": numpy(default, text, body=body)}).findings(select=RULE)
    assert finding.certain is certain


@pytest.mark.parametrize(
    ("summary", "grade"),
    [
        ("Do it, with x at 3 by default.", UNSAFE),
        ("Do it, with y at 3 by default.", SAFE),
        ("Do it, by default 3 times.", UNSAFE),
        ("Do it, by default 30 times.", SAFE),
        ("Do it. If x is 3, do it well.", SAFE),
        ("f(x=3, y=3)", UNSAFE),
        ("f(x=5, y=3)", SAFE),
    ],
)
def test_the_summary_may_state_the_old_default_too(sandbox, summary, grade):
    code = numpy("5, y=3", "Default is 3.").replace("Do it.", summary)
    assert fixed(sandbox, code)[0] == [grade]


@pytest.mark.parametrize(("other", "grades"), [("10", []), ("7", [SAFE])])
def test_a_comment_may_be_true_of_another_declaration(sandbox, other, grades):
    code = "/// \\param n Count (default: 10).\nint f(float x, int n = 5);\n"
    assert fixed(sandbox, f"{code}int f(int x, int n = {other});\n", "m.h")[0] == grades


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ('return more.get("posts", 18)', True),
        ("posts = more.pop('posts', POSTS)", True),
        ('more.setdefault("posts", 18); build(**more)', True),
        ('return more.get("posts", 14)', False),
        ('return more.get("posts")', False),
        ('return more.get("posts", None)', False),
        ('return other.get("posts", 18)', False),
        ('return more.get("posts", 18) + more.get("posts", 20)', False),
        ('more["posts"] = 14; return more.get("posts", 18)', False),
        ('more = USUAL | more; return more.get("posts", 18)', False),
        ('return lambda **more: more.get("posts", 18)', False),
        ('posts = more.get("posts", -1)\n    if posts < 0: posts = 14', False),
    ],
)
def test_a_keyword_option(sandbox, body, found):
    code = 'POSTS = 18\ndef f(**more):\n    """Do.\n\n    :keyword posts: Defaults to %.\n    """\n'
    code += f"    {body}\n"
    after = code.replace("%", "18" if found else "14")
    assert fixed(sandbox, code.replace("%", "14")) == ([UNSAFE] * found, after)


def test_a_marker_is_a_choice_in_a_keyword_option_too(sandbox):
    code = 'def f(**more):\n    """Do.\n\n    :keyword jobs: Defaults to 4.\n    """\n'
    assert fixed(sandbox, code + '    return more.get("jobs", -1)\n')[0] == [CHOICE]


@pytest.mark.parametrize(("advice", "grade"), [("", "safe"), ("Can be set to false.", "unsafe")])
def test_advice_to_choose_the_real_default(sandbox, advice, grade):
    code = (
        f'def f(fast=False):\n    """Do.\n\n    :param fast: Defaults to True. {advice}\n    """\n'
    )
    assert fixed(sandbox, code)[0] == [grade]


@pytest.mark.parametrize(
    ("parameters", "name", "stated", "grade"),
    [
        ("size_max=2, size_min=9", "size_min", "2", "choice"),
        ("size_max=9, size_min=2", "size_min", "9", SAFE),
        ("xlabel='speed_x', ylabel='speed_x'", "ylabel", "'speed_y'", "choice"),
        ("xlabel='speed_x', ylabel='speed_y'", "ylabel", "'speed_x'", SAFE),
        ("loss='mean_squared_error'", "loss", "'mse'", "choice"),
    ],
)
def test_the_code_may_be_the_wrong_side_or_say_the_same(sandbox, parameters, name, stated, grade):
    code = f'def f({parameters}):\n    """:param {name}: It. Defaults to {stated}."""\n'
    assert fixed(sandbox, code)[0] == [grade]


def test_a_second_entry_of_one_name_is_not_held_against_it(sandbox):
    entry = "        low: A limit. Defaults to {}.\n"
    code = f'def f(low=1, high=9):\n    """Do.\n\n    Args:\n{entry.format(1)}{entry.format(9)}    """\n'
    assert fixed(sandbox, code) == ([], code)


@pytest.mark.parametrize(
    ("bound", "inside", "outside"),
    [
        ("It must be greater than or equal to 2", "2", "1"),
        ("Must be greater than\n        one", "2", "1"),
        ("Should be less than 8", "7", "8"),
        ("Has to be smaller or equal to 8", "8", "9"),
        ("Must be ``>= 2``", "2", "1"),
        ("Must be an integer > 1 and <= 8", "8", "9"),
        ("Must be no more than 8", "8", "9"),
        ("Must not be above 8", "8", "9"),
        ("Must be 2 or more", "2", "1"),
        ("Must be strictly positive", "1", "0"),
        ("Must be non-negative", "0", "-1"),
        ("Must not be negative", "0", "-1"),
        ("A positive integer", "1", "0"),
        ("Must be positive, or 0 for all", "0", None),
        ("If less than 2, rows are joined", "5", None),
        ("Must be less than the width", "5", None),
    ],
)
def test_a_bound_may_rule_out_the_real_default(sandbox, bound, inside, outside):
    for default in filter(None, (inside, outside)):
        sandbox.write({"m.py": numpy(default, f"{bound}. Default is 3.")})
        (finding,) = sandbox.findings(select=RULE)
        doubts = [doubt.name for doubt in finding.fixes[0].doubts]
        assert ("ruled-out" in doubts) == (default == outside)


@pytest.mark.parametrize(
    ("width", "grades"), [("0", ["choice", "choice"]), ("3", ["safe", "safe"])]
)
def test_two_numbers_that_changed_places_may_be_wrong_in_the_code(sandbox, width, grades):
    source = f'''
        def spread(centre=2, width={width}):
            """Scatter seed.

            :param centre: The middle. Defaults to 0.
            :param width: The reach. Defaults to 2.
            """
        '''
    found = sandbox.write({"a.py": source}).findings(select=("default-value",))
    assert [finding.fixes[0].safety for finding in found] == grades


@pytest.mark.parametrize(
    ("text", "grades"),
    [
        ("Rows. In Octave, the default is 3.", []),
        ("Rows. Without a GPU, defaults to 3.", []),
        ("Rows (in the paper, the default is 3).", []),
        ("Rows.\n\n        .. note:: 2.0\n           In a later version, the default is 3.", []),
        ("Time. In seconds, defaults to 3.", [SAFE]),
        ("Rows. From 1 to 9, defaults to 3.", [SAFE]),
        ("Rows in the grid, defaults to 3.", [SAFE]),
        ("Rows.\n        gap (int): Between them. Default: 3.", []),
        ("Rows, or these keys:\n        - gap: Between them. Default: 3.", [UNSAFE]),
        ("Side. Default: 3.\n        The grid is cut to 3x3.", [UNSAFE]),
        ("Workers. Default: 1. No threads are started.", [CHOICE]),
    ],
)
def test_a_default_of_another_case_or_with_its_own_explanation(sandbox, text, grades):
    assert fixed(sandbox, numpy("5", text))[0] == grades


SIZE = "/// \\param n Default is 3.\n"


@pytest.mark.parametrize(
    ("code", "grades"),
    [
        (f"{SIZE}void SetSize(int n = 5);\n", [UNSAFE]),
        (f"{SIZE}void SetSize(int at, int n = 5);\n", [SAFE]),
        (f"{SIZE}void f(\n#ifdef A\nint n = 5\n#else\nint n = 3\n#endif\n);\n", [UNSAFE]),
        (f"{SIZE}void f(float n = 5);\n/// \\overload\nvoid f(int n = 3);\n", []),
        (f"{SIZE}void f(float n = 5);\n/// Another.\nvoid f(int n = 3);\n", [SAFE]),
        (f"#define N 5\n{SIZE}void f(int n = N);\n", [SAFE]),
        (f"#ifndef N\n#define N 5\n#endif\n{SIZE}void f(int n = N);\n", []),
        (f"struct A {{ static const int N = 5;\n{SIZE}void f(int n = N); }};\n", [SAFE]),
        (
            f"struct A {{ static const int N = 5; }};\nstruct B : C {{\n{SIZE}void f(int n = N); }};\n",
            [],
        ),
    ],
)
def test_a_declaration_may_not_show_the_default_that_is_meant(sandbox, code, grades):
    assert fixed(sandbox, code, "m.h")[0] == grades


@pytest.mark.parametrize(("method", "grades"), [("__call__", []), ("other", [SAFE])])
def test_a_class_may_document_the_call_of_its_objects(sandbox, method, grades):
    code = 'class A:\n    """:param n: Default is 3."""\n    def __init__(self, n=5): ...\n'
    assert fixed(sandbox, f"{code}    def {method}(self, n=3): ...\n")[0] == grades


@pytest.mark.parametrize(("inner", "grades"), [("3", []), ("4", [SAFE])])
def test_a_function_may_document_the_one_that_it_makes(sandbox, inner, grades):
    code = f'def make(n=5):\n    """:param n: Default is 3."""\n    def run(n={inner}): ...\n'
    assert fixed(sandbox, code)[0] == grades


@pytest.mark.parametrize(
    ("section", "stored", "grade"),
    [
        ("Attributes", "n * 2", UNSAFE),
        ("Attributes", "int(n)  # Or n - 1.", SAFE),
        ("Args", "n * 2", SAFE),
    ],
)
def test_an_attribute_may_be_computed_from_its_parameter(sandbox, section, stored, grade):
    doc = f'    """A.\n\n    {section}:\n        n: Default is 10.\n    """\n'
    code = f"class A:\n{doc}    def __init__(self, n=5):\n        self.n = {stored}\n"
    assert fixed(sandbox, code)[0] == [grade]


@pytest.mark.parametrize(("shown", "grade"), [("3", UNSAFE), ("5", SAFE)])
def test_the_signature_line_of_a_class_may_repeat_the_default(sandbox, shown, grade):
    doc = f'    """A(n={shown})\n\n    :param n: Default is 3.\n    """\n'
    assert fixed(sandbox, f"class A:\n{doc}    def __init__(self, n=5): ...\n")[0] == [grade]
