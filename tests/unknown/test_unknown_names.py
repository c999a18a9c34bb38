"""What `example` and `mention` find beyond the cases and their pages, and what they leave."""

import pytest

from docfix.api import Trust

LOOM = {
    "loom/__init__.py": "from loom.frame import Frame, Loom\n",
    "loom/frame.py": """
        class Frame:
            def __init__(self, width):
                self.width = width

            def thread_warp(self, colour): ...

        class Loom:
            def start(self): ...
        """,
}


def found(sandbox, files):
    findings = sandbox.write(LOOM | files).findings(select=("example", "mention"), jobs=1)
    return [
        (each.rule, *((fix.basis, fix.edits[0].text, fix.safety) for fix in each.alternatives()))
        for each in findings
    ]


def page(code):
    return {"README.md": f"```python\n{code}\n```\n"}


@pytest.mark.parametrize(
    "code",
    [
        "import loom\nf = loom.Frame(1)\nfor f in others:\n    f.fold()",
        "import loom\nloom.Frame(1).fold()  # raises AttributeError",
        "from loom.mymodule import thing",
        "loom.start()",
        "import loom\nloom.Frame(widht=1)\n# TypeError",
        "import loom\nloom.Frame(widht=1)  # ❌",
        "try:\n    from loom import fold\nexcept (OSError, ImportError):\n    pass",
        "import loom\nif hasattr(loom, 'fold'):\n    loom.fold()",
        "import loom\nf = loom.Frame(1)\nf.left, f.right = 1, 2\nprint(f.left)",
        "import loom\nwith loom.Frame(1) as f:\n    f.fold()",
    ],
)
def test_examples_that_are_left(sandbox, code):
    assert found(sandbox, page(code)) == []


WRONG = "import loom\nloom.Frame(widht=1)"
INDENTED = "\n\n   import loom\n   loom.Frame(widht=1)\n"


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        ("a.md", f"This no longer works:\n\n```python\n{WRONG}\n```\n", 0),
        ("a.md", f"A slip raises a `TypeError`:\n\n```python\n{WRONG}\n```\n", 0),
        ("a.md", f"If the thread fails, start again:\n\n```python\n{WRONG}\n```\n", 1),
        ("a.md", f"Before:\n\n```python\n{WRONG}\n```\n", 0),
        ("a.md", f"Before you weave, make a frame:\n\n```python\n{WRONG}\n```\n", 1),
        ("a.md", f'```python title="Before"\n{WRONG}\n```\n', 0),
        ("a.md", f'```python title="weave.py"\n{WRONG}\n```\n', 1),
        ("a.md", f"```{{code-cell}} python\n:tags: [raises-exception]\n\n{WRONG}\n```\n", 0),
        ("a.md", f"```python\n{WRONG}\n```\n\ngives\n\n    TypeError: no keyword 'widht'\n", 0),
        ("a.md", "```python\nfrom loom import Frame\n```\n```\nFrame(knots=1)\n```\n", 0),
        ("a.md", "```python\nfrom loom import Frame\n```\n```\nf = Frame(knots=1)\n```\n", 1),
        ("a.rst", f".. ipython:: python\n   :okexcept:{INDENTED}", 0),
        ("a.rst", f".. testcode::{INDENTED}\n.. testoutput::\n\n   TypeError\n", 0),
        ("a.rst", f".. testcode::{INDENTED}\n.. testoutput::\n\n   KeyError\n", 1),
        ("a.rst", ".. highlight:: js\n\nCall::\n\n   loom.fold(1)\n", 0),
        ("a.rst", f".. highlight:: sh\n\nCall::{INDENTED}", 1),
        ("a.rst", "It writes::\n\n   loom.toml\n   loom.log\n", 0),
        ("a.rst", "Call::\n\n   loom.log(1)\n", 1),
        ("a.md", "It writes `loom.log`.\n", 0),
        ("a.md", "Call `loom.log()`.\n", 1),
        ("a.md", "Use the logger named `loom.shuttle`.\n", 0),
        ("a.md", "Instead of:\n\n```cpp\nloom::fold();\n```\n", 0),
        ("a.md", "```cpp\nloom::fold();  // does not compile\n```\n", 0),
        ("a.md", "```cpp\nif (ready && count_kntos()) {}\n```\n", 1),
    ],
)
def test_what_stands_around_a_name_says_whether_it_must_exist(sandbox, path, text, count):
    header = {"a.h": "\nnamespace loom {\nint count_knots();\n}\n"}
    assert len(found(sandbox, header | {path: text})) == count


