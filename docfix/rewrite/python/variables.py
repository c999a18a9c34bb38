"""Rename a parameter or a local variable within one Python function."""

from __future__ import annotations

import builtins
import re

from docfix.analysis.python.module_code import ModuleCode
from docfix.core.facts import Definition
from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.project.file import File
from docfix.rewrite.outcome import Draft
from docfix.rewrite.python.exposure import note_printed
from docfix.rewrite.python.occurrence import Occurrence

READS_FRAME = re.compile(
    r"(?<![\w.])(?:(?:locals|vars|dir)\s*\(\s*\)|eval\s*\(|exec\b)|\b(?:f_locals|getargvalues)\b"
)


def rename_variable(file: File, function: Definition, old: str, draft: Draft) -> None:
    found = _occurrences(file, function, (old, draft.new))
    if found is None:
        draft.conflict(file, function.name_span, f"`{function.name}` cannot be parsed")
        return
    ours = [each for each in found if each.name == old and each.is_own]
    if not ours:
        draft.conflict(file, function.name_span, f"`{function.name}` has no variable `{old}`")
    for each in ours:
        draft.edit(file, each.span)
        if each.imported:
            draft.conflict(file, each.span, f"an import also binds `{old}`")
    for other in found:
        if other.name == draft.new and other.scopes and (clash := _clash(other, ours)):
            if other.owner is None and _is_undefined(file, function, draft.new):
                draft.risk(file, other.span, f"`{draft.new}` is undefined here, and would be bound")
            else:
                draft.conflict(file, other.span, f"`{draft.new}` {clash}")
                break
    _note_observers(file, function, old, ours, draft)


def _occurrences(
    file: File, function: Definition, names: tuple[str, str]
) -> list[Occurrence] | None:
    from docfix.rewrite.python import scopes3

    try:
        if (found := scopes3.occurrences(file, function, names)) is not None:
            return found
        from docfix.rewrite.python import scopes2

        return scopes2.occurrences(file, function, names)
    except RecursionError:
        return None


def _clash(other: Occurrence, ours: list[Occurrence]) -> str:
    if other.is_own:
        return "is already taken here"
    if other.owner is None:
        return "is used here for something outside the function, which it would hide"
    if any(scope is other.owner for each in ours for scope in each.scopes):
        return "is bound here, where it would hide the renamed variable"
    return ""


def _is_undefined(file: File, function: Definition, name: str) -> bool:
    """A body may already use the name that its signature should have had."""
    if hasattr(builtins, name) or any(item.name == "*" for item in file.outline.imports):
        return False
    if re.search(rf"\bglobal\b.*\b{name}\b", file.read(function.span)):
        return False
    code = ModuleCode(file)
    return not code.scope_at(function.body or function.name_span).bindings(name)


def _note_observers(
    file: File, function: Definition, old: str, ours: list[Occurrence], draft: Draft
) -> None:
    """Note the code that sees a variable's name at run time."""
    body = function.body or function.span
    root = file.syntax(function)

    def node_type(span: Span) -> str:
        node = root.descendant_for_byte_range(span.start, span.start + 1)
        return node.type if node else ""

    for found in READS_FRAME.finditer(file.text, body.start, body.end):
        if node_type(span := Span(*found.span())) in ("identifier", "exec"):
            reader = found[0].partition("(")[0].strip()
            draft.risk(file, span, f"`{reader}` can see the name at run time")
    for each in ours:
        note_printed(file, root, each.span, draft)
    for span in whole_words(file.text, old, body):
        in_docs = function.doc and function.doc.span.covers(span)
        if file.text[span.start - 1] == "@" and node_type(span) == "string_content" and not in_docs:
            draft.risk(file, span, "this string may read the variable by name")
