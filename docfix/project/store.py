"""The bytes of a project's files, and the facts about them, each read at most once in a run."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from docfix.core.errors import UnreadableError
from docfix.core.facts import Outline
from docfix.core.model import Language
from docfix.languages.known import DESCRIPTIONS, language_of
from docfix.project.cache import Cache, Record, content_digest
from docfix.project.collector import Collector, decode, encode
from docfix.project.file import File, read_outline
from docfix.project.searches import Searches
from docfix.project.workers import Job, run_jobs

MAX_FILE_BYTES = 4 * 2**20
Progress = Callable[[int, int], None]


def _contents(path: str, expected_size: int) -> bytes:
    """Makes half as many system calls as a file object."""
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        contents = os.read(descriptor, expected_size + 1)
        while len(contents) != expected_size and (more := os.read(descriptor, MAX_FILE_BYTES)):
            contents += more
        return contents
    finally:
        os.close(descriptor)


class Learnt(NamedTuple):
    """What a store in a forked process has read and worked out since the fork."""

    raw: dict[str, bytes | None]
    records: dict[str, Record]
    searches: dict[str, tuple[bytes, Record]]


class Store:
    """`replace` lays planned contents over the files on disk, for the next pass of a plan."""

    def __init__(self, root: Path, jobs: int, cache: bool, progress: Progress | None) -> None:
        self.root = root
        self._jobs = jobs
        self._cache = Cache(root) if cache else None
        self._progress = progress
        self._raw: dict[str, bytes | None] = {}
        self._digests: dict[str, bytes] = {}
        self._records: dict[str, Record] = {}
        self._files: dict[str, File | None] = {}
        self._unsaved: set[str] = set()
        self._replaced: set[str] = set()
        self._real_folders: dict[str, bool] = {}
        self.searches = Searches(self.raw, self._digests, self._cache)

    def raw(self, path: str) -> bytes | None:
        """Give None for a file that is gone, is a link, or cannot be read."""
        if path not in self._raw:
            try:
                self._raw[path] = self._read(path)
            except UnreadableError as error:
                self._raw[path], self._records[path] = None, Record(skipped=str(error))
        return self._raw[path]

    def _read(self, path: str) -> bytes | None:
        full = f"{self.root}/{path}"
        try:
            status = os.lstat(full)
            if stat.S_ISLNK(status.st_mode) or not self._is_real_folder(path.rpartition("/")[0]):
                if Path(os.path.realpath(full)).is_relative_to(self.root):
                    return None  # The file that it points to is read under its own name.
                raise UnreadableError("is a link to something outside the project")
            if not stat.S_ISREG(status.st_mode):
                return None
            if status.st_size > MAX_FILE_BYTES:
                raise UnreadableError(f"is larger than {MAX_FILE_BYTES // 2**20} MiB")
            return _contents(full, status.st_size)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UnreadableError(f"cannot be read: {error.strerror}") from None

    def _is_real_folder(self, folder: str) -> bool:
        if folder and folder not in self._real_folders:
            above = self._is_real_folder(folder.rpartition("/")[0])
            self._real_folders[folder] = above and not os.path.islink(f"{self.root}/{folder}")
        return self._real_folders.get(folder, True)

    def record(self, path: str) -> Record:
        if path not in self._records:
            self._load([path])
        return self._records[path]

    def _load(self, paths: list[str]) -> None:
        digests = {
            path: content_digest(path, raw)
            for path in paths
            if (raw := self.raw(path)) is not None and self._cache and path not in self._replaced
        }
        self._digests |= digests
        cached = self._cache.load(digests) if self._cache else {}
        for path in paths:
            self._records.setdefault(path, cached.get(path) or Record())

    def known_records(self) -> Mapping[str, Record]:
        return self._records

    def file(self, path: str) -> File | None:
        if path not in self._files:
            self._files[path] = None
            raw, language, record = self.raw(path), language_of(path), self.record(path)
            if raw is not None and language and not record.skipped:
                try:
                    file = File(path, language, raw, self._outline, self.file)
                    if DESCRIPTIONS[language].must_parse and not record.outline:
                        file.outline = self._outline(file)
                    self._files[path] = None if record.skipped else file
                except UnreadableError as error:
                    record.skipped = str(error)
        return self._files[path]

    def _outline(self, file: File) -> Outline:
        record = self.record(file.path)
        if record.outline:
            return decode(record.outline, Outline)
        self._unsaved.add(file.path)
        try:
            outline = read_outline(file)
        except UnreadableError as error:
            record.skipped = str(error)
            return Outline()
        record.outline = encode(outline)
        return outline

    def gather(self, collectors: Sequence[Collector[Any]], paths: Iterable[str]) -> None:
        """Run the collectors whose results for these files are not known yet."""
        jobs: list[Job] = []
        wanted = {each: {c.key: c for c in collectors if each in c.languages} for each in Language}
        files = [(path, each) for path in paths if (each := language_of(path)) and wanted[each]]
        self._load([path for path, _ in files if path not in self._records])
        for path, language in files:
            record = self._records[path]
            if wanted[language].keys() <= record.facts.keys() or record.skipped:
                continue
            done = record.facts.keys() | record.failures.keys()
            missing = [each for key, each in wanted[language].items() if key not in done]
            if missing and (raw := self.raw(path)) is not None:
                jobs.append((path, language, raw, missing, record.outline))
        for number, record in enumerate(run_jobs(jobs, self._jobs)):
            path = jobs[number][0]
            self._records[path].absorb(record)
            self._unsaved.add(path)
            if self._progress:
                self._progress(number + 1, len(jobs))

    def replace(self, contents: Mapping[str, bytes]) -> None:
        self.save()
        for path, raw in contents.items():
            self._raw[path] = raw
            self._replaced.add(path)
            self._records.pop(path, None)
            self._files.pop(path, None)
            self._digests.pop(path, None)
            self.searches.forget(path)

    def fork(self, contents: Mapping[str, bytes]) -> Store:
        """Give a store with other contents for some files, which knows what this one has read."""
        other = Store(self.root, self._jobs, self._cache is not None, self._progress)
        other._raw |= self._raw
        other._digests |= self._digests
        other._records |= self._records
        other._replaced |= self._replaced
        other.replace(contents)
        return other

    @contextmanager
    def sharing_cores(self, processes: int) -> Iterator[None]:
        """Leave each of so many processes its part of the cores for workers of its own."""
        whole, self._jobs = self._jobs, max(self._jobs // processes, 1)
        try:
            yield
        finally:
            self._jobs = whole

    def start_as_copy(self) -> Callable[[], Learnt]:
        """Call it in a forked process. The result gives what the parent is to `learn`."""
        self._progress = None
        read = set(self._raw)
        return lambda: Learnt(
            {path: raw for path, raw in self._raw.items() if path not in read},
            {p: each for p, each in self._records.items() if p in self._unsaved or each.skipped},
            self.searches.unsaved,
        )

    def learn(self, learnt: Learnt) -> bool:
        """Refuse if a file changed between the reads of the two processes."""
        if any(self._raw.get(path, raw) != raw for path, raw in learnt.raw.items()):
            return False
        self._raw |= learnt.raw
        self._load([path for path in learnt.records if path not in self._records])
        for path, record in learnt.records.items():
            self._records[path].absorb(record)
        self._unsaved.update(learnt.records)
        self.searches.unsaved |= learnt.searches
        return True

    def save(self) -> None:
        if self._cache:
            paths = self._unsaved & self._digests.keys()
            self._cache.store({path: (self._digests[path], self._records[path]) for path in paths})
            self.searches.save()
            self._cache.close()
        self._unsaved.clear()
