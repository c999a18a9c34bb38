"""Which of some names an unknown one may have meant, judged by spelling alone."""

from __future__ import annotations

import re
from collections.abc import Collection, Container
from functools import lru_cache
from itertools import groupby, permutations

from docfix.words.contrast import are_opposed
from docfix.words.english import is_english
from docfix.words.inflection import singular
from docfix.words.likeness import (
    Likeness,
    changes_style,
    differing_words,
    is_plain_slip,
    is_plural_of,
    likeness,
)
from docfix.words.slips import folded, near_names
from docfix.words.splitting import split_name

_COMPOUND = re.compile(r"[^\W_]_++[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")
_CAPITALISED = re.compile(r"[A-Z][a-z\d]++")
_PLACEHOLDER = re.compile(
    r"(?:my|your|some|foo|xx|My|Your|Some|Foo|X[Xx]|Example(?=[A-Z]))\w*"
    r"|bar|baz|example|(?:sub|new_?)?(?:package|module)|(?:method|func(?:tion)?|attr(?:ibute)?)_name"
    r"|[A-Z]\w*Name|\w+My[A-Z]\w*"
)
_SUFFIX = re.compile(
    r"toml|ya?ml|json|xml|ini|cfg|conf|env|lock|log|pid|sock|service|desktop|spec|db|sqlite3?|csv"
    r"|parquet|pdf|svg|zip|tar|whl|egg|exe|dll|so|dylib|jar|js|css|ipynb|txt|md|rst|html|dev|ai|net"
)
_MOST_WORDS_MOVED = 4
OF_THE_SAME_WORDS = ("same-words", "doubled-word", "same-head", "reordered")


@lru_cache(maxsize=1 << 15)
def is_compound(word: str) -> bool:
    """Tell an identifier of several words, which no sentence holds by chance."""
    return ("_" in word or not word[1:].islower()) and bool(_COMPOUND.search(word))


def is_placeholder(name: str) -> bool:
    """Tell a name that stands for any of several, or for one of the reader's own."""
    return bool(_PLACEHOLDER.fullmatch(name)) or "xxx" in name.lower()


def is_suffix(before: str, name: str) -> bool:
    """A project names its files and its site after itself, as in `loom.log` and `loom.dev`."""
    return before.isidentifier() and bool(_SUFFIX.fullmatch(name))


def closest(
    wrong: str, names: Collection[str], loosest: str = "like-name"
) -> tuple[str, list[str]]:
    """Give the closest kind of likeness that any of the names has, and those that have it.

    The kinds are `slip`, `near-name` and `like-name`.
    """
    pool = {name for name in names if name != wrong and (name[0] != "_" or wrong[0] == "_")}
    pool -= {f"{name}_" for name in pool if wrong[-1] != "_"}  # It only keeps clear of the other.
    near = near_names(wrong, pool)
    if doubled := [name for name in near if _has_a_letter_twice(wrong, name)]:
        near = doubled
    if slipped := [name for name in near if is_misspelling(wrong, name)]:
        return "slip", slipped
    if loosest != "slip" and (near := [n for n in near if not _is_other_word(wrong, n)]):
        return "near-name", near
    if loosest != "like-name":
        return "", []
    alike = [name for name in sorted(pool) if _is_alike(wrong, name)]
    reordered = [name for name in alike if sorted(split_name(name)) == sorted(split_name(wrong))]
    return "like-name", reordered or alike


def is_misspelling(wrong: str, right: str) -> bool:
    """Tell whether one word of a name is spelt as no word is, where the right name has a word."""
    words = split_name(wrong), split_name(right)
    if len(words[0]) != len(words[1]) or is_plural_of(wrong, right) or not _same_case(wrong, right):
        return False
    old, new = differing_words(*words)
    is_abbreviation = len(old) < min(len(new), 5) and set(new[1:]) - set(old) <= set("aeiou")
    is_word = old != new and is_english(new) and not (is_abbreviation and old[0] == new[0])
    return is_word and is_plain_slip(wrong, right, plural_will_do=False)


def may_be_jargon(wrong: str, right: str) -> bool:
    """The word list lacks many short words, and verbs and singulars that programmers coin."""
    old, new = differing_words(split_name(wrong), split_name(right))
    return len(old) < 5 or new.startswith(old)


