import runpy
from pathlib import Path

import pytest

from docfix.analysis.python.resolver import Resolver
from docfix.core.errors import UnreadableError
from docfix.core.model import Edit, Language, Span
from docfix.engine.verify import edited_bytes
from docfix.project.file import File

ORACLE = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "cython_outline.py"))
SOURCE = '''
cimport cython
from libc.math cimport *
DEF SIZE = 3
cdef extern from "m.h" nogil:
    double hidden(double x)
    cpdef double wrapped(double x)
ctypedef fused number:
    int
    double
cpdef enum Colour:
    red = 1, green
cdef:
    int count = 0, *others

@cython.boundscheck(False)
cpdef double total(const double[:, ::1] values,  # rows
                   unsigned int length=<int>8) except? -1 nogil:
    """Add."""
    cdef double found = 0, parts[3]
    for i from 0 <= i < length by 2:
        found += <double>values[i, 0] + sizeof(unsigned int) + 1UL + first(&found)
    return found

cdef inline (int, int) pair(int (*pick)(int), void step(int) noexcept nogil): return 1, 2

def view(list rows not None, x: double[:] = None, *rest, **more) -> double[:, :]:
    pass

cdef class Grid(object):
    """A grid."""
    cdef readonly int width, height
    """Cells."""
    cdef double* cells

    def __cinit__(self, int width):
        pass

    @staticmethod
    cdef Grid \\
            make(int n):
        pass

    property area:
        """Its size."""
        def __get__(self):
            return 1
'''


def read(text, path="m.pyx"):
    return File(path, Language.PYTHON, text.encode())


def test_the_functions_are_those_that_cython_reads():
    file = read(SOURCE)
    assert ORACLE["by_docfix"](file) == ORACLE["by_cython"](SOURCE)
    assert ORACLE["by_docfix"](file).total() == 6
    assert not file.tree.has_error
    assert all(file.read(each.name_span) == each.name for each in file.outline.definitions)


def test_types_defaults_and_attributes_are_as_written():
    file = read(SOURCE)
    named = {each.qualified_name: each for each in file.outline.definitions}
    assert [(p.type, p.default) for p in named["total"].parameters] == [
        ("const double[:, ::1]", None),
        ("unsigned int", "<int>8"),
    ]
    assert [named[n].type for n in ("total", "view", "Grid.height")] == [
        "double",
        "double[:, :]",
        "int",
    ]
    assert file.read(named["Grid.height"].doc.span) == "Cells."


def test_a_decorated_prototype_leaves_a_header_readable():
    file = read("cdef class A:\n    @staticmethod\n    cdef A make(int n=*)\n", "m.pxd")
    assert [each.name for each in file.outline.definitions] == ["A"]


def test_a_broken_file_names_its_line():
    with pytest.raises(UnreadableError, match="line 3"):
        _ = read("cdef int \\\n  a\nx = = 1\n").outline


@pytest.mark.parametrize(
    ("files", "name", "status"),
    [
        *[({}, n, "found") for n in ("total", "wrapped", "Colour", "Grid.width", "Grid.area")],
        *[({}, n, "missing") for n in ("totl", "pair", "count", "Grid.cells", "Grid.make")],
        ({"p/m.pyi": "def total(): ..."}, "totl", "missing"),
        ({"p/m.pxd": "cdef class Grid:\n    cdef public int depth\n"}, "Grid.depth", "found"),
        ({"p/m.pxd": "cdef class Grid:\n    cdef int depth\n"}, "Grid.depth", "missing"),
        ({"p/m.pyx": 'include "more.pxi"\n'}, "other", "unknown"),
        ({"p/m.pyx": "from numpy import *\n"}, "other", "unknown"),
    ],
)
def test_what_python_sees(sandbox, files, name, status):
    sandbox.write({"p/__init__.py": "", "p/m.pyx": SOURCE} | files)
    assert sandbox.engine().project.shared(Resolver).lookup(f"p.m.{name}").status == status


def test_docs_are_fixed(sandbox):
    text = 'cpdef int f(int length=8, int step=2):\n    """Go.\n\n    :param {}: How many.\n'
    text += '    :param step: The stride. Defaults to {}.\n    """\n    return length * step\n'
    sandbox.write({"m.pyx": text.format("lenght", 4)}).apply()
    assert sandbox.read("m.pyx") == text.format("length", 2)


@pytest.mark.parametrize("declared", ["pair", "height", "width):"])
def test_an_edit_of_a_name_whose_uses_are_not_followed_is_refused(declared):
    at = SOURCE.index(declared)
    with pytest.raises(UnreadableError, match="cannot be followed"):
        edited_bytes(read(SOURCE), [Edit("m.pyx", Span(at, at), "x")], docs_only=False)


def test_a_rename_follows_python_and_lists_c_types(sandbox):
    use = "from m import {0}\n\ncpdef f(OldQueue q):\n    return {0}()\n"
    sandbox.write({"m.py": "class OldQueue:\n    pass\n", "fast.pyx": use.format("OldQueue")})
    done = sandbox.run("rename", "OldQueue", "NewQueue", status=None)
    assert sandbox.read("fast.pyx") == use.format("NewQueue")
    assert b"fast.pyx:3" in done.stdout + done.stderr


def test_a_c_int_may_hold_a_flag(sandbox):
    doc = '    """Go.\n\n    :param bool copy: Whether to copy.\n    """\n    return copy\n'
    assert sandbox.write({"m.pyx": f"def f(int copy=True):\n{doc}"}).findings() == []


def test_a_refused_rename_does_not_send_the_user_to_apply(sandbox):
    sandbox.write({"c.pyx": "cdef int twice(int a):\n    return 2 * a\n"})
    told = sandbox.run("rename", "twice", "double", status=2).stderr
    assert b"was refused" in told
    assert b"docfix apply" not in told
