"""What an expression evidently is: a module, a definition, or an instance of a class."""

from __future__ import annotations

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from docfix.analysis.naming import files_naming
from docfix.analysis.python.example_code import ExampleCode
from docfix.analysis.python.family import CONSTRUCTORS
from docfix.analysis.python.module_code import ModuleCode, Scope
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.resolver import PLAIN_BASES, Resolution, Resolver, Symbol
from docfix.analysis.python.uses import Binding, Use
from docfix.analysis.python.value import (
    FOREIGN,
    PLAIN_TYPES,
    UNKNOWN,
    Value,
    Values,
    as_method,
    instance_of,
    is_protocol,
)
from docfix.core.model import Language, Span
from docfix.core.text import whole_words
from docfix.project.file import File
from docfix.project.project import Project

_MAX_DEPTH = 24
_LITERALS = (
    ast.Constant, ast.JoinedStr, ast.List, ast.Tuple, ast.Set, ast.Dict,
    ast.ListComp, ast.SetComp, ast.DictComp,
)  # fmt: skip
_RETURN = re.compile(r"\breturn (.*)")
_PARTIALS = ("functools.partial", "functools.partialmethod")


class Evaluator:
    """Gives all the values that an expression may have. Get it with `project.shared`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.resolver = project.shared(Resolver)
        self._modules = project.shared(Modules)
        self._code: dict[str, ModuleCode] = {}
        self._examples: dict[tuple[str, int], ExampleCode] = {}
        self._known: dict[tuple[str, Scope], Values] = {}
        self._granted: dict[str, list[Value]] = {}
        self._declared: dict[tuple[ModuleCode, str], list[Value]] = {}
        self._depth = 0

    def code(self, file: File) -> ModuleCode:
        if file.path not in self._code:
            self._code[file.path] = ModuleCode(file)
        return self._code[file.path]

    def examples(self, file: File, name: str | None = None) -> Iterator[ExampleCode]:
        """Yield the examples of each docstring or page, or of those that hold a name."""
        for span in (place.span for place in file.doc_places):
            if name is None or any(whole_words(file.text, name, span)):
                key = (file.path, span.start)
                if key not in self._examples:
                    self._examples[key] = ExampleCode(file, span)
                yield self._examples[key]

    def uses(self, file: File, name: str) -> Iterator[Use]:
        """Yield the uses of a name in a file's code and in its examples."""
        if file.language is Language.PYTHON:
            yield from self.code(file).uses(name)
        for examples in self.examples(file, name):
            yield from examples.uses(name)

    def of(self, expression: str, scope: Scope) -> Values:
        key = (expression, scope)
        if key not in self._known:
            self._known[key] = frozenset({UNKNOWN})  # The answer within a cycle.
            self._known[key] = frozenset(self._evaluate(parse_expression(expression), scope))
        return self._known[key]

    def of_use(self, use: Use) -> Values:
        if use.kind == "import":
            return self.member(self.module(use.scope.file, use.owner), use.name)
        return self.of(use.expression, use.scope)

    def _evaluate(self, node: ast.expr | None, scope: Scope) -> list[Value]:
        self._depth += 1
        try:
            return list(self._cases(node, scope)) if self._depth < _MAX_DEPTH else [UNKNOWN]
        finally:
            self._depth -= 1

    def _cases(self, node: ast.expr | None, scope: Scope) -> Iterable[Value]:
        if isinstance(node, ast.Name):
            return self._name(node.id, scope)
        if isinstance(node, ast.Attribute):
            owners = self._evaluate(node.value, scope)
            return [value for owner in owners for value in self.member(owner, node.attr)]
        if isinstance(node, ast.Call):
            callees = self._evaluate(node.func, scope)
            return [value for callee in callees for value in self._result(callee, node, scope)]
        if isinstance(node, ast.IfExp | ast.BoolOp):
            parts = node.values if isinstance(node, ast.BoolOp) else [node.body, node.orelse]
            return [value for part in parts for value in self._evaluate(part, scope)]
        if isinstance(node, ast.Constant) and node.value is None:
            return []  # Nothing can be done with it, so it is never the receiver.
        return [FOREIGN if isinstance(node, _LITERALS) else UNKNOWN]

    def _name(self, name: str, scope: Scope) -> Iterable[Value]:
        bindings = scope.bindings(name)
        if not bindings:
            return self._unbound(name, scope.file, scope.is_example)
        values = (value for binding in bindings for value in self.bound(binding, scope.file))
        if bindings is not scope.code.declarations(name):
            return list(values)
        # Else a file that defines a name again and again would take the square of its length.
        if (key := (scope.code, name)) not in self._declared:
            self._declared[key] = list(dict.fromkeys(values))
        return self._declared[key]

    def _unbound(self, name: str, file: File, is_example: bool) -> Iterable[Value]:
        found = self.resolver.resolve(file, name)
        if found.symbol or found.external or not is_example:
            return self._resolved(found)
        if name not in self._granted:
            self._granted[name] = list(self._taken_for_granted(name))
        return self._granted[name]

    def _taken_for_granted(self, name: str) -> Iterable[Value]:
        """Examples often leave out the import of a package, or of what only one module defines."""
        if self._modules.exists(name):
            return self._resolved(self.resolver.lookup(name))
        if module := self._usual_alias(name):
            return self._resolved(self.resolver.lookup(module))
        defined = [
            self.resolver.symbol(file, found)
            for file in files_naming(self.project, name, Language.PYTHON)
            for found in file.members(None).get(name, ())
        ]
        is_sole = len({symbol.full_name for symbol in defined}) == 1
        if is_sole and defined[0].definition and defined[0].definition.kind != "variable":
            return [Value("symbol", defined[0])]
        return [UNKNOWN]

    def _usual_alias(self, name: str) -> str:
        """Give the module that the project imports under a short name, if there is just one."""
        pattern = rf"(?m)^import ([\w.]+) as {re.escape(name)}\b"
        paths = self.project.search(f" as {name}", self.project.sources(Language.PYTHON))
        modules = {m for path in paths for m in re.findall(pattern, self.project.text(path) or "")}
        return modules.pop() if len(modules) == 1 else ""

    def dotted(self, file: File, path: str) -> Value:
        """Resolve a path as docs and strings write it: in full, or as an example would."""
        first, *rest = path.split(".")
        for cut in range(len(rest), -1, -1):
            if self._modules.exists(module := ".".join([first, *rest[:cut]])):
                values, rest = [self.module(file, module)], rest[cut:]
                break
        else:
            values = list(self._unbound(first, file, True) if first.isidentifier() else ())
        for name in rest:
            values = [value for owner in values for value in self.member(owner, name)]
        return values[0] if len(set(values)) == 1 else UNKNOWN

    def bound(self, binding: Binding, file: File) -> Iterable[Value]:
        if binding.kind == "import":
            module = self.module(file, binding.text)
            return self.member(module, binding.name) if binding.name else [module]
        if binding.definition:
            symbol = self.resolver.symbol(file, binding.definition)
            if binding.kind == "definition":
                return [Value("symbol", symbol)]
            return [Value("instance" if binding.kind == "self" else "subclass", symbol)]
        if binding.scope and binding.kind == "value":
            return self.of(binding.text, binding.scope)
        if binding.scope and binding.kind == "entered":
            return map(self._entered, self.of(binding.text, binding.scope))
        if binding.scope and binding.kind == "annotation":
            return self._annotated(parse_expression(binding.text), binding.scope)
        return [FOREIGN if binding.kind == "definition" else UNKNOWN]

    def _entered(self, manager: Value) -> Value:
        """Give what `with` binds, which is often the manager itself."""
        methods = (self.lookup(manager, name).symbol for name in ("__enter__", "__aenter__"))
        bodies = (m.file.read(m.definition.span) for m in methods if m and m.file and m.definition)
        is_itself = {result for body in bodies for result in _RETURN.findall(body)} == {"self"}
        return manager if is_itself else Value("unknown", origin=manager.origin)

    def module(self, importer: File, written: str) -> Value:
        name = written.lstrip(".")
        level = len(written) - len(name)
        name = self._modules.absolute(importer.path, name, level)
        paths = self._modules.visible_paths(name, importer.path)
        if not paths and name not in sys.stdlib_module_names:
            paths = self._modules.paths_of(name)  # It may be reached through `sys.path`.
        if not paths and not self._modules.exists(name):
            # A package without `__init__.py` has no name of its own.
            tail = "/" + name.replace(".", "/") + ".py"
            named = self._modules.paths_of(name.rpartition(".")[2])
            paths = [path for path in named if f"/{path}".endswith(tail)]
        paths = [path for path in paths if path.endswith(".py")] or paths
        if len(paths) == 1 and (file := self.project.file(paths[0])):
            return Value("symbol", self.resolver.symbol(file))
        found = self.resolver.lookup(name) if name and not paths else Resolution("unknown")
        return UNKNOWN if level and found.external else next(iter(self._resolved(found)), UNKNOWN)

    def lookup(self, owner: Value, name: str) -> Resolution:
        """Find where an attribute is defined, without following it if it is a variable."""
        if owner.symbol is None:
            return Resolution("unknown", external=owner.external and f"{owner.external}.{name}")
        if owner.kind != "super":
            return self.resolver.member(owner.symbol, name)
        bases = (base.symbol for base in self.resolver.bases(owner.symbol) if base.symbol)
        found = (self.resolver.member(base, name) for base in bases)
        return next((each for each in found if each.symbol), Resolution("unknown"))

    def member(self, owner: Value, name: str) -> Values:
        if owner.kind == "instance" and name == "__class__":
            return frozenset({Value("subclass", owner.symbol)})
        found = self.lookup(owner, name)
        stored = list(self._stored(owner.symbol, name)) if owner.kind == "instance" else []
        # The resolver knows that `self.name` is assigned somewhere, but not to what.
        is_declared = found.symbol and (
            found.symbol.definition is None or found.symbol.definition.index >= 0
        )
        if is_declared or found.external:
            values = self._resolved(found)
            is_object = owner.kind in ("instance", "super")
            return frozenset([*(map(as_method, values) if is_object else values), *stored])
        origin = owner.origin or self._outside_base(owner.symbol)
        unseen = FOREIGN if owner.kind == "foreign" else UNKNOWN
        return frozenset(stored or [replace(unseen, origin=origin and f"{origin}.{name}")])

    def _outside_base(self, owner: Symbol | None) -> str:
        """Name the class of another project that a class derives from, if there is just one."""
        lineage = self.resolver.ancestors(owner) if owner else ()
        bases = (base for each in lineage for base in self.resolver.bases(each) if not base.symbol)
        names = {base.external for base in bases} - PLAIN_BASES
        return names.pop() if len(names) == 1 else ""

    def functions(self, value: Value) -> list[Symbol]:
        """Give the functions that may get the arguments when a value is called."""
        symbol = value.symbol
        if symbol is None or symbol.definition is None:
            return []
        if symbol.definition.kind != "class":
            return [symbol]
        names = ("__call__",) if value.kind == "instance" else CONSTRUCTORS
        return [found for name in names if (found := self.resolver.member(symbol, name).symbol)]

    def _stored(self, owner: Symbol | None, name: str) -> Iterator[Value]:
        """Yield what the methods of a class assign to an attribute of `self`."""
        for ancestor in self.resolver.ancestors(owner) if owner else ():
            if ancestor.file and ancestor.definition:
                code = self.code(ancestor.file)
                for span in whole_words(code.file.text, f"self.{name}", ancestor.definition.span):
                    target = code.node_at(span)
                    above = target.parent
                    if above and above.type == "assignment" and above.named_child(0) == target:
                        yield from self.bound(code.assigned(above), code.file)

    def _resolved(self, found: Resolution) -> Iterable[Value]:
        symbol = found.symbol
        if symbol is None:
            return [Value("foreign", external=found.external) if found.external else UNKNOWN]
        file, definition = symbol.file, symbol.definition
        if file and definition and definition.kind == "variable":
            scope = self.code(file).scope_at(definition.name_span)
            return self.of(definition.name, scope)
        if definition and any(d.endswith(("property", ".setter")) for d in definition.decorators):
            return self._returned(symbol)
        return [Value("symbol", symbol)]

    def _result(self, callee: Value, call: ast.Call, scope: Scope) -> Iterable[Value]:
        if callee.external in _PARTIALS and call.args:
            return [replace(v, is_partial=True) for v in self._evaluate(call.args[0], scope)]
        if callee.external == "builtins.super" and (owner := scope.enclosing_class()):
            named = self._evaluate(call.args[0], scope) if call.args else []
            symbol = named[0].symbol if named else self.resolver.symbol(scope.file, owner)
            return [Value("super", symbol) if symbol else UNKNOWN]
        if callee.external == "builtins.super" and (base := scope.only_base()):
            return map(instance_of, self.of(*base))  # An example's own class is in no outline.
        if callee.external == "builtins.type" and len(call.args) == 1:
            instances = self._evaluate(call.args[0], scope)
            return [
                Value("subclass", v.symbol) if v.kind == "instance" else UNKNOWN for v in instances
            ]
        definition = callee.symbol.definition if callee.symbol else None
        if callee.symbol and definition and definition.kind == "function":
            return self._returned(callee.symbol)
        return [instance_of(callee)]

    def _returned(self, function: Symbol) -> Iterable[Value]:
        file, definition = function.file, function.definition
        if file is None or definition is None or not definition.type:
            return [UNKNOWN]
        scope = self.code(file).scope_at(Span(definition.span.start, definition.span.start + 1))
        return self._annotated(parse_expression(definition.type), scope)

    def _annotated(self, node: ast.expr | None, scope: Scope) -> list[Value]:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return self._annotated(parse_expression(node.value), scope)
        if isinstance(node, ast.BinOp):
            return self._annotated(node.left, scope) + self._annotated(node.right, scope)
        if isinstance(node, ast.Subscript):
            if not ast.unparse(node.value).endswith(("Optional", "Union")):
                return self._annotated(node.value, scope)
            parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            return [value for part in parts for value in self._annotated(part, scope)]
        values = self.of(ast.unparse(node), scope) if node else [UNKNOWN]
        # A protocol or an outside base class may stand for a class of the project.
        return [
            Value("unknown", origin=value.external)
            if is_protocol(value) or value.external not in {"", *PLAIN_TYPES}
            else instance_of(value)
            for value in values
        ]


@lru_cache(maxsize=4096)
def parse_expression(expression: str) -> ast.expr | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(f"({expression}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
