"""What speaks against pointing a link at an object."""

import re
from collections.abc import Iterator

from docfix.api import Definition, Doubt, File, Symbol, split_name
from docfix.api.links import Link
from docfix.api.words import slips

from .candidates import Candidate, fits
from .diagnosis import Break
from .index import Index
from .spelling import extends
from .unpublished import stays_dead

_RENAMES = ("same-words", "longer-name", "announced", "renamed-in-git")
_BY_LAST_NAME = ("moved", "only-such-class")
_ALIAS = re.compile(r"\bAlias (?:for|of) [\w:]++`~?\Z")
_NEARBY = 200
_PARAGRAPH_END = re.compile(r"\n[ \t*/#:]*+\n")


def doubts_of(
    index: Index, file: File, link: Link, found: Break, candidate: Candidate
) -> Iterator[Doubt]:
    def doubt(name: str, note: str) -> Doubt:
        return Doubt(file.path, link.span, note, name)

    symbol = candidate.symbol
    if symbol.file and symbol.definition and candidate.basis not in ("slip", "path-gains"):
        yield from self_link(file, link, symbol.file, symbol.definition, of_class=candidate.sure)
    elif symbol.file and symbol.definition and _may_be_what_it_wraps(found, candidate):
        yield from self_link(file, link, symbol.file, symbol.definition)
    is_misspelt_path = candidate.basis == "slip" and not (found.implied or found.needs_slip)
    if candidate.sure and not is_misspelt_path and index.sites.resolves_more(file.path):
        yield doubt("own-resolver", "the project's own code changes how links are looked up")
    yield from alias_of_itself(file, link) if candidate.basis != "slip" else ()
    if candidate.sure and found.may_exist:
        yield doubt("may-exist", f"`{found.name}` may be a name that cannot be seen")
    if candidate.sure and found.implied and found.as_written(candidate.path) == candidate.path:
        yield doubt("longer-text", "the link's text would grow into a full path")
    if link.form == "directive" and index.published.at(candidate.path):
        yield doubt("published-twice", f"another directive documents `{candidate.path}`")
    if _may_lack_its_export(index, link, found, candidate):
        module = ".".join(found.parts[: found.at])
        yield doubt("not-exported", f"`{module}` may be meant to export `{found.name}`")
    is_for_the_text = _corrects_the_text(index, found, candidate)
    if not is_for_the_text and stays_dead(index, file, link, found, candidate.path):
        note = f"no directive documents `{candidate.path}`, so it makes no link"
        yield doubt("unpublished", note)
    if candidate.basis in _RENAMES:
        names = (each for each in candidate.path.split(".") if each not in found.parts)
        yield from named_beside(file, link, next(names, candidate.path))
    if candidate.basis == "renamed-in-git" and (heir := _heir(index, found, candidate)):
        yield doubt("heir", f"`{heir}` keeps the old name, and may be meant")
    if candidate.basis in _BY_LAST_NAME and (base := _general_base(index, symbol)):
        yield doubt("base-namesake", f"`{base}` may be meant, of which this is one kind")
    if found.name.isupper() and found.name.capitalize() in candidate.path.split("."):
        yield doubt("placeholder", f"`{found.name}` is in capitals, as a placeholder is")


def _may_be_what_it_wraps(found: Break, candidate: Candidate) -> bool:
    """`deep_copy` may link to another library's `deepcopy`, by its name alone."""
    return bool(found.implied) and slips(candidate.path.rpartition(".")[2], found.name) == 0


def _may_lack_its_export(index: Index, link: Link, found: Break, candidate: Candidate) -> bool:
    """If the import comes back, the directive works again, and so do the links to its path."""
    if link.form != "directive":
        old = ".".join(found.parts[: found.at + 1])
        is_listed = index.published.at(old) and old in index.listed_bare
        return bool(is_listed) and candidate.basis == "path-gains"
    written = found.as_written(candidate.path)
    is_listed_bare = bool(found.implied) and "." not in link.target
    # autosummary makes no page for a full path that lies outside the current module.
    return is_listed_bare and "." in written and (candidate.sure or written == candidate.path)


