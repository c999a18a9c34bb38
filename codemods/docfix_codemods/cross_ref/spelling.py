"""How two names, or two paths, resemble each other."""

import re
from collections.abc import Iterable, Sequence

from docfix.api import edit_distance, is_english, split_name


def near_names(wrong: str, names: Iterable[str]) -> list[str]:
    """Keep the names that are one edit away, or equal but for case and underscores."""
    folded, digits = _fold(wrong), re.sub(r"\D", "", wrong)
    limit = 1 if len(folded) >= 4 else 0
    return sorted(
        name
        for name in names
        if abs(len(name) - len(wrong)) <= 3
        and name != wrong
        and (_fold(name) == folded or edit_distance(wrong, name, limit) <= limit)
        and re.sub(r"\D", "", name) == digits
    )


def is_plain_slip(wrong: str, right: str, *, plural_will_do: bool) -> bool:
    """Tell a slip of the hand from two names that may be two things, as `fft` and `ifft` are."""
    if wrong.startswith("_") != right.startswith("_") or wrong.endswith("_") != right.endswith("_"):
        return False
    if _fold(wrong) == _fold(right):
        return not changes_style(wrong, right)
    old = "".join(word for word in split_name(wrong) if word not in split_name(right))
    new = "".join(word for word in split_name(right) if word not in split_name(wrong))
    if not old or not new:
        return False
    if f"{old}s" == new or f"{new}s" == old:
        return plural_will_do or split_name(wrong)[-1] == split_name(right)[-1]
    if len(new) < 4 or len(old) < 3 or old[0] != new[0]:
        return False
    if sorted(old) == sorted(new):
        return not is_english(old)
    if old.startswith(new) or new.startswith(old):
        return len(new) >= 6 and is_english(new) and (len(old) < len(new) or not is_english(old))
    return not is_english(old) and (is_english(new) or len(new) >= 7)


def changes_style(first: str, second: str) -> bool:
    """`MaxPool` and `max_pool` are most often a class and a function, both meant to exist."""
    return first[0].isupper() != second[0].isupper() and ("_" in first) != ("_" in second)


def extends(longer: str, shorter: str) -> bool:
    """Tell whether a name is another with words added at one end."""
    long, short = split_name(longer), split_name(shorter)
    return 0 < len(short) < len(long) and short in (long[: len(short)], long[-len(short) :])


def shares_words(first: str, second: str) -> bool:
    """Tell whether two names are the same words in another order, plurals aside."""
    one, two = ({re.sub("e?s$|e$", "", w) for w in split_name(name)} for name in (first, second))
    return len(one) > 1 and one == two


def differs_in_the_middle(first: str, second: str) -> bool:
    """Tell whether two names are the same but for one word more or less inside."""
    short, long = sorted((split_name(first), split_name(second)), key=len)
    return any(long[:at] + long[at + 1 :] == short for at in range(1, len(long) - 1))


def only_gains(old: Sequence[str], new: Sequence[str]) -> bool:
    remaining = iter(new)
    return all(part in remaining for part in old)


def changed_components(old: Sequence[str], new: Sequence[str]) -> int:
    return len(set(old) ^ set(new))


def _fold(name: str) -> str:
    return name.replace("_", "").lower()
