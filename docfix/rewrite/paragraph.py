"""Find the prose that runs on from a line, and fill it again."""

from __future__ import annotations

import re
from typing import NamedTuple

from docfix.core.model import Span
from docfix.core.text import whole_lines
from docfix.markup.blocks import block_at
from docfix.markup.doc import Doc, Entry
from docfix.project.file import File

_COMMENT_MARGIN = re.compile(r"[ \t]*+(?:/\*[*!]*+|//[/!]*+|\*(?!/))?[ \t]*+")
_MARGIN = re.compile(r"[ \t]*+")
_BULLET = re.compile(r"(?:[-*+]|\d++[.)]|#\.)[ \t]++")
_FIELD = re.compile(r":[^:`]++:(?: |$)")
_STARTS_BLOCK = re.compile(
    r">>>|\.\.\.?(?: |$)|:::|[|>]|#++ |```|~~~|([-=~^\"'+*#])\1{2}|\+[-=]|\*/|:[\w ,*\\]++:(?!`)"
    r"|[\\@](?![abcep]\b|em\b|ref\b)[a-z{}]|[A-Z]\w*+(?: \w++)?:$|\[[^\]]++\]:"
)
# Two characters, a line end and what follows: a split word, a new thought with no stop before it,
# a value with its meaning, a label, a command or a tag.
_BREAK_IS_MEANT = re.compile(
    r"\w-\n|.\w\n[A-Z][a-z]|..\n(?:\S++(?<=:) |\S++ = |TODO|[\\@][A-Z]|</?[a-z]++>)"
)
_OPENS_LONG_STRING = re.compile(r"""(?:"{3}|'{3}|R"\w*\()\Z""")
_TERM = re.compile(r"[^\s,:]++(?>, [^\s,:]++)*+ : ")
_COLUMNS = re.compile(r"[^\s.:!?][ \t]{2,}+\S| \| |\\$")
# A line never breaks inside inline markup, nor before a word that would start a block.
_WORD = re.compile(
    r"(?>``[^`\n]++``|`[^`\n]++`|\[[^\[\]\n]++\](?=[(\[])|\*\*[^*\n]++\*\*|\*\w[^*\n]*+\*"
    r"|\$[^$\n]++\$|[\\@](?:[abcep]|em|ref|t?param(?:\[[\w, ]*+\])?)[ \t]++|\S)++"
    r"(?>[ \t]++(?:[-*+>|#]++|\d++[.)]|\.\.|\*/|\"\"\"|''')(?!\S))*+"
)


class Paragraph(NamedTuple):
    """Lines from the overfull one on, as margin and words. `margin` is for a line added after."""

    start: int
    lines: list[tuple[str, str]]
    margin: str


def paragraph_from(file: File, doc: Doc, line: Span) -> Paragraph | None:
    """Give None for a line that is not running prose."""
    text, in_comment = file.text, doc.syntax == "doxygen"
    margins = _COMMENT_MARGIN if in_comment else _MARGIN
    first = _split(margins, file.read(line))
    entry = next((e for e in (*doc.entries, *doc.raises) if _touches(e.span, line)), None)
    block = block_at(doc, max(line.start + len(first[0]), doc.summary.start))
    if not block or block.kind != "prose" or not _is_running(file, line, first[1], entry):
        return None
    if not _may_break(file, doc):
        return None
    is_field = doc.syntax in ("rst", "docstring") and _FIELD.match(first[1])
    is_head = bool(is_field) or (entry is not None and entry.span.start >= line.start)
    bullet = _BULLET.match(first[1])
    margin = re.sub(r"/\*[*!]*", lambda found: " *".ljust(len(found[0])), first[0])
    if bullet:
        margin += " " * bullet.end()
    elif is_head and not in_comment:
        margin += "\t" if "\t" in margin else "    "
    lines, end = [first], line.end
    # In a comment that a formatter has flowed, entries start in the middle of lines.
    while end < (doc.span.end if in_comment else min(block.span.end, (entry or block).span.end)):
        following = whole_lines(text, Span(end + 1, end + 1))
        lead, words = _split(margins, file.read(following))
        as_deep = len(lead) >= len(first[0]) or "/*" in first[0]
        hangs = len(lines) == 1 and (is_head or in_comment) and as_deep
        starts_entry = any(e.span.start == following.start + len(lead) for e in doc.entries)
        if not words or not (hangs or lead == margin) or starts_entry or _ends_paragraph(words):
            break
        if _BREAK_IS_MEANT.match(f"{lines[-1][1].rstrip()[-2:]:>2}\n{words}"):
            break
        lines.append((lead, words))
        margin, end = lead, following.end
    return Paragraph(line.start, lines, margin)


def refill(paragraph: Paragraph, limit: int) -> tuple[Span, str]:
    """Carry words down until a line fits. Gives the lines that change, and their new text."""
    filled: list[str] = []
    pending = list(reversed(paragraph.lines))
    end, carried = paragraph.start - 1, ""
    while carried or not filled:
        margin, words = paragraph.margin, ""
        if pending:
            margin, words = pending.pop()
            end += len(margin) + len(words) + 1
        line = margin + " ".join(part for part in (carried, words) if part)
        cut = _last_break(line, len(margin), limit)
        filled.append(line[:cut])
        carried = line[cut:].strip()
    return Span(paragraph.start, end), "\n".join(filled)


def width(line: str) -> int:
    return len(line.rstrip().expandtabs(4))


def _last_break(line: str, start: int, limit: int) -> int:
    bullet = _BULLET.match(line, start)  # It stays with its first word.
    ends = [word.end() for word in _WORD.finditer(line, bullet.end() if bullet else start)]
    if width(line) <= limit or len(ends) < 2:
        return len(line)
    return next((end for end in reversed(ends) if width(line[:end]) <= limit), ends[0])


def _split(margins: re.Pattern[str], line: str) -> tuple[str, str]:
    margin = margins.match(line)
    assert margin
    return margin[0], line[margin.end() :]


def _touches(span: Span, line: Span) -> bool:
    return span.start <= line.end and line.start <= span.end


def _ends_paragraph(words: str) -> bool:
    return bool(_STARTS_BLOCK.match(words) or _BULLET.match(words) or _COLUMNS.search(words))


def _may_break(file: File, doc: Doc) -> bool:
    """Only some strings hold a line end, and a comment behind code has no margin to continue."""
    before = file.text[whole_lines(file.text, doc.span).start : doc.span.start]
    if doc.syntax == "doxygen":
        return not before.strip() and not file.text.startswith("<", doc.span.start + 3)
    return doc.syntax != "docstring" or bool(_OPENS_LONG_STRING.search(before))


def _is_running(file: File, line: Span, words: str, entry: Entry | None) -> bool:
    is_numpy_head = entry and entry.markup == "numpy" and entry.span.start >= line.start
    if is_numpy_head or _TERM.match(words) or (entry and entry.description.start > line.end):
        return False  # A line of names and types.
    own = file.text[max(entry.description.start, line.start) : line.end].strip() if entry else words
    return not (words.startswith(("|", ">", "# ")) or _COLUMNS.search(own) or own.count("`") % 2)
