"""The outline of a Python file that is written in the usual way, read with patterns.

Function bodies, which are most of a file, are skipped. A statement of another kind than those known
here goes to the parser alone.
"""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from msgspec.structs import replace

from docfix.facts import Definition, DocPlace, Outline
from docfix.languages.python import heads
from docfix.languages.python.bodies import STARTS_OUTLINED, skip_statements
from docfix.languages.python.imports import scan_import
from docfix.languages.python.lexical import (
    COMMENT,
    LINE_ENDS,
    NAME,
    STRING,
    UnusualError,
    brackets_pair_up,
    end_of,
    logical_line_end,
)
from docfix.languages.python.tree_outline import Scope, TreeReader
from docfix.languages.syntax import one_byte_each, parse
from docfix.model import Language, Span

_MAX_DEPTH = 40
_NEXT_LINE = re.compile(
    rf"(?:{LINE_ENDS}|\A|(?=[ \t]*+(?:{COMMENT})?\Z))([ \t]*+)({COMMENT}\Z|\Z)?"
)
_STRING_STATEMENT = re.compile(rf"[rRuU]?({STRING})(?=[ \t]*+(?:[#\n]|\Z))", re.DOTALL)
_KEYWORD = re.compile(
    rf"(?:async +)?(def|class) ++({NAME}) *+(\()?|(@)|(import|from)\b"
    r"|(if|try|with|for|while|elif|else|except|finally)\b"
)
_END_OF_HEAD = re.compile(r" *+(?:->\s*+([^:#\\]*[^:#\\\s]) *+)?:[ \t]*+")
_ASSIGNMENT = re.compile(rf"({NAME}) *+= *+(.*)|.*", re.DOTALL)
# What must stand before a clause, for the parser to judge its head alone.
_LEADS = {"elif": "if 0:0\n", "else": "if 0:0\n", "except": "try:0\n", "finally": "try:0\n"}


def scan_outline(text: str) -> Outline:
    """Raises `UnusualError` for a file that the parser has to read."""
    scanner = _Scanner(text)
    at, indent = scanner.next_line(0)
    if indent or not brackets_pair_up(text):
        raise UnusualError
    if indent is not None and scanner.next_line(scanner.block(at, "", Scope()))[1] is not None:
        raise UnusualError
    return Outline(tuple(scanner.definitions), tuple(scanner.imports), scanner.docstring(at)[0])


