"""The other library or product that a sentence names, which may have the same names as the project.

No list could hold them all, so they are told by their place, their spelling and the code's imports.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from docfix.core.model import Span
from docfix.follow.meanings import Meanings, share_a_word
from docfix.follow.references import Reference
from docfix.markup.block import TEXT_KINDS
from docfix.markup.blocks import blocks_of
from docfix.markup.inline import block_inlines
from docfix.words.english import is_english

_SENTENCE_END = re.compile(
    r"(?<!\b[ei]\.[ge])(?<!\bvs)(?<!\bcf)[.!?][)*\"']*+\s"
    r"|\n[ \t]*+(?=\n|[-*+] |\d++\. |\||:\w[\w ]*+: |[\\@](?:param|return|throw|note))"
)
_LINE_END = re.compile(r"\n")
_COMMENT = re.compile(r"(?:#|//) ")
# The title of a link within the project, an address, a tag, and a command of Doxygen.
_MARKUP = re.compile(
    r"\[[^\[\]]*+\]\((?!\w++://)|://[^\s)>]++|</?\w++(?: [^<>\n]*+)?>"
    r"|[\\@](?:(?:t?param|throws?|retval)\S*+ ++)?\w++"
)
_WORD = re.compile(r"(?<![\w.:/'\u2019-])[^\W\d_]{2}[^\W_]*+(?!\w)")
_NEAR = 40
_COMPARES = re.compile(
    r"(?i)\b(?:(?:coming|switching|moving) from|compar(?:ed|ing|ison)|differences?|vs|versus)\b"
)

# What stands before a word.
_OPENS = re.compile(r"(?i)(?:\A\W*+|[:;] |\b(?:as|but) )(?:with|in|using|unlike)\s++[`\[*]*+\Z")
_STARTS_CLAUSE = re.compile(r"(?i)(?:\A\W*+|(?:[,:;]|\b(?:but|whereas|while))\s++[`\[*]*+)\Z")
_PREPOSITION = re.compile(
    r"(?i)\b(?:with|in|from|under|(?:un)?like|use|using|vs\.?|versus|compared to)\s++[`\[*]*+\Z"
)
_ARTICLE = re.compile(r"(?i)\bthe\s++[`\[*]*+\Z")
_WITHIN = re.compile(
    r"(?:[\w,;`)]|\b(?:e\.g|i\.e|vs|cf)\.) ++[(\[*]*+\Z"
    # A line may also start the description of an entry.
    r"|\b(?:a|the|and|or|but|as|by|for|of|on|to|than|that|if|when)\n *+\Z"
)
# What follows it, past its marks and its version.
_MARKS = re.compile(r"(?>\]\([^)]*+\)|\s<[^<>]*+>|\]\[[^\]]*+\]|[`*_\]])*+(?: v?\d[\w.]*+)?")
_OFFERS = re.compile(r"\s++(?:also\s++)?(?:has|offers|provides|ships|exposes|defines|users)\b")
_CALLED_ONE = re.compile(r"\s++(?:library|package|framework|toolkit)\b")

_NO_LIBRARY = frozenset(
    {"python", "cpp", "true", "false", "none", "null"}
    | {"it", "this", "that", "which", "who", "what", "each", "one", "either", "neither", "both"}
    | {"all", "these", "those", "them", "there", "the", "an", "and", "but", "also", "now", "only"}
    | {"our", "your", "its", "their", "own", "same", "whole", "entire", "main", "core", "standard"}
    | {"any", "every", "everything", "nothing", "new", "shared", "static", "dynamic"}
    # These end set phrases, as in "In practice," and "With care,".
    | {"addition", "brief", "care", "case", "caution", "comparison", "conclusion", "contrast"}
    | {"detail", "effect", "essence", "fact", "future", "general", "luck", "parallel", "particular"}
    | {"practice", "principle", "production", "reality", "return", "short", "sum", "summary"}
    | {"favour", "theory", "time", "total", "turn"}
)


class _Word(NamedTuple):
    text: str
    before: str
    after: str
    is_in_title: bool


def library_of_section(
    meanings: Meanings, reference: Reference, own: Collection[str]
) -> str | None:
    """Give the one that the title above is, or compares with. A guide to using both is no sign."""
    above = (each for each in blocks_of(reference.doc) if each.span.end <= reference.span.start)
    titles = [each for each in above if each.kind == "title"]
    if not titles:
        return None
    start = titles[-1].span.start
    title = replace(reference, block=titles[-1], span=Span(start, start))
    if _COMPARES.search(title.paragraph):
        return other_library(meanings, title, own)
    match _WORD.findall(title.paragraph):
        case [word] if word.lower() not in sys.stdlib_module_names:
            return word if meanings.is_foreign(word.lower()) else None
    return None


def other_library(meanings: Meanings, reference: Reference, own: Collection[str]) -> str | None:
    """Give the first that the sentence names. `own` are the names around the thing."""
    for word in _words(reference):
        text, plain = word.text, word.text.lower()
        if plain in _NO_LIBRARY or text == reference.text:
            continue
        is_other = (
            (_may_be_a_package(word) and meanings.is_foreign(plain))
            or (_stands_as_a_name(word) and not _is_own(meanings, word, own))
            or (_is_spelt_as_a_name(word) and not _is_a_term(meanings, text, own))
        )
        if is_other and not meanings.is_project(plain):
            return text
    return None


def _stands_as_a_name(word: _Word) -> bool:
    """Tell "With requests,", "requests has", "the requests library" and "in Flask"."""
    text, before, after, _ = word
    if _OPENS.search(before) and after.startswith(","):
        return True
    if _ARTICLE.search(before) and _CALLED_ONE.match(after):
        return True
    if _STARTS_CLAUSE.search(before) and _OFFERS.match(after):
        return not text.endswith("ing")
    return _is_capitalised(word) and bool(_PREPOSITION.search(before))


def _may_be_a_package(word: _Word) -> bool:
    """The standard library is named everywhere, and seldom for a name of its own."""
    text, before = word.text, word.before
    if text == "std" or text.lower() in sys.stdlib_module_names:
        return False
    is_set_apart = before.endswith("`") or text[0].isupper() or not is_english(text)
    return is_set_apart or bool(_PREPOSITION.search(before))


def _is_spelt_as_a_name(word: _Word) -> bool:
    text, before, after, is_in_title = word
    if text.islower():
        return bool(_PREPOSITION.search(before)) and not (before.endswith("`") or is_english(text))
    if not _is_capitalised(word) or after.startswith(("(", ":", "- ", "'t")):
        return False
    return not is_english(text) or (bool(_WITHIN.search(before)) and not is_in_title)


def _is_capitalised(word: _Word) -> bool:
    """A word in capitals is as a rule a format or a protocol, and a quoted one is code."""
    text = word.text.removesuffix("s")
    return text[0].isupper() and not (text.isupper() or word.before.endswith("`"))


def _is_own(meanings: Meanings, word: _Word, own: Collection[str]) -> bool:
    """A large project defines most words somewhere, so a plain one must be defined nearby."""
    is_marked = word.before.endswith("`") or not word.text.islower()
    return word.text.lower() in map(str.lower, own) or (is_marked and meanings.is_own(word.text))


def _is_a_term(meanings: Meanings, text: str, own: Collection[str]) -> bool:
    """Docs capitalise the project's own terms, and leave the names of classes unquoted."""
    forms = {text, text.removesuffix("s")}
    is_part = is_english(text) and any(share_a_word(each, *own) for each in forms)
    return is_part or any(meanings.is_own(each) or not meanings.is_unused(each) for each in forms)


