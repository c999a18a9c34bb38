"""Check what a codemod hands over, while a mistake can still be laid at its rule and file."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from docfix.core.model import DeferredFix, Edit, Evidence, Finding, Fix, Span

_PLACE = {"path": str, "span": Span}
# A tuple stands for several of its types.
_FIELDS: dict[type, dict[str, Any]] = {
    Finding: _PLACE | {"evidence": (Evidence,), "fixes": (Fix, DeferredFix)},
    Fix: {"edits": (Edit,), "notes": (Evidence,), "doubts": (Evidence,)},
    Edit: _PLACE | {"text": str},
    Evidence: _PLACE,
}


def check_shape(item: object) -> None:
    """Raise `TypeError` for a field of the wrong type, at any depth."""
    kind = next((kind for kind in _FIELDS if isinstance(item, kind)), None)
    for name, wanted in _FIELDS[kind].items() if kind else ():
        value, several = getattr(item, name), isinstance(wanted, tuple)
        if not isinstance(value, Iterable if several else wanted):
            raise _mistake(item, name, wanted, value)
        # Reading an iterator would use it up.
        for each in value if several and isinstance(value, Collection) else ():
            if not isinstance(each, wanted):
                raise _mistake(item, name, wanted, each)
            check_shape(each)


def _mistake(item: object, name: str, wanted: Any, found: object) -> TypeError:
    kind = f"tuple of {wanted[0].__name__}" if isinstance(wanted, tuple) else wanted.__name__
    return TypeError(f"{type(item).__name__}.{name} must be a {kind}; found {type(found).__name__}")
