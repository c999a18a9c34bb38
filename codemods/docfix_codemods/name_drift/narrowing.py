"""Keep a run on a few files from parsing the whole project."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from docfix.api import Project

# A search for a literal is this many times cheaper than one for alternatives.
_MOST_LITERALS = 10
_MOST_ALTERNATIVES = 200


def targets(project: Project) -> frozenset[str]:
    return frozenset(project.targets)


def worth_collecting(
    project: Project, names: Collection[str], paths: Iterable[str], lead: str = ""
) -> list[str]:
    """Keep the targets, whose facts are at hand, and the other files that may hold a name.

    `lead` is a pattern for what stands before each name, which speeds the search up.
    """
    if not names:
        return []
    paths = list(paths)
    if len(names) > _MOST_ALTERNATIVES:
        return paths
    at_hand = project.shared(targets)
    others = [path for path in paths if path not in at_hand]
    if len(names) <= _MOST_LITERALS:
        others = sorted({path for name in names for path in project.search(name, others)})
    pattern = f"{lead}(?:{'|'.join(map(re.escape, sorted(names)))})"
    holding = set(project.search(re.compile(pattern.encode()), others))
    return [path for path in paths if path in at_hand or path in holding]
