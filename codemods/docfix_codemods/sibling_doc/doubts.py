"""What speaks against mending a paste with one word."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Span, is_english
from docfix.api.words import singular

from .contrast import Contrast
from .mentions import (
    BASE,
    GERUND,
    PLURAL,
    Mention,
    are_english,
    is_in_identifier,
    mentions,
    says_any,
    words_of,
)
from .misfit import Misfit
from .suspects import Objection
from .vocabulary import ACCESSORS, ARTICLES, GRAMMAR, MOVES, PREPOSITIONS, is_quality, synonyms

_MAX_OTHER_WORDS = 8
_LEARNT_FROM_NAMES = ("same-summary", "family-sentence")
_SUBJECT = re.compile(r"(?:(?:An?|The)\s+)?(?:\w+\s+)?")
_WAY = re.compile(r"\b(?:from|into|onto|to\s+(?:the|an?|this|which|\w+\W*$))\b|\bto\W*$")
_WITH = re.compile(r"\s+with\b")
# A purpose, a consequence, a further act or a gloss, each of which may follow from the old word.
_SEQUEL = re.compile(r"\bso\s+that\b|,\s+(?:so|thus|thereby|making|causing|leaving)\b")
_NEXT_ACT = re.compile(r"\band\s+(?:then\s+)?[a-z]+\s+(?:the|an?|it|its|them|for)\b")
_GLOSS = re.compile(r"\((?!default)(?:[a-z]+ -?\d+|[A-Za-z]+ to [A-Za-z]+)\)")
_ROLE = re.compile(rf"\bto\s+(?:{'|'.join(sorted(MOVES))})\s+(?:from|to|into)\W*$")
_LEAD_SOMEWHERE = ("path", "pointer", "reference", "handle", "link")  # Whichever way the data goes.
_IS = re.compile(r"(?:[\s-]+\w+)?\s+(?:is|are)\b")


def doubts_of(misfit: Misfit, basis: str) -> Iterator[Objection]:
    if _draws_a_consequence(misfit) or (not misfit.is_of_parameter and _says_more(misfit)):
        yield "says-more", misfit.passage.whole.span, "the rest may hold only for the sibling"
    if basis in _LEARNT_FROM_NAMES and words_of(misfit.owner.name)[:1] == ("test",):
        yield "test", misfit.owner.name_span, "a test's name may give its case in other words"
    if basis == "family-sentence" and misfit.slot == "parameter" and misfit.is_in_code:
        yield "code-agrees", misfit.owner.name_span, "its code has this word too"
    if misfit.is_reference:
        yield "reference", misfit.span, "both siblings may be measured from here"
    if _is_an_aside(misfit):
        yield "aside", misfit.passage.span, "this sentence may speak of the counterpart on purpose"
    if basis == "same-summary" and _is_in_a_phrase(misfit):
        yield "in-a-phrase", misfit.span, "the words beside it may belong to the sibling too"
    if not _reads_well(misfit):
        yield "wording", misfit.span, f'"{misfit.new}" may not read well here'


def still_stated(misfit: Misfit, mended: set[Span]) -> list[Objection]:
    """Unlike the shared doubt of this name, this knows a word's forms and what other fixes mend."""
    contrast, is_wide = misfit.contrast, misfit.slot in ("summary", "details")
    return [
        ("still-stated", span, "the docs would still have the sibling's word here")
        for passage in (misfit.docs.of(misfit.owner) if is_wide else [misfit.passage.whole])
        if ACCESSORS.isdisjoint(contrast.theirs) and not contrast.is_ours_in(passage.text)
        for span in map(passage.span_of, _their_side(contrast, passage.text))
        if span not in mended and not misfit.passage.span.covers(span)
    ][:1]


def _their_side(contrast: Contrast, text: str) -> list[Mention]:
    """A text may say "largest" for "maximum"."""
    alike = synonyms().get(contrast.theirs[0], ()) if contrast.is_quality else ()
    return sorted({*contrast.theirs_in(text), *(at for w in alike for at in mentions(text, (w,)))})


def _draws_a_consequence(misfit: Misfit) -> bool:
    """What follows from a word cannot well follow from its opposite too."""
    contrast, rest = misfit.contrast, misfit.text[misfit.at.end :]
    if not contrast.listed or not ACCESSORS.isdisjoint(contrast.ours):
        return False
    clause = words_of(rest.partition(";")[2])
    return bool(
        _SEQUEL.search(rest)
        or (misfit.is_opening_verb and not contrast.is_quality and _NEXT_ACT.search(rest))
        or (misfit.is_of_parameter and _ROLE.search(rest))
        or (contrast.is_quality and any(is_quality(word) for word in clause if word[2:]))
        or _GLOSS.search(misfit.passage.whole.text, misfit.span.end - misfit.passage.whole.start)
    )


