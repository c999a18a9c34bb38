"""Parse a Python file without the function bodies that hold nothing for its outline.

Bodies are most of a file and most of the parser's time. Each one that is left out becomes `0;0`,
or its docstring and `;0`, with the last `0` where it ended, so that every span stays true.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from docfix.languages.syntax import one_byte_each, parse
from docfix.model import Language, Span

_STRING = (
    rb'"""(?:[^"\\]++|\\.|"(?!""))*+"""|"(?!"")(?:[^"\\\n]++|\\.)*+"'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+'''|'(?!'')(?:[^'\\\n]++|\\.)*+'"
)
_WITHIN_LINE = rb"""[^\n"'#\\]++|%s|\#[^\n]*+|\\.""" % _STRING
_LINE_END = rb"(?:[ \t]*+(?:\#[^\n]*+)?+\n)++"
_DEF = rb"(?:async[ \t]++)?def[ \t]"
_UNTIL_FUNCTION = re.compile(rb"(?:%s|\n(?![ \t]*+%s))*+\n" % (_WITHIN_LINE, _DEF), re.DOTALL)
# A head ends at the first colon that ends a line. The caller checks that its brackets are closed.
_FUNCTION = re.compile(
    rb"""(?P<indent>[ \t]*+)%(def)s
    (?P<head>(?:[^\n"'\#:]++|%(string)s|\#[^\n]*+|:(?!%(end)s)|\n(?![ \t]*+%(def)s))*+):%(end)s
    (?P=indent)[ \t]++(?P<doc>[rRuU]?(?:%(string)s)(?=[ \t]*+(?:[\#\n]|\Z)))?+
    (?P<rest>(?:%(within)s|%(end)s(?=(?P=indent)[ \t]|[ \t]*+[)\]}]))*+)
    (?=\Z|%(end)s(?P<next>[ \t]*+))"""
    % {b"def": _DEF, b"string": _STRING, b"end": _LINE_END, b"within": _WITHIN_LINE},
    re.DOTALL | re.VERBOSE,
)
_TOKEN = re.compile(
    rb"""%s|"{3}.*|'{3}.*|["'][^\n]*+|\#[^\n]*+|\\.|[][(){}\n]""" % _STRING, re.DOTALL
)
_HEADER = re.compile(_LINE_END)


def parse_skeleton(text: str) -> Node:
    """Give the tree without bodies, or the whole tree if the file does not parse that way."""
    original = one_byte_each(text)
    root = parse(Language.PYTHON, *without_bodies(original))
    return parse(Language.PYTHON, _one_line_statements(original)) if root.has_error else root


def without_bodies(original: bytes) -> tuple[bytes, list[Span]]:
    """Give the code with its stand-ins, and the spans of it that the parser is to read."""
    code, kept = bytearray(original), []
    # The parser looks past all following comments for each one, so a licence header is costly.
    header = _HEADER.match(original)
    start = at = header.end() if header else 0
    while True:
        function = _FUNCTION.match(original, at)
        if function and function["doc"] and (gap := _docstring_text(function)):
            kept.append(Span(start, gap.start))
            start, at = gap.end, function.end("doc")
        if function and (gap := _left_out(function, code)):
            kept.append(Span(start, gap.start))
            start, at = gap.end, function.end()
        following = _UNTIL_FUNCTION.match(original, at)
        if not following:
            break
        at = following.end()
    return bytes(code), [*kept, Span(start, len(code))]


def _one_line_statements(code: bytes) -> bytes:
    """Blank comments, and line ends in brackets: the grammar takes their indentation to count."""
    depth = 0

    def replacement(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        first = token[0][:1]
        depth = max(depth + (first in b"([{") - (first in b")]}"), 0)
        return b" " * len(token[0]) if first == b"#" or (first == b"\n" and depth) else token[0]

    return _TOKEN.sub(replacement, code)


def _docstring_text(function: re.Match[bytes]) -> Span | None:
    """Give a docstring without its prefix and quotes, which are all that the parser needs."""
    start, end = function.span("doc")
    if end - start < 10 or not function["doc"].endswith((b'"""', b"'''")):
        return None
    return Span(start + 3 + function["doc"][:1].isalpha(), end - 3)


def _left_out(function: re.Match[bytes], code: bytearray) -> Span | None:
    """Write the stand-in for a body, and give what the parser is to pass over."""
    rest = function["rest"].rstrip()
    if (
        len(rest) < 4
        or b"def " in rest
        or b"class " in rest
        or b"import" in rest
        or not function["indent"].startswith(function["next"] or b"")
        or not (_is_balanced(function["head"]) and _is_balanced(rest))
        or (not function["head"].rstrip().endswith(b")") and b"->" not in function["head"])
    ):
        return None
    start = function.start("rest")
    end = start + len(rest)
    opening = b";" if function["doc"] else b"0;"
    code[start : start + len(opening)] = opening
    code[end - 1] = ord("0")
    return Span(start + len(opening), end - 1)


def _is_balanced(code: bytes) -> bool:
    return len(code.translate(None, b"([{")) == len(code.translate(None, b")]}"))
