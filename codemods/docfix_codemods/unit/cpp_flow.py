"""The syntax of C and C++, for the walk that follows values."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from docfix_codemods.unit.flow import Walker
from docfix_codemods.unit.terms import UNKNOWN, Term, Value, number_in, number_of

if TYPE_CHECKING:
    from tree_sitter import Node

_QUALIFIED = re.compile(r"[\w:]+")
_DURATION = re.compile(r"chrono::duration<[\w:]+(?:,(?:std::)?(milli|micro|nano))?>")
_DURATION_CAST = re.compile(r"(?:\w*::)*duration_cast\s*<(.*)>", re.DOTALL)
_DURATION_NAME = re.compile(r"(?:\w+::)*(?:(?:nano|micro|milli)?seconds|minutes|hours)")
_TYPE_NOISE = re.compile(r"\b(?:const|struct|typename)\b|[\s&*]")


def _plain(written: str) -> str:
    """Give a function or type without template arguments; a duration under its usual name."""
    name = _DURATION.sub(lambda m: f"chrono::{m[1] or ''}seconds", _TYPE_NOISE.sub("", written))
    before, bracket, rest = name.partition("<")
    return (before + rest.rpartition(">")[2] if bracket else name).strip("()").removeprefix("::")


class CppWalker(Walker):
    BRANCHES = frozenset(
        {"if_statement", "else_clause", "for_statement", "while_statement", "case_statement"}
        | {"for_range_loop", "preproc_if", "preproc_ifdef", "preproc_else", "catch_clause"}
    )

    def on_parameter_list(self, node: Node) -> Value:
        return UNKNOWN

    on_string_literal = on_comment = on_sizeof_expression = on_parameter_list

    def on_lambda_expression(self, node: Node) -> Value:
        with self.inner_function(node.child_by_field_name("declarator")):
            self.field(node, "body")
        return UNKNOWN

    def on_for_range_loop(self, node: Node) -> Value:
        self.forget(node.child_by_field_name("declarator"))
        return self.walk(node)

    def on_for_statement(self, node: Node) -> Value:
        for part in ("initializer", "condition"):
            self.field(node, part)
        test = node.child_by_field_name("condition")
        ends = [number_of(self.field(test, side)) or 0 for side in ("left", "right") if test]
        self.field(node, "update")
        self.repeat(node.child_by_field_name("body"), max(ends, default=None))
        return UNKNOWN

    def on_number_literal(self, node: Node) -> Value:
        return number_in(self.text(node).lstrip("-+"))

    def on_identifier(self, node: Node) -> Value:
        name = self.text(node)
        if name in self.values:
            return self.values[name]
        value = self.outside(name)
        return value if value[0].kind == "constant" else self.attribute(name)

    def on_qualified_identifier(self, node: Node) -> Value:
        return self.outside(self.text(node).rpartition(":")[2])

    def on_field_expression(self, node: Node) -> Value:
        name = self.text(node.child_by_field_name("field"))
        if self.text(node.child_by_field_name("argument")) == "this":
            return self.attribute(name)
        self.field(node, "argument")
        return self.outside(name)

    def on_unary_expression(self, node: Node) -> Value:
        value = self.field(node, "argument")
        return value if self.text(node)[0] in "+-" else UNKNOWN

    def on_cast_expression(self, node: Node) -> Value:
        return self.field(node, "value")

    def on_binary_expression(self, node: Node) -> Value:
        operator = self.text(node.child_by_field_name("operator"))
        return self.combine(self.field(node, "left"), operator, self.field(node, "right"), node)

    def on_conditional_expression(self, node: Node) -> Value:
        self.field(node, "condition")
        test = self.text(node.child_by_field_name("condition"))
        return self.choose(test, self.field(node, "consequence"), self.field(node, "alternative"))

    def on_assignment_expression(self, node: Node) -> Value:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        value = self.value(right)
        if operator := self.text(node.child_by_field_name("operator"))[:-1]:
            value, right = self.combine(self.value(left), operator, value, node), node
        name = self.text(left).removeprefix("this->")
        if name.isidentifier():
            is_local = self.text(left) in self.values
            self.assign(name if is_local else f".{name}", value, node, right)
        elif left:
            self.name_as(self.text(left.child_by_field_name("field")), value, node)
        return value

    def on_field_initializer(self, node: Node) -> Value:
        name, arguments = self.text(node.named_child(0)), self._slots(node.named_children[-1])
        if len(arguments) == 1 and not name[:1].isupper():
            self.assign(f".{name}", self.value(arguments[0][1]), node, None)
            return UNKNOWN
        return self.call(_plain(name), "", arguments, node)

    def on_declaration(self, node: Node) -> Value:
        type_name = _plain(self.text(node.child_by_field_name("type")))
        for part in node.children_by_field_name("declarator"):
            name = self.text(part.child_by_field_name("declarator") or part).lstrip("&* ")
            self.types[name] = type_name
            self.assign(name, self._initial(type_name, part), part, None)
        return UNKNOWN

    def _initial(self, type_name: str, declarator: Node) -> Value:
        given = declarator.child_by_field_name("value")
        # `T x(y);` reads as a function's declaration, with `y` as the type of a parameter.
        if listed := declarator.child_by_field_name("parameters"):
            return self.call(type_name, "", self._slots(listed), declarator)
        if given and given.type in ("argument_list", "initializer_list"):
            return self.call(type_name, "", self._slots(given), declarator)
        return self.value(given)

    def on_parameter_declaration(self, node: Node) -> Value:
        return self.on_identifier(node) if self.text(node).isidentifier() else UNKNOWN

    def on_compound_literal_expression(self, node: Node) -> Value:
        listed = node.child_by_field_name("value") or node.child_by_field_name("arguments")
        type_name = _plain(self.text(node.child_by_field_name("type")))
        return self.call(type_name, "", self._slots(listed), node)

    on_new_expression = on_compound_literal_expression

    def on_call_expression(self, node: Node) -> Value:
        callee = node.child_by_field_name("function")
        arguments = self._slots(node.child_by_field_name("arguments"))
        if callee is None or callee.type != "field_expression":
            if cast := _DURATION_CAST.fullmatch(self.text(callee)):
                self.call("", "", arguments, node)
                return (Term("result", _plain(cast[1])),)
            name = _plain(self.text(callee))
            known = _QUALIFIED.fullmatch(name) and name not in self.values
            return self.call(name if known else "", "", arguments, node)
        owner = self.text(callee.child_by_field_name("argument"))
        made, *others = [t for t in self.field(callee, "argument") if not t.through] or UNKNOWN
        own_class = self.function.scope[-1] if owner == "this" and self.function.scope else ""
        receiver = own_class or _plain(self.types.get(owner, "?"))
        is_duration = made.kind == "result" and not others and _DURATION_NAME.fullmatch(made.name)
        if receiver in ("?", "auto") and is_duration and not made.receiver:
            receiver = made.name
        method = _plain(self.text(callee.child_by_field_name("field")))
        return self.call(method, receiver or "?", arguments, node)

    def _slots(self, listed: Node | None) -> list[tuple[str, Node]]:
        items = [item for item in listed.named_children if not item.is_extra] if listed else []
        return [(str(position), item) for position, item in enumerate(items)]

    def function_named(self, node: Node) -> str:
        name = self.text(node).lstrip("&") if node.end_byte - node.start_byte < 200 else ""
        is_name = _QUALIFIED.fullmatch(name) and not name[0].isdigit()
        return name if is_name and name not in self.values and "launch::" not in name else ""
