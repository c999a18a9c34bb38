"""Run jobs in worker processes, so that one that hangs or crashes costs no other."""

from __future__ import annotations

import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from multiprocessing import Pipe

from docfix.batch.git_runner import signal_group
from docfix.batch.job import Job, Outcome

# After a job this long, a new process costs little, and gives a large project's memory back.
_SECONDS_TO_RETIRE = 10
_SECONDS_TO_CLEAN_UP = 2


class _Worker:
    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "docfix.batch.worker", str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # A group to end as one, and no terminal to prompt at.
            )

    def run(self, job: Job) -> Outcome:
        """Raise `TimeoutError`, or `ChildProcessError` if the process died."""
        try:
            self._connection.send(job)
            if self._connection.poll(job.orders.timeout):
                outcome: Outcome = self._connection.recv()
                return outcome
        except (EOFError, OSError):
            raise ChildProcessError(f"its worker crashed: {self._cause_of_death()}") from None
        raise TimeoutError(f"timed out after {job.orders.timeout:g} s")

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            status = self.process.wait(_SECONDS_TO_CLEAN_UP)
            if status < 0:
                return signal.strsignal(-status) or f"signal {-status}"
        self._log.seek(0)
        last_words = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return last_words or f"exit status {self.process.returncode}"

    def stop(self) -> None:
        signal_group(self.process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_SECONDS_TO_CLEAN_UP)
        # The worker's own watcher ends whatever is left of the group once this pipe closes.
        for resource in (self.process.stdin, self._connection, self._log):
            if resource:
                resource.close()
        self.process.wait()


class Workers:
    """As many processes as there are threads that call `run` at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        worker, started, keep = None, time.monotonic(), False
        try:
            worker = self._take()
            outcome = worker.run(job)
            keep = time.monotonic() - started < _SECONDS_TO_RETIRE
        except OSError as error:
            outcome = Outcome().fail(str(error), job.target.source)
        if worker:
            self._give_back(worker, keep)
        return outcome

    def _take(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise InterruptedError("interrupted")
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().stop()
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: _Worker, keep: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if keep and not self._closed:
                self._idle.append(worker)
                return
        worker.stop()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                signal_group(worker.process.pid, signal.SIGTERM)
            while self._idle:
                self._idle.pop().stop()
