"""Writing to a terminal or a pipe. Text from the scanned project stays text."""

from __future__ import annotations

import os
import re
import sys
from typing import TextIO

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CODES = {"bold": 1, "dim": 2, "mark": 7, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


def printable(line: str) -> str:
    """Spell out control characters, line ends among them, and bytes that did not decode."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


class Palette:
    """Makes text printable, and colours it if the stream takes colour."""

    def __init__(self, stream: TextIO) -> None:
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.coloured = wanted and stream.isatty()

    @property
    def shows_marks(self) -> bool:
        return self.coloured

    def __call__(self, text: str, *styles: str) -> str:
        text = printable(text)
        if not (self.coloured and styles and text):
            return text
        return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m"


def tell(message: str, label: str = "") -> None:
    """Write one line to stderr, after a label such as `warning` or `error`."""
    paint = Palette(sys.stderr)
    head = paint(f"{label}: ", "bold", "red" if label == "error" else "yellow") if label else ""
    print(head + paint(message), file=sys.stderr)


def count(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("x") else "s")
    return f"{number} {noun if number == 1 else plural}"
