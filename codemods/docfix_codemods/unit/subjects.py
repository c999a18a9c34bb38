"""The documented values of a file that may be quantities."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from docfix.api import Definition, Doc, Entry, File, Language, Span, split_name
from docfix_codemods.unit.cpp_flow import CppWalker
from docfix_codemods.unit.python_flow import PythonWalker
from docfix_codemods.unit.terms import Use
from docfix_codemods.unit.units import (
    UNIT_WORDS,
    Dimension,
    declared_unit,
    mentions,
    spelt,
    unit_of_name,
)
from docfix_codemods.unit.wording import dimensions, place_for, words_of

_VALUE_ENTRIES = ("parameter", "keyword", "attribute")
_TYPE_WORD = re.compile(r"[A-Za-z_]\w*")
_NUMBER_WORD = re.compile(
    r"(?:u?int|float)\d*(?:_t)?|s?size_t|off_t|double|long|short|unsigned|signed|integer|number"
    r"|numeric|real|scalar|dword",
    re.IGNORECASE,
)
_TYPE_FILLER = frozenset(
    {"optional", "or", "none", "union", "typing", "const", "std", "class", "obj", "positive"}
    | {"non", "negative", "a", "numbers", "static", "constexpr", "array_like", "ndarray"}
)
_UNIT_CHOOSERS = frozenset({"unit", "units", "degree", "degrees", "deg", "radians"})
_SPEAKS_OF_UNITS = re.compile(
    r"\b(?:units?|timedelta|datetime|chrono|epoch|monotonic|timestamp|hz|pi)\b|π"
    r"|\b(?:unix|posix)\s+time|\(in\s",
    re.I,
)
_WAITS = ("sleep", "timedelta", "chrono", "Timer")
_HANDLES_BYTES = ("bytes", "urandom", "recv", "mmap", "blake2", "os.", "randbits")


class Subject(Struct, frozen=True, array_like=True, gc=False):
    """A documented parameter, attribute or result.

    Attributes:
        holder: The index of the function that takes it, or of the class that has it.
        source: A parameter's name, an attribute's with a dot before it, or `return`.
        hints: The dimensions that fit its name and description, and have no unit in its docs.
        declared: The unit that its description gives.
    """

    holder: int
    source: str
    symbol: str
    span: Span
    description: str
    default: str
    hints: tuple[Dimension, ...]
    declared: str

    @property
    def name(self) -> str:
        return self.source.lstrip(".")


class Subjects(Struct, frozen=True, array_like=True):
    """`uses` holds the walks of the subjects' own functions, by index."""

    subjects: list[Subject]
    uses: dict[int, list[Use]]


class Held(NamedTuple):
    holder: Definition
    source: str
    type: str
    default: str


def walk(file: File, function: Definition) -> list[Use]:
    return (PythonWalker if file.language is Language.PYTHON else CppWalker)(file, function).run()


def is_number(type_text: str) -> bool:
    """Tell whether a type, from code or docs, allows plain numbers only. No type does too."""
    stated = re.split(r"default|=", type_text, maxsplit=1)[0]
    return "*" not in stated and all(
        _NUMBER_WORD.fullmatch(word) or word.lower() in _TYPE_FILLER
        for word in _TYPE_WORD.findall(stated)
    )


def subjects_of(file: File, *, screened: bool = True) -> Iterator[Subject]:
    """Unless `screened` is off, leave out those that nothing marks as a quantity."""

    @cache
    def may_count_bytes() -> bool:
        return file.language is Language.CPP or any(word in file.text for word in _HANDLES_BYTES)

    def hints_in(words: set[str]) -> list[Dimension]:
        found = dimensions(words, any_size=not screened)
        return [each for each in found if each != "size" or not screened or may_count_bytes()]

    waits: bool | None = None
    for definition, doc in file.documented():
        described = list(_described(definition, doc))
        if not described:
            continue
        if waits is None:
            waits = any(word in file.text for word in _WAITS)
        waited = _waited_for(file, definition) if waits else ""
        words = words_of(" ".join(f"{name} {text}" for _, name, text in described))
        if screened and not waited and words.isdisjoint(UNIT_WORDS) and not hints_in(words):
            continue
        for entry, name, description in described:
            hints = hints_in(words_of(description.partition(". ")[0]).union(split_name(name)))
            if "time" not in hints and (not screened or name in waited):
                hints.append("time")
            may_declare = not UNIT_WORDS.isdisjoint(words_of(description))
            if (hints or may_declare) and (found := _subject(file, definition, entry, name, hints)):
                yield found


