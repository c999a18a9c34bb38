"""Find a name in a context. Compiling a pattern for each name would cost more than all else."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Doc, Span
from docfix.api.prose import blocks_of

ANYWHERE = re.compile("")
_LOOK_BACK = 150


def occurrences(
    text: str,
    name: str,
    before: re.Pattern[str] = ANYWHERE,
    after: re.Pattern[str] = ANYWHERE,
    within: Span | None = None,
) -> Iterator[Span]:
    """Yield each place of a whole word. `before` must end with `\\Z`, and sees only that line."""
    at, stop = (within.start, within.end) if within else (0, len(text))
    while name and (at := text.find(name, at, stop)) >= 0:
        end = at + len(name)
        is_whole = not _is_word(text[at - 1 : at]) and not _is_word(text[end : end + 1])
        if is_whole and after.match(text, end):
            earliest = max(at - _LOOK_BACK, 0)
            if before.search(text, max(text.rfind("\n", earliest, at), earliest), at):
                yield Span(at, end)
        at = end


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def is_in_prose(doc: Doc, span: Span) -> bool:
    return any(block.kind == "prose" and block.span.covers(span) for block in blocks_of(doc))


def is_quoted(code: str, name: str) -> bool:
    return f'"{name}"' in code or f"'{name}'" in code
