"""A file's patch as lines to show, with the changed words marked."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from docfix.report.diff import changed_words

Pieces = list[tuple[str, bool]]  # Text, and whether it changed.


def diff_lines(patch: bytes) -> Iterator[tuple[str, Pieces]]:
    """Yield the sign (`@`, ` `, `-` or `+`) and the pieces of each line."""
    text = patch.decode(errors="surrogateescape").replace("\r\n", "\n")
    lines = [line for line in text.split("\n")[2:-1] if not line.startswith("\\")]
    for changed, group in groupby(lines, lambda line: line[0] in "-+"):
        block = list(group)
        if not changed:
            yield from ((line[0], [(line[1:], False)]) for line in block)
            continue
        old, new = ([line[1:] for line in block if line[0] == sign] for sign in "-+")
        removed, added = changed_words("\n".join(old), "\n".join(new))
        yield from (("-", line) for line in _split(removed) if old)
        yield from (("+", line) for line in _split(added) if new)


def _split(pieces: Pieces) -> list[Pieces]:
    lines: list[Pieces] = [[]]
    for text, changed in pieces:
        first, *others = text.split("\n")
        lines[-1].append((first, changed))
        lines += [[(other, changed)] for other in others]
    return lines
