"""Links to objects that exist, held against what Sphinx publishes; and the rarer kinds of link."""

import json
import subprocess
import sys

import pytest

MILL = {
    "docs/conf.py": """
        import os, sys
        sys.path.insert(0, os.path.abspath(".."))
        extensions = ["sphinx.ext.autodoc"]
        """,
    "mill/__init__.py": "from mill.parts import Wheel\n",
    "mill/parts.py": '''
        class Part:
            """A piece."""

            def grease_well(self):
                """Make it run."""

        class Wheel(Part):
            """It turns."""

            def turn(self):
                """Go round."""

            def creak(self): ...
        ''',
}
API = (
    ".. autoclass:: mill.Wheel\n   :members:\n{}\n.. autoclass:: mill.parts.Part\n   :members:\n\n"
)


MYST = {"docs/conf.py": "extensions = ['myst_parser']\n"}


def fixed(sandbox, path, files, unsafe=True):
    sandbox.write(MILL | files).apply(select=("cross-ref",), unsafe=unsafe)
    return sandbox.read(path)


def test_every_repair_resolves_in_sphinx(sandbox, tmp_path):
    links = {
        ":meth:`mill.parts.Wheel.turn`": ":meth:`mill.Wheel.turn`",
        ":class:`mill.parts.Wheel`": ":class:`mill.parts.Wheel`",
        ":meth:`~mill.Wheel.grease_well`": ":meth:`~mill.parts.Part.grease_well`",
        ":meth:`Wheel.grease_well`": ":meth:`Wheel.grease_well <mill.parts.Part.grease_well>`",
        ":class:`Part`": ":class:`.Part`",
        ":meth:`<mill.parts.Wheel.turn>`": ":meth:`mill.Wheel.turn`",
        ":class:`parts.Part`": ":class:`.parts.Part`",
        ":any:`mill.parts.Wheel.turn`": ":any:`mill.Wheel.turn`",
        ":method:`~.Wheel.turn`": ":meth:`~.Wheel.turn`",
        ":func:`grease_well`": ":func:`~mill.parts.Part.grease_well`",
        ":py:method:`mill.Wheel.turn`": ":py:meth:`mill.Wheel.turn`",
        ":meth:`trun <mill.Wheel.trun>`": ":meth:`turn <mill.Wheel.turn>`",
    }
    before, after = (API.format("") + "\n\n".join(side) + "\n" for side in (links, links.values()))
    assert fixed(sandbox, "docs/index.rst", {"docs/index.rst": before}) == after
    command = [
        sys.executable,
        "-B",
        "-m",
        "sphinx",
        "-qnE",
        "-b",
        "dummy",
        "docs",
        tmp_path / "out",
    ]
    done = subprocess.run(command, cwd=sandbox.root, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "files",
    [
        {"docs/api.rst": API.format("   :inherited-members:\n")},
        {"docs/api.rst": API.format(""), "docs/Makefile": "all:\n\tsphinx-apidoc ../mill\n"},
        {"docs/api.rst": API.format("") + ".. autosummary::\n   :toctree:\n\n   mill.Wheel\n"},
    ],
)
def test_what_may_be_published_stands(sandbox, files):
    page = {"docs/a.rst": ":meth:`mill.Wheel.grease_well`"}
    assert sandbox.write(MILL | files | page).findings(select=("cross-ref",)) == []


@pytest.mark.parametrize(
    ("entry", "count"), [("{}", 0), ("{names}", 0), ("%s", 0), ("%(all)s", 0), ("", 1)]
)
def test_a_list_that_is_filled_in_on_import_may_publish_anything(sandbox, entry, count):
    docstring = f'"""Mills.\n\n.. autosummary::\n   :toctree:\n\n   {entry}\n"""\n'
    files = {
        "mill/__init__.py": docstring + MILL["mill/__init__.py"] + "__all__ = ['Wheel']\n",
        "docs/api.rst": API.format("") + ".. automodule:: mill\n",
        "docs/a.rst": ":meth:`mill.Wheel.grease_well`",
    }
    assert len(sandbox.write(MILL | files).findings(select=("cross-ref",))) == count


def test_what_nothing_documents_is_reported_only_on_request(sandbox):
    sandbox.write(MILL | {"docs/index.rst": API.format("") + ":meth:`mill.Wheel.turn`\n"})
    sandbox.write({"docs/a.rst": ":mod:`mill.parts`"})
    assert sandbox.findings(select=("cross-ref",)) == []
    sandbox.write({"docfix.toml": "[cross-ref]\nunpublished = true\n"})
    (finding,) = sandbox.findings(select=("cross-ref",))
    assert (finding.path, finding.fixes) == ("docs/a.rst", ())


