"""What `docfix apply` does, and every other command that fixes."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from docfix.cli.gate import FailOn, fails
from docfix.cli.recovery import recover
from docfix.core.choices import Safety
from docfix.core.errors import DocfixError

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path

    from docfix.core.model import Change, Finding
    from docfix.engine.engine import Engine, Options
    from docfix.engine.planner import Plan


def run_apply(
    paths: list[Path],
    options: Options,
    dry_run: bool = False,
    unsafe: bool = False,
    interactive: bool = False,
    fail_on: FailOn | None = None,
) -> None:
    from docfix.engine.engine import Engine
    from docfix.report.progress import ProgressBar
    from docfix.report.terminal import Palette
    from docfix.report.text import concise

    grade = Safety.UNSAFE if unsafe else Safety.SAFE
    engine = Engine(paths, options, ProgressBar())
    plan = carry_out(engine, grade, dry_run=dry_run, interactive=interactive)
    if fail_on and fails(plan.remaining, fail_on):
        for finding in plan.remaining:
            if fails([finding], fail_on):
                print(concise(engine.project, finding, Palette(sys.stderr)), file=sys.stderr)
        sys.exit(1)


def carry_out(
    engine: Engine,
    grade: Safety,
    *,
    dry_run: bool,
    interactive: bool,
    find: Callable[[], list[Finding]] | None = None,
    beside: Sequence[Change] = (),
    places_left: int = 0,
) -> Plan:
    """Plan, then preview or write, then sum up: the end of every command that fixes.

    `beside` are changes to files in no language that docfix reads, made if any fix is.
    """
    from dataclasses import replace

    from docfix.engine.baseline import FILE_NAME
    from docfix.report import diff, summary
    from docfix.report.terminal import Palette, tell

    for warning in engine.warnings:
        tell(warning, "warning")
    if recover(engine.root, dry_run=dry_run) and find:
        raise DocfixError("this change was worked out before that; run the command again")
    plan = _committed_plan(engine, None if interactive else grade, dry_run, find, beside)
    if dry_run and sys.stdout.isatty():
        for line in diff.marked_patch(plan.changes, Palette(sys.stdout)):
            print(line)
    elif dry_run:
        changes, unreadable = diff.as_git_reads(plan.root, plan.changes)
        sys.stdout.buffer.write(diff.patch(changes))
        for problem in unreadable:
            tell(f"{problem.path}: {problem.reason}", "warning")
    sys.stdout.flush()
    fixed = [change for change in plan.changes if change.path != FILE_NAME]
    if fixed != plan.changes:
        tell(f"Recorded the rejections in {FILE_NAME}.")
    left = [] if find else plan.remaining  # `apply` cannot make what another command found.
    shown = replace(plan, changes=fixed, remaining=left)
    summary.tell_plan_summary(shown, dry_run=dry_run, places=places_left)
    if plan.failures:
        sys.exit(2)
    return plan


def _committed_plan(
    engine: Engine,
    grade: Safety | None,
    dry_run: bool,
    find: Callable[[], list[Finding]] | None,
    beside: Sequence[Change],
) -> Plan:
    """With no grade, the user chooses."""
    from docfix import workspace
    from docfix.engine.planner import graded
    from docfix.workspace.replan import committed_plan

    commit = workspace.require_unchanged if dry_run else workspace.write
    if grade is None:
        from docfix.review import reviewed_plan

        return reviewed_plan(engine, dry_run=dry_run, find=find, commit=commit, beside=beside)

    def finish(plan: Plan) -> None:
        plan.changes += beside if plan.applied else ()
        commit(plan.root, plan.changes)

    return committed_plan(engine, graded(engine, grade), find, finish)
