"""Which links to Python objects are broken, and how they are repaired."""

import pytest

LIBRARY = {
    "docfix.toml": "",
    "farm/__init__.py": "from ._barn import Barn\n",
    "farm/_barn.py": """
        class Barn:
            '''A building.

            Attributes
            ----------
            colour : str
            '''

            def __init__(self):
                self.bales = 0

            def sweep_floor(self): ...
        """,
    "farm/tools/__init__.py": "from .digging import *\n",
    "farm/tools/digging.py": """
        __all__ = ["dig_trench", "Shovel", "ifft", "plough_2d"]
        def dig_trench(): ...
        def ifft(): ...
        def plough_2d(): ...
        class Shovel: ...
        """,
    "farm/animals.py": "class Goat: ...\nclass HenHouseDoor: ...\n",
}


def repairs(sandbox, page, name="docs/guide.rst", files=()):
    """Give, for each finding, the grade and new text of each of its fixes."""
    sandbox.write(LIBRARY | {name: page} | dict(files))
    findings = sandbox.findings(select=("cross-ref",))
    alone = sandbox.findings(name, select=("cross-ref",))
    assert [f.message for f in alone] == [f.message for f in findings]
    return [
        [f"{fix.safety.value} {fix.edits[0].text}" for fix in finding.alternatives()]
        for finding in findings
    ]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (":func:`farm.dig_trench`", ["safe farm.tools.dig_trench"]),
        (":py:meth:`farm.Shovel.bend`", []),
        (":meth:`~farm.Barn.sweep_flor()`", ["safe farm.Barn.sweep_floor"]),
        (":attr:`farm.Barn.bailes`", ["safe farm.Barn.bales"]),
        (":class:`farm.animal.Goat`", ["safe farm.animals.Goat"]),
        (":class:`fram.Barn`", ["safe farm.Barn"]),
        (":class:`farm.Barns`", ["unsafe farm.Barn"]),
        (":class:`farm.tools.Goat`", ["unsafe farm.animals.Goat"]),
        (":class:`farm.animals.HenHouse`", ["unsafe farm.animals.HenHouseDoor"]),
        (":func:`farm.tools.irfft`", ["choice farm.tools.ifft"]),
        (":func:`farm.tools.plough_3d`", []),
        (":func:`farm.milk`", []),
        (":class:`farm.animals.SGoat`", ["choice farm.animals.Goat"]),
        ("It was renamed; see :func:`farm.dig_trench`.", ["unsafe farm.tools.dig_trench"]),
        (".. autofunction:: farm.dig_trench", ["safe farm.tools.dig_trench"]),
        (".. currentmodule:: farm\n\n:meth:`Barn.sweepfloor`", ["safe Barn.sweep_floor"]),
        (".. module:: farm.tools\n\n.. autosummary::\n\n   dig_trnch\n", ["safe dig_trench"]),
        (":meth:`.Barn.sweep_flor`", ["safe Barn.sweep_floor"]),
        (".. note:: Use :class:`farm.Goat`.", ["safe farm.animals.Goat"]),
    ],
)
def test_a_broken_link(sandbox, page, expected):
    assert repairs(sandbox, page) == [expected]


@pytest.mark.parametrize(
    "page",
    [
        ":class:`farm.Barn`, :attr:`farm.Barn.bales`, :attr:`farm.Barn.colour`",
        ":func:`farm.Barn`",
        ":func:`!farm.gone` and ``:func:`farm.gone``` and `farm.gone`",
        ":class:`tractor.Engine` and :func:`len` and :c:func:`farm.gone`",
        "Like this::\n\n    :func:`farm.gone`\n",
        ".. code-block:: rst\n\n   :func:`farm.gone`\n",
        ".. a comment\n   :func:`farm.gone`\n",
        ">>> print(':func:`farm.gone`')",
        ".. default-domain:: js\n\n:func:`farm.gone`",
        ".. function:: farm.gone(x)\n\n:func:`farm.gone`",
        ".. module:: farm\n.. class:: Barn\n\n   .. method:: burn()\n\n:meth:`farm.Barn.burn`",
        ":func:`farm.dig_trench` was moved to :func:`farm.tools.dig_trench`.",
    ],
)
def test_a_link_that_stands(sandbox, page):
    assert repairs(sandbox, page) == []


