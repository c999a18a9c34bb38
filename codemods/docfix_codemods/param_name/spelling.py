"""Which side holds a typo, so that none is copied from the code into the docs."""

from __future__ import annotations

from typing import Literal

from docfix.api import edit_distance, is_english, split_name
from docfix.api.words import Likeness, differing_words, is_plural_of, likeness, singular
from docfix_codemods.param_name.pairing import Pair
from docfix_codemods.param_name.signature import Subject

Side = Literal["docs", "code", "either", "neither"]


def misspelt_side(subject: Subject, pair: Pair) -> Side:
    documented, real = pair.claim.name.text, pair.parameter.name
    if pair.likeness is not Likeness.TYPO or is_plural_of(documented, real):
        return "neither"
    in_docs, in_code = differing_words(split_name(documented), split_name(real))
    if likeness(singular(in_docs), singular(in_code)) is Likeness.SAME:
        return "neither"  # The word list lacks British spellings.
    signature = subject.signature
    if is_english(in_code):  # In `cmap=camp`, the word may be the slip all the same.
        return (
            "either"
            if f"{documented}={real}" in signature.file.read(signature.owner.span)
            else "docs"
        )
    if is_english(in_docs):
        may_be_short_for = len(in_code) < 4 or (in_docs.startswith(in_code) and len(in_code) < 6)
        around = split_name(f"{subject.doc.read(subject.doc.summary)} {pair.parameter.type}")
        is_jargon = singular(in_code) in map(singular, around)
        is_sound = may_be_short_for or is_jargon or _is_a_symbol_and_a_word(subject, real)
        return "either" if is_sound else "code"
    # Jargon is in no word list, but the rest of the file shows how it is spelt.
    text, own = signature.file.text, signature.owner.span
    rest = text[: own.start] + text[own.end :]
    if subject.file is signature.file and not own.covers(subject.doc.span):
        rest = rest.replace(subject.file.read(subject.doc.span), "")
    rest = f"{rest} {subject.definition.name} {pair.claim.description}".lower()
    docs_count, code_count = rest.count(in_docs), rest.count(in_code)
    # Another doc may share the slip, and a short word may be a part of any other.
    if docs_count and not code_count and _is_in_the_code(subject, in_docs):
        return "code"
    return "docs" if code_count > docs_count else "either"


def _is_a_symbol_and_a_word(subject: Subject, name: str) -> bool:
    """Beside `Tupper`, `Tlower` is no misspelt tower."""
    alike = [each.name for each in subject.signature.parameters if each.name[:1] == name[0]]
    glued = [each for each in alike if is_english(each[1:]) and not is_english(each.lower())]
    return name in glued and len(glued) > 1


def _is_in_the_code(subject: Subject, word: str) -> bool:
    """Tell whether a name that the file defines, or a parameter's, is made with a word."""
    definitions = subject.signature.file.outline.definitions
    names = [own.name for own in definitions]
    names += (parameter.name for own in definitions for parameter in own.parameters or ())
    return any(word in split_name(name) for name in names)


def spelt_otherwise(description: str, name: str) -> bool:
    """Tell whether a description spells out rightly a word that a name misspells."""
    said = {word for word in split_name(description[:200]) if len(word) > 5}
    return any(
        word not in said
        and not (other.startswith(word) or other in word)
        and is_english(other)
        and not is_english(word)
        for word in split_name(name)
        for other in said
        if len(word) > 5 and edit_distance(word, other, 1) == 1
    )
