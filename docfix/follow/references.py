"""The places where a doc spells a name or a path of names, and how it sets each apart."""

from __future__ import annotations

import keyword
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from docfix.core.facts import Definition
from docfix.core.model import Language, Span
from docfix.core.text import whole_lines
from docfix.follow.meanings import is_distinctive
from docfix.markup.block import TEXT_KINDS, Block
from docfix.markup.blocks import block_at, blocks_of
from docfix.markup.context import entry_kind, is_in_a_type
from docfix.markup.doc import Doc
from docfix.markup.doxygen_links import read_doxygen_links
from docfix.markup.inline import block_inlines
from docfix.markup.link import Link, Links
from docfix.markup.links import read_links
from docfix.markup.sphinx_links import SphinxReader, is_linking_role
from docfix.project.file import File

Form = Literal[
    "link", "listing", "declaration", "entry", "type", "example", "quoted", "title", "bare"
]

_PATH = re.compile(r"(?<!\w)[^\W\d]\w*+(?>(?:\.|::|#|->)[^\W\d]\w*+)*+")
_WORD = re.compile(r"\w+")
_PART_OF_MORE = re.compile(r"(?:/|\w[-@]|--|\$\{?|%|://\S*)\Z")
_GOES_ON = re.compile(r"/|-\w|\*(?![\s*>,)`]|$)|\.\d")
_SUFFIX = re.compile(
    r"\.(?:pyi?|rst|md|html|txt|png|svg|h|hpp|c|cc|cpp|cu|ya?ml|toml|ipynb|com|org|io|cfg|ini"
    r"|gif|jpe?g|sh)$"
)
# What follows a key, a keyword or the stem of a file's name. These suffixes are attributes too.
_ENDS_DATA = re.compile(r": [^\s`]| ?=(?!=)|\.(?:json|log|csv|xml|conf)\b(?![.(])")
DECLARES = re.compile(
    r"(?:py:)?(?:(?:current)?module|function|decorator|class|exception|data|attribute|property"
    r"|(?:class|static|decorator)?method)|c(?:pp)?:\w+|doxygen(?!file|group|page)\w+"
)
_NAMES_NO_CODE = frozenset(
    {"label", "toctree", "include", "literalinclude", "image", "figure", "link-definition"}
)
_OF_THE_PAST = frozenset({"deprecated", "versionchanged", "versionremoved", "deprecated-removed"})
_LISTS_MEMBERS = re.compile(r":(?:[\w]+-)?members:")
_OPENS_MEMBERS = re.compile(
    r"""\smembers:(?:\s*+\[[^\]#]*+|(?>\s++(?:#.*+|- .*+(?=\n)))*+\s++- ++["']?)\Z"""
)
_ANCHORED = re.compile(r"(?!//)[\w./-]++#(\w++(?>\.\w++)++)")


