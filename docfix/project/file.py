"""One file, read as far as it is asked about."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docfix.core.errors import UnreadableError
from docfix.core.facts import TOP_LEVEL, Definition, DocPlace, Outline
from docfix.core.model import Language, Span
from docfix.core.source import Source
from docfix.languages.known import description_of
from docfix.markup.doc import Doc
from docfix.markup.reading import read_doc

if TYPE_CHECKING:
    from tree_sitter import Node

_NOT_IN_OUTLINE = -2


class _Members(dict[str, list[Definition]]):
    """What has no name that Python sees is not listed, and has no namesakes."""

    def __missing__(self, name: str) -> list[Definition]:
        return []


class File:
    """A file's text, outline, docs and syntax tree. Offsets count characters of `text`."""

    def __init__(
        self,
        path: str,
        language: Language,
        raw: bytes,
        outline_of: Callable[[File], Outline] | None = None,
        neighbour: Callable[[str], File | None] | None = None,
    ) -> None:
        self.path = path
        self.language = language
        self._description = description_of(path, language)
        self.source: Source = self._description.source(raw)
        self.text = self.source.text
        self._outline_of = outline_of or read_outline
        self._neighbour = neighbour
        self._docs: dict[int, Doc] = {}

    def __repr__(self) -> str:
        return f"File({self.path!r})"

    def read(self, span: Span) -> str:
        """Give the text of a span."""
        return self.text[span.start : span.end]

    @cached_property
    def outline(self) -> Outline:
        return self._outline_of(self)

    def doc(self, place: DocPlace) -> Doc:
        """Read the doc at one of `doc_places`, or at a definition's `doc`."""
        if place.span.start not in self._docs:
            self._docs[place.span.start] = read_doc(self.text, place)
        return self._docs[place.span.start]

    @cached_property
    def doc_places(self) -> list[DocPlace]:
        """Every doc in order, also those that describe no definition. A page is one doc."""
        return self._description.doc_places(self)

    def doc_at(self, span: Span) -> Doc | None:
        """Give the last doc that a span touches."""
        number = bisect(self.doc_places, span.end, key=lambda place: place.span.start)
        is_touched = number and self.doc_places[number - 1].span.end >= span.start
        return self.doc(self.doc_places[number - 1]) if is_touched else None

    def documented(self) -> Iterator[tuple[Definition, Doc]]:
        return iter(self._documented)

    @cached_property
    def _documented(self) -> list[tuple[Definition, Doc]]:
        if "outline" not in vars(self) and not self._description.may_document_definitions(
            self.text
        ):
            return []
        return [(each, self.doc(each.doc)) for each in self.outline.definitions if each.doc]

    def parent(self, definition: Definition) -> Definition | None:
        """Give the definition in which another is written, or None at the top level."""
        at_top = definition.parent == TOP_LEVEL
        return None if at_top else self.outline.definitions[definition.parent]

    def members(self, parent: Definition | None) -> dict[str, list[Definition]]:
        """Give the definitions written directly in a parent, or at the top level, by name."""
        return self._members.get(parent.index if parent else TOP_LEVEL) or _Members()

    @cached_property
    def _members(self) -> dict[int, dict[str, list[Definition]]]:
        members: dict[int, dict[str, list[Definition]]] = {}
        for found in self.outline.definitions:
            named = members.get(found.parent) or members.setdefault(found.parent, _Members())
            for name in self._description.member_names(self, found):
                named.setdefault(name, []).append(found)
        for found in self._declared_in_header():
            members.setdefault(found.parent, _Members()).setdefault(found.name, [found])
        return members

    def _declared_in_header(self) -> Iterator[Definition]:
        """Yield the variables that a header adds, each at the name of its class."""
        suffix = self._description.header_suffix
        if not suffix or not self._neighbour:
            return
        header = self._neighbour(f"{self.path.rpartition('.')[0]}.{suffix}")
        homes = {(): (TOP_LEVEL, Span(0, 0))} | {
            (*each.scope, each.name): (each.index, each.name_span)
            for each in self.outline.definitions
            if each.kind == "class"
        }
        for each in header.outline.definitions if header else ():
            is_seen = header and each.name in header.members(header.parent(each))
            if is_seen and each.kind == "variable" and each.scope in homes:
                parent, at = homes[each.scope]
                yield Definition(_NOT_IN_OUTLINE, parent, "variable", each.name, each.scope, at, at)

    @cached_property
    def tree(self) -> Node:
        """The whole file as tree-sitter reads it. A node's byte offsets are offsets in `text`."""
        return self._parse()

    def syntax(self, definition: Definition) -> Node:
        """Parse one definition alone, which is far cheaper than `tree`. Gives a root node."""
        return self._parse(definition.span)

    def _parse(self, *only: Span) -> Node:
        return self._description.parse(self._parser_input, only)

    @cached_property
    def _parser_input(self) -> bytes:
        return self._description.parser_input(self.text)


def read_outline(file: File) -> Outline:
    try:
        return description_of(file.path, file.language).outline(file.text)
    except RecursionError:
        raise UnreadableError("nests too deeply") from None
    except (ValueError, LookupError, AttributeError) as error:
        # A fault in a reader should cost one file, not the run.
        raise UnreadableError(f"tripped the reader: {error!r}") from error
