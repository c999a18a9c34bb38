"""Two siblings that carry each other's text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from docfix.api import Span

from .contrast import Contrast, contrast_between
from .docs import Docs
from .english import singular
from .mentions import Words, forms_of, is_in_identifier, words_of
from .passages import Passage
from .proof import contradicts
from .rewording import reword, reworded
from .suspects import Suspect, edits_in
from .vocabulary import opposites

# `The inverse of encode` and `Find by key` name the other side on purpose.
_RELATION = re.compile(
    r"\b(?:invers\w*|revers\w*|undo\w*|opposite|counterpart|complement\w*|see|same|like|unlike|than"
    r"|with|without|by|given|for|from|after|before|until|exceed\w*|match\w*|pair\w*|correspond\w*"
    r"|not|no|never|non|cancel\w*|ignor\w*|exclud\w*|instead|of|on|in|at|to|into|as|if|when)\b|`",
    re.IGNORECASE,
)


def find_swaps(docs: Docs) -> Iterator[Suspect]:
    for by_word in _families(docs):
        for passage in by_word.values():
            for word in dict.fromkeys(map(_stem, words_of(passage[1].text))):
                other = by_word.get(word)
                if other and other[1].start > passage[1].start:
                    yield from _judge(docs, passage, other)


def _stem(word: str) -> str:
    for base in (singular(word), word[:-1], word[:-2], word[:-3], word[:-3] + "e"):
        if word in forms_of(base) and (listed := opposites().get(base)):
            return listed[0].own[0]
    return singular(word)


def _families(docs: Docs) -> list[dict[str, tuple[str, Passage]]]:
    """Group the passages that lack a word of their name with those named alike but for that word."""
    families: dict[tuple[object, ...], dict[str, tuple[str, Passage]]] = defaultdict(dict)
    for passage in docs.passages:
        if passage.slot == "details":
            continue
        owner, lowered = passage.owner, passage.text.lower()
        places = [(owner.name, (owner.parent, owner.kind, passage.slot, passage.parameter))]
        if passage.parameter:
            places.append((passage.parameter, (owner.index,)))
        for name, place in places:
            for word, stem, rest in _holes(name):
                if word not in lowered or len(word) < 3 or word in ("from", "out"):
                    families[place, rest].setdefault(stem, (name, passage))
    return [family for family in families.values() if len(family) > 1]


@lru_cache(maxsize=1 << 14)
def _holes(name: str) -> list[tuple[str, str, Words]]:
    words = words_of(name)
    return [(w, _stem(w), (*words[:at], "", *words[at + 1 :])) for at, w in enumerate(words)]


def _judge(docs: Docs, one: tuple[str, Passage], two: tuple[str, Passage]) -> Iterator[Suspect]:
    (own, first), (other, second) = one, two
    contrast = contrast_between(own, other)
    if not contrast or not contradicts(docs, first, contrast):
        return
    if not contradicts(docs, second, contrast.reversed()):
        return
    sides = ((first, contrast), (second, contrast.reversed()))
    words = [reword(c, p.text, docs.code(p.owner)) for p, c in sides]
    is_mirrored = all(words) and words_of(reworded(first.text, words[0])) == words_of(second.text)
    is_plain = all(_is_plain(*side) for side in sides)
    if is_mirrored and (is_plain or contrast.is_quality or contrast.is_direction):
        edits = edits_in(first, words[0]) + edits_in(second, words[1])
    elif contrast.is_direction or (is_plain and all(_leads(*side) for side in sides)):
        edits = _exchange(docs, first, second) + _exchange(docs, second, first)
    else:
        return
    is_safe = _is_proven(docs, sides) and (contrast.is_direction or (is_plain and is_mirrored))
    yield Suspect(
        first.span,
        first.owner.qualified_name,
        f"{first.label} and {second.label} have changed places",
        [
            (first.span, f'says "{contrast.theirs[0]}", which fits `{other}`'),
            (second.span, f'says "{contrast.ours[0]}", which fits `{own}`'),
        ],
        "Swap them back",
        edits,
        is_safe,
    )


def _is_plain(passage: Passage, contrast: Contrast) -> bool:
    """Tell whether the sibling's word says what the thing is, not what it is related to."""
    first = contrast.theirs_in(passage.text)[0]
    return not _RELATION.search(passage.text, 0, first.start) and not is_in_identifier(
        passage.text, first
    )


def _leads(passage: Passage, contrast: Contrast) -> bool:
    """Tell whether the sibling's word has the place in the text that it has in the name."""
    first = contrast.theirs_in(passage.text)[0]
    if contrast.is_in_name_order(passage.text, first):
        return True
    return bool(contrast.listed) and (contrast.is_quality or first.start == 0 == contrast.at)


def _is_proven(docs: Docs, sides: tuple[tuple[Passage, Contrast], ...]) -> bool:
    """Code that agrees with the text may mean that the names are the wrong side."""
    for passage, contrast in sides:
        owner = passage.owner
        if passage.slot != "summary" and not (
            contrast.is_quality and contrast.own == passage.parameter
        ):
            return False
        if passage.slot == "summary" and contrast.theirs_in(docs.code(owner).replace("_", " ")):
            return False
    return True


def _exchange(docs: Docs, target: Passage, source: Passage) -> list[tuple[Span, str]]:
    """Line breaks move along only where the margins, with their comment markers, are the same."""
    same_margin = _margin(docs, target) == _margin(docs, source)
    text = docs.file.read(source.span) if same_margin else " ".join(source.text.split())
    return [(target.span, text)]


def _margin(docs: Docs, passage: Passage) -> tuple[str, ...]:
    text, place = docs.file.text, passage.owner.doc
    starts = (passage.start, place.span.start + 3 * (place.form == "comment")) if place else ()
    return tuple(text[text.rfind("\n", 0, start) + 1 : start] for start in starts)
