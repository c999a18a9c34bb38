"""A fix has the grade of its basis, lowered by each doubt, and every report says why."""

import json

import pytest

from docfix.api import Codemod, Doubt, Edit, Evidence, Finding, Grades, Safety, Span, outvoted
from docfix.cli.gate import FailOn, fails
from docfix.engine.engine import Engine, Options
from docfix.report import json_format, text
from docfix.report.terminal import Palette
from docfix.review.question import Question

GRADES = Grades({"sure": Safety.SAFE, "likely": Safety.UNSAFE})


def replacing(sandbox, path, source, old, basis="sure", doubts=()):
    """Give the project, and a finding whose fix replaces the first `old` in a file."""
    project = sandbox.write({path: source}).engine().project
    span = Span(source.index(old), source.index(old) + len(old))
    fix = GRADES.fix(project, basis, "Write it", [Edit(path, span, "new")], doubts, old=old)
    return project, Finding("test", path, span, "Wrong", (), (fix,))


@pytest.mark.parametrize(
    ("path", "source", "old", "doubts"),
    [
        ("a.py", '"""max_len: At most max_len."""', "max_len", ["still-stated"]),
        ("a.py", '"""size: The size of it."""', "size", []),
        ("a.py", '"""size: Unless `size` is 0."""', "size", ["still-stated"]),
        ("a.py", '"""max_len\n\n>>> f(max_len=1)\n"""', "max_len", ["still-stated"]),
        ("a.py", '"""max_len\n\n>>> max_len = other.max_len\n"""', "max_len", []),
        ("a.py", '"""Default 5. So 5 tries are made."""', "5", ["still-stated"]),
        ("a.py", '"""Default 5, between 0.5 and 5.5 or 50, for 5-D data."""', "5", []),
        ("a.py", '"""dtype: The dtype of it."""', "dtype", []),
        ("a.py", '"""dtype: Used if dtype is set."""', "dtype", ["still-stated"]),
        ("a.py", '""":param size: See :func:`size` and :math:`size`."""', "size", []),
        ("a.py", 'def f():\n """:param a_b: X.\n\n >>> f(g(a_b=1))\n """', "a_b", []),
        (
            "a.py",
            'def f():\n """:param a_b: X.\n\n >>> f(g(), a_b=1)\n """',
            "a_b",
            ["still-stated"],
        ),
        ("a.md", "Use max_len.\n\nAnother max_len.", "max_len", []),
        ("a.md", "Use max_len, which was renamed.", "max_len", ["tells-of-change"]),
        ("a.md", "This is a new version of max_len.", "max_len", ["tells-of-change"]),
        ("a.md", "max_len has been relocated.", "max_len", ["tells-of-change"]),
        ("a.md", "max_len is deprecated in favor of size.", "max_len", ["tells-of-change"]),
        ("a.md", "Make a new version of max_len.", "max_len", []),
        ("a.py", '"""max_len: How many are to be removed."""', "max_len", []),
        ("CHANGES.md", "Use max_len.", "max_len", ["history"]),
        ("docs/old_pages/a.md", "Use max_len.", "max_len", ["history"]),
        ("docs/oldest/a.md", "Use max_len.", "max_len", []),
        ("tests/pages/a_expected.md", "Use max_len.", "max_len", ["test-data"]),
        (
            "tests/test_a.py",
            'def f():\n """max_len"""\n\nlint(f.__doc__)',
            "max_len",
            ["test-data"],
        ),
        ("tests/test_a.py", 'def f():\n """max_len"""\n', "max_len", []),
        ("a.py", 'def f():\n """max_len"""\n\nshow(f.__doc__)', "max_len", []),
        ("docs/_template.md", "Use max_len.", "max_len", ["template"]),
        ("docs/zh_CN/a.md", "Use max_len.", "max_len", ["translation"]),
        ("README.ja.md", "Formerly max_len.", "max_len", ["translation", "tells-of-change"]),
    ],
)
def test_shared_doubts(sandbox, path, source, old, doubts):
    [fix] = replacing(sandbox, path, source, old)[1].fixes
    assert [doubt.name for doubt in fix.doubts] == doubts
    assert fix.safety is list(Safety)[len(doubts)]


def test_one_kind_of_doubt_counts_once_and_a_choice_is_the_lowest_grade(sandbox):
    one, other = (Doubt("a.md", Span(0, 1), "Hm", name) for name in ("one", "other"))
    assert replacing(sandbox, "a.md", "x", "x", "sure", [one, None, one])[1].grade is Safety.UNSAFE
    assert replacing(sandbox, "a.md", "x", "x", "likely", [one, other])[1].grade is Safety.CHOICE


def test_outvoted():
    place = Evidence("a.h", Span(0, 1), "an override")
    assert outvoted([place], 1) is None
    assert outvoted([place, place], 1).name == "outvoted"


