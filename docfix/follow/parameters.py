"""Follow parameters that were renamed or given another default."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from docfix.analysis.change.parameters import ParameterFate, is_same_default
from docfix.analysis.change.things import key_of
from docfix.analysis.python.evaluator import Evaluator
from docfix.analysis.python.family import CONSTRUCTORS
from docfix.analysis.python.uses import Use
from docfix.core.facts import Definition
from docfix.core.model import Edit, Evidence, Span
from docfix.core.text import whole_words
from docfix.follow.change import Change
from docfix.follow.examples import examples_before
from docfix.follow.meanings import Meanings, is_distinctive, is_side_file, suggests_owner
from docfix.follow.references import DECLARES
from docfix.follow.report import Event, Lead, head
from docfix.languages.known import PAGES
from docfix.markup.block import TEXT_KINDS
from docfix.markup.blocks import block_at, blocks_of
from docfix.markup.context import is_anothers
from docfix.markup.doc import Doc
from docfix.markup.inline import inlines_of
from docfix.markup.quoted import quoted_parameter
from docfix.project.file import File

_SIGNATURE_TITLE = re.compile(r"(#++) ++`?(?:(?:async )?def |class )?[\w.]++\(.*\)[^()\n]*+\s*+")


def parameter_leads(change: Change, meanings: Meanings) -> Iterator[Lead]:
    fates = [fate for fate in change.comparison.parameters if fate.new]
    keywords = list(_keywords(change, meanings, [f for f in fates if f.is_renamed]))
    yield from keywords
    docs = set(change.docs) if fates else set()
    for fate in fates:
        if fate.is_renamed and fate.file.path in docs:
            owner = fate.file.parent(fate.function) if fate.was.name in CONSTRUCTORS else None
            for documented in filter(None, (fate.function, owner)):
                yield from _own_docs(fate, documented, keywords)
    public = [fate for fate in fates if not is_side_file(fate.file.path)]
    calls = [{f"{name}(" for name in _called(fate)} for fate in public]
    for file in change.files(change.holding(call for each in calls for call in each)):
        for fate, own in zip(public, calls, strict=True):
            if any(call in file.text for call in own) and fate.old.name in file.text:
                yield from _written_calls(meanings, file, fate, _in_a_call(change, fate))


def event_of_parameter(fate: ParameterFate) -> Event:
    old, new = fate.old, fate.new
    what = f"`{old.name}` was removed"
    if new:
        how = f"was renamed to `{new.name}`" if fate.is_renamed else f"defaults to {new.default}"
        what = f"the parameter `{old.name}` {how}"
    place = new.span if new else fate.function.name_span
    evidence = Evidence(fate.file.path, place, f"this was `{head(fate.was)}`")
    # A function may go on taking the old keyword, and then spells it as a string.
    is_kept = re.search(rf"""["']{re.escape(old.name)}["']""", fate.file.read(fate.function.span))
    return Event(what, evidence, fate.is_proven, not (is_kept and fate.is_renamed))


def _in_a_call(change: Change, fate: ParameterFate) -> Event:
    """A keyword waits for what it is passed to, or the call would fit neither old nor new code."""
    key, event = fate.was.key, event_of_parameter(fate)
    around = (change.comparison.fates.get(key[:end]) for end in range(2, len(key) + 1))
    return (
        event if all(each.is_proven for each in around if each) else replace(event, is_proven=False)
    )


def _own_docs(
    fate: ParameterFate, documented: Definition, keywords: Sequence[Lead]
) -> Iterator[Lead]:
    """The entry and the words about it are one finding, so that they never disagree."""
    if documented.doc is None or fate.new is None:
        return
    file, old, new = fate.file, fate.old.name, fate.new.name
    doc = file.doc(documented.doc)
    names = [n for e in doc.entries if e.kind not in ("attribute", "return") for n in e.names]
    entries = [name.span for name in names if name.text == old]
    if entries and any(name.text == new for name in names):
        return  # Two entries would get one name.
    code = file.read(documented.span).replace(file.read(doc.span), "")
    others = [n.text for e in doc.entries if e.kind in ("attribute", "return") for n in e.names]
    means_more = old in others or any(whole_words(code, old))
    said = () if means_more else _mentions(file, doc, old)
    spans = [*entries, *(span for span in said if not is_anothers(doc, span, documented))]
    edits = [Edit(file.path, span, new) for span in dict.fromkeys(spans)]
    calls = [
        Edit(file.path, x.span, new)
        for x in keywords
        if x.file is file
        and doc.span.covers(x.span)
        and x.text == new
        and x.basis == "renamed-parameter"
    ]
    if edits:
        event = event_of_parameter(fate)
        yield Lead(
            "param-name",
            file,
            edits[0].span,
            new,
            "renamed-parameter",
            event,
            (),
            (*edits[1:], *calls),
            "" if means_more else old,
        )


def _mentions(file: File, doc: Doc, name: str) -> Iterator[Span]:
    yield from quoted_parameter(doc, name)
    marked = [inline.span for inline in inlines_of(doc)]
    for span in whole_words(file.text, name, doc.span) if is_distinctive(name) else ():
        block = block_at(doc, span.start)
        is_plain = file.text[span.start - 1] in " \n(" and file.text[span.end] not in "(/"
        if (
            block
            and block.kind in TEXT_KINDS
            and is_plain
            and not any(m.covers(span) for m in marked)
        ):
            yield span


def _keywords(change: Change, meanings: Meanings, fates: list[ParameterFate]) -> Iterator[Lead]:
    by_name: dict[str, list[ParameterFate]] = {}
    for fate in fates:
        if fate.was.key[0]:
            by_name.setdefault(fate.old.name, []).append(fate)
    for file in change.files(_passing(change, by_name)):
        for doc in map(file.doc, file.doc_places):
            held = by_name.keys() & set(re.findall(r"(\w++) ?=", doc.text))
            code = examples_before(change, file, doc) if held else None
            for use in (use for name in sorted(held) if code for use in code.uses(name)):
                if use.kind == "keyword":
                    yield from _keyword(change, meanings, file, use, by_name[use.name])


def _passing(change: Change, names: Collection[str]) -> list[str]:
    """Give the files that may pass one of some keywords in an example."""
    paths = change.holding(name + end for name in names for end in ("=", " ="))
    pages = set(change.new.sources(*PAGES)) if paths else set()
    shown = change.holding((">>>", "::", "```"), paths)
    return sorted({*shown, *pages.intersection(paths)})


def _keyword(
    change: Change, meanings: Meanings, file: File, use: Use, fates: list[ParameterFate]
) -> Iterator[Lead]:
    assert use.call
    evaluator = change.old.shared(Evaluator)
    values = evaluator.of(use.call.callee, use.scope)
    keys = {key_of(f.file, f.definition) for v in values for f in evaluator.functions(v) if f.file}
    receiver, _, called = use.call.callee.rpartition(".")
    is_unknown = all(value.kind == "unknown" and not value.origin for value in values)
    for fate in fates:
        basis = "renamed-parameter" if fate.was.key in keys else None
        if is_unknown and called in _called(fate) and not is_side_file(fate.file.path):
            basis = _basis_by_name(meanings, fate, called)
            # Other libraries' objects have the same method and keyword, unless both are rare.
            is_rare = is_distinctive(called) and is_distinctive(fate.old.name)
            if basis and receiver and not (is_rare or suggests_owner(receiver, fate.was, file)):
                basis = "likely-meaning"
        if basis and fate.new and fate.new.name not in use.call.keywords:
            yield Lead("example", file, use.span, fate.new.name, basis, _in_a_call(change, fate))
            return


def _written_calls(
    meanings: Meanings, file: File, fate: ParameterFate, event: Event
) -> Iterator[Lead]:
    """Follow a signature that is written by hand, with its fields, and a call that is quoted."""
    assert fate.new
    old = fate.old
    called = "|".join(map(re.escape, _called(fate)))
    call = re.compile(
        rf"(?<!\w)(?P<called>{called})\((?:[^()]*?[\s,*&\[])?(?P<name>{re.escape(old.name)})"
        r"(?:: [^,=()]+)?(?:(?P<equals> ?= ?)(?P<default>[^,()\]]*+)|(?=[,)\[\]]))"
    )
    for doc in map(file.doc, file.doc_places) if call.search(file.text) else ():
        heads = {
            b.span: b.end
            for b in blocks_of(doc)
            if b.kind == "directive" and DECLARES.fullmatch(b.name)
        }
        declared = set(heads)
        heads |= _signature_titles(doc)
        quoted = [each.span for each in inlines_of(doc) if each.kind in ("code", "backticks")]
        for span in (*heads, *quoted):
            found = call.search(file.text, span.start, span.end)
            basis = found and _basis_by_name(meanings, fate, found["called"], span in declared)
            if not found or not basis or not (span in heads or found["equals"]):
                continue
            if fate.is_renamed:
                rule = "param-name" if span in heads else "mention"
                lead = Lead(rule, file, Span(*found.span("name")), fate.new.name, basis, event)
                body = Span(span.start, heads[span]) if span in heads else None
                yield replace(lead, further=_fields(file, doc, body, fate)) if body else lead
            is_old = found["equals"] and is_same_default(found["default"], old.default)
            now = fate.new.default
            if span in heads and is_old and now and not is_same_default(now, old.default):
                place = Span(*found.span("default"))
                basis = "old-default" if basis == "only-meaning" else basis
                yield Lead("default-value", file, place, now, basis, event)


def _signature_titles(doc: Doc) -> dict[Span, int]:
    """Give each Markdown title that is a signature, with the end of its section."""
    ends, titles = {}, [each.span for each in blocks_of(doc) if each.kind == "title"]
    for number, title in enumerate(titles):
        if found := _SIGNATURE_TITLE.fullmatch(doc.read(title)):
            later = titles[number + 1 :]
            others = (
                each.start
                for each in later
                if not doc.read(each).startswith(f"{found[1]}#") or "(" in doc.read(each)
            )
            ends[title] = next(others, doc.span.end)
    return ends


def _fields(file: File, doc: Doc, body: Span, fate: ParameterFate) -> tuple[Edit, ...]:
    assert fate.new
    field = re.compile(
        rf":(?:param|parameter|arg|keyword|type) (?:[^:\n]* )?({re.escape(fate.old.name)}):"
    )
    inner = (
        b.span.start for b in blocks_of(doc) if b.kind == "directive" and DECLARES.fullmatch(b.name)
    )
    body = Span(
        body.start, min((at for at in inner if body.start < at < body.end), default=body.end)
    )
    spans = [Span(*found.span(1)) for found in field.finditer(file.text, body.start, body.end)]
    spans += filter(body.covers, _mentions(file, doc, fate.old.name))
    return tuple(Edit(file.path, span, fate.new.name) for span in spans)


def _called(fate: ParameterFate) -> set[str]:
    """Give the old and the new name by which a function is called."""
    if fate.was.name in CONSTRUCTORS:
        return {fate.was.key[-2], *fate.function.scope[-1:]}
    return {fate.was.name, fate.function.name}


def _basis_by_name(
    meanings: Meanings, fate: ParameterFate, called: str, is_declared: bool = False
) -> str | None:
    """Give None if something else of that name may still take the old parameter."""
    for file, other in meanings.definitions(called):
        functions = [
            other,
            *(each for name in CONSTRUCTORS for each in file.members(other).get(name, ())),
        ]
        for function in (each for each in functions if each != fate.function):
            same = [p for p in function.parameters or () if p.name == fate.old.name]
            if same and (fate.is_renamed or same[0].default == fate.old.default):
                return None
    is_clear = is_declared or is_distinctive(called) or is_distinctive(fate.old.name)
    return "only-meaning" if is_clear else "likely-meaning"
