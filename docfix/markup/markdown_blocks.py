"""The blocks of Markdown, with those that MyST and mkdocs add."""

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
    span_of_lines,
    whole_directive,
)
from docfix.markup.lines import Line, block_end
from docfix.markup.rst_blocks import rst_blocks

_FENCE = re.compile(r"(`{3,}+(?=[^`]*+$)|~{3,}+|:{3,}+(?=[ \t]*\{))[ \t]*+(?:\{([\w:-]++)\}\s*+)?")
_QUOTES = re.compile(r"(?!>>>)(?>>[ \t]?)*+|")
_MARKERS = re.compile(r"(?>(?:[-*+:]|\d{1,9}[.)])[ \t]++)*+")
_INDENTS_ITS_BODY = re.compile(r'!!!|\?\?\?|===[+!]* "|\[\^[^\]]++\]:|<(?!/)\w')
_TITLE = re.compile(r"#{1,6}(?:\s|$)")
_UNDERLINE = re.compile(r"=++|-{2,}+")
# Lines that are a directive by themselves, with its name.
_ONE_LINERS = (
    (re.compile(r"(?:#{1,6} *+)?:::(?:[ \t]++|(?=\w++\.\w))(\S++)$"), "mkdocstrings"),
    (re.compile(r"\[\[autodoc\]\][ \t]++([^\W\d][\w.]*+)$"), "doc-builder"),
    (re.compile(r"\(([^()\s]++)\)=$"), "label"),
    (re.compile(r"\[(?!\^)([^\[\]]++)\]:\s++<?([^\s>]*+)"), "link-definition"),
)
# What opens a block that runs until a closing mark.
_ENCLOSED: tuple[tuple[str, str, BlockKind], ...] = (
    ("<!--", "-->", "comment"),
    ("$$", "$$", "literal"),
    *((f"<{tag}", f"</{tag}>", "literal") for tag in ("pre", "script", "style")),
)
_MAX_DEPTH = 8


def markdown_blocks(lines: Sequence[Line], depth: int = 0) -> list[Block]:
    reader, number = _Reader(lines, depth), 0
    if lines and lines[0].text == "---" and (end := fence_end(lines, 0, "---")) < len(lines):
        number = reader.add("literal", 0, end + 1)
    while number < len(lines):
        number = reader.read(number) if lines[number].text else number + 1
    return reader.blocks


def _after(markers: re.Pattern[str], line: Line) -> Line:
    found = markers.match(line.text)
    return line.from_column(found.end()) if found and found.end() else line


def _content(line: Line) -> Line:
    """Give a line without the marks of the quotations and list items that open on it."""
    return _after(_MARKERS, _after(_QUOTES, line).stripped())


class _Reader:
    """Each method reads what starts at a line, and gives the index of the line after it."""

    def __init__(self, lines: Sequence[Line], depth: int) -> None:
        self.lines = lines
        self.depth = depth
        self.blocks: list[Block] = []
        # The indentation of the text in each open list item or admonition.
        self.margins = [min((line.indent for line in lines if line.text), default=0)]

    def add(self, kind: BlockKind, first: int, end: int) -> int:
        self.blocks.append(Block(kind, span_of_lines(self.lines[first:end])))
        return end

    def read(self, first: int) -> int:
        whole, lines = self.lines[first], self.lines
        line = _content(whole)
        while whole.indent < self.margins[-1]:
            self.margins.pop()
        is_code = whole.indent >= self.margins[-1] + 4
        # Writers indent a plain fence by mistake, and one of MyST to show how it is written.
        is_plain_fence = (opening := _FENCE.match(whole.text)) and not opening[2]
        if is_code and not is_plain_fence and line is whole:
            end = first + 1
            while end < len(lines) and (not lines[end].text or lines[end].indent >= whole.indent):
                end += 1
            self.blocks += code_blocks(lines[first:end], "")
            return end
        self.open_container(whole, line)
        if fence := _FENCE.match(line.text):
            return self.fenced(first, line, fence)
        for mark, closing, kind in _ENCLOSED:
            if line.text.startswith(mark):
                return self.enclosed(first, line.text.removeprefix(mark), closing, kind)
        for pattern, name in _ONE_LINERS:
            if found := pattern.match(line.text):
                has_options = name in ("mkdocstrings", "doc-builder")
                end = block_end(lines, first, len(lines)) if has_options else first + 1
                argument = Line(found[1], line.start + found.start(1), line.indent)
                span, options = span_of_lines(lines[first:end]), lines[first + 1 : end]
                if name == "link-definition":
                    options = [Line(found[2], line.start + found.start(2), line.indent)]
                self.blocks.append(Block("directive", span, name, [argument, *options], span.end))
                return end
        if whole.text[0] == "%":
            return self.add("comment", first, first + 1)
        if _TITLE.match(line.text):
            return self.add("title", first, first + 1)
        return self.paragraph(first)

    def open_container(self, whole: Line, line: Line) -> None:
        if _INDENTS_ITS_BODY.match(line.text):
            self.margins.append(line.indent + 4)
        elif line is not whole:
            self.margins.append(line.indent)

    def enclosed(self, first: int, rest: str, closing: str, kind: BlockKind) -> int:
        if rest.partition(closing)[2]:
            return self.paragraph(first)
        end = first + 1
        while closing not in rest and end < len(self.lines):
            rest, end = self.lines[end].text, end + 1
        return self.add(kind, first, end)

    def paragraph(self, first: int) -> int:
        end = first + 1
        while end < len(self.lines) and (line := _content(self.lines[end])).text:
            if end == first + 1 and _UNDERLINE.fullmatch(line.text):
                return self.add("title", first, end + 1)
            is_item = line is not self.lines[end] and self.lines[end].text[0] != ">"
            if is_item or line.text.startswith((":::", "[[autodoc]]", "<!--", "%")):
                break
            if _FENCE.match(line.text) or _TITLE.match(line.text):
                break
            end += 1
        return self.add("table" if self.lines[first].text[0] == "|" else "prose", first, end)

    def fenced(self, first: int, head: Line, fence: re.Match[str]) -> int:
        name, argument = fence[2], head.from_column(fence.end())
        if self.lines[first].text[0] == ">":
            stop = first
            while stop < len(self.lines) and self.lines[stop].text.startswith(">"):
                stop += 1
            quoted = [_after(_QUOTES, line).stripped() for line in self.lines[first:stop]]
            body = quoted[1 : fence_end(quoted, 0, fence[1])]
        else:
            body = list(self.lines[first + 1 : fence_end(self.lines, first, fence[1])])
        after = first + len(body) + 2
        if name and body and body[0].text == "---":  # MyST's options, as YAML.
            body = body[fence_end(body, 0, "---") + 1 :]
        if name == "eval-rst" or argument.text == "eval_rst":
            self.blocks += rst_blocks(body)
        elif not name or name in ("python", "r") or self.depth >= _MAX_DEPTH:
            self.blocks += code_blocks(body, name or argument.text)
        elif has_own_body(name):
            self.blocks += whole_directive(name, head, argument, body)
        else:
            count = next((n for n, line in enumerate(body) if not is_option(line)), len(body))
            span, end = span_of_lines([argument, *body[:count]]), span_of_lines([head, *body]).end
            self.blocks.append(Block("directive", span, name, [argument, *body[:count]], end))
            self.blocks += markdown_blocks(body[count:], self.depth + 1)
        return after
