"""The objects that an expression may be, or may hold in lists, mappings and the like.

This errs towards too many, so it serves to find places to check and never to prove a use.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from docfix.analysis.python.module_code import Scope
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.scopes import COMPREHENSIONS, is_field
from docfix.analysis.python.uses import Binding
from docfix.rewrite.python.inference import MAPPING, Inference, results_of

_MADE_OF_PARTS = frozenset(
    {"argument_list", "list", "tuple", "set", "dictionary", "pair", "string", "interpolation"}
    | {"expression_list", "parenthesized_expression", "list_splat", "dictionary_splat"}
)
_COLLECTS = ("list", "tuple", "set", "frozenset", "dict", "sorted", "reversed")
_ADDS = ("append", "add", "extend", "insert", "update", "setdefault")


def contents(values: Inference, node: Node, scope: Scope) -> set[Symbol]:
    search = _Search(values)
    search.visit(scope.code.scope_of(node))
    return search.found


def declared(values: Inference, annotation: str, scope: Scope) -> set[Symbol]:
    """Give the classes that an annotation names at any depth."""
    names = (Binding("annotation", name, scope) for name in re.findall(r"[\w.]+", annotation))
    return {v.symbol for name in names for v in values.bound(name, scope.file) if v.symbol}


class _Search:
    """`is_looped` says that only what a loop yields counts: not the object, nor a dict's values."""

    def __init__(self, values: Inference) -> None:
        self._values = values
        self._seen: set[tuple[Scope, bool]] = set()
        self.found: set[Symbol] = set()

    def visit(self, start: Scope) -> None:
        pending = [(start, False)]
        for step in pending:
            if step not in self._seen:
                self._seen.add(step)
                pending += self._steps(*step)

    def _steps(self, scope: Scope, is_looped: bool) -> Iterator[tuple[Scope, bool]]:
        code, node = scope.code, scope.node
        parts: list[Node | None] = []
        if node.type in COMPREHENSIONS:
            parts = [node.child_by_field_name("body")]
        elif node.type == "keyword_argument":
            parts = [node.child_by_field_name("value")]
        elif node.type in _MADE_OF_PARTS:
            parts = [*node.named_children[: 1 if is_looped and node.type == "pair" else None]]
            is_looped &= node.type == "dictionary"
        elif own := {v.symbol for v in self._values.of(code.source(node), scope) if v.symbol}:
            self.found |= set() if is_looped else own
        elif node.type == "call":
            yield from self._of_call(scope, is_looped)
        elif node.type in ("identifier", "attribute"):
            for binding in self._bindings(scope):
                yield from self._of_binding(binding, is_looped)
            # What is stored under a key is not what a loop yields.
            added = _added_to(scope)
            parts = [n for n in added if not (is_looped and is_field(n, "right"))]
        yield from ((code.scope_of(part), is_looped) for part in parts if part)

    def _of_call(self, scope: Scope, is_looped: bool) -> Iterator[tuple[Scope, bool]]:
        code, (callee, *_, arguments) = scope.code, scope.node.named_children
        name = code.source(callee)
        if name in _COLLECTS:
            given = arguments.named_children if arguments.type == "argument_list" else [arguments]
            yield from ((code.scope_of(each), is_looped) for each in given)
        elif name.endswith((".values", ".items", ".copy")):
            yield code.scope_of(callee.named_children[0]), False
        for function in (value.symbol for value in self._values.of(name, scope)):
            if function and function.file and (own := function.definition):
                home = self._values.code(function.file)
                self._declare(own.type, home.scope_at(own.name_span), is_looped)
                results = results_of(home, own) if own.kind == "function" else []
                yield from (
                    (home.scope_of(n), is_looped) for r in results for n in r.named_children
                )

    def _bindings(self, scope: Scope) -> Iterator[Binding]:
        """Yield what a variable or an attribute is bound to, in whichever file defines it."""
        values = self._values
        receiver, _, name = scope.code.source(scope.node).rpartition(".")
        own = [] if receiver else scope.bindings(name)
        yield from own
        owners = [(owner, name) for owner in values.of(receiver, scope)] if receiver else []
        owners += [(values.module(scope.file, b.text), b.name) for b in own if b.kind == "import"]
        for symbol in (values.lookup(*owner).symbol for owner in owners):
            if symbol and symbol.file and symbol.definition:
                code = values.code(symbol.file)
                holder = code.node_at(symbol.definition.name_span).parent
                holder = holder.parent if holder and holder.type == "attribute" else holder
                if holder and holder.type == "assignment":
                    yield code.assigned(holder)

    def _of_binding(self, binding: Binding, is_looped: bool) -> Iterator[tuple[Scope, bool]]:
        if (home := binding.scope) is None:
            return
        if binding.kind == "annotation":
            self._declare(binding.text, home, is_looped)
        elif binding.kind == "value":
            yield home.code.scope_of(home.node.named_children[-1]), is_looped
        elif binding.kind == "element":
            yield home, True

    def _declare(self, annotation: str, scope: Scope, is_looped: bool) -> None:
        is_keys = is_looped and MAPPING.match(annotation.strip("\"'"))
        written = annotation.partition(",")[0] if is_keys else annotation
        self.found |= declared(self._values, written, scope)


def _added_to(scope: Scope) -> Iterator[Node]:
    """Yield what a file puts into a container, as in `all.append(x)` and `by_key[k] = x`."""
    code = scope.code
    written = code.source(scope.node)
    for use in code.uses(written.rpartition(".")[2].strip()):
        node = use.scope.node.parent if use.kind == "attribute" else use.scope.node
        holder = node.parent if node and code.source(node) == written else None
        if not (holder and holder.parent):
            continue
        call = code.call(holder.parent) if holder.type == "attribute" else None
        is_stored = holder.type == "subscript" and is_field(holder, "left")
        is_filled = (
            is_stored and holder.parent.type == "assignment" and holder.named_child(0) == node
        ) or (call and call.callee.rpartition(".")[2] in _ADDS)
        root = written.partition(".")[0]
        if is_filled and use.scope.bindings(root) == scope.bindings(root):
            yield holder.parent.named_children[-1]
