"""The links of Markdown: MyST's roles and directives, and those of mkdocstrings."""

from __future__ import annotations

import re

from docfix.markup.lines import Line
from docfix.markup.link import Declaration, Links
from docfix.markup.rst_links import lines_of, read_rst
from docfix.markup.sphinx_links import DOTTED, LITERAL_DIRECTIVES, SphinxReader

_FENCE = re.compile(r"(`{3,}+(?=[^`]*+$)|~{3,}+|:{3,}+(?=[ \t]*\{))[ \t]*+(?:\{([\w:-]++)\}\s*+)?")
_BLOCK = re.compile(rf":::[ \t]++({DOTTED})")
_CONTAINER = re.compile(r"[-*+] |\d+[.)] |!!!|\?\?\?|===|: ")
_INLINE = re.compile(
    r"\{(?P<role>[\w:]++)\}`(?P<content>[^`]++)`"
    rf"|\[(?P<tick>`?)(?P<own>{DOTTED})(?P=tick)\]\[\]"
    rf"|\]\[(?P<target>{DOTTED})\]"
    r"|``(?:[^`]|`(?!`))*+``|`[^`]++`"
)
_MAX_DEPTH = 8
_LINK_DEFINITION = re.compile(r"\[([\w.]++)\]:")


def read_markdown_links(text: str, offset: int = 0, module: str = "", owner: str = "") -> Links:
    reader = SphinxReader(Links(), module, owner)
    lines = lines_of(_without_comments(text), offset)
    _Blocks(reader, text, offset).read(lines)
    defined = set(_LINK_DEFINITION.findall(text))
    links = reader.found.links
    links[:] = [each for each in links if each.form != "mkdocstrings" or each.target not in defined]
    return reader.found


def _without_comments(text: str) -> str:
    pieces = re.split(r"(?s)(<!--.*?(?:-->|\Z))", text)
    pieces[1::2] = [re.sub(r"[^\n]", " ", comment) for comment in pieces[1::2]]
    return "".join(pieces)


class _Blocks:
    def __init__(self, reader: SphinxReader, text: str, offset: int) -> None:
        self.reader = reader
        self.text = text
        self.offset = offset

    def read(self, lines: list[Line], depth: int = 0) -> None:
        margin = min((line.indent for line in lines if line.text), default=0)
        number, in_container = 0, False
        while number < len(lines):
            line, end = lines[number], number + 1
            if fence := _FENCE.match(line.text):
                while end < len(lines) and not _closes(lines[end].text, fence[1]):
                    end += 1
                argument = Line(line.text[fence.end() :], line.start + fence.end(), line.indent)
                self.fenced(fence[2], argument, lines[number + 1 : end], depth)
                end += 1
            elif block := _BLOCK.fullmatch(line.text):
                if "." in block[1]:
                    self.reader.link(block[1], line.start + block.start(1), "mkdocstrings")
                self.reader.found.declarations.append(Declaration(block[1], True, True))
            elif line.text and (in_container or line.indent < margin + 4):
                if line.indent == margin:
                    in_container = bool(_CONTAINER.match(line.text))
                while end < len(lines) and _continues(lines[end].text):
                    end += 1
                self.paragraph(line.start, lines[end - 1].end)
            number = end

    def fenced(self, name: str | None, argument: Line, body: list[Line], depth: int) -> None:
        if name == "eval-rst" and body:
            start = body[0].start - self.offset
            start = self.text.rfind("\n", 0, start)
            rst = self.text[start : body[-1].end - self.offset]
            read_rst(self.reader, rst, start + self.offset)
        elif name and name not in LITERAL_DIRECTIVES and depth < _MAX_DEPTH:
            outer = self.reader.owner
            self.reader.owner = self.reader.directive(name, argument, body) or outer
            self.read(body, depth + 1)
            self.reader.owner = outer

    def paragraph(self, start: int, end: int) -> None:
        for found in _INLINE.finditer(self.text, start - self.offset, end - self.offset):
            if found["role"]:
                start = self.offset + found.start("content")
                self.reader.role(found["role"], found["content"], start)
            for group in ("own", "target"):
                if "." in (found[group] or ""):
                    self.reader.link(found[group], self.offset + found.start(group), "mkdocstrings")


def _closes(line: str, fence: str) -> bool:
    return line.startswith(fence) and not line.strip(fence[0])


def _continues(line: str) -> bool:
    return bool(line) and not line.startswith(":::") and not _FENCE.match(line)
