"""Where answers come from: single keys on a terminal, or one line each from anything else.

Questions go to stderr, so that stdout holds nothing but the diff of `--dry-run`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from docfix.report.terminal import printable
from docfix.review import keyboard
from docfix.review.line_editor import LineEditor


class Console:
    """Reads one answer to a line. None stands for the end of input."""

    @property
    def size(self) -> os.terminal_size:
        try:
            columns, lines = os.get_terminal_size(sys.stderr.fileno())
        except (OSError, ValueError):
            columns = lines = 0
        return os.terminal_size((max(columns or 80, 40), lines or 40))

    def show(self, lines: Iterable[str]) -> None:
        _write("".join(line + "\n" for line in lines))

    def listening(self) -> AbstractContextManager[None]:
        return nullcontext()

    def key(self, prompt: str) -> str | None:
        line = self._line(prompt)
        return None if line is None else line.strip()

    def edit(self, prompt: str, text: str) -> str | None:
        """Give what is to replace `text`, or None if the user cancels."""
        return self._line(f"{prompt}({printable(text)}) ")

    def _line(self, prompt: str) -> str | None:
        _write(prompt)
        raw = sys.stdin.buffer.readline() if sys.stdin else b""
        line = raw.decode("utf-8-sig", "replace").rstrip("\r\n")
        _write(printable(line) + "\n")
        return line if raw else None


class Terminal(Console):
    def listening(self) -> AbstractContextManager[None]:
        return keyboard.single_keys()

    def key(self, prompt: str) -> str | None:
        _write(prompt)
        try:
            while (key := keyboard.read_key()) != keyboard.END_OF_INPUT:
                if len(key) == 1 and key.isprintable():
                    _write(key)
                    return key
            return None
        finally:
            _write("\n")

    def edit(self, prompt: str, text: str) -> str | None:
        editor = LineEditor(text)
        try:
            while True:
                _write("\r" + prompt + editor.drawn(self.size.columns - len(prompt) - 1))
                key = keyboard.read_key()
                if key in (keyboard.ESCAPE, keyboard.END_OF_INPUT):
                    return None
                if key in ("\r", "\n"):
                    return editor.text
                editor.press(key)
        finally:
            _write("\n")


def open_console() -> Console:
    return Terminal() if sys.stdin and sys.stdin.isatty() else Console()


def _write(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
