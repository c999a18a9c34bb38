"""The literal that a named constant stands for."""

from __future__ import annotations

import re
from typing import NamedTuple

from docfix.api import Definition, Evidence, File, Language, Project, Resolver
from docfix_codemods.default_value.values import Value, read_value

_MAX_HOPS = 4


class Constant(NamedTuple):
    value: Value
    evidence: Evidence


def constant(project: Project, file: File, scope: Definition | None, name: str) -> Constant | None:
    """Follow a name that is bound once, through other such names, to a literal."""
    for _ in range(_MAX_HOPS):
        found = binding(project, file, scope, name)
        if found is None:
            break
        file, definition = found
        if definition.body is None or is_enumerator(file, definition):
            break
        written = file.read(definition.body).strip()
        value = read_value(written)
        if value is None:
            break
        if value.kind != "name":
            note = f"`{definition.name}` is {written}"
            return Constant(value, Evidence(file.path, definition.name_span, note))
        scope, name = file.parent(definition), value.text
    return None


def is_enumerator(file: File, definition: Definition) -> bool:
    owner = file.parent(definition)
    return bool(owner and (owner.kind == "enum" or any("Enum" in base for base in owner.bases)))


def binding(
    project: Project, file: File, scope: Definition | None, name: str
) -> tuple[File, Definition] | None:
    if file.language is Language.CPP:
        return _cpp_binding(file, scope, name)
    symbol = project.shared(Resolver).resolve(file, name, scope).symbol
    if not symbol or not symbol.file or not symbol.definition:
        return None
    home, found = symbol.file, symbol.definition
    once = len(home.members(home.parent(found))[found.name]) == 1 and not found.conditional
    is_constant = once and found.kind == "variable" and not _is_changed(home, found.name)
    return (home, found) if is_constant else None


def _is_changed(file: File, name: str) -> bool:
    lines = "\n".join(line for line in file.text.split("\n") if name in line)
    return bool(re.search(rf"\bglobal .{{0,200}}\b{name}\b|\b{name} *[-+*/|]=", lines))


def _cpp_binding(file: File, scope: Definition | None, name: str) -> tuple[File, Definition] | None:
    *qualifiers, last = name.split("::")
    found = [each for each in file.outline.definitions if each.name == last]
    if len(found) != 1 or not set(qualifiers[-1:]) <= set(found[0].scope):
        return None
    own = found[0]
    owner = file.parent(own)
    if (
        owner
        and owner.kind == "class"
        and not (qualifiers or (scope and owner.span.covers(scope.span)))
    ):
        return None  # It is another class's, and a base elsewhere may have one too.
    # A build may define the macro, and the file only falls back on its own value.
    is_macro = (
        own.kind == "macro" and own.parameters is None and f"ifndef {last}\n" not in file.text
    )
    is_const = "const" in file.text[own.span.start : own.name_span.start]
    fixed = is_macro or (own.kind == "variable" and (is_const or is_enumerator(file, own)))
    return (file, own) if fixed else None
