"""A name that the code does not have, as `example` and `mention` are given it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from docfix.analysis.around import documented_at
from docfix.analysis.docs.past import is_dated
from docfix.analysis.docs.sites import Sites
from docfix.analysis.python.resolver import Symbol
from docfix.analysis.unknown.guesses import is_compound, may_be_jargon
from docfix.core.choices import Safety
from docfix.core.model import DeferredFix, Doubt, Edit, Evidence, Finding, Fix, Span
from docfix.core.text import whole_lines, whole_words
from docfix.languages.known import PAGES, language_of
from docfix.project.file import File
from docfix.project.project import Project
from docfix.words.likeness import Likeness, likeness
from docfix.words.slips import slips

_MOST_GUESSES = 4
_LONG_WORD = 10
_BEFORE_A_PLURAL = re.compile(
    r"\b(?:(?:list|tuple|set|sequence|pair|number) of|several|multiple|many|other|two|all)\s++`*+\Z"
)
_FOR_CONTRIBUTORS = re.compile(
    r"(?i)(?:^|[/_.-])(?:contribut(?:e|ing|ors?)|dev(?:el|elop(?:ers?|ment|ing)?|docs?|guide)?"
    r"|hacking|agents(?=\.md)|design|guidelines|conventions|style_?guide)[/_.-]"
)


class Grader(Protocol):
    """A rule's `Grades`, which belong to a later layer."""

    @property
    def bases(self) -> Mapping[str, Safety]: ...

    @property
    def fix(self) -> Callable[..., Fix]: ...

    @property
    def deferred(self) -> Callable[..., DeferredFix]: ...


@dataclass(frozen=True)
class Guess:
    """What may have been meant. `text` replaces the name and the `back` characters before it."""

    basis: str
    text: str
    evidence: Evidence | None = None
    back: int = 0
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class UnknownName:
    """One name in one doc.

    Attributes:
        spans: Every place where the doc uses it.
        guesses: What it may have meant, if anything.
        ask_git: Looks for its new name in the history, which is slow.
    """

    file: File
    name: str
    spans: Sequence[Span]
    message: str
    guesses: Sequence[Guess] = ()
    evidence: Evidence | None = None
    certain: bool = False
    in_code: bool = False
    ask_git: Callable[[], Guess | None] | None = None

    def finding(self, project: Project, rule: str, grades: Grader) -> Finding:
        """Offer a fix for each guess, graded by its basis."""

        def fix(guess: Guess) -> Fix:
            path = self.file.path
            spans = (Span(span.start - guess.back, span.end) for span in self.spans)
            edits = [Edit(path, span, guess.text) for span in spans]
            doubts = [*guess.doubts]
            if why := self._why_meant(guess):
                doubts.append(Doubt(path, self.spans[0], why, "may-be-meant"))
            doubts += (
                Doubt(path, self.spans[0], f"`{other.text}` fits as well", "rival")
                for other in self.guesses
                if other != guess
            )
            return grades.fix(
                project,
                _in_a_message(guess.basis, grades) if self.in_code else guess.basis,
                f"Write `{guess.text}`",
                edits,
                doubts,
                old="" if guess.back else self.name,
                changes_code=self.in_code,
            )

        fixes: list[Fix | DeferredFix] = [fix(guess) for guess in self.guesses[:_MOST_GUESSES]]
        if (ask := self.ask_git) and not self.in_code:
            title = "Write its new name, if git shows a rename"
            fixes.append(
                grades.deferred(
                    "history",
                    title,
                    lambda: fix(new) if (new := ask()) else None,
                    changes_code=False,
                )
            )
        evidence = tuple(filter(None, (*(g.evidence for g in self.guesses), self.evidence)))
        holder = documented_at(self.file, self.spans[0])
        return Finding(
            rule,
            self.file.path,
            self.spans[0],
            self.message,
            evidence,
            tuple(fixes),
            holder.qualified_name if holder else "",
            self.certain,
        )

    def _why_meant(self, guess: Guess) -> str:
        """Give a reason why the name may be right as it stands, if there is one."""
        name, text, span = self.name, self.file.text, self.spans[0]
        is_far = guess.basis.endswith("-in-project")
        if self.certain:
            return ""
        if is_far and any(whole_words(text, guess.text, whole_lines(text, span))):
            return f"`{guess.text}` is named beside it"
        if name == f"{guess.text}s" and (
            name[0].isupper() or _BEFORE_A_PLURAL.search(text, max(span.start - 30, 0), span.start)
        ):
            return "the sentence may need the plural"
        # A short word alone may be jargon or another project's, but hardly as a member of `self`.
        is_lone = len(name) < _LONG_WORD and not is_compound(name)
        is_lone = is_lone and not text.endswith("self.", 0, span.start)
        if is_far and is_lone:
            return "a name of one word may be another project's"
        if is_far and likeness(name, guess.text) is Likeness.SAME and slips(name, guess.text):
            return "British and American spellings may name two things"
        if not guess.basis.startswith("slip") or self.in_code:
            return ""
        if not is_far and (is_lone or may_be_jargon(name, guess.text)):
            return "the word may be jargon, and meant as it stands"
        is_cited = text[span.start - 1] + text[span.end : span.end + 1] == '""'
        return "it is cited as text, perhaps for its spelling" if is_cited else ""


def _in_a_message(basis: str, grades: Grader) -> str:
    """A message is no surer than its evidence, and speaks of the code around it."""
    if basis == "own-name" or grades.bases[basis] is Safety.CHOICE:
        return basis
    return "message-in-project" if basis.endswith("-in-project") else "message"


def place_of(symbol: Symbol | None, note: str) -> Evidence | None:
    if symbol is None or symbol.file is None:
        return None
    span = symbol.definition.name_span if symbol.definition else Span(0, 0)
    return Evidence(symbol.file.path, span, note)


def may_be_made_up(unknown: UnknownName) -> bool:
    """A page for contributors shows code that is yet to be written, unless a real name is near."""
    file = unknown.file
    return (
        not unknown.guesses and file.language in PAGES and bool(_FOR_CONTRIBUTORS.search(file.path))
    )


def describes_the_present(project: Project, path: str) -> bool:
    """Changelogs, proposals and posts name what the code had or may get."""
    if language_of(path) not in PAGES:
        return True
    return not is_dated(path) and not project.shared(Sites).excludes(path)