def _subject(
    file: File, definition: Definition, entry: Entry | None, name: str, hints: list[Dimension]
) -> Subject | None:
    held = _holder(file, definition, entry, name)
    if held is None or definition.doc is None:
        return None
    doc = file.doc(definition.doc)
    if not is_plain_quantity(
        held.holder, held.source, held.type, _documented_type(doc, entry, name)
    ):
        return None
    symbol = definition.qualified_name + (f".{name}" if entry else "")
    span = entry.description if entry else doc.summary
    return described_as(definition, entry, held, symbol, span, doc, hints)


def described_as(
    definition: Definition,
    entry: Entry | None,
    held: Held,
    symbol: str,
    span: Span,
    doc: Doc,
    hints: list[Dimension],
) -> Subject | None:
    """Make a subject of a description that gives a unit, or that has room for one."""
    name = held.source.lstrip(".")
    description = doc.read(span)
    declared = declared_unit(description)
    hints = [] if declared else [each for each in hints if place_for(name, description, each)]
    if hints:
        said = _dimensions_with_a_unit(
            f"{definition.name} {name}", description, _own_prose(doc, entry)
        )
        hints = [each for each in hints if each not in said]
    if not declared and (not hints or _SPEAKS_OF_UNITS.search(description)):
        return None
    return Subject(
        held.holder.index,
        held.source,
        symbol,
        span,
        description,
        held.default,
        tuple(hints),
        declared.name if declared else "",
    )


def _dimensions_with_a_unit(names: str, description: str, prose: str) -> set[Dimension]:
    units = [unit_of_name(names.split()[-1]), *map(spelt, split_name(names))]
    # "A full turn of 360 degrees" leaves open what the parameter itself counts.
    units += [m.unit for m in mentions(prose) if not (m.amount and m.amount in description)]
    return {unit.dimension for unit in units if unit}


def is_plain_quantity(holder: Definition, source: str, *types: str) -> bool:
    """Tell whether a value is a number whose unit no other parameter or decorator chooses."""
    others = {parameter.name for parameter in holder.parameters or ()} - {source}
    others.update(word for each in holder.decorators for word in split_name(each.partition("(")[0]))
    return all(map(is_number, types)) and not others & _UNIT_CHOOSERS


def _described(definition: Definition, doc: Doc) -> Iterator[tuple[Entry | None, str, str]]:
    if definition.kind == "variable":
        yield None, definition.name, doc.read(doc.summary)
    for entry in doc.entries:
        if len(entry.names) == 1 and entry.kind in _VALUE_ENTRIES:
            yield entry, entry.names[0].text, doc.read(entry.description)


def _waited_for(file: File, definition: Definition) -> str:
    """Give the code that stands just after words like `sleep` in a body."""
    body = file.read(definition.body) if definition.body else ""
    return " ".join(after[:60] for word in _WAITS for after in body.split(word)[1:])


def _holder(file: File, definition: Definition, entry: Entry | None, name: str) -> Held | None:
    """Find the function that takes a documented value, or the class that has it."""
    owner = definition if entry else file.parent(definition)
    if owner is None:
        return None
    takes = entry is not None and entry.kind != "attribute"
    function = file.members(owner).get("__init__", [owner])[-1]
    for parameter in (function.parameters or ()) if takes else ():
        if parameter.name == name and not parameter.kind.startswith("var_"):
            return Held(function, name, parameter.type, parameter.default or "")
    fields = [found for found in file.members(owner).get(name, ()) if found.kind == "variable"]
    if owner.kind != "class" or (takes and not fields):
        inherits = file.language is Language.PYTHON and owner.bases and function is owner
        return Held(owner, name, "", "") if inherits else None
    default = file.read(fields[0].body) if fields and fields[0].body else ""
    if "converter=" in default or _is_validated(file, owner, name):
        return None  # What the class holds may have another unit than what it is given.
    return Held(owner, f".{name}", fields[0].type if fields else "", default)


def _is_validated(file: File, owner: Definition, name: str) -> bool:
    methods = (each for named in file.members(owner).values() for each in named)
    hooks = (each for method in methods for each in method.decorators if "validator(" in each)
    return any(name in re.findall(r"\w+", each) for each in hooks)


def _documented_type(doc: Doc, entry: Entry | None, name: str) -> str:
    if entry and entry.type:
        return doc.read(entry.type)
    fields = (e for e in doc.entries if e.kind == "type" and e.names and e.names[0].text == name)
    return next((doc.read(field.description) for field in fields), "")


def _own_prose(doc: Doc, entry: Entry | None) -> str:
    """Give the docs without what they say of other values."""
    pieces, done = [], doc.span.start
    for other in doc.entries:
        if other is not entry and other.kind != "type":
            pieces.append(doc.read(Span(done, other.span.start)))
            done = other.span.end
    return " ".join([*pieces, doc.read(Span(done, doc.span.end))])
