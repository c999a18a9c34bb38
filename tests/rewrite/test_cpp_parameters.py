import pytest

from docfix.api import rename_local, rename_parameter
from rewrite import marked
from rewrite.compiler import output_of


def work_out(sandbox, files, function="f", new="fresh"):
    project = sandbox.write(marked.before(files)).engine().project
    file = project.file(next(iter(files)))
    definition = next(d for d in file.outline.definitions if d.name == function and d.parameters)
    return rename_parameter(project, file, definition, "old", new)


PROJECTS = {
    "declarations": {
        "a.h": "/// \\param «old» Twice \\p «old».\nint f(int «old»);\nint f(double old);",
        "b.h": "int f(int);\nint f(int fresh);\nint f(int «other»);",
        "a.c": 'int f(int «old») { log("old"); /* old */ return «old»; }',
    },
    "not variables": {
        "a.c": """
            int f(struct old *«old», void (*visit)(int old)) {
              struct point p = {.old = «old»->old};
              goto old;
            old:
              return p.old-->«old»;
            }
        """
    },
    "a macro": {"a.h": "#define f(«old», b) ((«old») + older + b)"},
    "a callback type": {"a.h": "typedef void (*f)(int «old»);"},
    "an unrelated inner name": {
        "a.c": "void f(int «old») { g(«old»); { int fresh; g(a.fresh); } }"
    },
    "both branches": {"a.c": "int f(int «old») {\n#if A\n g(«old»);\n#else\n h(«old»);\n#endif\n}"},
    "a static namesake": {
        "a.c": "static int f(int «old») { return «old»; }",
        "b.c": "static int f(int old) { return old; }",
    },
}


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_proven_renames(sandbox, files):
    rename = work_out(sandbox, files)
    assert (rename.conflicts, rename.risks) == ((), ())
    assert marked.edited(files, rename.edits) == marked.after(files, "fresh")


def test_renamed_code_compiles_and_does_the_same(sandbox):
    files = {
        "box.h": """
            namespace limits { const int old = 7; }
            struct Box {
              explicit Box(int «old», int scale = 2);
              int old, parts[2] = {1, 2};
            };
        """,
        "box.cc": """
            #include "box.h"
            extern "C" int printf(const char*, ...);
            struct Area { Area(int n) : n(n) {} int n; };
            Box::Box(int «old», int scale) : old(«old» + limits::old) {
              Area plain(«old»), scaled(scale * «old»);
              for (int old : parts) this->old += old;
              { int old = 3; this->old += old; }
              auto add = [«old»](int more) { return «old» + more; };
              auto own = [](int old) { return old; };
              try { throw 1; } catch (int old) { this->old += old; }
              if («old» < 9 && scale > 1) printf("old %d", add(own(plain.n + scaled.n)) + Box::old);
            }
            int main() { Box box(5); }
        """,
    }
    rename = work_out(sandbox, files, "Box")
    assert marked.edited(files, rename.edits) == marked.after(files, "fresh")
    expected = output_of(sandbox)
    assert output_of(sandbox.write(marked.edited(files, rename.edits))) == expected != b""


@pytest.mark.parametrize(
    ("code", "new", "note"),
    [
        ("void f(int old, int b);", "b", "already taken"),
        ("void f(int old) { g(old); int b; }", "b", "already taken"),
        ("void f(int old) { for (int b;;) g(old); }", "b", "already taken"),
        ("void A::f(int old) { b = old; }", "b", "would hide"),
        ("void f(int old, Size b);", "Size", "would hide"),
        ("#define B 1\nvoid f(int old);", "B", "is a macro"),
        ("void f(int old);", "class", "keyword"),
    ],
)
def test_conflicts(sandbox, code, new, note):
    assert note in work_out(sandbox, {"a.h": code}, new=new).conflicts[0].note


def test_a_macro_that_reads_the_parameter_is_a_risk(sandbox):
    files = {"a.c": "void f(int old) { CHECK(); }", "check.h": "#define CHECK() assert(old)"}
    assert [risk.path for risk in work_out(sandbox, files).risks] == ["check.h"]


def test_the_nearest_local(sandbox):
    files = {"a.cc": 'void f() { { int old; } int «old» = get("key"); use(«old»); }'}
    file = sandbox.write(marked.before(files)).engine().project.file("a.cc")
    rename = rename_local(file, file.text.index("key"), "old", "fresh")
    assert marked.edited(files, rename.edits) == marked.after(files, "fresh")
