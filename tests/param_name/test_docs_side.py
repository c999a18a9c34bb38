"""The docs follow the code: what is paired, how it is graded, and what is written."""

import pytest

RULE = {"select": ("param-name",)}


def google(signature, *entries, body="pass", above=""):
    lines = "".join(f"        {entry}\n" for entry in entries)
    return f'{above}def f({signature}):\n    """Do.\n\n    Args:\n{lines}    """\n    {body}\n'


def doxygen(declaration, *entries):
    return "".join(f"/// {entry}\n" for entry in entries) + declaration + "\n"


def verdicts(sandbox, text, **others):
    """Give the grade and the first new text of each finding's first fix."""
    sandbox.write({"m.h" if text.startswith("/") else "m.py": text, **others})
    fixes = [next(finding.alternatives()) for finding in sandbox.findings(**RULE)]
    return [f"{fix.safety} {fix.edits[0].text}".strip() for fix in fixes]


PAIRS = {
    "case": (google("max_size", "maxSize: Limit."), ["safe max_size"]),
    "plural": (google("images", "image: The pictures to show."), ["safe images"]),
    "plural with singular text": (google("keys", "key: The index."), ["unsafe keys"]),
    "short plural with singular text": (google("row_ids", "row_id: The row."), ["unsafe row_ids"]),
    "transformed": (google("gain_sqrt", "gain: Of the filter."), ["unsafe gain_sqrt"]),
    "both spelt out": (
        google("llvm_target", "target_triple: LLVM target triple."),
        ["unsafe llvm_target"],
    ),
    "another qualifier": (google("pad_mode", "mode: Blending mode."), ["unsafe pad_mode"]),
    "another default": (
        google("norm_name='a'", "norm_kind: Layer. Default: batch."),
        ["choice norm_name"],
    ),
    "only required": (google("pose, h=None", "other: A second one."), ["unsafe pose"]),
    "type before template": (
        doxygen("template <class X, int N> void f();", r"\tparam int N is the size."),
        ["unsafe N"],
    ),
    "letters swapped": (google("reduce", "recude: How."), ["safe reduce"]),
    "abbreviation": (google("ctx", "context: Where it runs."), ["safe ctx"]),
    "qualifier": (google("leaf_size", "size: Of a leaf."), ["safe leaf_size"]),
    "shifting word": (google("max_size", "size: Of a voxel."), ["unsafe max_size"]),
    "spelt out": (google("file_name", "file: The file name."), ["safe file_name"]),
    "two claimants": (
        google("src_node, a, dst_node", "node: One end.", "a: First."),
        ["choice src_node"],
    ),
    "opposites": (google("max_value", "min_value: Bound."), ["unsafe max_value"]),
    "other digit": (google("x2", "x1: A corner."), ["unsafe x2"]),
    "other English word": (google("angle", "angel: Who."), ["unsafe angle"]),
    "unlike in place": (google("a, x", "a: First.", "data: Input."), ["unsafe x"]),
    "unlike with default": (google("a, copy=1", "a: First.", "depth: Levels."), ["choice copy"]),
    "types differ": (google("a, x: int", "a: First.", "name (str): Who."), ["choice x"]),
    "gone": (google("a", "a: First.", "b: Second."), ["choice"]),
    "several": (
        google("lhs, axis, rhs", "left: One.", "axes: The axis.", "right: Two."),
        ["unsafe lhs", "safe axis", "unsafe rhs"],
    ),
    "repeated": (google("low, high", "low: Least.", "low: Most."), ["unsafe high"]),
    "pasted twice": (google("low, high", "low: Least.", "low: Least."), ["choice"]),
    "stars": (google("*arrays", "*args: Inputs."), ["unsafe arrays"]),
    "typo beside kwargs": (google("timeout, **kw", "timeuot: Wait."), ["safe timeout"]),
    "jargon of unknown spelling": (google("dtpye", "dtype: Kind."), ["unsafe dtpye"]),
    "jargon that the summary has too": (
        doxygen("void f(int randon_in);", "Feeds Randon.", r"\param random_in X."),
        ["unsafe randon_in"],
    ),
    "typo in a longer name": (google("max_lenght", "size: The length."), ["choice max_lenght"]),
    "template": (doxygen("template <class Item> void f();", r"\tparam Itme X."), ["safe Item"]),
    "macro": (doxygen("#define F(count) count", r"\param cuont X."), ["safe count"]),
    "std::function": (
        doxygen("using F = std::function<void(int count)>;", r"\param cuont X."),
        ["safe count"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), PAIRS.values(), ids=PAIRS)
def test_pairs_and_grades(sandbox, text, expected):
    assert verdicts(sandbox, text) == expected


RETURNS_IT = "def mark(fn):\n    return fn\n@mark\n"
SILENT = {
    "setter": (
        "class A:\n    @size.setter\n    def size(self, value):\n"
        '        """Set.\n\n        :param size: X.\n        """\n'
    ),
    "wrapper's own": "def opened(f):\n    def w(url, *a): return f(connect(url), *a)\n    return w\n"
    '@opened\ndef f(link, a, b):\n    """\n    :param url: X.\n    :param a: X.\n    :param b: X.\n    """\n',
    "keyword read": google("sizes, **kw", "size: X.", body="return kw.pop('size')"),
    "keyword forwarded": google(
        "sizes, **kw", "size: X.", body="return g(**kw)", above="def g(size): pass\n"
    ),
    "any keyword": google("a, b=1, **kw", "a: X.", "colour: Y."),
    "members of args": google("*args", "arg1, arg2: X."),
    "unknown decorator": google("item", "items: X.", above="from far import each\n@each\n"),
    "alias in decorator": google(
        "a, b, sizes", "a: X.", "b: Y.", "size: Z.", above="@renamed('size', 'sizes')\n"
    ),
    "key of a parameter": google("data", "data: X.", "mask: Y.", body="return data['mask']"),
    "orphan": "/// \\param sigma X.\n\n// Plain.\nvoid f(int y);\n",
    "factory": google("", "x: X.", body="def g(x): pass"),
    "deprecated": google("a", "a: X.", "b: Deprecated, has no effect."),
    "remark": google("a", "a: X.", "Note: slow."),
    "heading": google("a, b", "a: X.", "Keywords: b is the other."),
    "wrapped line": google("a", "a: One of the", "following: 1 or 2."),
    "packed arguments": google("args", "arg: X.", "ndim: Y.", "dtype: Z."),
    "unnamed": doxygen("void f(int, int /*size*/);", r"\param a X.", r"\param size Y."),
    "prose after comma": doxygen("void f(int size, int n);", r"\param size, in bytes"),
    "template as param": doxygen("template <int N> void f(int n);", r"\param N X."),
    "comment of the next function": doxygen(
        "void f(int start, int points);\nvoid g(int points_, int scale);",
        *(r"\param points_ X.", r"\param scale Y."),
    ),
    "command in a sentence": doxygen(
        "void f(int size, int pool);", r"\param size X.", r"All if \param size is 0."
    ),
    "macro call": doxygen("ON_LOAD() {}", r"\param size X."),
    "callback's own": doxygen("void f(void (*cb)(int code), int codes);", r"\param code X."),
}


@pytest.mark.parametrize("text", SILENT.values(), ids=SILENT)
def test_what_may_be_right_is_no_finding(sandbox, text):
    assert verdicts(sandbox, text) == []


def test_a_name_before_a_dash_loses_the_word_in_front(sandbox):
    sandbox.write({"m.h": doxygen("void f(Point a);", r"\param corner a - where it starts")})
    sandbox.apply(**RULE, unsafe=True)
    assert sandbox.read("m.h").startswith("/// \\param a - where it starts\n")


def test_a_space_for_an_underscore_makes_no_type(sandbox):
    text = 'def f(leaf_size):\n    """:param leaf size: The size of a leaf."""\n'
    sandbox.write({"m.py": text}).apply(**RULE, unsafe=True)
    assert sandbox.read("m.py") == text.replace("leaf size:", "leaf_size:")


def test_the_item_of_another_list_keeps_its_name(sandbox):
    columns = "Give a table with:\n\n    - row_kind: What a row is."
    text = google("row_kinds", "row_kind: The kinds to keep.").replace("Do.", columns)
    sandbox.write({"m.py": text}).apply(**RULE, unsafe=True)
    assert sandbox.read("m.py") == text.replace("row_kind: The", "row_kinds: The")


def test_a_decorator_that_returns_its_argument_hides_nothing(sandbox):
    assert verdicts(sandbox, google("item", "items: An item.", above=RETURNS_IT)) == ["safe item"]


def test_a_stub_may_name_the_parameter(sandbox):
    assert verdicts(sandbox, google("items", "item: X."), **{"m.pyi": "def f(item): ..."}) == []


DOC = '    """Do.\n\n    Args:\n        widht: X.\n    """\n'
INIT = "    def __init__(self, width): pass\n"
CLASSES = {
    "own": (f"class A:\n{DOC}{INIT}", ["safe width"]),
    "new": (f"class A:\n{DOC}    def __new__(cls, width): pass\n", ["safe width"]),
    "inherited": (f"class B:\n{INIT}class A(B):\n{DOC}", ["safe width"]),
    "dataclass": (f"@dataclass\nclass A:\n{DOC}    width: int\n", ["safe width"]),
    "attrs": (f"@attr.s\nclass A:\n{DOC}    width = attr.ib()\n", ["safe width"]),
    "named tuple": (
        f"from typing import NamedTuple\nclass A(NamedTuple):\n{DOC}    width: int\n",
        ["safe width"],
    ),
    "foreign base": (f"from far import C\nclass B:\n{INIT}class A(C, B):\n{DOC}", []),
    "attribute": (f"class A:\n{DOC}    def __init__(self):\n        self.widht = 1\n", []),
}


@pytest.mark.parametrize(("text", "expected"), CLASSES.values(), ids=CLASSES)
def test_a_class_answers_to_its_constructor(sandbox, text, expected):
    assert verdicts(sandbox, text) == expected


def marked(text, side):
    """Read `«old|new»` as one side."""
    first, *rest = text.split("«")
    parts = (part.split("»") for part in rest)
    return first + "".join(both.split("|")[side] + after for both, after in parts)


EDITS = {
    "epytext": 'def f(width):\n    """\n    @param «widht|width»: X.\n    """\n',
    "typed field": 'def f(width):\n    """:param int «widht|width»: X."""\n',
    "type field alone": 'def f(width):\n    """\n    :param width: X.\n'
    '    :type «widht|width»: int\n    """\n',
    "type for a name": 'def f(width):\n    """:param int«| width»: X."""\n',
    "escape kept": 'def f(class_):\n    r"""\n    :param «klass|class»\\_: X.\n    """\n',
    "other parameters": 'def f(width=1):\n    """\n    Other Parameters\n    ----------------\n'
    '    «widht|width» : int\n    """\n',
    "signature line": 'def f(a, width=1):\n    """f(a, «widht|width»=1) -> int\n\n    Do."""\n',
    "line and entry": 'def f(width):\n    """f(«size|width»)\n\n    :param «size|width»: X."""\n',
    "roles and history stay": 'def f(sizes):\n    """See *«size|sizes»*, :func:`size`.\n\n'
    '    Formerly `size`.\n\n    :param «size|sizes»: X.\n    """\n',
    "result of that name": 'def f(sizes):\n    """Give `size`.\n\n    Parameters\n    ----------\n'
    '    «size|sizes» : list\n\n    Returns\n    -------\n    size : int\n    """\n',
    "inside code": 'def f(max_steps):\n    """Cost ``2 * «maxx_steps|max_steps»``.\n\n'
    '    :param «maxx_steps|max_steps»: X."""\n',
    "assigned": 'def f(width): pass\nf.__doc__ = """\n:param «widht|width»: X.\n"""\n',
    "passed": 'def f(width): pass\nadd_docstr(f, """\n:param «widht|width»: X.\n""")\n',
    "doxygen quote": "/// Use \\p «widht|width».\n/// \\param[in,out] «widht|width» X.\n"
    "void f(int& width);\n",
    "types stay": 'def f(list_):\n    """\n    :param «list|list_»: X.\n'
    '    :type «list|list_»: ``list``\n    :rtype: :obj:`list`\n    """\n',
    "size in a type": 'def f(rows):\n    """\n    :param «row|rows»: X.\n'
    '    :rtype: list of `«row|rows»` items\n    """\n',
    "class stays": "/// Turn \\p «Mesh|mesh» into a new \\c Mesh.\n/// \\param «Mesh|mesh» X.\n"
    "void f(Mesh mesh);\n",
    "keys stay": 'def f(sizes):\n    """Give the keys `size` and a `size` column.\n\n'
    '    :param «size|sizes»: X.\n    """\n',
    "expressions": "/// Read «ctx|context»->fd if «ctx|context» > 0.\n"
    "/// \\param «ctx|context» X.\nvoid f(Link* context);\n",
    "members": 'def f(context):\n    """Call `«ctx|context».close()`.\n\n    :param «ctx|context»: X."""\n',
    "left out": "/// \\param «|k »The number of neighbours\nvoid f(int k);\n",
    "in brackets": "/// Put [«ctx|context»] in [tray].\n/// \\param «ctx|context» It.\nvoid f(int context, int tray);\n",
    "split word": "/// \\param «the host|thehost» : Its name.\nvoid f(Name thehost);\n",
    "split name": "/// \\param «leaf size|leaf_size» The edge.\nvoid f(int leaf_size);\n",
    "type first": "/// \\param «int count|count» how many\nvoid f(int count);\n",
    "repeat, first wrong": "/// \\param «y|x» Across.\n/// \\param y Down.\nvoid f(int x, int y);\n",
}


@pytest.mark.parametrize("text", EDITS.values(), ids=EDITS)
def test_edits(sandbox, text):
    name = "m.h" if text.startswith("/") else "m.py"
    sandbox.write({name: marked(text, 0)}).apply(unsafe=True, **RULE)
    assert sandbox.read(name) == marked(text, 1)


REMOVALS = {
    "with its type": 'def f(a):\n    """\n    :param a: X.\n«    :param b: Y,\n        Z.\n'
    '    :type b: int\n|»    """\n',
    "from a list": google("a, c", "a«, b|», c: X."),
    "comment line": "/**\n * @param a X.\n« * @param b Y.\n|» */\nvoid f(int a);\n",
    "beside the end": "/** @param a X.«\n * @param b Y.|» */\nvoid f(int a);\n",
    "google section": 'def f():\n    """Do.«\n\n    Args:\n        b: Y.|»\n    """\n',
    "google section between others": 'def f():\n    """Do.\n\n«    Args:\n        b: Y.\n\n|»'
    '    Returns:\n        Z.\n    """\n',
    "first of a section": 'def f(a):\n    """Do.\n\n    Args:\n«        b: Y.\n\n|»        a: X.\n    """\n',
    "numpy section": 'def f():\n    """Do.\n\n«    Parameters\n    ----------\n    b : int\n        Y.\n\n|»'
    '    Returns\n    -------\n    int\n    """\n',
    "numpy section goes on": 'def f(a):\n    """Do.\n\n    Parameters\n    ----------\n«    b : int\n|»'
    '    a : int\n    """\n',
    "between blank lines": 'def f():\n    """Do.\n\n«    :param b: Y.\n    :type b: int\n\n|»    More.\n    """\n',
    "before a field": 'def f():\n    """Do.\n\n«    :param b: Y.\n|»    :return: Z.\n    """\n',
    "after a quote": 'def f():\n    """Say "hi"\n\n    «:param b: Y.|»"""\n',
    "blank comment lines": "/// Do.\n///\n«/// @param b Y.\n///\n|»/// @return Z.\nint f();\n",
    "last in a comment": "/// Do.\n«///\n/// @param b Y.\n|»int f();\n",
    "whole comment": "// A.\nint a;\n«/// @param b Y.\n|»int f();\n",
    "before copied entries": "/**\n« * @param b Y.\n|» * @copydetails g\n */\nvoid f(int a);\n",
}


@pytest.mark.parametrize("text", REMOVALS.values(), ids=REMOVALS)
def test_removal_is_offered_but_never_applied(sandbox, text):
    name, after = "m.h" if text.startswith("/") else "m.py", marked(text, 0)
    plan = sandbox.write({name: after}).apply(unsafe=True, **RULE)
    assert plan.changes == []
    (finding,) = plan.remaining
    for edit in sorted(next(finding.alternatives()).edits, reverse=True):
        after = after[: edit.span.start] + edit.text + after[edit.span.end :]
    assert after == marked(text, 1)


def test_a_first_word_that_is_like_the_name_is_kept_if_too_little_would_be_left(sandbox):
    sandbox.write({"m.h": doxygen("void f(int border);", r"\param Border style")})
    assert sandbox.apply(**RULE).changes == []
    sandbox.apply(unsafe=True, **RULE)
    assert "\\param border Border style\n" in sandbox.read("m.h")


def test_a_repeated_entry_takes_its_own_type_field_along(sandbox):
    text = 'def f(low, high):\n    """Do.\n\n{}    """\n'
    entry = "    :param {0}: {1}.\n    :type {0}: int\n".format
    sandbox.write({"m.py": text.format(entry("low", "Least") + entry("low", "Most"))})
    sandbox.apply(unsafe=True, **RULE)
    assert sandbox.read("m.py") == text.format(entry("low", "Least") + entry("high", "Most"))


def test_a_type_after_its_name_changes_places_with_it(sandbox):
    text = 'def f(quiet=False):\n    """Do.\n\n    :param {}: Say less.\n    """\n'
    sandbox.write({"m.py": text.format("quiet bool")}).apply(unsafe=True, **RULE)
    assert sandbox.read("m.py") == text.format("bool quiet")


def test_a_quoted_name_stays_if_the_code_has_it_as_a_key(sandbox):
    code = '''
        def fetch(user_id):
            """Fetch a user.

            :param userId: Sent as ``userId``.
            """
            return post({"userId": user_id})
        '''
    sandbox.write({"a.py": code}).apply(unsafe=True)
    assert ":param user_id: Sent as ``userId``." in sandbox.read("a.py")


def test_a_quoted_name_stays_if_it_is_another_functions(sandbox):
    code = 'def read(max_size):\n    """:param maxSize: As :func:`write`\'s ``maxSize``."""\n'
    sandbox.write({"a.py": code}).apply(unsafe=True)
    assert ":param max_size: As :func:`write`'s ``maxSize``." in sandbox.read("a.py")


@pytest.mark.parametrize(("section", "grade"), [("Args", "unsafe"), ("Keyword Args", "choice")])
def test_a_keyword_is_no_required_parameter_by_its_place_alone(sandbox, section, grade):
    code = f'def run(parent):\n    """Do.\n\n    {section}:\n        roots: How many.\n    """\n'
    assert [each.grade for each in sandbox.write({"a.py": code}).findings()] == [grade]


@pytest.mark.parametrize(
    ("parameter", "before", "after"),
    [
        ("int *inch", "int inch = Gets the length.", "inch = Gets the length."),
        ("size_t inch", "int inch length to cut", "inch length to cut"),
        ("const len_t& gap", "len_t gap between rows", "gap between rows"),
        ("int gap", "gaps gap: between rows", "gap: between rows"),
        ("int gap", "gaps gap = 0 joins the rows", "gap gap = 0 joins the rows"),
        ("const Tray& tray", "const tray& to fill", "const tray& to fill"),
        ("Tray* tray", "Tray tray to fill", "tray tray to fill"),
    ],
)
def test_a_name_that_heads_the_description_is_not_doubled(sandbox, parameter, before, after):
    before, after = (doxygen(f"void f({parameter});", f"@param {e}") for e in (before, after))
    sandbox.write({"m.h": before}).apply(unsafe=True, **RULE)
    assert sandbox.read("m.h") == after


def test_a_name_between_colons_is_not_doubled(sandbox):
    text = 'def f(gap):\n    """:param {}gap: Between rows."""\n'
    sandbox.write({"m.py": text.format("gaps: ")}).apply(unsafe=True, **RULE)
    assert sandbox.read("m.py") == text.format("")
