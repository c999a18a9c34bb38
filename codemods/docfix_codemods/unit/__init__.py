"""`unit`: the code fixes a value's unit, and the docs omit or contradict it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from docfix.api import Codemod, Doubt, Edit, File, Finding, Language, Project, Span
from docfix_codemods.unit.collector import SUBJECTS
from docfix_codemods.unit.grading import GRADES, PROOFS, Verdict
from docfix_codemods.unit.sinks import RESULT, UnitSettings
from docfix_codemods.unit.subjects import Subject
from docfix_codemods.unit.units import UNITS, Mention, is_misspelt_in, mentions
from docfix_codemods.unit.verdicts import Judge
from docfix_codemods.unit.wording import is_moment, phrase, place_for, usual_spelling

RULE = "unit"
# A package called `testing` is often public, so it is not among these.
_IN_TESTS = re.compile(r"(?i)(?:^|[/_-]|unit)test(?:s|suite)?/|(?:^|/)tests?[_-][^/]*+/")
_BY_THE_CALENDAR = re.compile(r"(?:\bin |[(\[])(?:years?|yrs?|months?)\b")
_PUBLIC_HEADER = re.compile(r"(?:^|(?:^|/)include/(?>[^/]++/)*+)[^/.]++\.(?:h\w*+|cuh)$")
_SAYS_BYTES = re.compile(r"(?i)\bin[\s*/!]++bytes\b")
_CUTS_TEXT = re.compile(r"(?:hex|urlsafe|encode)[^\n\[]*+\[0?: ?(\w++)\]")
_GREEK = re.compile(r"(?:alpha|beta|gamma|theta|phi|psi|chi)(?![a-z])")
_COMPLEX = re.compile(r"\b1(?:\.0?)?j\b|\bcomplex(?:64|128)?\b")
_ACCESS = re.compile(r"\n[ \t]*+(public|protected|private)[ \t]*+:")
_PRIVATE = re.compile(r"(?:^|\.)_[^\W_]")
_PART_OF_A_TURN = {
    "degrees": re.compile(r"\b(?:90|180|360)\b"),
    "radians": re.compile(r"(?<![a-z])pi\b|π", re.I),
}


def _find(project: Project) -> Iterator[Finding]:
    judge = Judge(project)
    for path in judge.paths():
        for subject in judge.subjects(path).subjects:
            verdict = judge.verdict(path, subject)
            file = project.file(path) if verdict else None
            report = _contradicted if subject.declared else _omitted
            if verdict and file and (finding := report(project, file, subject, verdict)):
                yield finding


def _omitted(project: Project, file: File, subject: Subject, verdict: Verdict) -> Finding | None:
    unit, path = verdict.unit, file.path
    place = place_for(subject.name, subject.description, unit.dimension)
    # Amounts such as "5 seconds" give the unit if it is this one, and cast doubt if it is not.
    amounts = [m for m in mentions(subject.description) if m.unit.dimension == unit.dimension]
    if place is None or unit.dimension not in subject.hints or any(m.unit is unit for m in amounts):
        return None
    if is_misspelt_in(subject.description, unit) or _goes_without_saying(file, subject, verdict):
        return None
    if unit.name == "bytes" and _counts_characters(file, subject):
        return None
    doubts = list(verdict.doubts)
    for amount in amounts:
        note = f"the description speaks of {amount.unit.name}"
        doubts.append(Doubt(path, _span(subject, amount), note, "other-unit"))
    if unit.dimension == "time" and is_moment(subject.description):
        note = "it may be a point in time, whose origin matters too"
        doubts.append(Doubt(path, subject.span, note, "moment"))
    if _is_private(file, subject):
        note = "it is private, so its few readers may know the unit"
        doubts.append(Doubt(path, subject.span, note, "private"))
    if not place.fluent:
        note = "the description names no quantity, so the unit gets a sentence of its own"
        doubts.append(Doubt(path, subject.span, note, "own-sentence"))
    at = subject.span.start + place.offset
    edit = Edit(path, Span(at, at), phrase(unit, place, file.text))
    return Finding(
        RULE,
        path,
        edit.span,
        f"{_called(subject)} is in {unit.name}, and its description does not say so",
        verdict.evidence,
        (GRADES.fix(project, verdict.basis, f"Add `in {unit.name}`", [edit], doubts),),
        subject.symbol,
        certain=verdict.is_proven and not doubts,
    )


def _counts_characters(file: File, subject: Subject) -> bool:
    """In `token_hex(length)[:length]`, the bytes only make sure that the text is long enough."""
    if file.language is not Language.PYTHON or subject.source.startswith("."):
        return False
    code = file.read(file.outline.definitions[subject.holder].span)
    return any(cut[1] == subject.source for cut in _CUTS_TEXT.finditer(code))


def _is_private(file: File, subject: Subject) -> bool:
    if _PRIVATE.search(subject.symbol.rpartition(".")[0]):
        return True
    if file.language is not Language.CPP or not subject.source.startswith("."):
        return False
    owner = file.outline.definitions[subject.holder]
    labels = _ACCESS.findall(file.text, owner.span.start, subject.span.start)
    return bool(labels) and labels[-1] != "public"


def _goes_without_saying(file: File, subject: Subject, verdict: Verdict) -> bool:
    if _IN_TESTS.search(file.path):  # Nobody reads tests as a manual.
        return True
    if verdict.unit.dimension == "time" and _BY_THE_CALENDAR.search(subject.description):
        return True
    if _is_shown_by_figures(file, subject, verdict):
        return True
    if verdict.unit.name == "bytes" and _is_private(file, subject):
        return True
    if verdict.unit.name == "bytes" and file.language is Language.CPP:
        # C counts in bytes. Only an interface that says so of other sizes is missing the words.
        is_interface = _PUBLIC_HEADER.search(file.path) and not subject.source.startswith(".")
        return not (verdict.is_proven and is_interface and _SAYS_BYTES.search(file.text))
    # Beside complex numbers, a Greek letter is a phase, which nobody gives in degrees.
    is_greek = verdict.unit.name == "radians" and _GREEK.match(subject.name)
    return bool(is_greek and _COMPLEX.search(file.text))


def _is_shown_by_figures(file: File, subject: Subject, verdict: Verdict) -> bool:
    """Nobody who reads "from 0 to pi", in the entry or above the entries, asks for the unit."""
    if (turn := _PART_OF_A_TURN.get(verdict.unit.name)) is None:
        return False
    doc = file.doc_at(subject.span)
    above = doc.read(Span(doc.span.start, doc.entries[0].span.start)) if doc and doc.entries else ""
    return bool(turn.search(f"{above} {subject.description}"))


def _contradicted(
    project: Project, file: File, subject: Subject, verdict: Verdict
) -> Finding | None:
    unit, declared = verdict.unit, UNITS[subject.declared]
    found = mentions(subject.description)
    if unit.dimension != declared.dimension or any(m.unit is unit for m in found):
        return None
    spelling = usual_spelling(unit, file.text)[0]
    old = [m for m in found if m.unit is declared]
    mended = [m for m in old if m.declared or (m.amount and m.amount == subject.default)]
    edits = [Edit(file.path, _span(subject, m), spelling) for m in mended]
    for number, (first, second) in enumerate(pairwise(mended), 1):
        if subject.description[first.end : second.start] == " (":  # "milliseconds (ms)"
            short = Span(edits[number].span.start - 2, edits[number].span.end + 1)
            edits[number] = Edit(file.path, short, "")
    left = [_span(subject, m) for m in old if m not in mended]
    if (turn := _PART_OF_A_TURN.get(declared.name)) and turn.search(subject.description):
        left.append(subject.span)
    verb = "gives" if subject.source == RESULT else "takes"
    if subject.source == RESULT and (doc := file.doc_at(subject.span)):
        in_summary = any(m.unit is declared for m in mentions(doc.read(doc.summary)))
        left += [doc.summary] if in_summary and not doc.summary.covers(subject.span) else []
    note = f"the docs would still count in {declared.name} here"
    doubts = [*verdict.doubts, *(Doubt(file.path, span, note, "still-stated") for span in left)]
    basis = "contradicted" if verdict.basis in PROOFS else "contradicted-by-hint"
    return Finding(
        RULE,
        file.path,
        edits[0].span,
        f"{_called(subject)} is documented in {declared.name}, but the code {verb} it in"
        f" {unit.name}; either may be the mistake",
        verdict.evidence,
        (GRADES.fix(project, basis, f"Write `{spelling}`", edits, doubts),),
        subject.symbol,
        certain=verdict.is_proven,
    )


def _called(subject: Subject) -> str:
    if subject.source == RESULT:
        return f"The result of `{subject.symbol.split('.')[-2]}`"
    return f"`{subject.name}`"


def _span(subject: Subject, mention: Mention) -> Span:
    return Span(subject.span.start + mention.start, subject.span.start + mention.end)


CODEMOD = Codemod(
    RULE,
    "The code fixes a value's unit; the docs omit or contradict it",
    _find,
    (SUBJECTS,),
    UnitSettings,
    bases=GRADES.bases,
)
