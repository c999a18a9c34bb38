"""How a definition's name for a parameter differs from the declared one, and what speaks for it."""

# ruff: noqa: SIM905

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.api import Definition, Doubt, File, Parameter, Span, is_english, split_name
from docfix.api.brackets import blanked, strings
from docfix.api.words import (
    Likeness,
    are_opposed,
    differing_words,
    is_plural_of,
    likeness,
    singular,
    slips,
)

_SYNONYMS = [
    frozenset(group.split())
    for group in (
        "len length size count num n, data buf buffer bytes values, cb callback fn func handler,"
        " opts options config settings params, path file filename, text str string msg message,"
        " result ret res out output, payload arg data, idx index pos position offset"
    ).split(",")
]
_GENERAL = frozenset().union(*_SYNONYMS)
# These point at something without saying what it is.
_POINTERS = frozenset("in out from to by at with which what that it other self".split())
_SHORTEST_WORD = 3


def basis_of(own: Parameter, declared: str) -> str:
    """Name the kind of difference. `harmless` is that which misleads nobody."""
    ours, theirs = split_name(own.name), split_name(declared)
    alike = likeness(own.name, declared)
    if _is_marked(own.name) != _is_marked(declared) and alike is Likeness.SAME:
        return "harmless"
    if are_opposed(own.name, declared):
        return "opposite"
    if min(len(own.name), len(declared)) < _SHORTEST_WORD:
        return "harmless"
    if alike is Likeness.SAME or (alike is Likeness.TYPO and is_plural_of(own.name, declared)):
        return "respelt" if ours == theirs else "recut"
    if _lacks_only_vowels(*differing_words(ours, theirs)):
        return "harmless"
    if alike is Likeness.TYPO or _has_wrong_letter(*differing_words(ours, theirs)):
        return "misspelt"
    if alike is not Likeness.NONE or _may_say_the_same(ours, theirs):
        return "harmless"
    is_its_type = set(ours) <= set(split_name(own.type))
    return "other-name" if _has_a_meaning((*ours, *theirs)) and not is_its_type else "harmless"


def _has_a_meaning(words: tuple[str, ...]) -> bool:
    """An abbreviation, or a word that fits any parameter, cannot mean something else."""
    return all(is_english(word) and _GENERAL.isdisjoint((word, singular(word))) for word in words)


def _is_marked(name: str) -> tuple[bool, bool]:
    return name.startswith("_"), name.endswith("_")


def _lacks_only_vowels(one: str, two: str) -> bool:
    """Nobody drops all of them by accident: `lst` is short for `list`."""
    short, long = sorted((one, two), key=len)
    return short != long and short == long[0] + re.sub("[aeiou]", "", long[1:])


def _has_wrong_letter(one: str, two: str) -> bool:
    """A letter is replaced or doubled. One that is added in front or behind is a qualifier."""
    short, long = sorted((one, two), key=len)
    is_doubled = long in (short[0] + short, short + short[-1])
    is_slip = len(short) > 4 and slips(one, two) == 1 and (is_doubled or len(one) == len(two))
    return is_slip and is_english(one) != is_english(two)


def _may_say_the_same(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    short, long = sorted(("".join(ours), "".join(theirs)), key=len)
    return (
        _is_short_for(short, long)
        or not _POINTERS.isdisjoint((short, long))
        or any(group & set(ours) and group & set(theirs) for group in _SYNONYMS)
        or any(
            singular(a) in b or singular(b) in a for a in ours for b in theirs if a[1:] and b[1:]
        )
    )


def _is_short_for(short: str, long: str) -> bool:
    letters = iter(long)
    return short[0] == long[0] and all(letter in letters for letter in short)


def _style(name: str) -> str:
    if "_" in name.strip("_"):
        return "snake"
    return "camel" if name[1:] != name[1:].lower() else ""


def _in_the_same_style(file: File, own: str) -> Parameter | None:
    """Only a name that stands alone in `snake_case` or `camelCase` is likely a lapse."""
    others = (p for each in file.outline.definitions for p in each.parameters or ())
    style = _style(own)
    return next((p for p in others if style and p.name != own and _style(p.name) == style), None)


def doubts_about(
    file: File, function: Definition, own: Parameter, declared: str, basis: str
) -> Iterator[Doubt]:
    """Yield the reasons to keep the definition's name."""
    code, start = file.read(function.span), function.span.start
    old, new = re.escape(own.name), re.escape(declared)

    def at(found: re.Match[str], note: str, name: str) -> Doubt:
        return Doubt(file.path, Span(start + found.start(), start + found.end()), note, name)

    word = re.compile(rf"\b{old}\b")
    quoted = (found for each in strings(code) if (found := word.search(code, each.start, each.end)))
    if found := next(quoted, None):
        yield at(found, f"this string would still say `{own.name}`", "quoted")
    if basis in ("respelt", "recut") and (other := _in_the_same_style(file, own.name)):
        yield Doubt(file.path, other.span, f"`{other.name}` is written so too", "style")
    if basis == "misspelt" or likeness(own.name, declared) is Likeness.SAME:
        return
    type_words = set(split_name(own.type))
    fits_type = set(split_name(own.name)) <= type_words and type_words.isdisjoint(
        split_name(declared)
    )
    if len(declared) < len(own.name) or declared[-1].isdigit() or fits_type:
        yield Doubt(file.path, own.span, f"`{own.name}` may say more", "says-more")
    if found := re.search(rf"\b(?:{old}_\b|{new}_\b|{new}(?=\())", blanked(code)):
        yield at(found, "the name may follow this member, or keep clear of it", "member")
