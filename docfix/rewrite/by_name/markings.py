"""What the markup at a place says of the word that stands there."""

from __future__ import annotations

import re
from functools import lru_cache

from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.markup.block import Block
from docfix.markup.blocks import block_at, blocks_of
from docfix.markup.doc import Syntax, plain_doc
from docfix.markup.inline import inlines_in, inlines_of
from docfix.markup.links import read_links
from docfix.project.file import File

_COMMAND = re.compile(
    r"(?:[<#{]|[\\@](?:ref|see|sa|link|copydoc|class|struct|fn) +|:: +~?|# type: .*)\Z"
)
_LISTS_MEMBERS = re.compile(r":(?!inherited)(?>\w++-)?members:[\w\s,]*+\Z")
_OPENS_NAME = re.compile(r"(?:\A|<)[~.!]*\Z")


def block_of(file: File, span: Span) -> Block | None:
    doc = file.doc_at(span)
    return block_at(doc, span.start) if doc else None


def is_marked_up(file: File, line: Span, path: Span) -> bool:
    """Tell whether markup says that a word, with its qualifiers, is a name."""
    return bool(_COMMAND.search(file.text, line.start, path.start)) or any(
        inline.kind != "emphasis"
        and inline.span.covers(path)
        and _OPENS_NAME.search(file.text[inline.span.start : path.start])
        for inline in inlines_in(file.read(line), line.start)
    )


def is_link(file: File, span: Span) -> bool:
    doc = file.doc_at(span)
    return doc is not None and span in _link_spans(doc.text, doc.span.start, doc.syntax)


@lru_cache(maxsize=16)  # A page is asked once for each mention.
def _link_spans(text: str, offset: int, syntax: Syntax) -> set[Span]:
    return {link.span for link in read_links(plain_doc(text, offset, syntax)).links}


def lister(file: File, span: Span) -> list[str]:
    """Give the path of the module or class in whose `:members:` a name stands."""
    block = block_of(file, span)
    if block is None or block.kind != "directive":
        return []
    is_listed = _LISTS_MEMBERS.search(file.text, block.span.start, span.start)
    return re.findall(r"\w+", block.lines[0].text.partition("(")[0]) if is_listed else []


def has_command_or_role(file: File, line: Span, span: Span) -> bool:
    """Tell whether markup says that a name is that of something in the code."""
    is_variable = file.text.endswith("${", 0, span.start)
    return bool(not is_variable and _COMMAND.search(file.text, line.start, span.start)) or any(
        inline.span.covers(span) and inline.role not in ("", "code", "samp", "file", "envvar")
        for inline in inlines_in(file.read(line), line.start)
    )


def is_parameter(file: File, span: Span) -> bool:
    """Tell whether these are the docs of a function that has a parameter of the name."""
    name = file.read(span)
    return any(
        found.doc
        and found.doc.span.covers(span)
        and any(p.name == name for p in found.parameters or ())
        for found in file.outline.definitions
    )


def target_of_fragment(file: File, span: Span) -> Span | None:
    """Find the name in the anchor or title to which `#name` leads."""
    name, doc = file.read(span), file.doc_at(span)
    if doc is None:
        return None
    places = [inline.span for inline in inlines_of(doc) if inline.kind == "anchor"]
    places += [b.span for b in blocks_of(doc) if b.kind == "title" or b.name == "label"]
    whole = (place for place in places if re.findall(r"\w+", file.read(place)) == [name])
    target = next((at for place in whole for at in whole_words(file.text, name, place)), None)
    return None if target == span else target
