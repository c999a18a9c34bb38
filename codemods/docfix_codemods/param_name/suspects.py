"""In the workers: which docs are worth a look with the whole project at hand."""

from __future__ import annotations

import re

from msgspec import Struct

from docfix.api import Collector, Definition, Doc, DocPlace, File, Language
from docfix.api.attached import attached_docs
from docfix_codemods.param_name.claims import signature_line
from docfix_codemods.param_name.signature import parameter_names

_CPP_SIGNS = tuple(map(re.compile, (r"\\t?param", "@t?param", r"::arg\b", r'"_a\b')))


class Suspects(Struct, array_like=True):
    """Indices of definitions, and attached docs as target, whether it is absolute, and place."""

    definitions: list[int]
    attached: list[tuple[str, bool, DocPlace]]


def _collect(file: File) -> Suspects | None:
    attached: list[tuple[str, bool, DocPlace]] = []
    if file.language is Language.PYTHON:
        attached = [(*each,) for each in attached_docs(file.text) if file.doc(each.place).entries]
    elif not any(sign.search(file.text) for sign in _CPP_SIGNS):
        return None
    definitions = [each.index for each, doc in file.documented() if _is_suspect(file, each, doc)]
    return Suspects(definitions, attached) if definitions or attached else None


def _is_suspect(file: File, definition: Definition, doc: Doc) -> bool:
    names: list[str] = []
    templates = {each.name for each in definition.template_parameters}
    others = {name.text for name in signature_line(doc, definition.name)}
    for entry in doc.entries:
        if entry.kind in ("parameter", "keyword"):
            names += [name.text for name in entry.names]
        elif entry.kind == "type":
            others.update(name.text for name in entry.names)
        elif entry.kind == "template" and {name.text for name in entry.names} - templates:
            return True
    if not names and not others:
        return False
    if definition.kind == "class" and file.language is Language.PYTHON:
        constructors = file.members(definition).get("__init__")
        if not constructors:
            return True
        definition = constructors[-1]
    if definition.parameters is None:
        return False
    distinct = set(names)
    return len(distinct) < len(names) or not distinct | others <= parameter_names(definition)


SUSPECTS = Collector("param-name", _collect, Suspects)
