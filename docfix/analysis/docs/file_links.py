"""In the workers: the links, declarations and labels of each Python file and page."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator

from msgspec.structs import replace

from docfix.core.facts import Definition, DocPlace
from docfix.core.model import Language
from docfix.languages.known import PAGES
from docfix.markup.inline import inlines_in
from docfix.markup.link import Link, Links
from docfix.markup.links import read_links
from docfix.markup.sphinx_links import SphinxReader
from docfix.project.collector import Collector
from docfix.project.file import File

# Stands for a docstring's module, which cannot be told from its file alone.
OWN_MODULE = "@"

# Each starts with plain text, which makes the search quick.
_SIGNS = (
    re.compile(r"`(?:(?<=:`)|(?<!``)[~.]?\w++\.\w[\w.]*+`)"),
    re.compile(r"::(?: |(?<=autosummary::))"),
    re.compile("See [Aa]lso"),
    re.compile(r"\]\[(?:\](?<=[\w`]\]\[\])|[A-Za-z_.][\w.]*+\])"),
)
_CONSTANT = re.compile(r"[(,=]\s*+(_?[A-Z][A-Z_\d]++)\b")


def _collect(file: File) -> Links | None:
    if file.language in PAGES:
        found = read_links(file.doc(file.doc_places[0]))
    elif _may_link(file.text):
        found = _docstring_links(file)
    else:
        return None
    found.links = [link for link in found.links if not hasattr(builtins, link.target)]
    return found if found.links or found.declarations or found.labels else None


def _may_link(text: str) -> bool:
    return any(sign.search(text) for sign in _SIGNS)


def _docstring_links(file: File) -> Links:
    found = Links()
    described = {each.doc: each for each in file.outline.definitions}
    for place in file.doc_places:
        if _may_link(file.read(place.span)):
            own = described.get(place)
            owner = _class_of(own) if own else _class_around(file, place)
            read = read_links(file.doc(place), OWN_MODULE, owner, own.qualified_name if own else "")
            found.links += read.links
            found.declarations += read.declarations
            found.labels += read.labels
    for start, (source, owner) in dict(_given_to_decorators(file)).items():
        found.links += _links_in_code(source, start, owner)
    return found


def _given_to_decorators(file: File) -> Iterator[tuple[int, tuple[str, str]]]:
    """A string with a role in it is added to the docstring, written in place or as a constant."""
    constants = file.members(None)
    for definition in file.outline.definitions:
        for source in definition.decorators:
            if (
                ":`" in source
                and (at := file.text.rfind(source, 0, definition.name_span.start)) >= 0
            ):
                yield at, (source, _class_of(definition))
            for name in _CONSTANT.findall(source):
                for each in constants.get(name, ()):
                    if each.kind == "variable" and each.body:
                        yield each.body.start, (file.read(each.body), "")


def _links_in_code(source: str, start: int, owner: str) -> list[Link]:
    reader = SphinxReader(Links(), OWN_MODULE, owner)
    for inline in inlines_in(source.replace("\\n", "  "), start):
        if inline.kind == "role":
            reader.role(inline.role, inline.text, inline.span.start)
    return [replace(link, in_code=True) for link in reader.found.links if link.form == "role"]


def _class_of(definition: Definition) -> str:
    is_class = definition.kind == "class"
    return definition.qualified_name if is_class else ".".join(definition.scope)


def _class_around(file: File, place: DocPlace) -> str:
    classes = (each for each in reversed(file.outline.definitions) if each.kind == "class")
    return next((each.qualified_name for each in classes if each.span.covers(place.span)), "")


LINKS = Collector("links", _collect, Links, (Language.PYTHON, *PAGES))
