"""The things that files define, each under a key that a change may leave alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from docfix.analysis.cpp.entities import is_constructor
from docfix.core.facts import Definition
from docfix.core.model import Language, Span
from docfix.core.text import whole_lines
from docfix.project.file import File

# A Python file's path, or nothing for C and C++, whose names span files; then the qualified name.
Key = tuple[str, ...]

TOKEN = re.compile(r"\w+|[^\w\s]")
_ATTRIBUTE = re.compile(r"self\.(\w++)(?=[ \t]*+(?::[^=\n]*+)?=[^=])")
_WORD = re.compile(r"\w+")
_SYNTAX = frozenset({"def", "class", "self", "return", "pass", "void", "const", "struct", "define"})


def key_of(file: File, definition: Definition | None) -> Key:
    home = file.path if file.language is Language.PYTHON else ""
    return (home, *definition.scope, definition.name) if definition else (home,)


def is_enumerator(file: File, definition: Definition) -> bool:
    owner = file.parent(definition) if definition.kind == "variable" else None
    return bool(owner and (owner.kind == "enum" or any("Enum" in base for base in owner.bases)))


@dataclass(eq=False)
class Thing:
    """All the declarations of one name: overloads, or those of a header and its source."""

    key: Key
    places: list[tuple[File, Definition]] = field(default_factory=list)
    level: int = 0  # How many other things it is inside of.

    @property
    def name(self) -> str:
        return self.key[-1]

    @property
    def file(self) -> File:
        return self.places[0][0]

    @property
    def definition(self) -> Definition:
        return self.places[0][1]

    @property
    def kind(self) -> str:
        return self.definition.kind

    @property
    def is_property(self) -> bool:
        return any(each.endswith("property") for each in self.definition.decorators)

    @cached_property
    def source(self) -> str:
        return "\n".join(file.read(each.span) for file, each in self.places)

    @cached_property
    def doc(self) -> str:
        texts = (file.doc(each.doc).text for file, each in self.places if each.doc)
        return " ".join(word for text in texts for word in self._own(_WORD.findall(text)))

    @cached_property
    def code(self) -> tuple[str, ...]:
        """Its tokens, without its own name and its docstring."""
        pieces = []
        for file, each in self.places:
            cut = each.doc.span if each.doc and each.span.covers(each.doc.span) else None
            pieces.append(file.text[each.span.start : cut.start if cut else each.span.end])
            pieces.append(file.text[cut.end : each.span.end] if cut else "")
        return tuple(self._own(TOKEN.findall(" ".join(pieces))))

    @cached_property
    def shape(self) -> tuple[str | int, ...]:
        """Its code, with numbers for its parameters or methods, which may be renamed with it."""
        names = [each.name for each in self.definition.parameters or ()]
        for file, own in self.places if self.kind == "class" else ():
            members = file.members(own).items()
            names += [name for name, (first, *_) in members if first.kind == "function"]
        places = {name: n for n, name in enumerate(names) if not name.startswith("__")}
        return tuple(places.get(token, token) for token in self.code)

    @cached_property
    def traits(self) -> frozenset[str]:
        """Its words and pairs of words, in code and docs."""
        code = [t for t in self.code if t not in _SYNTAX and (t[0].isalnum() or t[0] == "_")]
        words = code + self.doc.split()
        return frozenset([*words, *map(" ".join, pairwise(words))])

    def _own(self, tokens: list[str]) -> list[str]:
        return [token for token in tokens if token != self.name]


def things_in(files: Iterable[File]) -> dict[Key, Thing]:
    """Give what docs can name, in the order in which it is written."""
    things: dict[Key, Thing] = {}
    for file in files:
        for each in _nameable(file):
            key = key_of(file, each)
            things.setdefault(key, Thing(key)).places.append((file, each))
    for key, thing in things.items():
        thing.level = sum(key[:end] in things for end in range(2, len(key)))
    return things


def _nameable(file: File) -> Iterator[Definition]:
    local: set[int] = set()
    imported = {item.bound for item in file.outline.imports}
    is_python = file.language is Language.PYTHON
    for each in file.outline.definitions:
        if each.parent in local or each.kind == "function":
            local.add(each.index)
        if each.parent in local or each.kind in ("namespace", "binding"):
            continue
        stands_for_import = each.conditional and each.kind == "variable" and each.name in imported
        if each.name.isidentifier() and not stands_for_import:
            is_made = not is_python and is_constructor(each)
            yield _as_constructor(each) if is_made else each
        if is_python and each.kind == "class":
            yield from _attributes(file, each)


def _as_constructor(each: Definition) -> Definition:
    """Give it a name that stays when its class is renamed."""
    return replace(each, name="__init__")


def _attributes(file: File, owner: Definition) -> Iterator[Definition]:
    seen = set(file.members(owner))
    for found in _ATTRIBUTE.finditer(file.text, owner.span.start, owner.span.end):
        if found[1] not in seen:
            seen.add(found[1])
            name, scope = Span(*found.span(1)), (*owner.scope, owner.name)
            line = Span(found.start(), whole_lines(file.text, name).end)
            value = Span(file.text.index("=", name.end) + 1, line.end)
            yield Definition(-2, owner.index, "variable", found[1], scope, name, line, value)