def test_a_slip_to_an_unpublished_member_is_not_safe(sandbox):
    page = API.format("   :exclude-members: creak\n") + ":meth:`mill.Wheel.craek`"
    (finding,) = sandbox.write(MILL | {"docs/a.rst": page}).findings(select=("cross-ref",))
    assert [doubt.name for doubt in finding.fixes[0].doubts] == ["unpublished"]


def offered(sandbox, page, files=None):
    written = sandbox.write(MILL | {"docs/a.rst": page} | (files or {}))
    fixes = [each.fixes[0] for each in written.findings(select=("cross-ref",))]
    return [f"{fix.safety.value} {fix.basis} {fix.edits[0].text}" for fix in fixes]


SACKS = {
    "mill/store/__init__.py": "from mill.store.sacks import FlourSack\n",
    "mill/store/sacks.py": 'class FlourSack:\n    """It holds flour."""\n',
}


@pytest.mark.parametrize(
    ("link", "repair"),
    [
        ("mill.parts.FlourSack", "choice unpublished-target mill.store.FlourSack"),
        ("mill.FlourSack", "safe path-gains mill.store.FlourSack"),
        ("mill.store.FlourScak", "safe slip mill.store.FlourSack"),
    ],
)
def test_a_repair_that_would_make_no_link(sandbox, link, repair):
    assert offered(sandbox, f"{API.format('')}:class:`{link}`", SACKS) == [repair]


def test_a_slip_is_mended_to_the_path_that_a_generated_page_has(sandbox):
    files = SACKS | {"docs/Makefile": "api:\n\tsphinx-apidoc -o api ../mill\n"}
    found = offered(sandbox, ":class:`mill.store.FlourScak`", files)
    assert found == ["safe slip mill.store.sacks.FlourSack"]


def test_no_path_leads_through_a_module_that_a_star_brings(sandbox):
    files = {
        "mill/__init__.py": "from .store import *\n",
        "mill/store/__init__.py": "from .sacks import fill\n",
        "mill/store/sacks.py": "class FlourSack: ...\ndef fill(): ...\n",
    }
    found = offered(sandbox, ":class:`mill.parts.FlourSack`", files)
    assert [each.split()[-1] for each in found] == ["mill.store.sacks.FlourSack"]


def test_a_directive_with_the_same_mistake_will_publish_the_target(sandbox):
    page = f"{API.format('')}.. autoclass:: mill.FlourSack\n\n:class:`mill.FlourSack`"
    assert offered(sandbox, page, SACKS) == ["safe path-gains mill.store.FlourSack"] * 2


@pytest.mark.parametrize(
    ("files", "basis"),
    [
        ({"docs/Makefile": "api:\n\tsphinx-apidoc -o api ../mill\n"}, "unsafe moved"),
        (
            {"docs/api.rst": ".. autosummary::\n   :toctree: api\n   :recursive:\n\n   mill\n"},
            "safe moved-and-published",
        ),
    ],
)
def test_generated_pages_show_an_object_where_it_is_defined(sandbox, files, basis):
    found = offered(sandbox, ":class:`mill.parts.FlourSack`", SACKS | files)
    assert found == [f"{basis} mill.store.sacks.FlourSack"]


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (":meth:`mill.Wheel.grease_well`", "unsafe published-base mill.parts.Part.grease_well"),
        (
            ":meth:`mill.Wheel.grease_well` or :meth:`mill.parts.Part.grease_well`",
            "choice published-base mill.parts.Part.grease_well",
        ),
        (":meth:`mill.parts.Part.grease`", "unsafe longer-name mill.parts.Part.grease_well"),
        (
            ":meth:`mill.parts.Part.grease` is rougher than ``grease_well``",
            "choice longer-name mill.parts.Part.grease_well",
        ),
    ],
)
def test_a_text_that_gives_both_names_means_two_things(sandbox, text, repair):
    assert offered(sandbox, API.format("") + text) == [repair]


def test_a_generator_of_the_projects_own_may_publish_any_path(sandbox):
    files = SACKS | {"docs/Makefile": "api:\n\tpython write_api_docs.py\n"}
    found = offered(sandbox, ":class:`mill.parts.FlourSack`", files)
    assert found == ["unsafe moved mill.store.FlourSack"]


def test_a_forerunner_of_the_same_name_is_a_choice(sandbox):
    files = SACKS | {"docs/api.rst": ".. autoclass:: mill.store.FlourSack\n"}
    page = "It supersedes :class:`mill.parts.FlourSack`."
    assert offered(sandbox, page, files) == ["choice moved mill.store.FlourSack"]


def test_a_class_that_stands_beside_the_one_that_should_hold_it(sandbox):
    module = "class GearBox: ...\nclass Shaft:\n    def gear_box(self): ...\n"
    found = offered(sandbox, ":class:`mill.drive.Shaft.GearBox`", {"mill/drive.py": module})
    assert found == ["unsafe moved mill.drive.GearBox"]


