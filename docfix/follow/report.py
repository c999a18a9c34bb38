"""The grades of following a change, and its findings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docfix.analysis.around import documented_at
from docfix.analysis.change.comparison import Fate
from docfix.analysis.change.things import Thing
from docfix.analysis.docs.past import is_in_upgrade_notes, tells_of_change
from docfix.core.choices import Safety
from docfix.core.model import Doubt, Edit, Evidence, Finding, Span
from docfix.core.text import whole_lines
from docfix.follow.anchors import anchor_edits
from docfix.follow.change import Change
from docfix.grading.grades import Grades
from docfix.project.file import File
from docfix.words.english import is_english
from docfix.words.inflection import article_for
from docfix.words.splitting import split_name

GRADES = Grades(
    {
        "resolved-before": Safety.SAFE,
        "only-meaning": Safety.SAFE,
        "named-beside": Safety.SAFE,
        "likely-meaning": Safety.UNSAFE,
        "renamed-parameter": Safety.SAFE,
        "old-default": Safety.SAFE,
        "moved-file": Safety.SAFE,
    }
)
_LONGEST_HEAD = 100
_ARTICLE = re.compile(r"\b([Aa]n?)\s(?:(?>:\w++)++:)?[`*]*+\Z")
_NAMES_IT_ON_PURPOSE = re.compile(
    r"(?i)deprecat|\balias|instead|backwards?.compat|legacy|previous|obsolete|replace[sd]\b"
)


@dataclass(frozen=True)
class Event:
    """What the change did, as the user is told.

    Attributes:
        what: Such as "`a` was renamed to `b`".
        is_proven: Whether the new thing is surely the old one.
        is_gone: Whether the old spelling surely leads nowhere now.
        hides: Whether a public name became a private one.
        is_called_alike: Whether a call of the old thing needs no more than the new name.
        is_exported: Whether the package that offered the old name offers the new one.
    """

    what: str
    evidence: Evidence | None = None
    is_proven: bool = True
    is_gone: bool = True
    hides: bool = False
    is_called_alike: bool = True
    is_exported: bool = True


@dataclass(frozen=True)
class Lead:
    """A place that the change left behind. `text` is what to write, if anything will do."""

    rule: str
    file: File
    span: Span
    text: str | None
    basis: str
    event: Event
    doubts: tuple[Doubt, ...] = ()
    further: tuple[Edit, ...] = ()
    old: str = ""
    is_listed: bool = field(default=False, kw_only=True)


def event_of(fate: Fate, *, is_gone: bool = True) -> Event:
    old, new = fate.old, fate.new
    was = f"`{head(old)}` in {old.file.path}"
    if new is None:
        return Event(
            f"`{old.name}` was deleted", Evidence("", Span(0, 0), f"it was {was}"), True, is_gone
        )
    how = f"renamed to `{new.name}`" if fate.is_renamed else f"moved to {new.file.path}"
    evidence = Evidence(new.file.path, new.definition.name_span, f"this was {was}")
    hides = new.name.startswith("_") and not old.name.startswith("_")
    is_gone = is_gone and not fate.alias
    is_alike = _are_called_alike(old, new)
    return Event(f"`{old.name}` was {how}", evidence, fate.is_proven, is_gone, hides, is_alike)


def _are_called_alike(old: Thing, new: Thing) -> bool:
    """Not if one is awaited, the arguments have changed places, or more of them are required."""
    before, after = (
        [p for p in each.definition.parameters or () if p.kind in ("ordinary", "positional_only")]
        for each in (old, new)
    )
    places = {each.name: number for number, each in enumerate(after)}
    return (
        head(old).startswith("async ") == head(new).startswith("async ")
        and all(places.get(each.name, number) == number for number, each in enumerate(before))
        and all(each.default is not None for each in after[len(before) :])
    )


def head(thing: Thing) -> str:
    """Give a definition up to its body, on one line."""
    file, own = thing.places[0]
    end = own.body.start if own.body and own.kind != "variable" else own.span.end
    start = max(own.span.start, whole_lines(file.text, own.name_span).start)
    text = " ".join(file.text[start:end].split()).rstrip(":;{ ")
    return text if len(text) <= _LONGEST_HEAD else f"{text[:_LONGEST_HEAD]}..."


def finding(change: Change, lead: Lead) -> Finding | None:
    """Give nothing where the docs name the old thing on purpose."""
    file, span, event = lead.file, lead.span, lead.event
    line = file.read(whole_lines(file.text, span))
    is_new = change.is_written_since(file, span)
    may_tell = lead.rule in ("mention", "cross-ref", "path") and not lead.is_listed
    if may_tell and tells_of_change(file, span):
        return None
    if lead.rule == "mention" and is_in_upgrade_notes(file, span):
        return None
    on_purpose = may_tell and bool(_NAMES_IT_ON_PURPOSE.search(line))
    if (is_new and (on_purpose or not event.is_gone)) or (on_purpose and not event.is_gone):
        return None
    is_repeated = lead.is_listed and lead.text is not None and _is_there(file, span, lead.text)
    if is_repeated and not event.is_gone:
        return None

    def doubt(name: str, note: str) -> Doubt:
        return Doubt(file.path, span, note, name)

    doubts = [*lead.doubts]
    if not event.is_proven:
        doubts.append(doubt("unproven", "the code is too unlike to prove the rename"))
    if event.hides and not _documented_name(file, span).rpartition(".")[2].startswith("_"):
        doubts.append(doubt("now-private", "the new name is private, so the docs may drop it"))
    if not event.is_exported:
        doubts.append(doubt("not-exported", "the package does not import the new name yet"))
    if lead.rule == "example" and not event.is_called_alike and file.text.startswith("(", span.end):
        doubts.append(doubt("other-call", "it is called in another way now"))
    is_shown_beside = (
        lead.rule == "example" and lead.text and _is_shown_after(file, span, lead.text)
    )
    if is_new or (is_shown_beside and file.path in change.paths):
        doubts.append(doubt("written-since", "the change itself wrote this"))
    fixes = []
    if lead.text is not None and not is_repeated:
        along = (*lead.further, *_article(lead), *anchor_edits(change.new, file, span, lead.text))
        edits = dict.fromkeys((Edit(file.path, span, lead.text), *along))
        title = f"Write `{lead.text}`"
        fixes.append(GRADES.fix(change.new, lead.basis, title, edits, doubts, old=lead.old))
    evidence = event.evidence
    if evidence and not (evidence.path and change.new.file(evidence.path)):
        evidence = Evidence(file.path, span, evidence.note)
    is_meant = GRADES.bases[lead.basis] is Safety.SAFE and not (lead.doubts or is_new)
    return Finding(
        lead.rule,
        file.path,
        span,
        f"`{file.read(span)}` is out of date: {event.what}",
        (evidence,) if evidence else (),
        tuple(fixes),
        _documented_name(file, span),
        event.is_gone and is_meant,
    )


def _article(lead: Lead) -> Iterator[Edit]:
    """Let "an `Order`" become "a `Purchase`", where the spelling of both tells their sound."""
    file, start = lead.file, lead.span.start
    found = _ARTICLE.search(file.text, max(start - 20, 0), start)
    old, new = (split_name(each)[:1] for each in (file.read(lead.span), lead.text or ""))
    if found and old and new and lead.rule != "example" and is_english(new[0]) and new[0][2:]:
        was, now = article_for(old[0]), article_for(new[0])
        if was == found[1].lower() != now:
            yield Edit(file.path, Span(*found.span(1)), found[1][0] + now[1:])


def _edited_line(file: File, span: Span, text: str) -> str:
    line = whole_lines(file.text, span)
    return file.text[line.start : span.start] + text + file.text[span.end : line.end]


def _is_shown_after(file: File, span: Span, text: str) -> bool:
    """Tell the first half of an example of before and after."""
    following = file.text[span.end : span.end + 400].split("\n")[1:6]
    return _edited_line(file, span, text) in following


def _is_there(file: File, span: Span, text: str) -> bool:
    """Tell whether a list already has the line that an edit would make."""
    edited = _edited_line(file, span, text)
    sets_scope = "currentmodule" in edited or ":" in edited.strip()[:1]
    return not sets_scope and f"\n{edited}\n" in f"\n{file.text}\n"


def _documented_name(file: File, span: Span) -> str:
    holder = documented_at(file, span)
    return holder.qualified_name if holder else ""
