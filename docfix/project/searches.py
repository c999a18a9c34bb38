"""Search the bytes of many files. Contents in which a search found nothing are remembered."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

import msgspec

from docfix.core.source import searchable
from docfix.project.cache import Cache, Record, content_digest

FILES_WORTH_REMEMBERING = 100
_Wanted = bytes | re.Pattern[bytes]


class _Searchable(dict[str, bytes]):
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read

    def __missing__(self, path: str) -> bytes:
        contents = searchable(self._read(path) or b"")
        if path.endswith(".ipynb"):  # Else a name after an escape would not stand whole.
            contents = contents.replace(b"\\n", b" \n").replace(b"\\t", b" \t")
        return self.setdefault(path, contents)


class Searches:
    """`digests` are those that are known anyway: making one costs as much as a search."""

    def __init__(
        self, read: Callable[[str], bytes | None], digests: Mapping[str, bytes], cache: Cache | None
    ) -> None:
        self._contents = _Searchable(read)
        self._digests = digests
        self._cache = cache
        self.unsaved: dict[str, tuple[bytes, Record]] = {}

    def holding(self, wanted: _Wanted, paths: list[str]) -> list[str]:
        digests = self._digests
        digested = digests.keys() & paths
        if not self._cache or len(digested) < FILES_WORTH_REMEMBERING:
            return self._search(wanted, paths)
        # No path holds a NUL. The first one tells a search of Python from the same one of C++.
        sought = wanted if isinstance(wanted, bytes) else (wanted.pattern, wanted.flags)
        row = f"\0{sought!r} {paths[0]}"
        key = content_digest(row, b"")
        stored = self._cache.load({row: key}).get(row)
        lacking = _DIGESTS.decode(stored.facts["lacking"]) if stored else set()
        unknown = [path for path in paths if digests.get(path) not in lacking]
        found = self._search(wanted, unknown)
        if digested.intersection(unknown).difference(found):
            lacking = {digests[path] for path in digested.difference(found)}
            self.unsaved[row] = key, Record(facts={"lacking": msgspec.msgpack.encode(lacking)})
        return found

    def _search(self, wanted: _Wanted, paths: list[str]) -> list[str]:
        contents = self._contents
        if isinstance(wanted, bytes):
            return [path for path in paths if wanted in contents[path]]
        return [path for path in paths if wanted.search(contents[path])]

    def forget(self, path: str) -> None:
        self._contents.pop(path, None)

    def save(self) -> None:
        if self._cache:
            self._cache.store(self.unsaved)
        self.unsaved = {}


_DIGESTS = msgspec.msgpack.Decoder(set[bytes])
