"""What codemods produce: findings, their evidence, and graded fixes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from docfix.core.choices import Safety


class Language(StrEnum):
    PYTHON = "python"
    CPP = "cpp"  # Also C and CUDA.
    RST = "rst"
    MARKDOWN = "markdown"
    NOTEBOOK = "notebook"
    MKDOCS = "mkdocs"  # The settings of mkdocs, for their list of pages.


class Span(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A half-open range of offsets into a file's text."""

    start: int
    end: int

    def covers(self, other: Span) -> bool:
        """Tell whether the other span lies wholly within this one."""
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True, order=True, slots=True)
class Edit:
    """Replace a span of a file. Line ends in `text` are LF; they are written as the file's own."""

    path: str
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """A place that proves a finding, and what it shows."""

    path: str
    span: Span
    note: str


@dataclass(frozen=True, slots=True)
class Doubt(Evidence):
    """A place that speaks against a fix. `name` says what kind of doubt it is."""

    name: str


@dataclass(frozen=True)
class Fix:
    """Edits that are applied whole or not at all.

    `notes` are what to know before accepting it. `basis` names the pattern of evidence behind it,
    and `doubts` are why its grade is lower than that of the basis.
    """

    safety: Safety
    title: str
    edits: tuple[Edit, ...]
    changes_code: bool = False
    notes: tuple[Evidence, ...] = ()
    basis: str = ""
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class DeferredFix:
    """A costly fix, worked out only when it is about to be shown or applied.

    `safety` is the best grade that it can turn out to have. `work_out` gives None when the fix
    proves impossible.
    """

    safety: Safety
    title: str
    work_out: Callable[[], Fix | None]
    changes_code: bool = True
    basis: str = ""

    @cached_property
    def fix(self) -> Fix | None:
        return self.work_out()


@dataclass(frozen=True)
class Finding:
    """One defect. `span` is where its main edit would go, and `fixes` are best first.

    `symbol` names what the docs describe, so that a finding is known again after its line moves.
    `certain` says that the defect is beyond doubt, whether or not its repair is.
    """

    rule: str
    path: str
    span: Span
    message: str
    evidence: tuple[Evidence, ...] = ()
    fixes: tuple[Fix | DeferredFix, ...] = ()
    symbol: str = ""
    certain: bool = False

    def alternatives(self) -> Iterator[Fix]:
        """Yield each possible fix, working out deferred ones as they are reached."""
        for offer in self.fixes:
            fix = offer.fix if isinstance(offer, DeferredFix) else offer
            if fix is not None:
                yield fix

    def offers(self) -> list[Fix | DeferredFix]:
        """Give the fixes, working out only those that claim to be safe or have been worked out."""
        known = (
            offer.fix
            if isinstance(offer, DeferredFix)
            and (offer.safety is Safety.SAFE or "fix" in vars(offer))
            else offer
            for offer in self.fixes
        )
        return [offer for offer in known if offer is not None]

    @property
    def grade(self) -> Safety | None:
        """The grade of the best fix, if there is one."""
        return next((offer.safety for offer in self.offers()), None)

    def best_fix(self, at_least: Safety) -> Fix | None:
        """Give the first possible fix if its grade is good enough; later ones are for review."""
        for offer in self.fixes:
            if not offer.safety.meets(at_least):
                return None
            fix = offer.fix if isinstance(offer, DeferredFix) else offer
            if fix is not None:
                return fix if fix.safety.meets(at_least) else None
        return None


@dataclass(frozen=True, order=True, slots=True)
class Problem:
    """A file that was skipped, or one on which something failed, with the cause."""

    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Change:
    """A file's bytes as they were read, and as they are to be written."""

    path: str
    before: bytes
    after: bytes