@pytest.mark.parametrize("binding", ["f: Reel = Reel()\n", "with Reel() as f:\n    "])
def test_an_annotation_or_a_manager_makes_a_receiver_evident(sandbox, binding):
    code = "class Reel:\n    def __enter__(self):\n        return self\n    def unwind(self): ...\n"
    example = page(f"from loom.reel import Reel\n{binding}f.unwnid()")
    assert found(sandbox, {"loom/reel.py": code} | example) == [
        ("example", ("slip", "unwind", "unsafe"))
    ]


def test_an_alias_of_a_missing_module_is_reported_only_at_its_import(sandbox):
    files = page("wv.shuttle") | {"a.md": "```python\nimport loom.weaver as wv\n```\n"}
    findings = sandbox.write(LOOM | files).findings(select=("example",))
    assert [each.path for each in findings] == ["a.md"]


@pytest.mark.parametrize(("body", "count"), [("pass", 1), ("cls.__init__ = built(cls)", 0)])
def test_a_class_decorator_may_write_the_constructor(sandbox, body, count):
    code = f"def mark(cls):\n    {body}\n    return cls\n@mark\nclass Reed:\n    def __init__(self): ...\n"
    example = page("from loom.reed import Reed\nReed(dents=3)")
    assert len(found(sandbox, {"loom/reed.py": code} | example)) == count


def test_an_alias_comes_from_the_doctest_setup(sandbox):
    conf = {"docs/conf.py": 'doctest_global_setup = "import loom as lm"\n'}
    assert found(sandbox, conf | page("lm.Frame(widht=1)")) == [
        ("example", ("slip", "width", "unsafe"))
    ]


@pytest.mark.parametrize(
    "notice", ["`dress` was renamed to `thread_warp`", "Rename `Frame.dress()` to `thread_warp()`"]
)
def test_a_changelog_announces_the_new_name(sandbox, notice):
    log = {"CHANGELOG.md": f"- {notice}.\n"}
    assert found(sandbox, log | page("import loom\nloom.Frame(1).dress('red')")) == [
        ("example", ("announced", "thread_warp", "unsafe"))
    ]


def test_git_gives_the_new_name(sandbox):
    old = {"loom/frame.py": LOOM["loom/frame.py"].replace("thread_warp", "dress")}
    sandbox.write(LOOM | old).commit().write(LOOM).commit()
    assert found(sandbox, page("import loom\nloom.Frame(1).dress('red')")) == [
        ("example", ("history", "thread_warp", "unsafe"))
    ]


def test_an_example_calls_its_function_by_another_name(sandbox):
    code = 'def dye_wool_evenly(wool):\n    """\n    >>> dye_wool(1)\n    """\n'
    assert found(sandbox, {"loom/dye.py": code}) == [
        ("example", ("own-name", "dye_wool_evenly", "unsafe"))
    ]


@pytest.mark.parametrize(
    ("comment", "fixes"),
    [
        ("Set the yarn_lenght first.", [("slip", "yarn_length", "unsafe")]),
        ('It rejects "yarn_lenght".', [("slip", "yarn_length", "choice")]),
        ("Set |yarn_lenght| and {yarn_lenght}.", []),
        ("yarn_lenght is deprecated.", []),
        ("yarn_lenght = 3", []),
        ("if (yarn_lenght > 3)", []),
        ("if (and only if) yarn_lenght is set", [("slip", "yarn_length", "unsafe")]),
        ("new Reel(yarn_lenght),", []),
        ("#ifdef yarn_lenght", []),
        ("See heapq.yarn_lenght for more.", []),
    ],
)
def test_a_slip_in_a_comment(sandbox, comment, fixes):
    code = f"# {comment}\nyarn_length = 1\n"
    assert found(sandbox, {"loom/yarn.py": code}) == [("mention", fix) for fix in fixes]


