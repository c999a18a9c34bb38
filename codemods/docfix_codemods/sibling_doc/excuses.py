"""Reasons why a text rightly holds its sibling's word. With one, there is no finding."""

from __future__ import annotations

import re

from .mentions import PARTICIPLE, identifier_around, inflection_in, neighbours, says_any, words_of
from .misfit import Misfit
from .vocabulary import ACCESSORS, GRAMMAR, may_mean_the_same

_COMPARISON = re.compile(
    r"(?i)\b(?:invers|revers|undo|opposite|counterpart|complement|exceed|ignor|exclud|overrid"
    r"|overrul|(?:see|both|same|similar|whose|like|unlike|than|least|most|with|without|after|before"
    r"|until|unless|instead|not|no|non|never|cannot|must|should)\b)"
)
_STAYS = re.compile(r"\b(?:(?:is|are|held|kept) (?:constant|fixed)|unchanged|unaffected)\b")


def contradicts(misfit: Misfit) -> bool:
    """Tell whether a text has the sibling's word and not its own, with no plain cause."""
    contrast, owner, parameter = misfit.contrast, misfit.owner, misfit.passage.parameter
    if not misfit.found or contrast.is_ours_in(misfit.passage.whole.text):
        return False
    lead = misfit.text[: misfit.at.start + 1].lower().split()[-1]
    if "://" in lead or lead[:-1].endswith(f"{contrast.ours[-1]}/"):
        return False
    if contrast.is_direction:
        return True
    is_compound = lead[:-1].endswith("-") and misfit.before[1:] and misfit.before not in GRAMMAR
    if is_compound and not contrast.listed:
        return False
    if ACCESSORS.intersection(contrast.theirs) and misfit.found[-1].start:
        return False
    names = (*misfit.docs.context(owner), *words_of(parameter))
    if not misfit.is_of_parameter:
        names += words_of(" ".join(p.name for p in owner.parameters or ()))
    theirs = contrast.listed.other if contrast.listed else contrast.theirs
    return not says_any(names, theirs) and not any(
        may_mean_the_same(name, word)
        for name in words_of(parameter)
        for word in theirs
        if min(len(name), len(word)) > 2 and name not in contrast.ours
    )


def compares(misfit: Misfit) -> bool:
    """Tell whether a text names the other side as a bound, an origin or a thing left alone."""
    return misfit.is_reference or bool(
        _COMPARISON.search(misfit.text, 0, misfit.at.start) or _STAYS.search(misfit.text)
    )


def is_excused(misfit: Misfit) -> bool:
    return not misfit.contrast.is_direction and (
        # A description names things of its own, which are the same for both siblings.
        (misfit.slot != "summary" and not misfit.is_of_parameter and misfit.is_in_a_term)
        or _is_a_remark_on_the_sibling(misfit)
        or _is_a_shared_origin(misfit)
        or _is_used_in_own_words(misfit)
        or _is_in_an_example(misfit)
        or _is_what_the_sibling_made(misfit)
        or _is_what_a_getter_sets(misfit)
        or _tells_parameters_apart(misfit)
    )


def _is_a_remark_on_the_sibling(misfit: Misfit) -> bool:
    is_counterpart = misfit.names_sibling or not misfit.contrast.is_quality
    is_aside = misfit.contrast.listed and is_counterpart and not misfit.passage.is_opening
    return bool(is_aside or not misfit.original) and compares(misfit)


def _is_a_shared_origin(misfit: Misfit) -> bool:
    """`right` may be measured from the left edge. `right_margin` hardly is, so that is a doubt."""
    contrast = misfit.contrast
    is_bare = words_of(contrast.own) == contrast.ours
    return misfit.is_reference and (is_bare or contrast.theirs[0] in ("start", "begin", "first"))


def _is_used_in_own_words(misfit: Misfit) -> bool:
    """The doc also has the word in a sentence that the sibling's doc lacks."""
    docs, original = misfit.docs, misfit.original
    if not original or misfit.is_of_parameter or misfit.contrast.is_quality or misfit.names_sibling:
        return False
    copied = {each.key for passage in docs.of(original.owner) for each in passage.sentences()}
    return any(
        sentence.key not in copied and misfit.contrast.theirs_in(sentence.text)
        for passage in docs.of(misfit.owner)
        for sentence in passage.sentences()
    )


def _is_what_the_sibling_made(misfit: Misfit) -> bool:
    """What `decode` takes is encoded."""
    verbs = misfit.contrast.ours[0], misfit.contrast.theirs[0]
    return (
        misfit.slot == "parameter"
        and misfit.is_of_owner
        and any(verb.startswith(("de", "un")) for verb in verbs)
        and inflection_in(misfit.text, misfit.at) == PARTICIPLE
    )


def _is_what_a_getter_sets(misfit: Misfit) -> bool:
    """Any function may hand something back in a parameter: "Set to the error, if any"."""
    is_set = misfit.slot == "parameter" and misfit.old.lower() == "set"
    return is_set and misfit.after in ("to", "if", "when", "on", "by", "with")


def _is_in_an_example(misfit: Misfit) -> bool:
    """What follows a subscripted name hangs on that name, so the paragraph stays whole."""
    text = misfit.passage.whole.text
    ends = (identifier_around(text, at).end for at in misfit.contrast.theirs_in(text))
    return any(text.startswith("[", end) for end in ends)


def _tells_parameters_apart(misfit: Misfit) -> bool:
    """A neighbouring parameter has the name's own word in the same phrase."""
    if misfit.slot != "parameter" or misfit.is_of_parameter or misfit.names_sibling:
        return False
    lead = words_of(misfit.text[: misfit.at.start])
    return any(
        words_of(other.text[: at.start])[-2:] == lead[-2:]
        and (len(lead) > 1 or neighbours(other.text, at)[1] == misfit.after)
        for other in misfit.docs.of(misfit.owner)
        if other.slot == "parameter"
        for at in misfit.contrast.reversed().theirs_in(other.text)
    )
