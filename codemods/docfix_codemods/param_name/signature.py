"""What a doc is held against, in either language."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from docfix.api import Definition, Doc, Evidence, File, Parameter

RULE = "param-name"


@dataclass
class Signature:
    """The parameters that a doc may name.

    Attributes:
        owner: The definition in `file` that lists the parameters.
        parameters: Those that a caller passes, so without `self`.
        accepts: Whether a name that is no parameter is right all the same, as an overload's is.
        is_open: Whether it may take names that cannot be seen, as `**kwargs` does.
        is_certain: False if the docs may rightly describe a somewhat different call.
        renamable: Whether the code may be renamed to follow the docs.
        doubts: For a documented name, a sign that the code knows it too.
    """

    file: File
    owner: Definition
    parameters: tuple[Parameter, ...]
    accepts: Callable[[str], bool] = lambda name: False
    is_open: bool = False
    is_certain: bool = True
    renamable: bool = True
    doubts: Callable[[str], Evidence | None] = lambda name: None


@dataclass
class Subject:
    """A doc in `file`, the definition that it describes, and the signature that it answers to."""

    file: File
    doc: Doc
    definition: Definition
    signature: Signature
    kinds: tuple[str, ...] = field(default=("parameter", "keyword"))


def parameter_names(*definitions: Definition) -> set[str]:
    return {each.name for definition in definitions for each in definition.parameters or ()}
