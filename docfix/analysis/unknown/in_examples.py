"""The names that examples use and the project does not have."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, filterfalse

from docfix.analysis.docs.past import tells_of_change
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.python.signatures import Signature, signatures
from docfix.analysis.unknown.example_paths import (
    EXAMPLE_PATHS,
    Step,
    docs_with_examples,
    steps_in,
)
from docfix.analysis.unknown.guesses import changes_head, closest, is_compound, is_suffix
from docfix.analysis.unknown.in_native_examples import unknown_in_native_examples
from docfix.analysis.unknown.meant import (
    is_known_to_lack,
    is_no_python,
    is_yet_to_be_made,
    need_not_run,
)
from docfix.analysis.unknown.members import Members
from docfix.analysis.unknown.name import (
    Guess,
    UnknownName,
    describes_the_present,
    may_be_made_up,
    place_of,
)
from docfix.analysis.unknown.vocabulary import Vocabulary
from docfix.analysis.unknown.walk import Walker
from docfix.core.model import Evidence
from docfix.languages.known import PAGES
from docfix.markup.blocks import blocks_of
from docfix.markup.doc import Doc
from docfix.markup.mentions import mentions_in
from docfix.project.file import File
from docfix.project.project import Project
from docfix.words.slips import folded

_IS_ASSIGNED = re.compile(r"(?: *+|(?>, [\w.]++)++ )=[^=]")
_FROM_IMPORT = re.compile(r"from ([\w.]++) import ([\w, ]++|\([\w,\s]++\))")


def unknown_in_examples(project: Project) -> Iterator[UnknownName]:
    """Yield the imports, members and keywords in the targets' examples that lead nowhere."""
    found = chain(unknown_in_native_examples(project), _in_python_examples(project))
    return filterfalse(may_be_made_up, found)


def _in_python_examples(project: Project) -> Iterator[UnknownName]:
    check = _Check(project)
    for path, found in project.collected(EXAMPLE_PATHS):
        if describes_the_present(project, path):
            suspects = {s for each in found.paths.split() for s in check.suspects(each, path)}
            if suspects and (file := project.file(path)):
                yield from check.in_file(file, suspects)