@pytest.mark.parametrize(
    ("target", "files"),
    [
        ("farm.Goat", {"farm/late.py": "import farm\nfarm.Goat = 1\n"}),
        ("farm.Goat", {"farm/late.py": "import farm\nsetattr(farm, input(), 1)\n"}),
        ("farm.native.Goat", {"farm/late.py": "import farm.native\n"}),
        ("fram.Barn", {"docs/conf.py": "project = 'x'\nshort = dict(fram='farm.animals')"}),
        ("fram.Barn", {"farm/late.py": "import fram\n"}),
        ("fram.Barn", {"requirements.txt": "fram>=2\n"}),
        ("tractor.Engine", {"tests/tractor/__init__.py": ""}),
        ("farm.Goat", {"docs/conf.py": "nitpick_ignore = [('py:class', 'farm.Goat')]"}),
        ("farm.Goat", {"docs/conf.py": "nitpick_ignore_regex = [('py:.*', r'farm\\.G.*')]"}),
        ("farm.Goat", {"docs/conf.py": "project = 'x'\nexclude_patterns = ['gui*']"}),
    ],
)
def test_what_the_rest_of_the_project_accounts_for(sandbox, target, files):
    assert repairs(sandbox, f":class:`{target}`", files=files) == []


@pytest.mark.parametrize("script", ["demo.py", "farm/tests/test_it.py", "examples/demo.py"])
def test_a_stale_import_does_not_bring_a_name_back(sandbox, script):
    assert repairs(sandbox, ":func:`farm.milk`", files={script: "from farm import milk"}) == [[]]


def test_a_link_does_not_go_to_a_lookalike(sandbox):
    module = """
        class Gate:
            def _swing_open(self):
                "Calls the library's :meth:`swing_open`."

            def lock_tight(self):
                "Faster than :meth:`farm.gate.Gate.lock`."
        """
    assert repairs(sandbox, module, "farm/gate.py") == [["choice farm.gate.Gate.lock_tight"]]
    (finding,) = sandbox.findings(select=("cross-ref",))
    assert [doubt.name for doubt in finding.fixes[0].doubts] == ["self-link"]


@pytest.mark.parametrize(
    ("page", "certain"),
    [
        (":func:`farm.milk`", True),
        (":class:`fram.Barn`", False),
        ("It was renamed; see :func:`farm.dig_trench`.", False),
    ],
)
def test_certainty(sandbox, page, certain):
    (finding,) = sandbox.write(LIBRARY | {"a.rst": page}).findings(select=("cross-ref",))
    assert finding.certain is certain


def test_a_foreign_package_is_not_taken_for_a_module_of_the_same_name(sandbox):
    files = {"farm/tractor.py": "import tractor\n"}
    module = "''':class:`tractor.Engine`'''\nfrom . import tractor\n"
    assert repairs(sandbox, module, "farm/work.py", files) == []


def test_the_default_role_counts_when_the_docs_link_with_it(sandbox):
    files = {"docs/conf.py": "project = 'x'\ndefault_role = 'py:obj'"}
    found = repairs(sandbox, "`farm.Goat` logs to `farm.log`", files=files)
    assert found == [["safe farm.animals.Goat"]]


def test_a_short_name_outside_the_module_of_its_page(sandbox):
    page = ".. currentmodule:: farm.tools\n\n:class:`Goat` and :class:`Tractor`"
    assert repairs(sandbox, page) == []
    files = {"docs/api.rst": ".. autoclass:: farm.animals.Goat"}
    assert repairs(sandbox, page, files=files) == [["unsafe .Goat"]]


def test_an_imported_package_is_not_taken_for_a_short_name(sandbox):
    page = ".. currentmodule:: farm.tools\n\n:class:`animals.Goat`"
    files = {"docs/api.rst": ".. autoclass:: farm.animals.Goat"}
    assert repairs(sandbox, page, files=files) == [["unsafe .animals.Goat"]]
    assert repairs(sandbox, page, files={"farm/vet.py": "import animals"}) == []