@pytest.mark.parametrize(("line", "count"), [("", 1), ("#endif ", 0), ("} ", 0)])
def test_the_label_of_an_ending_is_no_prose(sandbox, line, count):
    code = f"#if 1\nint yarn_length;\nnamespace a {{\n{line}// yarn_lenght\n"
    assert len(found(sandbox, {"a.h": code})) == count


def test_a_member_of_a_class_in_prose(sandbox):
    assert found(sandbox, {"README.md": "Call `Frame.thread_wrap` first.\n"}) == [
        ("mention", ("near-name", "thread_warp", "unsafe"))
    ]


@pytest.mark.parametrize("section", ["Raises:\n        KnotError", "Attributes:\n        knots"])
def test_what_a_docstring_lists_and_the_code_lacks(sandbox, section):
    code = f'class Reel:\n    """Holds yarn.\n\n    {section}: If it tangles.\n    """\n'
    assert found(sandbox, {"loom/reel.py": code}) == [("mention",)]


def test_a_slip_from_a_member_of_a_class_that_may_have_others(sandbox):
    code = "class Reel(Unseen):\n    def unwind(self): ...\n"
    page = "Call `Reel.unwnid`, and then `Reel.rest`.\n"
    assert found(sandbox, {"loom/reel.py": code, "README.md": page}) == [
        ("mention", ("near-name", "unwind", "unsafe"))
    ]


@pytest.mark.parametrize(("path", "count"), [("docs/use.md", 1), ("docs/plan_0007.md", 0)])
def test_a_numbered_proposal_is_left(sandbox, path, count):
    assert len(found(sandbox, {path: "Call `Frame.thread_wrap` first.\n"})) == count


@pytest.mark.parametrize(("hook", "count"), [("", 1), ("return getattr(chosen(), name)", 0)])
def test_an_import_for_type_checkers_does_not_say_what_a_hook_serves(sandbox, hook, count):
    module = "if TYPE_CHECKING:\n    from loom.new import *\n"
    module += f"def __getattr__(name):\n    {hook}\n" * bool(hook)
    files = {"loom/plot.py": module, "loom/new.py": "def violin(data): ...\n"}
    example = page("import loom.plot\nloom.plot.violin(1, jitter=2)")
    assert len(found(sandbox, files | example)) == count


def test_a_star_import_hides_the_module_of_its_class(sandbox):
    files = {
        "loom/parts/__init__.py": "from .Reed import *\n",
        "loom/parts/Reed.py": "class Reed:\n    def beat(self): ...\n",
    }
    assert found(sandbox, files | page("from loom.parts import Reed\nReed.beat(reed)")) == []


@pytest.mark.parametrize(
    ("text", "new"),
    [("Join two `loom.Frames`.", "Frame"), ("Use `treadnig` for it.", "treading")],
)
def test_a_plural_or_a_lone_word_may_be_meant(sandbox, text, new):
    files = {"README.md": text, "loom/foot.py": "def treading(): ...\n"}
    [(_, (_, written, grade))] = found(sandbox, files)
    assert (written, grade) == (new, "choice")


def test_a_part_of_one_parameter_is_no_slip_of_another(sandbox):
    code = 'def fit(xtol, merge_rtol):\n    """Pass `rtol` on."""\n'
    assert found(sandbox, {"loom/fit.py": code}) == []


@pytest.mark.parametrize(("directive", "count"), [("versionchanged:: 2.0", 0), ("note::", 1)])
def test_the_whole_body_of_a_note_of_change_tells_of_the_past(sandbox, directive, count):
    page = f".. {directive}\n\n   * Faster.\n\n   * Dropped ``thread_wrap``.\n"
    assert len(found(sandbox, {"guide.rst": page})) == count


