import pytest

from docfix.api import rename_local, rename_parameter
from rewrite import marked


def work_out(sandbox, files, function="f", **options):
    """Rename `old` to `new` in the first function of that name in the first file."""
    project = sandbox.write(marked.before(files)).engine(**options).project
    file = project.file(next(iter(files)))
    definition = next(d for d in file.outline.definitions if d.name == function)
    return rename_parameter(project, file, definition, "old", "new")


BODIES = {
    "closures and f-strings": """
        def f(«old»):
            def inner(other=«old»):
                nonlocal «old»
                «old» += 1
            del «old»
            return lambda: f"{«old»!r:>{«old»}} old", «old».old, dict(old=«old»)
    """,
    "shadows": """
        def f(«old»):
            def inner(old=«old»):
                return old
            def outside():
                global old
                old = 1
            return [old for old in «old»], lambda old: old
    """,
    "a default is read outside": "old = new = 1\ndef f(«old»=old, other=new): return «old»",
    "walrus": "def f(«old», rows): return [(«old» := row) + «old» for row in rows], «old»",
    "rebinding": """
        def f(«old»):
            with open(«old») as «old»:
                for «old» in «old»: pass
            try: import os as «old»
            except OSError as «old»: pass
            match «old»:
                case Point(old=«old»): pass
                case [*«old»]: pass
    """,
    "a nested class": """
        def f(«old»):
            class Inner:
                old = 1
                size = old
                def get(self): return «old»
    """,
    "an unrelated inner name": "def f(«old»): return «old», [new for new in range(3)]",
    "tabs and wide characters": 'class A:\n\tdef f(self, «old»):\n\t\treturn """é\n😀""" + «old»',
    "python 2": """
        def f(«old», other=old):
            print >>log, «old», `«old»`, other.old
            for «old» in (old for old in «old»):
                g(old=«old», key=lambda old=«old»: old)
            def inner():
                old = 1
                return old
            return [«old» for «old» in other]
        print f(«old»=1)
    """,
    "given beside **": "def f(«old», **more): ...\nf(1, **a), f(«old»=1, **a)",
    "a plain alias": "def f(«old»): ...\ng = f\ng(«old»=1), raises(Error, g), unknown(old=1)",
    "called by an assertion": """
        import pytest
        def f(«old»): ...
        def g(old): ...
        pytest.raises(Error, f, «old»=1), pytest.raises(Error, g, old=1)
        class Test:
            def test(self):
                self.assertRaises(Error, f, «old»=1), self.assertRaisesRegex(Error, "", f, «old»=1)
    """,
    "listed for one test": """
        import pytest
        def f(«old», other): ...
        @pytest.mark.parametrize("run", [f, print])
        def test(run): run(1, **options), unknown(old="old")
    """,
    "a test's argument is no key": """
        import pytest
        def f(«old»): ...
        table = [f]
        @pytest.mark.parametrize(("old", "other"), [(1, 2)])
        def test(old, other): ...
    """,
    "positional only": "def f(«old», /, **more): return «old»\nf(1, old=2)",
    "docs": '''
        def f(«old»):
            """Use `«old»` or *«old»*, the old way; see :func:`old`.

            :param «old»: It.
            :type «old»: int
            """
    ''',
}
PACKAGE = {"p/a.py": "def f(«old»): ...", "p/__init__.py": "from .a import *"}
CALLERS = {
    "aliases": """
        import functools
        import p.a as m
        from p import f as g
        import other
        h = g
        m.f(«old»=1), g(«old»=1), h(«old»=1), other.f(old=1)
        functools.partial(g, «old»=1)(«old»=2)
    """,
    "namesakes": "def f(old): ...\nf(old=1)",
    "doctests": '''
        """
        >>> import p as q
        >>> q.f(
        ...     «old»=1)
        >>> def f(old): pass
        >>> f(old=2)
        """
    ''',
}
PROJECTS = {
    **{name: {"m.py": code} for name, code in BODIES.items()},
    **{name: PACKAGE | {"use.py": code} for name, code in CALLERS.items()},
    "pages": PACKAGE
    | {
        "a.rst": """
            Try::

                from p import f
                f(«old»=1)

            .. code-block:: python
               :caption: More

               p.f(«old»=1)

            .. code-block:: r

               f(old=1)
        """,
        "b.md": "```pycon\n>>> f(«old»=1)\n```\n\n```sh\nf(old=1)\n```\n",
    },
    "a package without __init__": {
        "p/a.py": "def f(«old»): ...",
        "use.py": "from p.a import f\nf(«old»=1)",
    },
    "overloads and stubs": {
        "m.py": """
            from typing import overload
            @overload
            def f(«old»: int): ...
            def f(«old»): return «old»
        """,
        "m.pyi": "def f(«old»: int) -> int: ...",
    },
    "overrides and receivers": {
        "m.py": '''
            from base import Base
            class A(Base):
                def f(self, «old»): return super().f(«old»=«old»)
            class Cousin(Base):
                def f(self, «old»):
                    """:param «old»: It."""
            class Stranger:
                def __init__(self): self.a = A()
                def f(self, old): return self.a.f(«old»=old), self.f(old=old)
            def make() -> "A": ...
            def use(a: A | None):
                a.f(«old»=1), make().f(«old»=1), A.f(a, «old»=1), Stranger().f(old=1)
        ''',
        "base.py": "class Base:\n    def f(self, «old»): ...",
    },
}


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_proven_renames(sandbox, files):
    rename = work_out(sandbox, files)
    assert (rename.conflicts, rename.risks) == ((), ())
    assert marked.edited(files, rename.edits) == marked.after(files, "new")


