"""What the git history says became of a name or a file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from docfix.core.errors import UnreadableError
from docfix.languages.known import CODE, language_of
from docfix.project.file import File
from docfix.project.git import RAW_DIFF, Changed, changed_files, read_blobs, read_git
from docfix.project.project import Project

if TYPE_CHECKING:
    from docfix.analysis.change.comparison import Comparison
    from docfix.analysis.change.files import Move

# Comparing contents is the costly part, so only the latest commits to a place are searched.
MAX_COMMITS = 400
_MAX_DELETIONS = 2000
_MAX_COMPARED = 6
_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-show-signature", "--no-renames")
_FILE = re.compile(rb"\ndiff --git ")
_REMOVED = re.compile(rb"\n-(?!-- )(.*)")
_ADDED = re.compile(rb"\n\+(.*)")


class _Patch(NamedTuple):
    """The lines that a commit took out of one file, and those that it put in."""

    commit: str
    removed: bytes
    added: bytes


class History:
    """Get it with `project.shared(History)`.

    git is asked once for each place, and for each commit that has an answer, whatever the names.
    """

    def __init__(self, project: Project) -> None:
        self._root = project.root
        self._patches: dict[str, list[_Patch]] = {}
        self._changed: dict[str, list[Changed]] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}
        self._moves: dict[str, dict[str, Move]] = {}

    @cached_property
    def exists(self) -> bool:
        """A clone of one commit has none."""
        at_root = (self._root / ".git").exists()
        return at_root and bool(self._git("rev-parse", "--verify", "-q", "HEAD~1"))

    def new_name(self, name: str, place: str) -> tuple[str, str] | None:
        """Give what replaced a Python, C or C++ name in a file or folder, and the commit that did.

        If it was renamed again, the name is the latest one, and the commit is the first.
        """
        patches, found = self._patches_of(place), None
        while step := self._renaming(name, place, patches):
            name, commit = step
            found = name, found[1] if found else commit
            patches = patches[: [each.commit for each in patches].index(commit)]
        return found

    def new_path(self, path: str) -> tuple[str, str] | None:
        """Give where a file was moved to, through any number of moves, and the first commit."""
        found, seen = None, set()
        while path not in seen and (commit := self._deletions.get(path)):
            seen.add(path)
            move = self._moves_of(commit).get(path)
            if not move or not move.is_proven:
                break
            path = move.path
            found = path, found[1] if found else commit
            if os.path.lexists(self._root / path):
                break
        return found

    def _renaming(self, name: str, place: str, patches: list[_Patch]) -> tuple[str, str] | None:
        word = os.fsencode(name)
        whole = re.compile(rb"\b%b\b" % re.escape(word))
        lost = (
            each.commit
            for each in patches
            if word in each.removed
            and len(whole.findall(each.removed)) >= max(len(whole.findall(each.added)), 1)
        )
        for commit in list(dict.fromkeys(lost))[:_MAX_COMPARED]:
            fates = [
                f for f in self._comparison(commit, place).fates.values() if f.old.name == name
            ]
            if names := {fate.new.name for fate in fates if fate.new and fate.is_renamed}:
                return (names.pop(), commit) if len(names) == 1 else None
        return None

    def _patches_of(self, place: str) -> list[_Patch]:
        """Newest first."""
        if place not in self._patches:
            options = (
                f"-{MAX_COMMITS}",
                "--no-merges",
                "--format=%x00%h",
                "-U0",
                "--diff-filter=MD",
            )
            log = self._git("log", *_PLAIN, *options, "HEAD", "--", f":(literal){place or '.'}")
            self._patches[place] = [
                _Patch(
                    entry.split(None, 1)[0].decode(errors="replace"),
                    b"\n".join(_REMOVED.findall(patch)),
                    b"\n".join(_ADDED.findall(patch)),
                )
                for entry in (b"\n" + log).split(b"\n\0")[1:]
                for patch in _FILE.split(entry)[1:]
                if _is_code(os.fsdecode(patch.partition(b"\n")[0].rstrip(b'"')))
            ]
        return self._patches[place]

    @cached_property
    def _deletions(self) -> dict[str, str]:
        return _last_deletions(self._root, self._git("rev-parse", "HEAD"))

    def _comparison(self, commit: str, place: str) -> Comparison:
        from docfix.analysis.change.comparison import Comparison
        from docfix.analysis.change.files import moved_files

        if (commit, place) not in self._comparisons:
            inside = f"{place}/" if place not in ("", ".") else ""
            rows = [
                row
                for row in self._changed_by(commit)
                if _is_code(row.path) and f"{row.path}/".startswith(inside)
            ]
            before, after = self._contents(rows)
            gone = {path: before[path] for path in before.keys() - after.keys()}
            added = {path: after[path] for path in after.keys() - before.keys()}
            self._comparisons[commit, place] = Comparison(
                dict(_files(before)), dict(_files(after)), moved_files(gone, added)
            )
        return self._comparisons[commit, place]

    def _moves_of(self, commit: str) -> dict[str, Move]:
        from docfix.analysis.change.files import moved_files

        if commit not in self._moves:
            rows = [row for row in self._changed_by(commit) if row.status in "AD"]
            self._moves[commit] = moved_files(*self._contents(rows))
        return self._moves[commit]

    def _changed_by(self, commit: str) -> list[Changed]:
        if commit not in self._changed:
            raw = self._git("diff-tree", "-r", "--no-commit-id", *RAW_DIFF, commit, "--")
            self._changed[commit] = changed_files(raw)
        return self._changed[commit]

    def _contents(self, rows: list[Changed]) -> tuple[dict[str, bytes], dict[str, bytes]]:
        blobs = read_blobs(self._root, (name for row in rows for name in (row.old, row.new)))
        before = {row.path: blobs[row.old] for row in rows if row.old in blobs}
        return before, {row.path: blobs[row.new] for row in rows if row.new in blobs}

    def _git(self, *arguments: str) -> bytes:
        return read_git(self._root, *arguments) or b""


@lru_cache(maxsize=1)
def _last_deletions(root: Path, head: bytes) -> dict[str, str]:
    """Give the last commit that deleted each file. Each pass of a plan asks anew, at one `head`."""
    options = (f"-{_MAX_DELETIONS}", "--format=/%h", "--diff-filter=D", "--name-only", "-z")
    log = read_git(root, "log", *_PLAIN, *options, "HEAD", "--") or b""
    deletions: dict[str, str] = {}
    commit = ""
    for field in os.fsdecode(log).split("\0"):
        if field.startswith("/"):
            commit = field[1:]
        else:
            deletions.setdefault(field.removeprefix("\n"), commit)
    return deletions


def _is_code(path: str) -> bool:
    return language_of(path) in CODE


def _files(contents: dict[str, bytes]) -> Iterator[tuple[str, File]]:
    for path, raw in contents.items():
        with suppress(UnreadableError):
            if language := language_of(path):
                file = File(path, language, raw)
                if file.outline.definitions:
                    yield path, file