class _Check:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.walker = project.shared(Walker)
        self.members = project.shared(Members)
        self.vocabulary = project.shared(Vocabulary)
        self._suspects: dict[tuple[str, str], tuple[str, ...]] = {}
        self._signatures: dict[Symbol, list[Signature]] = {}

    def suspects(self, path: str, holder: str) -> tuple[str, ...]:
        """Give the starts of a path whose last name is worth a look at the example."""
        key = (path, holder if path[0] == "~" else "")
        if key not in self._suspects:
            above = path.rpartition(".")[0]
            found = self.suspects(above, holder) if above else ()
            self._suspects[key] = (*found, path) if self._is_suspect(path, holder) else found
        return self._suspects[key]

    def _is_suspect(self, path: str, holder: str) -> bool:
        above, _, last = path.rpartition(".")
        name, reached = last.lstrip("~="), self.walker.follow(path, holder)
        if reached.kind != "unknown" or not name.isidentifier():
            return reached.kind == "missing"
        if last[0] == "=" and (taken := self._taken(above, holder)):
            if any(each.taking(name) for each in taken):
                return False
            if not any(each.open_through for each in taken):
                return True
        if len(name) < 4 or self.vocabulary.in_code(name):
            return False
        return not above or bool(self.vocabulary.near(name))

    def _taken(self, callee: str, holder: str) -> list[Signature]:
        kind, symbol = self.walker.follow(callee, holder)
        if kind != "symbol" or not (symbol and symbol.file and symbol.definition):
            return []
        if symbol not in self._signatures:
            self._signatures[symbol] = signatures(self.project, symbol.file, symbol.definition)
        return self._signatures[symbol]

    def in_file(self, file: File, suspects: set[str]) -> Iterator[UnknownName]:
        names = {path.rpartition(".")[2].lstrip("~=") for path in suspects}
        for doc in docs_with_examples(file):
            steps = list(steps_in(doc)) if any(name in doc.text for name in names) else []
            for path in sorted(suspects.intersection(step.path for step in steps)):
                own = [step for step in steps if step.path == path]
                own = [s for s in own if not is_no_python(doc, s.snippet.span, s.snippet.code)]
                if own and not any(_is_meant(file, doc, step) for step in own):
                    yield from self._judge(file, doc, own, steps)

    def _judge(
        self, file: File, doc: Doc, steps: Sequence[Step], all_steps: Sequence[Step]
    ) -> Iterator[UnknownName]:
        above, _, last = steps[0].path.rpartition(".")
        name = last.lstrip("~=")
        spans = [step.snippet.in_file(step.span) for step in steps]
        unknown = UnknownName(file, name, spans, f"`{name}` stands nowhere in the project's code")
        if self.walker.follow(steps[0].path, file.path).kind == "missing":
            start = f"{steps[0].path}."
            later = [s.path.removeprefix(start) for s in all_steps if s.path.startswith(start)]
            found = self._member(unknown, doc, steps, later)
        elif last[0] == "=":
            found = self._keyword(unknown, steps[0], self._taken(above, file.path))
        elif (not above and name.islower() and not _is_called(steps[0])) or _is_given_in(doc, name):
            found = None  # It may be a variable.
        elif self.vocabulary.stands_anywhere(name):
            found = None
        else:
            found = None
            if not above:
                found = self._own_name(unknown, doc) or self._imported(unknown, all_steps)
            found = found or self._word(unknown)
        if found:
            yield _with_its_prose(found, doc)

    def _member(
        self, unknown: UnknownName, doc: Doc, steps: Sequence[Step], later: list[str]
    ) -> UnknownName | None:
        from docfix.analysis.unknown.confirm import is_evident  # It loads the parser.

        file, name, above = unknown.file, unknown.name, steps[0].path.rpartition(".")[0]
        kind, owner = self.walker.follow(above, file.path)
        written = _written_before(steps[0])
        if (
            owner is None
            or (kind == "returned" and self.vocabulary.in_code(name))
            or _is_given_in(doc, name, as_member=True)
            or (not owner.definition and is_yet_to_be_made(file, name))
            or (is_suffix(written, name) and f"{written}.{name}" in _lines(steps[0]))
            or not is_evident(self.project, file, steps[0], owner)
            or self.members.exists_unseen(owner, name, written.rpartition(".")[2])
        ):
            return None
        rest = [path for path in later if path.isidentifier()]
        keywords = [path[1:] for path in later if path[0] == "="]
        guesses = self.members.guesses(owner, name, rest, lambda new: self._takes(new, keywords))
        if guesses and guesses[0].basis == "moved":
            guesses = _as_written(guesses[0], steps, owner)
            unknown = unknown if written else replace(unknown, spans=unknown.spans[:1])
        return replace(
            unknown,
            message=f"the example uses `{name}`, which `{owner.full_name}` does not have",
            guesses=guesses,
            evidence=place_of(owner, f"`{owner.full_name}` has no `{name}`"),
            certain=True,
            ask_git=None if guesses else self.members.in_history(owner, name),
        )

    def _takes(self, symbol: Symbol, keywords: list[str]) -> bool:
        file, own = symbol.file, symbol.definition
        taken = signatures(self.project, file, own) if file and own and keywords else []
        return not taken or any(s.open_through or all(map(s.taking, keywords)) for s in taken)

    def _keyword(
        self, unknown: UnknownName, step: Step, taken: list[Signature]
    ) -> UnknownName | None:
        from docfix.analysis.unknown.confirm import free_parameters  # It loads the parser.

        name = unknown.name
        free = free_parameters(self.project, unknown.file, step, taken) if taken else None
        is_closed = free is not None and not any(each.open_through for each in taken)
        is_wrapped = any(each.definition.decorators for each in taken)
        if (is_wrapped or not is_closed) and self.vocabulary.stands_anywhere(name):
            return None
        basis, names = closest(name, free or (), "like-name" if is_closed else "near-name")
        if not is_closed and not names:
            return self._respelt(unknown) or self._word(unknown)
        callee = taken[0].definition
        title = callee.qualified_name.removesuffix(".__init__")
        return replace(
            unknown,
            message=f"the example passes `{name}`, which is no parameter of `{title}`",
            guesses=[
                Guess("reordered" if changes_head(name, new) else basis, new) for new in names
            ],
            evidence=Evidence(taken[0].file.path, callee.name_span, f"`{title}` is defined here"),
            certain=is_closed,
        )

    def _respelt(self, unknown: UnknownName) -> UnknownName | None:
        """A keyword that is handed on differs from some parameter only in underscores."""
        name = unknown.name
        same = [new for new in self.vocabulary.near(name) if new.islower() and is_compound(new)]
        same = [new for new in same if folded(new) == name.replace("_", "") and new[0] == name[0]]
        evidence = self.vocabulary.definition(same[0]) if len(same) == 1 else None
        return (
            replace(unknown, guesses=[Guess("same-words", same[0], evidence)]) if evidence else None
        )

    def _word(self, unknown: UnknownName) -> UnknownName | None:
        """Nothing is known of its owner, so only its spelling can show that it is wrong."""
        guess = self.vocabulary.guess(unknown.name)
        return replace(unknown, guesses=[guess]) if guess and is_compound(guess.text) else None

    def _own_name(self, unknown: UnknownName, doc: Doc) -> UnknownName | None:
        """The example of a function calls a name much like it, and never the function."""
        file = unknown.file
        for own, described in file.documented():
            is_uncalled = described is doc and f"{own.name}(" not in doc.text
            is_longer = is_compound(own.name) and unknown.name.startswith(f"{own.name}_")
            is_like = is_uncalled and (is_longer or closest(unknown.name, [own.name])[1])
            if is_like and not own.scope:
                evidence = Evidence(file.path, own.name_span, "the example is of this")
                return replace(unknown, guesses=[Guess("own-name", own.name, evidence)])
        return None

    def _imported(self, unknown: UnknownName, all_steps: Sequence[Step]) -> UnknownName | None:
        """The examples import a name that the project has, and use one that is a slip away."""
        steps = {s.path.rpartition(".")[2]: s for s in all_steps if _is_imported(s)}
        names, path = closest(unknown.name, steps, "near-name")[1], unknown.file.path
        if len(names) != 1 or not self.vocabulary.in_code(names[0]):
            return None
        step = steps[names[0]]
        if self.walker.follow(step.path, path).kind in ("missing", "foreign"):
            return None  # The slip may be in the import.
        evidence = Evidence(path, step.snippet.in_file(step.span), "it is imported here")
        return replace(unknown, guesses=[Guess("imported", names[0], evidence)])