def _words(reference: Reference) -> Iterator[_Word]:
    sentence, is_in_title = _sentence(reference), reference.block.kind == "title"
    for found in _WORD.finditer(sentence):
        before = sentence[max(found.start() - _NEAR, 0) : found.start()]
        after = _MARKS.sub("", sentence[found.end() : found.end() + 4 * _NEAR], count=1)
        yield _Word(found[0], before, after, is_in_title)


def _sentence(reference: Reference) -> str:
    """A row of a table counts as one, and so does a line of comment in an example."""
    text, kind = _prose(reference), reference.block.kind
    place = reference.span.start - reference.block.span.start
    ending = _LINE_END if kind in ("table", "example") else _SENTENCE_END
    ends = [each.end() for each in ending.finditer(text)]
    start = max((each for each in ends if each <= place), default=0)
    end = next((each for each in ends if each > place), len(text))
    if kind in TEXT_KINDS:
        return text[start:end]
    comment = _COMMENT.search(text, start, place)
    return text[comment.end() : end] if comment else ""


def _prose(reference: Reference) -> str:
    """Give the block with its markup blotted out, each character in its place."""
    letters, offset = list(reference.paragraph), reference.block.span.start
    for span in _no_prose(reference):
        letters[span.start - offset : span.end - offset] = "=" * (span.end - span.start)
    return "".join(letters)


def _no_prose(reference: Reference) -> Iterator[Span]:
    offset = reference.block.span.start
    for found in _MARKUP.finditer(reference.paragraph):
        yield Span(offset + found.start(), offset + found.end())
    for inline in block_inlines(reference.doc, reference.block):
        if inline.kind in ("address", "anchor") or inline.role in ("ref", "doc", "term", "math"):
            yield inline.span
        elif head := re.match(r"~?\w*+", inline.text):  # The head of a path may be a package.
            yield Span(inline.span.start + head.end(), inline.span.end)
