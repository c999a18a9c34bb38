"""The OLD and NEW of `docfix rename`."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from docfix.core.errors import DocfixError
from docfix.core.model import Language

_NAME = r"[^\W\d]\w*"
_SYMBOL = re.compile(
    rf"(?P<path>(?:::)?{_NAME}(?:::{_NAME})*|{_NAME}(?:\.{_NAME})*)(?:\((?P<parameter>{_NAME})\))?"
)
_KEY = re.compile(r"""(["']?)([\w./:-]+)\1""")


@dataclass(frozen=True)
class Query:
    """`path` is the qualified name of a definition; a leading empty part anchors it, as `::` does.

    With a `parameter`, the path is that of its function. A key has only its `parameter`.
    """

    path: tuple[str, ...]
    language: Language | None = None
    parameter: str = ""

    @property
    def name(self) -> str:
        return self.parameter or self.path[-1]

    @property
    def is_bare(self) -> bool:
        return len(self.path) == 1 and not self.parameter

    def fits(self, full_path: tuple[str, ...]) -> bool:
        return ("", *full_path)[-len(self.path) :] == self.path


def read_query(written: str) -> Query:
    if found := _SYMBOL.fullmatch(written):
        path = found["path"]
        language = Language.CPP if "::" in path else Language.PYTHON if "." in path else None
        return Query(tuple(re.split(r"::|\.", path)), language, found["parameter"] or "")
    if found := _KEY.fullmatch(written):
        return Query((), parameter=found[2])
    raise DocfixError(
        f"'{written}' is not a name; write name, pkg.mod.name, ns::name, func(param) or '\"key\"'"
    )


def read_new_name(written: str, old: Query) -> str:
    """NEW is a bare name, or is qualified just as OLD is."""
    if not old.path and (key := _KEY.fullmatch(written)):
        name = key[2]
    else:
        new = read_query(written)
        name = new.name
        same = (
            replace(old, parameter=name)
            if old.parameter
            else replace(old, path=(*old.path[:-1], name))
        )
        if not new.path and old.is_bare:
            raise DocfixError(f"'{written}' is no name; for a key, write OLD as '\"{old.name}\"'")
        if not new.is_bare and new != same:
            raise DocfixError(f"'{written}' is in another scope; a rename moves nothing")
    if name == old.name:
        raise DocfixError(f"the old and the new name are both '{name}'")
    return name
