"""Renames of strings and names in code. All of them are unsafe."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from docfix.api import DeferredFix, Edit, Fix, Project, Safety, Trust

RULE = "name-drift"


def code_fixes(
    project: Project, *offers: tuple[str, Callable[[], Iterable[Edit]]]
) -> tuple[DeferredFix, ...]:
    """Defer titled edits, best first. The later ones are for review; no edits mean no fix."""

    def defer(safety: Safety, title: str, edits: Callable[[], Iterable[Edit]]) -> DeferredFix:
        def work_out() -> Fix | None:
            made = tuple(sorted(set(edits())))
            if not made or any(project.is_excluded(edit.path) for edit in made):
                return None
            return Fix(safety, title, made, changes_code=True)

        return DeferredFix(safety, title, work_out)

    if project.trust is Trust.CODE:
        return ()
    return tuple(
        defer(Safety.CHOICE if rank else Safety.UNSAFE, *offer) for rank, offer in enumerate(offers)
    )
