"""Follow the paths that examples take through the project's names."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property
from typing import Literal, NamedTuple

from docfix.analysis.python.resolver import Resolution, Resolver, Symbol, namesakes
from docfix.analysis.unknown.example_paths import CALL, EXAMPLE_PATHS, FOREIGN, UNSEEN, PathReader
from docfix.analysis.unknown.members import Members
from docfix.core.model import Language
from docfix.languages.known import PAGES, language_of
from docfix.project.project import Project

_GLOBAL_SETUP = re.compile(r"""doctest_global_setup\s*+=\s*+r?('''|\"\"\"|['"])(.*?)\1""", re.S)
_NAMESPACE = re.compile(r"""doctest_namespace\[["'](\w++)["']\] *+= *+(\w++)$""", re.M)
_PLAIN_TYPE = re.compile(r"""["']?([\w.]++)["']?""")


class Reached(NamedTuple):
    """Where a path ends. A `returned` instance may be of a class that derives from `symbol`."""

    kind: Literal["symbol", "instance", "returned", "foreign", "unknown", "missing"]
    symbol: Symbol | None = None


_FOREIGN, _UNKNOWN, _MISSING = Reached("foreign"), Reached("unknown"), Reached("missing")


class Walker:
    """Get it with `project.shared(Walker)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._resolver = project.shared(Resolver)
        self._members = project.shared(Members)
        self._reached: dict[tuple[str, str], Reached] = {}

    def follow(self, path: str, holder: str) -> Reached:
        """`holder` is the file of the example. What lies beyond a missing name is foreign."""
        key = (path, holder if path[0] == "~" else "")
        if key not in self._reached:
            above, _, name = path.rpartition(".")
            found = (
                self._step(self.follow(above, holder), name) if above else self._start(name, holder)
            )
            self._reached[key] = self._past_class(path, holder) if found == _MISSING else found
        return self._reached[key]

    def _past_class(self, path: str, holder: str) -> Reached:
        """A class hides the module that is named after it, but not from `from a.Box import b`."""
        above, _, name = path.rpartition(".")
        owner = self.follow(above, holder).symbol if above else None
        if not (owner and owner.file and owner.definition and owner.module == above):
            return _MISSING
        return _as_reached(self._resolver.member(self._resolver.symbol(owner.file), name))

    def _start(self, name: str, holder: str) -> Reached:
        if name in (UNSEEN, FOREIGN):
            return _UNKNOWN if name == UNSEEN else _FOREIGN
        if name[0] != "~":
            package = self._members.package(name)
            return Reached("symbol", package) if package else _FOREIGN
        # A doctest sees the names of its module.
        file = self._project.file(holder) if language_of(holder) is Language.PYTHON else None
        found = self._resolver.resolve(file, name[1:]) if file else None
        if found and (found.external or (found.symbol and found.symbol.definition)):
            return _as_reached(found)
        if path := self.taken_for_granted(name[1:]):
            meant = self.follow(path, holder)
            return _FOREIGN if meant == _MISSING else meant  # The defect is that of the import.
        return _UNKNOWN

    def taken_for_granted(self, name: str) -> str:
        """Give the path of a name that examples use without importing it, if it is evident."""
        return name if self._members.package(name) else self._aliases.get(name, "")

    def _step(self, owner: Reached, name: str) -> Reached:
        symbol = owner.symbol
        if owner.kind in ("foreign", "missing"):
            return _FOREIGN
        if symbol is None or name[:1] in (UNSEEN, "=", ""):
            return _UNKNOWN
        if name == CALL:
            return self._result(symbol) if owner.kind == "symbol" else _UNKNOWN
        return _as_reached(self._resolver.member(symbol, name))

    def _result(self, callee: Symbol) -> Reached:
        file, own = callee.file, callee.definition
        if own and own.kind == "class":
            makes_another = self._resolver.member(callee, "__new__").symbol
            return Reached("returned" if makes_another else "instance", callee)
        # What an overloaded function gives depends on its arguments.
        written = _PLAIN_TYPE.fullmatch(own.type) if own and len(namesakes(callee)) < 2 else None
        made = self._resolver.resolve(file, written[1]).symbol if file and written else None
        is_class = made and made.definition and made.definition.kind == "class"
        return Reached("returned", made) if is_class else _UNKNOWN

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """Those on which all examples agree, and over them what the doctests are set up with."""
        project, meanings = self._project, dict[str, set[str]]()
        sources = project.sources(Language.PYTHON, *PAGES)
        for _, found in project.collected(EXAMPLE_PATHS, sources):
            for alias, path in found.aliases.items():
                meanings.setdefault(alias, set()).add(path)
        aliases = {alias: min(paths) for alias, paths in meanings.items() if len(paths) == 1}
        for path in sources:
            if posixpath.basename(path) in ("conf.py", "conftest.py"):
                aliases |= _set_up_by(project.text(path) or "")
        return aliases


def _set_up_by(text: str) -> dict[str, str]:
    setup, reader = _GLOBAL_SETUP.search(text), PathReader()
    given = dict(_NAMESPACE.findall(text))
    list(reader.read(setup[2] if setup else text if given else ""))
    bound = {name: path for name, path in reader.bound.items() if path[0].isalpha()}
    return bound if setup else {key: bound[name] for key, name in given.items() if name in bound}


def _as_reached(found: Resolution) -> Reached:
    if found.status == "missing":
        return _MISSING
    own = found.symbol.definition if found.symbol else None
    is_value = own and (own.kind == "variable" or any("property" in d for d in own.decorators))
    if found.symbol and not found.has_rival and not is_value:
        return Reached("symbol", found.symbol)
    return _FOREIGN if found.external else _UNKNOWN
