"""Sentences that hold a sibling's word: copies of its sentence, and strays with no copy."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from .bases import basis_of
from .contrast import Contrast, contrast_between, listed_contrasts
from .docs import Docs
from .doubts import doubts_of, still_stated
from .excuses import contradicts, is_excused
from .mentions import ways_to_say, words_of
from .misfit import Misfit
from .passages import Passage
from .suspects import Suspect, wrong_word

Claim = frozenset[str]

# Each copy is held against so many others at most, which keeps the work linear.
_MAX_ORIGINALS = 12
_MAX_ORIGINALS_ALIKE = 3


def find_pastes(docs: Docs) -> list[Suspect]:
    found = filter(None, map(_first_paste, chain(_copies(docs), _strays(docs))))
    kept = [
        (misfit, basis, list(doubts_of(misfit, basis)))
        for misfit, basis in found
        if docs.take([span for span, _ in misfit.edits])
    ]
    mended = {span for misfit, _, doubts in kept if not doubts for span, _ in misfit.edits}
    return [wrong_word(m, basis, doubts + still_stated(m, mended)) for m, basis, doubts in kept]


def _first_paste(readings: list[Misfit]) -> tuple[Misfit, str] | None:
    for misfit in readings:
        basis = contradicts(misfit) and basis_of(misfit)
        if basis and not is_excused(misfit) and misfit.edits:
            return misfit, basis
    return None


def _copies(docs: Docs) -> Iterator[list[Misfit]]:
    """Give the readings of each sentence that fits the names of another of its places better."""
    for copies in docs.sentences.values():
        if len(copies) < 2 or len(set(claims := _claims(copies))) < 2:
            continue
        originals = _originals(copies, claims)
        for copy, claim in zip(copies, claims, strict=True):
            better = [original for original, theirs in originals if not theirs <= claim]
            pairs = _contrasts(copy, better)
            readings = [Misfit(docs, copy, contrast, original) for original, contrast in pairs]
            # The longest mention is the likeliest, and then the name that shares the most words.
            ranked = sorted((each for each in readings if each.found), key=_likelihood)[::-1]
            yield [each for each in ranked if len(each.old) == len(ranked[0].old)]


def _likelihood(misfit: Misfit) -> tuple[int, int]:
    return len(misfit.old), len(words_of(misfit.contrast.own)) - len(misfit.contrast.ours)


def _strays(docs: Docs) -> Iterator[list[Misfit]]:
    """Give the readings of each first sentence that may hold the opposite of a word of its name."""
    for passage in docs.passages:
        contrasts = listed_contrasts(passage.owner.name) + listed_contrasts(passage.parameter)
        if contrasts and passage.slot != "details":
            lowered = passage.text.lower()
            if held := [contrast for contrast in contrasts if _may_say(lowered, contrast)]:
                yield [Misfit(docs, passage.sentences()[0], contrast) for contrast in held]


def _may_say(lowered: str, contrast: Contrast) -> bool:
    """A quick test that most texts fail."""
    ours, theirs = contrast.ours[0], contrast.theirs[0]
    if len(theirs) == 1:
        return f" {theirs} " in f" {lowered.replace('-', ' ')} "
    return theirs in lowered and (ours not in lowered or ours in theirs)


def _names(sentence: Passage) -> tuple[str, ...]:
    return sentence.owner.name, sentence.parameter, *sentence.owner.scope[-1:]


def _claims(copies: list[Passage]) -> list[Claim]:
    """Give, for each copy of a sentence, those of its words that belong to the copy's names."""
    said = frozenset(words_of(copies[0].text))
    return [Claim().union(*[said & ways_to_say(name) for name in _names(c)]) for c in copies]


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


def _contrasts(copy: Passage, originals: list[Passage]) -> Iterator[tuple[Passage, Contrast]]:
    for original in originals:
        if original.start == copy.start:  # One comment for several names.
            continue
        ours, theirs = copy.owner, original.owner
        names = [(ours.name, theirs.name), (copy.parameter, original.parameter)]
        if ours.name == theirs.name and ours.scope and theirs.scope:
            names.append((ours.scope[-1], theirs.scope[-1]))
        for own, other in names:
            if own != other and (contrast := contrast_between(own, other)):
                yield original, contrast
