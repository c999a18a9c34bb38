"""The links of Doxygen comments."""

from __future__ import annotations

import re

from docfix.core.model import Span
from docfix.markup.doxygen_blocks import commands_only, without_markers
from docfix.markup.link import Link

_NAME = r"[A-Za-z_]\w*+(?>(?:::|#)[A-Za-z_]\w*+)*+"
# A name that goes on is a file, an address, a label, a template, an operator or a destructor.
_ENDS = r"(?![-/<]|[.:]\S|::)"
_MARKUP = re.compile(
    r"://\S++"
    rf"|[\\@](?P<command>ref|link|subpage|copydoc|copybrief|copydetails)[ \t]++"
    rf"(?:::)?(?P<one>{_NAME}){_ENDS}"
    r"|[\\@](?P<list>sa|see)[ \t]++"
    rf"|(?<![\w&#%\\\"/])#(?P<member>{_NAME}){_ENDS}"
    rf"|(?<![\w&#%\\@\"/:.>~])(?=\w++(?:::|\(\)))(?P<automatic>{_NAME}){_ENDS}"
)
_LISTED = re.compile(
    rf"(?:::|#)?({_NAME}){_ENDS}(?:\([^()\n]*+\))?(?:[ \t]*+,[ \t]*+|[ \t]++(?:and|or)[ \t]++)?"
)
_LINE_ENDS = re.compile(r"[ \t.]*+(?:\*/|\n|\Z)")


def read_doxygen_links(comment: str, offset: int = 0) -> list[Link]:
    """In a list of `\\sa`, a plain word counts only where it cannot be part of a sentence."""
    links, comment = [], commands_only(without_markers(comment))

    def add(found: re.Match[str], group: int | str, command: str) -> None:
        span = Span(offset + found.start(group), offset + found.end(group))
        links.append(Link(found[group], span, "doxygen", command))

    for found in _MARKUP.finditer(comment):
        if found["one"]:
            add(found, "one", found["command"])
        elif found["member"]:
            add(found, "member", "#")
        elif found["automatic"] and not (links and links[-1].span.end > offset + found.start()):
            add(found, "automatic", "automatic")
        elif found["list"]:
            at = found.end()
            while name := _LISTED.match(comment, at):
                at = name.end()
                marked = name[0] != name[1] or not name[1].isalpha()
                if name[0][0] != "#" and (marked or _LINE_ENDS.match(comment, at)):
                    add(name, 1, found["list"])
    return links
