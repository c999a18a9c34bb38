"""C and C++ renames by name: what is proven, what is a place to check, and what is refused."""

import pytest

from docfix.rewrite.by_name.query import read_query
from docfix.rewrite.by_name.request import candidates, work_out
from rewrite import marked


def outcome(sandbox, code, old, new="fresh"):
    files = code if isinstance(code, dict) else {"a.cc": code}
    project = sandbox.write(marked.before(files)).engine().project
    query = read_query(old)
    (candidate,) = candidates(project, query)
    return files, work_out(project, candidate, query.name, new)


TWO = "struct P { int «n»; P* next(); }; struct Q { int n; P p; };\n"
PROVEN = {
    "block scopes": ("P::n", TWO + "int f(Q p) { { P p; p.«n»++; } return p.n; }"),
    "chains": ("P::n", TWO + "int f(Q* q) { return q->p.next()->«n» + (*q).n + q[1].p.«n»; }"),
    "auto": ("P::n", TWO + "int f(Q q) { auto& a = q.p; auto* b = new Q; return a.«n» + b->n; }"),
    "casts": ("P::n", TWO + "int f(void* v) { return ((P*)v)->«n» + static_cast<Q*>(v)->n; }"),
    "containers": (
        "P::n",
        TWO + "void f(std::vector<P> v, std::map<int, Q> m, std::unique_ptr<P> u) {\n"
        "  for (auto& e : v) e.«n» = m[0].n + u->«n» + v.back().«n» + u.get()->«n»; }",
    ),
    "aliases": (
        "P::n",
        TWO + "using A = P; typedef Q* H; int f(A a, H h) { return a.«n» + h->n; }",
    ),
    "a library's member": (
        "P::count",
        "struct P { int «count»; }; int f(std::set<P> s, P p) { return s.count(p) + p.«count»; }",
    ),
    "designators": (
        "P::n",
        TWO + "Q q = {.n = 1, .p = {.«n» = 2}}; P all[] = {{.«n» = 1}}; void g(Q) {}\n"
        "P f() { g({.n = 1}); P{.«n» = 1}; Q r{.p.«n» = 3}; return {.«n» = 2}; }",
    ),
    "offsetof": ("P::n", TWO + "int f() { return offsetof(P, «n») + offsetof(Q, n); }"),
    "pointers to members": ("P::n", TWO + "int f() { auto m = &P::«n»; auto o = &Q::n; }"),
    "an anonymous struct": (
        "width",
        {"a.c": "typedef struct { int «width»; } Box;\nint f(Box* b) { return b->«width»; }"},
    ),
    "one of two anonymous structs": (
        "Pt::n",
        {
            "a.c": "typedef struct { int «n»; } Pt; typedef struct { int n; } Box; int n;\n"
            "int f(Pt p, Box* b) { return p.«n» + b->n + n; }"
        },
    ),
    "a global beside an anonymous struct": (
        "::n",
        {"a.c": "typedef struct { int n; } P; int «n»;"},
    ),
    "a tagged struct by its alias": (
        "Pt::n",
        {"a.c": "typedef struct pt { int «n»; } Pt; int f(Pt p) { return p.«n»; }"},
    ),
    "an anonymous member": (
        "S::low",
        "struct S { struct { int «low»; } range; }; int f(S s) { return s.range.«low»; }",
    ),
    "an override through an alias": (
        "B::area",
        "struct B { virtual int «area»(); }; typedef B A; template <class T> using C = A;\n"
        "struct D : C<int> { int «area»(); }; struct E { int area(); };",
    ),
    "a class after an arrow or a dot": (
        "Base",
        "struct «Base» { void f(); }; struct D : «Base» {};\n"
        "auto g(D d) -> «Base» { d.«Base»::f(); return d; }",
    ),
    "a class and a member alike": ("::Kind", "struct «Kind» {}; struct S { «Kind» Kind; };"),
    "an inherited enumerator": (
        "RED",
        "struct B { enum E { «RED» }; }; struct D : B {}; int f(D d) { return d.«RED» + D::«RED»; }",
    ),
    "a friend": ("A::run", "struct A { void «run»(); }; struct B { friend void A::«run»(); };"),
    "a macro's body and parameter": (
        "tick",
        "int «tick»() { return 1; }\n#define T «tick»()\n#define U(tick) tick\n",
    ),
    "a tag": ("::stamp", {"a.c": "int «stamp»(struct stamp* s) { return 0; }"}),
    "argument comments": (
        "W::run(wet)",
        "struct W { void run(int, bool «wet»); }; struct V { void run(int, bool wet); };\n"
        "void f(W w, V v) { w.run(1, /*«wet»=*/true); v.run(1, /*wet=*/true); }",
    ),
    "a constructor's argument comments": (
        "W(wet)",
        "struct W { W(bool «wet»); }; void f() { W w(/* «wet» = */ true); g(/*wet=*/1); }",
    ),
    "after a comment": (
        "f(old)",
        "int f(int «old») { // It ends.\n «old»++; // A struct\n «old»++; /* a:: */ «old»++; }",
    ),
    "a function's handler": (
        "f(old)",
        "int f(int «old») try { return g(«old»); } catch (...) { return «old»; }",
    ),
}


