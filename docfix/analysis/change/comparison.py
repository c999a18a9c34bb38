"""What a change did to the definitions and modules of the files that it touched."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from docfix.analysis.change.files import Move, moved_folders
from docfix.analysis.change.pairing import Slot, best_pairs
from docfix.analysis.change.parameters import ParameterFate, is_only_passed_on, parameter_fates
from docfix.analysis.change.swaps import swapped_names
from docfix.analysis.change.things import Key, Thing, things_in
from docfix.project.file import File

_DEPRECATED = re.compile(r"(?i)deprecat|FutureWarning")


@dataclass(frozen=True)
class Fate:
    """A thing that was renamed or moved, or deleted if `new` is None.

    `alias` is what was left in its place: a definition, or a module that warns and hands it on.
    """

    old: Thing
    new: Thing | None = None
    is_proven: bool = True
    alias: Thing | File | None = None

    @property
    def is_renamed(self) -> bool:
        return self.new is not None and self.new.name != self.old.name


class Comparison:
    """`before` and `after` hold the code files that differ, and `moves` any files that moved.

    Attributes:
        fates: By old key. What only went along with its parent or its file has none.
        parameters: Those of the functions that are still there.
        moves: Also the modules whose definitions went to one other module.
        shims: The modules among these that are still there, to warn those who import them.
    """

    def __init__(
        self, before: Mapping[str, File], after: Mapping[str, File], moves: Mapping[str, Move]
    ) -> None:
        self.before, self.after = before, after
        self.moves = dict(moves)
        self.folders = moved_folders(moves)
        self.fates: dict[Key, Fate] = {}
        self.parameters: list[ParameterFate] = []
        self.shims: set[str] = set()
        self._old = things_in(before[path] for path in sorted(before))
        was = {move.path: old for old, move in moves.items()}
        self._new = things_in(after[p] for p in sorted(after, key=lambda p: was.get(p, p)))
        for level in sorted({thing.level for thing in self._old.values()}):
            self._compare(level)
        self._follow_modules()
        self._doubt_passed_on()

    def successor(self, key: Key) -> Key | None:
        """Give the key that a thing has now, or None if it was deleted."""
        if fate := self.fates.get(key):
            return fate.new.key if fate.new else None
        if len(key) == 1:
            return (self.moves[key[0]].path,) if key[0] in self.moves else key
        if len(key) == 2 and key[0] in self.after:  # What a module kept, though the rest left it.
            return key
        parent = self.successor(key[:-1])
        return parent and (*parent, key[-1])

    def _compare(self, level: int) -> None:
        expected = {t: self.successor(t.key) for t in self._old.values() if t.level == level}
        kept = {old: self._new[key] for old, key in expected.items() if key and key in self._new}
        heirs = set(kept.values())
        present = [thing for thing in self._new.values() if thing.level == level]
        fresh_names = {thing.name for thing in present if thing not in heirs}
        aliases = {old: new for old, new in kept.items() if _is_alias(old, new, fresh_names)}
        gone = _slots({t: key for t, key in expected.items() if key}, set(kept) - set(aliases))
        stand_ins = set(aliases.values())
        fresh = _slots({t: t.key for t in present if t not in stand_ins}, heirs - stand_ins)
        stayed: dict[Key, list[Thing]] = {}
        for thing in heirs - stand_ins:
            stayed.setdefault(thing.key[:-1], []).append(thing)
        fresh_by_name: dict[str, list[Thing]] = {}
        for thing in fresh:
            fresh_by_name.setdefault(thing.name, []).append(thing)
        swaps = self._swaps({old.name for old in gone}) if gone and fresh else Counter()
        for pair, is_proven in best_pairs(gone, fresh, swaps, stayed):
            old, new, alias = pair.old, pair.new, aliases.get(pair.old)
            namesakes = fresh_by_name.get(old.name, ()) if old.name != new.name else ()
            left = next(
                (t for t in namesakes if t.kind == "variable" and new.name in t.source), None
            )
            if alias is None or (new.name in alias.source and not _hides(old, new)):
                self.fates[old.key] = Fate(
                    old, new, is_proven, alias or left or self._shim(old, new)
                )
                kept[old] = new
        self.fates |= {old.key: Fate(old) for old in expected if old not in kept}
        for old, new in kept.items():
            if old.kind == new.kind == "function" and old.source != new.source:
                self.parameters += parameter_fates(old, new)

    def _doubt_passed_on(self) -> None:
        """A keyword that is passed on was renamed if another function's was renamed alike."""
        renames = Counter((f.old.name, f.new and f.new.name) for f in self.parameters)
        self.parameters = [
            replace(f, is_proven=False)
            if f.new and renames[f.old.name, f.new.name] == 1 and is_only_passed_on(f)
            else f
            for f in self.parameters
        ]

    def _swaps(self, names: set[str]) -> Counter[tuple[str, str]]:
        now = {path: self.moves[path].path if path in self.moves else path for path in self.before}
        pairs = ((self.before[p], self.after[new]) for p, new in now.items() if new in self.after)
        return swapped_names(pairs, names)

    def _shim(self, old: Thing, new: Thing) -> File | None:
        """Give the module that a thing has left, if all that it does now is to warn."""
        left = self.after.get(old.key[0])
        if left is None or left is new.file or _DEPRECATED.search(left.text) is None:
            return None
        return None if any(d.kind != "variable" for d in left.outline.definitions) else left

    def _follow_modules(self) -> None:
        """A module that git would not pair is followed to where its definitions went."""
        by_module: dict[str, list[Thing]] = {}
        for thing in self._old.values():
            if thing.key[0] and thing.key[0] not in self.moves and thing.level == 0:
                by_module.setdefault(thing.key[0], []).append(thing)
        for path, things in by_module.items():
            sizes = Counter[str]()
            for thing in things:
                fate = self.fates.get(thing.key)
                new = fate.new if fate and (fate.alias or path not in self.after) else None
                sizes[new.file.path if new else path] += len(thing.source)
            ((home, size),) = sizes.most_common(1)
            if home != path and size > 0.6 * sizes.total():
                is_whole = size > 0.9 * sizes.total() and home not in self.before
                self.moves[path] = Move(home, is_whole)
                if path in self.after:
                    self.shims.add(path)

    def fates_along(self, key: Key) -> Iterator[Fate]:
        """Yield the fate of a thing and of each that it is inside of."""
        return (self.fates[key[:n]] for n in range(len(key), 1, -1) if key[:n] in self.fates)


