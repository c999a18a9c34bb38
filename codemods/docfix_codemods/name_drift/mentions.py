"""The names by which a Python file may reach compiled code."""

from __future__ import annotations

import re

from msgspec import Struct

from docfix.api import Collector, File, Import, Language

_STRING_CALL = re.compile(r"""\(\s*+(?:\w++=)?(["'])([A-Za-z_][\w.]*+)\1\s*+[,)]""")
_CALLEE = re.compile(r"(?<![\w.])[\w.]++$")
_NAMING_ARGUMENT = re.compile(r"""["']([A-Za-z_][\w.:-]*+)["']\s*+[,)]""")
_METHOD = re.compile(r"\.(\w++)\(")
_LOOKING = re.compile(r"(?i)(?:get|find|lookup|load|resolve)\w*?(?:func|kernel|global|_op\b)")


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


def _collect(file: File) -> Mentions:
    text = file.text
    attributes = [found for item in file.outline.imports if (found := _attributes(text, item))]
    strings, methods = set(_NAMING_ARGUMENT.findall(text)), set(_METHOD.findall(text))
    return Mentions(string_lookups(text), attributes, strings, methods)


MENTIONS = Collector("name-drift.mentions", _collect, Mentions, (Language.PYTHON,))


def says_lookup(callee: str) -> bool:
    return bool(_LOOKING.search(callee))


def string_lookups(text: str) -> list[Lookup]:
    """Find the calls whose string is a dotted name, or whose own name says that they look up."""
    lookups = []
    for found in _STRING_CALL.finditer(text):
        before = text[max(found.start() - 60, 0) : found.start()]
        if "." in found[2] or says_lookup(before[-30:]):
            callee = _CALLEE.search(before)
            name = callee[0].rpartition(".")[2] if callee else ""
            if name and ("." in found[2] or says_lookup(name)):
                lookups.append(Lookup(found[2], found.start(2), name))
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
