import pytest

from docfix.core.errors import DocfixError
from docfix.rewrite.by_name.query import read_new_name, read_query
from docfix.rewrite.by_name.request import candidates, work_out
from rewrite import marked
from rewrite.compiler import output_of


def outcome(sandbox, files, old, new="fresh"):
    project = sandbox.write(marked.before(files)).engine().project
    query = read_query(old)
    (candidate,) = candidates(project, query)
    return work_out(project, candidate, query.name, new)


BOUND = """
    struct Grid { void fill_row(int {0}); };
    PYBIND11_MODULE(_grid, m) {
      py::class_<Grid>(m, "Grid").def("fill_row", &Grid::fill_row, py::arg("{0}"));
    }
"""
PROVEN = {
    "a class": (
        "OldBox",
        {
            "p/box.py": '''
                class «OldBox»:
                    """An «OldBox», not an OldBoxes."""
                    def copy(self) -> "«OldBox»": return «OldBox»()
                def shadowed(OldBox): return OldBox
            ''',
            "p/box.pyi": "class «OldBox»: ...",
            "p/__init__.py": "from .box import «OldBox» as «OldBox»\n__all__ = ['«OldBox»']",
            "use.py": """
                import p, other
                from p.box import «OldBox» as Box
                from p import *
                patch("p.box.«OldBox».copy"), getattr(p, "«OldBox»"), other.OldBox
                def f(a: list["p.«OldBox»"]): return «OldBox»  # Gives an «OldBox».
            """,
            "a.rst": ":class:`~p.«OldBox»`\n\n.. autoclass:: p.box.«OldBox»\n\n>>> p.«OldBox»()\n",
            "a.md": "[`«OldBox»`][p.box.«OldBox»]\n```python\nfrom p import «OldBox»\n```\n",
        },
    ),
    "a function named as its module": (
        "load",
        {
            "p/load.py": 'def «load»(): """We load it; see :func:`«load»`."""',
            "p/__init__.py": "from .load import «load»",
            "use.py": "import json, p\np.«load»(), json.load()",
        },
    ),
    "a fallback": (
        "m.parse",
        {
            "m.py": "def «parse»(): ...",
            "n.py": "try:\n from m import «parse»\nexcept ImportError:\n «parse» = None\n«parse»()",
        },
    ),
    "a re-exported path": (
        "p.run",
        {
            "p/a.py": "def «run»(): ...\nclass A:\n run = «run»\n def go(self): self.run(), «run»()",
            "p/b.py": "def run(): ...\nrun()",
            "p/__init__.py": "from .a import «run»",
        },
    ),
    "a method": (
        "A.size",
        {
            "m.py": """
                class A:
                    @property
                    def «size»(self): ...
                    @«size».setter
                    def «size»(self, size): self.«size» = size
                class B(A):
                    def «size»(self): return super().«size»
                class C:
                    def size(self): return self.size, B().«size»
            """
        },
    ),
    "a namespace alias": (
        "Send",
        {"a.cc": "namespace a::b { class «Send» {}; }\nnamespace c = a::b;\nADD(send, c::«Send»);"},
    ),
    "a variable": ("LIMIT", {"m.py": "«LIMIT» = 1\ndef f():\n global «LIMIT»\n «LIMIT» += 1"}),
    "a parameter": ("f(old)", {"m.py": "def f(«old»): ...\ndef g(old): f(«old»=old)"}),
    "a bare parameter": ("old", {"m.py": "class A:\n def __init__(s, «old»): ...\nA(«old»=1)"}),
    "a bound method": (
        "fill_row",
        {
            "grid.cc": BOUND.replace("fill_row", "«fill_row»").replace("{0}", "row"),
            "_grid.pyi": "class Grid:\n def «fill_row»(self, row): ...",
            "use.py": "from _grid import Grid\nGrid().«fill_row»(1)",
        },
    ),
    "a bound parameter": (
        "fill_row(row)",
        {
            "grid.cc": BOUND.replace("{0}", "«row»"),
            "_grid.pyi": "class Grid:\n def fill_row(self, «row»): ...",
            "use.py": "from _grid import Grid\nGrid().fill_row(«row»=1)",
        },
    ),
    "a bound class without a stub": (
        "Grid",
        {
            "grid.cc": BOUND.replace("Grid", "«Grid»").replace("{0}", "row"),
            "use.py": "import _grid, other\n_grid.«Grid»(), other.Grid()",
        },
    ),
    "a key": (
        "wait_all",
        {
            "op.cc": 'void Run() { int «wait_all» = Attr<int>("«wait_all»"); use(«wait_all»); }',
            "m.py": "a = {'«wait_all»': 1}\nb = dict(«wait_all»=a.get('«wait_all»'))",
            "a.md": "Set `«wait_all»`.",
        },
    ),
    "a key that is no identifier": (
        "max-age",
        {"m.py": "a['«max-age»'] = a['«max-age»'], a['max-age-2']"},
    ),
}


