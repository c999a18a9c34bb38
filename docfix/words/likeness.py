"""How much two names resemble each other."""

# ruff: noqa: SIM905

from __future__ import annotations

import re
from enum import IntEnum
from functools import lru_cache

from docfix.words.english import is_english
from docfix.words.inflection import singular
from docfix.words.slips import edit_distance, folded
from docfix.words.splitting import split_name

_BRITISH = re.compile(r"(?<=o)u(?=r)|(?<=l)l(?=ed|ing)")
_DIRECTIONS = frozenset({"to", "from", "per", "2", "in", "of", "by"})
# Words that make a name mean something else: its opposite, its count, or a switch for it.
_SHIFTS = frozenset(
    "no not non dont un disable skip ignore exclude without inv inverse neg min max n num nb nr"
    " number count size len length dim dims shape type dtype kind id ids idx index indices name"
    " names use is has requires enable with return compute path file dir fn func function"
    " factory cls class mask log sqr sq squared half rate ratio scale offset key keys map list ms"
    " us ns sec seconds bytes bits deg rad sqrt root exp abs norm normalized sum mean avg std var"
    " diff delta".split()
)


class Likeness(IntEnum):
    NONE = 0
    FAINT = 1  # A word in common, an initial, or one letter changed.
    RELATED = 2  # One holds the other, with a word that may shift the meaning.
    SHORT = 3  # One is short for the other.
    TYPO = 4
    SAME = 5  # Equal but for case and underscores.


@lru_cache(maxsize=1 << 14)
def likeness(first: str, second: str) -> Likeness:
    one, two = split_name(first), split_name(second)
    flat, other = "".join(one), "".join(two)
    if not flat or not other:
        return Likeness.NONE
    if _american(flat) == _american(other):
        return Likeness.SAME
    if sorted(one) == sorted(two):
        return Likeness.RELATED if _DIRECTIONS.intersection(one) else Likeness.SHORT
    digits = [[word for word in words if word.isdigit()] for words in (one, two)]
    if all(digits) and digits[0] != digits[1]:
        return Likeness.FAINT if set(one) & set(two) else Likeness.NONE
    if _is_typo(one, two):
        return Likeness.TYPO
    shorter, longer = sorted((one, two), key=lambda words: (len(words), len("".join(words))))
    extra = _left_over(shorter, longer)
    if extra is not None:
        shifts = _SHIFTS.intersection(extra) or any(map(str.isdigit, extra))
        return Likeness.RELATED if shifts else Likeness.SHORT
    small, large = sorted((flat, other), key=len)
    if _holds(flat, other, 2) or _holds(*differing_words(one, two), 3):
        return Likeness.RELATED
    shared = any(same_word(a, b) for a in one for b in two if len(a) > 1 and not a.isdigit())
    initial = len(small) == 1 and small in (large[0], large[-1])
    near = (len(small) > 2 or small[0] == large[0]) and edit_distance(flat, other, 1) == 1
    near = near or (len(small) > 4 and flat[:5] == other[:5])
    return Likeness.FAINT if shared or initial or near else Likeness.NONE


def is_plain_slip(wrong: str, right: str, *, plural_will_do: bool) -> bool:
    """Tell a slip of the hand from two names that may be two things, as `fft` and `ifft` are."""
    if wrong.startswith("_") != right.startswith("_") or wrong.endswith("_") != right.endswith("_"):
        return False
    if folded(wrong) == folded(right):
        return not changes_style(wrong, right)
    old, new = differing_words(split_name(wrong), split_name(right))
    if is_plural_of(wrong, right):
        return plural_will_do or split_name(wrong)[-1] == split_name(right)[-1]
    if likeness(wrong, right) < Likeness.TYPO or old[0] != new[0] or len(new) < 4:
        return False
    # Short jargon comes in families whose members differ in one letter.
    return not is_english(old) and (is_english(new) or len(new) >= 7 or sorted(old) == sorted(new))


def changes_style(first: str, second: str) -> bool:
    """`MaxPool` and `max_pool` are most often a class and a function, both meant to exist."""
    return first[0].isupper() != second[0].isupper() and ("_" in first) != ("_" in second)


def _holds(first: str, second: str, least: int) -> bool:
    """Tell whether one word starts or ends with another that has enough letters to count."""
    short, long = sorted((first, second), key=len)
    return len(short) >= least and (long.startswith(short) or long.endswith(short))


def is_plural_of(first: str, second: str) -> bool:
    """Tell whether two names differ in number, whichever is the plural."""
    one, two = differing_words(split_name(first), split_name(second))
    return one != two and singular(one) == singular(two)


def _american(word: str) -> str:
    return _BRITISH.sub("", word).replace("ise", "ize").replace("isa", "iza").replace("tre", "ter")


def same_word(first: str, second: str) -> bool:
    """Tell whether two words are one, perhaps in the plural or cut short, as `ctx` is."""
    if first[:1] != second[:1]:
        return False
    short, long = sorted((singular(first), singular(second)), key=len)
    if short == long:
        return True
    if len(short) < 3:
        return False
    if long.startswith(short):
        return True
    letters = iter(long)
    return not set(short[1:]) & set("aeiou") and all(letter in letters for letter in short)


def _left_over(shorter: tuple[str, ...], longer: tuple[str, ...]) -> list[str] | None:
    """Match each word of one name to a word of the other, and give the other's remaining words."""
    rest = list(longer)
    for word in shorter:
        match = word if word in rest else next((w for w in rest if same_word(word, w)), None)
        if match is None:
            return None
        rest.remove(match)
    return rest


def differing_words(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, str]:
    """Give what is left of two names without the words that they start and end with alike."""
    while len(first) > 1 < len(second) and first[0] == second[0]:
        first, second = first[1:], second[1:]
    while len(first) > 1 < len(second) and first[-1] == second[-1]:
        first, second = first[:-1], second[:-1]
    return "".join(first), "".join(second)


def _is_typo(one: tuple[str, ...], two: tuple[str, ...]) -> bool:
    first, second = differing_words(one, two)
    short, long = sorted((first, second), key=len)
    if len(one) != len(two) and _left_over(*sorted((one, two), key=len)) is not None:
        return False
    if len(short) > 2 and singular(first) == singular(second):
        return True
    distance = edit_distance(first, second)
    reordered = sorted(first) == sorted(second)
    if len(long) < 4 or distance > (2 if len(short) >= 8 or (reordered and len(short) > 4) else 1):
        return False
    # A letter in front or behind is a qualifier (`nrows`, `datax`), not a slip.
    if _holds(short, long, 1) and not is_english(long):
        return False
    known = is_english(first) + is_english(second)
    if len(first) == len(second) and not reordered:
        return known == 1 and len(short) > 4 and first[0] == second[0]
    return known < 2
