"""Sentences that stand twice in a file, and fit the name in only one of the two places."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from .contrast import Contrast, contrast_between
from .docs import Docs
from .intent import is_meant
from .mentions import forms_of, words_of
from .passages import Passage
from .proof import is_pasted
from .rewording import is_subscripted, reword
from .suspects import Suspect, wrong_word

Claim = frozenset[str]

# Each copy is held against so many others at most, which keeps the work linear.
_MAX_ORIGINALS = 12
_MAX_ORIGINALS_ALIKE = 3


def find_pastes(docs: Docs) -> Iterator[Suspect]:
    for copies in docs.sentences.values():
        if len(copies) < 2 or len(set(claims := _claims(copies))) < 2:
            continue
        originals = _originals(copies, claims)
        for copy, claim in zip(copies, claims, strict=True):
            better = [original for original, theirs in originals if not theirs <= claim]
            if better and (suspect := _judge(docs, copy, better)):
                yield suspect


def _names(sentence: Passage) -> tuple[str, ...]:
    return sentence.owner.name, sentence.parameter, *sentence.owner.scope[-1:]


@lru_cache(maxsize=1 << 12)
def _forms_of_name(name: str) -> frozenset[str]:
    return frozenset({name.lower()}).union(*map(forms_of, words_of(name)))


def _claims(copies: list[Passage]) -> list[Claim]:
    """Give, for each copy of a sentence, those of its words that belong to the copy's names."""
    text = copies[0].text
    said = frozenset((*words_of(text), *text.lower().split()))
    claims = []
    for copy in copies:
        owner = copy.owner
        claim = said & _forms_of_name(owner.name) | said & _forms_of_name(copy.parameter)
        claims.append(claim | said & _forms_of_name(owner.scope[-1]) if owner.scope else claim)
    return claims


def _originals(copies: list[Passage], claims: list[Claim]) -> list[tuple[Passage, Claim]]:
    """Keep the copies whose name the sentence speaks of, the best fits first."""
    by_claim: dict[Claim, dict[tuple[str, ...], Passage]] = {}
    for copy, claim in zip(reversed(copies), reversed(claims), strict=True):
        if claim:
            by_claim.setdefault(claim, {})[_names(copy)] = copy
    return [
        (copy, claim)
        for claim in sorted(by_claim, key=len, reverse=True)
        for copy in list(by_claim[claim].values())[-_MAX_ORIGINALS_ALIKE:]
    ][:_MAX_ORIGINALS]


def _judge(docs: Docs, copy: Passage, originals: list[Passage]) -> Suspect | None:
    pairs = list(_contrasts(copy, originals))
    candidates = [
        (found[0].end - found[0].start, len(words_of(contrast.own)) - len(contrast.ours), n)
        for n, (_, contrast) in enumerate(pairs)
        if (found := contrast.theirs_in(copy.text))
    ]
    # The longest mention is the likeliest: `ArgMax` is pasted from `ArgMax`, not `ReduceMax`.
    for length, _, n in sorted(candidates, reverse=True):
        original, contrast = pairs[n]
        if (
            length == max(candidates)[0]
            and is_pasted(docs, copy, original, contrast)
            and not is_meant(docs, copy, contrast)
            and not _shares_an_example(copy.whole.text, contrast)
        ):
            owner = copy.owner
            if edits := reword(contrast, copy.text, docs.code(owner), docs.summary(owner)):
                proof = (original.span, f"the same text fits `{contrast.other}`")
                return wrong_word(copy, contrast, edits, [proof])
    return None


def _shares_an_example(paragraph: str, contrast: Contrast) -> bool:
    """A paragraph is not mended by halves, so code that must stay keeps its prose too."""
    return any(is_subscripted(paragraph, at) for at in contrast.theirs_in(paragraph))


def _contrasts(copy: Passage, originals: list[Passage]) -> Iterator[tuple[Passage, Contrast]]:
    for original in originals:
        ours, theirs = copy.owner, original.owner
        names = [(ours.name, theirs.name), (copy.parameter, original.parameter)]
        if ours.name == theirs.name and ours.scope and theirs.scope:
            names.append((ours.scope[-1], theirs.scope[-1]))
        for own, other in names:
            if own != other and (contrast := contrast_between(own, other)):
                yield original, contrast
