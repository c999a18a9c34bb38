"""Follow a name by itself: in C and C++, and wherever no Python path leads to it."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from docfix.analysis.change.comparison import Fate
from docfix.analysis.change.things import Thing
from docfix.core.model import Doubt, Language, Span
from docfix.core.text import whole_lines
from docfix.follow.change import Change
from docfix.follow.lone_names import may_be_a_key
from docfix.follow.meanings import Meanings, is_distinctive, is_side_file, suggests_owner
from docfix.follow.references import Reference
from docfix.follow.report import Lead, event_of
from docfix.markup.blocks import block_at
from docfix.markup.context import CPP_BLOCKS, may_be_a_product
from docfix.words.english import is_english
from docfix.words.splitting import split_name


class ShortNames:
    def __init__(self, change: Change, meanings: Meanings) -> None:
        self._change, self._meanings = change, meanings

    def follow(self, reference: Reference, beside: Sequence[Lead]) -> Iterator[Lead]:
        """`beside` are the references of the same doc that were resolved."""
        for number, name in enumerate(reference.names):
            fates = [f for f in self._change.fates_by_name.get(name, ()) if _may_mean(reference, f)]
            if fates and not _is_the_docs_own(reference, name, fates):
                lead = self._in_cpp(reference, number, fates)
                lead = lead or self._by_name(reference, number, fates, beside)
                if lead:
                    yield lead
                    if lead.text is None:
                        return
                    if reference.text.split("::")[number : number + 2] == [name, name]:
                        yield replace(lead, span=reference.spans[number + 1])  # Its constructor.

    def _in_cpp(self, reference: Reference, number: int, fates: list[Fate]) -> Lead | None:
        """Resolve a member by its qualifiers, its receiver's type, or the class of the comment."""
        scope, name = _cpp_scope(reference, number), reference.names[number]
        fitting = [f for f in fates if not f.old.key[0] and _ends_with(f.old.key[1:-1], scope)]
        fitting += [
            f
            for f in fates
            if f.new and not f.new.key[0] and f.is_renamed and _ends_with(f.new.key[1:-1], scope)
        ]
        if not fitting or any(
            _ends_with(d.scope, scope) for _, d in self._meanings.definitions(name)
        ):
            return None
        fate, span = fitting[0], reference.spans[number]
        if fate.new is None:
            # A base class or a macro may provide it now.
            is_gone = not self._meanings.definitions(name) and self._meanings.is_unused(name)
            return _lead(reference, span, fate, "resolved-before") if is_gone else None
        now = fate.new.key[1:-1]
        if not fate.is_renamed and _is_handed_on(fate.new):
            return None
        owner_follows = fate.old.key[:-1] in self._change.comparison.fates
        if "::" in reference.text and number and not _ends_with(now, scope) and not owner_follows:
            dropped = len(fate.old.key) - 2 - len(scope)
            kept = now[dropped:] if now[:dropped] == fate.old.key[1 : 1 + dropped] else now
            text = "::".join((*kept, fate.new.name))
            span = Span(reference.span.start, span.end)
            return Lead(
                reference.rule, reference.file, span, text, "resolved-before", event_of(fate)
            )
        return _lead(reference, span, fate, "resolved-before") if fate.is_renamed else None

    def _by_name(
        self, reference: Reference, number: int, fates: list[Fate], beside: Sequence[Lead]
    ) -> Lead | None:
        file, name, span = reference.file, reference.names[number], reference.spans[number]
        renamed = {fate.new.name: fate for fate in fates if fate.new and fate.is_renamed}
        fate = next(iter(renamed.values()), fates[0])
        if len(renamed) > 1 or (fate.new and not fate.is_renamed):
            return None
        echoes = [
            x.span for x in beside if x.text and fate.new and _renames(x, name, fate.new.name)
        ]
        is_marked = reference.form != "bare" or reference.is_called or len(reference.names) > 1
        is_foreign = number > 0 and self._meanings.is_foreign(reference.names[0])
        # A plain word after a dot belongs to whatever stands before it.
        is_free = is_distinctive(name) or not (number or reference.has_receiver)
        # A variable may well be written as a key.
        is_data = not number and fate.old.kind != "variable" and bool(fate.old.key[0])
        is_data = (is_data and reference.may_be_data) or _may_be_in_a_section(
            reference, number, fate
        )
        is_echoed = any(whole_lines(file.text, span).covers(each) for each in echoes)
        if is_marked and is_echoed and is_free and not (is_foreign or is_data):
            return _lead(reference, span, fate, "named-beside")
        basis = _basis(reference, number, fate, bool(echoes))
        if basis is None or is_foreign or self._meanings.is_defined(name, file):
            return None
        basis = "likely-meaning" if is_data else basis
        if fate.new is None:
            is_meant = basis == "only-meaning" and number == 0 and not reference.has_receiver
            is_meant = is_meant and not _is_read_by_its_name(fate.old)
            is_gone = is_meant and is_distinctive(name) and self._meanings.is_unused(name)
            return _lead(reference, span, fate, basis) if is_gone and is_marked else None
        is_called = file.text.startswith("(", span.end) or reference.rule == "cross-ref"
        other = None if is_called else self._meanings.other_use(name)
        if other and not is_distinctive(name) and not echoes:
            return None
        if other is None:
            return _lead(reference, span, fate, basis)
        place = (other.path, other.span) if other.path else (file.path, span)
        return _lead(reference, span, fate, basis, Doubt(*place, other.note, "other-use"))


