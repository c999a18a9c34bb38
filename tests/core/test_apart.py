"""Codemods that run on several cores give what they give on one."""

import os
import select
import sys
from functools import partial

import pytest

from docfix.api import Codemod, Collector, DeferredFix, Finding, Fix, Safety, Span
from docfix.core.errors import DocfixError
from docfix.engine import engine as engine_module
from docfix.engine.engine import Engine, Options
from docfix.project import store, workers
from docfix.project.forks import results_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

HERE = os.getpid()
FIX = Fix(Safety.UNSAFE, "Mend it", ())


def length_of(file):
    return len(file.text)


LENGTH = Collector("length", length_of, int)


def finding(*fixes):
    return Finding("", "a.py", Span(0, 1), "found", fixes=fixes)


@pytest.fixture
def apart(sandbox, monkeypatch):
    """Run one function as a codemod in the copy, and another here. Gives the engine and findings."""
    monkeypatch.setattr(engine_module, "copies_for", lambda *_: 1)
    monkeypatch.setattr(engine_module, "installed_codemods", dict)
    sandbox.write({"pyproject.toml": "", "a.py": "x = 1\n", "notes.txt": "one"})
    (from_copy, to_here), (from_here, to_copy) = pipes = os.pipe(), os.pipe()

    def run(there, here=lambda _: [], foresee=lambda _: None):
        turns = iter([here])

        def find(project):
            in_copy = os.getpid() != HERE
            os.write(to_here if in_copy else to_copy, b".")
            # Each waits for the other, so that neither takes both codemods.
            assert select.select([from_here if in_copy else from_copy], [], [], 60)[0]
            return (there if in_copy else next(turns, there))(project)

        codemods = [Codemod(name, "", find) for name in ("first", "second")]
        engine = Engine([sandbox.root], Options(jobs=2), extra_codemods=codemods)
        engine.foresee = foresee
        return engine, engine.findings()

    yield run
    for ends in pipes:
        for end in ends:
            os.close(end)


def offering(makers):
    def find(_):
        makers.append(os.getpid())
        return [finding(DeferredFix(Safety.UNSAFE, "Mend it", lambda: FIX))]

    return find


def test_a_foreseen_fix_comes_along_and_is_still_shown_as_deferred(apart):
    makers = []
    _, (found,) = apart(offering(makers), foresee=lambda each: each.best_fix(Safety.UNSAFE))
    assert [type(offer) for offer in found.offers()] == [DeferredFix]
    assert (found.best_fix(Safety.UNSAFE), makers) == (FIX, [])


def test_a_fix_that_was_not_foreseen_is_made_here(apart):
    makers = []
    _, (found,) = apart(offering(makers))
    assert makers == []
    assert (list(found.alternatives()), makers) == ([FIX], [HERE])


def test_the_work_of_a_copy_that_dies_is_done_here(apart):
    engine, findings = apart(lambda _: [finding()] if os.getpid() == HERE else os._exit(1))
    assert (findings, engine.failures) == ([finding()], [])


def test_a_codemod_that_raises_in_a_copy_is_reported(apart):
    engine, _ = apart(lambda _: [][0])
    assert [failure.path for failure in engine.failures] == ["a.py"]


def test_an_error_for_the_user_ends_the_run(apart):
    def refuse(_):
        raise DocfixError("bad settings")

    with pytest.raises(DocfixError, match="bad settings"):
        apart(refuse)


def test_what_a_copy_collects_is_cached(apart, sandbox, monkeypatch):
    apart(lambda project: [finding() for _ in project.collected(LENGTH)])
    monkeypatch.setattr(workers, "collect_file", None)
    assert list(Engine([sandbox.root], Options()).project.collected(LENGTH)) == [("a.py", 6)]


def test_no_more_workers_start_while_the_copies_take_the_cores(apart, monkeypatch):
    asked = []
    monkeypatch.setattr(store, "run_jobs", lambda _, processes: asked.append(processes) or [])
    engine, _ = apart(lambda _: [], lambda project: list(project.collected(LENGTH)))
    during = asked[-1]
    list(engine.project.collected(LENGTH))
    assert (during, asked[-1]) == (1, 2)


def test_findings_from_another_content_of_a_file_are_dropped(apart, sandbox):
    def there(project):
        if os.getpid() != HERE:
            project._store._read = lambda _: b"two"
        return [finding()] if project.text("notes.txt") == "two" else []

    assert apart(there, lambda project: project.text("notes.txt") and [])[1] == []


def test_the_texts_of_many_findings_come_in_order(sandbox, monkeypatch):
    monkeypatch.setattr(engine_module, "copies_for", lambda *_: 1)
    sandbox.write({"pyproject.toml": "", "a.py": "x = 1\n"})
    findings = [Finding("", f"{n // 3}.py", Span(0, 1), str(n)) for n in range(1000)]
    texts = Engine([sandbox.root], Options()).texts(lambda each: each.message, findings)
    assert texts == list(map(str, range(1000)))


def test_results_come_in_order_and_so_does_the_first_error():
    assert results_of([partial(str, n) for n in range(1000)], 2) == list(map(str, range(1000)))
    with pytest.raises(ValueError, match="first"):
        results_of([partial(int, text) for text in ("1", "first", "2", "second")], 2)
