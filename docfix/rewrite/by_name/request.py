"""From the two words of `docfix rename` to the one rename that they ask for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from docfix.analysis.naming import files_naming
from docfix.core.model import Evidence, Language
from docfix.project.project import Project
from docfix.rewrite.by_name.keys import key_places, rename_key
from docfix.rewrite.by_name.query import Query
from docfix.rewrite.by_name.symbols import rename_parameter_of, rename_symbol
from docfix.rewrite.by_name.things import Thing, functions_of, matching, spelling, things_named
from docfix.rewrite.outcome import Draft, Rename
from docfix.rewrite.python.exposure import note_printed
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.scripts import code_naming
from docfix.rewrite.remainder import account, account_for_large_files


@dataclass(frozen=True)
class Candidate:
    """A thing that OLD fits. `spelling` is the OLD that picks it out; `place` has its kind."""

    spelling: str
    place: Evidence
    draw_up: Callable[[Draft], None]


def candidates(project: Project, query: Query) -> list[Candidate]:
    """A bare name means a class or function if there is one, and else whatever has the name."""
    if not query.path:
        return list(_keys(project, query.name))
    things = matching(project, query)
    if query.parameter:
        return list(_parameters(project, things, query.parameter))
    major = [thing for thing in things if thing.kind != "variable"]
    written = [thing for thing in things if not (query.is_bare and thing.is_assigned_only)]
    found = [_symbol(project, thing) for thing in major or written]
    if query.is_bare and not major:
        found += _parameters(project, _takers(project, query.name), query.name)
        found += _keys(project, query.name)
        found = found or [_symbol(project, thing) for thing in things]
    elif not found and query.language is Language.PYTHON:
        found += _keys(project, ".".join(query.path))
    return found


def work_out(project: Project, candidate: Candidate, old: str, new: str) -> Rename:
    draft = Draft(new)
    candidate.draw_up(draft)
    draft.spare_excluded(project)
    _note_printed(project, old, draft)
    if not candidate.spelling.endswith(")"):
        account(project, old, draft)
        account_for_large_files(project, [old], draft)
    return draft.finish()


def _note_printed(project: Project, old: str, draft: Draft) -> None:
    files = {file.path: file for file in code_naming(project, old)}
    for edit in draft.edits:
        if file := files.get(edit.path):
            note_printed(file, project.shared(Inference).code(file).tree, edit.span, draft)


def _symbol(project: Project, thing: Thing) -> Candidate:
    file, definition = member = thing.members[0]
    place = Evidence(file.path, definition.name_span, definition.kind)
    return Candidate(spelling(project, member), place, partial(rename_symbol, project, thing))


def _parameters(project: Project, things: list[Thing], name: str) -> Iterator[Candidate]:
    for thing in things:
        places = [
            Evidence(file.path, parameter.span, "parameter")
            for file, function in functions_of(thing)
            for parameter in function.parameters or ()
            if parameter.name == name
        ]
        if places:
            written = f"{spelling(project, thing.members[0])}({name})"
            yield Candidate(written, places[0], partial(rename_parameter_of, project, thing, name))


def _takers(project: Project, parameter: str) -> list[Thing]:
    """Give the functions in the chosen paths that have a parameter."""
    targets = set(project.targets)
    members = [
        (file, found)
        for file in files_naming(project, parameter, Language.PYTHON, Language.CPP)
        for found in file.outline.definitions
        if file.path in targets and any(p.name == parameter for p in found.parameters or ())
    ]
    names = {found.name for _, found in members}
    if len(names) != 1:
        return [Thing([member]) for member in members]  # They cannot all be one thing.
    return [
        thing
        for thing in things_named(project, names.pop())
        if any(found is taker for _, found in functions_of(thing) for _, taker in members)
    ]


def _keys(project: Project, key: str) -> Iterator[Candidate]:
    targets = set(project.targets)
    for file, span in key_places(project, key):
        if file.path in targets:
            place = Evidence(file.path, span, "key")
            yield Candidate(f'"{key}"', place, partial(rename_key, project, key))
            return