def test_reports_show_the_basis_and_each_doubt_with_its_place(sandbox):
    project, finding = replacing(sandbox, "a.md", "Use max_len,\nonly max_len.", "max_len")
    [described] = json.loads(json_format.render(project, [finding], []))["findings"]
    [fix] = described["fixes"]
    assert (described["certain"], fix["basis"]) == (False, "sure")
    assert [(each["name"], each["line"], each["column"]) for each in fix["doubts"]] == [
        ("still-stated", 2, 6)
    ]
    with open(sandbox.root / "out", "w") as stream:
        shown = "\n".join(text.full(project, finding, Palette(stream)))
    assert "unsafe fix (sure)" in shown
    assert "doubt (still-stated): a.md:2:6: the docs would still say `max_len` here" in shown


def test_review_groups_only_fixes_with_one_basis_and_no_doubt(sandbox):
    def group(path, source, basis):
        project, finding = replacing(sandbox, path, source, "max_len", basis)
        question = Question(project, finding, print)
        return question, finding.fixes[0]

    plain, same = group("a.md", "max_len", "likely"), group("b.md", "max_len", "likely")
    doubted, also = (
        group("c.md", "max_len max_len", "sure"),
        group("d.md", "max_len max_len", "sure"),
    )
    assert same[0].identical_to(*plain) == same[1]
    assert doubted[0].identical_to(*plain) is None
    assert also[0].identical_to(*doubted) is None


@pytest.mark.parametrize(
    ("basis", "certain", "failing"),
    [("sure", False, "safe certain unsafe any"), ("likely", False, "unsafe any"), (None, True, "certain any"), (None, False, "any")],
)  # fmt: skip
def test_gates(sandbox, basis, certain, failing):
    def find(project):
        edits = [Edit("a.md", Span(0, 1), "y")]
        fixes = (GRADES.fix(project, basis, "Write it", edits),) if basis else ()
        yield Finding("test", "a.md", Span(0, 1), "Wrong", (), fixes, certain=certain)

    options, codemod = Options(select=("test",)), Codemod("test", "", find)
    findings = Engine([sandbox.write({"a.md": "x"}).root], options, None, [codemod]).findings()
    assert " ".join(gate for gate in FailOn if fails(findings, gate)) == failing


def test_apply_fails_only_on_what_is_left(sandbox):
    source = 'def f(timeout):\n    """:param timeuot: Seconds."""\n\ndef g():\n    """:param gone: X."""\n'
    sandbox.write({"a.py": source}).run("apply", "--fail-on", "safe")
    sandbox.run("apply", "--fail-on", "any", status=1)
    sandbox.run("apply")


MIT = "# Permission is hereby granted, free of charge\n"


@pytest.mark.parametrize(
    ("others", "is_copy"),
    [
        ({}, True),
        ({"LICENSE": "Apache License\n\nThe pool is under the MIT License."}, True),
        ({"LICENSE": "MIT License"}, False),
        ({"LICENSE": "All rights reserved."}, False),
        ({"pool/b.py": "", "pool/c.py": ""}, False),
        ({"own/0.py": MIT, "own/1.py": MIT}, False),
        ({"docfix.toml": "skip-vendored = false"}, False),
    ],
)
def test_a_fix_in_a_folder_under_another_licence_is_a_choice(sandbox, others, is_copy):
    own = {f"own/{number}.py": "" for number in range(5)}
    sandbox.write({"LICENSE": "Apache License", **own, **others})
    [fix] = replacing(sandbox, "pool/a.py", MIT + '"""max_len"""', "max_len")[1].fixes
    expected = (Safety.CHOICE, ["copied-in"]) if is_copy else (Safety.SAFE, [])
    assert (fix.safety, [doubt.name for doubt in fix.doubts]) == expected


APACHE = "# SPDX-License-Identifier: Apache-2.0\n"
OURS, THEIRS = "# Copyright (c) 2020 The Mill Works\n", "# Copyright 2011 Pond Software, Inc.\n"


@pytest.mark.parametrize(
    ("head", "beside", "rest", "is_copy"),
    [
        (THEIRS, THEIRS, OURS, True),
        (THEIRS, THEIRS, APACHE, True),
        (THEIRS + APACHE, THEIRS + APACHE, APACHE, True),
        (THEIRS, OURS, OURS, False),
        (THEIRS, THEIRS, "", False),
        (THEIRS + OURS, THEIRS, OURS, False),
        ("#\n" * 2000 + THEIRS + MIT, OURS, OURS, True),
        (OURS + MIT, OURS + MIT, OURS, False),
        ("# This is in the public domain.\n",) * 2 + ("", True),
    ],
    ids=range(9),
)
def test_a_fix_under_another_copyright_holder_is_a_choice(sandbox, head, beside, rest, is_copy):
    own = {f"own/{number}.py": rest for number in range(9)}
    sandbox.write({"LICENSE": "Apache License", "pool/b.py": beside, **own})
    [fix] = replacing(sandbox, "pool/a.py", head + '"""max_len"""', "max_len")[1].fixes
    assert fix.safety is (Safety.CHOICE if is_copy else Safety.SAFE)


