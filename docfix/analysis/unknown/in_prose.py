"""The names that docs, comments and messages speak of and the project does not have."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from docfix.analysis.python.modules import Modules
from docfix.analysis.python.names import Names
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.analysis.unknown.file_words import WORDS, FileWords
from docfix.analysis.unknown.guesses import (
    OF_THE_SAME_WORDS,
    closest,
    is_compound,
    is_suffix,
    rearrangements,
    same_words_basis,
)
from docfix.analysis.unknown.in_messages import Speakers
from docfix.analysis.unknown.meant import is_yet_to_be_made
from docfix.analysis.unknown.members import Members
from docfix.analysis.unknown.name import (
    Guess,
    UnknownName,
    describes_the_present,
    may_be_made_up,
    place_of,
)
from docfix.analysis.unknown.places import Place, is_meant, is_wished_for, places_of
from docfix.analysis.unknown.strays import Stray
from docfix.analysis.unknown.vocabulary import Vocabulary
from docfix.analysis.unknown.walk import Walker
from docfix.core.facts import Definition
from docfix.core.model import Doubt, Evidence, Span
from docfix.languages.known import PAGES, language_of
from docfix.project.file import File
from docfix.project.project import Project
from docfix.words.likeness import is_plural_of
from docfix.words.slips import near_names
from docfix.words.splitting import split_name

# A page that gives so many names which are gone is about another version.
_GONE_ON_PURPOSE = 4
_RAISE_NOTHING = {"__future__", "abc", "collections", "enum", "functools", "logging", "typing"}
# These are dotted as Python's names are, and may be put together while the code runs.
_KEYS = r"(?:setting|option|key|logger|entry.point|namespace|file)s?"
_A_KEY = re.compile(rf"[\w.]*+`*+\s++{_KEYS}\b")
_THE_KEY = re.compile(rf"\b{_KEYS}(?: named| called)?\s++`*+[\w.]++\Z")


def unknown_in_prose(project: Project) -> Iterator[UnknownName]:
    """Yield the names in the targets' text that the code does not have."""
    check = _Check(project)
    for path, found in project.collected(WORDS):
        claims: dict[Span, UnknownName] = {}
        for unknown in check.file(path, found) if describes_the_present(project, path) else ():
            if claims.keys().isdisjoint(unknown.spans):
                claims |= dict.fromkeys(unknown.spans, unknown)
        found_here = [each for span, each in claims.items() if span == each.spans[0]]
        gone = {each.name for each in found_here if not each.guesses}
        if len(gone) < _GONE_ON_PURPOSE or language_of(path) not in PAGES:
            yield from (each for each in found_here if not may_be_made_up(each))