@pytest.mark.parametrize(
    ("link", "files", "repair"),
    [
        (
            ":func:`mill.drive.hold_gear`",
            {"mill/drive.py": "def cancel_hold_gear(): ...\n"},
            "mill.drive.cancel_hold_gear",
        ),
        (":class:`mill.drive.GearBox`", {"mill/drive.py": "gear_box = 1\n"}, "mill.drive.gear_box"),
        (
            ":data:`mill.atypical.stones.Stone.size`",
            {
                "mill/atypical/stones.py": "class Stone: ...\n",
                "mill/typical/stones.py": "class Stone:\n    size = 1\n",
            },
            "mill.typical.stones.Stone.size",
        ),
    ],
)
def test_an_opposite_or_another_kind_of_thing_is_a_choice(sandbox, link, files, repair):
    assert offered(sandbox, link, files) == [f"choice lookalike {repair}"]


def test_a_wrong_role_on_a_path_that_only_gains(sandbox):
    page = ".. automodule:: mill.store.sacks\n\n:class:`mill.sacks`"
    assert offered(sandbox, page, SACKS) == ["unsafe moved mill.store.sacks"]


SHIM = """
    def __getattr__(name):
        if name == "Part":
            warn("mill.old.Part is deprecated")
            return find(name)
        raise AttributeError(name)
    """
SITE = "plugins:\n  - mkdocstrings: {relative_crossrefs: true, scoped_crossrefs: true}\n"
DOC = 'class Sack:\n    def tie(self):\n        """See [it][{}]."""\n    def empty_out(self): ...\n'


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "files"),
    [
        ("a.rst", ":class:`mill.{}.Part`", "old", "parts", {"mill/old.py": SHIM}),
        ("a.rst", ":any:`mill.{}`", "Wehel", "Wheel", {}),
        ("a.rst", ":py:type:`mill.{}`", "Wehel", "Wheel", {}),
        ("docs/a.md", "[it](mill.{}) [file](mill.md)", "Wehel", "Wheel", {"docs/conf.py": "extensions = ['myst_parser']"}),
        ("a.md", "[[autodoc]] {}\n    - all\n", "Wehel", "Wheel", {}),
        ("a.md", "[[autodoc]] Wheel\n    - {}\n", "trun", "turn", {}),
        ("mill/sack.py", DOC, "..emtpy_out", "..empty_out", {"mkdocs.yml": SITE}),
        ("mill/sack.py", DOC, "emtpy_out", "empty_out", {"mkdocs.yml": SITE}),
        ("mill/sack.py", DOC, "..emtpy_out", "..emtpy_out", {}),
        ("docs/a.md", "::: mill.parts\n\n[it][mill.parts.{}.grease_well]", "Wheel", "Part", {"mkdocs.yml": SITE}),
        ("docs/a.md", "## ::: mill.parts.{}", "Wheeel", "Wheel", {"mkdocs.yml": SITE}),
        ("docs/a.md", "<project:#mill.Wheel.{0}>\n\n[it]: #mill.Wheel.{0}", "trun", "turn", MYST),
        ("a.dox", "/** \\ref Sack::{} */\n", "EmtpyOut", "EmptyOut", {"a.h": "class Sack { void EmptyOut(); };"}),
        ("a.h", "class Sack {{\n  /// Call {}() first.\n  void Tie();\n  void EmptyOut();\n}};", "EmtpyOut", "EmptyOut", {}),
    ],
)  # fmt: skip
def test_other_kinds_of_link(sandbox, path, text, old, new, files):
    assert fixed(sandbox, path, files | {path: text.format(old)}) == text.format(new)


def test_a_string_of_a_decorator_is_code(sandbox):
    code = '@deprecated("Use :class:`mill.{}`.")\ndef spin(): ...\n'
    files = {"mill/spin.py": code.format("Wehel")}
    assert fixed(sandbox, "mill/spin.py", files, unsafe=False) == code.format("Wehel")
    assert fixed(sandbox, "mill/spin.py", files) == code.format("Wheel")


def test_of_several_namesakes_the_one_in_a_module_of_the_old_path(sandbox):
    files = {"mill/spare.py": "class Part: ...", "a.rst": ":class:`mill.parts.base.Part`"}
    assert fixed(sandbox, "a.rst", files) == ":class:`mill.parts.Part`"


@pytest.mark.parametrize(("listed", "count"), [("Sub.fill", 0), ("Other.fill", 1)])
def test_an_inherited_docstring_is_read_in_the_class_that_shows_it(sandbox, listed, count):
    code = 'class Base:\n    def pour(self):\n        """See :meth:`fill`."""\n    def fill(self): ...\n'
    page = f".. currentmodule:: jug\n\n.. automethod:: Sub.pour\n\n.. automethod:: {listed}\n"
    code += "class Sub(Base): ...\nclass Other(Base): ...\n"
    sandbox.write({"jug/__init__.py": code, "docs/conf.py": "project = 'x'\n", "docs/a.rst": page})
    assert len(sandbox.findings(select=("cross-ref",))) == count


