"""What `docfix check` does."""

from __future__ import annotations

import gc
import sys
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

from docfix.cli.gate import FailOn, fails
from docfix.cli.recovery import recover

if TYPE_CHECKING:
    from pathlib import Path

    from docfix.core.model import Finding
    from docfix.engine.engine import Engine, Options


class Format(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


def run_check(
    paths: list[Path],
    options: Options,
    output_format: Format = Format.TEXT,
    fail_on: FailOn = FailOn.ANY,
    statistics: bool = False,
) -> None:
    from docfix.engine.engine import Engine
    from docfix.report import summary
    from docfix.report.progress import ProgressBar
    from docfix.report.terminal import tell

    gc.set_threshold(1_000_000)  # A check frees next to nothing before it ends.
    engine = Engine(paths, options, ProgressBar())
    for warning in engine.warnings:
        tell(warning, "warning")
    recover(engine.root, dry_run=True)
    engine.foresee = partial(_ask, output_format)
    findings = engine.findings()
    if statistics:
        _report_counts(engine, findings, output_format)
    else:
        _report(engine, findings, output_format)
    sys.stdout.flush()
    summary.tell_problems(engine.skipped, engine.failures)
    summary.tell_check_summary(findings, len(engine.project.targets), len(engine.skipped))
    if engine.failures:
        sys.exit(2)
    sys.exit(int(fails(findings, fail_on)))


def _ask(output_format: Format, finding: Finding) -> None:
    """Work out those of a finding's deferred fixes that the report needs."""
    finding.offers()
    if output_format in (Format.JSON, Format.SARIF):
        from docfix.report.json_format import listed_fixes

        listed_fixes(finding)


def _report_counts(engine: Engine, findings: list[Finding], output_format: Format) -> None:
    """The counts replace a list that is for people, and stay out of one that is for programs."""
    from docfix.report import statistics
    from docfix.report.terminal import Palette

    stream = sys.stdout
    if output_format not in (Format.TEXT, Format.CONCISE):
        _report(engine, findings, output_format)
        sys.stdout.flush()
        stream = sys.stderr
    print(*statistics.table(findings, Palette(stream)), sep="\n", file=stream)


def _report(engine: Engine, findings: list[Finding], output_format: Format) -> None:
    project = engine.project
    if output_format is Format.JSON:
        from docfix.report import json_format

        print(json_format.render(project, findings, engine.skipped))
    elif output_format is Format.SARIF:
        from docfix.report import sarif

        print(sarif.render(project, findings, engine.skipped, engine.failures))
    elif output_format is Format.GITHUB:
        from docfix.report import github

        for finding in findings:
            print(github.annotation(project, finding))
    elif findings:
        from docfix.report import text
        from docfix.report.terminal import Palette

        paint = Palette(sys.stdout)
        if output_format is Format.CONCISE:
            shown = [text.concise(project, finding, paint) for finding in findings]
        else:
            shown = engine.texts(lambda each: "\n".join(text.full(project, each, paint)), findings)
        print(*shown, sep="\n")