def _heir(index: Index, found: Break, candidate: Candidate) -> str:
    """When a class is split, git takes the part that kept its place for the renamed one."""
    new = candidate.path.split(".")
    if not found.owner or not found.name[0].isupper() or any(extends(n, found.name) for n in new):
        return ""
    names = index.names_in(found.owner).with_words_of(found.name)
    return next((name for name in names if extends(name, found.name)), "")


def _general_base(index: Index, symbol: Symbol) -> str:
    """When `Pump` becomes `BasePump`, one of its subclasses may take the old name."""
    own = symbol.definition
    if own is None or own.kind != "class" or len(split_name(own.name)) > 1:
        return ""
    general = (f"Base{own.name}", f"Abstract{own.name}", f"{own.name}Base")
    bases = (each for name in general for each in index.names.definitions(name))
    return next((base.full_name for base in bases if base.module != symbol.module), "")


def _corrects_the_text(index: Index, found: Break, candidate: Candidate) -> bool:
    """A full path to what the docs leave out can never link, and is still worth having right."""
    own, above = candidate.symbol.definition, candidate.path.rpartition(".")[0]
    is_left_out_member = bool(own and own.scope) and index.published.status(above) != "no"
    return candidate.basis in ("slip", "path-gains") and not (found.implied or is_left_out_member)


def named_beside(file: File, link: Link, name: str) -> Iterator[Doubt]:
    """A text that gives both names means two things, or tells how they relate."""
    doc = file.doc_at(link.span)
    whole = doc.span if doc else link.span
    start, end = (
        max(whole.start, link.span.start - _NEARBY),
        min(whole.end, link.span.end + _NEARBY),
    )
    before = _PARAGRAPH_END.split(file.text[start : link.span.start])[-1]
    after = _PARAGRAPH_END.split(file.text[link.span.end : end])[0]
    if re.search(rf"\b{re.escape(name)}\b", f"{before} {after}"):
        yield Doubt(file.path, link.span, f"`{name}` is named beside it", "named-beside")


def alias_of_itself(file: File, link: Link) -> Iterator[Doubt]:
    """The entry of an alias names the original on purpose, and the published path is its own."""
    if _ALIAS.search(file.text, max(link.span.start - 40, 0), link.span.start):
        yield Doubt(file.path, link.span, "the link might lead back to this alias", "alias")


def async_twin(index: Index, file: File, link: Link) -> Iterator[Doubt]:
    """Asynchronous code is often a copy, whose docs still name the classes of the original."""
    if "async" in f"{file.path} {link.owner}".lower():
        for twin in index.names.definitions(f"Async{link.target.partition('.')[0]}")[:1]:
            yield Doubt(file.path, link.span, f"`{twin.full_name}` may be meant", "async-twin")


def own_rival(index: Index, link: Link, candidate: Candidate) -> Iterator[Doubt]:
    """A package imports a name to offer it. A module may do so to build its own variant on it."""
    above, _, name = link.target.rpartition(".")
    module = index.resolver.lookup(above).symbol if candidate.basis == "published-twin" else None
    if not module or module.definition or not module.file:
        return
    if module.module == candidate.symbol.module or "/__init__." in f"/{module.file.path}":
        return
    for own in module.file.outline.definitions:
        if own.scope or own.name.startswith("_") or not extends(own.name, name):
            continue
        if fits(link.role, index.resolver.symbol(module.file, own)):
            note = f"`{above}` only imports `{name}`, and its own `{own.name}` may be meant"
            yield Doubt(module.file.path, own.name_span, note, "own-rival")


def self_link(
    file: File, link: Link, home: File, target: Definition, *, of_class: bool = False
) -> Iterator[Doubt]:
    """A function's docs seldom link to the function, but often to one with a similar name."""
    is_own_doc = home.path == file.path and target.doc and target.doc.span.covers(link.span)
    if is_own_doc and (of_class or target.kind != "class"):
        note = f"the link would lead to `{target.name}`, in whose docs it stands"
        yield Doubt(file.path, target.name_span, note, "self-link")
