"""C, C++, CUDA and Python 2 are read without a build."""

import pytest

from docfix.core.model import Language
from docfix.project.file import File


def signatures(text, language=Language.CPP):
    file = File("m", language, text.encode())
    listed = [each for each in file.outline.definitions if each.parameters is not None]
    assert all(file.read(p.span) == p.name for each in listed for p in each.parameters)
    return [f"{d.qualified_name}({','.join(p.name for p in d.parameters)})" for d in listed]


CPP = {
    "export macro": ("LIB_API int f(int a);", ["f(a)"]),
    "macro as return type": ("LIB_API(int) f(int a);", ["f(a)"]),
    "calling convention": ("int LIB_CALL f(int a) LIB_NOEXCEPT;", ["f(a)"]),
    "exported class": ("class LIB_API A : public B { void f(int a); };", ["A.f(a)"]),
    "macro statement": ('struct A { void f(int a); DECLARE_INFO("a", A, b::C); };', ["A.f(a)"]),
    "run of macros": ("class A { IS_OBJECT HAS_INFO(B) public: void f(int a); };", ["A.f(a)"]),
    "macros before a constructor": (
        "struct A { WARN_PUSH\nWARN_OFF\nA(int a) : b(a), c(a & MASK) {} };",
        ["A.A(a)"],
    ),
    "macro with a body": ("TEST(suite, name) {}\nvoid f(int a);", ["f(a)"]),
    "class in capitals": ("struct PCA { PCA(int a); };\nPCA::PCA(int b) {}", ["PCA.PCA(a)", "PCA.PCA(b)"]),
    "empty default": ("void f(int a, Shape b = {});", ["f(a,b)"]),
    "member pointers": ("void f(void (T::*a)(int x), int T::*b);", ["f(a,b)"]),
    "returns a callback": ("int (*f(int a))(int x);", ["f(a)"]),
    "callback types": ("typedef void (*F)(int a);\nusing G = std::function<int(int b)>;", ["F(a)", "G(b)"]),
    "no parameters": ("int f(void);", ["f()"]),
    "branches": ("#if A\nvoid f(int a) {\n#else\nvoid f(long a) {\n#endif\n}\nvoid g(int b);", ["f(a)", "g(b)"]),
    "braces in text": ('void f(int a) { g("}", \'{\'); /* } */ }\nvoid h(int b);', ["f(a)", "h(b)"]),
    "not ASCII": ("// größe\nvoid f(int a);", ["f(a)"]),
    "kernel": (
        "__global__ void __launch_bounds__(64) k(float* __restrict__ a) {}\n"
        "void run(int n) { k<<<n, 64>>>(0); }",
        ["k(a)", "run(n)"],
    ),
    "device constructor": ("struct A { __host__ __device__ A(int a) : x(a) {} };", ["A.A(a)"]),
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), CPP.values(), ids=CPP)
def test_cpp(text, expected):
    assert signatures(text) == expected


def test_comments_go_to_their_own_declaration():
    text = "/// One.\nLIB_API void f();\nvoid g();\nint h;  ///< Two.\n// Plain.\nvoid i();\n"
    file = File("m", Language.CPP, text.encode())
    assert [(d.name, doc.read(doc.summary)) for d, doc in file.documented()] == [
        ("f", "One."),
        ("h", "Two."),
    ]


def test_a_wrapped_trailing_comment_stays_with_its_member():
    first = "///< the origin reaches the wanted point, and the direction makes an angle"
    text = f"enum E {{\n  one = 1,  {first}\n  /// with the axis.\n  two = 2\n}};"
    file = File("m", Language.CPP, text.encode())
    assert [(each.name, doc.text.split()[-1]) for each, doc in file.documented()] == [
        ("one", "axis.")
    ]


def test_python_2():
    text = (
        "def f(a, b=0L):\n    print >>log, `a`\n    try:\n        exec b\n"
        "    except E, error:\n        pass\ndef g((x, y)): pass\ndef h(*c): pass\n"
    )
    assert signatures(text, Language.PYTHON) == ["f(a,b)", "h(c)"]


def test_a_comment_that_is_indented_below_a_declaration_is_its_own():
    text = (
        "class A\n\t/// Class.\n{\n\t/// Zero.\n\n\tvoid z();\n"
        "\tvoid f();\n\t\t/// One.\n\n\tvoid g();\n\t\t/// Two.\n};\n"
        "void h();\n  /// Three.\nvoid i();\n"
    )
    file = File("m", Language.CPP, text.encode())
    found = {d.name: doc.read(doc.summary) for d, doc in file.documented()}
    assert found == {"z": "Zero.", "f": "One.", "g": "Two.", "i": "Three."}
