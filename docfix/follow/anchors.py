"""The links to a Markdown title, whose anchor changes with the name in it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docfix.analysis.docs.addresses import PATH_LINKS, Addresses
from docfix.core.model import Edit, Language, Span
from docfix.markup.blocks import block_at
from docfix.project.file import File
from docfix.project.project import Project

_LETTER = re.compile(r"[^\W_]")
_NOT_IN_AN_ANCHOR = re.compile(r"[^\w-]")


def anchor_edits(project: Project, file: File, span: Span, text: str) -> Iterator[Edit]:
    """Yield what keeps the links to a title working, once a span of it has a new text."""
    doc = file.doc_at(span) if file.language is Language.MARKDOWN else None
    title = block_at(doc, span.start) if doc else None
    if title is None or title.kind != "title":
        return
    # Tools differ in what they make of punctuation, so places are counted in letters.
    whole, first = (
        _letters(file.read(title.span)),
        len(_letters(file.text[title.span.start : span.start])),
    )
    last = first + len(_letters(file.read(span))) - 1
    new = _NOT_IN_AN_ANCHOR.sub("", text.lower()).strip("_")
    for page, start, anchor in _anchors_of(project, file.path) if last >= first else ():
        if _letters(anchor) == whole:
            places = [start + each.start() for each in _LETTER.finditer(anchor)]
            yield Edit(page, Span(places[first], places[last] + 1), new)


def _letters(text: str) -> list[str]:
    return [each.lower() for each in _LETTER.findall(text)]


def _anchors_of(project: Project, path: str) -> Iterator[tuple[str, int, str]]:
    addresses = project.shared(Addresses)
    for page, links in project.collected(PATH_LINKS):
        for link in (each for each in links if each.anchor and each.form == "address"):
            if (addresses.target(page, link) if link.target else page) == path:
                yield page, link.span.end + 1, link.anchor
