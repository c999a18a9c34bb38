"""`docfix apply`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from docfix.choices import Safety, Trust
from docfix.cli import options as shared
from docfix.cli.baseline import baseline
from docfix.cli.recovery import recover
from docfix.cli.undo import undo
from docfix.errors import DocfixError

if TYPE_CHECKING:
    from docfix.engine import Engine
    from docfix.model import Finding
    from docfix.planner import Plan


def apply(
    paths: shared.Paths = None,
    dry_run: shared.DryRun = False,
    unsafe: shared.Unsafe = False,
    interactive: shared.Interactive = False,
    select: shared.Select = None,
    ignore: shared.Ignore = None,
    exclude: shared.Exclude = None,
    trust: shared.TrustOption = Trust.AUTO,
    jobs: shared.Jobs = None,
    no_cache: shared.NoCache = False,
    since: shared.Since = None,
    no_baseline: shared.NoBaseline = False,
) -> None:
    """Make the safe fixes."""
    from docfix.engine import Engine
    from docfix.report.progress import ProgressBar

    chosen = shared.engine_options(
        select, ignore, exclude, trust, jobs, no_cache, since, no_baseline
    )
    engine = Engine(paths or [], chosen, ProgressBar())
    grade = Safety.UNSAFE if unsafe else Safety.SAFE
    carry_out(engine, grade, dry_run=dry_run, interactive=interactive)


def carry_out(
    engine: "Engine",
    grade: Safety,
    *,
    dry_run: bool,
    interactive: bool,
    find: "Callable[[], list[Finding]] | None" = None,
) -> None:
    """Plan, then preview or write, then sum up: the end of every command that fixes."""
    from dataclasses import replace

    from docfix.baseline import FILE_NAME
    from docfix.report import diff, summary
    from docfix.report.terminal import Palette, tell

    if recover(engine.root, dry_run=dry_run) and find:
        raise DocfixError("this change was worked out before that; run the command again")
    plan = _committed_plan(engine, None if interactive else grade, dry_run, find)
    if dry_run and sys.stdout.isatty():
        for line in diff.marked_patch(plan.changes, Palette(sys.stdout)):
            print(line)
    elif dry_run:
        sys.stdout.buffer.write(diff.patch(plan.changes))
    sys.stdout.flush()
    fixed = [change for change in plan.changes if change.path != FILE_NAME]
    if fixed != plan.changes:
        tell(f"Recorded the rejections in {FILE_NAME}.")
    summary.tell_plan_summary(replace(plan, changes=fixed), dry_run=dry_run)
    if plan.failures:
        raise typer.Exit(2)


def _committed_plan(
    engine: "Engine",
    grade: Safety | None,
    dry_run: bool,
    find: "Callable[[], list[Finding]] | None",
) -> "Plan":
    """With no grade, the user chooses."""
    from docfix import workspace
    from docfix.planner import graded
    from docfix.workspace.replan import committed_plan

    commit = workspace.require_unchanged if dry_run else workspace.write
    if grade is None:
        from docfix.review import reviewed_plan

        return reviewed_plan(engine, dry_run=dry_run, find=find, commit=commit)
    choose = graded(engine, grade)
    return committed_plan(engine, choose, find, lambda plan: commit(plan.root, plan.changes))


def register(app: typer.Typer) -> None:
    for command in (apply, undo, baseline):
        app.command()(command)
