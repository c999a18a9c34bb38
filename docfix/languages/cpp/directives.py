"""The preprocessor's lines, read from the text: those in bodies and in every branch count too."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from docfix.core.model import Span
from docfix.languages.cpp.lexer import DIRECTIVE, NOT_CODE, blanked

_TOKEN = re.compile(f"{NOT_CODE}|{DIRECTIVE}")
_WORD = re.compile(r"#[ \t]*+(\w*+)")
_DEFINE = re.compile(r"#[ \t]*+define[\s\\]++(\w++)(\([^()]*+\))?")
_PARAMETER = re.compile(r"(\w++)(?:\s*+\.\.\.)?|\.\.\.")
_INCLUDED = re.compile(r'["<](?:[^">]*/)?([^">/]++)[">]')


class Define(NamedTuple):
    """`body` begins at the offset `start`, and has its comments and strings blank."""

    path: str
    name: str
    name_span: Span
    parameters: tuple[str, ...] | None
    is_variadic: bool
    body: str
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.body))


@lru_cache(maxsize=8)
def _directives(text: str) -> list[tuple[str, Span]]:
    return list(_starting_before(text, len(text)))


def _starting_before(text: str, end: int) -> Iterator[tuple[str, Span]]:
    for token in _TOKEN.finditer(text):
        if token.start() >= end:
            return
        if word := _WORD.match(text, *token.span()):
            yield word[1], Span(*token.span())


def directives(text: str, within: Span) -> list[tuple[str, Span]]:
    """Give the word and the span of each directive that starts in a stretch."""
    return [each for each in _directives(text) if within.start <= each[1].start < within.end]


def defines(path: str, text: str) -> Iterator[Define]:
    # Most headers define only their guard, at the top.
    for _, span in _starting_before(text, text.rfind("define")):
        if found := _DEFINE.match(text, span.start, span.end):
            listed = blanked(found[2] or "")
            names = tuple(name or "__VA_ARGS__" for name in _PARAMETER.findall(listed))
            body = blanked(text[found.end() : span.end]).replace("\\", " ")
            name, parameters = Span(*found.span(1)), names if found[2] else None
            yield Define(path, found[1], name, parameters, "..." in listed, body, found.end())


def included_name(directive: str) -> str:
    """Give the name of the file in an `#include`, without its folders."""
    found = _INCLUDED.search(directive)
    return found[1] if found else ""


def forked_at(text: str, whole: Span, body: Span | None) -> Span | None:
    """Find an `#if` that gives a definition several heads, of which only one was read."""
    depth, opened = 0, None
    for word, span in directives(text, whole):
        if word.startswith(("if", "el", "endif")):
            if body is None or span.start < body.start or not (depth or word.startswith("if")):
                return span
            opened = opened if depth else span
            depth += word.startswith("if") - (word == "endif")
    return opened if depth else None
