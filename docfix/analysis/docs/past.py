"""Tell the docs that name old things on purpose."""

import re

from docfix.core.model import Span
from docfix.languages.known import PAGES, language_of
from docfix.markup.blocks import blocks_of
from docfix.project.file import File

_ABOUT_THE_PAST = re.compile(
    r"(?i)(?:^|[/_.-])(?:change[-_]?logs?|changes|history|news|releases?|rel(?:ease)?[-_]?notes"
    r"|what[-_]?s[-_]?new|migrat\w*|upgrad\w*|deprecations?|porting|announce\w*)(?:$|[/_.\d-])"
    r"|(?:^|[/_.-])(?:updat(?:e|ing)|moving|switching|transition(?:ing)?)[-_](?:to|from)[-_]v?\d"
    r"|(?<!ex)changelog|releasenotes|whatsnew"  # These are plain even inside a longer word.
    r"|(?:^|/)_?(?:old(?:[-_]\w++)?|archived?|attic|obsolete|outdated)/|[-_]old/"
    r"|(?:^|/)(?:docs?[-_]legacy|legacy[-_]docs?)/"
)
# What is dated, versioned, a paper, a scribble or a numbered proposal was true when it was written.
_OF_ITS_TIME = re.compile(
    r"(?i)(?:^|/)(?:_?(?:blog|posts|proposals?|rfcs?|adrs?|newsfragments|versioned_docs)/"
    r"|_?scratch(?:[-_]?pads?)?/"
    r"|v?\d+\.\d+[\w.]*(?:/|\.(?:md|rst)$)|\d{4}-|[a-z]{2,5}[-_]\d{3,4}\b"
    r"|roadmap[/.]|paper\.md|(?!step)(?:[a-z]{1,3}ep|rfc)[-_]?\d)"
)
# "To be removed" and "is moved" say what the code does, and not what became of it.
_TELLS_OF_CHANGE = re.compile(
    r"(?i)\b(?:(?<!be )renamed|formerly|previously (?:called|named|known)|used to be|old name"
    r"|versionchanged|was (?:called|named)|no longer (?:exists?|available|supported)"
    r"|is (?:an?|the) (?:new version|rewrite|successor) (?:of|to)|supersedes|superseded by"
    r"|originally (?:called|named|known)"
    r"|(?:was|were) originally (?:in |at |part of )?(?:[`:]|\w++\.\w|[a-z]++_\w)"
    r"|is deprecated in favou?r"
    r"|(?:(?:was|were|been|now|and) |- )(?:moved|relocated|removed|replaced)"
    r"|moved (?:from|to) [`:])"
)
_HEADS_UPGRADE_NOTES = re.compile(
    r"(?i)\b(?:upgrading|migrating (?:from|to)|(?:upgrade|migration) (?:guide|notes)"
    r"|breaking changes)\b"
)
_NOTES_OF_CHANGE = ("versionchanged", "versionremoved")


def is_history(path: str) -> bool:
    """Tell whether a file is a changelog, a migration guide, a retired page or the like."""
    return language_of(path) in PAGES and bool(_ABOUT_THE_PAST.search(path))


def is_dated(path: str) -> bool:
    """Tell whether a page names what the code once had or may get: history, a post, a proposal."""
    return is_history(path) or (language_of(path) in PAGES and bool(_OF_ITS_TIME.search(path)))


def tells_of_change(file: File, span: Span) -> bool:
    """Tell whether the words around a place speak of a name that is gone."""
    start = max(file.text.rfind("\n\n", 0, span.start), span.start - 120, 0)
    end = file.text.find("\n\n", span.end, span.end + 120)
    is_told = _TELLS_OF_CHANGE.search(file.text, start, span.end + 120 if end < 0 else end)
    return bool(is_told) or _is_in_a_note_of_change(file, span)


def is_in_upgrade_notes(file: File, span: Span) -> bool:
    """Tell whether the nearest title above a place of a page is that of notes on an upgrade."""
    doc = file.doc_at(span) if file.language in PAGES else None
    blocks = blocks_of(doc) if doc else ()
    titles = [b.span for b in blocks if b.kind == "title" and b.span.start < span.start]
    return bool(titles and _HEADS_UPGRADE_NOTES.search(file.read(titles[-1])))


def _is_in_a_note_of_change(file: File, span: Span) -> bool:
    doc = file.doc_at(span)
    if doc is None or not any(name in doc.text for name in _NOTES_OF_CHANGE):
        return False
    notes = (block for block in blocks_of(doc) if block.name in _NOTES_OF_CHANGE)
    return any(note.span.start <= span.start < note.end for note in notes)
