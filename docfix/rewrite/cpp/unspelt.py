"""The uses of a C or C++ thing that do not spell its name in the project."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.analysis.cpp import library
from docfix.analysis.cpp.entities import Declared, Entities
from docfix.analysis.cpp.macros import project_macros
from docfix.analysis.naming import files_naming, paths_naming
from docfix.core.model import Language
from docfix.languages.cpp.directives import directives
from docfix.languages.cpp.tokens import code_only, in_code
from docfix.project.project import Project
from docfix.rewrite.cpp.macro_uses import check_pasted, pasted_words
from docfix.rewrite.outcome import Draft

_OVERRIDES = re.compile(r"\)[^(){};]*\b(?:override|final)\b")
_NEEDS_NO_BODY = re.compile(r"=\s*(?:0|delete|default)\b")
_OWN_NAME = re.compile(r"\b__(?:func|FUNCTION|PRETTY_FUNCTION|FUNCSIG)__\b|\bsource_location\b")
_TYPE_NAME = re.compile(rb"typeid\s*\([^;]*\)\s*\.\s*name\b")
_RESERVED = re.compile(r"_[A-Z_]")


def check_unspelt(project: Project, ours: list[Declared], draft: Draft) -> None:
    first = ours[0]
    for (file, found), note in (*_of_members(project, ours), *_of_each(project, ours)):
        draft.risk(file, found.name_span, note)
    for note in _of_the_name(project, ours, draft.new):
        draft.risk(first[0], first[1].name_span, note)
    macros = project.shared(project_macros)
    check_pasted(macros, lambda: project.shared(pasted_words), first[1].name, draft)


def _of_members(project: Project, ours: list[Declared]) -> Iterator[tuple[Declared, str]]:
    entities = project.shared(Entities)
    members = [each for each in ours if entities.owner(each) and each[0].parent(each[1])]
    for member in members:
        file, found = member
        scope, parent = entities.scope(member), file.parent(found)
        if not parent or parent.kind == "namespace":
            continue
        for _, base in entities.unseen_bases(scope)[:1]:
            if found.kind == "function" or "<" in base:
                yield member, f"the base `{base}` cannot be seen, and may have or use the name"
        head = code_only(file.text)[found.name_span.end : (found.body or found.span).end]
        above = set(entities.lineage(scope)[1:])
        if _OVERRIDES.search(head.partition("{")[0]) and not any(
            entities.scope(each) in above for each in members
        ):
            yield member, "it overrides a method that cannot be seen"
        if any(word == "include" for word, _ in directives(file.text, parent.span)):
            yield member, "its class includes code that may use the name"
        if file.text[parent.name_span.end :].lstrip().startswith("<") and not any(
            not home.text[primary.name_span.end :].lstrip().startswith("<")
            for home, primary in entities.classes_named(parent.name)
        ):
            yield member, "it belongs to a specialisation of a template that cannot be seen"


def _of_each(project: Project, ours: list[Declared]) -> Iterator[tuple[Declared, str]]:
    macros = project.shared(project_macros)
    for declared in ours:
        file, found = declared
        if found.kind == "function" and found.body:
            code = code_only(file.text)[found.body.start : found.body.end]
            texts = [code, *(m.body for m in macros.expanded_by(code))]
            told = project.shared(_told_their_caller)
            if any(_OWN_NAME.search(t) or told.intersection(re.findall(r"\w+", t)) for t in texts):
                yield declared, "the function reads its own name, which will change"
        if found.scope[:1] == ("std",):
            yield declared, "it is declared for the standard library, which knows it by name"


def _told_their_caller(project: Project) -> set[str]:
    """Give the functions with a default that is filled in with the place of the call."""
    return {
        found.name
        for file in files_naming(project, "source_location", Language.CPP)
        for found in file.outline.definitions
        if any(
            p.default and _OWN_NAME.search(f"{p.type} {p.default}") for p in found.parameters or ()
        )
    }


def _of_the_name(project: Project, ours: list[Declared], new: str) -> Iterator[str]:
    entities = project.shared(Entities)
    file, found = first = ours[0]
    name, kind = found.name, found.kind
    is_member = bool(entities.owner(first))
    if kind == "function":
        looked_for = library.CALLED_METHODS if is_member else library.CALLED_FUNCTIONS
    else:
        is_field = kind == "variable" and not re.search(
            r"\b(?:static|enum)\b", file.read(found.span)
        )
        looked_for = library.READ_MEMBERS if is_member and not is_field else frozenset()
    for word in (name, new):
        if word in looked_for:
            yield f"the language or a library may use `{word}` without spelling it here"
    if kind == "class" and project.search(_TYPE_NAME, project.sources(Language.CPP)):
        yield "the project reads the names of types with `typeid`"
    if kind == "macro":
        uses = [in_code(each.text, name) for each in files_naming(project, name, Language.CPP)]
        if _RESERVED.match(name) or name in library.MACROS or sum(map(len, uses)) == len(ours):
            yield "a header that cannot be seen may read this macro"
    elif not is_member:
        yield from _of_a_free_name(project, ours, new)


def _of_a_free_name(project: Project, ours: list[Declared], new: str) -> Iterator[str]:
    found = ours[0][1]
    name = found.name
    if found.kind == "function":
        for word in (name, new):
            if word in library.C_NAMES or word in library.STD_FUNCTIONS:
                yield f"the standard library has a `{word}` too, which a call may mean"
        if not any(d.body or _NEEDS_NO_BODY.search(home.read(d.span)) for home, d in ours):
            yield "it is not defined in the project, so its definition keeps the old name"
    elif name in library.C_NAMES and not found.scope:
        yield f"the standard library has a `{name}` too"
    if all(home.read(d.span).startswith("extern") and not d.body for home, d in ours):
        yield "it is not defined in the project, so its definition keeps the old name"
    if found.kind == "namespace" and name == "std":
        yield "the standard library has a `std` too"
    if new in library.STD_TYPES or new in library.STD_FUNCTIONS:
        holders = paths_naming(project, name, Language.CPP)
        if project.search("using namespace std;", holders):
            yield f"`using namespace std` brings in a `{new}` too"