def test_a_module_in_the_title_of_its_page_needs_no_link(sandbox):
    link = ":mod:`gear_box`"
    page = f"{link} -- Gears\n{'=' * 40}\n\n.. automodule:: mill.gear_box\n\nSee {link}.\n"
    sandbox.write(MILL | {"mill/gear_box.py": '"""Gears."""\n', "docs/index.rst": page})
    (finding,) = sandbox.findings(select=("cross-ref",))
    assert finding.span.start > page.index("See")


def test_nor_does_one_that_is_the_current_module(sandbox):
    link = ":mod:`gear_box`"
    page = f".. currentmodule:: mill.gear_box\n\n{link}\n{'=' * 40}\n\n.. automodule:: mill.gear_box\n\nSee {link}.\n"
    sandbox.write(MILL | {"mill/gear_box.py": '"""Gears."""\n', "docs/index.rst": page})
    (finding,) = sandbox.findings(select=("cross-ref",))
    assert finding.span.start > page.index("See")


def test_a_module_is_no_safe_stand_in_for_a_function(sandbox):
    code = '"""See :func:`mill.run_gears`."""\n'
    sandbox.write(
        {"mill/__init__.py": "", "mill/parts/__init__.py": "", "mill/parts/run_gears.py": code}
    )
    (finding,) = sandbox.findings(select=("cross-ref",))
    assert next(finding.alternatives()).safety != "safe"


@pytest.mark.parametrize(("head", "count"), [("kettle", 0), ("Ketlte", 1)])
def test_a_class_in_lower_case_may_be_an_instance(sandbox, head, count):
    code = f'"""See :meth:`{head}.pour`."""\nclass Kettle:\n    def pour(self): ...\n'
    sandbox.write({"mill/__init__.py": "", "mill/pots.py": code})
    findings = sandbox.findings(select=("cross-ref",))
    assert sum(next(each.alternatives()).safety != "choice" for each in findings) == count


def test_asynchronous_code_may_mean_the_asynchronous_twin(sandbox):
    twin = 'class AsyncWheel:\n    """Make a :class:`Wheel`."""\n'
    page = API.format("") + ".. autoclass:: mill.aio.AsyncWheel\n"
    sandbox.write(MILL | {"mill/aio.py": twin, "docs/index.rst": page})
    (finding,) = sandbox.findings(select=("cross-ref",))
    assert [doubt.name for doubt in next(finding.alternatives()).doubts] == ["async-twin"]


@pytest.mark.parametrize(("claim", "count"), [("", 1), ("Part.__module__ = __name__\n", 0)])
def test_sphinx_knows_a_class_by_the_module_that_claims_it(sandbox, claim, count):
    package = f"from mill.parts import Part, Wheel\n{claim}"
    page = API.format("") + "See :class:`mill.Part`.\n"
    sandbox.write(MILL | {"mill/__init__.py": package, "docs/index.rst": page})
    assert len(sandbox.findings(select=("cross-ref",))) == count


def test_a_template_s_summary_without_a_toctree_publishes_nothing(sandbox):
    page = ".. currentmodule:: mill\n\n.. autosummary::\n   :nosignatures:\n\n   {names}\n\n:class:`mill.store.FlourSack`"
    files = {"mill/store.py": "", "mill/old.py": "class FlourSack: ..."}
    assert offered(sandbox, page, files) == ["unsafe moved mill.old.FlourSack"]


def test_a_summary_makes_no_page_for_a_path_outside_its_module(sandbox):
    page = ".. currentmodule:: mill.store\n\n.. autosummary::\n   :toctree: api\n\n   Sack\n"
    files = {"mill/store.py": "", "mill/old.py": "class Sack: ...", "docs/index.rst": page}
    (finding,) = sandbox.write(MILL | files).findings(select=("cross-ref",))
    assert [doubt.name for doubt in next(finding.alternatives()).doubts] == ["not-exported"]


@pytest.mark.parametrize(("role", "count"), [(":class:", 0), ("{class}", 1)])
def test_a_role_of_rst_makes_no_link_in_a_notebook(sandbox, role, count):
    cell = {"cell_type": "markdown", "source": [f"See {role}`Wheel`."]}
    notebook = json.dumps({"cells": [cell], "nbformat": 4})
    files = {"docs/index.rst": API.format(""), "docs/a.ipynb": notebook}
    assert len(sandbox.write(MILL | files).findings(select=("cross-ref",))) == count


@pytest.mark.parametrize(("listed", "grade"), [("Part", "unsafe"), ("mill.Part", "safe")])
def test_a_link_shares_the_doubt_of_the_directive_that_lists_its_name(sandbox, listed, grade):
    page = f":class:`mill.Part`\n\n.. currentmodule:: mill\n\n.. autoclass:: {listed}\n"
    assert offered(sandbox, page)[0] == f"{grade} path-gains mill.parts.Part"


