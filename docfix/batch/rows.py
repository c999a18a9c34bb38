"""The table of a batch: one small row for each repository, which is all that stays in memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from docfix.batch.job import Orders, Outcome
from docfix.batch.targets import Target


class Status(StrEnum):
    PENDING = "pending"
    CLEAN = "clean"
    UNCHANGED = "unchanged"
    FIXABLE = "fixable"
    FIXED = "fixed"
    COMMITTED = "committed"
    PUSHED = "pushed"
    FAILED = "failed"


class Row(Struct, gc=False):
    """An entry of `summary.json`; docs/batch.md describes the fields."""

    name: str
    repository: str
    status: Status = Status.PENDING
    fixes: dict[str, int] = {}
    files: int = 0
    left: int = 0
    warnings: int = 0
    reused: bool = False
    patch: str | None = None
    clone: str | None = None
    commit: str | None = None
    pushed_to: str | None = None
    after_push: str | None = None
    error: str | None = None


def row_of(target: Target, orders: Orders, outcome: Outcome) -> Row:
    return Row(
        target.name,
        target.shown,
        _status(orders, outcome),
        outcome.by_rule,
        len(outcome.diffs),
        outcome.left,
        len(outcome.warnings),
        outcome.reused,
        f"{target.name}.patch" if outcome.diffs else None,
        outcome.clone or None,
        outcome.commit or None,
        outcome.pushed_to or None,
        outcome.after_push or None,
        outcome.error or None,
    )


def _status(orders: Orders, outcome: Outcome) -> Status:
    if outcome.error:
        return Status.FAILED
    if not outcome.diffs:
        return Status.UNCHANGED if outcome.left else Status.CLEAN
    if outcome.commit:
        return Status.PUSHED if outcome.pushed_to else Status.COMMITTED
    return Status.FIXABLE if orders.dry_run else Status.FIXED


def totals(rows: Iterable[Row]) -> dict[str, int]:
    """Count the fixes by rule."""
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update(row.fixes)
    return dict(sorted(counts.items()))


def headline(rows: list[Row]) -> str:
    counts = Counter(row.status for row in rows)
    parts = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
    return f"{len(rows)} {'repository' if len(rows) == 1 else 'repositories'}: {parts}"


def columns(rules: Iterable[str]) -> list[str]:
    return ["Repository", "Status", *rules, "Fixes", "Left"]


def numbers(rows: list[Row], rules: Iterable[str]) -> list[int]:
    """Give the numeric cells of one row, or their sums over several."""
    fixes = totals(rows)
    left = sum(row.left for row in rows)
    return [*(fixes.get(rule, 0) for rule in rules), sum(fixes.values()), left]
