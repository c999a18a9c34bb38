"""The steps that a value can take from one function to another."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from docfix.api import Definition, File
from docfix_codemods.unit.terms import Use


class Stop(NamedTuple):
    """A parameter of a function, or an `.attribute` as a function or a class sees it."""

    file: File
    definition: Definition
    source: str


class Callee(NamedTuple):
    """The full names that a called function may have, and the parameters that take the value."""

    names: tuple[str, ...] = ()
    stops: tuple[Stop, ...] = ()


class Links(Protocol):
    def callee(self, at: Stop, use: Use) -> Callee: ...

    def readers(self, at: Stop) -> Iterator[Stop]:
        """Yield the methods that may read an attribute of the class that `at` is or is in."""

    def setters(self, at: Stop) -> list[Stop]:
        """Give the parameters that take what is assigned to an attribute, if it is a property."""

    def bodies(self, at: Stop, *, far: bool) -> Iterator[Stop]:
        """Yield a declaration's definitions, or a class's constructor. `far` allows a search."""

    def overrides(self, at: Stop, *, far: bool) -> Iterator[Stop]: ...