def _basis(reference: Reference, number: int, fate: Fate, is_linked: bool) -> str | None:
    """Say how surely a name means the thing, if nothing else has that name."""
    name, span, text = reference.names[number], reference.spans[number], reference.file.text
    is_member, is_called = fate.old.level > 0, text.startswith("(", span.end)
    if number or reference.has_receiver:
        owner = reference.names[number - 1] if number else ""
        is_object = is_member and not owner[:1].isupper() and reference.rule != "cross-ref"
        if not is_distinctive(name):
            return "likely-meaning" if is_object and is_linked else None
        # Other libraries have methods with the same two words.
        is_rare = len(split_name(name)) > 2
        is_its_own = owner in fate.old.key or (
            is_object and (is_rare or suggests_owner(owner, fate.old, reference.file))
        )
        return "only-meaning" if is_its_own else "likely-meaning"
    if is_member and fate.old.key[0] and reference.form == "example":
        # Without a receiver it is a variable, or a method of some class of the example.
        is_its_own = text.endswith("def ", 0, span.start) and fate.old.key[-2] in text
        is_in_a_class = "class " in reference.paragraph
        if is_its_own and not is_in_a_class and is_distinctive(name):
            return "only-meaning"
        return "likely-meaning" if is_distinctive(name) else None
    if is_member and len(reference.names) > 1 and name.islower() and not is_distinctive(name):
        return None
    if reference.block.kind == "output" and is_called and is_linked and fate.old.kind == "class":
        return "named-beside"  # An object shows itself as a call of its class.
    if reference.form == "bare" and len(reference.names) == 1:
        if not is_distinctive(name):
            return None
        return "likely-meaning" if may_be_a_product(text, span) else "only-meaning"
    if is_distinctive(name):
        return (
            "only-meaning"
            if reference.form != "title" or is_linked or "_" in name
            else "likely-meaning"
        )
    if is_linked and (reference.form != "example" or is_called):
        # Any class may have a `get` or a `close`.
        is_open = is_member and fate.old.key[-2].lower() not in reference.paragraph.lower()
        return "likely-meaning" if is_open else "named-beside"
    if hasattr(builtins, name) or len(name) < 3:
        return None
    if reference.form in ("title", "example") and not (is_called or name[0].isupper()):
        return None
    is_clear = is_called or name[0].isupper() or reference.rule == "cross-ref"
    if reference.form == "title":
        return None if is_english(name) else "likely-meaning"
    if reference.form == "type" and fate.old.key[0]:
        return "likely-meaning"  # Its module does not have it, so it may be another library's.
    if reference.form == "example" and _is_in_text(reference):
        return None
    if not is_member and (is_clear or not is_english(name)):
        return "only-meaning"
    return "likely-meaning"


def _is_read_by_its_name(thing: Thing) -> bool:
    """The docs of `HOST = environ["HOST"]` speak of a setting, which may still be read."""
    is_quoted = any(f"{quote}{thing.name}{quote}" in thing.source for quote in "'\"")
    return thing.kind == "variable" and is_quoted


