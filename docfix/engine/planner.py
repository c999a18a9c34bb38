"""Turn findings into one verified set of changes."""

from __future__ import annotations

import os
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path

from docfix.core.choices import Safety
from docfix.core.errors import UnreadableError
from docfix.core.model import Change, Edit, Finding, Fix, Problem
from docfix.engine.engine import Engine
from docfix.engine.shapes import check_shape
from docfix.engine.verify import edited_bytes
from docfix.project.file import File
from docfix.project.forks import copies_for, results_of
from docfix.project.project import Project
from docfix.rewrite.alignment import with_alignment
from docfix.rewrite.wrap import with_refills

Choice = tuple[Finding, Fix]
# Called once in each pass, with the project as the earlier passes left it.
Chooser = Callable[[Project, Sequence[Finding]], Iterable[Choice]]

MAX_PASSES = 20


@dataclass(frozen=True)
class Applied:
    """A fix in a plan. Its spans refer to the files of `files`, as they were in its pass."""

    finding: Finding
    fix: Fix
    files: dict[str, File]


@dataclass
class Plan:
    """`remaining` are the findings left afterwards; `refused`, fixes that failed verification."""

    root: Path
    changes: list[Change] = field(default_factory=list)
    applied: list[Applied] = field(default_factory=list)
    remaining: list[Finding] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    failures: list[Problem] = field(default_factory=list)


def graded(engine: Engine, at_least: Safety) -> Chooser:
    """Choose each finding's best fix if its grade is good enough, and let the engine foresee it."""
    engine.foresee = lambda finding: (finding.best_fix(at_least), finding.offers())

    def choose(_: Project, findings: Sequence[Finding]) -> Iterable[Choice]:
        for finding in findings:
            try:
                if fix := finding.best_fix(at_least):
                    check_shape(fix)  # A deferred one is new.
                    yield finding, fix
            except Exception as error:
                engine.fail(finding.path, f"{finding.rule} raised {error!r}")

    return choose


def build_plan(
    engine: Engine, choose: Chooser, find: Callable[[], list[Finding]] | None = None
) -> Plan:
    """Apply fixes in memory, pass after pass, until none is chosen.

    A fix that overlaps an earlier one waits for the next pass, where it is found afresh.
    """
    plan = Plan(engine.root)
    originals: dict[str, bytes] = {}
    contents: dict[str, bytes] = {}
    for _ in range(MAX_PASSES):
        plan.remaining = (find or engine.findings)()
        step = _Pass(engine.project, engine.jobs)
        step.settle(list(choose(engine.project, plan.remaining)))
        plan.refused = sorted({*plan.refused, *step.refused})
        if not step.contents:
            break
        plan.applied += [Applied(*choice, step.files_of(choice)) for choice in step.accepted]
        originals = {path: step.file(path).source.raw for path in step.contents} | originals
        contents |= step.contents
        engine.advance(step.contents)
    else:
        for path in step.contents:
            engine.fail(path, f"its fixes did not settle in {MAX_PASSES} passes")
            del contents[path]
        plan.remaining = []
    plan.changes = [
        Change(path, originals[path], after)
        for path, after in sorted(contents.items())
        if after != originals[path]
    ]
    plan.skipped, plan.failures = engine.skipped, engine.failures
    return plan


def final_edits(project: Project, fixes: Iterable[Fix]) -> dict[str, list[Edit]]:
    """Give the edits of fixes by file, with the refilling and aligning that they call for."""
    by_path: dict[str, set[Edit]] = {}
    for fix in fixes:
        for edit in fix.edits:
            by_path.setdefault(edit.path, set()).add(edit)
    return {path: _laid_out(project, sorted(by_path[path])) for path in sorted(by_path)}


def _laid_out(project: Project, edits: list[Edit]) -> list[Edit]:
    file, edits = project.file(edits[0].path), with_refills(project, edits)
    return with_alignment(file, edits) if file else edits


