"""A C or C++ definition that names a parameter differently from its documented declaration."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from msgspec import Struct

from docfix.api import (
    Collector,
    Definition,
    Doubt,
    Evidence,
    File,
    Finding,
    Language,
    Parameter,
    Project,
    redeclarations,
    rename_parameter,
    split_name,
)
from docfix.api.brackets import blanked
from docfix.api.words import Likeness, likeness

from .differences import basis_of, doubts_about
from .fixes import RULE, Offer, code_fixes
from .heads import definition_heads
from .idioms import DriftSettings
from .narrowing import worth_collecting
from .preference import is_spelt_better

_PARAMETER_DOCS = ("\\param", "@param", "///<", "//!<", "/**<", "/*!<")


class Declared(Struct, array_like=True):
    name: str
    owner: str
    is_member: bool
    parameters: list[str]


def _declarations(file: File) -> list[Declared] | None:
    if not any(sign in file.text for sign in _PARAMETER_DOCS):
        return None
    declared = []
    for found in file.outline.definitions:
        if found.kind == "function" and not found.body and documented_names(file, found):
            parent = file.parent(found)
            is_member = bool(parent and parent.kind == "class")
            declared.append(
                Declared(found.name, "".join(found.scope[-1:]), is_member, _names(found))
            )
    return declared or None


def _definitions(file: File) -> list[tuple[str, str, list[str]]] | None:
    heads = (head for head in definition_heads(file) if head.parameters)
    return [(head.name, head.owner, head.names()) for head in heads] or None


DECLARATIONS = Collector("name-drift.declarations", _declarations, list[Declared], (Language.CPP,))
DEFINITIONS = Collector(
    "name-drift.definitions", _definitions, list[tuple[str, str, list[str]]], (Language.CPP,)
)


def pairs_in_doubt(project: Project) -> Iterator[tuple[str, str, list[tuple[str, Declared]]]]:
    """Yield the file and name of each definition whose words fit none of its declarations."""
    defined = list(project.collected(DEFINITIONS))
    needles = {owner or name for _, heads in defined for name, owner, _ in heads}
    declared: dict[str, list[tuple[str, Declared]]] = {}
    paths = worth_collecting(project, needles, project.sources(Language.CPP))
    for path, found in project.collected(DECLARATIONS, paths):
        for each in found:
            declared.setdefault(each.name, []).append((path, each))
    for path, heads in defined:
        for name, owner, words in heads:
            near = [
                (header, each)
                for header, each in declared.get(name, ())
                if (owner == each.owner if owner else not each.is_member)
                and len(each.parameters) == len(words)
            ]
            if near and not any(_fits(each.parameters, words) for _, each in near):
                yield path, name, near


def _fits(names: list[str], words: list[str]) -> bool:
    return all(name == word or not (name and word) for name, word in zip(names, words, strict=True))


def find(project: Project) -> Iterator[Finding]:
    doubts: dict[tuple[str, str], set[str]] = {}
    for path, name, near in pairs_in_doubt(project):
        doubts.setdefault((path, name), set()).update(header for header, _ in near)
    by_file: dict[str, list[Finding]] = {}
    for (path, name), headers in doubts.items():
        file = project.file(path)
        for function in file.outline.definitions if file else ():
            if file and function.name == name and _is_out_of_line(file, function):
                among = headers & {path} if _is_static(file, function) else headers
                others = redeclarations(project, file, function, sorted(among))
                own = [
                    (header, other) for header, other in others if documented_names(header, other)
                ]
                # Several declarations that disagree, as for several platforms, prove nothing.
                if len({tuple(_names(other)) for _, other in own}) == 1 and not own[0][1].body:
                    by_file.setdefault(path, []).extend(_compare(project, file, function, *own[0]))
    for path, found in by_file.items():
        # A file that respells names in several functions has a style of its own.
        respelt = [
            each for each in found if each.fixes and each.fixes[0].basis in ("respelt", "recut")
        ]
        is_style = len({each.symbol for each in respelt}) > 1
        if is_style and not project.settings(path, DriftSettings)[1].report_harmless:
            yield from (each for each in found if each not in respelt)
        else:
            yield from found


def _is_out_of_line(file: File, function: Definition) -> bool:
    """A method that is defined in its class, as `override` shows, has no other declaration."""
    if function.kind != "function" or not function.body:
        return False
    head = file.text[function.span.start : function.body.start]
    return not re.search(r"\b(?:override|final|virtual)\b", head)


def _is_static(file: File, function: Definition) -> bool:
    return "static" in file.text[function.span.start : function.name_span.start].split()


def _names(function: Definition) -> list[str]:
    return [parameter.name for parameter in function.parameters or ()]


def documented_names(file: File, function: Definition) -> set[str]:
    entries = file.doc(function.doc).entries if function.doc else ()
    named = {name.text for entry in entries if entry.kind == "parameter" for name in entry.names}
    return named | {parameter.name for parameter in function.parameters or () if parameter.doc}


def _compare(
    project: Project, file: File, function: Definition, header: File, declaration: Definition
) -> Iterator[Finding]:
    pairs = zip(function.parameters or (), declaration.parameters or (), strict=True)
    differing = [(own, told) for own, told in pairs if own.name and own.name != told.name]
    documented = documented_names(header, declaration)
    moved = [pair for pair in differing if pair[1].name and pair[0].name in _names(declaration)]
    if len(moved) < 2:
        moved = next(([a, b] for a, b in combinations(differing, 2) if _are_crossed(a, b)), [])
    report = partial(Finding, RULE, file.path, symbol=function.qualified_name)
    if len(moved) > 1:
        (one, told), (two, _) = moved[:2]
        yield report(
            one.span,
            f"`{function.name}` takes `{one.name}` and `{two.name}` in another order than it is "
            "declared with, which is likely a bug",
            (Evidence(header.path, told.span, f"the declaration has `{told.name}` there"),),
            certain=True,
        )
        return
    # Where docs stand on the definition's side, the stray name is for `param-name` to find.
    own_docs = documented_names(file, function)
    for own, told in differing:
        if told.name in documented and not {own.name, told.name} & own_docs:
            if own.name in documented or _is_deliberate(file, function, own, told.name):
                continue
            basis = basis_of(own, told.name)
            wanted = project.settings(file.path, DriftSettings)[1].report_harmless
            if basis == "harmless" and not wanted:
                continue
            offers: list[Offer] = [
                (
                    f"Rename `{own.name}` to `{told.name}` in the definition",
                    partial(rename_parameter, project, file, function, own.name, told.name),
                ),
                (
                    f"Rename `{told.name}` to `{own.name}` in the declaration and its docs",
                    partial(rename_parameter, project, header, declaration, told.name, own.name),
                ),
            ]
            doubts = list(doubts_about(file, function, own, told.name, basis))
            if basis == "misspelt" and is_spelt_better(own.name, told.name):
                offers, doubts = offers[::-1], []
            elif basis == "misspelt" and not is_spelt_better(told.name, own.name):
                note = "it is not plain which of the two is misspelt"
                doubts.append(Doubt(header.path, told.span, note, "either-spelling"))
            yield report(
                own.span,
                f"`{function.name}` is defined with `{own.name}` but declared and documented "
                f"with `{told.name}`",
                (Evidence(header.path, told.span, "the documented declaration"),),
                code_fixes(project, basis, *offers, doubts=doubts),
            )


def _are_crossed(*pairs: tuple[Parameter, Parameter]) -> bool:
    """Tell whether two parameters of one type each spell the other's declared name their way."""
    (one, first), (two, second) = pairs
    crossed = min(likeness(one.name, second.name), likeness(two.name, first.name))
    straight = max(likeness(one.name, first.name), likeness(two.name, second.name))
    is_one_type = set(split_name(one.type)) ^ set(split_name(two.type)) <= {"const"}
    return is_one_type and crossed >= Likeness.SHORT and crossed > straight


def _is_deliberate(file: File, function: Definition, own: Parameter, wanted: str) -> bool:
    """The definition needs the name for something else, or marks the parameter as unused."""
    code = blanked(file.read(function.span))
    taken = re.search(rf"(?<![\w.])(?<!->)(?<!::){re.escape(wanted)}\b", code)
    return bool(taken) or bool(re.search(r"(?i)unused|ignored?\b|^_+$|^dummy", own.name))