@dataclass(frozen=True)
class Reference:
    """A `listing` is what autodoc takes from the code, and a `declaration` is written by hand.

    An `entry` is the name that heads that of an attribute, or of a parameter in a class's docs.
    A `type` is one word in that of an entry, which would else be taken for prose.
    `module` and `owner` are those that a short name is relative to.
    `role` marks three special cases: the `automatic` link that Doxygen makes of any `name()`, the
    `anchor` of an address, and a `member` that mkdocstrings lists.
    """

    file: File
    doc: Doc
    block: Block
    span: Span
    form: Form
    module: str = ""
    owner: str = ""
    documented: Definition | None = None
    role: Literal["", "automatic", "anchor", "member"] = ""

    @property
    def text(self) -> str:
        return self.file.read(self.span)

    @property
    def names(self) -> list[str]:
        return _WORD.findall(self.text)

    @property
    def spans(self) -> list[Span]:
        found = _WORD.finditer(self.file.text, self.span.start, self.span.end)
        return [Span(*each.span()) for each in found]

    @property
    def paragraph(self) -> str:
        return self.doc.read(self.block.span)

    @property
    def is_lone(self) -> bool:
        """Whether it is one name, with no path, receiver or markup to say whose it is."""
        is_marked = self.form in ("link", "listing", "declaration", "entry")
        return (
            len(self.names) == 1
            and not self.has_receiver
            and (self.role == "automatic" or not is_marked)
        )

    @property
    def is_called(self) -> bool:
        return self.file.text.startswith("(", self.span.end)

    @property
    def has_receiver(self) -> bool:
        """Whether it goes on from an expression, as in `make().name`."""
        return self.file.text.endswith((").", "].", ")->", ">::"), 0, self.span.start)

    @property
    def is_other_language(self) -> bool:
        """Whether it stands in an example that says it is not Python."""
        return self.form == "example" and self.block.name not in ("", "python")

    @property
    def may_be_data(self) -> bool:
        """Whether it stands as a key, a string or a command's word does, and no Python function."""
        text, first, line = self.file.text, self.spans[0], whole_lines(self.file.text, self.span)
        before, after = text[line.start : first.start], text[first.end : line.end]
        if self.form not in ("example", "quoted") or self.is_called or "#" in before:
            return False
        words = re.findall(r"(\w+) \Z", before) + re.findall(r"\A (\w+)", after)
        if words:
            return not any(map(keyword.iskeyword, words))
        if before.endswith(("'", '"')):
            # A class in a string is as a rule an annotation.
            return after.startswith(before[-1]) and not self.text[0].isupper()
        return bool(_ENDS_DATA.match(after)) and not before.endswith((": ", "> "))

    @property
    def rule(self) -> str:
        if self.form in ("link", "listing", "declaration"):
            return "cross-ref"
        return "example" if self.form == "example" else "mention"


def references(file: File, doc: Doc, names: Container[str], module: str) -> Iterator[Reference]:
    """Yield those that hold one of the names. `module` is that of a Python file."""
    offset = doc.span.start
    spans = [
        Span(offset + found.start(), offset + found.end())
        for found in _PATH.finditer(doc.text)
        if any(word in names for word in _WORD.findall(found[0]))
    ]
    if not spans:
        return
    documented = next(
        (d for d in file.outline.definitions if d.doc and d.doc.span.start == offset), None
    )
    owner = _owner(documented)
    links = {link.span.end: link for link in _links(doc, module, owner)}
    scopes = _scopes(doc, module, owner)
    past = [Span(b.span.start, b.end) for b in blocks_of(doc) if b.name in _OF_THE_PAST]
    for span in spans:
        block = block_at(doc, span.start)
        if block is None or any(each.covers(span) for each in past):
            continue
        around, inside = scopes[block.span.start]
        plain = Reference(file, doc, block, span, "bare", *around, documented)
        link = links.get(span.end)
        if link and link.form != "default-role":
            form: Form = "listing" if link.form == "directive" else "link"
            linked = replace(plain, span=link.span, form=form)
            yield replace(linked, role="automatic") if link.role == "automatic" else linked
        elif _LISTS_MEMBERS.match(file.read(whole_lines(file.text, span)).lstrip()):
            yield replace(plain, form="listing", module=inside[0], owner=inside[1])
        elif _is_a_listed_member(plain):
            yield replace(
                plain, form="listing", module="", owner=block.lines[0].text, role="member"
            )
        elif anchor := _anchor(plain):
            yield replace(plain, span=anchor, form="link", module="", owner="", role="anchor")
        elif _heads_an_entry(plain):
            yield replace(plain, form="entry")
        elif _stands_alone(plain) and (found := _form(plain)):
            yield replace(plain, form=found)


def _owner(documented: Definition | None) -> str:
    if documented is None:
        return ""
    return documented.qualified_name if documented.kind == "class" else ".".join(documented.scope)


def _links(doc: Doc, module: str, owner: str) -> list[Link]:
    if doc.syntax == "doxygen":
        return read_doxygen_links(doc.text, doc.span.start)
    return read_links(doc, module, owner).links


