"""Links to files, pages and labels: what is broken, what it meant, and what cannot be known."""

import json

import pytest

from docfix.core.model import Fix

PROJECT = {
    "LICENSE": "",
    "README.rst": "",
    "src/yard/rake.py": "",
    "src/yard/tools/long_hoe.py": "",
    "src/yard/tools/__init__.py": "",
    "guide/tour.md": "# Tour\n\n## First steps\n\n## Rake the dry leaves\n\n<a name='kept'></a>\n",
    "guide/logo.svg": "",
    "guide/one/notes.md": "",
    "guide/two/notes.md": "",
    "docs/conf.py": "project = 'x'\nwrite('made.rst')\nread('prune.rst', 'rake.py')\n",
    "docs/beds/index.rst": "",
    "guide/NOTICE.txt": "",
    "guide/03_sowing.md": "",
    "docs/watering.rst": ".. _watering-schedule:\n\nWatering\n========\n",
    "docs/howto/prune.rst": "Prune\n=====\n",
    "site/mkdocs.yml": "site_name: x\n",
    "site/docs/a/seeds.md": "# Seeds\n",
    ".gitignore": "build/\n",
}


def found(sandbox, page, text):
    """Give each finding as its fixes, each as its basis and what it writes."""
    findings = sandbox.write(PROJECT | {page: text}).findings(select=("path",))
    return [
        [f"{fix.basis} {fix.edits[0].text}" for fix in finding.fixes if isinstance(fix, Fix)]
        for finding in findings
    ]


BROKEN = [
    ("guide/a.md", "[a](LICENSE)", ["other-depth ../LICENSE"]),
    ("guide/a.md", "[a]: ../../src/yard/rake.py 'Title'", ["other-depth ../src/yard/rake.py"]),
    ("guide/a.md", "![a](./logo.png)", ["other-suffix ./logo.svg"]),
    ("guide/a.md", '<img src="lgoo.svg">', ["slip logo.svg"]),
    ("guide/a.md", "[a](/src/yard/long_hoe.py)", ["same-name /src/yard/tools/long_hoe.py"]),
    ("guide/a.md", "[a](notes.md)", ["same-name one/notes.md", "same-name two/notes.md"]),
    ("a.md", "[a](guide/one/tour.md)", ["same-name guide/tour.md"]),
    ("a.md", "[a](guide/gone/rake.py)", ["same-name src/yard/rake.py"]),
    ("a.md", "[a](guide/one/rake.py)", ["other-folder src/yard/rake.py"]),
    ("a.md", "[a](guide/TOUR.rst)", ["other-suffix guide/tour.md"]),
    ("a.md", "[a](LICENSE.md)", ["other-suffix LICENSE"]),
    ("a.md", "[a](guide/NOTICE)", ["other-suffix guide/NOTICE.txt"]),
    ("guide/a.md", "[a](02_sowing.md)", ["renumbered 03_sowing.md"]),
    ("README.md", "![a](old/logo.svg)", ["same-name guide/logo.svg"]),
    ("README.md", "# Sow v1.2\n[a](#sow-v1.2)", ["other-signs sow-v12"]),
    ("README.md", "# Sow seeds\n[a](#sow_seeds)", ["other-signs sow-seeds"]),
    ("docs/a.rst", ":doc:`/howto/prune.html`", ["other-suffix /howto/prune"]),
    ("docs/beds/a.rst", ":doc:`howto/prune`", ["other-depth /howto/prune"]),
    ("docs/a.rst", ":doc:`watering.rst`", ["other-suffix watering"]),
    ("docs/a.rst", ".. include:: README.rst", ["other-depth ../README.rst"]),
    ("docs/a.md", "<project:waterng.rst>", ["slip watering.rst"]),
    ("site/docs/b.md", "# Sowing { #sow }\n[a](#sowign)", ["slip sow"]),
    ("site/docs/b.md", "# Sow / Rake\n[a](#sow-rkae)", ["slip sow-rake"]),
    ("guide/a.md", "# 🌱 Sow / Rake\n[a](#-sow--rkae)", ["slip -sow--rake"]),
    ("site/docs/b.md", "--8<--\nsrc/yard/rkae.py\n--8<--\n", ["slip src/yard/rake.py"]),
    ("docs/a.rst", ":doc:`beds`", ["other-suffix beds/index"]),
    ("docs/a.rst", ":doc:`old/prune`", ["same-name howto/prune"]),
    ("docs/a.rst", ".. literalinclude:: ../yard/rake.py", ["same-name ../src/yard/rake.py"]),
    ("guide/a.md", "[a](gone.md)", []),
    ("guide/plan-007.md", "[a](gone.md)", []),
    ("guide/a.md", "[a](../src/yard/tools.py)", ["other-suffix ../src/yard/tools"]),
    ("src/yard/tools/a.md", "[a](../../tools)", []),
    ("guide/a.md", "See `src/yard/rkae.py`.", ["slip src/yard/rake.py"]),
    ("guide/a.md", "[a](tour.md#frist-steps)", ["slip first-steps"]),
    ("guide/a.md", "[a](../src/gone/)", []),
    ("docs/a.rst", ":doc:`../gone/watering`", ["same-name watering"]),
    ("guide/a.md", "# A\n[a](#gone)", []),
    ("docs/a.rst", ".. toctree::\n\n   Cut <prune>\n", ["same-name howto/prune"]),
    ("docs/howto/a.rst", ":doc:`watering`", ["other-depth ../watering"]),
    ("docs/a.rst", ":download:`../src/yard/rkae.py`", ["slip ../src/yard/rake.py"]),
    ("docs/a.rst", ".. figure:: gone.png", []),
    ("docs/a.rst", ":doc:`howto`", []),
    ("docs/a.md", "{ref}`_watering-schedule`", ["slip watering-schedule"]),
    ("src/yard/a.py", '"""See :doc:`/prune`."""', ["same-name /howto/prune"]),
    ("site/mkdocs.yml", "nav:\n  - Sow: seeds.md\n", ["same-name a/seeds.md"]),
    ("site/docs/b.md", '```py\n--8<-- "src/yard/rkae.py"\n```', ["slip src/yard/rake.py"]),
    ("src/yard/a.cc", "/** @file a.h */\nint a;", ["own-name a.cc"]),
    ("src/yard/a.cc", "/** @file src/old/a.cc */\nint a;", ["own-folder src/yard/a.cc"]),
    ("src/yard/a.cc", "/** @file yard/other.cc */\nint a;", ["pasted-name yard/a.cc"]),
]


