"""The doubt about code that was copied from another project, where a fix would be lost."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from posixpath import dirname

from docfix.core.model import Doubt, Language, Span
from docfix.core.settings import Settings
from docfix.project.file import File
from docfix.project.licences import LICENCE_FILE, licences_named, notices
from docfix.project.project import Project

_SAMPLE = 50


class _Licences:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._in_folder: dict[tuple[str, str | None], bool] = {}

    @cached_property
    def own(self) -> set[str | None]:
        """A licence file names the project's licence first, and then those of what it bundles."""
        paths = filter(LICENCE_FILE.fullmatch, self._project.paths)
        texts = (self._project.text(path) or "" for path in paths)
        return {found.lastgroup for text in texts for found in notices(text)[:1]}

    def marks_a_copy(self, folder: str, licence: str | None) -> bool:
        """Tell a licence that most of a folder has, and little of the rest."""
        if (folder, licence) not in self._in_folder:
            sources = self._project.sources(Language.PYTHON, Language.CPP)
            inside = [path for path in sources if dirname(path) == folder]
            is_copy = self._share(inside, licence) > 1 / 2 and self._share(sources, licence) < 1 / 3
            self._in_folder[folder, licence] = is_copy
        return self._in_folder[folder, licence]

    def _share(self, paths: Sequence[str], licence: str | None) -> float:
        sample = paths[:: len(paths) // _SAMPLE + 1]
        texts = (self._project.text(path) or "" for path in sample)
        return sum(licence in licences_named(text) for text in texts) / max(len(sample), 1)


def copied_in(project: Project, file: File) -> Doubt | None:
    """Doubt an edit in a folder whose files are under another licence than the project."""
    if file.language not in (Language.PYTHON, Language.CPP) or not (found := notices(file.text)):
        return None
    if not project.settings(file.path, Settings)[1].skip_vendored:
        return None
    licences, name = project.shared(_Licences), found[0].lastgroup
    if not licences.own or any(each.lastgroup in licences.own for each in found):
        return None
    if not licences.marks_a_copy(dirname(file.path), name):
        return None
    note = f"this folder has another licence than the project ({name}), so it may be a copy"
    return Doubt(file.path, Span(*found[0].span()), note, "copied-in")
