"""Python's syntax, for the walk that follows values."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docfix.api import Definition, File
from docfix_codemods.unit.flow import Walker
from docfix_codemods.unit.terms import UNKNOWN, UseKind, Value, number_in, number_of

if TYPE_CHECKING:
    from tree_sitter import Node

PARSED_OPTIONS = ("args", "opts", "options")  # What a parser's result is usually called.
_DOTTED = re.compile(r"(?:super\([\w., ]*\)|[^\W\d])[\w.]*")


class PythonWalker(Walker):
    BRANCHES = frozenset({"block"})

    def __init__(self, file: File, function: Definition) -> None:
        super().__init__(file, function)
        self._displays: dict[str, Node] = {}

    def on_function_definition(self, node: Node) -> Value:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body and name and name.start_byte == self.function.name_span.start:
            return self.walk(body)
        with self.inner_function(node.child_by_field_name("parameters")):
            self.value(body)
        return UNKNOWN

    on_lambda = on_function_definition

    def on_class_definition(self, node: Node) -> Value:
        return UNKNOWN  # Its `self` is another object.

    on_string = on_comment = on_decorator = on_class_definition

    def on_integer(self, node: Node) -> Value:
        return number_in(self.text(node))

    on_float = on_integer

    def on_identifier(self, node: Node) -> Value:
        name = self.text(node)
        return self.values.get(name) or self.outside(name)

    def on_attribute(self, node: Node) -> Value:
        name = self.text(node.child_by_field_name("attribute"))
        owner = self.text(node.child_by_field_name("object"))
        if owner == "self" or (owner in PARSED_OPTIONS and not self.function.scope):
            return self.attribute(name)
        self.field(node, "object")
        return self.outside(name)

    def on_unary_operator(self, node: Node) -> Value:
        return self.field(node, "argument")

    def on_binary_operator(self, node: Node) -> Value:
        operator = self.text(node.child_by_field_name("operator"))
        return self.combine(self.field(node, "left"), operator, self.field(node, "right"), node)

    on_boolean_operator = on_binary_operator

    def on_comparison_operator(self, node: Node) -> Value:
        values = [self.value(child) for child in node.named_children if not child.is_extra]
        operators = node.children_by_field_name("operators")
        for left, operator, right in zip(values, operators, values[1:], strict=False):
            self.combine(left, self.text(operator), right, node)
        return UNKNOWN

    def on_conditional_expression(self, node: Node) -> Value:
        parts = [child for child in node.named_children if not child.is_extra]
        values = [self.value(part) for part in parts]
        return self.choose("".join(map(self.text, parts[1:2])), *values[::2])

    def on_assignment(self, node: Node) -> Value:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        value = self.value(right)
        if operator := self.text(node.child_by_field_name("operator")):
            value, right = self.combine(self.value(left), operator[:-1], value, node), node
        if left and right:
            self._bind(left, value, node, right)
        return value

    on_augmented_assignment = on_assignment

    def on_as_pattern(self, node: Node) -> Value:
        name = self.text(node.child_by_field_name("alias"))
        self.values[name], self._displays[name] = self.value(node.named_child(0)), node
        return UNKNOWN

    def on_named_expression(self, node: Node) -> Value:
        value = self.values[self.text(node.named_child(0))] = self.field(node, "value")
        return value

    def _bind(self, target: Node, value: Value, node: Node, written: Node) -> None:
        owner, _, name = self.text(target).rpartition(".")
        if target.type == "identifier":
            self._displays[name] = written
            self.assign(name, value, node, written)
        elif target.type == "attribute" and owner == "self":
            self.assign(f".{name}", value, node, written)
        elif target.type == "attribute":
            self.name_as(name, value, node)
        elif target.type != "subscript":
            parts = list(zip(target.named_children, written.named_children, strict=False))
            if written.type != "expression_list" or "*" in self.text(target):
                self.forget(target)
                return
            for (part, source), own in [(pair, self.value(pair[1])) for pair in parts]:
                self._bind(part, own, node, source)

    def on_for_statement(self, node: Node) -> Value:
        items = node.child_by_field_name("right")
        self.value(items)
        count = self._count(items) if items and self.text(items).startswith("range(") else None
        self.forget(node.child_by_field_name("left"))
        self.repeat(node.child_by_field_name("body"), count)
        return self.field(node, "alternative")

    def _count(self, call: Node) -> float | None:
        ends = [number_of(self.value(end)) for _, end in self._slots(call.named_children[-1])]
        start, stop = ends[:2] if len(ends) > 1 else (0, *ends, None)[:2]
        return None if start is None or stop is None else abs(stop - start)

    def on_list_comprehension(self, node: Node) -> Value:
        with self.inner_function(None):
            for clause in node.named_children[1:]:
                self.value(clause)
                self.forget(clause.child_by_field_name("left"))
            self.field(node, "body")
        return UNKNOWN

    on_generator_expression = on_set_comprehension = on_list_comprehension
    on_dictionary_comprehension = on_list_comprehension

    def on_call(self, node: Node) -> Value:
        listed = node.child_by_field_name("arguments")
        if listed is None or listed.type != "argument_list":
            return self.walk(node)
        arguments = list(self._slots(listed))
        self._hand_over(arguments, node)
        return self.call(*self._callee(node.child_by_field_name("function")), arguments, node)

    def _callee(self, node: Node | None) -> tuple[str, str]:
        """Give what is called, and `?` for a method of a local object."""
        written = self.text(node)
        root = written.partition(".")[0]
        if _DOTTED.fullmatch(written) and (root in ("self", "cls") or root not in self.values):
            return written, ""
        if node is None or node.type != "attribute":
            self.value(node)
            return "", ""
        self.field(node, "object")
        return written, "?"

    def _slots(self, listed: Node) -> Iterator[tuple[str, Node]]:
        """Yield the items of a call, tuple or dict with their positions or keywords."""
        counted = True
        for position, item in enumerate(n for n in listed.named_children if not n.is_extra):
            counted = counted and item.type != "list_splat"
            if value := item.type in ("keyword_argument", "pair") and item.named_children[-1]:
                yield self.text(item.named_child(0)).strip("'\""), value
            else:
                yield str(position) if counted else "*", item

    def _hand_over(self, arguments: list[tuple[str, Node]], node: Node) -> None:
        """Follow `Thread(target=f, args=(x,))`, `pool.apply(f, (x,))` and `starmap(f, [(x,)])`."""
        function = ""
        for slot, argument in sorted(arguments, key=lambda pair: pair[0] in ("args", "kwargs")):
            if argument.type == "identifier":
                argument = self._displays.get(self.text(argument), argument)
            if argument.type == "list_comprehension":
                argument = argument.named_children[0]
            if function and argument.type in ("tuple", "list", "dictionary"):
                # A solver calls `f(x, *args)`, so only threads and pools make positions certain.
                is_thread = slot in ("args", "kwargs") and "target" in dict(arguments)
                kind: UseKind = "argument" if is_thread or self._is_of_pool(node) else "guessed"
                for own_slot, item in self._slots(argument):
                    if item.type != "call":  # That has been walked, and holds no source.
                        self.record(self.value(item), kind, function, node, own_slot)
            elif slot.isdigit() or slot in ("target", "func", "function", "fn"):
                function = self.function_named(argument) or function

    def _is_of_pool(self, call: Node) -> bool:
        """A table has an `apply` too, which puts a row before the arguments."""
        owner, _, method = self.text(call.child_by_field_name("function")).rpartition(".")
        made = self.text(self._displays.get(owner)).partition("(")[0]
        is_pool = any(name.lower().endswith("pool") for name in (owner, made))
        return method == "apply_async" or (method == "apply" and is_pool)

    def function_named(self, node: Node) -> str:
        written = self.text(node) if node.type in ("identifier", "attribute") else ""
        root = written.partition(".")[0]
        is_free = root == "self" or root not in self.values
        return written if is_free and _DOTTED.fullmatch(written) else ""
