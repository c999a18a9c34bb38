"""The signature that a Python docstring answers to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Definition, Evidence, File, Parameter, Project, Resolver, Symbol
from docfix_codemods.param_name.decorators import read_decorators
from docfix_codemods.param_name.likeness import Likeness, likeness
from docfix_codemods.param_name.occurrences import is_quoted, occurrences
from docfix_codemods.param_name.signature import Signature, parameter_names

_GENERATES_INIT = re.compile(r"\b(?:dataclass|define|frozen|mutable|attrs?\.s|attrs)\b(?!\.)")
_FIELD_BASES = ("NamedTuple", "TypedDict", "BaseModel", "BaseSettings", "Struct")
_PLAIN_BASES = ("builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol")
_ALIAS = re.compile(r"""alias\s*+=\s*+["'](\w++)""")
_LOOK_UP = re.compile(r"""\b(\w++)(?:\[|\.get\(|\.pop\()["']\Z""")
_QUOTE = re.compile("[\"']")
_ON_SELF = re.compile(r"self\.\Z")
_CALLED = re.compile(r"([^\W\d][\w.]*+)\(")


def python_signature(
    project: Project, file: File, definition: Definition, documented: set[str]
) -> Signature | None:
    """Give None if the signature cannot be known."""
    if definition.kind == "class":
        return _class_signature(project, file, definition, documented)
    return _function_signature(project, file, definition, documented)


def _function_signature(
    project: Project, file: File, function: Definition, documented: set[str]
) -> Signature | None:
    if function.parameters is None:
        return None
    parent = file.parent(function)
    parameters = function.parameters
    is_bound = parent and parent.kind == "class" and "staticmethod" not in function.decorators
    receiver = parameters[0].name if parameters and parameters[0].kind != "var_positional" else ""
    if receiver and (receiver == "self" or (is_bound and receiver != "_self")):
        parameters = parameters[1:]
    decorators = read_decorators(project, file, function)
    if decorators.hides or not (decorators.transparent or _mostly_fit(documented, function)):
        return None

    # A factory's docs often describe the function that it returns.
    inner = [each for named in file.members(function).values() for each in named]
    others = parameter_names(*file.members(parent)[function.name], *inner)
    others |= _stub_names(project, file, function) | ({"self", "cls"} - {receiver[1:]})
    kinds = {parameter.kind for parameter in parameters}
    code = _code(file, function)

    def accepts(name: str) -> bool:
        if name in others or decorators.knows(name):
            return True
        if "var_keyword" in kinds and is_quoted(code, name):
            return True
        return "var_keyword" in kinds and any(
            name in parameter_names(callee) for callee in _callees(project, file, function, code)
        )

    is_open = bool(kinds & {"var_positional", "var_keyword"})
    signature = Signature(file, function, parameters, accepts, is_open, decorators.transparent)
    signature.doubts = lambda name: _key(file, function, name)
    return signature


def _key(file: File, function: Definition, name: str) -> Evidence | None:
    """Docs often list the keys of a dictionary parameter as if they were parameters."""
    for span in occurrences(file.text, name, _LOOK_UP, _QUOTE, function.span):
        holder = _LOOK_UP.search(file.text, max(span.start - 60, 0), span.start)
        if holder and holder[1] in parameter_names(function):
            return Evidence(file.path, span, f"`{name}` is a key")
    return None


def _mostly_fit(documented: set[str], function: Definition) -> bool:
    """Where just half of the names fit, one that nearly does decides."""
    real = parameter_names(function)
    nearest = [
        max((likeness(name, other) for other in real - documented), default=Likeness.NONE)
        for name in documented - real
    ]
    lead = len(documented) - 2 * sum(alike < Likeness.SAME for alike in nearest)
    return lead > 0 or (lead == 0 and any(alike >= Likeness.SHORT for alike in nearest))


def _code(file: File, definition: Definition) -> str:
    start = definition.doc.span.end if definition.doc else definition.name_span.end
    return file.text[start : definition.span.end]


def _stub_names(project: Project, file: File, function: Definition) -> set[str]:
    path = file.path.removesuffix("i") if file.path.endswith(".pyi") else f"{file.path}i"
    twin = project.file(path) if path in project.shared(_all_paths) else None
    definitions = twin.outline.definitions if twin else ()
    return parameter_names(*(d for d in definitions if d.qualified_name == function.qualified_name))


