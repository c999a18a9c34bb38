"""What a rename in Python follows, what it refuses, and what it leaves as a place to check."""

import io

import pytest

from docfix.cli.rename import rename
from docfix.core.errors import DocfixError
from docfix.review.session import Review
from rewrite import marked
from rewrite.test_rename_command import outcome

DATACLASS = "from dataclasses import *\n@dataclass\nclass A:\n old: int\n"
FOLLOWED = {
    "a named tuple": (
        "A.old",
        "import typing\nclass A(typing.NamedTuple):\n «old»: int\nA(«old»=1)._replace(«old»=2)",
    ),
    "a typed dictionary": (
        "A.old",
        """
        from typing import TypedDict
        class A(TypedDict):
            «old»: int
        def f(a: A) -> A:
            b: A = {"«old»": a.get("«old»")}
            return {"«old»": "«old»" in b}
        """,
    ),
    "an attribute of self": (
        "A.old",
        """
        class A:
            __slots__ = __match_args__ = ("«old»", "other")
            def __init__(self, old): self.«old», self.other = old, 1
        class B(A):
            def set(self): self.«old» = 2
        class C:
            def __init__(self): self.old = 1
        match A(old=1):
            case A(«old»=old): print(old, C().old, B(1).«old»)
        """,
    ),
    "a mixin": (
        "A.old",
        """
        class A:
            def «old»(self): ...
        class Overrides:
            def «old»(self): ...
        class Uses:
            def f(self): self.«old»()
        class B(Overrides, Uses, A): ...
        """,
    ),
    "what can be inferred": (
        "A.old",
        """
        import pytest
        class A(Exception):
            def «old»(self): return self
        def make(): return A()
        @pytest.fixture
        def a(): yield make()
        def test(a, x):
            many: list[A] = []
            a.«old»().«old»(), [each.«old» for each in many], isinstance(x, A) and x.«old»
            try: pass
            except A as error: error.«old»()
        """,
    ),
    "the values of a mapping": (
        "A.old",
        """
        class A:
            def «old»(self): ...
        def f(by: dict[str, A], key):
            by["a"].«old», by[key].«old», by.get(key).«old», [a.«old» for a in by.values()]
        """,
    ),
    "a generic class": (
        "A.old",
        "class A[T]:\n def «old»(self): ...\nclass B(A[T]): ...\nA[int]().«old», B[int]().«old»",
    ),
    "a list that is only read": (
        "A.old",
        "class A:\n «old» = 1\nmany = [A(), A()]\nfor a in many: a.«old», len(many), many[0].«old»",
    ),
    "an enum": (
        "old",
        "import enum\nclass E(enum.Enum):\n X = 1\n def «old»(self): ...\nE.X.«old»()",
    ),
    "a type variable": ("T", "import typing\n«T» = typing.TypeVar('«T»')\nclass B[T]: x: T"),
    "types in strings": (
        "Old",
        """
        from typing import Optional, TypeVar, cast
        class «Old»: ...
        Maybe, T, x = Optional["«Old»"], TypeVar("T", bound="«Old»"), cast("«Old»", None)
        """,
    ),
    "the newest syntax": (
        "old",
        """
        lazy import os
        class «old»: ...
        class Box[T = «old», *Ts = *tuple[int], **P = [int]]:
            def f[U: int = bool](self): return «old»
        type Pair[T = int] = tuple[T, «old»]
        merged = {**each for each in «old»()}
        """,
    ),
    "scopes": (
        "old",
        """
        def «old»(): ...
        def f(x):
            match x:
                case [old]: return old
        def g(): return [(old := x) for x in ()], old
        [old for old in «old»()]
        raise ValueError("this is an old one")
        """,
    ),
}


@pytest.mark.parametrize(("old", "code"), FOLLOWED.values(), ids=FOLLOWED)
def test_followed(sandbox, old, code):
    found = outcome(sandbox, {"m.py": code}, old)
    assert (found.conflicts, found.risks) == ((), ())
    assert marked.edited({"m.py": code}, found.edits) == marked.after({"m.py": code}, "fresh")


NESTED = DATACLASS + "@dataclass\nclass B:\n a: list['A']\n@dataclass\nclass C:\n b: B | None\n"
METHOD = "class A:\n def old(self, size=1): ...\n"


