"""What a Python name refers to, worked out lazily and safely against import cycles."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from docfix.analysis.python.class_body import ClassBody
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.namespaces import Namespace
from docfix.core.facts import TOP_LEVEL, Definition, Import
from docfix.core.model import Span
from docfix.project.file import File
from docfix.project.project import Project

_DOTTED = re.compile(r"[^\W\d][\w.]*")
_CALL_WITH_NAME = re.compile(r"""[\w.]++\(["'](?>\w*+\.)*+(\w++)["']\)""")
_NOT_IN_OUTLINE = -2
_MAX_DEPTH = 100
PLAIN_BASES = frozenset({"builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol"})


@dataclass(frozen=True, slots=True)
class Symbol:
    """A definition, or a module if `definition` is None. A namespace package has no file."""

    module: str
    file: File | None = None
    definition: Definition | None = None

    def __hash__(self) -> int:
        """A definition's own hash would take in all of its parameters."""
        return hash(self.module) + (self.definition.name_span.start if self.definition else 0)

    @property
    def full_name(self) -> str:
        """The dotted path at which it is defined, starting with its module."""
        own = self.definition
        return f"{self.module}.{own.qualified_name}" if own else self.module


@dataclass(frozen=True, slots=True)
class Resolution:
    """Only `missing` is a defect. `external` names what comes from another project.

    With `has_rival`, the name is bound to something else in another branch of an `if` or `try`.
    """

    status: Literal["found", "missing", "ambiguous", "unknown"]
    symbol: Symbol | None = None
    external: str = ""
    has_rival: bool = False


MISSING, AMBIGUOUS, UNKNOWN = Resolution("missing"), Resolution("ambiguous"), Resolution("unknown")
_PENDING = [UNKNOWN]  # The bases of a class that inherits from itself.


class Resolver:
    """Get it with `project.shared(Resolver)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules = project.shared(Modules)
        self._members: dict[tuple[Symbol, str], Resolution] = {}
        self._open: set[tuple[Symbol, str]] = set()
        self._cycles_met = 0
        self._namespaces: dict[str, Namespace] = {}
        self._bodies: dict[Symbol, ClassBody] = {}
        self._origins: dict[tuple[str, str, int], Resolution] = {}
        self._starred: dict[Symbol, tuple[set[str], bool]] = {}
        self._bases: dict[Symbol, list[Resolution]] = {}
        self._orders: dict[Symbol, list[Symbol]] = {}
        self._paths: dict[str, Resolution] = {}
        self._module = cache(self._find_module)

    def symbol(self, file: File, definition: Definition | None = None) -> Symbol:
        return Symbol(self._modules.name_of(file.path), file, definition)

    def lookup(self, dotted: str) -> Resolution:
        """Resolve a full path, such as `package.module.Class.method`."""
        if dotted not in self._paths:
            self._paths[dotted] = self._lookup(dotted.split("."))
        return self._paths[dotted]

    def _lookup(self, parts: list[str]) -> Resolution:
        # As in an import, a submodule wins over a function of the same name on the way.
        depth = 1
        while depth < len(parts) - 1 and self._modules.exists(".".join(parts[: depth + 1])):
            depth += 1
        top = self._module(parts[0])
        if depth > 1 and not top.external:
            found = self._descend(self._module(".".join(parts[:depth])), parts[depth:])
            if found.symbol:
                return found
        return self._descend(top, parts[1:])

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

    def names(self, owner: Symbol) -> set[str]:
        """List the attributes of a module or class that can be seen. Ask `member` about each."""
        if owner.definition is None:
            names = set(self._modules.children(owner.module))
            for part in self._with_stub(owner):
                assert part.file
                names |= self._namespace(part.file).own_names
                for item in self._namespace(part.file).stars:
                    if origin := self._origin(part.file, item).symbol:
                        names |= self._star_names(origin)[0]
            return names
        return {
            name
            for each in self.ancestors(owner)
            if each.file and each.definition and each.definition.kind == "class"
            for name in (*each.file.members(each.definition), *self._instance_attributes(each))
        }

    def listed(self, module: Symbol) -> frozenset[str] | None:
        """Give the names in a module's `__all__`, or None if it has none or computes it."""
        is_module = module.definition is None
        return self._namespace(module.file).listed if module.file and is_module else None

    def only_deprecates(self, module: Symbol, name: str) -> bool:
        """Tell whether a module gives a name only through a `__getattr__` that warns against it."""
        file = module.file if module.definition is None else None
        return file is not None and self._namespace(file).only_deprecates(name)

    def is_lazy(self, module: Symbol) -> bool:
        """Tell whether a module's names were read from the table of a lazy loader."""
        file = module.file if module.definition is None else None
        return file is not None and self._namespace(file).is_lazy

    def bases(self, owner: Symbol) -> list[Resolution]:
        """Resolve the direct bases of a class."""
        file, definition = owner.file, owner.definition
        if file is None or definition is None:
            return []
        if owner not in self._bases:
            self._bases[owner] = _PENDING
            written = [base.partition("[")[0] for base in definition.bases if "=" not in base]
            self._bases[owner] = [
                self.resolve(file, base, file.parent(definition))
                if _DOTTED.fullmatch(base) and base != definition.name
                else UNKNOWN
                for base in written
            ]
        return self._bases[owner]

    def may_stand_in(self, symbol: Symbol) -> bool:
        """Tell whether a definition is one of several, such as a dummy for a failed import."""
        file, own = symbol.file, symbol.definition
        if file is None or own is None or not own.conditional:
            return False
        namespace = self._namespace(file)
        return (
            len(namesakes(symbol)) > 1
            or (own.parent, own.name) in namespace.bindings
            or any(item.conditional for item in namespace.stars)
        )

    def ancestors(self, owner: Symbol) -> Iterator[Symbol]:
        """Yield a class and then its bases within the project, in Python's order."""
        return iter(self._linearised(owner, ()))

    def _linearised(self, owner: Symbol, below: tuple[Symbol, ...]) -> list[Symbol]:
        """Merge the orders of the bases as C3 does. Where Python would refuse, the first wins."""
        if owner in self._orders:
            return self._orders[owner]
        below = (*below, owner)
        bases = [b.symbol for b in self.bases(owner) if b.symbol and b.symbol not in below]
        bases = bases if len(below) < _MAX_DEPTH else []
        rows = [*(self._linearised(base, below) for base in bases), bases]
        order = [owner]
        while rows := [rest for row in rows if (rest := [s for s in row if s != order[-1]])]:
            heads = (row[0] for row in rows if not any(row[0] in other[1:] for other in rows))
            order.append(next(heads, rows[0][0]))
        # Resolving a base may ask about this very class, whose bases are then not known yet.
        if all(self._bases.get(each) is not _PENDING for each in order):
            self._orders[owner] = order
        return order

    def _descend(self, found: Resolution, names: list[str]) -> Resolution:
        for name in names:
            if found.symbol:
                inner = self.member(found.symbol, name)
                found = UNKNOWN if found.has_rival and inner is MISSING else inner
            elif found.external:
                found = Resolution("unknown", external=f"{found.external}.{name}")
        return found

    def _find_module(self, name: str, importer: str = "") -> Resolution:
        top = name.partition(".")[0]
        if not self._modules.visible_paths(top, importer) and (
            self._modules.paths_of(top) or not self._modules.is_package(top)
        ):
            return Resolution("unknown", external=name)
        paths = self._modules.visible_paths(name, importer)
        paths = [path for path in paths if path.endswith(".py")] or paths
        if len(paths) > 1:
            return AMBIGUOUS
        if paths:
            file = self._project.file(paths[0])
            return Resolution("found", Symbol(name, file)) if file else UNKNOWN
        return Resolution("found", Symbol(name)) if self._modules.exists(name) else UNKNOWN

    def _namespace(self, file: File) -> Namespace:
        if file.path not in self._namespaces:
            self._namespaces[file.path] = Namespace(file, self._modules)
        return self._namespaces[file.path]

    def _with_stub(self, module: Symbol) -> Iterator[Symbol]:
        if module.file:
            yield module
            stub = f"{module.file.path}i"
            if stub in self._modules.paths_of(module.module) and (file := self._project.file(stub)):
                yield Symbol(module.module, file)

    def _find_member(self, owner: Symbol, name: str) -> Resolution:
        if owner.definition is None:
            return self._module_member(owner, name)
        return self._class_member(owner, name) if owner.definition.kind == "class" else UNKNOWN

    def _module_member(self, owner: Symbol, name: str) -> Resolution:
        found, full_name = self._bound(owner, name), f"{owner.module}.{name}"
        if self._modules.exists(full_name) and (not found.symbol or _is_proxy(found.symbol, name)):
            module = self._module(full_name, owner.file.path if owner.file else "")
            return self._hiding(owner, module, name) or module
        if found is not MISSING:
            return found
        for part in self._with_stub(owner):
            for offered in (self._bound(part, name), self._star_member(part, name)):
                if offered.symbol:
                    return offered
                found = found if offered is MISSING else offered
        if found is not MISSING:
            return found
        if owner.file is None:  # Another distribution may add to a namespace package.
            return UNKNOWN
        namespace = self._namespace(owner.file)
        unseen = namespace.is_open or namespace.hints_at(name) or name.startswith("__")
        return UNKNOWN if unseen or self._modules.is_built(full_name) else MISSING

    def _hiding(self, package: Symbol, module: Resolution, name: str) -> Resolution | None:
        """After `from .Box import *`, the package's `Box` is the class and not its module."""
        file, origin = package.file, module.symbol
        if not (file and origin and origin.file and name in origin.file.members(None)):
            return None
        is_starred = any(self._origin(file, item) == module for item in self._namespace(file).stars)
        takes_it = is_starred and self._namespace(origin.file).exports(name)
        return self.member(origin, name) if takes_it else None

    def _star_member(self, owner: Symbol, name: str) -> Resolution:
        assert owner.file
        found = MISSING
        for item in self._namespace(owner.file).stars:
            origin = self._origin(owner.file, item).symbol
            if origin is None or origin.file is None:
                found = UNKNOWN
                continue
            names, complete = self._star_names(origin)
            if (name in names or not complete) and self._namespace(origin.file).exports(name):
                starred = self.member(origin, name)
                if starred.symbol or starred.external:
                    return starred
                found = found if starred is MISSING else UNKNOWN
        return found

    def _star_names(self, origin: Symbol) -> tuple[set[str], bool]:
        """Give at least the names that a star import takes, and whether that is sure to be all."""
        if origin not in self._starred:
            names: set[str] = set()
            complete, reached = True, [origin]
            for module in reached:
                if module.file and (listed := self._namespace(module.file).listed) is not None:
                    names |= listed
                    continue
                names |= self._modules.children(module.module)
                for part in self._with_stub(module):
                    assert part.file
                    namespace = self._namespace(part.file)
                    names |= namespace.own_names
                    further = [self._origin(part.file, item).symbol for item in namespace.stars]
                    complete = complete and all(further) and not namespace.is_open
                    reached += [each for each in further if each and each not in reached]
            self._starred[origin] = names, complete
        return self._starred[origin]

    def _class_member(self, owner: Symbol, name: str) -> Resolution:
        ancestors = list(self.ancestors(owner))
        for ancestor in ancestors:
            if (bound := self._bound(ancestor, name)) is not MISSING:
                return bound
        for ancestor in ancestors:
            holder = ancestor.definition
            if holder and (span := self._instance_attributes(ancestor).get(name)):
                scope = (*holder.scope, holder.name)
                made = Definition(
                    _NOT_IN_OUTLINE, holder.index, "variable", name, scope, span, span
                )
                return Resolution("found", Symbol(ancestor.module, ancestor.file, made))
        return UNKNOWN if any(self._may_have(each, name) for each in ancestors) else MISSING

    def _instance_attributes(self, owner: Symbol) -> dict[str, Span]:
        return self._body(owner).attributes

    def _body(self, owner: Symbol) -> ClassBody:
        if owner not in self._bodies:
            file, own = owner.file, owner.definition
            self._bodies[owner] = ClassBody(
                file.text if file else "", own.span if own else Span(0, 0)
            )
        return self._bodies[owner]

    def _may_have(self, owner: Symbol, name: str) -> bool:
        file, own = owner.file, owner.definition
        if not file or not own or own.kind != "class" or file.path.endswith(".pyi"):
            return True
        return (
            name.startswith("__")
            or self.may_stand_in(owner)
            or name in self._body(owner).hinted
            or self._body(owner).is_open
            or any("=" in base and not base.endswith("ABCMeta") for base in own.bases)
            or any(_base_may_have(base, name) for base in self.bases(owner))
            or any(self._may_add_members(file, decorator) for decorator in own.decorators)
        )

    def _may_add_members(self, file: File, decorator: str) -> bool:
        found = self.resolve(file, decorator.partition("(")[0])
        if found.symbol and found.symbol.file and found.symbol.definition:
            return "setattr(" in found.symbol.file.text
        return found.external.partition(".")[0] not in sys.stdlib_module_names

    def _bound(self, owner: Symbol, name: str) -> Resolution:
        """Find what a scope itself binds to a name."""
        file, scope = owner.file, owner.definition
        if file is None:
            return MISSING
        has_rival = scope is None and name in self._namespace(file).rebound
        if definitions := file.members(scope).get(name):
            return Resolution("found", Symbol(owner.module, file, definitions[-1]), "", has_rival)
        item = self._namespace(file).bindings.get((scope.index if scope else TOP_LEVEL, name))
        if item is None:
            return MISSING
        if item.name is None:
            return self._module(item.module if item.aliased else name, file.path)
        found = self._descend(self._origin(file, item), [item.name])
        if found is MISSING:
            return UNKNOWN
        return replace(found, has_rival=True) if has_rival and found.symbol else found

    def _origin(self, file: File, item: Import) -> Resolution:
        key = (file.path, item.module, item.level)
        if key not in self._origins:
            found = self._module(self._modules.absolute(*key), file.path)
            self._origins[key] = UNKNOWN if item.level and found.external else found
        return self._origins[key]


def namesakes(symbol: Symbol) -> list[Definition]:
    """Give all definitions of a name in its scope, such as a function's overloads."""
    file, own = symbol.file, symbol.definition
    return file.members(file.parent(own)).get(own.name, []) if file and own else []


def _is_proxy(symbol: Symbol, name: str) -> bool:
    """`graphics = Lazy("graphics")` in a package stands for the submodule of that name."""
    file, own = symbol.file, symbol.definition
    if not (file and own and own.kind == "variable" and own.body and "__init__." in file.path):
        return False
    called = _CALL_WITH_NAME.fullmatch(file.read(own.body))
    return called is not None and called[1] == name


def _base_may_have(base: Resolution, name: str) -> bool:
    if base.symbol or base.external in PLAIN_BASES:
        return base.has_rival
    builtin = getattr(builtins, base.external.removeprefix("builtins."), None)
    return builtin is None or hasattr(builtin, name)
