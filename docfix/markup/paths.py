"""The places where a doc names a file, a page or a label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from docfix.core.model import Span
from docfix.markup.block import TEXT_KINDS, Block, is_option
from docfix.markup.blocks import blocks_of
from docfix.markup.doc import Doc
from docfix.markup.doxygen_blocks import commands_only
from docfix.markup.inline import Inline, block_inlines

PathForm = Literal[
    "address", "page", "file", "include", "label", "snippet", "nav", "quoted", "url", "file-tag"
]

_FORM_OF_ROLE: dict[str, PathForm] = {"doc": "page", "ref": "label", "download": "file"}
_FORM_OF_DIRECTIVE: dict[str, PathForm] = {
    "include": "include",
    **dict.fromkeys(["literalinclude", "image", "figure"], "file"),
}
_MADE_BY_SPHINX = ("self", "genindex", "modindex", "search")
_TITLED = re.compile(r"(?s).*<([^<>]++)>")
# A scheme, a host, a template's placeholder, a glob or a variable makes it more than a path.
_PLAIN = re.compile(
    r"(?!//|www\.|~|[a-z\d.-]+\.(?:com|org|net|io|ai|edu|gov|dev)/)"
    r"(?P<path>[\w./%+ -]*+)(?:\?[^#]*+)?(?:#(?P<anchor>[^\s{}]*+))?"
)
_QUOTED = re.compile(r"[\w.-]++(?>/[\w.-]++)++(?<=\w)")
_SNIPPET = re.compile(r"""--8<--[ \t]++["']([\w./-]++)""")
_SNIPPETS = re.compile(r"--8<--[ \t\r]*+\n((?>[^\n<]*+\n)*+)[ \t]*+--8<--[ \t\r]*+(?:\n|\Z)")
_LISTED = re.compile(r"(?m)^[ \t]*+([\w./-]++)(?::\S*+)?\s*?$")
_IN_HTML = re.compile(r"""<(?:img|a)\b[^<>]{0,200}?\b(?:src|href)=["']([^"']++)""")
_FORGE = re.compile(
    r"https://(?:git(?:hub|lab)\.com/(?P<repository>[\w.-]++/[\w./-]+?(?=/-/)|[\w.-]++/[\w.-]++)"
    r"(?:/-)?/(?:blob|tree|raw)"
    r"|raw\.githubusercontent\.com/(?P<raw>[\w.-]++/[\w.-]++))"
    r"(?:/refs/heads)?/(?P<branch>[\w.-]++)/(?P<path>[\w./%+-]*\w)(?![\w/.-]*[{$<*\\])(?![\w-])"
)
_NAV_ENTRY = re.compile(r"""(?m)^[ \t]*+-[ \t](?:[^#\n]*:[ \t])?[ \t"']*+([\w./-]+\.md)\b""")
_FILE_TAG = re.compile(r"(?<![\w\\@])[\\@]file[ \t]++([\w./+-]+\.\w++)(?!\S)")


class PathLink(Struct, frozen=True, array_like=True, gc=False):
    """A reference to a file, a page or a label. `span` is that of `target`.

    Attributes:
        form: A Markdown `address`; Sphinx's `page`, `file`, `include` and `label`; a `snippet` or
            a `nav` entry of mkdocs; a `quoted` path; a `url` on a forge; Doxygen's `file-tag`.
        anchor: What follows the `#` of an address. It starts one character after `span`.
        repository: For a `url`, as `owner/name@branch`.
    """

    target: str
    span: Span
    form: PathForm
    anchor: str = ""
    repository: str = ""


def read_paths(doc: Doc) -> list[PathLink]:
    found: list[PathLink] = []
    if doc.syntax == "nav":
        entries = _NAV_ENTRY.finditer(doc.text)
        return [
            link
            for each in entries
            for link in _link(each[1], doc.span.start + each.start(1), "nav")
        ]
    for block in blocks_of(doc):
        if block.kind == "directive":
            found += _of_directive(block)
        for inline in block_inlines(doc, block):
            found += _of_inline(doc, inline)
        if block.kind in TEXT_KINDS:
            found += _of_text(doc, block)
    if doc.syntax == "markdown":  # A snippet is put in before the page is read, also in code.
        for each in _SNIPPET.finditer(doc.text):
            found += _link(each[1], doc.span.start + each.start(1), "snippet")
        for listing in _SNIPPETS.finditer(doc.text):
            for each in _LISTED.finditer(doc.text, *listing.span(1)):
                found += _link(each[1], doc.span.start + each.start(1), "snippet")
    elif doc.syntax == "doxygen":
        for each in _FILE_TAG.finditer(commands_only(doc.text)):
            found += _link(each[1], doc.span.start + each.start(1), "file-tag")
    return found


def _link(written: str, start: int, form: PathForm) -> Iterator[PathLink]:
    if titled := _TITLED.fullmatch(written):
        written, start = titled[1], start + titled.start(1)
    plain = _PLAIN.fullmatch(written)
    if plain and (plain["path"] or plain["anchor"]) and (form != "label" or "?" not in written):
        anchor = plain["anchor"] if plain["anchor"] and "?" not in written else ""
        yield PathLink(plain["path"], Span(start, start + plain.end("path")), form, anchor)


def _of_directive(block: Block) -> Iterator[PathLink]:
    argument, *listed = block.lines
    if block.name == "toctree":
        for line in listed:
            if line.text and not is_option(line):
                links = _link(line.text, line.start, "page")
                yield from (link for link in links if link.target not in _MADE_BY_SPHINX)
    elif block.name == "link-definition":
        yield from _link(listed[0].text, listed[0].start, "address")
    elif block.name in _FORM_OF_DIRECTIVE and not argument.text.startswith("<"):
        # docutils drops the spaces from the address of an image.
        is_joined = block.name in ("image", "figure") and " " in argument.text.strip()
        form = _FORM_OF_DIRECTIVE[block.name]
        yield from () if is_joined else _link(argument.text, argument.start, form)


def _of_inline(doc: Doc, inline: Inline) -> Iterator[PathLink]:
    text, start = inline.text, inline.span.start
    if inline.kind == "role" and (form := _FORM_OF_ROLE.get(inline.role.removeprefix("std:"))):
        yield from _link(text, start, form)
    elif inline.kind == "address" and doc.syntax in ("markdown", "notebook"):
        yield from _link(text, start, "address")
    elif (inline.kind in ("code", "backticks") or inline.role == "file") and _QUOTED.fullmatch(
        text
    ):
        is_link_text = doc.read(Span(inline.span.end, inline.span.end + 2)) == "`]"
        yield from () if is_link_text else _link(text, start, "quoted")


def _of_text(doc: Doc, block: Block) -> Iterator[PathLink]:
    text, start = doc.read(block.span), block.span.start
    for url in _FORGE.finditer(text) if "https://" in text else ():
        # After a suffix, an underscore closes an emphasis.
        path = url["path"].rstrip("_") if "." in url["path"].rpartition("/")[2] else url["path"]
        span = Span(start + url.start("path"), start + url.start("path") + len(path))
        yield PathLink(path, span, "url", "", f"{url['repository'] or url['raw']}@{url['branch']}")
    for tag in _IN_HTML.finditer(text) if doc.syntax == "markdown" else ():
        if not text.count("`", 0, tag.start()) % 2:
            yield from _link(tag[1], start + tag.start(1), "address")
