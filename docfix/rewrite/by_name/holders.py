"""The code that holds the objects of some classes, and may be given those of another."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from tree_sitter import Node

from docfix.analysis.python.family import descendants, kin, namesakes
from docfix.analysis.python.module_code import Scope
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.scopes import is_in_class_body, scopes_around
from docfix.core.model import Language, Span
from docfix.languages.syntax import captures, span_of
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.by_name.fields import has_generated_constructor
from docfix.rewrite.python.contents import declared
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.scripts import code_naming

_ASSIGNMENTS = "(assignment left: [(identifier) (attribute)] right: (_)) @it"
_ANNOTATIONS = "(assignment type: (_) @it)"


def nodes_near(
    project: Project, classes: Iterable[Symbol], query: str
) -> Iterator[tuple[Scope, Node]]:
    """Yield what a query captures as `it` in the files that name some classes."""
    names = [each.definition.name for each in classes if each.definition]
    for file in dict.fromkeys(f for name in names for f in code_naming(project, name)):
        code = project.shared(Inference).code(file)
        for node in captures(Language.PYTHON, query, code.tree).get("it", ()):
            yield code.scope_of(node), node


def records_around(project: Project, classes: Iterable[Symbol]) -> list[Symbol]:
    """Give the dataclasses and the like whose fields hold one of some classes, at any depth."""
    values = project.shared(Inference)
    held, found = list(classes), []
    for inner in held:
        for base in values.resolver.ancestors(inner):
            for scope, node in nodes_near(project, [base], _ANNOTATIONS):
                owner = scope.enclosing_class() if is_in_class_body(node) else None
                if owner and base in declared(values, scope.code.source(node), scope):
                    heirs = descendants(project, [values.resolver.symbol(scope.file, owner)])
                    new = [
                        h for h in heirs if h not in found and has_generated_constructor(values, h)
                    ]
                    found += new
                    held += new
    return found


def swapped_in(
    project: Project, member: str, ours: Collection[Symbol]
) -> Iterator[tuple[File, Span]]:
    """Yield where an attribute that holds one of our classes gets another with the same member.

    The class of an attribute is read where it is defined, which misses subclasses and outsiders.
    """
    resolver = project.shared(Inference).resolver
    owners = (resolver.symbol(file, file.parent(each)) for file, each in namesakes(project, member))
    classes = [each for each in owners if each.definition and each.definition.kind == "class"]
    rivals = [each for each in kin(project, classes) if each not in ours] if ours else []
    held = [(name, owner) for name, owner, _ in _stores(project, ours)] if rivals else []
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