def test_a_class_is_not_taken_for_a_function_with_the_same_words(sandbox):
    files = {"farm/__init__.py": "def hen_house_door(): ...\ndef feed_trough(): ..."}
    found = repairs(sandbox, ":obj:`farm.HenHouseDoor` :obj:`farm.FeedTrough`", files=files)
    assert found == [["safe farm.animals.HenHouseDoor"], ["unsafe farm.feed_trough"]]


def test_the_published_path_wins(sandbox):
    files = {"docs/api.rst": ".. automodule:: farm.tools.digging\n   :members:\n   :undoc-members:"}
    found = repairs(sandbox, ":func:`farm.dig_trench`", files=files)
    assert found == [["safe farm.tools.digging.dig_trench"]]


def test_rivals_are_offered_with_the_published_one_first(sandbox):
    files = {"farm/wild.py": "class Goat: ...", "docs/api.rst": ".. autoclass:: farm.wild.Goat"}
    found = repairs(sandbox, ":class:`farm.Goat`", files=files)
    assert found == [["choice farm.wild.Goat", "choice farm.animals.Goat"]]


def test_a_method_is_a_rival_of_a_function(sandbox):
    files = {"farm/chores.py": "def sweep_floor(): ..."}
    (found,) = repairs(sandbox, ":obj:`farm.sweep_floor`", files=files)
    assert sorted(found) == ["choice farm.Barn.sweep_floor", "choice farm.chores.sweep_floor"]


@pytest.mark.parametrize(
    "stand_in",
    [
        "import farm\ndef dig_trench():\n    return farm.tools.dig_trench()\n",
        "try:\n    from fast import dig_trench\nexcept ImportError:\n    def dig_trench(): ...\n",
    ],
)
def test_shims_and_dummies_are_no_rivals(sandbox, stand_in):
    found = repairs(sandbox, ":func:`farm.dig_trench`", files={"farm/old.py": stand_in})
    assert found == [["safe farm.tools.dig_trench"]]


def test_docstrings_comments_and_see_also(sandbox):
    module = '''
        #: Kept in a :class:`farm.Goat`.
        HERD = []
        # Not rendered: :class:`farm.Goat`.

        class Gate:
            def unlatch(self):
                """Unlike :meth:`lacth`.

                See Also
                --------
                latch, farm.dig_trench : Neighbours.
                    farm.gone is prose here.
                """

            def latch(self): ...
        '''
    assert repairs(sandbox, module, "farm/gate.py") == [
        ["safe farm.animals.Goat"],
        ["safe latch"],
        ["safe farm.tools.dig_trench"],
    ]


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("[`farm.Goat`][] and [a goat][farm.Goat]", 2),
        ("```{eval-rst}\n.. autoclass:: farm.Goat\n```", 1),
        (":::{note}\nA {class}`goat <farm.Goat>`.\n:::", 1),
        ("```{autoclass} farm.Goat\n```", 1),
        ("!!! note\n    A [goat][farm.Goat].", 1),
        ("```\n::: farm.Goat\n```\n\n`[a][farm.Goat]` <!-- [a][farm.Goat] -->", 0),
        ("Code:\n\n    [a][farm.Goat]", 0),
        ("[a goat][farm.Goat]\n\n[farm.Goat]: goats.html", 0),
        ("```{note}\n" * 1500, 0),
    ],
    ids=lambda value: str(value)[:30],
)
def test_markdown(sandbox, page, count):
    assert repairs(sandbox, page, "docs/guide.md") == [["safe farm.animals.Goat"]] * count


@pytest.mark.parametrize(
    "name",
    [
        "NEWS.rst",
        "docs/release/1.2.rst",
        "docs/migrating-to-2.rst",
        "doc_old/a.rst",
        "tour-old/a.rst",
    ],
)
def test_pages_about_the_past_are_left_alone(sandbox, name):
    assert repairs(sandbox, ":class:`farm.Goat`", name) == []


def test_a_rename_that_the_project_announces(sandbox):
    files = {"CHANGES.rst": "- ``Spade`` was renamed to ``Shovel``."}
    found = repairs(sandbox, ":class:`farm.tools.Spade`", files=files)
    assert found == [["unsafe farm.tools.Shovel"]]


