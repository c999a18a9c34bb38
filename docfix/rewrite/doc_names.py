"""Make a function's docs follow the rename of one of its parameters."""

from __future__ import annotations

from docfix.core.facts import Definition
from docfix.markup.context import is_anothers
from docfix.markup.quoted import quoted_parameter
from docfix.project.file import File
from docfix.rewrite.outcome import Draft
from docfix.rewrite.remainder import LEFT


def follow_in_docs(file: File, documented: Definition, old: str, draft: Draft) -> None:
    """Rename the parameter's entry, and the places where the same docs quote it."""
    if documented.doc is None:
        return
    doc = file.doc(documented.doc)
    entries = [entry for entry in doc.entries if entry.kind not in ("attribute", "return")]
    names = [name for entry in entries for name in entry.names]
    if {old, draft.new} <= {name.text for name in names}:
        return  # Two entries would get one name.
    for name in names:
        if name.text == old:
            draft.edit(file, name.span)
    if any(e.kind == "attribute" and n.text == old for e in doc.entries for n in e.names):
        return  # The quotes may mean the attribute, which keeps its name.
    for span in quoted_parameter(doc, old):
        if is_anothers(doc, span, documented):
            draft.risk(file, span, LEFT)
        else:
            draft.edit(file, span)
