"""The only code that writes to a project: all of a run's files or none, and never for good."""

from docfix.workspace.files import ChangedFilesError, require_unchanged
from docfix.workspace.runs import forget, recover, recovery_notice, undo, write

__all__ = [
    "ChangedFilesError",
    "forget",
    "recover",
    "recovery_notice",
    "require_unchanged",
    "undo",
    "write",
]