@pytest.mark.parametrize(("name", "count"), [("module_", 0), ("urllib", 0), ("modlue", 1)])
def test_a_fitted_attribute_or_a_standard_module_is_no_parameter(sandbox, name, count):
    source = f'def f(module, url):\n    """Leave ``{name}`` alone."""\n'
    assert len(found(sandbox, {"loom/f.py": source})) == count


YARN = {
    "loom/yarn.py": """
        def count_knots(knot_colour, **options): ...
        def draw(**options): ...
        def preparation(): ...
        def trim_loose_ends(): ...
        class YarnWinder: ...
        class MultiReel: ...
        class MultiDReel: ...
        """
}


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("Derive from `WinderYarn`.", ("reordered", "YarnWinder")),
        ("Use loom.yarn.count_count_knots instead.", ("doubled-word", "count_knots")),
        ("Call `loose_trim_ends`.", ("same-head", "trim_loose_ends")),
        ("Call `knots_count`.", ("same-words", "count_knots")),
        ("Call `count_knot`.", ("other-number", "count_knots")),
        ("Call `counts_knots`.", ("number-in-page", "count_knots")),
        ("Call `counts_knots`.\n\n    yarn.counts_knots(1)", ("number-in-page", "count_knots")),
        ("Call `counts_knots`.\n\n    counts_knots(1)", ("other-number", "count_knots")),
        ("Start with `preparaton`.", ("slip-in-project", "preparation")),
        ("Make a `MultiiReel`.", ("near-name-in-project", "MultiReel")),
    ],
)
def test_more_ways_to_get_a_name_wrong_in_prose(sandbox, text, fix):
    is_choice = fix[0] in ("reordered", "same-words", "other-number", "near-name-in-project")
    grade = "choice" if is_choice else "unsafe"
    assert ("mention", (*fix, grade)) in found(sandbox, YARN | {"README.md": text})


def test_the_order_of_words_may_be_the_meaning(sandbox):
    files = {"loom/dye.py": "def wool_to_yarn(): ...\n", "README.md": "We lack `yarn_to_wool`."}
    assert found(sandbox, files) == []


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        ("thing.count_knot(1)", ("other-number", "count_knots")),
        ("import loom.yarn\nloom.yarn.draw(knotcolour=1)", ("same-words", "knot_colour")),
        ("import loom\nloom.Frame(widht=1)\n>>> Frame of 1", ("slip", "width")),
    ],
)
def test_more_ways_to_get_a_name_wrong_in_an_example(sandbox, code, fix):
    assert found(sandbox, YARN | page(code)) == [("example", (*fix, "unsafe"))]


def test_a_letter_in_front_of_jargon_makes_another_name(sandbox):
    files = {"loom/wave.py": "def stft(): ...\n"} | page("import loom.wave\nloom.wave.istft()")
    assert found(sandbox, files) == [("example",)]


@pytest.mark.parametrize(("name", "grade"), [("`YarnReel`", "unsafe"), ("YarnReel", "choice")])
def test_prose_may_speak_of_one_of_several(sandbox, name, grade):
    code = f"# Each {name} is wound once.\nclass YarnReels: ...\n"
    assert found(sandbox, {"loom/reel.py": code}) == [
        ("mention", ("near-name", "YarnReels", grade))
    ]


def test_the_prose_of_a_docstring_follows_its_example(sandbox):
    code = 'def dye_wool(wool):\n    """Try {0} first.\n\n    >>> {0}(1)\n    """\n'
    sandbox.write({"dye.py": code.format("dye_wool_new")}).apply(select=("example",), unsafe=True)
    assert sandbox.read("dye.py") == code.format("dye_wool")


def test_a_link_into_a_module_that_may_have_other_names(sandbox):
    files = {
        "docs/conf.py": "default_role = 'py:obj'\n",
        "docs/use.rst": "See `loom.fast.firwn`.\n",
        "loom/fast.py": "from compiled import *\ndef firwin(): ...\n",
    }
    assert found(sandbox, files) == [("mention", ("near-name", "firwin", "unsafe"))]


