"""Findings that a project has recorded as debt or has rejected: `.docfix-baseline.json`."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from docfix.core.errors import DocfixError, UnreadableError
from docfix.core.model import Change, Finding, Span
from docfix.core.source import Source
from docfix.core.text import whole_lines
from docfix.languages.known import language_of
from docfix.project.project import Project

FILE_NAME = ".docfix-baseline.json"
FORMAT_VERSION = 1
_LONGEST_TEXT = 120
# Releases differ in which first words of an entry they take for a name. The defect is the same.
_STALE_OR_LEFT_OUT = re.compile(
    r"(?:An entry in the docs of )?(`[^`]++`) (?:has no (?:template )?parameter|starts with)"
    r" (`[^`]++`)(?: instead of a name)?"
)


class Entry(msgspec.Struct, frozen=True, order=True):
    """One finding, without its position. `text` is its line, and only tells twins apart."""

    path: str
    rule: str
    symbol: str
    message: str
    text: str = ""

    @property
    def key(self) -> tuple[str, str, str, str]:
        names = _STALE_OR_LEFT_OUT.fullmatch(self.message)
        return self.path, self.rule, self.symbol, names[1] + names[2] if names else self.message


def _ending(entry: Entry, parts: int) -> list[str]:
    return entry.path.split("/")[-parts:]


# What a finding in another file may share with the entry of a file that is gone, closest first.
# Besides these it always has the rule and the symbol. A message may name the module that moved.
_LIKENESSES: tuple[Callable[[Entry], tuple[str, ...]], ...] = (
    lambda entry: (entry.message, entry.text, *_ending(entry, 2)),
    lambda entry: (entry.message, entry.text, *_ending(entry, 1)),
    lambda entry: (entry.message, entry.text),
    lambda entry: (entry.message, *_ending(entry, 1)),
    lambda entry: (entry.text,),
    lambda entry: (entry.message, entry.symbol or entry.path),
)


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    debt: tuple[Entry, ...] = ()
    rejected: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Baseline:
    """`raw` is the file as it was read; it is empty where there is none."""

    raw: bytes = b""
    debt: tuple[Entry, ...] = ()
    rejected: tuple[Entry, ...] = ()

    def unrecorded(
        self, project: Project, findings: list[Finding], *, hide_debt: bool
    ) -> list[Finding]:
        present = [entry_of(project, finding) for finding in findings]
        moved = self._following_moves(project, present)
        hidden = _rejected(present, moved.rejected)
        if hide_debt:
            hidden = _claimed(present, moved.debt, hidden)
        return [finding for index, finding in enumerate(findings) if index not in hidden]

    def rejecting(self, entries: Iterable[Entry]) -> Baseline:
        rejected = {*self.rejected, *entries}
        debt = tuple(entry for entry in self.debt if entry not in rejected)
        return replace(self, debt=debt, rejected=tuple(rejected))

    def renewed(
        self,
        project: Project,
        findings: Sequence[Finding],
        skipped: set[str],
        is_on: Callable[[str, str], bool],
    ) -> Baseline:
        """Record the findings as debt. Entries for files that were not looked at stay.

        So do the rejections of a rule that is not on for their file.
        """
        unseen = (set(project.paths) - set(project.targets)) | skipped
        present = [entry_of(project, finding) for finding in findings]
        moved = self._following_moves(project, present)
        gone = moved._gone(project) - skipped
        # A file may have moved to where docfix has not looked.
        unseen_lines = _lines(project, unseen) if gone else set()

        def elsewhere(entries: tuple[Entry, ...]) -> list[Entry]:
            return [
                entry
                for entry in entries
                if (entry.text in unseen_lines if entry.path in gone else entry.path in unseen)
            ]

        rejected = _rejected(present, moved.rejected)
        debt = [entry for index, entry in enumerate(present) if index not in rejected]
        dormant = (e for e in moved.rejected if e.path not in gone and not is_on(e.rule, e.path))
        kept = {*elsewhere(moved.rejected), *dormant, *(present[index] for index in rejected)}
        return replace(self, debt=(*elsewhere(moved.debt), *debt), rejected=tuple(kept))

    def _gone(self, project: Project) -> set[str]:
        """Git still lists a file that was moved without it."""
        recorded = {entry.path for entry in (*self.debt, *self.rejected)}
        listed = recorded.intersection(project.paths)
        return recorded - {path for path in listed if os.path.exists(project.root / path)}

    def _following_moves(self, project: Project, present: Sequence[Entry]) -> Baseline:
        """Hand the entries of files that are gone to findings that have no entry of their own."""
        gone = self._gone(project).difference(entry.path for entry in present)
        if not gone:
            return self
        taken = _claimed(present, self.debt, _rejected(present, self.rejected))
        strays = [entry for index, entry in enumerate(present) if index not in taken]
        debt, rejected = list(self.debt), list(self.rejected)
        for likeness in _LIKENESSES:
            alike: dict[tuple[str, ...], list[Entry]] = {}
            for stray in strays:
                alike.setdefault((stray.rule, stray.symbol, *likeness(stray)), []).append(stray)
            # A rejection takes all that are alike, and an entry of the debt takes one.
            for entries, most in ((rejected, None), (debt, 1)):
                followed = []
                for entry in entries:
                    key = (entry.rule, entry.symbol, *likeness(entry))
                    heirs = alike.get(key, []) if entry.path in gone else []
                    followed += heirs[:most] or [entry]
                    del heirs[:most]
                entries[:] = followed
            strays = [stray for group in alike.values() for stray in group]
        return replace(self, debt=tuple(debt), rejected=tuple(rejected))

    def changes(self) -> list[Change]:
        """Give what saves it: sorted, with one entry to a line, so that diffs are small."""
        tables = f'"debt": {_table(self.debt)},\n  "rejected": {_table(self.rejected)}'
        text = f'{{\n  "version": {FORMAT_VERSION},\n  {tables}\n}}\n'
        # A byte that did not decode becomes `\udcXX`, which JSON reads back.
        saved = text.encode("utf-8", "backslashreplace")
        is_same = Source(self.raw).text == saved.decode()
        return [] if is_same else [Change(FILE_NAME, self.raw, saved)]


def load(root: Path) -> Baseline:
    try:
        raw = (root / FILE_NAME).read_bytes()
        document = json.loads(Source(raw).text)
        version = document.get("version") if isinstance(document, dict) else None
        if version not in (None, FORMAT_VERSION):
            raise ValueError(f"version {version} needs another docfix")
        stored = msgspec.convert(document, _Stored)
    except FileNotFoundError:
        return Baseline()
    except OSError as error:
        raise DocfixError(f"{FILE_NAME}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        cause = "holds a merge conflict" if "\n<<<<<<<" in error.doc else f"is not JSON: {error}"
        raise DocfixError(f"{FILE_NAME}: {cause}") from None
    except (ValueError, UnreadableError) as error:
        raise DocfixError(f"{FILE_NAME}: {error}") from None
    return Baseline(raw, stored.debt, stored.rejected)


def entry_of(project: Project, finding: Finding) -> Entry:
    file, start = project.file(finding.path), finding.span.start
    line = file.read(whole_lines(file.text, Span(start, start))) if file else ""
    return Entry(finding.path, finding.rule, finding.symbol, finding.message, _as_stored(line))


def _as_stored(line: str) -> str:
    return " ".join(line.split())[:_LONGEST_TEXT]


def _lines(project: Project, paths: set[str]) -> set[str]:
    texts = (project.text(path) or "" for path in paths if language_of(path))
    return {_as_stored(line) for text in texts for line in text.split("\n")} - {""}


def not_recorded(project: Project, findings: list[Finding], *, hide_debt: bool) -> list[Finding]:
    """Drop the rejected findings, and those recorded as debt if `hide_debt`."""
    baseline = load(project.root)
    return baseline.unrecorded(project, findings, hide_debt=hide_debt) if baseline.raw else findings


def _rejected(present: Sequence[Entry], rejections: Sequence[Entry]) -> set[int]:
    """A rejection covers all that cannot be told from it, lest the wrong twin be fixed."""
    exact = set(rejections)
    reworded = {entry.key for entry in exact.difference(present)}
    return {i for i, entry in enumerate(present) if entry in exact or entry.key in reworded}


def _claimed(present: Sequence[Entry], debt: Sequence[Entry], taken: set[int]) -> set[int]:
    """Let each entry of the debt take one more finding, if possible one with the same line."""
    taken = set(taken)
    unused = Counter(debt)
    for index, entry in enumerate(present):
        if index not in taken and unused[entry]:
            unused[entry] -= 1
            taken.add(index)
    unused_keys = Counter(entry.key for entry in unused.elements())
    for index, entry in enumerate(present):
        if index not in taken and unused_keys[entry.key]:
            unused_keys[entry.key] -= 1
            taken.add(index)
    return taken


def _table(entries: Iterable[Entry]) -> str:
    rows = [json.dumps(msgspec.structs.asdict(e), ensure_ascii=False) for e in sorted(entries)]
    return "[\n    " + ",\n    ".join(rows) + "\n  ]" if rows else "[]"
