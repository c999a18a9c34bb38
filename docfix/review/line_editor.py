"""Edit one line. `readline` will not do: it needs stdout, where the diff may be going to a file."""

from __future__ import annotations

import re

from docfix.report.terminal import printable


class LineEditor:
    def __init__(self, text: str) -> None:
        self._before, self._after = text, ""

    @property
    def text(self) -> str:
        return self._before + self._after

    def press(self, key: str) -> None:
        before, after = self._before, self._after
        match key:
            case "\x7f" | "\b":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "\x15":  # Ctrl-U
                before = ""
            case "\x0b":  # Ctrl-K
                after = ""
            case "\x17":  # Ctrl-W
                before = re.sub(r"^\W*\w*", "", before[::-1])[::-1]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "\x01":  # Ctrl-A
                before, after = "", self.text
            case "end" | "\x05":  # Ctrl-E
                before, after = self.text, ""
            case _ if len(key) == 1 and key.isprintable():
                before += key
        self._before, self._after = before, after

    def drawn(self, width: int) -> str:
        """Fill `width` columns with the text around the cursor, and step back to the cursor."""
        before = printable(self._before)[1 - width :]
        rest = printable(self._after).ljust(width)[: width - len(before)]
        return before + rest + "\b" * len(rest)