def test_a_comment_may_give_another_library_s_order_of_words(sandbox):
    assert found(sandbox, YARN | {"loom/a.py": "# Like `knots_count`.\n"}) == []
    assert len(found(sandbox, {"loom/a.py": '"""Like `knots_count`."""\n'})) == 1


def test_doctest_lines_that_ran_together_import_nothing_more(sandbox):
    source = '"""Weave.\n\n>>> from loom import Frame    >>> import time\n"""\n'
    assert found(sandbox, {"loom/f.py": source}) == []


@pytest.mark.parametrize(("uses", "count"), [(1, 1), (5, 0)])
def test_a_word_of_many_names_is_the_project_s_own_term(sandbox, uses, count):
    code = "".join(f"threadd_{letter} = 1\n" for letter in "abcde"[:uses])
    files = {"loom/a.py": code, "README.md": "Call `threadd_warp` first.\n"}
    assert len(found(sandbox, files)) == count


@pytest.mark.parametrize(("own", "grade"), [("Reed", "unsafe"), ("Frame2D", "choice")])
def test_a_numbered_name_in_place_is_a_rival_of_a_move(sandbox, own, grade):
    files = {"loom/flat.py": f"class {own}: ...\n", "README.md": "Use `loom.flat.Frame`.\n"}
    assert found(sandbox, files) == [("mention", ("moved", "loom.Frame", grade))]


def test_a_source_file_may_mean_another_number_than_a_far_name_has(sandbox):
    files = YARN | {"loom/a.py": '"""Gives `count_knot`."""\n'}
    assert found(sandbox, files) == [("mention", ("other-number", "count_knots", "choice"))]


def test_a_term_of_the_project_may_still_have_the_wrong_number(sandbox):
    code = "".join(f"def ends_{word}(): ...\n" for word in ("a", "b", "c", "d", "e"))
    code = code.replace("ends", "warpend") + "def count_all_warpends(): ...\n"
    files = {"loom/a.py": code, "README.md": "Call `count_all_warpend`.\n"}
    assert found(sandbox, files) == [
        ("mention", ("number-in-page", "count_all_warpends", "unsafe"))
    ]


def test_a_term_of_the_project_is_in_doubt_beside_a_near_name(sandbox):
    code = "".join(f"thraed_{letter} = 1\n" for letter in "abcde")
    files = {"loom/a.py": f"# Set thraed_count.\nthread_count = 1\n{code}"}
    assert found(sandbox, files) == [("mention", ("slip", "thread_count", "choice"))]


def test_a_widely_used_class_is_found_in_its_own_file(sandbox):
    files = {f"loom/a{number}.py": "WoolReel()\n" for number in range(40)}
    files["loom/reel.py"] = 'class WoolReel:\n    """Derive from `WoolREel`."""\n'
    assert found(sandbox, files) == [("mention", ("near-name", "WoolReel", "unsafe"))]


@pytest.mark.parametrize(
    ("text", "grades"),
    [
        ("Uses CMYKDye.", ["choice"]),
        ("Uses `CMYKDye`.", ["unsafe"]),
        ("Uses Cmykdye or CmykDYe.", ["choice"]),
        ("Uses `XCmykDye`.", []),
    ],
)
def test_an_acronym_or_a_leading_letter_may_be_meant(sandbox, text, grades):
    fixes = found(sandbox, {"loom/dye.py": f'class CmykDye:\n    """{text}"""\n'})
    assert fixes == [("mention", ("near-name", "CmykDye", grade)) for grade in grades]


