"""What a walk knows about a value, and the uses that it reports."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from docfix.api import Span

UseKind = Literal["argument", "guessed", "stored", "named", "meets", "turn", "returned", "gives"]


class Use(Struct, frozen=True, array_like=True, gc=False):
    """One thing that is done with `source * scale`. A source is a parameter or an `.attribute`.

    Attributes:
        kind: It is an `argument` of the function `target`, or is `guessed` to be one; is `stored`
            in an attribute; is assigned to or compared with something `named` for its unit;
            `meets` the result of a function in a sum or comparison; meets a part of a `turn`; or
            is `returned`. With the source `return`, the function `gives` the result of `target`,
            or something unknown if that is empty.
        slot: The position or keyword of an argument.
        receiver: For a method of a local object, its type or the function that made it.
        through: A function of one argument that it went through, which may have scaled it.
        repeats: How often a call is made, in loops that count to a constant.
    """

    source: str
    scale: float
    kind: UseKind
    target: str
    span: Span
    slot: str = ""
    receiver: str = ""
    through: str = ""
    repeats: float = 1.0


class Term(NamedTuple):
    """One thing that a value may be: `scale` times a source, a result, or a name with a unit."""

    kind: Literal["source", "result", "name", "constant", "unknown"]
    name: str = ""
    scale: float = 1.0
    receiver: str = ""
    through: str = ""


Value = tuple[Term, ...]
UNKNOWN: Value = (Term("unknown"),)
_MAX_TERMS = 12
_NUMBER = re.compile(r"(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+(?:e[-+]?\d+)?)[ulf]*", re.IGNORECASE)


def constant(number: float) -> Value:
    return (Term("constant", scale=number),)


def number_in(text: str) -> Value:
    found = _NUMBER.fullmatch(text.replace("_", "").replace("'", ""))
    return constant(float(found[1])) if found else UNKNOWN


def number_of(value: Value) -> float | None:
    return value[0].scale if len(value) == 1 and value[0].kind == "constant" else None


def either(*values: Value) -> Value:
    return tuple(dict.fromkeys(term for value in values for term in value))[:_MAX_TERMS] or UNKNOWN


def times(value: Value, factor: float) -> Value:
    return tuple(term._replace(scale=term.scale * factor) for term in value)
