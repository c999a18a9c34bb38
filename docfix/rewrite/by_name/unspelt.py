"""The uses of a Python name that do not spell it, and so are in no search for it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from docfix.analysis.python.family import descendants
from docfix.analysis.python.module_code import Scope
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.uses import Call
from docfix.analysis.python.value import FOREIGN
from docfix.core.facts import Definition
from docfix.core.model import Evidence, Language, Span
from docfix.languages.syntax import span_of
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.by_name.fields import filled_by, has_generated_constructor
from docfix.rewrite.by_name.holders import nodes_near, records_around
from docfix.rewrite.by_name.in_python import InPython
from docfix.rewrite.by_name.names_read import NamesRead, member_names_read
from docfix.rewrite.by_name.spellings import note_options
from docfix.rewrite.by_name.swaps import swaps
from docfix.rewrite.by_name.things import Thing
from docfix.rewrite.outcome import Draft
from docfix.rewrite.python.contents import contents
from docfix.rewrite.python.exposure import is_name_blind, is_test_file
from docfix.rewrite.python.inference import Inference
from docfix.rewrite.python.lineage import derives_from, has_member, is_enum, is_plain, outside_bases
from docfix.rewrite.python.reflection import ANY, Lookup, lookups, reaching
from docfix.rewrite.python.stand_ins import stand_ins

# Python's own library calls these on whatever object it is given.
_DUCK_METHODS = frozenset(
    {"read", "readline", "readlines", "readinto", "write", "writelines", "flush", "seek", "tell"}
    | {"close", "aclose", "fileno", "isatty", "keys", "send", "throw"}
)
_OF_TEST_RUNNERS = re.compile(r"(?i)test|pytest|set_?up|tear_?down|load_tests")
_READ_BY_TOOLS = re.compile(r"(?:^|/)(?:conf|conftest|settings|noxfile|wsgi|asgi|tasks)\.py\Z")
_HOLD_ONLY = frozenset(
    {"builtins", "collections", "copy", "dataclasses", "functools", "gc", "inspect", "itertools"}
    | {"operator", "pickle", "pytest", "queue", "sys", "typing", "unittest", "warnings", "weakref"}
    | {"datetime", "decimal", "enum", "json", "math", "re"}
)
_FORMATTED = """
(interpolation expression: (_) @it)
(binary_operator left: [(string) (concatenated_string)] operator: "%" right: (_) @it)
"""
_SHOWS = re.compile(r"builtins\.(?:print|repr|str|format)|pprint\.\w+|json\.dumps?")


class Unspelt:
    def __init__(self, project: Project, thing: Thing, python: InPython, draft: Draft) -> None:
        self._project = project
        self._values = project.shared(Inference)
        self._resolver = self._values.resolver
        self._thing = thing
        self._python = python
        self._draft = draft
        self._ours = thing.written_in(Language.PYTHON)
        self._homes = {file for file, _ in self._ours}
        self._symbols = [self._resolver.symbol(*member) for member in self._ours]

    def note(self) -> None:
        for file, definition in self._ours:
            for name in (self._thing.name, self._draft.new):
                if cause := self._convention(file, definition, name):
                    self._draft.risk(file, definition.name_span, cause)
            self._note_decorators(file, definition)
        if self._ours:
            self._note_lookups()
            self._note_mangled()
            self._note_bases()
            self._note_calls()
        if self._ours and self._thing.kind != "variable":
            NamesRead(self._project, self._thing, self._draft).note()
        for (file, found), cause in stand_ins(
            self._project, self._thing.name, self._python.classes
        ):
            self._draft.risk(file, found.name_span, cause)
        for file, span, cause in swaps(self._project, self._thing.name, self._python.kin):
            self._draft.risk(file, span, cause)

    def _convention(self, file: File, definition: Definition, name: str) -> str:
        if re.fullmatch(r"__\w+__|_[^_]\w*[^_]_", name):
            return f"Python itself may use the name `{name}`"
        if self._python.is_member and definition.kind == "function" and name in _DUCK_METHODS:
            return f"Python's library calls `{name}` on any object that it is given"
        if is_test_file(file) and _OF_TEST_RUNNERS.match(name):
            return "a test runner finds this by its name"
        if _READ_BY_TOOLS.search(file.path) and not definition.scope and name[0] != "_":
            return "a tool may read this file's names"
        return ""

    def _note_decorators(self, file: File, definition: Definition) -> None:
        """A decorator of the project is judged by what its code reads."""
        owner = file.parent(definition)
        for holder in (definition, owner) if owner and owner.kind == "class" else (definition,):
            for decorator in holder.decorators:
                name = decorator.partition("(")[0].strip()
                found = self._resolver.resolve(file, name, file.parent(holder))
                if not found.symbol and not is_name_blind(name, found.external):
                    start = file.text.find(decorator, holder.span.start)
                    cause = f"`@{name}` may use the name"
                    self._draft.risk(file, Span(start, start + len(decorator)), cause)

    def _note_lookups(self) -> None:
        old, kin, is_data = self._thing.name, self._python.kin, self._thing.kind == "variable"
        if not kin and all(found.scope for _, found in self._ours):
            return  # It is local to a function.
        for name in (old, self._draft.new):
            found = reaching(self._project, name, self._homes, kin, is_data)
            for lookup in (*found, *(self._nested_lookups(name) if is_data else ())):
                cause = "this may reach it by a name that is computed"
                self._draft.risk(lookup.use.scope.file, lookup.use.span, cause)
        for lookup in self._project.shared(lookups) if self._thing.kind == "class" else ():
            before, gap, after = lookup.names.partition(ANY)
            for spelling in (old, old.lower()) if gap and (before or after) else ():
                self._note_word(before + spelling + after, "this name is made from the class's")

    def _nested_lookups(self, name: str) -> list[Lookup]:
        """`asdict` also converts the dataclasses that it finds in a field."""
        ours = descendants(self._project, self._python.classes)
        records = [each for each in ours if has_generated_constructor(self._values, each)]
        around = records_around(self._project, records)
        homes = {each.file for each in around if each.file}
        found = reaching(self._project, name, homes, around, True) if around else ()
        return [lookup for lookup in found if lookup.use.name == "asdict"]

    def _note_mangled(self) -> None:
        old = self._thing.name
        cause = "this is a mangled name, and is left as it is"
        if self._thing.kind == "class":
            self._note_word(rf"_{old.lstrip('_')}__\w+", cause)
        if old.startswith("__"):
            self._note_word(rf"_[^\W_]\w*{old}", cause)

    def _note_word(self, pattern: str, cause: str) -> None:
        word = rf"\b{pattern}\b"
        for path in self._project.search(re.compile(word.encode()), self._project.paths):
            file = self._project.file(path)
            found = re.finditer(word, file.text if file else self._project.text(path) or "")
            self._draft.risks += [Evidence(path, Span(*each.span()), cause) for each in found]

    def _note_bases(self) -> None:
        old = self._thing.name
        for owner, base in outside_bases(self._resolver, self._python.kin):
            if owner.file and owner.definition and (has_member(base, old) or not is_plain(base)):
                cause = f"a base class from outside the project may use `{old}`"
                self._draft.risk(owner.file, owner.definition.name_span, cause)
        for owner in self._python.kin:
            file, own = owner.file, owner.definition
            for written in own.bases if file and own else ():
                keyword, _, value = written.partition("=")
                if file and own and keyword.strip() == "metaclass" and "ABCMeta" not in value:
                    self._draft.risk(
                        file, own.name_span, "the metaclass is given its members' names"
                    )
        if self._thing.kind == "variable":
            self._note_named_values()

    def _note_named_values(self) -> None:
        """A member of an enum, and a descriptor, is told its name."""
        for file, found in self._ours:
            if found.body is None or not found.scope:
                continue
            made = self._values.of(
                file.read(found.body), self._values.code(file).scope_at(found.body)
            )
            if any(self._values.lookup(value, "__set_name__").symbol for value in made):
                self._draft.risk(file, found.name_span, "this descriptor is told its name")
        for owner in self._python.classes:
            for file, span in member_names_read(self._project, owner):
                self._draft.risk(file, span, "this may use a member's name")
        if self._python.classes:
            note_options(self._project, self._thing.name, self._draft)

    def _note_calls(self) -> None:
        """Note where an instance is shown, filled from a mapping, or given to another project."""
        is_class, is_field = self._thing.kind == "class", self._thing.kind == "variable"
        classes = descendants(self._project, self._symbols if is_class else self._python.classes)
        shown = [each for each in classes if (is_class or is_field) and self._shows_name(each)]
        around = records_around(self._project, shown)
        shown += [each for each in around if not self._resolver.member(each, "__repr__").symbol]
        given = [] if is_class or self._thing.name.startswith("_") else classes
        for scope, node, call in self._calls_near([*given, *shown]):
            file, span = scope.file, span_of(node)
            filled = filled_by(self._values, call, scope) if call.unpacks_keywords else []
            if is_field and any(value.symbol in classes for value in filled):
                self._draft.risk(
                    file, span, f"this call may pass `{self._thing.name}` through `**`"
                )
            for callee in self._values.of(call.callee, scope):
                name = callee.external or callee.origin
                is_format = callee == FOREIGN and call.callee.endswith(".format")
                shows = is_format or _SHOWS.fullmatch(name)
                if shows and self._contains(node.children[-1], scope, shown):
                    self._draft.risk(file, span, "this shows the name")
                elif _may_use_members(name) and self._holds(call.values, scope, given):
                    self._draft.risk(file, span, "code outside the project gets the object here")
        for scope, node in nodes_near(self._project, shown, _FORMATTED):
            file, span = scope.file, span_of(node)
            is_listed = any(r.path == file.path and r.span.covers(span) for r in self._draft.risks)
            if not is_listed and self._contains(node, scope, shown):
                self._draft.risk(file, span, "this shows the name")
        for file, found in self._ours if is_field and self._thing.name[0] == "_" else ():
            if found.body and re.search(r"\battrs?\b", file.text) and shown:
                self._draft.risk(file, found.name_span, "its keyword has no underscore")

    def _shows_name(self, owner: Symbol) -> bool:
        method = self._resolver.member(owner, "__repr__").symbol
        if method and method.file and method.definition:
            return self._thing.kind == "class" and "name__" in method.file.read(
                method.definition.span
            )
        is_mapping = derives_from(self._resolver, owner, "TypedDict")
        if is_mapping and self._thing.kind == "class":
            return False
        return has_generated_constructor(self._values, owner) or is_enum(self._resolver, owner)

    def _calls_near(self, classes: list[Symbol]) -> Iterator[tuple[Scope, Node, Call]]:
        for scope, node in nodes_near(self._project, classes, "(call) @it"):
            if (call := scope.code.call(node)) and call.arguments:
                yield scope, node, call

    def _contains(self, node: Node, scope: Scope, classes: list[Symbol]) -> bool:
        return bool(classes) and not contents(self._values, node, scope).isdisjoint(classes)

    def _holds(self, expressions: Iterable[str], scope: Scope, classes: list[Symbol]) -> bool:
        given = (value for text in expressions for value in self._values.of(text, scope))
        return bool(classes) and any(value.symbol in classes for value in given)


def _may_use_members(callee: str) -> bool:
    return bool(callee) and callee.partition(".")[0] not in _HOLD_ONLY