@pytest.mark.parametrize(
    ("name", "page", "graded"),
    [
        ("grind", "", "unsafe moved"),
        ("grind", ".. autofunction:: mill.old.grind\n", "safe path-gains"),
        ("grind_corn", "", "safe path-gains"),
    ],
)
def test_an_everyday_word_must_be_published_to_gain_a_path_safely(sandbox, name, page, graded):
    files = {"mill/old.py": f"def {name}(): ..."}
    assert offered(sandbox, f":func:`mill.{name}`\n\n{page}", files) == [
        f"{graded} mill.old.{name}"
    ]


def test_a_listed_name_may_lack_its_export_and_not_its_path(sandbox):
    page = ".. currentmodule:: mill\n\n.. autosummary::\n   :toctree: api\n\n   Wheel\n   Part\n"
    (finding,) = sandbox.write(MILL | {"docs/index.rst": page}).findings(select=("cross-ref",))
    (fix,) = finding.fixes
    assert (fix.safety, [doubt.name for doubt in fix.doubts]) == ("unsafe", ["not-exported"])


@pytest.mark.parametrize(("extension", "count"), [("tools.links", 0), ("tools.other", 1)])
def test_an_extension_of_the_project_may_resolve_more(sandbox, extension, count):
    files = {
        "docs/conf.py": f'extensions = ["sphinx.ext.autodoc", "{extension}"]\n',
        "tools/links.py": 'def setup(app):\n    app.connect("missing-reference", print)\n',
        "docs/index.rst": API.format("") + "See :class:`mill.Wheel`, :class:`Part`.\n",
    }
    assert len(sandbox.write(MILL | files).findings(select=("cross-ref",))) == count


@pytest.mark.parametrize(
    ("link", "grade"),
    [("mill.store.FlourScak", "safe slip"), ("mill.FlourSack", "unsafe path-gains")],
)
def test_a_handler_of_missing_links_may_know_a_path_but_no_slip(sandbox, link, grade):
    conf = 'extensions = []\ndef setup(app):\n    app.connect("missing-reference", find)\n'
    page = f"{API.format('')}.. autoclass:: mill.store.FlourSack\n\n:class:`{link}`"
    files = SACKS | {"docs/conf.py": conf}
    assert offered(sandbox, page, files) == [f"{grade} mill.store.FlourSack"]


@pytest.mark.parametrize(
    ("others", "directive", "grade"),
    [
        ({}, "autoclass:: mill.drive.Axle", "safe only-such-class"),
        ({}, "autoclass:: mill.store.FlourSack", "choice unpublished-target"),
        ({"tests/test_cart.py": "class Axle: ..."}, "autoclass:: mill.drive.Axle", "unsafe moved"),
        ({"mill/base.py": "class BaseAxle: ..."}, "autoclass:: mill.drive.Axle", "unsafe only-such-class"),
    ],
)  # fmt: skip
def test_a_class_of_one_word_moves_safely_only_if_it_is_published_and_has_no_namesake(
    sandbox, others, directive, grade
):
    page = f"{API.format('')}.. {directive}\n\n:class:`mill.store.Axle`"
    files = SACKS | {"mill/drive.py": "class Axle: ..."} | others
    assert offered(sandbox, page, files) == [f"{grade} mill.drive.Axle"]


@pytest.mark.parametrize("member", ["", ".turn"])
@pytest.mark.parametrize(
    ("listed", "module"),
    [
        ("\n   mill.drive.shaft\n", "mill.drive.shaft"),
        ("\n   mill.drive.shaft\n   mill.drive.Axle\n", "mill.drive"),
        ("\n", "mill.drive"),
        ("   :recursive:\n\n", "mill.drive.shaft"),
    ],
)
def test_a_template_is_surer_to_show_what_a_module_defines(sandbox, member, listed, module):
    page = (
        f".. autosummary::\n   :toctree: api\n{listed}   mill.drive\n\n"
        f":obj:`mill.store.Axle{member}`"
    )
    files = SACKS | {
        "mill/drive/__init__.py": "from .shaft import Axle\n__all__ = ['Axle']\n",
        "mill/drive/shaft.py": "class Axle:\n    def turn(self): ...\n",
    }
    assert offered(sandbox, page, files) == [f"safe only-such-class {module}.Axle{member}"]


def test_a_move_to_the_class_whose_docs_hold_the_link_is_not_safe(sandbox):
    code = 'class Axle:\n    """See :class:`mill.store.Axle`."""\n'
    page = f"{API.format('')}.. autoclass:: mill.drive.Axle\n"
    found = offered(sandbox, page, SACKS | {"mill/drive.py": code})
    assert found == ["unsafe only-such-class mill.drive.Axle"]


