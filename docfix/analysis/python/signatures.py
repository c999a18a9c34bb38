"""What a call of a Python function or class takes."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Literal

from docfix.analysis.python.decorators import GENERATES_INIT, keeps_signature
from docfix.analysis.python.resolver import PLAIN_BASES, Resolution, Resolver, Symbol
from docfix.analysis.python.value import Value, Values
from docfix.core.facts import Definition, Parameter
from docfix.core.model import Span
from docfix.project.file import File
from docfix.project.project import Project

_FIELD_BASES = ("NamedTuple", "TypedDict", "BaseModel", "BaseSettings", "Struct")
_FIELD_CALL = re.compile(r"[\w.]*(?:ib|field)\(")
_MAX_BASES = 200
_Opening = Literal["keywords", "bases", "decorators", "class"]


@dataclass(frozen=True)
class Signature:
    """The parameters of a function, or the fields of a class whose constructor is generated.

    Attributes:
        parameters: Those that a caller passes, so without the receiver. They stand in `file`.
        open_through: Why it may take other names: `**keywords`, `bases` that cannot be seen,
            `decorators`, or a `class` with a decorator, a metaclass, or private or aliased fields.
    """

    file: File
    definition: Definition
    parameters: tuple[Parameter, ...]
    open_through: frozenset[_Opening] = frozenset()
    _inherited: tuple[Signature, ...] = ()

    def taking(self, argument: int | str) -> tuple[Signature, Parameter] | None:
        """Find the parameter for a keyword or position, and the signature that lists it.

        That is a base's for an inherited field. Fields are found by keyword only.
        """
        if isinstance(argument, int):
            listed = self.parameters if self.definition.kind == "function" else ()
            by_place = [p for p in listed if p.kind in ("ordinary", "positional_only")]
            return (self, by_place[argument]) if 0 <= argument < len(by_place) else None
        for holder in (self, *self._inherited):
            for parameter in holder.parameters:
                if parameter.name == argument and parameter.kind in ("ordinary", "keyword_only"):
                    return holder, parameter
        return None


@dataclass(frozen=True)
class Callee:
    """One thing that a call may call. With no `name`, nothing is known of it.

    Attributes:
        name: In full, as `threading.Event.wait`, also if it belongs to another project.
        signatures: As this call sees them: `Base.run(self)` passes the receiver itself.
    """

    name: str = ""
    symbol: Symbol | None = None
    signatures: tuple[Signature, ...] = ()


def signatures(project: Project, file: File, definition: Definition) -> list[Signature]:
    """Give a function's signature, or those of the constructor that a class has or inherits.

    These are the overloads of `__new__` and then of `__init__`. There is none if it is unknown.
    """
    resolver = project.shared(Resolver)
    if definition.kind != "class":
        return _written(resolver, file, definition)
    lineage = _lineage(resolver, resolver.symbol(file, definition))
    classes = [
        (s.file, s.definition) for b in lineage if (s := b.symbol) and s.file and s.definition
    ]
    is_altered = any(
        not keeps_signature(resolver, home, owner)
        or any(base.startswith("metaclass") and "ABCMeta" not in base for base in owner.bases)
        for home, owner in classes
    )
    opening: frozenset[_Opening] = frozenset({"class"} if is_altered else ())
    for base in lineage:
        home, owner = (base.symbol.file, base.symbol.definition) if base.symbol else (None, None)
        if home and owner and owner.kind == "class":
            members = home.members(owner)
            if methods := members.get("__new__", []) + members.get("__init__", []):
                found = (each for method in methods for each in _written(resolver, home, method))
                return [replace(each, open_through=each.open_through | opening) for each in found]
            if not any(map(GENERATES_INIT.search, owner.decorators)):
                continue
        elif not base.external.endswith(_FIELD_BASES):
            break
        if any(not (each.symbol or each.external.endswith(_FIELD_BASES)) for each in lineage):
            opening |= {"bases"}
        own, *above = fields = [_fields(*each) for each in classes]
        opening = opening.union(*(each.open_through for each in fields))
        return [replace(own, open_through=opening, _inherited=tuple(above))]
    return []


def callees(project: Project, file: File, expression: str, at: Span) -> list[Callee]:
    """Give all that an expression, such as `self.stop.wait`, may be at a place in a file."""
    from docfix.analysis.python.evaluator import Evaluator  # It loads the parser.

    evaluator, known = project.shared(Evaluator), project.shared(_known_callees)
    values = evaluator.of(expression, evaluator.code(file).scope_at(at))
    if values not in known:
        known[values] = sorted(
            (callee_of(project, value) for value in values),
            key=lambda c: (c.name, [s.definition.index for s in c.signatures]),
        )
    return known[values].copy()


def _known_callees(_: Project) -> dict[Values, list[Callee]]:
    return {}


def callee_of(project: Project, value: Value) -> Callee:
    symbol, is_bound = value.symbol, value.is_bound
    if symbol and value.kind == "instance":
        symbol, is_bound = project.shared(Resolver).member(symbol, "__call__").symbol, True
    if value.is_partial:  # Its arguments are no longer in the places that the signature shows.
        return Callee(symbol=symbol)
    if not (symbol and symbol.file and (own := symbol.definition)):
        return Callee(value.external or value.origin)
    found = signatures(project, symbol.file, own)
    if own.parameters and not is_bound and "classmethod" not in own.decorators:
        found = [replace(each, parameters=own.parameters) for each in found]
    return Callee(symbol.full_name, symbol, tuple(found))


def _written(resolver: Resolver, file: File, function: Definition) -> list[Signature]:
    parameters, owner = function.parameters, file.parent(function)
    if parameters is None:
        return []
    is_method = owner and owner.kind == "class" and "staticmethod" not in function.decorators
    if is_method and parameters and parameters[0].kind in ("ordinary", "positional_only"):
        parameters = parameters[1:]
    opening: set[_Opening] = {"keywords" for each in parameters if each.kind == "var_keyword"}
    if not keeps_signature(resolver, file, function):
        opening.add("decorators")
    return [Signature(file, function, parameters, frozenset(opening))]


def _fields(file: File, owner: Definition) -> Signature:
    fields = [
        Parameter(name, each.name_span, type=each.type, default=value or None)
        for name, (each, *_) in file.members(owner).items()
        if each.kind == "variable" and "ClassVar" not in each.type
        if _FIELD_CALL.match(value := file.read(each.body) if each.body else "") or each.type
    ]
    public = tuple(field for field in fields if not field.name.startswith("_"))
    is_respelt = len(public) < len(fields) or any("alias" in (f.default or "") for f in fields)
    return Signature(file, owner, public, frozenset({"class"} if is_respelt else ()))


def _lineage(resolver: Resolver, owner: Symbol) -> list[Resolution]:
    """Order a class and its bases as Python does: depth first, a shared base in its last place."""
    walked: list[Resolution] = []
    pending = resolver.bases(owner)[::-1]
    while pending and len(walked) < _MAX_BASES:
        walked.append(base := pending.pop())
        pending += resolver.bases(base.symbol)[::-1] if base.symbol else ()
    # Two bases that cannot be named need not be the same one.
    kept = [b for n, b in enumerate(walked) if not (b.symbol and b in walked[n + 1 :])]
    return [Resolution("found", owner), *(b for b in kept if b.external not in PLAIN_BASES)]
