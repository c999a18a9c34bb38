"""The names and labels that the docs publish."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from docfix.analysis.docs.addresses import inclusions
from docfix.analysis.docs.file_links import LINKS, OWN_MODULE
from docfix.analysis.docs.members import (
    Status,
    autodoc_member,
    best_status,
    docstring_member,
    mkdocstrings_member,
)
from docfix.analysis.docs.sites import Sites
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.names import SIDE_FOLDER, Names
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.core.model import Language
from docfix.languages.known import PAGES
from docfix.markup.link import MAIN_PACKAGE, Declaration, Link, Links
from docfix.markup.links import read_rst_links
from docfix.project.project import Project

# One way in which a path is published, and autodoc's options for the members. If there are
# none to read, the members may be published too.
_Entry = tuple[Status, Mapping[str, str] | None]
_SETS_CURRENT = re.compile(r"\n(?:\.\. |```\{)(?:py:)?(?:current)?module(?:::|\}) ++([\w.]++)")
_OTHER_SOURCES = (".txt", ".inc", ".rest", ".rst.in")
_NAMES_FOR_ANY = r"\.\. (?:confval|envvar|option):: "
_NAMED_FOR_ANY = re.compile(rf"{_NAMES_FOR_ANY} *+([\w.]++)")
_SETS_MODULE = re.compile(r"""\.__module__ *=(?!=)|setattr\(\w+, *["']__module__""")


class Published:
    """Get it with `project.shared(Published)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules = project.shared(Modules)
        self._resolver = project.shared(Resolver)
        self._sites = project.shared(Sites)
        self._current: dict[str, list[str]] = {}
        self._entries: dict[str, list[_Entry]] = {}
        self._paths: dict[Symbol, dict[str, Status]] = {}

    def links(self, path: str) -> list[Link]:
        """Give the links of a file to Python objects, with their scopes."""
        modules = {OWN_MODULE: self._modules.name_of(path), MAIN_PACKAGE: self._main_package}
        found = dict(self._project.collected(LINKS, [path])).get(path, Links())
        modules |= self._left_current(path, found)
        return [
            replace(link, module=modules[link.module]) if link.module in modules else link
            for link in found.links
        ]

    def _left_current(self, page: str, found: Links) -> dict[str, str]:
        """An included file, or the docstring that `automodule` shows, may set another module."""
        return ({"": self._by_including[page]} if page in self._by_including else {}) | {
            each.name: named[-1]
            for each in found.declarations
            if each.imported and each.options is not None
            for path in self._modules.paths_of(each.name)[:1]
            if (named := self._made_current(path)) and each.name not in self._made_current(page)
        }

    @cached_property
    def _by_including(self) -> dict[str, str]:
        """A page and what it includes are one text, so each may set the other's module."""
        modules = {}
        for page, link, included in self._project.shared(inclusions):
            above = (self._project.text(page) or "")[: link.span.start]
            if named := _SETS_CURRENT.findall(f"\n{above}"):
                modules[included] = named[-1]
            if named := self._made_current(included):
                modules[page] = named[-1]
        return modules

    def _made_current(self, path: str) -> list[str]:
        if path not in self._current:
            self._current[path] = _SETS_CURRENT.findall(f"\n{self._project.text(path) or ''}")
        return self._current[path]

    def has_label(self, name: str) -> bool:
        """Tell whether a link without a role finds a label, a page or a setting of that name."""
        return name.lower() in self._labels

    def named(self, name: str) -> list[Declaration]:
        """Give what the docs declare under a last name."""
        return self._declared.get(name, [])

    def at(self, path: str) -> list[Declaration]:
        return self._by_path.get(path, [])

    def has(self, path: str, symbol: Symbol) -> bool:
        """Tell whether a directive documents an object under this very path, or may do so."""
        return bool(self._ways(path))

    def status(self, path: str) -> Status:
        """Say whether a link to a full path resolves in the built docs."""
        status = best_status(*(each for each, _ in self._ways(path)))
        if status != "no":
            return status
        if not self.describes(path.partition(".")[0]):
            return "maybe"
        symbol = self._resolver.lookup(path).symbol
        if symbol is None or symbol.definition is None:
            return "no"
        # Sphinx knows a class by the place of its definition too, and mkdocstrings any object.
        is_canonical = symbol.definition.kind == "class" and self._may_be_home(path, symbol)
        if is_canonical or (self._sites.uses_mkdocs and self._is_exported(path, symbol)):
            others = (other for other in self.paths_to(symbol) if not self._is_by_hand(other))
            return "maybe" if any(others) else "no"
        return "no"

    def _may_be_home(self, path: str, symbol: Symbol) -> bool:
        """A module that sets `__module__` may pass off what it imports as its own."""
        if path == symbol.full_name:
            return True
        holder = self._resolver.lookup(path.rpartition(".")[0]).symbol
        return bool(holder and holder.file and _SETS_MODULE.search(holder.file.text))

    def _is_exported(self, path: str, symbol: Symbol) -> bool:
        """mkdocstrings follows neither a base nor an import that `__all__` leaves out."""
        assert symbol.definition
        inner = symbol.definition.qualified_name
        module = self._resolver.lookup(path.removesuffix(f".{inner}")).symbol
        listed = self._resolver.listed(module) if module else None
        is_listed = listed is None or inner.partition(".")[0] in listed
        return path == symbol.full_name or (path.endswith(f".{inner}") and is_listed)

    def shows_docstring(self, path: str) -> bool:
        """Tell whether the docs are sure to take an object's docstring from the code."""
        return any(status == "yes" for status, _ in self._ways(path)) and not self._is_by_hand(path)

    def describes(self, package: str) -> bool:
        """Tell whether directives publish part of a package, and no generator adds unseen ones."""
        return package in self._packages and not self._sites.generates_pages

    def paths_to(self, symbol: Symbol) -> dict[str, Status]:
        """Give the paths under which the docs publish an object, or may do so."""
        if symbol not in self._paths:
            name = symbol.full_name.rpartition(".")[2]
            guesses = {each.name for each in self.named(name)}
            guesses.update(f"{holder}.{name}" for holder in self._holders(symbol, name))
            self._paths[symbol] = {
                path: best_status(*(status for status, _ in self._ways(path)))
                for path in sorted(guesses)
                if self._ways(path) and self._resolver.lookup(path).symbol == symbol
            }
        return self._paths[symbol]

    def _holders(self, symbol: Symbol, name: str) -> Iterator[str]:
        if symbol.file and symbol.definition and (owner := symbol.file.parent(symbol.definition)):
            yield from self.paths_to(self._resolver.symbol(symbol.file, owner))
            return
        importers = self._project.shared(Names).imports(name)
        for module in {symbol.module, *(self._modules.name_of(path) for path, _ in importers)}:
            while module:
                yield module
                module = module.rpartition(".")[0]

    def _is_by_hand(self, path: str) -> bool:
        return bool(self.at(path)) and not any(each.imported for each in self.at(path))

    def _ways(self, path: str) -> list[_Entry]:
        if path not in self._entries:
            ways = [self._way(each) for each in self.at(path)]
            above, _, name = path.rpartition(".")
            for status, options in self._ways(above) if above else ():
                inner, handed_down = self._as_member(above, name, options)
                if inner != "no":
                    ways.append((inner if status == "yes" else status, handed_down))
            self._entries[path] = ways
        return self._entries[path]

    def _way(self, declaration: Declaration) -> _Entry:
        if declaration.options is None:
            return "yes", None if declaration.members else {"by-hand": ""}
        if "recursive" in declaration.options:
            return "yes", declaration.options
        if "mkdocstrings" in declaration.options:
            return (
                "maybe" if "show_root_toc_entry" in declaration.options else "yes",
                declaration.options,
            )
        options = self._sites.autodoc_defaults | declaration.options
        off = {name.removeprefix("no-") for name in declaration.options if name.startswith("no-")}
        # A directive in a docstring counts wherever that docstring is shown, if it is.
        is_sure = not options.keys() & {"no-index", "noindex", "in-docstring"}
        kept = {name: value for name, value in options.items() if name not in off}
        return "yes" if is_sure else "maybe", kept

    def _as_member(self, above: str, name: str, options: Mapping[str, str] | None) -> _Entry:
        if options is not None and "by-hand" in options:
            return "no", None
        owner = self._resolver.lookup(above).symbol
        found = self._resolver.lookup(f"{above}.{name}")
        if owner is None:
            return "maybe", None
        if options is None or "recursive" in options:
            member = found.symbol
            if options and member and member.full_name == f"{above}.{name}" == member.module:
                return "no" if name.startswith("_") else "maybe", options
            is_local = member is None or owner.definition or member.module == owner.module
            is_local = is_local or bool(owner.file and "__all__" in owner.file.text)
            is_listed = found.status != "missing" and is_local and not name.startswith("_")
            return "maybe" if is_listed else "no", None
        if "mkdocstrings" in options:
            if found.symbol is None:  # It reads the source, and so sees no more than we do.
                return "no", None
            words = self._sites.mkdocs_words.union(options)
            return mkdocstrings_member(self._resolver, owner, name, found.symbol, words), options
        status = docstring_member(owner, name)
        if found.symbol:
            listed = autodoc_member(self._resolver, owner, name, found.symbol, options)
            status = best_status(status, listed)
        elif found.status != "missing" and options.keys() & {"members", "inherited-members"}:
            status = best_status(status, "maybe")
        # A list of members is that of the directive's own object.
        return status, {**options, "members": ""} if "members" in options else options

    def modules_of(self, module: str, name: str) -> list[str]:
        """Give the modules under which autodoc publishes a top-level definition.

        The short names in its docstrings are looked up there, and not where it is defined.
        """
        symbol = self._resolver.lookup(f"{module}.{name}").symbol
        paths = [each.name for each in self.named(name) if each.imported] if symbol else []
        return [p.rpartition(".")[0] for p in paths if self._resolver.lookup(p).symbol == symbol]

    @cached_property
    def _main_package(self) -> str:
        """The one package that the project ships, or nothing."""
        packages = [
            name
            for name in self._modules.children("")
            for path in self._modules.paths_of(name)
            if path.removeprefix("src/") == f"{name}/__init__.py" and not SIDE_FOLDER.search(path)
        ]
        return packages[0] if len(packages) == 1 else ""

    @cached_property
    def _found(self) -> list[tuple[str, Links]]:
        project = self._project
        declaring = project.search(".. ", project.sources(Language.PYTHON))
        found = list(project.collected(LINKS, project.sources(*PAGES) + declaring))
        # Sphinx also reads what a page includes, and whatever its `source_suffix` names.
        others = (path for path in project.paths if path.endswith(_OTHER_SOURCES))
        for path in project.search(":: ", filter(self._is_in_sphinx, others)):
            found.append((path, read_rst_links(project.text(path) or "")))
        return found

    def _is_in_sphinx(self, path: str) -> bool:
        folder = self._sites.sphinx_folder(path)
        return folder is not None and path.startswith(f"{folder}/".lstrip("/"))

    @cached_property
    def _labels(self) -> set[str]:
        project, pages = self._project, self._project.sources(*PAGES)
        stems = (posixpath.splitext(posixpath.basename(page))[0] for page in pages)
        naming = project.search(re.compile(_NAMES_FOR_ANY.encode()), pages)
        texts = (project.text(page) or "" for page in naming)
        others = [*stems, *(name for text in texts for name in _NAMED_FOR_ANY.findall(text))]
        labels = {label for _, found in self._found for label in found.labels}
        return labels | {name.lower() for name in others if "." in name}

    @cached_property
    def _packages(self) -> set[str]:
        declared = (each for named in self._declared.values() for each in named)
        return {each.name.partition(".")[0] for each in declared if each.imported}

    @cached_property
    def _by_path(self) -> dict[str, list[Declaration]]:
        by_path: dict[str, list[Declaration]] = {}
        for each in chain.from_iterable(self._declared.values()):
            by_path.setdefault(each.name, []).append(each)
        return by_path

    @cached_property
    def _declared(self) -> dict[str, list[Declaration]]:
        declared: dict[str, list[Declaration]] = {}
        for path, found in self._found:
            current = self._left_current(path, found)
            for each in found.declarations:
                module, _, last = each.name.rpartition(".")
                if module in current and not self._modules.exists(each.name):
                    # It may have been written in full, so both names count.
                    moved = replace(each, name=f"{current[module]}.{last}")
                    declared.setdefault(last, []).append(moved)
                if each.name.startswith(OWN_MODULE):
                    name = self._modules.name_of(path) + each.name[1:]
                    options = {**(each.options or {}), "in-docstring": ""}
                    each = replace(each, name=name, options=None if each.members else options)
                elif each.name.startswith(MAIN_PACKAGE):
                    each = replace(each, name=self._main_package + each.name[1:])
                declared.setdefault(each.name.rpartition(".")[2], []).append(each)
        return declared
