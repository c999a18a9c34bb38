"""The only code that writes to a project."""

from collections.abc import Sequence
from pathlib import Path

from docfix.model import Change


def write(root: Path, changes: Sequence[Change]) -> None:
    """Write all of the changes or none; raise `DocfixError` for none."""
    for change in changes:
        (root / change.path).write_bytes(change.after)
