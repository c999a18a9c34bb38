"""The names that a doc claims as parameters, and which of them are stale."""

# ruff: noqa: SIM905

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from docfix.api import Doc, Entry, Name, Span, edit_distance
from docfix_codemods.param_name.occurrences import occurrences
from docfix_codemods.param_name.signature import Subject

_SIGNATURE_LINE = re.compile(r"(?>\w++\.)*+(\w++)\(([^()]*+(?>\([^()]*+\)[^()]*+)*+)\)[ \t]*+")
_NESTED = re.compile(r"\([^()]*+\)|(?<=[\w=])\[[^\[\]]*+\]|\{[^{}]*+\}|'[^']*+'|\"[^\"]*+\"")
_LISTED_NAME = re.compile(r"(?:^|,)[\s\[\\]*+(\*{0,2})([^\W\d]\w*+)(?=\s*+(?:[=:,\[\]]|$))")
# Words that head a remark, not an entry, when they stand where a name would.
_REMARKS = frozenset(
    "none note notes nb todo fixme example examples return returns yields raises warning default"
    " defaults see optional required where references usage void nothing"
    " keywords arguments parameters".split()
)
_GLUED = re.compile(r":(\w++)")
_TYPE_WORDS = frozenset(
    "int integer float bool boolean str string dict list tuple array optional".split()
)
LIKE_AN_ENTRY = (re.compile(r"\n[ \t]*+(?:[-*] )?`*+\Z"), re.compile(r"`*+(?: ?:| \(| --? )"))
_UNFINISHED = re.compile(r" (?:the|an?|of|as|and|or|are)[ \t]*+\n[ \t]*+\Z")
_AFTER_A_SLASH = re.compile(r"param\S*+[ \t]++(?>\w++/)++\Z")  # As in `\\param x/y/z`.
_RETIRED = re.compile(r"\b(?:deprecated|no longer|obsolete|(?:been|was) removed)\b", re.IGNORECASE)


@dataclass(eq=False)
class Claim:
    """One documented name. Those of a signature line have no entry.

    `repeats` is the claim that already documents the parameter of this name.
    """

    name: Name
    entry: Entry | None
    description: str = ""
    is_stale: bool = False
    repeats: Claim | None = None

    @property
    def is_doxygen(self) -> bool:
        return self.entry is not None and self.entry.markup == "doxygen"


def entry_claims(subject: Subject) -> list[Claim]:
    """List the names of a doc's entries in order, without those that are right for no parameter."""
    doc, signature = subject.doc, subject.signature
    real = [parameter.name for parameter in signature.parameters]
    claims = []
    for entry in doc.entries:
        if entry.kind not in subject.kinds:
            continue
        description = " ".join(doc.read(entry.description).split())
        for name in _name_before_type(doc, entry, real) or _listed_names(entry, real):
            claim = Claim(name, entry, description, name.text not in real)
            if not claim.is_stale or not (
                _is_remark(claim) or _ends_a_sentence(doc, entry) or signature.accepts(name.text)
            ):
                claims.append(claim)
    claims = [each for each in claims if not _only_refers(doc, each, claims)]
    _mark_repeats(claims, real)
    return claims


def has_unread_entry(subject: Subject, name: str) -> bool:
    """Tell whether a parameter is documented after all, in a form that is not read as an entry."""
    doc = subject.doc
    read = [entry.span for entry in doc.entries if entry.kind != "return" or entry.names]
    read += [entry.description for entry in doc.entries] + [doc.summary]
    heads = occurrences(subject.file.text, name, *LIKE_AN_ENTRY, doc.span)
    if any(not any(span.covers(head) for span in read) for head in heads):
        return True
    return any(occurrences(subject.file.text, name, _AFTER_A_SLASH, within=doc.span))


def line_claims(subject: Subject) -> list[Claim]:
    signature = subject.signature
    real = {parameter.name for parameter in signature.parameters}
    return [
        Claim(name, None, is_stale=name.text not in real)
        for name in signature_line(subject.doc, subject.definition.name)
        if name.text in real or not signature.accepts(name.text)
    ]