@pytest.mark.parametrize(("page", "text", "repairs"), BROKEN)
def test_broken(sandbox, page, text, repairs):
    assert found(sandbox, page, text) == [repairs]
    sandbox.apply(select=("path",), unsafe=True)
    is_left = len(repairs) != 1 or repairs[0].startswith(
        ("pasted-name", "other-folder", "other-signs")
    )
    assert len(sandbox.findings(select=("path",))) == is_left


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("guide/a.md", "[a](tour.md#first-steps-1) [b](tour.md#kept) [c](../src/yard/) [d](#top)"),
        ("guide/a.md", "[a](../build/tour.md) [b](../../issues) [c](example.org) [d](api.html)"),
        ("guide/a.md", "[a]({{ site }}/tour.md) [b](mailto:a@example.org) [c](/served/tour.md)"),
        ("guide/a.md", "`[a](gone.md)`\n\n```\n[a](gone.md)\n```\n<!-- [a](gone.md) -->"),
        ("guide/a.md", "Make `src/your_app/models.py`, like `yard/rake.py`."),
        ("guide/a.md", "Each tool has its `src/yard/TOOL/rake.py`."),
        ("guide/a.md", "[a](LICENSE of the yard.md)"),
        ("docs/a.rst", ".. _deep_holes :\n\nHoles\n=====\n\n:ref:`deep_holes`\n"),
        ("CHANGELOG.md", "[a](gone.md)"),
        ("docs/a.md", "Write:\n\n    ```{toctree}\n    prune\n    ```\n"),
        ("site/docs/b.md", "# Über uns\n[a](#uber-uns)"),
        ("docs/a.rst", ".. toctree::\n\n   watering.rst\n"),
        ("src/yard/a.c", "/** @file a.h\n * The header. */\n/** @file\n */\nint a;"),
        ("docs/a.rst", ":doc:`tour`"),
        ("guide/plan-007.md", "See `src/yard/rkae.py`."),
        ("guide/paper.md", "See `src/yard/rkae.py`."),
        ("README.md", "[a](../../actions/workflows/rake.py) [b](../../wiki/tour.md)"),
        ("README.md", "[a](../main/src/yard/rake.py) [b](../../tree/next/src/yard)"),
        ("docs/a.rst", ":doc:`made` :doc:`generated/api` :doc:`other:index` :ref:`elsewhere`"),
        ("docs/a.rst", ".. toctree::\n   :glob:\n\n   howto/*\n   self\n"),
        (
            "docs/a.rst",
            ":ref:`watering-schedules`\n\n.. figure:: ../guide/logo.svg\n   :name: watering-schedules\n",
        ),
        ("docs/a.md", "[a](watering-schedule) [b](watering)"),
        ("docs/a.rst", ":doc:`../howto/prune`\n\n.. toctree::\n\n   ../../watering\n   modules\n"),
        ("guide/a.md", "# Dig (deep) holes\n\n[a](#dig-(deep)-holes)"),
        ("tools/docs/a.md", "[a](../api/reference)"),
        ("site/mkdocs.yml", "nav:\n  - a/seeds.md\n  - b.md\n  - c.md\n  - d.md\n  - e.md\n"),
        ("site/docs/a/b.md", "[a](../seeds/) [b](seeds.html)"),
        ("src/yard/a.h", "/** @file other.h\n * Docs alone. */\n"),
        ("src/yard/a.cmake.cc", "/** @file a.cc */\nint a;"),
        ("src/yard/a.in.cc", "/** @file a.cc */\nint a;"),
        ("src/yard/a.h", "/** @file This is it. */\nint a;"),
    ],
)
def test_left_alone(sandbox, page, text):
    assert found(sandbox, page, text) == []


