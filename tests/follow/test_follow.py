"""What `--since` does to the docs that a change left behind."""

import re
import textwrap
from pathlib import Path

import pytest

from docfix.engine.baseline import FILE_NAME
from docfix.follow.report import GRADES
from follow.changes import CORE, HOSE, assert_follows, change, outcomes


def test_several_renames_at_once_in_every_kind_of_reference(sandbox):
    page = """
        .. module:: kiln

        «Kiln→Furnace»
        «====→=======»

        .. class:: «Kiln→Furnace»(shelves=3)

           .. method:: «vent→air»(minutes)

           .. attribute:: «shelf_count→tiers»

        .. autosummary::

           «fire_batch→bake»
           «Kiln.vent→Furnace.air»

        See :meth:`~«kiln.Kiln.vent→kiln.Furnace.air»`.

        Stay below ``«MAX_HEAT→PEAK»``. Open the vent, and call «fire_batch→bake» later::

            from kiln import «Kiln→Furnace», «fire_batch→bake» as fire
            import subprocess

            oven = «Kiln→Furnace»()
            oven.«vent→air»(fire([]))
            subprocess.Popen().vent()
        """
    swaps = {"Kiln": "Furnace", "vent(": "air(", "fire_batch": "bake", "shelf_count": "tiers"}
    assert_follows(sandbox, page, swaps | {"MAX_HEAT": "PEAK"})


def test_a_body_that_was_edited_a_little(sandbox):
    swaps = {"fire_batch": "bake", "sorted(pots)": "sorted(set(pots))"}
    assert_follows(sandbox, "Use ``«fire_batch→bake»``.\n", swaps)


@pytest.mark.parametrize(
    "alias",
    [
        "fire_batch = bake\n",
        'def fire_batch(*a):\n    warn("Use bake", DeprecationWarning)\n    return bake(*a)\n',
    ],
)
def test_an_alias_that_was_left_behind(sandbox, alias):
    after = {"kiln/core.py": CORE.replace("fire_batch", "bake") + alias}
    page = ":func:`kiln.core.«fire_batch→bake»`\n\n``fire_batch`` is deprecated.\n"
    assert_follows(sandbox, page, after=after)


@pytest.mark.parametrize("inner", ["_fire", "fire_all"])
def test_a_body_that_was_only_extracted_is_no_rename(sandbox, inner):
    wrapper = f"def fire_batch(pots, hold=10):\n    return {inner}(pots, hold)\n"
    after = {"kiln/core.py": CORE.replace("fire_batch", inner) + wrapper}
    change(sandbox, {"a.rst": ":func:`kiln.fire_batch`\n"}, after=after)
    assert outcomes(sandbox) == []


def test_a_move_is_followed_only_where_the_old_path_is_gone(sandbox):
    rest, _, function = CORE.partition("def fire_batch")
    after = {
        "kiln/core.py": rest,
        "kiln/firing.py": f"def fire_batch{function}",
        "kiln/__init__.py": "from .core import Kiln\nfrom .firing import fire_batch\n",
    }
    page = """
        :func:`kiln.fire_batch` is :func:`kiln.«core→firing».fire_batch`, or ``fire_batch``.

        >>> from kiln.«core→firing» import fire_batch
        >>> from kiln.core import Kiln, fire_batch
        """
    assert_follows(sandbox, page, after=after)
    assert outcomes(sandbox) == [("example", None, True)]


def test_a_package_that_moved(sandbox):
    files = {"kiln/old/__init__.py": "", "kiln/old/cones.py": "def melt(cone):\n    return cone\n"}
    after = dict.fromkeys(files) | {n.replace("old", "new"): text for n, text in files.items()}
    page = """
        .. module:: kiln.«old→new»

        .. autofunction:: cones.melt

        Set it to ``"kiln.«old→new».cones:melt"``, as the old way was.

        >>> from kiln import «old→new»
        >>> «old→new».cones.melt(1)
        """
    assert_follows(sandbox, page, after=after, files=files)


