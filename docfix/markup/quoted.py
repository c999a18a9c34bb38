"""Where a doc quotes a name: in code, in emphasis, or with a command that marks a parameter."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from docfix.core.facts import Definition
from docfix.core.model import Span
from docfix.core.text import whole_lines, whole_words
from docfix.markup.blocks import block_at
from docfix.markup.context import is_anothers, may_be_a_namesake
from docfix.markup.doc import Doc
from docfix.markup.inline import Inline, inlines_of
from docfix.words.english import is_english
from docfix.words.splitting import split_name

_PARAMETER_ROLES = frozenset({"", "param", "paramref", "arg", "code", "literal"})
# One of these is enough on a name's own line. Further off it takes a phrase: see `tells_of_change`.
_ABOUT_THE_PAST = re.compile(
    r"(?i)deprecat|renam|misspel|instead of|did you mean"
    r"|(?<![a-z])(?:former|previous|alias|legacy|obsolete|typos?\b)"
)
_KIND_AFTER = re.compile(r"`*+ (?:member|attribute|key|column|field)s?\b")
_KIND_BEFORE = re.compile(r"\b(?:member|attribute|key|column|field)s? `++\Z")
_OPENS_A_TYPE = re.compile(r"(?:(?>:\w++)++:)?[`~]*+")
_OPERATOR = re.compile(r"[<>=]|\w\[| [-+*/%] | is ")
_TAKES_A_MEMBER = re.compile(r"->\w|\.[a-z]++[_(]")  # A plain word after a dot may be a suffix.
_NO_VARIABLE_AFTER = re.compile(r"""[.'"/-]\Z|::\Z""")
_NO_VARIABLE_BEFORE = re.compile(r"""[('"/]|-\w""")
EQUALS = re.compile(r" ?=(?!=)")
_ENDS_A_WORD = re.compile(r"[.,;:)]*+(?:\s|\Z)|\[|'s\b|->\w")
_IN_AN_EXPRESSION = re.compile(r"->\w| (?:[*<>]|[<>=!]=) \w")
_BEFORE_A_NAME = re.compile(
    r"(?:\b(?:as|than|[Ii]f|[Ww]hen|[Uu]nless|in|by|from|and|or|shape)\s++|shape \()\Z"
)
_AFTER_A_NAME = re.compile(r"[.,;)]|\s*+\Z|[ ]*+\n\s*+[\\@:]|\s++(?:is|are|has|must|and|or|[<>=])")


def quoted_parameter(
    doc: Doc, name: str, roles: Container[str] = _PARAMETER_ROLES, *, of: Definition | None = None
) -> Iterator[Span]:
    """Yield the places that mean a parameter. A line that tells of the past means its old name.

    With `of`, a name that the words give to another function, or use as a noun, is passed over.
    """
    for inline in inlines_of(doc) if name in doc.text else ():
        if inline.kind in ("autoref", "address", "anchor") or inline.role not in roles:
            continue
        for place in whole_words(inline.text, name):
            at = inline.span.start + place.start
            span = Span(at, at + len(name))
            is_another = is_no_parameter(doc, span) or is_on_past_line(doc, at)
            is_another = is_another or (
                of is not None and (is_anothers(doc, span, of) or may_be_a_namesake(doc, span))
            )
            if not is_another and _is_variable(inline, name, place):
                yield span


def is_no_parameter(doc: Doc, span: Span) -> bool:
    """Tell a name that the doc itself calls a key, a member or a type."""
    return _is_called_a_member(doc, span) or _is_a_type(doc, span)


def _is_called_a_member(doc: Doc, span: Span) -> bool:
    start, end = span.start - doc.span.start, span.end - doc.span.start
    before = _KIND_BEFORE.search(doc.text, max(start - 20, 0), start)
    return bool(before or _KIND_AFTER.match(doc.text, end))


def _is_a_type(doc: Doc, span: Span) -> bool:
    """Tell a name that opens a type. Further on, it may be a size: "array of `n` rows"."""
    types = (entry.description if entry.kind == "type" else entry.type for entry in doc.entries)
    return any(
        each
        and each.covers(span)
        and _OPENS_A_TYPE.fullmatch(doc.read(Span(each.start, span.start)))
        for each in types
    )


def bare_parameter(doc: Doc, name: str) -> Iterator[Span]:
    """Yield the places in plain prose where a name cannot be a word of the sentence."""
    taken = [each.span for each in inlines_of(doc)] + [e.type for e in doc.entries if e.type]
    for place in whole_words(doc.text, name):
        span = Span(doc.span.start + place.start, doc.span.start + place.end)
        block = block_at(doc, span.start)
        if not block or block.kind != "prose" or any(each.covers(span) for each in taken):
            continue
        is_apart = doc.text[: place.start][-1:] in " \n(!" and _ENDS_A_WORD.match(
            doc.text, place.end
        )
        if is_apart and reads_as_name(doc, span) and not is_on_past_line(doc, span.start):
            yield span


def reads_as_name(doc: Doc, span: Span) -> bool:
    """Tell a name from a word: it is a compound, or jargon that stands where no noun would."""
    name, start = doc.read(span), span.start - doc.span.start
    if "_" in name or (name[0].islower() and len(split_name(name)) > 1):
        return True
    if name.islower() and len(name) > 2 and _IN_AN_EXPRESSION.match(doc.text, start + len(name)):
        return True
    return bool(
        len(name) > 2
        and name.islower()
        and _BEFORE_A_NAME.search(doc.text, max(start - 40, 0), start)
        and _AFTER_A_NAME.match(doc.text, start + len(name))
        and not is_english(name)
    )


def is_on_past_line(doc: Doc, offset: int) -> bool:
    return line_tells_of_past(doc.text, offset - doc.span.start)


def line_tells_of_past(text: str, offset: int) -> bool:
    line = whole_lines(text, Span(offset, offset))
    return bool(_ABOUT_THE_PAST.search(text, line.start, line.end))


def _is_variable(inline: Inline, name: str, place: Span) -> bool:
    code = inline.text
    if code.lstrip("*") == name:
        return True
    # Quoted text may be a phrase or a command, in which a plain word is no variable.
    is_owner = not place.start and _TAKES_A_MEMBER.match(code, place.end) and not is_english(name)
    if "_" not in name.strip("_") and not (is_owner or _OPERATOR.search(code)):
        return False
    before = code[: place.start]
    if _NO_VARIABLE_AFTER.search(before[-2:]) or _NO_VARIABLE_BEFORE.match(code, place.end):
        return False
    return not (EQUALS.match(code, place.end) and before.count("(") > before.count(")"))
