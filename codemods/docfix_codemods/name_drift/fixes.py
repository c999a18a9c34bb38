"""Renames of strings and names in code. None of them is safe."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from docfix.api import DeferredFix, Edit, Fix, Project, Safety, Trust

RULE = "name-drift"
# A title, and its edits or the way to work them out.
Offer = tuple[str, Iterable[Edit] | Callable[[], Iterable[Edit]]]


def code_fixes(project: Project, *offers: Offer, doubtful: bool = False) -> tuple[DeferredFix, ...]:
    """Defer titled edits, best first. No edits mean no fix.

    The later ones are for review, and so is the first if it is `doubtful` which side is right.
    """

    def defer(safety: Safety, offer: Offer) -> DeferredFix:
        title, edits = offer

        def work_out() -> Fix | None:
            made = tuple(sorted(set(edits() if callable(edits) else edits)))
            if not made or any(project.is_excluded(edit.path) for edit in made):
                return None
            return Fix(safety, title, made, changes_code=True)

        return DeferredFix(safety, title, work_out)

    if project.trust is Trust.CODE:
        return ()
    return tuple(
        defer(Safety.CHOICE if rank or doubtful else Safety.UNSAFE, offer)
        for rank, offer in enumerate(offers)
    )
