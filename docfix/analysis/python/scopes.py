"""Which nodes open Python's scopes, and which names are bound without an assignment."""

from __future__ import annotations

from tree_sitter import Node

PARAMETERS = frozenset({"typed_parameter", "default_parameter", "typed_default_parameter"})
COMPREHENSIONS = frozenset(
    {"list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"}
)


def scopes_around(node: Node) -> list[Node]:
    """Give the nodes that open the scopes around a node, from the nearest to the module."""
    scopes, in_default, in_first_iterable = [], False, False
    leaves_comprehensions = is_field(node, "name") and _above(node) == "named_expression"
    while (parent := node.parent) is not None:
        shape = parent.type
        if shape in PARAMETERS and node != parent.named_child(0):
            in_default = True
        elif shape in ("function_definition", "class_definition", "lambda"):
            if is_field(node, "body") or (is_field(node, "parameters") and not in_default):
                scopes.append(parent)
            generic = parent.child_by_field_name("type_parameters")
            if generic and not is_field(node, "name"):
                scopes.append(generic)
            in_default = leaves_comprehensions = False
        elif shape == "for_in_clause" and not is_field(node, "left") and parent.parent:
            clauses = (each for each in parent.parent.children if each.type == shape)
            in_first_iterable = next(clauses) == parent
        elif shape in COMPREHENSIONS:
            if not (in_first_iterable or leaves_comprehensions):
                scopes.append(parent)
            in_first_iterable = False
        node = parent
    return [*scopes, node]


def is_in_class_body(node: Node) -> bool:
    return scopes_around(node)[0].type == "class_definition"


def is_field(node: Node, field: str) -> bool:
    return (parent := node.parent) is not None and parent.child_by_field_name(field) == node


def is_capture(node: Node) -> bool:
    """Tell whether a name is bound by the pattern of a `case`."""
    parent = node.parent or node
    if parent.type == "dotted_name":
        holders = ("case_pattern", "keyword_pattern", "union_pattern")
        return parent.named_child_count == 1 and _above(parent) in holders
    is_alias = parent.type == "as_pattern" and _above(parent) == "case_pattern"
    return is_alias or parent.type == "splat_pattern"


def is_type_parameter(node: Node) -> bool:
    wrappers = ("type", "constrained_type", "splat_type")
    while node.parent and node.parent.type in wrappers and node.parent.named_child(0) == node:
        node = node.parent
    return node.parent is not None and is_field(node.parent, "type_parameters")


def _above(node: Node) -> str:
    return node.parent.type if node.parent else ""