def rearrangements(name: str, known: Container[str]) -> set[str]:
    """Give the known names that have a name's words in another order, or a doubled one once."""
    joint = "_" if "_" in name else ""
    words = name.split("_") if joint else _CAPITALISED.findall(name)
    if joint.join(words) != name or not all(words) or len(words) > _MOST_WORDS_MOVED:
        return set()
    orders = filter(known.__contains__, map(joint.join, permutations(words)))
    found = {each for each in orders if _is_alike(name, each)}
    if len(set(words)) < len(words):
        found.add(joint.join(word for word, _ in groupby(words)))
    return {each for each in found if each != name and each in known}


def same_words_basis(wrong: str, right: str) -> str:
    """Words in another order are often another name, above all if they end with another."""
    words = split_name(wrong)
    if wrong.isupper() or (not wrong[0].isupper() and len(words) <= 2):
        return "same-words"
    if len(split_name(right)) < len(words):
        return "doubled-word"
    return "reordered" if changes_head(wrong, right) else "same-head"


def _has_a_letter_twice(wrong: str, right: str) -> bool:
    return right in (
        wrong[:at] + wrong[at + 1 :] for at in range(1, len(wrong)) if wrong[at] == wrong[at - 1]
    )


def is_variant(wrong: str, right: str) -> bool:
    """Tell whether a near name is close enough to count where nothing shows whose it is."""
    old, new = differing_words(split_name(wrong), split_name(right))
    is_marked_alike = ("_" in wrong) == ("_" in right) and all(
        wrong[end] == right[end] for end in (0, -1) if "_" in wrong[end] + right[end]
    )
    # Prose puts a class in the plural, and a letter beside an acronym makes another one.
    is_inflected = wrong[0].isupper() and wrong.startswith(right)
    if not is_compound(right) or not is_marked_alike or not _same_case(wrong, right):
        return False
    if is_inflected or sorted(old) == sorted(new):
        return not is_inflected
    if _has_one_more_letter(split_name(wrong), split_name(right)):
        return False
    # Another first letter makes another word, and the misspelling may be the code's.
    is_mended = is_english(new) and not is_english(old)
    is_marred = is_english(old) and not is_english(new) and not is_plural_of(wrong, right)
    is_long = min(len(old), len(new)) > 3 and not wrong.isupper()
    return is_long and (is_mended or old[0] == new[0]) and not is_marred


def _has_one_more_letter(words: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """A letter that is a word of its own says which one is meant, as in `XAxis`."""
    letters = (at for at, word in enumerate(words) if len(word) == 1)
    return any(words[:at] + words[at + 1 :] == others for at in letters)


def _same_case(first: str, second: str) -> bool:
    return (first[0].isupper(), first.isupper()) == (second[0].isupper(), second.isupper())


def _is_other_word(wrong: str, right: str) -> bool:
    """One letter makes `get` of `set`, `row` of `raw` and `ifft` of `fft`, which are all meant."""
    if folded(wrong) == folded(right):
        return changes_style(wrong, right)
    if wrong[1:] == right and wrong[0] != right[0] and not is_english(split_name(right)[0]):
        return True
    old, new = differing_words(split_name(wrong), split_name(right))
    is_swap = len(old) == len(new) and sorted(old) != sorted(new)
    return not _same_case(wrong, right) or (
        is_swap and (len(old) < 4 or (is_english(old) and is_english(new)))
    )


def _is_alike(wrong: str, right: str) -> bool:
    if not _same_case(wrong, right) or len(wrong) < 4:
        return False
    old, new = split_name(wrong), split_name(right)
    is_question = new[:1] in (("is",), ("has",)) and new[1:] == old
    # A name that loses words is most often another, more general thing.
    is_like = is_question or (len(new) >= len(old) and likeness(wrong, right) >= Likeness.SHORT)
    return is_like and not are_opposed("_".join(_singulars(wrong)), "_".join(_singulars(right)))


def changes_head(wrong: str, right: str) -> bool:
    """The last word says what a thing is: a `colour_table` is no `table_colour`."""
    old, new = _singulars(wrong), _singulars(right)
    return old[-1:] != new[-1:] and sorted(old) == sorted(new)


def _singulars(name: str) -> list[str]:
    return [singular(word) for word in split_name(name)]
