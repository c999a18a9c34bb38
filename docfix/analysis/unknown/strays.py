"""In the workers: the parameters, exceptions and attributes that a docstring has to itself."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from docfix.analysis.unknown.guesses import closest, is_compound
from docfix.core.facts import Definition
from docfix.core.model import Span
from docfix.core.text import whole_words
from docfix.markup.doc import Doc
from docfix.markup.inline import inlines_of
from docfix.project.file import File
from docfix.words.likeness import Likeness, likeness
from docfix.words.slips import folded
from docfix.words.splitting import split_name

_QUOTED = re.compile(r"`(?<![:\w}]`)([a-z][a-z\d_]{2,})`")
_EXCEPTION = re.compile(r"([A-Z]\w+)(?:Error|Exception)")


class Stray(Struct, array_like=True, gc=False):
    """`owner` is the index of the definition. `like` is the name that it resembles."""

    kind: Literal["parameter", "exception", "attribute"]
    name: str
    spans: list[Span]
    owner: int
    like: str = ""


def strays_in(file: File, code: set[str]) -> Iterator[Stray]:
    """`code` are the words of the file's code."""
    for owner, doc in file.documented():
        for span in filter(None, (entry.type for entry in doc.raises)):
            name = doc.read(span)
            if _EXCEPTION.fullmatch(name) and name not in code and not hasattr(builtins, name):
                yield Stray("exception", name, [span], owner.index, _like_exception(name, code))
        if owner.kind == "class":
            listed = (n for entry in doc.entries if entry.kind == "attribute" for n in entry.names)
            unknown = (n for n in listed if n.text not in code and n.text.isidentifier())
            yield from (Stray("attribute", n.text, [n.span], owner.index) for n in unknown)
        elif owner.parameters and "`" in doc.text:
            yield from _parameters(file, owner, doc)


def _like_exception(name: str, code: set[str]) -> str:
    """Give the one exception of the file's code that has the words of a name, or nearly."""
    stem = _EXCEPTION.sub(r"\1", name)
    like = [
        word
        for word in code
        if (other := _EXCEPTION.fullmatch(word)) and likeness(stem, other[1]) >= Likeness.SHORT
    ]
    return like[0] if len(like) == 1 else ""


def _parameters(file: File, function: Definition, doc: Doc) -> Iterator[Stray]:
    listed = function.parameters or ()
    names = [each.name for each in listed if each.name not in ("self", "cls")]
    quoted = _QUOTED.findall(doc.text)
    if any(each.kind == "var_keyword" for each in listed):
        return
    for name in sorted(set(quoted).difference(names)):
        if keyword.iskeyword(name) or hasattr(builtins, name):
            continue
        if any(name in split_name(each) or name == f"{each}_" for each in names):
            continue  # It is short for that one, or the attribute that is fitted from it.
        like = [each for each in names if _is_respelt(name, each)]
        if len(like) != 1 or any(n.text == name for entry in doc.entries for n in entry.names):
            continue
        own = (each for each in doc.entries if any(n.text == like[0] for n in each.names))
        if any(f"`{name}`" in doc.read(each.description) for each in own):
            continue  # An entry explains its parameter by something else.
        places = list(whole_words(file.text, name, function.span))
        spans = [each.span for each in inlines_of(doc) if each.text == name and not each.role]
        # What also stands in a formula, an example or the code is something of its own.
        others = (each for each in places if each not in spans)
        if spans and all(not is_compound(name) and _is_word(file, doc, each) for each in others):
            yield Stray("parameter", name, spans, function.index, like[0])


def _is_respelt(name: str, parameter: str) -> bool:
    """A part of a parameter's name, and a plural beside one value, are often meant."""
    same_count = len(split_name(name)) == len(split_name(parameter))
    is_plural = not is_compound(name) and name.endswith("s") and not parameter.endswith("s")
    is_whole = same_count or folded(name) == folded(parameter)
    return is_whole and not is_plural and bool(closest(name, [parameter])[1])


def _is_word(file: File, doc: Doc, span: Span) -> bool:
    is_spaced = re.match(r" \w+[,.]?\s[a-zA-Z\s]", file.text[span.start - 1 : span.end + 3])
    return doc.span.covers(span) and bool(is_spaced)
