"""Whether the docs or the code give way: a pair's fixes, best first."""

from __future__ import annotations

from docfix.api import DeferredFix, Doubt, Fix, Language, Project, Safety, Trust
from docfix.api.words import Likeness
from docfix_codemods.param_name import doc_edits
from docfix_codemods.param_name.bases import GRADES
from docfix_codemods.param_name.code_fix import code_fix
from docfix_codemods.param_name.doubts import holding, left_as_a_name, linked_to
from docfix_codemods.param_name.occurrences import occurrences
from docfix_codemods.param_name.pairing import Pair
from docfix_codemods.param_name.signature import Subject
from docfix_codemods.param_name.spelling import Side, spelt_otherwise
from docfix_codemods.param_name.votes import odd_one_out

Offer = Fix | DeferredFix


def _hides_its_type(pair: Pair) -> bool:
    return (
        any(occurrences(pair.parameter.type, pair.parameter.name))
        and pair.parameter.name[0].isupper()
    )


def offers(
    project: Project, subject: Subject, pair: Pair, basis: str, doubts: list[Doubt], misspelt: Side
) -> list[Offer]:
    """`basis` and `doubts` say how sure it is that the two names mean one thing."""
    signature, documented, real = subject.signature, pair.claim.name.text, pair.parameter.name

    def in_docs(basis: str, *more: Doubt) -> list[Offer]:
        edits, title = doc_edits.renaming(subject, pair, real), f"Write `{real}` in the docs"
        # These stay true where they stand: another entry's name, a type, a word in capitals.
        is_word = documented[0].isupper() and documented.lower() == real.lower()
        old = "" if pair.claim.repeats or pair.names_the_type or is_word else documented
        fix = GRADES.fix(project, basis, title, edits, [*doubts, *more], old=old)
        if fix.safety is not Safety.SAFE:
            return [fix]
        left = left_as_a_name(subject, old, edits) or linked_to(project, subject, old)
        return [GRADES.fix(project, basis, title, edits, left) if left else fix]

    def in_code(basis: str, *more: Doubt) -> list[Offer]:
        if project.trust is Trust.CODE or not signature.renamable:
            return []
        return [code_fix(project, subject, real, documented, basis, [*doubts, *more])]

    def if_safe(name: str, note: str, holds: bool) -> list[Doubt]:
        is_safe = GRADES.bases[basis] is Safety.SAFE and not doubts
        return holding(subject, pair, [(name, holds and is_safe, note)])

    if pair.claim.repeats:  # The docs offer no name that the code could follow.
        return in_docs(basis)
    if project.trust is Trust.DOCS:
        # Docs that are right list no parameter that has gone, and no attribute in its place.
        settled = ("reworked", "known-to-code") if basis == "near-name" else ("reworked",)
        doubts = [doubt for doubt in doubts if doubt.name not in settled]
        is_slip = misspelt == "docs" and not documented.startswith(real)
        more = if_safe("spelling", f"`{documented}` may be misspelt", is_slip)
        more = more or if_safe("other-place", "the entry stands elsewhere", not pair.slot)
        return in_code(basis, *more) + (in_docs("other-side") if misspelt != "code" else [])
    if misspelt == "code":
        return in_code("loose-fit" if basis == "loose-fit" else "misspelt-code")
    if vote := odd_one_out(project, subject, pair):
        return in_code("other-side") + in_docs("other-side", vote)
    is_marked = real.startswith("_") and not documented.startswith("_")
    if is_marked and signature.file.language is Language.PYTHON and project.trust is Trust.AUTO:
        # An underscore tells linters that a parameter is unused, so taking it off is a decision.
        uses = list(occurrences(signature.file.text, real, within=signature.owner.span))
        # Two of them make a parameter positional, often beside a keyword of the plain name.
        is_used = len(uses) > 1 and not real.startswith("__")
        is_likely = is_used and pair.likeness >= Likeness.RELATED and basis != "loose-fit"
        return in_code("marked-unused" if is_likely else "other-side") + in_docs("other-side")
    note = f"`{real}` may be misspelt or marked"
    if spelt_otherwise(pair.claim.description, real):
        more = holding(subject, pair, [("spelling", True, note)])
        return in_docs("loose-fit", *more) + in_code("other-side")
    more = if_safe("spelling", note, is_marked or misspelt == "either" or _hides_its_type(pair))
    return in_docs(basis, *more) + in_code("other-side")