@pytest.mark.parametrize(
    ("link", "new"),
    [
        (":func:`mill.drive.turn`", "mill.drive.Axle.turn"),
        (":func:`mill.store.cog_box`", "mill.cog_box"),
    ],
)
def test_a_namesake_of_another_kind_is_a_choice(sandbox, link, new):
    files = {"mill/drive.py": "class Axle:\n    def turn(self): ...\n", "mill/cog_box.py": ""}
    page = f".. autoclass:: mill.drive.Axle\n   :members: turn\n\n.. automodule:: mill.cog_box\n\n{link}"
    assert offered(sandbox, page, SACKS | files) == [f"choice lookalike {new}"]


def test_a_path_that_is_sure_to_be_published_beats_a_nearer_one(sandbox):
    page = (
        ".. autosummary::\n   :toctree: api\n\n   mill.Wheel\n\n"
        ".. autoclass:: mill.parts.Wheel\n   :members:\n\n:meth:`mill.store.Wheel.turn`"
    )
    assert offered(sandbox, page, SACKS) == ["safe only-such-class mill.parts.Wheel.turn"]


@pytest.mark.parametrize(("parameter", "count"), [("sack", 0), ("load", 1)])
@pytest.mark.parametrize(
    "code",
    [
        'def fill({}):\n    """Use :attr:`sack`."""\n',
        'class Filler:\n    """Use :attr:`sack`."""\n    def __init__(self, {}): ...\n',
    ],
)
def test_a_role_may_only_set_a_parameter_in_code_font(sandbox, code, parameter, count):
    files = {"mill/fill.py": "Sack = dict\n" + code.format(parameter)}
    assert len(offered(sandbox, "", files)) == count


@pytest.mark.parametrize(
    ("setting", "count"),
    [("", 0), ("autoclass_content = 'both'", 1), ("autodoc_class_signature = 'separated'", 1)],
)
def test_a_constructor_is_shown_only_on_request(sandbox, setting, count):
    code = (
        'class Axle:\n    def __init__(self):\n        """See :meth:`mill.parts.Wheel.turn`."""\n'
    )
    files = {"mill/drive.py": code, "docs/conf.py": f"project = 'x'\n{setting}\n"}
    page = f"{API.format('')}.. autoclass:: mill.drive.Axle\n"
    assert len(offered(sandbox, page, files)) == count


@pytest.mark.parametrize(
    ("role", "rest", "count"),
    [("func", "", 1), ("attr", "", 0), ("meth", "", 1), ("meth", " method", 0)],
)
def test_a_short_attribute_or_method_is_no_function_of_a_module(sandbox, role, rest, count):
    page = f".. autofunction:: mill.drive.spin_up\n\nPass a :{role}:`spin_up`{rest}."
    assert len(offered(sandbox, page, {"mill/drive.py": "def spin_up(): ..."})) == count


def test_a_link_does_not_safely_take_over_a_slip_of_the_code(sandbox):
    files = {"mill/drive.py": "def wheel_stoppped(): ..."}
    found = offered(sandbox, ":func:`mill.drive.wheel_stopped`", files)
    assert found == ["unsafe near-name mill.drive.wheel_stoppped"]


def test_a_module_may_leave_another_one_current(sandbox):
    files = {
        "mill/__init__.py": "from mill.drive import spin_up\nfrom mill.brake import slow_down\n",
        "mill/drive.py": '"""\n.. currentmodule:: mill\n"""\ndef spin_up():\n    """Go."""\n',
        "mill/brake.py": 'def slow_down():\n    """Stop."""\n',
    }
    page = (
        ".. automodule:: mill.drive\n\n.. autofunction:: slow_down\n\n.. autofunction:: spin_up\n\n"
        ":func:`mill.spin_up` and :func:`mill.brake.slow_down`"
    )
    assert offered(sandbox, page, files) == ["unsafe published-twin mill.slow_down"]


@pytest.mark.parametrize(("site", "count"), [({}, 0), ({"mkdocs.yml": "site_name: x"}, 1)])
def test_sphinx_has_no_links_in_brackets(sandbox, site, count):
    files = {"mill/drive.py": '"""See [it][mill.parts.Whele]."""\n'} | site
    assert len(offered(sandbox, "", files)) == count


@pytest.mark.parametrize(("after", "grade"), [("s", "unsafe"), ("`", "unsafe"), ("\\ s", "safe")])
def test_a_letter_after_a_role_spoils_it(sandbox, after, grade):
    found = offered(sandbox, f"{API.format('')}Two :class:`mill.Whele`{after}.", {})
    assert found == [f"{grade} slip mill.Wheel"]