@pytest.mark.parametrize(
    ("page", "text", "doubts"),
    [
        ("a.md", "[a](setting_up.md)", ["history"]),
        ("docs/a.rst", "Give it a :ref:`WateringSchedule`.", ["in-the-code"]),
        ("docs/a.rst", "Give it a :ref:`plan <WateringSchedule>`.", []),
        ("docs/a.rst", "See :ref:`watering_schedule`.", []),
    ],
)
def test_a_repair_may_lead_to_the_wrong_kind_of_thing(sandbox, page, text, doubts):
    more = {"archived/setting_up.md": "", "src/yard/can.py": "class WateringSchedule: ...\n"}
    [finding] = sandbox.write(PROJECT | more | {page: text}).findings(select=("path",))
    assert [doubt.name for doubt in next(finding.alternatives()).doubts] == doubts


@pytest.mark.parametrize(("page", "count"), [("help/de/a.md", 0), ("help/more/a.md", 1)])
def test_a_translation_may_repeat_the_image_paths_of_its_original(sandbox, page, count):
    assert len(found(sandbox, page, "![a](figures/logo.svg)")) == count


@pytest.mark.parametrize(("anchor", "fixes"), [("", ["other-suffix src/yard/tools"]), ("#L4", [])])
def test_a_package_has_not_the_lines_of_its_old_module(sandbox, anchor, fixes):
    assert found(sandbox, "a.md", f"[a](src/yard/tools.py{anchor})") == [fixes]


def test_a_folder_does_not_stand_for_a_page(sandbox):
    sandbox.write({"FORMS/bug.yml": ""})
    assert found(sandbox, "a.md", "[a](FORMS.md)") == [[]]


def test_a_namesake_in_another_project_s_folder_is_a_choice(sandbox):
    sandbox.write({"third_party/saw/COPYING.txt": "", "README.md": "[a](COPYING.txt)"})
    [finding] = sandbox.findings(select=("path",))
    [fix] = finding.alternatives()
    assert (fix.safety, [doubt.name for doubt in fix.doubts]) == ("choice", ["not-ours"])


def test_a_file_tag_with_other_folders_is_mended_safely(sandbox):
    sandbox.write({"src/yard/a.cc": "/** @file src/old/a.cc */\nint a;"}).apply(select=("path",))
    assert sandbox.read("src/yard/a.cc") == "/** @file src/yard/a.cc */\nint a;"


def test_a_page_is_also_read_from_where_it_is_included(sandbox):
    sandbox.write({"docs/b.rst": ".. include:: ../README.rst\n"})
    assert found(sandbox, "README.rst", ".. literalinclude:: watering.rst") == []


def test_a_page_may_stand_for_a_notebook_elsewhere(sandbox):
    sandbox.write({"docs/dig.nblink": "{}"})
    assert found(sandbox, "docs/a.rst", ".. toctree::\n\n   dig\n   Dig <dig.nblink>\n") == []


@pytest.mark.parametrize("source", ["docs/dig.pct.py", "examples/dig.ipynb"])
def test_a_page_may_be_made_from_a_file_of_its_name(sandbox, source):
    sandbox.write({source: "{}"})
    assert found(sandbox, "docs/a.rst", ":doc:`dig`") == []


@pytest.mark.parametrize(("mark", "bases"), [("- ", "[docs, ../src]"), ("", "../src")])
def test_a_snippet_starts_from_each_base_path(sandbox, mark, bases):
    settings = f"markdown_extensions:\n  {mark}pymdownx.snippets:\n      base_path: {bases}\n"
    sandbox.write(
        PROJECT | {"site/mkdocs.yml": settings, "site/docs/b.md": '--8<-- "yard/rake.py"'}
    )
    assert sandbox.findings(select=("path",)) == []