@pytest.mark.parametrize(
    ("old_files", "target"),
    [
        ({"farm/animals.py": "class Kid: ...\nclass HenHouseDoor: ...\n"}, "farm.animals.Kid"),
        ({"farm/animals.py": None, "farm/beasts.py": LIBRARY["farm/animals.py"]}, "farm.beasts"),
    ],
)
def test_a_rename_that_only_git_knows(sandbox, old_files, target):
    old = {name: text for name, text in (LIBRARY | old_files).items() if text is not None}
    sandbox.write(old).commit()
    assert repairs(sandbox, ":obj:`farm.never`") == [[]]
    (sandbox.root / "farm/beasts.py").unlink(missing_ok=True)
    sandbox.write(LIBRARY).commit()
    new = "farm.animals.Goat" if target.endswith("Kid") else "farm.animals"
    assert repairs(sandbox, f":obj:`{target}`") == [[f"unsafe {new}"]]


def test_of_a_class_that_was_split_another_part_may_be_meant(sandbox):
    sandbox.write(
        LIBRARY | {"farm/animals.py": "class Kid: ...\nclass HenHouseDoor: ...\n"}
    ).commit()
    sandbox.write(LIBRARY).commit()
    heir = {"farm/animals.py": LIBRARY["farm/animals.py"] + "class WildYoungKid: ...\n"}
    [found] = repairs(sandbox, ":obj:`farm.animals.Kid`", files=heir)
    assert found[0] == "choice farm.animals.Goat"


def test_a_sound_page_is_checked_without_parsing_unrelated_modules(sandbox, monkeypatch):
    from docfix.languages.python import outline

    parsed, read = [], outline.read_outline
    monkeypatch.setattr(outline, "read_outline", lambda t, *a: parsed.append(t) or read(t, *a))
    sandbox.write(LIBRARY | {"farm/silo.py": "GRAIN = 1\n", "a.rst": ":class:`farm.Barn`"})
    assert sandbox.findings("a.rst", select=("cross-ref",)) == []
    assert parsed
    assert "GRAIN = 1\n" not in parsed


@pytest.mark.parametrize(
    ("told", "count"),
    [("[`farm.gate.latch`][].", 0), (":func:`latch`", 0), ("Shuts it, as :func:`latch` does.", 1)],
)
def test_a_word_under_see_also_may_only_label_a_link(sandbox, told, count):
    doc = f"Open.\n\n    See Also\n    --------\n    Latch : {told}\n    "
    module = f'def unlatch():\n    """{doc}"""\n\ndef latch(): ...\n'
    assert len(repairs(sandbox, module, "farm/gate.py")) == count


OPEN = {
    "farm/yard/__init__.py": "globals().update(load())\n",
    "farm/yard/engines.py": """
        import matplotlib.axes, tokenizers
        from motors import Engine
        class SteamTractor(Engine):
            def start_engine(self): ...
            def key(self): ...
        """,
}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (":meth:`farm.yard.engines.SteamTractor.start_enigne`", "farm.yard.engines.SteamTractor.start_engine"),
        (":class:`farm.yard.engine.SteamTractor`", "farm.yard.engines.SteamTractor"),
        (":meth:`.SteamTractor.start_enigne`", "SteamTractor.start_engine"),
        (":class:`~.SteamTratcor`", "SteamTractor"),
        (":class:`.animals.HenHuoseDoor`", "animals.HenHouseDoor"),
        (":func:`.farm.dig_trench`", "farm.tools.dig_trench"),
        (":class:`ranch.animals.Goat`", "farm.animals.Goat"),
        (":class:`matploblib.axes.Axes`", "matplotlib.axes.Axes"),
    ],
)  # fmt: skip
def test_a_mistake_where_not_every_name_can_be_seen_is_unsafe_and_uncertain(
    sandbox, page, expected
):
    assert repairs(sandbox, page, files=OPEN) == [[f"unsafe {expected}"]]
    [finding] = sandbox.findings("docs", select=("cross-ref", "mention"))
    assert not finding.certain


