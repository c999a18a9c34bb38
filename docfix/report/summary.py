"""The closing lines of a run, on stderr: what happened, and what to do next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from docfix.core.choices import Safety
from docfix.core.model import DeferredFix, Evidence, Finding, Fix, Problem
from docfix.report.terminal import count, tell

if TYPE_CHECKING:
    from docfix.engine.planner import Plan
    from docfix.project.project import Project

_PLACES_LISTED_APART = 8


def tell_problems(skipped: Sequence[Problem], failures: Sequence[Problem]) -> None:
    for problem in skipped:
        tell(f"skipped {problem.path}: it {problem.reason}", "warning")
    for problem in failures:
        tell(f"{problem.path or 'the project'}: {problem.reason}", "error")


def tell_check_summary(findings: Sequence[Finding], files: int, skipped: int) -> None:
    tell(f"{count(len(findings), 'finding')} in {count(files, 'file')}{_skipped(skipped)}.")
    if not files:
        tell("  There is no Python, C, C++, rst or Markdown here to check.")
        tell("  Ignored, excluded, vendored and generated files are not checked.")
    _tell_next_steps(findings)


def tell_plan_summary(plan: Plan, *, dry_run: bool, places: int = 0) -> None:
    """`places` are those that a rename has listed as left to check."""
    tell_problems(plan.skipped, plan.failures)
    for problem in plan.refused:
        tell(f"{problem.path}: {problem.reason}", "warning")
    fixes = f"{count(len(plan.applied), 'fix')} in {count(len(plan.changes), 'file')}"
    done = f"{'Would make' if dry_run else 'Made'} {fixes}" if plan.changes else "Changed nothing"
    left = f"; {count(len(plan.remaining), 'finding')} left" if plan.remaining else ""
    tell(f"{done}{left}{_skipped(len(plan.skipped))}.")
    renames = [applied.fix for applied in plan.applied if applied.fix.changes_code]
    files = count(len({edit.path for fix in renames for edit in fix.edits}), "file")
    # A fix in a help text or a message changes code too, but has no uses to leave behind.
    unproven = sum(f.safety is not Safety.SAFE and bool(f.notes or f.doubts) for f in renames)
    if renames and places:
        tell(f"{count(places, 'place')} {'is' if places == 1 else 'are'} left to check.")
    elif unproven:
        tell(f"Renames in code change {files}. {count(unproven, 'rename')} may leave uses behind.")
        if noted := sorted({note.path for fix in renames for note in fix.notes}):
            tell(f"  Check {', '.join(noted)}.")
    elif renames:
        tell("Fixes in code leave no place to check.")
    _tell_next_steps(plan.remaining)


def tell_by_cause(project: Project, notes: Sequence[Evidence]) -> None:
    """Give each cause once. Under a common one, each file gets one line."""
    for cause in dict.fromkeys(note.note for note in notes):
        found = sorted((n for n in notes if n.note == cause), key=lambda n: (n.path, n.span))
        tell(f"  {cause}:")
        is_common = len(found) > _PLACES_LISTED_APART
        for _, group in groupby(found, key=lambda n: n.path if is_common else n):
            first, *more = (position(project, note) for note in group)
            lines = dict.fromkeys(each.split(":")[-2] for each in more)
            tell(f"    {first}" + (f", and on lines {', '.join(lines)}" if more else ""))


def position(project: Project, note: Evidence) -> str:
    file = project.file(note.path)
    text, at = file.text if file else project.text(note.path) or "", note.span.start
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"{note.path}:{line}:{column}"


def _skipped(number: int) -> str:
    return f"; {count(number, 'file')} skipped" if number else ""


def _tell_next_steps(findings: Sequence[Finding]) -> None:
    firsts = [(finding, offer) for finding in findings for offer in finding.offers()[:1]]
    grades = Counter(offer.safety for finding, offer in firsts if _is_at_hand(finding, offer))
    if safe := grades[Safety.SAFE]:
        tell(f"  `docfix apply` makes {count(safe, 'safe fix')}.")
    if unsafe := grades[Safety.UNSAFE]:
        tell(f"  `docfix apply --unsafe` adds {count(unsafe, 'fix')}.")
    if offered := unsafe + grades[Safety.CHOICE]:
        tell(f"  `docfix apply -i` offers {count(offered, 'fix')} for review.")
    if unknown := len(firsts) - grades.total():
        tell(f"  For {count(unknown, 'finding')}, `docfix apply -i` looks for a fix.")


def _is_at_hand(finding: Finding, offer: Fix | DeferredFix) -> bool:
    """A costly fix may prove impossible, and one to other docs may lie outside the paths given."""
    if isinstance(offer, DeferredFix):
        return False
    return offer.changes_code or all(edit.path == finding.path for edit in offer.edits)
