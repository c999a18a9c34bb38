"""The names in one module or class, indexed so that a broken link need not read them all."""

from collections.abc import Iterable
from functools import cached_property

from docfix.api import split_name
from docfix.api.words import near_names, singular

_MOST_ADDED = 3  # By how many characters a slip can change a name's length.


class Siblings:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = {}
        for name in names:
            self._by_length.setdefault(len(name), []).append(name)
        self._near: dict[str, list[str]] = {}

    def near(self, name: str) -> list[str]:
        """Give those that are a slip away from a name."""
        if name not in self._near:
            lengths = range(len(name) - _MOST_ADDED, len(name) + _MOST_ADDED + 1)
            others = (other for each in lengths for other in self._by_length.get(each, ()))
            self._near[name] = near_names(name, others)
        return self._near[name]

    def with_words_of(self, name: str) -> list[str]:
        """Give those that have every word of a name, plurals aside."""
        holders = [self._by_word.get(singular(word), set()) for word in split_name(name)]
        return sorted(set.intersection(*sorted(holders, key=len))) if holders else []

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for names in self._by_length.values():
            for name in names:
                for word in split_name(name):
                    found.setdefault(singular(word), set()).add(name)
        return found
