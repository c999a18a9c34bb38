"""The doubt about code that was copied from another project, where a fix would be lost."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from posixpath import dirname

from docfix.core.model import Doubt, Language, Span
from docfix.core.settings import Settings
from docfix.languages.known import CODE
from docfix.project.discovery import is_vendored
from docfix.project.file import File
from docfix.project.licences import LICENCE_FILE, holders, licences_named, notices
from docfix.project.project import Project

_OF_OTHERS = re.compile(r"(?:contrib|(?:.*/)?dependencies)/[^/]+/")
_A_RELEASE = re.compile(r"(?:^|/)[A-Za-z][\w-]*-\d++(?>\.\d++)++/")
_CALLED_A_COPY = re.compile(
    r"\b(?:vendored (?:copy|from|version)|(?:vendor|unofficial|partial) fork)\b"
)
_NAMESPACE = re.compile(r"\nnamespace (\w{3,}+)")
_README = re.compile(r"(?i)readme(?:\.\w+)?")
_FILES_OF_A_LIBRARY = 5
_HEAD = 2000
_SAMPLE = 100
_LONG_HEAD = 12_000  # A library of one file may open with its manual.
_LIBRARY_OF_ONE_FILE = 100_000


def copied_in(project: Project, file: File) -> Doubt | None:
    """Doubt an edit to code that calls itself a copy, or has another licence or holder."""
    if file.language not in CODE or not project.settings(file.path, Settings)[1].skip_vendored:
        return None
    reason = project.shared(_by_language)[file.language].reason(file.path)
    return (
        Doubt(file.path, Span(0, 0), f"{reason}: it may be a copy", "copied-in") if reason else None
    )


def _by_language(project: Project) -> dict[Language, _Origins]:
    """A project's scripts often lack the notice that its library has."""
    return {language: _Origins(project, language) for language in CODE}


def _packages(path: str) -> list[str]:
    """Leave out the top two folders: the project itself may be a fork."""
    folders = path.split("/")[:-1]
    return ["/".join([*folders[:end], "__init__.py"]) for end in range(3, len(folders) + 1)]


def _calls_itself_a_copy(text: str) -> bool:
    head = text[:_HEAD].lower()
    return ("vendor" in head or "fork" in head) and bool(_CALLED_A_COPY.search(head))


