"""A `.pyi` stub that names a parameter differently from the pybind11 or nanobind binding."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator

from docfix.api import (
    Collector,
    Definition,
    Edit,
    Evidence,
    File,
    Finding,
    Language,
    Parameter,
    Project,
    Trust,
)

from .fixes import RULE, code_fixes, plain

_Key = tuple[str, str]
_PLACEHOLDER = re.compile(r"arg\d*|__\w+")


def _bindings(file: File) -> list[tuple[str, str, int]] | None:
    if ".def" not in file.text or not ('"_a' in file.text or "::arg(" in file.text):
        return None
    found = (each for each in file.outline.definitions if each.kind == "binding")
    return [(*_key(each), each.index) for each in found] or None


BINDINGS = Collector("name-drift.bindings", _bindings, list[tuple[str, str, int]], (Language.CPP,))


def _key(function: Definition) -> _Key:
    return "".join(function.scope[-1:]), function.name


def find(project: Project) -> Iterator[Finding]:
    stubs = [path for path in project.targets if path.endswith(".pyi")]
    sources = set(project.sources(Language.PYTHON)) if stubs else ()
    # A stub beside its own source describes that source.
    stubs = [path for path in stubs if path.removesuffix("i") not in sources]
    bound: dict[_Key, list[tuple[str, int]]] = {}
    for path, found in project.collected(BINDINGS, project.sources(Language.CPP) if stubs else ()):
        for owner, name, index in found:
            bound.setdefault((owner, name), []).append((path, index))
    for stub in filter(None, map(project.file, stubs if bound else ())):
        overloads: dict[_Key, list[Definition]] = {}
        for function in stub.outline.definitions:
            if function.kind == "function" and _key(function) in bound:
                overloads.setdefault(_key(function), []).append(function)
        for key, written in overloads.items():
            # What follows the overloads is a summary of them, which callers never see.
            functions = [f for f in written if "overload" in "".join(f.decorators)] or written
            files = [(project.file(path), index) for path, index in bound[key]]
            bindings = [(file, file.outline.definitions[index]) for file, index in files if file]
            yield from _compare(project, stub, functions, bindings)


def _named(function: Definition) -> list[Parameter]:
    parameters = [p for p in function.parameters or () if not p.kind.startswith("var_")]
    return parameters[1:] if parameters and parameters[0].name in ("self", "cls") else parameters


def _names(function: Definition) -> list[str]:
    return [parameter.name for parameter in _named(function)]


def _compare(
    project: Project,
    stub: File,
    functions: list[Definition],
    bindings: list[tuple[File, Definition]],
) -> Iterator[Finding]:
    """Pair the overloads that have no exact twin, where their number of parameters allows it."""
    stubbed = [_names(function) for function in functions]
    real = [_names(binding) for _, binding in bindings]
    if any(binding.parameters is None for _, binding in bindings) and len(functions) > 1:
        return
    for function in (function for function in functions if _names(function) not in real):
        size = len(_names(function))
        left = [b for b in bindings if len(_names(b[1])) == size and _names(b[1]) not in stubbed]
        if len({tuple(_names(binding)) for _, binding in left}) == 1:
            file, binding = left[0]
            for told, own in zip(_named(function), _named(binding), strict=True):
                is_callable = "positional_only" not in (told.kind, own.kind)
                # A stub cannot spell a keyword, so it writes `from_`.
                spelt = told.name.strip("_") if keyword.iskeyword(own.name) else told.name
                if is_callable and spelt != own.name and not _PLACEHOLDER.fullmatch(told.name):
                    yield _finding(project, stub, function, told, file, own)


def _finding(
    project: Project, stub: File, function: Definition, told: Parameter, file: File, own: Parameter
) -> Finding:
    in_stub, in_binding = Edit(stub.path, told.span, own.name), Edit(file.path, own.span, told.name)
    offers = [
        (f"Write `{own.name}` in the stub", plain(in_stub)),
        (f"Write `{told.name}` in the binding", plain(in_binding)),
    ]
    if project.trust is Trust.DOCS:
        offers.reverse()
    is_taken = own.name in _names(function) or keyword.iskeyword(own.name)
    return Finding(
        RULE,
        stub.path,
        told.span,
        f"The stub of `{function.name}` has `{told.name}` where its binding has `{own.name}`",
        (Evidence(file.path, own.span, "the name that callers must use"),),
        () if is_taken else code_fixes(project, "bound-name", *offers),
        function.qualified_name,
        certain=True,
    )