def signature_line(doc: Doc, function: str) -> list[Name]:
    """Read the names of a first paragraph such as `clip(x, low=0) -> array`."""
    summary = doc.read(doc.summary)
    found = _SIGNATURE_LINE.match(summary)
    if not found or found[1] != function or summary[found.end() :][:1] not in ("", "-", "\n"):
        return []
    listed = _NESTED.sub(lambda nested: "0" * len(nested[0]), found[2])
    start = doc.summary.start + found.start(2)
    return [
        Name(name[2], Span(start + name.start(2), start + name.end(2)), len(name[1]))
        for name in _LISTED_NAME.finditer(listed)
    ]


def puts_types_first(subject: Subject, claims: list[Claim]) -> bool:
    """Tell a house style such as `@param dict:options`, or `int : size` in several entries."""
    real = {each.name for each in subject.signature.parameters}
    stale = [claim for claim in claims if claim.is_stale]
    glued = (_GLUED.match(subject.file.text, claim.name.span.end) for claim in stale)
    types = [c.name.text for c in stale if c.name.text in _TYPE_WORDS and _is_docstring_entry(c)]
    return any(each and each[1] in real for each in glued) or len(types) > len(set(types))


def _is_docstring_entry(claim: Claim) -> bool:
    return claim.entry is not None and claim.entry.markup in ("numpy", "google")


def _name_before_type(doc: Doc, entry: Entry, real: list[str]) -> list[Name]:
    """Read `@param size int:`. Only Sphinx has a rule that the type comes first."""
    if entry.markup == "sphinx":
        return []
    if not (entry.type and entry.names) or entry.type.start > entry.names[0].span.start:
        return []
    first = doc.read(entry.type)
    return [Name(first, entry.type)] if first in real and entry.names[0].text not in real else []


def _listed_names(entry: Entry, real: list[str]) -> list[Name]:
    """What follows the comma is prose in `\\param size, in bytes`, and a type in `size, int`."""
    names = [name for name in entry.names if name.text != "..."]
    if entry.markup != "doxygen":
        return names[:1] + [n for n in names[1:] if n.text in real or n.text not in _TYPE_WORDS]
    for number, name in enumerate(names[1:], 1):
        spaced = name.span.start > names[number - 1].span.end + 1
        near = len(name.text) > 3 and any(edit_distance(name.text, r, 1) <= 1 for r in real)
        if name.text == names[0].text or (spaced and name.text not in real and not near):
            return names[:number]
    return names


def _is_remark(claim: Claim) -> bool:
    name = claim.name.text
    if claim.is_doxygen:
        return name.lower() in ("none", "void", "nothing") and len(claim.description) < 2
    is_heading = name.lower() in _REMARKS and (name[0].isupper() or name in ("none", "return"))
    return is_heading or bool(_RETIRED.search(claim.description, 0, 60))


def _ends_a_sentence(doc: Doc, entry: Entry) -> bool:
    """A wrapped line that was not indented looks like an entry: "one of the / following:"."""
    at = entry.span.start - doc.span.start
    is_bare = entry.markup == "google" and entry.type is None
    return is_bare and bool(_UNFINISHED.search(doc.text, max(at - 80, 0), at))


def _only_refers(doc: Doc, claim: Claim, claims: list[Claim]) -> bool:
    """In "unless @param size is 0", the command stands for `@p`, and is no second entry."""
    if claim.entry is None or claim.entry.markup != "doxygen":
        return False
    at = claim.entry.span.start - doc.span.start
    is_within_a_sentence = doc.text[doc.text.rfind("\n", 0, at) + 1 : at].rstrip()[-1:].islower()
    others = (each for each in claims if each is not claim)
    return is_within_a_sentence and any(each.name.text == claim.name.text for each in others)


def _mark_repeats(claims: list[Claim], real: list[str]) -> None:
    """Of several entries with one name, the right one is that nearest to the parameter's place."""
    counts = Counter(claim.name.text for claim in claims if not claim.is_stale)
    for name in (name for name, count in counts.items() if count > 1):
        same = [(n, claim) for n, claim in enumerate(claims) if claim.name.text == name]
        before = set(real[: real.index(name)])
        # Parameters left undocumented shift the places, so only documented ones are counted.
        in_full = len(claims) >= len(real)
        place = len(before) if in_full else len(before & counts.keys())
        _, kept = min(same, key=lambda numbered: abs(numbered[0] - place))
        for _, claim in same:
            if claim is not kept:
                claim.is_stale, claim.repeats = True, kept
