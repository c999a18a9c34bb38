"""Find the near names among very many, without comparing with each."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from docfix.words.slips import common_start, folded, near_names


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
        close = [
            name
            for shelf in map(self._shelf, range(len(flat) - 1, len(flat) + 2))
            for key in shelf.spellings.keys() & shelf.edits_of(flat)
            for name in shelf.spellings[key]
        ]
        return near_names(wrong, close) if close else []

    def _shelf(self, length: int) -> _Shelf:
        if length not in self._shelves:
            self._shelves[length] = _Shelf(length, self._by_length[length])
        return self._shelves[length]


class _Shelf:
    def __init__(self, length: int, names: list[str]) -> None:
        self._length = length
        self.spellings: dict[str, list[str]] = {}
        for name in names:
            self.spellings.setdefault(folded(name), []).append(name)
        self._forwards = sorted(self.spellings)
        self._backwards = sorted(key[::-1] for key in self.spellings)
        self._letters = set("".join(self._forwards))

    def edits_of(self, flat: str) -> Iterator[str]:
        """Yield what one edit makes of a name, wherever both sides of it stand on this shelf."""
        yield flat
        first = max(len(flat) - _shared_start(self._backwards, flat[::-1]) - 2, 0)
        for at in range(first, _shared_start(self._forwards, flat) + 1):
            head, tail = flat[:at], flat[at:]
            if self._length < len(flat):
                yield head + tail[1:]
                continue
            yield head + tail[1::-1] + tail[2:]
            rest = tail[1:] if self._length == len(flat) else tail
            yield from (head + letter + rest for letter in self._letters)


def _shared_start(ordered: list[str], text: str) -> int:
    """Count the characters that a text starts with alike with any of some others."""
    at = bisect_left(ordered, text)
    return max((common_start(text, each) for each in ordered[max(at - 1, 0) : at + 1]), default=0)
