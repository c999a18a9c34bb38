"""Which doc comment belongs to which declaration."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from docfix.core.facts import DocPlace
from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.markup.doxygen_blocks import commands_only

_OPENER = re.compile(r"/\*[*!](?!/)|//[/!]")
_COMMAND = re.compile(r"[\\@](?:t?param|brief)\b")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
# A structural command says what a comment describes, wherever the comment stands.
_STRUCTURAL = re.compile(
    r"(?<![\w\\@])[\\@](?:(?:file|fn|dir|(?:def|addto|weak)group|page|mainpage)\b|overload(?=.*\()"
    r"|(?:def|var|typedef|property|class|struct|union|enum|namespace|interface|concept)"
    r"[ \t]++(?P<named>\S.*))"
)
_NOTHING_FOLLOWS = re.compile(r"\n[ \t]*+[\n{}]")
_FULL_LINE = 70


def doc_comments(text: str, comments: list[Span]) -> list[Span]:
    """Give the comments that are marked as docs, and plain ones that use Doxygen's commands."""
    return [span for span in _merge_line_comments(text, comments) if _is_doc(text, span)]


class DocComments:
    def __init__(self, text: str, comments: list[Span], declarations: bytes) -> None:
        self._text = text
        self._declarations = declarations
        docs = doc_comments(text, comments)
        trailing = {span for span in docs if _is_trailing(text, span) or _hangs_below(text, span)}
        self._leading = [span for span in docs if span not in trailing]
        self._trailing = [span for span in docs if span in trailing]
        self._leading_ends = [span.end for span in self._leading]
        self._trailing_starts = [span.start for span in self._trailing]

    def of(self, declaration: Span, name: str) -> DocPlace | None:
        return self.before(declaration.start, name) or self.after(declaration.end)

    def before(self, start: int, name: str) -> DocPlace | None:
        number = bisect_right(self._leading_ends, start) - 1
        if number < 0:
            return None
        comment = self._leading[number]
        if start - comment.end > 500 or self._declarations[comment.end : start].strip():
            return None
        # A directive, or a macro set off by a blank line, is what the comment describes.
        gap = self._text[comment.end : start]
        between = gap.lstrip()
        if "define" in between or _BLANK_LINE.search(between):
            return None
        if between.startswith("/") and _BLANK_LINE.search(gap):
            return None  # The declaration has a plain comment of its own.
        if _describes_another(self._text[comment.start : comment.end], name):
            return None
        return DocPlace(comment, "comment")

    def after(self, end: int) -> DocPlace | None:
        number = bisect_left(self._trailing_starts, end)
        if number == len(self._trailing):
            return None
        comment = self._trailing[number]
        if comment.start - end > 200 or self._declarations[end : comment.start].strip(b" \t\n,;)"):
            return None
        return DocPlace(comment, "comment")


def _describes_another(comment: str, name: str) -> bool:
    """Doxygen holds a comment with `\\fn` against the signature that the command itself gives."""
    commands = _STRUCTURAL.finditer(commands_only(comment)) if _STRUCTURAL.search(comment) else ()
    return not all(any(whole_words(each["named"] or "", name)) for each in commands)


def _is_doc(text: str, span: Span) -> bool:
    return bool(_OPENER.match(text, span.start) or _COMMAND.search(text, span.start, span.end))


def _is_trailing(text: str, span: Span) -> bool:
    return text.startswith("<", span.start + 3)


def _hangs_below(text: str, span: Span) -> bool:
    """Some projects indent a declaration's docs below it, like a docstring."""
    if not _NOTHING_FOLLOWS.match(text, span.end):
        return False
    line = text.rfind("\n", 0, span.start)
    margin, above = text[line + 1 : span.start], text[text.rfind("\n", 0, line) + 1 : max(line, 0)]
    is_deeper = margin.isspace() and len(margin) > len(above) - len(above.lstrip())
    return is_deeper and bool(above.strip()) and not above.rstrip().endswith(("{", ":", "/"))


def _merge_line_comments(text: str, comments: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in comments:
        if merged and _continues(text, merged[-1], span):
            merged[-1] = Span(merged[-1].start, span.end)
        else:
            merged.append(span)
    return merged


def _continues(text: str, above: Span, span: Span) -> bool:
    return (
        text.startswith("//", above.start)
        and text.startswith("//", span.start)
        and text[above.end : span.start].rstrip(" \t") == "\n"
        and (_is_trailing(text, above) == _is_trailing(text, span) or _wraps(text, above, span))
        and bool(_OPENER.match(text, above.start)) == bool(_OPENER.match(text, span.start))
    )


def _wraps(text: str, above: Span, span: Span) -> bool:
    """A formatter that breaks a long `///<` comment gives the new lines no `<`."""
    first_line = text.find("\n", above.start) - text.rfind("\n", 0, above.start)
    words = text[span.start + 3 : span.end].lstrip()
    goes_on = text[above.end - 1] != "." and words[:1].isalnum() and not words[0].isupper()
    return _is_trailing(text, above) and first_line > _FULL_LINE and goes_on
