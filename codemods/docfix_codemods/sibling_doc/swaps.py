"""Two siblings that carry each other's text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from docfix.api import Span

from .contrast import contrast_between
from .docs import Docs
from .doubts import still_stated
from .excuses import compares, contradicts
from .mentions import forms_of, is_in_identifier, says_any, words_of
from .misfit import Misfit
from .passages import Passage
from .rewording import reworded
from .suspects import Objection, Suspect
from .vocabulary import ACCESSORS, ARTICLES, DIRECTIONS, GRAMMAR, PREPOSITIONS

Named = tuple[str, Passage]
_SHARED_WORDS = 4


def find_swaps(docs: Docs) -> Iterator[Suspect]:
    for family in _families(docs):
        by_form = {form: named for word, named in family.items() for form in forms_of(word)}
        for named in family.values():
            said = by_form.keys() & words_of(named[1].text)
            for start, other in sorted({by_form[w][1].start: by_form[w] for w in said}.items()):
                if start > named[1].start and (suspect := _judge(docs, named, other)):
                    yield suspect


def _families(docs: Docs) -> list[dict[str, Named]]:
    """Group passages that lack a word of their name, where the names differ in that word alone."""
    families: dict[tuple[object, ...], dict[str, Named]] = defaultdict(dict)
    for passage in docs.passages:
        owner, lowered = passage.owner, passage.text.lower()
        place = owner.parent, owner.kind, passage.slot, passage.parameter
        for name, among in ((owner.name, place), (passage.parameter, owner.index)):
            for word, rest in _holes(name) if passage.slot != "details" else ():
                # Any text may hold a short word by chance.
                if word not in lowered or len(word) < 3 or word in DIRECTIONS:
                    families[rest, among].setdefault(word, (name, passage))
    return [family for family in families.values() if len(family) > 1]


@lru_cache(maxsize=1 << 14)
def _holes(name: str) -> list[tuple[str, str]]:
    words = words_of(name)
    return [(word, " ".join((*words[:n], "*", *words[n + 1 :]))) for n, word in enumerate(words)]


def _judge(docs: Docs, named: Named, other: Named) -> Suspect | None:
    contrast = contrast_between(named[0], other[0])
    # A handler is named after its event, and may well do the opposite.
    if not contrast or words_of(contrast.own)[0] == "on":
        return None
    first, second = named[1], other[1]
    sides = one, two = Misfit(docs, first, contrast), Misfit(docs, second, contrast.reversed())
    if not all(contradicts(side) and not compares(side) for side in sides):
        return None
    mended = words_of(reworded(first.text, one.rewording)) if one.edits and two.edits else ()
    is_mirrored = mended == words_of(second.text)
    # Texts that agree until well after the telltale word exchange only that word.
    opening = len(words_of(first.text[: one.at.end])) + _SHARED_WORDS
    opens_alike = len(mended) >= opening and mended[:opening] == words_of(second.text)[:opening]
    basis = _basis(one, two, is_mirrored, opens_alike)
    if not basis:
        return None
    edits, sentences = one.edits + two.edits, [one.rewritten, two.rewritten]
    if not is_mirrored and not opens_alike:
        if not contrast.listed and len(words_of(contrast.own)) == 1:
            return None
        edits = sentences = [_moved(docs, second, first), _moved(docs, first, second)]
    if not docs.take([span for span, _ in edits]):
        return None
    return Suspect(
        first.span,
        first.owner.qualified_name,
        f"{first.label} and {second.label} have changed places",
        [
            (first.span, f'says "{contrast.theirs[0]}", which fits `{contrast.other}`'),
            (second.span, f'says "{contrast.ours[0]}", which fits `{contrast.own}`'),
        ],
        basis,
        [doubt for side in sides for doubt in _doubts(side, is_mirrored, opens_alike)],
        "Swap them back",
        edits,
        sentences,
    )


def _basis(one: Misfit, two: Misfit, is_mirrored: bool, opens_alike: bool) -> str | None:
    """Texts are mirrored if each turns into the other when its telltale word is replaced."""
    contrast, sides = one.contrast, (one, two)
    restates = all(_restates_name(s) or (is_mirrored and _opens_with_verb(s)) for s in sides)
    if opens_alike and not is_mirrored:
        return "swapped-words" if restates else None
    is_plain_pair = is_mirrored and contrast.listed
    # `read` may rightly say "Write the data into a buffer", so one word alone proves too little.
    if restates and one.slot == "summary" and (is_plain_pair or len(words_of(contrast.own)) > 1):
        return "swapped-summaries" if all(map(_stands_with_name, sides)) else "swapped-words"
    if is_mirrored and one.is_of_parameter and contrast.is_quality:
        return "swapped-parameters" if restates else "swapped-words"
    if restates or (is_mirrored and one.is_in_name_order and two.is_in_name_order):
        return "swapped-words"
    return None


def _restates_name(side: Misfit) -> bool:
    """Tell whether a text spells out the sibling's name, rather than merely holding its word."""
    contrast = side.contrast
    if contrast.is_direction:
        return True
    if is_in_identifier(side.text, side.at) or side.passage.parameter not in ("", contrast.own):
        return False
    # The summary of a getter often names just the thing that it gives.
    rest = set(words_of(contrast.own)) - {*contrast.ours, "get"} - GRAMMAR
    said = words_of(side.passage.sentences()[0].text)
    return (
        PREPOSITIONS.isdisjoint(words_of(side.text[: side.at.start]))
        and says_any(said, contrast.theirs)
        and all(says_any(said, [word]) for word in rest)
    )


