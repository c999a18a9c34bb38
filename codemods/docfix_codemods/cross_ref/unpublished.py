"""Links to objects that exist, but by a path that the built docs do not know."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from docfix.api import Definition, File, Language, Project, Symbol, split_name
from docfix.api.links import Link, documented_at
from docfix.api.prose import blocks_of

from .candidates import MAX_CANDIDATES, Candidate, fits
from .diagnosis import Break
from .index import Index
from .spelling import only_gains

_CALLED_A_METHOD = re.compile(r"(?:\(\))?`\s++method\b")

Scope = tuple[str, str]  # Sphinx's current module and class.


@dataclass(frozen=True)
class Unpublished:
    """What a link means, and the published paths to it."""

    symbol: Symbol
    candidates: list[Candidate]


def unpublished(index: Index, file: File, link: Link) -> Unpublished | None:
    """Give None unless the link is shown in the docs, and is sure not to resolve there."""
    scopes = _scopes(index, file, link)
    if not scopes or any(resolves(index, link.target, link.role, each) for each in scopes):
        return None
    if link.form != "role" and (
        index.published.has_label(link.target)
        or not index.modules.exists(link.target.partition(".")[0])
    ):
        return None
    if heads_its_module(file, link) or _is_rst_in_a_notebook(file, link):
        return None
    symbol = _meant(index, file, link)
    if symbol and symbol.definition and link.role == "mod":
        return None  # It means a module that is gone, and not its namesake.
    is_short_member = "." not in link.target and _means_a_member(file, link)
    if symbol and is_short_member and _is_a_free_function(symbol):
        return None
    if symbol is None or not index.published.describes(symbol.module.partition(".")[0]):
        return None
    paths = [path for path, status in index.published.paths_to(symbol).items() if status == "yes"]
    # A directive that gives its module again publishes `a.b.a.b.Name`, and is itself the mistake.
    paths = [p for p in paths if "." not in symbol.module or p.count(f"{symbol.module}.") < 2]
    best = [path for path in index.paths.best(symbol, link.target.split(".")) if path in paths]
    offered = [Candidate(path, symbol, _basis(index, link, path)) for path in best or paths]
    return Unpublished(symbol, offered[:MAX_CANDIDATES])


def may_be_unpublished(index: Index, path: str, link: Link) -> bool:
    """Settle most links without opening their file. A short `:obj:` is often mere code font."""
    if not is_exact(link) or link.in_code or not index.sites.is_built(path, link):
        return False
    if link.role == "obj" and "." not in link.target:
        return False
    # A docstring's scope may be another one, which matters only to what it cannot import.
    return not resolves(index, link.target, link.role, (link.module, link.owner), sure=True)


def is_exact(link: Link) -> bool:
    """Tell whether the tool looks a link up by whole paths, which `resolves` can repeat."""
    is_full_path = link.form in ("mkdocstrings", "default-role", "myst") and not link.assumed
    return is_full_path or (link.form == "role" and not link.anywhere)


def resolves(index: Index, target: str, role: str, scope: Scope, *, sure: bool = False) -> bool:
    """Look a target up as Sphinx does. Unless `sure`, what may be published counts."""
    module, owner = scope
    prefixes = [""] if role == "mod" else ["", owner, module, f"{module}.{owner}".strip(".")]
    paths = {f"{prefix}.{target}".lstrip(".") for prefix in prefixes}
    is_declared = any(map(index.published.at, paths))
    if sure or is_declared:
        return is_declared
    if index.modules.is_package(target.partition(".")[0]) and "." in target:
        paths = {target}  # No class has a member that is named like the package.
    return any(
        index.published.status(path) != "no"
        for path in paths
        if index.modules.exists(path.partition(".")[0])
    )


def stays_dead(index: Index, file: File, link: Link, found: Break, path: str) -> bool:
    """Tell whether the built docs show a link, and are sure to have no target at a path."""
    if not is_exact(link) or index.published.status(path) != "no":
        return False
    # A directive that has the same mistake will publish the path once it is mended too.
    ends = range(found.at + 1, len(found.parts) + 1)
    if any(index.published.at(".".join(found.parts[:end])) for end in ends):
        return False
    return index.sites.is_built(file.path, link) and bool(_scopes(index, file, link))


def is_out_of_reach(index: Index, file: File, link: Link, target: str, path: str) -> bool:
    """A docstring may be shown in a module from which a short name does not find its path."""
    if not is_exact(link) or index.published.status(path) != "yes":
        return False
    scopes = _scopes(index, file, link)
    return bool(scopes) and not any(resolves(index, target, link.role, each) for each in scopes)


def _scopes(index: Index, file: File, link: Link) -> list[Scope]:
    """A docstring is read in the scope of each path that publishes it."""
    if not file.path.endswith((".py", ".pyi", ".pyx", ".pxd", ".pxi")):
        return [(link.module, link.owner)]
    holder = documented_at(file, link.span)
    if holder is None and not (file.outline.doc and file.outline.doc.span.covers(link.span)):
        return []
    known = index.project.shared(_known_scopes)
    key = (file.path, holder.index if holder else None, link.module, link.owner)
    if key not in known:
        known[key] = _scopes_of_docstring(index, file, holder, link)
    return known[key]


def _known_scopes(project: Project) -> dict[tuple[str, int | None, str, str], list[Scope]]:
    return {}


def _scopes_of_docstring(
    index: Index, file: File, holder: Definition | None, link: Link
) -> list[Scope]:
    symbol = index.resolver.symbol(file, holder)
    if holder and holder.name == "__init__" and _shows_constructors(index, file, link):
        symbol = index.resolver.symbol(file, file.parent(holder))
    depth = len(symbol.definition.scope) + 1 if symbol.definition else 0
    paths = index.published.paths_to(symbol)
    shown = [path.split(".") for path in paths if index.published.shows_docstring(path)]
    # An inherited member is read in the class that shows it, which may be a subclass.
    end = None if symbol.definition and symbol.definition.kind == "class" else -1
    scopes = [
        (".".join(parts[: len(parts) - depth]), owner)
        for parts in shown
        for owner in ((link.owner, ".".join(parts[-depth:end])) if depth else ("",))
    ]
    # The docstring's own directives may set another module.
    is_moved = link.module != index.modules.name_of(file.path)
    return [(link.module, link.owner)] if scopes and is_moved else scopes


def _shows_constructors(index: Index, file: File, link: Link) -> bool:
    """autodoc shows a constructor's docstring only if the settings ask for it."""
    words = ("both", "init", "__init__", "separated")
    return link.form == "mkdocstrings" or any(index.sites.mentions(file.path, w) for w in words)


