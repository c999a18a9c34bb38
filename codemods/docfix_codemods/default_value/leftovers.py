"""What the rest of an entry says, which must still be true once its default is corrected."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from docfix.api import Doc, Doubt, Span
from docfix.api.prose import blocks_of
from docfix_codemods.default_value.bounds import breaks_a_bound
from docfix_codemods.default_value.claims import claims_in
from docfix_codemods.default_value.suspects import Statement, Suspect
from docfix_codemods.default_value.values import Value, read_value

_SENTENCE = re.compile(r"\S(?>[^.;!?\n]|[.;!?](?!\s)|\n(?![ \t]*\n))*+")
_IN_WORDS = re.compile(
    r"\bby\s+default\b|\((?:the\s+)?default\)|\bis\s+the\s+default\b"
    r"|\bdefault\s+(?:value|behaviou?r|setting|is|of)\b",
    re.I,
)
_SAYS_DEFAULT = re.compile(r"(?i)default|\bunless (?:you|given|specified|set)\b|without arguments")
_CONDITIONAL = re.compile(r"\W*(?:if|when)\b", re.I)
_IF_OMITTED = re.compile(
    r"\b(?:if|when) (?:omitted|not (?:given|specified|provided|passed)),?(?>\s\w++){3}", re.I
)
_REFERS_BACK = re.compile(
    r"(?:(?:this|that|which|it)\s+(?:means|is|corresponds|disables|enables|gives|will)"
    r"|no|so|thus|hence|therefore|i\.e|in\s+(?:this|that|which)\s+case)\b",
    re.I,
)
_RESTRICTS = re.compile(
    r"\bonly\b.{0,80}\b(?:supported|implemented|allowed|works)\b(?!\s+(?:if|when|for|with|in|on)\b)"
    r"|\bsupports\s+only\b|\bonly\s+supports\b|\bnot\s+(?:yet\s+|currently\s+)?(?:supp|implem)\w+ed\b"
    r"|\b(?:for\s+now|unsupported|always)\b",
    re.I | re.S,
)
_ADVISES = r"(?i)\b(?:can|may|could)\b[^.]{0,20}\bset\b[^.]{0,20}\bto\W+"
_RANGE = re.compile(
    r"(?:between|from|in|range|interval)\s+`*[\[(]?(-?\d[\d.]*)`*(?:,|\s+and|\s+to)\s*`*(-?\d+\.?\d*)",
    re.I,
)
# "If 0", "set to 0", "> 0" and "0 disables" speak of one case, whatever the default is.
_CASE_BEFORE = re.compile(
    r"(?:\b(?:if|when|unless|set(?:ting)?|pass|use|between|than|value\s+of)\b[^,]{0,40}|[<>=]\s*)\Z",
    re.I,
)
_IF = re.compile(r"\b(?:if|when)\W+(?:obj\W+)?\Z", re.I)
_CASE_AFTER = re.compile(r"['\"`*]*\s*(?::|(?:means|disables|enables|indicates|turns|for|to)\b)")
_GIVES_A_REASON = re.compile(r"\b(?:[Ww]e|because|chosen|comes from|taken from)\b")
_IN_PERCENT = re.compile(r"\b(?:in|as a) per ?cent", re.I)
_NARROW_TYPE = re.compile(r"\W*(bool|int)(?:ean|eger)?\W*(?:optional|default|\Z)", re.I)


class Sentence(NamedTuple):
    """In `text`, each clause that states a default in so many words is blanked."""

    text: str
    span: Span
    follows_claim: bool


def sentences(suspect: Suspect) -> list[Sentence]:
    found, stated = [], {each.written for each in suspect.statements}
    for part in suspect.described.parts:
        text, ends = part.text, []
        for claim in claims_in(text, is_type=part.is_type):
            value = read_value(claim.written)
            if value and value.kind == "name" and claim.written not in stated:
                continue  # As in "By default, stop": a word, and no value.
            start, end = claim.clause
            text = text[:start] + " " * (end - start) + text[end:]
            ends.append(end)
        for match in _SENTENCE.finditer(text):
            lead = len(match[0]) - len(match[0].lstrip(".) \n"))
            start = match.start() + lead
            follows = any(end <= start and not text[end:start].strip(".) \n") for end in ends)
            found.append(Sentence(match[0][lead:], part.span(start, match.end()), follows))
    return found


def told_in_words(path: str, rest: list[Sentence]) -> Doubt | None:
    """Find prose that says what the default does. It was written for the old one."""
    for text, span, follows_claim in rest:
        if _IN_WORDS.search(text) or (follows_claim and _REFERS_BACK.match(text)):
            return Doubt(path, span, "this says what the default does", "default-elsewhere")
    return None


def _bare(written: str) -> str:
    return re.escape(written.strip("'\""))


def _whole_value(written: str) -> re.Pattern[str]:
    value = _bare(written)  # A pattern that starts with plain text is much quicker to search for.
    return re.compile(rf"{value}(?<![\w.]{value})(?!(?!x\d)\w|\.\d)")


def restating(rest: list[Sentence], wrong: Statement, new: str) -> Span | None:
    """Find a sentence with the old value in it, other than as one case or one of the choices."""
    old, new = _whole_value(wrong.written), _bare(new)
    for text, span, _ in rest:
        for found in old.finditer(text):
            before = text[max(found.start() - 60, 0) : found.start()]
            is_case = (
                _CASE_BEFORE.search(before)
                or _CASE_AFTER.match(text, found.end())
                or re.search(rf"(?<![\w.]){new}(?!\w)", text)
            )
            is_chosen = "efault" in text or _GIVES_A_REASON.search(text)
            if not is_case or (is_chosen and not _IF.search(before)):
                return span
    return None


def restating_outside(doc: Doc, suspect: Suspect, wrong: Statement) -> Span | None:
    """Find a sentence outside the entry, or a signature line, that gives the old default."""
    old, value = _bare(wrong.written), _whole_value(wrong.written)
    holder = suspect.held.holder
    others = {each.name for each in holder.parameters or ()} - {suspect.name}
    # A constructor is called by the name of its class.
    calls = tuple(f"{name}(" for name in (holder.name, *holder.scope[-1:]))
    for block in (each for each in blocks_of(doc) if each.kind == "prose"):
        for match in _SENTENCE.finditer(doc.read(block.span)):
            if not value.search(match[0]):
                continue
            span = Span(block.span.start + match.start(), block.span.start + match.end())
            entries = [
                e for e in doc.entries if e.span.start < span.end and span.start < e.span.end
            ]
            if any(e.span.covers(wrong.span) for e in entries):
                continue
            words = set(re.findall(r"\w+", match[0]))
            is_of_another = words & others or any(each.kind != "return" for each in entries)
            if _SAYS_DEFAULT.search(match[0]) and (suspect.name in words or not is_of_another):
                return span
            is_signature = match[0].startswith(calls)
            if is_signature and re.search(rf"\b{suspect.name}\b[^,=]*+=\W*{old}\b", match[0]):
                return span
    return None


def doubts_of_entry(
    path: str, suspect: Suspect, rest: list[Sentence], real: Value
) -> Iterator[Doubt]:
    for text, span, _ in rest:
        if "efault" in text and not _CONDITIONAL.match(text):
            yield Doubt(path, span, "this speaks of a default too", "default-elsewhere")
        if _IF_OMITTED.search(text):
            yield Doubt(path, span, "this says what the default does", "default-elsewhere")
        if re.search(_ADVISES + re.escape(real.text.strip("'\"")) + r"(?!\w)", text):
            yield Doubt(path, span, "this offers the real default as a change", "ruled-out")
        if real.kind != "number" and _RESTRICTS.search(text):
            yield Doubt(path, span, "this may rule out the real default", "ruled-out")
        if real.kind == "number" and _is_out_of_range(text, real.number):
            yield Doubt(path, span, "the real default is outside this range", "ruled-out")
    for part in suspect.described.parts:
        narrow = _NARROW_TYPE.match(part.text) if part.is_type else None
        if narrow and not _fits(real, narrow[1].lower()):
            note = "the real default is not of this type"
            yield Doubt(path, part.span(*narrow.span(1)), note, "ruled-out")


def _is_out_of_range(text: str, number: float) -> bool:
    if 0 < number < 1 and _IN_PERCENT.search(text):
        return True
    if breaks_a_bound(text, number):
        return True
    found = _RANGE.search(text)
    low, high = map(read_value, found.groups()) if found else (None, None)
    if not low or not high or low.number >= high.number:
        return False
    return not low.number <= number <= high.number


def _fits(real: Value, type_name: str) -> bool:
    if real.kind != "number":
        return real.kind != "string"
    return real.number in (0, 1) if type_name == "bool" else real.number.is_integer()
