"""The plan keeps its promises whatever a codemod does."""

import re

import pytest

import docfix
from docfix.api import Codemod, Collector, DeferredFix, Edit, Finding, Fix, Language, Safety, Span
from docfix.core.choices import Trust
from docfix.core.errors import UnreadableError
from docfix.core.model import Evidence
from docfix.engine.engine import Engine, Options
from docfix.engine.planner import build_plan, graded
from docfix.engine.verify import edited_bytes
from docfix.languages.description import Description
from docfix.languages.known import DESCRIPTIONS
from docfix.testing import assert_fixes
from sandbox import typo


def replacing(*pairs, changes_code=False):
    def find(project):
        for path in project.targets:
            for old, new in pairs:
                for found in re.finditer(old, project.file(path).text):
                    span = Span(*found.span())
                    fix = Fix(Safety.SAFE, "Replace", (Edit(path, span, new),), changes_code)
                    yield Finding("toy", path, span, "Old", fixes=(fix,))

    return Codemod("toy", "Replaces", find)


def plan_with(sandbox, codemod):
    engine = Engine([sandbox.root], Options(), extra_codemods=[codemod])
    return build_plan(engine, graded(engine, Safety.SAFE))


def test_overlapping_fixes_wait_for_the_next_pass():
    codemod = replacing(("ab", "b"), ("bc", "d"))
    assert_fixes(codemod, {"a.py": "# abc\n"}, {"a.py": "# d\n"})


def test_assert_fixes_shows_what_differs():
    with pytest.raises(AssertionError, match=r"-# c\n\+# b"):
        assert_fixes(replacing(("a", "b")), {"a.py": "# a\n"}, {"a.py": "# c\n"})


@pytest.mark.parametrize(
    ("name", "text", "new", "changes_code"),
    [
        ("a.py", "old = 1\n", "new", False),
        ("a.py", 'x = "old"\n', "new", False),
        ("a.py", '"""old"""\n', '"""; run(); """', False),
        ("a.h", "/* old */\n", "*/ int x; /*", False),
        ("a.py", "old = 1\n", "(", True),
        ("a.py", "# coding: ascii\n# old\n", "\u00e9", False),
    ],
)
def test_an_unsound_fix_is_refused_and_costs_no_other(sandbox, name, text, new, changes_code):
    sandbox.write({name: text, "b.py": "# old\n"})
    plan = plan_with(
        sandbox, replacing(("(?<=^# )old", "new"), ("(?<!^# )old", new), changes_code=changes_code)
    )
    assert [change.path for change in plan.changes] == ["b.py"]
    assert [problem.path for problem in plan.refused] == [name]


def test_fixes_that_never_settle_are_a_failure_and_are_not_written(sandbox):
    plan = plan_with(sandbox.write({"a.py": "# a\n"}), replacing(("a$", "aa")))
    assert plan.changes == []
    assert "did not settle" in plan.failures[0].reason


def explode(file):
    if file.path == "b.py":
        raise ValueError("boom")


def finds_and_explodes(project):
    for path in project.targets:
        explode(project.file(path))
    return []


def defers_an_explosion(project):
    fix = DeferredFix(Safety.SAFE, "Later", lambda: explode(project.file("b.py")))
    return [Finding("toy", "b.py", Span(0, 0), "Old", fixes=(fix,))]


@pytest.mark.parametrize(
    "codemod",
    [
        Codemod("toy", "", finds_and_explodes),
        Codemod("toy", "", defers_an_explosion),
        Codemod("toy", "", lambda project: [], (Collector("toy", explode, int),)),
    ],
)
def test_a_codemod_that_raises_is_reported_with_its_file(sandbox, codemod):
    sandbox.write({"a.py": typo(), "b.py": ""})
    for _cold_then_warm in range(2):
        plan = plan_with(sandbox, codemod)
        assert [change.path for change in plan.changes] == ["a.py"]
        assert [(p.path, p.reason) for p in plan.failures] == [
            ("b.py", "toy raised ValueError('boom')")
        ]


def test_a_codemod_that_raises_keeps_its_findings_in_other_files(sandbox):
    def find(project):
        for path in project.targets:
            explode(project.file(path))
            yield Finding("toy", path, Span(0, 0), "Old")

    sandbox.write(dict.fromkeys(["a.py", "b.py", "c.py", "d.py"], ""))
    plan = plan_with(sandbox, Codemod("toy", "", find))
    assert [finding.path for finding in plan.remaining] == ["a.py", "c.py", "d.py"]
    assert [problem.path for problem in plan.failures] == ["b.py"]


