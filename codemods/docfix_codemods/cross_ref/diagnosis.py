"""Whether a link to a Python object is broken, and at which component."""

import builtins
import re
import sys
from dataclasses import dataclass, replace

from docfix.api import Symbol
from docfix.api.links import SIDE_FOLDER, Link
from docfix.api.words import near_names

from .index import Index
from .spelling import spoils_a_word


@dataclass(frozen=True)
class Break:
    """A full path that leads nowhere.

    Attributes:
        implied: How many of its first components the link leaves out.
        at: The index of the first component that does not exist.
        owner: What should have held that component; None if it is the first.
        needs_slip: The link may mean something foreign, so only a misspelling proves it broken.
        out_of_scope: It is a short name for something that lies outside the page's module.
        is_deprecated: The owner still gives that component, with a warning.
        may_exist: Something that cannot be seen may have that name after all.
    """

    parts: tuple[str, ...]
    implied: int
    at: int
    owner: Symbol | None
    needs_slip: bool = False
    out_of_scope: bool = False
    is_deprecated: bool = False
    may_exist: bool = False

    @property
    def name(self) -> str:
        return self.parts[self.at]

    def with_name(self, name: str, at: int | None = None) -> str:
        at = self.at if at is None else at
        return ".".join((*self.parts[:at], name, *self.parts[at + 1 :]))

    def as_written(self, path: str) -> str:
        """Leave out what the link left out, if that still holds."""
        return path.removeprefix("".join(f"{part}." for part in self.parts[: self.implied]))


def diagnose(index: Index, link: Link, path: str) -> Break | None:
    """Look the target up as Sphinx does: as it stands, then in the module, then in the class."""
    resolver, head = index.resolver, link.target.partition(".")[0]
    if link.form == "relative":
        scope = f"{link.module}.{link.owner}".rstrip(".")
        is_missing = resolver.lookup(f"{scope}.{link.target}").status == "missing"
        found = _break_in(index, scope, link.target) if is_missing else None
        return found if found and not _exists_unseen(index, found, link, []) else None
    as_written = resolver.lookup(link.target)
    scopes = [link.module] if link.module else []
    if link.owner:
        scopes.insert(0, ".".join((*scopes, link.owner)))
    # The module comes first because it is quicker to search than a class with its bases.
    paths = [f"{scope}.{link.target}" for scope in reversed(scopes)]
    if as_written.symbol or any(resolver.lookup(each).symbol for each in paths):
        return None
    if _is_own(index, head, path) and not link.anywhere:
        found = _break_in(index, "", link.target)
        if found and as_written.status != "missing":
            found = _despite_hooks(index, link, found)
    elif head in sys.stdlib_module_names or hasattr(builtins, head):
        return None
    else:
        found = _misspelt_package(index, link.target)
        if not found and all(resolver.lookup(each).status == "missing" for each in paths):
            found = _relative_break(index, link, scopes) or _out_of_scope(index, link, path)
        if not found and link.anywhere:
            found = _break_anywhere(index, link.target, path)
    return found if found and not _exists_unseen(index, found, link, scopes) else None


def _despite_hooks(index: Index, link: Link, found: Break) -> Break | None:
    """Code may give a name that its text does not show, and yet no link to it resolves."""
    owner = found.owner
    if owner is None or index.published.at(link.target):
        return None
    if index.resolver.only_deprecates(owner, found.name):
        return replace(found, is_deprecated=True)
    # mkdocstrings reads the source, and so misses what a metaclass adds.
    is_class = owner.definition is not None and owner.definition.kind == "class"
    if is_class and link.form == "mkdocstrings":
        return replace(found, needs_slip=True)
    return _if_misspelt(index, found)


def _if_misspelt(index: Index, found: Break) -> Break | None:
    """The last name of a path into a module is left to `mention`, which knows the code's words."""
    assert found.owner
    is_last = found.at == len(found.parts) - 1
    if (is_last and not found.owner.definition) or index.names.definitions(found.name):
        return None
    is_misspelt = any(
        index.resolver.lookup(found.with_name(name)).symbol
        and (not is_last or spoils_a_word(found.name, name))
        for name in index.names_in(found.owner).near(found.name)
    )
    return replace(found, needs_slip=True, may_exist=True) if is_misspelt else None


def _is_own(index: Index, package: str, path: str) -> bool:
    """A copy or mock of another project, kept beside the tests, says nothing of the real one."""
    if not index.resolver.lookup(package).symbol:
        return False
    for source in index.modules.paths_of(package):
        side = SIDE_FOLDER.search(source)
        if side and not path.startswith(source[: side.end()]):
            return False
    return True


def _break_in(index: Index, scope: str, target: str) -> Break | None:
    implied = scope.split(".") if scope else []
    parts = (*implied, *target.split("."))
    for at in range(len(parts) - 1, max(len(implied) - 1, 0), -1):
        if owner := index.resolver.lookup(".".join(parts[:at])).symbol:
            return Break(parts, len(implied), at, owner)
    return None


def _misspelt_package(index: Index, target: str) -> Break | None:
    head, *rest = target.split(".")
    if not rest or len(head) < 4:
        return None
    found = Break((head, *rest), 0, 0, None, needs_slip=True)
    meant = index.packages if len(rest) > 1 else near_names(head, index.packages)
    leads_on = any(index.resolver.lookup(found.with_name(name)).symbol for name in meant)
    return found if leads_on and index.is_no_known_package(head) else None


