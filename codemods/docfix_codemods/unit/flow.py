"""Where the values of one function go. This part is common to all languages.

The walk follows a value through locals and through arithmetic with constants, and forgets it at
anything else, so every use that it reports is one that the code makes.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar

from docfix.api import Definition, File, Span, split_name
from docfix_codemods.unit.sinks import RESULT, last_name
from docfix_codemods.unit.terms import (
    UNKNOWN,
    Term,
    Use,
    UseKind,
    Value,
    constant,
    either,
    number_in,
    number_of,
    times,
)
from docfix_codemods.unit.units import unit_of_name

if TYPE_CHECKING:
    from tree_sitter import Node

_MAX_DEPTH = 60
_SAME_UNIT = frozenset({"+", "-", "<", "<=", ">", ">=", "==", "!=", "%"})
_KEEP_UNIT = frozenset(
    {"abs", "fabs", "fabsf", "float", "double", "int", "long", "round", "lround", "floor", "ceil"}
    | {"min", "max", "fmin", "fmax", "minimum", "maximum", "clip", "clamp", "asarray", "float64"}
    | {"static_cast", "size_t", "int64_t", "uint64_t", "uint32_t", "unsigned"}
)
_FORWARDERS = frozenset(
    {"submit", "partial", "to_thread", "run_in_executor", "call_soon", "call_later", "spawn"}
    | {"thread", "jthread", "async", "bind"}
)
_PI = {("pi",): math.pi, ("m", "pi"): math.pi, ("k", "pi"): math.pi, ("tau",): math.tau}
_PI |= {("m", "pi", "2"): math.pi / 2, ("m", "pi", "4"): math.pi / 4}
_TURNS = {math.pi / 2: "radians", math.pi: "radians", math.tau: "radians"}
_TURNS |= {180.0: "degrees", 360.0: "degrees"}
_CONSTANT = re.compile(r"_?[A-Z][A-Z\d_]+|k[A-Z]\w*")


def _tested_for_presence(test: str) -> str:
    return test.strip("()").removesuffix(" is not None").removesuffix(" > 0")


class Walker:
    """Collects the uses in one function. A language adds a method `on_TYPE` for each node type."""

    BRANCHES: ClassVar[frozenset[str]]

    def __init__(self, file: File, function: Definition) -> None:
        self.file = file
        self.function = function
        self.uses: list[Use] = []
        parameters = function.parameters or ()
        self.values: dict[str, Value] = {p.name: (Term("source", p.name),) for p in parameters}
        self.types = {p.name: p.type for p in parameters if p.type}
        self._stores: dict[str, Node] = {}
        self._replaced: set[str] = set()
        self._optional: set[tuple[str, str]] = set()
        self._repeats = 1.0
        self._depth = self._inner_functions = 0

    def run(self) -> list[Use]:
        self.value(self.file.syntax(self.function))
        # An attribute counts as it is left, since `self.x = x` may be followed by `self.x /= 60`.
        for attribute, node in self._stores.items():
            self.record(self.values.get(attribute, UNKNOWN), "stored", attribute, node)
        return [
            use
            for use in dict.fromkeys(self.uses)
            if self._optional.isdisjoint({(use.source, use.target), (use.source, use.through)})
        ]

    def text(self, node: Node | None) -> str:
        return self.file.text[node.start_byte : node.end_byte] if node else ""

    def value(self, node: Node | None) -> Value:
        if node is None or self._depth > _MAX_DEPTH:
            return UNKNOWN
        self._depth += 1
        handler: Callable[[Node], Value] = getattr(self, f"on_{node.type}", self.walk)
        if node.type in self.BRANCHES:
            with self._branch(node):
                value = handler(node)
        else:
            value = handler(node)
        self._depth -= 1
        return value

    def field(self, node: Node, name: str) -> Value:
        return self.value(node.child_by_field_name(name))

    def walk(self, node: Node) -> Value:
        for child in node.named_children:
            self.value(child)
        return UNKNOWN

    def on_parenthesized_expression(self, node: Node) -> Value:
        return either(*(self.value(child) for child in node.named_children if not child.is_extra))

    def on_return_statement(self, node: Node) -> Value:
        value = self.on_parenthesized_expression(node)
        if not self._inner_functions:
            self.record(value, "returned", "", node)
            if node.named_children and node.named_children[0].type != "none":
                self._record_result(value, Span(node.start_byte, node.end_byte))
        return UNKNOWN

    def _record_result(self, value: Value, span: Span) -> None:
        for term in value:
            if term.kind in ("result", "unknown") and math.isfinite(term.scale):
                self.uses.append(
                    Use(RESULT, term.scale, "gives", term.name, span, "", term.receiver)
                )

    @contextmanager
    def _branch(self, node: Node) -> Iterator[None]:
        """After code that may not run, a variable has its old value or its new one."""
        before = dict(self.values)
        yield
        test = self.text(node.parent and node.parent.child_by_field_name("condition"))
        only_if_given = _tested_for_presence(test)
        for name, new in self.values.items():
            unset = (Term("source", name),) if name.startswith(".") else ()
            if new is not (old := before.get(name, unset)):
                self.choose(test, old, new)
        for name, old in before.items():
            new = self.values.get(name, old)
            if new is not old and name != only_if_given and name not in self._replaced:
                self.values[name] = either(old, new)

    def choose(self, test: str, *values: Value) -> Value:
        """A function that a value may as well go round, like `radians` under a flag, is no clue."""
        value = either(*values)
        bare = {term.name for term in value if term.kind == "source" and not term.through}
        if "isinstance" not in test:  # Numbers, the only values with a unit, all go one way.
            bare -= {_tested_for_presence(test)}
            self._optional |= {(t.name, t.through) for t in value if t.through and t.name in bare}
        return value

    def repeat(self, body: Node | None, count: float | None) -> None:
        outer = self._repeats
        self._repeats *= count or 1
        self.value(body)
        self._repeats = outer

    @contextmanager
    def inner_function(self, parameters: Node | None) -> Iterator[None]:
        outer = dict(self.values)
        self.forget(parameters)
        self._inner_functions += 1
        yield
        self._inner_functions -= 1
        self.values = outer

    def forget(self, pattern: Node | None) -> None:
        self.values |= dict.fromkeys(re.findall(r"\w+", self.text(pattern)), UNKNOWN)

    def record(
        self, value: Value, kind: UseKind, target: str, node: Node, slot: str = "", on: str = ""
    ) -> None:
        repeats = self._repeats if kind == "argument" else 1.0
        for term in value:
            if term.kind == "source" and math.isfinite(term.scale):
                span = Span(node.start_byte, node.end_byte)
                self.uses.append(
                    Use(term.name, term.scale, kind, target, span, slot, on, term.through, repeats)
                )

    def outside(self, name: str) -> Value:
        """Give the value of a name that the function does not bind."""
        if pi := _PI.get(split_name(name)):
            return constant(pi)
        for found in self.file.outline.definitions if _CONSTANT.fullmatch(name) else ():
            if found.name == name and found.body and found.kind in ("variable", "macro"):
                return number_in(self.file.read(found.body).strip(" ()"))
        return (Term("name", name),) if unit_of_name(name) else UNKNOWN

    def attribute(self, name: str) -> Value:
        own = self.values.get(f".{name}", (Term("source", f".{name}"),))
        return (*own, Term("name", name)) if unit_of_name(name) else own

    def assign(self, name: str, value: Value, node: Node, written: Node | None) -> None:
        """Bind a local or an `.attribute`."""
        self.name_as(name, value, node)
        if name.startswith("."):
            self._stores[name] = node
            self.values.setdefault(name, UNKNOWN)
        # After `if isinstance(x, str): x = parse(x)`, nothing is known of what `x` was given as.
        lost = not any(term.kind == "source" and not term.through for term in value)
        if lost and name in re.findall(r"\w+", self.text(written)):
            self._replaced.add(name)
        # A local that starts from 0 or 1 is a counter rather than a constant.
        self.values[name] = UNKNOWN if number_of(value) in (0, 1) else value

    def name_as(self, name: str, value: Value, node: Node) -> None:
        if unit_of_name(name):
            self.record(value, "named", name.lstrip("."), node)

    def combine(self, left: Value, operator: str, right: Value, node: Node) -> Value:
        first, second = number_of(left), number_of(right)
        if operator in _SAME_UNIT:
            self.meet(left, right, node)
            if operator not in ("+", "-") or (first is not None and second is not None):
                return UNKNOWN
            return either(left, right)
        if operator in ("or", "and"):
            return either(left, right) if operator == "or" else right
        if operator == "*" and first is not None:
            return times(right, first)
        if not second:
            return UNKNOWN
        if operator == "**" and first in (2, 10, 1000, 1024) and abs(second) < 64:
            return constant(first**second)
        if operator in ("<<", ">>") and abs(second) < 64:
            return times(left, 2 ** (second if operator == "<<" else -second))
        factor = {"*": second, "/": 1 / second, "//": 1 / second}.get(operator)
        return times(left, factor) if factor else UNKNOWN

    def meet(self, left: Value, right: Value, node: Node) -> None:
        """Values that are added or compared share a unit."""
        for value, other in ((left, right), (right, left)):
            for term in other:
                if term.kind in ("result", "name") and term.scale:
                    kind: UseKind = "meets" if term.kind == "result" else "named"
                    scaled = times(value, 1 / term.scale)
                    self.record(scaled, kind, term.name, node, on=term.receiver)
            if unit := _TURNS.get(abs(number_of(other) or 0)):
                self.record(value, "turn", unit, node)

    def call(
        self, function: str, receiver: str, arguments: Sequence[tuple[str, Node]], node: Node
    ) -> Value:
        """`arguments` holds each one's position or keyword, and its expression."""
        values = [self.value(argument) for _, argument in arguments]
        name = last_name(function)
        if name in _KEEP_UNIT and values and not receiver:
            compared = values if name[:3] in ("min", "max") or name[:2] == "cl" else values[:1]
            for other in compared[1:]:
                self.meet(values[0], other, node)
            return either(*compared)
        handed_to: tuple[str, int] | None = None
        for (slot, argument), value in zip(arguments, values, strict=True):
            self.record(value, "argument", function, node, slot, receiver)
            self.name_as(slot, value, node)
            if handed_to:
                kind: UseKind = "argument" if name in _FORWARDERS else "guessed"
                own_slot = str(int(slot) - handed_to[1]) if slot.isdigit() else slot
                self.record(value, kind, handed_to[0], node, own_slot)
            elif slot.isdigit() and (callee := self.function_named(argument)):
                handed_to = callee, int(slot) + 1
        given = values[0] if len(values) == 1 and function and not receiver else ()
        passed = (
            t._replace(through=function) for t in given if t.kind == "source" and not t.through
        )
        return (Term("result", function, receiver=receiver), *passed)

    def function_named(self, node: Node) -> str:
        """Give the name of the function that an argument may be, or nothing."""
        raise NotImplementedError
