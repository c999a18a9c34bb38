"""All that happens to one repository, whether in a worker, on a cluster or under review."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from docfix import workspace
from docfix.batch import message
from docfix.batch.branch import Branch
from docfix.batch.clone import Base, Clone
from docfix.batch.describe import describe
from docfix.batch.git_runner import leave_ambient_repository
from docfix.batch.job import Job, Outcome
from docfix.batch.targets import digest
from docfix.batch.urls import public
from docfix.core.errors import DocfixError
from docfix.engine.engine import Engine
from docfix.engine.planner import Plan, graded
from docfix.engine.registry import installed_codemods
from docfix.project.cache import package_fingerprint
from docfix.project.discovery import list_files
from docfix.report.terminal import printable
from docfix.workspace.replan import committed_plan

_Stamps = dict[str, tuple[int, int, int]]
_DECLINED = (
    "not pushed: the remote's branch with these fixes was deleted;"
    " choose another --branch to offer them again"
)


def run_job(job: Job, *, review: bool = False) -> Outcome:
    """Never raises: a failure is part of the outcome, beside whatever was done before it."""
    leave_ambient_repository()
    work = _Work(job, review)
    try:
        work.run()
    except (DocfixError, OSError) as error:
        work.outcome.fail(str(error), job.target.source)
    except Exception as error:
        work.outcome.fail(f"docfix raised {error!r}", job.target.source)
    return work.outcome


class _Work:
    def __init__(self, job: Job, review: bool) -> None:
        self.outcome = Outcome()
        self._target, self._orders, self._previous = job.target, job.orders, job.previous
        self._review = review

    def run(self) -> None:
        target, orders = self._target, self._orders
        if target.is_folder and not (target.ref or orders.branch):
            self._fix_files(Path(target.source))
            return
        if target.is_folder and not (orders.dry_run or orders.branch):
            raise DocfixError("a ref cannot be fixed in place; add --branch NAME --commit")
        if target.is_folder and not Path(target.source, ".git").exists():
            raise DocfixError("is not a git repository")
        clone = Clone(target, orders.workdir, orders.timeout if self._review else None)
        with clone.locked():
            base = clone.find_base()
            if orders.dry_run:
                if not self._resume(self._fingerprint(base)):
                    base = clone.check_out(base)
                    self._plan(clone.root)
                    self.outcome.fingerprint = self._fingerprint(base)
            elif orders.branch:
                self._fix_on_branch(clone, base)
            else:
                self._fix_in_clone(clone, base)

    def _fix_files(self, root: Path) -> None:
        settle = workspace.recovery_notice if self._orders.dry_run else workspace.recover
        notice = settle(root)
        stamps = _stamps(root, _files(root))
        if not self._resume(self._fingerprint(stamps)):
            plan = self._plan(root)
            self.outcome.warnings += [printable(notice)] if notice else []
            if not self._orders.dry_run:
                stamps |= _stamps(root, (change.path for change in plan.changes))
            self.outcome.fingerprint = self._fingerprint(dict(sorted(stamps.items())))

    def _fix_in_clone(self, clone: Clone, base: Base) -> None:
        if not self._resume(self._fingerprint(base, _stamps(clone.root, _files(clone.root)))):
            base = clone.check_out(base)
            self._plan(clone.root)
            stamps = _stamps(clone.root, _files(clone.root))
            self.outcome.fingerprint = self._fingerprint(base, stamps)
            self.outcome.clone = printable(str(clone.root))

    def _fix_on_branch(self, clone: Clone, base: Base) -> None:
        name, push = self._orders.branch, self._orders.push
        branch = Branch(clone, base, name)
        if base.branch == name:
            branch.refuse_if_checked_out()
        if not self._resume(
            self._fingerprint(base) if self._commit_stands(clone, branch) else None
        ):
            base = clone.check_out(base)
            branch = Branch(clone, base, name)
            paths = [change.path for change in self._plan(clone.root).changes]
            if paths:
                self._commit(branch, paths)
                self.outcome.base_branch = printable(base.branch)
                self.outcome.clone = "" if self._target.is_folder else printable(str(clone.root))
            self.outcome.fingerprint = self._fingerprint(base)
        elif self.outcome.commit and self.outcome.wording != self._orders.wording:
            # Only the message is new, so the answers of a review still hold.
            clone.git.run("checkout", "--quiet", "--force", "--detach", self.outcome.commit, "--")
            self._commit(branch, [])
        if (last := self._previous) and self.outcome.commit:
            self.outcome.offered = last.offer(last.pushed_to) if last.pushed_to else last.offered
        if push and self.outcome.commit and not self.outcome.pushed_to:
            self._push(branch)

    def _push(self, branch: Branch) -> None:
        """Deleting the branch declines its request, which only a new fix may open again."""
        outcome, remote = self.outcome, printable(public(branch.remote))
        outcome.warnings = [warning for warning in outcome.warnings if warning != _DECLINED]
        if Counter(outcome.offer(remote)) <= Counter(outcome.offered) and not branch.remote_tip:
            outcome.warnings.insert(0, _DECLINED)
            return
        outcome.reused = False
        outcome.new_branch = branch.push(outcome.commit)
        outcome.pushed_to = remote

    def _commit(self, branch: Branch, paths: list[str]) -> None:
        outcome, wording, push = self.outcome, self._orders.wording, self._orders.push
        text = f"{message.title(outcome.fixes, wording)}\n\n{message.body(outcome.fixes)}"
        outcome.commit = branch.commit(paths, text, signoff=wording.signoff, to_push=push)
        outcome.wording, outcome.pushed_to, outcome.reused = wording, "", False

    def _commit_stands(self, clone: Clone, branch: Branch) -> bool:
        """Tell whether the last run's commit, if it made one, is pushed or still ready to be."""
        previous = self._previous
        if not previous or not previous.commit:
            return True
        if previous.pushed_to and previous.wording == self._orders.wording:
            return True
        in_clone = clone.root.exists() and clone.git.ask("cat-file", "-t", previous.commit)
        return bool(in_clone) and branch.tip() == previous.commit

    def _fingerprint(self, *inputs: object) -> str:
        options = replace(self._orders.options, jobs=None, cache=True)
        return digest(_code_fingerprint(), options, self._orders.grade, inputs)

    def _resume(self, fingerprint: str | None) -> bool:
        """Take over the last run's outcome if nothing has changed."""
        previous, orders = self._previous, self._orders
        if not previous:
            return False
        unchanged = previous.fingerprint == fingerprint
        if self._review:
            usable = previous.reviewed and bool(previous.commit)
        elif previous.reviewed:
            # A push after a review publishes what was accepted, never the automatic fixes.
            usable = orders.push and not orders.dry_run
            if usable and not unchanged and not previous.pushed_to:
                raise DocfixError(
                    "it or the options changed since the review; commit again, with or without -i"
                )
        else:
            usable = orders.options.cache
        if usable and unchanged:
            self.outcome = msgspec.structs.replace(previous, error="", reused=True)
        return usable and unchanged

    def _plan(self, root: Path) -> Plan:
        """Work out the fixes and, unless this is a dry run, write them: what `apply` does."""
        paths = [root / folder for folder in self._target.scope]
        for folder, path in zip(self._target.scope, paths, strict=True):
            if not path.is_dir() or path.resolve() != path:
                raise DocfixError(f"{folder} is not a committed folder of {self._target.source}")
        engine = Engine(paths, self._orders.options)
        dry_run = self._orders.dry_run
        commit = workspace.require_unchanged if dry_run else workspace.write
        if self._review:
            from docfix.review import reviewed_plan

            plan = reviewed_plan(engine, dry_run=dry_run, commit=commit)
        else:
            choose = graded(engine, self._orders.grade)
            plan = committed_plan(engine, choose, None, lambda p: commit(p.root, p.changes))
        self.outcome = describe(plan, engine.project)
        self.outcome.reviewed = self._review
        if not engine.project.targets:
            self.outcome.warnings.append("it has no file to read that is not ignored or excluded")
        if plan.failures:
            raise DocfixError("; ".join(f"{p.path}: {p.reason}" for p in plan.failures))
        return plan


@cache
def _code_fingerprint() -> list[str]:
    modules = (getattr(c.find, "__module__", "") for c in installed_codemods().values())
    packages = {"docfix", *(module.partition(".")[0] for module in modules)} & set(sys.modules)
    return [package_fingerprint(package) for package in sorted(packages)]


def _files(root: Path) -> list[str]:
    """Settings at the root count even when they are ignored."""
    if not root.exists():
        return []
    at_root = (entry.name for entry in os.scandir(root) if entry.is_file())
    return sorted({*list_files(root), *at_root})


def _stamps(root: Path, paths: Iterable[str]) -> _Stamps:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = os.lstat(f"{root}/{path}")
            stamps[path] = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return stamps
