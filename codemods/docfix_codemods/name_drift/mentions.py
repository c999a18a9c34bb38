"""The names by which a Python file may reach compiled code."""

from __future__ import annotations

import re
import string
from functools import lru_cache

from msgspec import Struct

from docfix.api import Collector, File, Import, Language

# Keywords and keys whose value says which operator is meant.
NAMING = re.compile(r"(?:\w*_)?(?:type|kind|op|operator|kernel|func|function)(?:_name)?")
_FIRST_STRING = re.compile(r"""\(\s*+["']([A-Za-z_][\w.:-]*+)["']\s*+[,)]""")
_NAMED_STRINGS = tuple(
    re.compile(rf"""{mark}["']([A-Za-z_][\w.:-]*+)["']""") for mark in ("=", "= ", ": ")
)
_METHOD = re.compile(r"\.(\w++)\(")
_LIBRARY_SIGNS = ("ctypes", "cffi", "lib.", "LIB.", "dll.")
_LOOKING = re.compile(
    r"(?i)(?:get|find|lookup|load|resolve)\w*?(?:func|function|kernel|global|op)$"
)
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_"


class Lookup(Struct, array_like=True):
    """A string that is the first argument of a call."""

    name: str
    offset: int
    callee: str


class Attributes(Struct, array_like=True):
    """The attributes taken from an imported module that may be a door to compiled code."""

    module: str
    level: int
    names: list[tuple[str, int]]


class Mentions(Struct, array_like=True):
    """`strings` and `methods` say which files are worth searching for keys."""

    lookups: list[Lookup]
    attributes: list[Attributes]
    strings: set[str]
    methods: set[str]


def _collect(file: File) -> Mentions | None:
    text = file.text
    lookups = string_lookups(text)
    attributes = [found for item in file.outline.imports if (found := _attributes(text, item))]
    strings = {name for each in (_FIRST_STRING, *_NAMED_STRINGS) for name in each.findall(text)}
    methods = set(_METHOD.findall(text) if any(sign in text for sign in _LIBRARY_SIGNS) else ())
    if lookups or attributes or strings or methods:
        return Mentions(lookups, attributes, strings, methods)
    return None


MENTIONS = Collector("name-drift.mentions", _collect, Mentions, (Language.PYTHON,))


@lru_cache(maxsize=4096)
def says_lookup(callee: str) -> bool:
    return bool(_LOOKING.search(callee))


def string_lookups(text: str) -> list[Lookup]:
    """Find the calls whose string is a dotted name, or whose own name says that they look up."""
    lookups = []
    for found in _FIRST_STRING.finditer(text):
        before = text[max(found.start() - 60, 0) : found.start()]
        callee = before[len(before.rstrip(_NAME_CHARACTERS)) :]
        if callee and ("." in found[1] or says_lookup(callee)):
            lookups.append(Lookup(found[1], found.start(1), callee))
    return lookups


def _is_door(name: str) -> bool:
    return (name.startswith("_") and not name.startswith("__")) or "ffi" in name.split("_")


def _attributes(text: str, item: Import) -> Attributes | None:
    if item.name and item.name != "*" and _is_door(item.module.rpartition(".")[2]):
        return Attributes(item.module, item.level, [(item.name, item.span.start)])
    module = ".".join(filter(None, (item.module, item.name)))
    if not _is_door(module.rpartition(".")[2]):
        return None
    written = item.bound if item.name or item.aliased else module
    name = re.escape(written)
    uses = re.finditer(rf"{name}(?<![\w.]{name})\.(\w++)", text)
    names = [(use[1], use.start(1)) for use in uses]
    return Attributes(module, item.level, names) if names else None
