"""Sort the definitions of a name into the separate things that they are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from docfix.analysis.cpp.entities import Entities, is_constructor
from docfix.analysis.naming import files_naming
from docfix.analysis.python.family import CONSTRUCTORS, Family, Member, is_assigned_only, namesakes
from docfix.analysis.python.resolver import Resolver
from docfix.analysis.python.value import Value
from docfix.core.facts import Definition
from docfix.core.model import Language
from docfix.languages.cpp.tokens import in_code
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.by_name.query import Query
from docfix.rewrite.python.inference import Inference
from docfix.words.splitting import split_name


@dataclass
class Thing:
    """Definitions that are one thing: overloads, overrides, stubs, declarations and bindings.

    `is_sole` says that nothing else in the project has the name.
    """

    members: list[Member]
    is_sole: bool = False

    @property
    def name(self) -> str:
        return self.members[0][1].name

    @property
    def kind(self) -> str:
        return self.members[0][1].kind

    @property
    def is_assigned_only(self) -> bool:
        return all(is_assigned_only(found) for _, found in self.members)

    @property
    def is_distinctive(self) -> bool:
        """A name of several words is seldom anything else by chance."""
        return len(split_name(self.name)) > 1

    def written_in(self, language: Language) -> list[Member]:
        return [member for member in self.members if member[0].language is language]

    def has(self, file: File | None, definition: Definition | None) -> bool:
        return any(
            file is own
            and definition
            and (definition is found or _is_same_attribute(definition, found))
            for own, found in self.members
        )


def _is_same_attribute(one: Definition, other: Definition) -> bool:
    return is_assigned_only(one) and (one.name, one.parent) == (other.name, other.parent)


def things_named(project: Project, name: str) -> list[Thing]:
    members = [
        (file, found)
        for file in files_naming(project, name, Language.CPP)
        for found in file.outline.definitions
        if found.name == name and not is_constructor(found)
    ]
    members = sorted([*members, *namesakes(project, name)], key=lambda member: member[0].path)
    # Stubs and bindings come last, so that they find the thing that they stand for.
    members.sort(key=lambda member: (_is_stub(member), member[1].kind == "binding"))
    things: list[Thing] = []
    for member in members:
        if not any(thing.has(*member) for thing in things):
            _place(project, member, things)
    for thing in things:
        thing.is_sole = len(things) == 1
    return things


def _place(project: Project, member: Member, things: list[Thing]) -> None:
    file, definition = member
    native = [thing for thing in things if thing.written_in(Language.CPP)]
    new = [member]
    if file.language is Language.PYTHON:
        new = Family(project, file, definition).members
        related = native if all(map(_is_stub, new)) else []
    elif definition.kind == "binding":
        related = native if in_code(file.text, definition.name, definition.span) else []
    else:
        same = project.shared(Entities).are_one
        related = [t for t in native if any(same(member, other) for other in t.members)]
    if len(related) > 1 and (definition.kind == "binding" or _is_stub(member)):
        related = [thing for thing in related if _is_bound_by(thing, member)][:1]
    if not related:
        things.append(Thing(new))
        return
    related[0].members += new
    for other in related[1:]:
        related[0].members += other.members
        things.remove(other)


def _is_stub(member: Member) -> bool:
    return member[0].path.endswith(".pyi")


def _is_bound_by(thing: Thing, member: Member) -> bool:
    file, definition = member
    if _is_stub(member):
        return any(d.kind == "binding" and d.scope == definition.scope for _, d in thing.members)
    code = file.read(definition.span)
    return any(d.scope and f"{d.scope[-1]}::{d.name}" in code for _, d in thing.members)


def full_path(project: Project, member: Member) -> tuple[str, ...]:
    file, definition = member
    if file.language is Language.PYTHON:
        return tuple(project.shared(Resolver).symbol(file, definition).full_name.split("."))
    # The outline gives the fields of an anonymous struct no scope of their own.
    scope = max(definition.scope, project.shared(Entities).scope(member), key=len)
    return (*scope, definition.name)


def _other_paths(project: Project, member: Member, owner: str) -> Iterator[tuple[str, ...]]:
    """Yield a C++ definition's path without its anonymous struct, and through an alias."""
    file, definition = member
    if file.language is Language.CPP:
        entities = project.shared(Entities)
        yield (*definition.scope, definition.name)
        for _, alias in entities.types_named(owner):
            if entities.lineage((*alias.scope, owner))[:1] == [entities.scope(member)]:
                yield (*alias.scope, owner, definition.name)


def spelling(project: Project, member: Member) -> str:
    """Give the OLD that picks out a definition."""
    path = full_path(project, member)
    if member[0].language is Language.PYTHON or member[1].kind == "binding":
        return ".".join(path)
    return "::".join(path if len(path) > 1 else ("", *path))


def matching(project: Project, query: Query) -> list[Thing]:
    """Give the things that a query's path names, and that are defined in the chosen paths."""
    targets = set(project.targets)
    exported = _exported_as(project, query.path) if query.language is Language.PYTHON else []

    def is_eligible(member: Member) -> bool:
        file, definition = member
        language = Language.PYTHON if definition.kind == "binding" else file.language
        return file.path in targets and query.language in (None, language)

    def fits(member: Member) -> bool:
        return query.fits(full_path(project, member)) or member[1] in exported

    def fits_otherwise(member: Member) -> bool:
        return any(map(query.fits, _other_paths(project, member, "".join(query.path[-2:-1]))))

    named = [(t, [*filter(is_eligible, t.members)]) for t in things_named(project, query.path[-1])]
    found = [thing for thing, members in named if any(map(fits, members))]
    found = found or [thing for thing, members in named if any(map(fits_otherwise, members))]
    exact = [t for t in found if any(t.has(file, d) for file, _ in t.members for d in exported)]
    return exact or found


def _exported_as(project: Project, path: tuple[str, ...]) -> list[Definition]:
    values = project.shared(Inference)
    owner = values.resolver.lookup(".".join(path[:-1])).symbol
    symbol = values.lookup(Value("symbol", owner), path[-1]).symbol if owner else None
    return [symbol.definition] if symbol and symbol.definition else []


def functions_of(thing: Thing) -> list[Member]:
    """Give what takes the arguments of a call: the thing itself, or a class's constructors."""
    classes = [member for member in thing.members if member[1].kind == "class"]
    constructors = [
        (file, found)
        for file, owner in classes
        for name in (*CONSTRUCTORS, owner.name)
        for found in file.members(owner).get(name, ())
    ]
    return [*thing.members, *constructors]
