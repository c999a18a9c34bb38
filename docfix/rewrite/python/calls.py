"""Follow a renamed parameter to the calls that pass it by keyword."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property

from docfix.model import Evidence, Language, Span
from docfix.project.file import File
from docfix.project.project import Project
from docfix.project.resolver import Symbol
from docfix.rewrite.outcome import Draft, files_naming, paths_naming, whole_words
from docfix.rewrite.python.exposure import quoted
from docfix.rewrite.python.family import CONSTRUCTORS, Family, namesakes
from docfix.rewrite.python.module_code import is_in_class_body
from docfix.rewrite.python.uses import Call, Scope, Use
from docfix.rewrite.python.values import Evaluator, Value, Values
from docfix.source import whole_lines

CALLING_LANGUAGES = (Language.PYTHON, Language.RST, Language.MARKDOWN)
_LAST_NAME = re.compile(r"(?<!\w)\w+\Z")
_UNREAD_CODE = (".pyx", ".pxi", ".ipynb")
_ALIAS = re.compile(r"\s*+(\w++\.)?(\w++)\s*+=\s*+[\w.]+")
_CALLS_AT_ONCE = re.compile(r"(?i)(?:raises|warns)(?:regex)?\Z")
_INSPECTORS = ("signature", "getfullargspec", "getargspec", "getcallargs", "get_type_hints")


class Verdict(Enum):
    """Whether an expression is the function. `MIXED` is it on some paths only."""

    OURS = auto()
    OTHER = auto()
    MIXED = auto()
    UNKNOWN = auto()


class Calls:
    def __init__(self, project: Project, family: Family, old: str, draft: Draft) -> None:
        self._project = project
        self._values = project.shared(Evaluator)
        self._family = family
        self._old = old
        self._draft = draft
        self._classes = family.classes
        # The names by which the function is called.
        self._names = {family.name}
        if family.is_constructor:
            self._names |= {owner.definition.name for owner in self._classes if owner.definition}
        self._known_as = set(self._names)  # With the variables that it is assigned to.
        self._escapes = False
        self._collects_more = any(
            parameter.kind == "var_keyword"
            for _, member in family.members
            for parameter in member.parameters or ()
        )

    def follow(self) -> None:
        for name in sorted(self._names - {*CONSTRUCTORS}):
            for file in files_naming(self._project, name, Language.PYTHON):
                self._note_references(file, name)
        keyword = re.compile(re.escape(self._old.encode()) + rb"\s*=(?!=)")
        paths = paths_naming(self._project, self._old, *CALLING_LANGUAGES)
        paths += [path for path in self._project.paths if path.endswith(_UNREAD_CODE)]
        for path in self._project.search(keyword, paths):
            if caller := self._project.file(path):
                self._follow_in(caller)
            elif any(self._project.search(name, [path]) for name in self._names):
                note = "this file cannot be read, and may call the function"
                self._draft.risks.append(Evidence(path, Span(0, 0), note))
        if self._family.is_constructor:
            self._note_subclasses()

    def _follow_in(self, file: File) -> None:
        if file.language is Language.PYTHON:
            for use in self._values.code(file).uses(self._old):
                self._follow_keyword(use)
        if not any(name in file.text for name in self._names):
            return
        passes = re.compile(rf"[(,]\s*{re.escape(self._old)}\s*=(?!=)")
        for examples in self._values.examples(file, self._old):
            if not any(passes.search(snippet.code) for snippet in examples.snippets):
                continue
            for use in examples.uses(self._old):
                self._follow_keyword(use)
            for snippet in examples.unparsed(self._old):
                if passes.search(snippet.code) and any(n in snippet.code for n in self._names):
                    note = "this example cannot be parsed, and may call the function"
                    self._draft.risk(file, snippet.lines[0], note)

    def _follow_keyword(self, use: Use) -> None:
        if use.kind != "keyword" or use.call is None:
            return
        file, draft = use.scope.file, self._draft
        callee = self._callee(use.call, use.scope)
        values = self._values.of(callee, use.scope)
        verdict = self._verdict(values)
        last = _LAST_NAME.search(callee)
        by_name = verdict is Verdict.UNKNOWN and last is not None and last[0] in self._names
        if verdict is Verdict.OURS:
            draft.edit(file, use.span)
            if draft.new in use.call.keywords:
                draft.conflict(file, use.span, f"this call also passes `{draft.new}`")
        elif by_name and self._is_the_only_taker and draft.new not in use.call.keywords:
            draft.edit(file, use.span)
            draft.risk(file, use.span, "this call cannot be resolved; only its names say it fits")
        elif by_name or verdict is Verdict.MIXED:
            draft.risk(file, use.span, "this call may be of the function, and keeps the old name")
        elif self._hands_over(use.call, use.scope):
            draft.risk(file, use.span, f"this call may forward `{self._old}` to the function")
        elif self._may_reach_indirectly(verdict, values, callee):
            draft.risk(file, use.span, "this call cannot be resolved, and may reach the function")

    def _callee(self, call: Call, scope: Scope) -> str:
        is_partial = call.arguments and any(
            value.external.startswith("functools.partial")
            for value in self._values.of(call.callee, scope)
        )
        return call.arguments[0] if is_partial else call.callee

    def _hands_over(self, call: Call, scope: Scope) -> bool:
        return any(
            self._verdict(self._values.of(value, scope)) is not Verdict.OTHER
            for value in call.values
            if (last := _LAST_NAME.search(value)) and last[0] in self._names
        )

    def _may_reach_indirectly(self, verdict: Verdict, values: Values, callee: str) -> bool:
        """A function that is passed around can be called under any name."""
        if self._family.name == "__call__":
            return verdict is Verdict.UNKNOWN
        if not self._escapes:
            return False
        if verdict is not Verdict.UNKNOWN:
            return any(self._collects_keyword(s) for v in values for s in self._functions(v))
        last = _LAST_NAME.search(callee)
        is_method = last and "." in callee and any(self._takers(last[0]))
        return not is_method

    def _collects_keyword(self, function: Symbol) -> bool:
        parameters = (function.definition.parameters if function.definition else None) or ()
        names = [parameter.name for parameter in parameters]
        return self._old not in names and any(p.kind == "var_keyword" for p in parameters)

    def _takers(self, name: str) -> Iterator[Symbol]:
        """Yield what is called by a name and would take the keyword."""
        for file, found in namesakes(self._project, name):
            for function in self._functions(
                Value("symbol", self._values.resolver.symbol(file, found))
            ):
                listed = (function.definition.parameters if function.definition else None) or ()
                if any(p.name == self._old or p.kind == "var_keyword" for p in listed):
                    yield function

    @cached_property
    def _is_the_only_taker(self) -> bool:
        takers = (taker for name in self._names for taker in self._takers(name))
        return all(map(self._family.has, takers))

    def _functions(self, value: Value) -> list[Symbol]:
        """Give the functions that get the arguments when a value is called."""
        symbol = value.symbol
        if symbol is None or symbol.definition is None:
            return []
        if symbol.definition.kind != "class":
            return [symbol]
        names = ("__call__",) if value.kind == "instance" else CONSTRUCTORS
        found = (self._values.resolver.member(symbol, name).symbol for name in names)
        return [function for function in found if function]

    def _verdict(self, values: Values) -> Verdict:
        verdicts = set(map(self._verdict_on, values))
        if len(verdicts) == 1:
            return verdicts.pop()
        return Verdict.MIXED if verdicts & {Verdict.OURS, Verdict.MIXED} else Verdict.UNKNOWN

    def _verdict_on(self, value: Value) -> Verdict:
        if value.kind == "unknown":
            return Verdict.UNKNOWN
        is_ours = any(map(self._family.has, self._functions(value)))
        if value.kind == "subclass" and value.symbol and self._family.is_constructor:
            ancestors = self._values.resolver.ancestors
            if is_ours and any(value.symbol in ancestors(s) for s in self._other_constructed):
                return Verdict.MIXED
            if not is_ours and any(value.symbol in ancestors(owner) for owner in self._classes):
                return Verdict.MIXED
        return Verdict.OURS if is_ours else Verdict.OTHER

    @cached_property
    def _subclasses(self) -> list[Symbol]:
        resolver, found = self._values.resolver, list(self._classes)
        for base in found:
            name = base.definition.name if base.definition else ""
            for file in files_naming(self._project, name, Language.PYTHON):
                classes = (resolver.symbol(file, d) for d in file.outline.definitions if d.bases)
                found += [c for c in classes if c not in found and base in resolver.ancestors(c)]
        return found

    @cached_property
    def _other_constructed(self) -> list[Symbol]:
        """The subclasses that have a constructor of their own."""
        return [
            subclass
            for subclass in self._subclasses
            if not any(map(self._family.has, self._functions(Value("symbol", subclass))))
        ]

    def _note_subclasses(self) -> None:
        """Note the `**` calls of a constructor that do not name its class."""
        files = dict.fromkeys(subclass.file for subclass in self._subclasses if subclass.file)
        for file in files:
            for name in (*CONSTRUCTORS, "cls", "__class__"):
                self._note_references(file, name)
        for subclass in self._subclasses:
            inherits = subclass not in self._classes and subclass not in self._other_constructed
            if inherits and subclass.definition:
                for file in files_naming(self._project, subclass.definition.name, Language.PYTHON):
                    self._note_references(file, subclass.definition.name)

    def _note_references(self, file: File, name: str) -> None:
        """Note where the function gets keywords from a mapping, or is used as a value."""
        code = self._values.code(file)
        if name in self._names and re.search(rf"""getattr\([^()]*["']{name}["']""", file.text):
            self._escapes = True
        for use in code.uses(name):
            passes_new = self._collects_more and use.call and self._draft.new in use.call.keywords
            if use.kind == "keyword" or (
                use.call and not (passes_new or use.call.unpacks_keywords)
            ):
                continue
            verdict = self._verdict(self._values.of_use(use))
            if passes_new and verdict is Verdict.OURS:
                self._draft.conflict(file, use.span, f"this call also passes `{self._draft.new}`")
            if verdict is Verdict.OTHER or (verdict is Verdict.UNKNOWN and name not in self._names):
                continue
            if use.kind == "import":
                if use.alias not in self._known_as or (use.alias != name and name in self._names):
                    self._known_as.add(use.alias)
                    self._note_references(file, use.alias)
            elif use.call:
                is_likely = verdict is not Verdict.UNKNOWN or name not in CONSTRUCTORS
                if is_likely and not self._is_given(use, use.call):
                    self._draft.risk(
                        file, use.span, f"this call may pass `{self._old}` through `**`"
                    )
            elif verdict is not Verdict.UNKNOWN and name in self._known_as and code.is_value(use):
                self._note_escape(file, use)

    def _is_given(self, use: Use, call: Call) -> bool:
        """A parameter that a call passes itself cannot also come through `**`."""
        owners = self._values.of(use.owner, use.scope) if use.owner else ()
        is_unbound = use.name == self._family.name and any(v.kind == "symbol" for v in owners)
        for file, member in self._family.members:
            has_self = (
                self._family.class_of(file, member) and "staticmethod" not in member.decorators
            )
            given = call.positional_count + bool(has_self and not is_unbound)
            for slot, parameter in enumerate(member.parameters or ()):
                if parameter.name == self._old and (slot >= given or parameter.kind != "ordinary"):
                    return self._old in call.keywords
        return True

    def _note_escape(self, file: File, use: Use) -> None:
        draft = self._draft
        line = whole_lines(file.text, use.span)
        alias = _ALIAS.fullmatch(file.text, line.start, use.span.end)
        if alias and alias[2] not in self._known_as:
            self._known_as.add(alias[2])
            is_local = file.text[line.start].isspace() and not alias[1]
            named = [file] if is_local else files_naming(self._project, alias[2], Language.PYTHON)
            for other in named:
                self._note_references(other, alias[2])
        node = self._values.code(file).node_at(use.span)
        if alias and not alias[1] and line.end == use.span.end and not is_in_class_body(node):
            return  # The uses of a plain variable can all be followed.
        while node.parent and node.type != "call":
            node = node.parent
        call = self._values.code(file).call(node)
        if not (call and _CALLS_AT_ONCE.search(call.callee)):
            self._escapes = True
            for span in quoted(file, self._old)[:1]:
                draft.risk(file, span, "the function is passed around in a file with this string")
        if call and call.unpacks_keywords:
            draft.risk(file, use.span, f"this call may forward `{self._old}` through `**`")
        elif call and any(map(_is_other_project, self._values.of(call.callee, use.scope))):
            draft.risk(
                file, use.span, "another project gets the function, and may call it by keyword"
            )
        elif call and any(any(whole_words(call.callee, word)) for word in _INSPECTORS):
            draft.risk(file, use.span, "the function's signature is read here")


def _is_other_project(value: Value) -> bool:
    package = value.external.partition(".")[0]
    return bool(package) and package not in sys.stdlib_module_names and package != "pytest"
