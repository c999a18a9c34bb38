"""Sentences that stand twice in a file, and fit the name in only one of the two places."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from .contrast import Contrast, contrast_between
from .docs import Docs
from .mentions import forms_of, words_of
from .passages import Passage
from .proof import is_pasted
from .rewording import reword
from .suspects import Suspect, wrong_word

# Each copy is held against so many others at most, which keeps the work linear.
_MAX_ORIGINALS = 12
_MAX_ORIGINALS_ALIKE = 3


def find_pastes(docs: Docs) -> Iterator[Suspect]:
    for copies in docs.sentences.values():
        if len(copies) > 1 and (originals := _originals(copies)):
            for copy in copies:
                if suspect := _judge(docs, copy, originals):
                    yield suspect


def _names(sentence: Passage) -> tuple[str, ...]:
    return sentence.owner.name, sentence.parameter, *sentence.owner.scope[-1:]


@lru_cache(maxsize=1 << 12)
def _forms_of_name(name: str) -> frozenset[str]:
    return frozenset({name.lower()}).union(*map(forms_of, words_of(name)))


def _originals(copies: list[Passage]) -> list[Passage]:
    """Keep the copies whose name the sentence speaks of, when some other copy's name lacks it."""
    by_names = {_names(copy): copy for copy in reversed(copies)}
    if len(by_names) < 2:
        return []
    said = {*words_of(copies[0].text), *copies[0].text.lower().split()}
    by_claim: dict[frozenset[str], list[Passage]] = {}
    for names, copy in by_names.items():
        claim = _forms_of_name(names[0]).intersection(said)
        for name in names[1:]:
            claim |= _forms_of_name(name).intersection(said)
        by_claim.setdefault(claim, []).append(copy)
    claims = sorted(by_claim, key=len, reverse=True)
    if len(claims) < 2:
        return []
    alike = (by_claim[claim][-_MAX_ORIGINALS_ALIKE:] for claim in claims if claim)
    return list(islice((copy for group in alike for copy in group), _MAX_ORIGINALS))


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
        if length == max(candidates)[0] and is_pasted(docs, copy, original, contrast):
            owner = copy.owner
            if edits := reword(contrast, copy.text, docs.code(owner), docs.summary(owner)):
                proof = (original.span, f"the same text fits `{contrast.other}`")
                return wrong_word(copy, contrast, edits, [proof])
    return None


def _contrasts(copy: Passage, originals: list[Passage]) -> Iterator[tuple[Passage, Contrast]]:
    for original in originals:
        ours, theirs = copy.owner, original.owner
        names = [(ours.name, theirs.name), (copy.parameter, original.parameter)]
        if ours.name == theirs.name and ours.scope and theirs.scope:
            names.append((ours.scope[-1], theirs.scope[-1]))
        for own, other in names:
            if own != other and (contrast := contrast_between(own, other)):
                yield original, contrast