def _stands_with_name(side: Misfit) -> bool:
    """Tell "Rotate right" from "Rotate the right child", where the word is about another thing."""
    contrast = side.contrast
    rest = set(words_of(contrast.own)) - {*contrast.ours} - ACCESSORS - GRAMMAR
    if not rest or contrast.is_direction or (side.is_opening_verb and not contrast.is_quality):
        return True
    following = words_of(side.text[side.at.end :]) if side.after else ()
    phrase = list(takewhile(lambda word: word not in GRAMMAR, following))
    lead = [word for word in words_of(side.text[: side.at.start]) if word not in ARTICLES]
    if not contrast.listed:  # A learnt word is no direction or side, so it may stand more loosely.
        return says_any([*lead[-2:], *phrase], rest)
    return says_any([word for word in phrase if word != "value"] or lead[-1:], rest)


def _opens_with_verb(side: Misfit) -> bool:
    is_counterpart = bool(side.contrast.listed) and not side.contrast.is_quality
    return side.slot == "summary" and side.is_opening_verb and is_counterpart


def _doubts(side: Misfit, is_mirrored: bool, opens_alike: bool) -> Iterator[Objection]:
    span, owner = side.passage.span, side.owner
    if not is_mirrored and (opens_alike or len(side.passage.sentences()) > 1):
        yield "says-more", span, "nothing shows whose the rest of this text is"
    if not (is_mirrored or opens_alike) and "\\" in side.text:
        yield "wording", span, "a backslash may mean another thing in the other doc"
    if side.slot == "summary" and side.contrast.listed and not _stands_with_name(side):
        yield "in-a-phrase", side.span, "the word may be about another thing than in the name"
    # "To disk" in another sentence may well tell of another step.
    if not side.contrast.is_direction:
        yield from still_stated(side, set())
    code = side.docs.code(owner).replace("_", " ")
    if side.slot == "summary" and side.contrast.theirs_in(code):
        yield "code-agrees", owner.name_span, "the code agrees with the text, not with the name"


def _moved(docs: Docs, source: Passage, target: Passage) -> tuple[Span, str]:
    """Line breaks move along only where the margins, with their comment markers, are the same."""
    if _margin(docs, target) == _margin(docs, source):
        return target.span, docs.file.read(source.span)
    return target.span, " ".join(source.text.split())


def _margin(docs: Docs, passage: Passage) -> tuple[str, ...]:
    text, place = docs.file.text, passage.owner.doc
    starts = (passage.start, place.span.start + 3 * (place.form == "comment")) if place else ()
    return tuple(text[text.rfind("\n", 0, start) + 1 : start] for start in starts)
