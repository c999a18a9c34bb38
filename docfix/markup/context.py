"""What the words and entries around a name say that it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from docfix.core.facts import Definition
from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.markup.doc import Doc, EntryKind
from docfix.words.english import is_english
from docfix.words.splitting import split_name

CPP_BLOCKS = frozenset({"", "c", "cpp", "c++", "cc", "cxx", "cuda", "h", "hpp"})
_SHOWS_CODE = re.compile(r"\(|\s(?:class|objects?|instances?|method|function|struct|exception)\b")
_KINDS = (
    "header|button|menu|tab|column|key|section|field|cookie|table|folder|directory"
    "|environment variable|env var"
)
_KIND_AFTER = re.compile(rf"`*+\s({_KINDS})s?\b(?!-)")
_KIND_BEFORE = re.compile(rf"(?:\b[Tt]he ({_KINDS})\s`++|[`$\n] *+export |\$\{{?)\Z")
# A class may be called a command or a filter, but a word in lower case is what users type.
_TYPED_KIND = re.compile(r"`++\s(?:(?:sub)?command|filter)\b")
_OWNER_BEFORE = re.compile(r"(\w++)(?:\(\))?`*+(?<=[`)])['\u2019]s\s++[`*]*+\Z")
_OWNER_AFTER = re.compile(
    r"[`*]*+\s++(?P<kind>(?:argument|parameter|keyword)\s++)?(?:of|in|to)\s++"
    r"(?P<role>(?::py)?:(?:func|meth|class):)?`*+[~\w.:]*?(?P<name>\w++)(?P<end>[`(])"
)
_WHOSE_BEFORE = re.compile(
    r"\b(?:(?P<whose>\w+?)`*(?:['\u2019]s|s')|(?:its|their) own|POSIX|built-?in)\s`*+\Z"
)
_WHOSE_AFTER = re.compile(
    r"(?:`*+(?P<code>\(\)`*+|\s(?:function|method|class))|`++)\sof\s(?:(?:an?|the)\s)?`*+(?P<whose>\w++)"
)
_CALLED_A_PARAMETER = re.compile(r"[`*]*+\s++(?:argument|parameter|keyword|option|flag)")
_COUNTED = re.compile(r"\b(?:[Aa]n?|[Ee]ach|[Ee]very)\s++(?:[`*]++|[\\@]c )\Z")
_OF = re.compile(r"[`*]*+\s++(?:of|value)\b")  # "A `timeout` of 0" is the parameter's value.
_IN_A_LIBRARY = re.compile(r"`++\sin\s[A-Z][a-z]")
# Commands, roles, fields and the ends of contractions are passed over.
_PROSE_WORD = re.compile(
    r"[\\@:'\u2019]\w++|(?:(?P<quote>`)~?|(?P<within>(?<=[\w,])\s++))?(?P<word>[^\W\d]\w++)"
)


def may_be_a_product(text: str, span: Span) -> bool:
    """Two capitalised words in plain prose may also name a product or an algorithm."""
    name = text[span.start : span.end]
    is_code = "_" in name or name[0].islower() or len(split_name(name)) != 2
    return not (is_code or _SHOWS_CODE.match(text, span.end))


@lru_cache(maxsize=64)  # A page is asked once for each mention.
def names_another_kind(text: str, name: str, may_be_field: bool) -> bool:
    """Tell whether a doc gives a name to what is no code, as in "the `build` directory".

    Its other plain mentions may then mean that too.
    """
    for span in whole_words(text, name):
        before = text[max(span.start - 40, 0) : span.start]
        found = _KIND_AFTER.match(text, span.end) or _KIND_BEFORE.search(before)
        if found and not (may_be_field and found[1] == "field"):
            return True
        if name.islower() and _TYPED_KIND.match(text, span.end):
            return True
    return False


def stated_owner(text: str, span: Span) -> str | None:
    """Give whose a name is in "a dict's `get`" or "the `Client` of httpx".

    It is empty where the words only say that it is someone else's.
    """
    before = _WHOSE_BEFORE.search(text, max(span.start - 40, 0), span.start)
    found = before or _WHOSE_AFTER.match(text, span.end)
    if found is None:
        return None
    whose = found["whose"] or ""
    if not (before or found["code"]) and (whose.isdigit() or is_english(whose.lower())):
        return None  # As in "a `Batch` of pots" and "a `wait` of 0".
    return whose


def may_be_a_namesake(doc: Doc, span: Span) -> bool:
    """Tell where a parameter's name may be a noun or a class ("an `axis`"), or another's name."""
    text, start, end = doc.text, span.start - doc.span.start, span.end - doc.span.start
    if _CALLED_A_PARAMETER.match(text, end):
        return False
    is_counted = _COUNTED.search(text, max(start - 20, 0), start) and not _OF.match(text, end)
    is_theirs = _IN_A_LIBRARY.match(text, end) or stated_owner(text, Span(start, end)) is not None
    return bool(is_counted or is_theirs or _KIND_AFTER.match(text, end))


def names_in_prose(text: str) -> Iterator[str]:
    """Yield the words that are quoted, capitalised within a sentence, or no English."""
    for found in _PROSE_WORD.finditer(text):
        word = found["word"]
        is_proper = word and word[0].isupper() and (found["within"] or word[1:].isupper())
        if word and (found["quote"] or is_proper or not is_english(word)):
            yield word


def entry_kind(doc: Doc, span: Span) -> EntryKind | None:
    """Give the kind of entry that a name heads. `:type x:` is of the kind of its `x`."""
    name = doc.read(span)
    if doc.text.endswith(":vartype ", 0, span.start - doc.span.start):
        return "attribute"
    kinds = {n.span: entry.kind for entry in doc.entries for n in entry.names if n.text == name}
    if kinds.get(span) == "type" and set(kinds.values()) == {"type", "attribute"}:
        return "attribute"
    return "parameter" if kinds.get(span) in ("type", "keyword") else kinds.get(span)


def is_in_a_type(doc: Doc, span: Span) -> bool:
    """Tell a name in the type of an entry. What stands in quotes there is a value."""
    types = (e.description if e.kind == "type" else e.type for e in (*doc.entries, *doc.raises))
    is_value = doc.text.endswith(("'", '"'), 0, span.start - doc.span.start)
    return not is_value and any(each and each.covers(span) for each in types)


def is_anothers(doc: Doc, span: Span, documented: Definition) -> bool:
    """Tell a parameter that the words give to another function, as in "`write`'s `size`"."""
    start, end = span.start - doc.span.start, span.end - doc.span.start
    own = (documented.name, *documented.scope[-1:])
    if before := _OWNER_BEFORE.search(doc.text, max(start - 80, 0), start):
        return before[1] not in own
    after = _OWNER_AFTER.match(doc.text, end)
    if after and (after["kind"] or after["role"] or after["end"] == "("):
        return after["name"] not in own
    return False
