"""The code that holds the objects of some classes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from docfix.analysis.python.family import descendants
from docfix.analysis.python.module_code import Scope
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.scopes import is_in_class_body
from docfix.core.model import Language
from docfix.languages.syntax import captures
from docfix.project.project import Project
from docfix.rewrite.by_name.fields import has_generated_constructor
from docfix.rewrite.python.contents import declared
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.scripts import code_naming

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
