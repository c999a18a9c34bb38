"""Follow the imports, names and attributes of Python examples."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from tree_sitter import Node

from docfix.analysis.python.evaluator import Evaluator
from docfix.analysis.python.example_code import ExampleCode
from docfix.analysis.python.module_code import scopes_around
from docfix.analysis.python.uses import Use
from docfix.core.facts import Import
from docfix.core.model import Doubt, Edit, Language, Span
from docfix.follow.change import Change
from docfix.follow.python_paths import Parts, PythonPaths
from docfix.follow.references import Reference
from docfix.follow.report import Lead
from docfix.markup.doc import Doc
from docfix.project.file import File

_FROM = re.compile(r"from[ \t]++([\w.]++)[ \t]++import\b")


def examples_before(change: Change, file: File, doc: Doc) -> ExampleCode:
    """Read the examples as they stand, in the module as it was."""
    code, path = ExampleCode(file, doc.span), change.path_before(file.path)
    if file.language is Language.PYTHON and path not in change.added:
        for part in code.parts:
            part.file = change.old.file(path) or file
    return code


def module_span(file: File, item: Import) -> Span | None:
    """Give the place of the module in `from module import name`."""
    found = _FROM.match(file.text, max(file.text.rfind("from ", 0, item.span.start), 0))
    is_own = found and found[1] == "." * item.level + item.module
    return Span(*found.span(1)) if found and is_own else None


class Examples:
    """Those of one doc."""

    def __init__(self, change: Change, paths: PythonPaths, file: File, doc: Doc) -> None:
        self._change, self._paths, self._file, self._doc = change, paths, file, doc

    @cached_property
    def _code(self) -> ExampleCode:
        return examples_before(self._change, self._file, self._doc)

    @cached_property
    def _statements(self) -> dict[Span, list[Import]]:
        items = [item for item in self._code.imports() if item.name and not item.level]
        grouped = groupby(items, lambda item: module_span(self._file, item))
        return {span: list(own) for span, own in grouped if span}

    def follow(self, reference: Reference) -> list[Lead] | None:
        """Give None if the code does not show what the reference is."""
        for span, items in self._statements.items():
            if span.start <= reference.span.start <= items[-1].span.end:
                return list(self._import(span, items))
        leads: list[Lead] = []
        is_known = False
        for name, span in zip(reference.names, reference.spans, strict=True):
            use = next((each for each in self._code.uses(name) if each.span == span), None)
            if use and use.kind == "keyword":
                return self._field(use)
            if use is None or self._is_a_full_path(reference, use):
                return None
            found = self._name(use) if use.kind == "name" else self._attribute(use)
            leads += found or ()
            is_known = found is not None
        return leads if is_known or leads else None

    def _is_a_full_path(self, reference: Reference, use: Use) -> bool:
        bindings = use.scope.bindings(use.name) if use.kind == "name" else [None]
        is_plain = all(
            b and b.kind == "import" and b.text == use.name and not b.name for b in bindings
        )
        return is_plain and len(self._paths.before(tuple(reference.names[:2]))) > 1

    def _import(self, span: Span, items: list[Import]) -> Iterator[Lead]:
        """One statement is one finding, since its module and its names must change together."""
        module = tuple(items[0].module.split("."))
        paths = {i: module if i.name == "*" else (*module, i.name or "") for i in items}
        found = {item: each for item, path in paths.items() if (each := self._paths.spelling(path))}
        for item, each in found.items():
            if each.parts is None:
                yield Lead("example", self._file, item.span, None, "resolved-before", each.event)
        now = {item: each.parts for item, each in found.items() if each.parts}
        if not now:
            return
        homes = {
            now.get(item, paths[item])[: None if item.name == "*" else -1]
            for item in items
            if item in now or item not in found
        }
        edits = [Edit(self._file.path, span, ".".join(home)) for home in homes if home != module]
        edits += [
            Edit(self._file.path, item.span, parts[-1])
            for item, parts in now.items()
            if item.name not in ("*", parts[-1])
        ]
        event = min((found[item].event for item in now), key=lambda each: each.is_proven)
        if len(homes) > 1 or () in homes:
            yield Lead("example", self._file, next(iter(now)).span, None, "resolved-before", event)
        elif edits:
            first, *further = edits
            names = (p[-1] for i, p in now.items() if not i.aliased and i.name not in ("*", p[-1]))
            yield Lead(
                "example",
                self._file,
                first.span,
                first.text,
                "resolved-before",
                event,
                self._clashes(first.span, *names),
                tuple(further),
            )

    def _name(self, use: Use) -> list[Lead] | None:
        parent = use.scope.node.parent
        if parent and parent.type == "function_definition":
            return self._override(use, parent)
        bindings = use.scope.bindings(use.name)
        if not bindings:
            return None
        binding = bindings[-1]
        if binding.kind == "import" and not binding.name and binding.text == use.name:
            return list(self._package(use))
        if binding.kind != "import" or binding.name != use.name:
            return []
        found = self._paths.spelling((*binding.text.split("."), use.name))
        if found is None or found.parts is None or found.parts[-1] == use.name:
            return []
        name = found.parts[-1]
        doubts = self._clashes(use.span, name)
        return [Lead("example", self._file, use.span, name, "resolved-before", found.event, doubts)]

    def _package(self, use: Use) -> Iterator[Lead]:
        """Follow a package that stands alone, or before a name such as `__file__`."""
        found = self._paths.spelling((use.name,))
        if found and found.parts and found.parts != (use.name,):
            yield Lead(
                "example",
                self._file,
                use.span,
                ".".join(found.parts),
                "resolved-before",
                found.event,
            )

    def _clashes(self, span: Span, *names: str) -> tuple[Doubt, ...]:
        """After `settings = settings.load()`, the next use of the import would fail."""
        return tuple(
            Doubt(self._file.path, span, f"the examples have a `{name}` of their own", "name-taken")
            for name in names
            if any(b.kind != "import" for p in self._code.naming(name) for _, b in p.at_top(name))
        )[:1]

    def _override(self, use: Use, function: Node) -> list[Lead] | None:
        """A method that an example defines follows that of its base class."""
        around = scopes_around(function)[0]
        if around.type != "class_definition":
            return None if f"{use.name}(self" in use.scope.code.source(function) else []
        bases = around.child_by_field_name("superclasses")
        for base in bases.named_children if bases else ():
            code = use.scope.code
            inherited = replace(use, owner=code.source(base), scope=code.scope_of(base))
            # An example may go on defining what its base has dropped.
            if leads := [each for each in self._attribute(inherited) or () if each.text]:
                return leads
        return []

    def _attribute(self, use: Use) -> list[Lead] | None:
        owners = self._change.old.shared(Evaluator).of(use.owner, use.scope)
        if owners and all(owner.kind == "foreign" or owner.origin for owner in owners):
            return []
        symbols = {owner.symbol for owner in owners}
        if len(symbols) != 1 or (symbol := symbols.pop()) is None:
            return None
        owner = tuple(symbol.full_name.split("."))
        if len(self._paths.before((*owner, use.name))) <= len(owner):
            return None
        return list(self._member(use, owner))

    def _field(self, use: Use) -> list[Lead]:
        """A keyword of a class with no constructor of its own is one of its fields."""
        evaluator = self._change.old.shared(Evaluator)
        match [*evaluator.of(use.call.callee, use.scope)] if use.call else []:
            case [made] if made.symbol and made.kind == "symbol" and not evaluator.functions(made):
                owner = tuple(made.symbol.full_name.split("."))
                return [lead for lead in self._member(use, owner) if lead.text]
        return []

    def _member(self, use: Use, owner: Parts) -> Iterable[Lead]:
        found, whole = self._paths.spelling((*owner, use.name)), self._paths.spelling(owner)
        if found is None or (whole and whole.parts is None):
            return
        is_within = found.parts and found.parts[:-1] == self._paths.now(owner)
        text = found.parts[-1] if found.parts and is_within else None
        if text != use.name:
            yield Lead("example", self._file, use.span, text, "resolved-before", found.event)