def test_a_package_that_still_imports_the_old_name_needs_review(sandbox):
    after = {"kiln/core.py": CORE.replace("fire_batch", "bake")}
    change(sandbox, {"a.rst": ":func:`kiln.fire_batch`\n"}, after=after)
    (finding,) = sandbox.findings(since="HEAD")
    (fix,) = finding.fixes
    assert (fix.edits[0].text, fix.doubts[0].name) == ("kiln.bake", "not-exported")


def test_an_alias_in_the_package(sandbox):
    after = {"kiln/__init__.py": "from .core import Kiln, bake\n\nfire_batch = warning(bake)\n"}
    assert_follows(sandbox, ":func:`kiln.«fire_batch→bake»`\n", {"fire_batch": "bake"}, after)


@pytest.mark.parametrize("is_moved", [True, False])
def test_the_page_of_a_module_goes_only_where_the_module_goes(sandbox, is_moved):
    page = (
        ".. contents::\n   :local:\n\n.. automodule:: kiln.{}\n   :members:\n   :undoc-members:\n"
    )
    code = "def melt(cone):\n    return cone\n"
    files = {"kiln/cones.py": code, "kiln.cones.rst": page.format("cones")}
    after = dict.fromkeys(files) | {"kiln.heat.rst": page.format("heat")}
    after["kiln/heat.py"] = code if is_moved else "LIMIT = 5\n"
    toctree = ".. toctree::\n\n   kiln." + ("«cones→heat»\n" if is_moved else "cones\n")
    assert_follows(sandbox, toctree, after=after, files=files | {"conf.py": "project = 'k'\n"})


def test_a_method_of_an_unknown_object_may_be_another_librarys(sandbox):
    files = {"kiln/log.py": "class Log:\n    def to_dict(self):\n        return dict(a=self.a)\n"}
    page = ">>> frame.to_dict()\n>>> firing_log.«to_dict→fields»()\n"
    assert_follows(sandbox, page, {"to_dict": "fields"}, files=files)


def test_a_method_that_an_example_defines_follows_only_its_base(sandbox):
    page = """
        ::

            from kiln import Kiln

            class Mine(Kiln):
                def «vent→air»(self, minutes): ...

            class Other(dict):
                def vent(self, minutes): ...
        """
    assert_follows(sandbox, page, {"vent(": "air("})


def test_a_stand_in_for_a_failed_import_is_not_the_library(sandbox):
    code = "try:\n    import glaze_lib\nexcept ImportError:\n    glaze_lib = None\n"
    change(sandbox, {"kiln/io.py": code, "a.md": "`glaze_lib`\n"}, after={"kiln/io.py": ""})
    assert not any(certain for _, _, certain in outcomes(sandbox))


def test_a_name_that_means_something_else_too_stays(sandbox):
    other = {"kiln2/jobs.py": "class Job:\n    def fire_batch(self): ...\n"}
    page = "``fire_batch``\n\n:func:`kiln.«fire_batch→bake»`\n"
    assert_follows(sandbox, page, {"fire_batch": "bake"}, files=other)


def test_an_included_script_keeps_its_own_definition(sandbox):
    page = ".. literalinclude:: examples/a.py\n   :pyobject: fire_batch\n"
    script = {"examples/a.py": "def fire_batch(): ...\n"}
    assert_follows(sandbox, page, {"fire_batch": "bake"}, files=script)


