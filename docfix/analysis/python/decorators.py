"""Whether a definition's decorators leave its call as it is written."""

from __future__ import annotations

import re
from functools import lru_cache

from docfix.analysis.python.resolver import Resolver
from docfix.core.facts import Definition
from docfix.project.file import File

GENERATES_INIT = re.compile(r"\b(?:dataclass|define|frozen|mutable|attrs?\.s|attrs)\b(?!\.)")
_KEEP_SIGNATURE = frozenset(
    "staticmethod classmethod abstractmethod overload override final cache lru_cache"  # noqa: SIM905
    " contextmanager asynccontextmanager singledispatch setter".split()
)
_RETURNS = re.compile(r"return (\w++)[ \t]*+(?:\n|\Z)")
_SETS_CONSTRUCTOR = re.compile(r"""\.__init__ = |setattr\(\w++, *+["']__init__""")
_FORWARDS = re.compile(r"\b(\w++)\((?:\s*+(?:self|cls),)?\s*+\*\w++,\s*+\*\*\w++,?\s*+\)")


def keeps_signature(resolver: Resolver, file: File, definition: Definition) -> bool:
    for written in definition.decorators:
        dotted = written.partition("(")[0].strip()
        generates = definition.kind == "class" and GENERATES_INIT.search(dotted)
        is_directive = dotted.startswith("cython.")
        if not (generates or is_directive) and dotted.rpartition(".")[2] not in _KEEP_SIGNATURE:
            own = resolver.resolve(file, dotted, file.parent(definition)).symbol
            if not (
                own and own.file and own.definition and _is_transparent(own.file, own.definition)
            ):
                return False
    return True


@lru_cache(maxsize=64)
def _is_transparent(file: File, function: Definition) -> bool:
    """It, or a function in it, returns its argument or calls it with the arguments as given."""
    if function.kind != "function":
        return False
    code = file.read(function.span)
    if _SETS_CONSTRUCTOR.search(code) and not _FORWARDS.search(code):
        return False
    handed_on = _RETURNS.findall(code) + _FORWARDS.findall(code)
    inner = (each for named in file.members(function).values() for each in named)
    return any(first.name in handed_on for first in (function.parameters or ())[:1]) or any(
        _is_transparent(file, each) for each in inner
    )