def _is_an_aside(misfit: Misfit) -> bool:
    """A request's doc may tell of the response, in a later sentence or one that others share."""
    contrast = misfit.contrast
    if not contrast.listed or contrast.is_quality or misfit.is_in_name_order or misfit.is_quoted:
        return False
    sides = (*contrast.listed.own, *contrast.listed.other)
    sharers = misfit.docs.sentences[misfit.passage.key]
    return not misfit.passage.is_opening or any(
        not says_any(words_of(f"{each.owner.name} {each.parameter}"), sides) for each in sharers
    )


def _is_in_a_phrase(misfit: Misfit) -> bool:
    """Tell "a vector of points" and "saturation flag" from a word that stands by itself."""
    if misfit.text.startswith("/", misfit.at.end):  # It is one of a list.
        return True
    if misfit.is_quoted or "_" in misfit.old or not are_english(misfit.old):
        return False
    if misfit.contrast.at == 0:  # The name's verb, or its whole, where the text may have a noun.
        return True
    lead = words_of(misfit.text[: misfit.at.start])
    beside = (*lead[1:][-2 if misfit.before == "of" else -1 :], misfit.after)
    known = misfit.docs.context(misfit.owner)
    return any(word and word not in GRAMMAR and not says_any(known, [word]) for word in beside)


def _says_more(misfit: Misfit) -> bool:
    """Tell whether a copy defines the sibling, gives another quality, or goes on at length."""
    whole, text, at = misfit.passage.whole, misfit.text, misfit.at
    summary = "" if misfit.slot == "summary" else misfit.docs.summary(misfit.owner)
    known = misfit.docs.context(misfit.owner) + words_of(f"{summary} {misfit.old}")
    said = {word for word in words_of(whole.text) if len(word) > 2} - GRAMMAR
    others = {word for word in said if not says_any(known + words_of(whole.parameter), [word])}
    return (
        bool(_SUBJECT.fullmatch(text, 0, at.start) and _IS.match(text, at.end))
        or any(is_quality(word) and word[0] != whole.parameter for word in others)
        or (at.start > 0 and _opens_with_the_other_accessor(misfit))
        or len(others.intersection(words_of(text))) > _MAX_OTHER_WORDS
    )


def _opens_with_the_other_accessor(misfit: Misfit) -> bool:
    """A setter that says "Get the error" needs more than another noun."""
    verbs = {*words_of(misfit.owner.name)[:1], *map(singular, words_of(misfit.text)[:1])}
    return misfit.slot == "summary" and verbs == {"get", "set"}


def _reads_well(misfit: Misfit) -> bool:
    """Tell whether the new word is of the old one's kind, and its spelling is no guess."""
    old, new, contrast, at = misfit.old, misfit.new, misfit.contrast, misfit.at
    if contrast.is_direction and misfit.before in _LEAD_SOMEWHERE:
        return False
    is_name = misfit.names_sibling and new == contrast.own and misfit.before not in ARTICLES
    if is_name or is_in_identifier(misfit.text, at):
        return "_" not in new or "_" in old or is_name or old.islower() or old.isupper()
    if contrast.listed:
        way = _WAY.search(misfit.text.replace(f"to {old}", "")) or _WITH.match(misfit.text, at.end)
        turns = contrast.ours[0] in MOVES and way
        return not turns and (at.inflection != GERUND or misfit.before not in ARTICLES)
    is_noun = misfit.before in ARTICLES and at.inflection == BASE
    if any(
        old.endswith(end) != new.endswith(end) for end in (("ed",) if is_noun else ("ed", "ing"))
    ):
        return False
    if "'s " in misfit.text[: at.start][-3:] or (misfit.after and new.endswith(misfit.after)):
        return False
    if contrast.at == 0 and misfit.before == "to" and at.inflection == BASE:
        is_bare_verb = len(contrast.ours) == 1 and singular(new) == new  # Not "to contains".
        return is_bare_verb and misfit.after not in PREPOSITIONS
    if misfit.slot != "summary":
        summary = misfit.docs.summary(misfit.owner)
        is_inflected = at.inflection != BASE and bool(mentions(summary, contrast.ours))
        return is_inflected or new in summary or new in summary[:1].lower() + summary[1:]
    if contrast.at == 0 and at.start and at.inflection == PLURAL:
        return False  # A verb, which may have another subject than the function.
    if old[at.start == 0 :].islower():
        return any(map(is_english, words_of(new))) or not are_english(old)
    return new in contrast.own or not (is_english(old) or is_english(new))
