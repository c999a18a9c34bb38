"""The evidence that a stale name and a parameter are one thing, and the grade that it earns."""

from __future__ import annotations

from docfix.api import Grades, Safety, is_english, split_name
from docfix.api.words import Likeness, is_plural_of, slips
from docfix_codemods.param_name import signs, stated
from docfix_codemods.param_name.pairing import Pair, Slot
from docfix_codemods.param_name.signature import Subject

GRADES = Grades(
    {
        "same-words": Safety.SAFE,
        "slip": Safety.SAFE,
        "plural": Safety.SAFE,
        "short-for": Safety.SAFE,
        "spelt-out": Safety.SAFE,
        "opens-a-sentence": Safety.SAFE,
        "own-type-field": Safety.SAFE,
        "other-words": Safety.UNSAFE,
        "type-field": Safety.CHOICE,
        "name-left-out": Safety.UNSAFE,
        "name-not-first": Safety.UNSAFE,
        "near-name": Safety.UNSAFE,
        "stored-as": Safety.UNSAFE,
        "repeated": Safety.UNSAFE,
        "described": Safety.UNSAFE,
        "same-place": Safety.UNSAFE,
        "misspelt-code": Safety.UNSAFE,
        "marked-unused": Safety.CHOICE,
        "far-docs": Safety.UNSAFE,
        "loose-fit": Safety.CHOICE,
        "other-side": Safety.CHOICE,
        "removal": Safety.CHOICE,
    }
)


def basis_of(subject: Subject, pair: Pair, left_out: bool) -> str | None:
    """Give the first basis that holds, or None if the two are better not paired at all."""
    table = _of_alike if pair.likeness >= Likeness.RELATED else _of_unlike
    return next((basis for basis, holds in table(subject, pair, left_out) if holds), None)


def _of_alike(subject: Subject, pair: Pair, left_out: bool) -> list[tuple[str | None, object]]:
    is_close, in_place = pair.likeness >= Likeness.TYPO, pair.slot is Slot.SAME
    is_short = in_place and pair.likeness is Likeness.SHORT
    is_other_type = stated.types_agree(subject, pair.claim, pair.parameter) is False
    return [
        (None, subject.signature.is_open and not (is_close or pair.slot or pair.is_variadic)),
        ("loose-fit", pair.has_rival or pair.is_stray),
        ("name-left-out", left_out),
        ("same-words", pair.likeness is Likeness.SAME),
        ("plural", is_close and is_plural_of(*pair.names)),
        ("slip", is_close),
        ("near-name", _runs_into_its_text(*pair.names) or is_plural_of(*pair.names)),
        ("other-words", is_short and is_other_type),
        ("short-for", is_short and signs.keeps_the_meaning(subject, pair.claim, pair.parameter)),
        ("other-words", is_short),
        ("spelt-out", in_place and signs.is_spelt_out(subject, pair.claim, pair.parameter.name)),
        ("near-name", True),
    ]


def _runs_into_its_text(old: str, new: str) -> bool:
    """A missing space makes a longer name of the right one and the description's first word."""
    rest = old.removeprefix(new)
    return (
        rest != old and rest.isalpha() and is_english(rest) and not is_english(split_name(old)[-1])
    )


def _of_unlike(subject: Subject, pair: Pair, left_out: bool) -> list[tuple[str | None, object]]:
    signature, claim, parameter = subject.signature, pair.claim, pair.parameter
    old, new = pair.names
    is_attribute = subject.definition.kind == "class" and signature.doubts(old)
    is_required, is_faint = parameter.default is None, pair.likeness is Likeness.FAINT
    is_same_place = pair.slot is Slot.SAME
    is_only_required = is_required and all(other.default is not None for other in pair.left)
    in_place = is_same_place or (pair.slot and is_only_required)
    has_twin = signs.has_twin(subject, claim, new)
    is_described = has_twin or signs.speaks_of_new(claim, parameter)
    is_free = not pair.has_rival and not signature.is_open
    is_spelt_out = signs.is_spelt_out(subject, claim, new) and not signs.spells_out(claim, old)
    is_of_a_kind = is_faint and not signature.is_open
    is_opener = old.lower() in ("the", "whether")
    is_fitting = (
        pair.described
        or signs.describes(claim.description, parameter.type)
        or old.lower() == "whether"
    )
    is_copy = claim.repeats and claim.repeats.description == claim.description
    return [
        (None, not claim.entry or is_copy),
        ("stored-as", is_attribute and signs.is_stored_as(subject, new, old)),
        (None, is_attribute and not (is_same_place and is_required)),
        ("opens-a-sentence", is_same_place and left_out and is_opener and is_fitting),
        ("name-left-out", left_out and (in_place or (pair.slot and is_described))),
        ("repeated", claim.repeats and (in_place or (pair.slot and is_faint and is_free))),
        ("spelt-out", is_same_place and is_faint and is_spelt_out),
        ("near-name", is_free and len(old) > 5 and old[0] == new[0] and slips(old, new) == 1),
        ("described", is_described and (is_same_place or (is_free and has_twin))),
        ("loose-fit", is_described and (in_place or (is_free and pair.slot))),
        ("same-place", in_place and is_of_a_kind),
        ("same-place", in_place and stated.have_one_shape(subject, claim, parameter)),
        ("loose-fit", is_same_place or is_faint + pair.described + bool(pair.slot) > 1),
    ]
