"""A batch in the terminal: progress on stderr, then the table on stdout."""

from __future__ import annotations

import shutil
import sys
import time

from docfix.batch.diff_lines import diff_lines
from docfix.batch.job import Outcome
from docfix.batch.rows import Row, Status, columns, headline, numbers, totals
from docfix.report.terminal import Palette, count, tell

_SIGN_STYLES = {"-": ("red",), "+": ("green",), "@": ("cyan",)}
_STATUS_STYLES = {
    Status.FAILED: "red",
    Status.CLEAN: "dim",
    Status.UNCHANGED: "dim",
    Status.PENDING: "yellow",
}
_BAR_WIDTH = 24
_MOST_WARNINGS = 5


class Progress:
    """A line for each repository as it ends and, on a terminal, a bar below them."""

    def __init__(self, total: int, *, with_bar: bool) -> None:
        self._total, self._done, self._failed = total, 0, 0
        self._with_bar = with_bar and sys.stderr.isatty()
        self._started = time.monotonic()

    def draw(self) -> None:
        if self._with_bar:
            bar = ("#" * (_BAR_WIDTH * self._done // self._total)).ljust(_BAR_WIDTH, "-")
            seconds = time.monotonic() - self._started
            line = f"[{bar}] {self._done}/{self._total}, {self._failed} failed, {seconds:.0f} s"
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._with_bar:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def report(self, row: Row, outcome: Outcome) -> None:
        self._done += 1
        self._failed += row.status is Status.FAILED
        fixes = count(len(outcome.fixes), "fix") if outcome.fixes and not row.error else ""
        where = f"in {row.clone}" if row.clone and row.fixes and not row.pushed_to else ""
        notes = (row.status, fixes, where, row.after_push, row.reused and "as in an earlier run")
        self.clear()
        tell(f"[{self._done}/{self._total}] {row.repository}: {', '.join(n for n in notes if n)}")
        for warning in outcome.warnings[:_MOST_WARNINGS]:
            tell(f"{row.name}: {warning}", "warning")
        if len(outcome.warnings) > _MOST_WARNINGS:
            tell(f"{row.name}: and {len(outcome.warnings) - _MOST_WARNINGS} more", "warning")


def print_diffs(row: Row, outcome: Outcome) -> None:
    paint = Palette(sys.stdout)
    print(paint(f"# {row.repository}", "bold"), flush=True)
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(outcome.patch + b"\n")
        return
    for path, patch in outcome.diffs.items():
        print(paint(f"--- a/{path}", "bold"), paint(f"+++ b/{path}", "bold"), sep="\n")
        for sign, pieces in diff_lines(patch):
            styles = _SIGN_STYLES.get(sign, ())
            parts = (paint(text, *styles, *["mark"] * changed) for text, changed in pieces)
            print(paint(sign, *styles), *parts, sep="")
    print()


def print_table(rows: list[Row]) -> None:
    paint, rules = Palette(sys.stdout), totals(rows)
    table = [
        columns(rules),
        *([row.repository, row.status, *map(str, numbers([row], rules))] for row in rows),
        ["Total", "", *map(str, numbers(rows, rules))],
    ]
    styles = ["bold", *(_STATUS_STYLES.get(row.status, "green") for row in rows), "bold"]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells, style in zip(table, styles, strict=True):
        padded = (
            cell.ljust(width) if at < 2 else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )
        print(paint("  ".join(padded), style))
    sys.stdout.flush()
    for row in rows:
        if row.error:
            tell(f"{row.repository}: {row.error}", "error")
    tell(f"{headline(rows)}.")