def test_a_stale_script_hides_nothing(sandbox):
    script = {"examples/demo.py": "from kiln import fire_batch\n\nfire_batch([])\n"}
    assert_follows(sandbox, "``«fire_batch→bake»``\n", {"fire_batch": "bake"}, files=script)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("docs/blog/first.md", "`kiln.fire_batch`\n"),
        ("a.md", "`fire_batch` was renamed in 2.0.\n"),
        ("a.md", "See https://example.org/fire_batch and fire_batch.py.\n"),
        ("a.md", "```python\ndef fire_batch(): ...\nfire_batch()\n```\n\n`fire_batch`\n"),
        ("a.md", "```sh\nfire_batch --now\n```\n"),
        ("keps/kep-012.md", "`kiln.fire_batch`\n"),
        ("a.rst", ":func:`glaze.tools.fire_batch`\n"),
        ("a.rst", ".. _fire_batch:\n\n:ref:`fire_batch`\n"),
        ("a.rst", ".. _fire_batch:\n\nSee `fire_batch`_.\n"),
        ("a.md", "[It][fire_batch], [`fire_batch`]\n\n[fire_batch]: a.md\n[`fire_batch`]: a.md\n"),
        ("a.rst", ".. code-block:: python\n   :name: fire_batch\n\n   x = 1\n"),
        ("a.rst", ".. module:: kiln\n\n.. code-block:: ini\n\n   fire_batch = 1\n"),
        ("a.rst", ".. module:: kiln\n\nRun ``make fire_batch``.\n"),
        ("a.md", "```\nfire_batch: true\n$ kiln fire_batch\n```\n"),
        ("a.md", "```python\nrun({'fire_batch': 1})\n```\n"),
        ("a.md", "Set `fire_batch=True` in `fire_batch.json`, or run `fire_batch.sh`.\n"),
        ("a.md", "Write to me@kiln.fire_batch today.\n"),
    ],
)
def test_what_does_not_mean_the_thing_stays(sandbox, name, text):
    change(sandbox, {name: text}, {"fire_batch": "bake"})
    sandbox.apply(since="HEAD")
    assert sandbox.read(name) == text


@pytest.mark.parametrize(
    "page",
    [
        ".. literalinclude:: kiln/core.py\n   :pyobject: «fire_batch→bake»\n",
        "``«fire_batch→bake»``\n\n.. code-block:: ini\n\n   fire_batch = 1\n",
        ">>> oven.run(«fire_batch→bake»)  # Then «fire_batch→bake» runs.\n",
        ">>> import kiln\n>>> kiln.Kiln().«vent→air»(1)[0].vent(2)\n",
        "``kiln.Kiln.«vent→air»`` is like ``window.vent``.\n",
    ],
)
def test_only_the_name_follows_and_not_its_neighbours(sandbox, page):
    assert_follows(sandbox, page, {"fire_batch": "bake", "vent(": "air("})


def test_a_new_name_that_the_example_has_taken_needs_review(sandbox):
    page = ">>> from kiln import fire_batch\n>>> fired = fire_batch([])\n>>> fire_batch([])\n"
    change(sandbox, {"a.rst": page}, {"fire_batch": "fired"})
    assert {grade for _, grade, _ in outcomes(sandbox)} == {"unsafe"}


@pytest.mark.parametrize(
    ("swaps", "page"),
    [
        ({"hold=10": "hold_ms=10_000", "hold,": "hold_ms,"}, ">>> kiln.fire_batch([], hold=2)\n"),
        ({"    def vent(": "    @property\n    def air("}, ">>> kiln.Kiln().vent()\n"),
        ({"MAX_HEAT = ": "PORT = ", ", MAX_HEAT": ""}, ">>> kiln.core.MAX_HEAT\n"),
        ({"MAX_HEAT = ": "MAX_POTS = ", ", MAX_HEAT": ""}, ">>> kiln.core.MAX_HEAT\n"),
        ({"hold": "no_hold"}, ">>> kiln.fire_batch([], hold=2)\n"),
        ({"hold": "soak"}, ">>> other.fire_batch([], hold=2)\n"),
        ({"Kiln": "Furnace"}, "\nSend the ``Kiln`` header.\n"),
        ({"shelf_count": "tiers"}, "\nThe response has a ``shelf_count`` field.\n"),
        ({"fire_batch": "bake"}, "\nSort by the fire_batch column.\n"),
        ({"MAX_HEAT": "PEAK"}, "\nRun ``export MAX_HEAT=1``.\n"),
        ({"Kiln": "Furnace"}, "\nIt wraps Flask's ``Kiln``.\n"),
    ],
)
def test_a_successor_that_may_mean_something_else_needs_review(sandbox, swaps, page):
    change(sandbox, {"a.rst": f">>> import kiln.core\n{page}"}, swaps)
    assert [grade for _, grade, _ in outcomes(sandbox)] == ["unsafe"]