@pytest.mark.parametrize(("old", "files"), PROVEN.values(), ids=PROVEN)
def test_proven_renames(sandbox, old, files):
    rename = outcome(sandbox, files, old)
    assert (rename.conflicts, rename.risks) == ((), ())
    assert marked.edited(files, rename.edits) == marked.after(files, "fresh")


SHAPES = """
    #define AREA(x) geo::@1(x)
    namespace geo {
    struct @2 {
      @2();
      virtual ~@2() {}
      virtual int @3() const { return 1; }
    };
    int @1(const @2& shape);
    }
    namespace other {
    struct Shape { int sides() const { return 9; } };
    inline int area(int n) { return n; }
    inline int twice() { return area(Shape().sides() * 0 + 2); }
    }
"""
PROGRAM = """
    #include "shapes.h"
    extern "C" int printf(const char*, ...);
    using geo::@2;
    geo::@2::@2() {}
    namespace geo {
    struct Square : @2 { int @3() const override { return 3 + @2::@3(); } };
    int @1(const @2& shape) { int area = shape.@3(); return area; }
    }
    int main() {
      geo::Square square;
      const @2* shape = &square;
      printf("%d %d %d", AREA(square), shape->@3(), other::twice() + other::area(1));
    }
"""


@pytest.mark.parametrize("old", ["geo::area", "geo::Shape", "geo::Shape::sides"])
def test_renamed_cpp_compiles_and_does_the_same(sandbox, old):
    files = {"shapes.h": SHAPES, "main.cc": PROGRAM}
    for number, name in enumerate(["area", "Shape", "sides"], 1):
        written = f"«{name}»" if old.endswith(name) else name
        files = {path: text.replace(f"@{number}", written) for path, text in files.items()}
    expected = output_of(sandbox.write(marked.before(files)))
    sandbox.run("rename", old, "fresh")
    assert {path: sandbox.read(path) for path in files} == marked.after(files, "fresh")
    assert output_of(sandbox) == expected


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        ({"m.py": "def a(): ...\nb = 1"}, "a", "b"),
        ({"m.py": "def a(): ...", "n.py": "from m import a\ndef f(b): a()"}, "a", "b"),
        ({"m.py": "def a(): ...\nlen([])"}, "a", "len"),
        ({"m.py": "def a(): ...", "n.py": "from m import *\nlen([])"}, "a", "len"),
        ({"m.py": "def a(): ..."}, "a", "class"),
        ({"m.py": "class A:\n def a(s): ...\nclass B(A):\n def f(self): self.b = 1"}, "a", "b"),
        ({"m.py": "{'a': 1, 'b': 2}"}, "a", "b"),
        ({"a.h": "class A {};", "b.h": "class B {};"}, "A", "B"),
        ({"a.cc": "int a();\nint f(int b) { return a(); }"}, "a", "b"),
        ({"a.cc": "struct A { int a(); int f() { return abs(1); } };"}, "a", "abs"),
    ],
)
def test_collisions(sandbox, files, old, new):
    rename = outcome(sandbox, files, old, new)
    assert rename.conflicts
    assert rename.edits == ()