class _Check:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.resolver = project.shared(Resolver)
        self.walker = project.shared(Walker)
        self.members = project.shared(Members)
        self.vocabulary = project.shared(Vocabulary)

    def file(self, holder: str, found: FileWords) -> Iterator[UnknownName]:
        """What knows more about a name comes first, and the first to claim a place has it."""
        for path in found.paths.split():
            if "::" not in path:
                yield from self._path(holder, path.split("."))
        for name in found.names.split():
            yield from self._word(holder, name)
        for stray in found.strays:
            yield from self._stray(holder, stray)
        for message in found.messages:
            yield from self.project.shared(Speakers).misnamed(holder, message)

    def _path(self, holder: str, parts: list[str]) -> Iterator[UnknownName]:
        """Check a path that starts with a package or class of the project, or a slip of one."""
        head, *rest = parts
        if not self.members.package(head):
            yield from self._short_path(holder, head, rest)
            return
        for at, name in enumerate(rest, 1):
            above = ".".join(parts[:at])
            owner = self.walker.follow(above, holder).symbol
            if owner and self.walker.follow(f"{above}.{name}", holder).kind == "missing":
                yield from self._member(holder, above, owner, parts[at:])
            elif owner:
                yield from self._slipped_member(holder, above, [owner], name, at == len(rest))

    def _short_path(self, holder: str, head: str, rest: list[str]) -> Iterator[UnknownName]:
        if len(head) > 4 and not self.vocabulary.in_code(head):
            guesses = self.members.misspelt_package(head, rest)
            if guesses and not self.vocabulary.stands_anywhere(head):
                for place in places_of(self.project, holder, head, ""):
                    yield from () if place.is_own else [replace(place.unknown, guesses=guesses)]
        elif head[0].isupper() and not self.vocabulary.in_code(rest[0]):
            owner = self.members.class_named(head)
            if owner and self.resolver.member(owner, rest[0]).status == "missing":
                yield from self._member(holder, head, owner, rest)
            else:
                owners = self.project.shared(Names).definitions(head)
                yield from self._slipped_member(holder, head, owners, rest[0], len(rest) == 1)

    def _slipped_member(
        self, holder: str, above: str, owners: list[Symbol], name: str, is_last: bool
    ) -> Iterator[UnknownName]:
        """An owner may have names that cannot be seen, but hardly a slip of one that can."""
        if not owners or len(name) < 5 or self.vocabulary.in_code(name):
            return
        if self.vocabulary.is_prefix(name):
            return
        near = self.vocabulary.near(name)
        had = {new: s for new in near for o in owners if (s := self.resolver.member(o, new).symbol)}
        names = [new for new in closest(name, had, "near-name")[1] if new[:2] == name[:2]]
        if len(names) == 1 and name != f"{names[0]}s" and not self.vocabulary.stands_anywhere(name):
            new = names[0]
            guess = Guess("near-name", new, place_of(had[new], f"`{new}` is defined here"))
            # `cross-ref` leaves the last name of a path into a module that may have others.
            with_links = is_last and all(each.definition is None for each in owners)
            for place in places_of(self.project, holder, name, f"{above}.", with_links=with_links):
                yield replace(place.unknown, guesses=[guess])

    def _member(
        self, holder: str, above: str, owner: Symbol, names: list[str]
    ) -> Iterator[UnknownName]:
        name, *rest = names
        places = list(places_of(self.project, holder, name, f"{above}."))
        if (
            not places
            or self.vocabulary.is_prefix(name)
            or (not owner.definition and is_yet_to_be_made(places[0].unknown.file, name))
            or self.members.exists_unseen(owner, name, above.rpartition(".")[2])
        ):
            return
        guesses = self.members.guesses(owner, name, rest[:1], lambda _: True)
        basis = guesses[0].basis if guesses else ""
        if basis == "moved":
            guesses = [replace(guesses[0], back=len(above) + 1)]
        elif basis in ("", "like-name") and self.vocabulary.stands_anywhere(name):
            return  # A dotted name may also be a logger, a setting or a file.
        elif same := rearrangements(name, self.resolver.names(owner)):
            guesses = [Guess(same_words_basis(name, new), new) for new in sorted(same)]
        for place in places:
            # Prose may call a thing by its package and last name alone.
            is_plain = bool(guesses) and guesses[0].basis in ("slip", *OF_THE_SAME_WORDS)
            is_a_file = is_suffix(above, name) and not (owner.definition or _is_called(place))
            if not guesses and (is_a_file or _is_called_a_key(place)):
                continue
            if place.is_quoted or is_plain or (basis == "moved" and "." in above):
                yield replace(
                    place.unknown,
                    message=f"`{above}` has no `{name}`",
                    guesses=guesses,
                    evidence=place_of(owner, f"`{owner.full_name}` has no `{name}`"),
                    ask_git=None if guesses else self.members.in_history(owner, name),
                )

    def _word(self, holder: str, name: str) -> Iterator[UnknownName]:
        vocabulary = self.vocabulary
        if guess := vocabulary.guess(name, holder) or vocabulary.rearranged(name, holder):
            for place in places_of(self.project, holder, name):
                if _is_convincing(guess, place):
                    yield replace(place.unknown, guesses=[_at_place(guess, place)])

    def _stray(self, holder: str, stray: Stray) -> Iterator[UnknownName]:
        name = stray.name
        if stray.kind != "parameter" and self.vocabulary.stands_anywhere(name):
            return
        if (file := self.project.file(holder)) is None:
            return
        own = file.outline.definitions[stray.owner]
        owner, spans = self.resolver.symbol(file, own), stray.spans
        if stray.kind == "exception":
            message = f"the docs list `{name}`, an exception that stands nowhere in the code"
            if stray.like:
                basis = closest(name, [stray.like], "near-name")[0] or "like-name"
                guess = Guess(basis, stray.like, self.vocabulary.place(stray.like, holder))
                yield UnknownName(file, name, spans, message, [guess])
            elif not self._uses_a_library(file):  # The exception may come from there.
                yield UnknownName(file, name, spans, message)
        elif stray.kind == "attribute" and self.resolver.member(owner, name).status == "missing":
            unlisted = self.resolver.names(owner) - _listed(file, own)
            basis, names = closest(name, unlisted, "near-name")
            message = f"the docs list an attribute `{name}`, which `{own.name}` does not have"
            yield UnknownName(file, name, spans, message, [Guess(basis, new) for new in names])
        elif stray.kind == "parameter" and not self._is_something(name):
            span = next(each.span for each in own.parameters or () if each.name == stray.like)
            guess = Guess("parameter", stray.like, Evidence(holder, span, "it takes this one"))
            is_slip = near_names(name, [stray.like]) and not is_plural_of(name, stray.like)
            if self.vocabulary.holds(holder, name) and not is_slip:
                note = f"the file's code has a `{name}` as well"
                guess = replace(guess, doubts=(Doubt(holder, spans[0], note, "exists-elsewhere"),))
            if not any(is_meant(file, each, in_code=False) for each in spans):
                message = f"`{name}` is no parameter of `{own.name}`"
                yield UnknownName(file, name, spans, message, [guess])

    def _uses_a_library(self, file: File) -> bool:
        tops = {each.module.partition(".")[0] for each in file.outline.imports if not each.level}
        return not all(map(self.project.shared(Modules).exists, tops - _RAISE_NOTHING))

    def _is_something(self, name: str) -> bool:
        """Tell whether a name is that of a module, a class or a function."""
        found = (each.definition for each in self.project.shared(Names).definitions(name))
        is_defined = any(each is None or each.kind != "variable" for each in found)
        return is_defined or name in sys.stdlib_module_names


