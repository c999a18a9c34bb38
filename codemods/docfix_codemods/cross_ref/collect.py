"""In the workers: the links and declarations of each Python file and page."""

import builtins
import re
from collections.abc import Iterator

from docfix.api import Collector, File, Language, Span
from docfix.api.links import Links, read_markdown_links, read_rst_links

# Stands for a docstring's module, which cannot be told from its file alone.
OWN_MODULE = "@"

_DIRECTIVE = re.compile(r"::(?: |(?<=autosummary::))")
_SEE_ALSO = re.compile("See [Aa]lso")
_ROLE = re.compile(r"`(?:(?<=:`)|(?<!``)[~.]?\w++\.\w[\w.]*+`)")
_MKDOCSTRINGS = re.compile(r"\]\[(?:\](?<=[\w`]\]\[\])|[A-Za-z_]\w*+\.[\w.]++\])")
_DOC_COMMENT = re.compile(r"#:.*+(?:\n[ \t]*+#:.*+)*+")


def _links(file: File) -> Links | None:
    if file.language is Language.RST:
        found = read_rst_links(file.text)
    elif file.language is Language.MARKDOWN:
        found = read_markdown_links(file.text)
    elif _may_hold_rst(file.text) or _MKDOCSTRINGS.search(file.text):
        found = _docstring_links(file)
    else:
        return None
    found.links = [link for link in found.links if not hasattr(builtins, link.target)]
    return found if found.links or found.declarations else None


def _may_hold_rst(text: str) -> bool:
    return bool(
        ("`" in text and _ROLE.search(text)) or _DIRECTIVE.search(text) or _SEE_ALSO.search(text)
    )


def _docstring_links(file: File) -> Links:
    found = Links()
    for text, start, owner in _docs(file):
        if _may_hold_rst(text):
            read = read_rst_links(text, start, OWN_MODULE, owner)
            found.links += read.links
            found.declarations += read.declarations
        if _MKDOCSTRINGS.search(text):
            read = read_markdown_links(text, start, OWN_MODULE, owner)
            found.links += [link for link in read.links if link.form == "mkdocstrings"]
    own_names = {definition.name for definition in file.outline.definitions}
    found.links = [
        link for link in found.links if link.form == "directive" or link.target not in own_names
    ]
    return found


def _docs(file: File) -> Iterator[tuple[str, int, str]]:
    """Yield each docstring and `#:` comment, its offset, and the class that it belongs to."""
    spans: list[Span] = []
    if file.outline.doc:
        spans.append(file.outline.doc.span)
        yield file.read(spans[-1]), spans[-1].start, ""
    for each in file.outline.definitions:
        if each.doc and each.doc.span not in spans[-1:]:
            spans.append(each.doc.span)
            owner = each.qualified_name if each.kind == "class" else ".".join(each.scope)
            yield file.read(spans[-1]), spans[-1].start, owner
    for comment in _DOC_COMMENT.finditer(file.text):
        place = Span(*comment.span())
        if "`" in comment[0] and not any(span.covers(place) for span in spans):
            around = [
                d for d in file.outline.definitions if d.kind == "class" and d.span.covers(place)
            ]
            yield (
                comment[0].replace("#:", "  "),
                place.start,
                around[-1].qualified_name if around else "",
            )


LINKS = Collector("cross-ref", _links, Links, (Language.PYTHON, Language.RST, Language.MARKDOWN))
