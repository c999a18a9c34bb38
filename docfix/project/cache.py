"""Facts kept between runs: one SQLite file for each project, in the user's cache folder.

A row counts only if the file's content, docfix's own source and a checksum all match, so the cache
cannot cause a wrong answer. Whatever goes wrong with it costs only time.
"""

from __future__ import annotations

import hashlib
import os
import sqlite3
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
import platformdirs

MAX_BYTES = 256 * 2**20
_ROWS_PER_QUERY = 500


class Record(msgspec.Struct, array_like=True):
    """What is known about one content of one file. `facts` and `failures` are by collector key."""

    skipped: str = ""
    outline: bytes = b""
    facts: dict[str, bytes] = {}
    failures: dict[str, str] = {}

    def absorb(self, other: Record) -> None:
        self.skipped = self.skipped or other.skipped
        self.outline = self.outline or other.outline
        self.facts |= other.facts
        self.failures |= other.failures


_RECORDS = msgspec.msgpack.Decoder(Record)


@cache
def package_fingerprint(name: str) -> str:
    """Digest the source of a top-level package or module that is already imported."""
    module = sys.modules.get(name)
    folders = getattr(module, "__path__", ())
    paths = [path for folder in folders for path in _source_files(folder)]
    digest = hashlib.sha1(usedforsecurity=False)
    for path in sorted(paths) or [getattr(module, "__file__", None) or os.devnull]:
        with open(path, "rb", buffering=0) as stream:
            digest.update(stream.read())
    return digest.hexdigest()[:16]


def _source_files(folder: str) -> Iterator[str]:
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        yield from (f"{inside}/{name}" for name in names if name.endswith(".py"))


@cache
def _reader_fingerprint() -> bytes:
    specs = map(find_spec, ("tree_sitter", "tree_sitter_python", "tree_sitter_cpp"))
    installed = [os.stat(spec.origin).st_mtime_ns for spec in specs if spec and spec.origin]
    return f"{package_fingerprint('docfix')}{sys.version}{installed}".encode()


def content_digest(path: str, raw: bytes) -> bytes:
    """Name one content of one file, as this docfix reads it."""
    digest = hashlib.sha1(_reader_fingerprint() + os.fsencode(path), usedforsecurity=False)
    digest.update(raw)
    return digest.digest()


def _checksum(digest: bytes, packed: bytes) -> bytes:
    return digest + zlib.crc32(packed).to_bytes(4)


class Cache:
    # Pruning looks at every project's file, so a batch does it only now and then.
    _bytes_until_pruning = 0

    def __init__(self, root: Path) -> None:
        name = hashlib.sha1(os.fsencode(root), usedforsecurity=False).hexdigest()[:20]
        self._path = Path(platformdirs.user_cache_dir("docfix")) / f"{name}.sqlite"
        self._database: sqlite3.Connection | None = None
        self._usable = True

    def load(self, digests: Mapping[str, bytes]) -> dict[str, Record]:
        """Give the records of those files that still have the contents that they were made from."""
        records = {}
        names = {os.fsencode(path): path for path in digests} if self._usable else {}
        wanted = list(names)
        try:
            for start in range(0, len(wanted), _ROWS_PER_QUERY):
                some = wanted[start : start + _ROWS_PER_QUERY]
                query = f"SELECT * FROM files WHERE path IN ({','.join('?' * len(some))})"
                for name, checksum, packed in self._open().execute(query, some):
                    if name in names and checksum == _checksum(digests[names[name]], packed):
                        records[names[name]] = _RECORDS.decode(packed)
        except (sqlite3.Error, OSError, TypeError, ValueError) as error:
            self._give_up(error)
        return records

    def store(self, records: Mapping[str, tuple[bytes, Record]]) -> None:
        rows = []
        for path, (digest, record) in records.items():
            packed = msgspec.msgpack.encode(Record(record.skipped, record.outline, record.facts))
            rows.append((os.fsencode(path), _checksum(digest, packed), packed))
        if not rows or not self._usable:
            return
        try:
            with self._open() as database:
                database.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", rows)
            self.close()
            Cache._bytes_until_pruning -= sum(len(row[2]) for row in rows)
            if Cache._bytes_until_pruning < 0:
                Cache._bytes_until_pruning = MAX_BYTES // 16
                self._prune()
        except (sqlite3.Error, OSError) as error:
            self._give_up(error)

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path, timeout=1)
            self._database.executescript(
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, checksum, record)"
            )
        return self._database

    def _give_up(self, error: Exception) -> None:
        self.close()
        self._usable = False
        # A locked or read-only cache may serve the next run; a damaged one never will.
        if not isinstance(error, sqlite3.OperationalError | OSError):
            with suppress(OSError):
                self._path.unlink()

    def _prune(self) -> None:
        """Keep the most recently written projects that fit into the limit together."""
        files = [(path.stat(), path) for path in self._path.parent.glob("*.sqlite")]
        total = 0
        for status, path in sorted(files, key=lambda item: -item[0].st_mtime_ns):
            total += status.st_size
            if total > MAX_BYTES:
                path.unlink(missing_ok=True)