@pytest.mark.parametrize(("head", "grade"), [(THEIRS, Safety.CHOICE), (OURS, Safety.SAFE)])
def test_a_project_may_name_its_holder_in_the_licence_file_alone(sandbox, head, grade):
    own = {f"own/{number}.py": "" for number in range(9)}
    sandbox.write({"LICENSE": OURS + MIT, "pool/b.py": head, **own})
    [fix] = replacing(sandbox, "pool/a.py", head + '"""max_len"""', "max_len")[1].fixes
    assert fix.safety is grade


@pytest.mark.parametrize(
    ("path", "grade"),
    [
        ("contrib/pool/a.c", Safety.CHOICE),
        ("src/pool-1.4/a.c", Safety.CHOICE),
        ("src/contrib/pool/a.c", Safety.SAFE),
        ("contrib/pool/a.py", Safety.SAFE),
        ("src/dependencies/pool/a.c", Safety.CHOICE),
        ("make/pool-local-4.1.0/Pool/a.py", Safety.CHOICE),
    ],
)
def test_code_in_a_folder_for_other_libraries_may_be_a_copy(sandbox, path, grade):
    source = '"""max_len"""' if path.endswith(".py") else "/** max_len */\nint a;"
    [fix] = replacing(sandbox, path, source, "max_len")[1].fixes
    assert fix.safety is grade


@pytest.mark.parametrize(
    ("head", "lines", "rest", "doubts"),
    [
        (THEIRS, 1000, "", ["copied-in"]),
        (THEIRS, 100, "", []),
        (THEIRS, 1000, THEIRS, []),
        (THEIRS + "#include <kiln/a0.h>\n", 1000, "", []),
        ("", 1000, "", []),
    ],
    ids=range(5),
)
def test_a_long_file_with_a_holder_of_its_own_may_be_a_copy(sandbox, head, lines, rest, doubts):
    head, rest = (text.replace("# ", "// ") for text in (head, rest))
    own = {
        f"kiln/a{n}.h": f"{rest * (n < 3)}#pragma once\nnamespace kiln {{}}\n" for n in range(24)
    }
    sandbox.write(own | {"README.md": "# Kiln"})
    text = f"{head}#pragma once\n/// max_len\nint a;\n" + f"int {'b' * 99};\n" * lines
    [fix] = replacing(sandbox, "kiln/grid.h", text, "max_len")[1].fixes
    assert [doubt.name for doubt in fix.doubts] == doubts


def test_a_long_python_module_may_keep_its_first_author_s_notice(sandbox):
    sandbox.write({f"kiln/a{n}.py": "" for n in range(24)} | {"README.md": "# Kiln"})
    text = f'{THEIRS}"""max_len"""\n' + f"{'b' * 99} = 1\n" * 1000
    [fix] = replacing(sandbox, "kiln/grid.py", text, "max_len")[1].fixes
    assert fix.safety is Safety.SAFE


@pytest.mark.parametrize(
    ("teller", "is_copy"),
    [("own/libs/pool/a.py", True), ("own/libs/pool/__init__.py", True), ("own/__init__.py", False)],
)
def test_code_may_call_itself_a_copy(sandbox, teller, is_copy):
    files = {"own/libs/pool/a.py": "", teller: "# An unofficial fork of pool.\n"}
    text = files["own/libs/pool/a.py"] + '"""max_len"""'
    [fix] = replacing(sandbox.write(files), "own/libs/pool/a.py", text, "max_len")[1].fixes
    assert (fix.safety is Safety.CHOICE) is is_copy


@pytest.mark.parametrize(
    ("readme", "count", "code", "doubts"),
    [
        ("# Kiln", 5, "namespace grid {}", ["copied-in"]),
        ("# Kiln", 5, "#include <kiln/a0.h>", []),
        ("# Kiln", 4, "namespace grid {}", []),
        ("# Ovens", 5, "namespace grid {}", []),
    ],
)
def test_a_folder_that_never_names_the_project_may_be_a_copy(sandbox, readme, count, code, doubts):
    own = {f"kiln/a{n}.h": "#pragma once\nnamespace kiln {}\n" for n in range(8)}
    other = {f"kiln/grid/b{n}.h": f"#pragma once\n{code}\n" for n in range(count)}
    sandbox.write(own | other | {"README.md": readme})
    [fix] = replacing(sandbox, "kiln/grid/b0.h", f"/// max_len\n{code}\n", "max_len")[1].fixes
    assert [doubt.name for doubt in fix.doubts] == doubts
