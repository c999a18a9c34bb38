"""In the workers: how the examples of a file reach each name that they use.

This is a quick screen that needs no parse, and so also reads broken code. In a path, `()` is a call
and `=name` a keyword: `loom.Frame.().weave.=width`. It starts with a module, with `~name` if the
examples do not bind that name, or with `?` if it cannot be followed.
"""

from __future__ import annotations

import builtins
import keyword
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from docfix.analysis.python.snippets import Snippet, snippets
from docfix.core.model import Language, Span
from docfix.languages.known import PAGES
from docfix.languages.python.lexical import COMMENT, NAME, STRING_CLOSED_OR_NOT
from docfix.markup.doc import Doc
from docfix.project.collector import Collector
from docfix.project.file import File

CALL, UNSEEN, FOREIGN = "()", "?", "!"
_TOKEN = re.compile(
    rf"""(?P<text>[rbfu]{{0,2}}(?:{STRING_CLOSED_OR_NOT})|\d[\w.]*+) | {COMMENT} | ^[%!][^\n]*+
    | ^Out\[\d++\]:(?>[^\n]|\n(?!\n|In[ ]\[))*+
    | ^[ \t]*+(?:from[ ]++(?P<origin>[\w.]++)[ ]++)?
        import[ ]++(?P<imported>\([^()]*+\)|(?>[^\n\\#;>]|\\\n)++)
    | (?P<opens>def|class)[ ]++(?P<defined>{NAME})
    | as[ ]++(?P<entered>{NAME})
    | (?P<chain>\.?{NAME}(?>\.{NAME})*+)(?P<equals>[ ]*+=(?!=))?
    | (?P<opening>[(\[{{]) | (?P<closing>[)\]}}]) | (?P<end>[\n;]) | (?P<operator>[^\s\\])
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_IMPORTED = re.compile(rf"{COMMENT}|({NAME}(?>\.{NAME})*+|\*)(?:\s++as\s++({NAME}))?")
_TARGETS = re.compile(r"[ \t]*+((?>\w++, *+)++)\w++ *+=")
_ANNOTATED = re.compile(r"[ \t]*+(?!(?:else|try|finally):)(\w++): *+")
_SIGNS = (">>>", "::", "```", "~~~")
_NOT_THE_PROJECTS = frozenset({*dir(builtins), *keyword.kwlist})
_LONGEST_PATH = 200


class Step(NamedTuple):
    """A name in a snippet, which is the last of its path. `span` counts in the snippet's code."""

    path: str
    snippet: Snippet
    span: Span


class ExamplePaths(Struct, array_like=True, gc=False):
    """`aliases` are the modules that the examples import under another name."""

    paths: str
    aliases: dict[str, str]


class PathReader:
    """Reads the snippets of one doc in order, as they share their names."""

    def __init__(self) -> None:
        self.bound: dict[str, str] = {}
        self.aliases: dict[str, str] = {}

    def read(self, code: str) -> Iterator[tuple[str, int]]:
        """Yield the path of each chain of names, import and keyword, and where it ends."""
        current, value = UNSEEN, ""
        callees: list[str] = []
        targets: dict[str, str] = {}
        for found in _TOKEN.finditer(code + "\n"):
            kind = found.lastgroup
            if kind == "equals" and not callees and (typed := _annotated(code, found)):
                targets, value = {typed: ""}, ""
                yield self._path(found["chain"], current), found.end("chain")
            elif kind == "equals" and "." not in (name := found["chain"]):
                if callees:
                    yield f"{callees[-1]}.={name}", found.end("chain")
                else:
                    several = _TARGETS.match(code, code.rfind("\n", 0, found.start()) + 1)
                    names = [*re.findall(r"\w+", several[1] if several else ""), name]
                    targets, value = dict.fromkeys(names, f".{UNSEEN}" if several else ""), ""
            elif kind == "chain":
                current = self._path(found["chain"], current)
                is_variable = current[0] == "~" and "." not in current
                if not is_variable or code.startswith("(", found.end()):
                    yield current, found.end()
            elif kind == "opening":
                callees.append(current if found[0] == "(" else f"{current}.{UNSEEN}")
                current = FOREIGN
            elif kind == "closing" and callees:
                current = f"{callees.pop()}.{CALL}"
            elif kind == "end" and not callees:
                self.bound |= {name: (value or current) + rest for name, rest in targets.items()}
                current, targets = FOREIGN, {}
            elif kind == "entered":
                # The parse tells later whether `with` gives the manager itself.
                is_made = current.endswith(CALL) and current[0] != FOREIGN
                self.bound[found["entered"]] = current if is_made else UNSEEN
            elif kind == "imported":
                yield from self._import(found)
            elif kind == "defined":
                self.bound[found["defined"]] = FOREIGN
                current = FOREIGN if found["opens"] == "def" else UNSEEN
            elif kind in ("text", "operator", "equals"):
                current = FOREIGN
                value = UNSEEN if kind == "operator" and not callees else value

    def _path(self, chain: str, current: str) -> str:
        head, dot, rest = chain.partition(".")
        if not head:
            start = current
        elif head in self.bound:
            start = self.bound[head]
        else:
            start = FOREIGN if head in _NOT_THE_PROJECTS else self.bound.get("*", f"~{head}")
        return (start if len(start) < _LONGEST_PATH else UNSEEN) + dot + rest

    def _import(self, found: re.Match[str]) -> Iterator[tuple[str, int]]:
        origin = found["origin"]
        start = "" if not origin else f"{FOREIGN}." if origin[0] == "." else f"{origin}."
        if origin:
            yield start[:-1], found.end("origin")
        for item in _IMPORTED.finditer(found.string, *found.span("imported")):
            name, alias = item.groups()
            if name == "*":
                self.bound[name] = UNSEEN
            elif name:
                head = name.partition(".")[0]
                self.bound[alias or head] = start + (name if alias else head)
                self.aliases |= {alias: start + name} if alias else {}
                yield start + name, item.end(1)


def _annotated(code: str, found: re.Match[str]) -> str:
    """Give the variable of `name: Type = value`, where `Type =` was found."""
    target = _ANNOTATED.fullmatch(code, code.rfind("\n", 0, found.start()) + 1, found.start())
    return target[1] if target else ""


def steps_in(doc: Doc) -> Iterator[Step]:
    """Yield each name that a doc's examples spell out."""
    reader = PathReader()
    for snippet in snippets(doc):
        for path, end in reader.read(snippet.code):
            while path:
                above, _, name = path.rpartition(".")
                name = name.lstrip("~=")
                start = end - len(name)
                before = snippet.code[max(start - 1, 0) : start]
                if snippet.code[start:end] != name or before.isalnum() or before == "_":
                    break
                yield Step(path, snippet, Span(start, end))
                path, end = above if before == "." else "", start - 1


def docs_with_examples(file: File) -> Iterator[Doc]:
    def may_have_one(text: str) -> bool:
        return file.language in PAGES or any(sign in text for sign in _SIGNS)

    places = file.doc_places if may_have_one(file.text) else ()
    return (file.doc(place) for place in places if may_have_one(file.read(place.span)))


def _collect(file: File) -> ExamplePaths | None:
    paths: set[str] = set()
    aliases: dict[str, str] = {}
    for doc in docs_with_examples(file):
        reader = PathReader()
        paths.update(path for snippet in snippets(doc) for path, _ in reader.read(snippet.code))
        aliases |= reader.aliases
    outside = {FOREIGN, *sys.stdlib_module_names}
    kept = sorted(path for path in paths if path.partition(".")[0] not in outside)
    return ExamplePaths(" ".join(kept), aliases) if kept or aliases else None


EXAMPLE_PATHS = Collector("example-paths", _collect, ExamplePaths, (Language.PYTHON, *PAGES))
