"""What a description is about, and where a unit reads as English in it."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from docfix_codemods.unit.units import Dimension, Unit


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NOUNS: dict[Dimension, frozenset[str]] = {
    "time": _words(
        "time timeout duration delay interval period pause wait sleep gap ttl lifetime age backoff"
        " cooldown latency expiry expiration deadline timespan countdown jitter frequency"
    ),
    "angle": _words(
        "angle rotation heading direction bearing azimuth elevation latitude longitude roll pitch"
        " yaw tilt orientation inclination phase fov colatitude"
    ),
    "size": _words("size length capacity"),
}
# Words that hint at a dimension, but name no quantity by themselves.
_HINTS: dict[Dimension, frozenset[str]] = {
    "time": _words("long often expires"),
    "angle": _words("angular angles theta phi lat lon"),
    "size": _words("len memory"),
}
_ANY_QUANTITY = _words(
    "length amount limit threshold tolerance difference value offset step increment resolution"
    " maximum minimum bound deviation span width"
)
_PREPOSITIONS = _words("of between for in on at from with per around about along across over by")
_CLAUSE_WORDS = _words(
    "to that which when if before after until while where is are was be will should can must may"
    " used as than unless since so and or but we you it not within without into above below"
    " under beyond during needed given spent"
)
_NOT_A_NOUN_PHRASE = _words(
    "number count whether true false set sets get use uses specify specifies see how no return"
    " returns control controls determines defines list array tuple function"
)
_CLAUSE_END = re.compile(r"[.!?](?=\s|$)|[,;:(\[]|\s-+\s|\n[ \t]*(?:\n|[-*+] |[A-Z][a-z])|$")
_TOKEN = re.compile(r"\S+")
_PLAIN_WORD = re.compile(r"[^\W_][\w'/-]*|`+[\w.]+`+")
_MAX_TAIL = 7


class Place(NamedTuple):
    """Where the unit goes in a description. `form` holds `{}` for a phrase like "in seconds"."""

    offset: int
    form: str
    fluent: bool = True


def dimensions(words: set[str]) -> list[Dimension]:
    """Give the dimensions that the words of a name or description hint at."""
    return [
        dimension
        for dimension, nouns in NOUNS.items()
        if not (words.isdisjoint(nouns) and words.isdisjoint(_HINTS[dimension]))
    ]


def first_clause(description: str) -> str:
    start = len(description) - len(description.lstrip("-: "))
    end = _CLAUSE_END.search(description, start)
    return description[: end.start() if end else None].rstrip()


def place_for(description: str, dimension: Dimension) -> Place | None:
    """Find a place for a unit, if the description starts by naming a quantity."""
    clause = first_clause(description)
    tokens = [token for token in _TOKEN.finditer(clause) if token[0] not in ("-", ":")]
    words = [token[0].lower() for token in tokens]
    if not words or re.search(r"\b(?:e\.g|i\.e|etc|vs)$", clause):
        return None
    if dimension == "time" and words[:2] in (["how", "long"], ["how", "often"]):
        if description[len(clause) :].lstrip(" ")[:1] in ("", ".", "\n"):
            return Place(len(clause), ", {}")
        return Place(tokens[1].end(), " ({})")
    nouns = NOUNS[dimension] | _ANY_QUANTITY
    head = _phrase_end(words, 0, nouns)
    if not head or words[head - 1] not in nouns or _NOT_A_NOUN_PHRASE & set(words[:head]):
        return None
    if not all(_PLAIN_WORD.fullmatch(word) for word in words[:head]):
        return None
    if _is_short_and_plain(words[head:]):
        return Place(len(clause), " {}")
    if words[head] == "of":
        end = _phrase_end(words, head + 1, nouns)
        if words[end - 1] in nouns:  # "The amount of time", which must stay together.
            head = end
    return Place(tokens[head - 1].end(), " ({})")


def _phrase_end(words: list[str], start: int, nouns: frozenset[str]) -> int:
    """Find the end of a noun phrase: "the longest time" before "spent waiting"."""
    for index in range(start, len(words)):
        word, follows_noun = words[index], index > start and words[index - 1] in nouns
        if word in _PREPOSITIONS or word in _CLAUSE_WORDS:
            return index
        if follows_noun and word not in nouns and _starts_clause(word):
            return index
    return len(words)


def _starts_clause(word: str) -> bool:
    return word in ("the", "a", "an", "each") or word.endswith(("ing", "ed"))


def _is_short_and_plain(tail: list[str]) -> bool:
    """Tell whether "in seconds" can follow these words and still belong to the noun before them."""
    if len(tail) > _MAX_TAIL or "in" in tail or (tail and tail[0] not in _PREPOSITIONS):
        return False
    if tail and (tail[-1] in _PREPOSITIONS or tail[-1] in ("the", "a", "an")):
        return False
    return all(
        _PLAIN_WORD.fullmatch(word) and word not in _CLAUSE_WORDS and not word.endswith("ing")
        for word in tail
    )


def sentence_for(description: str) -> Place | None:
    """Find a place for a sentence of its own: after a description of one plain paragraph."""
    if not description.endswith(".") or re.search(r"\n\s*(?:\n|[-*+>] )|::", description):
        return None
    return Place(len(description), " Given {}.", fluent=False)


def phrase(unit: Unit, place: Place, file_text: str) -> str:
    """Write a unit as the file mostly does: "in ms" or "in milliseconds", in brackets or not."""
    spelling, bracketed = usual_spelling(unit, file_text)
    form = " ({})" if bracketed and place.fluent else place.form
    return form.format(f"in {spelling}")


def usual_spelling(unit: Unit, file_text: str) -> tuple[str, bool]:
    spellings = "|".join(
        spelling for spelling in unit.spellings if len(spelling) > 2 or spelling == "ms"
    )
    # The lookahead keeps out code, such as `for wait in seconds:`.
    found = re.findall(rf"(\(?)\bin ({spellings})(?=[.,)]| [a-z(]|$)(\)?)", file_text, re.MULTILINE)
    counts = Counter([unit.name, *(spelling for _, spelling, _ in found * 2)])
    bracketed = sum(bool(before and after) for before, _, after in found)
    return counts.most_common(1)[0][0], bracketed * 2 > len(found)
