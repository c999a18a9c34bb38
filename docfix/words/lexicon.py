"""Find the near names among very many, without comparing with each."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from docfix.words.slips import common_start, folded, near_names

_LAST_CHARACTER = chr(0x10FFFF)


class Lexicon:
    """Names are shelved by length, and a shelf is sorted when it is first asked for."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = defaultdict(list)
        self._shelves: dict[int, _Shelf] = {}
        for name in names:
            self._by_length[len(folded(name))].append(name)

    def near(self, wrong: str) -> list[str]:
        """Give the names that are at most one slip away."""
        flat = folded(wrong)
        lengths = filter(self._by_length.get, range(len(flat) - 1, len(flat) + 2))
        close = [
            name
            for shelf in map(self._shelf, lengths)
            for key in shelf.around(flat)
            for name in shelf.spellings[key]
        ]
        return near_names(wrong, close) if close else []

    def _shelf(self, length: int) -> _Shelf:
        if length not in self._shelves:
            self._shelves[length] = _Shelf(self._by_length[length])
        return self._shelves[length]


class _Shelf:
    def __init__(self, names: list[str]) -> None:
        self.spellings: dict[str, list[str]] = {}
        for name in names:
            self.spellings.setdefault(folded(name), []).append(name)
        self._forwards = sorted(self.spellings)
        self._backwards = sorted(key[::-1] for key in self.spellings)

    def around(self, flat: str) -> set[str]:
        """Give the spellings that are one edit from a name, and a few more."""
        # The edit lies where no spelling starts as the name does, or none ends so.
        last = _shared_start(self._forwards, flat)
        first = max(len(flat) - _shared_start(self._backwards, flat[::-1]) - 2, 0)
        if first > last:
            return set()
        # Either what is before the middle of that stretch is whole, or what is after it.
        middle = (first + last) // 2
        head, tail = flat[:first][::-1], flat[last + 2 :]
        starting = _starting_with(self._forwards, flat[:middle])
        ending = _starting_with(self._backwards, flat[middle + 1 :][::-1])
        found = {key for key in starting if key.endswith(tail)}
        return found.union(key[::-1] for key in ending if key.endswith(head))


def _starting_with(ordered: list[str], start: str) -> list[str]:
    return ordered[bisect_left(ordered, start) : bisect_left(ordered, start + _LAST_CHARACTER)]


def _shared_start(ordered: list[str], text: str) -> int:
    """Count the characters that a text starts with alike with any of some others."""
    at = bisect_left(ordered, text)
    return max((common_start(text, each) for each in ordered[max(at - 1, 0) : at + 1]), default=0)
