"""Where in the project a Python name is defined, imported or set."""

from __future__ import annotations

import re
from functools import cached_property

from msgspec import Struct

from docfix.analysis.python.modules import Modules
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.core.facts import TOP_LEVEL, Definition
from docfix.core.model import Language
from docfix.project.collector import Collector
from docfix.project.file import File
from docfix.project.project import Project

SIDE_FOLDER = re.compile(
    r"(?i)(?:^|/)_?(?:tests?|\w+_tests|examples?|benchmarks?|docs?|vendor(?:ed)?|externals?"
    r"|(?:third|3rd)[-_]?party|stubs|typings|mocks?)/"
)
# A search that starts with a line end is much quicker than one that starts with `^`.
_ASSIGNED = re.compile(r"\n[ \t]*+(?!self\.)(\w++)\.(?>\w++\.)*+(\w++) *+=[^=]")
_SETATTR = re.compile(r"setattr\(\s*+(?>\w++\.)*+(\w++)")
_COMPILED = (".pyx", ".rs", ".f", ".f90", ".proto", ".thrift", ".go")


class FileNames(Struct, array_like=True, gc=False):
    """The names of one file.

    Attributes:
        defined: What it defines outside functions.
        imported: The module, level and name of each import. `import a.b` has no name.
        assigned: The attributes that it assigns, and whether on something that it imports.
        patched: The last names of what it hands to `setattr`.
        needed: The names in its top-level imports, without which it would not load.
    """

    defined: list[str]
    imported: list[tuple[str, int, str]]
    assigned: list[tuple[str, bool]]
    patched: list[str]
    needed: list[str]


def _collect(file: File) -> FileNames:
    imports = file.outline.imports
    bound = {item.bound for item in imports}
    eager = [item for item in imports if item.parent == TOP_LEVEL]
    return FileNames(
        sorted({each.name for each in file.outline.definitions if _is_reachable(file, each)}),
        [(item.module, item.level, item.name or "") for item in imports],
        sorted({(name, root in bound) for root, name in _ASSIGNED.findall(file.text)}),
        sorted(set(_SETATTR.findall(file.text))),
        sorted({name for item in eager for name in (*item.module.split("."), item.name or "")}),
    )


def _is_reachable(file: File, definition: Definition) -> bool:
    parent = file.parent(definition)
    return parent is None or (parent.kind == "class" and _is_reachable(file, parent))


NAMES = Collector("names", _collect, FileNames, (Language.PYTHON,))


class Names:
    """Get it with `project.shared(Names)`. The first question reads every Python file."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules = project.shared(Modules)
        self._resolver = project.shared(Resolver)
        self._definitions: dict[str, list[Symbol]] = {}
        self._imports: dict[str, list[tuple[str, str]]] = {}

    def definitions(self, name: str) -> list[Symbol]:
        """Give the submodules, and the definitions outside functions, that have a name."""
        if name not in self._definitions:
            modules = map(self._resolver.lookup, self._submodules.get(name, ()))
            symbols = [found.symbol for found in modules if found.symbol]
            for file in filter(None, map(self._project.file, self._defining.get(name, ()))):
                last = {d.scope: d for d in file.outline.definitions if d.name == name}
                reachable = (each for each in last.values() if _is_reachable(file, each))
                symbols += [self._resolver.symbol(file, each) for each in reachable]
            self._definitions[name] = symbols
        return self._definitions[name]

    def imports(self, name: str) -> list[tuple[str, str]]:
        """Give each import that takes a name or ends with it: its file, and the path in full."""
        if name not in self._imports:
            self._imports[name] = [
                (path, f"{self._modules.absolute(path, module, level)}.{taken}".strip("."))
                for path, module, level, taken in self._importing.get(name, ())
            ]
        return self._imports[name]

    def is_imported_by(self, path: str, full_name: str) -> bool:
        """Tell whether a file imports a thing, or something from inside it."""
        last = full_name.rpartition(".")[2]
        return path in self._by_path and any(
            f"{self._modules.absolute(path, module, level)}.{taken}.".startswith(f"{full_name}.")
            for module, level, taken in self._by_path[path].imported
            if last == taken or last in module or (level and last in path)
        )

    def is_imported_package(self, name: str) -> bool:
        """Tell whether an absolute import starts with a name."""
        return name in self._packages

    def is_foreign(self, name: str) -> bool:
        """Tell whether code imports something of that name from another project."""
        tops = {origin.partition(".")[0] for _, origin in self.imports(name)}
        tops |= {name} & self._packages
        return not all(map(self._modules.exists, tops))

    def is_set_from_outside(self, owner: Symbol, name: str) -> bool:
        """Tell whether code assigns an attribute of that name, or calls `setattr` on the owner."""
        # A module can only be reached through something that was imported.
        return (
            owner.full_name.rpartition(".")[2] in self._patched
            or (name, True) in self._assigned
            or (owner.definition is not None and (name, False) in self._assigned)
        )

    def is_made_by_build(self, module: str) -> bool:
        """Tell whether a package imports a module of its own that no file holds.

        An import in a script or a test proves nothing: it may be stale. So may one in a function,
        unless the project has something to compile.
        """
        name = module.rpartition(".")[2]
        return any(
            f"{origin}.".startswith(f"{module}.")
            and self._modules.name_of(path).partition(".")[0] == module.partition(".")[0]
            and not self.is_aside(path)
            and (self._compiles or name in self._by_path[path].needed)
            for path, origin in self.imports(name)
        )

    @cached_property
    def _compiles(self) -> bool:
        is_compiled = any(path.endswith(_COMPILED) for path in self._project.paths)
        return is_compiled or bool(self._project.sources(Language.CPP))

    @cached_property
    def _by_path(self) -> dict[str, FileNames]:
        return dict(self._files)

    def is_aside(self, path: str) -> bool:
        """Tell whether a file is a test, an example, a stub or a copy of another project."""
        return bool(SIDE_FOLDER.search(path))

    @cached_property
    def _files(self) -> list[tuple[str, FileNames]]:
        return list(self._project.collected(NAMES, self._project.sources(Language.PYTHON)))

    @cached_property
    def _defining(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path, names in self._files:
            for name in names.defined:
                paths.setdefault(name, []).append(path)
        return paths

    @cached_property
    def _importing(self) -> dict[str, list[tuple[str, str, int, str]]]:
        imports: dict[str, list[tuple[str, str, int, str]]] = {}
        for path, names in self._files:
            for module, level, taken in names.imported:
                for name in {taken, module.rpartition(".")[2]} - {""}:
                    row = (path, module, level, taken if name == taken else "")
                    imports.setdefault(name, []).append(row)
        return imports

    @cached_property
    def _packages(self) -> set[str]:
        imports = (item for _, names in self._files for item in names.imported)
        return {module.partition(".")[0] for module, level, _ in imports if not level}

    @cached_property
    def _assigned(self) -> set[tuple[str, bool]]:
        return {each for names in self._shipped for each in names.assigned}

    @cached_property
    def _patched(self) -> set[str]:
        return {each for names in self._shipped for each in names.patched}

    @cached_property
    def _shipped(self) -> list[FileNames]:
        """What a test patches lasts no longer than the test."""
        return [names for path, names in self._files if not self.is_aside(path)]

    @cached_property
    def _submodules(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        packages = sorted(self._modules.children(""))
        for package in packages:
            for child in sorted(self._modules.children(package)):
                by_name.setdefault(child, []).append(f"{package}.{child}")
                packages.append(f"{package}.{child}")
        return by_name
