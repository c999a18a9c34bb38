"""Calls in Python that hand string keys to something that they name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from docfix.api import Collector, File, Language

from .mentions import NAMING, method_sites, operator_sites
from .native import Mention

if TYPE_CHECKING:
    from tree_sitter import Node

_ASSIGNMENTS = """
(assignment left: [(identifier) (subscript value: (identifier))] right: (_)) @assignment
"""
_STRING = re.compile(r"""[uU]?(["'])([A-Za-z_][\w.:-]*)\1""")
_MAX_DEPTH = 6


class Setter(Struct, array_like=True):
    """One call.

    Attributes:
        strings: What may name an operator: its first argument, or a value such as `type=`.
        callee: The last part of what it calls, which may name a function with C linkage.
        keys: Those of the mappings that it is given.
        packed: Those, and the keywords of calls that may pack them, as `to_json(key=1)` does.
        keywords: Its own keyword arguments, which may be keys too.
    """

    strings: list[str]
    callee: str
    keys: list[Mention]
    packed: list[Mention]
    keywords: list[Mention]


def _collect(file: File) -> list[Setter] | None:
    reader = _Reader(file.text)
    sites = sorted(at for find in (operator_sites, method_sites) for _, at in find(file.text))
    nodes = (_enclosing(file.tree.descendant_for_byte_range(at, at + 1), "call") for at in sites)
    calls = {node.id: node for node in nodes if node and node.type == "call"}
    return [setter for call in calls.values() if (setter := reader.setter(call))] or None


SETTERS = Collector("name-drift.setters", _collect, list[Setter], (Language.PYTHON,))


def _enclosing(node: Node | None, shape: str) -> Node | None:
    """Give the nearest node of a shape, or else the module."""
    while node and node.type != shape and (parent := node.parent):
        node = parent
    return node


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self._assignments: dict[int, dict[str, list[Node]]] = {}

    def assignments(self, use: Node) -> list[Node]:
        """Give the assignments to a variable, and to its items, in the function that uses it."""
        from docfix.api.syntax import captures

        scope = _enclosing(use, "function_definition") or use
        if scope.id not in self._assignments:
            by_name = self._assignments[scope.id] = {}
            for found in captures(Language.PYTHON, _ASSIGNMENTS, scope).get("assignment", []):
                left = found.children[0]
                if _enclosing(found, "function_definition") == scope:
                    name = self.source(left.children[0] if left.type == "subscript" else left)
                    by_name.setdefault(name, []).append(found)
        return self._assignments[scope.id].get(self.source(use), [])

    def source(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def string(self, node: Node) -> list[Mention]:
        found = node.type == "string" and _STRING.fullmatch(self.text, *node.byte_range)
        return [(found[2], found.start(2))] if found else []

    def keywords(self, arguments: list[Node]) -> list[Mention]:
        names = (part.children[0] for part in arguments if part.type == "keyword_argument")
        return [(self.source(name), name.start_byte) for name in names]

    def naming_values(self, parts: list[Node]) -> Iterator[Mention]:
        for part in parts:
            is_named = part.type in ("keyword_argument", "pair")
            if is_named and NAMING.fullmatch(self.source(part.children[0]).strip("\"'")):
                yield from self.string(part.children[-1])

    def setter(self, call: Node) -> Setter | None:
        callee, arguments = call.children[0], _arguments(call)
        values = [a.children[-1] if a.type == "keyword_argument" else a for a in arguments]
        first = self.string(arguments[0]) if arguments else []
        pairs = [part for value in values if value.type == "dictionary" for part in value.children]
        strings = [name for name, _ in (*first, *self.naming_values(arguments + pairs))]
        name = self.source(callee.children[-1] if callee.type == "attribute" else callee)
        packed = [key for value in values for key in self.keys(value, 0, packing=True)]
        keys = [key for value in values for key in self.keys(value, 0, packing=False) if packed]
        keywords = self.keywords(arguments) if first else []
        return Setter(strings, name, keys, packed, keywords) if packed or keywords else None

    def keys(self, node: Node, depth: int, *, packing: bool) -> Iterator[Mention]:
        """Follow a value back to its keys, through locals and wrappers such as `json.dumps`."""
        follow = partial(self.keys, depth=depth + 1, packing=packing)
        if depth > _MAX_DEPTH:
            return
        if node.type == "dictionary":
            for part in node.named_children:
                is_pair = part.type == "pair"
                yield from self.string(part.children[0]) if is_pair else follow(part)
        elif node.type == "dictionary_splat":
            yield from follow(node.children[-1])
        elif node.type == "call":
            arguments = _arguments(node)
            if arguments and arguments[0].type == "keyword_argument":
                is_mapping = packing or self.source(node.children[0]).lower().endswith("dict")
                yield from self.keywords(arguments) if is_mapping else ()
            elif arguments:
                yield from follow(arguments[0])
        elif node.type == "identifier":
            yield from self.local_keys(node, follow)

    def local_keys(
        self, use: Node, follow: Callable[[Node], Iterator[Mention]]
    ) -> Iterator[Mention]:
        for assignment in reversed(self.assignments(use)):
            left = assignment.children[0]
            if assignment.end_byte > use.start_byte:
                continue
            if left.type == "subscript":
                yield from self.string(left.named_children[-1])
            else:
                yield from follow(assignment.children[-1])
                return


def _arguments(call: Node) -> list[Node]:
    listed = call.children[-1]
    parts = listed.named_children if listed.type == "argument_list" else []
    return [part for part in parts if part.type != "comment"]