def test_a_setting_of_mkdocs_that_is_no_text_is_passed_over(sandbox):
    settings = "docs_dir: [pages]\nnav:\n  - Sow: seeds.md\n"
    assert found(sandbox, "site/mkdocs.yml", settings) == [["same-name a/seeds.md"]]


@pytest.mark.parametrize(("count", "doubts"), [(3, []), (4, ["read-elsewhere"])])
def test_a_page_whose_links_are_all_off_may_be_shown_elsewhere(sandbox, count, doubts):
    files = {f"src/{number}.py": "" for number in range(count)}
    sandbox.write(files | {"guide/a.md": " ".join(f"[a]({path})" for path in files)})
    fixes = [each.fixes[0] for each in sandbox.findings(select=("path",))]
    assert [[doubt.name for doubt in fix.doubts] for fix in fixes] == [doubts] * count


@pytest.mark.parametrize(("folders", "count"), [("'../guide'", 0), ("['../src']", 1)])
def test_the_page_of_a_gallery_is_read_from_its_copy(sandbox, folders, count):
    conf = f"project = 'x'\nsphinx_gallery_conf = {{'examples_dirs': {folders}}}\n"
    files = {"docs/conf.py": conf, "guide/README.rst": ".. include:: ../watering.rst\n"}
    assert len(sandbox.write(PROJECT | files).findings(select=("path",))) == count


@pytest.mark.parametrize(
    ("page", "site", "count"),
    [
        ("demo/a.ipynb", {}, 1),
        ("demo/a.ipynb", {"docs/conf.py": "project = 'x'"}, 0),
        ("demo/a.ipynb", {"web/docusaurus.config.js": ""}, 0),
        ("demo/a.ipynb", {"web/zensical.toml": ""}, 0),
        ("docs/a.ipynb", {"docs/conf.py": "project = 'x'"}, 1),
    ],
)
def test_a_site_may_take_in_a_notebook_from_outside(sandbox, page, site, count):
    cell = {"cell_type": "markdown", "source": ["[a](../tour.md)"]}
    files = {page: json.dumps({"cells": [cell], "nbformat": 4}, indent=1), "guide/tour.md": ""}
    assert len(sandbox.write(files | site).findings(select=("path",))) == count


@pytest.mark.parametrize(("page", "count"), [("docs/a.ipynb", 0), ("site/docs/a.ipynb", 1)])
def test_nbsphinx_links_to_a_page_under_any_suffix(sandbox, page, count):
    cell = {"cell_type": "markdown", "source": ["[b](b.rst)"]}
    notebook = json.dumps({"cells": [cell], "nbformat": 4}, indent=1)
    files = {page: notebook, page.replace("a.ipynb", "b.md"): ""}
    assert len(sandbox.write(PROJECT | files).findings(select=("path",))) == count


def test_a_submodule_may_hold_anything(sandbox):
    sandbox.write(PROJECT | {"a.md": "[a](lib/rake.py)"}).commit()
    sandbox.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    assert sandbox.findings(select=("path",)) == []


@pytest.mark.parametrize(
    ("page", "text", "grade"),
    [
        ("site/docs/b.md", "[a](LICENSE.txt)", "choice"),
        ("docs/a.md", "[a](tour.md)", "choice"),
        ("docs/a.md", "[a](rake.py)", "unsafe"),
        ("site/docs/b.md", '<a href="a/seesd.md">', "choice"),
        ("site/docs/index.md", '<a href="a/seesd.md">', "unsafe"),
    ],
)
def test_a_site_has_to_serve_the_repair(sandbox, page, text, grade):
    files = {page: text, "site/LICENSE.txt": "", "docs/conf.py": "project = 'x'\n"}
    (finding,) = sandbox.write(PROJECT | files).findings(select=("path",))
    assert finding.grade == grade


@pytest.mark.parametrize(
    ("base", "old", "new"),
    [
        ("docs/a", "seesd.md", "seeds.md"),
        ("!relative $docs_dir", "seeds.md", "a/seeds.md"),
        ("docs", "rake.py", "rake.py"),
    ],
)
def test_a_snippet_is_repaired_within_its_base_path(sandbox, base, old, new):
    settings = f"markdown_extensions:\n  - pymdownx.snippets:\n      base_path: {base}\n"
    files = {"site/mkdocs.yml": settings, "site/docs/b.md": f'--8<-- "{old}"'}
    sandbox.write(PROJECT | files).apply(select=("path",), unsafe=True)
    assert sandbox.read("site/docs/b.md") == f'--8<-- "{new}"'


