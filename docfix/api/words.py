"""Names as words: their inflection, and how much two of them resemble each other."""

from docfix.words.contrast import are_opposed
from docfix.words.inflection import article_for, in_case_of, inflections, singular
from docfix.words.likeness import (
    Likeness,
    changes_style,
    differing_words,
    is_plain_slip,
    is_plural_of,
    likeness,
    same_word,
)
from docfix.words.slips import near_names, slips

__all__ = [
    "Likeness", "are_opposed", "article_for", "changes_style", "differing_words", "in_case_of",
    "inflections", "is_plain_slip", "is_plural_of", "likeness", "near_names", "same_word",
    "singular", "slips",
]  # fmt: skip
