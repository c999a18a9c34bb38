"""How two names, or two paths, resemble each other."""

import re
from collections.abc import Sequence

from docfix.api import is_english, split_name
from docfix.api.words import Likeness, differing_words, is_plain_slip, likeness, singular

_MUTE = re.compile(r"e$|(\w)(?=\1)")


def basis_of_slip(wrong: str, right: str, *, plural_will_do: bool) -> str:
    """Say how well one edit explains a name. `ifft` beside `fft` is another thing, not a slip."""
    old, new = differing_words(split_name(wrong), split_name(right))
    if wrong.startswith("_") != right.startswith("_"):
        return "lookalike"
    if is_plain_slip(wrong, right, plural_will_do=plural_will_do) or _lacks_a_mute_letter(old, new):
        may_be_the_codes = is_english(old) and not is_english(new) and len(new) > len(old)
        return "near-name" if may_be_the_codes else "slip"
    if len(old) == len(new) > 7 and old[0] == new[0] and old != new and not is_english(old):
        return "slip"  # No dictionary has a proper name, and long ones do not come in families.
    is_short_jargon = old != new and len(new) < 5 and not is_english(new)
    is_near = likeness(wrong, right) >= Likeness.TYPO and not is_short_jargon
    return "near-name" if is_near else "lookalike"


def spoils_a_word(wrong: str, right: str) -> bool:
    """Tell a name that nobody would choose, since it has no word where the other has one."""
    words = split_name(wrong), split_name(right)
    old, new = differing_words(*words)
    is_spoilt = len(old) > 4 and is_english(new) and not is_english(old)
    return is_spoilt and len(words[0]) == len(words[1]) and singular(old) != singular(new)


def _lacks_a_mute_letter(old: str, new: str) -> bool:
    """A long word is the same without its last `e` or a double letter, in a dictionary or not."""
    return len(new) > 6 and old in {new[: m.start()] + new[m.end() :] for m in _MUTE.finditer(new)}


def extends(longer: str, shorter: str) -> bool:
    """Tell whether a name is another with words added at one end."""
    long, short = split_name(longer), split_name(shorter)
    return 0 < len(short) < len(long) and short in (long[: len(short)], long[-len(short) :])


def shares_words(first: str, second: str) -> bool:
    """Tell whether two names are the same words in another order, plurals aside."""
    one, two = (set(map(singular, split_name(name))) for name in (first, second))
    return len(one) > 1 and one == two


def differs_in_the_middle(first: str, second: str) -> bool:
    """Tell whether two names are the same but for one word more or less inside."""
    short, long = sorted((split_name(first), split_name(second)), key=len)
    return any(long[:at] + long[at + 1 :] == short for at in range(1, len(long) - 1))


def only_gains(old: Sequence[str], new: Sequence[str]) -> bool:
    remaining = iter(new)
    return all(part in remaining for part in old)
