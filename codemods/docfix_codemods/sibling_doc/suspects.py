"""What the collector hands over: a defect within one file, ready to be reported."""

from __future__ import annotations

from msgspec import Struct

from docfix.api import Span

from .contrast import Contrast
from .passages import Passage
from .rewording import Rewording


class Suspect(Struct, frozen=True, array_like=True):
    span: Span
    symbol: str
    message: str
    evidence: list[tuple[Span, str]]
    title: str
    edits: list[tuple[Span, str]]
    is_safe: bool = False


def edits_in(passage: Passage, rewording: Rewording) -> list[tuple[Span, str]]:
    return [(passage.span_of(at), new) for at, new in rewording]


def wrong_word(
    passage: Passage, contrast: Contrast, rewording: Rewording, proof: list[tuple[Span, str]]
) -> Suspect:
    at = contrast.theirs_in(passage.text)[0]
    old = " ".join(passage.text[at.start : at.end].split())
    new = next(new for edited, new in rewording if edited.end >= at.end)
    ours = " ".join(contrast.ours)
    return Suspect(
        passage.span_of(at),
        passage.owner.qualified_name,
        f'{passage.label} says "{old}" where the name `{contrast.own}` says "{ours}"',
        [(_name_span(passage, contrast), f'the name says "{ours}"'), *proof],
        f'Write "{new}"',
        edits_in(passage, rewording),
    )


def _name_span(passage: Passage, contrast: Contrast) -> Span:
    named = (p.span for p in passage.owner.parameters or () if p.name == contrast.own)
    return next(named, passage.owner.name_span)
