"""Finds where documentation and code disagree, and rewrites the one that is wrong.

The names here, in `docfix.api` and in `docfix.testing` are the public ones.
"""

from typing import TYPE_CHECKING

from docfix.version import __version__

if TYPE_CHECKING:
    from docfix.library import DocfixError, Options, Plan, Report, apply, check, diff, plan

__all__ = [
    "DocfixError", "Options", "Plan", "Report", "__version__", "apply", "check", "diff", "plan",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Load the engine only when it is asked for, so that the command line starts fast."""
    if name not in __all__:
        raise AttributeError(f"module 'docfix' has no attribute {name!r}")
    from docfix import library

    return getattr(library, name)
