"""What else a name may mean, now that the thing that had it is gone."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cache

from docfix.analysis.change.things import Thing
from docfix.analysis.naming import files_naming
from docfix.analysis.python.modules import Modules
from docfix.core.facts import Definition
from docfix.core.model import Evidence, Language, Span
from docfix.core.text import whole_lines, whole_words
from docfix.follow.change import Change
from docfix.project.file import File
from docfix.words.splitting import split_name

_SIDE_FILE = re.compile(
    r"(?i)(?:^|/)(?:_?(?:tests?|examples?|samples?|demos?|bench(?:marks?)?|docs?\w{0,6}|tutorials?"
    r"|scripts)/|test[_-]|conftest\.|setup\.py)|_tests?\.\w+$"
)
# Code and settings that docfix does not read, and that may define any name.
_UNREAD = (".pyx", ".pxd", ".pxi", ".in", ".i", ".rs", ".proto", ".cmake", "CMakeLists.txt", ".def")
_BUILDS = ("pyproject.toml", "setup.cfg", "setup.py", "CMakeLists.txt")
_NAME = re.compile(r"""(?i)\b(?:name *+=|project *+\()\s*+["']?([\w-]++)""")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![a-z])|//|/\*)|^\s*\* ")


def is_distinctive(name: str) -> bool:
    """Tell whether a name has several words, so that it is not one of plain English."""
    return len(split_name(name)) > 1


def share_a_word(name: str, *others: str) -> bool:
    return any(not set(split_name(name)).isdisjoint(split_name(other)) for other in others)


def suggests_owner(receiver: str, thing: Thing, file: File) -> bool:
    """Tell whether an object of unknown type is likely the class or module that has a thing."""
    path, *owners, _ = thing.key
    if owners:
        return owners[-1] in file.text or share_a_word(receiver, owners[-1])
    return share_a_word(receiver, path.removesuffix(".py"))


def is_side_file(path: str) -> bool:
    """Tests and examples use the same made-up names as docs do."""
    return bool(_SIDE_FILE.search(path))


class Meanings:
    """Each question is about the new project."""

    def __init__(self, change: Change) -> None:
        self._change, self._project = change, change.new
        self.definitions = cache(self._definitions)
        self.other_use = cache(self._other_use)
        self.is_foreign = cache(self._is_foreign)
        self.is_project = cache(self._is_project)
        self.is_unused = cache(self._is_unused)

    def _definitions(self, name: str) -> list[tuple[File, Definition]]:
        """Give the definitions that have a name, apart from an alias that was left behind."""
        aliases = [
            each
            for fate in self._change.fates_by_name.get(name, ())
            if isinstance(fate.alias, Thing)
            for _, each in fate.alias.places
        ]
        return [
            (file, each)
            for file in self._code(name)
            for each in file.outline.definitions
            if each.name == name and each not in aliases
        ]

    def is_defined(self, name: str, file: File) -> bool:
        """Tell whether something that a file's docs may mean has the name, or is imported so."""
        if any(home is file or not is_side_file(home.path) for home, _ in self.definitions(name)):
            return True
        was_own = self._change.old.shared(Modules).exists
        return any(
            item.bound == name and not item.level and not was_own(item.module.partition(".")[0])
            for home in self._code(name)
            for item in home.outline.imports
        )

    def is_own(self, name: str) -> bool:
        """Tell whether the project defines a name, or did before the change."""
        is_defined = any(not is_side_file(home.path) for home, _ in self.definitions(name))
        return is_defined or name in self._change.fates_by_name

    def _is_project(self, word: str) -> bool:
        """Tell whether a word in lower case names the project, or one of its top modules."""
        modules = (each.shared(Modules) for each in (self._change.old, self._project))
        if any(not is_side_file(path) for each in modules for path in each.paths_of(word)):
            return True
        texts = (self._project.text(path) or "" for path in _BUILDS if path in self._project.paths)
        return any(word == found[1].lower() for text in texts if (found := _NAME.search(text)))

    def _is_foreign(self, name: str) -> bool:
        """Tell whether a name is that of another project's package or namespace."""
        if name == "std" or name in sys.stdlib_module_names:
            return True
        if not name.islower() or self._change.old.shared(Modules).is_package(name):
            return False
        project = self._project
        imports = re.compile(rb"(?m)^(?:import|from) %b[\s.]" % re.escape(name.encode()))
        holding = project.search(f" {name}", project.sources(Language.PYTHON))
        return bool(project.search(imports, holding))

    def _other_use(self, name: str) -> Evidence | None:
        """Find a parameter, an attribute, a key or a module that has the name."""
        stays = re.compile(rf"""["']{re.escape(name)}["']|self\.{re.escape(name)} *=[^=]""")
        has_alias = any(fate.alias for fate in self._change.fates_by_name.get(name, ()))
        for file in self._code(name):
            if is_side_file(file.path):
                continue
            listed = (p for d in file.outline.definitions for p in d.parameters or ())
            if parameter := next((each for each in listed if each.name == name), None):
                return Evidence(file.path, parameter.span, f"a parameter is called `{name}` too")
            for found in () if has_alias else stays.finditer(file.text):
                if not file.doc_at(Span(*found.span())):
                    return Evidence(file.path, Span(*found.span()), f"the code still has `{name}`")
        unread = [path for path in self._project.paths if path.endswith(_UNREAD)]
        whole = re.compile(rb"\b%b\b" % re.escape(name.encode()))
        for path in self._project.search(whole, self._project.search(name, unread)):
            return Evidence("", Span(0, 0), f"{path} has `{name}` too")
        for path in self._project.paths:
            if f"/{name}." in f"/{path}" and path.endswith(".py"):
                return Evidence(path, Span(0, 0), f"a module is called `{name}` too")
        return None

    def _is_unused(self, name: str) -> bool:
        """Tell whether no code has a name, but for a test or script that was left behind too."""
        return not self.other_use(name) and not any(
            not file.doc_at(span) and not _is_in_a_comment(file, span)
            for file in self._code(name)
            if file.path in self._change.paths or not is_side_file(file.path)
            for span in whole_words(file.text, name)
        )

    def _code(self, name: str) -> Iterator[File]:
        return files_naming(self._project, name, Language.PYTHON, Language.CPP)


def _is_in_a_comment(file: File, span: Span) -> bool:
    return bool(_COMMENT.search(file.text[whole_lines(file.text, span).start : span.start]))
