"""Keep rst titles and tables whole when an edit changes the length of one of their lines.

A short underline gets a warning from docutils, and a table with a ragged column is dropped.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from docfix.core.model import Edit, Span
from docfix.core.text import whole_lines
from docfix.markup.blocks import block_at
from docfix.markup.rst_blocks import without_list_marker
from docfix.project.file import File

_ADORNMENT = re.compile(r"[ \t]*+([!-/:-@\[-`{-~])\1{2,}+(?=[ \t]*+$)")
_RULE = re.compile(r" *+[-=][-= ]*+")
_TAB = 8


class _Table(NamedTuple):
    """`edges` are the columns just after each cell. A simple table's last cell has no end."""

    span: Span
    edges: list[int]
    is_grid: bool


def with_alignment(file: File, edits: list[Edit]) -> list[Edit]:
    """Give one file's sorted edits, with those that its titles and tables then need."""
    within_lines = [edit for edit in edits if "\n" not in edit.text + file.read(edit.span)]
    by_line = {
        line: list(own)
        for line, own in groupby(within_lines, lambda edit: whole_lines(file.text, edit.span))
    }
    extra: list[Edit] = []
    tables = set()
    for line, own in by_line.items():
        doc = file.doc_at(own[0].span)
        block = block_at(doc, own[0].span.start) if doc else None
        if block and block.is_rst and block.kind == "title":
            extra += _title_edits(file, line, own)
        elif block and block.is_rst and block.kind == "table":
            tables.add(whole_lines(file.text, block.span))
    for span in tables:
        extra += _table_edits(file, _table(file, span), by_line)
    return _merged(edits, extra)


def _growth(edits: list[Edit]) -> int:
    return sum(len(edit.text) - (edit.span.end - edit.span.start) for edit in edits)


def _title_edits(file: File, title: Span, edits: list[Edit]) -> Iterator[Edit]:
    """A line as long as its title stays so; a longer one grows only if it has to."""
    text, width = file.text, len(file.read(title).rstrip())
    below = whole_lines(text, Span(title.end + 1, title.end + 1))
    underline = _ADORNMENT.match(text, below.start, below.end)
    if not underline or len(underline[0]) < width:
        return
    spare = len(underline[0]) - width
    growth = max(_growth(edits) - spare, 0) if spare else _growth(edits)
    above = whole_lines(text, Span(max(title.start - 1, 0), max(title.start - 1, 0)))
    for line in (above, below):
        if growth and file.read(line).rstrip() == underline[0]:
            yield _resized(file, line.start + len(underline[0]), growth, underline[1])


def _resized(file: File, end: int, growth: int, filler: str) -> Edit:
    return Edit(file.path, Span(end + min(growth, 0), end), filler * growth)


def _table(file: File, span: Span) -> _Table:
    lines = without_list_marker(file.read(span)).expandtabs().split("\n")
    if not lines[0].lstrip().startswith("+"):
        return _Table(span, [each.end() for each in re.finditer("=+", lines[0])][:-1], False)
    borders = (line for line in lines if line.lstrip().startswith("+"))
    edges = {joint.start() for line in borders for joint in re.finditer(r"(?<=[-=])\+", line)}
    return _Table(span, sorted(edges), is_grid=True)


def _table_edits(file: File, table: _Table, by_line: dict[Span, list[Edit]]) -> Iterator[Edit]:
    """Take room from a cell's padding, and widen its column only if that is not enough."""
    rows, start = [], table.span.start
    for written in without_list_marker(file.read(table.span)).split("\n"):
        span, start = Span(start, start + len(written)), start + len(written) + 1
        rows.append(
            (written.expandtabs(), span, _cells(table, written, span, by_line.get(span, [])))
        )
    widening = dict.fromkeys(table.edges, 0)
    for line, _, cells in rows:
        for edge, growth in cells.items():
            padding = edge - len(line[:edge].rstrip()) - table.is_grid
            widening[edge] = max(widening[edge], growth - max(padding, 0))
    for line, span, cells in rows:
        owed, resizes = 0, []
        for edge in table.edges:
            owed += widening[edge]  # A cell that spans columns gets the room of them all.
            if edge in cells and edge < len(line):
                is_border = _RULE.fullmatch(line) or (table.is_grid and line[edge] == "+")
                filler = line[edge - 1] if is_border and line[edge - 1] in "-=" else " "
                if growth := owed - cells[edge]:
                    resizes.append((edge, growth, filler))
                owed = 0
        if resizes or any(cells.values()):
            yield from _row_edits(file, span, resizes)


def _row_edits(file: File, row: Span, resizes: list[tuple[int, int, str]]) -> Iterator[Edit]:
    """Resize cells at columns. Tabs become spaces, since their widths would change."""
    offsets: list[int] = []  # Of the character in each column.
    for at in range(row.start, row.end):
        offsets += [at] * (_TAB - len(offsets) % _TAB if file.text[at] == "\t" else 1)
    tabs = Counter(at for at in offsets if file.text[at] == "\t")
    for edge, growth, filler in resizes:
        if growth > 0 and offsets[edge - 1] in tabs:
            tabs[offsets[edge - 1]] += growth
        elif growth > 0:
            yield _resized(file, offsets[edge], growth, filler)
        for at in offsets[edge + growth : edge]:
            if at in tabs:
                tabs[at] -= 1
            else:
                yield _resized(file, at + 1, -1, filler)
    yield from (Edit(file.path, Span(at, at + 1), " " * width) for at, width in tabs.items())


def _cells(table: _Table, written: str, row: Span, edits: list[Edit]) -> dict[int, int]:
    """Give the edges at which the cells of a line end, with how much each cell's text grows."""
    line, cells, done = written.expandtabs(), {}, -1
    ends = {edit: len(written[: edit.span.end - row.start].expandtabs()) for edit in edits}
    for edge in table.edges:
        if line[edge : edge + 1] in (("|", "+") if table.is_grid else (" ", "")):
            cells[edge] = _growth([edit for edit in edits if done < ends[edit] <= edge])
            done = edge
    return cells


def _merged(edits: list[Edit], extra: list[Edit]) -> list[Edit]:
    """Join edits that touch, since two at one point have no order."""
    merged: list[Edit] = []
    added = set(extra)
    for edit in sorted([*edits, *extra], key=lambda edit: edit.span):
        if merged and edit in added and merged[-1].span.end == edit.span.start:
            last = merged.pop()
            edit = Edit(last.path, Span(last.span.start, edit.span.end), last.text + edit.text)
        merged.append(edit)
    return merged