def test_constructors(sandbox):
    files = {
        "m.py": '''
            class A:
                """:param «old»: It."""
                def __init__(self, «old»): self.old = «old»
                def __new__(cls, «old»): return object.__new__(cls)
            class Heir(A): pass
            class Own(A):
                def __init__(self, old): super().__init__(«old»=old)
                def __new__(cls, old): return A.__new__(cls, «old»=old)
            A(«old»=1), Heir(«old»=1), Own(old=1)
        '''
    }
    rename = work_out(sandbox, files, "__init__")
    assert (rename.conflicts, rename.risks) == ((), ())
    assert marked.edited(files, rename.edits) == marked.after(files, "new")


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("def f(old, new): ...", "already taken"),
        ("def f(old):\n new = 1", "already taken"),
        ("def f(old):\n print old\n new = 1", "already taken"),
        ("from m import new\ndef f(old): return new(old)", "outside the function"),
        ("def f(old): return [old for new in ()]", "would hide the renamed"),
        ("def f(old):\n import old", "an import"),
        ("def f(old, **more): ...\nf(old=1, new=2)", "also passes"),
        ("def f(old, **more): ...\nf(1, new=2)", "also passes"),
        ("class A:\n def f(s, old): ...\nclass B(A):\n def f(s, old, new): ...", "already taken"),
        ("def f(other): ...", "no parameter"),
    ],
)
def test_conflicts(sandbox, code, note):
    rename = work_out(sandbox, {"m.py": code})
    assert note in rename.conflicts[0].note
    assert rename.edits == ()


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("def f(old): return locals()", "locals()"),
        ("def f(old): return new", "new"),
        ("def f(old, **more): ...\nf(1, **{'new': 2})", "new"),
        ("def f(old, **more): ...\ntable = [f]\ntable[0](1, new=2)", "new"),
        ("def f(old, **more): ...\nraises(Error, f, 1, new=2)", "new"),
        ("class A:\n def f(s, old, **more): ...\ndef g(a): a.f(1, new=2)", "new"),
        ("def f(old): ...\ndef raises(e, g, old): ...\nraises(Error, f, old=1)", "old"),
        ("def f(old): ...\nmark.parametrize('key', ['old'])\ntable = [f]", "old"),
        ("class A:\n def f(s, old): ...\nA.f(a, **options)", "f"),
        ("def f(old): ...\ng = f\ntable = [g]\ntable[0](old=1)", "old"),
        ("import bus\ndef f(old): ...\nbus.connect(f)", "f"),
        ("class A:\n def f(s, old): ...\nclass B(A):\n def f(s, **k): k['old']", "old"),
        ("def f(old): return f'{old=}'", "{old=}"),
        ("def f(old, table): return table.query('a > @old')", "old"),
        ("def f(old): ...\ndef g(**options): f(**options)", "f"),
        ("import functools\ndef f(old): ...\nfunctools.partial(f, **options)", "f"),
        ("def f(old): ...\nrun(f, old=1)", "old"),
        ("def f(old): ...\ntable = [f]\ntable[0](old=1)", "old"),
        ("def f(old): ...\ng = f\ng(**options)", "g"),
        ("def f(old): ...\ngetattr(module, 'f')(old=1)", "old"),
        ("def f(old): ...\nf = f if a else b\nf(old=1)", "old"),
        ("import click\n@click.option('--old')\ndef f(old): ...", "click.option('--old')"),
        ("import pytest\n@pytest.fixture\ndef f(old): ...", "pytest.fixture"),
        ("import web\nclass A(web.View):\n def f(self, old): ...", "A"),
        ("class A:\n def f(self, old): ...\ndef g(a): a.f(old=1)", "old"),
        ('def f(old):\n """\n >>> f(old=1, ?)\n """\n', "f(old=1, ?)"),
    ],
)
def test_risks(sandbox, code, place):
    rename = work_out(sandbox, {"m.py": code})
    assert rename.edits
    assert place in [code[risk.span.start : risk.span.end] for risk in rename.risks]


