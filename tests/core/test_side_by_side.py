"""Codemods that run in two processes give what they give in one."""

import os
import sys
import time

import pytest

from docfix import side_by_side
from docfix.api import Codemod, Collector, DeferredFix, Edit, Finding, Fix, Safety, Span
from docfix.engine import Engine, Options
from docfix.report.json_format import describe
from sandbox import typo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
MAIN = os.getpid()


@pytest.fixture(autouse=True)
def _always_side_by_side(monkeypatch):
    monkeypatch.setattr(side_by_side, "TARGETS_WORTH_IT", 0)
    monkeypatch.setattr(side_by_side, "can_fork", lambda: True)


def engine_with_twins(sandbox, find):
    """Whichever twin the first process takes, it waits until the other has been taken too."""
    taken = sandbox.root.parent / "taken"
    taken.unlink(missing_ok=True)

    def twin(name):
        def find_in_turn(project):
            if os.getpid() != MAIN:
                taken.touch()
            deadline = time.monotonic() + 60
            while not taken.exists():
                assert time.monotonic() < deadline
                time.sleep(0.01)
            return find(name, project)

        return Codemod(name, "", find_in_turn)

    options = Options(select=("one", "two"), jobs=2)
    twins = [twin("one"), twin("two")]
    return Engine([sandbox.root], options, extra_codemods=twins, only_reports=True)


def test_the_built_in_rules_find_the_same(sandbox):
    files = {f"shop/m{n}.py": typo() + f'"""See :func:`shop.m{n}.conect`."""\n' for n in range(4)}
    sandbox.write(files | {"shop/__init__.py": '""":func:`shop.m0.conect`"""', "bad.py": "def f(:"})
    results = []
    for jobs in (1, 2):
        engine = Engine([sandbox.root], Options(jobs=jobs, cache=False), only_reports=True)
        results.append(([describe(engine.project, f) for f in engine.findings()], engine.skipped))
    assert results[0] == results[1]
    assert {finding["rule"] for finding in results[0][0]} == {"param-name", "cross-ref"}


def test_a_deferred_fix_from_the_second_process_can_be_worked_out(sandbox):
    def find(rule, project):
        fix = Fix(Safety.UNSAFE, rule, (Edit("a.py", Span(0, 1), rule),), changes_code=True)
        deferred = DeferredFix(Safety.UNSAFE, str(os.getpid()), lambda: fix)
        return [Finding(rule, "a.py", Span(0, 1), "Wrong", fixes=(deferred,))]

    findings = engine_with_twins(sandbox.write({"a.py": "x = 1"}), find).findings()
    assert any(finding.fixes[0].title != str(MAIN) for finding in findings)
    assert [finding.best_fix(Safety.UNSAFE).title for finding in findings] == ["one", "two"]


@pytest.mark.parametrize("mishap", [lambda: os._exit(9), lambda: 1 / 0], ids=["dies", "raises"])
def test_what_the_second_process_does_not_finish_is_done_again(sandbox, mishap):
    def find(rule, project):
        if os.getpid() != MAIN:
            mishap()
        return [Finding(rule, "a.py", Span(0, 1), "Wrong")]

    engine = engine_with_twins(sandbox.write({"a.py": "x = 1"}), find)
    assert [finding.rule for finding in engine.findings()] == ["one", "two"]
    assert engine.failures == []


def failing(file):
    raise KeyError(file.path)


def test_a_collector_that_fails_in_the_second_process_is_reported(sandbox):
    def find(rule, project):
        if os.getpid() != MAIN:
            list(project.collected(Collector("toy", failing, str)))
        return []

    engine = engine_with_twins(sandbox.write({"a.py": "x = 1"}), find)
    assert engine.findings() == []
    assert [problem.reason for problem in engine.failures] == ["toy raised KeyError('a.py')"]