@pytest.mark.parametrize(("other", "grade"), [("cut", "unsafe"), ("wind_bobbin_fast", "choice")])
def test_a_name_may_be_short_for_a_longer_one(sandbox, other, grade):
    code = f'"""Call `wind_bobbin`."""\ndef wind_bobbins(): ...\ndef {other}(): ...\n'
    assert found(sandbox, {"loom/a.py": code}) == [
        ("mention", ("near-name", "wind_bobbins", grade))
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "All that start with `loom.frame.Frame.thread_`.\n"},
        {"README.md": "Turn on the `loom.quiet_shuttle` setting.\n"},
        {"README.md": "Call `loom.read_xxx()`.\n"},
        {"README.md": "It is in `loom.patterns`.\n", "loom/patterns/twill.csv": "1,0\n"},
        {"docs/contributing.md": "Say that you add `loom.shuttle_race`.\n"},
        {"docs/coding_guidelines.md": "Say that you add `loom.shuttle_race`.\n"},
        {"a.h": "class YarnWinder {};\n", "loom/b.py": '"""Derive from `WinderYarn`."""\n'},
        {
            "loom/make.py": """
                from typing import overload
                from loom.frame import Frame, Loom

                @overload
                def make(width: int) -> Frame: ...
                @overload
                def make() -> Loom: ...
                def make(width=None) -> Frame: ...
                """
        }
        | page("from loom.make import make\nmake().fold()"),
        {"README.md": "Any `Frame.method_name` will do.\n"},
        {"docs/roadmap.md": "```python\nfrom loom import Frmae\n```\n"},
        {"docs/devel/new.md": "```python\nfrom loom import Shuttle\n```\n"},
        {"use.rst": "One day you might write::\n\n    import loom\n    loom.Frame(1).fold()\n"},
        {"use.rst": "Run::\n\n    In [1]: x\n    Out[1]: Row(a=1,\n    knotcolour=2)\n"} | YARN,
        page("from loom import ExampleWeaver"),
        page("from loom import WeaverName"),
        {
            "a.h": "\nnamespace loom {\nint size();\n}\n",
            "README.md": "```cpp\nloom::MyShuttle::make();\n```\n",
        },
        {
            "loom/parts/__init__.py": "from .Reed import Reed\n",
            "loom/parts/Reed.py": "class Reed: ...\nclass Dent: ...\n",
        }
        | page("from loom.parts.Reed import Reed, Dent"),
    ],
)
def test_what_only_looks_like_a_missing_name(sandbox, files):
    assert found(sandbox, files) == []


def test_a_page_for_contributors_still_has_its_slips_mended(sandbox):
    files = {"CONTRIBUTING.md": "Call `Frame.thread_wrap` first.\n"}
    assert found(sandbox, files) == [("mention", ("near-name", "thread_warp", "unsafe"))]


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("See `loom.parts.frame`.", ("moved", "loom.frame", "choice")),
        ("See `loom.parts.frame.Loom`.", ("moved", "loom.frame", "unsafe")),
        ("Make a `loom.parts.Reed`.", ("near-name", "reed", "choice")),
    ],
)
def test_a_module_of_one_word_must_show_that_it_is_meant(sandbox, text, fix):
    files = {"loom/parts/__init__.py": "", "loom/parts/reed.py": "", "README.md": text}
    assert found(sandbox, files) == [("mention", fix)]


@pytest.mark.parametrize(("use", "grade"), [("", "unsafe"), ("wool.soak()", "choice")])
def test_a_common_word_may_be_a_member_of_something_else(sandbox, use, grade):
    files = {"loom/dye.py": f"def soak_well(wool):\n    {use or 'pass'}\n"}
    example = page("import loom.dye\nloom.dye.soak(1)")
    assert found(sandbox, files | example) == [("example", ("like-name", "soak_well", grade))]


@pytest.mark.parametrize(
    ("doc", "rest", "grades"),
    [
        ("Use `mesh_function`.", "", ["choice"]),
        ("Use `mesh_function`.", "def shake(mesh_function): ...", ["choice"]),
        ("Use `mesh_funcs`.", "def shake(mesh_funcs): ...", ["choice"]),
        (":param mesh_func: Handed on as `mesh_function`.", "", []),
    ],
)
def test_a_name_like_a_parameter_may_be_another_thing(sandbox, doc, rest, grades):
    code = f'def sift(mesh_func):\n    """Sift.\n\n    {doc}\n    """\n{rest}\n'
    fixes = [("mention", ("parameter", "mesh_func", grade)) for grade in grades]
    assert found(sandbox, {"loom/sift.py": code}) == fixes


