"""A docstring in any of the Python markups, or in several at once."""

from __future__ import annotations

import re
from itertools import pairwise

from docfix.markup import fields, google, numpy
from docfix.markup.doc import Doc, Entry
from docfix.markup.lines import Line, split_lines
from docfix.markup.sections import is_section_title
from docfix.model import Span

_TITLE_END = re.compile(r":[^\S\n]*+(?:\\?\n|\Z)")
_FIELD_START = re.compile(r"[:@][a-z]")


def read_docstring(text: str, offset: int) -> Doc:
    lines = split_lines(text, offset)
    entries = list(numpy.read_entries(lines)) if "---" in text or "===" in text else []
    by_numpy = len(entries)
    if _TITLE_END.search(text):
        entries += google.read_entries(lines)
    if _FIELD_START.search(text):
        entries += fields.read_entries(lines)
    entries = _outermost(entries) if len(entries) > by_numpy else entries
    return Doc(Span(offset, offset + len(text)), text, _summary(lines), entries)


def _outermost(entries: list[Entry]) -> list[Entry]:
    """Drop what only looks like an entry inside the description of another."""
    kept: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: entry.span.start):
        if not kept or entry.span.start >= kept[-1].span.end:
            kept.append(entry)
    return kept


def _summary(lines: list[Line]) -> Span:
    start = end = None
    for line, below in pairwise([*lines, lines[0]]):
        if line.text:
            start = line.start if start is None else start
            underlined = below is not lines[0] and numpy.is_underline(below.text)
            if underlined or _starts_block(line.text):
                break
            end = line.start + len(line.text)
        elif start is not None:
            break
    start = lines[0].start if start is None else start
    return Span(start, end or start)


def _starts_block(text: str) -> bool:
    if text.startswith((":", "@")):
        return "`" not in text.split(maxsplit=1)[0]
    title, colon, _ = text.partition(":")
    return text.startswith((">>>", ".. ")) or bool(colon and is_section_title(title))
