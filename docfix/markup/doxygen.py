"""Doxygen comments: `\\param` and `@param` commands in any comment style."""

from __future__ import annotations

import re

from docfix.core.model import Span
from docfix.markup.doc import Doc, Entry, EntryKind, Name, doc_of
from docfix.markup.doxygen_blocks import BREAK, commands_only, stripped, without_markers

_KINDS: dict[str, EntryKind] = {
    "param": "parameter",
    "tparam": "template",
    "return": "return",
    "returns": "return",
    "result": "return",
    "throw": "raise",
    "throws": "raise",
    "exception": "raise",
}
_NAME = r"[*&]{0,2}(?:[^\W\d]\w*+(?:\.\.\.)?|\.\.\.)"
_HEAD = re.compile(
    rf"(?:[ \t]*+\[[\w, /-]*+\])?\s*+(?P<names>{_NAME}(?>[ \t]*+,[ \t]*+{_NAME})*+)?:?"
)
# `\param[size]` is a common mistake for `\param size`, and its next word is no name.
_BRACKETED = re.compile(
    r"[ \t]*+\[(?!(?i:i[no]?|o|out|opt|ref|const)(?i:_?out|put|ional)?\b)"
    r"[^\W\d]\w*+(?>, ?\w++)*+\](?=[ \t])"
)
_COPY = re.compile(r"\n[ \t]*+[\\@]copy(?:details|brief)\b")
_EXCEPTION = re.compile(r"\s*+([\w:]*\w)")
_IDENTIFIER = re.compile(r"[^\W\d]\w*|(?<!\w)\.\.\.")


def read_comment(comment: str, offset: int) -> Doc:
    text = without_markers(comment)
    breaks = list(BREAK.finditer(commands_only(text)))
    ends = [*(found.start() for found in breaks), len(text)]
    summary = stripped(text, 0, ends[0], offset)
    entries = []
    for found, end in zip(breaks, ends[1:], strict=True):
        command = found["command"]
        if command in _KINDS:
            entries.append(_entry(text, found, end, offset))
        elif command in ("brief", "short") or not (
            command or entries or summary.end > summary.start
        ):
            summary = stripped(text, found.end(), end, offset)
    return doc_of(text, offset, "doxygen", summary, entries)


def _entry(text: str, command: re.Match[str], end: int, offset: int) -> Entry:
    kind = _KINDS[command["command"]]
    start, names, raised = command.end(), [], None
    if copied := _COPY.search(text, start, end):
        end = copied.start()
    if kind == "raise" and (head := _EXCEPTION.match(text, start, end)):
        start, raised = head.end(), Span(offset + head.start(1), offset + head.end())
    elif kind == "parameter" and _BRACKETED.match(text, start, end):
        start = text.index("]", start) + 1
    elif kind in ("parameter", "template") and (head := _HEAD.match(text, start, end)):
        start = head.end()
        if head["names"]:
            names = [
                Name(name[0], Span(offset + name.start(), offset + name.end()))
                for name in _IDENTIFIER.finditer(text, *head.span("names"))
            ]
    description = stripped(text, start, end, offset)
    span = stripped(text, command.start(), end, offset)
    return Entry(kind, "doxygen", names, raised, description, span)
