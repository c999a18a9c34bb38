"""The examples in the manual are true."""

import importlib
import pkgutil
import re
import runpy
from pathlib import Path

import pytest
import yaml

import docfix
import docfix.api
from docfix.engine.registry import installed_codemods
from docfix.languages.known import DESCRIPTIONS

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs/codemods").glob("*.md"))
BLOCK = re.compile(r"^`([^`\n]+)`(?: \((safe|unsafe)\))?:\n\n(`{3,})diff\n(.*?)^\3$", re.M | re.S)
EXAMPLES = {
    f"{page.stem}: {section.splitlines()[0]}": (page.stem, BLOCK.findall(section))
    for page in PAGES
    for section in re.split(r"^##+ ", page.read_text("utf-8"), flags=re.M)
    if BLOCK.search(section)
}


def side(diff, other_sign):
    lines = (line for line in diff.splitlines() if not line.startswith(other_sign))
    return "".join(line[1:] + "\n" for line in lines).encode()


@pytest.mark.parametrize(("rule", "blocks"), EXAMPLES.values(), ids=EXAMPLES)
def test_example(sandbox, rule, blocks):
    before = {path: side(diff, "+") for path, _, _, diff in blocks}
    after = {path: side(diff, "-") for path, _, _, diff in blocks}
    sandbox.write(before).apply(select=(rule,))
    if any(grade == "unsafe" for _, grade, _, _ in blocks):
        assert sandbox.snapshot() != after
        sandbox.apply(select=(rule,), unsafe=True)
    assert sandbox.snapshot() == after


@pytest.mark.parametrize("rule", installed_codemods())
def test_explain_prints_the_rules_page_and_it_has_examples(sandbox, rule):
    page = (ROOT / f"docs/codemods/{rule}.md").read_text("utf-8")
    assert sandbox.run("explain", rule).stdout.decode().strip() == page.strip()
    assert any(example[0] == rule for example in EXAMPLES.values())


def test_the_demo_holds_one_defect_of_each_kind(sandbox):
    demo = ROOT / "examples/demo"
    sandbox.write({p.relative_to(demo): p.read_bytes() for p in demo.rglob("*") if p.is_file()})
    assert {finding.rule for finding in sandbox.findings()} == set(installed_codemods())
    patch = sandbox.run("apply", "--dry-run").stdout.decode()
    shown = re.search(r"```diff\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    changed = [line for line in shown.splitlines() if line.startswith(("+", "-"))]
    assert changed
    assert set(changed) <= set(patch.splitlines())
    sandbox.apply(unsafe=True)
    assert sandbox.findings() == []


def test_links_between_pages_lead_somewhere():
    options = docfix.Options(select=("path",), cache=False, jobs=1)
    assert docfix.check(*ROOT.glob("*.md"), ROOT / "docs", options=options).findings == []


@pytest.mark.parametrize("rule", installed_codemods())
def test_a_rules_page_gives_the_grade_of_each_basis(rule):
    page = (ROOT / f"docs/codemods/{rule}.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `([\w-]+)` \| (safe|unsafe|choice) \|", page, re.M))
    assert listed == dict(installed_codemods()[rule].bases)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_rules_page_gives_the_record_that_the_labels_hold(page):
    record = runpy.run_path(str(ROOT / "tests/benchmarks/record.py"))
    assert page.read_text("utf-8") == record["with_record"](page)


def test_every_public_name_is_documented():
    page = (ROOT / "docs/writing-a-codemod.md").read_text("utf-8")
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", page, re.S))
    submodules = (f"docfix.api.{each.name}" for each in pkgutil.iter_modules(docfix.api.__path__))
    modules = map(importlib.import_module, ("docfix", "docfix.api", "docfix.testing", *submodules))
    assert {name for module in modules for name in module.__all__} <= set(re.findall(r"\w+", code))


def test_the_hooks_take_every_kind_of_file_that_is_read():
    taken = re.compile(yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]["files"])
    suffixes = [suffix for each in DESCRIPTIONS.values() for suffix in each.suffixes]
    assert [suffix for suffix in suffixes if not taken.search(f"a.{suffix}")] == []