def _slots(keys: Mapping[Thing, Key], stayed: set[Thing]) -> dict[Thing, Slot]:
    slots, last = {}, dict[Key, tuple[str, int]]()
    for thing, key in keys.items():
        anchor, distance = last.get(key[:-1], ("", 0))
        last[key[:-1]] = (thing.name, 0) if thing in stayed else (anchor, distance + 1)
        if thing not in stayed:
            slots[thing] = (key[:-1], *last[key[:-1]])
    return slots


def _is_alias(old: Thing, new: Thing, fresh_names: set[str]) -> bool:
    """Tell whether a name now only stands for a new one. A wrapper must say it is deprecated."""
    if old.source == new.source or fresh_names.isdisjoint(re.findall(r"\w+", new.source)):
        return False
    if _DEPRECATED.search(new.source) and not _DEPRECATED.search(old.source):
        return True
    file, own = new.places[0]
    value = file.read(own.body).strip() if own.body else ""
    is_bare = own.kind in ("variable", "macro") and value.rpartition(".")[2] in fresh_names
    # `using Buffer = BasicBuffer<char>` is still the name of that class.
    is_typedef = own.kind == "typedef" and "<" not in new.source
    return is_bare or (is_typedef and old.kind in ("class", "enum"))


def _hides(old: Thing, new: Thing) -> bool:
    return new.name.startswith("_") and not old.name.startswith("_")
