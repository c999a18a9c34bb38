"""The grades of `path`, and its findings."""

import re
from collections.abc import Sequence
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

RULE = "path"
GRADES = Grades(
    {
        "own-name": Safety.SAFE,
        "own-folder": Safety.UNSAFE,
        "pasted-name": Safety.CHOICE,
        "other-depth": Safety.UNSAFE,
        "other-suffix": Safety.UNSAFE,
        "slip": Safety.UNSAFE,
        "same-name": Safety.UNSAFE,
        "renumbered": Safety.UNSAFE,
        "other-signs": Safety.UNSAFE,
        "renamed-in-git": Safety.UNSAFE,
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
    edits = [Edit(page, span, repair.text)]
    file = project.file(page)
    old = file.read(span) if file else ""
    # The text of `[docs/a.md](docs/a.md)` follows its address.
    for marks in ("", "`") if file and old else ():
        before = f"[{marks}{old}{marks}]("
        if file and file.text.endswith(before, 0, span.start):
            start = span.start - len(before) + 1 + len(marks)
            edits.append(Edit(page, Span(start, start + len(old)), repair.text))
    doubts = [doubt]
    if repair.basis == "same-name" and _is_latin(project, page) > _is_latin(project, repair.target):
        note = "it is in another script, so it may be a translation of what is gone"
        doubts.append(Doubt(repair.target, Span(0, 0), note, "translation"))
    return GRADES.fix(project, repair.basis, f"Write `{repair.text}`", edits, doubts)


def _is_latin(project: Project, path: str) -> bool:
    """Code and addresses make much of any page Latin."""
    text = project.text(path) or ""
    return len(_OTHER_SCRIPT.findall(text)) * 20 <= len(text)