def offering(**fields):
    def find(project):
        return [
            Finding(**{"rule": "toy", "path": "b.py", "span": START, "message": "Old"} | fields)
        ]

    return Codemod("toy", "", find)


START = Span(0, 0)
LONE_EDIT = Fix(Safety.SAFE, "Add", Edit("b.py", START, "#"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"fixes": (LONE_EDIT,)}, "Fix.edits must be a tuple of Edit; found Edit"),
        ({"fixes": (DeferredFix(Safety.SAFE, "Add", lambda: LONE_EDIT),)}, "Fix.edits must"),
        ({"fixes": [Fix(Safety.SAFE, "Add", [Edit("b.py", START, None)])]}, "Edit.text must"),
        ({"evidence": Evidence("b.py", START, "Here")}, "Finding.evidence must"),
        ({"span": (0, 0)}, "Finding.span must be a Span; found tuple"),
    ],
)
def test_a_malformed_finding_is_reported_with_its_rule_and_file(sandbox, fields, cause):
    plan = plan_with(sandbox.write({"a.py": typo(), "b.py": ""}), offering(**fields))
    assert [change.path for change in plan.changes] == ["a.py"]
    [failure] = plan.failures
    assert failure.path == "b.py"
    assert failure.reason.startswith(f"toy raised TypeError('{cause}")


@pytest.mark.parametrize("changes_code", [False, True])
def test_an_edit_of_a_missing_file_is_refused(sandbox, changes_code):
    fix = Fix(Safety.SAFE, "Add", (Edit("no.py", START, "#"),), changes_code)
    plan = plan_with(sandbox.write({"b.py": ""}), offering(fixes=(fix,)))
    assert [(p.path, p.reason) for p in plan.refused] == [
        ("b.py", "a toy fix was refused: it edits no.py, which does not exist")
    ]


def test_lists_serve_for_tuples(sandbox):
    codemod = offering(evidence=[], fixes=[Fix(Safety.CHOICE, "Add", [Edit("b.py", START, "#")])])
    plan = plan_with(sandbox.write({"b.py": ""}), codemod)
    assert (len(plan.remaining), plan.failures) == (1, [])


def test_the_python_api(sandbox):
    sandbox.write({"a.py": typo()})
    report = docfix.check(sandbox.root)
    assert [(f.rule, report.position(f)) for f in report.findings] == [("param-name", (5, 12))]
    assert docfix.check(sandbox.root, options=docfix.Options(select=("unit",))).findings == []
    plan = docfix.plan(str(sandbox.root))
    assert docfix.diff(plan) == sandbox.run("apply", "--dry-run").stdout
    docfix.apply(plan)
    assert sandbox.read("a.py") == typo().replace("timeuot", "timeout")
    with pytest.raises(docfix.DocfixError):
        docfix.check(sandbox.root / "gone")


def test_options_take_plain_values(sandbox):
    sandbox.write({"a.py": typo(), "tests/b.py": typo()})
    for exclude in ("tests/*", ["tests/*"]):
        options = Options(select="param-name", ignore="", exclude=exclude)
        assert [f.path for f in docfix.check(sandbox.root, options=options).findings] == ["a.py"]
    assert Options(trust="docs").trust is Trust.DOCS
    assert Options(trust=None, exclude=None) == Options()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Options(trust="doc"), "unknown trust 'doc'; did you mean 'docs'"),
        (lambda: Options(select=3), "select must be a string or strings"),
        (lambda: docfix.check(["a.py"]), "is not a path"),
    ],
)
def test_a_wrong_call_of_the_python_api(call, cause):
    with pytest.raises(docfix.DocfixError, match=cause):
        call()


def test_a_language_that_cannot_verify_an_edit_is_refused(sandbox, monkeypatch):
    file = sandbox.write({"a.md": "Text"}).engine().project.file("a.md")
    monkeypatch.setitem(DESCRIPTIONS, Language.MARKDOWN, Description())
    with pytest.raises(UnreadableError, match="cannot be verified"):
        edited_bytes(file, [Edit("a.md", Span(0, 4), "Word")], docs_only=True)
