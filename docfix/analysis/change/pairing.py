"""Which of the things that are gone became which of those that are new."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from docfix.analysis.change.things import Key, Thing, is_enumerator
from docfix.words.contrast import are_opposed
from docfix.words.likeness import Likeness, likeness

# A thing's parent, the last neighbour before it that stayed, and how far behind that it stands.
Slot = tuple[Key, str, int]

_MOST_HOLDERS = 8  # A trait that more things have tells nothing of any.
_CLOSE_SECOND = 0.05
_SMALL = 20  # So few tokens or traits may be the same by chance.
_PLAIN_VALUE = re.compile(r"\W*+(?:\d\d?|None|True|False|true|false|[\w.]++\(\))?\W*+")


@dataclass(frozen=True)
class Pair:
    """The evidence that `old` became `new`.

    Attributes:
        at_home: They have the same parent.
        in_slot: They stand between the same neighbours.
        uses: In how many lines the one name took the place of the other.
    """

    old: Thing
    new: Thing
    at_home: bool
    in_slot: bool
    uses: int

    @cached_property
    def similarity(self) -> float:
        return similarity(self.old, self.new)

    @cached_property
    def names(self) -> Likeness:
        return likeness(self.old.name, self.new.name)

    @property
    def same_name(self) -> bool:
        return self.old.name == self.new.name

    @property
    def same_code(self) -> bool:
        return self.old.code == self.new.code

    @property
    def same_doc(self) -> bool:
        return self.old.doc == self.new.doc and " " in self.old.doc

    @property
    def same_signature(self) -> bool:
        old, new = self.old.definition, self.new.definition
        names = [[each.name for each in side.parameters or ()] for side in (old, new)]
        return old.kind in ("function", "class") and names[0] == names[1] and old.bases == new.bases

    @property
    def is_telling(self) -> bool:
        """Whether there is enough of the code for it not to be the same by chance."""
        file, own = self.old.places[0]
        if own.kind == "variable" and own.body:
            return self.in_slot and not _PLAIN_VALUE.fullmatch(file.read(own.body))
        is_a_stub = "NotImplementedError" in self.old.code and own.kind == "function"
        return len(self.old.code) >= (_SMALL // 2 if self.in_slot else _SMALL) and not is_a_stub

    @property
    def is_relabelled(self) -> bool:
        """Whether only its methods or parameters have other names. Two stubs may be so alike."""
        old, new = self.old, self.new
        if old.kind == "class":
            is_much = len(old.traits & new.traits) >= _SMALL // 2
            has_work = is_much and ("self", ".") in pairwise(old.code)
        else:
            parameters = [token for token in old.shape if isinstance(token, int)]
            has_work = len(old.code) >= _SMALL and len(parameters) > len(set(parameters))
        return self.in_slot and has_work and self.is_telling and old.shape == new.shape

    @cached_property
    def score(self) -> float:
        signs = 0.5 * self.same_name + 0.3 * bool(self.uses) + 0.15 * self.in_slot
        return self.similarity + signs + 0.1 * self.at_home + 0.03 * self.names

    def is_proven(self, siblings: Sequence[Thing]) -> bool:
        """`siblings` stayed. If one of them is as like, the likeness is that of a family."""
        alike, has_other_doc = self.similarity, bool(self.old.doc and self.new.doc)
        if self.same_name:
            return alike >= 0.5
        if self.old.is_property != self.new.is_property:
            return False  # A call of the one is no use of the other.
        if are_opposed(self.old.name, self.new.name) and not (self.same_code and self.uses):
            return False
        if self.uses and (alike >= 0.45 or (self.in_slot and self.same_signature and alike >= 0.2)):
            return True
        # Two constants that have nothing to do with each other may well be the same number.
        is_bare = self.old.kind == "variable" and len(self.old.traits) < 2
        is_chance = is_bare and self.names < Likeness.RELATED
        is_same = self.same_code and self.is_telling and not is_chance
        if is_same and (alike >= 0.6 or not has_other_doc):
            return True
        if self.is_relabelled and (self.same_doc or not has_other_doc):
            return True
        if self.at_home and self.names >= Likeness.SHORT and alike >= 0.6:
            return True
        is_large = len(self.old.traits) >= _SMALL
        is_like = (self.same_doc and self.at_home and alike >= 0.5) or (
            is_large and alike >= (0.7 if self.at_home else 0.8)
        )
        return is_like and all(similarity(self.old, each) < alike - 0.1 for each in siblings)

    @property
    def is_likely(self) -> bool:
        alike, is_related = self.similarity, self.names >= Likeness.RELATED
        if self.same_name:
            return alike >= 0.2
        if (
            self.in_slot
            and (code := _declared(self.old)) is not None
            and code == _declared(self.new)
        ):
            return True
        if self.old.kind == "variable" and not (self.uses or self.same_code or is_related):
            return False
        if self.uses:
            if self.old.kind == "variable":  # Any value may take the place of another in a line.
                return self.names > Likeness.NONE
            return alike >= 0.2 or (self.at_home and (is_related or self.in_slot))
        if self.in_slot and self.is_telling and self.old.shape == self.new.shape:
            return True
        if self.in_slot and (self.same_code or (self.same_signature and is_related)):
            return self.old.kind != "variable" or self.is_telling or self.names > Likeness.NONE
        if self.at_home and is_related and alike >= 0.4:
            return True
        return alike >= (0.6 if len(self.old.traits) >= _SMALL else 0.9) and (
            self.at_home or len(self.old.traits) >= _SMALL // 2
        )


def _declared(thing: Thing) -> list[str] | None:
    """Give the code of an enumerator or a bare field, without a value that repeats its name."""
    own = thing.definition
    is_field = own.kind == "variable" and thing.level > 0 and own.type and not own.body
    if is_field or is_enumerator(thing.file, own):
        return [token for token in thing.code if token.lower() != thing.name.lower()]
    return None


def similarity(first: Thing, second: Thing) -> float:
    total = len(first.traits) + len(second.traits)
    return 2 * len(first.traits & second.traits) / total if total else first.code == second.code


def best_pairs(
    gone: Mapping[Thing, Slot],
    fresh: Mapping[Thing, Slot],
    swaps: Counter[tuple[str, str]],
    stayed: Mapping[Key, Sequence[Thing]],
) -> Iterator[tuple[Pair, bool]]:
    """Yield pairs, with whether each is proven. `stayed` has the other things by parent."""
    pairs = sorted(_pairs(gone, fresh, swaps), key=lambda p: (-p.score, p.old.key, p.new.key))
    by_thing: dict[Thing, list[Pair]] = {}
    for pair in pairs:
        for thing in (pair.old, pair.new):
            by_thing.setdefault(thing, []).append(pair)
    taken: set[Thing] = set()
    for pair in pairs:
        if taken.isdisjoint((pair.old, pair.new)):
            has_rival = any(
                other is not pair
                and other.score > pair.score - _CLOSE_SECOND
                and taken.isdisjoint((other.old, other.new))
                for other in by_thing[pair.old] + by_thing[pair.new]
            )
            is_proven = pair.is_proven(stayed.get(gone[pair.old][0], ()))
            if is_proven or pair.is_likely:
                taken.update((pair.old, pair.new))
                yield pair, is_proven and not has_rival


def _pairs(
    gone: Mapping[Thing, Slot], fresh: Mapping[Thing, Slot], swaps: Counter[tuple[str, str]]
) -> Iterator[Pair]:
    """Only things that share a name, a slot or a rare trait are compared."""
    holders: dict[Hashable, list[Thing]] = {}
    for thing, slot in fresh.items() if gone else ():
        for sign in (slot, (thing.name,), *thing.traits):
            holders.setdefault(sign, []).append(thing)
    successors: dict[str, list[tuple[str]]] = {}
    for old_name, new_name in swaps:
        successors.setdefault(old_name, []).append((new_name,))
    for old, slot in gone.items() if fresh else ():
        rare = (t for t in old.traits if len(holders.get(t, ())) <= _MOST_HOLDERS)
        signs = (slot, (old.name,), *successors.get(old.name, ()), *rare)
        for new in {thing for sign in signs for thing in holders.get(sign, ())}:
            at_home = fresh[new][0] == slot[0]
            is_comparable = old.kind == new.kind and old.file.language is new.file.language
            # What becomes a constructor or an operator is no longer called by a name.
            is_called = not new.name.startswith("__") or new.name == old.name
            if is_comparable and is_called and (at_home or old.level == 0):
                yield Pair(old, new, at_home, fresh[new] == slot, swaps[old.name, new.name])
