"""One project as an editor has it: the files on disk, with the open buffers laid over them."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from docfix.core.choices import Safety
from docfix.core.errors import UnreadableError
from docfix.core.model import Change, Edit, Finding, Fix, Span
from docfix.engine.engine import Engine, Options
from docfix.engine.planner import build_plan, final_edits, graded
from docfix.engine.verify import edited_bytes
from docfix.languages.known import DESCRIPTIONS, language_of
from docfix.project.git import read_git

_GIT_STATE = (".git/HEAD", ".git/index", ".git/logs/HEAD")


class Stamps:
    """A project's files and folders on disk, as they are now."""

    def __init__(self, root: Path, paths: Sequence[str]) -> None:
        folders = {folder for path in paths for folder in _folders_above(path)}
        self._watched = [f"{root}/{path}" for path in (*paths, *folders, *_GIT_STATE)]
        self._stamps = self._read()

    def are_stale(self) -> bool:
        """Tell whether a file has changed on disk. Few editors say so themselves."""
        return self._read() != self._stamps

    def _read(self) -> list[tuple[int, int] | None]:
        return [_stamp(path) for path in self._watched]


class Session:
    """`findings` are those of the open buffers, as of the last `check`."""

    def __init__(self, root: Path) -> None:
        has_commit = read_git(root, "rev-parse", "--verify", "-q", "HEAD")
        self.engine = Engine([root], Options(since="HEAD" if has_commit else None))
        self.findings: list[Finding] = []
        self._buffers: dict[str, bytes] = {}
        self.stamps = Stamps(root, self.engine.project.paths)

    def check(self, texts: Mapping[str, str]) -> None:
        buffers = {path: _encoded(path, text) for path, text in texts.items()}
        changed = {path: raw for path, raw in buffers.items() if self._buffers.get(path) != raw}
        self._buffers = buffers
        self.engine.advance(changed, scope=tuple(buffers))
        self.findings = self.engine.present_findings()

    def changes_of(self, fix: Fix) -> list[Change]:
        """Give a fix as the plan would write it, or nothing if the plan would refuse it."""
        project, changes = self.engine.project, []
        for path, edits in final_edits(project, [fix]).items():
            file = project.file(path)
            try:
                if file is None:
                    return []
                after = edited_bytes(file, edits, docs_only=not fix.changes_code)
            except UnreadableError:
                return []
            changes.append(Change(path, file.source.raw, after))
        return changes

    def safe_changes(self, path: str) -> list[Change]:
        """Give the safe fixes of one buffer, with those that follow the change since `HEAD`."""
        engine = self.engine
        engine.advance({}, scope=(path,))
        try:
            return build_plan(engine, graded(engine, Safety.SAFE), engine.present_findings).changes
        finally:
            engine.advance({path: self._buffers[path]}, scope=tuple(self._buffers))


def _folders_above(path: str) -> Iterator[str]:
    while path:
        path = posixpath.dirname(path)
        yield path


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _encoded(path: str, text: str) -> bytes:
    """Give a buffer as it would be saved, in the encoding that it declares."""
    raw, language = text.encode("utf-8", "replace"), language_of(path)
    if text.isascii() or not (language and DESCRIPTIONS[language].declares_encoding):
        return raw
    try:
        source = DESCRIPTIONS[language].source(raw)
    except UnreadableError:
        return raw
    text = text.removeprefix("\ufeff")
    try:
        return source.edited([Edit(path, Span(0, len(source.text)), text.replace("\r\n", "\n"))])
    except UnreadableError:
        # The encoding lacks a character. A BOM overrules the declaration, so the text is kept.
        return text.encode("utf-8-sig", "replace")
