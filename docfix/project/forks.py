"""Share out tasks between this process and copies of it, which know all that it has read."""

from __future__ import annotations

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import IO, TypeVar

Result = TypeVar("Result")

_MOST_TASKS = 256  # A task's number is one byte.


def share_out(
    tasks: int,
    copies: int,
    work_here: Callable[[Iterator[int]], None],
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
        work_here(drawn)
        results = []
        for answer in answers:
            with suppress(Exception):
                results.append(pickle.load(answer))
        return results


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
    stack.callback(_end_copy, copy)
    return answer


def _end_copy(copy: int) -> None:
    with suppress(OSError):
        os.kill(copy, signal.SIGKILL)
        os.waitpid(copy, 0)