def test_a_parameter_whose_test_was_turned_round_needs_review(sandbox):
    files = {
        "kiln/io.py": "def pick(pots, wanted=()):\n    return [p for p in pots if p in wanted]\n",
        "a.rst": ">>> from kiln.io import pick\n>>> pick([], wanted=[1])\n",
    }
    change(sandbox, files, {"in wanted": "not in banned", "wanted": "banned"})
    assert "safe" not in [grade for _, grade, _ in outcomes(sandbox)]


def test_a_keyword_that_an_example_passes_to_its_base(sandbox):
    page = """
        ::

            from kiln import Kiln

            class Small(Kiln):
                def __init__(self):
                    super().__init__(«shelves→tiers»=1)

            class Other(dict):
                def __init__(self):
                    super().__init__(shelves=1)
        """
    assert_follows(sandbox, page, {"shelves": "tiers"})


def test_an_enumerator_that_kept_its_place_is_not_called_deleted(sandbox):
    files = {"flow.h": "enum class Flow { Mist, Jet, Soak };\n", "a.md": "Use `Flow::Jet`.\n"}
    change(sandbox, files, {"Jet": "Stream"})
    assert outcomes(sandbox)[0][1] == "unsafe"
    sandbox.apply(since="HEAD", unsafe=True)
    assert sandbox.read("a.md") == "Use `Flow::Stream`.\n"


def test_a_default_that_moved_into_a_constant_is_the_same(sandbox):
    swaps = {"hold=10": "hold=HOLD", "MAX_HEAT = ": "HOLD = 10\nMAX_HEAT = "}
    change(sandbox, {"a.rst": ".. function:: fire_batch(pots, hold=10)\n"}, swaps)
    assert outcomes(sandbox) == []


def test_a_small_function_that_was_renamed_with_its_parameter(sandbox):
    code = 'def cool(pots, hold):\n    """Wait."""\n    return list(pots), hold\n'
    files = {"kiln/rest.py": code, "a.md": "Call `kiln.rest.cool`.\n"}
    change(
        sandbox, files, {"cool(pots, hold)": "settle(ware, soak)", "(pots), hold": "(ware), soak"}
    )
    assert outcomes(sandbox) == [("mention", "unsafe", True)]


def test_other_quotes_are_no_other_default(sandbox):
    files = {"kiln/io.py": 'def save(mode="w"): ...\n', "a.rst": ".. function:: save(mode='w')\n"}
    change(sandbox, files, {'"w"': "'w'"})
    assert outcomes(sandbox) == []


def test_a_link_keeps_its_last_slash(sandbox):
    files = {"mkdocs.yml": "site_name: k\n", "docs/glazes.md": "# Glazes\n\nMix them.\n"}
    after = {"docs/glazes.md": None, "docs/coats.md": files["docs/glazes.md"]}
    assert_follows(sandbox, "[It](«glazes→coats»/)\n", (), after, "docs/index.md", files)


def test_a_plain_word_for_a_method_needs_review(sandbox):
    change(sandbox, {"a.md": "Call `vent()` to vent it.\n"}, {"vent(": "air("})
    assert outcomes(sandbox) == [("mention", "unsafe", False)]


def test_what_was_deleted_is_certain_and_shows_its_definition(sandbox):
    pages = {"a.md": "`fire_batch`\n", "b.rst": ":func:`kiln.fire_batch`\n"}
    after = {"kiln/core.py": CORE.partition("def fire_batch")[0], "kiln/__init__.py": ""}
    change(sandbox, pages, after=after)
    assert outcomes(sandbox) == [("mention", None, True), ("cross-ref", None, True)]
    (evidence,) = sandbox.findings("a.md", since="HEAD")[0].evidence
    assert "`def fire_batch(pots, hold=10)` in kiln/core.py" in evidence.note


def test_a_file_that_does_not_parse_has_lost_nothing(sandbox):
    change(sandbox, {"a.md": "`kiln.core.fire_batch`\n"}, after={"kiln/core.py": "def (((\n"})
    assert outcomes(sandbox) == []