@pytest.mark.parametrize(
    ("old", "code", "place"),
    [
        ("A.old", DATACLASS + "A(**options)", "A(**options)"),
        ("A.old", DATACLASS + "asdict(A(1))", "asdict"),
        ("A.old", DATACLASS + "print(A(1))", "print(A(1))"),
        ("A.old", DATACLASS + "'{0.old}'.format(x)", "old"),
        ("A.old", METHOD + "getattr(A(), input())", "getattr"),
        ("A.old", METHOD + "def f(x): getattr(x, f'o{x}')", "getattr"),
        ("A.old", METHOD + "import bus\nbus.add(A())", "bus.add(A())"),
        ("A.old", METHOD + "import web\nclass B(A, web.View): ...", "B"),
        ("A.old", METHOD + "from unittest import mock\nmock.Mock().old", "old"),
        ("A.old", METHOD + "class B(make()):\n def old(self): ...", "old"),
        ("A.old", METHOD + "class Fake:\n def old(self): ...\nA().old()", "old"),
        ("A.old", DATACLASS + "print(f'{A(1)}')", "print(f'{A(1)}')"),
        ("A.old", METHOD + "class B:\n old = 1\n def f(self): A.g(self, self.old)", "old"),
        ("A.old", METHOD + "def f(x, name): getattr(x, name)\nf(A(), y)", "getattr"),
        ("A.old", METHOD + "f'{A().old=}'", "{A().old=}"),
        ("OLD", "OLD = 1\nf'{OLD + 1 = }'", "{OLD + 1 = }"),
        ("A.old", METHOD + "def f(by: dict[str, A], x): by.get(1, x).old", "old"),
        ("A.old", METHOD + "many = [A()]\nmany.append(x)\nfor a in many: a.old", "old"),
        ("A.old", METHOD + "many = [A()]\nmany[0] = x\nfor a in many: a.old", "old"),
        ("A.old", METHOD + "many = [A()]\nfill(many)\nfor a in many: a.old", "old"),
        ("A.old", METHOD + "many = same = [A()]\nfor a in many: a.old", "old"),
        ("A.old", METHOD + "def mark(x): x.fresh = True", "fresh"),
        ("A.old", DATACLASS + "many = [A(n) for n in x]\nprint(many)", "print(many)"),
        ("A.old", DATACLASS + "many = []\nmany.append(A(1))\nprint(many)", "print(many)"),
        ("A.old", DATACLASS + "def f(by: dict[str, list[A]]): print(by)", "print(by)"),
        ("A.old", DATACLASS + "def f(): return [A(1)]\nfor a in f(): print(a)", "print(a)"),
        (
            "A.old",
            DATACLASS + "class B:\n def f(self): self.all = [A(1)]\nprint(B().all)",
            "print(B().all)",
        ),
        ("A.old", DATACLASS + "'{}'.format(A(1))", "'{}'.format(A(1))"),
        ("A.old", DATACLASS + "'%s' % A(1)", "A(1)"),
        ("E.X", "import enum\nclass E(enum.Enum):\n X = 1\nfor e in E: print(e)", "print(e)"),
        ("A.old", NESTED + "asdict(C(x))", "asdict"),
        ("A.old", NESTED + "print(C(x))", "print(C(x))"),
        ("A.write", "class A:\n def write(self): ...", "write"),
        ("A.__old", "class A:\n __old = 1\nA._A__old", "_A__old"),
        ("old", "import click\n@click.command()\ndef old(): ...", "click.command()"),
        ("old", "def keep(f): table[f.__name__] = f\n@keep\ndef old(): ...", "__name__"),
        ("old", "def old(): ...\nglobals()[input()]", "globals"),
        ("old", "def old(): ...\neval('this or old or that')", "old"),
        ("old", "from far import *\ndef old(): ...", "*"),
        ("Old", "class Old: ...\ndef see_Old(x): getattr(x, 'see_' + x.kind)", "see_Old"),
        ("E.X", "import enum\nclass E(enum.Enum):\n X = 1\nE(1).name", ".name"),
        ("f(size)", "def f(size): ...\neval('f(size=1)')", "size"),
        ("f(size)", "def f(size): ...\ntable = {'f': f}\ntable[x](**y)", "table[x](**y)"),
        ("f(size)", "def f(size): ...\nf(size=1)\npatch('m.f', lambda size: 1)", "size"),
        ("A.old(size)", METHOD + "def f(a): a.old.assert_called_with(size=1)", "size"),
        ('"old"', "def f(old): ...\nf(**{'old': 1})", "old"),
    ],
)
def test_places(sandbox, old, code, place):
    found = outcome(sandbox, {"m.py": code}, old)
    assert found.edits
    assert place in [code[r.span.start : r.span.end] for r in found.risks]


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        ({"m.py": "from collections import UserDict\nclass A(UserDict):\n old = 1"}, "old", "get"),
        ({"m.py": METHOD + "class B:\n new = 1\nclass C(A, B): ..."}, "old", "new"),
        ({"m.py": METHOD + " @property\n def other(self): ..."}, "old", "property"),
        ({"m.py": METHOD + "A().old()"}, "old", "__new"),
        ({"m.py": METHOD + "A().old(size=1)"}, "old(size)", "__new"),
        ({"m.py": "class Old: ...\ndef f[T](x: Old): ..."}, "Old", "T"),
        ({"m.py": "def f[T](old): return T"}, "f(old)", "T"),
        ({"m.py": "def old(): ...\nfrom math import *\nold()"}, "old", "sqrt"),
        ({"m.py": "def _old(): ...", "n.py": "new = 1\nfrom m import *"}, "_old", "new"),
    ],
)
def test_refused(sandbox, files, old, new):
    found = outcome(sandbox, files, old, new)
    assert found.conflicts and not found.edits


