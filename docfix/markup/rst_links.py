"""The links of reStructuredText, in a page or a docstring."""

from __future__ import annotations

import re

from docfix.markup.lines import Line, block_end, split_lines
from docfix.markup.link import Links
from docfix.markup.numpy import is_underline
from docfix.markup.sphinx_links import DOTTED, LITERAL_DIRECTIVES, SphinxReader

_DIRECTIVE = re.compile(r"\.\.[ \t]++(?:\|[^|]++\|[ \t]++)?([\w-]++(?::[\w-]++)*+) ?::(?:\s++|$)")
_INLINE = re.compile(
    r"``(?:[^`]|`(?!`))*+``|(?<![\w`\\]):([\w+.-]++(?::[\w+.-]++){0,3}+):`([^`]++)`"
    r"|`([^`]++)`(?![_:])|`[^`]++`"
)
_SEE_ALSO_NAME = re.compile(rf"({DOTTED})(?:,[ \t]*+|\.?$|(?=[ \t]*+:(?:\s|$)))")
_LIST_MARKER = re.compile(r"(?:[-*+]|[\d#]+\.)[ \t]+")


def read_rst_links(text: str, offset: int = 0, module: str = "", owner: str = "") -> Links:
    """`module` and `owner` say what a docstring belongs to."""
    reader = SphinxReader(Links(), module, owner)
    read_rst(reader, text, offset)
    return reader.found


def lines_of(text: str, offset: int) -> list[Line]:
    """Unlike a docstring's, the first line of a page shows its own indentation."""
    return split_lines(text, offset) if offset else split_lines(f"\n{text}", -1)


def read_rst(reader: SphinxReader, text: str, offset: int) -> None:
    lines = lines_of(text, offset)
    outer: list[tuple[int, str]] = []  # Where each open class ends, and the class around it.
    number = 0
    while number < len(lines):
        line = lines[number]
        while outer and number >= outer[-1][0]:
            reader.owner = outer.pop()[1]
        if not line.text:
            number += 1
        elif directive := _DIRECTIVE.match(line.text):
            end = block_end(lines, number, len(lines))
            name, column = directive[1], directive.end()
            if name in LITERAL_DIRECTIVES:
                number = end
                continue
            argument = Line(line.text[column:], line.start + column, line.indent)
            if inner := reader.directive(name, argument, lines[number + 1 : end]):
                outer.append((end, reader.owner))
                reader.owner = inner
            number = (
                end if name == "autosummary" else _paragraph(reader, text, offset, lines, number)
            )
        elif line.text == ".." or (line.text.startswith(".. ") and line.text[3] != "["):
            is_empty = line.text == ".." and not any(x.text for x in lines[number + 1 : number + 2])
            number = number + 1 if is_empty else block_end(lines, number, len(lines))  # A comment.
        else:
            if line.text.lower() == "see also":
                _see_also(reader, lines, number)
            number = _paragraph(reader, text, offset, lines, number)


def _paragraph(reader: SphinxReader, text: str, offset: int, lines: list[Line], first: int) -> int:
    """Read the roles of a paragraph. Gives the line after it, or after its literal block."""
    end = first + 1
    while end < len(lines) and lines[end].text and not lines[end].text.startswith(".. "):
        if lines[end].text.startswith(">>>") and not lines[first].text.startswith(">>>"):
            break
        end += 1
    if lines[first].text.startswith(">>>"):
        return end
    last = lines[end - 1]
    start, stop = lines[first].start - offset, last.end - offset
    if text.find("`", start, stop) >= 0:
        for found in _INLINE.finditer(text, start, stop):
            if group := found.lastindex:
                reader.role(found[1] or "", found[group], offset + found.start(group))
    if last.text.endswith("::") and not last.text.startswith(".. "):
        marker = _LIST_MARKER.match(last.text)
        indent = last.indent + (marker.end() if marker else 0)
        while end < len(lines) and (not lines[end].text or lines[end].indent > indent):
            end += 1
    return end


def _see_also(reader: SphinxReader, lines: list[Line], title: int) -> None:
    """Read the bare names of numpy's section; its roles are read like any others."""
    if title + 1 == len(lines) or not is_underline(lines[title + 1].text):
        return
    for number in range(title + 2, len(lines)):
        line, following = lines[number], lines[number + 1 : number + 2]
        if following and is_underline(following[0].text):
            return
        if line.indent == lines[title].indent:
            column = 0
            while name := _SEE_ALSO_NAME.match(line.text, column):
                reader.link(name[1], line.start + column, "see-also")
                column = name.end()