def _relative_break(index: Index, link: Link, scopes: list[str]) -> Break | None:
    breaks = [found for scope in scopes if (found := _break_in(index, scope, link.target))]
    if len(breaks) < len(scopes):
        return None
    # The first component is the project's own, so the rest has to be too.
    found = next((each for each in breaks if each.at > each.implied), None)
    if link.form == "directive":
        return found or (breaks[0] if breaks and "." not in link.target else None)
    if found is None:
        for each in breaks:
            assert each.owner
            if index.names_in(each.owner).near(each.name):
                found = Break(each.parts, each.implied, each.at, each.owner, needs_slip=True)
                break
    # A docstring may be published in another module, where its short names mean something else.
    if found is None or _ends_some_path(index, link.target):
        return None
    return None if index.names.is_imported_package(link.target.partition(".")[0]) else found


def _out_of_scope(index: Index, link: Link, path: str) -> Break | None:
    """Only a page that names its module, and includes no other, has a scope that is certain."""
    if (
        link.form != "role"
        or link.anywhere
        or not link.module
        or path.endswith((".py", ".pyi", ".pyx", ".pxd", ".pxi"))
    ):
        return None
    found = _break_in(index, link.module, link.target)
    if found is None or found.at > found.implied or index.project.search("include::", [path]):
        return None
    is_foreign = index.names.is_imported_package(link.target.partition(".")[0])
    return None if is_foreign else replace(found, out_of_scope=True)


def _break_anywhere(index: Index, target: str, path: str) -> Break | None:
    """A leading dot stands for whatever path leads to the first name."""
    head = target.partition(".")[0]
    is_own = _is_own(index, head, path)
    if _is_declared(index, target) or (index.names.is_imported_package(head) and not is_own):
        return None
    scopes = [each.full_name.rpartition(".")[0] for each in index.names.definitions(head)]
    scopes += [""] * is_own
    if not scopes:
        return _misspelt_anywhere(index, target)
    statuses = {index.resolver.lookup(f"{each}.{target}".lstrip(".")).status for each in scopes}
    if "found" in statuses:
        return None
    breaks = [found for scope in scopes if (found := _break_in(index, scope, target))]
    if statuses == {"missing"} and len(breaks) == 1:
        # Any module may hand on another under its last name, and the dot finds that path too.
        return replace(breaks[0], may_exist=not head[0].isupper())
    return next(filter(None, (_if_misspelt(index, found) for found in breaks)), None)


def _misspelt_anywhere(index: Index, target: str) -> Break | None:
    head = target.partition(".")[0]
    if index.names.imports(head) or index.published.named(head):
        return None
    names = [name for name in index.defined.near(head) if spoils_a_word(head, name)]
    meant = [symbol for name in names for symbol in index.names.definitions(name)]
    if len(meant) != 1:
        return None
    scope = meant[0].full_name.rpartition(".")[0]
    found = _break_in(index, scope, target)
    return found and replace(found, needs_slip=True, may_exist=True)


def _is_declared(index: Index, target: str) -> bool:
    declared = index.published.named(target.rpartition(".")[2])
    return any(f".{each.name}".endswith(f".{target}") for each in declared)


def _ends_some_path(index: Index, target: str) -> bool:
    head, *rest = target.split(".")
    if _is_declared(index, target) or (not rest and index.names.is_foreign(head)):
        return True
    return any(
        index.resolver.lookup(".".join((symbol.full_name, *rest))).status != "missing"
        for symbol in index.names.definitions(head)
    )


def _exists_unseen(index: Index, found: Break, link: Link, scopes: list[str]) -> bool:
    """Look for what only the rest of the project shows: directives, patches and built modules."""
    missing = ".".join(found.parts[: found.at + 1])
    if link.form in ("mkdocstrings", "myst", "default-role") and index.published.has_label(
        link.target
    ):
        return True
    top = link.owner.partition(".")[0]
    for module in index.published.modules_of(link.module, top) if top else ():
        if index.resolver.lookup(f"{module}.{link.target}").symbol:
            return True
    if link.form != "directive":
        paths = (missing, link.target, *(f"{scope}.{link.target}" for scope in scopes))
        if any(not each.imported for path in paths for each in index.published.at(path)):
            return True
    owner = found.owner
    if owner is None:
        return False
    if index.names.is_set_from_outside(owner, found.name) or found.name in index.declared_unread:
        return True
    if owner.definition is None:
        is_package = index.modules.is_package(owner.module)
        return is_package and index.names.is_made_by_build(f"{owner.module}.{found.name}")
    # An entry under `Attributes` or a field in a class's docstring declares an attribute.
    name = re.escape(found.name)
    entry = re.compile(rf"(?m)^[ \t]*(?:{name}[ \t]*(?:[:(]|$)|(?::[ic]?var|\.\.) .*\b{name}\b)")
    return any(
        entry.search(each.file.read(each.definition.doc.span))
        for each in index.resolver.ancestors(owner)
        if each.file and each.definition and each.definition.doc
    )
