"""Uses and bindings in a module, through tree-sitter, which is fast enough for a whole project."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from tree_sitter import Node

from docfix.analysis.python.scopes import (
    PARAMETERS,
    is_capture,
    is_field,
    is_type_parameter,
    scopes_around,
)
from docfix.analysis.python.uses import Binding, Call, Use
from docfix.core.facts import Definition, Import
from docfix.core.model import Language, Span
from docfix.core.text import whole_words
from docfix.languages.python.newest import best_tree
from docfix.languages.syntax import captures, span_of
from docfix.project.file import File

__all__ = ["ModuleCode", "Scope", "scopes_around"]

_PATTERNS = frozenset(
    {"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "tuple"}
    | {"dictionary_splat_pattern", "list"}
)
# Most names stand in these. Each step up the tree is a search from its root, so they take no more.
_BIND_NOTHING = frozenset({"attribute", "call", "argument_list", "keyword_argument"})
_UNKNOWN = Binding("unknown")


class ModuleCode:
    """One Python file. What a name is bound to is worked out once for each name."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.text = file.text
        self._bindings: dict[str, dict[int, list[Binding]]] = {}
        self._uses: dict[str | None, list[Use]] = {}

    @cached_property
    def tree(self) -> Node:
        return best_tree(self.text, self.file.tree)

    @cached_property
    def imports(self) -> Sequence[Import]:
        return self.file.outline.imports

    @cached_property
    def _definitions(self) -> dict[int, Definition]:
        return {found.name_span.start: found for found in self.file.outline.definitions}

    def source(self, node: Node | None) -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def node_at(self, span: Span) -> Node:
        return self.tree.descendant_for_byte_range(span.start, span.end) or self.tree

    def scope_at(self, span: Span) -> Scope:
        return self.scope_of(self.node_at(span))

    def scope_of(self, node: Node) -> Scope:
        return Scope(self, node)

    def identifiers(self, name: str | None, within: Span | None = None) -> Iterator[Node]:
        if name is None:
            return iter(captures(Language.PYTHON, "(identifier) @it", self.tree).get("it", ()))
        nodes = map(self.node_at, whole_words(self.text, name, within))
        return (node for node in nodes if node.type == "identifier")

    def uses(self, name: str | None = None) -> list[Use]:
        """Give the uses of one name, or of all."""
        if name not in self._uses:
            self._uses[name] = list(filter(None, map(self._use, self.identifiers(name))))
        return self._uses[name]

    def _use(self, node: Node) -> Use | None:
        name, parent = self.source(node), node.parent or node
        span, scope = span_of(node), self.scope_of(node)
        if parent.type == "keyword_argument" and is_field(node, "name"):
            call = parent.parent.parent if parent.parent else None
            made = self.call(call) or (None if name == "metaclass" else self._hook(call))
            return Use("keyword", name, span, scope, call=made)
        if parent.type == "keyword_pattern" and parent.named_child(0) == node:
            pattern = parent.parent.parent if parent.parent else None
            owner = self.source(pattern.named_child(0) if pattern else None)
            return Use("attribute", name, span, scope, f"{owner}()")
        if parent.type == "attribute" and is_field(node, "attribute"):
            owner = self.source(parent.child_by_field_name("object"))
            return Use("attribute", name, span, scope, owner, self._call_of(parent))
        if parent.type == "dotted_name" and parent.parent and "import" in parent.parent.type:
            item = next((i for i in self.imports if i.name and i.span == span), None)
            if item is None:
                return None
            return Use("import", name, span, scope, _origin(item), alias=item.bound)
        if parent.type == "dotted_name" and node.prev_sibling:  # In a `case`.
            owner = self.text[parent.start_byte : node.prev_sibling.start_byte]
            return Use("attribute", name, span, scope, owner)
        return Use("name", name, span, scope, call=self._call_of(node))

    def _hook(self, node: Node | None) -> Call | None:
        """Give the call that gets the keywords of a class statement."""
        listed = node.child_by_field_name("superclasses") if node else None
        written = Call("", tuple(map(self.source, listed.named_children if listed else ())))
        bases, given = written.values[: written.positional_count], written.arguments
        hooks = [f"{base.partition('[')[0]}.__init_subclass__" for base in bases]
        hooks += [each.partition("=")[2] for each in given if each.startswith("metaclass")]
        return Call(" or ".join(hooks), given[len(bases) :]) if hooks else None

    def is_stored(self, use: Use) -> bool:
        """Tell whether an attribute is the target of an assignment, a loop or a `with`."""
        node = self.node_at(use.span).parent or self.tree
        while node.parent and node.parent.type in _PATTERNS:
            node = node.parent
        shape = node.parent.type if node.parent else ""
        is_target = shape in ("assignment", "for_statement") and is_field(node, "left")
        return use.kind == "attribute" and (is_target or shape == "as_pattern_target")

    def is_value(self, use: Use) -> bool:
        """Tell whether a use hands the thing on, as a definition, base or annotation does not."""
        node = self.node_at(use.span)
        node = node.parent if use.kind == "attribute" and node.parent else node
        parent = node.parent or node
        if parent.type == "argument_list" and parent.parent:
            call = self.call(parent.parent)
            return call is not None and call.callee not in ("isinstance", "issubclass", "super")
        if parent.type == "attribute":
            return self.source(parent.named_children[-1]) in ("__call__", "__func__", "__wrapped__")
        if parent.type == "assignment":
            return not is_field(node, "left")
        return parent.type not in ("function_definition", "class_definition", "type")

    def call(self, node: Node | None) -> Call | None:
        if node is None or node.type != "call":
            return None
        listed = node.child_by_field_name("arguments")
        arguments = [part for part in listed.named_children if not part.is_extra] if listed else []
        callee = self.source(node.child_by_field_name("function"))
        return Call(callee, tuple(map(self.source, arguments)))

    def _call_of(self, node: Node) -> Call | None:
        return self.call(node.parent) if is_field(node, "function") else None

    def definition_of(self, node: Node) -> Definition | None:
        name = node.child_by_field_name("name")
        return self._definitions.get(name.start_byte) if name else None

    def bindings(self, name: str) -> dict[int, list[Binding]]:
        """Give a name's bindings by the id of the node of their scope."""
        if name not in self._bindings:
            found: dict[int, list[Binding]] = {}
            places = self.places(name)
            shared = {
                scopes_around(node)[0].id: parent.type
                for node, _ in places
                if (parent := node.parent)
                and parent.type in ("global_statement", "nonlocal_statement")
            }
            for node, binding in places:
                if binding:
                    scopes = scopes_around(node)
                    step = {"global_statement": -1, "nonlocal_statement": 1}
                    index = min(step.get(shared.get(scopes[0].id, ""), 0), len(scopes) - 1)
                    found.setdefault(scopes[index].id, []).append(binding)
            self._bindings[name] = found
        return self._bindings[name]

    def declarations(self, name: str) -> list[Binding] | None:
        """Give a name's bindings at the top level, unless one needs an expression evaluated."""
        bindings = self.bindings(name).get(self.tree.id, [])
        return None if any(each.scope for each in bindings) else bindings

    def places(self, name: str) -> list[tuple[Node, Binding | None]]:
        """Give each node that spells or imports a name, with what it binds there, if anything."""
        imported = ((self.node_at(i.span), _imported(i)) for i in self.imports if i.bound == name)
        return [*((node, self._binding(node)) for node in self.identifiers(name)), *imported]

    def _binding(self, node: Node) -> Binding | None:
        whole, parent = node, node.parent or node
        while parent.type in _PATTERNS and (above := parent.parent):
            whole, parent = parent, above
        shape = parent.type
        if shape in _BIND_NOTHING:
            return None
        if shape in ("function_definition", "class_definition") and is_field(whole, "name"):
            definition = self.definition_of(parent)
            is_known = definition or self.scope_of(node).is_example
            return Binding("definition", definition=definition) if is_known else _UNKNOWN
        if shape in ("parameters", "lambda_parameters"):
            return self._parameter(whole) if whole == node else _UNKNOWN
        if shape in PARAMETERS and whole == parent.named_child(0):
            return self._parameter(parent) if whole == node else _UNKNOWN
        if shape == "as_pattern_target":
            item = parent.parent and parent.parent.parent
            if whole != node or item is None or item.type not in ("with_item", "except_clause"):
                return _UNKNOWN
            source = item.named_children[0].named_children[0]
            if item.type == "with_item":
                return Binding("entered", self.source(source), self.scope_of(source))
            return Binding("caught", self.source(source), self.scope_of(source))
        if shape in ("assignment", "named_expression") and whole == parent.named_child(0):
            return self.assigned(parent) if whole == node else _UNKNOWN
        if shape in ("for_statement", "for_in_clause") and is_field(whole, "left"):
            looped = parent.child_by_field_name("right")
            if looped is None or whole != node:
                return _UNKNOWN
            return Binding("element", self.source(looped), self.scope_of(looped))
        is_updated = shape == "augmented_assignment" and is_field(whole, "left")
        return _UNKNOWN if is_updated or is_capture(node) or is_type_parameter(node) else None

    def assigned(self, assignment: Node) -> Binding:
        scope = self.scope_of(assignment)
        value = assignment
        while value.type in ("assignment", "named_expression"):
            if annotation := value.child_by_field_name("type"):
                return Binding("annotation", self.source(annotation), scope)
            value = value.named_children[-1]
        return Binding("value", self.source(value), scope)

    def _parameter(self, node: Node) -> Binding:
        listed = node.parent or node
        function = self.definition_of(listed.parent) if listed.parent else None
        owner = self.file.parent(function) if function else None
        is_first = next(part for part in listed.named_children if not part.is_extra) == node
        if function and owner and owner.kind == "class" and is_first:
            on_class = "classmethod" in function.decorators or function.name == "__new__"
            if "staticmethod" not in function.decorators:
                return Binding("cls" if on_class else "self", definition=owner)
        if annotation := node.child_by_field_name("type"):
            return Binding("annotation", self.source(annotation), self.scope_of(annotation))
        return _UNKNOWN