def _all_paths(project: Project) -> frozenset[str]:
    return frozenset(project.paths)


def _callees(project: Project, file: File, function: Definition, code: str) -> Iterator[Definition]:
    """Yield the functions and constructors that a body which unpacks keywords may hand them to."""
    if "**" not in code:
        return
    resolver, parent = project.shared(Resolver), file.parent(function)
    for called in dict.fromkeys(_CALLED.findall(code)):
        if parent and parent.kind == "class" and (called.startswith("self.") or "." not in called):
            for ancestor in resolver.ancestors(resolver.symbol(file, parent)):
                yield from _methods(ancestor, called.rpartition(".")[2])
        symbol = resolver.resolve(file, called, function).symbol
        if symbol and symbol.definition:
            yield symbol.definition
            for ancestor in resolver.ancestors(symbol):
                yield from _methods(ancestor, "__init__")


def _methods(owner: Symbol, *names: str) -> list[Definition]:
    members = owner.file.members(owner.definition) if owner.file and owner.definition else {}
    return [method for name in names for method in members.get(name, ())]


def _class_signature(
    project: Project, file: File, owner: Definition, documented: set[str]
) -> Signature | None:
    resolver = project.shared(Resolver)
    lineage = list(resolver.ancestors(resolver.symbol(file, owner)))
    signature = _constructor(project, lineage, documented)
    if signature is None:
        return None
    takes = signature.accepts
    others = parameter_names(
        *_methods(lineage[0], "__new__", "__init__"),
        *(method for each in lineage for method in _methods(each, "__call__", "forward")),
    )
    signature.accepts = lambda name: name in others or takes(name)
    signature.doubts = lambda name: _attribute(lineage, name)
    if any(base.startswith("metaclass") and "ABCMeta" not in base for base in owner.bases):
        signature.is_certain = False
    return signature


def _constructor(project: Project, lineage: list[Symbol], documented: set[str]) -> Signature | None:
    resolver = project.shared(Resolver)
    for symbol in lineage:
        file, owner = symbol.file, symbol.definition
        if file is None or owner is None or owner.kind != "class":
            return None
        if written := _methods(symbol, "__new__", "__init__"):
            best = max(reversed(written), key=lambda m: len(documented & parameter_names(m)))
            signature = _function_signature(project, file, best, documented)
            if signature and symbol is not lineage[0]:
                signature.renamable = signature.is_certain = False
            return signature
        foreign = [base.external for base in resolver.bases(symbol) if not base.symbol]
        if any(map(_GENERATES_INIT.search, owner.decorators)) or any(
            base.endswith(_FIELD_BASES) for base in foreign
        ):
            return _fields(resolver, lineage)
        if any(base not in _PLAIN_BASES for base in foreign):
            return None
    return None


def _fields(resolver: Resolver, lineage: list[Symbol]) -> Signature | None:
    """A generated constructor takes the fields of a class and its bases."""
    file, owner = lineage[0].file, lineage[0].definition
    if file is None or owner is None:
        return None
    others: set[str] = set()
    for symbol in lineage:
        if symbol.file and symbol.definition:
            members = symbol.file.members(symbol.definition)
            others.update(members, (name.lstrip("_") for name in members))
            others.update(_ALIAS.findall(symbol.file.read(symbol.definition.span)))
    fields = tuple(
        Parameter(
            name,
            each.name_span,
            type=each.type,
            default=file.read(each.body) if each.body else None,
        )
        for name, (each, *_) in file.members(owner).items()
        if each.kind == "variable" and "ClassVar" not in each.type and not name.startswith("_")
        if each.type or (each.body and re.match(r"[\w.]*(?:ib|field)\(", file.read(each.body)))
    )
    is_open = any(
        not (base.symbol or base.external.endswith((*_FIELD_BASES, *_PLAIN_BASES)))
        for symbol in lineage
        for base in resolver.bases(symbol)
    )
    return Signature(file, owner, fields, others.__contains__, is_open, renamable=False)


def _attribute(lineage: list[Symbol], name: str) -> Evidence | None:
    """Class docs often list attributes as if they were parameters."""
    for symbol in lineage:
        file, owner = symbol.file, symbol.definition
        if file and owner:
            spans = [member.name_span for member in file.members(owner).get(name, ())]
            spans += occurrences(file.text, name, _ON_SELF, within=owner.span)
            if spans:
                return Evidence(file.path, spans[0], f"`{name}` is an attribute")
    return None
