"""The uses of a thing in Python code, examples and strings."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Node

from docfix.model import Language, Span
from docfix.project.file import File
from docfix.project.project import Project
from docfix.project.resolver import Symbol
from docfix.rewrite.by_name.things import Thing
from docfix.rewrite.by_name.verdict import Verdict, unresolved_member
from docfix.rewrite.outcome import Draft, files_naming, whole_words
from docfix.rewrite.python.example_code import doc_spans
from docfix.rewrite.python.family import namesakes
from docfix.rewrite.python.uses import Binding, Scope, Use
from docfix.rewrite.python.values import UNKNOWN, Evaluator, Value

_EXTENSION = re.compile(r"_MODULE\(\s*(\w+)|\bPyInit_(\w+)")
_DOTTED_BEFORE = re.compile(r"(?<![\w.])((?:\w+[.:])*)\Z")
_SHOWS_NAME = re.compile(r"\brepr\(|\.__(?:qual)?name__\b")
_EXPECTS_MESSAGE = re.compile(r"(?i)(?:raises|warns)(?:Regex|\(.*\bmatch=)", re.DOTALL)
_TAKEN = "`{}` already means something else here"
_BY_NAME = ("getattr", "setattr", "hasattr", "delattr", "patch.object")


class InPython:
    """`is_exported` says that Python reaches the thing in a compiled module."""

    def __init__(self, project: Project, thing: Thing) -> None:
        self._project = project
        self._values = project.shared(Evaluator)
        self._thing = thing
        self._name = thing.name
        self._ours = thing.written_in(Language.PYTHON)
        self.is_exported = False
        owners = [(file, file.parent(found)) for file, found in thing.members]
        self.is_member = any(owner and owner.kind == "class" for _, owner in owners)
        self.is_member |= any(d.kind == "binding" and bool(d.scope) for _, d in thing.members)
        self._classes = [
            self._values.resolver.symbol(file, owner)
            for file, owner in owners
            if owner and owner.kind == "class" and file.language is Language.PYTHON
        ]

    @property
    def is_reachable(self) -> bool:
        """Whether Python code can use the thing at all."""
        return bool(self._ours) or self.is_exported

    def judge(self, use: Use) -> Verdict:
        if not self.is_reachable:
            # ctypes, and bindings that are not recognised, reach a C name with no sign in C.
            may_be = use.kind != "keyword" and self._thing.is_distinctive
            unknown = may_be and all(v.symbol is None for v in self._values.of_use(use))
            return Verdict.UNPROVEN if unknown else Verdict.OTHER
        if use.kind == "keyword":
            is_field = self.is_member and self._thing.kind == "variable"
            return Verdict.UNPROVEN if is_field else Verdict.OTHER
        if use.kind == "import":
            return self._in_module(self._values.module(use.scope.file, use.owner))
        if use.kind == "attribute":
            return self._attribute(use.owner, use.scope)
        verdict = self.name_in(use.scope)
        is_injected = any("fixture" in d for _, found in self._ours for d in found.decorators)
        return Verdict.UNPROVEN if is_injected and verdict is Verdict.OTHER else verdict

    def name_in(self, scope: Scope) -> Verdict:
        file, bindings = scope.file, scope.bindings(self._name)
        if not bindings:
            found = self._values.resolver.resolve(file, self._name)
            if found.symbol or found.external:
                return self._symbol(found.symbol)
            if scope.is_example and self._thing.is_sole and not self.is_member:
                return Verdict.OURS
            return Verdict.OTHER if self.is_member else Verdict.UNPROVEN
        for own, member in self._ours:
            at_home = self._values.code(own).scope_at(member.name_span) if own is file else None
            if at_home and at_home.bindings(self._name) is bindings:
                return Verdict.OURS
        return self._imported(file, bindings)

    def stands_in_for(self, use: Use) -> bool:
        """Tell whether an import binds the thing's own name to something else, as fallbacks do."""
        if use.kind != "import" or use.scope.is_example:
            return False
        is_plain = any(i.span == use.span and not i.aliased for i in use.scope.file.outline.imports)
        return is_plain and self.name_in(use.scope) is Verdict.OURS

    def _imported(self, file: File, bindings: list[Binding]) -> Verdict:
        """A name follows its import, even if a fallback binds it too."""
        verdicts = {
            self._in_module(self._values.module(file, binding.text))
            for binding in bindings
            if binding.kind == "import" and binding.name == self._name
        }
        return next((verdict for verdict in Verdict if verdict in verdicts), Verdict.OTHER)

    def _in_module(self, module: Value) -> Verdict:
        found = self._values.lookup(module, self._name)
        if self.is_member or found.symbol:
            return self._symbol(found.symbol)
        if found.external:
            is_native = not self._extensions.isdisjoint(found.external.split("."))
            return Verdict.OURS if self.is_exported and is_native else Verdict.OTHER
        return Verdict.OURS if self.is_exported else Verdict.UNPROVEN

    def _symbol(self, symbol: Symbol | None) -> Verdict:
        file, definition = (symbol.file, symbol.definition) if symbol else (None, None)
        if self._thing.has(file, definition):
            return Verdict.OURS
        if file is None or definition is None or file.parent(definition):
            return Verdict.OTHER
        code = self._values.code(file)
        for binding in code.scope_at(definition.name_span).bindings(self._name):
            if binding.kind == "import" and binding.name == self._name:
                origin = self._values.lookup(self._values.module(file, binding.text), self._name)
                if origin.symbol and self._thing.has(origin.symbol.file, origin.symbol.definition):
                    return Verdict.OURS
        return Verdict.OTHER

    def _attribute(self, owner: str, scope: Scope) -> Verdict:
        root = owner.partition(".")[0]
        is_imported = any(binding.kind == "import" for binding in scope.bindings(root))
        return _agreed(self.member_of(v, is_imported) for v in self._values.of(owner, scope))

    def member_of(self, owner: Value, is_imported: bool = False) -> Verdict:
        is_module = owner.symbol is not None and owner.symbol.definition is None
        if not self.is_member and (
            is_module or owner.external or (owner == UNKNOWN and is_imported)
        ):
            return self._in_module(owner)
        if symbol := self._values.lookup(owner, self._name).symbol:
            return self._symbol(symbol)
        if not self.is_member:
            return Verdict.UNPROVEN if owner == UNKNOWN else Verdict.OTHER
        if owner.kind == "foreign" and not self.is_exported:
            return Verdict.OTHER
        return unresolved_member(self._thing)

    @cached_property
    def _extensions(self) -> set[str]:
        """The names of the project's compiled modules."""
        paths = self._project.search(
            re.compile(_EXTENSION.pattern.encode()), self._project.sources(Language.CPP)
        )
        texts = (self._project.text(path) or "" for path in paths)
        return {found[1] or found[2] for text in texts for found in _EXTENSION.finditer(text)}

    def judge_string(self, file: File, span: Span) -> Verdict | None:
        """Judge a name in a string that code reads as a name; give None for other strings."""
        code = self._values.code(file)
        content = code.node_at(span)
        string, scope = content.parent, code.scope_at(span)
        if content.type != "string_content" or string is None or not self.is_reachable:
            return None
        before = _DOTTED_BEFORE.search(
            file.text[max(content.start_byte, span.start - 200) : span.start]
        )
        owner = before[1][:-1] if before else ""
        if _is_annotation(string) and "Literal[" not in code.source(_statement(string)):
            return self._attribute(owner, scope) if owner else self.name_in(scope)
        if owner and code.source(content).startswith(owner) and " " not in code.source(content):
            module = self._values.dotted(file, owner.replace(":", "."))
            return self.member_of(module) if module.symbol else None
        if self._thing.is_sole and not owner and self._spells_own_name(file, span, string):
            return Verdict.PRESUMED
        if code.source(content) != self._name:
            return None
        if code.source(_statement(string)).startswith("__all__"):
            return self.name_in(scope)
        call = code.call(string.parent.parent) if string.parent else None
        if (
            call
            and call.callee.endswith(_BY_NAME)
            and call.arguments[1:2] == (code.source(string),)
        ):
            return self._attribute(call.arguments[0], scope)
        return None

    def _spells_own_name(self, file: File, span: Span, string: Node) -> bool:
        """Tell whether a string makes the thing's `repr`, or is compared with that or its name."""
        for own, found in self._ours:
            if own is file and any(
                m.span.covers(span) for m in file.members(found).get("__repr__", ())
            ):
                return True
        statement = self._values.code(file).source(_statement(string)).partition(":\n")[0]
        if _EXPECTS_MESSAGE.search(statement):
            return not self._is_in_own_messages
        return not self.is_member and bool(_SHOWS_NAME.search(statement))

    @cached_property
    def _is_in_own_messages(self) -> bool:
        """Whether its module spells the name in a string; if not, messages use `__name__`."""
        return any(
            (node := self._values.code(file).node_at(span)).type == "string_content"
            and not file.text.startswith("__all__", _statement(node).start_byte)
            and not any(doc.covers(span) for doc in doc_spans(file))
            for file, _ in self._ours
            for span in whole_words(file.text, self._name)
        )

    def check_use(self, use: Use, draft: Draft) -> None:
        """Refuse a new name that is bound where a renamed name stands."""
        new, file = draft.new, use.scope.file
        if use.kind != "name" and not (use.kind == "import" and use.alias == self._name):
            return
        if self.is_member or use.scope.is_example:
            return
        code = self._values.code(file)
        is_builtin = hasattr(builtins, new)
        is_taken = use.scope.bindings(new) or self._values.resolver.resolve(file, new).symbol
        if is_taken or is_builtin:
            rivals = [each for each in code.uses(new) if each.kind in ("name", "import")]
            meant = [r for r in rivals if r.scope.bindings(new) == use.scope.bindings(new)]
            if meant or is_taken:
                place = meant[0].span if meant else use.span
                draft.conflict(file, place, _TAKEN.format(new))

    def check_star_imports(self, draft: Draft) -> None:
        """Refuse to hide a builtin from a module that imports the thing through `*`."""
        if self.is_member or not hasattr(builtins, draft.new):
            return
        for file in files_naming(self._project, draft.new, Language.PYTHON):
            if self._symbol(self._values.resolver.resolve(file, self._name).symbol) is Verdict.OURS:
                for use in self._values.code(file).uses(draft.new):
                    if use.kind == "name" and not use.scope.bindings(draft.new):
                        draft.conflict(file, use.span, _TAKEN.format(draft.new))
                        break

    def check_classes(self, draft: Draft) -> None:
        """Refuse a new name that the class, a base or a subclass has as an attribute."""
        resolver, new = self._values.resolver, draft.new
        above = {ancestor for owner in self._classes for ancestor in resolver.ancestors(owner)}

        def is_related(file: File, span: Span) -> bool:
            owner = self._values.code(file).scope_at(span).enclosing_class()
            symbol = resolver.symbol(file, owner)
            return symbol in above or any(a in self._classes for a in resolver.ancestors(symbol))

        if not self._classes:
            return
        places = [
            (file, found.name_span)
            for file, found in namesakes(self._project, new)
            if (owner := file.parent(found)) and owner.kind == "class"
        ]
        places += [
            (file, use.span)
            for file in files_naming(self._project, f"self.{new}", Language.PYTHON)
            for use in self._values.code(file).uses(new)
            if use.owner == "self"
        ]
        for file, span in [place for place in places if is_related(*place)][:1]:
            draft.conflict(file, span, f"the class already has `{new}`")


def _agreed(verdicts: Iterable[Verdict]) -> Verdict:
    distinct = set(verdicts)
    if distinct == {Verdict.OURS, Verdict.PRESUMED}:
        return Verdict.PRESUMED
    return distinct.pop() if len(distinct) == 1 else Verdict.UNPROVEN


def _statement(node: Node) -> Node:
    while node.parent and node.type != "type" and node.parent.type not in ("module", "block"):
        node = node.parent
    while node.parent and node.parent.type in ("type", "type_parameter", "generic_type"):
        node = node.parent
    return node


def _is_annotation(string: Node) -> bool:
    return _statement(string).type == "type"