def test_a_parameter_in_signatures_calls_and_fields(sandbox):
    page = """
        .. function:: fire_batch(pots, «hold→soak»=«10→15»)

           :param «hold→soak»: Minutes. Pots hold their shape.

        Try ``fire_batch(x, «hold→soak»=1)``.

        >>> import kiln
        >>> kiln.fire_batch([], «hold→soak»=dict(hold=2))
        """
    assert_follows(sandbox, page, {"hold=10": "soak=15", "hold,": "soak,"})


def test_a_parameter_that_gave_way_to_another_is_no_rename(sandbox):
    swaps = {"hold=10": "glaze=None", "(pot, hold, MAX_HEAT)": "glaze.cover(pot)"}
    change(sandbox, {"a.rst": ">>> import kiln\n>>> kiln.fire_batch([], hold=2)\n"}, swaps)
    sandbox.apply(since="HEAD", unsafe=True)
    assert "hold=2" in sandbox.read("a.rst")


def test_a_default_that_changed(sandbox):
    change(sandbox, {}, {"shelves=3": "shelves=5"})
    (finding,) = sandbox.findings(since="HEAD")
    assert (finding.certain, finding.fixes[0].basis) == (True, "old-default")
    sandbox.apply(since="HEAD")
    assert "Defaults to 5." in sandbox.read("kiln/core.py")


def test_cpp_names_and_parameters(sandbox):
    page = """
        `garden::«Hose→Pipe»::«shut_off→stop»` and `«shut_off→stop»()`.

        ```cpp
        garden::«Hose→Pipe» hose;
        hose.«shut_off→stop»(true);
        ```
        """
    swaps = {"Hose": "Pipe", "shut_off": "stop", "int turns": "int Turns"}
    assert_follows(sandbox, page, swaps, name="a.md", files={"hose.h": HOSE})
    assert "\\param Turns How far." in sandbox.read("hose.h")


def test_links_to_and_from_a_page_that_moved(sandbox):
    text = "# Glazes\n\nMix them well.\n\n[Home]({}README.md)\n"
    files = {"docs/glazes.md": text.format("../"), "docs/pot.png": "PNG 1 2 3"}
    after = dict.fromkeys(files) | {"docs/how/coats.md": text.format("../"), "jug.png": "PNG 1 2 3"}
    page = "[Glazes](docs/«glazes→how/coats».md#glazes) ![](«docs/pot→jug».png)\n"
    assert_follows(sandbox, page, after=after, name="README.md", files=files)
    assert sandbox.read("docs/how/coats.md") == text.format("../../")


def test_a_deleted_file_and_a_new_one_that_share_only_a_licence(sandbox):
    licence = "".join(f"# Licensed to you under these terms, line {n}.\n" for n in range(12))
    files = {"a.md": "[It](tools/sweep.py)\n", "tools/sweep.py": f"{licence}print('swept')\n"}
    change(sandbox, files, after={"tools/sweep.py": None, "tools/order.py": f"{licence}A = 1\n"})
    assert outcomes(sandbox) == [("path", None, True)]


def test_select_silence_and_the_baseline_apply(sandbox):
    pages = {
        "a.rst": ":func:`kiln.fire_batch`\n",
        "b.md": "`fire_batch` <!-- docfix: ignore[mention] -->\n",
    }
    change(sandbox, pages, {"fire_batch": "bake"})
    assert outcomes(sandbox) == [("cross-ref", "safe", True)]
    assert outcomes(sandbox, ignore=("cross-ref",)) == outcomes(sandbox, select=("unit",)) == []
    sandbox.run("baseline")
    assert "kiln.fire_batch" in sandbox.read(FILE_NAME)
    assert outcomes(sandbox) == []


def test_an_edit_that_is_not_saved_yet_is_followed(sandbox):
    change(sandbox, {"a.md": "`kiln.core.fire_batch`\n"})
    engine = sandbox.engine(since="HEAD")
    assert engine.findings() == []
    for name in ("bake", "bake_all"):
        engine.advance({"kiln/core.py": CORE.replace("fire_batch", name).encode()})
        assert [f.fixes[0].edits[0].text for f in engine.findings()] == [f"kiln.core.{name}"]


