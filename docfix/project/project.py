"""The view of a project that codemods are given."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from docfix.core.choices import Trust
from docfix.core.errors import UnreadableError
from docfix.core.model import Language
from docfix.core.settings import SettingsTree, Table, matches
from docfix.core.source import Source
from docfix.languages.known import language_of
from docfix.project.collector import Collector, decode
from docfix.project.discovery import (
    is_borrowed,
    is_generated,
    is_vendored,
    licensed_apart,
    own_licences,
)
from docfix.project.file import File
from docfix.project.store import Store

Result = TypeVar("Result")


class Project:
    """Everything is read on demand, so ask only for what a finding needs.

    Attributes:
        root: The folder that all paths start from.
        paths: Every file that is not ignored, whatever its kind.
        trust: Which side gives way.
    """

    def __init__(
        self,
        store: Store,
        paths: Sequence[str],
        scope: tuple[str, ...],
        excluded: tuple[str, ...],
        settings: SettingsTree,
        trust: Trust,
    ) -> None:
        self.root: Path = store.root
        self.paths = paths
        self.trust = trust
        self._store = store
        self._scope = frozenset(scope)
        self._excluded = excluded
        self._settings = settings
        self._shared: dict[Callable[[Project], Any], Any] = {}
        self._sources: dict[tuple[Language, ...], list[str]] = {}

    @cached_property
    def targets(self) -> Sequence[str]:
        """The files in which findings are looked for. Evidence may come from any file."""
        folders = tuple(f"{path}/" if path else "" for path in self._scope)
        return [
            path
            for path in self.paths
            if (path in self._scope or path.startswith(folders))
            and language_of(path)
            and not self.is_excluded(path)
        ]

    def is_excluded(self, path: str) -> bool:
        """Tell whether a file is not to be edited: it is excluded, vendored or generated."""
        settings = self._settings.of(path)
        return (
            matches(self._excluded, path)
            or settings.excludes(path)
            or (settings.general.skip_vendored and self._is_vendored(path, settings.relative(path)))
            or (settings.general.skip_generated and is_generated(self._store.raw(path) or b""))
        )

    def _is_vendored(self, path: str, relative: str) -> bool:
        return (
            is_vendored(relative)
            or path.startswith(self._bundled)
            or is_borrowed(path, self._store.raw(path) or b"", self._licences)
        )

    @cached_property
    def _licences(self) -> set[bytes]:
        return own_licences(self.paths, self._store.raw)

    @cached_property
    def _bundled(self) -> tuple[str, ...]:
        return licensed_apart(self.paths, self._store.raw, self._licences)

    def sources(self, *languages: Language) -> list[str]:
        """Give all paths in these languages, also those that are excluded or out of scope."""
        if languages not in self._sources:
            self._sources[languages] = [p for p in self.paths if language_of(p) in languages]
        return self._sources[languages].copy()

    def file(self, path: str) -> File | None:
        """Give a source file or page, or None if it is skipped."""
        return self._store.file(path)

    def text(self, path: str) -> str | None:
        """Give the text of a file of any kind, or None if there is none."""
        raw = self._store.raw(path)
        try:
            return None if raw is None else Source(raw).text
        except UnreadableError:
            return None

    def search(self, needle: str | re.Pattern[bytes], paths: Iterable[str]) -> list[str]:
        """Keep the files that hold a string or match a pattern, without parsing any."""
        wanted = needle.encode("utf-8", "surrogateescape") if isinstance(needle, str) else needle
        return self._store.searches.holding(wanted, list(paths))

    def collected(
        self, collector: Collector[Result], paths: Iterable[str] | None = None
    ) -> Iterator[tuple[str, Result]]:
        """Yield each of the files, by default the targets, for which a collector has facts."""
        wanted = list(self.targets if paths is None else paths)
        self._store.gather([collector], wanted)
        records, key = self._store.known_records(), collector.key
        for path in wanted:
            record = records.get(path)
            if record and (packed := record.facts.get(key)) and not record.skipped:
                yield path, decode(packed, collector.shape)

    def shared(self, build: Callable[[Project], Result]) -> Result:
        """Build an index or a resolver once for this state of the project."""
        if build not in self._shared:
            self._shared[build] = build(self)
        result: Result = self._shared[build]
        return result

    def settings(self, path: str, shape: type[Table]) -> tuple[str, Table]:
        """Give the folder of the settings nearest to a file, and a codemod's table from them."""
        nearest = self._settings.of(path)
        tables = (nearest.general, *nearest.tables.values())
        return nearest.folder, next((t for t in tables if isinstance(t, shape)), shape())
