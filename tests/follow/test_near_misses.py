"""Changes that look like a rename, and words that look like the thing that was renamed."""

import pytest

from follow.changes import HOSE, assert_follows, change, outcomes

POT = """
import enum
from dataclasses import dataclass


class State(enum.Enum):
    WET = "wet"
    DRY = "dry"


@dataclass
class Pot:
    size: int
    made_at: str
"""


@pytest.mark.parametrize(
    "sentence",
    [
        "It is like a window's ``vent()``.",
        "On a flue, use ``vent()``.",
        "For a furnace, call its own ``fire_batch`` method.",
        "The ``fire_batch`` function of pyroceram differs.",
        "Run the ``fire_batch`` command.",
    ],
)
def test_what_the_words_give_to_something_else_stays(sandbox, sentence):
    page = f"See ``kiln.Kiln.«vent→air»`` and ``kiln.«fire_batch→bake»``.\n\n{sentence}\n"
    assert_follows(sandbox, page, {"fire_batch": "bake", "vent(": "air("})


def test_what_the_words_give_to_the_project_follows(sandbox):
    page = "See ``kiln.Kiln.«vent→air»``.\n\nThe kiln's ``«vent→air»()`` is slow.\n"
    assert_follows(sandbox, page, {"vent(": "air("})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(x, loud=False):\n    say(x, loud)", "(x, level='info'):\n    say(x, level)"),
        ("(x, loud=None):\n    say(x, loud=loud)", "(x, level=None):\n    say(x, level=level)"),
        ("(x, loud=None):\n    if loud: ring()", "(x, level=None):\n    if level: tilt()"),
    ],
)
def test_a_parameter_that_may_have_been_replaced_needs_review(sandbox, before, after):
    files = {"kiln/io.py": f"def show{before}\n", "a.rst": ">>> kiln.io.show(1, loud=True)\n"}
    change(sandbox, files | {"a.rst": ">>> import kiln.io\n" + files["a.rst"]}, {before: after})
    assert [grade for _, grade, _ in outcomes(sandbox)] == ["unsafe"]


def test_a_keyword_that_is_passed_on_to_a_function_that_was_renamed_alike(sandbox):
    code = "def show(x, loud=None):\n    say(x, loud=loud)\n\ndef say(x, loud):\n    print(loud)\n"
    page = ">>> import kiln.io\n>>> kiln.io.show(1, «loud→level»=True)\n"
    assert_follows(sandbox, page, {"loud": "level"}, files={"kiln/io.py": code})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Call `fire_batch` first.\n", "Use `bake` wherever you had `fire_batch`.\n"),
        (
            "```python\nfrom kiln import fire_batch\n```\n",
            "```python\n# 1.x\nfrom kiln import fire_batch\n# 2.x\nfrom kiln import bake\n```\n",
        ),
    ],
)
def test_a_note_for_those_who_upgrade_stays(sandbox, before, after):
    change(sandbox, {"a.md": before}, {"fire_batch": "bake"}, {"a.md": after})
    sandbox.apply(since="HEAD")
    assert sandbox.read("a.md") == after


def test_a_line_that_was_half_brought_up_to_date(sandbox):
    after = {"a.md": "Call `fire_batch` on a `Furnace`.\n"}
    swaps = {"fire_batch": "bake", "Kiln": "Furnace"}
    change(sandbox, {"a.md": "Call `fire_batch` on a `Kiln`.\n"}, swaps, after)
    sandbox.apply(since="HEAD")
    assert sandbox.read("a.md") == "Call `bake` on a `Furnace`.\n"


@pytest.mark.parametrize(
    "swaps",
    [
        {"garden {": "garden { inline namespace v2 {", "};\n}": "};\n}}"},
        {"garden {": "garden { namespace impl {", "};\n}": "};\n}\nusing impl::Hose;\n}"},
        {"class Hose": "template <class T> class Pipe", "};\n}": "};\nusing Hose = Pipe<int>;\n}"},
    ],
)
def test_a_cpp_name_that_is_still_offered_stays(sandbox, swaps):
    assert_follows(sandbox, "Use `garden::Hose`.\n", swaps, name="a.md", files={"hose.h": HOSE})


def test_a_path_that_a_module_may_hand_on_stays(sandbox):
    code = "def mix(parts):\n    return sorted(parts, key=len)[:3] + list(parts)\n"
    lazy = "def __getattr__(name):\n    return load(name)\n"
    after = {"kiln/glaze.py": lazy, "kiln/_impl.py": code}
    assert_follows(sandbox, ":func:`kiln.glaze.mix`\n", (), after, files={"kiln/glaze.py": code})


def test_the_article_follows(sandbox):
    assert_follows(sandbox, "«A→An» ``«Kiln→Oven»`` is hot.\n", {"Kiln": "Oven"})


def test_the_keyword_of_a_field(sandbox):
    page = ">>> from kiln.pot import Pot\n>>> Pot(size=1, «made_at→made»='noon')\n"
    assert_follows(sandbox, page, {"made_at": "made"}, files={"kiln/pot.py": POT})


@pytest.mark.parametrize(
    ("name", "swaps", "grade"),
    [
        ("State.DRY", {"DRY": "FIRED", "dry": "fired"}, "unsafe"),
        ("State.DRY", {'    DRY = "dry"\n': ""}, None),
        ("Pot.made_at", {"made_at": "thrown_on"}, "unsafe"),
    ],
)
def test_a_member_that_is_only_declared(sandbox, name, swaps, grade):
    change(sandbox, {"kiln/pot.py": POT, "a.md": f"See `kiln.pot.{name}`.\n"}, swaps)
    assert outcomes(sandbox) == [("mention", grade, True)]


def test_a_parameter_that_had_the_name_of_its_function(sandbox):
    code = 'def heat(heat):\n    """:param heat: How hot."""\n    return stoke(heat)\n'
    change(sandbox, {"kiln/io.py": code}, {"(heat)": "(value)"})
    sandbox.apply(since="HEAD", unsafe=True)
    assert ":param value: How hot." in sandbox.read("kiln/io.py")
    assert sandbox.run("check", "--since", "HEAD").returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "grade"),
    [
        ("timeout", "retries", "unsafe"),
        ("timeout", "timeout_ms", "unsafe"),
        ("port", "port_flags", "unsafe"),
        ("src_port", "dst_port", "unsafe"),
        ("num", "number", "safe"),
        ("maxWait", "max_wait", "safe"),
    ],
)
def test_a_parameter_of_a_declaration_has_only_its_name_to_go_by(sandbox, old, new, grade):
    code = f"/// \\param host Where.\n/// \\param {old} What.\nint dial(char* host, int {old});\n"
    change(sandbox, {"net.h": code}, {f"int {old}": f"int {new}"})
    assert [grade for _, grade, _ in outcomes(sandbox)] == [grade]


def test_a_parameter_that_only_initialises_a_member(sandbox):
    code = "struct Tap {\n  /// \\param turns How far.\n  Tap(int turns) : at(turns) {}\n};\n"
    change(sandbox, {"tap.h": code}, {"turns)": "notches)"})
    assert outcomes(sandbox) == [("param-name", "safe", True)]
