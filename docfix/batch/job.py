"""What is asked of one repository, and what came of it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from docfix.batch.targets import Target, digest
from docfix.batch.urls import redact
from docfix.core.choices import Safety
from docfix.engine.engine import Options
from docfix.report.terminal import printable


class Wording(Struct, frozen=True):
    """What the user asks of the commit's message. Without a subject, docfix words one."""

    subject: str = ""
    signoff: bool = False


@dataclass(frozen=True, kw_only=True)
class Orders:
    """What is to be done to every repository. A `branch` means that the fixes are committed."""

    options: Options
    grade: Safety = Safety.SAFE
    dry_run: bool = False
    branch: str = ""
    wording: Wording = field(default_factory=Wording)
    push: bool = False
    workdir: Path | None = None
    timeout: float = 900


class Proof(Struct):
    place: str
    note: str
    code: str


class MadeFix(Struct):
    rule: str
    path: str
    line: int
    message: str
    safety: Safety
    title: str
    evidence: list[Proof]


class LeftFinding(Struct):
    """Its place is in the file as the fixes leave it. `safety` is the grade of its best fix."""

    rule: str
    path: str
    line: int
    column: int
    message: str
    safety: Safety | None


class Outcome(Struct):
    """All text in it is printable and free of credentials.

    Attributes:
        fingerprint: Stands for all that the fixes depend on; empty if they were not worked out.
        diffs: The patch of each changed file.
        left: How many findings were not fixed.
        wording: What was asked of the commit's message.
        base_branch: The branch that the commit is meant for, if it started from one.
        pushed_to: The remote that has the commit.
        new_branch: Whether the push began a branch, as opposed to updating an open one.
        offered: The `offer` of the last push before this run.
        after_push: The last line that the `--after-push` command printed.
        reused: Whether an earlier run had done all of it.
    """

    fingerprint: str = ""
    reviewed: bool = False
    fixes: list[MadeFix] = []
    diffs: dict[str, bytes] = {}
    left: int = 0
    findings_left: list[LeftFinding] = []
    warnings: list[str] = []
    clone: str = ""
    base_branch: str = ""
    commit: str = ""
    wording: Wording = Wording()
    pushed_to: str = ""
    new_branch: bool = False
    offered: list[str] = []
    after_push: str = ""
    error: str = ""
    reused: bool = False

    @property
    def patch(self) -> bytes:
        return b"".join(self.diffs.values())

    @property
    def by_rule(self) -> dict[str, int]:
        return dict(sorted(Counter(fix.rule for fix in self.fixes).items()))

    def offer(self, remote: str) -> list[str]:
        """Stand for each fix as pushed to a remote, wherever its line has moved."""
        return [digest(remote, fix.rule, fix.path, fix.message)[:16] for fix in self.fixes]

    def fail(self, cause: str, url: str = "") -> Outcome:
        self.error = printable(redact(cause, url))[:1000]
        return self


@dataclass(frozen=True)
class Job:
    target: Target
    orders: Orders
    previous: Outcome | None = None