def test_automodule_gets_a_path_that_can_be_imported(sandbox):
    files = SACKS | {
        "mill/store/__init__.py": "from mill.store.dry import bins\n",
        "mill/store/dry/__init__.py": "",
        "mill/store/dry/bins.py": "",
        "docs/index.rst": ".. automodule:: mill.store.wet.bins\n",
    }
    assert fixed(sandbox, "docs/index.rst", files) == ".. automodule:: mill.store.dry.bins\n"


@pytest.mark.parametrize(("directive", "count"), [("method", 1), ("rubric", 0)])
def test_a_rubric_publishes_no_member(sandbox, directive, count):
    code = f'class Axle:\n    """A shaft.\n\n    .. {directive}:: _spin_up\n    """\n    def _spin_up(self): ...\n'
    page = ".. currentmodule:: mill.drive\n\n.. autoclass:: Axle\n\n:meth:`_spin_up`"
    found = offered(sandbox, page, {"mill/drive.py": code})
    assert sum("outside-its-module" in each for each in found) == count


def test_a_move_to_the_function_whose_docs_hold_the_link_is_not_safe(sandbox):
    code = 'def grind_corn():\n    """See :func:`mill.store.grind_corn`."""\n'
    page = f"{API.format('')}.. autofunction:: mill.stones.grind_corn\n"
    found = offered(sandbox, page, SACKS | {"mill/stones.py": code})
    assert found == ["unsafe moved-and-published mill.stones.grind_corn"]


def test_a_class_is_no_slip_for_the_attribute_that_holds_one(sandbox):
    code = 'class Sieve:\n    """Has a :class:`mill.sieve.Sieve.Mesh`."""\n\n    mesh = None\n'
    found = offered(sandbox, "", {"mill/sieve.py": code})
    assert found == ["choice lookalike mill.sieve.Sieve.mesh"]


def test_a_path_through_an_open_package_gets_the_published_one_below_it(sandbox):
    page = ".. autoclass:: mill.parts.Part\n   :members:\n\n:meth:`mill.Part.grease_well`"
    files = {"mill/__init__.py": "globals().update(load())\n"}
    assert offered(sandbox, page, files) == ["unsafe published-twin mill.parts.Part.grease_well"]


@pytest.mark.parametrize(
    ("link", "files"),
    [
        (":any:`mill.Part`", {"docs/mill.Part.rst": ""}),
        (":any:`mill.Part`", {"docs/b.rst": ".. confval:: mill.Part\n"}),
        (
            ":class:`mill.Part`",
            {
                "docs/b.rst": ".. module:: mill\n.. include:: /b.inc\n",
                "docs/b.inc": ".. class:: Part\n",
            },
        ),
        (":class:`mill.Part`", {"docs/api.inc": ".. class:: mill.Part\n"}),
        (":class:`Part`\n\n.. include:: b.rst", {"docs/b.rst": ".. currentmodule:: mill.parts\n"}),
    ],
)
def test_another_file_may_make_a_link_resolve(sandbox, link, files):
    assert offered(sandbox, API.format("") + link) != []
    assert offered(sandbox, API.format("") + link, files) == []


@pytest.mark.parametrize(("module", "count"), [("clock", 1), ("time", 0)])
def test_a_module_may_have_the_name_of_a_library(sandbox, module, count):
    page = f".. automodule:: mill.{module}\n   :members:\n"
    files = {f"mill/{module}.py": 'def sleep():\n    """Do."""\n', "docs/b.rst": page}
    assert len(offered(sandbox, f":func:`{module}.sleep`", files)) == count


@pytest.mark.parametrize(
    ("option", "target"),
    [("", ".grease_well"), ("   :inherited-members:\n", "~mill.parts.Part.grease_well")],
)
def test_a_leading_dot_is_not_used_for_a_member_that_subclasses_show(sandbox, option, target):
    found = offered(sandbox, API.format(option) + ":meth:`grease_well`")
    assert found == [f"unsafe outside-its-module {target}"]


def test_a_directive_without_an_index_entry_publishes_nothing(sandbox):
    twice = ".. autoclass:: mill.parts.Wheel\n   :members:\n   :no-index:\n\n"
    found = offered(sandbox, f"{API.format('')}{twice}:meth:`mill.parts.Wheel.turn`")
    assert found == ["unsafe published-twin mill.Wheel.turn"]


def test_a_method_that_overrides_nothing_has_no_docstring_to_show(sandbox):
    found = offered(sandbox, API.format("") + ":meth:`mill.Wheel.craek`")
    assert found == ["unsafe slip mill.Wheel.creak"]


def test_a_variable_leaves_its_docstring_in_its_own_module(sandbox):
    files = {
        "mill/__init__.py": "from mill.sizes import SPAN\n__all__ = ['SPAN']\n",
        "mill/sizes.py": 'SPAN = 3\n"""Across."""\n',
    }
    page = ".. automodule:: mill\n   :members:\n\n:data:`mill.sizes.SPAN`"
    assert offered(sandbox, page, files) == []


