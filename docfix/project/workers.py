"""Run collectors over many files, on all cores when the job is large enough to pay for them."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from docfix.core.errors import DocfixError
from docfix.core.model import Language
from docfix.project.cache import Record
from docfix.project.collector import Collector, collect_file

Job = tuple[str, Language, bytes, Sequence[Collector[Any]], bytes]

BYTES_WORTH_A_POOL = 500_000
_BYTES_PER_TASK = 200_000
_TASKS_PER_PROCESS = 20  # With fewer, one process is left to finish alone.


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _weight(job: Job) -> int:
    """One more collector on a file that is outlined already is a fraction of the work."""
    _, _, raw, collectors, outline = job
    return len(raw) // 10 if outline and len(collectors) == 1 else len(raw)


def run_jobs(jobs: Sequence[Job], processes: int) -> Iterator[Record]:
    """Yield one record for each job, in order."""
    if processes < 2 or sum(map(_weight, jobs)) < BYTES_WORTH_A_POOL:
        yield from (collect_file(*job) for job in jobs)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    tasks = list(_tasks(jobs, processes))
    pool = ProcessPoolExecutor(min(processes, len(tasks)), context, _start_worker)
    try:
        for records in pool.map(_run_task, tasks):
            yield from records
    except BrokenProcessPool:
        raise DocfixError("a worker process died; run with --jobs 1 to see where") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _tasks(jobs: Sequence[Job], processes: int) -> Iterator[Sequence[Job]]:
    share = sum(len(job[2]) for job in jobs) // (processes * _TASKS_PER_PROCESS)
    start = size = 0
    for number, job in enumerate(jobs, 1):
        size += len(job[2])
        if size >= min(share, _BYTES_PER_TASK) or number == len(jobs):
            yield jobs[start:number]
            start, size = number, 0


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    gc.freeze()


def _run_task(jobs: Sequence[Job]) -> list[Record]:
    return [collect_file(*job) for job in jobs]
