"""What the macros of a project do with names, also through one another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from docfix.core.model import Language, Span
from docfix.core.text import whole_words
from docfix.languages.cpp.brackets import Argument, arguments_around
from docfix.languages.cpp.directives import Define, defines
from docfix.project.collector import Collector
from docfix.project.file import File
from docfix.project.project import Project

FRAGMENT_SUFFIXES = (".inc", ".def", ".tcc", ".txx", ".icc", ".x", ".h.in", ".hpp.in")
WORD = re.compile(r"\w+")
_PASTE = re.compile(r"(?<!\w)\w++(?>\s*+##\s*+\w++)++")
_STRINGIFIES = re.compile(r"(?<!#)#\s*\Z")
_PASTES = re.compile(r"\w\s*##\s*\Z")
_SELECTS = re.compile(r"(?:\.|->|::)\s*\Z")
_TYPE = re.compile(r"(?<!\w)(?!(?:return|else|do|case|goto|new|delete|throw)\b)\w++[\s*&]++\Z")
_DECLARATOR_ENDS = re.compile(r"\s*+(?:[;({\[]|:(?!:)|=(?!=)|\Z)")
_LOOK_BACK = 60
_DECLARES = "declares something of that name"


class Macros:
    """Get it with `project.shared(project_macros)`."""

    def __init__(self, found: Iterable[Define]) -> None:
        self.named: dict[str, list[Define]] = {}
        self._in_file: dict[str, list[Define]] = {}
        for define in found:
            self._in_file.setdefault(define.path, []).append(define)
            self.named.setdefault(define.name, []).append(define)

    def __iter__(self) -> Iterator[Define]:
        return (define for found in self._in_file.values() for define in found)

    def at(self, path: str, span: Span) -> Define | None:
        """Give the macro whose parameters or body hold a span."""
        for define in self._in_file.get(path, ()):
            if define.name_span.end <= span.start < define.span.end:
                return define
        return None

    def expanded_by(self, code: str) -> list[Define]:
        """Give the macros that some code names, and those that they name in turn."""
        names = list(dict.fromkeys(word for word in WORD.findall(code) if word in self.named))
        for name in names:
            inner = (word for each in self.named[name] for word in WORD.findall(each.body))
            names += [w for w in dict.fromkeys(inner) if w in self.named and w not in names]
        return [define for name in names for define in self.named[name]]

    def expanding(self, names: Iterable[str]) -> set[str]:
        """Give some macros and all those that lead to them."""
        found, pending = set(), list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += self._users.get(name, ())
        return found

    @cached_property
    def _users(self) -> dict[str, set[str]]:
        users: dict[str, set[str]] = {}
        for define in self:
            for word in self.named.keys() & WORD.findall(define.body):
                users.setdefault(word, set()).add(define.name)
        return users

    def spelling_use(self, argument: Argument, seen: frozenset[str] = frozenset()) -> str:
        """Say what a macro does with the spelling of an argument, if it does more than evaluate."""
        if argument.callee in seen:
            return ""
        seen |= {argument.callee}
        for define in self.named.get(argument.callee, ()):
            if not define.parameters:
                alias = argument._replace(callee=define.body.strip())
                uses: Iterable[str] = [self.spelling_use(alias, seen)]
            elif argument.slot < len(define.parameters) or define.is_variadic:
                name = define.parameters[min(argument.slot, len(define.parameters) - 1)]
                spans = whole_words(define.body, name)
                uses = (self._use_at(define.body, span, argument, seen) for span in spans)
            else:
                continue
            if use := next(filter(None, uses), ""):
                return use
        return ""

    def may_declare(self, code: str, name: str) -> bool:
        """Tell whether a macro in some code declares a name, in its body or as an argument."""
        expanded = self.expanded_by(code)
        return any(
            _is_declarator(define.body, span)
            for define in expanded
            for span in whole_words(define.body, name)
            if name not in (define.parameters or ())
        ) or any(
            self.spelling_use(argument) == _DECLARES
            for span in (whole_words(code, name) if expanded else ())
            for argument in islice(arguments_around(code, span), 1)
        )

    def _use_at(self, body: str, span: Span, argument: Argument, seen: frozenset[str]) -> str:
        before, after = body[max(span.start - _LOOK_BACK, 0) : span.start], body[span.end :]
        if _STRINGIFIES.search(before):
            return "makes a string of it"
        if (argument.is_first and _PASTES.search(before)) or (
            argument.is_last and after.lstrip().startswith("##")
        ):
            return "pastes it into another name"
        if argument.is_first and _SELECTS.search(before):
            return "takes it for the name of a member"
        is_whole = argument.is_first and argument.is_last
        if is_whole and _is_declarator(body, span):
            return _DECLARES
        is_rest = body[span.start : span.end] == "__VA_ARGS__"
        for inner in arguments_around(body, span):
            first, last = inner.is_first and argument.is_first, inner.is_last and argument.is_last
            for slot in range(inner.slot, inner.slot + 1 + argument.slot * is_rest):
                if use := self.spelling_use(Argument(inner.callee, slot, first, last, 0), seen):
                    return use
        return ""


def _is_declarator(body: str, span: Span) -> bool:
    before = body[max(span.start - _LOOK_BACK, 0) : span.start]
    return bool(_TYPE.search(before) and _DECLARATOR_ENDS.match(body, span.end))


def _collect(file: File) -> list[Define]:
    return list(defines(file.path, file.text))


_DEFINES = Collector("defines", _collect, list[Define], (Language.CPP,))


def project_macros(project: Project) -> Macros:
    paths = project.search("define", preprocessed_paths(project))
    # No collector reads a fragment, or a file that is skipped.
    known = dict(project.collected(_DEFINES, paths))
    found = (known[p] if p in known else defines(p, project.text(p) or "") for p in paths)
    return Macros(chain.from_iterable(found))


def preprocessed_paths(project: Project) -> list[str]:
    fragments = [path for path in project.paths if path.endswith(FRAGMENT_SUFFIXES)]
    return [*project.sources(Language.CPP), *fragments]


def pastes(define: Define, name: str, words: Iterable[str] | None = None) -> Span | None:
    """Find a `##` that can make a name, when the parameters stand for some words or for any."""
    if "##" not in define.body:
        return None
    fitting = ["\\w*"] if words is None else [word for word in words if word in name]
    argument = f"(?:{'|'.join(['', *fitting])})"
    for pasted in _PASTE.finditer(define.body):
        parts = WORD.findall(pasted[0])
        is_open = [part in (define.parameters or ()) for part in parts]
        pattern = "".join(argument if o else p for p, o in zip(parts, is_open, strict=True))
        # With no words given, the pattern is only a cheap first test.
        if (words is None and all(is_open)) or re.fullmatch(pattern, name):
            return Span(define.start + pasted.start(), define.start + pasted.end())
    return None
