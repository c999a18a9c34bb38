"""Which name another is meant for, and which of the two the project prefers."""

from __future__ import annotations

import re
import string
from collections.abc import Collection, Iterable

from docfix.api import Language, Project, is_english, split_name
from docfix.api.words import are_opposed, slips

_NAME_CHARACTERS = string.ascii_letters + string.digits + "_"
# Names that are no near miss, but have half of their words in common.
SHARES_WORDS, UNLIKE = 3, 4


def distance(first: str, second: str) -> int:
    """Give the slips between two names, or else `SHARES_WORDS` or `UNLIKE`."""
    if are_opposed(first, second):
        return UNLIKE
    if (count := slips(first.lower(), second.lower())) < SHARES_WORDS:
        return count
    one, two = split_name(first), split_name(second)
    shared = [word for word in one if word in two and len(word) > 2]
    in_one_series = any(word.isdigit() for word in set(one) ^ set(two))
    is_half = shared and 2 * len(shared) >= max(len(one), len(two))
    return SHARES_WORDS if is_half and not in_one_series else UNLIKE


def closest(name: str, others: Iterable[str]) -> tuple[int, str]:
    """Give the one name that is nearest to this one, with its distance. A tie is no answer."""
    ranked = sorted((distance(name, other), other) for other in set(others))
    is_tie = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    return ranked[0] if ranked and not is_tie else (UNLIKE, "")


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
