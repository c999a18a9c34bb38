import shutil
import subprocess

import pytest

from docfix.api import Safety

ALL = {"pyproject.toml": "[tool.docfix.name-drift]\nreport-harmless = true\n"}
ONLY = {"select": ("name-drift",)}
HEADER = """
#pragma once
namespace geo {
struct Box {
  /// \\param width How wide.
  /// \\param height How high.
  Box(int width, int height);
  /// \\param factor By how much.
  int Scale(int factor) const;
  int Scale(double ratio) const;
  /// Move it.
  void Move(int offset);
  int w, h;
};
}
"""


def write(sandbox, definition):
    return sandbox.write(ALL | {"box.h": HEADER, "box.cc": f'#include "box.h"\n{definition}\n'})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "int geo::Box::Scale(int h) const { return this->h * h; }",
            "int geo::Box::Scale(int factor) const { return this->h * factor; }",
        ),
        (
            "namespace geo {\nBox::Box(int w,\n int h) : w(w), h(h) {}\n}",
            "namespace geo {\nBox::Box(int width,\n int height) : w(width), h(height) {}\n}",
        ),
    ],
)
def test_the_definition_follows_and_still_compiles(sandbox, before, after):
    write(sandbox, before).commit().apply("box.cc", unsafe=True, **ONLY)
    assert sandbox.read("box.cc") == f'#include "box.h"\n{after}\n'
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    subprocess.run(["g++", "-fsyntax-only", "box.cc"], cwd=sandbox.root, check=True)


@pytest.mark.parametrize(
    "definition",
    [
        "int geo::Box::Scale(int factor) const { return factor; }",
        "int geo::Box::Scale(int) const { return 1; }",
        "int geo::Box::Scale(int unused) const { return 1; }",
        "int geo::Box::Scale(int raw) const { int factor = raw + 1; return factor; }",
        "int geo::Box::Scale(double r) const { return r; }",
        "void geo::Box::Move(int by) { w += by; }",
        "int geo::Other::Scale(int by) const { return by; }",
        "int Scale(int by) { return by; }",
    ],
)
def test_no_drift(sandbox, definition):
    assert write(sandbox, definition).findings(**ONLY) == []


@pytest.mark.parametrize("names", ["height width", "height_ width_", "boxHeight boxWidth"])
def test_exchanged_order_is_one_finding_with_no_fix(sandbox, names):
    definition = "geo::Box::Box(int {}, int {}) {{}}".format(*names.split())
    [finding] = write(sandbox, definition).findings()
    assert "likely a bug" in finding.message
    assert finding.fixes == ()


def test_a_declaration_that_strays_from_its_docs_is_left_to_param_name(sandbox):
    sandbox.write(
        {"a.h": "/// \\param count Many.\nvoid f(int cont);", "a.c": "void f(int count) {}"}
    )
    assert sandbox.findings(**ONLY) == []


def test_a_misspelt_declaration_gives_way(sandbox):
    header, source = "/// \\param lenght Long.\nvoid f(int lenght);", "void f(int length) {}"
    sandbox.write({"a.h": header, "a.c": source}).apply(unsafe=True, **ONLY)
    assert (sandbox.read("a.h"), sandbox.read("a.c")) == (header.replace("ht", "th"), source)


@pytest.mark.parametrize(
    ("declared", "definition"),
    [
        ("m", "void f(Pose matrix) {}"),
        ("vector1", "void f(Pose want) {}"),
        ("point", "void f(Pose pose) {}"),
        ("target", 'void f(Pose to) { fail("to is null"); }'),
        ("target", "void f(Pose to) { to_ = to; }"),
    ],
)
def test_a_definition_that_may_have_the_better_name_is_a_choice(sandbox, declared, definition):
    sandbox.write(
        ALL | {"a.h": f"/// \\param {declared} It.\nvoid f(Pose {declared});", "a.c": definition}
    )
    [finding] = sandbox.findings(**ONLY)
    assert [fix.safety for fix in finding.alternatives()] == [Safety.CHOICE] * 2


def pair(declared, defined, body=""):
    header = f"/// \\param {declared} It.\nvoid f(Pose {declared});"
    return {"a.h": header, "a.c": f"void f(Pose {defined}) {{{body}}}"}


@pytest.mark.parametrize(
    ("declared", "defined", "basis", "grade"),
    [
        ("wet_gain", "wetGain", "respelt", "unsafe"),
        ("num_steps", "num_step", "recut", "choice"),
        ("sub_mesh", "submesh", "recut", "choice"),
        ("label", "labels", "recut", "choice"),
        ("length", "lengthh", "misspelt", "unsafe"),
        ("index", "undex", "misspelt", "unsafe"),
        ("radius", "angle", "other-name", "choice"),
        ("angle", "radius", "other-name", "choice"),
        ("min_size", "max_size", "opposite", "choice"),
        ("cache", "no_cache", "opposite", "choice"),
        ("x", "y", "opposite", "choice"),
    ],
)
def test_what_misleads(sandbox, declared, defined, basis, grade):
    [finding] = sandbox.write(pair(declared, defined)).findings(**ONLY)
    assert (finding.grade, next(finding.alternatives()).basis) == (grade, basis)


@pytest.mark.parametrize(
    ("declared", "defined"),
    [
        ("callback", "cb"),
        ("buffer", "arena"),
        ("list", "lst"),
        ("corner", "xyz"),
        ("manager", "mgr"),
        ("limit", "limit_"),
        ("limit", "_limit"),
        ("opts", "given_opts"),
        ("size", "len"),
        ("out", "commit"),
        ("origin", "pose"),
        ("T", "t"),
    ],
)
def test_what_is_harmless_takes_a_setting(sandbox, declared, defined):
    assert sandbox.write(pair(declared, defined)).findings(**ONLY) == []
    [finding] = sandbox.write(ALL).findings(**ONLY)
    assert next(finding.alternatives()).basis == "harmless"


def test_a_place_left_to_check_makes_a_choice(sandbox):
    files = pair("wet_gain", "wetGain", "CHECK();") | {"m.h": "#define CHECK() use(wetGain)"}
    [finding] = sandbox.write(files).findings(**ONLY)
    fix = next(finding.alternatives())
    assert fix.safety is Safety.CHOICE
    assert [(doubt.name, doubt.path) for doubt in fix.doubts] == [("left-to-check", "m.h")]


def test_a_name_whose_style_another_parameter_shares_is_a_choice(sandbox):
    files = pair("wetGain", "wet_gain")
    files["a.c"] += "\nvoid g(int dry_gain, int roomSize, int wallCount) {}\n"
    [finding] = sandbox.write(files).findings(**ONLY)
    assert [doubt.name for doubt in next(finding.alternatives()).doubts] == ["style"]
    assert finding.grade is Safety.CHOICE


def test_a_file_that_respells_names_in_several_functions_has_its_own_style(sandbox):
    header = "".join(f"/// \\param wet_gain Level.\nint {f}(int wet_gain);\n" for f in "AB")
    one, two = (f"int {f}(int wetGain) {{ return wetGain; }}\n" for f in "AB")
    assert len(sandbox.write({"m.h": header, "m.cc": one}).findings(**ONLY)) == 1
    assert sandbox.write({"m.cc": one + two}).findings(**ONLY) == []
    assert len(sandbox.write(ALL).findings(**ONLY)) == 2
