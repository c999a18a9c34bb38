"""The blocks of code that need not run: they show an error, how things were, or no code at all."""

from __future__ import annotations

import re
from collections.abc import Sequence

from docfix.analysis.docs.past import tells_of_change
from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.languages.known import PAGES
from docfix.markup.block import Block
from docfix.markup.blocks import blocks_of
from docfix.markup.doc import Doc
from docfix.project.file import File

_NAME_ERROR = r"(?:Import|ModuleNotFound|Attribute|Type)Error"
_BEFORE = r"before(?! (?:you|we|\w+ing)\b)"  # "Before you start" gives the order of steps.
_WILL_NOT = r"(?:not|n't|no longer) (?:work|compile)s?"
_ANY_ERROR = r"Traceback|\w(?:Error|Exception)\b"
_WARNS = re.compile(
    rf"(?i)\b(?:{_BEFORE}|old|wrong|bad|deprecated|legacy|previously|fails?|errors?|raises?|don't"
    rf"|instead|incorrect|typo|{_NAME_ERROR})\b|{_WILL_NOT}|[❌✗✘]"
)
_CATCHES = re.compile(rf"(?i)except [\w(, ]*{_NAME_ERROR}|raises\(|\+SKIP\b.*error")
_INTRODUCES = re.compile(
    rf"(?i)(?:\b(?:{_BEFORE}|old|instead of|replace|previously|legacy|deprecated|wrong|hypothetical"
    r"|pseudo-?code|imagine|suppose|might|propos(?:e|ed|al)|(?:could|would) look|incorrect"
    r"|do(?:n't| not) do|(?:this|following)(?: code| example)?(?: will)? fails?"
    rf"|{_NAME_ERROR})|{_WILL_NOT})\b[^.\n]{{0,60}}\s*+\Z"
)
# In the options of a directive, or after the language of a fence.
_DECLARES = re.compile(
    r":okexcept:|:raises:|raises-exception"
    rf"|(?i:(?:title=|:caption:)\W*+(?:{_BEFORE}|old|wrong|bad|incorrect|deprecated|legacy)\b)"
)
# An order or a command, and the rest of its sentence up to a file's name.
_MAKES_A_FILE = re.compile(
    r"(?i)(?:\b(?:creat(?:e|ing)|generat(?:es?|ing)|save|touch|vim?|nano|writefile)\s|\bcat ?>)"
    r"(?:(?!\.\s|\n\n)[\s\S]){0,80}\Z"
)
_HAS_A_STATEMENT = re.compile(r"^(?:from \S++ )?import |^\w++ = ", re.MULTILINE)


def need_not_run(file: File, doc: Doc, span: Span, code: str, comment: str) -> bool:
    """`span` is that of an example's code, and `comment` is what opens a comment in it."""
    earlier = [each for each in blocks_of(doc) if each.span.end <= span.start]
    later = [each for each in blocks_of(doc) if each.span.start > span.end]
    lead = next((b.span for b in reversed(earlier) if b.kind in ("prose", "title")), Span(0, 0))
    head = next((b.span.end for b in reversed(earlier) if b.kind != "directive"), doc.span.start)
    after = next((each for each in later if each.name != "testoutput"), None)
    # A `testcode` block is long, and an error of another kind says nothing of its names.
    error = _NAME_ERROR if later and later[0].name == "testoutput" else _ANY_ERROR
    return bool(
        (after and after.kind == "output" and re.search(error, doc.read(after.span)))
        or any(_WARNS.search(line.partition(comment)[2]) for line in code.splitlines())
        or _CATCHES.search(code)
        or _DECLARES.search(file.text, head, span.start)
        or _INTRODUCES.search(file.read(lead))
        or tells_of_change(file, Span(lead.end, lead.end))
    )


def is_known_to_lack(doc: Doc, name: str) -> bool:
    """The doc quotes the error that a name raises, or asks whether it is there."""
    if f"{name}'" not in doc.text and f'{name}"' not in doc.text:
        return False
    sign = rf"""(?:{_NAME_ERROR}: .*|\b(?:has|set)attr\([\w.]++, *+)['"][\w.]*\b{name}['"]"""
    return bool(re.search(sign, doc.text))


def is_yet_to_be_made(file: File, module: str) -> bool:
    """A page has its reader create or generate the file of a module."""
    return file.language in PAGES and any(
        _MAKES_A_FILE.search(file.text, max(span.start - 100, 0), span.start)
        for span in whole_words(file.text, f"{module}.py")
    )


def is_no_python(doc: Doc, span: Span, code: str) -> bool:
    """A block without a language is output if it follows code, or is in the page's language."""
    *earlier, own = (each for each in blocks_of(doc) if each.span.start <= span.start)
    if own.name or not earlier or _HAS_A_STATEMENT.search(code):
        return False
    is_output = earlier[-1].kind == "example" and earlier[-1].name == "python"
    return is_output or _highlights_another(earlier)


def _highlights_another(blocks: Sequence[Block]) -> bool:
    chosen = [b.lines[0].text for b in blocks if b.kind == "directive" and b.name == "highlight"]
    return bool(chosen) and not re.match(r"i?py|default|none|text|guess", chosen[-1].strip())
