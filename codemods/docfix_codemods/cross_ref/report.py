"""From a broken link and its possible repairs to a graded finding."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from docfix.api import (
    DeferredFix,
    Doubt,
    Edit,
    Evidence,
    File,
    Finding,
    Fix,
    Grades,
    Project,
    Safety,
    Span,
)
from docfix.api.links import Link, documented_at, doubts_of_place

RULE = "cross-ref"
_END_OF_TITLE = re.compile(r"(?<!\w)(\w++(?>\.\w++)*+)(?:\(\))?`?(?:\]\[|\s*+<~?)\.*+\Z")
_ROLE = re.compile(r":`[^`]++`([A-Za-z`]?)")
_LINK_TEXT = re.compile(r"[^\\@]{1,200}+(?=[\\@]endlink)")
GRADES = Grades(
    {
        "slip": Safety.SAFE,
        "path-gains": Safety.SAFE,
        "moved-and-published": Safety.SAFE,
        "only-such-class": Safety.SAFE,
        "moved": Safety.UNSAFE,
        "nearest-namesake": Safety.UNSAFE,
        "near-name": Safety.UNSAFE,
        "same-words": Safety.CHOICE,
        "longer-name": Safety.UNSAFE,
        "announced": Safety.UNSAFE,
        "renamed-in-git": Safety.UNSAFE,
        "outside-its-module": Safety.UNSAFE,
        "published-twin": Safety.UNSAFE,
        "published-base": Safety.UNSAFE,
        "deprecated-path": Safety.UNSAFE,
        "other-package": Safety.UNSAFE,
        "library-slip": Safety.UNSAFE,
        "role-slip": Safety.UNSAFE,
        "unpublished-target": Safety.CHOICE,
        "lookalike": Safety.CHOICE,
        "one-of-several": Safety.CHOICE,
    }
)


@dataclass(frozen=True)
class Repair:
    """A new target, and the basis that it has if it has no rival."""

    target: str
    basis: str
    evidence: Evidence | None = None
    doubts: tuple[Doubt, ...] = ()


def rewrite(project: Project, file: File, link: Link, repair: Repair, why: str = "") -> Fix:
    """The old name is not looked for: where it is a link again, it has a finding of its own."""
    span = link.span
    if link.form == "relative" and repair.target.startswith(f"{link.module.partition('.')[0]}."):
        span = Span(file.text.rfind("[", 0, span.start) + 1, span.end)  # A full path has no dots.
    if link.form == "role" and file.text.endswith("`<", 0, span.start):
        # Without a title, Sphinx looks the brackets up too.
        span = Span(span.start - 1, span.end + 1)
    edits = [Edit(file.path, span, repair.target), *_title_edits(file, link, repair.target)]
    doubts = [*repair.doubts, *runs_on(file, span)]
    doubts += _left_in_title(file, link, repair.target, edits)
    if link.in_code:
        doubts.append(Doubt(file.path, span, "this string is code", "in-code"))
    title = f"Write `{repair.target}`{why}"
    return GRADES.fix(project, repair.basis, title, edits, doubts, changes_code=link.in_code)


def runs_on(file: File, span: Span) -> Iterator[Doubt]:
    """In rst, a role does not end at a backtick that a letter or another backtick follows."""
    start = file.text.rfind(":`", max(span.start - 120, 0), span.end + 2)
    role = _ROLE.match(file.text, start) if start >= 0 else None
    if role and role[1] and role.end() > span.end:
        what = "a second backtick" if role[1] == "`" else "a letter"
        yield Doubt(file.path, span, f"{what} follows the role, so it makes no link", "runs-on")


def _end_of_title(file: File, link: Link) -> re.Match[str] | None:
    return _END_OF_TITLE.search(file.text, max(link.span.start - 120, 0), link.span.start)


def _left_in_title(file: File, link: Link, target: str, edits: list[Edit]) -> Iterator[Doubt]:
    """A title may spell another way to the object, through a name that the link loses."""
    found = _end_of_title(file, link)
    if found and "." in found[1]:
        end = min(found.end(1), *(edit.span.start for edit in edits))
        kept = file.text[found.start(1) : end].split(".")
        if lost := set(kept).intersection(link.target.split(".")).difference(target.split(".")):
            note = f"the link's title would still say `{min(lost)}`"
            yield Doubt(file.path, Span(*found.span(1)), note, "still-stated")


def _text_edits(file: File, link: Link, target: str) -> list[Edit]:
    """The text of Doxygen's `\\link` comes after its target, and often repeats the name."""
    old, new = (re.split("::|#", each)[-1] for each in (link.target, target))
    text = _LINK_TEXT.match(file.text, link.span.end)
    names = re.finditer(rf"\b{re.escape(old)}\b", text[0]) if text and old != new else ()
    at = link.span.end
    return [Edit(file.path, Span(at + each.start(), at + each.end()), new) for each in names]


def _title_edits(file: File, link: Link, target: str) -> list[Edit]:
    """A title that ends with the name, or with more of the path, follows it."""
    if link.form == "doxygen" and link.role == "link":
        return _text_edits(file, link, target)
    found = _end_of_title(file, link)
    if found is None:
        return []
    old, new = found[1], target.lstrip("~.")
    if "." in old and f".{link.target}".endswith(f".{old}"):
        is_kept = f".{new}".endswith(f".{old}")
        new = old if is_kept else new.removeprefix(link.target.removesuffix(old))
    else:
        old, new = (each.rpartition(".")[2] for each in (link.target, target))
    if old == new or not f".{found[1]}".endswith(f".{old}"):
        return []
    span = Span(found.end(1) - len(old), found.end(1))
    return [Edit(file.path, span, new)] if all(map(str.isidentifier, new.split("."))) else []


def finding(
    project: Project,
    file: File,
    link: Link,
    cause: str,
    proof: Evidence | None,
    repairs: Sequence[Repair],
    *,
    certain: bool = False,
    from_git: DeferredFix | None = None,
) -> Finding:
    if len(repairs) > 1:
        repairs = [replace(repair, basis="one-of-several") for repair in repairs]
    fixes = [rewrite(project, file, link, repair) for repair in repairs]
    holder = documented_at(file, link.span)
    return Finding(
        RULE,
        file.path,
        link.span,
        f"`{link.target}` leads nowhere: {cause}",
        tuple(filter(None, (*(repair.evidence for repair in repairs), proof))),
        (from_git, *fixes) if from_git else tuple(fixes),
        holder.qualified_name if holder else "",
        certain and not any(doubts_of_place(file, link.span)),
    )
