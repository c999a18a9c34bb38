"""Run the codemods in two processes, each taking the next one when it is free.

The second process only saves time: whatever it does not finish cleanly, the first does itself. One
is enough, as the slowest codemod takes a third of the time.
"""

from __future__ import annotations

import os
import pickle
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import NoReturn

from docfix.codemod import Codemod
from docfix.model import DeferredFix, Finding, Fix, Language
from docfix.project.cache import Record
from docfix.project.project import Project
from docfix.project.store import Store
from docfix.project.workers import can_fork

TARGETS_WORTH_IT = 300
_Run = Callable[[Codemod], list[Finding]]
# The findings by the codemod's number, and the problems with files that were met on the way.
_Answer = tuple[dict[int, list[Finding]], dict[str, Record]]


def pays(codemods: Sequence[Codemod], project: Project, jobs: int) -> bool:
    """With few of a project's files as targets, the rest may yet have to be read on all cores."""
    enough = max(TARGETS_WORTH_IT, len(project.sources(*Language)) // 2)
    return min(jobs, len(codemods)) > 1 and len(project.targets) >= enough and can_fork()


def find(
    codemods: Sequence[Codemod], store: Store, project: Project, run_here: _Run
) -> list[Finding]:
    found: dict[int, list[Finding]] = {}
    store.save()
    (queue, queue_end), (answers, answer_end) = os.pipe(), os.pipe()
    os.write(queue_end, bytes(range(256))[: len(codemods)])
    os.close(queue_end)
    helper = None
    with suppress(OSError):
        helper = os.fork()
    if helper == 0:
        os.close(answers)
        _help(codemods, store, project, queue, answer_end)
    os.close(answer_end)
    try:
        for number in _taken_from(queue):
            found[number] = run_here(codemods[number])
        theirs, records = _answer(answers)
    finally:
        os.close(queue)
        os.close(answers)
        if helper:
            _end(helper)
    store.absorb(records)
    for number, codemod in enumerate(codemods):
        if number in theirs:
            found_again = cache(partial(run_here, codemod))
            found[number] = [_with_fixes_from(found_again, each) for each in theirs[number]]
        elif number not in found:
            found[number] = run_here(codemod)
    return [finding for number in sorted(found) for finding in found[number]]


def _taken_from(queue: int) -> Iterator[int]:
    while number := os.read(queue, 1):
        yield number[0]


def _help(
    codemods: Sequence[Codemod], store: Store, project: Project, queue: int, answer_end: int
) -> NoReturn:
    try:
        found, targets = {}, set(project.targets)
        for number in _taken_from(queue):
            with suppress(Exception):
                findings = codemods[number].find(project)
                found[number] = [_with_fixes_from(list, f) for f in findings if f.path in targets]
        store.save()
        with open(answer_end, "wb") as stream:
            pickle.dump((found, store.problems()), stream)
    finally:
        os._exit(0)


def _answer(answers: int) -> _Answer:
    with open(answers, "rb", closefd=False) as stream:
        try:
            answer: _Answer = pickle.load(stream)
        except Exception:
            return {}, {}
    return answer


def _end(helper: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(helper, signal.SIGKILL)
        os.waitpid(helper, 0)


def _with_fixes_from(found_again: Callable[[], list[Finding]], finding: Finding) -> Finding:
    """A deferred fix cannot leave its process. If it is ever wanted, its codemod runs again."""
    key = finding.path, finding.span, finding.message
    fixes = tuple(
        replace(offer, work_out=partial(_work_out, found_again, key, number))
        if isinstance(offer, DeferredFix)
        else offer
        for number, offer in enumerate(finding.fixes)
    )
    return replace(finding, fixes=fixes)


def _work_out(found_again: Callable[[], list[Finding]], key: object, number: int) -> Fix | None:
    same = (each for each in found_again() if (each.path, each.span, each.message) == key)
    offer = next((each.fixes[number] for each in same), None)
    return offer.fix if isinstance(offer, DeferredFix) else offer