@pytest.mark.parametrize(
    ("remote", "link"),
    [
        ("github.com:o/yard", "_https://github.com/o/yard/blob/main/src/yard/{}.py_"),
        ("github.com:o/yard", "https://github.com/o/yard/raw/refs/heads/main/src/yard/{}.py"),
        ("gitlab.com:o/p/yard", "https://gitlab.com/o/p/yard/-/blob/main/src/yard/{}.py"),
    ],
)
def test_other_spellings_of_a_forge(sandbox, remote, link):
    sandbox.write(PROJECT | {"a.md": link.format("rkae")}).commit()
    sandbox.git("remote", "add", "origin", f"git@{remote}.git")
    sandbox.apply(select=("path",), unsafe=True)
    assert sandbox.read("a.md") == link.format("rake")


def test_git_decides_on_a_namesake_in_another_folder(sandbox):
    plan = "# Plan\n\nSow the beans in May.\n"
    files = {"east/plan.md": plan, "east/map.md": "# East\n", "west/map.md": "# West\n"}
    sandbox.write(files | {"east/kept.md": "", "a.md": "[a](east/plan.md) [b](east/map.md)\n"})
    sandbox.commit().git("mv", "east/plan.md", "west/plan.md")
    sandbox.git("rm", "-q", "east/map.md")
    sandbox.commit().apply(select=("path",), unsafe=True)
    assert sandbox.read("a.md") == "[a](west/plan.md) [b](east/map.md)\n"


@pytest.mark.parametrize(
    ("page", "before", "after"),
    [
        ("a.md", "[`tour.md`](tour.md)", "[`guide/tour.md`](guide/tour.md)"),
        ("a.md", "[tour.md](old/tour.md)", "[tour.md](guide/tour.md)"),
        ("a.md", "[old/one-folder](old/one)", "[guide/one-folder](guide/one)"),
        (
            "a.md",
            "[the `old/tour.md` page](old/tour.md)",
            "[the `guide/tour.md` page](guide/tour.md)",
        ),
        ("a.md", "[see tour.rst](guide/tour.rst)", "[see tour.md](guide/tour.md)"),
        ("a.md", "[the tour](old/tour.md)", "[the tour](guide/tour.md)"),
        ("src/a.md", "[old/tour.md](../old/tour.md)", "[guide/tour.md](../guide/tour.md)"),
        ("a.md", "[x/rake.py](src/x/rake.py)", "[yard/rake.py](src/yard/rake.py)"),
        ("a.md", "[yard/rake.py](lib/yard/rake.py)", "[yard/rake.py](src/yard/rake.py)"),
        ("a.md", '<a href="x/tour.md">x/tour.md</a>', '<a href="guide/tour.md">guide/tour.md</a>'),
        ("a.md", "[x/tour.md][t]\n\n[t]: x/tour.md", "[guide/tour.md][t]\n\n[t]: guide/tour.md"),
        ("docs/a.rst", ":doc:`in x/prune <x/prune>`", ":doc:`in howto/prune <howto/prune>`"),
        ("a.md", "[tour.rst](guide/tour.rst)", "[tour.md](guide/tour.md)"),
        ("a.md", "[detour.rst](guide/tour.rst)", "[detour.rst](guide/tour.md)"),
        (
            "docs/a.rst",
            ":download:`yard/rkae.py <../src/yard/rkae.py>`",
            ":download:`yard/rake.py <../src/yard/rake.py>`",
        ),
        ("docs/a.rst", ":doc:`prune <prune>`", ":doc:`prune <howto/prune>`"),
    ],
)
def test_a_title_follows_as_far_as_it_shows_the_path(sandbox, page, before, after):
    sandbox.write(PROJECT | {page: before}).apply(select=("path",), unsafe=True)
    assert sandbox.read(page) == after


@pytest.mark.parametrize(
    "text", ["[old/tour](old/tour.md)", "[in old/](old/tour.md)", "[old/tour.md]: old/tour.md"]
)
def test_a_title_that_keeps_an_old_folder_is_a_doubt(sandbox, text):
    (finding,) = sandbox.write(PROJECT | {"a.md": text}).findings(select=("path",))
    fixes = [fix for fix in finding.fixes if isinstance(fix, Fix)]
    assert [[doubt.name for doubt in fix.doubts] for fix in fixes] == [["still-stated"]]


def test_git_knows_a_new_name(sandbox):
    sandbox.write({"a.md": "[a](old/plan.md)", "old/plan.md": "# The plan\n"}).commit()
    sandbox.git("mv", "old/plan.md", "old/scheme.md")
    sandbox.commit().apply(select=("path",), unsafe=True)
    assert sandbox.read("a.md") == "[a](old/scheme.md)"


