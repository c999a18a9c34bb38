"""Python's import statements, read with patterns."""

from __future__ import annotations

import re

from docfix.facts import Import
from docfix.languages.python.lexical import COMMENT, NAME
from docfix.languages.python.tree_outline import Scope
from docfix.model import Span

_IMPORTED = rf"({NAME}(?:\.{NAME})*+|\*)(?: ++as ++({NAME}))?"
_IMPORT = re.compile(
    rf"(?:from ++(\.*+)([\w.]*+) ++)?import(?: ++|(?=\())(\()?"
    rf"(?P<names>(?:(?:\s++|{COMMENT})*+{_IMPORTED}(?:\s++|{COMMENT})*+(?:,|(?=\)?\Z)))++)"
    rf"(?(3)(?:\s++|{COMMENT})*+\))"
)
_IMPORTED_NAME = re.compile(f"{COMMENT}|{_IMPORTED}")


def scan_import(text: str, start: int, end: int, scope: Scope) -> list[Import] | None:
    """Give None for a statement that the parser has to read."""
    found = _IMPORT.fullmatch(text, start, end)
    if found is None:
        return None
    dots, module = found.group(1, 2)
    return [
        Import(
            scope.parent,
            name if module is None else module,
            len(dots or ""),
            None if module is None else name,
            item[2] or name.partition(".")[0],
            Span(*item.span(1)),
            bool(item[2]),
            scope.conditional,
        )
        for item in _IMPORTED_NAME.finditer(text, *found.span("names"))
        if (name := item[1]) and module != "__future__"
    ]
