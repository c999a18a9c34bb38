"""Whether a module or class really lacks a name, and what became of the name."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Sequence

from docfix.analysis.docs.paths import Paths
from docfix.analysis.docs.published import Published
from docfix.analysis.docs.tree import Tree
from docfix.analysis.history import History
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.names import Names
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.analysis.unknown.guesses import closest, is_compound, is_placeholder
from docfix.analysis.unknown.name import Guess, place_of
from docfix.analysis.unknown.notices import Notices
from docfix.analysis.unknown.vocabulary import Vocabulary
from docfix.core.model import Doubt, Language
from docfix.core.text import whole_words
from docfix.project.file import File
from docfix.project.project import Project

_CODE_THAT_RUNS = (".py", ".pyi", ".pyx", ".pxd", ".pxi")


def _doubt_at(symbol: Symbol | None, note: str, name: str) -> tuple[Doubt, ...]:
    place = place_of(symbol, note)
    return (Doubt(place.path, place.span, note, name),) if place else ()


def _module_for_class(name: str, symbol: Symbol) -> tuple[Doubt, ...]:
    is_module = symbol.definition is None and symbol.module.islower() and name[0].isupper()
    note = f"this is a module, and `{name}` is spelt as a class"
    return _doubt_at(symbol, note, "may-be-meant") if is_module else ()


def _takes(file: File, name: str, spellings: tuple[str, ...]) -> bool:
    for span in whole_words(file.text, name):
        line = file.text[file.text.rfind("\n", 0, span.start) + 1 : span.start]
        if not line.endswith(spellings) or "#" in line or file.doc_at(span):
            continue
        if re.findall(r"\w+\.\Z", line) in ([each] for each in spellings):
            return True
    return False


class Members:
    """Get it with `project.shared(Members)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._resolver = project.shared(Resolver)
        self._modules = project.shared(Modules)
        self._names = project.shared(Names)
        self._vocabulary = project.shared(Vocabulary)
        self._unseen: dict[tuple[Symbol, str, str], bool] = {}

    def package(self, name: str) -> Symbol | None:
        """Give a top-level package or module that the project offers to its users."""
        paths = self._modules.paths_of(name)
        is_offered = paths and not any(map(self._names.is_aside, paths))
        return self._resolver.lookup(name).symbol if is_offered else None

    def exists_unseen(self, owner: Symbol, name: str, written: str) -> bool:
        """Tell whether code or docs show a name that the owner's text does not, or it is made up.

        `written` is what the docs call the owner.
        """
        key = owner, name, written
        if key not in self._unseen:
            self._unseen[key] = self._exists_unseen(*key)
        return self._unseen[key]

    def _exists_unseen(self, owner: Symbol, name: str, written: str) -> bool:
        if is_placeholder(name) or self._is_folder(owner, name):
            return True
        if any(not d.imported for d in self._published.at(f"{owner.full_name}.{name}")):
            return True
        if owner.definition and self._is_documented(owner, name):
            return True
        # Docs call the instance of a package's main class as the package is called.
        main = self._resolver.lookup(f"{written}.{written.capitalize()}").symbol
        if main and written == owner.full_name and self._resolver.member(main, name).symbol:
            return True
        if self._names.is_set_from_outside(owner, name):
            return True
        spellings = (f"{written}.", f"{owner.full_name.rpartition('.')[2]}.")
        return self._is_used(owner, name, spellings)

    def _is_folder(self, owner: Symbol, name: str) -> bool:
        """A folder of data is a package to Python, though it holds no module."""
        if owner.definition or owner.file is None or not self._modules.is_package(owner.module):
            return False
        folder = posixpath.join(posixpath.dirname(owner.file.path), name)
        return self._project.shared(Tree).is_folder(folder)

    def _is_documented(self, owner: Symbol, name: str) -> bool:
        return any(
            each.text == name
            for base in self._resolver.ancestors(owner)
            if base.file and base.definition and base.definition.doc
            for entry in base.file.doc(base.definition.doc).entries
            if entry.kind == "attribute"
            for each in entry.names
        )

    def _is_used(self, owner: Symbol, name: str, spellings: tuple[str, ...]) -> bool:
        """Tell whether code, which runs, imports it or takes it from there."""
        holders = self._vocabulary.holders(name, Language.PYTHON)
        paths = [path for path in holders if path.endswith(_CODE_THAT_RUNS)]
        if any(self._names.is_imported_by(path, f"{owner.full_name}.{name}") for path in paths):
            return True
        spelling = {
            path for each in set(spellings) for path in self._project.search(each + name, paths)
        }
        return any(
            _takes(file, name, spellings)
            for path in sorted(spelling)
            if any(self._vocabulary.holds(path, each[:-1]) for each in spellings)
            if (file := self._project.file(path))
        )

    def guesses(
        self, owner: Symbol, name: str, taken: Sequence[str], fits: Callable[[Symbol], bool]
    ) -> list[Guess]:
        """Look among the owner's names, and for a move. `taken` is what the docs take from it.

        The text of a `moved` guess is a full path, in place of that of the name.
        """
        basis, names = closest(name, self._resolver.names(owner))
        found = {new: self._resolver.member(owner, new).symbol for new in names}
        doubts = self._elsewhere(name, is_faint=basis == "like-name" or not taken)
        guesses = [
            Guess(
                basis,
                new,
                place_of(symbol, f"`{new}` is defined here"),
                doubts=doubts if taken else doubts + _module_for_class(name, symbol),
            )
            for new, symbol in found.items()
            if symbol and fits(symbol) and self._has(symbol, taken, or_may=basis == "slip")
        ]
        # A class is often named as its module is, so another case tells less than a move.
        if guesses and basis != "like-name" and guesses[0].text.lower() != name.lower():
            return guesses
        return self._moved(owner, name, taken) or self._announced(owner, name) or guesses

    def _elsewhere(self, name: str, *, is_faint: bool) -> tuple[Doubt, ...]:
        """The name may be right, and its owner wrong."""
        note = f"there is a `{name}` here"
        if other := next(filter(self._is_offered, self._names.definitions(name)[:1]), None):
            return _doubt_at(other, note, "exists-elsewhere")
        place = self._vocabulary.place(name) if is_faint and not is_compound(name) else None
        return (Doubt(place.path, place.span, note, "exists-elsewhere"),) if place else ()

    def _has(self, symbol: Symbol, names: Sequence[str], *, or_may: bool = False) -> bool:
        found = [self._resolver.member(symbol, name) for name in names]
        return all(each.symbol or (or_may and each.status != "missing") for each in found)

    def _moved(self, owner: Symbol, name: str, taken: Sequence[str]) -> list[Guess]:
        """Find the name elsewhere in the owner's package, or else what is taken from it."""
        old = [*owner.module.split("."), name]
        if owner.definition:
            return []
        path, symbol = self._sole_path(name, old, taken) or ("", None)
        if symbol is None and taken and is_compound(taken[0]) and name.islower():
            inner, held = self._sole_path(taken[0], [*old, taken[0]], ()) or ("", None)
            path = inner.rpartition(".")[0] if held and held.definition else ""
            symbol = self._resolver.lookup(path).symbol if path else None
        if symbol is None or not self._has(symbol, taken):
            return []
        doubts = self._numbered_rival(owner, name)
        if symbol == owner:
            doubts += _doubt_at(
                symbol, f"`{name}` may be a class that this module once had", "may-be-meant"
            )
        if not taken and name.islower() and "_" not in name and set(path.split(".")) <= set(old):
            note = f"`{name}` is a common word, and the one further up may be another thing"
            doubts += _doubt_at(symbol, note, "may-be-meant")
        return [Guess("moved", path, place_of(symbol, f"it is `{path}`"), doubts=doubts)]

    def _numbered_rival(self, owner: Symbol, name: str) -> tuple[Doubt, ...]:
        """`Frame` may be short for the owner's `Frame2D`, and not have moved at all."""
        for new in sorted(self._resolver.names(owner)):
            if new.startswith(name) and new[len(name) :][:1].isdigit():
                rival = self._resolver.member(owner, new).symbol
                if doubts := _doubt_at(rival, f"`{new}` may be meant", "rival"):
                    return doubts
        return ()

    def _sole_path(
        self, name: str, old: list[str], taken: Sequence[str]
    ) -> tuple[str, Symbol] | None:
        found = {
            path: symbol
            for symbol in self._names.definitions(name)
            if symbol.module.startswith(f"{old[0]}.") and self._is_offered(symbol)
            if self._has(symbol, taken)
            for path in self._project.shared(Paths).best(symbol, old)[:1]
            if "._" not in path and path.endswith(f".{name}")
        }
        own = (each.definition for each in self._names.definitions(name))
        if len(found) != 1 or any(each and each.scope and each.kind == "function" for each in own):
            return None  # Where there are methods of that name, the path may lack a class.
        path, symbol = found.popitem()
        # A name of one word that turns up somewhere else is often another thing.
        parts = set(path.split("."))
        is_function = symbol.definition is not None and symbol.definition.kind == "function"
        is_nested = parts <= set(old) or (set(old) <= parts and not is_function)
        return (path, symbol) if is_nested or taken or is_compound(name) else None

    def _is_offered(self, symbol: Symbol) -> bool:
        own, path = symbol.definition, symbol.file.path if symbol.file else ""
        return not (own and (own.scope or own.kind == "variable")) and not self._names.is_aside(
            path
        )

    def _announced(self, owner: Symbol, name: str) -> list[Guess]:
        told = self._project.shared(Notices).successors(name, owner.file)
        return [
            Guess("announced", new, evidence)
            for new, evidence in told.items()
            if self._resolver.member(owner, new).symbol
        ]

    def class_named(self, name: str) -> Symbol | None:
        """Give the only thing of that name, if it is a class."""
        if not name[0].isupper() or self._names.is_foreign(name):
            return None
        found = self._names.definitions(name)
        own = found[0].definition if len(found) == 1 else None
        is_shipped = own and found[0].file and not self._names.is_aside(found[0].file.path)
        return found[0] if own and own.kind == "class" and is_shipped else None

    def misspelt_package(self, head: str, rest: Sequence[str]) -> list[Guess]:
        """Take the first name of a path for a slip if the rest of the path then leads somewhere."""
        guesses = {}
        for new in self._vocabulary.near(head):
            modules = [each.module for each in self._names.definitions(new) if not each.definition]
            for module in [*modules, new] if (head + new).islower() and head[0] == new[0] else ():
                if symbol := self._resolver.lookup(".".join((module, *rest))).symbol:
                    evidence = place_of(symbol, f"`{new}` has `{rest[0]}`")
                    guesses[new] = Guess("near-name", new, evidence)
        return list(guesses.values())

    def in_history(self, owner: Symbol, name: str) -> Callable[[], Guess | None] | None:
        history = self._project.shared(History)
        if owner.file is None or not history.exists:
            return None
        is_package = owner.definition is None and self._modules.is_package(owner.module)
        place = posixpath.dirname(owner.file.path) if is_package else owner.file.path

        def ask() -> Guess | None:
            new, commit = history.new_name(name, place) or ("", "")
            symbol = self._resolver.member(owner, new).symbol if new[:1].isalpha() else None
            evidence = place_of(symbol, f"its name since {commit}")
            return Guess("history", new, evidence) if symbol else None

        return ask

    @property
    def _published(self) -> Published:
        return self._project.shared(Published)