def _is_handed_on(thing: Thing) -> bool:
    """Tell a C++ name that the namespace around its own still offers."""
    space, name = map(re.escape, thing.key[-2:])
    ways = rf"inline namespace {space}\b|using (?:namespace )?[\w:]*\b{space}(?:::{name})?;"
    return bool(space and re.search(ways, thing.file.text))


def _may_be_in_a_section(reference: Reference, number: int, fate: Fate) -> bool:
    """Outside of code, `server.max_size` is as well the key of a setting as an attribute."""
    if not number or not may_be_a_key(fate.old) or reference.rule == "cross-ref":
        return False
    section, is_dotted = reference.names[number - 1], reference.text == ".".join(reference.names)
    is_code = reference.form == "example" and reference.block.name and not _is_in_text(reference)
    return is_dotted and section.islower() and section != "self" and not is_code


def _is_in_text(reference: Reference) -> bool:
    """Tell whether a word of an example stands in a comment or a string."""
    line = whole_lines(reference.file.text, reference.span)
    before = reference.file.text[line.start : reference.span.start]
    return bool(re.search(r"#|//|/\*", before)) or any(before.count(q) % 2 for q in "'\"")


def _may_mean(reference: Reference, fate: Fate) -> bool:
    home, language = fate.old.file, fate.old.file.language
    is_local = is_side_file(home.path) or (
        language is Language.CPP
        and fate.old.source.startswith("static")
        and fate.old.level == 0
        and home.path.endswith((".c", ".cc", ".cpp"))
    )
    if is_local and reference.file.path != (fate.new or fate.old).file.path:
        return False
    is_not_cpp = reference.form == "example" and reference.block.name not in CPP_BLOCKS
    if reference.is_other_language if language is Language.PYTHON else is_not_cpp:
        return False
    return reference.file.language is language or not reference.file.outline.definitions


def _is_the_docs_own(reference: Reference, name: str, fates: list[Fate]) -> bool:
    """Tell whether the doc's examples define the name for themselves."""
    is_member = any(fate.old.level for fate in fates)
    word = re.escape(name)
    defines = rf"\b(?:class|struct|as) {word}\b|(?:^|>>> )[ \t]*{word} = "
    defines += "" if is_member else rf"|\bdef {word}\b"
    found = re.finditer(f"(?m){defines}", reference.doc.text)
    return any(_in_example(reference, each.end()) for each in found)


def _in_example(reference: Reference, offset: int) -> bool:
    block = block_at(reference.doc, reference.doc.span.start + offset - 1)
    return block is not None and block.kind == "example" and block.name in CPP_BLOCKS | {"python"}


def _cpp_scope(reference: Reference, number: int) -> tuple[str, ...]:
    names, spans = reference.names, reference.spans
    if number == 0:
        own = reference.documented
        is_marked = reference.form != "bare" or reference.is_called
        if own is None or not is_marked or reference.has_receiver:
            return ()
        return (*own.scope, own.name) if own.kind == "class" else own.scope
    if reference.file.read(Span(spans[number - 1].end, spans[number].start)) in ("::", "#"):
        return tuple(names[:number])
    declared = re.search(
        rf"(\w+)(?:<[^<>]*>)?>?[ *&]+{names[number - 1]}\s*[;=({{,)]", reference.doc.text
    )
    return (declared[1],) if declared else ()


def _ends_with(scope: Sequence[str], written: Sequence[str]) -> bool:
    return bool(written) and tuple(scope[-len(written) :]) == tuple(written)


def _renames(lead: Lead, old: str, new: str) -> bool:
    before, after = (
        re.findall(r"\w+", text) for text in (lead.file.read(lead.span), lead.text or "")
    )
    return old in before and old not in after and new in after


def _lead(reference: Reference, span: Span, fate: Fate, basis: str, *doubts: Doubt) -> Lead:
    text = fate.new.name if fate.new else None
    is_listed = reference.form in ("listing", "declaration")
    event = event_of(fate)
    return Lead(
        reference.rule, reference.file, span, text, basis, event, doubts, is_listed=is_listed
    )
