"""`unit`: the code fixes a value's unit, and the docs omit or contradict it."""

from __future__ import annotations

from collections.abc import Iterator

from docfix.api import Codemod, Edit, Finding, Fix, Project, Safety, Span
from docfix_codemods.unit.sinks import UnitSettings
from docfix_codemods.unit.subjects import SUBJECTS, Subject
from docfix_codemods.unit.tracing import Strength
from docfix_codemods.unit.units import UNITS, mentions
from docfix_codemods.unit.verdicts import Judge, Verdict
from docfix_codemods.unit.wording import is_moment, phrase, place_for, usual_spelling

RULE = "unit"


def _find(project: Project) -> Iterator[Finding]:
    judge = Judge(project)
    for path in judge.paths():
        for subject in judge.subjects(path).subjects:
            verdict = judge.verdict(path, subject)
            file = project.file(path) if verdict else None
            report = _contradicted if subject.declared else _omitted
            if verdict and file and (finding := report(path, file.text, subject, verdict)):
                yield finding


def _omitted(path: str, text: str, subject: Subject, verdict: Verdict) -> Finding | None:
    unit = verdict.unit
    place = place_for(subject.name, subject.description, unit.dimension)
    # Amounts such as "5 seconds" give the unit if it is this one, and cast doubt if it is not.
    amounts = {m.unit for m in mentions(subject.description) if m.unit.dimension == unit.dimension}
    if place is None or unit.dimension not in subject.hints or unit in amounts:
        return None
    safe = verdict.strength is Strength.PROVEN and place.fluent and not amounts
    safe = safe and not (unit.dimension == "time" and is_moment(subject.description))
    at = subject.span.start + place.offset
    edit = Edit(path, Span(at, at), phrase(unit, place, text))
    return Finding(
        RULE,
        path,
        edit.span,
        f"`{subject.name}` is in {unit.name}, and its description does not say so",
        verdict.evidence,
        (Fix(Safety.SAFE if safe else Safety.UNSAFE, f"Add `in {unit.name}`", (edit,)),),
        subject.symbol,
    )


def _contradicted(path: str, text: str, subject: Subject, verdict: Verdict) -> Finding | None:
    unit, declared = verdict.unit, UNITS[subject.declared]
    found = mentions(subject.description)
    if unit.dimension != declared.dimension or any(m.unit is unit for m in found):
        return None
    start, spelling = subject.span.start, usual_spelling(unit, text)[0]
    edits = tuple(
        Edit(path, Span(start + m.start, start + m.end), spelling)
        for m in found
        if m.unit is declared and (m.declared or (m.amount and m.amount == subject.default))
    )
    return Finding(
        RULE,
        path,
        edits[0].span,
        f"`{subject.name}` is documented in {declared.name}, but the code takes it in {unit.name};"
        " either may be the mistake",
        verdict.evidence,
        (Fix(Safety.UNSAFE, f"Write `{spelling}`", edits),),
        subject.symbol,
    )


CODEMOD = Codemod(
    RULE,
    "The code fixes a value's unit; the docs omit or contradict it",
    _find,
    (SUBJECTS,),
    UnitSettings,
)
