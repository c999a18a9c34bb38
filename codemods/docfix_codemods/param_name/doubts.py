"""What speaks against a pair: an entry that does not fit the parameter, or a weak tie."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from docfix.api import Doubt, Edit, Language, Project, Safety, Span, is_english, split_name
from docfix.api.words import Likeness, is_plural_of, likeness, slips
from docfix_codemods.param_name import signs, stated
from docfix_codemods.param_name.bases import GRADES
from docfix_codemods.param_name.left_out import (
    declaration,
    is_a_name_nearby,
    is_type_and_name,
    may_lend_a_word,
    says_it_again,
    starts_with_no_prose,
)
from docfix_codemods.param_name.occurrences import ANYWHERE, is_in_prose, occurrences
from docfix_codemods.param_name.pairing import Pair, Slot
from docfix_codemods.param_name.signature import Subject

_BY_SPELLING = ("same-words", "slip")
_BY_PLACE = ("described", "same-place")
_QUALIFIERS = ("const", "struct", "enum", "unsigned", "signed", "volatile")
_NO_END_OF_A_NAME = re.compile(r"[!?#$%&+@^~]")
_PARAMETER_LINK = re.compile(r":paramref:`(?:[^`<]{1,200}<)?~?([\w.]++)>?`")
_DRIFTED = "other entries of this doc fit no parameter"
# What stands before and after a name: in a formula, in quotes, called one, or without an article.
_AS_A_NAME = (
    (ANYWHERE, re.compile(r" ?[+-]\d| (?:parameter|argument)\b")),
    (re.compile(r"\[(?:\w++, ?)?\Z"), re.compile(r"[\]),]")),
    (re.compile(r"['\"]\Z"), re.compile(r"['\"]")),
    (re.compile(r"[.,;] \Z"), re.compile(r" (?:must|should|is)\b")),
)

Row = tuple[str, object, str]  # A doubt's name, whether it holds, and its note.


def doubts_of(subject: Subject, pair: Pair, basis: str) -> list[Doubt]:
    """A safe basis also has reasons to look twice. One is enough, since they only add a glance."""
    found = holding(subject, pair, _misfits(subject, pair, basis))
    is_safe = GRADES.bases[basis] is Safety.SAFE
    # Where the signature takes any keyword, a name that the code knows may well be one.
    may_be_keyword = subject.signature.is_open and basis != "stored-as"
    may_be_attribute = subject.definition.kind == "class" and basis == "near-name"
    if found or not (is_safe or may_be_keyword or may_be_attribute):
        return found
    if known := subject.signature.doubts(pair.claim.name.text):
        return [Doubt(known.path, known.span, known.note, "known-to-code")]
    return holding(subject, pair, _reasons_to_look(subject, pair, basis))[:1] if is_safe else []


def holding(subject: Subject, pair: Pair, rows: Iterable[Row]) -> list[Doubt]:
    path, span = subject.file.path, pair.claim.name.span
    return [Doubt(path, span, note, name) for name, holds, note in rows if holds]


def left_as_a_name(subject: Subject, old: str, edits: Iterable[Edit]) -> list[Doubt]:
    """Find the old name where it is plainly a name, though not plainly enough to be rewritten."""
    if len(old) < 2 or is_english(old):
        return []
    file, edited = subject.file, {edit.span for edit in edits}
    places = (
        span
        for before, after in _AS_A_NAME
        for span in occurrences(file.text, old, before, after, subject.doc.span)
        if span not in edited and is_in_prose(subject.doc, span)
    )
    note = f"the docs would still say `{old}` here"
    return [Doubt(file.path, span, note, "still-stated") for span in sorted(places)[:1]]


def linked_to(project: Project, subject: Subject, old: str) -> list[Doubt]:
    """With sphinx-paramlinks, an entry is the target of links such as `.Kiln.fire.heat`."""
    definition = subject.definition
    owners = (definition.name, *(definition.scope[-1:] if definition.name == "__init__" else ()))
    return [
        Doubt(path, span, f"this link would still lead to `{old}`", "still-stated")
        for path, span, parts in project.shared(_parameter_links)
        if parts[-1] == old and parts[-2] in owners
    ][:1]


def _parameter_links(project: Project) -> list[tuple[str, Span, list[str]]]:
    paths = project.search(":paramref:", project.sources(Language.PYTHON, Language.RST))
    return [
        (path, Span(*found.span(1)), ["", *found[1].replace(".params.", ".").split(".")])
        for path in paths
        for found in _PARAMETER_LINK.finditer(project.text(path) or "")
    ]


def _misfits(subject: Subject, pair: Pair, basis: str) -> Iterator[Row]:
    """Yield the signs that the entry is about something else, or would be false of the new name."""
    claim, parameter, old, new = pair.claim, pair.parameter, *pair.names
    other_type = stated.types_agree(subject, claim, parameter) is False
    yield "other-type", other_type, f"`{new}` has another type than this entry gives"
    # A misspelt name is plain without the default, which is then for `default-value` to mend.
    is_slip = basis in _BY_SPELLING and pair.slot is Slot.SAME
    other_default = not is_slip and stated.states_another_default(subject, claim, parameter)
    yield "other-default", other_default, f"`{new}` has another default than this entry gives"
    yield "other-unit", stated.leaves_its_unit_open(claim, parameter), "the names differ in a unit"
    is_displaced = basis == "near-name" and pair.slot is not Slot.SAME and not pair.is_variadic
    is_old = (
        (
            (basis in (*_BY_PLACE, "repeated") or is_displaced)
            and signs.speaks_of_old(claim, parameter)
        )
        or (basis in _BY_PLACE and signs.leads_with_old(subject, claim, parameter))
        or (
            basis in (*_BY_PLACE, "near-name", "spelt-out")
            and signs.swaps_thing_and_handle(subject, claim, parameter)
        )
    )
    is_old = (
        is_old
        or (basis not in _BY_SPELLING and signs.tells_of_a_handle(claim, parameter))
        or signs.calls_itself_an_alias(claim, parameter)
        or (basis in _BY_PLACE and signs.swaps_count_and_index(claim, parameter))
        or signs.is_negated(claim, parameter)
        or signs.is_given_up(claim, parameter)
    )
    yield "describes-old", is_old, f"this describes `{old}`"
    is_result = basis in (*_BY_PLACE, "name-left-out")
    is_result = is_result and signs.describes_the_result(subject, claim, parameter)
    yield "describes-result", is_result, "this may describe what the function returns"
    is_declared = basis == "name-not-first" and declaration(subject, claim, parameter)
    yield "house-style", is_declared, "this project may write its entries as declarations"
    if basis == "name-left-out":
        is_name = says_it_again(claim) or is_a_name_nearby(subject, claim)
        yield "describes-old", is_name, f"`{old}` may be a name after all"
        is_stray = starts_with_no_prose(subject, claim, parameter)
        yield "stray-word", is_stray, "a direction or a type would start the description"
    if basis in _BY_PLACE and claim.is_doxygen:
        yield "stray-word", old in _QUALIFIERS, "the rest of a type would start the description"
    if basis in (*_BY_PLACE, "opens-a-sentence") and not pair.described:
        for name in (other.name for other in pair.left):
            yield "fits-another", signs.describes(claim.description, name), f"this fits `{name}`"
    yield "drifted", basis in (*_BY_PLACE, "name-left-out") and not pair.is_tidy, _DRIFTED
    # In a signature that was reworked, a name with no more than its place may be any of them.
    is_loose = basis in _BY_PLACE or (is_displaced and pair.likeness >= Likeness.RELATED)
    unlisted = sum(not other.kind.startswith("var_") for other in pair.left)
    is_reworked = is_loose and pair.is_tidy and unlisted > 1
    yield "reworked", is_reworked, f"{unlisted} more parameters have no entry"


def _reasons_to_look(subject: Subject, pair: Pair, basis: str) -> Iterator[Row]:
    claim, parameter, old, new = pair.claim, pair.parameter, *pair.names
    by_spelling, in_place = basis in _BY_SPELLING, pair.slot is Slot.SAME
    is_required = in_place and parameter.default is None and not pair.is_variadic
    may_be_taken = subject.signature.is_open and not (pair.slot if by_spelling else is_required)
    is_unstarred = pair.is_variadic and not claim.name.stars
    yield "may-be-keyword", may_be_taken or is_unstarred, f"`{old}` may be taken unnamed"
    is_python = subject.file.language is Language.PYTHON
    is_capitalised = is_python and old[0].isupper() and old.lower() == new
    yield "other-case", is_capitalised, f"`{old}` may be a placeholder, a type or a matrix"
    text, end = subject.file.text, claim.name.span.end
    is_in_a_sentence = claim.is_doxygen and old.istitle() and text.startswith(",", end)
    is_glued = is_in_a_sentence or _NO_END_OF_A_NAME.match(text, end)
    yield "runs-on", is_glued, f"what follows `{old}` may belong to it"
    least = Likeness.SHORT if by_spelling else min(pair.likeness, Likeness.RELATED)
    for other in () if by_spelling and in_place else pair.left:
        yield "fits-another", likeness(old, other.name) >= least, f"`{other.name}` is like it too"
    if by_spelling:
        for other in pair.left:
            is_nearer = slips(old, other.name) < slips(old, new)
            yield "fits-another", is_nearer, f"`{other.name}` is more like it"
        return
    names = [n.text for e in subject.doc.entries if e.kind in subject.kinds for n in e.names]
    is_shared = basis != "opens-a-sentence" and names.count(old) > 1
    yield "fits-another", is_shared, f"another entry is for `{old}` too"
    yield "drifted", not pair.is_tidy, _DRIFTED
    is_other_call = not subject.signature.is_certain or claim.entry is None
    yield "other-call", is_other_call, "these docs may describe another form of the call"
    last_words = [word for name in (old, new) for word in split_name(name)[-1:]]  # `_` has none.
    if basis == "plural" or (len(last_words) == 2 and is_plural_of(*last_words)):
        differs = not signs.agrees_in_number(subject, claim, new)
        yield "other-number", differs, f"this entry and `{new}` differ in number"
    holds_another = stated.holds_another_type(subject, claim, parameter)
    yield "other-items", holds_another, f"`{new}` holds another type than this entry gives"
    lends = basis == "short-for" and may_lend_a_word(claim, parameter)
    yield "runs-on", lends, f"`{old}` may be the first word of the description too"
    is_declared = basis == "short-for" and is_type_and_name(claim, parameter)
    yield "runs-on", is_declared, f"`{old}` is its type, and the next word may be the name"
    is_narrowed = basis == "short-for" and signs.is_narrowed(subject, claim, parameter)
    yield "other-qualifier", is_narrowed, f"`{new}` says what this entry does not"
