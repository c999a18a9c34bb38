"""How sure it is that a stale name and a parameter are one thing."""

from __future__ import annotations

from docfix.api import Safety
from docfix_codemods.param_name.likeness import Likeness
from docfix_codemods.param_name.pairing import Pair, Slot
from docfix_codemods.param_name.signature import Subject
from docfix_codemods.param_name.signs import has_twin, types_agree


def grade(subject: Subject, pair: Pair, left_out: bool) -> Safety | None:
    """Give None if the two are better not paired at all."""
    agree = types_agree(subject, pair.claim, pair.parameter)
    if pair.likeness >= Likeness.RELATED:
        return _grade_alike(subject, pair, agree, left_out)
    return _grade_unlike(subject, pair, agree, left_out)


def _grade_alike(subject: Subject, pair: Pair, agree: bool | None, left_out: bool) -> Safety | None:
    signature, claim = subject.signature, pair.claim
    close = pair.likeness >= Likeness.TYPO
    if signature.is_open and not (close or pair.slot or pair.is_variadic):
        return None
    if pair.has_rival or (agree is False and not close and pair.slot is not Slot.SAME):
        return Safety.CHOICE
    if left_out or agree is False:
        return Safety.UNSAFE
    if pair.is_variadic:
        return Safety.SAFE if claim.name.stars and close else Safety.UNSAFE
    if close:
        is_sure = pair.slot or not signature.is_open
    else:
        is_sure = pair.likeness is Likeness.SHORT and pair.slot is Slot.SAME
        is_sure = is_sure and not signature.is_open and claim.entry is not None
    return Safety.SAFE if is_sure else Safety.UNSAFE


def _grade_unlike(
    subject: Subject, pair: Pair, agree: bool | None, left_out: bool
) -> Safety | None:
    signature, claim = subject.signature, pair.claim
    if claim.entry is None or (claim.repeats and claim.repeats.description == claim.description):
        return None
    is_required = pair.parameter.default is None
    signs = (
        pair.described
        + (pair.likeness is Likeness.FAINT)
        + 2 * has_twin(subject, claim, pair.parameter)
    )
    if signature.is_open and not (pair.slot is Slot.SAME and (is_required or signs)):
        return None
    if agree is False and signs < 2:
        return Safety.CHOICE if pair.slot is Slot.SAME and not signature.is_open else None
    if pair.slot is Slot.SAME:
        is_likely = bool(signs or is_required or left_out or claim.repeats)
    elif pair.slot is Slot.NEAR:
        is_likely = bool(signs) and not pair.has_rival
    else:
        is_likely = signs > 1 and not pair.has_rival
    if is_likely:
        return Safety.UNSAFE
    return Safety.CHOICE if pair.slot else None
