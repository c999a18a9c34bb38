"""The documented values of a file that may be quantities. This runs in the workers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from docfix.api import Collector, Definition, Doc, Entry, File, Language, Span, split_name
from docfix_codemods.unit.cpp_flow import CppWalker
from docfix_codemods.unit.flow import Use
from docfix_codemods.unit.python_flow import PythonWalker
from docfix_codemods.unit.units import Dimension, declared_unit, mentions, spelt, unit_of_name
from docfix_codemods.unit.wording import dimensions, first_clause, place_for

_VALUE_ENTRIES = ("parameter", "keyword", "attribute")
_WORD = re.compile(r"[a-z]+")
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
_UNIT_CHOOSERS = frozenset({"unit", "units", "degrees", "deg", "radians"})
_SPEAKS_OF_UNITS = re.compile(r"\b(?:units?|timedelta|datetime|chrono|epoch|hz|pi)\b|π", re.I)
_DECLARES = re.compile(
    r"(?:\bin |\bof |[(\[])(?:[mnu]?s\b|sec|mi[lcn]|nano|hour|rad|deg|b[iy]t|[kmg]i?b)"
)
_WAITS = re.compile(r"sleep|timedelta|chrono|Timer")
_HANDLES_BYTES = re.compile(r"bytes|urandom|recv|mmap|blake2|os\.read|getsize|randbits|truncate")


class Subject(Struct, frozen=True, array_like=True, gc=False):
    """A documented parameter or attribute.

    Attributes:
        holder: The index of the function that takes it, or of the class that has it.
        source: A parameter's name, or an attribute's with a dot before it.
        hints: The dimensions that its name and description allow.
        declared: The unit that its description gives.
        mentioned: The units that its name and the docs around it speak of.
    """

    holder: int
    source: str
    symbol: str
    span: Span
    description: str
    default: str
    hints: tuple[Dimension, ...]
    declared: str
    mentioned: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.source.lstrip(".")


class Subjects(Struct, frozen=True, array_like=True):
    """`uses` holds the walks of the subjects' own functions, by index."""

    subjects: list[Subject]
    uses: dict[int, list[Use]]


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
    sizes_matter = file.language is Language.CPP or bool(_HANDLES_BYTES.search(file.text))
    for definition, doc, entry, name in _described(file):
        span = entry.description if entry else doc.summary
        description = doc.read(span)
        lowered = description.lower()
        hints = dimensions({*split_name(name), *_WORD.findall(first_clause(lowered))})
        if screened and not sizes_matter and "size" in hints:
            hints.remove("size")
        declared = declared_unit(description) if _DECLARES.search(lowered) else None
        if "time" not in hints and not (screened and not _is_waited_for(file, definition, name)):
            hints += ["time"] if place_for(description, "time") else []
        if not hints and not declared:
            continue
        held = _holder(file, definition, entry, name)
        if held is None or not all(map(is_number, (held[2], _documented_type(doc, entry, name)))):
            continue
        holder, source, _, default = held
        if any(p.name in _UNIT_CHOOSERS and p.name != name for p in holder.parameters or ()):
            continue
        if not declared and _SPEAKS_OF_UNITS.search(description):
            continue
        named = [unit_of_name(name), *map(spelt, split_name(f"{name} {definition.name}"))]
        around = {m.unit.name for m in mentions(_own_prose(doc, entry))}
        yield Subject(
            holder.index,
            source,
            definition.qualified_name + (f".{name}" if entry else ""),
            span,
            description,
            default,
            tuple(hints),
            declared.name if declared else "",
            tuple(sorted(around | {unit.name for unit in named if unit})),
        )


def _described(file: File) -> Iterator[tuple[Definition, Doc, Entry | None, str]]:
    for definition, doc in file.documented():
        if definition.kind == "variable" and doc.summary.end > doc.summary.start:
            yield definition, doc, None, definition.name
        for entry in doc.entries:
            described = entry.description.end > entry.description.start
            if described and len(entry.names) == 1 and entry.kind in _VALUE_ENTRIES:
                yield definition, doc, entry, entry.names[0].text


def _is_waited_for(file: File, definition: Definition, name: str) -> bool:
    """Tell whether a name stands just after a word like `sleep`."""
    body = definition.body
    found = _WAITS.finditer(file.text, body.start, body.end) if body else ()
    return any(name in file.text[wait.end() : wait.end() + 60] for wait in found)


def _holder(
    file: File, definition: Definition, entry: Entry | None, name: str
) -> tuple[Definition, str, str, str] | None:
    """Give what takes or has a documented value, and the value's source, type and default."""
    owner = definition if entry else file.parent(definition)
    if owner is None:
        return None
    takes = entry is not None and entry.kind != "attribute"
    function = file.members(owner).get("__init__", [owner])[-1]
    for parameter in (function.parameters or ()) if takes else ():
        if parameter.name == name and not parameter.kind.startswith("var_"):
            return function, name, parameter.type, parameter.default or ""
    fields = [found for found in file.members(owner).get(name, ()) if found.kind == "variable"]
    if owner.kind != "class" or (takes and not fields):
        return None
    default = file.read(fields[0].body) if fields and fields[0].body else ""
    return owner, f".{name}", fields[0].type if fields else "", default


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


def _collect(file: File) -> Subjects | None:
    subjects = list(subjects_of(file))
    holders = {file.outline.definitions[subject.holder] for subject in subjects}
    walked = sorted((h for h in holders if h.kind == "function" and h.body), key=lambda h: h.index)
    sources = {(subject.holder, subject.source) for subject in subjects}
    uses = {h.index: [u for u in walk(file, h) if (h.index, u.source) in sources] for h in walked}
    return Subjects(subjects, uses) if subjects else None


SUBJECTS = Collector("unit", _collect, Subjects)
