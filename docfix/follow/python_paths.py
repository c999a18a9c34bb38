"""What a full Python path of the old project is called in the new one."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from docfix.analysis.change.things import Key, is_enumerator, key_of
from docfix.analysis.python.modules import Modules
from docfix.analysis.python.resolver import Resolver, Symbol
from docfix.core.model import Evidence, Language, Span
from docfix.follow.change import Change
from docfix.follow.report import Event, event_of
from docfix.languages.known import language_of

Parts = tuple[str, ...]


class Spelling(NamedTuple):
    """`parts` is None for what was deleted. `renamed` has new names in the old places."""

    parts: Parts | None
    renamed: Parts
    event: Event


class PythonPaths:
    def __init__(self, change: Change) -> None:
        self._change, self._comparison = change, change.comparison
        self.old, self._new = change.old.shared(Resolver), change.new.shared(Resolver)
        self._old_modules = change.old.shared(Modules)
        self.modules = change.new.shared(Modules)
        self._spellings: dict[Parts, Spelling | None] = {}

    @cached_property
    def module_names(self) -> set[str]:
        """The last names of the modules that moved or went."""
        paths = (*self._change.gone, *self._comparison.shims)
        names = (self._old_modules.name_of(p) for p in paths if language_of(p) is Language.PYTHON)
        return {name.rpartition(".")[2] for name in names}

    @cached_property
    def places(self) -> list[Parts]:
        """The modules in which something changed, and the packages above them, shortest first."""
        paths = {key[0] for key in self._comparison.fates} | self._change.gone
        names = (self._old_modules.name_of(p) for p in paths if language_of(p) is Language.PYTHON)
        found = {tuple(n.split(".")[: end + 1]) for n in names for end in range(n.count(".") + 1)}
        return sorted(found, key=lambda parts: (len(parts), parts))

    def before(self, parts: Parts) -> list[Symbol]:
        """Give what each start of a path was, as far as that can be told.

        Its start may have been brought up to date already, and its end not.
        """
        symbols: list[Symbol] = []
        for end, name in enumerate(parts, 1):
            dotted = ".".join(parts[:end])
            symbol = self.old.lookup(dotted).symbol
            if (
                end < len(parts)
                and self._old_modules.exists(dotted)
                and symbol
                and symbol.definition
            ):
                symbol = self._old_module(dotted) or symbol  # A function hides its module's name.
            if symbol is None and symbols:
                symbol = self.old.member(symbols[-1], name).symbol
            if (symbol := symbol or self._as_before(dotted)) is None:
                break
            symbols.append(symbol)
        return symbols

    def spelling(self, parts: Parts) -> Spelling | None:
        """Give None if the change has done nothing to the path."""
        if parts not in self._spellings:
            self._spellings[parts] = self._spell(parts)
        return self._spellings[parts]

    def now(self, parts: Parts) -> Parts:
        found = self.spelling(parts) if parts else None
        return found.parts if found and found.parts else parts

    def exists(self, parts: Parts) -> bool:
        return self._new.lookup(".".join(parts)).symbol is not None

    def _spell(self, parts: Parts) -> Spelling | None:
        symbols = self.before(parts)
        if not symbols:
            return None
        known, tail = parts[: len(symbols)], parts[len(symbols) :]
        now = self._new.lookup(".".join(known))
        last = symbols[-1]
        # The base of an enumeration cannot be seen, but gives it no members.
        is_listed = bool(
            last.file and last.definition and is_enumerator(last.file, last.definition)
        )
        is_missing = now.status == "missing" or (is_listed and now.symbol is None)
        events = [e for symbol in symbols if (e := self._event(symbol, is_missing))]
        target = self._successor(symbols[-1])
        renamed = (*map(self._last_name, known, symbols), *tail)
        if not events:
            return None
        if target is None:
            return Spelling(None, parts, self._deletion(symbols, events)) if is_missing else None
        if (
            renamed == parts
            and now.status == "unknown"
            and self.exists((*known[:-1], "__getattr__"))
        ):
            return None  # It moved, and the module may hand it on.
        options = self._options(symbols, renamed[: len(known)], target)
        if now.symbol and (events[-1].hides or not any(map(self._has_alias, symbols))):
            # It is imported under its old name, or the name now stands for something else.
            is_alias = self._key(now.symbol) == target and not events[-1].hides
            options = iter([renamed[: len(known)]] if is_alias else [])
        for option in options:
            found = self._new.lookup(".".join(option)).symbol
            if found and self._key(found) == target:
                if option == known:
                    return None
                is_proven = all(event.is_proven for event in events[-2:])
                event = replace(events[-1], is_proven=is_proven)
                is_exported = symbols[-1].full_name.count(".") >= len(symbols)
                if is_exported and now.status == "unknown" and self.exists(known[:-1]):
                    # The package may still import the old name, and has yet to get the new one.
                    if renamed == parts:
                        return None
                    if option != renamed[: len(known)]:
                        return Spelling(renamed, renamed, replace(event, is_exported=False))
                return Spelling((*option, *tail), renamed, event)
        return None

    def _options(self, symbols: Sequence[Symbol], renamed: Parts, target: Key) -> Iterator[Parts]:
        """Keep as much of the way in as still leads there, and prefer a public way to a private."""
        yield renamed
        full = self._full_name(target)
        was_direct = symbols[-1].full_name.count(".") == len(symbols) - 1
        for end in range(1, len(symbols)):
            if start := self._successor(symbols[end - 1]):
                yield (*self._full_name(start), *renamed[end:])
        inner = target[1:]
        module = full[: len(full) - len(inner)]
        is_hidden = any(p[0] == "_" for p in module) and not any(p[0] == "_" for p in renamed)
        if inner and (is_hidden or not was_direct):
            yield from ((*module[:end], *inner) for end in range(len(module) - 1, 0, -1))
        yield full

    def _event(self, symbol: Symbol, is_gone: bool) -> Event | None:
        if symbol.file is None:
            return None
        path, key = symbol.file.path, key_of(symbol.file, symbol.definition)
        if symbol.definition:
            fate = next(self._comparison.fates_along(key), None)
            if fate or path not in self._change.gone:
                return event_of(fate, is_gone=is_gone) if fate else None
        if move := self._comparison.moves.get(path):
            what = f"`{symbol.module}` was moved to `{self.modules.name_of(move.path)}`"
            evidence = Evidence(move.path, Span(0, 0), f"this was {path}")
            return Event(what, evidence, move.is_proven, is_gone)
        if path in self._change.gone:
            evidence = Evidence("", Span(0, 0), f"it was {path}")
            return Event(f"`{symbol.module}` was deleted", evidence, True, is_gone)
        return None

    def _deletion(self, symbols: Sequence[Symbol], events: list[Event]) -> Event:
        """Tell of the outermost thing that went."""
        gone = (self._event(each, True) for each in symbols if self._successor(each) is None)
        return next(filter(None, gone), events[-1])

    def _has_alias(self, symbol: Symbol) -> bool:
        key = self._key(symbol)
        is_shim = len(key) == 1 and key[0] in self._comparison.shims
        return is_shim or any(fate.alias for fate in self._comparison.fates_along(key))

    def _successor(self, symbol: Symbol) -> Key | None:
        key = self._comparison.successor(self._key(symbol))
        return None if key is None or key[0] in self._change.gone else key

    def _last_name(self, written: str, symbol: Symbol) -> str:
        """A name that an import gave is not the thing's own, and stays."""
        key = self._successor(symbol) if symbol.file else None
        is_own = written == symbol.full_name.rpartition(".")[2]
        return self._full_name(key)[-1] if key and is_own else written

    def _key(self, symbol: Symbol) -> Key:
        if symbol.file:
            return key_of(symbol.file, symbol.definition)
        return (f"{symbol.module}/",)

    def _full_name(self, key: Key) -> Parts:
        module = key[0][:-1] if key[0].endswith("/") else self.modules.name_of(key[0])
        return (*module.split("."), *key[1:])

    def _old_module(self, name: str) -> Symbol | None:
        paths = sorted(self._old_modules.paths_of(name), key=lambda p: posixpath.splitext(p)[1])
        file = self._change.old.file(paths[0]) if paths else None
        return Symbol(name, file) if file else None

    def _as_before(self, dotted: str) -> Symbol | None:
        symbol = self._new.lookup(dotted).symbol
        key = self._predecessors.get(self._key(symbol)) if symbol else None
        if key is None:
            return None
        return self.old.lookup(".".join((self._old_modules.name_of(key[0]), *key[1:]))).symbol

    @cached_property
    def _predecessors(self) -> dict[Key, Key]:
        found: dict[Key, Key] = {(m.path,): (old,) for old, m in self._comparison.moves.items()}
        return found | {f.new.key: key for key, f in self._comparison.fates.items() if f.new}
