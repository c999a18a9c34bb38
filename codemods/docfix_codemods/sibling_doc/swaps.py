"""Two siblings that carry each other's text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from docfix.api import Span

from .contrast import Contrast, contrast_between
from .docs import Docs
from .mentions import forms_of, is_in_identifier, says_any, words_of
from .passages import Passage
from .proof import contradicts, is_comparison
from .rewording import Rewording, reword, reworded
from .suspects import Suspect, edits_in
from .vocabulary import ACCESSORS, DIRECTIONS, GRAMMAR, PREPOSITIONS

Named = tuple[str, Passage]
# A word of a name, the rest of the name, and whether any text may hold the word by chance.
Hole = tuple[str, str, bool]

_SMALL_FAMILY = 20
_SHARED_WORDS = 4


def find_swaps(docs: Docs) -> Iterator[Suspect]:
    for family in _families(docs):
        if len(family) <= _SMALL_FAMILY and not _may_hold_a_swap(family):
            continue
        by_form = {form: named for word, named in family.items() for form in forms_of(word)}
        for named in family.values():
            said = by_form.keys() & words_of(named[1].text)
            for start, other in sorted({by_form[w][1].start: by_form[w] for w in said}.items()):
                if start > named[1].start and (suspect := _judge(docs, named, other)):
                    yield suspect


def _may_hold_a_swap(family: dict[str, Named]) -> bool:
    """A quick test that most families fail: two members' words must occur in their texts."""
    texts = " ".join([passage.text for _, passage in family.values()]).lower()
    return sum([word[:3] in texts for word in family]) > 1


def _families(docs: Docs) -> list[dict[str, Named]]:
    """Group passages that lack a word of their name, where the names differ in that word alone."""
    passages = [passage for passage in docs.passages if passage.slot != "details"]
    of_owners = _varying({passage.owner.name for passage in passages})
    of_parameters = _varying({passage.parameter for passage in passages})
    families: dict[tuple[object, ...], dict[str, Named]] = defaultdict(dict)

    for passage in passages:
        owner, parameter = passage.owner, passage.parameter
        lowered = passage.text.lower()
        for word, rest, is_vague in of_owners[owner.name]:
            if is_vague or word not in lowered:
                place = rest, owner.parent, owner.kind, passage.slot, parameter
                families[place].setdefault(word, (owner.name, passage))
        for word, rest, is_vague in of_parameters[parameter]:
            if is_vague or word not in lowered:
                families[rest, owner.index].setdefault(word, (parameter, passage))
    return [family for family in families.values() if len(family) > 1]


def _varying(names: set[str]) -> dict[str, list[Hole]]:
    """Give the words of each name that another name varies."""
    holes = {name: _holes(name) for name in names}
    uses = Counter([hole[1] for each in holes.values() for hole in each])
    return {name: [hole for hole in each if uses[hole[1]] > 1] for name, each in holes.items()}


@lru_cache(maxsize=1 << 14)
def _holes(name: str) -> list[Hole]:
    words = words_of(name)
    holes, joined, at = [], " ".join(words), 0
    for word in words:
        end = at + len(word)
        holes.append((word, f"{joined[:at]}*{joined[end:]}", len(word) < 3 or word in DIRECTIONS))
        at = end + 1
    return holes


