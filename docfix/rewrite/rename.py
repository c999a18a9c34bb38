"""Renames in code: the one door to the scope-aware rewriters of each language."""

from __future__ import annotations

from dataclasses import dataclass

from docfix.facts import Definition
from docfix.model import Edit, Evidence
from docfix.project.file import File
from docfix.project.project import Project


@dataclass(frozen=True)
class Rename:
    """The outcome of working out a rename.

    Attributes:
        edits: Every use that was proven, in any file.
        conflicts: Why it must not be made at all, such as the new name being taken.
        risks: Why it is not safe, such as a call that could not be resolved.
        remarks: What does not lower its grade but is worth knowing, such as outside callers.
    """

    edits: tuple[Edit, ...] = ()
    conflicts: tuple[Evidence, ...] = ()
    risks: tuple[Evidence, ...] = ()
    remarks: tuple[Evidence, ...] = ()


def rename_parameter(
    project: Project, file: File, function: Definition, old: str, new: str
) -> Rename:
    """Rename a parameter in all of a function's declarations, overrides, bodies and calls."""
    return Rename(conflicts=(Evidence(file.path, function.name_span, "cannot be renamed"),))


def rename_local(file: File, offset: int, old: str, new: str) -> Rename:
    """Rename a parameter or local variable within the one function that holds an offset."""
    from docfix.model import Span

    return Rename(conflicts=(Evidence(file.path, Span(offset, offset), "cannot be renamed"),))
