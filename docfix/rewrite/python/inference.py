"""What a rename may conclude about an expression, beyond what is evident at a glance."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tree_sitter import Node

from docfix.analysis.naming import files_naming
from docfix.analysis.python.evaluator import Evaluator, parse_expression
from docfix.analysis.python.module_code import ModuleCode, Scope
from docfix.analysis.python.resolver import Resolution, Symbol
from docfix.analysis.python.scopes import scopes_around
from docfix.analysis.python.uses import Binding
from docfix.analysis.python.value import UNKNOWN, Value
from docfix.core.facts import Definition
from docfix.core.model import Language
from docfix.core.text import whole_words
from docfix.languages.syntax import captures
from docfix.project.file import File
from docfix.rewrite.python.lineage import is_enum
from docfix.rewrite.python.scripts import code_naming

_RESULTS = "[(return_statement) (yield)] @it"
_KEEP_RESULT = re.compile(r"(?:class|static)method|property|(?:lru_)?cache|override|fixture")
_HOLDS_ONE_KIND = re.compile(
    r"(?i)(?:\w+\.)*(?:list|set|frozenset|deque|(?:mutable)?sequence|iterable|iterator|collection)"
)
MAPPING = re.compile(r"(?i)(?:\w+\.)*(?:(?:default|ordered)?dict|(?:mutable)?mapping)")
_READERS = ("len", "print", "sorted", "reversed", "enumerate", "zip", "list", "tuple", "min", "max")
_WRAPPERS = ("ClassVar", "Final", "Annotated", "InitVar", "Required", "ReadOnly")


class Inference(Evaluator):
    """Also reads `return` statements, fixtures, `isinstance`, loops and members of enums."""

    def _name(self, name: str, scope: Scope) -> Iterable[Value]:
        found = list(super()._name(name, scope))
        if all(value.kind != "unknown" for value in found):
            return found
        return self._narrowed(name, scope) or self._fixture(name, scope) or found

    def _narrowed(self, name: str, scope: Scope) -> list[Value]:
        """Read the `isinstance` that guards a place, if the name is not bound again after it."""
        code, node = scope.code, scope.node
        for test in _guards(node):
            call = code.call(test)
            if call and call.callee == "isinstance" and call.arguments[:1] == (name,):
                rebound = (place for place, binding in code.places(name) if binding)
                if any(test.end_byte <= place.start_byte < node.start_byte for place in rebound):
                    return []
                return self._instances(call.arguments[-1], code.scope_of(test))
        return []

    def _instances(self, classes: str, scope: Scope) -> list[Value]:
        node = parse_expression(classes)
        parts = node.elts if isinstance(node, ast.Tuple) else [node]
        return [value for part in parts for value in self._annotated(part, scope)]

    def _fixture(self, name: str, scope: Scope) -> list[Value]:
        file, functions = scope.file, map(scope.code.definition_of, scopes_around(scope.node))
        takers = (f for f in functions if f and any(p.name == name for p in f.parameters or ()))
        taker = next(takers, None)
        if not taker or not (taker.name.startswith("test") or is_fixture(taker)):
            return []
        if len(scope.bindings(name)) > 1 or any("patch" in d for d in taker.decorators):
            return []
        holders = filter(None, (taker, file.parent(taker)))
        if any(any(whole_words(d, name)) for each in holders for d in each.decorators):
            return []
        return [v for each in self.fixtures(file, name) for v in self._returned(each)]

    def fixtures(self, file: File, name: str) -> list[Symbol]:
        """Give the fixtures of a name that a file's tests can ask for."""
        found = [
            each
            for each in self._fixtures.get(name, ())
            if (home := each.file)
            and (home is file or home.path.rpartition("/")[2] == "conftest.py")
            and file.path.startswith(home.path.rpartition("/")[0])
        ]
        return [each for each in found if each.file is file] or found

    @cached_property
    def _fixtures(self) -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for file in files_naming(self.project, "fixture", Language.PYTHON):
            for each in filter(is_fixture, file.outline.definitions):
                found.setdefault(each.name, []).append(self.resolver.symbol(file, each))
        return found

    def returned_by(self, function: Symbol) -> Iterable[Value]:
        return self._returned(function)

    def _returned(self, function: Symbol) -> Iterable[Value]:
        file, own = function.file, function.definition
        if file is None or own is None or (own.type and not is_fixture(own)):
            return super()._returned(function)
        code = self.code(file)
        node = code.node_at(own.name_span).parent
        if node is None or not all(map(_KEEP_RESULT.search, own.decorators)):
            return [UNKNOWN]
        results = results_of(code, own)
        is_lazy = code.source(node).startswith("async") or any(r.type == "yield" for r in results)
        if is_lazy and not is_fixture(own):
            return [UNKNOWN]
        given = [each.named_children[0] for each in results if each.named_children]
        found = [v for each in given for v in self.of(code.source(each), code.scope_of(each))]
        return found or [UNKNOWN]

    def _result(self, callee: Value, call: ast.Call, scope: Scope) -> Iterable[Value]:
        if callee.external == "typing.cast" and call.args:
            return self._annotated(call.args[0], scope)
        if callee.external in ("copy.copy", "copy.deepcopy", "dataclasses.replace") and call.args:
            return self._evaluate(call.args[0], scope)
        return super()._result(callee, call, scope)

    def _annotated(self, node: ast.expr | None, scope: Scope) -> list[Value]:
        named = node.value if isinstance(node, ast.Subscript) else node
        last = ast.unparse(named).rpartition(".")[2] if named else ""
        if last == "Self" and (owner := scope.enclosing_class()):
            return [Value("instance", self.resolver.symbol(scope.file, owner))]
        if isinstance(node, ast.Subscript) and last in ("type", "Type"):
            inner = self._annotated(node.slice, scope)
            return [Value("subclass", v.symbol) if v.symbol else UNKNOWN for v in inner]
        if isinstance(node, ast.Subscript) and last.endswith(_WRAPPERS):
            return self._annotated(_first(node.slice), scope)
        return super()._annotated(node, scope)

    def _resolved(self, found: Resolution) -> Iterable[Value]:
        file, own = (found.symbol.file, found.symbol.definition) if found.symbol else (None, None)
        if file and own and own.kind == "variable" and file.parent(own):
            owner = self.resolver.symbol(file, file.parent(own))
            if is_enum(self.resolver, owner) and not own.name.startswith("_"):
                return [Value("instance", owner)]
        return super()._resolved(found)

    def bound(self, binding: Binding, file: File) -> Iterable[Value]:
        if binding.kind == "element" and binding.scope:
            return self._elements(parse_expression(binding.text), binding.scope)
        if binding.kind == "caught" and binding.scope:
            return self._instances(binding.text, binding.scope)
        return super().bound(binding, file)

    def _cases(self, node: ast.expr | None, scope: Scope) -> Iterable[Value]:
        match node:
            case ast.Subscript(whole, index):
                if mapped := self._mapped(whole, scope):
                    return mapped
                if (named := self.of(ast.unparse(whole), scope)) and all(map(_is_generic, named)):
                    return named
                if isinstance(index, ast.Constant | ast.UnaryOp):
                    return self._elements(whole, scope)
            case ast.Call(ast.Attribute(whole, "get" | "pop"), [_, *default], []):
                if mapped := self._mapped(whole, scope):
                    return mapped + [v for each in default for v in self._evaluate(each, scope)]
        return super()._cases(node, scope)

    def _mapped(self, node: ast.expr, scope: Scope) -> list[Value]:
        """Give the values of what is annotated as a mapping."""
        for written, where in self._annotations(node, scope):
            match parse_expression(written.strip("\"'")):
                case ast.Subscript(kind, ast.Tuple([_, value])) if MAPPING.fullmatch(
                    ast.unparse(kind)
                ):
                    return self._annotated(value, where)
        return []

    def _elements(self, node: ast.expr | None, scope: Scope) -> list[Value]:
        """Only a display or an annotation tells: anything may be added to a list later."""
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            return [value for each in node.elts for value in self._evaluate(each, scope)]
        match node:
            case ast.Call(ast.Attribute(whole, "values"), []):
                return self._mapped(whole, scope) or [UNKNOWN]
            case ast.Name(name) if held := self._displayed(name, scope):
                return held
        named = self.of(ast.unparse(node), scope) if node else ()
        if named and all(
            v.kind == "symbol" and v.symbol and is_enum(self.resolver, v.symbol) for v in named
        ):
            return [Value("instance", value.symbol) for value in named]
        for written, where in self._annotations(node, scope):
            kind = parse_expression(written.strip("\"'"))
            if isinstance(kind, ast.Subscript) and _HOLDS_ONE_KIND.fullmatch(
                ast.unparse(kind.value)
            ):
                return self._annotated(kind.slice, where)
        return [UNKNOWN]

    def _displayed(self, name: str, scope: Scope) -> list[Value]:
        """Give the elements of the one display that a variable holds, if no more can be put in."""
        match scope.bindings(name):
            case [Binding("value", text, Scope() as home)] if not scope.is_example:
                node = parse_expression(text)
                if isinstance(node, ast.Tuple) or (
                    isinstance(node, ast.List | ast.Set) and self._is_only_read(name, home)
                ):
                    return [v for each in node.elts for v in self.of(ast.unparse(each), home)]
        return []

    def _is_only_read(self, name: str, home: Scope) -> bool:
        code, assignment = home.code, home.node
        is_local = scopes_around(assignment)[0].type == "function_definition"
        if not is_local and [*code_naming(self.project, name)] != [code.file]:
            return False
        # In `a = b = []` and `f(a := [])`, something else holds the list too.
        sharers = (assignment.parent or assignment, assignment.named_children[-1])
        if assignment.type != "assignment" or any(n.type == "assignment" for n in sharers):
            return False
        return all(n.parent == assignment or _only_reads(code, n) for n in code.identifiers(name))

    def _annotations(self, node: ast.expr | None, scope: Scope) -> Iterator[tuple[str, Scope]]:
        if isinstance(node, ast.Name):
            bindings = scope.bindings(node.id)
            yield from ((b.text, b.scope) for b in bindings if b.kind == "annotation" and b.scope)
        elif (
            isinstance(node, ast.Attribute)
            and len(owners := [*self.of(ast.unparse(node.value), scope)]) == 1
        ):
            symbol = self.lookup(owners[0], node.attr).symbol
            if symbol and symbol.file and symbol.definition:
                code, at = self.code(symbol.file), symbol.definition.name_span
                declared = re.match(r"\s*:\s*([^=\n]+)", code.text[at.end : at.end + 200])
                yield declared[1] if declared else symbol.definition.type, code.scope_at(at)


