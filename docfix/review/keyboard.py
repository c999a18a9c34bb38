"""Single key presses from the terminal on stdin. A key with no character is given by its name."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

ESCAPE = "\x1b"
END_OF_INPUT = "\x04"

if sys.platform == "win32":
    _NAMES = {"K": "left", "M": "right", "G": "home", "O": "end", "S": "delete"}

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def read_key() -> str:
        import msvcrt

        key = msvcrt.getwch()
        if key == "\x03":
            raise KeyboardInterrupt
        if key in ("\x00", "\xe0"):
            return _NAMES.get(msvcrt.getwch(), "unknown")
        return END_OF_INPUT if key == "\x1a" else key

else:
    _NAMES = {"D": "left", "C": "right", "H": "home", "F": "end"}
    _NAMES |= {"1~": "home", "4~": "end", "3~": "delete"}
    _SECONDS_WITHIN_A_SEQUENCE = 0.05

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Turn off echo and line buffering. Ctrl-C and Ctrl-Z keep their meaning."""
        import signal
        import termios
        import tty

        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)

        def switch(*_: object) -> None:
            tty.setcbreak(terminal, termios.TCSADRAIN)

        # A shell resets the terminal while a job is stopped.
        handler = signal.signal(signal.SIGCONT, switch)
        try:
            switch()
            yield
        finally:
            signal.signal(signal.SIGCONT, handler)
            with suppress(termios.error):  # The terminal may be gone.
                termios.tcsetattr(terminal, termios.TCSADRAIN, before)

    def read_key() -> str:
        """An escape sequence is read whole, so that no letter of it is taken for an answer."""
        key = _read_character()
        if key != ESCAPE or not _more_follows():
            return key
        if _read_character() not in "[O":
            return "unknown"
        sequence = ""
        while _more_follows() and not (sequence and "@" <= sequence[-1] <= "~"):
            sequence += _read_character()
            if sequence.endswith(END_OF_INPUT):
                return END_OF_INPUT
        return _NAMES.get(sequence, "unknown")

    def _read_character() -> str:
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
        while byte := os.read(sys.stdin.fileno(), 1):
            if character := decoder.decode(byte):
                return character
        return END_OF_INPUT

    def _more_follows() -> bool:
        import select

        return bool(select.select([sys.stdin], [], [], _SECONDS_WITHIN_A_SEQUENCE)[0])
