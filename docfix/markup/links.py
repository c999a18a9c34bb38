"""The links of a page or a docstring, and the names and labels that it declares."""

from __future__ import annotations

import re

from docfix.core.model import Span
from docfix.markup.block import Block
from docfix.markup.blocks import blocks_of
from docfix.markup.doc import Doc, plain_doc
from docfix.markup.inline import Inline, block_inlines
from docfix.markup.lines import docstring_lines
from docfix.markup.link import MAIN_PACKAGE, Declaration, Link, LinkForm, Links
from docfix.markup.sphinx_links import DOTTED, SphinxReader

_PATH = re.compile(rf"[^\W\d]\w*+\.{DOTTED}")
_FRAGMENT = re.compile(f"#{_PATH.pattern}")
# Without `#`, what ends like the name of a file is taken for one.
_BARE_ADDRESS = re.compile(
    rf"{_PATH.pattern}(?<!\.[a-z]{{2}})(?<!\.[a-z]{{3}})(?<!\.[a-z]{{4}})(?<!\.ipynb)"
)
_MEMBER = re.compile(r"-[ \t]++([^\W\d]\w*+)")
_SEE_ALSO = re.compile(r"See [Aa]lso\s*+[-=]")
_SEE_ALSO_NAME = re.compile(rf"({DOTTED})(?:,[ \t]*+|\.?$|(?=[ \t]*+:(?:\s|$)))")

# Where the description is a link and no more, the word before it is only a label.
_LABELLED_LINK = re.compile(r"\w++ ?: ++(?:\[[^]]++\](?:\[[^]]*+\]|\([^)]++\))|[\w:]++`[^`]++`)\.?")


def read_links(doc: Doc, module: str = "", owner: str = "", name: str = "") -> Links:
    """`module` and `owner` say what a docstring belongs to, and `name` what it describes."""
    reader = SphinxReader(Links(), module, owner)
    blocks = blocks_of(doc)
    for number, block in enumerate(blocks):
        reader.move_to(block.span.start)
        if block.kind == "directive":
            _directive(reader, block)
        elif doc.syntax == "docstring" and _SEE_ALSO.match(doc.read(block.span)):
            titles = (each.span.start for each in blocks[number + 1 :] if each.kind == "title")
            _see_also(reader, doc, Span(block.span.start, next(titles, doc.span.end)))
        for inline in block_inlines(doc, block):
            _inline(reader, doc, block, inline, name)
    defined = {each.lines[0].text.lower() for each in blocks if each.name == "link-definition"}
    links = reader.found.links
    links[:] = [x for x in links if x.form != "mkdocstrings" or x.target.lower() not in defined]
    return reader.found


def read_rst_links(text: str, offset: int = 0, module: str = "", owner: str = "") -> Links:
    """`module` and `owner` say what a docstring belongs to."""
    found = read_links(
        plain_doc(text, offset, "docstring" if offset or module else "rst"), module, owner
    )
    found.links = [link for link in found.links if link.form not in ("mkdocstrings", "relative")]
    return found


def read_markdown_links(text: str, offset: int = 0, module: str = "", owner: str = "") -> Links:
    return read_links(plain_doc(text, offset, "docstring" if offset else "markdown"), module, owner)


def _directive(reader: SphinxReader, block: Block) -> None:
    argument, *rest = block.lines
    if block.name == "label":
        reader.found.labels.append(argument.text.lower())
    elif block.name == "link-definition" and _FRAGMENT.fullmatch(rest[0].text):
        reader.link(rest[0].text[1:], rest[0].start + 1, "myst")
    elif block.name == "mkdocstrings":
        if _PATH.fullmatch(argument.text):
            reader.link(argument.text, argument.start, "mkdocstrings")
        options = dict.fromkeys(["mkdocstrings", *(x.text.partition(":")[0] for x in rest)], "")
        reader.found.declarations.append(Declaration(argument.text, True, True, options))
    elif block.name == "doc-builder":
        reader.found.declarations.append(Declaration(f"{MAIN_PACKAGE}.{argument.text}", True, True))
        reader.found.links.append(_listed(argument.text, argument.start, ""))
        for line in rest:
            if (member := _MEMBER.fullmatch(line.text)) and member[1] != "all":
                reader.found.links.append(
                    _listed(member[1], line.start + member.start(1), argument.text)
                )
    else:
        reader.directive(block.name, argument, rest, block.end)


def _listed(name: str, start: int, owner: str) -> Link:
    return Link(name, Span(start, start + len(name)), "directive", "obj", MAIN_PACKAGE, owner)


def _inline(reader: SphinxReader, doc: Doc, block: Block, inline: Inline, name: str) -> None:
    kind, text, start = inline.kind, inline.text, inline.span.start
    if kind == "role" or (kind == "backticks" and block.is_rst):
        reader.role(inline.role, text, start)
    elif kind == "anchor":
        reader.found.labels.append(text.lower())
    elif kind == "autoref" and doc.syntax != "rst" and _PATH.fullmatch(text):
        reader.link(text, start, "mkdocstrings")
    elif kind == "address" and doc.syntax == "markdown" and _FRAGMENT.fullmatch(text):
        reader.link(text[1:], start + 1, "myst")
    elif kind == "address" and doc.syntax == "markdown" and _BARE_ADDRESS.fullmatch(text):
        reader.found.links.append(Link(text, inline.span, "myst", assumed=True))
    elif kind == "autoref" and doc.syntax == "docstring" and reader.module:
        _scoped(reader, inline, name)


def _scoped(reader: SphinxReader, inline: Inline, name: str) -> None:
    """One dot is what the docstring describes, and each further dot a step up from there."""
    target, scope = inline.text.lstrip("."), name.split(".") if name else []
    dots = len(inline.text) - len(target)
    span = Span(inline.span.start + dots, inline.span.end)
    if not re.fullmatch(DOTTED, target) or dots - 1 > len(scope):
        return
    owner = ".".join(scope[: len(scope) - dots + 1]) if dots else reader.owner
    form: LinkForm = "relative" if dots else "mkdocstrings"
    reader.found.links.append(Link(target, span, form, "obj", reader.module, owner, assumed=True))


def _see_also(reader: SphinxReader, doc: Doc, section: Span) -> None:
    """Read the bare names of numpy's section; its roles are read like any others."""
    lines = docstring_lines(doc.text, doc.span.start)
    title, *lines = [line for line in lines if section.start <= line.start < section.end]
    for line in (each for each in lines if not _LABELLED_LINK.fullmatch(each.text)):
        column = 0
        while line.indent == title.indent and (name := _SEE_ALSO_NAME.match(line.text, column)):
            reader.link(name[1], line.start + column, "see-also")
            column = name.end()
