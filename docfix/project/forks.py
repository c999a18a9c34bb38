"""Share out tasks between this process and copies of it, which know all that it has read."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import IO, TypeVar

from docfix.project.workers import BYTES_WORTH_A_POOL, can_fork

Result = TypeVar("Result")

_MOST_TASKS = 256  # A task's number is one byte.
_MOST_PROCESSES = 4  # Each builds indexes of its own, and the longest task sets the time.


def copies_for(size: int, processes: int) -> int:
    """Say how many copies pay for themselves in work on so many bytes of source."""
    is_worth_it = size >= BYTES_WORTH_A_POOL and can_fork()
    return min(processes, _MOST_PROCESSES) - 1 if is_worth_it else 0


def share_out(
    tasks: int,
    copies: int,
    work_here: Callable[[Iterator[int]], object],
    work_in_copy: Callable[[Iterator[int]], Result],
) -> list[Result]:
    """Let each process draw numbers of tasks until none is left, and give the copies' results.

    A copy that fails in any way gives none, so the caller must do what is not done afterwards.
    """
    with ExitStack() as stack:
        queue, filling = os.pipe()
        stack.callback(os.close, queue)
        os.write(filling, bytes(range(min(tasks, _MOST_TASKS))))
        os.close(filling)
        drawn = map(ord, iter(lambda: os.read(queue, 1), b""))
        answers: list[IO[bytes]] = []
        with suppress(OSError):  # The system may refuse another process.
            for _ in range(copies):
                answers.append(_start_copy(lambda: work_in_copy(drawn), stack))
        stack.callback(list, drawn)  # After an error here, the copies start nothing more.
        work_here(drawn)
        results = []
        for answer in answers:
            with suppress(Exception):
                results.append(pickle.load(answer))
        return results


def results_of(tasks: Sequence[Callable[[], Result]], copies: int) -> list[Result]:
    """Give the same as calling each in turn, and raise the same. They must have no effects."""
    results: dict[int, Result] = {}

    def work(numbers: Iterator[int]) -> dict[int, Result]:
        with suppress(Exception):
            for first in numbers:
                results.update((n, tasks[n]()) for n in range(first, len(tasks), _MOST_TASKS))
        return results

    for done in share_out(len(tasks), min(copies, len(tasks) - 1), work, work) if copies else ():
        results.update(done)
    return [results[n] if n in results else task() for n, task in enumerate(tasks)]


def _start_copy(work: Callable[[], object], stack: ExitStack) -> IO[bytes]:
    reading, writing = os.pipe()
    answer = stack.enter_context(open(reading, "rb"))  # noqa: SIM115
    with open(writing, "wb") as stream:
        if not (copy := os.fork()):
            try:
                answer.close()
                pickle.dump(work(), stream, pickle.HIGHEST_PROTOCOL)
                stream.flush()
            finally:
                os._exit(0)
    stack.callback(_wait_for, copy, answer)
    return answer


def _wait_for(copy: int, answer: IO[bytes]) -> None:
    """A copy is not killed, since it may have workers of its own to end."""
    answer.close()  # Else it might wait for a reader.
    with suppress(ChildProcessError):
        os.waitpid(copy, 0)
