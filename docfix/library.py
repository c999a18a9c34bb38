"""docfix for programs: the same way through as the command line's."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from docfix import workspace
from docfix.core.choices import Safety
from docfix.core.errors import DocfixError
from docfix.core.model import Evidence, Finding, Problem
from docfix.engine.engine import Engine, Options
from docfix.engine.planner import Plan, build_plan, graded
from docfix.project.project import Project
from docfix.report.diff import as_git_reads, patch

__all__ = ["DocfixError", "Options", "Plan", "Report", "apply", "check", "diff", "plan"]


@dataclass(frozen=True)
class Report:
    """What `check` found. `failures` are files on which a codemod raised."""

    root: Path
    findings: Sequence[Finding]
    skipped: Sequence[Problem]
    failures: Sequence[Problem]
    _project: Project = field(repr=False)

    def position(self, item: Finding | Evidence) -> tuple[int, int]:
        """Give the line and column at which a finding or its evidence starts, counted from 1."""
        file = self._project.file(item.path)
        return file.source.position(item.span.start) if file else (1, 1)


def check(*paths: str | os.PathLike[str], options: Options | None = None) -> Report:
    """Look for findings in the paths, by default the working folder."""
    engine = _engine(paths, options)
    findings = engine.findings()
    return Report(engine.root, findings, engine.skipped, engine.failures, engine.project)


def plan(
    *paths: str | os.PathLike[str], options: Options | None = None, unsafe: bool = False
) -> Plan:
    """Work out what `docfix apply` would write, and write nothing."""
    engine = _engine(paths, options)
    return build_plan(engine, graded(engine, Safety.UNSAFE if unsafe else Safety.SAFE))


def diff(plan: Plan) -> bytes:
    """Give a plan as a diff that `git apply` takes at `plan.root`."""
    return patch(as_git_reads(plan.root, plan.changes)[0])


def apply(plan: Plan) -> None:
    """Write all of a plan's files or none. `docfix undo` takes it back."""
    workspace.write(plan.root, plan.changes)


def _engine(paths: Sequence[str | os.PathLike[str]], options: Options | None) -> Engine:
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise DocfixError(f"{path!r} is not a path; give each path as an argument of its own")
    return Engine([Path(path) for path in paths], options or Options())
