"""The names that a lazy module serves from a table, and whether it can serve any other."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Callable, Iterator

_IMPORTS = re.compile(r"import_module|__import__|(?i:lazy)|sys\.modules|ModuleType")


def parsed(text: str) -> ast.Module:
    """Give an empty module for what Python 3 cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


class Served:
    """Read from a module that has a `__getattr__` or hands its own name to a call.

    Attributes:
        origins: For each name of a table, the module that it comes from and its name there.
        submodules: The names that a table maps to the submodule of that name.
    """

    def __init__(self, text: str, module: str, exists: Callable[[str], bool]) -> None:
        self._tree = parsed(text)
        self._module, self._exists = module, exists
        self.origins: dict[str, tuple[str, str]] = {}
        self.submodules: set[str] = set()
        self._hooks = [
            (node.body, parameters[0].arg)
            for node in ast.walk(self._tree)
            if isinstance(node, ast.FunctionDef) and node.name == "__getattr__"
            if len(parameters := [*node.args.posonlyargs, *node.args.args]) == 1
        ]
        self._is_computed = False
        for key, value in _entries(self._tree) if _IMPORTS.search(text) else ():
            self._take(key, value)
        # What type checkers are shown makes up for entries that the program works out.
        self._is_whole = bool(self.origins) and (not self._is_computed or "TYPE_CHECKING" in text)

    def _take(self, key: str, value: ast.expr) -> None:
        names = _strings(value)
        if isinstance(value, ast.Constant | ast.Tuple) and names and key.isidentifier():
            if names[0] in (f"{self._module}.{key}", f".{key}") and len(names) == 1:
                self.submodules.add(key)
                return
            module, _, name = names[0].partition(":")
            if origin := self._named(module):
                self.origins[key] = origin, names[1] if names[1:] else name or key
                return
            module, _, name = names[0].rpartition(".")
            if name == key and module and (origin := self._named(module)):
                self.origins[key] = origin, name
                return
        if origin := self._named(key):
            self._is_computed |= not _is_literal(value)
            if not isinstance(value, ast.Constant):
                self.origins |= {name: (origin, name) for name in names if name.isidentifier()}

    def _named(self, written: str) -> str:
        """A table names a module in full, or from the package that it stands in."""
        paths = (f"{self._module}.{written.removeprefix('.')}", written)
        return next((path for path in paths if self._exists(path) and path != self._module), "")

    def replaces_itself(self) -> bool:
        """Tell whether the module gives way to a lazy one that is made from its tables."""
        return self._is_whole and not self._hooks

    def hook_is_gated(self) -> bool:
        """Tell whether `__getattr__` answers only to names that the module's text spells."""
        return bool(self._hooks) and all(self._is_gated(*hook) for hook in self._hooks)

    def _is_gated(self, body: list[ast.stmt], name: str) -> bool:
        for statement in body:
            match statement:
                case ast.If(ast.Compare(ast.Name(left), [operator], [table]), branch, other) if (
                    left == name and self._is_spelt(table)
                ):
                    if isinstance(operator, ast.NotIn) and isinstance(branch[-1], ast.Raise):
                        return True
                    is_test = isinstance(operator, ast.Eq | ast.In)
                    if not (is_test and self._is_gated(other, name)):
                        return False
                case _:
                    results = (n.value for n in ast.walk(statement) if isinstance(n, ast.Return))
                    if not all(
                        isinstance(each, ast.Subscript) and self._is_spelt(each.value)
                        for each in results
                    ):
                        return False
        return True

    def _is_spelt(self, table: ast.expr) -> bool:
        if not isinstance(table, ast.Name):
            return _is_literal(table)
        values = [
            node.value
            for node in ast.walk(self._tree)
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
            if isinstance(target, ast.Name) and target.id == table.id
        ]
        is_cache = all(isinstance(each, ast.Dict) and not each.keys for each in values)
        return bool(values) and (self._is_whole or is_cache or all(map(_is_literal, values)))


def _entries(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Yield what dictionaries hold under a string, and what is assigned or added under one."""
    for node in ast.walk(tree):
        match node:
            case ast.Dict(keys, values):
                for key, value in zip(keys, values, strict=True):
                    if isinstance(key, ast.Constant) and isinstance(key.value, str):
                        yield key.value, value
            case ast.Call(func=ast.Name("dict"), keywords=keywords):
                yield from ((each.arg, each.value) for each in keywords if each.arg)
            case (
                ast.Assign([ast.Subscript(slice=ast.Constant(str(name)))], value)
                | ast.AugAssign(ast.Subscript(slice=ast.Constant(str(name))), value=value)
                | ast.Call(ast.Attribute(ast.Subscript(slice=ast.Constant(str(name)))), [value])
            ):
                yield name, value


def _strings(node: ast.expr) -> list[str]:
    items = node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]
    return [n.value for n in items if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def _is_literal(node: ast.expr) -> bool:
    """Tell whether the items of a collection, or the keys of a dictionary, are all spelt out."""
    if isinstance(node, ast.Dict):
        return all(isinstance(key, ast.Constant) for key in node.keys)
    items = node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]
    return all(isinstance(item, ast.Constant) for item in items)
