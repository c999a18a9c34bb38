"""Documented types that the code beside them rules out. All the evidence is in the file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from docfix.api import Collector, Definition, Doc, Entry, File, Language, Span

from .kinds import Kinds, allows, alternatives, kind_of_literal, kinds_of
from .values import Typed, returns_nothing, typed_values

# What follows a type on its line, and stays.
_REMARK = re.compile(
    r",?[\s\\]*+[(\[*`]*+\b(?:optional\b(?!\[)|defaults?\b|required\b)|\s*+=", re.I
)
_OR_NONE = re.compile(r"\s++(?:or|\|)\s++(`*+)None\1\Z")
_ONE_WORD = re.compile(r"(?:Optional\[)?(?::[\w:]++)?`*+~?(\w++)`*+\]?")
_SAYS = {
    "bool": re.compile(r"\b(?:[Ww]hether|True|False|[Ff]lag|[Ii]f true)\b"),
    "many": re.compile(r"(?i)^(?:(?:an?|the) )?(?:list|tuple|sequence|set|pair) "),
    "mapping": re.compile(r"(?i)^(?:(?:an?|the) )?(?:dict|dictionary|mapping) "),
    "str": re.compile(r"(?i)^(?:(?:an?|the) )?(?:string|name|path) "),
    "int": re.compile(r"(?i)^(?:(?:an?|the) )?(?:integer|number of|index) "),
    "callable": re.compile(r"(?i)^(?:(?:an?|the) )?(?:function|callable|callback) "),
}
_NUMBERS = frozenset({"int", "float"})
_LONGEST_TYPE = 60


class Suspect(Struct, frozen=True, array_like=True):
    """With no `basis` there is no fix. Each doubt is a name, a place and a note."""

    symbol: str
    span: Span
    message: str
    proof: tuple[Span, str]
    basis: str = ""
    new: str = ""
    doubts: list[tuple[str, Span, str]] = []


class _Claim(NamedTuple):
    entry: Entry
    span: Span
    written: str
    kinds: Kinds


def _collect(file: File) -> list[Suspect] | None:
    found = (
        each for definition, doc in file.documented() for each in _suspects(file, definition, doc)
    )
    return list(found) or None


def _suspects(file: File, definition: Definition, doc: Doc) -> Iterator[Suspect]:
    for entry, span, value in typed_values(file, definition, doc):
        written = _REMARK.split(doc.read(span), maxsplit=1)[0].rstrip(" .")
        claim = _Claim(
            entry, Span(span.start, span.start + len(written)), written, kinds_of(written)
        )
        symbol = definition.qualified_name + (f".{value.name}" if value.name else "")
        is_unpacked = not value.name and len(entry.names) > 1  # The type is that of each item.
        if not claim.kinds or is_unpacked:
            continue
        if not value.name and returns_nothing(file, definition):
            message = f"`{definition.name}` returns nothing, but its docs say {_quoted(written)}"
            yield Suspect(
                symbol, claim.span, message, (definition.name_span, "no value is returned")
            )
        elif suspect := _compared(doc, symbol, claim, value):
            yield suspect


def _compared(doc: Doc, symbol: str, claim: _Claim, value: Typed) -> Suspect | None:
    annotated, default = kinds_of(value.annotation), kind_of_literal(value.default)
    subject = f"`{value.name}`" if value.name else "The result"
    said = f"{subject} is documented as {_quoted(claim.written)}"
    if not value.annotation:
        basis, real = "default", frozenset({default})
        if not _rules_out(claim.kinds, value.default, doc.read(claim.entry.description)):
            return None
        message, new = f"{said}, but defaults to {value.default}", default
    else:
        basis, real = "annotation-and-default" if default else "annotation", annotated
        if not _are_apart(claim.kinds, annotated, value):
            return None
        message, new = f"{said}, but annotated as {_quoted(value.annotation)}", _shown(value)
        if default and not allows(annotated, default):
            if not allows(claim.kinds, default):
                return None
            note = f"the default {value.default} sides with the docs"
            return Suspect(
                symbol, claim.span, f"{message}; the annotation seems wrong", (value.span, note)
            )
    if value.name and (tail := _OR_NONE.search(claim.written)):
        span = Span(claim.span.start, claim.span.start + tail.start())
        claim = claim._replace(span=span, written=claim.written[: tail.start()])
    if (word := _ONE_WORD.fullmatch(claim.written)) and new.isidentifier():
        claim = claim._replace(span=Span(*(claim.span.start + at for at in word.span(1))))
    elif claim.written.startswith("`") and claim.written.endswith("`"):
        marks = claim.written[: len(claim.written) - len(claim.written.lstrip("`"))]
        new = f"{marks}{new}{marks}"
    doubts = list(_doubts(doc, claim, real, new))
    return Suspect(symbol, claim.span, message, (value.span, "the code"), basis, new, doubts)


def _quoted(written: str) -> str:
    return f"`{' '.join(written.replace('`', '').split())}`"


def _are_apart(documented: Kinds, annotated: Kinds, value: Typed) -> bool:
    if not annotated or documented & annotated:
        return False
    if documented & _NUMBERS and annotated & _NUMBERS:
        # Which of the two is meant shows only in a fraction, or in a use as a count.
        return _is_fraction(value.default) if "float" in annotated else value.is_counted
    is_switch = documented == {"bool"} and annotated == {"int"} and value.default in ("", "0", "1")
    return not is_switch


def _rules_out(documented: Kinds, default: str, description: str) -> bool:
    """A default of another type is often a marker, such as "auto" or -1, so few of them tell."""
    kind = kind_of_literal(default)
    if kind == "bool":
        return documented < {"int", "float", "str"} and bool(_SAYS["bool"].match(description))
    if documented == {"int"}:
        return _is_fraction(default)
    return documented == {"bool"} and kind in _NUMBERS and float(default) not in (0, 1, -1)


def _is_fraction(default: str) -> bool:
    return kind_of_literal(default) == "float" and not float(default).is_integer()


def _shown(value: Typed) -> str:
    """Leave out the `None` that only stands for a default, as docs do."""
    annotation = " ".join(value.annotation.strip("'\"").split())
    parts = [part for part in alternatives(annotation) if part != "None"]
    return " or ".join(parts) if value.name else annotation


def _doubts(doc: Doc, claim: _Claim, real: Kinds, new: str) -> Iterator[tuple[str, Span, str]]:
    description = claim.entry.description
    said = {kind for kind, sign in _SAYS.items() if sign.search(doc.read(description))}
    if said & claim.kinds and not said & real:
        yield "description-agrees", description, "the description fits the documented type"
    if len(new) > _LONGEST_TYPE:
        yield "long-type", claim.span, "the docs may want a plainer form of so long a type"


SUSPECTS = Collector("type", _collect, list[Suspect], (Language.PYTHON,))
