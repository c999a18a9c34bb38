"""The patterns of evidence that show a word to be pasted, and the grade of each basis."""

from __future__ import annotations

import re

from docfix.api import Definition, Grades, Safety
from docfix.api.words import singular

from .mentions import (
    Words,
    are_english,
    forms_of,
    is_in_identifier,
    mentions,
    neighbours,
    says_any,
    words_of,
)
from .misfit import Misfit
from .passages import Passage
from .vocabulary import DIRECTIONS

GRADES = Grades(
    {
        "swapped-summaries": Safety.SAFE,
        "swapped-parameters": Safety.SAFE,
        "swapped-words": Safety.CHOICE,
        "next-parameter": Safety.UNSAFE,
        "opposite": Safety.UNSAFE,
        "stray-opposite": Safety.CHOICE,
        "sibling-class": Safety.CHOICE,
        "family-sentence": Safety.UNSAFE,
        "quoted-name": Safety.CHOICE,
        "same-summary": Safety.UNSAFE,
        "parallel-summaries": Safety.CHOICE,
    }
)

_FILE_SUFFIX = re.compile(r"\.[a-z]{1,3}\b")
_MAX_FREE_USES = 2
_MAX_WITNESSES = 20
# A sentence that so many names share is boilerplate.
_MAX_SHARERS = 12


def basis_of(misfit: Misfit) -> str | None:
    """Whose name has the word, and whether the pair is listed, decide what else must hold."""
    contrast, copy, original = misfit.contrast, misfit.passage, misfit.original
    is_bound = copy.is_opening and misfit.is_in_name_order
    if not original:
        return "stray-opposite" if _stands_as_in_the_name(misfit) else None
    if contrast.is_direction:
        return "opposite"
    if misfit.is_of_parameter and copy.owner is original.owner:
        is_copied = copy.whole.key == original.whole.key if contrast.listed else is_bound
        return "next-parameter" if is_copied else None
    if misfit.is_of_parameter:
        return "opposite" if contrast.listed and is_bound else None
    if not misfit.is_of_owner:
        return "sibling-class" if is_bound and copy.owner.kind != "variable" else None
    if not _is_about_its_owner(misfit):
        return None
    if contrast.listed:
        is_odd = contrast.is_quality or misfit.is_in_name_order or not misfit.is_in_code
        return "opposite" if is_odd else None
    return _learnt_basis(misfit, original)


def _learnt_basis(misfit: Misfit, original: Passage) -> str | None:
    """Unlisted words may be synonyms, so the file must show that they are not."""
    copy, owner = misfit.passage, misfit.owner
    if (owner.kind, copy.slot) != (original.owner.kind, original.slot) or owner.kind == "variable":
        return None
    if _FILE_SUFFIX.match(misfit.text, misfit.at.end):
        return None
    if _has_fixed_name(owner) or _has_fixed_name(original.owner):
        return None
    is_summary, contrast = copy.slot == "summary", misfit.contrast
    if _has_a_third_sibling(misfit, original) and not (misfit.is_in_code and is_summary):
        return "family-sentence"
    if misfit.is_in_code or _is_everyday(misfit):
        return None
    if is_summary:
        is_plain = len(contrast.ours) == 1 and not (misfit.is_in_a_term and are_english(misfit.old))
        fits = (is_plain or misfit.is_in_name_order) and misfit.at.start > 0
        return "same-summary" if copy.is_opening and (fits or misfit.is_quoted) else None
    ours, theirs = misfit.docs.summary(owner), misfit.docs.summary(original.owner)
    if contrast.theirs_in(ours) or ours.startswith(f"{owner.name}("):
        return None
    places = _places(ours, contrast.ours)
    is_parallel = places & _places(theirs, contrast.theirs) and not contrast.is_ours_in(theirs)
    if misfit.names_sibling:
        return "quoted-name" if places else None
    return "parallel-summaries" if is_parallel and (copy.is_opening or misfit.is_quoted) else None


def _stands_as_in_the_name(misfit: Misfit) -> bool:
    """With no copy to go by, the word must stand just where the name has its own."""
    contrast, is_dimension = misfit.contrast, misfit.old[0].isdigit()
    if misfit.passage.parameter not in ("", contrast.own) and not is_dimension:
        return False
    if contrast.is_quality or misfit.is_of_parameter:
        is_code = is_in_identifier(misfit.text, misfit.at) and not is_dimension
        return misfit.is_in_name_order and not is_code
    if contrast.ours == ("get",) and len(misfit.owner.parameters or ()) > 1:
        return False  # It may hand over what it gets by setting its arguments.
    rest, said = words_of(contrast.own)[1:], words_of(misfit.text)
    return (
        (misfit.slot, misfit.owner.kind) == ("summary", "function")
        and misfit.is_opening_verb
        and bool(rest)
        and all(says_any(said, [word]) for word in rest)
        and "to" not in said
    )


def _is_about_its_owner(misfit: Misfit) -> bool:
    """Later sentences wander off to other things, unless they spell the name."""
    if misfit.contrast.own in DIRECTIONS:
        return False
    if misfit.owner.kind == "variable":
        return misfit.passage.is_opening
    return misfit.slot != "details" or misfit.is_in_name_order or misfit.is_quoted


def _has_fixed_name(definition: Definition) -> bool:
    """The language chooses the names of constructors and operators, so they tell nothing."""
    name = definition.name
    return name.endswith("__") or name.startswith("operator") or (name,) == definition.scope[-1:]


def _has_a_third_sibling(misfit: Misfit, original: Passage) -> bool:
    """Tell whether another sibling has the same sentence, with its own name in that place."""
    contrast = misfit.contrast
    # Verbs take different objects, so the sentence must be known to read well with this one.
    return len(words_of(misfit.text)) > len(contrast.theirs) + 1 and any(
        other.slot == misfit.slot
        and other.owner.name != misfit.owner.name
        and not contrast.theirs_in(other.text)
        and (not misfit.is_opening_verb or contrast.is_ours_in(other.text))
        for other in misfit.docs.filled_in_alike(original)[:_MAX_WITNESSES]
    )


def _is_everyday(misfit: Misfit) -> bool:
    """Tell whether the file uses the sentence, or the word, about all sorts of things."""
    docs = misfit.docs
    return not misfit.is_quoted and (
        len(docs.sentences[misfit.passage.key]) > _MAX_SHARERS
        or all(docs.free_uses[singular(word)] > _MAX_FREE_USES for word in misfit.contrast.theirs)
    )


def _places(summary: str, phrase: Words) -> set[str]:
    """Give the words beside which a summary has a phrase, or one derived from it."""
    stem = phrase[-1].removesuffix("e")
    derived = {word for word in words_of(summary) if len(stem) > 3 and word.startswith(stem)}
    places = set()
    for last in derived | forms_of(phrase[-1]).intersection(words_of(summary)) | {phrase[-1]}:
        for at in mentions(summary, (*phrase[:-1], last)):
            before, after = neighbours(summary, at)
            places |= {f"{before} _" if at.start else "first", f"_ {after}"}
    return places - {" _", "_ "}
