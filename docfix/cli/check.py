"""`docfix check`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from docfix.choices import Safety, Trust
from docfix.cli import options as shared
from docfix.cli.recovery import recover


class Format(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


class FailOn(StrEnum):
    SAFE = "safe"
    UNSAFE = "unsafe"
    ANY = "any"


def check(
    paths: shared.Paths = None,
    output_format: Annotated[Format, typer.Option("--format", help="How to report.")] = Format.TEXT,
    fail_on: Annotated[FailOn, typer.Option(help="Which findings give status 1.")] = FailOn.ANY,
    select: shared.Select = None,
    ignore: shared.Ignore = None,
    exclude: shared.Exclude = None,
    trust: shared.TrustOption = Trust.AUTO,
    jobs: shared.Jobs = None,
    no_cache: shared.NoCache = False,
    since: shared.Since = None,
    no_baseline: shared.NoBaseline = False,
) -> None:
    """Report findings, and change nothing."""
    from docfix.engine import Engine
    from docfix.report import github, json_format, sarif, summary, text
    from docfix.report.progress import ProgressBar
    from docfix.report.terminal import Palette

    chosen = shared.engine_options(
        select, ignore, exclude, trust, jobs, no_cache, since, no_baseline
    )
    engine = Engine(paths or [], chosen, ProgressBar())
    recover(engine.root, dry_run=True)
    findings, project, paint = engine.findings(), engine.project, Palette(sys.stdout)
    if output_format is Format.JSON:
        print(json_format.render(project, findings, engine.skipped))
    elif output_format is Format.SARIF:
        print(sarif.render(project, findings, engine.skipped, engine.failures))
    else:
        for finding in findings:
            if output_format is Format.GITHUB:
                print(github.annotation(project, finding))
            elif output_format is Format.CONCISE:
                print(text.concise(project, finding, paint))
            else:
                print(*text.full(project, finding, paint), sep="\n")
    sys.stdout.flush()
    summary.tell_problems(engine.skipped, engine.failures)
    summary.tell_check_summary(findings, len(project.targets), len(engine.skipped))
    if engine.failures:
        raise typer.Exit(2)
    if fail_on is not FailOn.ANY:
        raise typer.Exit(int(any(finding.best_fix(Safety(fail_on.value)) for finding in findings)))
    raise typer.Exit(1 if findings else 0)


def register(app: typer.Typer) -> None:
    app.command()(check)
