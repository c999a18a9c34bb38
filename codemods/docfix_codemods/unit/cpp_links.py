"""Calls, members and overrides in C and C++, found without a build."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Definition, File, Language, Project, namesakes, redeclarations
from docfix.api.brackets import used_namespaces
from docfix_codemods.unit.links import Callee, Stop
from docfix_codemods.unit.sinks import RESULT
from docfix_codemods.unit.terms import Use

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*["<]([^">\n]+)')
_SYSTEM_HEADER = re.compile(r"<(?:unistd|[wW]indows)\.h>")

# The C library's names for its mathematics and its memory, which no class takes for a method.
_RESERVED = re.compile(r"a?(?:sin|cos|tan)2?[fl]?|mem(?:cpy|move|set|cmp)|(?:m|re)alloc|cuda\w+")


class CppLinks:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._declared: dict[str, bool] = {}
        self._includers: dict[str, list[str]] = {}
        self._visible: dict[str, list[str]] = {}

    def callee(self, at: Stop, use: Use) -> Callee:
        if not use.target or use.receiver == "?":
            return Callee()
        written = f"{use.receiver}::{use.target}" if use.receiver else use.target
        *qualifiers, name = written.split("::")
        own = [] if qualifiers[:1] == ["std"] else self._functions(at, qualifiers, name)
        if not own:
            is_bare = not qualifiers and not at.file.text.startswith("::", use.span.start)
            if is_bare and not _RESERVED.fullmatch(name) and self._may_inherit(at, name):
                return Callee()
            if written.lower() == "sleep" and self._declares(written):
                return Callee()  # A project's own, from a header out of sight, may take any unit.
            opened = used_namespaces(at.file.text, written.partition("::")[0])
            if not (is_bare and _may_be_brought_in(at.file.text, name, opened)):
                opened = [(), *opened]
            return Callee(tuple("::".join((*prefix, written)) for prefix in opened))
        position = int(use.slot) if use.slot.isdigit() else -1
        stops = [
            Stop(file, function, function.parameters[position].name)
            for file, function in own
            if function.parameters and 0 <= position < len(function.parameters)
        ]
        names = tuple({"::".join((*found.scope, found.name)) for _, found in own if found.scope})
        # Overloads cannot be told apart without types, so they must agree on the parameter.
        agreed = len({stop.source for stop in stops}) == 1 or len(stops) == len(own) == 2
        agreed = agreed and len({stop.definition.scope[-1:] for stop in stops}) == 1
        return Callee(names, tuple(stops) if agreed and _alike(stops) else ())

    def _may_inherit(self, at: Stop, name: str) -> bool:
        """Tell whether a method's class has a base that has this member, or that cannot be seen."""
        scope = at.definition.scope
        lineage = self._classes(at.file, scope[-1]) if scope else []
        for file, owner in lineage:
            for base in owner.bases:
                written = re.findall(r"\w+", base.partition("<")[0])
                found = self._classes(file, written[-1]) if written else []
                found = [each for each in found if each[1] is not owner]
                if not found or any(name in home.members(each) for home, each in found):
                    return True
                lineage += [each for each in found if each not in lineage]
        return False

    def _classes(self, seen_from: File, name: str) -> list[tuple[File, Definition]]:
        return [
            (file, found)
            for file in self._holding(name, self._visible_from(seen_from))
            for found in file.outline.definitions
            if found.name == name and found.kind == "class" and found.body
        ]

    def _declares(self, name: str) -> bool:
        if name not in self._declared:
            paths = self._project.search(f" {name}(", self._project.sources(Language.CPP))
            declaration = re.compile(rf"(?:void|bool|int|define) {name}\(".encode())
            self._declared[name] = bool(self._project.search(declaration, paths))
        return self._declared[name]

    def _functions(
        self, at: Stop, qualifiers: list[str], name: str
    ) -> list[tuple[File, Definition]]:
        """Find the functions and constructors that a name can mean in this file."""
        found = []
        for file in self._holding(name, self._visible_from(at.file)):
            for function in file.outline.definitions:
                if function.name == name and function.kind in ("function", "macro"):
                    scope = (
                        function.scope[:-1] if function.scope[-1:] == (name,) else function.scope
                    )
                    if scope[-1:] == tuple(qualifiers[-1:]) or (
                        not qualifiers and scope[-1] in at.definition.scope
                    ):
                        found.append((file, function))
        return found

    def _visible_from(self, file: File) -> list[str]:
        """Give a file, its own header or source, and the headers that it includes."""
        if file.path not in self._visible:
            paths = self._family(file)
            for included in _INCLUDE.findall(file.text):
                tail = "/" + included.lstrip("./")
                alike = namesakes(self._project, included, Language.CPP)
                paths += [p for p in alike if f"/{p}".endswith(tail)]
            self._visible[file.path] = list(dict.fromkeys(paths))
        return self._visible[file.path]

    def _family(self, file: File) -> list[str]:
        others = namesakes(self._project, file.path, Language.CPP)
        return [file.path, *(path for path in others if path != file.path)]

    def _holding(self, word: str, paths: list[str]) -> Iterator[File]:
        for path in self._project.search(word, paths):
            if file := self._project.file(path):
                yield file

    def readers(self, at: Stop) -> Iterator[Stop]:
        own, name = at.definition, at.source[1:]
        owner = (own.name,) if own.kind == "class" else own.scope[-1:]
        read = re.compile(rf"\b{re.escape(name)}\b(?! *=[^=])")
        for file in self._holding(name, self._family(at.file)) if owner else ():
            for found in file.outline.definitions:
                if found.scope[-1:] != owner:
                    continue
                code = file.read(found.body) if found.body and found.kind == "function" else ""
                if read.search(code) or (found.kind, found.name) == ("variable", name):
                    yield Stop(file, found, at.source)

    def setters(self, at: Stop) -> list[Stop]:
        return []

    def bodies(self, at: Stop, *, far: bool) -> Iterator[Stop]:
        own = at.definition
        if own.body or own.kind != "function":
            return
        found = [
            (file, function)
            for file in self._holding(own.name, self._family(at.file))
            for function in file.outline.definitions
            if function.name == own.name
            and function.body
            and function.scope[-1:] == own.scope[-1:]
            and _is_same_list(function, own)
        ]
        if far and not found and not _is_pure(at):
            others = redeclarations(self._project, at.file, own, self._including(at.file))
            found = [(file, function) for file, function in others if function.body]
        for file, function in found:
            names = dict(zip(_names(own), _names(function), strict=False)) | {RESULT: RESULT}
            yield Stop(file, function, names[at.source])

    def _including(self, header: File) -> list[str]:
        if header.path not in self._includers:
            name = header.path.rpartition("/")[2]
            self._includers[header.path] = self._project.search(
                name, self._project.sources(Language.CPP)
            )
        return self._includers[header.path]

    def overrides(self, at: Stop, *, far: bool) -> Iterator[Stop]:
        own = at.definition
        if not own.scope or not _is_pure(at):
            return
        paths = dict.fromkeys([at.file.path, *(self._including(at.file) if far else ())])
        base = re.compile(rf"\b{re.escape(own.scope[-1])}\b")
        for file in self._holding(own.name, self._project.search(own.scope[-1], paths)):
            for found in file.outline.definitions:
                if found.name == own.name and len(_names(found)) == len(_names(own)):
                    owner = file.parent(found)
                    if owner and any(map(base.search, owner.bases)):
                        yield Stop(file, found, _names(found)[_names(own).index(at.source)])


def _may_be_brought_in(text: str, name: str, opened: list[tuple[str, ...]]) -> bool:
    """Tell whether a `using` names a function, or opens a library that may have its own `sleep`."""
    if _RESERVED.fullmatch(name):
        return False
    if opened != used_namespaces(text, ""):
        return True
    is_foreign = any(path[0] not in ("std", "boost") for path in opened)
    return name.lower() == "sleep" and is_foreign and not _SYSTEM_HEADER.search(text)


def _names(function: Definition) -> list[str]:
    return [parameter.name for parameter in function.parameters or ()]


def _is_same_list(first: Definition, second: Definition) -> bool:
    """Tell whether two parameter lists have the same names, or the same types as written."""
    types = [[p.type.split() for p in each.parameters or ()] for each in (first, second)]
    return _names(first) == _names(second) or types[0] == types[1]


def _alike(stops: list[Stop]) -> bool:
    """Tell whether these take the value under one name, or are a declaration and its definition."""
    if len({stop.source for stop in stops}) == 1:
        return True
    return len({(bool(stop.definition.body)) for stop in stops}) == 2


def _is_pure(at: Stop) -> bool:
    return at.file.read(at.definition.span).replace(" ", "").endswith("=0;")
