"""Inline markup: what a doc sets apart within its text, in any of the markups."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from docfix.core.model import Span
from docfix.markup.block import TEXT_KINDS, Block
from docfix.markup.blocks import blocks_of
from docfix.markup.doc import Doc

InlineKind = Literal["code", "role", "backticks", "emphasis", "autoref", "address", "anchor"]

_TEXT = r"(?>[^\[\]]|\[[^\[\]]*+\]){0,300}+"
# The markups seldom collide, and docstrings mix them, so one pattern reads them all. A group is
# named for its kind. What has no group is matched only to be passed over.
_INLINE = re.compile(
    rf"""(?=[`:{{*<\\@\[\]LCI])(?:
      ``(?P<code>(?>[^`]|`(?!`))*+)``
    | (?<![\w`\\]):(?P<rst>[\w+.-]++(?>:[\w+.-]++){{0,3}}+):`(?P<role>[^`]++)`
    | \{{(?P<myst>[\w:]++)\}}`(?P<role_2>[^`]++)`
    | `(?P<backticks>[^`]++)`(?!_|:\w++:) | `[^`]++` | ://[^\s`)>]++ | <!--.*?(?:-->|\Z)
    | (?<![\w*\\])(?P<stars>\*\*?)(?P<emphasis>\w++)(?P=stars)(?![\w*])
    | (?<!\w)[LCI]\{{(?P<code_2>[^{{}}\n]++)\}} | <(?:code|tt)>(?P<code_3>[^<\n]++)</
    | (?<![\w\\])[\\@][pac][ ]++(?P<code_4>[\w:.]*\w(?:\(\))?)
    | (?<![\w)\]])\[`?(?P<autoref>[\w.]++)`?\]\[\]
    | (?<![\w)\]])\[(?={_TEXT}\]\[(?P<autoref_2>[\w.]++)\])
    | \]\(<?(?P<address>[^\s()<>]++)(?![ ]++[^\s"'()])
    | <project:(?P<address_2>[^\s<>]++)>
    | \{{:?[ ]*+\#(?P<anchor>[^\s{{}}]++)
    | <\w++[^<>]{{0,200}}?\b(?:id|name)=["'](?P<anchor_2>[^"']++)
    )""",
    re.VERBOSE | re.DOTALL,
)


class Inline(NamedTuple):
    """`span` is that of `text`, which leaves out the marks. `role` is the name of one."""

    kind: InlineKind
    text: str
    span: Span
    role: str = ""


def inlines_in(text: str, offset: int) -> Iterator[Inline]:
    for found in _INLINE.finditer(text):
        if group := found.lastgroup:
            kind = cast(InlineKind, group.partition("_")[0])
            span = Span(offset + found.start(group), offset + found.end(group))
            yield Inline(kind, found[group], span, found["rst"] or found["myst"] or "")


def block_inlines(doc: Doc, block: Block) -> Iterator[Inline]:
    if block.kind in TEXT_KINDS:
        yield from inlines_in(doc.read(block.span), block.span.start)


def inlines_of(doc: Doc) -> Iterator[Inline]:
    return (inline for block in blocks_of(doc) for inline in block_inlines(doc, block))