def test_the_manual_gives_the_grade_of_each_basis():
    page = (Path(__file__).parents[2] / "docs/follow.md").read_text("utf-8")
    listed = re.findall(r"^\| `([\w-]+)` \| (safe|unsafe|choice) \|", page, re.M)
    assert dict(listed) == GRADES.bases


def test_another_functions_parameter_stays(sandbox):
    code = CORE.replace("Fire some pots.", "Wait for `hold`, unlike :func:`dry`'s `hold`.")
    swaps = {"hold=": "soak=", "hold,": "soak,"}
    change(sandbox, {"kiln/core.py": code}, swaps)
    (found,) = sandbox.findings(since="HEAD")
    assert [len(fix.edits) for fix in found.alternatives()] == [1]


def assert_docstrings_follow(sandbox, code):
    """`code` has ⟦old→new⟧ where the change writes, and «old→new» where `apply` is to."""
    code = textwrap.dedent(code).removeprefix("\n")
    changed = re.sub(r"⟦(.*?)→(.*?)⟧", r"\2", code)
    sandbox.write({"job.py": re.sub(r"[⟦«](.*?)→(.*?)[⟧»]", r"\1", code)}).commit()
    sandbox.write({"job.py": re.sub(r"«(.*?)→(.*?)»", r"\1", changed)}).apply(since="HEAD")
    assert sandbox.read("job.py") == re.sub(r"«(.*?)→(.*?)»", r"\2", changed)


def test_the_entries_of_attributes_and_fields(sandbox):
    code = '''
        from dataclasses import dataclass

        class Job:
            """A job.

            Args:
                state: Where it starts.

            Attributes:
                «state→status»: Where it is.
            """
            def __init__(self, state):
                self.⟦state→status⟧ = state.lower()
            def show(self):
                return f"The job is {self.⟦state→status⟧}"

        @dataclass
        class Task:
            """A task.

            :param «rank→order»: How urgent it is.
            :type «rank→order»: int
            """
            ⟦rank→order⟧: int = 30
            def is_urgent(self):
                return self.⟦rank→order⟧ < 10

        class Other:
            """:ivar state: Where it is."""
    '''
    assert_docstrings_follow(sandbox, code)


def test_the_types_of_entries(sandbox):
    code = '''
        class ⟦Invalid→Bad⟧(Exception):
            def explain(self):
                return "\\n".join(sorted(self.args))

        def check(error):
            """Check it.

            Args:
                error (list[«Invalid→Bad»]): Invalid things.

            Raises:
                «Invalid→Bad»: Always.

            :rtype: «Invalid→Bad» or 'Invalid'
            """
            raise ⟦Invalid→Bad⟧(error)
    '''
    assert_docstrings_follow(sandbox, code)


def test_a_type_that_its_module_does_not_have_needs_review(sandbox):
    change(sandbox, {"use.py": 'def f():\n    """:rtype: Kiln"""\n'}, {"Kiln": "Furnace"})
    assert outcomes(sandbox) == [("mention", "unsafe", False)]


@pytest.mark.parametrize(
    ("body", "grade"),
    [
        ("return self.items.pop(self.next_free or len(self.items) - 1)", "safe"),
        ("raise NotImplementedError", "unsafe"),
    ],
)
def test_a_small_class_that_was_renamed_with_its_methods(sandbox, body, grade):
    methods = "".join(f"    def {name}(self):\n        {body}\n" for name in ("get_one", "get_all"))
    files = {"kiln/pool.py": f"class Pool:\n{methods}", "a.md": "Use `kiln.pool.Pool`.\n"}
    change(sandbox, files, {"Pool": "Stock", "get_one": "take", "get_all": "drain"})
    assert outcomes(sandbox) == [("mention", grade, True)]


SITE = {"mkdocs.yml": "site_name: k\nplugins: [mkdocstrings]\n"}


