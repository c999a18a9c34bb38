"""Follow the references to things and modules that were renamed, moved or deleted."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from docfix.analysis.change.things import Thing
from docfix.analysis.docs.published import Published
from docfix.analysis.python.signatures import signatures
from docfix.core.choices import Trust
from docfix.core.facts import Definition
from docfix.core.model import Language
from docfix.follow.change import Change
from docfix.follow.examples import Examples
from docfix.follow.lone_names import beside_another_library, may_mean_another
from docfix.follow.meanings import Meanings, is_distinctive, is_side_file
from docfix.follow.python_names import PythonNames
from docfix.follow.python_paths import PythonPaths
from docfix.follow.references import Reference, references
from docfix.follow.report import Lead
from docfix.follow.short_names import ShortNames
from docfix.languages.known import PAGES
from docfix.markup.context import entry_kind


def name_leads(change: Change, meanings: Meanings) -> Iterator[Lead]:
    if not (change.fates_by_name or change.gone):
        return
    paths = PythonPaths(change)
    python, short = PythonNames(change, paths, meanings), ShortNames(change, meanings)
    names = change.fates_by_name.keys() | paths.module_names
    for file in change.files(_worth_reading(change, paths)):
        module = paths.modules.name_of(file.path) if file.language is Language.PYTHON else ""
        held = {name for name in names if name in file.text}
        places = (p for p in file.doc_places if any(name in file.read(p.span) for name in held))
        for doc in map(file.doc, places):
            examples = Examples(change, paths, file, doc)
            found = [
                reference
                for reference in references(file, doc, names, module)
                if doc.syntax != "nav" and not _is_not_about_it(change, meanings, reference)
            ]
            yield from _in_doc(change, meanings, found, examples, python, short)


def _in_doc(
    change: Change,
    meanings: Meanings,
    found: Iterable[Reference],
    examples: Examples,
    python: PythonNames,
    short: ShortNames,
) -> Iterator[Lead]:
    """What the code of an example shows is sure. The rest is weighed once all of it is known."""
    shown: list[Lead] = []
    told: list[tuple[Reference, list[Lead]]] = []
    open_ones = []
    for reference in found:
        leads = examples.follow(reference) if reference.form == "example" else None
        if leads is not None:
            shown += leads
        elif reference.doc.syntax != "doxygen" and (leads := python.follow(reference)) is not None:
            told.append((reference, leads))
        elif reference.form != "entry" and reference.role not in ("anchor", "member"):
            open_ones.append(reference)
    resolved = [*shown, *(lead for _, leads in told for lead in leads)]
    told += [(reference, list(short.follow(reference, resolved))) for reference in open_ones]
    sure = [*shown, *(lead for each, leads in told if not each.is_lone for lead in leads)]
    pinned = {
        name
        for lead in sure
        if lead.basis != "likely-meaning"
        for name in re.findall(r"\w+", lead.file.read(lead.span))
    }
    yield from shown
    for reference, leads in told:
        if not leads:
            continue
        if may_mean_another(change, meanings, reference, pinned):
            yield from (replace(lead, basis="likely-meaning") for lead in leads)
            continue
        doubt = beside_another_library(change, meanings, reference)
        for lead in leads:
            is_lowered = lead.basis == "likely-meaning"
            yield replace(lead, doubts=(*lead.doubts, doubt)) if doubt and not is_lowered else lead


def _worth_reading(change: Change, paths: PythonPaths) -> list[str]:
    """Most code holds any plain word. Its docs mean a thing by it only if they name its owner."""
    clear, plain, owners = set(paths.module_names), set[str](), set[str]()
    for name, fates in change.fates_by_name.items():
        for fate in fates:
            is_plain = fate.old.level > 0 and not is_distinctive(name)
            (plain if is_plain or is_side_file(fate.old.file.path) else clear).add(name)
            owners.update(fate.old.key[-2:-1] if is_plain else ())
    pages = set(change.new.sources(*PAGES))
    near = {*change.holding(owners), *(p for p in change.docs if p in pages or p in change.paths)}
    return sorted({*change.holding(clear), *change.holding(plain, sorted(near))})


def _is_not_about_it(change: Change, meanings: Meanings, reference: Reference) -> bool:
    """A parameter of the same name is nearer, and an alias's own docs name it rightly."""
    own, name = reference.documented, reference.names[0]
    if reference.block.name == "literalinclude":
        # The file that is shown may be an example with a definition of its own.
        return bool(meanings.definitions(reference.names[-1]))
    if reference.role == "anchor":
        # Only an anchor that is generated from the code changes with it.
        published = change.old.shared(Published)
        return published.has_label(reference.text) or not published.shows_docstring(reference.text)
    if own is None:
        return False
    if reference.form == "entry":
        is_parameter = entry_kind(reference.doc, reference.span) == "parameter"
        return is_parameter and not _is_a_renamed_field(change, reference, own)
    entries = (e for e in reference.doc.entries if e.kind in ("parameter", "keyword", "type"))
    parameters = [p.name for p in own.parameters or ()] + [n.text for e in entries for n in e.names]
    if name in parameters and reference.form != "link":
        return True
    return any(
        isinstance(fate.alias, Thing) and fate.alias.definition == own
        for fate in change.fates_by_name.get(own.name, ())
    )


def _is_a_renamed_field(change: Change, reference: Reference, owner: Definition) -> bool:
    """A class's parameter is a field if the constructor is generated. Others are `param-name`'s."""
    is_renamed = any(fate.is_renamed for fate in change.fates_by_name.get(reference.text, ()))
    constructors = signatures(change.new, reference.file, owner)
    is_written = any(each.definition.kind == "function" for each in constructors)
    return is_renamed and not is_written and change.new.trust is not Trust.DOCS