def test_scripts_and_entry_points_follow_and_are_undone(sandbox):
    files = {
        "p/__init__.py": "",
        "p/cli.py": "def «main»(): ...",
        "bin/tool": "#!/usr/bin/env python3\nfrom p.cli import «main»\n«main»()\n",
        "pyproject.toml": '[project.scripts]\nx = "p.cli:«main»"\n',
        "setup.cfg": "[options.entry_points]\nconsole_scripts =\n  x = p.cli:«main»\n",
        "setup.py": 'setup(entry_points={"console_scripts": ["x = p.cli:«main» [extra]"]})',
    }
    untouched = sandbox.write(marked.before(files)).snapshot()
    told = sandbox.run("rename", "main", "run", "--strict").stderr
    assert {path: sandbox.read(path) for path in files} == marked.after(files, "run")
    assert b"in 5 files" in told and b"no place to check" in told
    sandbox.run("undo")
    assert sandbox.snapshot() == untouched


def test_places_are_grouped_and_counted_and_strict_refuses(sandbox):
    files = {"m.py": METHOD + "x.old\n" * 9, "page.html": "{{ a.old }}", "NEWS": "A.old is new"}
    untouched = sandbox.write(files).snapshot()
    refusal = sandbox.run("rename", "old", "new", "--strict", status=2).stderr.decode()
    assert sandbox.snapshot() == untouched
    assert "    m.py:3:3, and on lines 4, 5, 6, 7, 8, 9, 10, 11\n" in refusal
    assert "    page.html:1:6\n" in refusal
    told = sandbox.run("rename", "old", "new").stderr.decode()
    assert told.endswith("10 places are left to check.\n")


def test_a_file_that_is_too_large_to_be_read_is_a_place(sandbox):
    files = {"m.py": "def old(): ...", "big.py": "#" * 2**22 + "\nfrom m import old"}
    assert [risk.path for risk in outcome(sandbox, files, "old").risks] == ["big.py"]


@pytest.mark.parametrize(
    ("path", "text", "is_made"),
    [("n.py", "from m import old", False), ("new.txt", "m.old", False), ("n.py", "x = 2", True)],
)
def test_a_file_saved_during_the_review(sandbox, monkeypatch, path, text, is_made):
    sandbox.write({"m.py": "def old(): ...", "n.py": "x = 1"})
    choose = Review.choose

    def saving(review, project, findings):
        sandbox.write({path: text})
        return choose(review, project, findings)

    monkeypatch.setattr(Review, "choose", saving)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"y\n")))
    if is_made:
        rename("old", "new", [sandbox.root], interactive=True)
    else:
        with pytest.raises(DocfixError, match="not made"):
            rename("old", "new", [sandbox.root], interactive=True)
    assert sandbox.read("m.py") == ("def new(): ..." if is_made else "def old(): ...")