class _Scanner:
    """Each method that reads a statement takes its start, and gives the end of its last line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tree_reader = TreeReader(text)
        self.definitions = self._tree_reader.definitions
        self.imports = self._tree_reader.imports

    def next_line(self, end: int) -> tuple[int, str | None]:
        """Give the start and the indentation of the next statement; None if there is none."""
        found = _NEXT_LINE.match(self.text, end)
        if found is None:
            raise UnusualError
        return found.end(), found[1] if found[2] is None else None

    def docstring(self, at: int) -> tuple[DocPlace | None, int]:
        found = _STRING_STATEMENT.match(self.text, at)
        if found is None:
            return None, at
        start, end = found.span(1)
        quotes = 3 if self.text.startswith(('"""', "'''"), start) else 1
        return DocPlace(Span(start + quotes, end - quotes), "string"), end

    def block(self, at: int, indent: str, scope: Scope) -> int:
        if scope.depth > _MAX_DEPTH:
            raise UnusualError
        clause_may_follow = False
        while True:
            found = _KEYWORD.match(self.text, at)
            if found is None:
                end = self.simple_statement(at, indent, scope)
            elif found[6] in _LEADS and not clause_may_follow:
                raise UnusualError
            elif found[6]:
                end = self.compound_statement(found, indent, scope)
            else:
                end = self.outlined_statement(found, indent, scope)
            clause_may_follow = bool(found and found[6])
            at, following = self.next_line(end)
            if following != indent:
                if following and not indent.startswith(following):
                    raise UnusualError
                return end

    def function_body(self, at: int, indent: str, outer: str, scope: Scope) -> int:
        if scope.depth > _MAX_DEPTH:
            raise UnusualError
        own: str | None = indent
        while own and len(own) > len(outer):
            if not own.startswith(indent):
                raise UnusualError
            if not STARTS_OUTLINED.match(self.text, at):
                end = skip_statements(self.text, at, outer)
            elif found := _KEYWORD.match(self.text, at):
                inner = scope if own == indent else scope._replace(conditional=True)
                end = self.outlined_statement(found, own, inner)
            else:
                raise UnusualError
            at, own = self.next_line(end)
        return end

    def outlined_statement(self, found: re.Match[str], indent: str, scope: Scope) -> int:
        if found[5]:
            return self.import_statement(found.start(), scope)
        start, decorators = found.start(), []
        while found[4]:
            end = logical_line_end(self.text, found.end())
            written = self.text[found.end() : end].lstrip()
            decorators.append(written if scope.in_function else heads.checked(written))
            at, following = self.next_line(end)
            below = _KEYWORD.match(self.text, at)
            if following != indent or below is None or not (below[1] or below[4]):
                raise UnusualError
            found = below
        return self.definition(found, start, tuple(decorators), indent, scope)

    def definition(
        self,
        head: re.Match[str],
        start: int,
        decorators: tuple[str, ...],
        indent: str,
        scope: Scope,
    ) -> int:
        text, at, name = self.text, head.end(), head[2]
        parameters, bases = None, tuple[str, ...]()
        if head[3] and head[1] == "def":
            parameters, at = heads.scan_parameters(text, at)
        elif head[3]:
            bases, at = heads.scan_bases(text, at)
        colon = _END_OF_HEAD.match(text, at)
        if colon is None or (head[1] == "def" and parameters is None):
            raise UnusualError
        index = len(self.definitions)
        self.definitions.append(_PLACEHOLDER)
        names, is_function = (*scope.names, name), parameters is not None
        body, doc = self.suite(
            colon.end(), indent, Scope(index, names, is_function, False, scope.depth + 1)
        )
        self.definitions[index] = Definition(
            index,
            scope.parent,
            "function" if is_function else "class",
            name,
            scope.names,
            Span(*head.span(2)),
            Span(start, body.end),
            body,
            doc,
            parameters,
            heads.checked(colon[1]) if colon[1] else "",
            decorators,
            bases,
            (),
            scope.conditional,
        )
        return body.end

    def suite(self, at: int, outer: str, scope: Scope) -> tuple[Span, DocPlace | None]:
        """Read what follows a colon. Comments at its end are part of it, as for the parser."""
        text = self.text
        if text[at : at + 1] not in "#\n":
            end = self.simple_statement(at, None, scope)
            return Span(at, end_of(_last_comments(None), text, end)), self.docstring(at)[0]
        start, indent = self.next_line(at)
        if not indent or indent == outer or not indent.startswith(outer):
            raise UnusualError
        doc, end = self.docstring(start)
        at, following = self.next_line(end) if doc else (start, indent)
        if following == indent and scope.in_function:
            end = self.function_body(at, indent, outer, scope)
        elif following == indent:
            end = self.block(at, indent, scope)
        return Span(start, end_of(_last_comments(indent), text, end)), doc

    def compound_statement(self, keyword: re.Match[str], indent: str, scope: Scope) -> int:
        end = logical_line_end(self.text, keyword.start())
        head = self.text[keyword.start() : end]
        if not head.endswith(":") or not heads.parses(f"{_LEADS.get(keyword[6], '')}{head}0"):
            raise UnusualError
        inner = Scope(scope.parent, scope.names, False, True, scope.depth + 1)
        at, deeper = self.next_line(end)
        if not deeper or deeper == indent or not deeper.startswith(indent):
            raise UnusualError
        return end_of(_last_comments(deeper), self.text, self.block(at, deeper, inner))

    def import_statement(self, start: int, scope: Scope) -> int:
        end = logical_line_end(self.text, start)
        found = scan_import(self.text, start, end, scope)
        if found is None:
            self.parse_statement(start, end, scope)
        else:
            self.imports += found
        return end

    def simple_statement(self, start: int, indent: str | None, scope: Scope) -> int:
        doc, end = self.docstring(start)
        if doc:
            return end
        end, first = logical_line_end(self.text, start), len(self.definitions)
        found = _ASSIGNMENT.match(self.text, start, end)
        assert found
        if found[0] == "..." or (not found[1] and heads.is_plain(found[0])):
            return end
        if found[1] and not scope.in_function and heads.is_plain(found[2]):
            name, value = Span(*found.span(1)), Span(*found.span(2))
            self.definitions.append(
                Definition(
                    first, scope.parent, "variable", found[1], scope.names, name, Span(start, end),
                    value, conditional=scope.conditional,
                )
            )  # fmt: skip
        else:
            self.parse_statement(start, end, scope)
        if len(self.definitions) > first:
            self.document_variables(first, end, indent)
        return end

    def document_variables(self, first: int, end: int, indent: str | None) -> None:
        """A string is the doc of the assignment that it follows."""
        at, following = self.next_line(end)
        doc = self.docstring(at)[0] if following == indent else None
        if doc and "#" not in self.text[end:at]:
            self.definitions[first:] = [
                replace(each, doc=doc) if each.span.end == end else each
                for each in self.definitions[first:]
            ]

    def parse_statement(self, start: int, end: int, scope: Scope) -> None:
        root = parse(Language.PYTHON, self._parser_input, [Span(start, end)])
        if root.has_error or root.child_count != 1 or root.children[0].child_by_field_name("body"):
            raise UnusualError
        self._tree_reader.block(root, scope)

    @cached_property
    def _parser_input(self) -> bytes:
        return one_byte_each(self.text)


_PLACEHOLDER = Definition(0, 0, "function", "", (), Span(0, 0), Span(0, 0))


@lru_cache(maxsize=64)
def _last_comments(indent: str | None) -> re.Pattern[str]:
    below = "" if indent is None else rf"(?:(?:[ \t]*+\n)++{indent}[ \t]*+{COMMENT})*+"
    return re.compile(rf"(?:[ \t]*+{COMMENT})?{below}")
