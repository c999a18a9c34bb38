"""A progress bar on stderr, drawn only on a terminal and only for work that takes a while."""

from __future__ import annotations

import sys
import time

_WIDTH = 30
_SECONDS_BETWEEN_FRAMES = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._last_frame = time.monotonic()
        self._drawn = False

    def __call__(self, done: int, total: int) -> None:
        if done == total and self._drawn:
            self._draw("", visible=False)
        elif self._on_terminal and done < total and self._frame_is_due():
            bar = ("#" * (_WIDTH * done // total)).ljust(_WIDTH, "-")
            self._draw(f"Reading [{bar}] {done}/{total} files", visible=True)

    def _frame_is_due(self) -> bool:
        return time.monotonic() - self._last_frame >= _SECONDS_BETWEEN_FRAMES

    def _draw(self, line: str, *, visible: bool) -> None:
        print(f"\r{line:<64}\r", end="", file=sys.stderr, flush=True)
        self._drawn, self._last_frame = visible, time.monotonic()
