"""Whether a function's decorators leave its signature as it is written."""

# ruff: noqa: SIM905

from __future__ import annotations

import re
from dataclasses import dataclass, field

from docfix.api import Definition, File, Project, Resolver
from docfix_codemods.param_name.occurrences import is_quoted, occurrences

_KEEP_SIGNATURE = frozenset(
    "staticmethod classmethod abstractmethod overload override final cache lru_cache"
    " contextmanager asynccontextmanager singledispatch setter".split()
)
# What is documented on a property or a fixture is the call of the value that it gives.
_HIDE_SIGNATURE = frozenset({"property", "cached_property", "fixture"})
_AS_A_KEYWORD = (re.compile(r"[(,\n]\s*+\Z"), re.compile("="))
_RETURNED = (re.compile(r"return \Z"), re.compile(r"[ \t]*+(?:\n|\Z)"))
_FORWARDS = re.compile(r"\((?:\s*+(?:self|cls),)?\s*+\*\w++,\s*+\*\*\w++,?\s*+\)")


@dataclass
class Decorators:
    """`sources` is the code of each decorator, and of each use of one."""

    transparent: bool = True
    hides: bool = False
    sources: list[str] = field(default_factory=list)

    def knows(self, name: str) -> bool:
        """Tell whether a decorator may add a keyword of this name, or accept it as an alias."""
        return any(
            is_quoted(code, name)
            or is_quoted(code, f"--{name}")
            or any(occurrences(code, name, *_AS_A_KEYWORD))
            for code in self.sources
        )


def read_decorators(project: Project, file: File, function: Definition) -> Decorators:
    result = Decorators(sources=list(function.decorators))
    for written in function.decorators:
        dotted = written.partition("(")[0].strip()
        last = dotted.rpartition(".")[2]
        result.hides |= last in _HIDE_SIGNATURE
        if last in _KEEP_SIGNATURE or result.hides:
            continue
        symbol = project.shared(Resolver).resolve(file, dotted, file.parent(function)).symbol
        if symbol and symbol.file and symbol.definition and symbol.definition.kind == "function":
            functions = _with_inner(symbol.file, symbol.definition)
            result.transparent &= _is_transparent(symbol.file, functions)
            result.sources += [symbol.file.read(inner.span) for inner in functions[1:]]
        else:
            result.transparent = False
    return result


def _with_inner(file: File, function: Definition) -> list[Definition]:
    functions = [function]
    for outer in functions:
        named = file.members(outer).values()
        functions += [inner for same in named for inner in same if inner.kind == "function"]
    return functions


def _is_transparent(file: File, functions: list[Definition]) -> bool:
    """It returns its argument, or calls it with just the arguments that it was given."""
    for function in functions:
        if not function.parameters:
            continue
        wrapped, code = function.parameters[0].name, file.read(function.span)
        if any(occurrences(code, wrapped, *_RETURNED)):
            return True
        if any(occurrences(code, wrapped, after=_FORWARDS)):
            return True
    return False