def test_only_links_to_the_default_branch_of_this_repository_are_checked(sandbox):
    link = "https://github.com/{}/blob/{}/src/yard/long_hoe.py\n"
    others = link.format("o/fork", "main") + link.format("o/yard", "v1.0")
    sandbox.write(PROJECT | {"a.md": link.format("o/yard", "main") + others}).commit()
    sandbox.git("remote", "add", "origin", "git@github.com:o/yard.git")
    sandbox.apply(select=("path",), unsafe=True)
    assert (
        sandbox.read("a.md") == link.format("o/yard", "main").replace("long", "tools/long") + others
    )


def test_an_image_that_stands_elsewhere_is_a_choice(sandbox):
    assert found(sandbox, "a.md", "![a](logo.svg)") == [["same-image guide/logo.svg"]]


@pytest.mark.parametrize(
    ("page", "text", "count"),
    [
        ("docs/index.rst", ".. toctree::\n\n   Home <self>\n   Away <gone>\n", 1),
        ("docs/index.md", "```{toctree}\n---\nmaxdepth: 2\n---\nwatering\ngone\n```\n", 1),
        ("guide/a.md", "[a](./tour)", 0),
        ("tests/README.md", "[a](gone.md)", 1),
        ("tests/models/box/README.md", "[a](gone.md)", 0),
    ],
)
def test_pages_of_sphinx_itself_and_test_data(sandbox, page, text, count):
    assert len(found(sandbox, page, text)) == count


def test_an_address_without_a_scheme_is_no_path(sandbox):
    assert found(sandbox, "guide/one/more.md", "[It](example.org/guide/one/)\n") == []


def test_a_build_may_fill_a_missing_folder_of_the_docs_with_images(sandbox):
    page = "![a](shots/first.png)\n\n![b](gone.png)\n"
    sandbox.write({"docs/tour.md": page, "README.md": page})
    found = [(each.path, each.message.split("`")[1]) for each in sandbox.findings(select=("path",))]
    assert found == [
        ("README.md", "shots/first.png"),
        ("README.md", "gone.png"),
        ("docs/tour.md", "gone.png"),
    ]


def test_a_section_that_a_tool_writes_is_left(sandbox):
    text = "<!-- PEOPLE:START -->\n\n[a](gone.md)\n\n<!-- PEOPLE:END -->\n\n[b](lgoo.svg)\n"
    assert found(sandbox, "guide/a.md", text) == [["slip logo.svg"]]


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        ("See `src/yard/long_hoe.py`.", "quoted-namesake src/yard/tools/long_hoe.py"),
        ("Make `guide/tour.rst`.", "quoted-namesake guide/tour.md"),
        ("[a](tour.md#rake-the-leaves)", "like-title rake-the-dry-leaves"),
    ],
)
def test_mere_likeness_is_a_choice(sandbox, text, repair):
    assert found(sandbox, "guide/a.md", text) == [[repair]]
    sandbox.apply(select=("path",), unsafe=True)
    assert sandbox.read("guide/a.md") == text


def test_git_bears_out_a_quoted_path(sandbox):
    sandbox.write({"a.md": "See `lib/plan.txt`.", "lib/plan.txt": "Dig.\n", "lib/x/y": ""}).commit()
    sandbox.git("mv", "lib/plan.txt", "lib/x/plan.txt")
    sandbox.commit().apply(select=("path",), unsafe=True)
    assert sandbox.read("a.md") == "See `lib/x/plan.txt`."


@pytest.mark.parametrize(
    ("more", "repairs"), [("", []), ("Twice.\n", [["other-depth ../LICENSE"]])]
)
def test_a_page_is_also_read_from_where_all_of_it_is_pasted(sandbox, more, repairs):
    answer = "Yes: read [the terms](LICENSE).\n"
    sandbox.write({"FAQ.md": f"# Questions\n\n## May I copy it?\n\n{answer}"})
    page = f"---\ntitle: May I copy it?\n---\n\n{answer}{more}"
    assert found(sandbox, "asked/copy.md", page) == repairs


def test_a_build_may_copy_a_file_without_a_suffix(sandbox):
    page = ".. include:: ../LICENSE\n"
    assert found(sandbox, "docs/howto/a.rst", page) == [["other-depth ../../LICENSE"]]
    sandbox.write({"docs/Makefile": "html:\n\tcp ../LICENSE .\n"})
    assert found(sandbox, "docs/howto/a.rst", page) == []