@pytest.mark.parametrize(
    ("head", "body", "fixes"),
    [
        ("import shears", "shears.cut()", []),
        ("import shears", "raise KnotError", [("near-name", "KnotError", "unsafe")]),
        ("import shears", "raise KnotsException", [("like-name", "KnotsException", "choice")]),
    ],
)
def test_a_listed_exception_may_be_a_library_s(sandbox, head, body, fixes):
    code = f'{head}\ndef f():\n    """Go.\n\n    :raises KnotsError: Often.\n    """\n    {body}\n'
    assert found(sandbox, {"loom/f.py": code}) == [("mention", fix) for fix in fixes]


@pytest.mark.parametrize(("origin", "count"), [("loom.dye", 1), ("other", 0)])
def test_a_slip_from_what_the_example_imports(sandbox, origin, count):
    files = {"loom/dye.py": "def rinse(): ...\n"} | page(f"from {origin} import rinse\nrisne()")
    assert found(sandbox, files) == [("example", ("imported", "rinse", "unsafe"))] * count


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("Set `yarn_flavour`.", "choice"),
        ('It rejects "count_kntos".', "choice"),
        ("It calls count_kntos.", "unsafe"),
        ("Pass a list of `warp_end_shades()`.", "choice"),
        ("Call `warp_end_shades()`.", "unsafe"),
    ],
)
def test_a_spelling_or_a_plural_that_a_page_may_mean(sandbox, text, grade):
    files = YARN | {"loom/a.py": "yarn_flavor = 1\nwarp_end_shade = 2\n", "README.md": text}
    [(_, (_, _, given))] = found(sandbox, files)
    assert given == grade


def test_the_plural_of_an_acronym_is_no_other_number(sandbox):
    code = "".join(f"def rgb_{letter}(): ...\n" for letter in "abcde") + "class RGBSDye: ...\n"
    assert found(sandbox, {"loom/a.py": code, "README.md": "Use `RGBDye`.\n"}) == []


@pytest.mark.parametrize(("word", "count"), [("transformer", 1), ("former", 0), ("legacy", 0)])
def test_a_word_on_its_line_calls_a_name_old(sandbox, word, count):
    assert len(found(sandbox, {"README.md": f"The {word} has `thread_wrap`.\n"})) == count


@pytest.mark.parametrize(
    "comment", ["Both \\p warp_ends are tied.", "\\anchor warp_edn", "@section warp_edn Ends"]
)
def test_a_plural_in_prose_and_a_label_are_no_names_of_the_code(sandbox, comment):
    source = "/// {}\nvoid tie();\nstruct warp_end {{}};\n"
    assert found(sandbox, {"a.h": source.format(comment)}) == []
    assert found(sandbox, {"a.h": source.format("Ties a \\p warp_edn.")}) != []


@pytest.mark.parametrize(("rest", "grade"), [("", "unsafe"), (", unlike `count_knots`", "choice")])
def test_a_line_with_both_names_may_mean_two_things(sandbox, rest, grade):
    [(_, (_, _, given))] = found(sandbox, YARN | {"README.md": f"Use `count_kntos`{rest}.\n"})
    assert given == grade


def test_a_module_is_a_doubtful_heir_to_its_class(sandbox):
    files = {"loom/parts/__init__.py": "", "loom/parts/OldReed.py": "class SteelDent: ...\n"}
    [(_, (basis, _, grade))] = found(
        sandbox, files | page("from loom.parts.OldReed import OldReed")
    )
    assert (basis, grade) == ("moved", "choice")