@pytest.mark.parametrize(("old", "code"), PROVEN.values(), ids=PROVEN)
def test_proven(sandbox, old, code):
    files, rename = outcome(sandbox, code, old)
    assert (rename.conflicts, rename.risks) == ((), ())
    assert marked.edited(files, rename.edits) == marked.after(files, "fresh")


VIRTUAL = "struct B { virtual int area(); };\n"
FIELD = "struct P { int n; }; struct Q { int n; };\n"
PLACES = {
    "an unseen base": ("E::code", "struct E : lib::Error { int code(); };", "`lib::Error`"),
    "a namesake of a library's base": (
        "E::what",
        "struct exception {}; struct E : std::exception { int what(); };",
        "cannot be seen",
    ),
    "a mixin": (
        "B::area",
        VIRTUAL + "template <class T> struct M : T { int area(); };",
        "override",
    ),
    "a base from a macro": (
        "B::area",
        VIRTUAL + "#define UP B\nstruct D : UP { int area(); };",
        "override",
    ),
    "a base in another branch": (
        "B::area",
        VIRTUAL + "#if X\nstruct D {\n#else\nstruct D : B {\n#endif\nint area(); };",
        "override",
    ),
    "a local class": (
        "B::area",
        VIRTUAL + "void f() { struct L : B { int area(); }; }",
        "not proven",
    ),
    "a method from a macro": (
        "B::area",
        VIRTUAL
        + "#define AREA int area() { return 2; }\nstruct D : B { AREA }; struct E { int area; };",
        "not proven",
    ),
    "a definition through an alias": (
        "B::area",
        VIRTUAL + "using A = B; int A::area() { return 1; }",
        "other half",
    ),
    "a template's receiver": (
        "P::n",
        FIELD + "template <class Q> int f(Q q) { return q.n; }",
        "not",
    ),
    "a template's qualifier": (
        "P::n",
        FIELD + "template <class Q> int f() { return Q::n; }",
        "not",
    ),
    "a local alias": ("P::n", FIELD + "int f() { using Q = P; Q q; return q.n; }", "not proven"),
    "a capture": ("P::n", FIELD + "void f(P p, Q q) { [q = p] { return q.n; }; }", "not proven"),
    "an overloaded arrow": (
        "P::n",
        FIELD + "struct H { int n; P* operator->(); }; int f(H h) { return h->n; }",
        "not proven",
    ),
    "types by branch": (
        "P::n",
        FIELD + "#if X\ntypedef P T;\n#else\ntypedef Q T;\n#endif\nint f(T t) { return t.n; }",
        "not proven",
    ),
    "locals by branch": (
        "P::n",
        FIELD + "int f() {\n#if X\nP v;\n#else\nQ v;\n#endif\nreturn v.n; }",
        "not proven",
    ),
    "a block's extern": ("::hits", "int hits; int f() { extern int hits; return hits; }", "not"),
    "an anonymous subclass": ("B::area", VIRTUAL + "struct : B { int area(); } one;", "override"),
    "a computed base": ("B::area", VIRTUAL + "struct D : decltype(b) { int area(); };", "left"),
    "a chosen base": (
        "B::area",
        VIRTUAL + "struct D : std::conditional_t<true, B, int> { int area(); };",
        "override",
    ),
    "a receiver from a macro": (
        "P::n",
        FIELD + "Q v;\n#define MAKE P v\nint f() { MAKE; return v.n; }",
        "not proven",
    ),
    "a receiver from a macro's argument": (
        "P::n",
        FIELD + "Q v;\n#define EACH(e) for (P e : all)\nint f() { EACH(v) return v.n; }",
        "not proven",
    ),
    "a dependent base": (
        "::val",
        "int val() { return 1; } template <class T> struct B { int val(); };\n"
        "template <class T> struct D : B<T> { int g() { return val(); } };",
        "out of sight",
    ),
    "a later declaration": (
        "::val",
        "int val() { return 1; } namespace n { int g() { return val(); } int val() { return 2; } }",
        "out of sight",
    ),
    "a deduction guide": ("Box", "template <class T> struct Box {}; Box(int) -> Box<int>;", "not"),
    "a local class's member": (
        "f(n)",
        "int f(int n) { struct L { int g() { return n; } int n; }; return n; }",
        "local class",
    ),
    "a protocol": ("S::push_back", "struct S { void push_back(int); };", "without spelling"),
    "a trait": ("S::value_type", "struct S { using value_type = int; };", "without spelling"),
    "a specialisation": (
        "make",
        "template <> struct lib::Maker<int> { static int make(); };",
        "specialisation",
    ),
    "lookup by argument": (
        "b::show",
        "namespace b { struct T {}; void show(T) {} }\n"
        "namespace a { void show(int) {} void f() { show(b::T()); } }",
        "another namespace",
    ),
    "a library's overload": ("scale", "int scale(V v) { return scale(v.x, 2); }", "fit no"),
    "no definition": ("crc", 'extern "C" int crc(int);', "not defined"),
    "a pasted name": (
        "get_size",
        "#define GET(x) get_##x()\nint get_size() { return 1; } int n = GET(size);",
        "put `get_size` together",
    ),
    "a name pasted in steps": (
        "on_open",
        "#define CAT(a, b) a##b\n#define ON(e) CAT(on_, e)\n#define ALL(X) X(open)\n"
        "void on_open() {} auto h = ALL(ON);",
        "together",
    ),
    "an argument that is pasted": (
        "S::age",
        "#define GETTER(f) int get_##f() { return f; }\nstruct S { int age; GETTER(age) };",
        "pastes",
    ),
    "an enumerator as a string": (
        "RED",
        "#define S(x) #x\n#define T(...) S(__VA_ARGS__)\nenum { RED }; auto s = T(RED);",
        "string",
    ),
    "an unseen macro": ("S::age", "struct S { int age; TO_JSON(S, age) };", "`TO_JSON`"),
    "its own name": ("hello", "void hello() { puts(__func__); }", "own name"),
    "its own name, by a callee's default": (
        "hello",
        "void note(std::source_location at = std::source_location::current());\n"
        "void hello() { note(); }",
        "own name",
    ),
    "a macro for a library": ("FAST", "#define FAST\n#include <lib.h>\n", "may read"),
    "a macro in one branch": (
        "::trace",
        "#if X\n#define trace()\n#else\nnamespace n { void trace() {} }\n#endif\nvoid f() { trace(); }",
        "share the name",
    ),
    "a class's included members": (
        "S::age",
        {"a.cc": 'struct S { int age;\n#include "more.h"\n};', "more.h": "int f() { return age; }"},
        "includes",
    ),
    "a parameter as a member": (
        "f(n)",
        "#define OF(o, m) o.m\nint f(int n) { return OF(p, n); }",
        "member",
    ),
    "a pasted parameter": (
        "f(arg1)",
        "#define ARG(i) arg##i\nint f(int arg1) { return ARG(1); }",
        "together",
    ),
    "a parameter in a small macro": (
        "f(n)",
        {"a.c": "int f(int n) { return twice(); }", "m.inc": "#define twice() (2 * n)"},
        "by name",
    ),
    "a parameter hidden in one branch": (
        "f(n)",
        "int f(int n) { {\n#if X\nint n = 1;\n#endif\nreturn n; } }",
        "one branch",
    ),
    "heads with their braces": (
        "f(n)",
        "#if X\nint f(long n) {\n#else\nint f(int n) {\n#endif\nreturn n; }",
        "another branch",
    ),
    "assembly": ("f(n)", 'void f(int n) { asm("inc %[n]" : [n] "+r"(n)); }', "compiler may read"),
}


