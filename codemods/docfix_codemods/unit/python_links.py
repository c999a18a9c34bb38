"""Calls, attributes and overrides in Python, resolved through imports."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from docfix.api import Definition, File, Language, Project, Resolver, Symbol
from docfix.api.code import Signature, callees, signatures
from docfix_codemods.unit.links import Callee, Stop
from docfix_codemods.unit.subjects import is_plain_quantity
from docfix_codemods.unit.terms import Use


class PythonLinks:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._resolver = project.shared(Resolver)
        self._users: dict[str, list[str]] = {}
        self._callees: dict[tuple[str, Use], Callee] = {}

    def callee(self, at: Stop, use: Use) -> Callee:
        if (key := (at.file.path, use)) not in self._callees:
            self._callees[key] = self._callee(at, use)
        return self._callees[key]

    def _callee(self, at: Stop, use: Use) -> Callee:
        found = callees(self._project, at.file, use.target, use.span)
        names = tuple(dict.fromkeys(callee.name for callee in found))
        # A module's name has several values as fallbacks do; a variable's may have nothing alike.
        if len(names) > 1 and (use.receiver or use.target.startswith("self.")):
            return Callee()
        # The settings may know a sink by the name of a variable that holds it.
        held = None if use.receiver else self._resolver.resolve(at.file, use.target).symbol
        if held and held.definition and held.definition.kind == "variable":
            names = (held.full_name, *names)
        slot = int(use.slot) if use.slot.isdigit() else use.slot
        taken = (stop for callee in found for stop in _taking(callee.signatures, slot))
        stops = (stop for stop in taken if is_plain_quantity(stop.definition, stop.source))
        return Callee(names, tuple(dict.fromkeys(stops)))

    def _class_of(self, at: Stop) -> Symbol | None:
        owner: Definition | None = at.definition
        while owner and owner.kind != "class":
            owner = at.file.parent(owner)
        return self._resolver.symbol(at.file, owner) if owner else None

    def readers(self, at: Stop) -> Iterator[Stop]:
        read = re.compile(rf"self{re.escape(at.source)}\b(?! *=[^=])")
        for file, method in self._methods(at):
            if read.search(file.text, method.span.start, method.span.end):
                yield Stop(file, method, at.source)

    def setters(self, at: Stop) -> list[Stop]:
        return [
            Stop(file, method, parameter.name)
            for file, method in self._methods(at)
            if f".{method.name}" == at.source and "".join(method.decorators).endswith(".setter")
            for parameter in (method.parameters or ())[1:]
        ]

    def _methods(self, at: Stop) -> Iterator[tuple[File, Definition]]:
        owner = self._class_of(at)
        if owner is None:
            return
        for symbol in (*self._resolver.ancestors(owner), *self._subclasses(owner, [at.file])):
            file = symbol.file
            for members in file.members(symbol.definition).values() if file else ():
                yield from ((file, method) for method in members if file and method.parameters)

    def bodies(self, at: Stop, *, far: bool) -> Iterator[Stop]:
        if at.definition.kind == "class":
            for stop in _taking(signatures(self._project, at.file, at.definition), at.source):
                types = (p.type for p in stop.definition.parameters or () if p.name == at.source)
                if is_plain_quantity(stop.definition, at.source, *types):
                    yield stop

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


def _taking(written: Sequence[Signature], slot: int | str) -> Iterator[Stop]:
    for signature in written[-1:]:
        if signature.definition.kind == "function" and (taken := signature.taking(slot)):
            yield Stop(signature.file, signature.definition, taken[1].name)


def _is_abstract(at: Stop) -> bool:
    """Tell whether a method leaves a parameter to its overrides."""
    body, doc = at.definition.body, at.definition.doc
    return bool(
        body
        and at.source
        not in at.file.text[(doc.span if doc else body).end if doc else body.start : body.end]
    )