def _scopes(doc: Doc, module: str, owner: str) -> dict[int, tuple[tuple[str, str], ...]]:
    """Give the module and class around each block, and inside of it, by its start."""
    reader, scopes = SphinxReader(Links(), module, owner), {}
    for block in blocks_of(doc):
        reader.move_to(block.span.start)
        around = reader.module, reader.owner
        if block.kind == "directive":
            reader.directive(block.name, block.lines[0], block.lines[1:], block.end)
        scopes[block.span.start] = (around, (reader.module, reader.owner))
    return dict(scopes)


def _is_a_listed_member(reference: Reference) -> bool:
    """Tell an item of the `members` option of mkdocstrings."""
    block, text = reference.block, reference.file.text
    if block.name != "mkdocstrings":
        return False
    return bool(_OPENS_MEMBERS.search(text, block.span.start, reference.span.start))


def _anchor(reference: Reference) -> Span | None:
    """Give the path in `api.md#kiln.Kiln`. An address with a host may be of another version."""
    block, span = reference.block, reference.span
    addresses = [x for x in block_inlines(reference.doc, block) if x.kind == "address"]
    places = [(each.text, each.span.end) for each in addresses]
    if block.name == "link-definition":
        places.append((block.lines[1].text, block.lines[1].end))
    for address, end in places:
        if end == span.end and (found := _ANCHORED.fullmatch(address)):
            return Span(end - len(found[1]), end)
    return None


def _heads_an_entry(reference: Reference) -> bool:
    if reference.file.language is not Language.PYTHON:
        return False
    kind, own = entry_kind(reference.doc, reference.span), reference.documented
    is_of_class = kind == "parameter" and own is not None and own.kind == "class"
    return kind == "attribute" or is_of_class


def _stands_alone(reference: Reference) -> bool:
    """Tell a name from a part of an address, a file's name, an option or a pattern."""
    text, span = reference.file.text, reference.span
    is_bold = text.endswith("*", 0, span.start)
    return not (
        _PART_OF_MORE.search(text[max(span.start - 200, 0) : span.start])
        or (not is_bold and _GOES_ON.match(text, span.end))
        or _SUFFIX.search(reference.text)
    )


def _is_a_label(reference: Reference) -> bool:
    """Tell a link by a label that the doc defines. The label stays, and so must the link."""
    name, text = re.escape(reference.text), reference.file.text
    if text.startswith("`_", reference.span.end):
        return bool(re.search(rf"\.\. _`?{name}`?:", reference.doc.text))
    is_bracketed = re.compile(r"`?\](?!\(|\[[^\]])").match(text, reference.span.end)
    return bool(is_bracketed and re.search(rf"\[`?{name}`?\]: ", reference.doc.text))


def _form(reference: Reference) -> Form | None:
    doc, block, span = reference.doc, reference.block, reference.span
    if block.kind not in TEXT_KINDS:
        return None if block.kind == "comment" else "example" if block.kind == "example" else "bare"
    option = reference.file.read(whole_lines(reference.file.text, span)).split()[0]
    if block.kind == "directive" and option == ":pyobject:":
        return "quoted"
    if block.kind == "directive" and (block.name in _NAMES_NO_CODE or option == ":name:"):
        return None
    if _is_a_label(reference):
        return None
    if block.kind == "directive" and DECLARES.fullmatch(block.name):
        argument = block.lines[0]
        is_native = block.name.startswith(("c:", "cpp:", "doxygen"))
        if span.start == argument.start or (is_native and span.end <= argument.end):
            return "declaration"
    for inline in block_inlines(doc, block):
        if not inline.span.covers(span):
            continue
        if inline.role.startswith(("c:", "cpp:")) or is_linking_role(inline.role):
            return "link"
        if inline.kind in ("address", "anchor") or inline.role not in ("", "code", "samp"):
            return None
        is_a_phrase = " " in inline.text.partition("(")[0] and reference.text.isalpha()
        if inline.kind != "emphasis" and not (is_a_phrase and reference.text.islower()):
            return "quoted"
    is_capitalised = reference.text[0].isupper() and len(reference.text) > 1
    if is_capitalised and not is_distinctive(reference.text) and is_in_a_type(doc, span):
        return "type"
    is_whole = _WORD.findall(doc.read(block.span)) == reference.names
    return "title" if block.kind == "title" and is_whole else "bare"
