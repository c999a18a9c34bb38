"""`sibling-doc`: the text belongs to the function, class or parameter next door."""

from __future__ import annotations

from collections.abc import Iterator

from docfix.api import Codemod, Collector, Edit, Evidence, File, Finding, Fix, Project, Safety

from .docs import Docs
from .pastes import find_pastes
from .strays import find_strays
from .suspects import Suspect
from .swaps import find_swaps

RULE = "sibling-doc"


def _suspects(file: File) -> list[Suspect] | None:
    """All the evidence lies in the file itself, so all the work is done here, and cached."""
    docs = Docs(file)
    if not docs.passages:
        return None
    kept: list[Suspect] = []
    edited: set[int] = set()
    # The best explanation of a word comes first: a swap also looks like two stray words.
    for suspect in (*find_swaps(docs), *find_pastes(docs), *find_strays(docs)):
        offsets = {at for span, _ in suspect.edits for at in range(span.start, span.end)}
        if edited.isdisjoint(offsets):
            kept.append(suspect)
            edited |= offsets
    return kept or None


SUSPECTS = Collector(RULE, _suspects, list[Suspect])


def _find(project: Project) -> Iterator[Finding]:
    for path, suspects in project.collected(SUSPECTS):
        for suspect in suspects:
            safety = Safety.SAFE if suspect.is_safe else Safety.UNSAFE
            edits = tuple(Edit(path, span, text) for span, text in suspect.edits)
            yield Finding(
                RULE,
                path,
                suspect.span,
                suspect.message,
                tuple(Evidence(path, span, note) for span, note in suspect.evidence),
                (Fix(safety, suspect.title, edits),),
                suspect.symbol,
            )


CODEMOD = Codemod(RULE, "The text belongs to the function next door", _find, (SUSPECTS,))
