"""The signature that a Python docstring answers to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Definition, Evidence, File, Project, Resolver, Symbol
from docfix.api.code import Signature as Taken
from docfix.api.code import callees, signatures
from docfix.api.words import Likeness, likeness, slips
from docfix_codemods.param_name.occurrences import is_quoted, occurrences
from docfix_codemods.param_name.signature import Signature, parameter_names

# What is documented on a property or a fixture is the call of the value that it gives.
_HIDES_SIGNATURE = re.compile(r"(?:[\w.]*\.)?(?:(?:cached_)?property|fixture)\s*(?:\(|\Z)")
_AS_A_KEYWORD = (re.compile(r"[(,\n]\s*+\Z"), re.compile("="))
_ALIAS = re.compile(r"""alias\s*+=\s*+["'](\w++)""")
_LOOK_UP = re.compile(r"""\b(\w++)(?:\[|\.get\(|\.pop\()["']\Z""")
_QUOTE = re.compile("[\"']")
_ON_SELF = re.compile(r"self\.\Z")
_CALLED = re.compile(r"((?:super\([\w., ]*\)\.)?[^\W\d][\w.]*+)\(")


def python_signature(
    project: Project, file: File, definition: Definition, documented: set[str]
) -> Signature | None:
    """Give None if the signature cannot be known."""
    found = signatures(project, file, definition)
    if not found:
        return None
    if definition.kind == "class":
        return _class_signature(project, file, definition, found, documented)
    return _function_signature(project, found[0], documented)


def _function_signature(project: Project, taken: Taken, documented: set[str]) -> Signature | None:
    file, function = taken.file, taken.definition
    written, parent = function.parameters or (), file.parent(function)
    receiver = written[0].name if written and written[0].kind != "var_positional" else ""
    # Docs leave out `self` even outside a class, and may list a `_self`.
    parameters = {"self": written[1:], "_self": written}.get(receiver, taken.parameters)
    is_certain = "decorators" not in taken.open_through
    hides = any(map(_HIDES_SIGNATURE.match, function.decorators))
    if hides or not (is_certain or _mostly_fit(documented, function)):
        return None

    # A factory's docs often describe the function that it returns.
    inner = [each for named in file.members(function).values() for each in named]
    others = parameter_names(*file.members(parent)[function.name], *inner)
    others |= _stub_names(project, file, function) | ({"self", "cls"} - {receiver[1:]})
    others.update(_ALIAS.findall(" ".join(f"{each.type} {each.default}" for each in written)))
    if any(each.endswith(".setter") for each in function.decorators):
        others.add(function.name)  # Callers see only the property's name.
    kinds = {parameter.kind for parameter in parameters}
    code = _code(file, function)

    def accepts(name: str) -> bool:
        if name in others or _decorators_know(project, file, function, name):
            return True
        if "var_keyword" in kinds and is_quoted(code, name):
            return True
        return "var_keyword" in kinds and any(
            name in parameter_names(callee) for callee in _callees(project, file, function, code)
        )

    is_open = bool(kinds & {"var_positional", "var_keyword"})
    signature = Signature(file, function, parameters, accepts, is_open, is_certain)
    signature.doubts = lambda name: _key(file, function, name)
    return signature


def _decorators_know(project: Project, file: File, function: Definition, name: str) -> bool:
    """Tell whether a decorator may add a keyword of this name, or accept it as an alias."""
    sources, resolver = list(function.decorators), project.shared(Resolver)
    for written in function.decorators:
        own = resolver.resolve(
            file, written.partition("(")[0].strip(), file.parent(function)
        ).symbol
        if own and own.file and own.definition and own.definition.kind == "function":
            inner = own.file.members(own.definition).values()
            if name in parameter_names(*(each for named in inner for each in named)):
                return True
            sources += [own.file.read(each.span) for named in inner for each in named]
    return any(
        is_quoted(code, name)
        or is_quoted(code, f"--{name}")
        or any(occurrences(code, name, *_AS_A_KEYWORD))
        for code in sources
    )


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
    resolver = project.shared(Resolver)
    owner = resolver.symbol(file, file.parent(function))
    for called in dict.fromkeys(_CALLED.findall(code) if "**" in code else ()):
        for callee in callees(project, file, called, function.body or function.span):
            if callee.symbol and (found := callee.symbol.definition):
                yield found
                # Each method may hand on to the one that it overrides.
                is_class = found.kind == "class"
                for ancestor in resolver.ancestors(callee.symbol if is_class else owner):
                    yield from _methods(ancestor, "__init__" if is_class else found.name)


def _methods(owner: Symbol, *names: str) -> list[Definition]:
    members = owner.file.members(owner.definition) if owner.file and owner.definition else {}
    return [method for name in names for method in members.get(name, ())]


def _class_signature(
    project: Project, file: File, owner: Definition, found: list[Taken], documented: set[str]
) -> Signature | None:
    resolver = project.shared(Resolver)
    lineage = list(resolver.ancestors(resolver.symbol(file, owner)))
    best = max(reversed(found), key=lambda each: len(documented & parameter_names(each.definition)))
    if best.definition.kind == "class":
        signature = _fields(best, lineage)
    elif written := _function_signature(project, best, documented):
        signature = written
        if best.file is not file or best.definition.parent != owner.index:
            signature.renamable = signature.is_certain = False
    else:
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


def _fields(taken: Taken, lineage: list[Symbol]) -> Signature:
    """The docs of a generated constructor may name any member, and a field by its alias."""
    others: set[str] = set()
    makes_aliases = False
    for symbol in lineage:
        if symbol.file and symbol.definition:
            members = symbol.file.members(symbol.definition)
            others.update(members, (name.lstrip("_") for name in members))
            code = symbol.file.read(symbol.definition.span)
            others.update(_ALIAS.findall(code))
            makes_aliases = makes_aliases or "alias_generator" in code

    def accepts(name: str) -> bool:
        return name in others or (makes_aliases and any(slips(name, each) == 0 for each in others))

    file, owner, is_open = taken.file, taken.definition, "bases" in taken.open_through
    return Signature(file, owner, taken.parameters, accepts, is_open, renamable=False)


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
