"""Rename a parameter or a local variable within one C or C++ declaration."""

from __future__ import annotations

import re

from tree_sitter import Node

from docfix.analysis.cpp.entities import Entities
from docfix.analysis.cpp.macros import WORD, Macros, project_macros
from docfix.analysis.cpp.variables import Variable, has_above, variables_named
from docfix.core.facts import Definition
from docfix.core.model import Evidence
from docfix.languages.cpp.directives import defines, directives, forked_at
from docfix.languages.cpp.tokens import code_only, in_context
from docfix.project.file import File
from docfix.project.project import Project
from docfix.rewrite.cpp.macro_uses import (
    check_arguments,
    check_pasted,
    free_uses,
    refuse_macro_name,
)
from docfix.rewrite.outcome import Draft
from docfix.rewrite.remainder import LEFT

_READS_STRINGS = re.compile(r"\b(?:_*asm_*|_Pragma)\b")


def rename_variable(
    file: File,
    function: Definition,
    old: str,
    draft: Draft,
    near: int | None = None,
    project: Project | None = None,
) -> None:
    """Rename the variable that is nearest to an offset, or else the outermost one.

    Without the project, only the file's own macros are seen.
    """
    root = file.syntax(function)
    variables, _ = variables_named(file, function, root, old)
    if not variables:
        draft.conflict(file, function.name_span, f"`{function.name}` has no variable `{old}`")
        return
    ours = variables[0]
    if near is not None:
        ours = min(variables, key=lambda v: min(abs(use.start - near) for use in v.uses))
    for span in ours.uses:
        draft.edit(file, span)
        if has_above(root.descendant_for_byte_range(span.start, span.end) or root, "ERROR", 1):
            draft.risk(file, span, "the code around this use cannot be parsed")
    _check_new_name(file, function, root, ours, draft)
    if function.kind != "macro":
        _check_remainder(file, function, root, ours, variables, draft)
        _check_macros(project, file, ours, draft)


def _check_new_name(
    file: File, function: Definition, root: Node, ours: Variable, draft: Draft
) -> None:
    rivals, outside = variables_named(file, function, root, draft.new)
    for rival in rivals:
        hides_ours = any(rival.reach.covers(use) for use in ours.uses)
        if hides_ours or rival.reach.end == ours.reach.end:
            draft.conflict(file, rival.declared, f"`{draft.new}` is already taken here")
        elif rival.reach.covers(ours.reach):
            outside += rival.uses
    for span in [span for span in outside if ours.reach.covers(span)][:1]:
        draft.conflict(file, span, f"`{draft.new}` is used here for something that it would hide")


def _check_remainder(
    file: File,
    function: Definition,
    root: Node,
    ours: Variable,
    variables: list[Variable],
    draft: Draft,
) -> None:
    """Note what the reading of the function's scopes does not settle."""
    if fork := forked_at(file.text, function.span, function.body):
        draft.risk(file, fork, "another branch of this `#if` may declare the name too")
    for word, span in directives(file.text, ours.reach):
        if word == "include":
            draft.risk(file, span, "the code that is included here may use the name")
    for other in variables:
        if other is not ours and ours.reach.covers(other.declared):
            if other.is_conditional:
                draft.risk(file, other.declared, "this hides the name in one branch of `#if` only")
            elif root.has_error:
                draft.risk(file, other.declared, "the code around this use cannot be parsed")
    placed = {use for each in variables for use in each.uses}
    reads_strings = _READS_STRINGS.search(file.read(ours.reach))
    for span, context in in_context(file.text, file.read(ours.declared), ours.reach):
        node = root.descendant_for_byte_range(span.start, span.end) or root
        if context == "string" and reads_strings:
            draft.risk(file, span, "left as it is, in a string that the compiler may read")
        elif node.type == "field_identifier" and _declares_member(node):
            draft.risk(file, span, "a member of a local class has the name too")
        elif node.type == "identifier" and span not in placed and _is_an_operand(node):
            draft.risk(file, span, LEFT)


def _declares_member(name: Node) -> bool:
    return has_above(name, "function_declarator", 1) or has_above(name, "field_declaration", 2)


def _is_an_operand(node: Node) -> bool:
    """The parser's opinion is a check on that of the tokens, which tell members and labels."""
    parent = node.parent.type if node.parent else ""
    return parent.endswith(("_expression", "_statement", "_list", "ERROR"))


def _check_macros(project: Project | None, file: File, ours: Variable, draft: Draft) -> None:
    macros = project.shared(project_macros) if project else Macros(defines(file.path, file.text))
    old, code = file.read(ours.declared), code_only(file.text)[ours.reach.start : ours.reach.end]
    refuse_macro_name(macros, file, ours.declared, draft)
    expanded = macros.expanded_by(code)
    for define in expanded:
        for span in free_uses(define, old):
            if define.path != file.path or span not in ours.uses:
                note = f"the macro `{define.name}` uses `{old}` by name"
                draft.risks.append(Evidence(define.path, span, note))
        for span in free_uses(define, draft.new):
            note = f"the macro `{define.name}` uses `{draft.new}` for something else"
            draft.conflicts.append(Evidence(define.path, span, note))
    words = WORD.findall(" ".join([code, *(define.body for define in expanded)]))
    check_pasted(expanded, lambda: words, old, draft)
    is_declared = project.shared(Entities).declared if project else file.members(None).get
    check_arguments(macros, file, ours.uses[1:], is_declared, draft)