def test_a_file_that_was_half_rewritten_is_not_followed(sandbox):
    kept = "Rake the leaves.\nWater the beds.\n"
    sandbox.write({"a.md": "[a](plan.md)", "plan.md": f"{kept}Sow the beans.\nPick the peas.\n"})
    sandbox.commit().git("rm", "-q", "plan.md")
    sandbox.write({"chores.md": f"{kept}Oil the gates.\nMend the roof.\n"}).commit()
    sandbox.apply(select=("path",), unsafe=True)
    assert sandbox.read("a.md") == "[a](plan.md)"


@pytest.mark.parametrize(("text", "grade"), [("# Mahlen", "unsafe"), ("# Помол зерна", "choice")])
def test_a_namesake_in_another_script_may_be_a_translation(sandbox, text, grade):
    sandbox.write({"README.md": "[How](guide/grinding.md)\n", "guide/more/grinding.md": text})
    [finding] = sandbox.findings(select=("path",))
    assert (finding.fixes[0].basis, finding.grade) == ("same-name", grade)


@pytest.mark.parametrize(("line", "count"), [("\\anchor first_step", 0), ("Plain.", 1)])
def test_doxygen_gives_a_page_anchors(sandbox, line, count):
    sandbox.write({"a.md": f"# Guide\n\n{line}\n\nSee [it](#first_step).\n"})
    assert len(sandbox.findings(select=("path",))) == count


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("README.md", "# Sow & reap\n[a](#sow--reap) [b](#sow-reap) [c](#Sow--Reap)"),
        ("README.md", "# Sow seeds\n<a name='sow_seeds'></a>\n[a](#sow_seeds)"),
        ("guide/a.md", "# Sow seeds\n[a](#sow_seeds)"),
        ("docs/a.rst", ".. toctree::\n\n   watering.md\n"),
        ("docs/a.rst", ":doc:`gone.html`"),
        ("docs/a.rst", ".. _why dig?:\n\nWhy\n===\n\n:ref:`why dig?`\n"),
        ("README.md", "# \u2699\ufe0f Tools\n[a](#\ufe0f-tools)"),
        ("docs/a.rst", ".. toctree::\n\n   yard.tools\n"),
        ("docs/a.rst", ".. image:: ../guide/lo go.svg"),
    ],
)
def test_what_some_tool_accepts_is_left(sandbox, page, text):
    assert found(sandbox, page, text) == []


@pytest.mark.parametrize(
    ("page", "image", "count"),
    [("manual/a.md", "logo.svg", 0), ("manual/README.md", "logo.svg", 1), ("guide/a.md", "lgoo.svg", 1)],
)  # fmt: skip
def test_doxygen_finds_an_image_by_its_name(sandbox, page, image, count):
    sandbox.write({"Doxyfile": "IMAGE_PATH = art \\\n  guide\n"})
    assert len(found(sandbox, page, f"![a]({image})")) == count


@pytest.mark.parametrize(
    ("others", "page", "text"),
    [
        ({"site/x/mkdocs.yml": "plugins:\n- autolinks\n"}, "site/docs/b.md", "[a](seeds.md)"),
        ({"docs/howto/conf.py": "extensions = ['recommonmark']"}, "docs/howto/a.md", "[a](prune.md)"),
        ({"docs/a.ipynb": '{"cells": ["(watering_schedule)=\\n"]}'}, "docs/b.rst", ":ref:`watering_schedule`"),
    ],
)  # fmt: skip
def test_a_plugin_or_a_notebook_makes_the_link_work(sandbox, others, page, text):
    assert found(sandbox, page, text) != []
    sandbox.write(others)
    assert found(sandbox, page, text) == []


def test_an_entry_that_a_toctree_has_already_is_a_choice(sandbox):
    found(sandbox, "docs/a.rst", ".. toctree::\n\n   old/prune\n   howto/prune\n")
    assert [each.grade for each in sandbox.findings(select=("path",))] == ["choice"]


@pytest.mark.parametrize(("head", "count"), [("", 1), ("---\njupytext:\n  formats: md\n---\n", 0)])
def test_a_notebook_that_jupytext_makes(sandbox, head, count):
    sandbox.write({"guide/a.md": "[It](tour.ipynb)\n", "guide/tour.md": f"{head}# Tour\n"})
    assert len(sandbox.findings(select=("path",))) == count


@pytest.mark.parametrize(("count", "found"), [(3, 3), (4, 0)])
def test_a_site_whose_inclusions_are_all_off_is_built_in_a_copy(sandbox, count, found):
    files = {"docs/site/conf.py": "project = 'x'\n"}
    for n in range(count):
        files |= {f"src/{n}.c": "", f"docs/site/{n}.rst": f".. literalinclude:: ../src/{n}.c\n"}
    assert len(sandbox.write(files).findings(select=("path",))) == found


