"""Where an object takes the place of one of another class, which has a member of the same name."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from docfix.analysis.python.family import kin, namesakes
from docfix.analysis.python.module_code import Scope
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.scopes import scopes_around
from docfix.analysis.python.signatures import callee_of
from docfix.analysis.python.uses import Call
from docfix.core.model import Span
from docfix.languages.syntax import span_of
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.by_name.holders import nodes_near
from docfix.rewrite.python.contents import contents, declared
from docfix.rewrite.python.inference import Inference

_ASSIGNMENTS = "(assignment left: [(identifier) (attribute)] right: (_)) @it"
_HANDED = """
(call arguments: (argument_list (_) @it))
(assignment right: (_) @it)
(typed_default_parameter value: (_) @it)
(return_statement (_) @it)
"""
_PATCHES = re.compile(r"\b(?:patch|patch\.object|setattr)\Z")
_KEEPS = "this puts a class that keeps the old name in the place of the renamed one"
_LOSES = "this puts the renamed class in the place of one that keeps the old name"


def swaps(
    project: Project, member: str, ours: Collection[Symbol]
) -> Iterator[tuple[File, Span, str]]:
    """Yield each place with its cause. `ours` are the kin of the classes that get the new name."""
    resolver = project.shared(Inference).resolver
    owners = (resolver.symbol(file, file.parent(each)) for file, each in namesakes(project, member))
    classes = [each for each in owners if each.definition and each.definition.kind == "class"]
    theirs = kin(project, [each for each in classes if each not in ours]) if ours else []
    rivals = [each for each in theirs if each not in ours]
    if not rivals:
        return
    own = [each for each in ours if each not in theirs]
    for place in (*_stored(project, rivals, ours), *_handed(project, rivals, own)):
        yield *place, _KEEPS
    for place in _handed(project, own, rivals):
        yield *place, _LOSES


def _stored(
    project: Project, rivals: Collection[Symbol], ours: Collection[Symbol]
) -> Iterator[tuple[File, Span]]:
    """Yield where an attribute that holds one of our classes gets a rival.

    The class of an attribute is read where it is defined, which misses subclasses and outsiders.
    """
    held = [(name, owner) for name, owner, _ in _stores(project, ours)]
    for name, owner, place in _stores(project, rivals) if held else ():
        holders = [holder for attribute, holder in held if attribute == name]
        if holders and (owner is None or not {None, *kin(project, [owner])}.isdisjoint(holders)):
            yield place


def _stores(
    project: Project, classes: Collection[Symbol]
) -> Iterator[tuple[str, Symbol | None, tuple[File, Span]]]:
    """Yield the attributes that get one of some classes, each with its own class if evident."""
    values = project.shared(Inference)
    for scope, node in nodes_near(project, classes, _ASSIGNMENTS):
        target, given = (scope.code.source(node.child_by_field_name(f)) for f in ("left", "right"))
        receiver, _, name = target.rpartition(".")
        if not receiver and scopes_around(node)[0].type not in ("class_definition", "module"):
            continue
        if any(value.symbol in classes for value in values.of(given, scope)):
            around = values.resolver.symbol(scope.file, scope.enclosing_class())
            owners = {v.symbol for v in values.of(receiver, scope)} if receiver else {around}
            yield name, owners.pop() if len(owners) == 1 else None, (scope.file, span_of(node))


def _handed(
    project: Project, given: Collection[Symbol], wanted: Collection[Symbol]
) -> Iterator[tuple[File, Span]]:
    """Yield where one of some classes is put where only one of some others is expected."""
    values = project.shared(Inference)
    for scope, node in nodes_near(project, given, _HANDED):
        expected = set(_expected(values, node, scope))
        is_unexpected = expected.isdisjoint(given) and not expected.isdisjoint(wanted)
        if is_unexpected and not contents(values, node, scope).isdisjoint(given):
            yield scope.file, span_of(node)


def _expected(values: Inference, node: Node, scope: Scope) -> Iterator[Symbol | None]:
    """Yield the classes that other code takes the value in some place to have."""
    code, holder = scope.code, node.parent or node
    if call := code.call(holder.parent if holder.type == "argument_list" else None):
        yield from _patched(values, call, scope) if _PATCHES.search(call.callee) else ()
        listed = [each for each in holder.named_children if not each.is_extra]
        keyword = node.child_by_field_name("name") if node.type == "keyword_argument" else None
        if node in listed:
            yield from _taken(values, call, code.source(keyword) or listed.index(node), scope)
    elif holder.type == "return_statement":
        function = scopes_around(node)[0]
        annotation = code.source(function.child_by_field_name("return_type"))
        yield from _inherited(values, function, scope) or declared(values, annotation, scope)
    elif written := holder.child_by_field_name("type"):
        yield from declared(values, code.source(written), scope)
    else:
        yield from (value.symbol for value in values.of(code.source(holder.named_child(0)), scope))


def _inherited(values: Inference, function: Node, scope: Scope) -> set[Symbol]:
    """Give what the methods that a function overrides return, since their callers rely on that."""
    resolver, own = values.resolver, scope.code.definition_of(function)
    owner = scope.file.parent(own) if own else None
    if not (own and owner and owner.kind == "class"):
        return set()
    bases = (base.symbol for base in resolver.bases(resolver.symbol(scope.file, owner)))
    methods = (resolver.member(base, own.name).symbol for base in bases if base)
    return {v.symbol for each in methods if each for v in values.returned_by(each) if v.symbol}


def _patched(values: Inference, call: Call, scope: Scope) -> Iterator[Symbol | None]:
    """Yield what a patch replaces, and what that returns."""
    first, second, *_ = *call.arguments, "", ""
    if first.startswith(("'", '"')):
        targets = {values.dotted(scope.file, first.strip("'\""))}
    else:
        targets = {
            v for o in values.of(first, scope) for v in values.member(o, second.strip("'\""))
        }
    for symbol in (target.symbol for target in targets):
        yield symbol
        if symbol and symbol.file and symbol.definition and symbol.definition.kind == "function":
            yield from (value.symbol for value in values.returned_by(symbol))


def _taken(values: Inference, call: Call, argument: int | str, scope: Scope) -> Iterator[Symbol]:
    """Yield the classes in the annotation of the parameter that gets an argument."""
    for callee in values.of(call.callee, scope):
        for signature in callee_of(values.project, callee).signatures:
            takers = [taker] if (taker := signature.taking(argument)) else []
            if signature.definition.kind == "class" and isinstance(argument, int):
                takers = [(signature, p) for p in signature.parameters[argument : argument + 1]]
            for home, parameter in takers:
                at = values.code(home.file).scope_at(home.definition.name_span)
                yield from declared(values, parameter.type, at)
