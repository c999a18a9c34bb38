"""The grades of `path`, and its findings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docfix.api import (
    DeferredFix,
    Doubt,
    Edit,
    Evidence,
    Finding,
    Fix,
    Grades,
    Project,
    Safety,
    Span,
)
from docfix.api.paths import retitled
from docfix.api.prose import is_history

RULE = "path"
GRADES = Grades(
    {
        "own-name": Safety.SAFE,
        "own-folder": Safety.SAFE,
        "pasted-name": Safety.CHOICE,
        "other-depth": Safety.UNSAFE,
        "other-suffix": Safety.UNSAFE,
        "slip": Safety.UNSAFE,
        "same-name": Safety.UNSAFE,
        "renumbered": Safety.UNSAFE,
        "other-signs": Safety.CHOICE,
        "renamed-in-git": Safety.UNSAFE,
        "other-folder": Safety.CHOICE,
        "like-title": Safety.CHOICE,
        "quoted-namesake": Safety.CHOICE,
        "same-image": Safety.CHOICE,
    }
)
_MAX_REPAIRS = 5
_OTHER_SCRIPT = re.compile(r"[^\W\0-\u024f]")


class Repair(NamedTuple):
    """What to write, and the file that it leads to."""

    basis: str
    text: str
    target: str


def finding(
    project: Project,
    page: str,
    span: Span,
    message: str,
    repairs: Sequence[Repair],
    *,
    first: DeferredFix | None = None,
    certain: bool = False,
    doubt: Doubt | None = None,
) -> Finding:
    if len(repairs) > 1:
        doubt = Doubt(page, span, "it may as well mean another", "rival")
    fixes = [fix(project, page, span, each, doubt) for each in repairs[:_MAX_REPAIRS]]
    evidence = [
        Evidence(each.target, Span(0, 0), f"`{each.text}` leads here")
        for each in repairs[:_MAX_REPAIRS]
        if each.target != page
    ]
    offers: tuple[Fix | DeferredFix, ...] = (first, *fixes) if first else tuple(fixes)
    return Finding(RULE, page, span, message, tuple(evidence), offers, certain=certain)


def fix(project: Project, page: str, span: Span, repair: Repair, doubt: Doubt | None = None) -> Fix:
    edits, doubts = [Edit(page, span, repair.text)], [doubt]
    if file := project.file(page):
        in_title, still_shown = retitled(file, span, repair.text)
        edits += in_title
        doubts.append(still_shown)
    doubts += _about_a_namesake(project, page, repair.target) if repair.basis == "same-name" else ()
    return GRADES.fix(project, repair.basis, f"Write `{repair.text}`", edits, doubts)


def _about_a_namesake(project: Project, page: str, target: str) -> Iterator[Doubt]:
    if _is_latin(project, page) > _is_latin(project, target):
        note = "it is in another script, so it may be a translation of what is gone"
        yield Doubt(target, Span(0, 0), note, "translation")
    if is_history(target):
        yield Doubt(target, Span(0, 0), "it is a retired page, or tells of the past", "history")
    if project.is_excluded(target):
        note = "it is vendored, generated or excluded, so it may be another project's"
        yield Doubt(target, Span(0, 0), note, "not-ours")


def _is_latin(project: Project, path: str) -> bool:
    """Code and addresses make much of any page Latin."""
    text = project.text(path) or ""
    return len(_OTHER_SCRIPT.findall(text)) * 20 <= len(text)
