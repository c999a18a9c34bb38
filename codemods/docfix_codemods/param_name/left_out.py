"""Entries that start with their description or their type, and lack a name."""

# ruff: noqa: SIM905

from __future__ import annotations

import re

from docfix.api import Parameter, Span, is_english, split_name
from docfix.api.words import Likeness, likeness, same_word
from docfix_codemods.param_name.claims import Claim
from docfix_codemods.param_name.occurrences import occurrences
from docfix_codemods.param_name.signature import Subject
from docfix_codemods.param_name.signs import FILLERS

_OPENERS = frozenset("the a an this whether if true false how which when set optional".split())
_CONTINUATIONS = frozenset("of to for which that where with from on in used containing".split())
ARTICLES = ("the", "a", "an")
_DECLARATION = re.compile(r"(?P<type>(?:[\w:<>]++[ \t*&]++){1,3}?)(?P<name>\w++)[.:](?=\s++\w)")
_RUNS_ON = re.compile(r"::|[<'/-]\w")
_ONE_WORD = re.compile(r"[a-z]++\.?")
_FIRST_WORD = re.compile(r"[^\W\d]\w*")
_BUILTIN_TYPES = frozenset("int float str bool list dict tuple ndarray".split())
C_NUMBERS = ("bool", "char", "int", "unsigned", "float", "double")
_DIRECTIONS = ("out", "inout")
_TYPE_IN_CODE = re.compile(r"const\b|\w++(?:::|[<*&]| [*&]\w++(?!\*))")
_SECOND_WORD = re.compile(r"\S++[ \t]*+(\w*+)")


def opens_a_phrase(claim: Claim, parameter: Parameter) -> bool:
    """In `\\param Border style`, one word at most would be left as the description of `border`."""
    word, rest = claim.name.text, claim.description.rstrip(".")
    is_phrase = claim.description == "." or (rest.isalpha() and rest.islower())
    is_split = split_name(f"{word}_{rest}") == split_name(parameter.name)  # `\tparam Index type`
    is_capitalised = word == parameter.name.capitalize() != parameter.name
    goes_on = rest.startswith((". ", "'s ", "or ")) or rest.partition(" ")[0] in _CONTINUATIONS
    if claim.is_doxygen and is_capitalised and goes_on and len(word) > 2:
        return True  # Nor is "of the rows" a description without its "Count".
    return claim.is_doxygen and (word == parameter.name.capitalize() or is_split) and is_phrase


def may_lend_a_word(claim: Claim, parameter: Parameter) -> bool:
    """In `\\param time stamp to use`, the description needs the word that `evalTime` would take."""
    word, then = claim.name.text, claim.description.partition(" ")[0]
    is_kept = [each for each in split_name(parameter.name) if each not in FILLERS] == [word]
    goes_with_it = then.islower() or (then.isupper() and word + then == parameter.name)
    is_phrase = word.isalpha() and word.islower() and then.isalpha() and goes_with_it
    goes_on = then not in _OPENERS and then not in _CONTINUATIONS
    is_needed = word in parameter.name.lower() or (then == claim.description and is_english(word))
    return claim.is_doxygen and is_phrase and goes_on and is_needed and not is_kept


def is_type_and_name(claim: Claim, parameter: Parameter) -> bool:
    """In `\\param Options opt - ...`, a rename to `opts` would leave the real stale name."""
    then = claim.description.partition(" ")[0]
    is_type = claim.is_doxygen and any(occurrences(parameter.type, claim.name.text))
    return is_type and then.isidentifier() and likeness(then, parameter.name) >= Likeness.TYPO


def declaration(subject: Subject, claim: Claim, parameter: Parameter) -> Span | None:
    """Give the head of an entry such as `\\param char* path. The file`."""
    if not claim.entry or claim.entry.markup != "doxygen":
        return None
    found = _DECLARATION.match(subject.file.text, claim.name.span.start, claim.entry.span.end)
    if not found or found["name"] != parameter.name:
        return None
    first, *others = words = found["type"].split()
    is_own_type = likeness(first, parameter.type) >= Likeness.RELATED and not others
    is_type = is_own_type or "*" in found["type"] or set(words) <= set(parameter.type.split())
    return Span(*found.span()) if is_type else None