@pytest.mark.parametrize(
    ("abroad", "at_home", "by_name", "count"),
    [(4, 0, 0, 0), (4, 8, 3, 0), (1, 0, 0, 1), (3, 0, 0, 3), (4, 12, 0, 4), (4, 0, 4, 4)],
)
def test_the_pages_of_a_folder_may_be_joined(sandbox, abroad, at_home, by_name, count):
    links = [f"[a](#bed-{n}a)" for n in range(abroad)]
    links += [f"[a](#tool-{n}a)\n\n## Tool {n}a" for n in range(at_home)]
    links += [f"[a](beds.md#bed-{n}a)" for n in range(by_name)]
    beds = "".join(f"## Bed {n}a\n\n" for n in range(4))
    sandbox.write({"guide/tools.md": "\n\n".join(links), "guide/beds.md": beds})
    assert len(sandbox.findings(select=("path",))) == count


@pytest.mark.parametrize("link", ["#pond", "#hedge", "tools.md#bed-0a"])
def test_joining_pages_does_not_mend_every_anchor(sandbox, link):
    files = {
        "guide/tools.md": "".join(f"[a](#bed-{n}a)\n" for n in range(4)),
        "guide/beds.md": "".join(f"## Bed {n}a\n\n" for n in range(4)) + f"[a]({link})\n",
        "guide/more/hedge.md": "# Hedge\n",
    }
    assert [f.path for f in sandbox.write(files).findings(select=("path",))] == ["guide/beds.md"]


WRITES_PAGES = "for name in plants():\n    open(name + '.md', 'w').write(name)\n"
PLANTS = ["kale.md", "leek.md", "onion.md", "radish.md"]


@pytest.mark.parametrize(
    ("script", "code", "links", "count"),
    [
        ("guide/make.py", WRITES_PAGES, PLANTS, 0),
        ("guide/make.py", "Path(f'{name}.md').write_text(name)\n", PLANTS, 0),
        ("guide/make.sh", 'for n in $(plants); do tell $n > "$n.md"; done\n', PLANTS, 0),
        ("guide/make.py", WRITES_PAGES, [*PLANTS, "tuor.md", "pond.png", "../pond.md"], 3),
        ("guide/make.py", WRITES_PAGES, [*PLANTS[:3], "kale.md", "tuor.md"], 5),
        ("guide/make.py", WRITES_PAGES.replace(".md", ".rst"), PLANTS, 4),
        ("guide/make.py", "print(open(name + '.md').read())\n", PLANTS, 4),
        ("guide/make.py", "open('list.md', 'w').write(names)\n", PLANTS, 4),
        ("src/make.py", WRITES_PAGES, PLANTS, 4),
    ],
)
def test_a_script_may_write_the_pages_beside_it(sandbox, script, code, links, count):
    page = "".join(f"[a]({link})\n" for link in links)
    sandbox.write({script: code, "guide/a.md": page, "guide/tour.md": "# Tour\n"})
    assert len(sandbox.findings(select=("path",))) == count


@pytest.mark.parametrize(("suffix", "count"), [(".rst", 0), (".csv", 4)])
def test_a_script_may_write_the_pages_of_sphinx(sandbox, suffix, count):
    page = "".join(f":doc:`{name.removesuffix('.md')}`\n" for name in PLANTS)
    sandbox.write({"docs/conf.py": "project = 'x'\n", "docs/a.rst": page})
    sandbox.write({"docs/make.py": WRITES_PAGES.replace(".md", suffix)})
    assert len(sandbox.findings(select=("path",))) == count


@pytest.mark.parametrize(
    ("tag", "header", "bases"),
    [
        ("pump.h", "int f();", []),
        ("yard/pump.h", "int f();", []),
        ("pump.h", "/** @file pump.h */\nint f();", ["own-name"]),
        ("shed/pump.h", "int f();", ["own-name"]),
    ],
)
def test_a_source_file_may_hold_the_docs_of_its_header(sandbox, tag, header, bases):
    sandbox.write({"include/yard/pump.h": header, "src/pump.cc": f"/** @file {tag} */\nint a;"})
    assert [each.fixes[0].basis for each in sandbox.findings(select=("path",))] == bases


def test_a_title_that_is_the_stem_of_the_file_follows(sandbox):
    sandbox.write({"src/water_pump.h": "", "a.md": "[water_pmup](src/water_pmup.h)"})
    sandbox.apply(select=("path",), unsafe=True)
    assert sandbox.read("a.md") == "[water_pump](src/water_pump.h)"
