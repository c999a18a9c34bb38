"""What a renamed object is called now: from the project's own notices, likeness, and git."""

import posixpath
from collections.abc import Iterator

from docfix.api import split_name
from docfix.api.links import History, Notices
from docfix.api.words import Likeness, likeness

from .candidates import Candidate, fits
from .diagnosis import Break
from .index import Index
from .spelling import extends, shares_words

_UNDOING = frozenset(
    ["cancel", "clear", "delete", "drop", "erase", "remove", "reset", "stop", "undo", "unset"]
)


def announced(index: Index, found: Break, role: str) -> list[Candidate]:
    """Follow a table of old and new names, a deprecation message or a changelog's line."""
    if found.owner is None or found.owner.file is None or len(found.name) < 4:
        return []
    names = index.project.shared(Notices).successors(found.name, found.owner.file)
    return [c for new in sorted(names) for c in _under_name(index, found, new, role, "announced")]


def alike(index: Index, found: Break, role: str) -> list[Candidate]:
    """Find the siblings with the same words, or with more."""
    names = index.names_in(found.owner).with_words_of(found.name) if found.owner else []
    return [
        each
        for name in names
        if not name.startswith("_")
        and (name[0].isupper(), name.isupper()) == (found.name[0].isupper(), found.name.isupper())
        and (basis := _basis_of_likeness(found, name))
        for each in _under_name(index, found, name, role, basis)
    ]


def _basis_of_likeness(found: Break, name: str) -> str:
    """An added word often makes another thing, as in `async_send` and `ShapeBase`."""
    if shares_words(name, found.name):
        return "same-words"
    if not extends(name, found.name):
        return ""
    is_last = found.at == len(found.parts) - 1
    adds_one = len(split_name(name)) == len(split_name(found.name)) + 1
    undoes = _UNDOING.intersection(split_name(name)).difference(split_name(found.name))
    keeps_meaning = likeness(name, found.name) >= Likeness.SHORT and not undoes
    return "longer-name" if adds_one and keeps_meaning and is_last else "lookalike"


def in_history(index: Index, found: Break, role: str) -> tuple[Candidate, str] | None:
    """Give the object under its new name, and the commit that renamed it."""
    if found.owner is None or found.owner.file is None:
        return None
    history, place = index.project.shared(History), found.owner.file.path
    if found.owner.definition is None and index.modules.is_package(found.owner.module):
        place = posixpath.dirname(place)
        for old in (f"{place}/{found.name}.py", f"{place}/{found.name}/__init__.py"):
            if found.name.islower() and (moved := history.new_path(old)):
                path = ".".join((index.modules.name_of(moved[0]), *found.parts[found.at + 1 :]))
                symbol = index.resolver.lookup(path).symbol
                if symbol and fits(role, symbol):
                    path = next(iter(index.paths.best(symbol, found.parts)), path)
                    return Candidate(path, symbol, "renamed-in-git"), moved[1]
    if renamed := history.new_name(found.name, place):
        for candidate in _under_name(index, found, renamed[0], role, "renamed-in-git"):
            return candidate, renamed[1]
    return None


def _under_name(
    index: Index, found: Break, name: str, role: str, basis: str
) -> Iterator[Candidate]:
    path = found.with_name(name)
    symbol = index.resolver.lookup(path).symbol
    if symbol and fits(role, symbol):
        for best in index.paths.best(symbol, path.split(".")) or [path]:
            yield Candidate(best, symbol, basis)
