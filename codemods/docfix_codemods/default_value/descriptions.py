"""The words that describe a value. Nothing here knows where its real default comes from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from docfix.api import Definition, Doc, Entry, Span


class Part(NamedTuple):
    """A description or a type. Character `n` of `text` is at `start + n` in the file."""

    text: str
    start: int
    is_type: bool = False

    def span(self, start: int, end: int) -> Span:
        return Span(self.start + start, self.start + end)


class Described(NamedTuple):
    """One entry, which may describe several names at once."""

    names: list[str]
    symbol: str
    parts: list[Part]
    is_attribute: bool = False


def described_in(definition: Definition, doc: Doc) -> Iterator[Described]:
    """Yield the entries of a doc that may state a default."""
    for each in _entries(definition, doc):
        if any("efault" in p.text or (p.is_type and "=" in p.text) for p in each.parts):
            yield each


def _entries(definition: Definition, doc: Doc) -> Iterator[Described]:
    owner = definition.qualified_name
    if definition.kind == "variable":
        yield Described([definition.name], owner, [Part(doc.text, doc.span.start)])
        return
    types = {e.names[0].text: e.description for e in doc.entries if e.kind == "type" and e.names}
    seen = set()
    for entry in doc.entries:
        names = [name.text for name in entry.names]
        # A second entry of one name is most often another parameter's, which `param-name` mends.
        if _describes_input(definition, entry) and (entry.kind, *names) not in seen:
            seen.add((entry.kind, *names))
            parts = [Part(doc.read(entry.description), entry.description.start)]
            if span := entry.type or types.get(names[0]):
                parts.insert(0, Part(doc.read(span), span.start, is_type=True))
            yield Described(names, f"{owner}.{names[0]}", parts, entry.kind == "attribute")


def _describes_input(definition: Definition, entry: Entry) -> bool:
    if entry.kind == "attribute":
        return bool(entry.names) and definition.kind == "class"
    return bool(entry.names) and entry.kind in ("parameter", "keyword")