def names_a_parameter(file: File, link: Link) -> bool:
    """Some projects set a parameter in code font with a role, such as `:attr:`."""
    holder = documented_at(file, link.span)
    takers = [holder, *file.members(holder).get("__init__", ())] if holder else []
    head = link.target.partition(".")[0]
    return any(each.name == head for taker in takers for each in taker.parameters or ())


def _is_rst_in_a_notebook(file: File, link: Link) -> bool:
    """A Markdown cell shows such a role as it is written, whatever its target."""
    lead = file.text[max(link.span.start - 4, 0) : link.span.start].rstrip("~.")
    return file.language is Language.NOTEBOOK and lead.endswith(":`")


def _means_a_member(file: File, link: Link) -> bool:
    """`:attr:` is code font for an argument, and "an `x` method" is that of any object."""
    return link.role == "attr" or bool(_CALLED_A_METHOD.match(file.text, link.span.end))


def _is_a_free_function(symbol: Symbol) -> bool:
    own = symbol.definition
    return own is not None and own.kind == "function" and not own.scope


def heads_its_module(file: File, link: Link) -> bool:
    """A module in a title names what the section is about, and needs to lead nowhere."""
    doc = file.doc_at(link.span) if link.role == "mod" else None
    blocks = blocks_of(doc) if doc else ()
    return any(block.kind == "title" and block.span.covers(link.span) for block in blocks)


def _meant(index: Index, file: File, link: Link) -> Symbol | None:
    """Read the target as Python would, and else as the end of the one path that is published."""
    head = link.target.partition(".")[0]
    if names_a_parameter(file, link):
        return None
    for prefix in _python_scopes(index, link):
        found = index.resolver.lookup(f"{prefix}.{link.target}".lstrip("."))
        if found.symbol:
            is_relative_module = bool(prefix) and index.names.is_imported_package(head)
            is_meant = not prefix or (fits(link.role, found.symbol) and not is_relative_module)
            return found.symbol if is_meant else None
        if found.external and prefix:
            return None
    is_full_path = index.modules.is_package(head) and "." in link.target
    return _further_down(index, link) if is_full_path else _only_namesake(index, file, link)


def _further_down(index: Index, link: Link) -> Symbol | None:
    """A module may give names that cannot be seen. The one below it is most likely meant."""
    parts = link.target.split(".")
    at = next((n for n, part in enumerate(parts) if n and part[0].isupper()), len(parts) - 1)
    paths = (
        ".".join((each.full_name, *parts[at + 1 :])) for each in index.names.definitions(parts[at])
    )
    below = [path for path in paths if only_gains(parts, path.split("."))]
    symbol = index.resolver.lookup(below[0]).symbol if len(below) == 1 else None
    return symbol if symbol and fits(link.role, symbol) else None


def _python_scopes(index: Index, link: Link) -> Iterator[str]:
    if index.modules.exists(link.target.partition(".")[0]):
        yield ""
    if link.module:
        if link.owner:
            yield f"{link.module}.{link.owner}"
        yield link.module


def _only_namesake(index: Index, file: File, link: Link) -> Symbol | None:
    """A name of one plain word is too common to be known by that alone.

    That does not hold for a class, nor for a module that has the rest of the path.
    """
    head, *rest = link.target.split(".")
    is_telling = head[0].isupper() or len(split_name(head)) > 1
    if not (is_telling or rest) or index.names.is_foreign(head):
        return None
    declared = (index.resolver.lookup(each.name).symbol for each in index.published.named(head))
    starts = {
        each
        for each in (*index.names.definitions(head), *declared)
        if each and each.file and not index.names.is_aside(each.file.path)
    }
    if len(starts) != 1:
        return None
    start = starts.pop()
    symbol = index.resolver.lookup(".".join((start.full_name, *rest))).symbol
    # Projects name a module for the library that it wraps, and intersphinx finds that one.
    is_library = head in sys.stdlib_module_names or index.sites.mentions(file.path, head)
    is_known = is_telling if start.definition else not is_library
    return symbol if symbol and is_known and fits(link.role, symbol) else None


def _basis(index: Index, link: Link, path: str) -> str:
    written, new = link.target.split("."), path.split(".")
    if not index.modules.exists(written[0]):
        is_base = len(written) > 1 and written[-2] != new[-2]
        return "published-base" if is_base else "outside-its-module"
    above = (index.resolver.lookup(".".join(each[:-1])).symbol for each in (written, new))
    old_owner, new_owner = above
    is_base = bool(old_owner and new_owner and new_owner.definition) and old_owner != new_owner
    return "published-base" if is_base else "published-twin"
