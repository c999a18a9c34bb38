"""The blocks of reStructuredText. Docstrings are read so too, with Markdown's fences."""

from __future__ import annotations

import re
from collections.abc import Sequence

from docfix.markup.block import (
    Block,
    BlockKind,
    code_blocks,
    fence_end,
    has_own_body,
    is_option,
    session_blocks,
    span_of_lines,
    whole_directive,
)
from docfix.markup.lines import Line, block_end

_DIRECTIVE = re.compile(r"\.\.[ \t]++(?:\|[^|]++\|[ \t]++)?([\w-]++(?>:[\w-]++)*+) ?::(?:\s++|$)")
_LABEL = re.compile(r"\.\.[ \t]++_`?([^`]+?)`? ?:(?:\s|$)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}+")
_FENCE = re.compile(r"(`{3,}+)([^`]*+)")
_GRID_BORDER = re.compile(r"\+(?>-++\+)++")
_SIMPLE_BORDER = re.compile(r"=++(?> ++=++)++")
_LIST_MARKER = re.compile(r"(?:[-*+]|[\d#]+\.)[ \t]+")
_MAX_ROWS = 500


def rst_blocks(lines: Sequence[Line]) -> list[Block]:
    reader, number = _Reader(lines), 0
    while number < len(lines):
        number = reader.read(number) if lines[number].text else number + 1
    return reader.blocks


def without_list_marker(text: str) -> str:
    """Give a list's item with blanks for its bullet or number, so that columns stay in place."""
    marker = _LIST_MARKER.match(text, len(text) - len(text.lstrip()))
    return re.sub(r"\S", " ", text[: marker.end()]) + text[marker.end() :] if marker else text


class _Reader:
    """Each method reads what starts at a line, and gives the index of the line after it."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.blocks: list[Block] = []

    def text(self, number: int) -> str:
        return self.lines[number].text if number < len(self.lines) else ""

    def add(self, kind: BlockKind, first: int, end: int) -> int:
        self.blocks.append(Block(kind, span_of_lines(self.lines[first:end]), is_rst=True))
        return end

    def read(self, first: int) -> int:
        text = self.text(first)
        if text.startswith(">>>") and not _ADORNMENT.fullmatch(text):
            return self.session(first)
        if text == ".." or (text.startswith(".. ") and text[3] != "["):
            return self.explicit_markup(first)
        if fence := self.fence(first):
            end = fence_end(self.lines, first, fence[1])
            self.blocks += code_blocks(self.lines[first + 1 : end], fence[2])
            return end + 1
        if self.is_title(first):
            return self.add("title", first, first + 2)
        if _ADORNMENT.fullmatch(text) and self.text(first + 1) and self.text(first + 2) == text:
            return self.add("title", first, first + 3)
        border = without_list_marker(text).lstrip() if text[-1] in "+=" else ""
        if _GRID_BORDER.fullmatch(border) or _SIMPLE_BORDER.fullmatch(border):
            return self.add("table", first, self.table_end(first, is_grid=border[0] == "+"))
        return self.literal_block(self.add("prose", first, self.paragraph_end(first)))

    def fence(self, number: int) -> re.Match[str] | None:
        """A longer row of backticks with nothing after it adorns a title."""
        found = _FENCE.fullmatch(self.text(number))
        return found if found and (found[2] or len(found[1]) == 3) else None

    def is_title(self, number: int) -> bool:
        below = self.text(number + 1)
        if not _ADORNMENT.fullmatch(below):
            return False
        # Writers of docstrings seldom mind the length of an underline.
        return below[0] in "-=" or len(below) >= min(len(self.text(number)), 4)

    def session(self, first: int) -> int:
        end = first + 1
        while self.text(end) and self.lines[end].indent >= self.lines[first].indent:
            end += 1
        self.blocks += session_blocks(self.lines[first:end])
        return end

    def explicit_markup(self, first: int) -> int:
        line, end = self.lines[first], block_end(self.lines, first, len(self.lines))
        if label := _LABEL.match(line.text):
            name, argument = "label", Line(label[1], line.start + label.start(1), line.indent)
        elif directive := _DIRECTIVE.match(line.text):
            name, argument = directive[1], line.from_column(directive.end())
        else:
            is_empty = line.text == ".." and not self.text(first + 1)
            return self.add("comment", first, first + 1 if is_empty else end)
        if has_own_body(name):
            self.blocks += whole_directive(name, line, argument, self.lines[first + 1 : end])
            return end
        head = first + 1
        if argument.text or (head < end and is_option(self.lines[head])):
            head = self.paragraph_end(first, end)
        span, own = span_of_lines(self.lines[first:head]), self.lines[first + 1 : head]
        body_end = self.lines[end - 1].end
        self.blocks.append(Block("directive", span, name, [argument, *own], body_end, True))
        return self.literal_block(head) if own else head

    def table_end(self, first: int, *, is_grid: bool) -> int:
        """A simple table may hold blank lines, and ends with a border before one."""
        end = first + 1
        while self.text(end) and (not is_grid or self.text(end)[0] in "+|"):
            end += 1
        for last in () if is_grid else range(first + 1, min(first + _MAX_ROWS, len(self.lines))):
            if not self.text(last + 1) and _SIMPLE_BORDER.fullmatch(self.text(last)):
                return last + 1
        return end

    def paragraph_end(self, first: int, stop: int | None = None) -> int:
        end = first + 1
        while end != stop and (text := self.text(end)):
            if text.startswith((".. ", ">>>")) or self.fence(end) or self.is_title(end):
                break
            if self.literal_indent(end - 1) < self.lines[end].indent:
                break
            end += 1
        return end

    def literal_indent(self, number: int) -> float:
        """Give the indentation beyond which the lines after this one are a literal block."""
        line = self.lines[number]
        if not line.text.endswith("::") or line.text.startswith(".. "):
            return float("inf")
        marker = _LIST_MARKER.match(line.text)
        return line.indent + (marker.end() if marker else 0)

    def literal_block(self, first: int) -> int:
        end, indent = first, self.literal_indent(first - 1)
        while end < len(self.lines) and (not self.text(end) or self.lines[end].indent > indent):
            end += 1
        self.blocks += code_blocks(self.lines[first:end], "")
        return end