class _Pass:
    def __init__(self, project: Project, processes: int) -> None:
        self.project = project
        self._processes = processes
        self.accepted: list[Choice] = []
        self.contents: dict[str, bytes] = {}
        self.refused: list[Problem] = []

    def file(self, path: str) -> File:
        file = self.project.file(path)
        if file is None:
            raise UnreadableError("it edits a file that is skipped")
        return file

    def files_of(self, choice: Choice) -> dict[str, File]:
        finding, fix = choice
        paths = {finding.path, *(edit.path for edit in fix.edits)}
        paths.update(evidence.path for evidence in (*finding.evidence, *fix.notes, *fix.doubts))
        return {path: file for path in paths if (file := self.project.file(path))}

    def settle(self, choices: list[Choice]) -> None:
        targets = set(self.project.targets)
        choices = [
            (finding, fix)
            for finding, fix in choices
            if all(edit.path in targets for edit in fix.edits)
            or (self._has_its_files(finding, fix) and fix.changes_code)
        ]
        # Docs and code change in separate passes, so that each is verified by its own standard.
        for changes_code in (False, True):
            if not self.contents:
                self._accept([c for c in choices if c[1].changes_code == changes_code])

    def _has_its_files(self, finding: Finding, fix: Fix) -> bool:
        """A file out of scope is the user's choice, but one that is missing is the rule's fault."""
        for path in sorted({edit.path for edit in fix.edits}):
            if not os.path.lexists(self.project.root / path) and path not in self.project.paths:
                self._refuse(finding, f"it edits {path}, which does not exist")
                return False
        return True

    def _refuse(self, finding: Finding, cause: str) -> None:
        self.refused.append(Problem(finding.path, f"a {finding.rule} fix was refused: {cause}"))

    def _accept(self, choices: list[Choice]) -> None:
        self.accepted = _without_overlaps(choices)
        try:
            self.contents = self._contents(self.accepted)
        except UnreadableError:
            self.accepted = _without_overlaps([c for c in choices if self._is_sound(c)])
            try:
                self.contents = self._contents(self.accepted)
            except UnreadableError:
                self.accepted = self.accepted[:1]
                self.contents = self._contents(self.accepted)

    def _is_sound(self, choice: Choice) -> bool:
        try:
            self._contents([choice])
        except UnreadableError as error:
            self._refuse(choice[0], str(error))
            return False
        return True

    def _contents(self, choices: list[Choice]) -> dict[str, bytes]:
        fixes = [fix for _, fix in choices]
        docs_only = not any(fix.changes_code for fix in fixes)
        checks = {}
        for path, edits in final_edits(self.project, fixes).items():
            if any(_overlap(*pair) for pair in pairwise(edits)):
                raise UnreadableError("its edits overlap")
            checks[path] = partial(edited_bytes, self.file(path), edits, docs_only=docs_only)
        copies = copies_for(sum(len(self.file(path).text) for path in checks), self._processes)
        edited = zip(checks, results_of(list(checks.values()), copies), strict=True)
        return {path: raw for path, raw in edited if raw != self.file(path).source.raw}


def _without_overlaps(choices: list[Choice]) -> list[Choice]:
    taken: dict[str, list[Edit]] = {}

    def collides(edit: Edit) -> bool:
        others = taken.get(edit.path, [])
        at = bisect_left(others, edit)
        return any(_overlap(edit, other) for other in others[max(at - 1, 0) : at + 1])

    kept = []
    for finding, fix in choices:
        if not any(map(collides, fix.edits)):
            kept.append((finding, fix))
            for edit in fix.edits:
                insort(taken.setdefault(edit.path, []), edit)
    return kept


def _overlap(first: Edit, second: Edit) -> bool:
    """The same edit twice is one edit. Two others at one point have no order, so they clash."""
    one, two = first.span, second.span
    return first != second and (
        one.start == two.start or (one.start < two.end and two.start < one.end)
    )
