"""Signs that the writer of a copied sentence kept the sibling's word on purpose."""

from __future__ import annotations

from itertools import pairwise

from .contrast import Contrast
from .docs import Docs
from .mentions import Mention, Words, neighbours, says_any, words_of
from .passages import Passage
from .vocabulary import GRAMMAR


def is_meant(docs: Docs, copy: Passage, contrast: Contrast) -> bool:
    at = contrast.theirs_in(copy.text)[0]
    return _is_set_against_next(docs, copy, contrast, at) or _is_topic(docs, copy, contrast, at)


def _is_set_against_next(docs: Docs, copy: Passage, contrast: Contrast, at: Mention) -> bool:
    """After "radius of the circle" comes "angle of the arc": the writer had both in mind."""
    lead = _lead(copy.text, at)
    if copy.slot != "parameter" or contrast.own == copy.parameter or len(lead) < 2:
        return False
    return any(
        _lead(following.text, own) == lead
        for passage, following in pairwise(docs.of(copy.owner))
        if passage is copy.whole and following.slot == "parameter"
        for own in contrast.reversed().theirs_in(following.text)
    )


def _lead(text: str, at: Mention) -> Words:
    return words_of(text[: at.start])[-2:]


def _is_topic(docs: Docs, copy: Passage, contrast: Contrast, at: Mention) -> bool:
    """`inline_check`, `alias_check` and `escape_check` may all help "the inline pass"."""
    after = neighbours(copy.text, at)[1]
    if contrast.listed or len(contrast.following) < 3 or not after or after in GRAMMAR:
        return False
    return (
        copy.slot == "summary"
        and not says_any(words_of(copy.text), [contrast.following])
        and any(
            third.owner.name not in (contrast.own, contrast.other)
            for third in docs.sentences[copy.key]
        )
    )
