"""Find the near names among very many, without comparing with each."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from docfix.words.slips import folded, near_names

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
        flat, close = folded(wrong), []
        for length in range(len(flat) - 1, len(flat) + 2):
            if length not in self._shelves:
                self._shelves[length] = _Shelf(length, self._by_length[length])
            close += self._shelves[length].within_an_edit(flat)
        return near_names(wrong, close) if close else []


class _Shelf:
    """An edit leaves the first half of a name as it was, read either forwards or backwards."""

    def __init__(self, length: int, names: list[str]) -> None:
        self._length, self._half = length, max(length // 2 - 1, 0)
        self._spellings: dict[str, list[str]] = {}
        for name in names:
            self._spellings.setdefault(folded(name), []).append(name)
        self._forwards = self._by_half(self._spellings)
        self._backwards = self._by_half([key[::-1] for key in self._spellings])

    def _by_half(self, keys: Iterable[str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for key in sorted(keys):
            groups.setdefault(key[: self._half], []).append(key)
        return groups

    def within_an_edit(self, flat: str) -> list[str]:
        keys: set[str] = set()
        if group := self._forwards.get(flat[: self._half]):
            keys.update([flat, *self._late_edits(group, flat)])
        if group := self._backwards.get(flat[::-1][: self._half]):
            keys.update([key[::-1] for key in self._late_edits(group, flat[::-1])])
        return [name for key in keys for name in self._spellings.get(key, ())] if keys else []

    def _late_edits(self, ordered: list[str], text: str) -> Iterator[str]:
        """Yield what one edit makes of a text, as far as some key starts with what is before it."""
        for at in range(max(len(text) - 1, 0) // 2, len(text) + 1):
            head, tail = text[:at], text[at:]
            first = bisect_left(ordered, head)
            if first == len(ordered) or not ordered[first].startswith(head):
                return
            if self._length < len(text):
                yield head + tail[1:]
                continue
            yield head + tail[1::-1] + tail[2:]
            rest = tail[1:] if self._length == len(text) else tail
            while first < len(ordered) and ordered[first].startswith(head):
                start = ordered[first][: at + 1]
                yield start + rest
                first = bisect_left(ordered, start + _LAST_CHARACTER, first + 1)
