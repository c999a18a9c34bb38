"""The places where prose states a default."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

Standing = Literal["alone", "qualified", "explained"]

_VALUE = (
    r"(?P<open>(?::\w+:)?`{1,2}|\*{1,2}|[\\@][cpab]\s+|<(?:code|tt|b)>)?"
    r"(?P<value>[-+]?(?:0[xXoObB][\da-fA-F]++|(?:\d{1,3}(?>,\d{3})++|\d[\d_]*+)(?:\.\d++)?|\.\d++)"
    r"(?:\.?[eE][-+]?\d++)?f?|'[^'\n]*+'|\"[^\"\n]*+\"|[A-Za-z_]\w*+(?>(?:\.|::)[A-Za-z_]\w*+)*+)"
    r"(?P<close>`{1,2}|\*{1,2}(?![\w(])|</(?:code|tt|b)>)?"
)
_CLAUSE_START = re.compile(r"(?:\A|[.,;:(\[!?-]|\n)\s*(?:(?:the|its|optional|and)\s+)?\Z", re.I)
_SENTENCE_END = re.compile(r"\s*\Z|\.(?:\s|\Z)|\.?\s*[)\]]|[ \t]*\n[ \t]*[\nA-Z]|,\s*optional")
_EXPLANATION = re.compile(r"\s*[,;(]\s*(?:[a-z]|\Z)|\s+(?:which|meaning|i\.e\.)", re.I)
_CONDITION = re.compile(r"\b(?:if|when|unless|otherwise|except|for|on|or|else)\b", re.I)
# "In MATLAB," and "Without a GPU," open a case. "In seconds," and "From 0 to 1," do not.
_CIRCUMSTANCE = re.compile(
    r"(?:\A\s*+(?i:in|without)|(?:\A|\n)\s*+(?:In|With|Without|From|Before|After|Until|Under))"
    r" (?![a-z]++(?<=s),|percent|\d)"
)
_ITEM = re.compile(r"\n\s*+(?:[-*] ++`*+\w++`*+ ?[:(]|(?P<typed>\w++ \([^()\n]++\):)).*+\Z")
_OF_ANOTHER = re.compile(r"(?:\b[A-Z][a-z]++[A-Z]\w*+|\w's|\boriginal) \Z")  # "PyTorch default"
_STOP = re.compile(r"[.!?]\s|[()\[\]]|\n\s*\n")


class Claim(NamedTuple):
    """A stated default. `start` and `end` leave out markup, and take in a string's quotes.

    A claim stands `alone` in a clause of its own, and is `qualified` inside a longer sentence.
    It is `explained` where the words around it say what that very value does. `clause` takes
    in the words that make it a claim.
    """

    written: str
    start: int
    end: int
    standing: Standing
    clause: tuple[int, int]


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    lead = (
        r"\b(?:by\s+default\s*+[,:]?\s*+(?:(?:it|this)\s+is\s+)?(?:set\s+to\s+)?"
        r"|default(?:s|ed|ing)?(?:\s+value)?(?:\s*+[:=]\s*+|\s++(?:is\s+set\s+to|is|to):?\s++|\s++))"
    )
    return (
        re.compile(f"(?i:{lead}){_VALUE}"),
        re.compile(rf"(?<![\w.`'\"*-]){_VALUE}(?P<tail>\s+by\s+default\b)"),
        re.compile(rf"\b[Ii]f\s+{_VALUE}\s*\((?i:(?:the\s+)?default)\)"),
        re.compile(rf"\A[\w.]++(?:\[[^\n=]*\])?(?> (?:or|\|) [\w.]++)*+ ?=\s*+{_VALUE}\s*+\Z"),
    )


def claims_in(text: str, *, is_type: bool) -> Iterator[Claim]:
    """`is_type` is for the type of an entry, which may be written `float = 0.5`."""
    leading, trailing, marked, assigned = _patterns()
    if "efault" not in text:
        if is_type and (found := assigned.match(text)):
            yield Claim(found["value"], *found.span("value"), "alone", found.span("value"))
        return
    for found in (*leading.finditer(text), *trailing.finditer(text)):
        if bool(found["open"]) and not found["close"] and found["open"][0] not in "\\@":
            continue  # The markup holds more than this value.
        if standing := _standing(text, found, is_type=is_type):
            start, end = found.span("value")
            end += _ends_with_a_point(text, found)
            yield Claim(
                text[start:end], start, end, standing, (found.start(), max(found.end(), end))
            )
    for found in marked.finditer(text):
        yield Claim(found["value"], *found.span("value"), "explained", found.span())


def _ends_with_a_point(text: str, found: re.Match[str]) -> bool:
    """In `(default: 1.)` the point is the number's, since no sentence ends there."""
    is_assigned = text[found.start() : found.start("value")].rstrip().endswith((":", "="))
    is_whole = found["value"].lstrip("-").isdigit()
    return is_assigned and is_whole and text.startswith(".)", found.end("value"))


def _standing(text: str, found: re.Match[str], *, is_type: bool) -> Standing | None:
    before = text[max(found.start() - 200, 0) : found.start()]
    own_clause = bool(_CLAUSE_START.search(before[-40:]))
    sentence = _STOP.split(before)[-1]
    if _OF_ANOTHER.search(before[-40:]) and found[0][0] == "d":
        return None
    is_a_case = _CONDITION.search(sentence) or _CIRCUMSTANCE.search(sentence)
    if not is_type and is_a_case and not (own_clause and found[0][0] == "D"):
        return None
    item = _ITEM.search(before)  # An item of a list within the entry may have its own default.
    if item and item["typed"]:
        return None
    if _SENTENCE_END.match(text, found.end()):
        if own_clause and not item:
            return "alone"
        # In a longer sentence, a quoted word is as often a part of the value, or an example.
        is_quoted = found["value"][0] in "'\""
        return None if is_quoted or "tail" in found.re.groupindex else "qualified"
    if own_clause and _EXPLANATION.match(text, found.end()):
        rest = _STOP.split(text[found.end() :].lstrip(" ("))[0]
        return None if _CONDITION.search(rest) else "explained"
    return None
