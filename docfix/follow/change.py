"""A project before and after a change, and the ways to look up what differs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from docfix.analysis.change.comparison import Comparison, Fate
from docfix.analysis.change.files import Move
from docfix.analysis.docs.past import is_dated
from docfix.core.line_diff import changed_ranges
from docfix.core.model import Language, Span
from docfix.core.text import whole_lines
from docfix.languages.known import language_of
from docfix.project.file import File
from docfix.project.project import Project

_FEW_WORDS = 24  # Up to here, a search for each word is quicker than reading every word.


class Change:
    """`paths` are the files that differ, and `moves` those of them that have another path now."""

    def __init__(
        self, old: Project, new: Project, paths: Collection[str], moves: Mapping[str, Move]
    ) -> None:
        self.old, self.new, self.paths = old, new, paths
        present = set(new.paths)
        self.gone = {path for path in paths if path not in present}
        self.added = set(paths) - set(old.paths)
        code = [path for path in paths if language_of(path) in (Language.PYTHON, Language.CPP)]
        before = {p: f for p in code if p not in self.added and (f := old.file(p))}
        after = {p: f for p in code if p in present and (f := new.file(p))}
        self._was = {move.path: path for path, move in moves.items()}
        # A file that cannot be read now, as in the middle of an edit, has not lost what it had.
        for path in (p for p in code if p in present and p not in after):
            before.pop(self.path_before(path), None)
        self.comparison = Comparison(before, after, moves)
        self._stretches: dict[str, list[tuple[range, str]]] = {}

    def path_before(self, path: str) -> str:
        return self._was.get(path, path)

    @cached_property
    def fates_by_name(self) -> dict[str, list[Fate]]:
        fates: dict[str, list[Fate]] = {}
        for fate in self.comparison.fates.values():
            if not fate.old.name.startswith("__"):
                fates.setdefault(fate.old.name, []).append(fate)
        return fates

    @cached_property
    def docs(self) -> list[str]:
        """The files in which references are followed."""
        return [p for p in self.new.targets if not is_dated(p)]

    def holding(self, words: Iterable[str], among: Sequence[str] | None = None) -> list[str]:
        """Give those of some files, by default `docs`, that may hold one of some words."""
        among = self.docs if among is None else among
        project, wanted = self.new, set(words)
        if len(wanted) <= _FEW_WORDS:
            paths = {path for word in wanted for path in project.search(word, among)}
        else:
            firsts = {found[0] for word in wanted if (found := re.search(r"\w+", word))}
            texts = ((path, project.text(path) or "") for path in among)
            paths = {
                path
                for path, text in texts
                if not firsts.isdisjoint(re.findall(r"\w+", text.replace("\\n", " ")))
            }
        return sorted(paths)

    def files(self, paths: Iterable[str]) -> list[File]:
        return [file for path in paths if (file := self.new.file(path))]

    def is_written_since(self, file: File, span: Span) -> bool:
        """Tell whether the change itself wrote these words, and so may mean them."""
        if file.path not in self.paths:
            return False
        line = file.source.position(span.start)[0] - 1
        replaced = next((old for lines, old in self._changed(file) if line in lines), None)
        whole = whole_lines(file.text, span)
        if replaced is None or _stood_in(replaced, file.text, span, whole):
            return False
        return file.read(whole).strip() not in self._old_lines

    def _changed(self, file: File) -> list[tuple[range, str]]:
        """Give each stretch of changed lines, with the text that stood there."""
        if file.path not in self._stretches:
            path = self.path_before(file.path)
            old = None if path in self.added else self.old.file(path)
            before = old.text.split("\n") if old else []
            self._stretches[file.path] = [
                (range(start, end), "\n".join(before[first:last]))
                for first, last, start, end in changed_ranges(before, file.text.split("\n"))
            ]
        return self._stretches[file.path]

    @cached_property
    def _old_lines(self) -> set[str]:
        files = (self.old.file(path) for path in self.paths if path not in self.added)
        return {line.strip() for file in files if file for line in file.text.split("\n")}


def _stood_in(replaced: str, text: str, span: Span, line: Span) -> bool:
    """Tell whether a name stood there beside the same word, and so was only left as it was."""
    parts = replaced, text[line.start : span.start], text[span.start : span.end]
    old, before, name, after = (re.findall(r"\w+", x) for x in (*parts, text[span.end : line.end]))
    runs = [run for run in (before[-1:] + name, name + after[:1]) if run != name] or [name]
    return any(f" {' '.join(run)} " in f" {' '.join(old)} " for run in runs)