def _is_convincing(guess: Guess, place: Place) -> bool:
    """The weaker the likeness, the more plainly the text must mean a name of the code."""
    name = place.unknown.name
    if name == f"{guess.text}s" and not _is_called(place):
        return False  # That is how English speaks of several.
    if guess.basis.startswith("slip"):
        return place.is_quoted or is_compound(name)
    if all(is_wished_for(place.unknown.file, span) for span in place.unknown.spans):
        return False
    if guess.basis == "other-number":
        return place.is_quoted
    if guess.basis in OF_THE_SAME_WORDS and name.islower():
        # In a comment it may be another library's.
        is_in_a_doc = place.unknown.file.doc_at(place.unknown.spans[0]) is not None
        return place.is_quoted and is_in_a_doc and not place.is_own
    is_class_of_the_file = guess.basis == "near-name" and name[0].isupper() and is_compound(name)
    return (place.is_quoted or is_class_of_the_file) and not place.is_own


def _is_called(place: Place) -> bool:
    return any(place.unknown.file.text.startswith("(", span.end) for span in place.unknown.spans)


def _at_place(guess: Guess, place: Place) -> Guess:
    """Give a guess the basis and the doubts that depend on how the text uses the name."""
    file, name, spans = place.unknown.file, place.unknown.name, place.unknown.spans
    if guess.basis == "other-number" and file.language in PAGES and not place.is_variable:
        # The docs in a source file speak of its own code, but a page has none.
        words = split_name(name)
        # Prose puts a name's last word in the number that it needs, and coins short names.
        is_distinctive = len(words) > 2 or words[-1] == split_name(guess.text)[-1]
        return replace(guess, basis="number-in-page") if is_distinctive else guess
    if place.is_quoted:
        return guess
    if name.lower() == guess.text.lower():
        note = "prose may spell the thing with other capitals than the code does"
    elif f"{name}s" == guess.text:
        note = "prose may speak of one of them"
    else:
        return guess
    return replace(guess, doubts=(*guess.doubts, Doubt(file.path, spans[0], note, "may-be-meant")))


def _is_called_a_key(place: Place) -> bool:
    text = place.unknown.file.text
    return any(
        _A_KEY.match(text, span.end) or _THE_KEY.search(text, max(span.start - 80, 0), span.start)
        for span in place.unknown.spans
    )


def _listed(file: File, owner: Definition) -> set[str]:
    entries = file.doc(owner.doc).entries if owner.doc else ()
    return {name.text for entry in entries if entry.kind == "attribute" for name in entry.names}
