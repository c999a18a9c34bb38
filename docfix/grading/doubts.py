"""The doubts that hold for every rule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from docfix.analysis.docs.past import is_history, tells_of_change
from docfix.core.model import Doubt, Edit, Evidence, Span
from docfix.core.text import whole_words
from docfix.languages.known import PAGES
from docfix.markup.block import TEXT_KINDS
from docfix.markup.blocks import block_at
from docfix.markup.doc import Doc
from docfix.markup.inline import inlines_of
from docfix.markup.quoted import EQUALS, is_no_parameter, is_on_past_line, reads_as_name
from docfix.project.file import File
from docfix.words.english import is_english

_TEMPLATE = re.compile(r"(?i)(?:^|[/_.-])(?:templates?|skeleton|boilerplate|cookiecutter)[/_.-]")
_TEST_DATA = re.compile(
    r"(?i)(?:^|/)test(?:s|ing|_?data)?/(?:.*[/_.-])?(?:expected|golden|fixtures?)[/_.-]"
)
_TEST_MODULE = re.compile(r"(?:^|/)test_\w++\.py$|_test\.py$")
_LOCALE = (
    r"(?:ar|de|es|fa|fr|it|ja|jp|ko|kr|pl|pt|ru|tr|uk|vi|zh|cn)(?:[-_](?:[A-Za-z]{2}|[Hh]an[st]))?"
)
_TRANSLATION = re.compile(
    rf"(?:^|/)(?:i18n|locales?|translations?|{_LOCALE})/|(?i:readme[._-]{_LOCALE}\.)|\.{_LOCALE}\.\w+$"
)
_CALL_BRACKET = re.compile(r"\b(\w++)\(|\(|\)")
_OTHER_ROLES = frozenset({"math", "func", "meth", "class", "mod", "ref", "doc", "term"})
_MEMBER = re.compile(r"\.[^\W\d]|\[")
_IN_BRACKETS = re.compile(
    r"(?<=\s\[)(?!(?:in|out)\])\w++\](?![(\[:_])"
)  # Nor a link or a citation.
_GIVEN_A_VALUE = re.compile(r"=[^=\s]")
_WITHIN_A_NUMBER = re.compile(r"[\d)][.,/^-]\Z|[eE][-+]\Z")
_NUMBER_GOES_ON = re.compile(r"[.,/]\d|-[A-Za-z]")


def doubts_of_place(file: File, span: Span) -> Iterator[Doubt]:
    """Yield the reasons why a place may mean just what it says."""
    if is_history(file.path):
        yield Doubt(file.path, span, "this page tells of the past", "history")
    elif file.language in PAGES and _TEMPLATE.search(file.path):
        yield Doubt(
            file.path, span, "this page is a template, so its names may be placeholders", "template"
        )
    elif file.language in PAGES and _TEST_DATA.search(file.path):
        yield Doubt(file.path, span, "a test may compare this page with its output", "test-data")
    elif file.language in PAGES and _TRANSLATION.search(file.path):
        yield Doubt(
            file.path, span, "this page is a translation, which follows its original", "translation"
        )
    elif _TEST_MODULE.search(file.path) and file.doc_at(span) and _reads_docs(file.text):
        note = "this test reads docstrings, so one may be wrong on purpose"
        yield Doubt(file.path, span, note, "test-data")
    if tells_of_change(file, span):
        yield Doubt(file.path, span, "the words around it tell of a change", "tells-of-change")


def _reads_docs(code: str) -> bool:
    return ".__doc__" in code or "getdoc(" in code


def still_stated(file: File, edits: Sequence[Edit], old: str, within: Span | None) -> Doubt | None:
    """Find the old name or value where the edits leave it, so that the doc contradicts itself."""
    doc = file.doc_at(edits[0].span)
    if doc is None:
        return None
    if within is None:
        block = block_at(doc, edits[0].span.start) if file.language in PAGES else None
        within = (block or doc).span
    for span in whole_words(file.text, old, within):
        is_edited = any(edit.path == file.path and edit.span.covers(span) for edit in edits)
        if (
            not is_edited
            and _states(file, doc, span)
            and not _means_another(file, doc, edits, span)
        ):
            return Doubt(file.path, span, f"the docs would still say `{old}` here", "still-stated")
    return None


def _means_another(file: File, doc: Doc, edits: Sequence[Edit], span: Span) -> bool:
    """Tell a mention of the past, or a namesake of the entry that is renamed."""
    if is_on_past_line(doc, span.start):
        return True
    names = {name.span: entry.kind for entry in doc.entries for name in entry.names}
    if not any(edit.span in names for edit in edits):
        return False
    block = block_at(doc, span.start)
    if block and block.kind == "example":
        return not _is_in_own_call(file, doc, Span(block.span.start, span.start))
    return (
        names.get(span) in ("return", "attribute")
        or file.text[span.start - 1] == "/"
        or is_no_parameter(doc, span)
        or any(each.span.covers(span) and each.role in _OTHER_ROLES for each in inlines_of(doc))
    )


def _is_in_own_call(file: File, doc: Doc, code: Span) -> bool:
    """Tell whether code ends among the arguments of what the doc describes."""
    called: list[str] = []
    for bracket in _CALL_BRACKET.finditer(doc.read(code)):
        called = called[:-1] if bracket[0] == ")" else [*called, bracket[1]]
    owners = (each for each, its_doc in file.documented() if its_doc.span == doc.span)
    return any(name in (each.name, *each.scope[-1:]) for each in owners for name in called[-1:])


def _states(file: File, doc: Doc, span: Span) -> bool:
    """Tell the name or value itself from a plain word, a variable or a part of something longer."""
    old, before = file.read(span), file.text[max(span.start - 2, 0) : span.start]
    block = block_at(doc, span.start)
    if block and block.kind not in TEXT_KINDS:
        is_argument = before.rstrip().endswith(("(", ","))
        sign = EQUALS.match(file.text, span.end)
        return block.kind == "example" and sign is not None and (is_argument or sign[0] == "=")
    if old[-1].isdigit() and not old[0].isalpha():
        return not _WITHIN_A_NUMBER.search(before) and not _NUMBER_GOES_ON.match(
            file.text, span.end
        )
    if old.isalpha() and (old.islower() or (old.istitle() and (len(old) < 4 or is_english(old)))):
        is_owner = not is_english(old) and _MEMBER.match(file.text, span.end)
        quotes = (each.span for each in inlines_of(doc) if each.span.start == span.start)
        is_quoted = any(each == span or is_owner for each in quotes)
        is_quoted = is_quoted or bool(_IN_BRACKETS.match(file.text, span.start))
        return is_quoted or reads_as_name(doc, span) or _is_given_a_value(file, doc, span)
    return not before.endswith(".")


def _is_given_a_value(file: File, doc: Doc, span: Span) -> bool:
    """Tell "by default angle=360" from a keyword in a call of something else."""
    if not _GIVEN_A_VALUE.match(file.text, span.end):
        return False
    before = doc.read(Span(doc.span.start, span.start))
    return before[-1:] in " \n," and before.count("(") == before.count(")")


def outvoted(for_docs: Sequence[Evidence], for_code: int) -> Doubt | None:
    """Doubt an edit to the docs if more other places side with them than with the code."""
    if len(for_docs) <= for_code:
        return None
    first = for_docs[0]
    return Doubt(
        first.path, first.span, f"most other places side with the docs: {first.note}", "outvoted"
    )