@pytest.mark.parametrize(
    "page",
    [
        ":meth:`farm.yard.engines.SteamTractor.keys`",
        ":meth:`.SteamTractor.start_engines`",
        ":class:`.SteamTraction`",
        ":class:`.tools.Shovel`",
        ":class:`ranch.Barn`",
        ":class:`motors.animals.Goat`",
        ":obj:`tokenizer.pad`",
    ],
)
def test_what_may_be_meant_there_is_left(sandbox, page):
    assert repairs(sandbox, page, files=OPEN) == []


def test_an_assigned_docstring_may_declare_a_target(sandbox):
    others = {"farm/b.py": 'x = 1\n__doc__ = """\n.. class:: Goat\n"""\n'}
    assert repairs(sandbox, ":class:`farm.Goat`", files=others) == []


@pytest.mark.parametrize(("call", "count"), [("register_url", 0), ("tidy", 1)])
def test_a_hook_of_mkdocs_may_publish_another_path(sandbox, call, count):
    others = {"mkdocs.yml": "hooks:\n- h.py\n", "h.py": f"import mkdocs\nrefs.{call}(a, b)\n"}
    others["farm/pen.py"] = "from farm.animals import Goat\n__all__ = []\n"
    page = "::: farm.animals.Goat\n\n[a][farm.pen.Goat]"
    assert len(repairs(sandbox, page, "docs/a.md", others)) == count


def test_the_original_of_an_alias_does_not_move_safely(sandbox):
    assert repairs(sandbox, "Alias for :class:`farm.Goat`") == [["unsafe farm.animals.Goat"]]


def test_a_constant_is_no_longer_name_of_a_class(sandbox):
    others = {"farm/pens.py": "MAIN_FENCE = object\n"}
    assert repairs(sandbox, ":class:`farm.pens.Fence`", files=others) == [[]]


@pytest.mark.parametrize(
    ("title", "target", "mended"),
    [
        ("farm.animal.Goat", "farm.animal.Goat", "farm.animals.Goat <farm.animals.Goat>"),
        ("an animal.Goat", "farm.animal.Goat", "an animals.Goat <farm.animals.Goat>"),
        ("animals.Goat", "fram.animals.Goat", "animals.Goat <farm.animals.Goat>"),
        ("Goat", "farm.animal.Goat", "Goat <farm.animals.Goat>"),
        ("my.Barns", "farm.Barns", "my.Barn <farm.Barn>"),
    ],
)
def test_a_title_follows_as_far_as_it_spells_the_path(sandbox, title, target, mended):
    sandbox.write(LIBRARY | {"docs/guide.rst": f":class:`{title} <{target}>`"})
    sandbox.apply(select=("cross-ref",), unsafe=True)
    assert sandbox.read("docs/guide.rst") == f":class:`{mended}`"


@pytest.mark.parametrize(
    ("title", "doubts"),
    [("fram.Goat", ["still-stated"]), ("farm.Goat", []), ("fram.animals.Goat", [])],
)
def test_a_title_that_keeps_a_wrong_part_of_the_path_is_a_doubt(sandbox, title, doubts):
    sandbox.write(LIBRARY | {"docs/guide.rst": f":class:`{title} <fram.animals.Goat>`"})
    [finding] = sandbox.findings(select=("cross-ref",))
    assert [doubt.name for doubt in finding.fixes[0].doubts] == doubts


@pytest.mark.parametrize(("name", "grade"), [("deepcopy", "unsafe"), ("deep_cpoy", "safe")])
def test_a_function_may_name_the_one_that_it_wraps(sandbox, name, grade):
    module = f'def deep_copy():\n    "Faster than :func:`{name}`."\n'
    assert repairs(sandbox, module, "farm/copies.py") == [[f"{grade} deep_copy"]]


@pytest.mark.parametrize(("decorator", "count"), [("public", 0), ("cache", 1)])
def test_a_decorator_may_fill_the_list_of_exports(sandbox, decorator, count):
    module = f"from farm.marks import {decorator}\n__all__ = []\n@{decorator}\ndef mow_hay(): ...\n"
    files = {"farm/tools/digging.py": module, "a.rst": ":func:`farm.tools.mow_hay`\n"}
    assert len(sandbox.write(LIBRARY | files).findings(select=("cross-ref",))) == count
