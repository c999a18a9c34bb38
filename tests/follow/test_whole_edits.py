"""A followed name takes along what depends on it, or the fix is not safe."""

import pytest

from follow.changes import CORE, HOSE, assert_follows, change, outcomes

BAKE = {"fire_batch": "bake"}


def test_links_follow_the_anchor_of_a_title(sandbox):
    page = "[Up](#«fire_batch→bake») [No](#fire_batch-notes)\n\n## «fire_batch→bake»\n\n## Notes\n"
    files = {"README.md": "[A](api.md#fire_batch) [B](b.md#fire_batch)\n", "b.md": "# B\n"}
    assert_follows(sandbox, page, BAKE, name="api.md", files=files)
    assert sandbox.read("README.md") == "[A](api.md#bake) [B](b.md#fire_batch)\n"


def test_the_section_of_a_signature_follows_its_parameter(sandbox):
    page = """
        [Up](#fire_batchpots-«hold→soak»10)

        ## `fire_batch(pots, «hold→soak»=10)`

        ### Parameters

        - `«hold→soak»`: minutes.

        ## Other

        - `hold`: another thing.
        """
    assert_follows(sandbox, page, {"hold": "soak"}, name="api.md")


def test_the_output_of_a_doctest_follows_its_class(sandbox):
    page = ">>> from kiln import «Kiln→Oven»\n>>> «Kiln→Oven»(2)\n«Kiln→Oven»(shelves=2)\n"
    assert_follows(sandbox, page, {"Kiln": "Oven"})


def test_a_package_is_followed_wherever_an_example_uses_it(sandbox):
    page = ">>> import «kiln→clay»\n>>> help(«kiln→clay»), «kiln→clay».__file__\n"
    moved = {"clay/__init__.py": "from .core import Kiln, fire_batch\n", "clay/core.py": CORE}
    assert_follows(sandbox, page, after=moved | {"kiln/__init__.py": None, "kiln/core.py": None})


def test_a_constructor_follows_its_class(sandbox):
    page = "``«Hose→Pipe»::«Hose→Pipe»(int)`` makes one.\n"
    assert_follows(sandbox, page, {"Hose": "Pipe"}, files={"hose.h": HOSE})


@pytest.mark.parametrize(
    ("head", "grade"),
    [
        ("def bake(pots, hold=10, ramp=1)", "safe"),
        ("async def bake(pots, hold=10)", "unsafe"),
        ("def bake(hold, pots=10)", "unsafe"),
        ("def bake(pots, hold, ramp)", "unsafe"),
    ],
)
def test_a_call_that_needs_more_than_the_new_name(sandbox, head, grade):
    page = {"guide.rst": ">>> import kiln\n>>> kiln.fire_batch([])\n"}
    change(sandbox, page, {"def fire_batch(pots, hold=10)": head} | BAKE)
    assert outcomes(sandbox) == [("example", grade, True)]


@pytest.mark.parametrize(("module", "grade"), [("kiln.core", "unsafe"), ("kiln", "safe")])
def test_a_move_out_of_the_module_that_an_example_imports(sandbox, module, grade):
    kept, _, moved = CORE.partition("def fire_batch")
    page = {"guide.rst": f">>> import {module}\n>>> kiln.core.fire_batch([])\n"}
    after = {"kiln/core.py": kept, "kiln/firing.py": f"def fire_batch{moved}"}
    change(sandbox, page | {"kiln/__init__.py": ""}, after=after)
    assert [each for _, each, _ in outcomes(sandbox)] == [grade]


@pytest.mark.parametrize(("title", "count"), [("Upgrading from 1.x", 0), ("Firing", 1)])
def test_notes_on_an_upgrade_keep_the_old_name(sandbox, title, count):
    change(sandbox, {"README.md": f"## {title}\n\n- `kiln.fire_batch`: see below\n"}, BAKE)
    assert len(outcomes(sandbox)) == count


@pytest.mark.parametrize(("value", "count"), [('environ["KILN_HOST"]', 0), ('"local"', 1)])
def test_a_deleted_constant_may_live_on_as_a_setting(sandbox, value, count):
    files = {"kiln/hosts.py": f"KILN_HOST = {value}\n", "README.md": "Set `KILN_HOST` first.\n"}
    change(sandbox, files, after={"kiln/hosts.py": ""})
    assert len(outcomes(sandbox)) == count


@pytest.mark.parametrize(("new", "grade"), [("INTRO.md", None), ("INTRO.rst", "safe")])
def test_an_included_page_must_keep_its_markup(sandbox, new, grade):
    text = "".join(f"Line {number} of the page.\n" for number in range(9))
    files = {"README.rst": text, "docs/index.rst": ".. include:: ../README.rst\n"}
    change(sandbox, files, after={"README.rst": None, new: text})
    assert outcomes(sandbox) == [("path", grade, True)]