def test_the_members_that_mkdocstrings_lists(sandbox):
    page = """
        ::: kiln.«Kiln→Oven»
            options:
              members:
                - log
                # The rest.
                - "«vent→air»"
              filters:
                - vent

        ::: kiln.core
            options:
              members: [«Kiln→Oven», «fire_batch→bake»]

        ::: glaze
            options:
              members:
              - fire_batch
        """
    swaps = {"Kiln": "Oven", "vent(": "air(", "fire_batch": "bake"}
    assert_follows(sandbox, page, swaps, name="docs/api.md", files=SITE)


def test_an_anchor_follows_if_it_is_generated(sandbox):
    api = "::: kiln.Kiln\n\n## Firing {#kiln.fire_batch}\n"
    page = """
        [Air](api.md#kiln.Kiln.«vent→air»), [again](../api/#kiln.Kiln.«vent→air») and [more][1].
        [By hand](api.md#kiln.fire_batch), [of 1.0](https://example.org/1.0/#kiln.Kiln.vent).

        [1]: api.md#kiln.Kiln.«vent→air»
        """
    swaps = {"vent(": "air(", "fire_batch": "bake"}
    assert_follows(sandbox, page, swaps, name="docs/a.md", files=SITE | {"docs/api.md": api})


def test_the_anchor_of_what_moved_needs_review(sandbox):
    rest, _, function = CORE.partition("def fire_batch")
    files = {"docs/api.md": "::: kiln.core\n", "docs/a.md": "[It](api.md#kiln.core.fire_batch)\n"}
    after = {"kiln/core.py": rest, "kiln/firing.py": f"def fire_batch{function}"}
    change(sandbox, SITE | files, after=after | {"kiln/__init__.py": ""})
    assert outcomes(sandbox) == [("cross-ref", "unsafe", False)]


@pytest.mark.parametrize(
    "page",
    [
        "[the `«old→new»/tour.md` page](«old→new»/tour.md)\n",
        "[«old→new»/tour.md](«old→new»/tour.md), [the tour](«old→new»/tour.md)\n",
        "[see «old→new»/tour.md](«old→new»/tour.md#tour)\n",
    ],
)
def test_a_title_that_shows_a_moved_path_among_other_words(sandbox, page):
    text = "# Tour\n\nStart at the gate.\nEnd at the pond.\n"
    after = {"old/tour.md": None, "new/tour.md": text}
    assert_follows(sandbox, page, after=after, name="a.md", files={"old/tour.md": text})


def test_a_title_that_would_keep_the_old_folder_needs_review(sandbox):
    text = "# Tour\n\nStart at the gate.\nEnd at the pond.\n"
    before = {"old/tour.md": text, "a.md": "See [old/tour](old/tour.md).\n"}
    change(sandbox, before, after={"old/tour.md": None, "new/tour.md": text})
    assert [each[:2] for each in outcomes(sandbox)] == [("path", "unsafe")]


CALL = ">>> import kiln\n>>> kiln.«fire_batch→run_firing»([], «hold→soak»=20)\n"
SHORT = {"kiln/core.py": "class Kiln: ...\ndef fire_batch(pots, hold=10):\n    return BODY\n"}


def with_body(body):
    return {name: text.replace("BODY", body) for name, text in SHORT.items()}


def test_a_function_that_is_renamed_with_its_parameter(sandbox):
    swaps = {"fire_batch": "run_firing", "hold": "soak"}
    after = {"kiln/__init__.py": "from .core import *\n"}
    files = with_body("[(pot, hold) for pot in pots]") | after
    assert_follows(sandbox, CALL, swaps, files=files)


def test_a_keyword_waits_for_the_rename_of_its_function(sandbox):
    page = {"guide.rst": re.sub(r"«(.*?)→.*?»", r"\1", CALL)}
    files = with_body("pots, hold") | page | {"kiln/__init__.py": "from .core import *\n"}
    change(sandbox, files, {"fire_batch": "run_firing", "hold": "soak"})
    assert [grade for _, grade, _ in outcomes(sandbox)] == ["unsafe", "unsafe"]