@pytest.mark.parametrize(
    "code",
    [
        "def f(int old): return old",
        "cpdef double f(double[:, ::1] cells, int old=2) except? -1: return old",
        "def f(old):\n    cdef int n = old\n    return n",
        "def f(old): return <int>old",
    ],
)
def test_a_parameter_amid_the_c_syntax_of_cython_is_refused(sandbox, code):
    found = outcome(sandbox, {"a.pyx": code + "\n", "m.py": "from a import f\nf(old=1)"}, "f(old)")
    assert found.conflicts and not found.edits


FIELD = DATACLASS.replace("*", "dataclass")
TWINS = "class A:\n def old(self): ...\nclass B:\n def old(self): ...\n"


@pytest.mark.parametrize(
    ("old", "code"),
    [
        ("A.old", TWINS + "class C:\n x = A()\nclass D:\n x = B()\nC.x.old(), D.x.old()"),
        ("A.old", FIELD + "def f(vars): return vars, A(1).old"),
        ("A.old", FIELD + "f'{A(1).old}'"),
        ("OLD", "OLD = 1\nf'{OLD == 1} {x=:{OLD}}'"),
        ("A.old", METHOD + "class B:\n def f(self, x): self.fresh = x.fresh"),
        ("A.old", FIELD + "many = [A(1)]\nprint(len(many), [a.old for a in many])"),
        ("A.old", FIELD + "def f(by: dict[str, A]):\n by[1] = A(1)\n for key in by: print(key)"),
        ("A.old", FIELD + "by = {'a': A(1)}\nfor key in by: print(key)"),
        ("A.old", FIELD + "@dataclass\nclass B:\n a: A\n def __repr__(self): ...\nprint(B(x))"),
        ('"max_age"', "o = {'max_age': 1}\no['max_age'], o[input()], o[f'min_{o}'], 'MAX_AGE'"),
    ],
)
def test_what_only_resembles_an_unspelt_use_is_no_place(sandbox, old, code):
    found = outcome(sandbox, {"m.py": code}, old)
    assert found.edits and not found.risks


ENCODER = "class Encoder(json.JSONEncoder):\n def default(self, o): return o.__dict__\n"


@pytest.mark.parametrize(
    ("helpers", "use", "is_place"),
    [
        ("def dump(o): return o.__dict__", "for a in every(): dump(a)", True),
        (ENCODER + "def dump(x): json.dumps(x, cls=Encoder)", "dump({'all': every()})", True),
        (ENCODER, "json.dumps(every(), cls=Encoder)", True),
        (ENCODER + "def dump(x): json.dumps(x, cls=Encoder)", "every(), dump([1])", False),
    ],
)
def test_a_serialiser_in_another_module(sandbox, helpers, use, is_place):
    files = {
        "models.py": "class A:\n def __init__(self): self.old = 1\ndef every(): return [A()]",
        "util.py": f"import json\n{helpers}",
        "m.py": f"import json\nfrom models import every\nfrom util import *\n{use}",
    }
    assert [risk.path for risk in outcome(sandbox, files, "A.old").risks] == ["util.py"] * is_place


USED_TWINS = TWINS + "A().old(), B().old()\n"


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("def f(a: A): ...\nb = B()\nf(b)", "b"),
        ("def f(b: B): ...\nf(b=A())", "b=A()"),
        ("class C:\n def f(self, many: list[A]): ...\nC().f([B()])", "[B()]"),
        ("import dataclasses\n@dataclasses.dataclass\nclass C:\n a: A\nC(B())", "B()"),
        ("a: A = B()", "B()"),
        ("def f(a: A = B()): ...", "B()"),
        ("def f() -> A: return B()", "B()"),
        ("class C:\n def f(s): return A()\nclass D(C):\n def f(s): return B()", "B()"),
        ("patch('m.A', B)", "B"),
        ("import m\npatch.object(m, 'A', B)", "B"),
        ("import m\nm.A = B", "B"),
        ("def f(): return A()\npatch('m.f', return_value=B())", "return_value=B()"),
        ("def f(a: A, b: B, either: A | B): ...\nf(A(), B(), B())", None),
        ("class C:\n def f(s): return A()\nclass D:\n def f(s): return B()", None),
        ("class C:\n def f(s, x): return A() if x else B()", None),
        ("class C: ...\npatch('m.C', B)", None),
    ],
)
def test_a_stand_in_that_is_also_used_as_itself(sandbox, code, place):
    code = USED_TWINS + code
    risks = outcome(sandbox, {"m.py": code}, "A.old").risks
    assert [code[r.span.start : r.span.end] for r in risks] == ([place] if place else [])
