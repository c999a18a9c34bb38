"""The folder of `--out`: a patch for each changed repository, `summary.json` and `report.html`."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from docfix.batch import page
from docfix.batch.job import Orders, Outcome
from docfix.batch.rows import Row, totals
from docfix.core.errors import DocfixError

FORMAT_VERSION = 1


class Summary(msgspec.Struct):
    version: int
    dry_run: bool
    branch: str | None
    totals: dict[str, int]
    repositories: list[Row]


class _Spool:
    """What is long waits on disk, since the totals before it are known only at the end."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._places: dict[str, tuple[int, int]] = {}

    def put(self, name: str, content: bytes) -> None:
        self._places[name] = (self._file.tell(), self._file.write(content))

    def get(self, name: str) -> bytes:
        start, size = self._places.get(name, (0, 0))
        self._file.seek(start)
        return self._file.read(size)

    def close(self) -> None:
        self._file.close()


class OutFolder:
    def __init__(self, folder: Path, orders: Orders) -> None:
        self._folder, self._orders = folder, orders
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise DocfixError(f"--out: cannot make the folder {folder}: {cause}") from None
        self._remove_last_report()
        self._sections, self._findings_left = _Spool(), _Spool()

    def _remove_last_report(self) -> None:
        """A patch from an earlier batch would pass for one of this batch."""
        summary = self._folder / "summary.json"
        with suppress(FileNotFoundError, msgspec.DecodeError):
            rows = msgspec.json.decode(summary.read_bytes(), type=Summary).repositories
            listed = {row.patch for row in rows}
            for patch in self._folder.glob("*.patch"):
                if patch.name in listed:
                    patch.unlink()
            summary.unlink()
            (self._folder / "report.html").unlink()

    def add(self, row: Row, outcome: Outcome) -> None:
        patch = self._folder / f"{row.name}.patch"
        patch.unlink(missing_ok=True)
        if row.patch:
            patch.write_bytes(outcome.patch)
        self._sections.put(row.name, "".join(page.section(row, outcome)).encode())
        self._findings_left.put(row.name, msgspec.json.encode(outcome.findings_left))

    def finish(self, rows: list[Row]) -> Path:
        """Give the path of the page."""
        with closing(self._findings_left), (self._folder / "summary.json").open("wb") as summary:
            summary.writelines(self._summary(rows))
        path = self._folder / "report.html"
        with closing(self._sections), path.open("w", encoding="utf-8") as stream:
            sections = (self._sections.get(row.name).decode() for row in rows)
            stream.writelines(page.page(rows, sections, dry_run=self._orders.dry_run))
        return path

    def _summary(self, rows: list[Row]) -> Iterator[bytes]:
        """Yield the JSON a repository at a time, so that memory holds the findings of only one."""
        dry_run, branch = self._orders.dry_run, self._orders.branch or None
        frame = _json(Summary(FORMAT_VERSION, dry_run, branch, totals(rows), []))
        head, _, tail = frame.rpartition(b"[]")
        yield head + b"["
        for at, row in enumerate(rows):
            left = msgspec.Raw(self._findings_left.get(row.name) or b"[]")
            entry = _json({**msgspec.structs.asdict(row), "findings_left": left})
            yield (b"," if at else b"") + (b"\n" + entry).replace(b"\n", b"\n    ")
        yield b"\n  ]" + tail + b"\n"


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))