@dataclass(frozen=True)
class Scope:
    """The names that are visible at one node."""

    code: ModuleCode
    node: Node
    is_example: ClassVar[bool] = False

    @property
    def file(self) -> File:
        return self.code.file

    def bindings(self, name: str) -> list[Binding]:
        """Give every binding that a name may have here."""
        by_scope = self.code.bindings(name)
        for depth, scope in enumerate(scopes_around(self.node) if by_scope else ()):
            if scope.id in by_scope and (
                scope.type != "class_definition" or self._sees(name, depth)
            ):
                return by_scope[scope.id]
        return []

    def _sees(self, name: str, depth: int) -> bool:
        """Only a class's own statements see its names, and only once they are bound."""
        owner = self.enclosing_class()
        members = self.file.members(owner).get(name) if owner and depth == 0 else None
        if not members:
            return depth == 0
        first = members[0]
        return first.span.end <= self.node.start_byte or first.name_span == span_of(self.node)

    def enclosing_class(self) -> Definition | None:
        classes = (node for node in scopes_around(self.node) if node.type == "class_definition")
        return next(map(self.code.definition_of, classes), None)

    def only_base(self) -> tuple[str, Scope] | None:
        """Give the base of the enclosing class, if it has just one, and where to read it."""
        classes = (node for node in scopes_around(self.node) if node.type == "class_definition")
        listed = next((node.child_by_field_name("superclasses") for node in classes), None)
        if listed is None or listed.named_child_count != 1:
            return None
        base = listed.named_children[0]
        return self.code.source(base), self.code.scope_of(base)


def _origin(item: Import) -> str:
    return "." * item.level + item.module


def _imported(item: Import) -> Binding:
    if item.name is None and not item.aliased:
        return Binding("import", item.bound)
    return Binding("import", _origin(item), name=item.name or "")
