"""A key that one side sets and the other never reads, beside a like one that is never set."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import partial

from docfix.api import (
    Edit,
    Evidence,
    File,
    Finding,
    Language,
    Parameter,
    Project,
    Rename,
    Span,
    rename_parameter,
)
from docfix.api.brackets import blanked, comments, strings

from .contracts import Contract, Place, native_facts, recognised_contracts
from .fixes import RULE, code_fixes, left_to_check
from .heads import definition_heads
from .idioms import described_contracts
from .preference import SHARES_WORDS, closest, is_preferred, whole_word

_SCHEMAS = (
    ".proto", ".fbs", ".thrift", ".capnp", ".idl", ".td", ".def", ".inc", ".yaml", ".yml",
    "schema.json",
)  # fmt: skip


def find(project: Project) -> Iterator[Finding]:
    seen: set[Place] = set()
    contracts = (*described_contracts(project), *recognised_contracts(project))
    for contract in contracts:
        for sets, reads in _drifts(project, contract):
            if seen.isdisjoint(sets):  # Two names of one operator share their keys.
                seen.update(sets)
                yield _finding(project, contract, sets, reads, contracts)


def _drifts(project: Project, contract: Contract) -> Iterator[tuple[list[Place], list[Place]]]:
    read = {place.name for place in contract.reads}
    given = [place for call in contract.calls for place in (*call.keys, *call.guesses)]
    keys = {place.name for call in contract.calls for place in call.keys}
    names = {place.name for place in given}
    never_set = read - names - contract.set_nearby
    for name in sorted(names - read):
        sets = [place for place in given if place.name == name]
        calls = [(*call.keys, *call.guesses) for call in contract.calls]
        beside = {p.name for call in calls if any(p.name == name for p in call) for p in call}
        apart, other = closest(name, read - beside)
        is_tied = not beside.isdisjoint(read)
        is_plain = is_tied and name in keys and other in never_set
        if apart > (SHARES_WORDS if is_plain else 1):
            continue
        if closest(other, names - read)[1] != name:
            continue
        callees = {call.callee for call in contract.calls if set(sets) & set(call.guesses)}
        if name not in keys and not all(_passes_on(project, callee, name) for callee in callees):
            continue
        # With no key in common, the call may be meant for whatever else reads this one.
        compiled = project.sources(Language.CPP)
        if not is_tied and (name not in keys or project.search(f'"{name}"', compiled)):
            continue
        if not _is_read(project, contract, name) and not _is_declared(project, name):
            reads = (*contract.reads, *contract.read_nearby)
            yield sets, [place for place in reads if place.name == other]


def _passes_on(project: Project, callee: str, keyword: str) -> bool:
    """Tell whether a keyword is known to end up in a function's `**kwargs`."""
    known = project.shared(_signatures)
    if callee not in known:
        paths = project.search(f"def {callee}(", project.sources(Language.PYTHON))
        outlines = (file.outline for file in map(project.file, paths) if file)
        found = (each for outline in outlines for each in outline.definitions)
        known[callee] = [each.parameters or () for each in found if each.name == callee]
    parameters = [parameter for signature in known[callee] for parameter in signature]
    is_own = any(parameter.name == keyword for parameter in parameters)
    return not is_own and any(parameter.kind == "var_keyword" for parameter in parameters)


def _signatures(_: Project) -> dict[str, list[tuple[Parameter, ...]]]:
    return {}


def _is_read(project: Project, contract: Contract, key: str) -> bool:
    """Look beyond the recognised reads: at constants, and at the helpers that the reader calls."""
    for path in contract.files:
        by_others = {p.offset for p in contract.read_nearby if (p.path, p.name) == (path, key)}
        if (project.text(path) or "").count(f'"{key}"') > len(by_others):
            return True
    code = [project.text(path) or "" for path in contract.files]
    code += [(project.text(path) or "")[body.start : body.end] for path, body in contract.bodies]
    words = set(re.findall(r"\w+", " ".join(code)))
    holders = project.search(f'"{key}"', project.sources(Language.CPP))
    files = filter(None, map(project.file, holders))
    return any(not words.isdisjoint(_stand_ins(file, key, contract)) for file in files)


def _is_declared(project: Project, key: str) -> bool:
    """A field, or a name that a macro, a schema or shared code declares, may be read unseen."""
    if project.search(whole_word(key), (p for p in project.paths if p.endswith(_SCHEMAS))):
        return True
    by_macro = re.compile(
        rf"(?:DECLARE|DEFINE|FIELD|PARAM|OPTION)\w*+\((?:[^(),;]*+,)?\s*+{re.escape(key)}\s*+[,)]"
    )
    holders = project.search(key, project.sources(Language.CPP, Language.PYTHON))
    return any(
        _has_field(file, key)
        or (
            file.language is Language.CPP
            and (by_macro.search(blanked(file.text)) or _declares_for_all(project, file, key))
        )
        for file in map(project.file, project.search(whole_word(key), holders))
        if file
    )


