"""The folder of `--out`: a patch for each changed repository, `summary.json` and `report.html`."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from docfix.batch import page
from docfix.batch.job import Orders, Outcome
from docfix.batch.rows import Row, totals

FORMAT_VERSION = 1


class Summary(msgspec.Struct):
    version: int
    dry_run: bool
    branch: str | None
    totals: dict[str, int]
    repositories: list[Row]


class OutFolder:
    def __init__(self, folder: Path, orders: Orders) -> None:
        self._folder, self._orders = folder, orders
        folder.mkdir(parents=True, exist_ok=True)
        self._remove_last_report()
        # The page's sections wait on disk, since the table above them is known only at the end.
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._sections: dict[str, tuple[int, int]] = {}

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
        section = "".join(page.section(row, outcome)).encode()
        self._sections[row.name] = (self._spool.tell(), self._spool.write(section))

    def finish(self, rows: list[Row]) -> Path:
        """Give the path of the page."""
        dry_run, branch = self._orders.dry_run, self._orders.branch or None
        summary = Summary(FORMAT_VERSION, dry_run, branch, totals(rows), rows)
        encoded = msgspec.json.format(msgspec.json.encode(summary))
        (self._folder / "summary.json").write_bytes(encoded + b"\n")
        path = self._folder / "report.html"
        with self._spool, path.open("w", encoding="utf-8") as stream:
            stream.writelines(page.page(rows, self._spooled(rows), dry_run=dry_run))
        return path

    def _spooled(self, rows: list[Row]) -> Iterator[str]:
        for row in rows:
            start, size = self._sections.get(row.name, (0, 0))
            self._spool.seek(start)
            yield self._spool.read(size).decode()
