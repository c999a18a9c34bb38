"""Parse a Python file without the statements in functions that hold nothing for its outline.

Bodies are most of a file and most of the parser's time. Each run of statements that is left out
becomes `0;0`, with the last `0` where it ended, so that every span stays true.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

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
    (?P=indent)(?P<deeper>[ \t]++)
    (?:(?P<doc>[rRuU]?(?:%(string)s))(?=[ \t]*+(?:[\#\n]|\Z))
       (?:%(end)s(?P=indent)(?P=deeper)(?![ \t]))?+)?+
    (?P<rest>(?:%(within)s|%(end)s(?=(?P=indent)[ \t]|[ \t]*+[)\]}]))*+)
    (?=\Z|%(end)s(?P<next>[ \t]*+))"""
    % {b"def": _DEF, b"string": _STRING, b"end": _LINE_END, b"within": _WITHIN_LINE},
    re.DOTALL | re.VERBOSE,
)
_TOKEN = re.compile(
    rb"""%s|"{3}.*|'{3}.*|["'][^\n]*+|\#[^\n]*+|\\.|[][(){}\n]""" % _STRING, re.DOTALL
)
_END_OF_HEAD = re.compile(rb"\)\s*+(?:->[^:)]*+)?:")
_HEADER = re.compile(_LINE_END)


def parse_skeleton(text: str) -> Node:
    """Give the tree without bodies, or the whole tree if the file does not parse that way."""
    original = one_byte_each(text)
    root = parse(Language.PYTHON, *without_bodies(original))
    return parse(Language.PYTHON, _one_line_statements(original)) if root.has_error else root


def without_bodies(original: bytes) -> tuple[bytes, list[Span]]:
    """Give the code with its stand-ins, and the spans of it that the parser is to read."""
    code = bytearray(original)
    # The parser looks past all following comments for each one, so a licence header is costly.
    header = _HEADER.match(original)
    at = header.end() if header else 0
    gaps = [(0, at)]
    while True:
        function = _FUNCTION.match(original, at)
        if function and _is_plain(function):
            gaps += _docstring_text(function)
            for start, end in _runs_to_leave_out(function):
                code[start : start + 2], code[end - 1] = b"0;", ord("0")
                gaps.append((start + 2, end - 1))
                at = end if start == function.start("rest") else at
        following = _UNTIL_FUNCTION.match(original, at)
        if not following:
            break
        at = following.end()
    gaps = [*sorted(gaps), (len(code), len(code))]
    kept = [Span(gap[1], after[0]) for gap, after in pairwise(gaps)]
    if any(span.start > span.end for span in kept):  # The patterns misread the file.
        return original, [Span(0, len(original))]
    return bytes(code), kept


def _is_plain(function: re.Match[bytes]) -> bool:
    """Tell whether the pattern found the true end of the head and of the body."""
    head = function["head"]
    return (
        function["indent"].startswith(function["next"] or b"")
        and _is_balanced(head)
        and not _END_OF_HEAD.search(head)  # A function of one line, and then a block.
        and (head.rstrip().endswith(b")") or b"->" in head)
    )


def _docstring_text(function: re.Match[bytes]) -> list[tuple[int, int]]:
    """Give a docstring without its prefix and quotes, which are all that the parser needs."""
    start, end = function.span("doc")
    if end - start < 10 or not function.string.endswith((b'"""', b"'''"), start, end):
        return []
    return [(start + 3 + function.string[start : start + 1].isalpha(), end - 3)]


def _runs_to_leave_out(function: re.Match[bytes]) -> Iterator[tuple[int, int]]:
    code = function.string
    start, stop = function.span("rest")
    if start == function.end("doc"):
        return  # Nothing follows the docstring, or nothing that is indented as it is.
    runs = [(start, stop)]
    if _defines_something(function["rest"]):
        runs = list(
            _runs_between_definitions(code, start, stop, function["indent"] + function["deeper"])
        )
    for start, end in runs:
        run = code[start:end].rstrip()
        if len(run) > 3 and _is_balanced(run):
            yield start, start + len(run)


def _runs_between_definitions(
    code: bytes, at: int, stop: int, indent: bytes
) -> Iterator[tuple[int, int]]:
    start = end = at
    while at < stop and (found := _statement(indent).match(code, at, stop)) and found.end() > at:
        at = found.end()
        if not _is_balanced(found[1]):
            break  # It goes on in a line that is not indented as usual.
        if found[1].startswith(b"@") or _defines_something(found[1]):
            yield start, end
            start = end = at
        else:
            end = found.end(1)
        if found[2] is None:
            break
    yield start, end


@lru_cache(maxsize=64)
def _statement(indent: bytes) -> re.Pattern[bytes]:
    """Match a statement with its blocks and clauses, and then the way to the next one."""
    goes_on = rb"%s(?:[ \t]|(?:else|elif|except|finally)\b)|[ \t]*+[)\]}]" % indent
    statement = rb"(?:%s|%s(?=%s))*+" % (_WITHIN_LINE, _LINE_END, goes_on)
    return re.compile(rb"(%s)(%s%s)?" % (statement, _LINE_END, indent), re.DOTALL)


def _defines_something(code: bytes) -> bool:
    return b"def " in code or b"class " in code or b"import" in code


def _one_line_statements(code: bytes) -> bytes:
    """Blank comments, and line ends in brackets: the grammar takes their indentation to count."""
    depth = 0

    def replacement(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        first = token[0][:1]
        depth = max(depth + (first in b"([{") - (first in b")]}"), 0)
        return b" " * len(token[0]) if first == b"#" or (first == b"\n" and depth) else token[0]

    return _TOKEN.sub(replacement, code)


def _is_balanced(code: bytes) -> bool:
    return len(code.translate(None, b"([{")) == len(code.translate(None, b")]}"))
