"""Keep a run on a few files from parsing the whole project."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from docfix.api import Project

_MOST_ALTERNATIVES = 200


def targets(project: Project) -> frozenset[str]:
    return frozenset(project.targets)


def worth_collecting(project: Project, names: Collection[str], paths: Iterable[str]) -> list[str]:
    """Keep the targets, whose facts are at hand, and the other files that may hold a name."""
    if not names:
        return []
    paths = list(paths)
    if len(names) > _MOST_ALTERNATIVES:
        return paths
    at_hand = project.shared(targets)
    pattern = re.compile("|".join(map(re.escape, sorted(names))).encode())
    holding = set(project.search(pattern, (path for path in paths if path not in at_hand)))
    return [path for path in paths if path in at_hand or path in holding]
