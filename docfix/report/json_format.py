"""Findings as JSON. Lines and columns count from 1; `start` and `end` count bytes of the file."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from docfix.core.choices import Safety
from docfix.core.model import DeferredFix, Edit, Evidence, Finding, Fix, Problem, Span
from docfix.engine.planner import final_edits
from docfix.project.project import Project

FORMAT_VERSION = 1
Json = dict[str, Any]


def render(project: Project, findings: Sequence[Finding], skipped: Sequence[Problem]) -> str:
    report = {
        "version": FORMAT_VERSION,
        "findings": [describe(project, finding) for finding in findings],
        "skipped": [{"path": problem.path, "reason": problem.reason} for problem in skipped],
    }
    return json.dumps(report, indent=2)


def listed_fixes(finding: Finding) -> list[Fix | DeferredFix]:
    """A fix to the docs always comes with its edits, however costly they are."""
    fixes = (
        offer.fix if isinstance(offer, DeferredFix) and not offer.changes_code else offer
        for offer in finding.offers()
    )
    return [offer for offer in fixes if offer]


def describe(project: Project, finding: Finding) -> Json:
    fixes = listed_fixes(finding)
    return {
        "rule": finding.rule,
        **place(project, finding.path, finding.span),
        "symbol": finding.symbol,
        "message": finding.message,
        "certain": finding.certain or finding.grade is Safety.SAFE,
        "evidence": [_evidence(project, evidence) for evidence in finding.evidence],
        "fixes": [_fix(project, offer) for offer in fixes],
    }


def place(project: Project, path: str, span: Span) -> Json:
    file = project.file(path)
    line, column = file.source.position(span.start) if file else (1, 1)
    end_line, end_column = file.source.position(span.end) if file else (1, 1)
    return {
        "path": path,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
    } | ({"cell": cell} if file and (cell := file.source.cell(span.start)) else {})


def _evidence(project: Project, evidence: Evidence) -> Json:
    return {**place(project, evidence.path, evidence.span), "note": evidence.note}


def _fix(project: Project, fix: Fix | DeferredFix) -> Json:
    head = {"safety": fix.safety, "title": fix.title, "basis": fix.basis}
    if isinstance(fix, DeferredFix):
        return {**head, "changes_code": True}
    edits = [edit for edits in final_edits(project, [fix]).values() for edit in edits]
    return {
        **head,
        "changes_code": fix.changes_code,
        "notes": [_evidence(project, note) for note in fix.notes],
        "doubts": [{**_evidence(project, each), "name": each.name} for each in fix.doubts],
        "edits": [described for edit in edits if (described := _edit(project, edit))],
    }


def _edit(project: Project, edit: Edit) -> Json | None:
    file = project.file(edit.path)
    if file is None:
        return None
    return {
        **place(project, edit.path, edit.span),
        "start": file.source.byte_offset(edit.span.start),
        "end": file.source.byte_offset(edit.span.end),
        "text": file.source.with_own_line_ends(edit),
    }
