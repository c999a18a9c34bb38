"""Tie the keys that Python sets to those that C++ reads, through the name that both use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docfix.api import Language, Project, Span

from .mentions import MENTIONS
from .narrowing import worth_collecting
from .native import NATIVE, Mention, Native, Reader
from .setters import SETTERS


class Place(NamedTuple):
    """Where a name is spelt."""

    name: str
    path: str
    offset: int

    @property
    def span(self) -> Span:
        return Span(self.offset, self.offset + len(self.name))


@dataclass
class Call:
    """`guesses` are keyword arguments, which may as well be meant for the callee itself."""

    keys: list[Place]
    guesses: list[Place] = field(default_factory=list)


@dataclass
class Contract:
    """The two sides of one named thing. In `files`, any string is taken for a key that is read."""

    name: str
    reads: list[Place] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    files: set[str] = field(default_factory=set)
    bodies: list[tuple[str, Span]] = field(default_factory=list)
    # What is set for the other things that its files register, since they share their keys.
    set_nearby: set[str] = field(default_factory=set)


def places(path: str, mentions: Iterable[Mention]) -> list[Place]:
    return [Place(name, path, offset) for name, offset in mentions]


def native_facts(project: Project) -> dict[str, Native]:
    return dict(project.collected(NATIVE, project.sources(Language.CPP)))


def recognised_contracts(project: Project) -> list[Contract]:
    """Give the contracts that have both sides, of which at least one lies in a target."""
    readers: dict[tuple[str, bool], list[tuple[str, Reader]]] = {}
    for path, native in project.shared(native_facts).items():
        for reader in native.readers:
            for name in {name for name, _ in reader.names}:
                readers.setdefault((name, bool(reader.body)), []).append((path, reader))
    calls = _calls(project, _within_reach(project, readers))
    contracts = []
    for key in sorted(calls):
        contract = Contract(key[0], calls=calls[key])
        for path, reader in readers[key]:
            contract.reads += places(path, reader.keys)
            if reader.body:
                contract.bodies.append((path, reader.body))
            else:
                contract.files.update(_with_headers(project, path))
                nearby = (call for name, _ in reader.names for call in calls.get((name, False), ()))
                contract.set_nearby.update(key.name for call in nearby for key in call.keys)
        for header in sorted(contract.files - {path for path, _ in readers[key]}):
            contract.reads += _header_keys(project, header)
        contracts.append(contract)
    return contracts


def _within_reach(
    project: Project, readers: dict[tuple[str, bool], list[tuple[str, Reader]]]
) -> set[tuple[str, bool]]:
    if not readers:
        return set()
    stems = {_stem(path) for path in project.targets}
    reached = {key for key, found in readers.items() if any(_stem(p) in stems for p, _ in found)}
    if len(reached) < len(readers):
        for _, mentions in project.collected(MENTIONS):
            reached.update(readers.keys() & {(name, False) for name in mentions.strings})
            reached.update(readers.keys() & {(name, True) for name in mentions.methods})
    return {
        (name, bool(reader.body))
        for key in reached
        for _, reader in readers[key]
        for name, _ in reader.names
    }


def _calls(project: Project, wanted: set[tuple[str, bool]]) -> dict[tuple[str, bool], list[Call]]:
    operators = {name for name, is_function in wanted if not is_function}
    functions = {name for name, is_function in wanted if is_function}
    needles = [f"{name}{quote}" for name in operators for quote in "\"'"]
    needles += [f"{name}(" for name in functions]
    python = worth_collecting(project, needles, project.sources(Language.PYTHON))
    callers = [
        path
        for path, mentions in project.collected(MENTIONS, python)
        if operators & mentions.strings or functions & mentions.methods
    ]
    calls: dict[tuple[str, bool], list[Call]] = {}
    for path, setters in project.collected(SETTERS, callers):
        for setter in setters:
            if setter.method in functions and setter.keys:
                calls.setdefault((setter.method, True), []).append(Call(places(path, setter.keys)))
            elif name := next((name for name in setter.strings if name in operators), None):
                call = Call(places(path, setter.keys), places(path, setter.keywords))
                calls.setdefault((name, False), []).append(call)
    return calls


def _stem(path: str) -> str:
    return path.rpartition(".")[0]


def _by_stem(project: Project) -> dict[str, list[str]]:
    stems: dict[str, list[str]] = {}
    for path in project.sources(Language.CPP):
        stems.setdefault(_stem(path), []).append(path)
    return stems


def _with_headers(project: Project, path: str) -> list[str]:
    """An operator's kernels often stand in the header or CUDA file of the same name."""
    return project.shared(_by_stem)[_stem(path)]


_KEY = re.compile(r'[(\[,]\s*+"([A-Za-z_]\w*+)"\s*+(?=[,)\]])')


def _header_keys(project: Project, path: str) -> Iterator[Place]:
    for found in _KEY.finditer(project.text(path) or ""):
        yield Place(found[1], path, found.start(1))
