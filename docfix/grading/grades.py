"""A rule's table from basis to grade, and the fixes that it makes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from docfix.analysis.python.help_texts import is_in_help_text
from docfix.core.choices import Safety, Trust
from docfix.core.model import DeferredFix, Doubt, Edit, Evidence, Fix, Span
from docfix.grading.copies import copied_in
from docfix.grading.doubts import doubts_of_place, still_stated
from docfix.languages.known import DESCRIPTIONS
from docfix.project.file import File
from docfix.project.project import Project


@dataclass(frozen=True)
class Grades:
    """`bases` gives the grade of a fix that rests on each pattern of evidence and has no doubt."""

    bases: Mapping[str, Safety]

    def fix(
        self,
        project: Project,
        basis: str,
        title: str,
        edits: Iterable[Edit],
        doubts: Iterable[Doubt | None] = (),
        *,
        old: str = "",
        within: Span | None = None,
        changes_code: bool = False,
        notes: Iterable[Evidence] = (),
    ) -> Fix:
        """Make a fix, one grade lower for each kind of doubt. The shared doubts are added here.

        `old` is the name or value that the fix replaces. It is looked for `within` a span of the
        first edit's file, by default its docstring or comment, or its block of a page.
        """
        edits = tuple(edits)
        found = [doubt for doubt in doubts if doubt]
        file = project.file(edits[0].path) if edits else None
        runs = any(file and _is_code(file, edit.span) for edit in edits if not changes_code)
        if file and not changes_code:
            found += doubts_of_place(file, edits[0].span)
            if old and (left := still_stated(file, edits, old, within)):
                found.append(left)
        order = list(Safety)
        rank = order.index(self.bases[basis]) + len({doubt.name for doubt in found})
        # The edit may well be true, but it is the maintainer's choice to depart from the original.
        if file and (copied := copied_in(project, file)):
            found, rank = [*found, copied], len(order)
        if project.trust is Trust.CODE and (changes_code or runs):
            rank = len(order)
        safety = order[min(max(rank, runs), len(order) - 1)]  # Plain `apply` never changes code.
        return Fix(safety, title, edits, changes_code or runs, tuple(notes), basis, tuple(found))

    def deferred(
        self, basis: str, title: str, work_out: Callable[[], Fix | None], *, changes_code: bool
    ) -> DeferredFix:
        """Offer a costly fix. `work_out` makes it with `fix`, on the same basis."""
        return DeferredFix(self.bases[basis], title, work_out, changes_code, basis)


def _is_code(file: File, span: Span) -> bool:
    """A notebook's code cell and a help text are read as docs, and yet they run."""
    if file.doc_at(span):
        return DESCRIPTIONS[file.language].runs(file.text, span)
    return is_in_help_text(file, span)
