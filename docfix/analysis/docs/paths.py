"""Of the paths that reach one Python object, the one to write."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from docfix.analysis.docs.published import Published
from docfix.analysis.docs.sites import has_page_per_module
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.names import Names
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.project.project import Project


def changed_components(old: Sequence[str], new: Sequence[str]) -> int:
    return len(set(old) ^ set(new))


class Paths:
    """Get it with `project.shared(Paths)`."""

    def __init__(self, project: Project) -> None:
        self._modules = project.shared(Modules)
        self._resolver = project.shared(Resolver)
        self._names = project.shared(Names)
        self._published = project.shared(Published)
        self._project = project

    def best(self, symbol: Symbol, old: Sequence[str] = ()) -> list[str]:
        """Give the path to write in place of the components `old`, or several if they tie.

        What the docs publish comes first, then the least change, then public, then short.
        """

        def rank(path: str) -> tuple[int, ...]:
            parts = path.split(".")
            private = sum(part.startswith("_") and part not in old for part in parts)
            unpublished = not self._published.has(path, symbol)
            changed = changed_components(old, parts) if old else 0
            is_unmade = (
                not self._is_generated(path, symbol)
                if unpublished
                else self._is_hoped(path, symbol)
            )
            is_unlisted = not self._is_listed(parts, symbol)
            is_unsure = self._published.status(path) != "yes"
            return unpublished, is_unsure, is_unmade, changed, private, len(parts), is_unlisted

        ranks = {path: rank(path) for path in sorted(self._paths(symbol, old))}
        return [path for path in ranks if ranks[path] == min(ranks.values())]

    def _is_generated(self, path: str, symbol: Symbol) -> bool:
        """The page of a module shows what it defines, and not what it imports."""
        is_home = path == symbol.full_name and "._" not in symbol.module
        return is_home and self._project.shared(has_page_per_module)

    def _is_hoped(self, path: str, symbol: Symbol) -> bool:
        """A template may or may not show what a module imports, but shows what it defines."""
        if path == symbol.full_name or not self._has_page(symbol.module):
            return False
        return self._published.status(path.rsplit(".", len(_inner(symbol)) - 1)[0]) != "yes"

    def _has_page(self, module: str) -> bool:
        """Tell whether a directive lists a module, by name or with all that is below a package."""
        above = accumulate(module.split("."), "{}.{}".format)
        options = (each.options or () for name in above for each in self._published.at(name))
        return bool(self._published.at(module)) or any("recursive" in each for each in options)

    def _paths(self, symbol: Symbol, old: Sequence[str]) -> set[str]:
        inner = _inner(symbol)
        importers = {self._modules.name_of(path) for path, _ in self._names.imports(inner[0])}
        packages = filter(self._modules.is_package, importers)
        # Each package above may hand the name on, or one of the modules on the way to it.
        guesses = {
            (*above[:depth], *start[cut:stop])
            for start in (name.split(".") for name in (symbol.module, *packages))
            for stop in range(1, len(start) + 1)
            for cut in range(1, stop + 1)
            for above in (start[:cut], old)
            for depth in range(1, len(above) + 1)
        }
        package, _, last = symbol.module.rpartition(".")
        guesses.update(tuple(each.split(".")) for each in (*importers, f"{package}.{last[1:]}"))
        paths = {".".join((*each, *inner)) for each in guesses if self._offers(each, symbol)}
        paths.update(".".join((each.name, *inner[1:])) for each in self._published.named(inner[0]))
        paths.add(symbol.full_name)
        return {path for path in paths if self._resolver.lookup(path).symbol == symbol}

    def _offers(self, parts: Sequence[str], symbol: Symbol) -> bool:
        """A module that imports a name, or another module, for its own use is no way to it."""
        steps: list[Symbol] = []
        for depth in range(1, len(parts) + 1):
            step = self._resolver.lookup(".".join(parts[:depth])).symbol
            if step is None or step.definition or step in steps:
                return False
            if steps and not self._hands_on(steps[-1], parts[depth - 1], step):
                return False
            if steps and _comes_by_a_star(steps[-1], parts[depth - 1], step):
                return False
            steps.append(step)
        return self._hands_on(steps[-1], _inner(symbol)[0], symbol)

    def _hands_on(self, module: Symbol, name: str, symbol: Symbol) -> bool:
        if f"{symbol.module}.".startswith(f"{module.module}.") or module.file is None:
            return True
        listed = self._resolver.listed(module)
        if listed is not None:
            return name in listed
        package, _, last = module.module.rpartition(".")
        if "__init__." in module.file.path:
            return module.file.text.count(name) <= 1 or self._is_quoted(module, name)
        return symbol.module == f"{package}._{last}" or self._is_quoted(module, name)

    def _is_quoted(self, module: Symbol, name: str) -> bool:
        """A computed `__all__` still spells most of its names."""
        text = module.file.text if module.file else ""
        return "__all__" in text and any(quote + name + quote in text for quote in "'\"")

    def _is_listed(self, parts: list[str], symbol: Symbol) -> bool:
        inner = _inner(symbol)
        module = self._resolver.lookup(".".join(parts[: -len(inner)])).symbol
        return module is not None and inner[0] in (self._resolver.listed(module) or ())


def _comes_by_a_star(holder: Symbol, name: str, module: Symbol) -> bool:
    """A star import also brings the modules that were loaded on the way, which nobody means."""
    is_own = module.module == f"{holder.module}.{name}"
    return not is_own and holder.file is not None and name not in holder.file.text


def _inner(symbol: Symbol) -> list[str]:
    """Give the components that follow the module, or the last one of a module."""
    own = symbol.definition
    return own.qualified_name.split(".") if own else symbol.module.split(".")[-1:]
