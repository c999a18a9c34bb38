"""Names and parameter lists inside C declarators, which read from the inside out."""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from docfix.core.facts import Parameter, ParameterKind
from docfix.core.model import Span
from docfix.languages.cpp.comments import DocComments
from docfix.languages.syntax import span_of

_WRAPPERS = frozenset(
    f"{name}_declarator" for name in ("reference", "parenthesized", "attributed", "variadic")
)


class Declarator(NamedTuple):
    """`parameters` is the list nearest to the name. A pointer between them makes a callback."""

    name: Node | None
    parameters: Node | None
    is_function: bool


def unwrap(node: Node | None) -> Declarator:
    parameters, is_function = None, False
    while (node := _past_member_pointer(node)) is not None and node.type.endswith("_declarator"):
        shape = node.type
        if shape.endswith("function_declarator"):
            parameters, is_function = node.child_by_field_name("parameters"), True
        elif shape in ("pointer_declarator", "pointer_type_declarator", "reference_declarator"):
            is_function = False
        if shape in _WRAPPERS:
            inner = [part for part in node.named_children if "attribute" not in part.type]
            node = inner[-1] if inner else None
        else:
            node = node.child_by_field_name("declarator")
    return Declarator(node, parameters, is_function)


def _past_member_pointer(node: Node | None) -> Node | None:
    """The parser reads `Class::*name` as a qualified name."""
    inner = node
    while inner is not None and inner.type == "qualified_identifier":
        inner = inner.child_by_field_name("name")
    return inner if inner is not None and inner.type == "pointer_type_declarator" else node


def wrapped_parameters(node: Node | None) -> Node | None:
    """Find the parameter list in a type such as `std::function<void(int size)>`."""
    while node is not None and node.type in ("type_descriptor", "qualified_identifier"):
        node = node.child_by_field_name("type") or node.child_by_field_name("name")
    arguments = node.child_by_field_name("arguments") if node else None
    if arguments is None or arguments.named_child_count != 1:
        return None
    return unwrap(arguments.named_children[0].child_by_field_name("declarator")).parameters


def split_qualified(text: str, node: Node) -> tuple[tuple[str, ...], Node]:
    """Split `ns::Box<T>::size` into its qualifiers and the node of its last name."""
    qualifiers = []
    while node.type.startswith(("qualified_", "template_")):
        if scope := node.child_by_field_name("scope"):
            scope = scope.child_by_field_name("name") or scope
            qualifiers.append(text[scope.start_byte : scope.end_byte])
        inner = node.child_by_field_name("name")
        if inner is None:
            break
        node = inner
    return tuple(qualifiers), node


def read_parameters(text: str, node: Node, docs: DocComments) -> tuple[Parameter, ...] | None:
    """Read a function's or a template's parameters; None if the parser stumbled in them."""
    if node.has_error and any(map(_is_broken, node.children)):
        return None
    parameters = tuple(
        _parameter(text, child, docs)
        for child in node.children
        if child.is_named or child.type == "..."
    )
    return () if [(p.name, p.type) for p in parameters] == [("", "void")] else parameters


def _is_broken(parameter: Node) -> bool:
    """The grammar misses a type in the default `= {}`, which harms nothing."""
    default = parameter.child_by_field_name("default_value")
    if default is None or default.type != "compound_literal_expression":
        return parameter.has_error
    return any(part.has_error for part in parameter.children if part != default)


def _parameter(text: str, node: Node, docs: DocComments) -> Parameter:
    shape = node.type
    if shape == "template_template_parameter_declaration":
        return _parameter(text, node.named_children[-1], docs)
    if "type_parameter" in shape:
        default = node.child_by_field_name("default_type")
        names = (part for part in node.children if part.type == "type_identifier")
        name = next((part for part in names if part != default), None)
    else:
        name = unwrap(node.child_by_field_name("declarator")).name
        default = node.child_by_field_name("default_value")
    start, end = node.start_byte, node.end_byte
    type_end = max(text.rfind("=", start, default.start_byte), start) if default else end
    span = span_of(name) if name else Span(type_end, type_end)
    kind: ParameterKind = "var_positional" if shape.startswith(("variadic", "...")) else "ordinary"
    return Parameter(
        text[span.start : span.end],
        span,
        kind,
        " ".join((text[start : span.start] + text[span.end : type_end]).split()),
        text[default.start_byte : default.end_byte].strip() if default else None,
        docs.after(end),
    )
