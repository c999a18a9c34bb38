"""What a Python name refers to, worked out lazily and safely against import cycles."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from docfix.facts import TOP_LEVEL, Definition, Import
from docfix.project.file import File
from docfix.project.modules import Modules
from docfix.project.project import Project

_DOTTED = re.compile(r"[^\W\d][\w.]*")
_DYNAMIC = re.compile(r"setattr\(|globals\(\)|sys\.modules|__getattr(?:ibute)?__")
_PLAIN_BASES = frozenset({"builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol"})


@dataclass(frozen=True, slots=True)
class Symbol:
    """A definition, or a module if `definition` is None. A namespace package has no file."""

    module: str
    file: File | None = None
    definition: Definition | None = None

    @property
    def full_name(self) -> str:
        own = self.definition
        return f"{self.module}.{own.qualified_name}" if own else self.module


@dataclass(frozen=True, slots=True)
class Resolution:
    """Only `missing` is a defect. `external` names what comes from another project."""

    status: Literal["found", "missing", "ambiguous", "unknown"]
    symbol: Symbol | None = None
    external: str = ""


MISSING, AMBIGUOUS, UNKNOWN = Resolution("missing"), Resolution("ambiguous"), Resolution("unknown")


class Resolver:
    """Get it with `project.shared(Resolver)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules = project.shared(Modules)
        self._members: dict[tuple[Symbol, str], Resolution] = {}
        self._open: set[tuple[Symbol, str]] = set()
        self._cycles_met = 0

    def symbol(self, file: File, definition: Definition | None = None) -> Symbol:
        return Symbol(self._modules.name_of(file.path), file, definition)

    def lookup(self, dotted: str) -> Resolution:
        """Resolve a full path, such as `package.module.Class.method`."""
        first, *rest = dotted.split(".")
        return self._descend(self._module(first), rest)

    def resolve(self, file: File, dotted: str, scope: Definition | None = None) -> Resolution:
        """Resolve a name as code written in `scope` would. Local variables are not seen."""
        first, *rest = dotted.split(".")
        inner = scope
        while inner is not None:
            if inner is scope or inner.kind != "class":
                found = self._bound(self.symbol(file, inner), first)
                if found is not MISSING:
                    return self._descend(found, rest)
            inner = file.parent(inner)
        found = self.member(self.symbol(file), first)
        if found.symbol is None and not found.external and hasattr(builtins, first):
            found = Resolution("unknown", external=f"builtins.{first}")
        return self._descend(found, rest)

    def member(self, owner: Symbol, name: str) -> Resolution:
        """Resolve an attribute of a module or class."""
        key = (owner, name)
        if key in self._members:
            return self._members[key]
        if key in self._open:
            self._cycles_met += 1
            return MISSING
        self._open.add(key)
        cycles = self._cycles_met
        try:
            found = self._find_member(owner, name)
        finally:
            self._open.remove(key)
        # An answer from inside a cycle depends on where the cycle was entered.
        if cycles == self._cycles_met or not self._open:
            self._members[key] = found
        return found

    def bases(self, owner: Symbol) -> list[Resolution]:
        """Resolve the direct bases of a class."""
        file, definition = owner.file, owner.definition
        if file is None or definition is None:
            return []
        written = [base.partition("[")[0] for base in definition.bases if "=" not in base]
        return [
            self.resolve(file, base, file.parent(definition))
            if _DOTTED.fullmatch(base) and base != definition.name
            else UNKNOWN
            for base in written
        ]

    def ancestors(self, owner: Symbol) -> Iterator[Symbol]:
        """Yield a class and then its bases within the project, nearest first."""
        seen = [owner]
        for symbol in seen:
            yield symbol
            for base in self.bases(symbol):
                if base.symbol and base.symbol not in seen:
                    seen.append(base.symbol)

    def _descend(self, found: Resolution, names: list[str]) -> Resolution:
        for name in names:
            if found.symbol:
                found = self.member(found.symbol, name)
            elif found.external:
                found = Resolution("unknown", external=f"{found.external}.{name}")
        return found

    def _module(self, name: str) -> Resolution:
        paths = self._modules.paths_of(name)
        paths = [path for path in paths if path.endswith(".py")] or paths
        if len(paths) > 1:
            return AMBIGUOUS
        if paths:
            file = self._project.file(paths[0])
            return Resolution("found", Symbol(name, file)) if file else UNKNOWN
        if self._modules.exists(name):
            return Resolution("found", Symbol(name))
        inside = self._modules.exists(name.partition(".")[0])
        return UNKNOWN if inside else Resolution("unknown", external=name)

    def _find_member(self, owner: Symbol, name: str) -> Resolution:
        if owner.definition is None:
            return self._module_member(owner, name)
        return self._class_member(owner, name) if owner.definition.kind == "class" else UNKNOWN

    def _module_member(self, owner: Symbol, name: str) -> Resolution:
        found = self._bound(owner, name)
        if found.symbol is None and self._modules.exists(f"{owner.module}.{name}"):
            return self._module(f"{owner.module}.{name}")
        if found is not MISSING or owner.file is None:
            return found
        for item in reversed(owner.file.outline.imports):
            if item.name == "*":
                starred = self._descend(self._origin(owner.file, item), [name])
                if starred.symbol:
                    return starred
                found = found if starred is MISSING else UNKNOWN
        return UNKNOWN if _DYNAMIC.search(owner.file.text) else found

    def _class_member(self, owner: Symbol, name: str) -> Resolution:
        found = MISSING
        for ancestor in self.ancestors(owner):
            if (bound := self._bound(ancestor, name)) is not MISSING:
                return bound
            if self._may_have(ancestor, name):
                found = UNKNOWN
        return found

    def _may_have(self, owner: Symbol, name: str) -> bool:
        if not owner.file or not owner.definition or owner.definition.kind != "class":
            return True
        body = owner.file.read(owner.definition.span)
        return (
            hasattr(object, name)
            or bool(_DYNAMIC.search(body) or re.search(rf"self\.{re.escape(name)}\b", body))
            or any("=" in base for base in owner.definition.bases)
            or any(not b.symbol and b.external not in _PLAIN_BASES for b in self.bases(owner))
        )

    def _bound(self, owner: Symbol, name: str) -> Resolution:
        """Find what a scope itself binds to a name."""
        file, scope = owner.file, owner.definition
        if file is None:
            return MISSING
        if definitions := file.members(scope).get(name):
            return Resolution("found", Symbol(owner.module, file, definitions[-1]))
        parent = scope.index if scope else TOP_LEVEL
        for item in reversed(file.outline.imports):
            if item.bound == name and item.parent == parent:
                if item.name is None:
                    return self._module(item.module if item.aliased else name)
                found = self._descend(self._origin(file, item), [item.name])
                return UNKNOWN if found is MISSING else found
        return MISSING

    def _origin(self, file: File, item: Import) -> Resolution:
        found = self._module(self._modules.absolute(file.path, item.module, item.level))
        return UNKNOWN if item.level and found.external else found
