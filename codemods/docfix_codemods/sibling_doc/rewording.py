"""Put a name's own word where a text has its sibling's, in the same form and case."""

from __future__ import annotations

import re

from docfix.api import is_english
from docfix.api.words import article_for, in_case_of, inflections, singular

from .contrast import Contrast
from .mentions import (
    BASE,
    GERUND,
    PLURAL,
    WORD,
    Mention,
    identifier_around,
    inflection_in,
    is_in_identifier,
    mentions,
    neighbours,
    words_of,
)
from .vocabulary import ARTICLES

Rewording = list[tuple[Mention, str]]

_ARTICLE = re.compile(r"(?<![\w'-])([Aa]n?)\s+[`*\"']*$")


def reword(contrast: Contrast, text: str, code: str, summary: str) -> Rewording:
    """Give nothing if a mention cannot be mended. `code` and `summary` show how names are spelt."""
    edits: Rewording = []
    for at in contrast.theirs_in(text):
        new = _replacement(contrast, text, at, summary)
        if new and is_in_identifier(text, at):
            new = _in_identifier(text, at, new, code)
        if not new:
            return []
        edits += [*_article(text, at, new), (at, new)]
    return sorted({*edits, *_opposite_way(contrast, text)})


def reworded(text: str, edits: Rewording) -> str:
    for at, new in reversed(edits):
        text = text[: at.start] + new + text[at.end :]
    return text


def _replacement(contrast: Contrast, text: str, at: Mention, summary: str) -> str:
    old, inflection = text[at.start : at.end], inflection_in(text, at)
    if contrast.listed:
        pairs = zip(contrast.listed.own, contrast.listed.other, strict=True)
        last = next(own for own, other in pairs if inflections(other)[at.inflection] == old.lower())
    elif inflection == BASE and singular(contrast.theirs[-1]) != contrast.theirs[-1]:
        last = singular(contrast.ours[-1])
    else:
        last = contrast.ours[-1]
    if inflection != BASE:
        last = inflections(singular(last))[inflection]
        if not is_english(last) or (inflection != PLURAL and len(contrast.ours) > 1):
            return ""
    if contrast.listed:
        return last[0] + old[1] if old[0].isdigit() else in_case_of(old, last)
    return _as_in_the_name(contrast, text, at) or _as_prose(contrast, text, at, last, summary)


def _as_in_the_name(contrast: Contrast, text: str, at: Mention) -> str:
    """A text that spells the word as the sibling's name does gets the own name's spelling."""
    old = text[at.start : at.end]
    own = _written(contrast.own, contrast.at, len(contrast.ours))
    is_spelt_alike = old == _written(contrast.other, contrast.at, len(contrast.theirs))
    is_plain = old.isalpha() and (old.islower() or (old.istitle() and not at.start))
    # An acronym is in capitals anywhere, so it does not show that the text quotes the name.
    is_acronym = old.isupper() and own != contrast.own and not is_in_identifier(text, at)
    if is_spelt_alike and not is_plain and not (is_acronym and is_english(own)):
        return own
    return own if own.isupper() and not contrast.own.isupper() and at.inflection == BASE else ""


def _as_prose(contrast: Contrast, text: str, at: Mention, last: str, summary: str) -> str:
    """The spelling of the summary is the best, and its noun where the name abbreviates one."""
    old, words = text[at.start : at.end], (*contrast.ours[:-1], last)
    is_noun = words == (contrast.own.lower(),) and neighbours(text, at)[0] in ARTICLES
    for word in words_of(summary) if is_noun and last not in words_of(summary) else ():
        if word.startswith(last) and word not in inflections(last)[:GERUND]:
            return singular(word)
    for found in mentions(summary, words):
        known = " ".join(summary[found.start : found.end].split())
        is_shouted = known.isupper() and is_english(known)
        if found.inflection == BASE and not known[1:].islower() and not is_shouted:
            return known
    joint = "_" if "_" in old or is_in_identifier(text, at) else " "
    new = re.sub(r"[ _](?=\d)|(?<=^[a-z])[ _]", "", joint.join(words))
    if old.isupper() and is_english(words[0]):
        return new if at.start else new.capitalize()
    return new.title() if old.istitle() and " " in old else in_case_of(old, new)


def _written(name: str, first: int, count: int) -> str:
    found = list(WORD.finditer(name))[first : first + count]
    return name[found[0].start() : found[-1].end()]


def _in_identifier(text: str, at: Mention, new: str, code: str) -> str:
    """Part of an identifier may change only into an identifier that the code holds."""
    whole = identifier_around(text, at)
    old = text[whole.start : whole.end]
    words = words_of(f"{text[whole.start : at.start]} {new} {text[at.end : whole.end]}")
    if " " in old or all(found.inflection != BASE for found in mentions(code, words)):
        return ""
    if old.isupper():
        return new.upper()
    is_camel_hump = "_" not in old and not old.islower() and at.start > whole.start
    is_snake = ("_" in new or new.islower()) and new[0].isalpha()
    return new.title().replace("_", "") if is_camel_hump and is_snake else new


def _article(text: str, at: Mention, new: str) -> Rewording:
    found = _ARTICLE.search(text, max(at.start - 80, 0), at.start)
    if not found or found[1].lower() == article_for(new):
        return []
    return [(Mention(*found.span(1)), in_case_of(found[1][0] + "n", article_for(new)))]


def _opposite_way(contrast: Contrast, text: str) -> Rewording:
    """When `from A to B` becomes `to A`, it must go on `from B`."""
    if not contrast.is_direction:
        return []
    start = contrast.theirs_in(text)[0].end
    pattern = re.compile(rf"\b{contrast.ours[0]}\b(?!\s+be\b)")
    return [(Mention(*m.span()), contrast.theirs[0]) for m in pattern.finditer(text, start)][:1]
