"""How alike two names are, and which of them the project prefers."""

from __future__ import annotations

import re
import string
from collections.abc import Collection, Iterable
from enum import IntEnum

from docfix.api import Language, Project, edit_distance, is_english, split_name

_NAME_CHARACTERS = string.ascii_letters + string.digits + "_"
_DIGITS = re.compile(r"\d+")


class Likeness(IntEnum):
    NONE = 0
    SHARED_WORD = 1
    TWO_SLIPS = 2
    ONE_SLIP = 3
    SAME_WORDS = 4


def likeness(first: str, second: str) -> Likeness:
    # `conv2d` and `conv3d`, or `X` and `Y`, are members of a series.
    if _DIGITS.findall(first) != _DIGITS.findall(second):
        return Likeness.NONE
    one, two = split_name(first), split_name(second)
    if "".join(one) == "".join(two):
        return Likeness.SAME_WORDS
    length = max(len(first), len(second))
    distance = edit_distance(first.lower(), second.lower())
    if distance == 1 and length >= 4:
        return Likeness.ONE_SLIP
    if distance == 2 and length >= 8:
        return Likeness.TWO_SLIPS
    shared = [word for word in one if word in two and len(word) > 2]
    most = max(len(one), len(two))
    return Likeness.SHARED_WORD if shared and 2 * len(shared) >= most else Likeness.NONE


def closest(name: str, others: Iterable[str]) -> tuple[Likeness, str]:
    """Give the one name that is most like this one. A tie is no answer."""
    ranked = sorted(((likeness(name, other), other) for other in set(others)), reverse=True)
    if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
        return Likeness.NONE, ""
    return ranked[0]


def last_word(text: str) -> str:
    """Give the name that a text ends with, faster than a pattern would."""
    return text[len(text.rstrip(_NAME_CHARACTERS)) :]


def whole_word(name: str) -> re.Pattern[bytes]:
    return re.compile(rb"\b%s\b" % re.escape(name.encode()))


def is_preferred(
    project: Project, name: str, rival: str, ignored: Collection[str], own_uses: int = 0
) -> bool:
    """Tell whether the project uses a name more than its rival, or else it is spelt better.

    Neither the `ignored` files count, nor the `own_uses` of the name that are in question.
    """
    code = [path for path in project.sources(Language.PYTHON, Language.CPP) if path not in ignored]

    def uses(word: str) -> int:
        whole = re.compile(rf"\b{re.escape(word)}\b")
        return sum(len(whole.findall(project.text(p) or "")) for p in project.search(word, code))

    lead = max(uses(name) - own_uses, 0) - uses(rival)
    return lead > 0 if lead else is_spelt_better(name, rival)


def is_spelt_better(name: str, rival: str) -> bool:
    ours, theirs = (sum(not is_english(w) for w in split_name(each)) for each in (name, rival))
    return ours < theirs