@pytest.mark.parametrize(("old", "code", "note"), PLACES.values(), ids=PLACES)
def test_places_to_check(sandbox, old, code, note):
    _, rename = outcome(sandbox, code, old)
    assert rename.conflicts == ()
    assert note in " ".join(risk.note for risk in rename.risks)


REFUSED = {
    "a macro of the library": ("f(n)", "errno", "int f(int n) { return n; }"),
    "a macro in a header": (
        "f(n)",
        "m",
        {"a.c": "int f(int n) { return n; }", "m.h": "#define m 1"},
    ),
    "what a macro uses": ("f(n)", "m", "#define A m\n#define B A\nint f(int n) { return B + n; }"),
    "a macro's local": ("f(n)", "t", "#define UP(a) { int t = a; }\nvoid f(int n) { UP(n); }"),
    "what a macro uses, by a member": (
        "S::n",
        "m",
        "#define M m\nstruct S { int n; int f() { return M; } };",
    ),
    "a local where a macro is expanded": (
        "::n",
        "m",
        "int n;\n#define N n\nint f(int m) { return N; }",
    ),
    "a macro's parameter": ("::n", "m", "int n;\n#define ADD(m) (m + n)\n"),
    "a member, by a macro": ("N", "m", "#define N 1\nint f(S s) { return s.m + N; }"),
    "a subclass's member": (
        "B::a",
        "b",
        "struct B { virtual int a(); }; struct D : B { int b(); };",
    ),
    "another base's member": (
        "A::a",
        "b",
        "struct A { int a; }; struct B { int b; }; struct D : A, B {}; int f(D d) { return d.b; }",
    ),
    "an unseen base's member": (
        "S::n",
        "length",
        "struct S : std::string { int n; }; int f(S s) { return s.length(); }",
    ),
    "the C library's": ("tell", "puts", "void tell() {}"),
    "one found by argument": (
        "a::f",
        "g",
        "namespace b { struct T {}; void g(T) {} } namespace a { void f(b::T t) { f(t); } }",
    ),
}


@pytest.mark.parametrize(("old", "new", "code"), REFUSED.values(), ids=REFUSED)
def test_refused(sandbox, old, new, code):
    _, rename = outcome(sandbox, code, old, new)
    assert rename.conflicts and not rename.edits


def test_the_fields_of_anonymous_structs_are_listed_apart(sandbox):
    code = "typedef struct { int n; } Pt; typedef struct { int n; } Box;"
    project = sandbox.write({"a.c": code}).engine().project
    assert [each.spelling for each in candidates(project, read_query("n"))] == ["Pt::n", "Box::n"]
