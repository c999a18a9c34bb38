"""`docfix apply`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from docfix.choices import Safety, Trust
from docfix.cli import options as shared

if TYPE_CHECKING:
    from docfix.engine import Engine
    from docfix.model import Finding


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
    from docfix import workspace
    from docfix.planner import build_plan, graded
    from docfix.report import diff, summary
    from docfix.report.terminal import Palette

    plan = build_plan(engine, graded(engine, grade), find)
    if not dry_run:
        workspace.write(plan.root, plan.changes)
    elif sys.stdout.isatty():
        for line in diff.marked_patch(plan.changes, Palette(sys.stdout)):
            print(line)
    else:
        sys.stdout.buffer.write(diff.patch(plan.changes))
    sys.stdout.flush()
    summary.tell_plan_summary(plan, dry_run=dry_run)
    if plan.failures:
        raise typer.Exit(2)


def register(app: typer.Typer) -> None:
    app.command()(apply)