def _is_imported(step: Step) -> bool:
    code = step.snippet.code
    statement = _FROM_IMPORT.match(code, code.rfind("from ", 0, step.span.start))
    is_listed = statement is not None and statement.start(2) <= step.span.start < statement.end(2)
    return is_listed and not code.startswith(" as ", step.span.end)


def _with_its_prose(unknown: UnknownName, doc: Doc) -> UnknownName:
    """A docstring that gives a name of several words in an example means the same one in prose."""
    file, name = unknown.file, unknown.name
    if file.language in PAGES or not is_compound(name) or any(g.back for g in unknown.guesses):
        return unknown
    said = [
        each.span
        for block in blocks_of(doc)
        if block.kind == "prose"
        for each in mentions_in(doc.read(block.span), block.span.start, name)
        if not each.before and not tells_of_change(file, each.span)
    ]
    is_entry = any(each.text == name for entry in doc.entries for each in entry.names)
    return unknown if is_entry else replace(unknown, spans=[*unknown.spans, *said])


def _is_called(step: Step) -> bool:
    return step.snippet.code.startswith("(", step.span.end)


def _lines(step: Step) -> list[str]:
    """A listing of files has a name alone on its line, where code would do something with it."""
    return [line.partition("#")[0].strip() for line in step.snippet.code.splitlines()]


def _written_before(step: Step) -> str:
    """Give the dotted path before a name, without its last dot."""
    line = step.snippet.code[: step.span.start].rpartition("\n")[2]
    return "".join(re.findall(r"([\w.]*\w)\.\Z", line))


def _as_written(move: Guess, steps: Sequence[Step], owner: Symbol) -> list[Guess]:
    """Spell a new path as the example spells the old one, if it does so alike everywhere."""
    first, written = steps[0], _written_before(steps[0])
    if any(_written_before(step) != written for step in steps):
        return []
    if written:
        head, *rest = written.split(".")
        start = owner.module.rsplit(".", len(rest))[0]
        text = head + move.text.removeprefix(start)
        is_below = move.text.startswith(f"{start}.")
        return [replace(move, text=text, back=len(written) + 1)] if is_below else []
    code, (module, _, name) = first.snippet.code, move.text.rpartition(".")
    statement = _FROM_IMPORT.match(code, code.rfind("from ", 0, first.span.start))
    if not statement or statement[2].split(" as ")[0].strip() != name:
        return []
    back = first.span.start - statement.start()
    return [replace(move, text=f"from {module} import {name}", back=back)]


def _is_given_in(doc: Doc, name: str, *, as_member: bool = False) -> bool:
    """Tell whether the doc itself defines or assigns a name, or has it in a string."""
    for found in re.finditer(rf"{re.escape(name)}\b", doc.text):
        before, after = doc.text[max(found.start() - 8, 0) : found.start()], found.end()
        if before.endswith(("def ", "class ") if as_member else ("def ", "class ", "as ", "for ")):
            return True
        if _IS_ASSIGNED.match(doc.text, after) and (before.endswith(".") or not as_member):
            return True
    return False


def _is_meant(file: File, doc: Doc, step: Step) -> bool:
    span, code = step.snippet.span, step.snippet.code
    name = code[step.span.start : step.span.end]
    return need_not_run(file, doc, span, code, "#") or is_known_to_lack(doc, name)
