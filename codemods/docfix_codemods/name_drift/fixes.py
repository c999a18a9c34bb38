"""The grades of this rule, and its renames of strings and names in code. None of them is safe."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from docfix.api import (
    DeferredFix,
    Doubt,
    Edit,
    Evidence,
    Fix,
    Grades,
    Project,
    Rename,
    Safety,
    Span,
    Trust,
)
from docfix.api.prose import is_history

RULE = "name-drift"
GRADES = Grades(
    {
        "near-key": Safety.UNSAFE,
        "near-registration": Safety.UNSAFE,
        "bound-name": Safety.UNSAFE,
        "retired": Safety.UNSAFE,
        "respelt": Safety.UNSAFE,
        "recut": Safety.CHOICE,
        "misspelt": Safety.UNSAFE,
        "other-name": Safety.CHOICE,
        "opposite": Safety.CHOICE,
        "harmless": Safety.UNSAFE,
        "other-side": Safety.CHOICE,
    }
)
# A title, and the way to work the rename out.
Offer = tuple[str, Callable[[], Rename]]


def plain(*edits: Edit) -> Callable[[], Rename]:
    return partial(Rename, edits)


def code_fixes(
    project: Project, basis: str, *offers: Offer, doubts: Collection[Doubt] = ()
) -> tuple[Fix | DeferredFix, ...]:
    """Offer renames, best first. The basis and the doubts are those of the first."""
    if project.trust is Trust.CODE:
        return ()
    best, *others = offers
    later = [_deferred(project, "other-side", offer, ()) for offer in others]
    first = _deferred(project, basis, best, doubts)
    # A deferred fix would show the grade of its basis, and hide the doubts.
    known = first.fix if doubts else first
    return (known, *later) if known else tuple(later)


def _deferred(project: Project, basis: str, offer: Offer, doubts: Iterable[Doubt]) -> DeferredFix:
    title, renamer = offer

    def work_out() -> Fix | None:
        rename = renamer()
        edits = sorted(set(rename.edits))
        if rename.conflicts or not edits or any(project.is_excluded(e.path) for e in edits):
            return None
        left = [Doubt(risk.path, risk.span, risk.note, "left-to-check") for risk in rename.risks]
        return GRADES.fix(
            project, basis, title, edits, (*doubts, *left), changes_code=True, notes=rename.remarks
        )

    return GRADES.deferred(basis, title, work_out, changes_code=True)


def left_to_check(
    project: Project, paths: Iterable[str], old: str, known: Collection[tuple[str, int]]
) -> Iterator[Evidence]:
    """Yield where a key still stands as a whole string or a setting, beyond the `known` offsets."""
    name = re.escape(old)
    as_key = re.compile(rf"""(?<=["']){name}(?=["'])|(?<![\w./-]){name}(?= ?[:=][^:=])""")
    for path in project.search(old, paths):
        is_read = project.file(path) is not None
        text = "" if is_history(path) else project.text(path) or ""
        for found in as_key.finditer(text):
            is_quoted = text[found.end()] in "\"'"
            if (is_quoted or not is_read) and (path, found.start()) not in known:
                yield Evidence(path, Span(*found.span()), f"`{old}` would still stand here")