def test_a_c_function_may_be_reached_through_ctypes(sandbox):
    files = {"a.c": "int «row_count»(void) { return 1; }", "m.py": "library.row_count()"}
    rename = outcome(sandbox, files, "row_count")
    assert [risk.path for risk in rename.risks] == ["m.py"]
    assert marked.edited(files, rename.edits) == marked.after(files, "fresh")


def test_a_repr_and_its_tests_follow(sandbox):
    files = {
        "m.py": "class «Box»:\n def __repr__(self): return '«Box»()'",
        "t.py": "assert repr(b) == '«Box»()' and type(b).__name__ == '«Box»'\nlabel = 'Box'",
    }
    assert marked.edited(files, outcome(sandbox, files, "Box").edits) == marked.after(
        files, "fresh"
    )


@pytest.mark.parametrize(("message", "expected"), [("type(s).__name__", "«Box»"), ("'Box'", "Box")])
def test_an_expected_message_follows_if_the_message_does(sandbox, message, expected):
    files = {
        "m.py": f"class «Box»:\n def f(s): raise KeyError({message})",
        "t.py": f"with pytest.raises(KeyError, match='{expected}'): pass",
    }
    assert marked.edited(files, outcome(sandbox, files, "Box").edits) == marked.after(
        files, "fresh"
    )


def test_an_import_that_a_fallback_replaces_gets_an_alias(sandbox):
    code = "try:\n from threading import {}\nexcept ImportError:\n class {}: ...\n{}()"
    files = {"m.py": code.format("Lock", "Lock", "Lock")}
    edited = marked.edited(files, outcome(sandbox, files, "Lock").edits)
    assert edited["m.py"] == code.format("Lock as fresh", "fresh", "fresh")


@pytest.mark.parametrize(
    ("new", "page"),
    [("LargerBox", "=========\nLargerBox\n=========\n"), ("MyBox", "=====\nMyBox\n=====\n")],
)
def test_titles_keep_their_rules(sandbox, new, page):
    files = {"m.py": "class OldBox: ...", "a.rst": "======\nOldBox\n======\n"}
    sandbox.write(files).run("rename", "OldBox", new)
    assert sandbox.read("a.rst") == page


@pytest.mark.parametrize(("old", "new"), [("a b", "c"), ("a", "a"), ("m.a", "n.b"), ("a", "f(b)")])
def test_wrong_names(old, new):
    with pytest.raises(DocfixError):
        read_new_name(new, read_query(old))


def test_what_is_not_proven_is_listed_and_stays(sandbox):
    files = {
        "m.py": "def «run_all»(): ...\ndef f(x): x.run_all(), log('run_all failed')",
        "CHANGES.md": "Added `run_all`.",
        "tools.cfg": "go = m:run_all",
    }
    listed = sandbox.write(marked.before(files)).run("rename", "run_all", "go").stderr.decode()
    assert {path: sandbox.read(path) for path in files} == marked.after(files, "go")
    for place in ("m.py:2:13", "m.py:2:29", "CHANGES.md:1:8", "tools.cfg:1:8"):
        assert place in listed


def test_refusals_and_previews_change_nothing(sandbox):
    sandbox.write({"m.py": "def run(): ...\ndef go(): ...", "a.h": "void run();"})
    untouched = sandbox.snapshot()
    listed = sandbox.run("rename", "run", "start", status=2).stderr
    assert b"m.py:1:5: function m.run" in listed and b"a.h:1:6: function ::run" in listed
    assert b"m.py:2:5" in sandbox.run("rename", "m.run", "go", status=2).stderr
    assert b"found no" in sandbox.run("rename", "absent", "go", status=2).stderr
    assert b"+void start();" in sandbox.run("rename", "run", "start", "a.h", "--dry-run").stdout
    assert sandbox.snapshot() == untouched


def test_undo(sandbox):
    untouched = sandbox.write({"m.py": "def run(): ..."}).snapshot()
    sandbox.run("rename", "run", "start")
    assert sandbox.snapshot() != untouched
    sandbox.run("undo")
    assert sandbox.snapshot() == untouched


def test_a_new_name_that_only_a_key_can_have():
    with pytest.raises(DocfixError, match="""for a key, write OLD as '"max_age"'"""):
        read_new_name("max-age", read_query("max_age"))
