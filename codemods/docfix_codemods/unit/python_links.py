"""Calls, attributes and overrides in Python, resolved through imports."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Definition, File, Language, Project, Resolution, Resolver, Symbol
from docfix_codemods.unit.links import Callee, Stop
from docfix_codemods.unit.terms import Use

_MADE_BY = re.compile(r"([\w.]+)\(")
_UNKNOWN = Resolution("unknown")


class PythonLinks:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._resolver = project.shared(Resolver)
        self._users: dict[str, list[str]] = {}

    def callee(self, at: Stop, use: Use) -> Callee:
        found, bound = self._resolve(at, use)
        symbol = found.symbol
        if symbol is None:
            return Callee((found.external,) if found.external else ())
        names = (symbol.full_name,)
        if symbol.definition and symbol.definition.kind == "class":
            symbol, bound = self._resolver.member(symbol, "__init__").symbol, True
        if not symbol or not symbol.file or not symbol.definition:
            return Callee(names)
        function = symbol.definition
        parameters = function.parameters or ()
        if "classmethod" in function.decorators or (
            bound and "staticmethod" not in function.decorators
        ):
            parameters = parameters[1:]
        taken = [
            parameter.name
            for position, parameter in enumerate(parameters)
            if (use.slot == parameter.name and parameter.kind in ("ordinary", "keyword_only"))
            or (use.slot == str(position) and parameter.kind in ("ordinary", "positional_only"))
        ]
        return Callee(names, tuple(Stop(symbol.file, function, name) for name in taken))

    def _resolve(self, at: Stop, use: Use) -> tuple[Resolution, bool]:
        """Find what is called, and whether it is called on an instance."""
        file, resolver = at.file, self._resolver
        if not use.target or use.receiver == "?":
            return _UNKNOWN, False
        if use.receiver:
            return self._method(
                resolver.resolve(file, use.receiver, at.definition), use.target
            ), True
        *path, name = use.target.split(".")
        if path and path[0] in ("self", "cls", "super"):
            owner = self._class_of(at)
            if owner is None or len(path) > 2:
                return _UNKNOWN, False
            if len(path) == 2:
                return self._method(self._attribute_type(owner, path[1]), name), True
            starts = resolver.bases(owner) if path == ["super"] else [Resolution("found", owner)]
            found = (self._method(start, name) for start in starts)
            return next((each for each in found if each.symbol or each.external), _UNKNOWN), True
        held = resolver.resolve(file, ".".join(path), at.definition).symbol if path else None
        if held and held.file and held.definition and held.definition.kind == "variable":
            value = held.definition.body
            made = _MADE_BY.match(held.file.read(value)) if value else None
            return self._method(
                resolver.resolve(held.file, made[1]) if made else _UNKNOWN, name
            ), True
        return resolver.resolve(file, use.target, at.definition), False

    def _method(self, owner: Resolution, name: str) -> Resolution:
        if owner.symbol is None:
            return Resolution("unknown", external=owner.external and f"{owner.external}.{name}")
        found = self._resolver.member(owner.symbol, name)
        if found.symbol:
            return found
        foreign = [base for base in self._resolver.bases(owner.symbol) if base.external]
        return self._method(foreign[0], name) if len(foreign) == 1 else _UNKNOWN

    def _attribute_type(self, owner: Symbol, name: str) -> Resolution:
        """Resolve the one class that is ever assigned to an attribute."""
        assigned = re.compile(rf"self\.{re.escape(name)}(?::[^=\n]+)? *= *([\w.]+\(?)")
        for symbol in self._resolver.ancestors(owner):
            if symbol.file and symbol.definition:
                values = set(assigned.findall(symbol.file.read(symbol.definition.span))) - {"None"}
                if values:
                    made = _MADE_BY.match(values.pop())
                    if made is None or values:
                        break
                    return self._resolver.resolve(symbol.file, made[1])
        return _UNKNOWN

    def _class_of(self, at: Stop) -> Symbol | None:
        owner: Definition | None = at.definition
        while owner and owner.kind != "class":
            owner = at.file.parent(owner)
        return self._resolver.symbol(at.file, owner) if owner else None

    def readers(self, at: Stop) -> Iterator[Stop]:
        owner = self._class_of(at)
        if owner is None:
            return
        read = re.compile(rf"self{re.escape(at.source)}\b(?! *=[^=])")
        for symbol in (*self._resolver.ancestors(owner), *self._subclasses(owner, [at.file])):
            file = symbol.file
            for members in file.members(symbol.definition).values() if file else ():
                for method in members:
                    span = method.span
                    if file and method.parameters and read.search(file.text, span.start, span.end):
                        yield Stop(file, method, at.source)

    def bodies(self, at: Stop, *, far: bool) -> Iterator[Stop]:
        yield from ()

    def overrides(self, at: Stop, *, far: bool) -> Iterator[Stop]:
        parent, name = at.file.parent(at.definition), at.definition.name
        if parent is None or parent.kind != "class" or name == "__init__":
            return
        files = [at.file]
        if far and _is_abstract(at):
            paths = self._project.search(f"def {name}(", self._paths_naming(parent.name))
            files += [
                file
                for path in paths
                if path != at.file.path and (file := self._project.file(path))
            ]
        for symbol in self._subclasses(self._resolver.symbol(at.file, parent), files):
            for method in (
                symbol.file.members(symbol.definition).get(name, ()) if symbol.file else ()
            ):
                if symbol.file and any(p.name == at.source for p in method.parameters or ()):
                    yield Stop(symbol.file, method, at.source)

    def _paths_naming(self, name: str) -> list[str]:
        if name not in self._users:
            self._users[name] = self._project.search(name, self._project.sources(Language.PYTHON))
        return self._users[name]

    def _subclasses(self, owner: Symbol, files: list[File]) -> Iterator[Symbol]:
        names = {owner.definition.name if owner.definition else ""}
        for file in files:
            for found in file.outline.definitions:
                if any(base.partition("[")[0].rpartition(".")[2] in names for base in found.bases):
                    symbol = self._resolver.symbol(file, found)
                    if symbol != owner and owner in self._resolver.ancestors(symbol):
                        names.add(found.name)
                        yield symbol


def _is_abstract(at: Stop) -> bool:
    """Tell whether a method leaves a parameter to its overrides."""
    body, doc = at.definition.body, at.definition.doc
    return bool(
        body
        and at.source
        not in at.file.text[(doc.span if doc else body).end if doc else body.start : body.end]
    )
