"""The edits that change a name in a doc."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from docfix.api import Edit, File, Parameter, Span, is_english, split_name
from docfix.api.prose import bare_parameter, quoted_parameter
from docfix_codemods.param_name.claims import LIKE_AN_ENTRY, Claim, signature_line
from docfix_codemods.param_name.left_out import ARTICLES, C_NUMBERS, declaration
from docfix_codemods.param_name.occurrences import is_in_prose, is_quoted, occurrences
from docfix_codemods.param_name.pairing import Pair
from docfix_codemods.param_name.signature import Subject
from docfix_codemods.param_name.stated import written_type

_MARKS = ("\\p ", "@p ", "\\a ", "@a ")
_BRACKETS = (re.compile(r"\s\[\Z"), re.compile(r"\](?![(\[:_])"))
_NEXT_WORD = re.compile(r"[ \t]++(\w++)")
_SECOND_NAME = re.compile(r":?[ \t*&]++(\w++)(?=:?\s)")
_ENDS_A_HEAD = re.compile(r":\s| = [A-Za-z]++ [A-Za-z]")  # `n = 0 stops` is a formula.


def renaming(subject: Subject, pair: Pair, new: str) -> tuple[Edit, ...]:
    """Write the new name in the entry, in its `:type:` field, and where the doc quotes the old."""
    doc, claim, old = subject.doc, pair.claim, pair.claim.name.text
    spans = {claim.name.span}
    namesakes = [e for e in doc.entries if any(name.text == old for name in e.names)]
    others = [entry for entry in namesakes if entry is not claim.entry and entry.kind != "type"]
    if not claim.repeats and not any(entry.kind in subject.kinds for entry in others):
        listed = [name for entry in namesakes if entry.kind == "type" for name in entry.names]
        listed += signature_line(doc, subject.definition.name)
        spans.update(name.span for name in listed if name.text == old)
        # A quoted name may as well mean the result, attribute, function or key that shares it.
        means_another = others or _is_at_the_top(subject.file, old) or _is_a_key(subject, old)
        if not means_another and not subject.signature.doubts(old):
            # In another entry, a lone letter is as likely a count or a symbol of a formula.
            apart = [e.span for e in doc.entries if e is not claim.entry] if len(old) == 1 else []
            said = list(quoted_parameter(doc, old, of=subject.definition))
            if pair.names_the_type:  # Then only a command that marks a parameter is sure to.
                said = [s for s in said if subject.file.text.endswith(_MARKS, 0, s.start)]
            else:
                said += _other_mentions(subject, old)
            spans.update(s for s in said if not any(e.covers(s) for e in apart))
    elif claim.repeats:
        below = (entry for above, entry in pairwise(doc.entries) if above is claim.entry)
        fields = [entry for entry in namesakes if entry.kind == "type"]
        spans.update(entry.names[0].span for entry in below if entry in fields[1:])
    return tuple(name_edit(subject.file, span, new) for span in sorted(spans))


def _is_at_the_top(file: File, name: str) -> bool:
    return name in file.members(None) or any(each.bound == name for each in file.outline.imports)


def _is_a_key(subject: Subject, name: str) -> bool:
    code = subject.file.read(subject.definition.span).replace(subject.doc.text, "")
    return is_quoted(code, name)


def _other_mentions(subject: Subject, name: str) -> Iterator[Span]:
    """Yield the name in prose and, unless the class around has such a member, in `:attr:`."""
    file, owner = subject.file, subject.file.parent(subject.definition)
    if not owner or not (name in file.members(owner) or f"self.{name}" in file.read(owner.span)):
        yield from quoted_parameter(subject.doc, name, roles={"attr", "obj"})
        # What heads an item of another list is that list's: a column, a key or a result.
        heads = set(occurrences(file.text, name, *LIKE_AN_ENTRY, subject.doc.span))
        yield from (span for span in bare_parameter(subject.doc, name) if span not in heads)
        yield from _in_brackets(subject, name)


def _in_brackets(subject: Subject, name: str) -> Iterator[Span]:
    """`[m]` may be a unit, but not in a doc that writes its other parameters so."""

    def places(word: str) -> Iterator[Span]:
        found = occurrences(subject.file.text, word, *_BRACKETS, subject.doc.span)
        return (span for span in found if is_in_prose(subject.doc, span))

    others = (each.name for each in subject.signature.parameters if len(each.name) > 2)
    if any(any(places(other)) for other in others if other != "out"):
        yield from places(name)


def name_edit(file: File, span: Span, new: str) -> Edit:
    """Keep the escape that the old name had before a trailing underscore."""
    escape = re.search(r"\\+(?=_$)", file.read(span))
    return Edit(file.path, span, f"{new[:-1]}{escape[0]}_" if escape and new[-1] == "_" else new)


def rejoining(subject: Subject, claim: Claim, parameter: Parameter) -> Edit | None:
    """Mend `\\param leaf size` and `\\param int size.`, where the name is there, but not first."""
    file, span = subject.file, claim.name.span
    if claim.entry and claim.entry.markup == "sphinx" and (kind := claim.entry.type):
        whole = Span(kind.start, span.end)  # Sphinx takes the first word of the name for a type.
        is_split = file.read(whole) == parameter.name.replace("_", " ")
        return Edit(file.path, whole, parameter.name) if is_split else None
    if not claim.entry or claim.entry.markup != "doxygen":
        return None
    if declared := declaration(subject, claim, parameter):
        return Edit(file.path, declared, parameter.name)
    following = _NEXT_WORD.match(file.text, span.end)
    words = split_name(parameter.name)
    joined = split_name(f"{claim.name.text}_{following[1]}") if following else ()
    is_split = "".join(joined) == "".join(words)
    if following and (is_split or following[1] == parameter.name):
        rest = file.text[following.end() : claim.entry.span.end].split()
        is_prose = not is_split and claim.name.text.lower() in ARTICLES
        if rest and not is_prose and (rest[0] in (*ARTICLES, "is", "-", ":") or rest[0].istitle()):
            return Edit(file.path, Span(span.start, following.end()), parameter.name)
    for name in occurrences(file.text, parameter.name, within=Span(span.end, claim.entry.span.end)):
        if "".join(file.text[span.start : name.start].split()) == parameter.type.replace(" ", ""):
            return Edit(file.path, Span(span.start, name.end), parameter.name)
    return None


def undoubling(subject: Subject, claim: Claim, parameter: Parameter) -> Edit | None:
    """Drop a word before the name, where a rename would give `\\param size size = In bytes`."""
    file, span, word = subject.file, claim.name.span, claim.name.text
    second = _SECOND_NAME.match(file.text, span.end)
    if not claim.entry or not second or second[1] != parameter.name:
        return None
    ending = _ENDS_A_HEAD.match(file.text, second.end())
    if claim.is_doxygen:
        # In `\\param Tray tray to fill`, the first word is the name and the second is prose.
        is_type = word in re.findall(r"\w+", parameter.type) and word.lower() != second[1].lower()
        is_head = bool(ending) or (is_type and not is_english(word)) or word in C_NUMBERS
    else:  # A `:type:` field of the old name needs the rename.
        is_typed = not claim.repeats and written_type(subject, claim)
        is_head = ending is not None and ending[0][0] == second[0][0] == ":" and not is_typed
    return Edit(file.path, Span(span.start, second.end()), parameter.name) if is_head else None


def swapping(subject: Subject, claim: Claim, parameter: Parameter) -> Edit | None:
    """Mend `:param size int:` and `int : size`, where the name stands in the place of the type."""
    entry, file = claim.entry, subject.file
    if not entry or not entry.type or file.read(entry.type) != parameter.name:
        return None
    if entry.markup == "numpy":
        joint = file.text[claim.name.span.end : entry.type.start]
        span = Span(claim.name.span.start, entry.type.end)
        is_sole = joint.strip() == ":" and len(entry.names) == 1
        return Edit(file.path, span, parameter.name + joint + claim.name.text) if is_sole else None
    if entry.markup != "sphinx":
        return None
    span = Span(entry.type.start, claim.name.span.end)
    return Edit(file.path, span, f"{claim.name.text} {parameter.name}")


def inserting(subject: Subject, claim: Claim, new: str) -> Edit:
    """Add the name that an entry left out, keeping the word that stood in its place."""
    span, markup = claim.name.span, claim.entry.markup if claim.entry else ""
    if markup == "sphinx":
        return Edit(subject.file.path, Span(span.end, span.end), f" {new}")
    joint = " : " if markup == "numpy" else " "
    return Edit(subject.file.path, Span(span.start, span.start), new + joint)
