"""The places where a file's docs, comments and messages speak of a name."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from docfix.analysis.docs.file_links import LINKS
from docfix.analysis.docs.past import is_in_upgrade_notes, tells_of_change
from docfix.analysis.docs.sites import Sites
from docfix.analysis.python.modules import Modules
from docfix.analysis.unknown.file_words import parts_of
from docfix.analysis.unknown.name import UnknownName
from docfix.analysis.unknown.vocabulary import Vocabulary
from docfix.core.model import Span
from docfix.core.text import whole_lines, whole_words
from docfix.languages.known import PAGES
from docfix.markup.block import TEXT_KINDS
from docfix.markup.blocks import block_at
from docfix.markup.context import stated_owner
from docfix.markup.doxygen_links import read_doxygen_links
from docfix.markup.mentions import Mention, mentions_in
from docfix.markup.quoted import line_tells_of_past
from docfix.project.file import File
from docfix.project.project import Project

_IS_CODE = re.compile(
    r"[;{}]\s*+$|[^=]=[^=]|^\W*+(?:import|from|def|class|include|define|ifn?def)\b"
    r"|^\W*+(?:(?:if|for|while|switch) ?\(.*\)\s*+$|new \w++[<(])"
    r"|^\s*+//.*;\s*+//"  # A statement that is commented out, with its own comment.
)
_IS_LABELLED = re.compile(r"[ \t]*+(?:#[ \t]*+endif|\};?[ \t]*+/[/*])")  # It says what ends here.
_TO_DO = re.compile(r"\bTODO\b|[\\@]todo\b|\btodo::")
_LANGUAGES = ("", "python", "c", "cpp")


class Place(NamedTuple):
    """A name in one text.

    Attributes:
        is_own: That text also uses it in an example or a formula.
        is_variable: An example there uses it other than as a member.
    """

    unknown: UnknownName
    is_quoted: bool
    is_own: bool
    is_variable: bool


def places_of(
    project: Project, path: str, name: str, before: str | None = None, *, with_links: bool = False
) -> Iterator[Place]:
    """Yield each text that speaks of a name, after the path `before` if that is given."""
    if (file := project.file(path)) is None:
        return
    for text, in_code in _texts_with(file, name).items():
        found = [
            each
            for each in mentions_in(file.read(text), text.start, name)
            if before in (None, each.before) and _is_ours(project, file, each, with_links)
        ]
        spans = [each.span for each in found]
        if found and not any(is_meant(file, span, in_code=in_code) for span in spans):
            message = f"`{name}` stands nowhere in the project's code"
            unknown = UnknownName(file, name, spans, message, in_code=in_code)
            uses = [each for each in whole_words(file.text, name, text) if not _is_text(file, each)]
            is_variable = any(_is_variable(file, each) for each in uses)
            yield Place(unknown, any(each.is_quoted for each in found), bool(uses), is_variable)


def _texts_with(file: File, name: str) -> dict[Span, bool]:
    """Give the docs, comments and messages that hold a name, and whether each is code."""
    texts: dict[Span, bool] = {}
    for span in whole_words(file.text, name):
        if doc := file.doc_at(span):
            texts[doc.span] = False
            continue
        comments, messages = parts_of(file)
        if message := next((each for each in messages if each.covers(span)), None):
            texts[message] = True
        elif _may_be_prose(file.read(whole_lines(file.text, span))):
            texts |= {each: False for each in comments if each.covers(span)}
    return texts


def _may_be_prose(line: str) -> bool:
    return not _IS_CODE.search(line) and not _IS_LABELLED.match(line)


def _is_text(file: File, span: Span) -> bool:
    if (doc := file.doc_at(span)) is None:
        return True
    block = block_at(doc, span.start)
    is_argument = block and block.kind == "directive" and file.language in PAGES
    return block is not None and block.kind in TEXT_KINDS and not is_argument


def _is_variable(file: File, span: Span) -> bool:
    block = block_at(doc, span.start) if (doc := file.doc_at(span)) else None
    is_code = block and block.kind in ("example", "literal") and block.name in _LANGUAGES
    return bool(is_code) and file.text[span.start - 1] != "."


def _is_ours(project: Project, file: File, mention: Mention, with_links: bool) -> bool:
    """Leave what belongs to another project, and examples, links and entries to other rules."""
    span, doc = mention.span, file.doc_at(mention.span)
    if file.text[span.start - 1] + file.text[span.end : span.end + 1] in ("||", "{}"):
        return False  # A substitution, or a field of a template.
    if head := re.split(r"\W", mention.before)[0]:
        is_known = project.shared(Vocabulary).in_code(head) or project.shared(Modules).exists(head)
        if head in sys.stdlib_module_names or not is_known:
            return False
    elif _is_anothers(project, file, span):
        return False
    if doc is None:
        return True
    entries = {each.text for entry in doc.entries for each in entry.names}
    if not _is_text(file, span) or file.read(span) in entries:
        return False
    if doc.syntax == "doxygen":
        return not any(x.span.covers(span) for x in read_doxygen_links(doc.text, doc.span.start))
    return with_links or not any(
        link.span.covers(span) and project.shared(Sites).must_resolve(file.path, link)
        for _, found in project.collected(LINKS, [file.path])
        for link in found.links
    )


def _is_anothers(project: Project, file: File, span: Span) -> bool:
    """Tell "Octave's `isuniform`", whose owner is a proper name that the code does not have."""
    owner = stated_owner(file.text, span) or ""
    is_proper = owner[:1].isupper() and not project.shared(Modules).exists(owner.lower())
    return is_proper and not project.shared(Vocabulary).in_code(owner)


def is_wished_for(file: File, span: Span) -> bool:
    """A note on work to do names what the code is yet to have."""
    return bool(_TO_DO.search(file.text, whole_lines(file.text, span).start, span.start))


def is_meant(file: File, span: Span, *, in_code: bool) -> bool:
    """A message about something old also names what to use instead, which has to be right."""
    is_old = not in_code and line_tells_of_past(file.text, span.start)
    return is_old or tells_of_change(file, span) or is_in_upgrade_notes(file, span)