def is_fixture(function: Definition) -> bool:
    return any(each.partition("(")[0].endswith("fixture") for each in function.decorators)


def results_of(code: ModuleCode, function: Definition) -> list[Node]:
    """Give a function's own `return` statements and `yield` expressions."""
    node = code.node_at(function.name_span).parent or code.tree
    results = captures(Language.PYTHON, _RESULTS, node).get("it", [])
    return [each for each in results if scopes_around(each)[0] == node]


def _is_generic(value: Value) -> bool:
    """Any other class may give anything for a subscript, as an enum does."""
    file, own = (value.symbol.file, value.symbol.definition) if value.symbol else (None, None)
    if not (file and own and own.kind == "class" and value.kind == "symbol"):
        return False
    return file.text.startswith("[", own.name_span.end) or any("[" in base for base in own.bases)


def _only_reads(code: ModuleCode, name: Node) -> bool:
    """Tell whether a use of a list neither changes it nor hands it on."""
    parent = name.parent or name
    if parent.type == "subscript":
        return parent.parent is not None and parent.parent.type == "attribute"
    if parent.type == "argument_list":
        return (call := code.call(parent.parent)) is not None and call.callee in _READERS
    return parent.type in ("for_statement", "for_in_clause", "if_statement", "not_operator")


def _first(node: ast.expr) -> ast.expr:
    return node.elts[0] if isinstance(node, ast.Tuple) and node.elts else node


def _guards(node: Node) -> Iterator[Node]:
    """Yield the conditions that are true wherever a node is reached, nearest first."""
    while (parent := node.parent) and node.type not in ("function_definition", "lambda"):
        if node == parent.child_by_field_name("consequence"):
            yield from _conjuncts(parent.child_by_field_name("condition"))
        elif parent.type == "boolean_operator" and node == parent.child_by_field_name("right"):
            yield from (each for each in _conjuncts(parent) if each.end_byte <= node.start_byte)
        earlier = node.prev_named_sibling if parent.type == "block" else None
        while earlier:
            if earlier.type == "assert_statement":
                yield from _conjuncts(earlier.named_child(0))
            earlier = earlier.prev_named_sibling
        node = parent


def _conjuncts(node: Node | None) -> Iterator[Node]:
    if node and any(child.type == "and" for child in node.children):
        for part in node.named_children:
            yield from _conjuncts(part)
    elif node:
        yield node