def _has_field(file: File, key: str) -> bool:
    """In Python, only an annotation in a class declares a field."""
    return any(
        file.language is Language.CPP or (each.type and each.scope)
        for each in file.outline.definitions
        if each.name == key and each.kind == "variable"
    )


def _declares_for_all(project: Project, file: File, key: str) -> bool:
    """What a file with no operator of its own declares, as in `AddOption("key")`, any may take."""
    native = project.shared(native_facts).get(file.path)
    call = rf'\b(?i:add|declare|define)\w*+(?:<[^()]*>)?\(\s*+"{re.escape(key)}"'
    return not (native and native.readers) and bool(re.search(call, file.text))


def _stand_ins(file: File, key: str, contract: Contract) -> Iterator[str]:
    """Yield the constants that hold a key and, for a function, the helpers that mention it."""
    quoted = re.escape(f'"{key}"')
    yield from re.findall(rf"(?<!\w)(\w++)(?:\[\])?\s*+[={{]?\s*+{quoted}\s*+[;}}\n]", file.text)
    heads = definition_heads(file) if contract.bodies else []
    for found in re.finditer(quoted, file.text):
        before = bisect(heads, found.start(), key=lambda head: head.offset)
        yield from (head.name for head in heads[:before][-1:])


def _finding(
    project: Project,
    contract: Contract,
    sets: list[Place],
    reads: list[Place],
    contracts: Iterable[Contract],
) -> Finding:
    given, read = sets[0].name, reads[0].name
    set_too = any(place.name == read for call in contract.calls for place in call.keys)
    involved = {place.path for place in reads}
    is_movable = not set_too and read not in contract.set_nearby
    options = [(sets, read), (reads, given)] if is_movable else [(sets, read)]
    if is_movable and is_preferred(project, given, read, involved, len(set(sets))):
        options.reverse()
    offers = [
        (
            f"Rename the key `{places[0].name}` to `{new}`",
            partial(_rename, project, places, new, contracts, is_reader=places is reads),
        )
        for places, new in options
    ]
    stray = options[0][0][0]
    subject = f"`{contract.name}`" if contract.name else "The other side"
    return Finding(
        RULE,
        stray.path,
        stray.span,
        f"{subject} is given the key `{given}` but reads `{read}`",
        (
            Evidence(sets[0].path, sets[0].span, f"`{given}` is set here, and never read"),
            Evidence(reads[0].path, reads[0].span, f"`{read}` is read here"),
        ),
        code_fixes(project, "near-key", *offers),
        contract.name,
    )


def _rename(
    project: Project,
    places: list[Place],
    new: str,
    contracts: Iterable[Contract],
    *,
    is_reader: bool,
) -> Rename:
    """Any file may set the key that a reader gives up; a caller's key concerns its own file."""
    edits = tuple(_edits(project, places, new))
    known = {(edit.path, edit.span.start) for edit in edits}
    for contract in contracts:
        given = (place for call in contract.calls for place in (*call.keys, *call.guesses))
        others = (*contract.reads, *contract.read_nearby, *given)
        known.update((place.path, place.offset) for place in others)
    paths = project.paths if is_reader else sorted({place.path for place in places})
    return Rename(edits, risks=tuple(left_to_check(project, paths, places[0].name, known)))


def _edits(project: Project, places: list[Place], new: str) -> Iterator[Edit]:
    for place in places:
        yield Edit(place.path, place.span, new)
        if file := project.file(place.path):
            yield from _local_named_after(project, file, place, new)
    for path in {place.path for place in places}:
        file = project.file(path)
        if file and file.language is Language.CPP and "_" in places[0].name.strip("_"):
            yield from _in_docs(file, places[0].name, new)


def _local_named_after(project: Project, file: File, key: Place, new: str) -> tuple[Edit, ...]:
    """Follow `int key = get("key");`, if that can be done without a doubt."""
    start = max(key.offset - 200, 0)
    statement = rf"(?<![\w.>]){re.escape(key.name)}\s*+=[^;=\"']*+[\"']$"
    declared = re.compile(statement).search(file.text, start, key.offset)
    if not declared or not new.isidentifier() or file.language is not Language.CPP:
        return ()
    for function in file.outline.definitions:
        if function.kind == "function" and function.body and function.body.covers(key.span):
            rename = rename_parameter(project, file, function, key.name, new)
            is_it = any(edit.span.start == declared.start() for edit in rename.edits)
            is_local = all(each.name != key.name for each in function.parameters or ())
            return rename.edits if is_it and is_local and not rename.risks else ()
    return ()


def _in_docs(file: File, old: str, new: str) -> Iterator[Edit]:
    """Rename a key of several words, which cannot be plain English, in comments and messages."""
    word = re.compile(rf"(?<![\w./]){re.escape(old)}(?!\w)")
    for prose in (*comments(file.text), *strings(file.text)):
        if " " in file.read(prose):
            for found in word.finditer(file.text, prose.start, prose.end):
                yield Edit(file.path, Span(*found.span()), new)
