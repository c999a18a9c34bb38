import pytest

from docfix.api import File, Language
from docfix.core.choices import Trust

ONLY = {"select": ("name-drift",)}
MODULE = r"""
NB_MODULE(_img, m) {
  // m.def("gone", &Gone, "x"_a);
  m.def("load", [](Path p, nb::kwargs extra) { return f(p, ")"); }, nb::arg("path"), "Read.");
  auto io = m.def_submodule("io");
  io.def("save", &Save, "to"_a, nb::pos_only(), nb::kw_only(), nb::arg("level").none() = 3);
  nb::class_<Image, Base<int>>(m, "Image", "A picture.")
      .def(nb::init<int, int>(), "width"_a, "height"_a = Size(1, 2))
      // Overloads.
      .def("blur", &Blur, "radius"_a, R"x(Say ")", twice.)x")
      .def("blur", &Blur2, "dx"_a, "dy"_a, "One.\n" "Two.")
      .def("crop", &Crop, "left"_a, MORE_ARGUMENTS);
  nb::class_<Pen> pen(m, "Pen");
  pen.def_rw("colour", &Pen::colour, "Its ink.");
  elsewhere.def("load", &Other, py::arg_v("quick", false, "no"));
}
"""


def test_bindings_are_definitions():
    file = File("a.cc", Language.CPP, MODULE.encode())
    found = [
        (
            each.qualified_name,
            each.parameters and [(p.name, p.kind, p.default) for p in each.parameters],
            each.doc and file.doc(each.doc).text.split(),
        )
        for each in file.outline.definitions
        if each.kind == "binding"
    ]
    plain = "ordinary"
    assert found == [
        ("load", [("path", plain, None), ("extra", "var_keyword", None)], ["Read."]),
        ("save", [("to", "positional_only", None), ("level", "keyword_only", "3")], None),
        ("Image", None, ["A", "picture."]),
        ("Image.__init__", [("width", plain, None), ("height", plain, "Size(1, 2)")], None),
        ("Image.blur", [("radius", plain, None)], ["Say", '")",', "twice."]),
        ("Image.blur", [("dx", plain, None), ("dy", plain, None)], ["One.", "Two."]),
        ("Image.crop", None, None),
        ("Pen", None, None),
        ("Pen.colour", None, ["Its", "ink."]),
        ("elsewhere.load", [("quick", plain, "false")], None),
    ]


@pytest.mark.parametrize(
    ("stub", "stray", "meant"),
    [
        ("def load(file, **extra): ...", "file", "path"),
        ("class Image:\n    def __init__(self, width, hight=1): ...", "hight", "height"),
        (
            "class Image:\n    def blur(self, radius): ...\n    def blur(self, dx, down): ...",
            "down",
            "dy",
        ),
    ],
)
def test_the_stub_follows_the_binding(sandbox, stub, stray, meant):
    sandbox.write({"a.cc": MODULE, "_img.pyi": stub}).apply(unsafe=True, **ONLY)
    assert sandbox.read("_img.pyi") == stub.replace(stray, meant)


def test_the_binding_follows_a_trusted_stub(sandbox):
    sandbox.write({"a.cc": MODULE, "_img.pyi": "def load(file): ..."})
    sandbox.apply(unsafe=True, trust=Trust.DOCS, **ONLY)
    assert sandbox.read("a.cc") == MODULE[1:].replace('"path"', '"file"')


@pytest.mark.parametrize(
    "files",
    [
        {"_img.pyi": "def load(path): ..."},
        {"_img.pyi": "def load(file, /): ..."},
        {"_img.pyi": "def load(arg0): ..."},
        {"a.cc": MODULE.replace('"path"', '"from"'), "_img.pyi": "def load(from_): ..."},
        {"_img.pyi": "def save(target, *, level): ..."},
        {"_img.pyi": "@overload\ndef load(path): ...\ndef load(anything): ..."},
        {"_img.pyi": "def blur(size): ..."},
        {"_img.pyi": "class Image:\n    def crop(self, x): ..."},
        {"other.pyi": "def load(file): ...", "other.py": "def load(file): ..."},
    ],
)
def test_no_drift(sandbox, files):
    assert sandbox.write({"a.cc": MODULE} | files).findings(**ONLY) == []


def test_a_stale_docstring_is_one_finding(sandbox):
    binding = 'm.def("f", &F, "count"_a, "Do.\\n\\n"\n  "Args:\\n"\n  "    cuont: Many.\\n");'
    sandbox.write(
        {"a.cc": f"PYBIND11_MODULE(a, m) {{\n{binding}\n}}", "a.pyi": "def f(count): ..."}
    )
    assert [finding.rule for finding in sandbox.findings()] == ["param-name"]