class _Origins:
    def __init__(self, project: Project, language: Language) -> None:
        self._project = project
        self._language = language
        self.reason = cache(self._reason)
        self._text = cache(lambda path: (project.text(path) or "")[:_LONG_HEAD])

    def _reason(self, path: str) -> str:
        text = self._text(path)
        if any(_calls_itself_a_copy(self._text(each)) for each in (path, *_packages(path))):
            return "it, or its package, says that it comes from another project"
        if holders(text) and self._has_own_holder(text):
            return ""
        if self._language is Language.CPP and _OF_OTHERS.match(path):
            return "C and C++ projects keep other libraries in such a folder"
        if _A_RELEASE.search(path):
            return "its folder is named as a release of a library is"
        if self._language is Language.CPP and self._is_a_library_by_itself(path):
            return "this long file has a copyright holder that the rest of the project lacks"
        if self._language is Language.CPP and self._stands_apart(path):
            return f"its folder does not name `{self._namespace}`, as most of the project does"
        named = frozenset() if self._has_own_licence(text) else licences_named(text, _LONG_HEAD)
        is_other_licence = bool(named and self._own_licences) and not named & self._own_licences
        if is_other_licence and self._marks_the_folder(path, named):
            return "this folder has another licence than the project"
        if not self._has_other_holder(text, _LONG_HEAD) or not (is_own := self._own_mark):
            return ""
        if is_other_licence:
            return "this file has another licence and copyright holder than the project"
        beside = self._beside(path)
        is_apart = len(beside) > 1 and (
            self._are_others_rare or self._share(beside, is_own) < 1 / 5
        )
        is_foreign = is_apart and self._share(beside, self._has_other_holder) > 1 / 2
        return "this folder has another copyright holder than the project" if is_foreign else ""

    def _is_a_library_by_itself(self, path: str) -> bool:
        """A file of the project may keep its first author's notice, but names the project."""
        head = self._text(path)
        is_long = len(self._project.text(path) or "") > _LIBRARY_OF_ONE_FILE
        if not is_long or not self._has_other_holder(head, _LONG_HEAD):
            return False
        theirs = holders(head, _LONG_HEAD)
        is_rare = self._share(self._sources, lambda text: bool(theirs & holders(text))) < 1 / 20
        return is_rare and bool(self._namespace) and not self._names_the_project(head)

    def _stands_apart(self, path: str) -> bool:
        """A library knows nothing of the project that took it in."""
        beside = self._beside(path)
        if len(beside) < _FILES_OF_A_LIBRARY or not self._namespace:
            return False
        names_it = self._names_the_project
        return not names_it(self._text(path)) and self._share(beside, names_it) < 1 / 10

    def _names_the_project(self, text: str) -> bool:
        return self._namespace in text.lower()

    @cached_property
    def _namespace(self) -> str:
        """The project's name in lower case, if it is its main namespace and most files have it."""
        texts = self._sample(self._sources)
        counts = Counter(found[1].lower() for found in map(_NAMESPACE.search, texts) if found)
        readme = next(filter(_README.fullmatch, self._project.paths), "")
        for name, _ in counts.most_common(1):
            is_its_name = name in self._text(readme)[:_HEAD].lower()
            if is_its_name and sum(name in text.lower() for text in texts) > len(texts) / 2:
                return name
        return ""

    def _marks_the_folder(self, path: str, licences: frozenset[str | None]) -> bool:
        """Tell a licence that most of a folder has, and little of the rest."""

        def has_it(text: str) -> bool:
            return bool(licences & licences_named(text))

        beside = self._beside(path)
        return self._share(beside, has_it) > 1 / 2 and self._share(self._sources, has_it) < 1 / 3

    def _has_own_holder(self, text: str) -> bool:
        return bool(holders(text) & self._own_holders)

    def _has_own_licence(self, text: str) -> bool:
        return bool(licences_named(text) & self._own_licences)

    def _leaves_it_to_the_licence_file(self, text: str) -> bool:
        return bool(self._licence_holders) and not holders(text)

    def _has_other_holder(self, text: str, *head: int) -> bool:
        named = holders(text, *head)
        return bool(named) and not named & self._own_holders

    @cached_property
    def _are_others_rare(self) -> bool:
        return self._share(self._sources, self._has_other_holder) < 1 / 5

    @cached_property
    def _own_mark(self) -> Callable[[str], bool] | None:
        """What most of the project's files bear. Where each contributor signs, that is no name."""
        marks = (self._has_own_holder, self._has_own_licence, self._leaves_it_to_the_licence_file)
        return next((mark for mark in marks if self._share(self._sources, mark) > 3 / 5), None)

    @cached_property
    def _licence_files(self) -> list[str]:
        return list(map(self._text, filter(LICENCE_FILE.fullmatch, self._project.paths)))

    @cached_property
    def _own_licences(self) -> set[str | None]:
        """A licence file names the project's licence first, and then those of what it bundles."""
        return {found.lastgroup for text in self._licence_files for found in notices(text)[:1]}

    @cached_property
    def _licence_holders(self) -> set[str]:
        return set().union(*map(holders, self._licence_files))

    @cached_property
    def _own_holders(self) -> set[str]:
        texts = self._sample(self._sources)
        counts = Counter(word for text in texts for word in holders(text))
        return self._licence_holders | {word for word, n in counts.items() if 4 * n >= len(texts)}

    @cached_property
    def _sources(self) -> list[str]:
        return [path for path in self._project.sources(self._language) if not is_vendored(path)]

    def _beside(self, path: str) -> list[str]:
        return self._folders.get(dirname(path), [])

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for path in self._sources:
            folders.setdefault(dirname(path), []).append(path)
        return folders

    def _sample(self, paths: Sequence[str]) -> list[str]:
        return list(map(self._text, paths[:: len(paths) // _SAMPLE + 1]))

    def _share(self, paths: Sequence[str], holds: Callable[[str], bool]) -> float:
        texts = self._sample(paths)
        return sum(map(holds, texts)) / max(len(texts), 1)
