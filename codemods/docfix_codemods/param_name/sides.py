"""Whether the docs or the code give way: a pair's fixes, best first."""

from __future__ import annotations

from docfix.api import DeferredFix, Fix, Language, Project, Safety, Trust
from docfix_codemods.param_name import doc_edits
from docfix_codemods.param_name.code_fix import code_fix
from docfix_codemods.param_name.grading import is_evident_rename
from docfix_codemods.param_name.occurrences import occurrences
from docfix_codemods.param_name.pairing import Pair, Slot
from docfix_codemods.param_name.signature import Subject
from docfix_codemods.param_name.spelling import Side, spelt_otherwise

Offer = Fix | DeferredFix


def offers(
    project: Project, subject: Subject, pair: Pair, safety: Safety, misspelt: Side
) -> list[Offer]:
    """`safety` is how sure it is that the two names mean one thing."""
    signature, documented, real = subject.signature, pair.claim.name.text, pair.parameter.name

    def in_docs(grade: Safety) -> list[Offer]:
        edits = doc_edits.renaming(subject, pair.claim, real)
        return [Fix(grade, f"Write `{real}` in the docs", edits)]

    def in_code(grade: Safety) -> list[Offer]:
        if project.trust is Trust.CODE or not signature.renamable:
            return []
        return [code_fix(project, signature, subject.doc, real, documented, grade)]

    if pair.claim.repeats:  # The docs offer no name that the code could follow.
        return in_docs(safety)
    if project.trust is Trust.DOCS:
        if safety is Safety.UNSAFE and is_evident_rename(subject, pair):
            safety = Safety.SAFE
        is_slip = misspelt == "docs" and not documented.startswith(real)
        doubtful = is_slip or pair.slot is Slot.OTHER
        fixes = in_code(_at_most(safety, Safety.UNSAFE) if doubtful else safety)
        return fixes if misspelt == "code" else fixes + in_docs(Safety.CHOICE)
    if misspelt == "code":
        return in_code(_at_most(safety, Safety.UNSAFE))
    is_marked = real.startswith("_") and not documented.startswith("_")
    if is_marked and signature.file.language is Language.PYTHON and project.trust is Trust.AUTO:
        # An underscore tells linters that a parameter is unused, so taking it off is a decision.
        uses = list(occurrences(signature.file.text, real, within=signature.owner.span))
        limit = Safety.UNSAFE if len(uses) > 1 else Safety.CHOICE
        return in_code(_at_most(safety, limit)) + in_docs(Safety.CHOICE)
    if spelt_otherwise(pair.claim.description, real):
        safety = Safety.CHOICE
    elif is_marked or misspelt == "either" or signature.doubts(documented):
        safety = _at_most(safety, Safety.UNSAFE)
    return in_docs(safety) + in_code(Safety.CHOICE)


def _at_most(safety: Safety, limit: Safety) -> Safety:
    return limit if safety.meets(limit) else safety
