"""A text that holds a sibling's word, and what bases, excuses and doubts all ask about it."""

from __future__ import annotations

import re
from functools import cached_property

from docfix.api import Span, is_english
from docfix.api.words import singular

from .contrast import Contrast
from .docs import Docs
from .mentions import (
    BASE,
    PARTICIPLE,
    Mention,
    identifier_around,
    inflection_in,
    is_in_identifier,
    neighbours,
    words_of,
)
from .passages import Passage
from .rewording import Rewording, reword, reworded
from .vocabulary import ARTICLES, GRAMMAR

_CODE = re.compile(r"_|[a-z][A-Z]|[A-Z]{2}")
_MEASURED_FROM = re.compile(
    r"(?i)(?:\b(?:offset|distance|position|index|counted|counting|measured)\b.*\bfrom"
    r"|\brelative\s+to)\s+(?:the\s+)?$",
    re.DOTALL,
)
_ABOUT = re.compile(r"(?i)\b(?:about|around|across)\s+(?:the\s+)?$")
_NO_NOUNS = GRAMMAR | {"", "should", "must", "will", "may", "was", "were", "which", "where"}


class Misfit:
    """`original` is the same sentence in the sibling's doc, and `at` the word's first mention."""

    def __init__(
        self, docs: Docs, passage: Passage, contrast: Contrast, original: Passage | None = None
    ) -> None:
        self.docs, self.passage, self.contrast, self.original = docs, passage, contrast, original
        self.owner, self.slot, self.text = passage.owner, passage.slot, passage.text
        self.found = contrast.theirs_in(self.text)
        self.at = self.found[0] if self.found else Mention(0, 0)
        self.span, self.old = passage.span_of(self.at), self.text[self.at.start : self.at.end]
        self.before, self.after = neighbours(self.text, self.at)
        self.is_of_parameter = contrast.own == passage.parameter
        self.is_of_owner = contrast.own == self.owner.name and not self.is_of_parameter
        self.is_opening_verb = self.at.start == 0 == contrast.at

    @cached_property
    def is_in_name_order(self) -> bool:
        return self.contrast.is_in_name_order(self.text, self.at)

    @cached_property
    def is_in_code(self) -> bool:
        return bool(self.contrast.theirs_in(self.docs.code(self.owner)))

    @cached_property
    def names_sibling(self) -> bool:
        """Whether the mention is the sibling's whole name, which no one would take for English."""
        whole = identifier_around(self.text, self.at)
        name = self.text[whole.start : whole.end]
        return name == self.contrast.other and (len(words_of(name)) > 1 or not is_english(name))

    @cached_property
    def is_quoted(self) -> bool:
        """Whether the mention is written as code is."""
        whole = identifier_around(self.text, self.at)
        written = self.text[whole.start : whole.end]
        if written == self.contrast.other and self.text.startswith(("`", "("), whole.end):
            return True
        return self.names_sibling or (self.at.inflection == BASE and bool(_CODE.search(written)))

    @cached_property
    def is_reference(self) -> bool:
        """Whether the word names what is measured from, or an axis that is turned about."""
        if not self.contrast.listed or self.contrast.is_direction:
            return False
        # Siblings may share an origin, but two that turn about the same axis would be one.
        is_axis = self.after == "axis" and not self.original
        lead = self.text[: self.at.start]
        return bool(_MEASURED_FROM.search(lead) or (is_axis and _ABOUT.search(lead)))

    @cached_property
    def is_own_value(self) -> bool:
        """Whether it is "the minimum value" of a result or lone parameter, against the summary."""
        return (
            self.contrast.is_quality
            and self.after == "value"
            and (self.slot == "return" or len(self.owner.parameters or ()) == 1)
            and self.contrast.is_ours_in(self.docs.summary(self.owner))
        )

    @cached_property
    def is_in_a_term(self) -> bool:
        """Whether the word forms a term with a neighbour that the names and the summary lack."""
        if self.names_sibling or self.is_in_name_order or is_in_identifier(self.text, self.at):
            return False
        if self.is_own_value:
            return False
        lead = ("the", *words_of(self.text[: self.at.start]))
        partner = self.after
        if partner in _NO_NOUNS and len(lead) > 1 and lead[-2] in ARTICLES:
            is_participle = inflection_in(self.text, self.at) == PARTICIPLE
            partner = "" if is_participle or self.before.endswith("ed") else self.before
        summary = "" if self.slot == "summary" else self.docs.summary(self.owner)
        stems = {singular(word)[:5] for word in self.docs.context(self.owner) + words_of(summary)}
        return partner not in _NO_NOUNS and singular(partner)[:5] not in stems

    @cached_property
    def rewording(self) -> Rewording:
        own = self.docs.code(self.owner), self.docs.summary(self.owner)
        return reword(self.contrast, self.text, *own)

    @property
    def new(self) -> str:
        return next(new for edited, new in self.rewording if edited.end >= self.at.end)

    @property
    def edits(self) -> list[tuple[Span, str]]:
        return [(self.passage.span_of(at), new) for at, new in self.rewording]

    @property
    def rewritten(self) -> tuple[Span, str]:
        """The edits as one, with the comment markers that the text runs over."""
        span = self.passage.span
        return span, reworded(self.docs.file.read(span), self.rewording)
