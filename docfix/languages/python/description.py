"""Python, as the rest of docfix sees it."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterable
from typing import TYPE_CHECKING

from docfix.core.errors import UnreadableError
from docfix.core.facts import DocPlace, Outline
from docfix.core.model import Language, Span
from docfix.languages.description import CodeDescription, Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_DOC_COMMENT = re.compile(r"#:.*+(?>\n[ \t]*+#:.*+)*+")
_CELL = re.compile(r"\n(?:# ?%%.*+|#{20,}+[ \t]*+)\n(#(?!#| ?%%).*+(?>\n#(?!#| ?%%).*+)*+)")
_CODED_ESCAPE = re.compile(r"\\(?:\\|[xuU][0-9a-fA-F]{0,8}|N(?:\{[ -~]{0,90}?\})?)")
_IS_RAW = re.compile(r"(?i)[uf]?[rb]")
_TITLE = re.compile(r"\s*+(?>\.\. .*+\s++)*+(?:[=*#-]{3,}+\n)?.++\n[=*#~^-]{3,}+\s")


def _decodes(escape: str) -> bool:
    try:
        escape.encode().decode("unicode_escape")
    except UnicodeDecodeError:
        return False
    return True


class Python(CodeDescription):
    suffixes = ("py", "pyi")
    declares_encoding = must_parse = True

    def outline(self, text: str) -> Outline:
        from docfix.languages.python.outline import read_outline

        return read_outline(text)

    def doc_places(self, file: Parsed) -> list[DocPlace]:
        places = self._docstrings(file)
        starts = [place.span.start for place in places]
        cells = self._cells(file)
        comments = [
            DocPlace(span, "hash-comment")
            for span in (Span(*found.span()) for found in _DOC_COMMENT.finditer(file.text))
            if not any(cell.span.covers(span) for cell in cells)
        ]
        for place in (*comments, *cells):
            above = bisect(starts, place.span.start)
            if not above or places[above - 1].span.end <= place.span.start:
                places.append(place)
        return sorted(places, key=lambda place: place.span)

    def _cells(self, file: Parsed) -> list[DocPlace]:
        """A gallery script opens with a title, and is no module that others import from."""
        doc = file.outline.doc
        if not doc or not _TITLE.match(file.text, doc.span.start, doc.span.end + 1):
            return []
        if "__all__" in file.text or any(item.level for item in file.outline.imports):
            return []
        return [DocPlace(Span(*found.span(1)), "cell") for found in _CELL.finditer(file.text)]

    def _docstrings(self, file: Parsed) -> list[DocPlace]:
        from docfix.languages.python.attached import attached_docs

        places = {file.outline.doc, *(each.doc for each in file.outline.definitions)}
        places.update(each.place for each in attached_docs(file.text))
        return sorted(filter(None, places), key=lambda place: place.span)

    def comments(self, file: Parsed) -> list[Span]:
        return self._spans("(comment) @found", file)

    def verify(self, before: Parsed, after: Parsed, *, docs_only: bool) -> None:
        super().verify(before, after, docs_only=docs_only)
        is_risky = _CODED_ESCAPE.findall(after.text) != _CODED_ESCAPE.findall(before.text)
        if is_risky and self._broken_strings(after) > self._broken_strings(before):
            raise UnreadableError("a backslash would start an escape that Python rejects")

    def _broken_strings(self, file: Parsed) -> int:
        strings = (file.text[s.start : s.end] for s in self._spans("(string) @found", file))
        return sum(
            not _decodes(escape)
            for text in strings
            if not _IS_RAW.match(text)
            for escape in _CODED_ESCAPE.findall(text)
        )

    def not_code(self, file: Parsed) -> list[Span]:
        """What looks like a `#:` comment may stand in a string, so only the parser's count."""
        spans = self._spans("[(comment) (expression_statement (string))] @found", file)
        return spans + [place.span for place in self._docstrings(file)]

    def _spans(self, query: str, file: Parsed) -> list[Span]:
        from docfix.languages.syntax import captures, span_of

        return list(map(span_of, captures(Language.PYTHON, query, file.tree).get("found", [])))

    def parse(self, code: bytes, only: Iterable[Span]) -> Node:
        from docfix.languages.syntax import parse

        return parse(Language.PYTHON, code, only)
