"""Every word of the project's code, indexed once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from heapq import merge
from itertools import islice

from docfix.analysis.unknown.file_words import WORDS, words_in
from docfix.analysis.unknown.guesses import (
    closest,
    is_compound,
    is_variant,
    rearrangements,
    same_words_basis,
)
from docfix.analysis.unknown.name import Guess
from docfix.core.model import Doubt, Evidence, Language
from docfix.core.text import whole_words
from docfix.languages.known import CODE, language_of
from docfix.project.project import Project
from docfix.words.english import is_english
from docfix.words.lexicon import Lexicon
from docfix.words.likeness import differing_words, is_plural_of
from docfix.words.splitting import split_name

# Code, settings and interfaces that docfix does not read, and whose names the docs may give.
_OTHER_CODE = re.compile(
    r"(?i)(?:\.(?:pyx|px[di]|pyf|in|tp|src|i|inc|def|f|f90|proto|fbs|idl|msg|srv|action|cmake|mk|m4"
    r"|am|ac|sh|bat|toml|cfg|ini|ya?ml|xml|xsd|json|[jt]sx?|t?css|java|scala|rs|go|r|jl|mm?|cs|cl"
    r"|pl|sql|html|j2|jinja2?|launch|urdf|xacro|function|glsl)|cmakelists\.txt|makefile|dockerfile"
    r"|sconstruct|sconscript|meson\.build|requirements[\w-]*\.txt)\Z"
)
_LONG_WORD = 8  # A shorter one is a slip away from something in any large project.
_NAMES_OF_A_TERM = 5
_MOST_FILES_OPENED = 30
_GROUP_SIZE = 32
_LARGEST_SOURCE = 300_000  # What is larger is data.


class _Words:
    """The words of some files, also by groups of files, so that few need to be searched."""

    def __init__(self, codes: tuple[tuple[str, str], ...]) -> None:
        groups = (codes[at : at + _GROUP_SIZE] for at in range(0, len(codes), _GROUP_SIZE))
        self._groups = [(each, set("".join(code for _, code in each).split())) for each in groups]
        self.words: set[str] = set().union(*(words for _, words in self._groups))

    def holders(self, word: str) -> Iterator[str]:
        spaced, groups = f" {word} ", (group for group, words in self._groups if word in words)
        return (path for group in groups for path, code in group if spaced in code)

    @cached_property
    def _text(self) -> str:
        return f" {' '.join(self.words)} "

    def containing(self, part: str) -> Iterator[str]:
        text, end = self._text, 0
        while (at := text.find(part, end)) >= 0:
            end = text.index(" ", at)
            yield text[text.rindex(" ", 0, at) + 1 : end]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(word for word in self.words if len(word) > 3 and not word[0].isdigit())


_words_of = lru_cache(maxsize=4)(_Words)  # Two parts each of the old and the new project.


@lru_cache(maxsize=1 << 14)
def _sole_closest(name: str, near: tuple[str, ...]) -> tuple[str, str]:
    basis, names = closest(name, near, "near-name")
    is_sole = len(names) == 1 and (basis == "slip" or is_variant(name, names[0]))
    return (basis, names[0]) if is_sole else ("", "")


class Vocabulary:
    """Get it with `project.shared(Vocabulary)`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._namespaces: dict[str, bool] = {}
        self._is_term = cache(self._makes_many_names)
        self._near: dict[str, list[str]] = {}
        self._places: dict[tuple[str, str], Evidence | None] = {}
        self._definitions: dict[str, Evidence | None] = {}

    def in_code(self, word: str) -> bool:
        return word in self._parts[0].words or word in self._parts[1].words

    def stands_anywhere(self, word: str) -> bool:
        """Look also in file names and in other languages. That is slower, so ask it last."""
        return self.in_code(word) or word in self._other_words

    def is_prefix(self, name: str) -> bool:
        """Tell whether a name that ends with `_` stands for those that start with it."""
        return name[-1] == "_" and any(word.startswith(name) for word in self._containing(name))

    def _containing(self, *texts: str) -> Iterator[str]:
        return (word for text in texts for part in self._parts for word in part.containing(text))

    def holders(self, word: str, *languages: Language) -> Iterator[str]:
        """Yield the files whose code holds a word. Each is searched only when it is its turn."""
        paths = merge(*(part.holders(word) for part in self._parts))
        return (path for path in paths if not languages or language_of(path) in languages)

    def place(self, word: str, nearest: str = "") -> Evidence | None:
        """Show where the code has a word."""
        key = word, nearest if self.holds(nearest, word) else ""
        if key not in self._places:
            self._places[key] = self._place(*key)
        return self._places[key]

    def _place(self, word: str, path: str) -> Evidence | None:
        path = path or next(self.holders(word), "")
        file = self._project.file(path) if path else None
        spans = list(whole_words(file.text, word)) if file else []
        if file is None or not spans:
            return None
        span = next((each for each in spans if not file.doc_at(each)), spans[0])
        return Evidence(file.path, span, f"the code has `{word}`")

    def definition(self, word: str, nearest: str = "") -> Evidence | None:
        """Show a definition or a parameter of that name."""
        if self.holds(nearest, word) and (found := self._definition(word, [nearest])):
            return found
        if word not in self._definitions:
            paths = islice(self.holders(word), _MOST_FILES_OPENED)
            self._definitions[word] = self._definition(word, paths)
        return self._definitions[word]

    def _definition(self, word: str, paths: Iterable[str]) -> Evidence | None:
        for file in filter(None, map(self._project.file, paths)):
            for each in file.outline.definitions:
                spans = [p.span for p in each.parameters or () if p.name == word]
                if spans := [each.name_span] * (each.name == word) + spans:
                    return Evidence(file.path, spans[0], f"`{word}` is defined here")
        return None

    def is_own_namespace(self, word: str) -> bool:
        """Tell whether a good part of the C++ files that use a name open it as a namespace."""
        if word not in self._namespaces:
            paths = list(self.holders(word, Language.CPP))
            sample = paths[:: len(paths) // _MOST_FILES_OPENED + 1]
            texts = [self._project.text(path) or "" for path in sample]
            opening = re.compile(rf"\nnamespace {word}\s*+[{{:]")
            opened = sum(bool(opening.search(text)) for text in texts)
            self._namespaces[word] = word != "std" and opened * 3 > len(texts)
        return self._namespaces[word]

    def holds(self, path: str, word: str) -> bool:
        return f" {word} " in self._code.get(path, "")

    def guess(self, name: str, path: str = "") -> Guess | None:
        """Give the one word, of a file if it has one, that an unknown name is a slip from."""
        if len(name) < 5 or self.in_code(name) or not (near := self.near(name)):
            return None
        in_file = tuple(each for each in near if self.holds(path, each))
        if not in_file and not is_compound(name) and len(name) < _LONG_WORD:
            return None
        basis, new = _sole_closest(name, in_file or tuple(near))
        if not new:
            return None
        evidence = (self.place if basis == "slip" else self.definition)(new, path)
        if evidence is None or self.stands_anywhere(name):
            return None
        doubts: tuple[Doubt, ...] = ()
        is_number = name[0].islower() and is_plural_of(name, new)
        if not is_number and self._is_jargon(*differing_words(split_name(name), split_name(new))):
            if not in_file:
                return None
            note = "many names are made with the word as it stands"
            doubts = (Doubt(evidence.path, evidence.span, note, "may-be-meant"),)
        if basis != "slip":
            doubts += self._longer_rival(name, new)
        if not in_file:
            basis = "other-number" if is_number else f"{basis}-in-project"
        return Guess(basis, new, evidence, doubts=doubts)

    def _longer_rival(self, name: str, new: str) -> tuple[Doubt, ...]:
        """Text shortens `add_knot_count` to `knot_count`, and does not mean `knot_counts` by it."""
        words = f" {' '.join(split_name(name))} "
        for longer in sorted(self._containing(name)):
            own = f" {' '.join(split_name(longer))} "
            is_rival = words in own and own != words and new not in longer.replace(name, "", 1)
            if is_rival and " test " not in own and (place := self.definition(longer)):
                return (Doubt(place.path, place.span, f"it may be short for `{longer}`", "rival"),)
        return ()

    def _is_jargon(self, word: str, instead: str) -> bool:
        """What the word list lacks is still meant if many names of the code are made with it."""
        return word != instead and not is_english(word) and self._is_term(word)

    def _makes_many_names(self, word: str) -> bool:
        names = set()
        for name in self._containing(word, word.capitalize(), word.upper()):
            if word in split_name(name):
                names.add(name)
                if len(names) == _NAMES_OF_A_TERM:
                    return True
        return False

    def rearranged(self, name: str, path: str) -> Guess | None:
        """Give the one name of the code that has the words of a name that is unknown in a file."""
        if self.in_code(name):
            return None
        names = [each for part in self._parts for each in rearrangements(name, part.words)]
        if len(set(names)) != 1:
            return None
        # Each side of a binding has its own order of words.
        language = language_of(path)
        if language in CODE and not any(self.holders(names[0], language)):
            return None
        basis = same_words_basis(name, names[0])
        evidence = (self.definition if basis == "same-words" else self.place)(names[0])
        is_unknown = evidence and not self.stands_anywhere(name)
        return Guess(basis, names[0], evidence) if is_unknown else None

    def near(self, word: str) -> list[str]:
        """Give the words that are at most one slip away."""
        if word not in self._near:
            self._near[word] = sorted({n for part in self._parts for n in part.lexicon.near(word)})
        return self._near[word]

    @cached_property
    def _code(self) -> dict[str, str]:
        sources = self._project.sources(*CODE)
        return {path: f" {found.code} " for path, found in self._project.collected(WORDS, sources)}

    @cached_property
    def _parts(self) -> list[_Words]:
        """Index the targets apart, so that an edit to one leaves the index of the rest valid."""
        targets = set(self._project.targets)
        return [
            _words_of(tuple(row for row in self._code.items() if (row[0] in targets) == side))
            for side in (False, True)
        ]

    @cached_property
    def _other_words(self) -> set[str]:
        project = self._project
        texts = (project.text(path) or "" for path in project.paths if _OTHER_CODE.search(path))
        kept = [text for text in texts if len(text) < _LARGEST_SOURCE]
        return words_in(" ".join([*project.paths, *kept]))
