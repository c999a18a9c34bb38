"""Settings: `[tool.docfix]` in `pyproject.toml`, or `docfix.toml`."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec

from docfix.core.errors import DocfixError, UnreadableError, unknown_name
from docfix.core.source import Source

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

FORMAT_VERSION = 1
Table = TypeVar("Table", bound=msgspec.Struct)


class Settings(msgspec.Struct, frozen=True, rename="kebab"):
    """The keys that are not a codemod's own table."""

    version: int = FORMAT_VERSION
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    per_path_ignores: dict[str, tuple[str, ...]] = {}
    skip_vendored: bool = True
    skip_generated: bool = True
    line_length: Annotated[int, msgspec.Meta(ge=0)] | None = None
    names: dict[str, str] = {}


class FolderSettings(msgspec.Struct, frozen=True):
    """One settings file. Its paths and globs start from `folder`."""

    folder: str = ""
    general: Settings = Settings()
    tables: dict[str, msgspec.Struct] = {}

    def relative(self, path: str) -> str:
        return path[len(self.folder) + 1 :] if self.folder else path

    def excludes(self, path: str) -> bool:
        return matches(self.general.exclude, self.relative(path))

    def silences(self, path: str, rule: str) -> bool:
        return any(
            rule in rules and matches((glob,), self.relative(path))
            for glob, rules in self.general.per_path_ignores.items()
        )


class SettingsTree:
    """Finds the settings file nearest to a path. `rules` maps each rule to its table's type."""

    def __init__(self, root: Path, rules: Mapping[str, type[msgspec.Struct] | None]) -> None:
        self._root = root
        self._rules = rules
        self._by_folder: dict[str, FolderSettings] = {}
        self._nearest("")

    def of(self, path: str) -> FolderSettings:
        return self._nearest(path.rpartition("/")[0])

    def _nearest(self, folder: str) -> FolderSettings:
        if folder not in self._by_folder:
            found = self._read(folder) or (self.of(folder) if folder else FolderSettings())
            self._by_folder[folder] = found
        return self._by_folder[folder]

    def _read(self, folder: str) -> FolderSettings | None:
        for name in ("docfix.toml", "pyproject.toml"):
            shown = posixpath.join(folder, name)
            try:
                table = _docfix_table(os.path.join(self._root, shown))
                if table is not None:
                    return self._validated(folder, table)
            except (OSError, ValueError, UnreadableError, msgspec.ValidationError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise DocfixError(f"{shown}: {cause}") from None
        return None

    def _validated(self, folder: str, table: dict[str, Any]) -> FolderSettings:
        if table.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise ValueError(f"settings version {table['version']} needs another docfix")
        shapes = {rule: shape for rule, shape in self._rules.items() if shape}
        tables = {
            rule: _convert(table[rule], shape) for rule, shape in shapes.items() if rule in table
        }
        general = _convert(table, Settings, tuple(shapes))
        by_path = [rule for rules in general.per_path_ignores.values() for rule in rules]
        for rule in (*general.select, *general.ignore, *by_path):
            if rule not in self._rules:
                raise ValueError(unknown_name("rule", rule, self._rules))
        for glob in (*general.exclude, *general.per_path_ignores):
            matches((glob,), "")
        return FolderSettings(folder, general, tables)


def _docfix_table(name: str) -> dict[str, Any] | None:
    if not os.path.isfile(name):  # Asked in every folder, so no `Path` is made for it.
        return None
    path = Path(name)
    text = Source(path.read_bytes()).text
    own_file = path.name == "docfix.toml"
    if not own_file and "docfix" not in text:
        return None
    import tomllib

    document = tomllib.loads(text)
    tools = document.get("tool")
    table = tools.get("docfix") if isinstance(tools, dict) else None
    if table is None:
        return document if own_file else None
    if not isinstance(table, dict):
        raise ValueError("tool.docfix must be a table")
    return table


def _convert(table: object, shape: type[Table], other_keys: tuple[str, ...] = ()) -> Table:
    known = (*shape.__struct_encode_fields__, *other_keys)
    for key in table if isinstance(table, dict) else ():
        if key not in known:
            raise ValueError(unknown_name("setting", key, known))
    return msgspec.convert(table, shape)


def matches(globs: tuple[str, ...], path: str) -> bool:
    """Match a path against globs written as in `.gitignore`."""
    return bool(globs) and _compiled(globs).match_file(path)


@cache
def _compiled(globs: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(glob.removeprefix("./") for glob in globs)
    except re.error as error:
        raise ValueError(f"{', '.join(globs)} cannot be matched: {error.msg}") from None


def is_glob(line: str) -> bool:
    try:
        matches((line,), "")
    except ValueError:
        return False
    return True