def test_a_short_name_is_mended_for_the_module_that_shows_its_docstring(sandbox):
    code = 'class Wheel:\n    """See :func:`grind_cron`."""\ndef grind_corn():\n    """Do."""\n'
    page = ".. autoclass:: mill.Wheel\n.. autofunction:: mill.parts.grind_corn\n"
    found = offered(sandbox, page, {"mill/parts.py": code})
    assert [each.split()[-1] for each in found] == ["~mill.parts.grind_corn"]


HOOK = "def __getattr__(name):\n    {}\n    raise AttributeError(name)\n"
FROM_TABLE = HOOK.format("if name in TABLE: return importlib.import_module(TABLE[name])")


@pytest.mark.parametrize(
    "package",
    [
        HOOK.format("if name == 'Wheel':\n        from .parts import Wheel\n        return Wheel"),
        "TABLE = dict(Wheel='mill.parts:Wheel')\n" + FROM_TABLE,
        "TABLE = {'Wheel': 'mill.parts.Wheel'}\n" + FROM_TABLE,
        "TABLE = {'mill.parts': ['Wheel']}\nclass Lazy(ModuleType): ...\n"
        "sys.modules['mill'] = Lazy('mill')\n",
    ],
)
def test_a_lazy_package_serves_the_names_that_it_spells(sandbox, package):
    page = API.format("") + ":meth:`mill.Wheel.trun`"
    assert offered(sandbox, page, {"mill/__init__.py": package}) == ["safe slip mill.Wheel.turn"]


def test_a_decorator_may_be_given_a_constant(sandbox):
    code = 'START = "It turns.\\n:meth:`mill.Wheel.trun`"\n@prepend(START)\ndef f(): ...\n'
    found = offered(sandbox, API.format(""), {"mill/a.py": code})
    assert found == ["unsafe slip mill.Wheel.turn"]


@pytest.mark.parametrize(
    ("link", "files", "repair"),
    [
        ("mill.FlourSack", {"mill/a/b.pyx": "cdef class FlourSack: pass\n"}, "choice lookalike"),
        (
            "mill.FlourSack",
            {"mill/a/b.pyx": "cdef class FlourSack: pass\n", "mill/c.py": "import mill.a.b\n"},
            "safe path-gains",
        ),
        ("mill.parts.find_sacks", {"mill/store.py": "def find_sacks(): ...\n"}, "choice lookalike"),
    ],
)
def test_a_namesake_may_be_another_thing_or_have_another_path(sandbox, link, files, repair):
    (found,) = offered(sandbox, f":class:`{link}`", files)
    assert found.startswith(repair)


@pytest.mark.parametrize(
    ("home", "basis"), [("a/loft", "nearest-namesake"), ("loft/a", "one-of-several")]
)
def test_the_nearest_namesake_is_defined_in_a_module_of_the_old_path(sandbox, home, basis):
    files = dict.fromkeys([f"mill/{home}.py", "mill/b.py"], "class OatSack: ...\n")
    files[f"mill/{home.partition('/')[0]}/__init__.py"] = ""
    (found,) = offered(sandbox, ":class:`mill.loft.old.OatSack`", files)
    assert found.split()[1] == basis


def test_a_path_that_repeats_its_module_is_not_written(sandbox):
    page = f"{API.format('')}.. module:: mill.loft\n\n.. class:: mill.loft.Sack\n"
    files = {"mill/loft.py": "import mill\nclass Sack: ...\n", "docs/b.rst": page}
    assert offered(sandbox, ":class:`mill.loft.Sack`", files) == []


@pytest.mark.parametrize(
    ("home", "own", "grade"),
    [
        ("mill/bran.py", "def sift_bran(): ...", "choice"),
        ("mill/bran.py", "def weigh_bran(): ...", "unsafe"),
        ("mill/bran.py", "def _sift_bran(): ...", "unsafe"),
        ("mill/bran/__init__.py", "def sift_bran(): ...", "unsafe"),
    ],
)
def test_a_module_that_imports_a_name_may_mean_its_own_variant(sandbox, home, own, grade):
    files = {
        "mill/flour.py": 'def sift():\n    """Shake it."""\n',
        home: f"from mill.flour import sift\n{own}\n",
        "docs/b.rst": ".. autofunction:: mill.flour.sift\n",
    }
    found = offered(sandbox, ":func:`mill.bran.sift`", files)
    assert found == [f"{grade} published-twin mill.flour.sift"]


@pytest.mark.parametrize(("role", "count"), [("meth", 1), ("mod", 0)])
def test_a_link_to_a_module_is_not_pointed_at_a_definition(sandbox, role, count):
    page = API.format("") + f"See :{role}:`mill.Wheel.grease_well`.\n"
    assert len(sandbox.write(MILL | {"docs/a.rst": page}).findings(select=("cross-ref",))) == count
