"""From one doc and its signature to findings."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Evidence, Finding, Language, Project, Safety
from docfix.api.words import Likeness, likeness
from docfix_codemods.param_name import doc_edits
from docfix_codemods.param_name.bases import GRADES, basis_of
from docfix_codemods.param_name.claims import (
    Claim,
    entry_claims,
    has_unread_entry,
    line_claims,
    puts_types_first,
)
from docfix_codemods.param_name.doubts import doubts_of
from docfix_codemods.param_name.left_out import is_left_out, opens_a_phrase
from docfix_codemods.param_name.pairing import Pair, pair_up
from docfix_codemods.param_name.removal import removing
from docfix_codemods.param_name.sides import Offer, offers
from docfix_codemods.param_name.signature import RULE, Subject
from docfix_codemods.param_name.spelling import misspelt_side

_COPIES_ENTRIES = re.compile(r"[\\@]copy(?:doc|details)\b")


def check(project: Project, subject: Subject) -> Iterator[Finding]:
    claims = entry_claims(subject)
    if puts_types_first(subject, claims):
        return
    yield from _check_claims(project, subject, _without_foreign_keywords(subject, claims))
    if "parameter" in subject.kinds:
        yield from _check_type_fields(project, subject, claims)
        # A name that an entry also has is mended along with that entry.
        handled = {claim.name.text for claim in claims if claim.is_stale}
        listed = [claim for claim in line_claims(subject) if claim.name.text not in handled]
        yield from _check_claims(project, subject, listed)


def _without_foreign_keywords(subject: Subject, claims: list[Claim]) -> list[Claim]:
    """A whole section of keywords that fits nothing lists the keys of some argument."""
    listed = [each for each in claims if each.entry and each.entry.kind == "keyword"]
    unlisted = {p.name for p in subject.signature.parameters} - {c.name.text for c in claims}
    is_foreign = len(claims) > len(listed) > 3 and all(
        each.is_stale and all(likeness(each.name.text, name) < Likeness.SHORT for name in unlisted)
        for each in listed
    )
    return [each for each in claims if each not in listed] if is_foreign else claims


def _check_claims(project: Project, subject: Subject, claims: list[Claim]) -> Iterator[Finding]:
    stale = [claim for claim in claims if claim.is_stale]
    if not stale:
        return
    python = not any(claim.is_doxygen for claim in claims)
    # Copied entries may document any parameter, so one without its own is no gap to fill.
    least = Likeness.TYPO if _COPIES_ENTRIES.search(subject.doc.text) else Likeness.NONE
    pairs = {
        pair.claim: pair
        for pair in pair_up(claims, subject.signature.parameters, python)
        if pair.likeness >= least and not has_unread_entry(subject, pair.parameter.name)
    }
    alike = sum(pair.likeness >= Likeness.RELATED for pair in pairs.values())
    if len(claims) == len(stale) > max(2, 2 * alike, len(subject.signature.parameters)):
        return  # These docs describe another call, such as that of arguments packed into one.
    for claim in stale:
        finding = _paired(project, subject, pairs[claim]) if claim in pairs else None
        if finding := finding or _unpaired(project, subject, claim):
            yield finding


def _finding(
    subject: Subject, claim: Claim, message: str, evidence: list[Evidence], fixes: list[Offer]
) -> Finding:
    path, symbol = subject.file.path, subject.definition.qualified_name
    signature, span = subject.signature, claim.name.span
    is_closed = signature.is_certain and not signature.is_open
    certain = is_closed and not claim.repeats and not signature.doubts(claim.name.text)
    return Finding(RULE, path, span, message, tuple(evidence), tuple(fixes), symbol, certain)


def _defect(subject: Subject, claim: Claim, left_out: bool = False) -> str:
    owner, name = subject.definition.name, claim.name.text
    if claim.repeats:
        return f"The docs of `{owner}` have more than one entry for `{name}`"
    if left_out:
        return f"An entry in the docs of `{owner}` starts with `{name}` instead of a name"
    return f"`{owner}` has no {'template ' * ('template' in subject.kinds)}parameter `{name}`"


def _removal(project: Project, subject: Subject, claim: Claim) -> list[Offer]:
    edits, title = removing(subject, claim), f"Remove the entry for `{claim.name.text}`"
    return [GRADES.fix(project, "removal", title, edits)] if edits else []


def _unpaired(project: Project, subject: Subject, claim: Claim) -> Finding | None:
    signature = subject.signature
    if claim.repeats:
        # Entries that differ may each describe one form of the parameter.
        if claim.repeats.description != claim.description:
            return None
        evidence = Evidence(subject.file.path, claim.repeats.name.span, "the other entry")
    elif signature.is_open or not signature.is_certain or claim.entry is None:
        return None
    else:
        if signature.file.language is Language.PYTHON and signature.doubts(claim.name.text):
            return None
        evidence = Evidence(signature.file.path, signature.owner.name_span, "the signature")
    return _finding(
        subject, claim, _defect(subject, claim), [evidence], _removal(project, subject, claim)
    )


def _paired(project: Project, subject: Subject, pair: Pair) -> Finding | None:
    claim, parameter, signature = pair.claim, pair.parameter, subject.signature
    old, new = claim.name.text, parameter.name
    if swapped := doc_edits.swapping(subject, claim, parameter):
        fix = GRADES.fix(
            project, "name-not-first", f"Let `{new}` and its type change places", [swapped]
        )
        proof = Evidence(signature.file.path, parameter.span, "the parameter")
        return _finding(subject, claim, _defect(subject, claim), [proof], [fix])
    rejoined = doc_edits.rejoining(subject, claim, parameter)
    alike = pair.likeness >= Likeness.RELATED
    left_out = bool(rejoined or opens_a_phrase(claim, parameter)) or (
        pair.likeness < Likeness.TYPO and is_left_out(subject, claim, parameter, alike)
    )
    basis = "name-not-first" if rejoined else basis_of(subject, pair, left_out)
    if basis is None:
        return None
    doubts = doubts_of(subject, pair, basis)
    known = None if claim.repeats else signature.doubts(old)
    may_be_real = signature.is_open or (known and subject.definition.kind == "class" and not alike)
    if may_be_real and GRADES.fix(project, basis, "", (), doubts).safety is Safety.CHOICE:
        return None
    message = _defect(subject, claim, left_out)
    evidence = [Evidence(signature.file.path, parameter.span, f"`{new}` has no entry")]
    if not rejoined and (rejoined := doc_edits.undoubling(subject, claim, parameter)):
        basis = "name-not-first"
        doubts = doubts_of(subject, pair, basis)
    if left_out or rejoined:
        edit = rejoined or doc_edits.inserting(subject, claim, new)
        fix = GRADES.fix(project, basis, f"Start the entry with `{new}`", [edit], doubts)
        return _finding(subject, claim, message, evidence, [fix])
    misspelt = misspelt_side(subject, pair)
    if misspelt == "code":
        message = f"The parameter `{new}` of `{subject.definition.name}` misspells `{old}`"
    fixes = offers(project, subject, pair, basis, doubts, misspelt)
    if not alike:
        fixes += _removal(project, subject, claim)
    return _finding(subject, claim, message, evidence + ([known] if known else []), fixes)


def _check_type_fields(
    project: Project, subject: Subject, claims: list[Claim]
) -> Iterator[Finding]:
    """A `:type:` field with a name of its own belongs to the `:param:` field beside it."""
    entries, signature = subject.doc.entries, subject.signature
    typed = {name.text for entry in entries if entry.kind == "type" for name in entry.names}
    known = {name.text for entry in entries if entry.kind != "type" for name in entry.names}
    known.update(parameter.name for parameter in signature.parameters)
    untyped = [claim for claim in claims if not claim.is_stale and claim.name.text not in typed]
    for number, entry in enumerate(entries):
        if entry.kind != "type" or len(entry.names) != 1:
            continue
        stale = Claim(entry.names[0], entry)
        old = stale.name.text
        if old in known or signature.accepts(old):
            continue
        above = entries[number - 1] if number else None
        for claim in untyped:
            new = claim.name.text
            alike = likeness(old, new)
            if alike >= Likeness.TYPO or (claim.entry is above and not signature.is_open):
                is_its_own = alike >= Likeness.SHORT and claim.entry is above
                basis = "own-type-field" if is_its_own else "type-field"
                edit = doc_edits.name_edit(subject.file, stale.name.span, new)
                fix = GRADES.fix(project, basis, f"Write `{new}` in the docs", [edit])
                evidence = Evidence(subject.file.path, claim.name.span, f"`{new}` has no type")
                yield _finding(subject, stale, _defect(subject, stale), [evidence], [fix])
                break
