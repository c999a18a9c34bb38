"""`docfix baseline`."""

import typer

from docfix.cli import options as shared
from docfix.cli.recovery import recover
from docfix.report.terminal import count, tell


def baseline(
    paths: shared.Paths = None, jobs: shared.Jobs = None, no_cache: shared.NoCache = False
) -> None:
    """Record today's findings as debt, and drop the entries that no longer occur."""
    from docfix import workspace
    from docfix.engine.baseline import FILE_NAME, load
    from docfix.engine.engine import Engine, Options
    from docfix.report.progress import ProgressBar
    from docfix.report.summary import tell_problems

    engine = Engine(paths or [], Options(jobs=jobs, cache=not no_cache), ProgressBar())
    recover(engine.root, dry_run=False)
    old = load(engine.root)
    findings = engine.all_findings()
    tell_problems(engine.skipped, engine.failures)
    if engine.failures:
        tell(f"Left {FILE_NAME} as it was, since some findings may be missing.")
        raise typer.Exit(2)
    skipped = {problem.path for problem in engine.skipped}
    new = old.renewed(engine.project, findings, skipped, engine.is_on)
    workspace.write(engine.root, new.changes())
    held = f"{count(len(new.debt), 'finding')} as debt"
    if new.rejected:
        held += f" and {count(len(new.rejected), 'rejection')}"
    tell(f"{FILE_NAME} holds {held}{f'; the debt was {len(old.debt)}' if old.raw else ''}.")
