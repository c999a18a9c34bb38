"""What a description is about, and where a unit reads as English in it."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from docfix.api import split_name
from docfix.api.words import singular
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
# Some words hint at a dimension, but name no quantity by themselves.
_HINTS: dict[Dimension, frozenset[str]] = {
    "time": NOUNS["time"] - {"frequency"} | _words("long often expires"),
    "angle": NOUNS["angle"] | _words("angular angles theta phi lat lon"),
    "size": NOUNS["size"] | _words("len memory"),
}
_ALL_HINTS = frozenset().union(*_HINTS.values())
_STORAGE = _words(
    "buffer buf memory data file chunk block page message payload packet header digest hash key"
    " token salt nonce allocation allocate allocated workspace stack heap cache read write blob"
    " stream storage region random"
)
_DURATIONS = _words("timeout duration delay interval period pause wait sleep ttl backoff cooldown")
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
_ARTICLES = _words("the a an each every this all")
_DETERMINERS = _ARTICLES | _words("these those its their both some any other")
_OPENERS = _PREPOSITIONS | _CLAUSE_WORDS | _words("default defaults optional e i see only also")
# These make one term with the noun before their "of".
_TERMS = _words("attack view incidence reflection refraction repose flight arrival day life")
_ADJECTIVES = _words("maximum minimum")
_MOMENTS = _words("start starting end ending current creation last deadline expiry expiration")
_REPEATS = _words(
    "interval period between each every per often poll polls polling retry retries retrying again"
    " backoff next"
)
_TIME_OF_EVENT = re.compile(r"time (?:at|when)\b")
_ONE_VALUE = re.compile(r"of `*+(?:-?\d|zero\b|none\b)")  # "A timeout of 0 means ..."
_SYMBOL_OF_SECONDS = re.compile(r", s(?:\.\s|\.?\s*+\Z)")
_LEAD = re.compile(r"[-:\s]*+(?:\([\w ,]{1,20}\)\s*+)?")
# What looked like the end of a clause may be the middle of a list, or a name on a new line.
_GOES_ON = re.compile(r",\s++(?:[^\s.]++\s++){1,3}(?:and|or)\s|\n[ \t]*+[A-Z]")
_ABBREVIATIONS = r"\w\.\w approx avg ca cf eq esp etc excl fig incl max min no num resp vs"
_NO_ABBREVIATION = "".join(rf"(?<!\b(?i:{short})\.)" for short in _ABBREVIATIONS.split())
# A mark inside a name or a number, as in `host:port`, `read()` or `1,000`, ends nothing.
_CLAUSE_END = re.compile(
    rf"[.!?,;:]{_NO_ABBREVIATION}(?=\s|$)|(?!(?<=\w)[(\[][^\s()\[\]]*+[)\]])[(\[]"
    r"|\s-+\s|\n[ \t]*(?:\n|[-*+] |[A-Z][a-z])"
)
_IN_WORDS = re.compile(r"\bin\s++(?=([a-z]++)(?:\s++([a-z]++))?)")
_SENTENCE_END = re.compile(r"[.!?](?=\s+[A-Z]|\s*$)|\n[ \t]*\n")
_AFTER_BREAK = re.compile(r"(?:,|[(\[][^()\[\]]*[)\]])[ \t]*\n?[ \t]*([a-z]+)")
_BLOCK = re.compile(r"\n[ \t]*+(?:\n|[-*+>] )|::")
_LETTERS = bytes(code if 97 <= code <= 122 else 32 for code in bytes(range(256)).lower())
_TOKEN = re.compile(r"\S+")
_PLAIN_WORD = re.compile(r"[^\W_][\w'/-]*|`+[\w.]+`+")
_MAX_TAIL = 7


class Place(NamedTuple):
    """Where the unit goes in a description. `form` holds `{}` for a phrase like "in seconds"."""

    offset: int
    form: str
    fluent: bool = True
    may_bracket: bool = False


def words_of(text: str) -> set[str]:
    """Give the lower-case words of prose, several times faster than a regex would."""
    return set(text.encode("ascii", "replace").translate(_LETTERS).decode().split())


def dimensions(words: set[str], *, any_size: bool) -> list[Dimension]:
    """Give the dimensions that the words of a name and its description hint at."""
    if words.isdisjoint(_ALL_HINTS):
        return []
    found = [dimension for dimension, hints in _HINTS.items() if not words.isdisjoint(hints)]
    # Most sizes count elements, and even those may end up in `memcpy` where an element is a byte.
    if "size" in found and not any_size and words.isdisjoint(_STORAGE):
        found.remove("size")
    return found


def place_for(name: str, description: str, dimension: Dimension) -> Place | None:
    """Find where a unit can go: by the quantity that is named, else in a sentence of its own."""
    if _counts_in_something(description) or _SYMBOL_OF_SECONDS.search(description):
        return None
    if place := _place_in_clause(description, dimension):
        return _apart_from_brackets(place, description)
    is_duration = dimension == "time" and not _DURATIONS.isdisjoint(split_name(name)[-1:])
    is_paragraph = description.endswith(".") and not _BLOCK.search(description)
    return (
        Place(len(description), " Given {}.", fluent=False)
        if is_duration and is_paragraph
        else None
    )


def _counts_in_something(description: str) -> bool:
    """A bare plural, as in "in beats" or "in clock ticks", may be a unit that is not known."""
    end = _SENTENCE_END.search(description)
    return any(
        singular(word) != word
        for words in _IN_WORDS.findall(description, 0, end.start() if end else len(description))
        for word in takewhile(lambda each: each not in _OPENERS | _DETERMINERS, words)
    )


def _apart_from_brackets(place: Place, description: str) -> Place:
    """A sentence that has a parenthesis gets no second one."""
    end = _SENTENCE_END.search(description, place.offset)
    if "(" not in description[: end.start() if end else None]:
        return place
    if place.form != " ({})":
        return place._replace(may_bracket=False)
    is_followed = description[place.offset :].lstrip()[:1].isalnum()
    return place._replace(form=", {}," if is_followed else " {}")


def _place_in_clause(description: str, dimension: Dimension) -> Place | None:
    start = lead.end() if (lead := _LEAD.match(description)) else 0
    stop = end.start() if (end := _CLAUSE_END.search(description, start)) else len(description)
    tokens = list(_TOKEN.finditer(description, start, stop))
    words = [token[0].lower() for token in tokens]
    if not words:
        return None
    clause_end, rest = tokens[-1].end(), description[stop:]
    if dimension == "time" and words[:2] in (["how", "long"], ["how", "often"]):
        is_sentence = not rest or rest[0] == "."
        return (
            Place(clause_end, ", {}", may_bracket=True)
            if is_sentence
            else Place(tokens[1].end(), " ({})")
        )
    head = _head_length(words, dimension)
    if not head or (head == len(words) and words[-1] in _ADJECTIVES and rest[:1] in ("(", ",")):
        return None
    if _ONE_VALUE.match(" ".join(words[head:])):
        return None
    if head == len(words) and rest[:1] != "," and _goes_on(rest):
        return None
    if head == len(words) or (_is_short_and_plain(words[head:]) and not _goes_on(rest)):
        return Place(clause_end, " {}", may_bracket=rest[:1] != "(")
    return Place(tokens[_with_complement(words, head, dimension) - 1].end(), " ({})")


def _goes_on(rest: str) -> bool:
    """Tell whether a phrase is only interrupted, as in "the input (or output) buffer"."""
    after = _AFTER_BREAK.match(rest)
    is_noun = after and after[1] not in _OPENERS and not _starts_clause(after[1])
    return bool(is_noun or _GOES_ON.match(rest))


def _head_length(words: list[str], dimension: Dimension) -> int:
    """Count the words up to the noun that names the quantity; none if there is no such noun."""
    nouns = NOUNS[dimension] | _ANY_QUANTITY
    length = _phrase_end(words, 0, nouns)
    head, following = words[:length], "".join(words[length : length + 1])
    if not head or head[-1] not in nouns or not _NOT_A_NOUN_PHRASE.isdisjoint(head):
        return 0
    if head[-1] == "value" and NOUNS[dimension].isdisjoint(words):
        return 0
    # "Delay the start" and "Wait for a reply" begin with a verb.
    is_verb = following in _ARTICLES or (head[0] in ("wait", "sleep") and following != "between")
    is_plain = all(_PLAIN_WORD.fullmatch(word) for word in head)
    if not is_plain or (length == 1 and is_verb):
        return 0
    # In "inclination or polar angle", the unit is that of both.
    other = _head_length(words[length + 1 :][:4], dimension) if following == "or" else 0
    return length + 1 + other if other else length


def _with_complement(words: list[str], head: int, dimension: Dimension) -> int:
    """Keep "amount of time", "angle of attack" and "time to live" together."""
    if words[head : head + 2] == ["to", "live"]:
        return head + 2
    nouns = NOUNS[dimension] | _ANY_QUANTITY
    end = _phrase_end(words, head + 1, nouns)
    last = words[end - 1]
    is_term = end == head + 2 and last in _TERMS
    is_whole = is_term or (last in nouns and (end == head + 2 or words[head - 1] in _ANY_QUANTITY))
    return end if words[head] == "of" and is_whole and end < len(words) else head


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
    return word in _ARTICLES or word.endswith(("ing", "ed"))


def _is_short_and_plain(tail: list[str]) -> bool:
    """Tell whether "in seconds" can follow these words and still belong to the noun before them."""
    if len(tail) > _MAX_TAIL or "in" in tail or (tail and tail[0] not in _PREPOSITIONS):
        return False
    if tail and (tail[-1] in _PREPOSITIONS or tail[-1] in _ARTICLES):
        return False
    if any(word.endswith("ed") and after in _PREPOSITIONS for word, after in pairwise(tail)):
        return False
    return all(
        _PLAIN_WORD.fullmatch(word) and word not in _CLAUSE_WORDS and not word.endswith("ing")
        for word in tail
    )


def is_moment(description: str) -> bool:
    """Tell whether a time may be a point, whose origin matters as much as its unit."""
    words = description.lower().split()
    return not _MOMENTS.isdisjoint(words[:4]) or bool(_TIME_OF_EVENT.search(" ".join(words[:8])))


def is_interval(name: str, description: str) -> bool:
    """Tell whether a time is said to be one of many, as that between two tries is."""
    return not _REPEATS.isdisjoint(words_of(description).union(split_name(name)))


def phrase(unit: Unit, place: Place, file_text: str) -> str:
    """Write a unit as the file mostly does: "in ms" or "in milliseconds", in brackets or not."""
    spelling, bracketed = usual_spelling(unit, file_text)
    form = " ({})" if bracketed and place.may_bracket else place.form
    return form.format(f"in {spelling}")


@lru_cache(maxsize=8)
def usual_spelling(unit: Unit, file_text: str) -> tuple[str, bool]:
    spellings = "|".join(
        spelling for spelling in unit.spellings if len(spelling) > 2 or spelling == "ms"
    )
    # The lookahead keeps out code, such as `for wait in seconds:`.
    found = re.findall(rf"(\(?)\bin ({spellings})(?=[.,)]| [a-z(]|$)(\)?)", file_text, re.MULTILINE)
    counts = Counter([unit.name, *(spelling for _, spelling, _ in found * 2)])
    bracketed = sum(bool(before and after) for before, _, after in found)
    return counts.most_common(1)[0][0], bracketed * 2 > len(found)