def _judge(docs: Docs, one: Named, two: Named) -> Suspect | None:
    (own, first), (other, second) = one, two
    contrast = contrast_between(own, other)
    if not contrast:
        return None
    sides = ((first, contrast), (second, contrast.reversed()))
    if not all(contradicts(docs, *side) and not is_comparison(*side) for side in sides):
        return None
    words = [reword(c, passage.text, docs.code(passage.owner)) for passage, c in sides]
    is_mirrored = all(words) and words_of(reworded(first.text, words[0])) == words_of(second.text)
    restates = contrast.is_direction or all(_restates_name(*side) for side in sides)
    if is_mirrored:
        restates = restates or all(_opens_with_verb(*side) for side in sides)
    opens_alike = all(words) and _opens_alike(first, words[0], second)
    if (is_mirrored and all(_leads(*side) for side in sides)) or (
        restates and (is_mirrored or opens_alike)
    ):
        edits = edits_in(first, words[0]) + edits_in(second, words[1])
    elif restates and (contrast.listed or len(words_of(own)) > 1):
        edits = [_moved(docs, second, first), _moved(docs, first, second)]
    else:
        return None
    # `read` may rightly say "Write the data into a buffer", so one word alone proves too little.
    is_proven = restates and (len(words_of(own)) > 1 or (is_mirrored and bool(contrast.listed)))
    # Where only the endings differ, nothing shows whose ending each is.
    is_proven = is_proven and (is_mirrored or not opens_alike)
    return Suspect(
        first.span,
        first.owner.qualified_name,
        f"{first.label} and {second.label} have changed places",
        [
            (first.span, f'says "{contrast.theirs[0]}", which fits `{other}`'),
            (second.span, f'says "{contrast.ours[0]}", which fits `{own}`'),
        ],
        "Swap them back",
        edits,
        is_proven and all(_leaves_no_doubt(docs, *side, is_mirrored) for side in sides),
    )


def _opens_alike(first: Passage, rewording: Rewording, second: Passage) -> bool:
    """Tell whether two texts agree until well after the word that tells them apart."""
    count = len(words_of(first.text[: rewording[-1][0].end])) + _SHARED_WORDS
    opening = words_of(reworded(first.text, rewording))[:count]
    return len(opening) == count and opening == words_of(second.text)[:count]


def _restates_name(passage: Passage, contrast: Contrast) -> bool:
    """Tell whether a text spells out the sibling's name, rather than merely holding its word.

    `drop_first` may rightly say "Keep the last", and `row_size` "The size of a column".
    """
    text, at = passage.text, contrast.theirs_in(passage.text)[0]
    if is_in_identifier(text, at) or not PREPOSITIONS.isdisjoint(words_of(text[: at.start])):
        return False
    # `max` rightly calls its `initial` "the minimum value of the result".
    if passage.parameter not in ("", contrast.own):
        return False
    rest = set(words_of(contrast.own)) - {*contrast.ours} - GRAMMAR - ACCESSORS
    said = words_of(passage.sentences()[0].text)
    return says_any(said, contrast.theirs) and all(says_any(said, [word]) for word in rest)


def _opens_with_verb(passage: Passage, contrast: Contrast) -> bool:
    is_first = contrast.theirs_in(passage.text)[0].start == 0 == contrast.at
    return (
        is_first and passage.slot == "summary" and bool(contrast.listed) and not contrast.is_quality
    )


def _leads(passage: Passage, contrast: Contrast) -> bool:
    """Tell whether the sibling's word has the place in the text that it has in the name."""
    at = contrast.theirs_in(passage.text)[0]
    is_parameter = contrast.own == passage.parameter
    return contrast.is_in_name_order(passage.text, at) or (contrast.is_quality and is_parameter)


def _leaves_no_doubt(docs: Docs, passage: Passage, contrast: Contrast, is_mirrored: bool) -> bool:
    if contrast.own == passage.parameter:
        return contrast.is_quality and is_mirrored
    # A second sentence may be at home where it is, a backslash may mean another thing in the other
    # string, and code that agrees with the text may mean that the names are the wrong side.
    return (
        passage.slot == "summary"
        and (is_mirrored or (len(passage.sentences()) == 1 and "\\" not in passage.text))
        and not contrast.theirs_in(docs.code(passage.owner).replace("_", " "))
    )


def _moved(docs: Docs, source: Passage, target: Passage) -> tuple[Span, str]:
    """Line breaks move along only where the margins, with their comment markers, are the same."""
    if _margin(docs, target) == _margin(docs, source):
        return target.span, docs.file.read(source.span)
    return target.span, " ".join(source.text.split())


def _margin(docs: Docs, passage: Passage) -> tuple[str, ...]:
    text, place = docs.file.text, passage.owner.doc
    starts = (passage.start, place.span.start + 3 * (place.form == "comment")) if place else ()
    return tuple(text[text.rfind("\n", 0, start) + 1 : start] for start in starts)