@pytest.mark.parametrize(
    ("test", "place"),
    [
        ("def test(run): run(old=1)", "run"),
        ("def test(run): run(**options)", "run"),
        ("def test(run): helper(run)\ndef helper(g): g(old=1)", "old"),
        ("def test(run, made): run(1)\n@pytest.fixture\ndef made(run): run(old=1)", "old"),
        ("def test(run): locals()['run'](old=1)", "old"),
        ("class Test:\n def test(self, run): run(old=1)", "old"),
    ],
)
def test_a_parametrized_function_may_get_the_keyword(sandbox, test, place):
    code = f"import pytest\ndef f(old): ...\n@pytest.mark.parametrize('run', [f, g])\n{test}"
    risks = work_out(sandbox, {"m.py": code}).risks
    assert place in [code[risk.span.start : risk.span.end] for risk in risks]


def test_an_unresolved_call_follows_only_if_nothing_else_would_take_it(sandbox):
    alone = {"m.py": "class A:\n def f(self, «old»): ...\ndef g(a): a.f(«old»=1)"}
    assert marked.edited(alone, work_out(sandbox, alone).edits) == marked.after(alone, "new")
    rival = {
        "m.py": "class A:\n def f(self, «old»): ...\ndef g(a): a.f(old=1)",
        "n.py": "class B:\n def f(self, old): ...",
    }
    assert marked.edited(rival, work_out(sandbox, rival).edits) == marked.after(rival, "new")


def test_a_broken_caller_is_a_risk(sandbox):
    files = {"m.py": "def f(old): ...", "n.py": "from m import f\ndef g():\n f(old=1 2)\n"}
    assert [risk.path for risk in work_out(sandbox, files).risks] == ["n.py"]


def test_an_excluded_caller_is_a_risk_and_stays(sandbox):
    files = {"m.py": "def f(«old»): ...", "skip.py": "from m import f\nf(old=1)"}
    rename = work_out(sandbox, files, exclude=("skip.py",))
    assert [risk.path for risk in rename.risks] == ["skip.py"]
    assert marked.edited(files, rename.edits) == marked.after(files, "new")


@pytest.mark.parametrize(("name", "remarks"), [("f", 1), ("_f", 0)])
def test_a_public_function_is_remarked_on(sandbox, name, remarks):
    assert len(work_out(sandbox, {"m.py": f"def {name}(old): ..."}, name).remarks) == remarks


def test_a_local(sandbox):
    files = {"m.py": "old = 1\ndef f():\n    «old» = 2\n    return «old»"}
    file = sandbox.write(marked.before(files)).engine().project.file("m.py")
    rename = rename_local(file, file.text.index("2"), "old", "new")
    assert marked.edited(files, rename.edits) == marked.after(files, "new")
    assert "not inside a function" in rename_local(file, 0, "old", "new").conflicts[0].note
    assert "keyword" in rename_local(file, 20, "old", "lambda").conflicts[0].note