@pytest.mark.parametrize(("trust", "grade"), [(Trust.AUTO, "unsafe"), (Trust.CODE, "choice")])
def test_a_message_is_code_to_those_who_trust_the_code(sandbox, trust, grade):
    code = 'def bake(max_temperature):\n    raise ValueError("max_temprature must be positive")\n'
    assert [f.grade for f in sandbox.write({"a.py": code}).findings(trust=trust)] == [grade]


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("reel_lenght", ("message", "reel_length", "unsafe")),
        ("count_kntos", ("message-in-project", "count_knots", "choice")),
        ("MultiiReel", ("near-name-in-project", "MultiReel", "choice")),
    ],
)
def test_a_message_is_no_surer_than_its_evidence(sandbox, name, fix):
    code = f'def wind(reel_length):\n    raise ValueError("`{name}` gave nothing")\n'
    assert found(sandbox, YARN | {"loom/wind.py": code}) == [("mention", fix)]


@pytest.mark.parametrize(
    ("call", "fixes"),
    [
        ("get_pattern()", []),
        ("dye(table_colours=1)", [("reordered", "colour_table", "choice")]),
        ("dye(bath_first_heat=1)", [("like-name", "first_bath_heat", "unsafe")]),
    ],
)
def test_a_like_name_may_mean_another_thing(sandbox, call, fixes):
    code = "def set_patterns(): ...\ndef dye(colour_table=0, first_bath_heat=0): ...\n"
    files = {"loom/vat.py": code} | page(f"import loom.vat\nloom.vat.{call}")
    assert found(sandbox, files) == [("example", *fixes)]


@pytest.mark.parametrize(
    ("path", "lead", "count"),
    [
        ("a.md", "It was originally", 0),
        ("a.md", "It was originally written for", 1),
        ("docs/moving-from-1.x.md", "Call", 0),
        ("docs/updating_to_v3.md", "Call", 0),
        ("docs/updating_threads.md", "Call", 1),
        ("scratchpad/a.md", "Call", 0),
        ("docs/from_scratch/a.md", "Call", 1),
    ],
)
def test_more_text_that_is_not_about_the_present(sandbox, path, lead, count):
    assert len(found(sandbox, {path: f"{lead} `loom.frame.fold_cloth`.\n"})) == count


@pytest.mark.parametrize("path", ["a.md", "a.rst"])
def test_an_escaped_underscore_does_not_end_a_name(sandbox, path):
    files = {"loom/tools/__init__.py": "", "loom/tools/reed.py": "def reed_width(): ...\n"}
    assert found(sandbox, files | {path: "See loom.tools.reed.reed\\_width here.\n"}) == []


@pytest.mark.parametrize("use", ["```python\nfrom loom.dyes import Woad\n```", "Use `loom.dyes`."])
@pytest.mark.parametrize(
    ("lead", "count"),
    [
        ("Create a file named\n`loom/dyes.py`.", 0),
        ("```sh\ntouch dyes.py\n```", 0),
        ("The build generates `dyes.py`.", 0),
        ("Create a vat. Its colours are in `dyes.py`.", 1),
        ("Create `old_dyes.py`.", 1),
    ],
)
def test_a_module_that_the_reader_is_to_make(sandbox, lead, use, count):
    assert len(found(sandbox, {"a.md": f"{lead}\n\n{use}\n"})) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It is like Octave's `thread_warps()`.", 0),
        ("It is like the Frame's `thread_warps()`.", 1),
        ("It is like Loom's `thread_warps()`.", 1),
        ("TODO: add `thread_warps()`.", 0),
        ("TODO: speed up `thraed_warp`.", 1),
        ("Call `thread_warps()`. TODO: say more.", 1),
    ],
)
def test_a_name_of_another_tool_or_of_work_to_do(sandbox, text, count):
    code = f'def thread_warp():\n    pass\n\n\ndef weave():\n    """{text}"""\n'
    assert len(found(sandbox, {"loom/cloth.py": code})) == count


def test_the_title_of_a_moved_import_is_a_whole_statement(sandbox):
    sandbox.write(LOOM | {"loom/old.py": ""} | page("from loom.old import Frame"))
    (finding,) = sandbox.findings(select=("example",))
    assert finding.fixes[0].title == "Write `from loom import Frame`"
