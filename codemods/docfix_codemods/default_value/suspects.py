"""Stated defaults that may not be the code's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from docfix.api import Collector, Definition, Doc, File, Span
from docfix.api.code import Signature, help_texts
from docfix_codemods.default_value.claims import Standing, claims_in
from docfix_codemods.default_value.descriptions import Described, described_in
from docfix_codemods.default_value.holders import Held, assignments, held_by, inherits, worked_out
from docfix_codemods.default_value.values import Value, differ, read_stated, read_value

_TYPE_WITH_VALUE = re.compile(r"(?:: | \()[\w.\[\]| ]{1,60} = ")


class Statement(NamedTuple):
    written: str
    span: Span
    standing: Standing


class Suspect(NamedTuple):
    """A parameter or field, with what its docs state and what the code has."""

    described: Described
    held: Held
    statements: list[Statement]

    @property
    def name(self) -> str:
        return self.described.names[0]

    @property
    def prose(self) -> str:
        return " ".join(part.text for part in self.described.parts)

    @property
    def options(self) -> list[str]:
        """The quoted words of its docs, which show that a bare word is a string."""
        return re.findall(r"['\"`]([\w-]+)['\"`]", self.prose)


def _collect(file: File) -> list[int] | None:
    """In the workers: list the definitions that are worth a look with the whole project at hand."""
    if "efault" not in file.text and not _TYPE_WITH_VALUE.search(file.text):
        return None
    return [
        each.index
        for each, doc in (*file.documented(), *help_texts(file))
        if "efault" in doc.text or " = " in doc.text
        if any(described_in(each, doc) if inherits(file, each) else suspects(file, each, doc))
    ] or None


def suspects(
    file: File, definition: Definition, doc: Doc, inherited: Signature | None = None
) -> Iterator[Suspect]:
    for described in described_in(definition, doc):
        held, *others = (held_by(file, definition, name, inherited) for name in described.names)
        agree = held and all(other and other.default == held.default for other in others)
        if held and agree and (suspect := compare(described, held)):
            yield suspect


def compare(described: Described, held: Held) -> Suspect | None:
    """Hold any description against any default."""
    real = read_value(held.default)
    if real is None or real.kind == "none":
        return None
    statements = [
        Statement(claim.written, part.span(claim.start, claim.end), claim.standing)
        for part in described.parts
        for claim in claims_in(part.text, is_type=part.is_type)
        if _may_differ(claim.written, real)
    ]
    if not statements:
        return None
    assigned = assignments(held, described.names[0])
    if any(each.written.strip("'\"") in value for each in statements for value, _ in assigned):
        return None  # The signature holds a marker, which the body replaces with the stated value.
    # A body that deals with `None` does not make it the default.
    if assigned and any(each.written != "None" for each in statements):
        held = held.doubted("the body may give it another value", assigned[0][1])
    elif described.is_attribute and (span := worked_out(held, described.names[0])):
        held = held.doubted("the attribute is not the parameter itself", span)
    return Suspect(described, held, statements)


def _may_differ(written: str, real: Value) -> bool:
    stated = read_stated(written, real)
    if stated is None or stated.text == real.text:
        return False
    if real.kind == "name" or stated.kind == "name":
        return stated.kind != "name" or real.kind in ("name", "string")
    return differ(stated, real)


SUSPECTS = Collector("default-value", _collect, list[int])