def is_left_out(subject: Subject, claim: Claim, parameter: Parameter, alike: bool) -> bool:
    """Tell whether what stands in the place of an entry's name is its first word, or its type."""
    entry, word = claim.entry, claim.name.text
    if not entry or claim.repeats or len(entry.names) > 1:
        return False
    if entry.markup != "doxygen":
        untyped = entry.type is None and entry.markup in ("numpy", "sphinx")
        return untyped and word in _BUILTIN_TYPES and not alike
    rest = claim.description
    following = _FIRST_WORD.match(rest)
    then = following[0] if following else ""
    # A sentence is not set off from its first word, and a template's names look like words.
    if (
        subject.file.text.startswith(("  ", "\t"), claim.name.span.end)
        and word.lower() not in ARTICLES
    ):
        return False
    if then == "or" or (
        word.lower() in _OPENERS and (len(word) > 1 or (then.islower() and then not in ARTICLES))
    ):
        return True
    is_head = len(word) > 1 and word.isalpha() and word[0].isupper()
    if then == "of" and is_head and (not alike or "of" in split_name(parameter.name)):
        return True  # However short it is, "ID of a row" needs the word.
    if word != then and same_word(word, then):  # In `col column index`, the name is spelt out.
        return False
    if word.islower() and len(word) > 3 and is_english(word) and _ONE_WORD.fullmatch(rest):
        return True  # In `\param safety factor`, the last word is no description by itself.
    if entry.kind == "template" and not word.islower():
        return False
    if _RUNS_ON.match(subject.file.text, claim.name.span.end):
        return True
    is_capitalised = word.istitle() and word.isalpha() and parameter.name[0].islower()
    if is_capitalised and len(word) > 3 and then.islower() and (not alike or is_english(word)):
        return True
    if then.lower() in ARTICLES or subject.file.text.startswith(":", claim.name.span.end):
        return False
    if word in re.findall(r"\w+", parameter.type) and (not alike or "_" in word or then == "of"):
        # Before a sentence, the type stands for the name. One like the name may be worth keeping.
        return alike or not then.istitle()
    if not word.isalpha() or len(word) < 3:
        return False
    goes_on = any(
        then == w or (len(w) > 2 and then.startswith(w)) for w in split_name(parameter.name)
    )
    if then.islower() and goes_on and then not in split_name(word):
        is_word = word.islower() or word.istitle() or (word.isupper() and not alike)
        return is_word and (not alike or is_english(word))
    if not (word.islower() or word.istitle()):
        return word[0].isupper() and then.islower() and not alike
    if alike:
        return then in _CONTINUATIONS and is_english(word)
    is_prose = word in split_name(parameter.type) or is_english(word)
    runs_on = then.islower() or word.istitle() or claim.description.startswith("(")
    return (runs_on and is_prose) or then in ("of", "to")


def starts_with_no_prose(subject: Subject, claim: Claim, parameter: Parameter) -> bool:
    """A direction or a type is no start for a description, unless a phrase goes on from it."""
    text, word, at = subject.file.text, claim.name.text, claim.name.span.start
    then = found[1] if (found := _SECOND_WORD.match(text, at)) else ""
    if not claim.is_doxygen or then in _CONTINUATIONS:
        return False
    is_own_type = any(occurrences(parameter.type, word)) and ("_" in word or word in C_NUMBERS)
    return word.lower() in _DIRECTIONS or is_own_type or bool(_TYPE_IN_CODE.match(text, at))


def is_a_name_nearby(subject: Subject, claim: Claim) -> bool:
    """A word that other parameters of the file are called was a name, unless a phrase goes on."""
    if claim.description.partition(" ")[0] in _CONTINUATIONS:
        return False
    others = (p for each in subject.file.outline.definitions for p in each.parameters or ())
    return any(each.name == claim.name.text for each in others)


def says_it_again(claim: Claim) -> bool:
    """A word that the description goes on to use was a name, and not the start of a sentence."""
    word = claim.name.text.lower()
    said = split_name(claim.description.partition(",")[0])[:6]
    is_spelt_out = (
        claim.name.text.islower() and len(word) > 3 and any(w.startswith(word) for w in said)
    )
    return word not in _OPENERS and (word in said or is_spelt_out)
