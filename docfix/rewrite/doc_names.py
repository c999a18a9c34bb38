"""What docs say about a name that is renamed, and a parameter's rename in its function's docs."""

from __future__ import annotations

import re
from functools import lru_cache

from docfix.core.facts import Definition
from docfix.core.text import whole_words
from docfix.markup.quoted import quoted_parameter
from docfix.project.file import File
from docfix.rewrite.outcome import Draft

CPP_BLOCKS = frozenset({"", "c", "cpp", "c++", "cc", "cxx", "cuda", "h", "hpp"})
_KINDS = (
    "header|button|menu|tab|column|key|section|field|cookie|table|folder|directory"
    "|environment variable|env var"
)
_KIND_AFTER = re.compile(rf"`*+\s({_KINDS})s?\b(?!-)")
_KIND_BEFORE = re.compile(rf"(?:\b[Tt]he ({_KINDS})\s`++|[`$\n] *+export |\$\{{?)\Z")


@lru_cache(maxsize=64)  # A page is asked once for each mention.
def names_another_kind(text: str, name: str, may_be_field: bool) -> bool:
    """Tell whether a doc gives a name to what is no code, as in "the `build` directory".

    Its other plain mentions may then mean that too.
    """
    for span in whole_words(text, name):
        before = text[max(span.start - 40, 0) : span.start]
        found = _KIND_AFTER.match(text, span.end) or _KIND_BEFORE.search(before)
        if found and not (may_be_field and found[1] == "field"):
            return True
    return False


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
        draft.edit(file, span)
