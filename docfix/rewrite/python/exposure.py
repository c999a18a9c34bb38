"""The ways in which code other than its callers may rely on a parameter's name."""

from __future__ import annotations

import re

from tree_sitter import Node

from docfix.analysis.python.family import CONSTRUCTORS, kin
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.core.facts import Definition, Parameter
from docfix.core.model import Language, Span
from docfix.core.text import whole_words
from docfix.languages.syntax import span_of
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.outcome import Draft
from docfix.rewrite.python.inference import Inference

INTROSPECTION = re.compile(
    r"\bsignature\(|argspec|getcallargs|co_varnames|__annotations__|__kwdefaults__|get_type_hints"
)
# What these modules offer never passes an argument by its name.
_NAME_BLIND = frozenset(
    {"builtins", "abc", "functools", "contextlib", "typing", "typing_extensions", "collections"}
    | {"enum", "dataclasses", "attr", "attrs"}
)


def note_exposure(
    project: Project, file: File, function: Definition, parameter: Parameter, draft: Draft
) -> None:
    resolver = project.shared(Resolver)
    if function.name.startswith("test") and is_test_file(file):
        draft.risk(file, parameter.span, "pytest passes a test its fixtures by name")
    for decorator in function.decorators:
        if reason := _decorator_risk(resolver, file, function, decorator, parameter.name):
            start = file.text.find(decorator, function.span.start)
            draft.risk(file, Span(start, start + len(decorator)), reason)
    if function.body and any(p.kind == "var_keyword" for p in function.parameters or ()):
        for span in quoted(file, draft.new, function.body):
            draft.risk(file, span, f"`{draft.new}` may already be one of its keyword arguments")
    owner = file.parent(function)
    if owner and owner.kind == "class":
        own = resolver.symbol(file, owner)
        is_called_by_heirs = function.name not in CONSTRUCTORS
        for each in kin(project, [own]) if is_called_by_heirs else resolver.ancestors(own):
            _note_class(resolver, each, function, parameter.name, draft)


def is_test_file(file: File) -> bool:
    return bool(re.search(r"(?:^|[/_])(?:conf)?tests?[/_.]", file.path))


def is_name_blind(decorator: str, external: str) -> bool:
    is_accessor = decorator.endswith((".setter", ".getter", ".deleter"))
    return is_accessor or external.partition(".")[0] in _NAME_BLIND


def check_mangling(project: Project, old: str, draft: Draft) -> None:
    """Python spells `__name` otherwise in each class, so such a name cannot cross classes."""
    mangled = [n for n in (old, draft.new) if n.startswith("__") and not n.endswith("__")]
    by_class = {}
    for edit in draft.edits if mangled else ():
        file = project.file(edit.path)
        if file and file.language is Language.PYTHON:
            code = project.shared(Inference).code(file)
            if code.node_at(edit.span).type == "identifier":
                owner = code.scope_at(edit.span).enclosing_class()
                by_class[owner.name if owner else ""] = (file, edit.span)
            elif not file.doc_at(edit.span) and draft.new in mangled:
                draft.risk(file, edit.span, "a name in a string is not mangled")
    if len(by_class) > 1:
        note = f"`{mangled[-1]}` is mangled, and is not the same name in all of its places"
        (draft.conflict if draft.new in mangled else draft.risk)(*by_class.popitem()[1], note)


def note_printed(file: File, root: Node, span: Span, draft: Draft) -> None:
    """Note a name that stands before the `=` of `f"{name=}"`."""
    node = root.descendant_for_byte_range(span.start, span.end)
    while node:
        marks = node.children if node.type == "interpolation" else ()
        if any(mark.type == "=" and span.end <= mark.start_byte for mark in marks):
            draft.risk(file, span_of(node), "this f-string prints the name")
        node = node.parent


def quoted(file: File, name: str, within: Span | None = None) -> list[Span]:
    """Give the places where a name is a whole string."""
    return [
        span
        for span in whole_words(file.text, name, within)
        if file.text[span.start - 1 : span.start] + file.text[span.end : span.end + 1]
        in ('""', "''")
    ]


def _decorator_risk(
    resolver: Resolver, file: File, function: Definition, decorator: str, old: str
) -> str:
    name, _, arguments = decorator.partition("(")
    if any(whole_words(arguments, old)) or any(whole_words(arguments, old.replace("_", "-"))):
        return f"the decorator's arguments name `{old}`"
    if name.endswith("fixture"):
        return "pytest passes a fixture its arguments by name"
    found = resolver.resolve(file, name.strip(), file.parent(function))
    if "singledispatch" in found.external:
        return "the functions that are registered with it get the same arguments"
    if is_name_blind(name, found.external):
        return ""
    symbol = found.symbol
    if symbol and symbol.file and symbol.definition and symbol.definition.kind == "function":
        source = symbol.file.read(symbol.definition.span)
        if not INTROSPECTION.search(source) and not any(whole_words(source, old)):
            return ""
    return f"`@{name}` may pass or read arguments by name"


def _note_class(
    resolver: Resolver, owner: Symbol, method: Definition, old: str, draft: Draft
) -> None:
    file, definition = owner.file, owner.definition
    if file is None or definition is None:
        return
    if method.name in CONSTRUCTORS:
        if found := INTROSPECTION.search(file.text, definition.span.start, definition.span.end):
            draft.risk(file, Span(*found.span()), "the class may read its constructor's signature")
        # Outside bases that copy or print an object pair its attributes with these parameters.
        if not any(whole_words(file.text, f"self.{old}", definition.span)):
            return
    for base in resolver.bases(owner):
        if not base.symbol and base.external.partition(".")[0] not in _NAME_BLIND:
            note = f"a base class from outside the project may pass `{old}` by name"
            draft.risk(file, definition.name_span, note)
