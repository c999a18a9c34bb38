"""Enumerations that the command line names. They stand alone so that it starts fast."""

from __future__ import annotations

from enum import StrEnum


class Safety(StrEnum):
    """How sure a fix is, surest first."""

    SAFE = "safe"
    UNSAFE = "unsafe"
    CHOICE = "choice"

    def meets(self, bar: Safety) -> bool:
        """Tell whether this grade is at least as sure as `bar`."""
        order = list(Safety)
        return order.index(self) <= order.index(bar)


class Trust(StrEnum):
    """Which side gives way when docs and code disagree."""

    AUTO = "auto"
    CODE = "code"
    DOCS = "docs"
